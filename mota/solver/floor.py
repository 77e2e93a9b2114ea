"""A floor as a graph: its nodes are rooms, and the gates between them.

A room is all that can be walked without opening anything. A gate is a door, a monster or a relic, or else an errand:
a group of keys so far out of the way that fetching them is a choice of its own.

A set of nodes is a bit mask, because the solver forms millions.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence

from mota.engine.position import Cell, Position
from mota.engine.routes import beside, routes
from mota.engine.tiles import Gate, Ground, Loot, Relic, Stairs, Tile
from mota.problems import Problem

Node = int
Nodes = int  # bit n is set if node n is a member


def members(nodes: Nodes) -> Iterator[Node]:
    while nodes:
        lowest = nodes & -nodes
        yield lowest.bit_length() - 1
        nodes ^= lowest


def set_of(nodes: Iterable[Node]) -> Nodes:
    return sum({1 << node for node in nodes})


def has(nodes: Nodes, node: Node) -> bool:
    return bool(nodes >> node & 1)


def require_modelled(position: Position, kinds: Collection[type[Tile]]) -> None:
    """A solver that passed over a kind of tile, or took it for its base class, would give a wrong chance."""
    for symbol in sorted(set().union(*position.rows)):
        tile = position.legend.tiles.get(symbol)
        if type(tile) not in kinds:
            raise Problem("this solver does not model the tile {tile}", tile=repr(symbol))


class Floor:
    def __init__(self, origin: Position, errands: Sequence[list[Cell]] = ()) -> None:
        """The floor as it lies at `origin`. An errand lists its keys, and is entered at the first."""
        self.origin = origin
        rooms = _rooms(origin)
        doors = [[cell] for cell in origin.cells(Gate)]
        self.cells = rooms + doors  # of each node
        self.node_at = {cell: node for node, cells in enumerate(self.cells) for cell in cells}
        self.rooms = set_of(range(len(rooms)))
        self.barriers = set_of(range(len(rooms), len(self.cells)))  # the gates that are tiles
        self.entry = [cells[0] for cells in self.cells]  # the cell at which a walk into each gate ends
        self.loot_cells = [[cell for cell in cells if origin.holds(cell, Loot)] for cells in self.cells]
        self.neighbours = [self._beside(cells) & ~(1 << node) for node, cells in enumerate(self.cells)]
        self.errands = set_of([self._add_errand(keys) for keys in errands])

        self.gates = self.barriers | self.errands
        self.everything = self.rooms | self.gates
        self.start = 1 << self.node_at[origin.player]
        self.stocked = set_of(node for node, loot in enumerate(self.loot_cells) if loot)
        self.by_stairs = self._beside(origin.cells(Stairs))
        self.relics = set_of(gate for gate in members(self.barriers) if isinstance(self.tile_of(gate), Relic))
        self.banners = set_of(gate for gate in members(self.barriers) if self.tile_of(gate).is_banner)
        self.rewarding = self.stocked | self.relics | self.banners  # what is worth reaching for its own sake
        self.prizes = self.rewarding | self.by_stairs
        connected = self.spread(self.start, through=self.everything)
        self.useful = self.without_dead_ends(connected, keep=self.prizes | self.start)

    def _beside(self, cells: Iterable[Cell]) -> Nodes:
        return set_of(self.node_at[near] for cell in cells for near in beside(cell) if near in self.node_at)

    def _add_errand(self, keys: list[Cell]) -> Node:
        """An errand hangs off its room like a dead end, and takes its keys out of the room's loot."""
        errand = len(self.cells)
        room = self.node_at[keys[0]]
        self.cells.append(self.cells[room])
        self.entry.append(keys[0])
        self.loot_cells.append(keys)
        self.loot_cells[room] = [cell for cell in self.loot_cells[room] if cell not in keys]
        self.neighbours.append(1 << room)
        self.neighbours[room] |= 1 << errand
        return errand

    @property
    def stairs_are_cut_off(self) -> bool:
        return not self.useful & self.by_stairs

    def tile_of(self, gate: Node) -> Tile:
        return self.origin.at(self.entry[gate])

    def cells_of(self, nodes: Nodes) -> set[Cell]:
        return {cell for node in members(nodes) for cell in self.cells[node]}

    def loot_cells_in(self, nodes: Nodes) -> list[Cell]:
        return [cell for node in members(nodes & self.stocked) for cell in self.loot_cells[node]]

    def loot_in(self, nodes: Nodes) -> tuple[Tile, ...]:
        return tuple(map(self.origin.at, self.loot_cells_in(nodes)))

    def behind(self, gate: Node, unreached: Nodes) -> Nodes:
        """The gate, and the rooms that passing it adds."""
        return 1 << gate | self.neighbours[gate] & self.rooms & unreached

    def around(self, nodes: Nodes) -> Nodes:
        near = 0
        for node in members(nodes):
            near |= self.neighbours[node]
        return near

    def spread(self, nodes: Nodes, through: Nodes) -> Nodes:
        """These nodes, and all that they lead to by way of `through`."""
        newest = nodes
        while newest:
            newest = self.around(newest) & through & ~nodes
            nodes |= newest
        return nodes

    def without_dead_ends(self, nodes: Nodes, keep: Nodes) -> Nodes:
        suspects = nodes & ~keep
        while suspects:
            ends = set_of(node for node in members(suspects) if (self.neighbours[node] & nodes).bit_count() < 2)
            nodes &= ~ends
            suspects = self.around(ends) & nodes & ~keep
        return nodes

    def branches(self, nodes: Nodes) -> tuple[Nodes, ...]:
        """The connected parts of `nodes` that hold a prize. What happens in one does not change another."""
        return self.parts(nodes, holding=self.prizes)

    def parts(self, nodes: Nodes, holding: Nodes | None = None) -> tuple[Nodes, ...]:
        """The connected parts of `nodes`, or only those that have a node of `holding`."""
        parts = []
        while wanted := nodes if holding is None else nodes & holding:
            first = wanted & -wanted
            parts.append(self.spread(first, through=nodes))
            nodes &= ~parts[-1]
        return tuple(parts)

    def reached(self, position: Position) -> Nodes:
        """All that is open at a later position."""
        opened = set_of(door for door in members(self.barriers) if position.holds(self.entry[door], Ground))
        begun = set_of(errand for errand in members(self.errands) if self._is_begun(errand, position))
        return self.spread(self.start, through=self.rooms | opened | begun)

    def _is_begun(self, errand: Node, position: Position) -> bool:
        return not all(position.holds(cell, Loot) for cell in self.loot_cells[errand])

    def loose_loot(self, position: Position, reached: Nodes) -> list[Tile]:
        """The tiles that lie within reach and have not been picked up."""
        return [position.at(cell) for cell in self.loot_cells_in(reached) if position.holds(cell, Loot)]


def _rooms(position: Position) -> list[list[Cell]]:
    unsorted = dict.fromkeys(sorted(position.walkable()))
    rooms = []
    while unsorted:
        corner = next(iter(unsorted))
        rooms.append([cell for cell, _ in routes(corner, unsorted) if cell in unsorted])
        for cell in rooms[-1]:
            del unsorted[cell]
    return rooms
