"""How to play a floor in the fewest expected moves, or with the best chance per attempt."""

from mota.engine.position import Position
from mota.problems import N_, Problem
from mota.solver import rehearsal
from mota.solver.budget import Budget, Progress, TooBig, quietly
from mota.solver.costs import Costs
from mota.solver.odds import Odds
from mota.solver.plans import Aim, Bookmark, Plan, plan_from
from mota.solver.walks import Walks

# With clearing the floor worth this many moves an attempt, moves only break ties between equal chances.
PRICELESS = 1e9
USUAL_SWEEPS = 9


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
        self.is_optimal = True  # False on a map with too many loops to weigh every walk
        self._from_start: Costs | None = None
        if self._floor.start & self._floor.by_exit:
            self.expected_moves = len(self._walks.to_stairs(self._floor.fresh.player, self._floor.start).route)
        elif self.chance and PRICELESS / self.chance < 1e280:
            try:
                self.expected_moves = self._solve(goal, progress)
            except TooBig:
                self._walks, self.is_optimal = Walks(odds.floor, exact=False), False
            if not self.is_optimal:
                self.expected_moves = self._solve(goal, progress)

    def _solve(self, goal: str, progress: Progress) -> float:
        fresh, budget = self._floor.fresh, Budget(self.odds.limit, lambda share: progress(0.2 + 0.3 * share))
        self._from_start = costs = Costs(self.odds, self._walks, fresh, budget)
        self.states = budget.spent
        moves = self._settle(costs, goal, progress)
        # With rough distances the tables promise too little, so count what their choices really take.
        return moves if self.is_optimal else rehearsal.expected_moves(fresh, _opening(costs), self.odds.weights, budget)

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

    def first_plan(self, position: Position, progress: Progress = quietly) -> Plan:
        """From the start of the floor this is instant. From anywhere else it solves what is left of the floor."""
        floor, costs = self._floor, self._from_start
        if (reached := floor.reached(position)) & floor.by_exit:
            return Plan(Aim.LEAVE, self._walks.to_stairs(position.player, reached).route)
        if costs is None:
            raise why_unwinnable(self.odds)
        if position != floor.fresh:
            reward, costs = costs.reward, Costs(self.odds, self._walks, position, Budget(self.odds.limit, progress))
            costs.sweep(reward)
        return plan_from(position, _opening(costs))


def _opening(costs: Costs) -> Bookmark:
    return Bookmark(costs, costs.first_stage, costs.first_haul)
