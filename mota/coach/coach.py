"""The solver as a bot sees it."""

from mota.coach.courses import Courses
from mota.coach.judging import MovesJudge
from mota.coach.solvers import solver_for
from mota.engine.position import RESTART, Position
from mota.engine.routes import Choice, way_to
from mota.engine.tiles import Stairs
from mota.engine.tower import Tower
from mota.problems import Problem


class Coach:
    """Best play on one tower. It remembers what it has solved, so keep it for as long as the tower."""

    def __init__(self, tower: Tower) -> None:
        if not isinstance(tower, Tower):
            raise Problem("the coach takes a Tower, such as load_tower(path) gives")
        self._solver = solver_for(tower)
        self._courses = Courses(self._solver)

    def chance(self, position: Position, level: int | None = None) -> float:
        """Of clearing this floor in this attempt, or in a quest of winning the whole tower."""
        level = self._level_of(position, level)
        return 1.0 if _has_won(position) else self._solver.chance(level, position)

    def expected_moves(self, position: Position, level: int | None = None) -> float:
        """To clear this floor, with any restarts, playing for the fewest."""
        level = self._level_of(position, level)
        strategy = self._solver.strategy(level)
        return 0.0 if _has_won(position) else strategy.moves_from(position)

    def best_move(self, position: Position, level: int | None = None, goal: str = "odds") -> str:
        """One letter. It is R when nothing else helps."""
        level = self._level_of(position, level)
        if _has_won(position):
            raise Problem("the tower is won, so there is no move to make")
        if goal == "moves" and (move := self._courses.move_at(level, position)):
            return move
        way = way_to(position, self._targets(position, level, goal))
        return way[1][0] if way else RESTART

    def _targets(self, position: Position, level: int, goal: str) -> list[Choice]:
        if goal == "odds":
            return self._solver.best_targets(level, position)
        if goal != "moves":
            raise Problem("a goal is 'odds' or 'moves', not {goal!r}", goal=goal)
        better = MovesJudge(self._solver, level, position).better()
        return [Choice(better)] if better else []

    def _level_of(self, position: Position, level: int | None) -> int:
        tower = self._solver.tower
        if not isinstance(position, Position):
            raise Problem("the coach takes a Position, such as state.position, and never the state with its seed")
        if level is None and tower.floors > 1 and (len(tower.attempt_levels(1)) > 1 or len(tower.maps) > 1):
            raise Problem("the floors of this tower differ, so give the level too, such as state.level")
        if level is not None and level not in range(1, tower.floors + 1):
            raise Problem("this tower has levels 1 to {floors}, not {level!r}", floors=tower.floors, level=level)
        level = int(level or 1)
        if not position.follows_from(tower.entrance(level)):
            raise Problem("that position is not on level {level} of this tower", level=level)
        return level


def _has_won(position: Position) -> bool:
    """Only on the top floor does the player stay on the stairs."""
    return position.holds(position.player, Stairs)
