"""A map as a graph whose nodes are doors and the rooms between them. A set of nodes is a bit mask."""

from collections.abc import Iterator

from mota.engine.position import DOORS, EMPTY, EXIT, LOOT, Cell, Position, Rows, fresh_position
from mota.engine.routes import beside, routes


def members(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


class Floor:
    def __init__(self, floor_map: Rows) -> None:
        self.fresh = fresh_position(floor_map)
        self.cells = _rooms(self.fresh)
        self.rooms = (1 << len(self.cells)) - 1
        self.cells += [[cell] for cell in self.fresh.cells(DOORS)]
        self.node_at = {cell: node for node, cells in enumerate(self.cells) for cell in cells}
        self.everything = (1 << len(self.cells)) - 1
        self.doors = self.everything & ~self.rooms
        self.start = 1 << self.node_at[self.fresh.player]
        self.key_cells = [[cell for cell in cells if self.fresh.tile(cell) in LOOT] for cells in self.cells]
        self.stocked = sum(1 << node for node, keys in enumerate(self.key_cells) if keys)
        self.by_exit = self._nodes([cell for stairs in self.fresh.cells(EXIT) for cell in beside(stairs)])
        self.prizes = self.stocked | self.by_exit
        self.neighbours = [
            self._nodes([near for cell in cells for near in beside(cell)]) & ~(1 << node)
            for node, cells in enumerate(self.cells)
        ]
        self.useful = self.without_dead_ends(self.spread(self.start, self.everything), self.prizes | self.start)

    def _nodes(self, cells: list[Cell]) -> int:
        return sum({1 << self.node_at[cell] for cell in cells if cell in self.node_at})

    def door_cell(self, door: int) -> Cell:
        return self.cells[door][0]

    def colour(self, door: int) -> int:
        return DOORS.index(self.fresh.tile(self.door_cell(door)))

    def cells_of(self, nodes: int) -> set[Cell]:
        return {cell for node in members(nodes) for cell in self.cells[node]}

    def keys_in(self, nodes: int) -> list[Cell]:
        return [cell for node in members(nodes & self.stocked) for cell in self.key_cells[node]]

    def loot_in(self, nodes: int) -> str:
        return "".join(map(self.fresh.tile, self.keys_in(nodes)))

    def behind(self, door: int, unreached: int) -> int:
        """The door, and the rooms that opening it adds."""
        return 1 << door | self.neighbours[door] & self.rooms & unreached

    def around(self, nodes: int) -> int:
        near = 0
        for node in members(nodes):
            near |= self.neighbours[node]
        return near

    def spread(self, nodes: int, through: int) -> int:
        newest = nodes
        while newest:
            newest = self.around(newest) & through & ~nodes
            nodes |= newest
        return nodes

    def without_dead_ends(self, nodes: int, keep: int) -> int:
        suspects = nodes & ~keep
        while suspects:
            ends = sum(1 << node for node in members(suspects) if (self.neighbours[node] & nodes).bit_count() < 2)
            nodes &= ~ends
            suspects = self.around(ends) & nodes & ~keep
        return nodes

    def wings(self, nodes: int) -> tuple[int, ...]:
        """The connected parts of `nodes` that hold a prize. What happens in one does not change another."""
        parts = []
        while prizes := nodes & self.prizes:
            parts.append(self.spread(prizes & -prizes, nodes))
            nodes &= ~parts[-1]
        return tuple(parts)

    def reached(self, position: Position) -> int:
        opened = sum(1 << door for door in members(self.doors) if position.tile(self.door_cell(door)) == EMPTY)
        return self.spread(self.start, self.rooms | opened)

    def loose_keys(self, position: Position, reached: int) -> list[Cell]:
        return [cell for cell in self.keys_in(reached) if position.tile(cell) != EMPTY]


def _rooms(position: Position) -> list[list[Cell]]:
    walkable = dict.fromkeys(position.cells(EMPTY + LOOT))
    rooms = []
    while walkable:
        rooms.append([cell for cell, _ in routes(next(iter(walkable)), walkable) if cell in walkable])
        for cell in rooms[-1]:
            del walkable[cell]
    return rooms
