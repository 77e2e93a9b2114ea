"""A run that is looked back on, in a review or a replay, and its timeline, which has any moment at hand."""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import NamedTuple

from mota.coach.advice import TAKING_STAIRS, Trail, extended, new_trail
from mota.coach.solver import Solver
from mota.coach.solvers import solver_for
from mota.engine.rules import Event, State, start, step
from mota.engine.tiles import Outcome
from mota.formats.runs import Run, par_route_in
from mota.play.origins import is_practice
from mota.play.session import Session
from mota.storage.saves import is_a_save, open_to_continue

HELP = "review"  # its name in the note of an assisted run
SNAPSHOT_EVERY = 64


class PastRun:
    def __init__(self, run: Run, solver: Solver, mark: Callable[[], None] | None) -> None:
        """`mark` is for a run that is still being played without assistance, and marks it as assisted."""
        self.run = run
        self.solver = solver
        self._mark = mark
        solver.learn(par_route_in(run.notes))

    @property
    def is_guarded(self) -> bool:
        return self._mark is not None

    def take_help(self) -> None:
        """Raises a Problem if the run cannot be marked, as when another window has it open."""
        if self._mark:
            self._mark()
        self._mark = None


def looking_back_on(session: Session) -> PastRun:
    is_guarded = session.counts_as_own and not session.state.finished
    return PastRun(session.run, session.solver, partial(session.mark_assisted, HELP) if is_guarded else None)


def looking_back_on_file(run: Run, path: Path) -> PastRun:
    is_own = is_a_save(path) and not (run.assisted or is_practice(run.notes))
    is_guarded = is_own and not run.last_state().finished
    return PastRun(run, solver_for(run.tower), partial(_mark_save, path) if is_guarded else None)


def _mark_save(path: Path) -> None:
    run, save = open_to_continue(path)
    with closing(Session(run, save=save)) as session:
        session.mark_assisted(HELP)
    if session.save_problem:
        raise session.save_problem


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
            if event.outcome in TAKING_STAIRS:
                self.floor_starts.append(state.moves)
            if event.outcome in (*TAKING_STAIRS, Outcome.RESTARTED):
                self.attempt_starts.append(state.moves)

    def at(self, moves: int) -> Moment:
        moment = self._snapshots[max(0, moves - 1) // SNAPSHOT_EVERY]
        for letter in self.run.letters[moment.state.moves : moves]:
            state, event = step(moment.state, letter)
            moment = Moment(state, extended(moment.trail, state, event), (moment.state, event))
        return moment
