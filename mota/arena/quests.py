"""A generated quest for each seed. Building one takes seconds, so it is kept for the next arena."""

from typing import NamedTuple

from mota.arena.referee import Whistle
from mota.arena.scores import arena_solver
from mota.engine.tower import Tower
from mota.formats.towers import format_tower, parse_tower
from mota.generator.quests.recipes import Recipe
from mota.storage.caches import keep_latest, load_cache, store_cache

FOLDER = "arena/quests"
QUESTS_KEPT = 10_000  # each is about 3 KB


class Challenge(NamedTuple):
    """What a bot faces on one seed."""

    tower: Tower
    best_score: float | None  # par in moves, or a quest's chance of a win


def kept_quest(recipe: Recipe, whistle: Whistle) -> Challenge:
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
