"""Digs a floor of rooms and passages out of the rock, to a design.

It works on a lattice of spots, which are the cells in every second row and column. So passages never touch.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise

from mota.dice import Dice
from mota.engine.legend import EMPTY, WALL
from mota.engine.position import Cell, Rows
from mota.engine.routes import beside
from mota.generator.quests.designs import Chamber, Design
from mota.generator.quests.halls import ROOM_MARKS
from mota.generator.sketch import NoRoom, area, centred

Spot = tuple[int, int]

LONGEST_PASSAGE = 6  # in spots
STRAIGHT_ON = 0.75
FEWEST_SIDE_ROOMS = 2  # a floor may have that many prizes
SIDE_ROOM_SHAPES = (2, 2), (2, 2), (1, 2), (2, 1)


def random_tunnels(design: Design, dice: Dice) -> Rows:
    while True:
        with suppress(NoRoom):
            return _Digger(design, dice).rows()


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
        side_rooms = zip(design.side_rooms, ROOM_MARKS, strict=False)
        dug = [self._side_room(chambers[start], *marks) for start, marks in side_rooms]
        if sum(dug) < max(FEWEST_SIDE_ROOMS, len(dug) - 1):
            raise NoRoom

    def rows(self) -> Rows:
        """Without the rock that lies beyond the outer wall."""
        rows, cols = (range(min(axis) - 1, max(axis) + 2) for axis in zip(*self._marks, strict=True))
        return tuple("".join(self._marks.get((row, col), WALL) for col in cols) for row in rows)

    def _one_of(self, marks: str) -> str:
        return self._dice.pick(marks.split("|"))

    def _chamber(self, chamber: Chamber) -> list[Spot]:
        places = self._places(self._dice.pick(chamber.shapes), area(chamber.rows, chamber.cols))
        places = [spots for spots in places if spots[-1][0] in chamber.rows and spots[-1][1] in chamber.cols]
        if not places:
            raise NoRoom
        spots = self._dice.pick(places)
        self._hollow(spots, self._one_of(chamber.marks))
        return spots

    def _places(self, shape: tuple[int, int], corners: Sequence[Spot]) -> list[list[Spot]]:
        """The places for a room of that shape that are still all rock."""
        boxes = (area(range(row, row + shape[0]), range(col, col + shape[1])) for row, col in corners)
        return [spots for spots in boxes if all(spot in self._rock for spot in spots)]

    def _hollow(self, spots: list[Spot], marks: str) -> None:
        (top, left), (bottom, right) = _cell(spots[0]), _cell(spots[-1])
        cells = centred(area(range(top, bottom + 1), range(left, right + 1)))
        self._marks |= dict(zip(cells, marks.ljust(len(cells)), strict=True))
        for spot in spots:
            del self._rock[spot]

    def _passage(self, start: list[Spot], end: list[Spot], marks: str) -> None:
        """Digs the shortest passage that has room for its marks."""
        ways = [[spot] for spot in self._dice.shuffled(start)]
        seen: set[tuple[Spot, int]] = set()
        for way in ways:
            has_room = 2 * len(way) - 1 >= len(marks)
            if has_room and (last := next((spot for spot in beside(way[-1]) if spot in end), None)):
                return self._dig([*way, last], marks)
            for spot in self._rock_beside(way[-1], but=way):
                if len(way) <= LONGEST_PASSAGE and (spot, len(way)) not in seen:
                    seen.add((spot, len(way)))
                    ways.append([*way, spot])
        raise NoRoom

    def _blind_passage(self, start: list[Spot], marks: str) -> None:
        """Its last mark stands at its end."""
        length = (len(marks) + 1) // 2
        for first in self._dice.shuffled(start):
            way = [first]
            while len(way) <= length and (onward := self._rock_beside(way[-1], but=way)):
                straight = [spot for spot in onward if len(way) > 1 and _cell_between(spot, way[-2]) == _cell(way[-1])]
                way.append(self._dice.pick(straight if straight and self._dice.chance(STRAIGHT_ON) else onward))
            if len(way) > length:
                self._dig(way, marks[:-1])
                self._marks[_cell(way[-1])] = marks[-1]
                del self._rock[way[-1]]
                return
        raise NoRoom

    def _side_room(self, start: list[Spot], gate_mark: str, inside_mark: str) -> bool:
        """Its gates take one spot, and the cells on both sides of that."""
        for shape in self._dice.shuffled(SIDE_ROOM_SHAPES):
            for spots in self._dice.shuffled(self._places(shape, list(self._rock))):
                if way := next(self._short_ways(start, spots), None):
                    self._dig(way, gate_mark * 3)
                    self._hollow(spots, inside_mark)
                    return True
        return False

    def _short_ways(self, start: list[Spot], end: list[Spot]) -> Iterator[list[Spot]]:
        for last in end:
            for middle in self._rock_beside(last, but=end):
                yield from ([first, middle, last] for first in beside(middle) if first in start)

    def _rock_beside(self, spot: Spot, but: list[Spot]) -> list[Spot]:
        return [near for near in beside(spot) if near in self._rock and near not in but]

    def _dig(self, way: list[Spot], marks: str) -> None:
        """Digs between the two ends of the way, and puts the marks in the middle."""
        cells = [cell for one, other in pairwise(way) for cell in (_cell(one), _cell_between(one, other))][1:]
        self._marks |= dict(zip(cells, marks.center(len(cells), EMPTY), strict=True))
        for spot in way[1:-1]:
            del self._rock[spot]


def _cell(spot: Spot) -> Cell:
    return 2 * spot[0] + 1, 2 * spot[1] + 1


def _cell_between(one: Spot, other: Spot) -> Cell:
    return one[0] + other[0] + 1, one[1] + other[1] + 1
