"""How to play a floor in the fewest expected moves, or with the best chance per attempt."""

from collections.abc import Generator
from enum import Enum, auto
from math import inf
from operator import le
from typing import NamedTuple

from mota.engine.position import RESTART, Position
from mota.problems import N_, Problem
from mota.solver.bets import Bet
from mota.solver.budget import Budget, Progress, quietly
from mota.solver.costs import RESTART_COST, Costs, Haul
from mota.solver.hands import column
from mota.solver.odds import Odds
from mota.solver.walks import Walks

# With clearing the floor worth this many moves an attempt, moves only break ties between equal chances.
PRICELESS = 1e9
USUAL_SWEEPS = 9


class Aim(Enum):
    COLLECT = auto()
    BET = auto()
    LEAVE = auto()
    GIVE_UP = auto()  # the attempt could still be won, but a fresh one is quicker
    LOST = auto()


class Plan(NamedTuple):
    """The moves up to the next point where there is something to decide."""

    aim: Aim
    letters: str
    bet: Bet | None = None
    saving: float = inf  # expected moves, against the next best choice


Plans = Generator[Plan, Position, None]


def why_unwinnable(odds: Odds) -> Problem:
    if not odds.floor.useful & odds.floor.by_exit:
        return Problem(N_("cannot be won: walls cut the stairs off from the start"))
    return Problem(N_("cannot be won: no luck gives enough keys for the doors before the stairs"))


class Strategy:
    def __init__(self, odds: Odds, goal: str = "moves", progress: Progress = quietly) -> None:
        self.odds, self._floor, self._walks = odds, odds.floor, Walks(odds.floor)
        self.chance = odds.chance(self._floor.fresh, lambda share: progress(0.2 * share))
        self.expected_moves: float | None = None
        self.states = 0
        self._from_start: Costs | None = None
        if self._floor.start & self._floor.by_exit:
            self.expected_moves = len(self._walks.to_stairs(self._floor.fresh.player, self._floor.start).route)
        elif self.chance and PRICELESS / self.chance < 1e280:
            budget = Budget(odds.limit, lambda share: progress(0.2 + 0.3 * share))
            self._from_start = Costs(odds, self._walks, self._floor.fresh, budget)
            self.states = budget.spent
            self.expected_moves = self._settle(self._from_start, goal, progress)

    def _settle(self, costs: Costs, goal: str, progress: Progress) -> float:
        """Find the reward at which a fresh attempt breaks even: that is a floor's expected moves.

        The attempt's cost is concave and piecewise linear in the reward, so secants close in from above and end on it.
        """

        def attempt_cost(reward: float) -> float:
            costs.sweep(reward)
            return float(costs.along(costs.first_haul)[0][0, 0])

        reward = (attempt_cost(PRICELESS / self.chance) + PRICELESS) / self.chance
        if goal == "odds":
            return reward
        cost, slope, sweeps = attempt_cost(reward), self.chance, 2
        while cost < -1e-7:
            progress(0.5 + 0.5 * min(1, sweeps / USUAL_SWEEPS))
            lower = reward + cost / slope
            lower_cost = attempt_cost(lower)
            reward, cost, slope, sweeps = lower, lower_cost, (lower_cost - cost) / (reward - lower), sweeps + 1
        return reward + cost / slope

    def attempt(self, position: Position, progress: Progress = quietly) -> tuple[Plan, Plans]:
        """The first plan for the rest of an attempt, and a generator to be sent the position that each plan leads to.

        From the start of the floor this is instant. From anywhere else it solves what is left of the floor.
        """
        plans = self._plans(position, progress)
        return next(plans), plans

    def _plans(self, position: Position, progress: Progress) -> Plans:
        floor, costs = self._floor, self._from_start
        if (reached := floor.reached(position)) & floor.by_exit:
            yield Plan(Aim.LEAVE, self._walks.to_stairs(position.player, reached).route)
            return
        if costs is None:
            raise why_unwinnable(self.odds)
        if position != floor.fresh:
            reward, costs = costs.reward, Costs(self.odds, self._walks, position, Budget(self.odds.limit, progress))
            costs.sweep(reward)
        stage, haul, taken = costs.first_stage, costs.first_haul, 0
        while True:
            hand, bet = column(position.keys), None
            options: list[tuple[float, Bet | None]]
            if taken < len(haul.stops) - 1:
                options = [(float(costs.along(haul, taken)[1][0, hand]), None)]
                affordable = (dash for dash in haul.dashes[taken] if all(map(le, dash[0].price, position.keys)))
                options += [(moves - costs.reward, dash) for dash, moves in affordable]
            else:
                options = list(costs.choices(stage, haul, hand))
            options.sort(key=lambda option: option[0])
            (cost, bet), (second, _) = [*options, (inf, None), (inf, None)][:2]
            if cost >= RESTART_COST:
                yield Plan(Aim.GIVE_UP if self.odds.chance(position) else Aim.LOST, RESTART, saving=cost - RESTART_COST)
                return
            if bet is None:
                taken += 1
                position = yield Plan(Aim.COLLECT, haul.stops[taken].route)
            elif bet.wins:
                yield Plan(Aim.LEAVE, self._through(bet, position, haul), bet)
                return
            else:
                letters = self._through(bet, position, haul)
                (stage, haul), taken = costs.follow(stage, bet), 0
                position = yield Plan(Aim.BET, letters, bet, min(second, RESTART_COST) - cost)

    def _through(self, bet: Bet, position: Position, haul: Haul) -> str:
        approach = self._walks.route(position.player, haul.loops, bet.doors[0])
        return approach + self._walks.stops(bet, Budget())[0].route
