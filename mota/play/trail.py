"""The moves of an attempt that did more than walk. A quest is one attempt from bottom to top."""

from mota.coach.advice import Milestone
from mota.engine.rules import Event, State
from mota.engine.tiles import Outcome

Trail = tuple[Milestone, ...]

CHANGES = frozenset(Outcome) - {
    *(Outcome.WALKED, Outcome.HIT_WALL, Outcome.LOCKED_OUT, Outcome.OUTMATCHED),
    *(Outcome.LIT_BOMB, Outcome.NO_BOMB, Outcome.RELIC_TOO_DEAR),
    *(Outcome.WON, Outcome.REFUSED),
}


def new_trail(state: State) -> Trail:
    return (Milestone(state.level, state.position, None),)


def extended(trail: Trail, after: State, event: Event) -> Trail:
    if event.outcome not in CHANGES:
        return trail
    has_cleared = event.outcome is Outcome.CLIMBED and after.tower.ends_attempt(after.level - 1)
    if has_cleared or event.outcome is Outcome.RESTARTED:
        return new_trail(after)
    return (*trail, Milestone(after.level, after.position, event.outcome))
