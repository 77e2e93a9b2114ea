"""What a bot faces on each seed, with the score of best play, and how sure a bot's own score is."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from math import sqrt
from statistics import stdev
from typing import NamedTuple

from mota.engine.rules import MOVE_LIMIT
from mota.engine.tower import Tower
from mota.formats.towers import format_tower, parse_tower
from mota.generator.quests.recipes import Recipe
from mota.play.kept_odds import keeping_solver
from mota.play.medals import Par
from mota.solver.budget import TooBig
from mota.storage.caches import keep_latest, load_cache, store_cache, tower_digest

SOLVED_QUESTS_KEPT = 500  # a generated one takes about 300 KB
FOLDER = "arena/quests"
QUESTS_KEPT = 10_000  # each is about 3 KB
_Z = 1.96  # 95% of a normal distribution lies within so many standard deviations

arena_solver = partial(keeping_solver, folder="arena/odds", quests_kept=SOLVED_QUESTS_KEPT)


class Challenge(NamedTuple):
    """What a bot faces on one seed."""

    tower: Tower
    best_score: float | None  # par in moves, or a quest's chance of a win. None if it is not known, or no moves will do
    par: Par | None = None  # of a tower without luck


def challenge_in(tower: Tower) -> Challenge:
    """Solving can take longer than the games, and a bot's writer runs the same tower again and again, so it is kept."""
    name = "solved/" + tower_digest(tower)
    solver = arena_solver(tower)
    figure: float | None = load_cache(name)
    with suppress(TooBig):
        if figure is None and (figure := solver.best_score()) is not None:
            store_cache(name, figure)
    best = solver.best
    return Challenge(tower, figure, Par(best.health, best.is_proved) if best else None)


def moves_for_a_failure(par: float | None) -> int:
    """So many that it never pays to give up, even on a tower whose par is past the limit."""
    return max(MOVE_LIMIT, round(2 * (par or 0)))


def standard_error(results: Sequence[float]) -> float | None:
    return stdev(results) / sqrt(len(results)) if len(results) > 1 else None


def win_rate_interval(wins: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval. Unlike one from the standard error, it holds with no wins and with no losses."""
    middle = wins + _Z**2 / 2
    spread = _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4)
    low, high = ((middle + side * spread) / (games + _Z**2) for side in (-1, 1))
    return low if wins else 0.0, high if wins < games else 1.0


def kept_quest(recipe: Recipe) -> Challenge:
    name = f"{FOLDER}/{'-'.join(recipe)}.json"
    if kept := load_cache(name):
        text, chance = kept
        return Challenge(parse_tower(text), chance)

    from mota.generator.quests.towers import build_quest  # NumPy is slow to load

    quest = build_quest(recipe)
    # Asking this solver for the chance also keeps its tables, with which the game will be graded.
    chance = arena_solver(quest.tower, quest.odds).best_score()
    store_cache(name, [format_tower(quest.tower), chance])
    keep_latest(FOLDER, QUESTS_KEPT)
    return Challenge(quest.tower, chance)
