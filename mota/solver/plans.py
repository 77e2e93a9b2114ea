"""Reads the next thing to do off the cost tables."""

from enum import Enum, auto
from math import inf
from operator import itemgetter, le
from typing import NamedTuple

from mota.engine.position import RESTART, Position
from mota.engine.routes import nearest
from mota.solver.bets import Bet
from mota.solver.costs import RESTART_COST, Costs, Haul
from mota.solver.hands import column
from mota.solver.stages import Stage


class Aim(Enum):
    COLLECT = auto()
    BET = auto()
    LEAVE = auto()
    RESTART = auto()


class Bookmark(NamedTuple):
    """Where in the tables an attempt has got to."""

    costs: Costs
    stage: Stage
    haul: Haul
    taken: int = 0  # the haul's keys picked up so far


class Plan(NamedTuple):
    """The moves up to the next point where there is something to decide."""

    aim: Aim
    letters: str
    bet: Bet | None = None
    saving: float = inf  # expected moves, against the next best choice
    then: Bookmark | None = None  # None if the plan ends the attempt


def plan_from(position: Position, bookmark: Bookmark) -> Plan:
    costs, stage, haul, taken = bookmark
    options = [*sorted(_options(position, bookmark), key=itemgetter(0)), (inf, None), (inf, None)]
    (cost, bet), (second, _) = options[:2]
    if cost >= RESTART_COST:
        return Plan(Aim.RESTART, RESTART, saving=cost - RESTART_COST)
    if bet is None:
        return Plan(Aim.COLLECT, haul.stops[taken + 1].route, then=bookmark._replace(taken=taken + 1))
    approach = nearest(position, [costs.floor.door_cell(bet.doors[0])])
    assert approach, "a bet on offer begins within reach"
    letters = approach[1] + costs.way_in(bet)
    if bet.wins:
        return Plan(Aim.LEAVE, letters, bet)
    return Plan(Aim.BET, letters, bet, min(second, RESTART_COST) - cost, Bookmark(costs, *costs.follow(stage, bet)))


def _options(position: Position, bookmark: Bookmark) -> list[tuple[float, Bet | None]]:
    """Each choice with its cost. None stands for the haul's next key."""
    (costs, stage, haul, taken), hand = bookmark, column(position.keys)
    if taken == len(haul.stops) - 1:
        return list(costs.choices(stage, haul, hand))
    dashes = [
        (moves - costs.reward, bet) for bet, moves in haul.dashes[taken] if all(map(le, bet.price, position.keys))
    ]
    return [(float(costs.along(haul, taken)[1][0, hand]), None), *dashes]
