"""How far things are: the routes behind the moves of a bet."""

from itertools import pairwise, permutations
from typing import NamedTuple

from mota.engine.position import Cell
from mota.engine.routes import beside, routes, shortest
from mota.engine.tiles import Stairs
from mota.solver.bets import Bet
from mota.solver.budget import spend
from mota.solver.floor import Floor, Node, Nodes, has, members, set_of

MOST_KEYS_IN_BEST_ORDER = 6  # every order of this many is tried
_STEPS_PER_CELL = 3


class Stop(NamedTuple):
    """A place where the strategy thinks again: the last gate of a bet, a key, or the stairs."""

    cell: Cell
    route: str  # from the stop before, or from the bet's first gate


class Walks:
    def __init__(self, floor: Floor, exact: bool) -> None:
        """Unless `exact`, every door counts as open. Distances may then be too short, but stages are far fewer."""
        self._floor = floor
        self._two_sided = set_of(door for door in members(floor.barriers) if self._meets_a_room_twice(door))
        # Only a door on a loop can shorten a walk, so every other door may as well count as open.
        self._loop_doors = floor.without_dead_ends(floor.useful, keep=self._two_sided) & floor.barriers if exact else 0
        self._always_open = floor.useful & ~self._loop_doors
        self._shortcuts: dict[tuple[Nodes, Nodes], Nodes] = {}
        self._distances: dict[tuple[Cell, Nodes], dict[Node, int]] = {}
        self._stops: dict[Bet, list[Stop]] = {}

    def _meets_a_room_twice(self, door: Node) -> bool:
        floor = self._floor
        sides = [floor.node_at[cell] for cell in beside(floor.entry[door]) if cell in floor.node_at]
        return len(set(sides)) < len(sides)

    def shortcuts(self, opened: Nodes, remaining: Nodes) -> Nodes:
        """The open doors that lie between things still to do. Forgetting the others merges stages."""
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
        """The moves from `start` into each gate."""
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
        """The last gate and then each key, or for a bet that wins just the stairs."""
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
    """A walk that takes one key at each stop: the nearest while many are left, then the shortest way round."""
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
        # Among equally short ways, the one with the shortest early legs never steps on a key out of turn.
        legs = [len(ways[leg]) for leg in pairwise((start, *order))]
        return sum(legs), legs

    best = min(orders, key=length)
    return [Stop(cell, ways[origin, cell]) for origin, cell in pairwise((start, *best))]


def nearest_stop(start: Cell, targets: set[Cell], passable: set[Cell]) -> Stop:
    way = shortest(start, targets, passable)
    assert way, "the targets lie in the same connected part as the start"
    return Stop(*way)
