"""The odds of a position and of the way to it, as a screen shows them."""

from typing import NamedTuple

from mota.coach.solver import Hint, Solver
from mota.engine.position import Position
from mota.engine.routes import within_reach
from mota.engine.rules import Event, State
from mota.engine.situation import Situation
from mota.engine.tiles import Outcome
from mota.solver.by_health import ByHealth

_PASSED = Outcome.OPENED_DOOR, Outcome.FORCED_DOOR, Outcome.FOUGHT, Outcome.BOMBED
TAKING_STAIRS = Outcome.CLIMBED, Outcome.DESCENDED
CHOSEN = *_PASSED, Outcome.TOOK_RELIC, Outcome.BOUGHT, *TAKING_STAIRS
GIVING_UP = Outcome.RESTARTED, Outcome.GAVE_UP
CHANGES = frozenset((*CHOSEN, *GIVING_UP, Outcome.FOUND_KEY, Outcome.DREW_KEY, Outcome.FOUND_ITEM))


class Milestone(NamedTuple):
    """Where a move left the player, if it did more than walk. The first is the start of the attempt."""

    situation: Situation
    outcome: Outcome | None = None

    @property
    def position(self) -> Position:
        return self.situation.position

    @property
    def follows_a_choice(self) -> bool:
        """Picking up loot is no choice, and nor is taking stairs that lead both ways. Neither can do any harm."""
        if self.outcome is Outcome.CLIMBED:
            return self.situation.tower.is_left_for_good(self.situation.level - 1)
        return self.outcome in CHOSEN and self.outcome is not Outcome.DESCENDED


Trail = tuple[Milestone, ...]  # of one attempt. A quest is one attempt from bottom to top


def new_trail(state: State) -> Trail:
    return (Milestone(state.situation),)


def extended(trail: Trail, after: State, event: Event) -> Trail:
    if event.outcome not in CHANGES:
        return trail
    has_cleared = event.outcome is Outcome.CLIMBED and after.tower.ends_attempt(after.level - 1)
    if has_cleared or event.outcome is Outcome.RESTARTED:
        return new_trail(after)
    return (*trail, Milestone(after.situation, event.outcome))


class Question(NamedTuple):
    """Walking about does not change a question, so its advice stays good."""

    trail: Trail
    wants_hint: bool = False


class Advice(NamedTuple):
    curve: list[float]  # the chance at each milestone
    choice: float | None  # what the last choice did to it. A corridor of gates is one choice
    luck: float | None  # what the random keys since then did, if there were any
    hint: Hint | None
    health: int  # the hero's
    by_health: ByHealth | None

    @property
    def chance(self) -> float:
        return self.curve[-1]


def advise(solver: Solver, question: Question) -> Advice:
    trail = question.trail
    curve = [solver.chance(milestone.situation) for milestone in trail]
    chosen = max((at for at, milestone in enumerate(trail) if milestone.outcome in CHOSEN), default=0)
    situation, outcome = trail[chosen]
    drew_a_keyring = outcome in (None, Outcome.CLIMBED) and situation.position.hero.keyring > 0
    before_luck = solver.chance(situation.before_keyring()) if drew_a_keyring else curve[chosen]
    first = chosen
    while first > 1 and _is_a_corridor(*trail[first - 2 : first + 1]):
        first -= 1
    choice = before_luck - curve[first - 1] if chosen else None
    has_drawn = drew_a_keyring or any(milestone.outcome is Outcome.DREW_KEY for milestone in trail[chosen:])
    luck = curve[-1] - before_luck if has_drawn else None
    now = trail[-1].situation
    hint = solver.hint(now) if question.wants_hint else None
    return Advice(curve, choice, luck, hint, now.position.hero.health, solver.by_health(now))


def _is_a_corridor(before: Milestone, first: Milestone, second: Milestone) -> bool:
    """Whether the second gate lay right behind the first."""
    are_gates = first.outcome in _PASSED and second.outcome in _PASSED
    return are_gates and second.position.player not in within_reach(before.position)
