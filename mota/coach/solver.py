"""What the coach asks of a solver, whichever kind of tower it is for. Each is for one thread at a time."""

from typing import TYPE_CHECKING, NamedTuple

from mota.engine.position import Cell, Position
from mota.engine.routes import choices
from mota.engine.tiles import Stairs
from mota.engine.tower import Tower
from mota.progress import Progress, quietly
from mota.solver.moves.plans import Plan

if TYPE_CHECKING:
    from mota.solver.moves.strategy import Strategy

_CHANCES_KEPT = 20_000


class Hint(NamedTuple):
    targets: list[Cell]
    chances: dict[Cell, float]  # after each choice, best first


class Solver:
    """A subclass loads its parts, and NumPy with them, when they are first needed."""

    def __init__(self, tower: Tower) -> None:
        self.tower = tower
        self._chances: dict[object, float] = {}

    def chance(self, level: int, position: Position, progress: Progress = quietly) -> float:
        """Of seeing the attempt through: of clearing a floor of keys, or of winning a quest."""
        floors_left = self.tower.attempt_levels(level)[-1] - level
        asked = self.tower.map_at(level), floors_left, position._replace(player=(0, 0))
        if asked not in self._chances:
            if len(self._chances) >= _CHANCES_KEPT:
                self._chances.clear()
            self._chances[asked] = self._work_out(level, position, progress)
        return self._chances[asked]

    def chance_after(self, level: int, position: Position, choice: Cell, progress: Progress = quietly) -> float:
        if not position.holds(choice, Stairs):
            return self.chance(level, position.opened(choice), progress)
        if self.tower.ends_attempt(level):
            return 1.0
        return self.chance(level + 1, self.tower.above(level, position), progress)

    def hint(self, level: int, position: Position, progress: Progress = quietly) -> Hint:
        chances = {cell: self.chance_after(level, position, cell, progress) for cell in choices(position)}
        targets = self.best_targets(level, position, progress)
        return Hint(targets, dict(sorted(chances.items(), key=lambda each: (each[0] not in targets, -each[1]))))

    def _work_out(self, level: int, position: Position, progress: Progress) -> float:
        raise NotImplementedError

    def best_targets(self, level: int, position: Position, progress: Progress = quietly) -> list[Cell]:
        """Stairs that end the attempt, else any loot within reach, else the best choices. Empty when nothing helps."""
        raise NotImplementedError

    def plan(self, level: int, position: Position, goal: str, progress: Progress) -> Plan:
        """What the demo does next."""
        raise NotImplementedError

    def best_score(self, progress: Progress) -> float | None:
        """What the arena compares a bot with: par for the whole tower, or the chance of a win."""
        raise NotImplementedError

    def strategy(self, level: int, goal: str = "moves", progress: Progress = quietly) -> "Strategy":
        """For counting moves. It raises a Problem where they do not count."""
        raise NotImplementedError

    def has_strategy(self, level: int, goal: str) -> bool:
        return False

    def par(self, level: int, progress: Progress) -> float | None:
        return None

    def spare_health(self, level: int, position: Position, progress: Progress) -> int | None:
        """The most that could be lost with the chance still safe. None if it is not safe, or health plays no part."""
        return None
