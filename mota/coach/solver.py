"""What the coach asks of a solver, whichever kind of tower it is for. Each is for one thread at a time."""

from typing import TYPE_CHECKING, NamedTuple

from mota.engine.position import Position
from mota.engine.routes import Choice, beside, every_choice, putting_out
from mota.engine.tiles import Stairs
from mota.engine.tower import Tower
from mota.solver.by_health import ByHealth
from mota.solver.moves.plans import Plan

if TYPE_CHECKING:
    from mota.solver.moves.strategy import Strategy

_CHANCES_KEPT = 20_000


class Hint(NamedTuple):
    targets: list[Choice]
    chances: dict[Choice, float]  # after each, best first
    healths: dict[Choice, int]  # the most to finish with after each, on a tower that is played for health


def forced_choices(position: Position) -> list[Choice]:
    """The steps that are left to a hero who cannot put a lit bomb out for nothing. Otherwise empty."""
    if not position.bomb_is_lit or putting_out(position):
        return []
    return [Choice(cell, position.can_bomb(cell)) for cell in beside(position.player)]


class Solver:
    """A subclass loads its parts, and NumPy with them, when they are first needed."""

    def __init__(self, tower: Tower) -> None:
        self.tower = tower
        self._chances: dict[object, float] = {}

    def chance(self, level: int, position: Position) -> float:
        """The chance of clearing a floor of keys, or of winning a quest."""
        if position.bomb_is_lit:
            forced = forced_choices(position)
            after = [self.chance_after(level, position, choice) for choice in forced]
            return max(after) if forced else self.chance(level, position.lit(False))
        floors_left = self.tower.attempt_levels(level)[-1] - level
        asked = self.tower.map_at(level), floors_left, position._replace(player=(0, 0))
        if asked not in self._chances:
            if len(self._chances) >= _CHANCES_KEPT:
                self._chances.clear()
            self._chances[asked] = self._work_out(level, position)
        return self._chances[asked]

    def chance_on_arrival(self, level: int, entrance: Position) -> float:
        """The chance before any keys were drawn for a keyring."""
        return self.chance(level, entrance)

    def chance_after(self, level: int, position: Position, choice: Choice) -> float:
        if not position.holds(choice.cell, Stairs):
            return self.chance(level, position.lit(choice.by_bomb).opened(choice.cell))
        if self.tower.ends_attempt(level):
            return 1.0
        return self.chance_on_arrival(level + 1, self.tower.above(level, position))

    def hint(self, level: int, position: Position) -> Hint:
        chances = {choice: self.chance_after(level, position, choice) for choice in every_choice(position)}
        targets = self.best_targets(level, position)
        finals = {choice: self.best_health_after(level, position, choice) for choice in chances}
        healths = {choice: health for choice, health in finals.items() if health is not None}
        order = sorted(chances, key=lambda each: (each not in targets, -chances[each], -healths.get(each, 0)))
        return Hint(targets, {choice: chances[choice] for choice in order}, healths)

    def best_health(self, level: int, position: Position) -> int | None:
        """The most health that the hero can finish with, or 0. None unless the tower is played for health."""
        return None

    def best_health_in_all(self) -> int | None:
        return None

    def best_health_after(self, level: int, position: Position, choice: Choice) -> int | None:
        return None

    def _work_out(self, level: int, position: Position) -> float:
        raise NotImplementedError

    def best_targets(self, level: int, position: Position) -> list[Choice]:
        """Stairs that end the attempt, else any loot within reach, else the best choices. Empty when nothing helps."""
        raise NotImplementedError

    def plan(self, level: int, position: Position, goal: str) -> Plan:
        """What the demo does next."""
        raise NotImplementedError

    def best_score(self) -> float | None:
        """What the arena compares a bot with: par for the whole tower, or the chance of a win."""
        raise NotImplementedError

    def strategy(self, level: int, goal: str = "moves") -> "Strategy":
        """The strategy that counts moves. In a quest, where moves do not count, this raises a Problem."""
        raise NotImplementedError

    def has_strategy(self, level: int, goal: str) -> bool:
        return False

    def par(self, level: int) -> float | None:
        return None

    def by_health(self, level: int, position: Position) -> ByHealth | None:
        """None where health plays no part."""
        return None
