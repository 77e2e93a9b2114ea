"""A run that is looked back on, in a review or a replay. If it is not over, seeing too much of it is help."""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

from mota.coach.solver import Solver
from mota.coach.solvers import solver_for
from mota.formats.runs import Run
from mota.play.origins import is_practice
from mota.play.session import Session
from mota.storage.saves import is_a_save, open_to_continue

HELP = "review"  # its name in the note of an assisted run


class Hindsight:
    def __init__(self, run: Run, solver: Solver, mark: Callable[[], None] | None) -> None:
        """`mark` is for a run that is still being played without help, and marks it as assisted."""
        self.run = run
        self.solver = solver
        self._mark = mark

    @property
    def is_guarded(self) -> bool:
        return self._mark is not None

    def take_help(self) -> None:
        """Raises a Problem if the run cannot be marked, as when another window has it open."""
        if self._mark:
            self._mark()
        self._mark = None


def looking_back_on(session: Session) -> Hindsight:
    is_guarded = session.counts_as_own and not session.state.finished
    return Hindsight(session.run, session.solver, partial(session.mark_assisted, HELP) if is_guarded else None)


def looking_back_on_file(run: Run, path: Path) -> Hindsight:
    is_own = is_a_save(path) and not (run.assisted or is_practice(run.notes))
    is_guarded = is_own and not run.last_state().finished
    return Hindsight(run, solver_for(run.tower), partial(_mark_save, path) if is_guarded else None)


def _mark_save(path: Path) -> None:
    run, save = open_to_continue(path)
    with closing(Session(run, save=save)) as session:
        session.mark_assisted(HELP)
    if session.save_problem:
        raise session.save_problem
