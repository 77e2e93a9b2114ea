"""Slow work, kept off the thread that reads keys."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial
from threading import Lock, Thread
from typing import Any, Generic, TypeVar

from mota.problems import Problem
from mota.progress import watched_by

T = TypeVar("T")

# Jobs run one at a time, so those of different screens can share a run's solver.
solver_turn = Lock()


class _Cancelled(Exception):
    pass


class Job(Generic[T]):
    """`work` has its snapshot bound to it, and returns a value. `done` and `failed` run on the screen's thread."""

    def __init__(
        self,
        work: Callable[[], T],
        done: Callable[[T], None],
        failed: Callable[[Problem], None],
        turn: AbstractContextManager[object] = solver_turn,
    ) -> None:
        """The job waits for its `turn` before it works. One that shares no solver can be given another."""
        self._turn = turn
        self._work = work
        self._done = done
        self._failed = failed
        self._thread = Thread(target=self._run)
        self._report: Callable[[], None] | None = None
        self._cancelled = False
        self.share = 0.0

    def cancel(self) -> None:
        self._cancelled = True

    def start(self) -> None:
        if self._thread.ident is None:
            self._thread.start()

    def deliver(self) -> bool:
        """Hand over the result, if there is one. True once the job is over."""
        if self._report and not self._cancelled:
            self._report()
            return True
        return self._cancelled

    def _watch(self, share: float) -> None:
        if self._cancelled:
            raise _Cancelled
        self.share = max(self.share, share)

    def _run(self) -> None:
        try:
            with self._turn, watched_by(self._watch):
                self._watch(0)
                result = self._work()
            self._report = partial(self._done, result)
        except Problem as problem:
            self._report = partial(self._failed, problem)
        except Exception as error:  # _Cancelled too, but a cancelled job never reports
            self._report = partial(_raise, error)


class Worker:
    """Runs one job at a time for its owner, among the app's `jobs`. `job` is set until that ends."""

    def __init__(self, jobs: list[Job[Any]]) -> None:
        self._jobs = jobs
        self.job: Job[Any] | None = None

    def start(self, work: Callable[[], T], done: Callable[[T], None], failed: Callable[[Problem], None]) -> None:
        """Any earlier job is cancelled. The work must not touch its owner."""

        def end(report: Callable[[Any], None], result: object) -> None:
            self.job = None
            report(result)

        self.stop()
        self.job = Job(work, partial(end, done), partial(end, failed))
        self._jobs.append(self.job)

    def stop(self) -> None:
        if self.job:
            self.job.cancel()
        self.job = None


def ignore(result: object) -> None:
    """For a job whose result nobody needs."""


def _raise(error: Exception) -> None:
    raise error
