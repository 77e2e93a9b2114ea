"""Checks that a floor keeps to the rules of a tower of keys, and prices its doors.

Those rules come from a programming contest. They have keys and doors, but no health, and nothing that health can buy.
"""

from collections.abc import Iterable, Sequence
from functools import reduce

from mota.engine.numbers import NO_STATS
from mota.engine.position import Cell, Position
from mota.engine.tiles import NO_KEYS, Colours, Door, Ground, Key, Stairs, Tile, Wall, together
from mota.problems import Problem
from mota.solver.floor import Floor, require_modelled

MODELLED = Ground, Wall, Stairs, Key, Door


def require_contest(position: Position) -> None:
    if position.hero != NO_STATS:
        raise Problem("a quest's odds depend on its whole tower, so one floor has none of its own")
    require_modelled(position, MODELLED)


def contest_floor(origin: Position, errands: Sequence[list[Cell]] = ()) -> Floor:
    require_contest(origin)
    return Floor(origin, errands)


def price_of(tiles: Iterable[Tile]) -> Colours:
    """Returns the keys that it takes to open all the doors among these tiles."""
    return reduce(together, (tile.price for tile in tiles if isinstance(tile, Door)), NO_KEYS)
