"""Works out the chance of winning the quest from each stage of one floor, given the chances on arriving at the next.

Each stage gets a table, and the tables are filled from the stairs backward. To find the chances of a bet, the solver
takes the table of the stage that the bet leads to, averages it over the colours of the bet's random keys, and shifts it
by the health that the bet gives and costs. Each hand, build and health then gets the chance of its own best bet.
"""

from collections.abc import Iterator, Sequence
from functools import partial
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
    """A bet that the hero can make now, with one way to pay for it."""

    bet: Bet
    bombed: tuple[Node, ...]  # the gates of the bet that the hero bombs
    chance: float
    health_needed: int  # the least health with which the hero would have the same chance
    cost: int  # in health


class Collected(NamedTuple):
    """Where the hero stands after picking up all the loot within reach."""

    stage: Stage
    shares: Values  # [0, hand]: the chance that the hero then holds each of the stage's hands
    healing: int  # the health that the loot gives


class FloorOdds:
    def __init__(self, stages: Stages, builds: Sequence[Stats], next_floor: NextFloor, most_health: int) -> None:
        """`builds` are those with which the hero may arrive. They are solved together, each in its own layer."""
        self.stages = stages
        self.layers = Layers(stages.floor, builds, next_floor, most_health)
        self.most_health = most_health
        self._tables: dict[Stage, Table] = {}

    def on_arrival(self) -> Table:
        """Returns the chances at the entrance, before a keyring gives its keys. The table has only the empty hand."""
        keyrings = [build.keyring for build in self.layers.builds]
        return self.layers.table_by_amount(keyrings, partial(self.table, self.stages.floor.origin))

    def table(self, position: Position, keys_to_draw: int = 0) -> Table:
        """Returns the chances in a position, for a hero who is about to get `keys_to_draw` more random keys.

        The table has only one hand, which is the one that the hero holds in the position.
        """
        stage, shares, healing = self.collected(position, keys_to_draw)
        return self._tables[stage].before_drawing(shares).before_healing(healing)

    def options(self, position: Position, layer: int) -> list[Option]:
        """Returns every way to make a bet that the hero would survive. No loot may be left within reach."""
        stage = self.collected(position).stage
        hand = self.stages.hands(stage).columns(np.array([position.keys]))
        health = position.hero.health
        options = []
        for bet, _after, payments in self.bets_at(stage):
            weighing = payments.weighed(hand, np.array([layer]), np.array([health]))
            bombings = self.stages.bombings(bet, self.layers.most_bombs(stage))
            chances, needs, costs = (each[:, 0].tolist() for each in weighing)
            for bombing, chance, needed, cost in zip(bombings, chances, needs, costs, strict=True):
                if survives(health, cost):
                    options.append(Option(bet, bombing.gates, chance, needed, cost))
        return options

    def bets_at(self, stage: Stage) -> Iterator[tuple[Bet, Stage | None, Payments]]:
        """Yields each bet, the stage that it leads to, and its payments. The stage is None for a bet that climbs."""
        for bet in self.stages.bets(stage):
            after = self.stages.after(stage, bet)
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

    def _solve(self, root: Stage) -> None:
        """Fills the table of `root`, after filling those of all the stages that can follow it.

        A stage comes off the stack twice: first to put the stages after it on, and then to be filled. Recursion would
        be simpler, but a floor can have more bets in a row than Python allows calls.
        """
        waiting: list[tuple[Stage, dict[Bet, Stage | None] | None]] = [(root, None)]
        while waiting:
            stage, leads_to = waiting.pop()
            if stage in self._tables:
                continue
            if leads_to is None:
                leads_to = {bet: self.stages.after(stage, bet) for bet in self._worth_weighing(stage)}
                waiting.append((stage, leads_to))
                waiting += [(after, None) for after in leads_to.values() if after]
                continue
            payments = [self._payments(stage, bet, after) for bet, after in leads_to.items()]
            hands = len(self.stages.hands(stage))
            self._tables[stage] = best_of(payments, hands, len(self.layers), self.most_health)

    def _worth_weighing(self, stage: Stage) -> list[Bet]:
        """Returns the bets that can be the best at this stage. It leaves out those that no hero could survive.

        A bet that takes no key and costs no layer any health cannot hurt, so it is returned alone. That does not hold
        for climbing or for taking a relic, because both shut out other choices.
        """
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
        """Returns one way to pay for each choice of gates to bomb.

        The hero opens the doors that are not bombed with keys as far as the hand goes, and forces the rest.
        """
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
