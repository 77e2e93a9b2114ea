"""A quest's bets: pass a run of doors and monsters, up to the next loot or up the stairs.

Loot never hurts, and a gate that shows nothing new can always wait. Stairs that have been paid for can wait too, so the
way to them is never opened but to climb.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import reduce
from typing import NamedTuple

from mota.engine.numbers import NO_STATS, Stats
from mota.engine.tiles import Colours, Key, Monster, Tile
from mota.solver.budget import spend
from mota.solver.contest import price_of
from mota.solver.floor import Floor, Node, Nodes, members
from mota.solver.runs import runs_into

_STEPS_TO_MAKE_A_BET = 40  # beside one for each node that is looked at


class Contents(NamedTuple):
    """What lies in some part of a floor, in all."""

    doors: Colours
    monsters: tuple[Monster, ...]
    keys: tuple[Key, ...]
    gain: Stats  # from its items


def contents_of(tiles: Iterable[Tile]) -> Contents:
    tiles = list(tiles)
    monsters = tuple(tile for tile in tiles if isinstance(tile, Monster))
    keys = tuple(tile for tile in tiles if isinstance(tile, Key))
    return Contents(price_of(tiles), monsters, keys, reduce(Stats.plus, (tile.gain for tile in tiles), NO_STATS))


def contents_in(floor: Floor, nodes: Nodes) -> Contents:
    return contents_of([*map(floor.tile_of, members(nodes & floor.barriers)), *floor.loot_in(nodes)])


@dataclass(eq=False, slots=True)
class Bet:
    gates: tuple[Node, ...]
    contents: Contents  # its gates, and all that it brings within reach
    climbs: bool
    reaches_stairs: bool
    branch: Nodes  # that it lies in
    branches_left: tuple[Nodes, ...]  # what remains of that


CLIMB = Bet((), contents_of([]), climbs=True, reaches_stairs=True, branch=0, branches_left=())


def bets_in(floor: Floor, branch: Nodes) -> Iterator[Bet]:
    for gates, gained, newest in runs_into(floor, branch, ends=floor.stocked):
        spend(steps=len(gates))
        if newest & floor.prizes:
            spend(steps=_STEPS_TO_MAKE_A_BET + branch.bit_count())
            climbs = not newest & floor.stocked
            branches_left = () if climbs else floor.branches(branch & ~gained)
            yield Bet(gates, contents_in(floor, gained), climbs, bool(gained & floor.by_stairs), branch, branches_left)
