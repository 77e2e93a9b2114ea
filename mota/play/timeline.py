"""A finished run, indexed so that any moment of it is at hand."""

from collections.abc import Iterator

from mota.engine.rules import Event, Outcome, State, start, step
from mota.runs.run_format import Run

SNAPSHOT_EVERY = 64


def replayed(run: Run) -> Iterator[tuple[State, State, Event]]:
    """Each move that the rules accept, as the state before, the state after and the event."""
    state = start(run.tower, run.seed)
    for letter in run.letters:
        after, event = step(state, letter)
        if event.outcome is Outcome.REFUSED:
            return
        yield state, after, event
        state = after


class Timeline:
    """A moment is the number of moves made."""

    def __init__(self, run: Run) -> None:
        self.run, self.length = run, 0
        self.floor_starts, self.attempt_starts = [0], [0]
        self._snapshots = [start(run.tower, run.seed)]
        for _, state, event in replayed(run):
            self.length = state.moves
            if state.moves % SNAPSHOT_EVERY == 0:
                self._snapshots.append(state)
            if event.outcome is Outcome.CLIMBED:
                self.floor_starts.append(state.moves)
            if event.outcome in (Outcome.CLIMBED, Outcome.RESTARTED):
                self.attempt_starts.append(state.moves)

    def at(self, moment: int) -> tuple[State, Event | None]:
        """The state at a moment, and the event that led to it."""
        state, event = self._snapshots[max(0, moment - 1) // SNAPSHOT_EVERY], None
        for letter in self.run.letters[state.moves : moment]:
            state, event = step(state, letter)
        return state, event
