"""A limit on work that is the same on every machine.

Work is counted in states: entries of a table. Searching in Python is counted in steps, each about a microsecond, which
is what NumPy takes for `STATES_PER_STEP` states. The charges decide which maps are refused, and with that which floors
the generator keeps, so changing one changes the tower that a seed gives.

A search runs inside `with Budget(...)`, and its parts call `spend`, so that none of them has to pass the budget on.
"""

from contextvars import ContextVar

from mota.problems import N_, Problem
from mota.progress import Progress, quietly

STATE_LIMIT = 130_000_000
STATES_PER_STEP = 16

# The size of a search is unknown until it ends. Its progress reads one half at this share of the limit.
_USUAL_SHARE = 1 / 20


class TooBig(Problem):
    def __init__(self, limit: int) -> None:
        super().__init__(N_("too big to solve: it needs more than the limit of {limit:,} states"), limit=limit)


class Budget:
    def __init__(self, limit: int = STATE_LIMIT, progress: Progress = quietly) -> None:
        self.limit = limit
        self.progress = progress
        self.spent = 0
        self.held = 0  # for memory. It counts toward the limit, but is no work that a larger search must add up

    def __enter__(self) -> "Budget":
        self._outer = _in_force.set(self)
        return self

    def __exit__(self, *error: object) -> None:
        _in_force.reset(self._outer)

    def spend(self, states: int = 0, steps: int = 0, held: int = 0) -> None:
        self.spent += states + steps * STATES_PER_STEP
        self.held += held
        if self.spent + self.held > self.limit:
            raise TooBig(self.limit)
        self.progress(self.spent / (self.spent + self.limit * _USUAL_SHARE))


_in_force: ContextVar[Budget | None] = ContextVar("budget", default=None)


def spend(states: int = 0, steps: int = 0, held: int = 0) -> None:
    """Charges the innermost budget, if there is one."""
    if budget := _in_force.get():
        budget.spend(states, steps, held)
