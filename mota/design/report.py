"""The design report: how a quest's chance depends on health, how best play goes through it, and what it never uses."""

from contextlib import suppress
from functools import singledispatch
from typing import NamedTuple

from mota.coach.key_solver import KeySolver
from mota.coach.playthrough import Playthrough
from mota.coach.searching import played_through
from mota.coach.solver import NotSure
from mota.coach.solvers import solver_for
from mota.design.findings import Finding, Usage, findings_in, things_in
from mota.design.obstacles import (
    by_starting_health,
    evident_obstacle,
    health_solver,
    obstacle_in,
    solved_for_every_health,
)
from mota.design.reach import reaches
from mota.engine.numbers import Stats
from mota.engine.position import Cell
from mota.engine.situation import at_the_entrance
from mota.engine.tiles import Key, Tile
from mota.engine.tower import Tower, TowerWithoutLuck
from mota.language import _
from mota.progress import as_part
from mota.solver.by_health import ByHealth
from mota.solver.floor import Floor, Nodes, members, set_of
from mota.solver.moves.strategy import why_unwinnable
from mota.solver.quest.traffic import Traffic, traffic_in
from mota.solver.steps import Finish


class Verdict(NamedTuple):
    """Of a whole quest, or of one map of keys."""

    chance: float
    best_health: int | None = None  # if it has no luck and can be won
    obstacle: Finding | None = None  # if it cannot be won
    is_proved: bool = True  # if not, that health is only the best known
    is_quick: bool = False  # it comes from the quick search, and the full one may find more


class Use(NamedTuple):
    """A room or a gate, and how often best play takes it."""

    cells: tuple[Cell, ...]  # of what it holds
    tiles: tuple[Tile, ...]
    share: float  # of the games that come to its floor
    is_a_prize: bool  # a room with loot, a relic or a banner


class Loss(NamedTuple):
    """A place where random keys can fall so badly that no chance is left."""

    cell: Cell | None  # of one of those keys. None for the keys at the entrance
    share: float  # of all games


class FloorReport(NamedTuple):
    level: int
    arriving: float  # the share of all games that come to it with a chance left
    hero: Stats  # on arrival: the most usual build, with the mean health
    losses: list[Loss]  # the greatest first
    uses: list[Use]

    @property
    def lost(self) -> float:
        return sum(loss.share for loss in self.losses)


class Report(NamedTuple):
    findings: list[Finding]
    by_health: ByHealth | None = None  # for each starting health. This and the floors are for a quest
    floors: tuple[FloorReport, ...] = ()  # empty if it cannot be won
    route: Playthrough | None = None  # the best, if it has no luck and can be won

    @property
    def all_clear(self) -> str:
        """What may be said if there are no findings. Only best play can show that everything is reached and used."""
        return _("Nothing is unreachable or unused.") if self.floors else _("No fault was found on the maps.")


@singledispatch
def verdict_on(quest: Tower, for_every_health: bool = False) -> Verdict:
    """`for_every_health` is for a caller who wants those odds too, so that nothing is solved twice."""
    if for_every_health:
        chance = by_starting_health(quest).chance_with(quest.hero.health)
    else:
        chance = solver_for(quest).best_score() or 0.0
    return Verdict(chance) if chance else Verdict(0.0, obstacle=obstacle_in(quest))


@verdict_on.register
def _verdict_on_the_finish(tower: TowerWithoutLuck, for_every_health: bool = False) -> Verdict:
    solver = health_solver(tower)
    if not evident_obstacle(tower) and solver.best_score():
        return Verdict(1.0, solver.best.health, is_proved=solver.best.is_proved)
    return Verdict(0.0, obstacle=obstacle_in(tower))


def quick_verdict(tower: Tower) -> Verdict | None:
    """For a tower without luck. None unless the quick search finds a win."""
    if evident_obstacle(tower) or not (finish := health_solver(tower).quick_finish).health:
        return None
    return Verdict(1.0, finish.health, is_proved=finish.is_proved, is_quick=not finish.is_proved)


def evident_verdict(quest: Tower) -> Verdict | None:
    """None unless the maps alone show that it cannot be won."""
    obstacle = evident_obstacle(quest)
    return Verdict(0.0, obstacle=obstacle) if obstacle else None


def verdict_on_a_map(tower: Tower, level: int) -> Verdict:
    """Of a tower of keys, for one attempt."""
    odds = KeySolver(tower).odds(level)
    chance = odds.chance(odds.floor.origin)
    return Verdict(chance, obstacle=None if chance else Finding(why_unwinnable(odds).text(_), level))


def report_of_the_maps(tower: Tower) -> Report:
    """The part that needs no solver."""
    return Report(findings_in(tower, reaches(tower)))


@singledispatch
def report_on(quest: Tower) -> Report:
    within_reach = reaches(quest)
    with as_part(0, 0.6):
        odds, by_health = solved_for_every_health(quest)
    if not by_health.chance_with(quest.hero.health):
        return Report(findings_in(quest, within_reach), by_health)
    with as_part(0.6, 1):
        traffic = traffic_in(quest, odds)
    floors = (_floor_report(level, odds.floor(level), each) for level, each in enumerate(traffic, 1))
    findings = findings_in(quest, within_reach, Usage([set_of(each.entering) for each in traffic], _("best play")))
    return Report(findings, by_health, tuple(floors))


@report_on.register
def _report_on_the_finish(tower: TowerWithoutLuck) -> Report:
    report = report_on_the_route(tower)
    with suppress(NotSure):
        return report._replace(by_health=by_starting_health(tower))
    return report


def report_on_the_route(tower: Tower) -> Report:
    """For a tower without luck. It leaves out the least health that wins, which takes several more searches."""
    return _report_on(tower, health_solver(tower).best)


def quick_report(tower: Tower) -> Report:
    """The same, on the route of the quick search."""
    return _report_on(tower, health_solver(tower).quick_finish)


def _report_on(tower: Tower, best: Finish) -> Report:
    within_reach = reaches(tower)
    if not best.health:
        return Report(findings_in(tower, within_reach))
    route = played_through(at_the_entrance(tower), best.steps)
    end = route.taken[-1].after
    entered = [reach.floor.reached(end.floor(level)) for level, reach in enumerate(within_reach, 1)]
    floors = []
    for level, reach in enumerate(within_reach, 1):
        traffic = Traffic(1.0, {route.arrivals[level]: 1.0})
        traffic.entering.update(dict.fromkeys(members(entered[level - 1]), 1.0))
        floors.append(_floor_report(level, reach.floor, traffic))
    bought = {each.tile for each in route.taken}
    who = _("best play") if best.is_proved else _("the best known route")
    return Report(findings_in(tower, within_reach, Usage(entered, who, bought)), None, tuple(floors), route)


def _floor_report(level: int, floor: Floor, traffic: Traffic) -> FloorReport:
    arriving = sum(traffic.arriving.values())
    health = sum(hero.health * share for hero, share in traffic.arriving.items()) / arriving
    builds = dict.fromkeys((hero.build for hero in traffic.arriving), 0.0)
    for hero, share in traffic.arriving.items():
        builds[hero.build] += share
    usual = max(builds, key=builds.__getitem__)._replace(health=round(health))

    lost: dict[Cell | None, float] = {}
    for rooms, share in traffic.lost.items():
        cell = _a_random_key(floor, rooms)
        lost[cell] = lost.get(cell, 0) + share * traffic.share_of_all
    losses = sorted(map(Loss._make, lost.items()), key=lambda loss: -loss.share)

    uses = []
    for node in members(floor.stocked | floor.gates):
        cells = things_in(floor, 1 << node)
        share = min(1.0, traffic.entering.get(node, 0) / arriving)
        uses.append(Use(cells, tuple(map(floor.origin.at, cells)), share, bool(floor.rewarding & 1 << node)))
    return FloorReport(level, traffic.share_of_all, usual, losses, uses)


def _a_random_key(floor: Floor, rooms: Nodes) -> Cell | None:
    if rooms == floor.start:
        return None
    keys = (cell for cell in floor.loot_cells_in(rooms) if floor.origin.holds(cell, Key))
    return next(cell for cell in keys if floor.origin.at(cell).colour is None)
