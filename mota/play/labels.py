"""The labels that G goes to. Each follows from the floor's map alone, so no move, undo or restart changes it."""

from functools import lru_cache

from mota.engine.position import Cell, Position, Rows, fresh_position
from mota.engine.routes import bomb_targets, choices, routes
from mota.engine.situation import Situation
from mota.engine.tiles import Gate, Stairs

STAIRS_LABEL = "0"
# No letter that moves, collects, restarts or bombs is a label, in case G was pressed by mistake.
# The letters of other commands come late.
GATE_LABELS = "123456789mntyzeovxifpu-=[];,/*+!$%^"


def labels(situation: Situation, for_a_bomb: bool = False) -> dict[Cell, str]:
    """The labels of what can be paid for now, or of what can be bombed. They are empty once the labels run out."""
    return _labels_on(situation.tower.map_at(situation.level), situation.position, for_a_bomb)


@lru_cache(maxsize=8)
def _labels_on(floor_map: Rows, position: Position, for_a_bomb: bool) -> dict[Cell, str]:
    of_gates = _gate_labels(fresh_position(floor_map, legend=position.legend))
    ranks = {cell: rank for rank, cell in enumerate(of_gates)}
    cells = sorted(
        bomb_targets(position) if for_a_bomb else choices(position),
        key=lambda cell: (ranks.get(cell, len(ranks)), cell),
    )
    return {cell: STAIRS_LABEL if position.holds(cell, Stairs) else of_gates.get(cell, "") for cell in cells}


@lru_cache(maxsize=2)
def _gate_labels(entrance: Position) -> dict[Cell, str]:
    """First the gates of the first room, in reading order, then those behind them, and so on."""
    passable = entrance.walkable()
    gates: list[Cell] = []
    while len(gates) < len(GATE_LABELS):
        reach = (cell for cell, _ in routes(entrance.player, passable))
        nearest = sorted(cell for cell in reach if entrance.holds(cell, Gate) and cell not in passable)
        if not nearest:
            break
        gates += nearest
        passable.update(nearest)
    return dict(zip(gates, GATE_LABELS, strict=False))
