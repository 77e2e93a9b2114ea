"""Finds the routes that the planner by bets needs: the way to a bet's first gate, and the way on from there.

It also finds the keys that may not be worth the walk: those that open no door, and the errands, which lie far away.
"""

from collections.abc import Iterator
from itertools import pairwise, permutations
from typing import NamedTuple

from mota.engine.legend import EMPTY
from mota.engine.position import Cell, Position, with_tile
from mota.engine.routes import beside, routes, shortest
from mota.engine.tiles import Door, Key, Stairs
from mota.solver.budget import spend
from mota.solver.floor import Floor, Node, Nodes, has, members, set_of
from mota.solver.stages import Bet

MOST_KEYS_IN_BEST_ORDER = 6  # for up to this many keys, every order of collecting them is tried
LONGEST_GAP = 5  # a key that is more moves than this from the key before it begins a new errand
LARGEST_GROUP = 6  # a new errand also begins when a group has this many keys
_STEPS_PER_CELL = 3


class Stop(NamedTuple):
    """A cell at which one plan ends and the next is chosen: the last gate of a bet, a key, or the stairs."""

    cell: Cell
    route: str  # the moves from the stop before. For a bet's first stop, they are the moves from its first gate


class Walks:
    def __init__(self, floor: Floor, exact: bool) -> None:
        """If `exact` is false, walks are measured as if every door were open.

        Some distances are then too short. But no stage has to remember open doors, so there are far fewer stages.
        """
        self._floor = floor
        self._two_sided = set_of(door for door in members(floor.barriers) if self._meets_a_room_twice(door))
        # A door can only be a short cut if it lies on a loop. Counting the other doors as open changes no distance.
        self._loop_doors = floor.without_dead_ends(floor.useful, keep=self._two_sided) & floor.barriers if exact else 0
        self._always_open = floor.useful & ~self._loop_doors
        self._shortcuts: dict[tuple[Nodes, Nodes], Nodes] = {}
        self._distances: dict[tuple[Cell, Nodes], dict[Node, int]] = {}
        self._stops: dict[Bet, list[Stop]] = {}

    def _meets_a_room_twice(self, door: Node) -> bool:
        """Such a door lies on a loop, although in the graph it may look like a dead end."""
        floor = self._floor
        sides = [floor.node_at[cell] for cell in beside(floor.entry[door]) if cell in floor.node_at]
        return len(set(sides)) < len(sides)

    def shortcuts(self, opened: Nodes, remaining: Nodes) -> Nodes:
        """Returns those of the `opened` doors that could shorten a walk between the `remaining` nodes.

        A stage remembers only these doors, so positions that differ only in other doors share one stage.
        """
        opened &= self._loop_doors
        if not opened:
            return 0
        if (opened, remaining) not in self._shortcuts:
            floor = self._floor
            spend(steps=floor.useful.bit_count())
            reached = (self._always_open | opened) & ~remaining
            still_walked = floor.without_dead_ends(reached, keep=floor.around(remaining) | self._two_sided)
            self._shortcuts[opened, remaining] = opened & still_walked
        return self._shortcuts[opened, remaining]

    def distances(self, start: Cell, opened: Nodes) -> dict[Node, int]:
        """Returns the number of moves that it takes to walk from `start` onto each gate."""
        floor = self._floor
        is_in_a_dead_end = not has(floor.useful, floor.node_at[start])
        opened &= floor.everything if is_in_a_dead_end else self._loop_doors
        if (start, opened) not in self._distances:
            passable = floor.cells_of(self._always_open | opened)
            spend(steps=_STEPS_PER_CELL * len(passable))
            gate_at = {floor.entry[gate]: gate for gate in members(floor.gates)}
            ways = routes(start, passable)
            self._distances[start, opened] = {gate_at[cell]: len(route) for cell, route in ways if cell in gate_at}
        return self._distances[start, opened]

    def stops(self, bet: Bet) -> list[Stop]:
        """Returns the bet's last gate and then each of its keys. A bet that wins has only one stop, at the stairs."""
        if bet not in self._stops:
            floor = self._floor
            passable = floor.cells_of(bet.gained)
            last_gate = nearest_stop(floor.entry[bet.gates[0]], {floor.entry[bet.gates[-1]]}, passable)
            if bet.wins:
                stairs = nearest_stop(last_gate.cell, set(floor.origin.cells(Stairs)), passable)
                self._stops[bet] = [Stop(stairs.cell, last_gate.route + stairs.route)]
            else:
                keys = floor.loot_cells_in(bet.gained)
                self._stops[bet] = [last_gate, *key_stops(last_gate.cell, keys, passable)]
        return self._stops[bet]


def key_stops(start: Cell, keys: list[Cell], passable: set[Cell]) -> list[Stop]:
    """Returns a walk that picks up one key at each stop.

    While many keys are left, it goes to the nearest one. It takes the last few in the order that is shortest.
    """
    stops = []
    here = start
    left = set(keys)
    while len(left) > MOST_KEYS_IN_BEST_ORDER:
        stops.append(nearest_stop(here, left, passable))
        here = stops[-1].cell
        left.remove(here)
        square_searched = (2 * len(stops[-1].route)) ** 2
        spend(steps=min(len(passable), square_searched))
    return stops + _shortest_way_round(here, left, passable)


def _shortest_way_round(start: Cell, keys: set[Cell], passable: set[Cell]) -> list[Stop]:
    ways = {(origin, cell): way for origin in (start, *keys) for cell, way in routes(origin, passable) if cell in keys}
    orders = list(permutations(sorted(keys)))
    spend(steps=2 * len(keys) * len(passable) + len(orders))

    def length(order: tuple[Cell, ...]) -> tuple[int, list[int]]:
        # Of two equally short orders, take the one whose first walks are shorter. That order never leads the player
        # over a key before it is that key's turn.
        moves = [len(ways[ends]) for ends in pairwise((start, *order))]
        return sum(moves), moves

    best = min(orders, key=length)
    return [Stop(cell, ways[origin, cell]) for origin, cell in pairwise((start, *best))]


def nearest_stop(start: Cell, targets: set[Cell], passable: set[Cell]) -> Stop:
    way = shortest(start, targets, passable)
    assert way, "the targets lie in the same connected part as the start"
    return Stop(*way)


def without_useless_keys(position: Position) -> Position:
    """Returns the position with empty floor in place of each key whose colour no door has."""
    rows = position.rows
    needed = {position.at(door).colour for door in position.cells(Door)}
    for cell in position.cells(Key):
        colour = position.at(cell).colour
        if colour is not None and colour not in needed:
            rows = with_tile(rows, cell, EMPTY)
    return position._replace(rows=rows)


class _Group(NamedTuple):
    keys: list[Cell]
    walk: int  # the moves that it takes to collect the group, from the end of the group before


def find_errands(floor: Floor) -> list[list[Cell]]:
    """Returns the groups of keys that lie out of the way, those with the longest walk first.

    The first group in each room is near where the player comes in, so it is no errand.
    """
    entrances: dict[int, Cell] = {}
    for cell, _ in routes(floor.origin.player, floor.node_at):
        if cell in floor.node_at:
            entrances.setdefault(floor.node_at[cell], cell)
    errands = []
    for room in members(floor.stocked & floor.useful):
        _on_the_way, *others = _groups(entrances[room], set(floor.loot_cells[room]), set(floor.cells[room]))
        errands += others
    return [errand.keys for errand in sorted(errands, key=lambda errand: -errand.walk)]


def _groups(here: Cell, keys: set[Cell], room: set[Cell]) -> Iterator[_Group]:
    """Splits a room's keys into groups, by walking from `here` to the nearest key that is left, again and again.

    A long walk or a full group begins a new group. So the first group is empty if even the nearest key is far away.
    """
    group = _Group([], 0)
    while keys:
        here, route = nearest_stop(here, keys, room)
        keys.remove(here)
        if len(route) > LONGEST_GAP or len(group.keys) == LARGEST_GROUP:
            yield group
            group = _Group([], 0)
        group = _Group([*group.keys, here], group.walk + len(route))
    yield group
