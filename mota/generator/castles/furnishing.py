"""Fills the layouts of a castle's floors with gates, loot, shops and stairs."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import zip_longest

from mota.dice import Dice
from mota.engine.legend import EMPTY, START, WALL
from mota.engine.position import Cell, Rows
from mota.engine.routes import beside, is_joined, reached, shortest
from mota.engine.tiles import Stairs, StairsDown
from mota.generator.castles.plans import SHOPS, CastlePlan
from mota.generator.quests.layouts import Room, random_layout
from mota.generator.sketch import NoRoom, centred, distance, rows_of

_KEY = "?"  # until the doors of the whole castle have been counted
_POTION = "!"
_KEYS_FOR_100_DOORS = {"R": 65, "G": 60, "B": 50}
_BANNERS = 2
_IN_PLACE_OF_BANNERS = "+[)!?!"
# What may stand on each mark of a layout, written as in a hoard.
_ON_A_MARK = {"D": "RRRM", "M": "M", "X": "RMM", "L": "M", "E": "E", "K": "K", "?": "?", "!": "!", ".": "! "}


def furnished(plan: CastlePlan, dice: Dice) -> tuple[Rows, ...]:
    """No floor is of the same kind as the one below."""
    floors: list[_Floor] = []
    for index, storey in enumerate(plan.size.storeys):
        kind = dice.pick([each for each in storey.kinds if not floors or each != floors[-1].kind])
        while len(floors) == index:
            with suppress(NoRoom):
                floors.append(_Floor(plan, index, kind, dice))
    _share_out_keys(floors, dice)
    return tuple(rows_of(floor.tiles) for floor in floors)


def _share_out_keys(floors: Sequence["_Floor"], dice: Dice) -> None:
    """There are fewer keys than doors of each colour. Rare ones lie behind gates, and the first floor gets its fill."""
    doors = Counter(tile for floor in floors for tile in floor.tiles.values())
    red, green, blue = (door.lower() * ((doors[door] * keys + 50) // 100) for door, keys in _KEYS_FOR_100_DOORS.items())
    places = dice.shuffled((floor, cell) for floor in floors for cell, tile in floor.tiles.items() if tile == _KEY)
    places.sort(key=lambda place: place[1] in place[0].hall)
    rare = blue + green
    places[len(rare) :] = sorted(dice.shuffled(places[len(rare) :]), key=lambda place: place[0] is not floors[0])
    for (floor, cell), key in zip_longest(places, (rare + red)[: len(places)]):
        floor.tiles[cell] = key or (EMPTY if cell in floor.hall else _POTION)


class _Floor:
    def __init__(self, plan: CastlePlan, index: int, kind: str, dice: Dice) -> None:
        self.kind = kind
        self._natives = plan.natives
        self._index = index
        self._dice = dice
        self._layout = random_layout(kind, dice)
        self.tiles = self._layout.tiles
        storey = plan.size.storeys[index]
        self._fill_rooms([*storey.hoards, *dice.shuffled(storey.further_hoards)])
        self._fill_marks()
        (start,) = self._layout.cells(START)
        self._leave_a_way_without_doors(start)
        free = {cell for cell, tile in self.tiles.items() if tile in (EMPTY, START, _KEY, _POTION)}
        self.hall = set(reached(start, free))
        if index:
            self.tiles[start] = EMPTY
            self.tiles[self._nook_near(start)] = StairsDown.symbol

    def _fill_rooms(self, hoards: Sequence[str]) -> None:
        """The first hoards get the dead ends."""
        dice = self._dice
        rooms = sorted(dice.shuffled(self._layout.rooms), key=lambda room: not room.is_dead_end)
        for hoard in hoards[: len(rooms)]:
            loot, gates = (dice.pick(choices.split("|")) for choices in hoard.split())
            shelves = ((room, _stalls_in(room) if loot == SHOPS else room.shelf) for room in rooms)
            if not (found := next((each for each in shelves if each[1]), None)):
                raise NoRoom
            room, shelf = found
            rooms.remove(room)
            self._put(shelf, loot)
            self._put(centred(room.gate), gates)
        for room in rooms:
            self._put(room.shelf, _POTION)
            self._put(centred(room.gate), "M")

    def _fill_marks(self) -> None:
        dice = self._dice
        posts = dice.shuffled(self._layout.cells("F"))
        self._put(posts, ["F"] * _BANNERS + dice.shuffled(_IN_PLACE_OF_BANNERS))
        for cell, mark in self._layout.marks.items():
            if mark in _ON_A_MARK:
                self._put([cell], dice.pick(_ON_A_MARK[mark]))

    def _put(self, cells: Sequence[Cell], marks: Sequence[str]) -> None:
        for cell, mark in zip(cells, marks, strict=False):
            self.tiles[cell] = self._monster(floors_up="MNO".index(mark)) if mark in "MNO" else mark

    def _monster(self, floors_up: int) -> str:
        """Among a floor's own monsters are a few from the floor below."""
        natives = self._natives[min(self._index + floors_up, len(self._natives) - 1)]
        strays = self._natives[self._index - 1][-1] if self._index and not floors_up else ""
        return self._dice.pick(2 * natives + strays)

    def _leave_a_way_without_doors(self, start: Cell) -> None:
        """So spending a key is always a choice, and nobody is sent downstairs to fetch one."""
        stairs = self._layout.cells(Stairs.symbol)
        doors = self._dice.shuffled(cell for cell, tile in self.tiles.items() if tile in _KEYS_FOR_100_DOORS)
        passable = {cell for cell, tile in self.tiles.items() if tile not in WALL + SHOPS}
        for door in sorted(doors, key=lambda cell: self.tiles[cell] == "R"):
            if shortest(start, stairs, passable - {door}):
                passable.remove(door)
            else:
                self._put([door], "M")

    def _nook_near(self, start: Cell) -> Cell:
        """For the stairs down, so that nobody has to cross them, or steps onto them by accident."""
        hall = self.hall
        for cell in sorted(hall, key=lambda cell: (len(hall.intersection(beside(cell))), distance(cell, start), cell)):
            is_by_no_gate = all(near in hall or self.tiles[near] == WALL for near in beside(cell))
            if self.tiles[cell] == EMPTY and is_by_no_gate and is_joined(hall - {cell}):
                return cell
        raise NoRoom


def _stalls_in(room: Room) -> list[Cell]:
    """Three cells in a row, far from the way in, that can all be walked up to. Empty if the room has none."""
    middles = sorted(room.shelf, key=lambda cell: -distance(cell, room.gate[0])) if room.is_dead_end else []
    for row, col in middles:
        for down, right in (0, 1), (1, 0):
            stalls = [(row + step * down, col + step * right) for step in (-1, 0, 1)]
            rest = set(room.shelf) - set(stalls)
            can_be_served = all(cell in room.shelf and rest.intersection(beside(cell)) for cell in stalls)
            if can_be_served and is_joined(rest.union(room.gate)):
                return stalls
    return []
