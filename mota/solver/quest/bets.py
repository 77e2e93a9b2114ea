"""A quest's bets: pass a run of doors and monsters, up to the next loot, relic or banner, or up the stairs.

Loot never hurts, and a gate that shows nothing new can always wait. Stairs that have been paid for can wait too, so the
way to them is never opened but to climb.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import reduce
from itertools import combinations
from typing import NamedTuple

from mota.engine.numbers import NO_STATS, Stats
from mota.engine.tiles import Colours, Door, Gate, Key, Tile
from mota.solver.budget import spend
from mota.solver.contest import price_of
from mota.solver.floor import Floor, Node, Nodes, members, set_of
from mota.solver.runs import runs_into

_STEPS_TO_MAKE_A_BET = 40  # beside one for each node that is looked at


class Contents(NamedTuple):
    """What lies in some part of a floor, in all."""

    doors: Colours
    others: tuple[Gate, ...]  # monsters and relics, which only health pays for
    keys: tuple[Key, ...]
    gain: Stats  # from its items and relics


def contents_of(tiles: Iterable[Tile]) -> Contents:
    tiles = list(tiles)
    others = tuple(tile for tile in tiles if isinstance(tile, Gate) and not isinstance(tile, Door))
    keys = tuple(tile for tile in tiles if isinstance(tile, Key))
    return Contents(price_of(tiles), others, keys, reduce(Stats.plus, (tile.gain for tile in tiles), NO_STATS))


def contents_in(floor: Floor, nodes: Nodes) -> Contents:
    return contents_of([*map(floor.tile_of, members(nodes & floor.barriers)), *floor.loot_in(nodes)])


@dataclass(eq=False, slots=True)
class Bet:
    gates: tuple[Node, ...]
    gained: Nodes  # its gates, and all that it brings within reach
    contents: Contents  # of that
    climbs: bool
    branch: Nodes  # that it lies in
    branches_left: tuple[Nodes, ...]  # what remains of that


CLIMB = Bet((), 0, contents_of([]), climbs=True, branch=0, branches_left=())


def bets_in(floor: Floor, branch: Nodes, sealed: Nodes = 0) -> Iterator[Bet]:
    """`sealed` are the relics that have turned to wall."""
    for gates, gained, newest in runs_into(floor, branch, ends=floor.rewarding, sealed=sealed):
        spend(steps=len(gates))
        if newest & floor.prizes:
            spend(steps=_STEPS_TO_MAKE_A_BET + branch.bit_count())
            climbs = not newest & floor.rewarding
            branches_left = () if climbs else floor.branches(branch & ~gained)
            yield Bet(gates, gained, contents_in(floor, gained), climbs, branch, branches_left)


class Bombing(NamedTuple):
    """Which of a bet's gates to bomb, and what is then left to pay for."""

    gates: tuple[Node, ...]
    left: Contents


def bombings(floor: Floor, bet: Bet, most_bombs: int) -> list[Bombing]:
    """The first bombs nothing. Of those that leave the same to pay, one is enough."""
    found = {bet.contents: Bombing((), bet.contents)}
    breakable = [gate for gate in bet.gates if floor.tile_of(gate).is_breakable]
    for count in range(1, min(most_bombs, len(breakable)) + 1):
        for gates in combinations(breakable, count):
            spend(steps=_STEPS_TO_MAKE_A_BET)
            left = contents_in(floor, bet.gained & ~set_of(gates))
            found.setdefault(left, Bombing(gates, left))
    return list(found.values())
