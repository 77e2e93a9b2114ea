"""Finds the bets on a floor of a quest.

To make a bet, the hero passes a run of gates that ends at a prize. The hero then picks up the loot there or, if the run
leads only to the stairs, climbs them.

No other way of playing has a better chance. Loot never hurts, so the hero may as well take it at once. A gate that
leads to no new prize can just as well be passed later. That goes for the gates before the stairs too, so the hero only
passes those when it is time to climb.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import reduce
from itertools import combinations
from typing import NamedTuple

from mota.engine.numbers import NO_STATS, Stats
from mota.engine.tiles import Colours, Door, Gate, Key, Tile, price_of
from mota.solver.budget import spend
from mota.solver.floor import Floor, Node, Nodes, members, runs_into, set_of

_STEPS_TO_MAKE_A_BET = 40  # the budget is also charged one step for each node of the branch


class Contents(NamedTuple):
    """Everything that lies in some part of a floor, added up."""

    doors: Colours  # how many there are of each colour
    others: tuple[Gate, ...]  # the gates that no key opens, which are monsters and relics
    keys: tuple[Key, ...]
    gain: Stats  # what its items and relics add to the hero's numbers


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
    gained: Nodes  # its gates, and the rooms that they open up
    contents: Contents  # what lies in those nodes
    climbs: bool
    branch: Nodes  # the branch that it leads into
    branches_left: tuple[Nodes, ...]  # the smaller branches that the rest of that branch falls into


# This is the bet of a hero who can already walk to the stairs, and climbs them.
CLIMB = Bet((), 0, contents_of([]), climbs=True, branch=0, branches_left=())


def bets_in(floor: Floor, branch: Nodes, sealed: Nodes = 0) -> Iterator[Bet]:
    """Yields the bets that lead into `branch`. `sealed` are the relics that have turned to wall."""
    for gates, gained, newest in runs_into(floor, branch, ends=floor.rewarding, sealed=sealed):
        spend(steps=len(gates))
        if newest & floor.prizes:
            spend(steps=_STEPS_TO_MAKE_A_BET + branch.bit_count())
            climbs = not newest & floor.rewarding
            branches_left = () if climbs else floor.branches(branch & ~gained)
            yield Bet(gates, gained, contents_in(floor, gained), climbs, branch, branches_left)


class Bombing(NamedTuple):
    """One way to pay for a bet: the gates that the hero bombs, and the bet's contents without those gates."""

    gates: tuple[Node, ...]
    left: Contents


def bombings(floor: Floor, bet: Bet, most_bombs: int) -> list[Bombing]:
    """Returns the ways to pay for the bet with up to `most_bombs` bombs. The first way uses no bomb.

    If several choices of gates leave the same things to pay for, only one of them is listed.
    """
    found = {bet.contents: Bombing((), bet.contents)}
    breakable = [gate for gate in bet.gates if floor.tile_of(gate).is_breakable]
    for count in range(1, min(most_bombs, len(breakable)) + 1):
        for gates in combinations(breakable, count):
            spend(steps=_STEPS_TO_MAKE_A_BET)
            left = contents_in(floor, bet.gained & ~set_of(gates))
            found.setdefault(left, Bombing(gates, left))
    return list(found.values())
