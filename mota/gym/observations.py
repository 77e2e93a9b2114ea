"""What a player sees, as arrays. Nothing here depends on the character or the name that a file gives a tile."""

from collections.abc import Sequence
from functools import reduce
from typing import Any, NamedTuple

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from mota.engine.fights import Trait
from mota.engine.legend import CONTEST, START, WALL, Legend
from mota.engine.numbers import COLUMNS, NO_STATS, NUMBERS, POWERS, Stats
from mota.engine.position import Cell, Position, Rows
from mota.engine.quest import MAX_NUMBER
from mota.engine.routes import in_reach
from mota.engine.rules import State
from mota.engine.tiles import Door, Gate, Item, Key, Monster, Relic, Stairs, Tile
from mota.engine.tower import MAX_FLOORS, Tower
from mota.play.travel import behind

TARGETS = Gate, Stairs  # what the action set "doors" can walk to

Observation = dict[str, NDArray[Any]]

_CONTEST_TILES = " #P@?rgbRGB"
_OWN_KINDS = Monster, Item, Relic
# A tile's code is its place here.
KINDS = (
    *("player" if symbol == START else CONTEST.tiles[symbol].name for symbol in _CONTEST_TILES),
    *(kind.__name__.lower() for kind in _OWN_KINDS),
)
_PLAYER = KINDS.index("player")
NO_HEALTH_WILL_DO = -1


class Sizes(NamedTuple):
    height: int
    width: int
    targets: int  # on one floor
    has_quests: bool


OF_GENERATED_QUESTS = Sizes(height=13, width=17, targets=32, has_quests=True)


def sizes_for(towers: Sequence[Tower]) -> Sizes:
    """Quests get room for any generated floor, so that they all share their spaces."""
    floors = [_sizes_of(rows, tower.legend) for tower in towers for rows in tower.maps]
    if any(tower.is_quest for tower in towers):
        floors.append(OF_GENERATED_QUESTS)
    return Sizes._make(map(max, zip(*floors, strict=True)))


def _sizes_of(rows: Rows, legend: Legend) -> Sizes:
    targets = sum(map("".join(rows).count, legend.symbols(TARGETS)))
    return Sizes(len(rows), len(rows[0]), targets, has_quests=False)


def numbers_box(*shape: int, least: int = 0, most: int = MAX_NUMBER) -> spaces.Box:
    return spaces.Box(least, most, shape, np.int32)


def numbers(values: Sequence[Any]) -> NDArray[np.int32]:
    """The bounds of a space cannot depend on the tower, so a number above them is cut down to them."""
    return np.minimum(values, MAX_NUMBER).astype(np.int32)


def cost_of(tile: Tile, position: Position) -> int:
    """The health that it takes to pass, with no key and no bomb."""
    toll = position.toll(tile) if isinstance(tile, Gate) else 0
    return NO_HEALTH_WILL_DO if toll is None else toll


class Observer:
    """Most steps only walk, so the arrays are made again only when the map has changed."""

    def __init__(self, sizes: Sizes) -> None:
        self._sizes = sizes
        self._rows: Rows = ()
        self._arrays: Observation = {}
        grid = sizes.height, sizes.width
        self.boxes = {
            "map": spaces.Box(0, len(KINDS) - 1, grid, np.uint8),
            "keys_held": numbers_box(3),
            "key_odds": spaces.Box(0, 1, (3,), np.float32),
            "level": numbers_box(1, most=MAX_FLOORS),
        }
        if sizes.has_quests:
            self.boxes |= {
                "floors_above": numbers_box(1, most=MAX_FLOORS),
                "hero": numbers_box(len(COLUMNS)),
                "powers": numbers_box(len(POWERS)),
                "lit": numbers_box(1, most=1),
                "costs": numbers_box(*grid, least=NO_HEALTH_WILL_DO),
                "monsters": numbers_box(*grid, len(COLUMNS)),
                "traits": numbers_box(*grid, len(Trait), most=1),
                "gains": numbers_box(*grid, len(NUMBERS)),
            }

    def observe(self, state: State) -> Observation:
        position = state.position
        if position.rows is not self._rows:
            self._rows = position.rows
            self._arrays = self._seen_in(state)
        observation = {name: array.copy() for name, array in self._arrays.items()}
        observation["map"][position.player] = _PLAYER
        if position.bomb_is_lit:
            observation["lit"][0] = 1
        return observation

    def _seen_in(self, state: State) -> Observation:
        position = state.position
        weights = state.tower.weights
        tiles, places = self._tiles_of(position)
        arrays: Observation = {
            "map": np.array(list(map(_code_of, tiles)), np.uint8)[places],
            "keys_held": numbers(position.keys),
            "key_odds": np.array([weight / sum(weights) for weight in weights], np.float32),
            "level": numbers([state.level]),
        }
        if not self._sizes.has_quests:
            return arrays
        return arrays | {
            "floors_above": numbers([state.tower.floors - state.level]),
            "hero": numbers(list(map(position.hero.of, COLUMNS))),
            "powers": numbers(list(map(position.hero.of, POWERS))),
            "lit": numbers([0]),
            "costs": numbers([cost_of(tile, position) for tile in tiles])[places],
            "monsters": numbers(list(map(_monster_numbers, tiles)))[places],
            "traits": numbers(list(map(_trait_flags, tiles)))[places],
            "gains": numbers([[*map(tile.gain.of, NUMBERS)] for tile in tiles])[places],
        }

    def _tiles_of(self, position: Position) -> tuple[list[Tile], NDArray[np.uint8]]:
        """The different tiles of the floor, and for each cell the place of its own in that list."""
        height, width = self._sizes.height, self._sizes.width
        text = "".join(row.ljust(width, WALL) for row in position.rows).ljust(height * width, WALL)
        symbols = "".join(set(text))
        places = text.encode().translate(bytes.maketrans(symbols.encode(), bytes(range(len(symbols)))))
        tiles = [position.legend.tiles[symbol] for symbol in symbols]
        return tiles, np.frombuffer(places, np.uint8).reshape(height, width)


def _code_of(tile: Tile) -> int:
    return KINDS.index(type(tile).__name__.lower() if isinstance(tile, _OWN_KINDS) else tile.name)


def _monster_numbers(tile: Tile) -> list[int]:
    stats = tile.stats if isinstance(tile, Monster) else NO_STATS
    return list(map(stats.of, COLUMNS))


def _trait_flags(tile: Tile) -> list[bool]:
    return [isinstance(tile, Monster) and trait in tile.traits for trait in Trait]


class _Row(NamedTuple):
    in_reach: bool
    is_stairs: bool
    is_banner: bool
    takes_a_key: bool
    cost: int
    # On from there to the nearest prize: loot, a relic, a banner or the stairs.
    more_doors: int
    more_cost: int  # of the monsters on that way
    finds_stairs: bool
    finds_banner: bool
    finds_relic: bool
    finds_keys: int


HEADINGS = (*_Row._fields, *(f"gives_{number.word}" for number in NUMBERS))


def choice_table(position: Position, targets: Sequence[Cell]) -> NDArray[np.int32]:
    """The screen's list of choices. The row of a target that is out of reach, or gone, is all 0."""
    table = np.zeros((len(targets), len(HEADINGS)), np.int32)
    unlit = position.lit(False)
    for cell in in_reach(unlit, TARGETS):
        table[targets.index(cell)] = numbers(_row_for(unlit, cell))
    return table


def _row_for(position: Position, cell: Cell) -> list[int]:
    tile = position.at(cell)
    gates, prizes = behind(position, cell)
    takes_a_key = any(position.effect(cell).keys_spent)
    costs = [cost_of(gate, position) for gate in gates if not isinstance(gate, Door)]
    row = _Row(
        in_reach=True,
        is_stairs=isinstance(tile, Stairs),
        is_banner=tile.is_banner,
        takes_a_key=takes_a_key,
        cost=0 if takes_a_key else cost_of(tile, position),
        more_doors=len(gates) - len(costs),
        more_cost=NO_HEALTH_WILL_DO if NO_HEALTH_WILL_DO in costs else sum(costs),
        finds_stairs=any(isinstance(prize, Stairs) for prize in prizes),
        finds_banner=any(prize.is_banner for prize in prizes),
        finds_relic=any(isinstance(prize, Relic) for prize in prizes),
        finds_keys=sum(isinstance(prize, Key) for prize in prizes),
    )
    # Of the relics further on only one can be taken, so the one that gives most stands for them.
    relic = max((prize.gain for prize in prizes if isinstance(prize, Relic)), key=_size, default=NO_STATS)
    loot = [prize.gain for prize in prizes if not isinstance(prize, Relic)]
    gain = reduce(Stats.plus, [relic, *loot], tile.gain)
    return [*row, *map(gain.of, NUMBERS)]


def _size(gain: Stats) -> tuple[int, Stats]:
    return sum(gain), gain
