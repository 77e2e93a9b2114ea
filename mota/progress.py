"""How slow work tells how far it has got."""

import time
from collections.abc import Callable

Progress = Callable[[float], None]  # told the share done; may raise to cancel the work


def quietly(share: float) -> None:
    """Progress that nobody watches."""


def part_of(progress: Progress, start: float, end: float) -> Progress:
    """The progress of a part of the work, which takes the whole from `start` to `end`."""
    return lambda share: progress(start + share * (end - start))


class OutOfTime(Exception):
    pass


def for_at_most(seconds: float) -> Progress:
    """Cancels the work with OutOfTime."""
    deadline = time.monotonic() + seconds

    def progress(share: float) -> None:
        if time.monotonic() >= deadline:
            raise OutOfTime

    return progress
