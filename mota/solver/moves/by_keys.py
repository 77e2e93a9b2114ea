"""The planner for small floors. It compares every way to play, which proves that its moves are the fewest.

The player learns nothing between picking up one key and the next. So every strategy is a series of legs, which are
walks to the next key or to the stairs. A leg opens any doors that are in its way. After each key the player chooses
either the next leg or a restart.

The player makes that choice in a situation, which says which keys and doors are gone, where the player stands, and how
many keys the player holds. There is one table of costs for each number of keys held. A situation is a row in one of
those tables, and the columns are the hands.
"""

from collections import Counter, defaultdict
from functools import partial
from heapq import heappop, heappush
from typing import NamedTuple

import numpy as np

from mota.engine.position import Position
from mota.engine.routes import routes, within_reach
from mota.engine.tiles import Colours, Door, Ground, Key, Stairs, Tile, can_pay, paid, price_of
from mota.solver.budget import Budget, spend
from mota.solver.floor import has, members, set_of
from mota.solver.hands import Values, able_to_pay, before_key, column, hand_count
from mota.solver.moves.plans import RESTART_COST, Aim, Plan, restart_plan, saving_of_best
from mota.solver.moves.walks import without_useless_keys

Place = int  # the number of a cell that matters: a key, a door, the stairs, or where the player first stands
Places = int  # a set of places, as a bit mask

FIRST_PLACE = 0
_STEPS_PER_CELL = 3
_STEPS_PER_WALK = 2
_STEPS_PER_LEG = 6


class Leg(NamedTuple):
    moves: int
    end: Place
    doors: Places  # the doors that it opens
    route: str


class Legs:
    """Finds all the legs that best play could want."""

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


class _Situation(NamedTuple):
    cleared: Places
    place: Place
    held: int

    def after(self, leg: Leg) -> "_Situation":
        return _Situation(self.cleared | leg.doors | 1 << leg.end, leg.end, self.held - leg.doors.bit_count() + 1)


class _Kind(NamedTuple):
    """What legs must have in common for NumPy to work out their costs together."""

    held: int
    price: Colours
    end: Tile

    @property
    def wins(self) -> bool:
        return isinstance(self.end, Stairs)


class _Batch(NamedTuple):
    """Some legs of one kind. No two start from the same situation, so that each writes to a row of its own."""

    kind: _Kind
    rows_before: list[int]
    rows_after: list[int]
    moves: list[int]


class KeyPlanner:
    def __init__(self, origin: Position, weights: Colours) -> None:
        self._origin = origin
        self._weights = weights
        self._reward = 0.0
        self._legs = Legs(origin)
        self._prices: dict[Places, Colours] = {}
        self._rows: dict[_Situation, int] = {}
        self._row_counts: Counter[int] = Counter()  # the length of the table for each number of keys held
        self._choices: dict[_Situation, list[Leg]] = {}
        self._batches: list[_Batch] = []  # in the order of play, so the tables are filled from the last to the first
        self._tables: dict[int, Values] = {}

        self._first = _Situation(1 << FIRST_PLACE, FIRST_PLACE, sum(origin.keys))
        self._add(self._first)
        situations = [self._first]
        while situations:
            situations = self._follow(situations)

    def _add(self, situation: _Situation) -> None:
        self._rows[situation] = self._row_counts[situation.held]
        self._row_counts[situation.held] += 1

    def _follow(self, situations: list[_Situation]) -> list[_Situation]:
        """Puts the legs from these situations into batches, and returns the new situations that the legs lead to.

        In all the situations of one call, the player has picked up the same number of keys.
        """
        following = []
        batches: dict[tuple[_Kind, int], _Batch] = {}
        for situation in situations:
            legs = self._choices[situation] = self._legs.starting_at(situation.place, situation.cleared, situation.held)
            spend(hand_count(situation.held + 1) * len(legs), steps=_STEPS_PER_LEG * len(legs))
            repeats: defaultdict[_Kind, int] = defaultdict(int)
            for leg in legs:
                kind = self._kind(situation, leg)
                if not kind.wins and (after := situation.after(leg)) not in self._rows:
                    self._add(after)
                    following.append(after)
                repeats[kind] += 1
                if (kind, repeats[kind]) not in batches:
                    batches[kind, repeats[kind]] = _Batch(kind, [], [], [])
                self._enter(batches[kind, repeats[kind]], situation, leg)
        self._batches += batches.values()
        return following

    def _kind(self, situation: _Situation, leg: Leg) -> _Kind:
        if leg.doors not in self._prices:
            self._prices[leg.doors] = price_of(self._legs.tiles[door] for door in members(leg.doors))
        return _Kind(situation.held, self._prices[leg.doors], self._legs.tiles[leg.end])

    def _enter(self, batch: _Batch, situation: _Situation, leg: Leg) -> None:
        batch.rows_before.append(self._rows[situation])
        batch.moves.append(leg.moves)
        if not batch.kind.wins:
            batch.rows_after.append(self._rows[situation.after(leg)])

    def weigh(self, reward: float) -> float:
        self._reward = reward
        for held, rows in self._row_counts.items():
            self._tables[held] = np.full((rows, hand_count(held)), RESTART_COST)
        for batch in reversed(self._batches):
            table = self._tables[batch.kind.held]
            where = np.array(batch.rows_before)[:, None], able_to_pay(batch.kind.held, batch.kind.price)
            table[where] = np.minimum(table[where], self._costs(batch))
        return self._look_up(self._first, self._origin.keys)

    def _look_up(self, situation: _Situation, keys: Colours) -> float:
        return float(self._tables[situation.held][self._rows[situation], column(keys)])

    def _costs(self, batch: _Batch) -> Values:
        """Returns a row of costs for each leg of the batch, with a column for each hand that is left after paying."""
        left = batch.kind.held - sum(batch.kind.price)
        if batch.kind.wins:
            at_end: Values = np.full(hand_count(left), -self._reward)
        else:
            at_end = before_key(self._tables[left + 1][batch.rows_after], left, batch.kind.end, self._weights)
        costs: Values = at_end + np.array(batch.moves, float)[:, None]
        return costs

    def cost_at(self, position: Position, budget: Budget) -> float:
        """Looks the position up if it is a known situation, and otherwise solves the rest of the floor afresh.

        A position is not known if, for example, the player has opened a door that no leg needed.
        """
        cells = self._legs.cells
        if position.player in cells:
            cleared = set_of(place for place, cell in enumerate(cells) if position.holds(cell, Ground))
            situation = _Situation(cleared, cells.index(position.player), sum(position.keys))
            if situation in self._rows:
                return self._look_up(situation, position.keys)
        return KeyPlanner(without_useless_keys(position), self._weights).weigh(self._reward)

    def first_plan(self) -> Plan:
        return self._plan(self._first, self._origin)

    def _plan(self, situation: _Situation, position: Position) -> Plan:
        costs = {leg: self._cost(situation, leg, position.keys) for leg in self._choices[situation]}
        lowest = min(costs.values(), default=np.inf)
        if lowest >= RESTART_COST:
            return restart_plan(lowest)
        leg = min(costs, key=costs.__getitem__)
        kind = self._kind(situation, leg)
        if kind.wins:
            return Plan(Aim.LEAVE, leg.route, kind.price)
        then = partial(self._plan, situation.after(leg))
        plan = Plan(Aim.COLLECT, leg.route, pickup=self._legs.cells[leg.end], then=then)
        if not leg.doors:
            return plan
        loot = self._loot_shown(position, leg) or (kind.end,)
        return plan._replace(aim=Aim.BET, price=kind.price, loot=loot, saving=saving_of_best(list(costs.values())))

    def _cost(self, situation: _Situation, leg: Leg, keys: Colours) -> float:
        alone = _Batch(self._kind(situation, leg), [], [], [])
        if not can_pay(keys, alone.kind.price):
            return np.inf
        self._enter(alone, situation, leg)
        return float(self._costs(alone)[0, column(paid(keys, alone.kind.price))])

    def _loot_shown(self, position: Position, leg: Leg) -> tuple[Tile, ...]:
        """Returns the keys that come within reach when the leg's doors are opened."""
        after = position
        for door in members(leg.doors):
            after = after.opened(self._legs.cells[door])
        new_cells = within_reach(after).keys() - within_reach(position).keys()
        return tuple(position.at(cell) for cell in sorted(new_cells) if position.holds(cell, Key))
