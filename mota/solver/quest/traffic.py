"""Finds where best play goes: what share of all games enters each room, and where games are lost.

The tables were filled from the stairs backward, and this module goes through them forward. All games begin at the
entrance. At each stage they take their best bet, and then split up by the colours of its random keys. A game is counted
as lost as soon as it has no chance left. No games are sampled, so the shares are exact.
"""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from mota.engine.numbers import Stats, after_climbing
from mota.engine.tower import Tower
from mota.figures import FAINTEST, ROUNDING
from mota.progress import as_part
from mota.solver.budget import Budget, spend
from mota.solver.floor import Node, Nodes, members
from mota.solver.hands import Indices, Values
from mota.solver.quest.bets import Bet
from mota.solver.quest.builds import in_batches
from mota.solver.quest.chances import Healths, Payments
from mota.solver.quest.floor_odds import FloorOdds
from mota.solver.quest.odds import QuestOdds
from mota.solver.quest.stages import Stage


class Traffic:
    """Where the games go on one floor. Every figure but the first is a share of the games that come to it."""

    def __init__(self, share_of_all: float, arriving: dict[Stats, float]) -> None:
        self.share_of_all = share_of_all  # of the games that began the quest
        self.arriving = arriving  # like `leaving`, this is split by the hero's numbers
        self.leaving: defaultdict[Stats, float] = defaultdict(float)
        self.entering: defaultdict[Node, float] = defaultdict(float)  # the games that enter each room and gate
        # The games that are lost, by the rooms that had just been entered when their chance fell to 0.
        self.lost: defaultdict[Nodes, float] = defaultdict(float)


def traffic_in(tower: Tower, odds: QuestOdds) -> list[Traffic]:
    """Returns the traffic on each floor, from the first up. It must be possible to win the quest."""
    floors = []
    share_of_all = 1.0
    heroes = {tower.hero: 1.0}
    for level in range(1, tower.floors + 1):
        traffic = Traffic(share_of_all, heroes)
        for batch in in_batches({hero.build: None for hero in heroes}):
            floor_odds = odds.floor_odds(level, batch)
            with as_part(level - 1, level, of=tower.floors), Budget():
                _Crossing(floor_odds, traffic).follow({hero: heroes[hero] for hero in heroes if hero.build in batch})
        floors.append(traffic)
        leaving = sum(traffic.leaving.values())
        share_of_all = max(FAINTEST, share_of_all * leaving)
        heroes = {hero: share / leaving for hero, share in traffic.leaving.items()}
    return floors


class _Crowd(NamedTuple):
    """Some games that are at the same stage. Each array has one entry for each game."""

    hands: Indices
    layers: Indices
    healths: Healths
    shares: Values

    def only(self, games: Indices) -> "_Crowd":
        return _Crowd(self.hands[games], self.layers[games], self.healths[games], self.shares[games])

    def drawing(self, chances: Values) -> "_Crowd":
        """Splits each game into one for each hand that new keys can give it. `chances` is [hand before, hand after]."""
        games, hands = chances[self.hands].nonzero()
        crowd = self.only(games)
        return crowd._replace(hands=hands, shares=np.maximum(FAINTEST, crowd.shares * chances[crowd.hands, hands]))


def _merged(crowds: list[_Crowd]) -> _Crowd:
    """Joins the crowds. Games with the same hand, layer and health become one game, whose share is their sum."""
    *numbers, shares = map(np.concatenate, zip(*crowds, strict=True))
    (hands, layers, healths), which = np.unique(numbers, axis=1, return_inverse=True)
    return _Crowd(hands, layers, healths, np.bincount(which.ravel(), shares).astype(float))


class _Crossing:
    """Follows games across one floor, from the entrance to the stairs, and adds them to the floor's traffic."""

    def __init__(self, odds: FloorOdds, traffic: Traffic) -> None:
        self._odds = odds
        self._traffic = traffic
        self._waiting: defaultdict[Stage, list[_Crowd]] = defaultdict(list)

    def follow(self, heroes: dict[Stats, float]) -> None:
        floor = self._odds.stages.floor
        for keyring in {hero.keyring for hero in heroes}:
            stage, hands, healing = self._odds.collected(floor.origin, keyring)
            games = [
                (0, self._odds.layers.layer_of[hero.build], hero.health + healing, share)
                for hero, share in heroes.items()
                if hero.keyring == keyring
            ]
            crowd = _Crowd(*map(np.array, zip(*games, strict=True)))
            self._count(floor.start, crowd)
            self._arrive(stage, crowd.drawing(hands), floor.start)
        while self._waiting:
            # Every bet leaves fewer nodes to reach. So no more games can come to the stage with the most nodes left.
            stage = max(self._waiting, key=lambda each: sum(branch.bit_count() for branch in each.branches))
            self._bet(stage, _merged(self._waiting.pop(stage)))

    def _count(self, nodes: Nodes, crowd: _Crowd) -> None:
        for node in members(nodes):
            self._traffic.entering[node] += float(crowd.shares.sum())

    def _arrive(self, stage: Stage, crowd: _Crowd, gained: Nodes) -> None:
        table = self._odds.table_at(stage)
        has_a_chance = table.chances[crowd.hands, crowd.layers, table.steps_at(crowd.healths)] > 0
        if not has_a_chance.all():
            self._traffic.lost[gained & self._odds.stages.floor.rooms] += float(crowd.shares[~has_a_chance].sum())
        if has_a_chance.any():
            self._waiting[stage].append(crowd.only(has_a_chance.nonzero()[0]))

    def _bet(self, stage: Stage, crowd: _Crowd) -> None:
        """Sends each game of the crowd along its best bet.

        Between equal chances it prefers the bet that needs the least health, then the fewest bombs, then one that
        climbs, and then the cheapest. The demo chooses in the same way, but also looks at the length of the walk.
        """
        ways = []
        ranks = []
        for bet, after, payments in self._odds.bets_at(stage):
            weighing = payments.weighed(crowd.hands, crowd.layers, crowd.healths)
            spend(weighing.chances.size)
            for way, bombing in enumerate(self._odds.stages.bombings(bet, self._odds.layers.most_bombs(stage))):
                chances, needed, costs = (each[way] for each in weighing)
                ways.append((bet, after, payments, way))
                ranks.append(np.broadcast_arrays(chances, needed, len(bombing.gates), not bet.climbs, costs))
        chances, *tie_breaks = np.swapaxes(ranks, 0, 1)
        is_worse = chances < chances.max(axis=0) * (1 - ROUNDING)
        best = np.lexsort([*reversed(tie_breaks), is_worse], axis=0)[0]
        for chosen in np.unique(best).tolist():
            bet, after, payments, way = ways[chosen]
            self._pay(stage, bet, after, payments, way, crowd.only((best == chosen).nonzero()[0]))

    def _pay(self, stage: Stage, bet: Bet, after: Stage | None, payments: Payments, way: int, crowd: _Crowd) -> None:
        layers = self._odds.layers
        self._count(bet.gained, crowd)
        healths = crowd.healths - payments.costs[way, crowd.hands, crowd.layers] + bet.contents.gain.health
        hands, next_layers = np.divmod(payments.rows[way, crowd.hands, crowd.layers], len(layers))
        crowd = _Crowd(hands, next_layers, healths, crowd.shares)
        if after:
            draw = self._odds.stages.hand_changes(stage, bet, layers.most_bombs(stage), after).shares
            self._arrive(after, crowd if draw is None else crowd.drawing(draw), bet.gained)
            return
        for layer, health, share in zip(crowd.layers.tolist(), healths.tolist(), crowd.shares.tolist(), strict=True):
            hero = layers.builds[layer].plus(stage.gained)._replace(health=health)
            self._traffic.leaving[after_climbing(hero)] += share
