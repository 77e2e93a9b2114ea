"""Digs a floor of rooms and passages out of the rock, to a design that says only what is joined to what.

It works on a lattice of spots, which are the cells in every second row and column. So passages never touch.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from mota.dice import Dice
from mota.engine.legend import EMPTY, WALL
from mota.engine.position import Cell, Rows
from mota.engine.routes import beside
from mota.generator.quests.halls import ROOM_MARKS
from mota.generator.sketch import HEIGHT, WIDTH, area, centred

Spot = tuple[int, int]

LONGEST_PASSAGE = 6  # in spots
STRAIGHT_ON = 0.75
SIDE_ROOM_SHAPES = (2, 2), (2, 2), (1, 2), (2, 1)


class Chamber(NamedTuple):
    shapes: Sequence[tuple[int, int]]  # in spots: so many rows and columns
    marks: str = ""
    rows: range = range(HEIGHT // 2)  # where it may lie
    cols: range = range(WIDTH // 2)


class Design(NamedTuple):
    """Marks are those of layouts.txt. Where a | parts several runs of them, one is picked."""

    chambers: dict[str, Chamber]
    passages: Sequence[tuple[str, str, str]]  # from, to, and its marks
    blind_passages: Sequence[tuple[str, str]]  # from, and its marks
    side_rooms: Sequence[str]  # the chamber that each leads off
    size: tuple[int, int] = HEIGHT // 2, WIDTH // 2


_HALL = Chamber([(2, 3), (3, 2), (2, 4)], "P??.")
_LANDING = Chamber([(1, 2), (2, 1), (2, 2)])

DESIGNS = {
    "shrine": Design(
        {"hall": _HALL, "top": Chamber([(2, 2), (1, 3), (3, 1)])},
        [("hall", "top", "DD&"), ("hall", "top", "DM&|MD&|D?M&"), ("hall", "top", "MM&|MX&|M!M&")],
        [("top", "L@")],
        ["hall", "hall", "hall"],
    ),
    "vault": Design(
        {"hall": _HALL, "vault": Chamber([(2, 2), (2, 3)], "!!!?|!!!!?|!!??"), "top": _LANDING},
        [("hall", "vault", "DDD|DDM"), ("hall", "vault", "E"), ("hall", "top", "DD|DX"), ("vault", "top", "M|D|X")],
        [("top", "L@")],
        ["hall", "hall", "top"],
    ),
    "corridors": Design(
        {"hall": Chamber([(1, 5), (5, 1), (1, 6)], "P??.")},
        [],
        [
            ("hall", "D D X L@|D X ? D D L@|X D D L@"),
            ("hall", "D ?? D !|D ? D !!|D ?? DD !!"),
            ("hall", "M ?? D !|M ! D ??|X ? M !"),
        ],
        ["hall", "hall", "hall"],
    ),
    "ring": Design(
        {
            "hall": Chamber([(2, 2), (1, 3), (2, 3)], "P??.", rows=range(4, 6), cols=range(2, 6)),
            "west": Chamber([(2, 1), (3, 1)], "?|??|!", rows=range(1, 4), cols=range(3)),
            "east": Chamber([(2, 1), (3, 1)], "!|?|!?", rows=range(1, 4), cols=range(5, 8)),
            "top": Chamber([(1, 2)], rows=range(1), cols=range(2, 6)),
        },
        [("hall", "west", "D"), ("west", "top", "D|DD|X"), ("hall", "east", "M|X"), ("east", "top", "M")],
        [("top", "L@")],
        ["west", "east", "hall", "west", "east"],
    ),
    "crossroads": Design(
        {"hall": Chamber([(2, 2), (1, 3)], "P??."), "top": Chamber([(1, 1), (1, 2)])},
        [("hall", "top", "DD|D!D|D?DD"), ("hall", "top", "MM|M!M|M?X")],
        [("top", "L@")],
        ["hall", "hall"],
        size=(4, 6),
    ),
}


class _NoRoom(Exception):
    pass


def random_tunnels(design: Design, dice: Dice) -> Rows:
    while True:
        try:
            return _Digger(design, dice).rows()
        except _NoRoom:
            continue


class _Digger:
    def __init__(self, design: Design, dice: Dice) -> None:
        self._dice = dice
        self._rock = dict.fromkeys(area(range(design.size[0]), range(design.size[1])))
        self._marks: dict[Cell, str] = {}
        chambers = {name: self._chamber(chamber) for name, chamber in design.chambers.items()}
        for start, end, marks in design.passages:
            self._passage(chambers[start], chambers[end], self._one_of(marks))
        for start, marks in design.blind_passages:
            self._blind_passage(chambers[start], self._one_of(marks))
        dug = [
            self._side_room(chambers[start], *marks)
            for start, marks in zip(design.side_rooms, ROOM_MARKS, strict=False)
        ]
        if sum(dug) < max(2, len(dug) - 1):
            raise _NoRoom

    def rows(self) -> Rows:
        """Without the rock that lies beyond the outer wall."""
        rows, cols = (range(min(axis) - 1, max(axis) + 2) for axis in zip(*self._marks, strict=True))
        return tuple("".join(self._marks.get((row, col), WALL) for col in cols) for row in rows)

    def _one_of(self, marks: str) -> str:
        return self._dice.pick(marks.split("|"))

    def _chamber(self, chamber: Chamber) -> list[Spot]:
        places = self._places(self._dice.pick(chamber.shapes), area(chamber.rows, chamber.cols))
        if not (places := [spots for spots in places if spots[-1][0] in chamber.rows and spots[-1][1] in chamber.cols]):
            raise _NoRoom
        spots = self._dice.pick(places)
        self._hollow(spots, self._one_of(chamber.marks))
        return spots

    def _places(self, shape: tuple[int, int], corners: Sequence[Spot]) -> list[list[Spot]]:
        """Those that are all rock."""
        boxes = (area(range(row, row + shape[0]), range(col, col + shape[1])) for row, col in corners)
        return [spots for spots in boxes if all(spot in self._rock for spot in spots)]

    def _hollow(self, spots: list[Spot], marks: str) -> None:
        (top, left), (bottom, right) = _cell(spots[0]), _cell(spots[-1])
        cells = centred(area(range(top, bottom + 1), range(left, right + 1)))
        self._marks |= dict(zip(cells, marks.ljust(len(cells)), strict=True))
        for spot in spots:
            del self._rock[spot]

    def _passage(self, start: list[Spot], end: list[Spot], marks: str) -> None:
        """The shortest that has room for its marks."""
        ways = [[spot] for spot in self._dice.shuffled(start)]
        seen: set[tuple[Spot, int]] = set()
        for way in ways:
            for spot in beside(way[-1]):
                if spot in end and 2 * len(way) - 1 >= len(marks):
                    return self._dig([*way, spot], marks)
                if (
                    spot in self._rock
                    and spot not in way
                    and (spot, len(way)) not in seen
                    and len(way) <= LONGEST_PASSAGE
                ):
                    seen.add((spot, len(way)))
                    ways.append([*way, spot])
        raise _NoRoom

    def _blind_passage(self, start: list[Spot], marks: str) -> None:
        """Its last mark stands at its end."""
        length = (len(marks) + 1) // 2
        for first in self._dice.shuffled(start):
            way = [first]
            while len(way) <= length and (
                onward := [spot for spot in beside(way[-1]) if spot in self._rock and spot not in way]
            ):
                straight = [spot for spot in onward if len(way) > 1 and _cell_between(spot, way[-2]) == _cell(way[-1])]
                way.append(self._dice.pick(straight if straight and self._dice.chance(STRAIGHT_ON) else onward))
            if len(way) > length:
                self._dig(way, marks[:-1])
                self._marks[_cell(way[-1])] = marks[-1]
                del self._rock[way[-1]]
                return
        raise _NoRoom

    def _side_room(self, start: list[Spot], gate_mark: str, inside_mark: str) -> bool:
        """Its gates take one spot, and the cells on both sides of that."""
        for shape in self._dice.shuffled(SIDE_ROOM_SHAPES):
            for spots in self._dice.shuffled(self._places(shape, list(self._rock))):
                for last in spots:
                    for middle in (spot for spot in beside(last) if spot in self._rock and spot not in spots):
                        if first := next((spot for spot in beside(middle) if spot in start), None):
                            self._dig([first, middle, last], gate_mark * 3)
                            self._hollow(spots, inside_mark)
                            return True
        return False

    def _dig(self, way: list[Spot], marks: str) -> None:
        """Between its two ends, with the marks in the middle."""
        cells = [cell for one, other in pairwise(way) for cell in (_cell(one), _cell_between(one, other))][1:]
        self._marks |= dict(zip(cells, marks.center(len(cells), EMPTY), strict=True))
        for spot in way[1:-1]:
            del self._rock[spot]


def _cell(spot: Spot) -> Cell:
    return 2 * spot[0] + 1, 2 * spot[1] + 1


def _cell_between(one: Spot, other: Spot) -> Cell:
    return one[0] + other[0] + 1, one[1] + other[1] + 1
