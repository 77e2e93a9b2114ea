"""The exact best chance of clearing a floor, from any position."""

import numpy as np

from mota.engine.position import Colours, Position, Rows
from mota.solver.bets import Bet
from mota.solver.budget import STATE_LIMIT, Budget, Progress, quietly
from mota.solver.floor import Floor
from mota.solver.hands import Values, before_key, column, hand_count
from mota.solver.stages import Batch, Stage, Stages


class Odds:
    """Solves on demand and remembers, so that a position near an earlier one costs little."""

    def __init__(self, floor_map: Rows, weights: Colours, limit: int = STATE_LIMIT) -> None:
        self.floor, self.weights, self.limit = Floor(floor_map), weights, limit
        self._forget()

    def _forget(self) -> None:
        self._stages = Stages(self.floor)
        self._tables: dict[int, Values] = {}
        self.states = 0

    def chance(self, position: Position, progress: Progress = quietly) -> float:
        reached = self.floor.reached(position)
        if reached & self.floor.by_exit:
            return 1.0
        loose = "".join(map(position.tile, self.floor.loose_keys(position, reached)))
        held = sum(position.keys)
        stage = self._solved(reached, held, len(loose), progress)
        after = self._tables[stage[1]][self._stages.rows[stage]]
        return float(self._before_keys(after, held, loose)[column(position.keys)])

    def bets(self, position: Position, progress: Progress = quietly) -> dict[Bet, float]:
        """The chance after each bet that can be paid for. No key may lie within reach, nor the stairs."""
        held, chances = sum(position.keys), {}
        stage = self._solved(self.floor.reached(position), held, 0, progress)
        for bet in self._stages.offers[held][self._stages.rows[stage]]:
            red, green, blue = (have - need for have, need in zip(position.keys, bet.price, strict=True))
            if min(red, green, blue) >= 0:
                children = [] if bet.wins else [self._stages.rows[self._stages.after(stage, bet, Budget())]]
                chances[bet] = float(self._after_paying(bet, held, children)[0, column((red, green, blue))])
        return chances

    def _solved(self, reached: int, held: int, loose: int, progress: Progress) -> Stage:
        if self.states > self.limit // 2:
            self._forget()
        budget = Budget(self.limit, progress)
        budget.spend(hand_count(held + loose) * loose)
        stage = self._stages.stage_at(reached, held + loose, budget)
        if stage not in self._stages.rows:
            try:
                self._fill(self._stages.grow(stage, budget))
            except BaseException:
                self._forget()  # half-grown stages would pass for solved ones
                raise
            self.states += budget.spent
        return stage

    def _fill(self, batches: list[Batch]) -> None:
        for held, offers in self._stages.offers.items():
            old = self._tables.get(held, np.zeros((0, hand_count(held))))
            if len(old) < len(offers):
                self._tables[held] = np.zeros((len(offers) + len(old) // 2, hand_count(held)))
                self._tables[held][: len(old)] = old
        for bet, held, _, _, parents, children in batches:
            table = self._tables[held]
            where = np.array(parents)[:, None], bet.payers(held)
            table[where] = np.maximum(table[where], self._after_paying(bet, held, children))

    def _after_paying(self, bet: Bet, held: int, children: list[int]) -> Values:
        held -= len(bet.doors)
        if bet.wins:
            return np.ones((1, hand_count(held)))
        return self._before_keys(self._tables[held + len(bet.loot)][children], held, bet.loot)

    def _before_keys(self, values: Values, held: int, tiles: str) -> Values:
        for taken in reversed(range(len(tiles))):
            values = before_key(values, held + taken, tiles[taken], self.weights)
        return values
