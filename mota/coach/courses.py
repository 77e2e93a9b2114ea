"""The demo's play, one position at a time. Following its plans is far quicker than weighing every move anew."""

from copy import copy

from mota.coach.autopilot import Autopilot
from mota.coach.solver import Solver
from mota.engine.position import RESTART, Position, Rows
from mota.engine.routes import ahead
from mota.engine.tiles import Colour, Gate, Ground, Key

_PLACES_KEPT = 20_000


class Courses:
    """For a tower of keys. It knows the start of each floor, and every position that its own moves lead to."""

    def __init__(self, solver: Solver) -> None:
        self._solver = solver
        self._pilots: dict[tuple[Rows, Position], Autopilot] = {}  # each as it would be on coming to that position

    def move_at(self, level: int, position: Position) -> str | None:
        """None at a position that it does not know."""
        floor_map = self._solver.tower.map_at(level)
        if position == self._solver.strategy(level).fresh:
            pilot = Autopilot(self._solver)
        elif waiting := self._pilots.get((floor_map, position)):
            pilot = copy(waiting)  # so that the same position can be asked about again
        else:
            return None
        move = pilot.next_move(level, position)
        if len(self._pilots) >= _PLACES_KEPT:
            self._pilots.clear()
        for after in _positions_after(position, move):
            self._pilots[floor_map, after] = pilot
        return move


def _positions_after(position: Position, move: str) -> list[Position]:
    """One for each colour that a key may have, and none if the move ends the attempt."""
    if move == RESTART:
        return []
    cell = ahead(position.player, move)
    match position.at(cell):
        case Ground():
            return [position._replace(player=cell)]
        case Key():
            return [position.picked_up(cell, colour) for colour in Colour]
        case Gate():
            return [position.opened(cell)]
    return []
