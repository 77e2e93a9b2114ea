"""Finds all the legs that best play could want.

A leg is a walk to the next key that the player picks up, or to the stairs. It opens any doors that are in its way.
"""

from collections import defaultdict
from heapq import heappop, heappush
from typing import NamedTuple

from mota.engine.position import Position
from mota.engine.routes import routes
from mota.engine.tiles import Door, Ground, Key, Stairs
from mota.solver.budget import spend
from mota.solver.floor import has

Place = int  # the number of a cell that matters: a key, a door, the stairs, or where the player first stands
Places = int  # a set of places, as a bit mask

FIRST_PLACE = 0
_STEPS_PER_CELL = 3
_STEPS_PER_WALK = 2


class Leg(NamedTuple):
    moves: int
    end: Place
    doors: Places  # the doors that it opens
    route: str


class Legs:
    def __init__(self, origin: Position) -> None:
        self.cells = [origin.player, *origin.cells((Key, Door, Stairs))]  # the cell of each place
        self.tiles = [origin.at(cell) for cell in self.cells]
        self._place_at = {cell: place for place, cell in enumerate(self.cells) if place != FIRST_PLACE}
        self._empty = set(origin.cells(Ground))
        self._hops: dict[Place, list[tuple[Place, str]]] = {}

    def _hops_from(self, place: Place) -> list[tuple[Place, str]]:
        """Returns the places that the player can walk to from this one over empty cells alone, each with its route."""
        if place not in self._hops:
            ways = list(routes(self.cells[place], self._empty))
            spend(steps=_STEPS_PER_CELL * len(ways))
            self._hops[place] = [(self._place_at[cell], way) for cell, way in ways if way and cell in self._place_at]
        return self._hops[place]

    def starting_at(self, start: Place, cleared: Places, held: int) -> list[Leg]:
        """Returns the legs from `start` that open at most `held` doors, shortest first.

        `cleared` are the keys that have been picked up and the doors that have been opened.

        A leg is left out if another leg to the same place is no longer, and opens no door that this one does not.
        That loses nothing. The player who takes the other leg keeps the keys, and can open the rest of the doors later
        without an extra move.
        """
        legs = []
        doors_used: defaultdict[Place, list[Places]] = defaultdict(list)
        walks = [Leg(0, start, 0, "")]
        tried = 0
        while walks:
            walk = moves, here, doors, route = heappop(walks)
            tried += 1
            if any(not earlier & ~doors for earlier in doors_used[here]):
                continue
            doors_used[here].append(doors)
            if not has(cleared | doors, here):
                legs.append(walk)
                continue
            spend(steps=_STEPS_PER_WALK * tried)
            tried = 0
            for place, hop in self._hops_from(here):
                is_closed_door = isinstance(self.tiles[place], Door) and not has(cleared, place)
                opened = doors | 1 << place if is_closed_door else doors
                if opened.bit_count() <= held and opened not in doors_used[place]:
                    heappush(walks, Leg(moves + len(hop), place, opened, route + hop))
        return legs
