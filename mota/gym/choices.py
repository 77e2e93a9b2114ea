"""The list of choices that the screen shows beside the map, as a table with a row for each target of "doors"."""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mota.engine.numbers import NO_STATS, NUMBERS, Stats
from mota.engine.position import Cell, Position
from mota.engine.routes import in_reach
from mota.engine.tiles import Door, Key, Relic, Stairs
from mota.gym.observations import NO_HEALTH_WILL_DO, cost_of, numbers
from mota.gym.sizes import TARGETS
from mota.play.travel import behind


class _Row(NamedTuple):
    in_reach: bool
    is_stairs: bool
    is_banner: bool
    takes_a_key: bool
    cost: int
    # On from there to the nearest prize: loot, a relic, a banner or the stairs.
    more_doors: int
    more_cost: int  # of the monsters on that way
    finds_stairs: bool
    finds_banner: bool
    finds_relic: bool
    finds_keys: int


HEADINGS = (*_Row._fields, *(f"gives_{number.word}" for number in NUMBERS))


def choice_table(position: Position, targets: Sequence[Cell]) -> NDArray[np.int32]:
    """The row of a target that is out of reach, or gone, is all 0."""
    table = np.zeros((len(targets), len(HEADINGS)), np.int32)
    unlit = position.lit(False)
    for cell in in_reach(unlit, TARGETS):
        table[targets.index(cell)] = numbers(_row_for(unlit, cell))
    return table


def _row_for(position: Position, cell: Cell) -> list[int]:
    tile = position.at(cell)
    gates, prizes = behind(position, cell)
    takes_a_key = any(position.effect(cell).keys_spent)
    costs = [cost_of(gate, position) for gate in gates if not isinstance(gate, Door)]
    row = _Row(
        in_reach=True,
        is_stairs=isinstance(tile, Stairs),
        is_banner=tile.is_banner,
        takes_a_key=takes_a_key,
        cost=0 if takes_a_key else cost_of(tile, position),
        more_doors=len(gates) - len(costs),
        more_cost=NO_HEALTH_WILL_DO if NO_HEALTH_WILL_DO in costs else sum(costs),
        finds_stairs=any(isinstance(prize, Stairs) for prize in prizes),
        finds_banner=any(prize.is_banner for prize in prizes),
        finds_relic=any(isinstance(prize, Relic) for prize in prizes),
        finds_keys=sum(isinstance(prize, Key) for prize in prizes),
    )
    # Of the relics further on only one can be taken, so the one that gives most stands for them.
    relic = max((prize.gain for prize in prizes if isinstance(prize, Relic)), key=_size, default=NO_STATS)
    loot = [prize.gain for prize in prizes if not isinstance(prize, Relic)]
    return [*row, *map(reduce(Stats.plus, [relic, *loot], tile.gain).of, NUMBERS)]


def _size(gain: Stats) -> tuple[int, Stats]:
    return sum(gain), gain
