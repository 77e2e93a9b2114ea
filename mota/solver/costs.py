"""The tables behind a strategy: what each bet costs, for a given reward on clearing the floor.

A cost is the moves still to be made in this attempt, less the reward times the chance of earning it.
With the reward at one floor's expected moves, the cheapest choice is the one that climbs fastest.
"""

from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from mota.engine.position import Cell, Position
from mota.solver.bets import Bet
from mota.solver.budget import Budget
from mota.solver.hands import Indices, Values, before_key, hand_count
from mota.solver.odds import Odds
from mota.solver.stages import Batch, Stage, Stages
from mota.solver.walks import Stop, Walks, tour

RESTART_COST = 1.0


@dataclass(slots=True)
class Haul:
    """A walk that collects keys, and the choices that wait at its end in each of some stages."""

    stops: list[Stop]
    held: int  # at the first stop
    dashes: list[list[tuple[Bet, int]]]  # for each stop, the winning bets and the moves they take from there
    next_bets: Indices  # [choice, stage]: rows of the cost table
    next_moves: Values  # [choice, stage, 1]: the moves to the first door of each


class Costs:
    """The cost of every bet that can follow one position, counted from the bet's first door."""

    def __init__(self, odds: Odds, walks: Walks, position: Position, budget: Budget) -> None:
        floor = self.floor = odds.floor
        self._weights, self._walks, self._budget = odds.weights, walks, budget
        self._stages = Stages(floor, walks.shortcuts)
        reached, held = floor.reached(position), sum(position.keys)
        loose = floor.loose_keys(position, reached)
        self.first_stage = self._stages.stage_at(reached, held + len(loose), budget)
        batches = self._stages.grow(self.first_stage, budget)
        self._lay_out_tables()
        self._sweep_order = [(batch, self._rows(batch), self._haul_of(batch)) for batch in batches]
        stops = [Stop(position.player, ""), *tour(position.player, loose, floor.cells_of(reached), budget)]
        self.first_haul = self._haul_to(self.first_stage, stops, held, walks.open_loops(reached))
        self.reward = 0.0

    def _lay_out_tables(self) -> None:
        """A stage's bets take consecutive rows. Row 0 stays infinite, and pads the stages that have fewer bets."""
        self._tables: dict[int, Values] = {}
        self._first_rows: dict[int, Indices] = {}
        self._first_doors: dict[int, Indices] = {}
        for held, offers in self._stages.offers.items():
            self._first_rows[held] = np.array(list(accumulate(map(len, offers), initial=1)))
            self._first_doors[held] = np.array([0] + [bet.doors[0] for bets in offers for bet in bets])
            self._tables[held] = np.full((self._first_rows[held][-1], hand_count(held)), np.inf)

    def _rows(self, batch: Batch) -> Indices:
        offers = self._stages.offers[batch.held]
        slots = [offers[parent].index(batch.bet) for parent in batch.parents]
        rows: Indices = self._first_rows[batch.held][batch.parents] + slots
        return rows[:, None]

    def _haul_of(self, batch: Batch) -> Haul | None:
        bet = batch.bet
        if bet.wins:
            return None
        stops, loops = self._walks.stops(bet, self._budget), self._walks.open_loops(batch.shortcuts | bet.gained)
        return self._haul(stops, batch.held - len(bet.doors), loops, batch.exits, batch.children)

    def _haul_to(self, stage: Stage, stops: list[Stop], held: int, loops: int) -> Haul:
        return self._haul(stops, held, loops, self._stages.exits(stage), [self._stages.rows[stage]])

    def _haul(self, stops: list[Stop], held: int, loops: int, exits: tuple[Bet, ...], stages: list[int]) -> Haul:
        dashes = [
            [(bet, self._moves_to_win(stop.cell, loops, bet)) for bet in exits if len(bet.doors) <= held + taken]
            for taken, stop in enumerate(stops[:-1])
        ]
        held_after = held + len(stops) - 1
        first, end = self._first_rows[held_after][stages], self._first_rows[held_after][1:][stages]
        rows = first + np.arange((end - first).max())[:, None]
        rows[rows >= end] = 0
        distances = self._walks.distances(stops[-1].cell, loops, self._budget)
        by_door = np.zeros(len(self.floor.cells))
        by_door[list(distances)] = list(distances.values())
        self._budget.spend(rows.size * hand_count(held_after) // 8, steps=4 * sum(map(len, dashes)))
        return Haul(stops, held, dashes, rows, by_door[self._first_doors[held_after][rows]][:, :, None])

    def _moves_to_win(self, start: Cell, loops: int, bet: Bet) -> int:
        approach = self._walks.distances(start, loops, self._budget)[bet.doors[0]]
        return approach + len(self.way_in(bet))

    def way_in(self, bet: Bet) -> str:
        """From a bet's first door to its last, or on to the stairs."""
        return self._walks.stops(bet, self._budget)[0].route

    def follow(self, stage: Stage, bet: Bet) -> tuple[Stage, Haul]:
        self._budget = Budget()  # the search is paid for, and playing it out must never run dry
        after = self._stages.after(stage, bet, self._budget)
        stops, loops = self._walks.stops(bet, self._budget), self._walks.open_loops(stage[2] | bet.gained)
        return after, self._haul_to(after, stops, stage[1] - len(bet.doors), loops)

    def choices(self, stage: Stage, haul: Haul, hand: int) -> list[tuple[float, Bet]]:
        """The bets on offer at the end of a haul, each with its cost for one hand."""
        costs = self._tables[stage[1]][haul.next_bets[:, 0], hand] + haul.next_moves[:, 0, 0]
        return list(zip(costs.tolist(), self._stages.offers[stage[1]][self._stages.rows[stage]], strict=True))

    def sweep(self, reward: float) -> None:
        self.reward = reward
        for (bet, held, *_), rows, haul in self._sweep_order:
            inside = len(self.way_in(bet))
            cost = self.along(haul)[0] + inside if haul else inside - reward
            self._tables[held][rows, bet.payers(held)] = cost

    def along(self, haul: Haul, taken: int = 0) -> tuple[Values, Values]:
        """The costs at a stop of a haul: of the best choice there, and of going on as planned."""
        held = haul.held + len(haul.stops) - 1
        choices = self._tables[held].take(haul.next_bets, axis=0)
        choices += haul.next_moves
        onward = choices.min(axis=0, initial=np.inf)
        best = np.minimum(onward, RESTART_COST)
        for index in reversed(range(taken, len(haul.stops) - 1)):
            held -= 1
            cell, route = haul.stops[index + 1]
            onward = before_key(best, held, self.floor.fresh.tile(cell), self._weights) + len(route)
            best = np.minimum(onward, RESTART_COST)
            for bet, moves in haul.dashes[index]:
                hands = bet.payers(held)
                best[:, hands] = np.minimum(best[:, hands], moves - self.reward)
        return best, onward
