"""A limit on work that is the same on every machine."""

from collections.abc import Callable

from mota.problems import N_, Problem

STATE_LIMIT = 130_000_000

Progress = Callable[[float], None]  # told the share done; may raise to cancel the work


def quietly(share: float) -> None:
    """Progress that nobody watches."""


class TooBig(Problem):
    def __init__(self, limit: int) -> None:
        super().__init__(N_("too big to solve: it needs more than the limit of {limit:,} states"), limit=limit)


class Budget:
    """Counts states. A step of search in Python is charged as the states that NumPy would handle in that time."""

    STEP = 16

    def __init__(self, limit: int = STATE_LIMIT, progress: Progress = quietly) -> None:
        self.limit, self.progress, self.spent = limit, progress, 0

    def spend(self, states: int = 0, steps: int = 0) -> None:
        self.spent += states + steps * self.STEP
        if self.spent > self.limit:
            raise TooBig(self.limit)
        # The size of a search is unknown until it ends, so this only ever nears 1.
        self.progress(self.spent / (self.spent + self.limit / 20))
