"""What is asked of a solver: what a situation is worth, and what each choice there is worth.

Each kind of tower has a solver of its own. A run has one, which its play, demo and review share, one thread at a time.
"""

from typing import TYPE_CHECKING, NamedTuple, Protocol

from mota.engine.position import Position
from mota.engine.routes import Choice, beside, every_choice, putting_out
from mota.engine.situation import Situation
from mota.engine.tower import Tower
from mota.problems import N_, Problem
from mota.solver.budget import TooBig
from mota.solver.steps import Finish

if TYPE_CHECKING:
    from mota.solver.by_health import ByHealth
    from mota.solver.moves.plans import Plan
    from mota.solver.moves.strategy import Strategy
    from mota.solver.quest.builds import Arrival
    from mota.solver.quest.odds import QuestOdds

_CHANCES_KEPT = 20_000


class NotSure(TooBig):
    """The search was cut short before it could tell. Whoever copes with a tower that is too big copes with this too."""

    def __init__(self, template: str = N_("no way to win was found, but the search had to be cut short")) -> None:
        Problem.__init__(self, template)


class Worth(NamedTuple):
    chance: float
    health: int | None = None  # the best known finish, or 0. None where that is not the aim
    is_proved: bool = True  # if not, the hero may be able to do better


class Hint(NamedTuple):
    targets: list[Choice]
    worths: dict[Choice, Worth]  # after each choice, best first

    @classmethod
    def in_order(cls, targets: list[Choice], worths: dict[Choice, Worth]) -> "Hint":
        def rank(choice: Choice) -> tuple[bool, float, int]:
            return choice not in targets, -worths[choice].chance, -(worths[choice].health or 0)

        return cls(targets, {choice: worths[choice] for choice in sorted(worths, key=rank)})


class Cache(Protocol):
    """Keeps what was solved of one tower from one game to the next."""

    def load_floors(self) -> "dict[int, Arrival]": ...
    def store_floors(self, arrivals: "dict[int, Arrival]") -> None: ...
    def load_finish(self) -> Finish | None: ...
    def store_finish(self, finish: Finish) -> None: ...


def forced_choices(position: Position) -> list[Choice]:
    """The steps that are left to a hero who cannot put a lit bomb out for nothing. Otherwise empty."""
    if not position.bomb_is_lit or putting_out(position):
        return []
    return [Choice(cell, position.can_bomb(cell)) for cell in beside(position.player)]


class Solver:
    """A subclass loads its parts, and NumPy with them, when they are first needed."""

    def __init__(self, tower: Tower) -> None:
        self.tower = tower
        self.cache: Cache | None = None
        self.solved: QuestOdds | None = None  # a quest's generator has them already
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
        return Hint.in_order(self.best_targets(situation), worths)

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

    def can_be_won(self, is_quick: bool = False) -> bool:
        """A solver that searches gives up sooner if it `is_quick`."""
        return bool(self.best_score())

    @property
    def best(self) -> Finish | None:
        """The best finish from the start, whose health is par. None where the final health is not the aim."""
        return None

    @property
    def health_so_far(self) -> int:
        """The best finish that the search for par has found by now. Any thread may ask."""
        return 0

    def learn(self, route: str) -> None:
        """If those moves win with more health than the solver's own route, theirs is par."""

    def look_back_on(self, letters: str) -> None:
        """Gets ready to be asked what each moment of that run was worth."""

    def can_win(self, situation: Situation, effort: float) -> bool | None:
        """True rests on a route, and False on a proof. None if that share of the usual effort found neither."""
        return self.chance(situation) > 0

    def finish(self, situation: Situation) -> Finish:
        """The best route from there, where the final health is the aim."""
        raise Problem("only a quest without luck or a castle has a best finish")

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
