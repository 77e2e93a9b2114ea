"""The chance of winning the tower from each stage of one floor, given the chances on arriving at the next.

Each stage gets a table. A bet is worth the table of the stage that it leads to, moved along by the health that it costs
and averaged over the colours of its random keys. A stage is worth its best bet, for each build, health and hand apart.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from mota.engine.legend import RANDOM_KEY
from mota.engine.numbers import Stats, survives
from mota.engine.position import Position
from mota.solver.floor import Node
from mota.solver.hands import Values
from mota.solver.quest.bets import Bet, contents_of
from mota.solver.quest.builds import NextFloor
from mota.solver.quest.chances import Payments, Table, best_of
from mota.solver.quest.layers import Layers
from mota.solver.quest.stages import Stage, Stages


class Option(NamedTuple):
    bet: Bet
    bombed: tuple[Node, ...]  # those of its gates
    chance: float
    health_needed: int  # the least that would give the same chance
    cost: int


class Collected(NamedTuple):
    """What comes of picking up all the loot within reach."""

    stage: Stage
    shares: Values  # [0, hand]: the chance of each hand there
    healing: int


class FloorOdds:
    def __init__(self, stages: Stages, builds: Sequence[Stats], next_floor: NextFloor, most_health: int) -> None:
        """`builds` are those on arrival. They are solved side by side, each in a layer of the tables."""
        self.stages = stages
        self.layers = Layers(stages.floor, builds, next_floor, most_health)
        self.most_health = most_health
        self._tables: dict[Stage, Table] = {}

    def on_arrival(self) -> Table:
        """Before the keyring's keys are drawn. It has one hand, the empty one."""
        keyrings = [build.keyring for build in self.layers.builds]
        return self.layers.each_its_own(keyrings, lambda keys: self._collecting(self.stages.floor.origin, keys)[1])

    def table(self, position: Position, keys_to_draw: int = 0) -> Table:
        """It has one hand, the hero's."""
        return self._collecting(position, keys_to_draw)[1]

    def options(self, position: Position, layer: int) -> list[Option]:
        """The bets that can be paid for. No loot may lie within reach."""
        stage, _ = self._collecting(position)
        hand = self.stages.hands(stage).columns(np.array([position.keys]))
        health = position.hero.health
        options = []
        for bet, _after, payments in self.bets_at(stage):
            weighing = payments.weighed(hand, np.array([layer]), np.array([health]))
            bombings = self.stages.bombings(bet, self.layers.most_bombs(stage))
            for bombing, chance, needed, cost in zip(
                bombings, *(each[:, 0].tolist() for each in weighing), strict=True
            ):
                if survives(health, cost):
                    options.append(Option(bet, bombing.gates, chance, needed, cost))
        return options

    def bets_at(self, stage: Stage) -> Iterator[tuple[Bet, Stage | None, Payments]]:
        """Each with the stage that it leads to, which is None if it climbs."""
        for bet in self.stages.bets(stage):
            after = None if bet.climbs else self.stages.after(stage, bet)
            if after:
                self._solve(after)
            yield bet, after, self._payments(stage, bet, after)

    def table_at(self, stage: Stage) -> Table:
        self._solve(stage)
        return self._tables[stage]

    def collected(self, position: Position, keys_to_draw: int = 0) -> Collected:
        stages = self.stages
        reached = stages.floor.reached(position)
        loose = contents_of(stages.floor.loose_loot(position, reached))
        keys = loose.keys + (RANDOM_KEY,) * keys_to_draw
        stage = stages.stage_at(reached, sum(position.keys) + len(keys))
        self._solve(stage)
        hands = stages.hands(stage)
        draw = stages.draw(keys)
        shares: Values = np.zeros((1, len(hands)))
        np.add.at(shares[0], hands.columns(draw.keys + position.keys), draw.chances)
        return Collected(stage, shares, loose.gain.health)

    def _collecting(self, position: Position, keys_to_draw: int = 0) -> tuple[Stage, Table]:
        """The stage that picking up the loot within reach leads to, and the chances before that, for this one hand."""
        stage, shares, healing = self.collected(position, keys_to_draw)
        return stage, self._tables[stage].before_drawing(shares).before_healing(healing)

    def _solve(self, root: Stage) -> None:
        """Each stage after all that can follow it. The stack is our own, because a floor can be very deep."""
        waiting: list[tuple[Stage, dict[Bet, Stage | None] | None]] = [(root, None)]
        while waiting:
            stage, leads_to = waiting.pop()
            if stage in self._tables:
                continue
            if leads_to is None:
                bets = self._worth_weighing(stage)
                leads_to = {bet: None if bet.climbs else self.stages.after(stage, bet) for bet in bets}
                waiting.append((stage, leads_to))
                waiting += [(after, None) for after in leads_to.values() if after]
                continue
            payments = [self._payments(stage, bet, after) for bet, after in leads_to.items()]
            hands = len(self.stages.hands(stage))
            self._tables[stage] = best_of(payments, hands, len(self.layers), self.most_health)

    def _worth_weighing(self, stage: Stage) -> list[Bet]:
        """Not those that nobody survives. What lies behind monsters that cost nothing is as good as within reach."""
        bets = []
        for bet in self.stages.bets(stage):
            costs = self.layers.toll(bet.contents.others, stage).tolist()
            is_final = bet.climbs or bet.gained & self.stages.floor.relics
            if not (is_final or any(bet.contents.doors) or any(costs)):
                return [bet]
            if survives(self.most_health, min(costs)) or self.layers.most_bombs(stage):
                bets.append(bet)
        return bets

    def _payments(self, stage: Stage, bet: Bet, after: Stage | None) -> Payments:
        """There is one way for each choice of gates to bomb. A hand forces the other doors that it has no key for."""
        layers = self.layers
        most_bombs = layers.most_bombs(stage)
        tolls, next_layers = layers.ways_to_pay(bet, self.stages.bombings(bet, most_bombs), stage)
        forced, next_hands, shares = self.stages.hand_changes(stage, bet, most_bombs, after)
        table = self._tables[after] if after else layers.table_upstairs(stage)
        table = table if shares is None else table.before_drawing(shares)
        return Payments(
            table.before_healing(bet.contents.gain.health),
            costs=tolls[:, None] + forced[:, :, None] * layers.toll_of_a_door(stage),
            rows=next_hands[:, :, None] * len(layers) + next_layers[:, None],
        )
