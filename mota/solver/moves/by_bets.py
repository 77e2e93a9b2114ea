"""The planner for large floors. It chooses only among bets, so it may miss a strategy with slightly fewer moves.

After a bet, the player collects its keys in one fixed order. That walk is the bet's tour. Before each key of a tour the
player may restart instead, or take an exit, which is a bet that leads to the stairs. At the end of the tour the player
chooses the next bet.

There is one table of costs for each number of keys held. It has a row for each bet of each stage, and a column for each
hand. A cost is counted from the moment when the player steps onto the bet's first gate, and each tour adds its own walk
to that gate. So the cost is the same wherever the player comes from, and a stage need not say where that is.
"""

from dataclasses import dataclass
from functools import partial
from itertools import accumulate
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from mota.engine.position import Position
from mota.engine.routes import nearest
from mota.engine.tiles import Colours, Key, Stairs, can_pay
from mota.solver.budget import Budget, spend
from mota.solver.floor import Floor, Nodes
from mota.solver.hands import Indices, Values, able_to_pay, before_key, column, hand_count
from mota.solver.moves.plans import RESTART_COST, Aim, Plan, restart_plan, saving_of_best
from mota.solver.moves.walks import Stop, Walks, key_stops, nearest_stop
from mota.solver.stages import Batch, Bet, Stage, Stages

# This row of each table keeps an infinite cost. In `_Tour.next_bets`, it fills up the stages that have fewer bets.
_NO_BET = 0
_STEPS_PER_EXIT = 4
_COMPARISONS_PER_STATE = 8  # NumPy compares this many entries in the time that it takes to fill one


class _Exit(NamedTuple):
    bet: Bet
    moves: int  # from a stop of the tour all the way to the stairs


@dataclass(slots=True)
class _Tour:
    """A walk that collects keys, and the bets that the player can make at its end.

    One tour serves all the stages of a batch, and each of those has its own bets at the end.
    """

    stops: list[Stop]  # the cell where the walk begins, and then each key
    held: int  # the number of keys that the player holds at the first stop
    exits: list[list[_Exit]]  # for each stop but the last, the ways to go to the stairs without the remaining keys
    next_bets: Indices  # [choice, stage]: the table's row for each bet at the end
    next_moves: Values  # [choice, stage, 1]: the moves from the last stop to that bet's first gate

    @property
    def key_count(self) -> int:
        return len(self.stops) - 1


class _Costs(NamedTuple):
    """The costs at one stop of a tour. Each array has a row for each of its stages, and a column for each hand."""

    best: Values  # the lowest of three costs: going on, taking an exit and restarting
    going_on: Values  # the cost of fetching the next key or, at the last stop, of making the best bet


class _Option(NamedTuple):
    cost: float
    bet: Bet | None  # None stands for fetching the tour's next key


class BetPlanner:
    def __init__(self, floor: Floor, weights: Colours, exact_walks: bool) -> None:
        self._floor = floor
        self._weights = weights
        self._reward = 0.0
        self._walks = Walks(floor, exact_walks)
        self._stages = Stages(floor, self._walks.shortcuts)

        held = sum(floor.origin.keys)
        keys = floor.loot_cells_in(floor.start)
        self._first_stage = self._stages.stage_at(floor.start, held + len(keys))
        # These three have an entry for each number of keys held. In a table, a stage's bets take consecutive rows.
        self._tables: dict[int, Values] = {}
        self._first_rows: dict[int, Indices] = {}  # the row at which each stage begins, and then where the last ends
        self._first_gates: dict[int, Indices] = {}  # for each row, the first gate of its bet
        self._batches = self._grow(self._first_stage)
        # `cost_at` adds more stages when it is asked about a position that no bets lead to. It drops those again when
        # they have taken too much work, to keep the memory bounded.
        self._own_stages = len(self._stages.rows)
        self._states_added = 0
        self._first_tour = self._tour_from(floor.origin, floor.start, self._first_stage)

    def _grow(self, root: Stage) -> list[tuple[Batch, Indices, _Tour | None]]:
        """Adds the stages from `root` on, and returns each new batch with the rows that it fills and with its tour."""
        laid_out = {held: len(offers) for held, offers in self._stages.offers.items()}
        batches = self._stages.grow(root)
        for held, offers in self._stages.offers.items():
            if len(offers) > laid_out.get(held, 0):
                self._add_rows(held, offers, laid_out.get(held, 0))
        return [(batch, self._rows_of(batch), self._tour_of(batch)) for batch in batches]

    def _add_rows(self, held: int, offers: list[list[Bet]], laid_out: int) -> None:
        """Extends a table with rows for the bets of its new stages. The first `laid_out` stages have theirs already."""
        if not laid_out:
            self._first_rows[held] = np.array([_NO_BET + 1])
            self._first_gates[held] = np.zeros(_NO_BET + 1, np.intp)
            self._tables[held] = np.full((_NO_BET + 1, hand_count(held)), np.inf)
        end = int(self._first_rows[held][laid_out])
        new_rows = list(accumulate(map(len, offers[laid_out:]), initial=end))
        new_gates = np.array([bet.gates[0] for bets in offers[laid_out:] for bet in bets], np.intp)
        self._first_rows[held] = np.concatenate((self._first_rows[held][:laid_out], new_rows))
        self._first_gates[held] = np.concatenate((self._first_gates[held][:end], new_gates))
        if len(self._tables[held]) < new_rows[-1]:
            spare = np.empty((len(new_gates) + end // 2, hand_count(held)))
            self._tables[held] = np.concatenate((self._tables[held][:end], spare))
        self._tables[held][end : new_rows[-1]] = np.inf

    def _tour_from(self, position: Position, reached: Nodes, stage: Stage) -> _Tour:
        """Returns the tour that starts where the player stands, and collects the keys that are within reach."""
        floor = self._floor
        keys = [cell for cell in floor.loot_cells_in(reached) if position.holds(cell, Key)]
        stops = [Stop(position.player, ""), *key_stops(position.player, keys, position.walkable())]
        return self._tour_to(stage, stops, sum(position.keys), reached)

    def cost_at(self, position: Position, budget: Budget) -> float:
        floor = self._floor
        reached = floor.reached(position)
        if reached & floor.by_stairs:
            stairs = nearest_stop(position.player, set(position.cells(Stairs)), position.walkable())
            return len(stairs.route) - self._reward
        if self._states_added > budget.limit // 2:
            self._stages.keep_first(self._own_stages)
            self._states_added = 0
        stage = self._stages.stage_at(reached, sum(position.keys) + len(floor.loose_loot(position, reached)))
        if stage not in self._stages.rows:
            known = len(self._stages.rows)
            try:
                self._fill(self._grow(stage))
            except BaseException:
                self._stages.keep_first(known)  # or the stages that were not filled would later be taken for solved
                raise
            self._states_added += budget.spent
        return float(self._costs(self._tour_from(position, reached, stage)).best[0, column(position.keys)])

    def _rows_of(self, batch: Batch) -> Indices:
        offers = self._stages.offers[batch.held]
        places = [offers[row].index(batch.bet) for row in batch.rows_before]
        rows: Indices = self._first_rows[batch.held][batch.rows_before] + places
        return rows[:, None]

    def _tour_of(self, batch: Batch) -> _Tour | None:
        bet = batch.bet
        if bet.wins:
            return None
        stops = self._walks.stops(bet)
        opened = batch.shortcuts | bet.gained
        return self._tour(stops, batch.held - bet.keys_spent, opened, batch.exits, batch.rows_after)

    def _tour_to(self, stage: Stage, stops: list[Stop], held: int, opened: Nodes) -> _Tour:
        return self._tour(stops, held, opened, self._stages.exits[stage], [self._stages.rows[stage]])

    def _tour(self, stops: list[Stop], held: int, opened: Nodes, wins: tuple[Bet, ...], stages: list[int]) -> _Tour:
        exits = [
            [self._exit(stop, opened, bet) for bet in wins if bet.keys_spent <= held + taken]
            for taken, stop in enumerate(stops[:-1])
        ]
        held_after = held + len(stops) - 1
        first_rows = self._first_rows[held_after][stages]
        end_rows = self._first_rows[held_after][1:][stages]
        rows = first_rows + np.arange((end_rows - first_rows).max())[:, None]
        rows[rows >= end_rows] = _NO_BET

        distances = self._walks.distances(stops[-1].cell, opened)
        moves_to_gate = np.zeros(len(self._floor.cells))
        moves_to_gate[list(distances)] = list(distances.values())
        moves = moves_to_gate[self._first_gates[held_after][rows]]

        comparisons = rows.size * hand_count(held_after)
        spend(comparisons // _COMPARISONS_PER_STATE, steps=_STEPS_PER_EXIT * sum(map(len, exits)))
        return _Tour(stops, held, exits, rows, moves[:, :, None])

    def _exit(self, stop: Stop, opened: Nodes, bet: Bet) -> _Exit:
        approach = self._walks.distances(stop.cell, opened)[bet.gates[0]]
        return _Exit(bet, approach + len(self._way_in(bet)))

    def _way_in(self, bet: Bet) -> str:
        """Returns the moves from the bet's first gate to its last gate or, if the bet wins, on to the stairs."""
        return self._walks.stops(bet)[0].route

    def weigh(self, reward: float) -> float:
        self._reward = reward
        self._fill(self._batches)
        return float(self._costs(self._first_tour).best[0, column(self._floor.origin.keys)])

    def _fill(self, batches: list[tuple[Batch, Indices, _Tour | None]]) -> None:
        for batch, rows, tour in batches:
            once_inside = self._costs(tour).best if tour else -self._reward
            hands = able_to_pay(batch.held, batch.bet.price)
            self._tables[batch.held][rows, hands] = once_inside + len(self._way_in(batch.bet))

    def _costs(self, tour: _Tour, taken: int = 0) -> _Costs:
        """Returns the costs once the player has `taken` keys of the tour. It works back to there from the last stop."""
        held = tour.held + tour.key_count
        choices = self._tables[held].take(tour.next_bets, axis=0)
        choices += tour.next_moves
        going_on = choices.min(axis=0, initial=np.inf)
        best = np.minimum(going_on, RESTART_COST)
        for stop in reversed(range(taken, tour.key_count)):
            held = tour.held + stop
            key = tour.stops[stop + 1]
            going_on = before_key(best, held, self._floor.origin.at(key.cell), self._weights) + len(key.route)
            best = np.minimum(going_on, RESTART_COST)
            for bet, moves in tour.exits[stop]:
                hands = able_to_pay(held, bet.price)
                best[:, hands] = np.minimum(best[:, hands], moves - self._reward)
        return _Costs(best, going_on)

    def first_plan(self) -> Plan:
        return self._plan(self._first_stage, self._first_tour, 0, self._floor.origin)

    def _plan(self, stage: Stage, tour: _Tour, taken: int, position: Position) -> Plan:
        """Returns the best plan for a player who has picked up `taken` keys of a tour that ends in `stage`."""
        options = self._options(stage, tour, taken, position.keys)
        cost, bet = min(options, key=attrgetter("cost"), default=_Option(np.inf, None))
        if cost >= RESTART_COST:
            return restart_plan(cost)
        if bet is None:
            key = tour.stops[taken + 1]
            return Plan(Aim.COLLECT, key.route, pickup=key.cell, then=partial(self._plan, stage, tour, taken + 1))

        approach = nearest(position, [self._floor.entry[bet.gates[0]]])
        assert approach, "a bet on offer begins within reach"
        letters = approach[1] + self._way_in(bet)
        if bet.wins:
            return Plan(Aim.LEAVE, letters, bet.price)
        # The search has been charged for this work already. A fresh budget keeps a long game from using up the
        # caller's.
        with Budget():
            after = self._stages.after(stage, bet)
            stops = self._walks.stops(bet)
            next_tour = self._tour_to(after, stops, stage.held - bet.keys_spent, stage.shortcuts | bet.gained)
        saving = saving_of_best([option.cost for option in options])
        return Plan(Aim.BET, letters, bet.price, bet.loot, saving, then=partial(self._plan, after, next_tour, 0))

    def _options(self, stage: Stage, tour: _Tour, taken: int, keys: Colours) -> list[_Option]:
        hand = column(keys)
        if taken == tour.key_count:
            costs = self._tables[stage.held][tour.next_bets[:, 0], hand] + tour.next_moves[:, 0, 0]
            return [_Option(*option) for option in zip(costs.tolist(), self._stages.offered(stage), strict=True)]
        next_key = _Option(float(self._costs(tour, taken).going_on[0, hand]), None)
        exits = [_Option(moves - self._reward, bet) for bet, moves in tour.exits[taken] if can_pay(keys, bet.price)]
        return [next_key, *exits]
