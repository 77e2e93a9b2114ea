"""Picks a planner for a floor of keys, and finds the reward at which it plays best.

There are two goals. For "moves", the strategy clears the floor in the fewest moves on average, restarts included. For
"odds", it gives each attempt the best chance, and saves moves only where that costs no chance.
"""

from contextlib import suppress
from math import isclose
from operator import attrgetter
from typing import NamedTuple

from mota.engine.position import Position
from mota.engine.routes import nearest
from mota.engine.tiles import Door, Loot, Stairs
from mota.problems import N_, Problem
from mota.progress import as_part, report_progress
from mota.solver.budget import Budget, TooBig
from mota.solver.floor import Floor
from mota.solver.moves.by_bets import BetPlanner
from mota.solver.moves.by_keys import KeyPlanner
from mota.solver.moves.plans import RESTART_COST, Aim, Plan, Planner, rehearsed_moves, restart_plan
from mota.solver.moves.walks import find_errands, nearest_stop, without_useless_keys
from mota.solver.odds import Odds, require_contest

# To play for the best chance, the reward is PRICELESS divided by that chance. It is so high that real moves then
# matter only between choices that have the same chance.
PRICELESS = 1e9
_LARGEST_REWARD = 1e280  # this can still be multiplied by a colour's weight without overflowing a float
_CLOSE_ENOUGH = 1e-7  # the search for the reward ends when an attempt's cost is within this many moves of 0
_USUAL_SWEEPS = 9  # how often that search usually fills the tables. Only the progress depends on it

# The work of the planner by keys can double with each key. A floor is large if it has more than _FEW_KEYS keys, and
# also more than _FEW_KEYS_AND_DOORS keys and doors together. There the planner finishes only if the floor is little
# more than one corridor. So it gets just enough of the budget for a corridor, and gives up quickly on anything else.
_FEW_KEYS = 12
_FEW_KEYS_AND_DOORS = 20
_SHARE_FOR_A_CORRIDOR = 1 / 1000

_COSTS_KEPT = 20_000
_MOST_ERRANDS = 4  # each errand can double the number of stages


def why_unwinnable(odds: Odds) -> Problem:
    if odds.floor.stairs_are_cut_off:
        return Problem(N_("cannot be won: walls cut the stairs off from the start"))
    return Problem(N_("cannot be won: no luck gives enough keys for the doors before the stairs"))


class _OpenWay(NamedTuple):
    """The planner for a large floor on which the player can walk to the stairs without opening a door."""

    route: str

    def weigh(self, reward: float) -> float:
        return len(self.route) - reward

    def first_plan(self) -> Plan:
        return Plan(Aim.LEAVE, self.route)

    def cost_at(self, position: Position, budget: Budget) -> float:
        way = nearest(position, set(position.cells(Stairs)))
        assert way, "an open way stays open"
        return len(way[1]) - len(self.route)


class _Search(NamedTuple):
    """A planner that has listed its choices within the budget, and the work that this took."""

    planner: Planner
    states: int
    exact_walks: bool = True


class _Rated(NamedTuple):
    """A planner whose reward has been found, and the moves that it takes on average to clear the floor."""

    expected_moves: float
    reward: float  # the one that the planner's tables are now filled for
    planner: Planner


class Strategy:
    def __init__(self, odds: Odds, goal: str = "moves") -> None:
        """Raises TooBig if finding the moves is too much work, even if the chance alone could be found."""
        self.odds = odds
        self.fresh = odds.floor.origin
        with as_part(0, 0.2):
            self.chance = odds.chance(self.fresh)
        self.states = 0
        self._goal = goal
        self._costs: dict[Position, float] = {}
        with as_part(0.2, 1):
            self._best = self._solve() if self.chance else None

    @property
    def expected_moves(self) -> float | None:
        """The average moves that clearing the floor takes, restarts included. It is None if the floor cannot be won."""
        return self._best.expected_moves if self._best else None

    @property
    def is_optimal(self) -> bool:
        """Whether it is proved that no strategy does better."""
        if not self._best or isinstance(self._best.planner, KeyPlanner):
            return True
        # No strategy can take fewer moves than the walk to the stairs if every door were open.
        passable = self.fresh.walkable() | set(self.fresh.cells(Door))
        stairs = nearest_stop(self.fresh.player, set(self.fresh.cells(Stairs)), passable)
        return isclose(self._best.expected_moves, len(stairs.route))

    def first_plan(self, position: Position) -> Plan:
        """Returns the plan with which to begin from this position.

        For the start of the floor, the answer is ready. From any other position, this solves what is left as a floor of
        its own, which takes time.
        """
        if not self._best:
            raise why_unwinnable(self.odds)
        if position == self.fresh:
            return self._best.planner.first_plan()
        reward = self._best.reward
        searches = self._searches(position, by_keys=isinstance(self._best.planner, KeyPlanner))
        if not searches:
            return restart_plan()
        return min(searches, key=lambda search: search.planner.weigh(reward)).planner.first_plan()

    def moves_from(self, position: Position) -> float:
        """Returns the average moves that it still takes to clear the floor. The strategy's goal must be "moves"."""
        if not self._best:
            raise why_unwinnable(self.odds)
        if position not in self._costs:
            if len(self._costs) >= _COSTS_KEPT:
                self._costs.clear()
            with Budget(self.odds.limit) as budget:
                self._costs[position] = self._best.planner.cost_at(position, budget)
        return self._best.expected_moves + min(self._costs[position], RESTART_COST)

    def _solve(self) -> _Rated:
        if PRICELESS / self.chance > _LARGEST_REWARD:
            raise TooBig(self.odds.limit)
        rated = []
        with as_part(0, 0.4):
            searches = self._searches(self.fresh, by_keys=True)
        for search in searches:
            self.states = max(self.states, search.states)
            with suppress(TooBig), as_part(0.4, 1):
                rated.append(self._rate(search))
        if not rated:
            raise TooBig(self.odds.limit)
        return min(rated, key=attrgetter("expected_moves"))

    def _searches(self, position: Position, by_keys: bool) -> list[_Search]:
        """Returns planners of the best kind that fits the budget, for the caller to compare.

        A floor with errands gets two planners by bets: one that may skip the errands, and one that takes their keys
        with all the others. The second can do better, because an errand must always be begun at the same key.
        """
        origin = without_useless_keys(position)
        if by_keys and (search := self._by_keys(origin)):
            return [search]
        if way := nearest(origin, set(origin.cells(Stairs))):
            return [_Search(_OpenWay(way[1]), states=0)]
        require_contest(origin)
        floors = [Floor(origin)]
        if errands := find_errands(floors[0])[:_MOST_ERRANDS]:
            floors.append(Floor(origin, errands))
        return [search for floor in floors if (search := self._by_bets(floor))]

    def _by_keys(self, origin: Position) -> _Search | None:
        keys = len(origin.cells(Loot))
        doors = len(origin.cells(Door))
        if keys <= _FEW_KEYS or keys + doors <= _FEW_KEYS_AND_DOORS:
            budget = Budget(self.odds.limit)
        else:
            budget = Budget(int(self.odds.limit * _SHARE_FOR_A_CORRIDOR))
        with suppress(TooBig), budget:
            return _Search(KeyPlanner(origin, self.odds.weights), budget.spent)
        return None

    def _by_bets(self, floor: Floor) -> _Search | None:
        for exact_walks in (True, False):
            with suppress(TooBig), Budget(self.odds.limit) as budget:
                return _Search(BetPlanner(floor, self.odds.weights, exact_walks), budget.spent, exact_walks)
        return None

    def _rate(self, search: _Search) -> _Rated:
        """Finds the reward that suits the goal, and the expected moves of the planner at that reward."""
        planner = search.planner
        reward = PRICELESS / self.chance
        moves_of_surest_attempt = planner.weigh(reward) + PRICELESS
        moves = moves_of_surest_attempt / self.chance
        if self._goal == "moves":
            moves = reward = _break_even(planner, moves, self.chance)
        if not search.exact_walks:
            # The tables took every door to be open and so counted too few moves. Count what their plans really take.
            with Budget(self.odds.limit):
                moves = rehearsed_moves(self.fresh, planner.first_plan(), self.odds.weights)
        return _Rated(moves, reward, planner)


def _break_even(planner: Planner, reward: float, slope: float) -> float:
    """Lowers the reward until a fresh attempt costs 0, and returns it. That reward is the floor's expected moves.

    This is the secant method. As the reward rises, the cost of an attempt falls along straight pieces, each steeper
    than the one before, because the slope is the chance that the attempt wins. So every guess stays at or above the
    answer, and once two guesses lie on the same piece as the answer, the next one hits it.
    """
    cost = planner.weigh(reward)
    sweeps = 1
    while cost < -_CLOSE_ENOUGH:
        report_progress(min(1, sweeps / _USUAL_SWEEPS))
        lower = reward + cost / slope
        lower_cost = planner.weigh(lower)
        slope = (lower_cost - cost) / (reward - lower)
        reward = lower
        cost = lower_cost
        sweeps += 1
    return reward + cost / slope
