"""A quest's chance for every starting health. One solve gives them all."""

from collections import deque
from functools import lru_cache

from mota.engine.quest import MAX_NUMBER
from mota.engine.situation import at_the_entrance
from mota.engine.tower import Tower
from mota.solver.budget import TooBig
from mota.solver.by_health import ByHealth
from mota.solver.quest.odds import QuestOdds

_odds_of = lru_cache(maxsize=2)(QuestOdds)  # so that a change of the health alone solves nothing again
_too_big: deque[Tower] = deque(maxlen=2)  # so that a solve that has failed is not tried for each question


def with_health(quest: Tower, health: int) -> Tower:
    return quest._replace(hero=quest.hero._replace(health=health))


def solved_for_every_health(quest: Tower) -> tuple[QuestOdds, ByHealth]:
    """More health opens more ways to play. If those are too many, it stops a little above the quest's own health."""
    healthiest = with_health(quest.unlabelled, MAX_NUMBER)
    if healthiest not in _too_big:
        try:
            return _solved(healthiest)
        except TooBig:
            _too_big.append(healthiest)
    return _solved(quest.unlabelled)


def by_starting_health(quest: Tower) -> ByHealth:
    return solved_for_every_health(quest)[1]


def _solved(quest: Tower) -> tuple[QuestOdds, ByHealth]:
    odds = _odds_of(quest)
    return odds, odds.by_health(at_the_entrance(quest)).rising_up_to(MAX_NUMBER)
