"""Limits the work that a search may do. It counts work and not seconds, so the limit is the same on every machine.

The unit of work is the state, which is one entry of a table that NumPy fills. Work that is done in plain Python is
counted in steps. A step takes about a microsecond, and in that time NumPy fills `STATES_PER_STEP` states.

The caller runs a search inside `with Budget(...)`. Each part of the search then calls `spend` to report its work, so
none of them has to pass the budget on. Once the limit is passed, `spend` raises TooBig.

The constants with names like `_STEPS_PER_BET`, all over the solver, say how much each piece of work is charged. Take
care in changing one. The charges decide which maps are too big, and the generator throws such maps away, so a new
charge can change the tower that a seed gives.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from mota.problems import N_, Problem
from mota.progress import report_progress

STATE_LIMIT = 130_000_000
STATES_PER_STEP = 16

# Nobody knows how big a search is until it ends, so its progress is a guess. A search is reported as half done when it
# has spent this share of the limit.
_USUAL_SHARE = 1 / 20


_TOO_BIG = N_("too big to solve: it needs more than the limit of {limit:,} states. Fewer side rooms or keys would help")
_TOO_BIG_ON_A_LEVEL = N_(
    "too big to solve: on floor {level} it passes the limit of {limit:,} states. "
    "Give that floor fewer side rooms, or put fewer upgrades, relics and bombs below it"
)


class TooBig(Problem):
    def __init__(self, limit: int, level: int = 0) -> None:
        """`level` is the floor of a quest that was being solved."""
        super().__init__(_TOO_BIG_ON_A_LEVEL if level else _TOO_BIG, limit=limit, level=level)
        self.limit = limit
        self.level = level


@contextmanager
def solving_level(level: int) -> Iterator[None]:
    """Names the level in any TooBig that does not name one yet."""
    try:
        yield
    except TooBig as problem:
        raise TooBig(problem.limit, problem.level or level) from None


class Budget:
    def __init__(self, limit: int = STATE_LIMIT) -> None:
        self.limit = limit
        self.spent = 0
        # This is a charge for the memory that the search holds on to. It counts toward the limit. It is kept apart from
        # `spent` because a caller adds up the work of several searches, while each frees its memory when it ends.
        self.held = 0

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


_in_force: ContextVar[Budget | None] = ContextVar("budget", default=None)


def spend(states: int = 0, steps: int = 0, held: int = 0) -> None:
    """Charges the budget of the innermost `with Budget(...)`. Outside of any, it does nothing."""
    if budget := _in_force.get():
        budget.spend(states, steps, held)
        report_progress(budget.spent / (budget.spent + budget.limit * _USUAL_SHARE))
