"""Whole towers."""

from mota.dice import Dice
from mota.engine.position import Rows
from mota.engine.tower import Tower
from mota.generator.difficulty import BANDS, title_of
from mota.generator.keys.floors import make_floor
from mota.generator.keys.layouts import LAYOUTS
from mota.progress import standing_at


def random_tower(seed: int, floors: int, difficulty: str) -> Tower:
    dice = Dice("tower", seed, difficulty)
    layouts = dice.shuffled(LAYOUTS)
    maps: list[Rows] = []
    while len(maps) < floors:
        with standing_at(len(maps), of=floors):
            rows = make_floor(layouts[len(maps) % len(layouts)], BANDS[difficulty], dice)
        if rows not in maps:
            maps.append(rows)
    return Tower(tuple(maps), floors, name=title_of("keys", seed, difficulty))
