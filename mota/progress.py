"""How slow work tells how far it has got.

Whoever wants to know runs the work inside `with watched_by(...)`. The work calls `report_progress`, however deep down
it is, so nothing has to be passed on to it. Each thread has its own watcher.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar

Watcher = Callable[[float], None]  # told the share done; may raise to cancel the work

_watcher: ContextVar[Watcher] = ContextVar("watcher", default=lambda share: None)


def report_progress(share: float) -> None:
    _watcher.get()(share)


@contextmanager
def watched_by(watcher: Watcher) -> Iterator[None]:
    outer = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(outer)


def as_part(start: float, end: float, of: float = 1) -> AbstractContextManager[None]:
    """For a part of the work, which takes the whole from `start` to `end`."""
    whole = _watcher.get()
    return watched_by(lambda share: whole((start + share * (end - start)) / of))


def standing_at(done: float, of: float = 1) -> AbstractContextManager[None]:
    """For work that does not move the whole on. It can still be cancelled."""
    return as_part(done, done, of)


class OutOfTime(Exception):
    pass


def for_at_most(seconds: float) -> AbstractContextManager[None]:
    """Cancels the work with OutOfTime."""
    deadline = time.monotonic() + seconds

    def watch(share: float) -> None:
        if time.monotonic() >= deadline:
            raise OutOfTime

    return watched_by(watch)
