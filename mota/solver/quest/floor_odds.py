"""The chance of winning the tower from each stage of one floor, given the chances on arriving at the next.

Each stage gets a table. A bet is worth the table of the stage that it leads to, moved along by the health that it costs
and averaged over the colours of its random keys. A stage is worth its best bet, for each build, health and hand apart.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mota.engine.numbers import Stats, survives
from mota.engine.position import Position
from mota.engine.tiles import Gate
from mota.figures import ROUNDING
from mota.solver.hands import Values
from mota.solver.quest.bets import Bet, contents_of
from mota.solver.quest.builds import NextFloor
from mota.solver.quest.chances import FATAL, Healths, Payment, Table, best_of
from mota.solver.quest.stages import Stage, Stages


class Option(NamedTuple):
    bet: Bet
    chance: float
    health_needed: int  # the least that would give the same chance
    cost: int


class FloorOdds:
    def __init__(self, stages: Stages, builds: Sequence[Stats], next_floor: NextFloor, most_health: int) -> None:
        """`builds` are those on arrival. They are solved side by side."""
        self._stages = stages
        self._builds = builds
        self._next_floor = next_floor
        self._most_health = most_health
        self._a_door = stages.floor.origin.legend.doors[0]  # all take the same to force
        self._tables: dict[Stage, Table] = {}
        self._tables_upstairs: dict[Stats, Table] = {}  # by what this floor has added to the build
        self._tolls: dict[tuple[tuple[Gate, ...], Stats], Healths] = {}

    def on_arrival(self) -> Table:
        """It has one hand, the empty one."""
        _, collecting = self._collecting(self._stages.floor.origin)
        return best_of([collecting], len(self._builds), 1, self._most_health)

    def chance(self, position: Position) -> float:
        """For the first build."""
        _, collecting = self._collecting(position)
        return float(collecting.chances_at(np.array([position.hero.health]))[0, 0, 0])

    def options(self, position: Position) -> list[Option]:
        """The bets that can be paid for. No loot may lie within reach."""
        stage, _ = self._collecting(position)
        hand = int(self._stages.hands(stage).columns(np.array(position.keys)))
        health = position.hero.health
        options = []
        for bet in self._stages.bets(stage):
            after = None if bet.climbs else self._stages.after(stage, bet)
            if after:
                self._solve(after)
            for payment in self._payments(stage, bet, after):
                if payment.hands[:, hand].any() and survives(health, payment.costs[0]):
                    table = best_of([payment._replace(hands=payment.hands[:, [hand]])], 1, 1, health)
                    chances = table.chances[0, :, 0]
                    first_as_good = int(np.argmax(chances >= chances[-1] * (1 - ROUNDING)))
                    needed = int(table.healths[first_as_good - 1]) if first_as_good else 0
                    options.append(Option(bet, float(chances[-1]), needed, int(payment.costs[0])))
        return options

    def _collecting(self, position: Position) -> tuple[Stage, Payment]:
        """Picking up the loot within reach, as a bet that costs nothing, and the stage that it leads to."""
        stages = self._stages
        reached = stages.floor.reached(position)
        loose = contents_of(stages.floor.loose_loot(position, reached))
        stage = stages.stage_at(reached, sum(position.keys) + len(loose.keys))
        self._solve(stage)
        hands = stages.hands(stage)
        draw = stages.draw(loose.keys)
        shares: Values = np.zeros((len(hands), 1))
        np.add.at(shares[:, 0], hands.columns(draw.keys + position.keys), draw.chances)
        return stage, Payment(np.zeros(len(self._builds), np.int64), loose.gain.health, self._tables[stage], shares)

    def _solve(self, root: Stage) -> None:
        """Each stage after all that can follow it. The stack is our own, because a floor can be very deep."""
        waiting: list[tuple[Stage, dict[Bet, Stage | None] | None]] = [(root, None)]
        while waiting:
            stage, leads_to = waiting.pop()
            if stage in self._tables:
                continue
            if leads_to is None:
                bets = self._worth_weighing(stage)
                leads_to = {bet: None if bet.climbs else self._stages.after(stage, bet) for bet in bets}
                waiting.append((stage, leads_to))
                waiting += [(after, None) for after in leads_to.values() if after]
                continue
            payments = [payment for bet, after in leads_to.items() for payment in self._payments(stage, bet, after)]
            hands = len(self._stages.hands(stage))
            self._tables[stage] = best_of(payments, len(self._builds), hands, self._most_health)

    def _worth_weighing(self, stage: Stage) -> list[Bet]:
        """Not those that nobody survives. And loot behind monsters that cost nothing is as good as within reach."""
        bets = []
        for bet in self._stages.bets(stage):
            costs = self._toll(bet.contents.monsters, stage.gained).tolist()
            if not (bet.climbs or any(bet.contents.doors) or any(costs)):
                return [bet]
            if survives(self._most_health, min(costs)):
                bets.append(bet)
        return bets

    def _payments(self, stage: Stage, bet: Bet, after: Stage | None) -> list[Payment]:
        """One for each number of doors that a hand would have to force."""
        table = self._tables[after] if after else self._table_upstairs(stage.gained)
        fights = self._toll(bet.contents.monsters, stage.gained)
        forcing = self._toll((self._a_door,), stage.gained)
        return [
            Payment(fights + forced * forcing, bet.contents.gain.health, table, hands)
            for forced, hands in self._stages.hand_changes(stage, bet, after).items()
        ]

    def _table_upstairs(self, gained: Stats) -> Table:
        if gained not in self._tables_upstairs:
            self._tables_upstairs[gained] = self._next_floor.table_for([build.plus(gained) for build in self._builds])
        return self._tables_upstairs[gained]

    def _toll(self, gates: tuple[Gate, ...], gained: Stats) -> Healths:
        """The health that they take in all, for each build."""
        if (gates, gained) not in self._tolls:
            if len(gates) == 1:
                tolls = [gates[0].toll(build.plus(gained)) for build in self._builds]
                total = np.array([FATAL if toll is None else toll for toll in tolls], np.int64)
            else:
                total = sum((self._toll((gate,), gained) for gate in gates), np.zeros(len(self._builds), np.int64))
            self._tolls[gates, gained] = total
        return self._tolls[gates, gained]
