"""Works out the exact chance that best play clears a floor of keys in one attempt, from any position.

Each stage has a row of chances, one for each hand. The rows are filled from the stairs backward. A bet that leads to
the stairs gives a chance of 1 to every hand that can pay for it. Any other bet gives the chances of the stage that it
leads to, averaged over the colours that its random keys can have. Each hand then gets the chance of its best bet.
"""

from collections.abc import Sequence

import numpy as np

from mota.engine.numbers import NO_STATS
from mota.engine.position import Position, Rows, fresh_position
from mota.engine.tiles import Colours, Door, Ground, Key, Stairs, Tile, Wall, can_pay, paid
from mota.figures import FAINTEST
from mota.problems import Problem
from mota.solver.budget import STATE_LIMIT, Budget
from mota.solver.floor import Floor, Nodes, require_modelled
from mota.solver.hands import Values, able_to_pay, before_key, column, hand_count
from mota.solver.stages import Batch, Bet, Stage, Stages


def require_contest(position: Position) -> None:
    """Checks that a floor keeps to the rules of the programming contest, which have keys and doors, but no health."""
    if position.hero != NO_STATS:
        raise Problem("a quest's odds depend on its whole tower, so one floor has none of its own")
    require_modelled(position, (Ground, Wall, Stairs, Key, Door))


class Odds:
    """Solves a stage when a question first needs it, and keeps it, so that later questions cost little."""

    def __init__(self, floor_map: Rows, weights: Colours, limit: int = STATE_LIMIT) -> None:
        origin = fresh_position(floor_map)
        require_contest(origin)
        self.floor = Floor(origin)
        self.weights = weights
        self.limit = limit
        rarest = min(filter(None, weights)) / sum(weights)
        self._may_underflow = rarest ** len(origin.cells(Key)) < FAINTEST
        self._forget()

    def _forget(self) -> None:
        self._stages = Stages(self.floor)
        self._tables: dict[int, Values] = {}  # one for each number of keys held
        self.states = 0  # the work that went into those tables

    def chance(self, position: Position) -> float:
        require_contest(position)
        reached = self.floor.reached(position)
        if reached & self.floor.by_stairs:
            return 1.0
        loose = self.floor.loose_loot(position, reached)
        held = sum(position.keys)
        stage = self._solved(reached, held, len(loose))
        with_all_keys = self._tables[stage.held][self._stages.rows[stage]]
        return float(self._before_keys(with_all_keys, held, loose)[column(position.keys)])

    def bets(self, position: Position) -> dict[Bet, float]:
        """Returns each bet that the player can pay for, with the chance of winning if the player makes it.

        The player must have picked up every key within reach, and the stairs must not be within reach yet.
        """
        stage = self._solved(self.floor.reached(position), sum(position.keys), 0)
        chances = {}
        for bet in self._stages.offered(stage):
            if can_pay(position.keys, bet.price):
                rows_after = [] if bet.wins else [self._stages.rows[self._stages.after(stage, bet)]]
                hand_left = column(paid(position.keys, bet.price))
                chances[bet] = float(self._after_paying(bet, stage.held, rows_after)[0, hand_left])
        return chances

    def _solved(self, reached: Nodes, held: int, loose: int) -> Stage:
        """Returns the stage that the player is at after picking up the `loose` keys, with its row filled."""
        if self.states > self.limit // 2:
            self._forget()
        with Budget(self.limit) as budget:
            budget.spend(hand_count(held + loose) * loose)
            stage = self._stages.stage_at(reached, held + loose)
            if stage not in self._stages.rows:
                try:
                    self._fill(self._stages.grow(stage))
                except BaseException:
                    self._forget()  # or the stages that were added but not filled would later be taken for solved
                    raise
                self.states += budget.spent
        return stage

    def _fill(self, batches: list[Batch]) -> None:
        for held, offers in self._stages.offers.items():
            self._make_room(held, len(offers))
        for batch in batches:
            table = self._tables[batch.held]
            where = np.array(batch.rows_before)[:, None], able_to_pay(batch.held, batch.bet.price)
            table[where] = np.maximum(table[where], self._after_paying(batch.bet, batch.held, batch.rows_after))

    def _make_room(self, held: int, rows: int) -> None:
        """Makes the table at least `rows` long. It adds spare rows, so that the table is seldom copied."""
        old = self._tables.get(held, np.zeros((0, hand_count(held))))
        if len(old) < rows:
            spare = len(old) // 2
            self._tables[held] = np.zeros((rows + spare, hand_count(held)))
            self._tables[held][: len(old)] = old

    def _after_paying(self, bet: Bet, held: int, rows_after: list[int]) -> Values:
        """Returns the chance of each hand that can be left once the bet is paid for, before its keys are picked up."""
        left = held - bet.keys_spent
        if bet.wins:
            return np.ones((1, hand_count(left)))
        return self._before_keys(self._tables[left + len(bet.loot)][rows_after], left, bet.loot)

    def _before_keys(self, values: Values, held: int, tiles: Sequence[Tile]) -> Values:
        for taken in reversed(range(len(tiles))):
            values = before_key(values, held + taken, tiles[taken], self.weights)
            if self._may_underflow:
                np.maximum(values, FAINTEST, out=values, where=values > 0)
        return values
