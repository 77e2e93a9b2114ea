"""What the planners have in common. A planner decides how to play one attempt at a floor.

The player can restart a floor at any time, so the way with the best chance is not always the quickest. To trade the one
against the other, the planner is told that clearing the floor earns a reward, which is counted in moves. It then gives
each choice a cost: the moves that this attempt will still take on average, minus the reward times the chance of earning
it. The planner always takes the choice with the lowest cost.

When the reward equals the expected moves of the whole floor, restarts included, those choices clear the floor in the
fewest moves. `strategy` searches for that reward.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from enum import Enum, auto
from math import inf
from typing import NamedTuple, Protocol

from mota.engine.position import RESTART, Cell, Position
from mota.engine.routes import cells_along
from mota.engine.tiles import NO_KEYS, Colour, Colours, Gate, Key, Tile
from mota.solver.budget import Budget, spend

RESTART_COST = 1.0  # a restart takes one move, and ends the attempt without the reward


class Aim(Enum):
    COLLECT = auto()
    BET = auto()
    LEAVE = auto()
    RESTART = auto()


class Plan(NamedTuple):
    """The moves that the player should make now, up to the next point where there is something to decide."""

    aim: Aim
    letters: str  # one for each move
    price: Colours = NO_KEYS  # the keys that it spends
    loot: tuple[Tile, ...] = ()  # what the player gets for making the bet
    saving: float = inf  # how many moves it saves on average, compared with the next best choice
    health: int = 0  # the health that it costs, in a quest
    bombs: int = 0  # the bombs that it spends, in a quest
    gold: int = 0  # the gold that it spends, in a castle
    # This is the key that the plan goes to fetch. The player may walk over other keys on the way, but the planner does
    # not count those until a later plan names them.
    pickup: Cell | None = None
    # This makes the next plan. It takes the position after this one, in which the player has picked up only the keys
    # that plans have named. It is None if this plan ends the attempt.
    then: "Callable[[Position], Plan] | None" = None


class Planner(Protocol):
    """Plans one attempt, which begins at the position that the planner was made for."""

    def weigh(self, reward: float) -> float:
        """Works out the best choices afresh for this reward, and returns the cost of the attempt from its beginning."""

    def first_plan(self) -> Plan: ...

    def cost_at(self, position: Position, budget: Budget) -> float:
        """Returns the cost from a later position, for the reward that `weigh` was last given.

        The caller must have entered `budget` already.
        """


def restart_plan(cost_of_going_on: float = inf) -> Plan:
    return Plan(Aim.RESTART, RESTART, saving=cost_of_going_on - RESTART_COST)


def saving_of_best(costs: list[float]) -> float:
    """Returns how much less the best choice costs than the second best. A restart is always one of the choices."""
    best, second = sorted([*costs, RESTART_COST])[:2]
    return second - best


def rehearsed_moves(fresh: Position, first_plan: Plan, weights: Colours) -> float:
    """Counts the moves that it really takes to clear the floor, by following the plans for every luck with the keys.

    They are the average moves of one attempt, divided by its chance to win.
    """
    moves = 0.0
    chance = 0.0
    plans = {fresh: first_plan}
    shares = {fresh: 1.0}  # the chance of coming to each position
    while plans:
        next_plans = {}
        next_shares: defaultdict[Position, float] = defaultdict(float)
        for position, plan in plans.items():
            spend(steps=len(position.rows) * len(position.rows[0]))
            moves += shares[position] * len(plan.letters)
            if plan.aim is Aim.LEAVE:
                chance += shares[position]
            if plan.then:
                for after, luck in _outcomes(position, plan, weights):
                    next_shares[after] += shares[position] * luck
                    if after not in next_plans:
                        next_plans[after] = plan.then(after)
        plans = next_plans
        shares = next_shares
    return moves / chance


def _outcomes(position: Position, plan: Plan, weights: Colours) -> Iterator[tuple[Position, float]]:
    """Yields each position that the plan can lead to, with its chance."""
    for cell in cells_along(position.player, plan.letters):
        position = position.opened(cell) if position.holds(cell, Gate) else position._replace(player=cell)
    if not plan.pickup:
        yield position, 1.0
        return
    key = position.at(plan.pickup)
    assert isinstance(key, Key)
    shares = key.shares(weights)
    for colour, share in zip(Colour, shares, strict=True):
        if share:
            yield position.picked_up(plan.pickup, colour), share / sum(shares)
