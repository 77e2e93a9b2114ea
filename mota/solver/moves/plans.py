"""What the planners have in common.

A planner gives each choice a cost: the moves still to be made in this attempt, less a reward times the chance of
earning it by clearing the floor. With the reward at one floor's expected moves, the cheapest choice climbs fastest.
"""

from collections.abc import Callable
from enum import Enum, auto
from math import inf
from typing import NamedTuple, Protocol

from mota.engine.position import RESTART, Cell, Position
from mota.engine.tiles import NO_KEYS, Colours, Tile
from mota.solver.budget import Budget

RESTART_COST = 1.0  # its own move, and no reward


class Aim(Enum):
    COLLECT = auto()
    BET = auto()
    LEAVE = auto()
    RESTART = auto()


class Plan(NamedTuple):
    """The moves up to the next point where there is something to decide."""

    aim: Aim
    letters: str
    price: Colours = NO_KEYS
    loot: tuple[Tile, ...] = ()  # the keys that a bet is for
    saving: float = inf  # expected moves, against the next best choice
    health: int = 0  # that it costs, in a quest
    bombs: int = 0
    pickup: Cell | None = None  # the key that it counts on. Others that it treads on stay out of the reckoning
    then: "Callable[[Position], Plan] | None" = None  # given the keys counted on; None if the plan ends the attempt


class Planner(Protocol):
    """Plans one attempt, from the position that it was made for."""

    def weigh(self, reward: float) -> float:
        """Choose anew for this reward, and return the cost of the first position."""

    def first_plan(self) -> Plan: ...

    def cost_at(self, position: Position, budget: Budget) -> float:
        """Of any later position, at the reward last weighed. `budget` is the one in force."""


def restart_plan(cost_of_going_on: float = inf) -> Plan:
    return Plan(Aim.RESTART, RESTART, saving=cost_of_going_on - RESTART_COST)


def saving_of_best(costs: list[float]) -> float:
    best, second = sorted([*costs, RESTART_COST])[:2]
    return second - best
