"""What is asked of a solver: what a situation is worth, and what each choice there is worth.

Each kind of tower has a solver of its own. A run has one, which its play, demo and review share, one thread at a time.
"""

from typing import TYPE_CHECKING, NamedTuple

from mota.engine.position import Position
from mota.engine.routes import Choice, beside, every_choice, putting_out
from mota.engine.situation import Situation
from mota.engine.tower import Tower
from mota.problems import Problem

if TYPE_CHECKING:
    from mota.solver.by_health import ByHealth
    from mota.solver.moves.plans import Plan
    from mota.solver.moves.strategy import Strategy

_CHANCES_KEPT = 20_000


class Worth(NamedTuple):
    chance: float
    health: int | None = None  # the most to finish with, or 0. None where that is not the aim, or is too big to solve


class Hint(NamedTuple):
    targets: list[Choice]
    worths: dict[Choice, Worth]  # after each choice, best first


def forced_choices(position: Position) -> list[Choice]:
    """The steps that are left to a hero who cannot put a lit bomb out for nothing. Otherwise empty."""
    if not position.bomb_is_lit or putting_out(position):
        return []
    return [Choice(cell, position.can_bomb(cell)) for cell in beside(position.player)]


class Solver:
    """A subclass loads its parts, and NumPy with them, when they are first needed."""

    score_name: str  # of `best_score`, in JSON

    def __init__(self, tower: Tower) -> None:
        self.tower = tower
        self._chances: dict[object, float] = {}

    def chance(self, situation: Situation) -> float:
        """The chance of clearing a floor of keys, or of winning a quest. It is quicker to find than the whole worth."""
        if situation.is_won:
            return 1.0
        if forced := forced_choices(situation.position):
            return max(self.chance(situation.after(choice)) for choice in forced)
        situation = situation.at(situation.position.lit(False))
        asked = self._what_matters_in(situation)
        if asked not in self._chances:
            if len(self._chances) >= _CHANCES_KEPT:
                self._chances.clear()
            self._chances[asked] = self._work_out(situation)
        return self._chances[asked]

    def worth(self, situation: Situation) -> Worth:
        return Worth(self.chance(situation))

    def hint(self, situation: Situation) -> Hint:
        worths = {choice: self.worth(situation.after(choice)) for choice in every_choice(situation.position)}
        targets = self.best_targets(situation)
        order = sorted(
            worths, key=lambda each: (each not in targets, -worths[each].chance, -(worths[each].health or 0))
        )
        return Hint(targets, {choice: worths[choice] for choice in order})

    def _what_matters_in(self, situation: Situation) -> object:
        """Two situations that agree in this have the same chance. The floors below are left for good."""
        floors_to_go = self.tower.attempt_levels(situation.level)[-1] - situation.level
        position = situation.position._replace(player=(0, 0))
        return self.tower.map_at(situation.level), floors_to_go, position, situation.keys_to_draw

    def _work_out(self, situation: Situation) -> float:
        raise NotImplementedError

    def best_targets(self, situation: Situation) -> list[Choice]:
        """Stairs that end the attempt, else any loot within reach, else the best choices. Empty when nothing helps."""
        raise NotImplementedError

    def plan(self, situation: Situation, goal: str) -> "Plan":
        """What the demo does next."""
        raise NotImplementedError

    def best_score(self) -> float | None:
        """What the arena compares a bot with: par for the whole tower, or the chance of a win."""
        raise NotImplementedError

    def best_finish(self) -> int | None:
        """The health of `worth` at the start of the tower."""
        return None

    def by_health(self, situation: Situation) -> "ByHealth | None":
        """None where health plays no part."""
        return None

    def strategy(self, level: int, goal: str = "moves") -> "Strategy":
        """The strategy that counts moves, on a tower where they count."""
        raise Problem("moves do not count in a quest; it is judged by its odds")

    def has_strategy(self, level: int, goal: str) -> bool:
        return False

    def par(self, level: int) -> float | None:
        return None
