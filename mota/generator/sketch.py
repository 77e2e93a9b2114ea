"""A floor before it has colours: walls, and the places for doors and keys."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product

from mota.dice import Dice
from mota.engine.legend import EMPTY, START, WALL
from mota.engine.position import Cell, Rows
from mota.engine.tiles import Stairs

HEIGHT, WIDTH = 13, 17


class NoRoom(Exception):
    """What is being drawn does not fit, so the floor is begun again."""


@dataclass
class Site:
    """A run of doors and the place for the keys behind it, most becoming cell first."""

    gate: list[Cell]
    shelf: list[Cell]
    profit: int  # keys less doors, as first furnished


class Sketch:
    def __init__(self) -> None:
        self.tiles = dict.fromkeys(product(range(HEIGHT), range(WIDTH)), WALL)
        self.sites: list[Site] = []
        self.exit_gates: list[list[Cell]] = []

    def paint(self, cells: Iterable[Cell], tile: str = EMPTY) -> None:
        self.tiles.update(dict.fromkeys(cells, tile))

    def add_site(self, gate: list[Cell], shelf: list[Cell], profit: int) -> None:
        self.paint(gate + shelf)
        self.sites.append(Site(gate, shelf, profit))

    def add_start(self, start: Cell, shelf: list[Cell], keys: int) -> None:
        self.add_site([], [cell for cell in shelf if cell != start], keys)
        self.tiles[start] = START

    def add_exit(self, way: list[Cell]) -> None:
        self.paint(way)
        self.tiles[way[-1]] = Stairs.symbol
        self.exit_gates.append(way[:-1])

    def rows(self) -> Rows:
        return rows_of(self.tiles)


def rows_of(tiles: dict[Cell, str]) -> Rows:
    """The tiles must fill a rectangle that starts at (0, 0)."""
    bottom, right = max(tiles)
    return tuple("".join(tiles[row, col] for col in range(right + 1)) for row in range(bottom + 1))


def flipped_at_random(rows: Rows, dice: Dice) -> Rows:
    rows = rows[::-1] if dice.chance(0.5) else rows
    return tuple(row[::-1] for row in rows) if dice.chance(0.5) else rows


def area(rows: Iterable[int], cols: Iterable[int]) -> list[Cell]:
    return list(product(rows, cols))


def distance(one: Cell, other: Cell) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def spans(sizes: Iterable[int], first: int = 1) -> list[range]:
    """Consecutive ranges with one wall between them."""
    ranges = []
    for size in sizes:
        ranges.append(range(first, first + size))
        first += size + 1
    return ranges


def centred(cells: list[Cell]) -> list[Cell]:
    """From the middle outward, opposite cells in pairs, so that any number of keys makes a pattern."""
    row_sum, col_sum = (sum(axis) for axis in zip(*cells, strict=True))

    def remoteness(cell: Cell) -> tuple[int, int, int]:
        down, right = cell[0] * len(cells) - row_sum, cell[1] * len(cells) - col_sum
        return down**2 + right**2, abs(down), down * right

    return sorted(cells, key=remoteness)


def way_round(rows: range, cols: range, entry: Cell, length: int) -> list[Cell]:
    """Cells along the rim of a box, from `entry` on, and never so far round as to touch it again."""
    rim = area(rows[:1], cols[:-1]) + area(rows[:-1], cols[-1:])
    rim += area(rows[-1:], cols[:0:-1]) + area(rows[:0:-1], cols[:1])
    first = rim.index(entry)
    return (rim[first:] + rim[:first])[: min(length, len(rim) - 2)]
