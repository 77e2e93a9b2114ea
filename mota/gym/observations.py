"""What a player sees, as arrays."""

from functools import reduce
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from mota.engine.legend import LETTERS, OWN_SYMBOLS, START, WALL
from mota.engine.numbers import COLUMNS, NO_STATS, POWERS, Stats, after_climbing
from mota.engine.position import Position, Rows
from mota.engine.tiles import Item, Key, Relic
from mota.engine.tower import Tower
from mota.formats.quest_settings import format_of

Observation = dict[str, NDArray[Any]]

TILES = " #P@?rgbRGB" + OWN_SYMBOLS  # a tile's code is its place here
_CODES = bytes.maketrans(TILES.encode(), bytes(range(len(TILES))))
_PLAYER = TILES.index(START)


class Observer:
    """Most steps only walk, so the arrays are made again only when the map has changed."""

    def __init__(self, tower: Tower) -> None:
        self._height = max(len(rows) for rows in tower.maps)
        self._width = max(len(rows[0]) for rows in tower.maps)
        self._rows: Rows = ()
        self._arrays: Observation = {}
        floors = [tower.entrance(level) for level in range(1, len(tower.maps) + 1)]
        highest = _at_best(tower, floors)
        most_keys = max(len(floor.cells(Key)) for floor in floors) + highest.keyring
        self._has_powers = format_of(tower) >= 3
        tiles = TILES if self._has_powers else TILES.removesuffix(LETTERS)
        boxes: dict[str, spaces.Space[Any]] = {
            "map": spaces.Box(0, len(tiles) - 1, (self._height, self._width), np.uint8),
            "keys": spaces.Box(0, max(1, most_keys), (3,), np.int64),
            "hero": spaces.Box(0, max(1, *highest), (len(COLUMNS),), np.int64),
            "level": spaces.Box(0, tower.floors, (1,), np.int64),
        }
        if self._has_powers:
            boxes["powers"] = spaces.Box(0, max(1, *highest), (len(POWERS),), np.int64)
            boxes["lit"] = spaces.Box(0, 1, (1,), np.int64)
        self.space: spaces.Space[Any] = spaces.Dict(boxes)

    def observe(self, level: int, position: Position) -> Observation:
        """Every array is new, because learners keep them."""
        if position.rows is not self._rows:
            self._look(level, position)
        observation = {name: array.copy() for name, array in self._arrays.items()}
        observation["map"][position.player] = _PLAYER
        if self._has_powers:
            observation["powers"] = np.array([position.hero.of(power) for power in POWERS], np.int64)
            observation["lit"] = np.array([position.bomb_is_lit], np.int64)
        return observation

    def _look(self, level: int, position: Position) -> None:
        self._rows = position.rows
        tiles = "".join(row.ljust(self._width, WALL) for row in position.rows).ljust(self._height * self._width, WALL)
        self._arrays = {
            "map": np.frombuffer(tiles.encode().translate(_CODES), np.uint8).reshape(self._height, self._width),
            "keys": np.array(position.keys, np.int64),
            "hero": np.array([position.hero.of(number) for number in COLUMNS], np.int64),
            "level": np.array([level], np.int64),
        }


def _at_best(tower: Tower, floors: list[Position]) -> Stats:
    """The hero, had they taken everything and paid nothing."""
    gains = [
        reduce(Stats.plus, (floor.at(cell).gain for cell in floor.cells((Item, Relic))), NO_STATS) for floor in floors
    ]
    hero = tower.hero
    for below in range(tower.floors):
        hero = after_climbing(hero.plus(gains[below % len(gains)]))
    return hero
