"""The layout of a floor of chambers: a hall, the chambers that lead off it and off each other, and the stairs."""

from itertools import combinations
from typing import NamedTuple

from mota.dice import Dice
from mota.engine.legend import START, WALL
from mota.engine.position import Cell, Rows
from mota.engine.routes import beside, is_joined
from mota.engine.tiles import Stairs
from mota.generator.sketch import Sketch, area, centred, spans

CHAMBERS = 7
FEWEST_DEAD_ENDS = 3
ROOM_MARKS = tuple(zip("1234567", "abcdefg", strict=True))  # for a room's gates, and for its inside

_HEIGHTS = (3, 3, 3), (3, 3, 3), (2, 5, 2), (3, 4, 2), (2, 4, 3), (4, 3, 2), (4, 2, 3)
_WIDTHS: dict[int, list[tuple[int, ...]]] = {
    1: [(15,)],
    2: [(7, 7), (5, 9), (9, 5), (11, 3), (3, 11)],
    3: [(3, 7, 3), (5, 3, 5), (3, 5, 5), (5, 5, 3)],
    4: [(3, 3, 3, 3)],
}
_ROOMS_IN_EACH_BAND = (3, 3, 3), (4, 1, 4), (3, 2, 4), (4, 2, 3), (3, 3, 3), (2, 3, 4), (4, 3, 2)


class _Box(NamedTuple):
    rows: range
    cols: range


class _Doorway(NamedTuple):
    cell: Cell
    inside: Cell  # the first cell of the room that it leads into


def random_halls(dice: Dice) -> Rows:
    """In the marks of layouts.txt."""
    while not (rows := _Builder(dice).halls()):
        pass
    return rows


class _Builder:
    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._sketch = Sketch()
        bands = zip(spans(dice.pick(_HEIGHTS)), dice.pick(_ROOMS_IN_EACH_BAND), strict=True)
        self._boxes = [_Box(rows, cols) for rows, count in bands for cols in spans(dice.pick(_WIDTHS[count]))]
        self._neighbours = {box: [other for other in self._boxes if _shared_wall(box, other)] for box in self._boxes}
        self._walls: set[Cell] = set()  # within rooms
        self._kept_clear: set[Cell] = set()

    def halls(self) -> Rows | None:
        """None if these boxes will not do."""
        dice = self._dice
        hall = max(dice.shuffled(self._boxes), key=lambda box: len(self._neighbours[box]))
        tall = [box for box in self._boxes if box != hall and len(box.rows) >= 3]
        if not tall:
            return None
        stairs_room = dice.pick([box for box in tall if box not in self._neighbours[hall]] or tall)
        parents = self._tree(hall, stairs_room)
        ways_up = dice.shuffled(self._neighbours[stairs_room])[:2]
        if len(parents) != CHAMBERS:
            return None
        doorways = {box: self._doorway(parent, box) for box, parent in parents.items()}
        exits = [self._doorway(box, stairs_room) for box in ways_up]
        for box in self._boxes:
            self._sketch.paint(area(*box))
        if not (last_gate := self._alcove(stairs_room)):
            return None
        exit_gates = [self._gates(stairs_room, doorway, deep=True) for doorway in exits]
        gates = {box: self._gates(box, doorway, deep=dice.chance(0.8)) for box, doorway in doorways.items()}
        self._add_pillars(hall)
        self._sketch.paint(self._walls, WALL)
        dead_ends = [box for box in gates if box not in (*parents.values(), *ways_up)]
        if len(dead_ends) < FEWEST_DEAD_ENDS or not self._is_sound([*gates.values(), *exit_gates, [last_gate]]):
            return None
        start, *rest = self._shelf(hall, [])
        apart = [cell for cell in rest if cell not in beside(start)]
        self._sketch.tiles |= {start: START, last_gate: "L"} | dict(zip(apart, "??.", strict=False))
        for gate, mark in zip(exit_gates, "DM", strict=False):
            self._sketch.paint(gate, mark)
        for (box, gate), (gate_mark, inside_mark) in zip(gates.items(), ROOM_MARKS, strict=True):
            self._sketch.paint(gate, gate_mark)
            self._sketch.paint(self._shelf(box, gate)[:1], inside_mark)
        return self._sketch.rows()

    def _tree(self, hall: _Box, stairs_room: _Box) -> dict[_Box, _Box]:
        """Each chamber, and the room that it is entered from. Most lie near the hall, so that there is a choice."""
        parents: dict[_Box, _Box] = {}
        while True:
            joined = [hall, *parents]
            pairs = [(new, old) for old in joined for new in self._neighbours[old] if new not in (*joined, stairs_room)]
            if not pairs:
                return parents
            new, old = pairs[0] if self._dice.chance(0.6) else self._dice.pick(pairs)
            parents[new] = old

    def _doorway(self, outer: _Box, inner: _Box) -> _Doorway:
        wall = _shared_wall(outer, inner)
        cell = wall[len(wall) // 2]
        inside, outside = (next(near for near in beside(cell) if near in area(*box)) for box in (inner, outer))
        self._kept_clear |= {inside, outside}
        return _Doorway(cell, inside)

    def _gates(self, box: _Box, doorway: _Doorway, deep: bool) -> list[Cell]:
        """A deep entrance has a second gate just inside, between two walls."""
        (row, col), (inner_row, inner_col) = doorway
        down, right = inner_row - row, inner_col - col
        flanks = {(inner_row + right, inner_col + down), (inner_row - right, inner_col - down)} & set(area(*box))
        onward = inner_row + down, inner_col + right
        if not deep or flanks & self._kept_clear or onward in self._walls:
            return [doorway.cell]
        self._walls |= flanks
        self._kept_clear.add(onward)
        return [doorway.cell, doorway.inside]

    def _alcove(self, box: _Box) -> Cell | None:
        """Puts the stairs in a corner, with a wall on one side and the last gate on the other."""
        corners = [(rows, cols) for rows in (box.rows, box.rows[::-1]) for cols in (box.cols, box.cols[::-1])]
        for rows, cols in self._dice.shuffled(corners):
            stairs = rows[0], cols[0]
            sides = (rows[1], cols[0]), (rows[0], cols[1])
            for gate, wall in self._dice.shuffled([sides, sides[::-1]]):
                if not {stairs, gate, wall} & self._kept_clear:
                    self._sketch.tiles[stairs] = Stairs.symbol
                    self._walls.add(wall)
                    self._kept_clear |= {stairs, gate}
                    return gate
        return None

    def _add_pillars(self, hall: _Box) -> None:
        if len(hall.rows) >= 3 and len(hall.cols) >= 7:
            pillars = set(area((hall.rows[1], hall.rows[-2]), (hall.cols[1], hall.cols[-2])))
            if not pillars & self._kept_clear:
                self._walls |= pillars

    def _shelf(self, box: _Box, gates: list[Cell]) -> list[Cell]:
        return centred([cell for cell in area(*box) if cell not in self._walls and cell not in gates])

    def _is_sound(self, entrances: list[list[Cell]]) -> bool:
        """No wall or gate within a room cuts it in two, and no two entrances touch."""
        if any(set(beside(cell)) & set(other) for one, other in combinations(entrances, 2) for cell in one):
            return False
        blocked = {cell for entrance in entrances for cell in entrance}
        blocked |= {cell for cell, tile in self._sketch.tiles.items() if tile in (WALL, Stairs.symbol)}
        floors = (set(area(*box)) - blocked for box in self._boxes)
        return all(len(free) >= 3 and is_joined(free) for free in floors)


def _shared_wall(one: _Box, other: _Box) -> list[Cell]:
    if one.rows == other.rows and (gap := _gap(one.cols, other.cols)):
        return area(one.rows, gap)
    shared = [col for col in one.cols if col in other.cols]
    return area(_gap(one.rows, other.rows), shared) if len(shared) >= 3 else []


def _gap(one: range, other: range) -> list[int]:
    """The line of wall between two spans, if that is all that parts them."""
    return [first.stop for first, second in ((one, other), (other, one)) if first.stop + 1 == second.start]
