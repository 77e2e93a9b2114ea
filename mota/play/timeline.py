"""A finished run, indexed so that any moment of it is at hand."""

from typing import NamedTuple

from mota.coach.advice import Trail, extended, new_trail
from mota.engine.rules import Event, State, start, step
from mota.engine.tiles import Outcome
from mota.formats.runs import Run

SNAPSHOT_EVERY = 64


class Moment(NamedTuple):
    state: State
    trail: Trail
    last_move: tuple[State, Event] | None = None  # the state before it, and what it did


class Timeline:
    """A moment is known by the number of moves made."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self.length = 0
        self.floor_starts = [0]
        self.attempt_starts = [0]
        first = start(run.tower, run.seed)
        trail = new_trail(first)
        self._snapshots = [Moment(first, trail)]
        for _, state, event in run.replayed():
            self.length = state.moves
            trail = extended(trail, state, event)
            if state.moves % SNAPSHOT_EVERY == 0:
                self._snapshots.append(Moment(state, trail))
            if event.outcome is Outcome.CLIMBED:
                self.floor_starts.append(state.moves)
            if event.outcome in (Outcome.CLIMBED, Outcome.RESTARTED):
                self.attempt_starts.append(state.moves)

    def at(self, moves: int) -> Moment:
        moment = self._snapshots[max(0, moves - 1) // SNAPSHOT_EVERY]
        for letter in self.run.letters[moment.state.moves : moves]:
            state, event = step(moment.state, letter)
            moment = Moment(state, extended(moment.trail, state, event), (moment.state, event))
        return moment
