"""The solver as a bot sees it."""

from copy import copy
from typing import NamedTuple

from mota.coach.autopilot import Autopilot
from mota.coach.key_solver import MovesJudge
from mota.coach.searching import played_through
from mota.coach.solver import Solver
from mota.coach.solvers import solver_for
from mota.engine.position import RESTART, Position, Rows
from mota.engine.routes import Choice, ahead, way_to
from mota.engine.situation import Situation, at_the_entrance
from mota.engine.tiles import Colour, Gate, Ground, Key
from mota.engine.tower import Tower
from mota.problems import Problem

_PLACES_KEPT = 20_000


class Solution(NamedTuple):
    best_health: int | None  # None if no winning route is known
    route: str
    proved: bool


class Coach:
    """Best play on one tower. It remembers what it has solved, so keep it for as long as the tower."""

    def __init__(self, tower: Tower) -> None:
        if not isinstance(tower, Tower):
            raise Problem("the coach takes a Tower, such as load_tower(path) gives")
        self._solver = solver_for(tower)
        self._courses = Courses(self._solver)

    def chance(self, position: Position | Situation, level: int | None = None) -> float:
        """Of clearing this floor in this attempt, or in a quest of winning the whole tower."""
        return self._solver.chance(self._situation(position, level))

    def solve(self, position: Position | Situation | None = None, level: int | None = None) -> Solution:
        """The best finish of a tower without luck: from the start, or else from that position."""
        tower = self._solver.tower
        situation = at_the_entrance(tower) if position is None else self._situation(position, level)
        finish = self._solver.finish(situation)
        route = played_through(situation, finish.steps).letters if finish.health else ""
        return Solution(finish.health or None, route, finish.is_proved)

    def expected_moves(self, position: Position | Situation, level: int | None = None) -> float:
        """To clear this floor, with any restarts, playing for the fewest."""
        situation = self._situation(position, level)
        strategy = self._solver.strategy(situation.level)
        return 0.0 if situation.is_won else strategy.moves_from(situation.position)

    def best_move(self, position: Position | Situation, level: int | None = None, goal: str = "odds") -> str:
        """One letter. It is R when nothing else helps."""
        situation = self._situation(position, level)
        if situation.is_won:
            raise Problem("the tower is won, so there is no move to make")
        if goal == "moves" and (move := self._courses.move_at(situation)):
            return move
        way = way_to(situation.position, self._targets(situation, goal))
        return way[1][0] if way else RESTART

    def _targets(self, situation: Situation, goal: str) -> list[Choice]:
        if goal == "odds":
            return self._solver.best_targets(situation)
        if goal != "moves":
            raise Problem("a goal is 'odds' or 'moves', not {goal!r}", goal=goal)
        better = MovesJudge(self._solver, situation).better()
        return [Choice(better)] if better else []

    def _situation(self, position: Position | Situation, level: int | None) -> Situation:
        tower = self._solver.tower
        if isinstance(position, Situation):
            if position.tower.unlabelled != tower.unlabelled or level not in (None, position.level):
                raise Problem("that situation is not in this tower, or not on that level")
            return position._replace(tower=tower)
        if not isinstance(position, Position):
            raise Problem("the coach takes a Position, such as state.position, and never the state with its seed")
        if len(tower.joined_levels(1)) > 1:
            raise Problem("a position shows only one floor of a castle, so give state.situation")
        if level is None and tower.floors > 1 and (len(tower.attempt_levels(1)) > 1 or len(tower.maps) > 1):
            raise Problem("the floors of this tower differ, so give the level too, such as state.level")
        if level is not None and level not in range(1, tower.floors + 1):
            raise Problem("this tower has levels 1 to {floors}, not {level!r}", floors=tower.floors, level=level)
        level = int(level or 1)
        if not position.follows_from(tower.entrance(level)):
            raise Problem("that position is not on level {level} of this tower", level=level)
        return Situation(tower, level, position)


class Courses:
    """For a tower of keys. It knows the start of each floor, and every position that its own moves lead to."""

    def __init__(self, solver: Solver) -> None:
        self._solver = solver
        self._pilots: dict[tuple[Rows, Position], Autopilot] = {}  # each as it would be on coming to that position

    def move_at(self, situation: Situation) -> str | None:
        """None at a position that it does not know."""
        level, position = situation.level, situation.position
        floor_map = self._solver.tower.map_at(level)
        if position == self._solver.strategy(level).fresh:
            pilot = Autopilot(self._solver)
        elif waiting := self._pilots.get((floor_map, position)):
            pilot = copy(waiting)  # so that the same position can be asked about again
        else:
            return None
        move = pilot.next_move(situation)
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
