"""A bot's score, and that of best play."""

from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from math import sqrt
from statistics import stdev

from mota.coach.solvers import solver_for
from mota.engine.rules import MOVE_LIMIT
from mota.engine.tower import Tower
from mota.formats.run_header import format_header
from mota.progress import Progress
from mota.solver.budget import TooBig
from mota.storage.caches import load_cache, store_cache


def best_play(tower: Tower, progress: Progress) -> float | None:
    """Par in moves, or a quest's chance of a win. None if it is too big to solve, or if no number of moves will do.

    Solving can take longer than the games, and a bot's writer runs the same tower again and again, so it is kept.
    """
    name = "solved/" + sha256(format_header(tower, seed=0).encode()).hexdigest()
    figure: float | None = load_cache(name)
    with suppress(TooBig):
        if figure is None and (figure := solver_for(tower).best_score(progress)) is not None:
            store_cache(name, figure)
    return figure


def moves_for_a_failure(par: float | None) -> int:
    """So many that it never pays to give up, even on a tower whose par is past the limit."""
    return max(MOVE_LIMIT, round(2 * (par or 0)))


def standard_error(results: Sequence[float]) -> float | None:
    return stdev(results) / sqrt(len(results)) if len(results) > 1 else None
