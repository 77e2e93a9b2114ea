"""Turns the map of a floor into a graph, whose nodes are rooms and the gates between them.

A room is an area in which the player can walk about without opening anything. It may hold loot, which means keys and
items. Picking up loot costs nothing and never hurts.

A gate is something that the player has to pay to pass: a door, a monster or a relic. A relic makes the hero stronger,
but taking one turns the floor's other relics to wall. The strategy of fewest moves adds one more kind of gate, which is
paid for in moves alone. That is an errand: a group of keys so far out of the way that it may be better to leave them.

A prize is a node that the player has a reason to go to. It is a room with loot, an errand, a relic, a node beside the
stairs, or a banner. A banner is a monster that makes the floor's other fights cost more until it is beaten. In a
castle, so is a monster with gold, a node beside a shop, and the room with the stairs down.

The part of the floor that the player has not reached yet falls into connected pieces. A piece that holds a prize is a
branch. What the player opens in one branch does not change the way into another.

A run is a row of gates that the player passes one after another, with no prize before the last gate. Both solvers of
odds make their choices out of runs.

A set of nodes is kept as a bit mask, because the solver forms millions of them.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from mota.engine.position import Cell, Position
from mota.engine.routes import beside, reached
from mota.engine.tiles import Gate, Ground, Loot, Relic, Shop, Stairs, Tile
from mota.problems import Problem
from mota.solver.budget import spend

Node = int
Nodes = int  # bit n is set if node n is a member

_STEPS_TO_EXTEND_A_RUN = 4  # the budget is also charged one step for each node that is looked at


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
    """Raises a Problem if the floor has a tile whose class is not exactly one of `kinds`.

    A solver that ignored a new kind of tile, or treated it as its base class, would give a wrong chance.
    """
    for symbol in sorted(set().union(*position.rows)):
        tile = position.legend.tiles.get(symbol)
        if type(tile) not in kinds:
            raise Problem("this solver does not model the tile {tile}", tile=repr(symbol))


class Floor:
    def __init__(self, origin: Position, errands: Sequence[list[Cell]] = ()) -> None:
        """Builds the graph of the floor as it is in the position `origin`.

        Each errand is given as the cells of its keys. The player always begins an errand at its first cell.
        """
        self.origin = origin
        landings = origin.landings()
        rooms = _rooms(origin.walkable().union(landings))
        barriers = [[cell] for cell in origin.cells(Gate)]
        self.cells = rooms + barriers  # for each node, the cells that it covers
        self.node_at = {cell: node for node, cells in enumerate(self.cells) for cell in cells}
        self.rooms = set_of(range(len(rooms)))
        self.barriers = set_of(range(len(rooms), len(self.cells)))  # all the gates but the errands
        self.entry = [cells[0] for cells in self.cells]  # for each gate, the cell that the player steps onto
        self.loot_cells = [[cell for cell in cells if origin.holds(cell, Loot)] for cells in self.cells]
        self.neighbours = [self.beside(cells) & ~(1 << node) for node, cells in enumerate(self.cells)]
        self.errands = set_of([self._add_errand(keys) for keys in errands])

        self.gates = self.barriers | self.errands
        self.everything = self.rooms | self.gates
        self.start = 1 << self.node_at[origin.player]
        self.stocked = set_of(node for node, loot in enumerate(self.loot_cells) if loot)  # the nodes with loot
        self.by_stairs = self.beside(origin.cells(Stairs))
        self.relics = set_of(gate for gate in members(self.barriers) if isinstance(self.tile_of(gate), Relic))
        self.banners = set_of(gate for gate in members(self.barriers) if self.tile_of(gate).is_banner)
        self.rewarding = self.stocked | self.relics | self.banners  # the prizes that give the player something
        self.prizes = self.rewarding | self.by_stairs
        if origin.legend.goes_down:
            with_gold = set_of(gate for gate in members(self.barriers) if self.tile_of(gate).gain.gold)
            self.prizes |= with_gold | self.beside(origin.cells(Shop)) | set_of(map(self.node_at.__getitem__, landings))
        connected = self.spread(self.start, through=self.everything)
        # The solver looks only at these nodes. The others are walled off, or lie in dead ends without a prize.
        self.useful = self.without_dead_ends(connected, keep=self.prizes | self.start)

    def beside(self, cells: Iterable[Cell]) -> Nodes:
        return set_of(self.node_at[near] for cell in cells for near in beside(cell) if near in self.node_at)

    def _add_errand(self, keys: list[Cell]) -> Node:
        """Adds a node that is joined only to the room in which the keys lie, and moves the keys into that node."""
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
        """Returns the gate, together with the `unreached` rooms that passing it opens up."""
        return 1 << gate | self.neighbours[gate] & self.rooms & unreached

    def around(self, nodes: Nodes) -> Nodes:
        """Returns every node that is a neighbour of one of these."""
        near = 0
        for node in members(nodes):
            near |= self.neighbours[node]
        return near

    def spread(self, nodes: Nodes, through: Nodes) -> Nodes:
        """Returns these nodes, and all the nodes of `through` that can be reached from them without leaving it."""
        newest = nodes
        while newest:
            newest = self.around(newest) & through & ~nodes
            nodes |= newest
        return nodes

    def without_dead_ends(self, nodes: Nodes, keep: Nodes) -> Nodes:
        """Removes the nodes that have fewer than two neighbours, again and again, but never a node of `keep`."""
        suspects = nodes & ~keep
        while suspects:
            ends = set_of(node for node in members(suspects) if (self.neighbours[node] & nodes).bit_count() < 2)
            nodes &= ~ends
            suspects = self.around(ends) & nodes & ~keep
        return nodes

    def branches(self, nodes: Nodes) -> tuple[Nodes, ...]:
        """Splits `nodes` into connected parts, and returns those that hold a prize."""
        return self.parts(nodes, holding=self.prizes)

    def parts(self, nodes: Nodes, holding: Nodes | None = None) -> tuple[Nodes, ...]:
        """Splits `nodes` into connected parts. If `holding` is given, a part must have one of its nodes to count."""
        parts = []
        while wanted := nodes if holding is None else nodes & holding:
            first = wanted & -wanted
            parts.append(self.spread(first, through=nodes))
            nodes &= ~parts[-1]
        return tuple(parts)

    def reached(self, position: Position) -> Nodes:
        """Returns the nodes that the player can walk to in a later position, without passing another gate."""
        opened = set_of(gate for gate in members(self.barriers) if position.holds(self.entry[gate], Ground))
        begun = set_of(errand for errand in members(self.errands) if self._is_begun(errand, position))
        return self.spread(self.start, through=self.rooms | opened | begun)

    def _is_begun(self, errand: Node, position: Position) -> bool:
        return not all(position.holds(cell, Loot) for cell in self.loot_cells[errand])

    def loose_loot(self, position: Position, reached: Nodes) -> list[Tile]:
        """Returns the loot in the `reached` nodes that the player has not picked up yet."""
        return [position.at(cell) for cell in self.loot_cells_in(reached) if position.holds(cell, Loot)]


def _rooms(cells: Iterable[Cell]) -> list[list[Cell]]:
    unsorted = dict.fromkeys(sorted(cells))
    rooms = []
    while unsorted:
        corner = next(iter(unsorted))
        rooms.append(reached(corner, unsorted))
        for cell in rooms[-1]:
            del unsorted[cell]
    return rooms


class Run(NamedTuple):
    gates: tuple[Node, ...]
    gained: Nodes  # its gates, and the rooms that they open up
    newest: Nodes  # its last gate, and the rooms that this gate opens up


def runs_into(
    floor: Floor, branch: Nodes, ends: Nodes, most_doors: int | None = None, sealed: Nodes = 0
) -> Iterator[Run]:
    """Yields every run that leads from the reached part of the floor into `branch`, whether it finds a prize or not.

    A run stops when it comes to a node of `ends`. It passes at most `most_doors` doors, but may still end with an
    errand, which takes no key. `sealed` are the relics that have turned to wall, so no run can start from one.
    """

    def affordable(gates: Nodes, passed: int) -> Iterator[Node]:
        return members(gates & floor.errands if passed == most_doors else gates)

    spend(steps=branch.bit_count())
    # This includes the other branches, which does no harm because they do not touch this one.
    reached = floor.useful & ~branch & ~sealed
    entrances = set_of(gate for gate in members(branch) if floor.neighbours[gate] & reached)
    # Each entry is a run: its gates, the nodes that it gained before its last gate, and the gates that were within
    # reach before that gate. The run does not go on to those, because a shorter run gets to them.
    waiting: list[tuple[tuple[Node, ...], Nodes, Nodes]] = [
        ((gate,), 0, entrances) for gate in affordable(entrances, 0)
    ]
    while waiting:
        gates, gained, nearer = waiting.pop()
        newest = floor.behind(gates[-1], branch & ~gained)
        onward = floor.around(newest) & floor.gates & branch & ~nearer
        spend(steps=_STEPS_TO_EXTEND_A_RUN + onward.bit_count())
        yield Run(gates, gained | newest, newest)
        if not newest & ends:
            waiting += [((*gates, gate), gained | newest, nearer | onward) for gate in affordable(onward, len(gates))]
