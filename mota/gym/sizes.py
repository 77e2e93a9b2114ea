"""How large the spaces are. Quests get room for any generated floor, so that they all share their spaces."""

from collections.abc import Sequence
from typing import NamedTuple

from mota.engine.legend import Legend
from mota.engine.position import Rows
from mota.engine.tiles import Gate, Stairs
from mota.engine.tower import Tower

TARGETS = Gate, Stairs  # what the action set "doors" can walk to


class Sizes(NamedTuple):
    height: int
    width: int
    targets: int  # on one floor
    has_quests: bool


OF_GENERATED_QUESTS = Sizes(height=13, width=17, targets=32, has_quests=True)


def sizes_for(towers: Sequence[Tower]) -> Sizes:
    floors = [_sizes_of(rows, tower.legend) for tower in towers for rows in tower.maps]
    if any(tower.is_quest for tower in towers):
        floors.append(OF_GENERATED_QUESTS)
    return Sizes._make(map(max, zip(*floors, strict=True)))


def _sizes_of(rows: Rows, legend: Legend) -> Sizes:
    targets = sum(map("".join(rows).count, legend.symbols(TARGETS)))
    return Sizes(len(rows), len(rows[0]), targets, has_quests=False)
