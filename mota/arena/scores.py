"""A bot's score, and that of best play."""

from collections import Counter
from collections.abc import Sequence
from hashlib import sha256
from math import sqrt
from statistics import stdev

from mota.coach.solvers import Solver
from mota.engine.rules import MOVE_LIMIT
from mota.engine.tower import Tower
from mota.formats.run_header import format_header
from mota.progress import Progress
from mota.solver.budget import TooBig
from mota.storage.answers import tasks_of
from mota.storage.caches import load_cache, store_cache


def best_play(tower: Tower, progress: Progress) -> float | None:
    """Par in moves, or a quest's chance of a win. None if it is too big to solve, or if no number of moves will do.

    Solving can take longer than the games, and a bot's writer runs the same tower again and again, so it is kept.
    """
    name = "solved/" + sha256(format_header(tower, seed=0).encode()).hexdigest()
    figure: float | None = load_cache(name)
    if figure is None and (figure := _solved(tower, progress)) is not None:
        store_cache(name, figure)
    return figure


def _solved(tower: Tower, progress: Progress) -> float | None:
    solver = Solver(tower)
    try:
        if tower.is_quest:
            return solver.chance(1, tower.entrance(1, tower.hero), progress)
        return _par(solver, progress)
    except TooBig:
        return None


def _par(solver: Solver, progress: Progress) -> float | None:
    tower = solver.tower
    last_to_clear = tower.floors - 1 if tasks_of(tower) else tower.floors
    times_met = Counter(below % len(tower.maps) + 1 for below in range(last_to_clear))
    par = 0.0
    for level, times in times_met.items():
        if (moves := solver.strategy(level, "moves", progress).expected_moves) is None:
            return None
        par += times * moves
    return par


def moves_for_a_failure(par: float | None) -> int:
    """So many that it never pays to give up, even on a tower whose par is past the limit."""
    return max(MOVE_LIMIT, round(2 * (par or 0)))


def standard_error(results: Sequence[float]) -> float | None:
    return stdev(results) / sqrt(len(results)) if len(results) > 1 else None
