"""Turns the floors that the hero can walk between into one maze of rooms and gates.

A castle is one maze, because the stairs join two rooms into one. A quest is a row of mazes, one for each floor.

In a maze a gate touches only rooms, and all that there is to gain lies in rooms. To make that so, there is an empty
room between two gates that stand side by side. And a gate that gives something itself, such as a monster with gold, has
a small room of its own that holds it. So the rooms that a hero has entered say all that matters about the map.

Room 0 is all that the hero can reach at the start.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mota.engine.numbers import Stats, Strength
from mota.engine.position import Cell, symbols_in
from mota.engine.situation import Situation
from mota.engine.tiles import Gate, Key, Relic, Shop, Stairs, StairsDown, Tile
from mota.solver.floor import Floor, Node, has, members

Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]
Marks = NDArray[np.uint64]

# A hero is a row of whole numbers, and so is the loot of a room. These are the columns. A maze adds more of its own.
HEALTH, REST, KEYRING = map(Stats._fields.index, ("health", "rest", "keyring"))
BOMBS, GOLD, BOUGHT = map(Stats._fields.index, ("bombs", "gold", "bought"))
STRENGTH = [Stats._fields.index(word) for word in Strength._fields]
KEYS = range(len(Stats._fields), len(Stats._fields) + 3)
PASSES = [*KEYS, BOMBS]  # what can pay for a gate in place of health
AT_THE_STAIRS = KEYS.stop  # above 0 once the hero can walk to the stairs that lead out of the maze
DEBT = AT_THE_STAIRS + 1  # the health that a hero on credit has borrowed
NOTHING = DEBT + 1  # always 0, for a gate that has no column to look at


class Kind(NamedTuple):
    """Gates of one kind always cost the same."""

    tile: Gate
    banners: int = NOTHING  # the column that counts the banners which stand on its floor


class MazeGate(NamedTuple):
    place: tuple[int, Cell]  # its level, counted from the one where the maze begins, and its cell
    kind: int
    rooms: list[int]
    seal: int  # for a relic, the column that counts the relics taken on its floor


class Maze:
    def __init__(self, situation: Situation) -> None:
        tower = situation.tower
        self._level = situation.level
        self.shops = [shop for shop in tower.legend.shops if shop.symbol in symbols_in(tower.maps)]
        self.ware_columns = range(NOTHING + 1, NOTHING + 1 + len(self.shops))  # above 0 once that shop is within reach
        self.columns = self.ware_columns.stop
        self.banner_columns: list[int] = []
        # Every monster has a kind, since those on later floors of a quest count in what strength is worth.
        self._kinds = {Kind(monster): number for number, monster in enumerate(tower.legend.monsters)}
        self._key_colour = int(np.argmax(tower.weights))  # of a random key, which has only one here
        self._loot: list[defaultdict[int, int]] = [defaultdict(int)]
        self.gates: list[MazeGate] = []
        levels = tower.joined_levels(situation.level)
        floors = {level: Floor(situation.floor(level)) for level in levels}
        rooms = self._joined_rooms(floors, situation.level)
        for level, floor in floors.items():
            self._add_floor(level, floor, rooms[level], has_the_way_out=tower.is_left_for_good(level))
        self.gates.sort(key=lambda gate: -len(gate.rooms))
        self.gates_of: list[list[int]] = [[] for _ in self._loot]  # for each room
        for number, gate in enumerate(self.gates):
            for room in gate.rooms:
                self.gates_of[room].append(number)
        self.kinds = list(self._kinds)
        self.loot = np.zeros((len(self._loot), self.columns), np.int64)  # [room, column]
        for room, loot in enumerate(self._loot):
            self.loot[room, list(loot)] = list(loot.values())
        self.wares = np.zeros((len(self.shops), self.columns), np.int64)  # [shop, column]
        for row, shop in zip(self.wares, self.shops, strict=True):
            row[: KEYS.start] = shop.gain
        self.rise = tower.legend.rise
        # What a hero could spend on each gate, if all the health were shared out evenly.
        all_health = situation.position.hero.health + int(self.loot[:, HEALTH].sum())
        self.health_for_a_gate = 1 + all_health // (1 + len(self.gates))

    def gold_of(self, rows: Ints) -> Ints:
        """The column of gold leaves out what was paid for the rise in prices, which follows from the purchases."""
        bought = rows[:, BOUGHT]
        gold: Ints = rows[:, GOLD] - self.rise * (bought * (bought - 1) // 2)
        return gold

    def can_buy(self, rows: Ints) -> Flags:
        """Returns [shop, hero]."""
        gold = self.gold_of(rows) if self.shops else 0
        can_buy = [
            (rows[:, column] > 0) & (gold >= shop.cost + self.rise * rows[:, BOUGHT])
            for column, shop in zip(self.ware_columns, self.shops, strict=True)
        ]
        return np.array(can_buy, bool).reshape(-1, len(rows))

    def can_rise(self, column: int) -> bool:
        return bool(self.loot[:, column].any() or self.wares[:, column].any())

    def knows_a_shop(self, rows: Ints) -> Flags:
        return np.asarray(rows[:, self.ware_columns].any(axis=1))

    def arriving(self, heroes: Ints, keys: Sequence[int], keys_to_draw: Ints) -> Ints:
        """Returns the rows of heroes who have just picked up the loot of room 0. `heroes` has only their `Stats`."""
        rows = np.tile(self.loot[0], (len(heroes), 1))
        rows[:, : KEYS.start] += heroes
        rows[:, GOLD] += rows[:, GOLD] - self.gold_of(rows)
        rows[:, KEYS] += keys
        rows[:, KEYS[self._key_colour]] += keys_to_draw
        return rows

    def _new_room(self) -> int:
        self._loot.append(defaultdict(int))
        return len(self._loot) - 1

    def _new_column(self) -> int:
        self.columns += 1
        return self.columns - 1

    def _joined_rooms(self, floors: dict[int, Floor], here: int) -> dict[int, dict[Node, int]]:
        """Numbers the useful rooms of each floor. The two ends of a staircase get the same number."""
        lowest: dict[tuple[int, Node], tuple[int, Node]] = {}  # for each room, the lowest one that it is joined to
        for level, floor in floors.items():
            lowest |= {(level, room): (level, room) for room in members(floor.useful & floor.rooms)}
            for stairs in floor.origin.cells(StairsDown):
                below = floors[level - 1]
                foot = level - 1, below.node_at[below.origin.cells(Stairs)[0]]
                lowest[level, floor.node_at[stairs]] = lowest.get(foot, foot)
        numbers = {lowest[here, floors[here].node_at[floors[here].origin.player]]: 0}
        rooms: dict[int, dict[Node, int]] = {level: {} for level in floors}
        for (level, node), first in lowest.items():
            if first not in numbers:
                numbers[first] = self._new_room()
            rooms[level][node] = numbers[first]
        return rooms

    def _add_floor(self, level: int, floor: Floor, rooms: dict[Node, int], has_the_way_out: bool) -> None:
        banners = self._new_column() if floor.banners else NOTHING
        seal = self._new_column() if floor.relics else NOTHING
        if floor.banners:
            self.banner_columns.append(banners)
            self._loot[0][banners] = floor.banners.bit_count()
        # For each column, the nodes that add 1 to it.
        marked = {AT_THE_STAIRS: floor.by_stairs if has_the_way_out else 0, seal: floor.relics}
        for column, shop in zip(self.ware_columns, self.shops, strict=True):
            marked[column] = floor.beside(cell for cell in floor.origin.cells(Shop) if floor.origin.at(cell) == shop)
        between: defaultdict[frozenset[Node], int] = defaultdict(self._new_room)
        for node in members(floor.useful):
            loot = defaultdict(int, {column: 1 for column, nodes in marked.items() if has(nodes, node)})
            if node in rooms:
                self._stock(rooms[node], loot, floor.loot_in(1 << node))
                continue
            tile = floor.tile_of(node)
            assert isinstance(tile, Gate)
            near = members(floor.neighbours[node] & floor.useful)
            touched = {rooms[each] if each in rooms else between[frozenset((node, each))] for each in near}
            if tile.is_banner:
                loot[banners] = -1
            if loot or any(tile.gain):
                touched.add(own := self._new_room())
                self._stock(own, loot, [tile])
            kind = self._kinds.setdefault(Kind(tile, banners), len(self._kinds))
            place = level - self._level, floor.entry[node]
            self.gates.append(MazeGate(place, kind, sorted(touched), seal if isinstance(tile, Relic) else NOTHING))

    def _stock(self, room: int, marks: dict[int, int], tiles: Sequence[Tile]) -> None:
        loot = self._loot[room]
        for column, amount in marks.items():
            loot[column] += amount
        for tile in tiles:
            for column, amount in enumerate(tile.gain):
                loot[column] += amount
            if isinstance(tile, Key):
                loot[KEYS[self._key_colour if tile.colour is None else tile.colour]] += 1
