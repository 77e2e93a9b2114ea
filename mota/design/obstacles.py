"""A quest's chance for every starting health, and why it cannot be won: on which floor, and what stops the hero."""

from bisect import bisect_left
from collections import deque
from contextlib import suppress
from functools import lru_cache, singledispatch

from mota.coach.health_solver import HealthSolver
from mota.coach.searching import LeastHealth
from mota.coach.solver import NotSure
from mota.coach.solvers import solver_for
from mota.design.findings import Finding, thing_at, why_it_stops
from mota.design.reach import Reach, reaches
from mota.engine.legend import Legend
from mota.engine.quest import MAX_NUMBER
from mota.engine.situation import at_the_entrance
from mota.engine.tiles import Stairs
from mota.engine.tower import Tower, TowerWithoutLuck
from mota.language import _
from mota.problems import N_
from mota.progress import standing_at
from mota.solver.budget import TooBig
from mota.solver.by_health import ByHealth
from mota.solver.floor import Floor, members
from mota.solver.quest.odds import QuestOdds

_odds_of = lru_cache(maxsize=2)(QuestOdds)  # so that a change of the health alone solves nothing again
_health_solver = lru_cache(maxsize=2)(HealthSolver)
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


@singledispatch
def by_starting_health(quest: Tower) -> ByHealth:
    return solved_for_every_health(quest)[1]


@by_starting_health.register
def _least_starting_health(tower: TowerWithoutLuck) -> ByHealth:
    if by_health := health_solver(tower).proved_by_health(at_the_entrance(tower)):
        return by_health
    raise NotSure(N_("the least health that wins could not be proved"))


def least_that_wins(tower: Tower) -> LeastHealth:
    """For a tower without luck."""
    if evident_obstacle(with_health(tower, MAX_NUMBER)):
        return LeastHealth(0, is_proved=True)
    return health_solver(tower).least_health(at_the_entrance(tower))


def health_solver(tower: Tower) -> HealthSolver:
    """One serves all the questions about a tower."""
    return _health_solver(tower.unlabelled._replace(route=tower.route))


def _solved(quest: Tower) -> tuple[QuestOdds, ByHealth]:
    odds = _odds_of(quest)
    return odds, odds.by_health(at_the_entrance(quest)).rising_up_to(MAX_NUMBER)


def obstacle_in(tower: Tower) -> Finding:
    """For a quest whose chance is 0. If the maps alone show that, an earlier obstacle is not worth a long search."""
    evident = evident_obstacle(tower)

    def is_hopeless_up_to(level: int) -> bool:
        with suppress(NotSure):
            return not solver_for(tower._replace(floors=level)).can_be_won(is_quick=evident is not None)
        return False

    with standing_at(0):  # it solves several towers, and cannot tell how many
        level = 1 + bisect_left(range(1, evident.level if evident else tower.floors), True, key=is_hopeless_up_to)
        return _obstacle_on(level, tower)._replace(level=level)


def evident_obstacle(tower: Tower) -> Finding | None:
    """One that the maps alone show. It needs no solver, so it is known even of a quest that is too big to solve."""
    for level, reach in enumerate(reaches(tower), 1):
        if obstacle := _evident_on(reach):
            return obstacle._replace(level=level)
    return None


def _evident_on(reach: Reach) -> Finding | None:
    floor = reach.floor
    stairs = tuple(floor.origin.cells(Stairs))
    if floor.stairs_are_cut_off:
        return Finding(_("walls cut the stairs off from the start."), cells=stairs)
    if _needs_two_relics(floor):
        return Finding(_("every way to the stairs leads over two relics, and only one can be taken."), cells=stairs)
    if stops := [gate for gate in reach.cheapest_way_up() if not reach.can_pass(gate)]:
        return Finding(_("{reason}.").format(reason=why_it_stops(reach, stops[0])), cells=(floor.entry[stops[0]],))
    return None


def _obstacle_on(level: int, tower: Tower) -> Finding:
    """It looks first for what no health would mend. Then it tries more health, and then free doors too."""
    so_far = tower._replace(floors=level, route="")
    reach = reaches(with_health(so_far, MAX_NUMBER))[-1]
    if obstacle := _evident_on(reach):
        return obstacle
    by_health = ByHealth((), (), known_to=0)
    with suppress(NotSure):
        by_health = by_starting_health(so_far)
    if least := by_health.least_for(0):
        return _too_little_health(reach, _health_needed(tower, least))
    text = _("the hero cannot pay for any way to the stairs.")
    if by_health.known_to == MAX_NUMBER:
        with suppress(TooBig):
            text = _what_health_cannot_buy(with_health(so_far, MAX_NUMBER), reach)
    return Finding(text, cells=tuple(reach.floor.origin.cells(Stairs)))


def _what_health_cannot_buy(tower: Tower, reach: Reach) -> str:
    with_free_doors = tower._replace(legend=Legend(tower.legend.own_tiles, 0, tower.legend.goes_down))
    if not solver_for(with_free_doors).can_be_won():
        return _("no play makes the hero strong enough for the monsters on the way.")
    if any(reach.keys_below):
        return _("there are too few keys for the doors, however the hero plays. No key can be carried upstairs.")
    return _("there are too few keys for the doors, however the hero plays.")


def _health_needed(tower: Tower, for_this_floor: int) -> str:
    """The floors above need health too, so the figure is for the whole quest wherever that has one."""
    health = tower.hero.health
    with suppress(TooBig):
        if least := by_starting_health(tower).least_for(0):
            text = _("The whole tower needs at least {least:,} health at the start, not {health:,}.")
            return text.format(least=least, health=health)
    text = _("Just to pass this floor takes at least {least:,} health at the start, not {health:,}.")
    return text.format(least=for_this_floor, health=health)


def _needs_two_relics(floor: Floor) -> bool:
    others = floor.everything & ~floor.relics
    ways = (floor.spread(floor.start, through=others | 1 << relic) for relic in members(floor.relics))
    return bool(floor.relics) and not any(way & floor.by_stairs for way in ways)


def _too_little_health(reach: Reach, needed: str) -> Finding:
    text = _("the hero runs out of health.") + " " + needed
    tolls = {gate: toll for gate in reach.cheapest_way_up() if (toll := reach.least_toll(gate))}
    if not tolls:
        return Finding(text, cells=tuple(reach.floor.origin.cells(Stairs)))
    dearest = max(tolls, key=tolls.__getitem__)
    cell = reach.floor.entry[dearest]
    gate = _("The costliest obstacle on the cheapest way up is {thing}, which takes at least {toll:,}.")
    return Finding(f"{text} {gate.format(thing=thing_at(reach.floor, cell), toll=tolls[dearest])}", cells=(cell,))
