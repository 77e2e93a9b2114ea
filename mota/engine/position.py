"""What a player can see of a floor."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from mota.engine.legend import CONTEST, EMPTY, START, WALL, Kind, Legend
from mota.engine.numbers import NO_STATS, Stats
from mota.engine.tiles import (
    NO_KEYS,
    Colour,
    Colours,
    Effect,
    Gate,
    Key,
    Loot,
    Outcome,
    Relic,
    Shop,
    StairsDown,
    Tile,
    added,
    paid,
)
from mota.problems import Problem

Cell = tuple[int, int]  # row, column
Rows = tuple[str, ...]

DIRECTIONS = {"W": (-1, 0), "A": (0, -1), "S": (1, 0), "D": (0, 1)}
RESTART = "R"
BOMB = "B"
TAKE_STAIRS = "T"

_LACKS = {Outcome.LOCKED_OUT: "no key for", Outcome.RELIC_TOO_DEAR: "too little health for"}


class Position(NamedTuple):
    """Everything that a player knows of the floor. `rows` never holds the player."""

    rows: Rows
    player: Cell
    keys: Colours
    hero: Stats = NO_STATS
    legend: Legend = CONTEST
    bomb_is_lit: bool = False
    two_way_stairs: str = ""  # their characters. The last stairs of a castle are not among them

    def tile(self, cell: Cell) -> str:
        """The character, as in a file."""
        return self.rows[cell[0]][cell[1]]

    def at(self, cell: Cell) -> Tile:
        return self.legend.tiles[self.rows[cell[0]][cell[1]]]

    def holds(self, cell: Cell, kind: Kind) -> bool:
        return isinstance(self.at(cell), kind)

    def cells(self, kind: Kind) -> list[Cell]:
        return list(self._cells(self.legend.symbols(kind)))

    def walkable(self) -> set[Cell]:
        """The cells that a route may cross: not gates, and not the stairs."""
        return set(self._cells(self.legend.passable))

    def landings(self) -> list[Cell]:
        """The stairs that lead both ways. The hero can stand on those, and walk on from there."""
        return list(self._cells(self.two_way_stairs)) if self.two_way_stairs else []

    def _cells(self, symbols: str) -> Iterator[Cell]:
        for row, line in enumerate(self.rows):
            for col, symbol in enumerate(line):
                if symbol in symbols:
                    yield row, col

    @property
    def banners(self) -> int:
        """How many banners stand anywhere on the floor."""
        return sum(map("".join(self.rows).count, self.legend.banners)) if self.legend.banners else 0

    def toll(self, gate: Gate) -> int | None:
        return gate.toll(self.hero.strength, self.banners)

    def effect(self, cell: Cell) -> Effect:
        """What a step onto the cell would do now."""
        if self.would_bomb(cell):
            return Effect(Outcome.BOMBED, bombs_spent=1)
        return self.at(cell).effect(self.keys, self.hero, self.banners)

    def can_bomb(self, cell: Cell) -> bool:
        return self.hero.bombs > 0 and self.at(cell).is_breakable

    def would_bomb(self, cell: Cell) -> bool:
        """Whether a step onto the cell would spend a bomb now."""
        return self.bomb_is_lit and self.can_bomb(cell)

    def lit(self, is_lit: bool = True) -> "Position":
        """With a bomb lit, if the hero has one; or with none."""
        return self._replace(bomb_is_lit=is_lit and self.hero.bombs > 0)

    def can_open(self, gate: Cell) -> bool:
        """Whether a door can be unlocked or forced, a monster beaten, or a relic paid for."""
        self._require(gate, Gate, "a door or a monster")
        return self.effect(gate).enters

    def opened(self, gate: Cell) -> "Position":
        self._require(gate, Gate, "a door or a monster")
        tile = self.at(gate)
        effect = self.effect(gate)
        if not effect.enters:
            lack = _LACKS.get(effect.outcome, "no way to beat")
            raise Problem("there is {lack} the {name} at {cell}", lack=lack, name=tile.name, cell=gate)
        hero = self.hero.minus(Stats(health=effect.health_lost, bombs=effect.bombs_spent))
        hero = hero if effect.outcome is Outcome.BOMBED else hero.plus(tile.gain)
        after = self._cleared(gate, paid(self.keys, effect.keys_spent), hero)
        if not isinstance(tile, Relic):
            return after
        sealing = str.maketrans(dict.fromkeys(self.legend.symbols(Relic), WALL))
        return after._replace(rows=tuple(row.translate(sealing) for row in after.rows))

    def bought_at(self, shop: Cell) -> "Position":
        self._require(shop, Shop, "a shop")
        if not (effect := self.effect(shop)).enters:
            raise Problem("there is too little gold for the {name} at {cell}", name=self.at(shop).name, cell=shop)
        hero = self.hero.plus(self.at(shop).gain).plus(Stats(gold=-effect.gold_spent, bought=1))
        return self._replace(hero=hero, bomb_is_lit=False)

    def picked_up(self, loot: Cell, colour: Colour | None = None) -> "Position":
        """`colour` is what a random key turns out to be."""
        self._require(loot, Loot, "a key or an item")
        tile = self.at(loot)
        if not isinstance(tile, Key):
            return self._cleared(loot, self.keys, self.hero.plus(tile.gain))
        colour = colour if tile.colour is None else tile.colour
        if colour is None:
            raise Problem("the key at {cell} is random, so its colour must be given", cell=loot)
        return self._cleared(loot, added(self.keys, colour), self.hero)

    def _cleared(self, cell: Cell, keys: Colours, hero: Stats) -> "Position":
        return Position(with_tile(self.rows, cell, EMPTY), cell, keys, hero, self.legend, False, self.two_way_stairs)

    def _require(self, cell: Cell, kind: Kind, wanted: str) -> None:
        if not (0 <= cell[0] < len(self.rows) and 0 <= cell[1] < len(self.rows[0])):
            raise Problem("{cell} is outside the map", cell=cell)
        if not self.holds(cell, kind):
            raise Problem("{cell} holds {name}, not {wanted}", cell=cell, name=self.at(cell).name, wanted=wanted)

    def follows_from(self, earlier: "Position") -> bool:
        """Whether this is the same floor, with nothing more on it."""
        if list(map(len, self.rows)) != list(map(len, earlier.rows)) or self.legend != earlier.legend:
            return False
        changed_rows = [rows for rows in zip(self.rows, earlier.rows, strict=True) if rows[0] != rows[1]]
        pairs = {pair for now, then in changed_rows for pair in zip(now, then, strict=True)}
        gone = self.legend.symbols((Loot, Gate))
        changes = {(EMPTY, symbol) for symbol in gone} | {(WALL, relic.symbol) for relic in self.legend.relics}
        return all(now == then or (now, then) in changes for now, then in pairs)

    def picture(self) -> Rows:
        return with_tile(self.rows, self.player, START)


def with_tile(rows: Rows, cell: Cell, symbol: str) -> Rows:
    row, col = cell
    return (*rows[:row], rows[row][:col] + symbol + rows[row][col + 1 :], *rows[row + 1 :])


def symbols_in(maps: Iterable[Rows]) -> str:
    """The character of every cell, map after map."""
    return "".join(row for rows in maps for row in rows)


def find(rows: Rows, symbol: str) -> Cell | None:
    return next(((row, line.index(symbol)) for row, line in enumerate(rows) if symbol in line), None)


def fresh_position(floor_map: Rows, hero: Stats = NO_STATS, legend: Legend = CONTEST, two_way: str = "") -> Position:
    """The hero stands on the P. A castle's higher floors have none, and there the hero stands on the stairs down."""
    if start := find(floor_map, START):
        return Position(with_tile(floor_map, start, EMPTY), start, NO_KEYS, hero, legend, False, two_way)
    stairs = find(floor_map, StairsDown.symbol)
    assert stairs, "a valid map has one or the other"
    return Position(floor_map, stairs, NO_KEYS, hero, legend, False, two_way)
