"""How far things are: the routes behind the moves that a strategy counts."""

from itertools import pairwise, permutations
from typing import NamedTuple

from mota.engine.position import EXIT, Cell
from mota.engine.routes import beside, routes, shortest
from mota.solver.bets import Bet
from mota.solver.budget import Budget
from mota.solver.floor import Floor, members

EXACT_TOUR_KEYS = 6


class Stop(NamedTuple):
    """A place where the strategy thinks again: the last door of a bet, a key, or the stairs."""

    cell: Cell
    route: str  # from the stop before, or from the bet's first door


class Walks:
    def __init__(self, floor: Floor, exact: bool = True) -> None:
        """Unless `exact`, every door counts as open. Distances may then be too short, but stages are far fewer."""
        self._floor = floor
        self._two_sided = sum(1 << door for door in members(floor.doors) if self._meets_a_room_twice(door))
        # Only a door on a loop can shorten a walk, so every other door may as well count as open.
        self._loop_doors = floor.without_dead_ends(floor.useful, self._two_sided) & floor.doors if exact else 0
        self._always_open = floor.useful & ~self._loop_doors
        self._shortcuts: dict[tuple[int, int], int] = {}
        self._distances: dict[tuple[Cell, int], dict[int, int]] = {}
        self._stops: dict[Bet, list[Stop]] = {}

    def _meets_a_room_twice(self, door: int) -> bool:
        floor = self._floor
        sides = [floor.node_at[cell] for cell in beside(floor.door_cell(door)) if cell in floor.node_at]
        return len(set(sides)) < len(sides)

    def open_loops(self, opened: int) -> int:
        return opened & self._loop_doors

    def shortcuts(self, opened: int, remaining: int, budget: Budget) -> int:
        """The open doors that lie between things still to do. Forgetting the others merges stages."""
        opened &= self._loop_doors
        if opened and (opened, remaining) not in self._shortcuts:
            floor = self._floor
            budget.spend(steps=floor.useful.bit_count())
            reached = (self._always_open | opened) & ~remaining
            live = floor.without_dead_ends(reached, floor.around(remaining) | self._two_sided)
            self._shortcuts[opened, remaining] = opened & live
        return opened and self._shortcuts[opened, remaining]

    def distances(self, start: Cell, loops: int, budget: Budget) -> dict[int, int]:
        """The moves from `start` into each door."""
        if (start, loops) not in self._distances:
            floor, passable = self._floor, self._floor.cells_of(self._always_open | loops)
            budget.spend(steps=3 * len(passable))
            self._distances[start, loops] = {
                node: len(route)
                for cell, route in routes(start, passable)
                if (node := floor.node_at.get(cell)) is not None and floor.doors >> node & 1
            }
        return self._distances[start, loops]

    def stops(self, bet: Bet, budget: Budget) -> list[Stop]:
        if bet not in self._stops:
            floor = self._floor
            last_door, passable = floor.door_cell(bet.doors[-1]), floor.cells_of(bet.gained)
            inside = _nearest(floor.door_cell(bet.doors[0]), {last_door}, passable)
            if bet.wins:
                stairs = self.to_stairs(last_door, bet.gained)
                self._stops[bet] = [Stop(stairs.cell, inside.route + stairs.route)]
            else:
                self._stops[bet] = [inside, *tour(last_door, floor.keys_in(bet.gained), passable, budget)]
        return self._stops[bet]

    def to_stairs(self, start: Cell, nodes: int) -> Stop:
        return _nearest(start, set(self._floor.fresh.cells(EXIT)), self._floor.cells_of(nodes))


def tour(start: Cell, keys: list[Cell], passable: set[Cell], budget: Budget) -> list[Stop]:
    """A walk that takes one key at each stop: the nearest while many are left, then the shortest way round."""
    stops, left = [Stop(start, "")], set(keys)
    while len(left) > EXACT_TOUR_KEYS:
        stops.append(_nearest(stops[-1].cell, left, passable))
        left.remove(stops[-1].cell)
        budget.spend(steps=min(len(passable), 4 * len(stops[-1].route) ** 2))
    here = stops[-1].cell
    budget.spend(steps=2 * len(left) * len(passable) + 3 ** len(left))
    ways = {(origin, cell): way for origin in (here, *left) for cell, way in routes(origin, passable) if cell in left}

    def length(order: tuple[Cell, ...]) -> tuple[int, list[int]]:
        # Among equally short tours, the one with the shortest early legs never steps on a key out of turn.
        legs = [len(ways[leg]) for leg in pairwise((here, *order))]
        return sum(legs), legs

    best = min(permutations(sorted(left)), key=length)
    return stops[1:] + [Stop(leg[1], ways[leg]) for leg in pairwise((here, *best))]


def _nearest(start: Cell, targets: set[Cell], passable: set[Cell]) -> Stop:
    way = shortest(start, targets, passable)
    assert way, "the targets lie in the same connected part as the start"
    return Stop(*way)
