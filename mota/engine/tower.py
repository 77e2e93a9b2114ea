"""The kinds of tower, and what makes one valid."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from mota.engine.legend import CONTEST, LETTERS, OWN_SYMBOLS, RANDOM_KEY, SIGNS, START, WALL, Legend
from mota.engine.numbers import ALL_NUMBERS, NO_STATS, Number, Stats
from mota.engine.position import BOMB, DIRECTIONS, RESTART, TAKE_STAIRS, Position, Rows, fresh_position, symbols_in
from mota.engine.quest import ITEM_FORM, MONSTER_FORM, no_luck_in_a_castle, only_in_a_castle
from mota.engine.tiles import NO_KEYS, Colours, Stairs, StairsDown
from mota.problems import N_, Problem

MAX_ROWS = 40
MAX_COLUMNS = 60
MAX_FLOORS = 1000
MAX_CASTLE_FLOORS = 100
MAX_NAME = 200
CREDITS = {"author": 100, "description": 400}  # with the most characters of each. So much fits the smallest window
EVEN_WEIGHTS = (1, 1, 1)
CONTEST_MOVES = (*DIRECTIONS, RESTART)
_MOVES_WITH_BOMBS = (*CONTEST_MOVES, BOMB)
GAP_IN_THE_WALL = N_("a gap in the outer wall")


class Tower(NamedTuple):
    """A tower of keys, as in the contest. A `Quest` overrides what differs."""

    maps: tuple[Rows, ...]
    floors: int
    weights: Colours = EVEN_WEIGHTS
    name: str = ""
    hero: Stats = NO_STATS  # at the start
    legend: Legend = CONTEST
    has_bombs: bool = False  # the move B exists
    author: str = ""
    description: str = ""
    route: str = ""  # the best moves that its author knows. They are never trusted, and never shown

    @property
    def unlabelled(self) -> "Tower":
        """The tower without its name, its credits and its route, which do not change the game."""
        return self._replace(name="", author="", description="", route="")

    @property
    def is_quest(self) -> bool:
        return isinstance(self, Quest)

    @property
    def moves(self) -> tuple[str, ...]:
        return _MOVES_WITH_BOMBS if self.has_bombs else CONTEST_MOVES

    @property
    def numbers(self) -> tuple[Number, ...]:
        """The hero's numbers that matter in this tower."""
        return ()

    def attempt_levels(self, level: int) -> range:
        """The levels that one attempt covers, of which this is one. Odds, undo and accuracy are all for an attempt."""
        return range(level, level + 1)

    def restarted(self, level: int) -> Position | None:
        """Where R leads. None if it ends the run."""
        return self.entrance(level)

    @property
    def has_one_life(self) -> bool:
        """Whether a hero who is stuck has lost the run."""
        return False

    def is_left_for_good(self, level: int) -> bool:
        """Whether there is no way back after climbing the stairs of that level."""
        return level == self.joined_levels(level)[-1]

    def joined_levels(self, level: int) -> range:
        """Those that the hero can walk between, of which this is one."""
        return range(level, level + 1)

    def keys_carried(self, keys: Colours) -> Colours:
        """Those that go with the hero to another floor."""
        return NO_KEYS

    def with_route(self, route: str, line: int) -> "Tower":
        raise Problem(N_("only a quest without luck or a castle can have a 'route'"), line)

    def ends_attempt(self, level: int) -> bool:
        """Whether climbing the stairs of that level ends an attempt."""
        return level == self.attempt_levels(level)[-1]

    def entrance(self, level: int, hero: Stats | None = None) -> Position:
        return fresh_position(self.map_at(level), hero or self.hero, self.legend, self.two_way_stairs(level))

    def two_way_stairs(self, level: int) -> str:
        """The characters of those on that level."""
        return ""

    def times_each_map(self, levels: range) -> Counter[int]:
        """How often each map comes on those levels, by the first level that has it."""
        return Counter((level - 1) % len(self.maps) + 1 for level in levels)

    def map_at(self, level: int) -> Rows:
        return self.maps[(level - 1) % len(self.maps)]


class Quest(Tower):
    """A tower with a hero, who has one life for all its floors."""

    __slots__ = ()

    def __new__(cls, *fields: Any, **named: Any) -> "Quest":
        """Which kind it is follows from what it holds, so a change to that can change its kind."""
        tower = Tower(*fields, **named)
        kind = Castle if tower.legend.goes_down else Quest if _has_luck(tower) else TowerWithoutLuck
        return tuple.__new__(kind, tower)

    @classmethod
    def _make(cls, fields: Iterable[Any]) -> "Quest":  # type: ignore[override]
        return cls(*fields)

    @property
    def numbers(self) -> tuple[Number, ...]:
        return _numbers_of(self.hero, self.legend, self.has_bombs)

    def attempt_levels(self, level: int) -> range:
        return range(1, self.floors + 1)

    def restarted(self, level: int) -> None:
        return None

    @property
    def has_one_life(self) -> bool:
        return True


class TowerWithoutLuck(Quest):
    """Best play wins it always or never, so it is played for the final health."""

    __slots__ = ()

    def with_route(self, route: str, line: int) -> "Tower":
        return self._replace(route=route)


class Castle(TowerWithoutLuck):
    """Its stairs lead both ways, so all its floors are one puzzle."""

    __slots__ = ()

    @property
    def moves(self) -> tuple[str, ...]:
        return *super().moves, TAKE_STAIRS

    def joined_levels(self, level: int) -> range:
        return range(1, self.floors + 1)

    def keys_carried(self, keys: Colours) -> Colours:
        return keys

    def two_way_stairs(self, level: int) -> str:
        return StairsDown.symbol if level == self.floors else StairsDown.symbol + Stairs.symbol


def _has_luck(tower: Tower) -> bool:
    has_one_colour = sum(map(bool, tower.weights)) == 1
    has_random_keys = tower.hero.keyring > 0 or _gives_random_keys(tower.maps[: tower.floors], tower.legend)
    return has_random_keys and not has_one_colour


@lru_cache(maxsize=8)
def _numbers_of(hero: Stats, legend: Legend, has_bombs: bool) -> tuple[Number, ...]:
    everything = [hero, Stats(bombs=has_bombs), *(tile.gain for tile in legend.tiles.values())]
    return tuple(number for number in ALL_NUMBERS if number.is_column or any(each.of(number) for each in everything))


@lru_cache(maxsize=8)
def _gives_random_keys(maps: tuple[Rows, ...], legend: Legend) -> bool:
    symbols = symbols_in(maps)
    return any(tile == RANDOM_KEY or tile.gain.keyring for tile in legend.tiles.values() if tile.symbol in symbols)


class MapRow(NamedTuple):
    """A row of a map, and where it stands in its file."""

    tiles: str
    line: int
    indent: int = 0

    def problem(self, template: str, col: int, **fields: object) -> Problem:
        return Problem(template, self.line, self.indent + col + 1, "", **fields)


def checked_map(rows: Sequence[MapRow], legend: Legend = CONTEST, level: int = 1) -> Rows:
    if len(rows) > MAX_ROWS:
        raise rows[MAX_ROWS].problem(N_("a map has at most {limit} rows"), 0, limit=MAX_ROWS)
    widths = [len(row.tiles) for row in rows]
    width = max(widths, key=widths.count)
    for row in rows:
        _check_row(row, legend, width, is_edge=row is rows[0] or row is rows[-1])
    if legend.goes_down:
        _check_castle_floor(rows, level)
    elif not (starts := _places_of(START, rows)):
        raise rows[0].problem(N_("this map has no P, the player's start"), 0)
    elif len(starts) > 1:
        row, col = starts[1]
        raise row.problem(N_("a second P; a map has one, and a line of --- separates maps"), col)
    if not _places_of(Stairs.symbol, rows):
        raise rows[0].problem(N_("this map has no @, the stairs"), 0)
    return tuple(row.tiles for row in rows)


def _places_of(symbol: str, rows: Sequence[MapRow]) -> list[tuple[MapRow, int]]:
    return [(row, col) for row in rows if symbol in row.tiles for col, tile in enumerate(row.tiles) if tile == symbol]


def _check_castle_floor(rows: Sequence[MapRow], level: int) -> None:
    if level > MAX_CASTLE_FLOORS:
        raise rows[0].problem(N_("a castle has at most {limit} floors"), 0, limit=MAX_CASTLE_FLOORS)
    for row, col in _places_of(RANDOM_KEY.symbol, rows):
        raise no_luck_in_a_castle(RANDOM_KEY.symbol, row.line, row.indent + col + 1)
    way_in, other = START, StairsDown.symbol
    rule = N_("the first floor of a castle has one P, one @ and no <; a line of --- separates floors")
    if level > 1:
        way_in, other = other, way_in
        rule = N_("a castle's higher floors each have one <, the stairs down, one @ and no P")
    ways_in = _places_of(way_in, rows)
    for row, col in (*_places_of(other, rows), *ways_in[1:], *_places_of(Stairs.symbol, rows)[1:]):
        raise row.problem(rule, col)
    if not ways_in:
        raise rows[0].problem(rule, 0)


def _check_row(row: MapRow, legend: Legend, width: int, is_edge: bool) -> None:
    length = len(row.tiles)
    if length > MAX_COLUMNS:
        raise row.problem(N_("a map has at most {limit} columns"), MAX_COLUMNS, limit=MAX_COLUMNS)
    for col, tile in enumerate(row.tiles):
        if tile not in legend.tiles and tile != START:
            raise _unknown_tile(row, col, has_own_tiles=legend != CONTEST)
    if length != width:
        template = N_("this row is {length} wide, but the map is {width} wide")
        raise row.problem(template, min(length, width), length=length, width=width)
    for col, tile in enumerate(row.tiles):
        if tile != WALL and (is_edge or col in (0, width - 1)):
            raise row.problem(GAP_IN_THE_WALL, col)


def _unknown_tile(row: MapRow, col: int, has_own_tiles: bool) -> Problem:
    tile = row.tiles[col]
    if tile == StairsDown.symbol:
        return only_in_a_castle(tile, row.line, row.indent + col + 1)
    if tile in OWN_SYMBOLS and (has_own_tiles or tile not in LETTERS):
        form = ITEM_FORM.replace("!", tile) if tile in SIGNS else MONSTER_FORM.replace("1", tile, 1)
        template = N_("unknown tile {tile}; in a quest, which has 'health = 30', a line such as '{form}' defines it")
        if has_own_tiles:
            template = N_("unknown tile {tile}; a line such as '{form}' defines it")
        return row.problem(template, col, tile=repr(tile), form=form)
    return row.problem(N_("unknown tile {tile}; the tiles are # P @ ? r g b R G B and space"), col, tile=repr(tile))


def checked_floors(floors: object, line: int) -> int:
    if type(floors) is not int or not 1 <= floors <= MAX_FLOORS:
        raise Problem(N_("floors must be a whole number from 1 to {limit:,}"), line, limit=MAX_FLOORS)
    return floors


def checked_weights(weights: object, line: int) -> Colours:
    match weights:
        case [int(red), int(green), int(blue)] if min(red, green, blue) >= 0 and 0 < red + green + blue < 2**64:
            return red, green, blue
    raise Problem(N_("weights must be three whole numbers (red, green, blue), not all 0"), line)


def checked_name(name: object, line: int) -> str:
    if not isinstance(name, str) or len(name) > MAX_NAME:
        raise Problem(N_("a name is text of at most {limit} characters"), line, limit=MAX_NAME)
    return name


def checked_credit(key: str, text: object, line: int) -> str:
    if not isinstance(text, str) or len(text) > CREDITS[key]:
        raise Problem(N_("'{key}' is text of at most {limit} characters"), line, key=key, limit=CREDITS[key])
    return text
