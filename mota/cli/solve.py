"""`mota solve`, for each kind of tower."""

import json
from argparse import Namespace
from contextlib import suppress
from functools import singledispatch
from typing import NamedTuple

from mota.cli.common import chosen_tower, progress_line
from mota.cli.report import report_json, report_text
from mota.coach.health_solver import HealthSolver
from mota.coach.playthrough import winning_steps
from mota.coach.searching import played_through
from mota.coach.solver import NotSure
from mota.design.findings import STALE_ROUTE, Finding
from mota.design.obstacles import health_solver
from mota.design.report import Report, Verdict, evident_verdict, report_of_the_maps, report_on, verdict_on
from mota.engine.position import Rows
from mota.engine.rules import MOVE_LIMIT
from mota.engine.situation import at_the_entrance
from mota.engine.tiles import Colours
from mota.engine.tower import Quest, Tower, TowerWithoutLuck
from mota.figures import exactly, percent
from mota.formats.towers import route_lines
from mota.problems import complain
from mota.progress import as_part
from mota.solver.budget import TooBig
from mota.solver.moves.strategy import Strategy, why_unwinnable
from mota.solver.odds import Odds

INTERRUPTED = 130  # the exit status after Ctrl-C

Fields = dict[str, object]  # of the JSON


class Rating(NamedTuple):
    """The fields are those of the JSON."""

    win_chance: float | None
    expected_moves: float | None = None
    optimal: bool = False
    why_unwinnable: str | None = None
    why_unsolved: str | None = None

    def sentence(self) -> str:
        if not self.win_chance:
            return str(self.why_unwinnable or self.why_unsolved)
        chance = f"best chance {exactly(self.win_chance)} ({percent(self.win_chance)})"
        if self.expected_moves is None:
            return f"{chance}; the moves are {self.why_unsolved}"
        bound = "" if self.optimal else "at most "
        return f"{chance}, {bound}{self.expected_moves:,.2f} expected moves"


def rate(floor_map: Rows, weights: Colours) -> Rating:
    odds = Odds(floor_map, weights)
    chance = None
    try:
        with as_part(0, 0.2):
            chance = odds.chance(odds.floor.origin)
        with as_part(0.2, 1):
            strategy = Strategy(odds)
    except TooBig as problem:
        return Rating(chance, why_unsolved=problem.text())
    if not chance:
        return Rating(chance, optimal=True, why_unwinnable=why_unwinnable(odds).text())
    return Rating(chance, strategy.expected_moves, strategy.is_optimal)


def solve(options: Namespace) -> int:
    return _solve(chosen_tower(options.TOWER), options)


@singledispatch
def _solve(tower: Tower, options: Namespace) -> int:
    known: dict[Rows, Rating] = {}
    for number, floor_map in enumerate(tower.maps, 1):
        if floor_map not in known:
            with progress_line(f"Solving map {number} of {len(tower.maps)}"):
                known[floor_map] = rate(floor_map, tower.weights)
        rating = known[floor_map]
        if rating.win_chance is None:
            complain(f"{options.TOWER}: map {number}: {rating.why_unsolved}")
        elif not options.json:
            print(f"Map {number}: {rating.sentence()}", flush=True)
    report = report_of_the_maps(tower) if options.report else None
    _print([], {"maps": [known[floor_map]._asdict() for floor_map in tower.maps]}, report, tower, options)
    return 2 if any(rating.win_chance is None for rating in known.values()) else 0


@_solve.register
def _solve_quest(tower: Quest, options: Namespace) -> int:
    with progress_line("Solving the quest"):
        try:
            report = report_on(tower) if options.report else None
            verdict = verdict_on(tower, for_every_health=options.report)
        except TooBig as problem:
            if not (evident := evident_verdict(tower)):
                raise problem.within(options.TOWER) from None
            verdict = evident
            report = report_of_the_maps(tower) if options.report else None
    # One line, so that a script can cut the chance out of it.
    text = f"Quest: best chance {exactly(verdict.chance)} ({percent(verdict.chance)}) of winning the whole tower"
    if verdict.obstacle:
        text += f". It {_why_unwinnable(verdict.obstacle)}"
    _print([text], _chance_json(verdict), report, tower, options)
    return 0


@_solve.register
def _solve_for_the_finish(tower: TowerWithoutLuck, options: Namespace) -> int:
    if tower.route and not winning_steps(tower, tower.route):
        complain(f"{options.TOWER}: {STALE_ROUTE}")
    solver = health_solver(tower)
    solver.effort = options.effort
    verdict = report = None
    status = 0
    try:
        with progress_line("Searching", lambda: _best_so_far(solver)):
            with suppress(NotSure):
                verdict = verdict_on(tower)
            report = report_on(tower) if options.report else None
    except KeyboardInterrupt:
        status = INTERRUPTED
    finish = solver.so_far()
    played = played_through(at_the_entrance(tower), finish.steps)
    chance = float(finish.health > 0) if finish.health or finish.is_proved else None
    fields: Fields = _chance_json(verdict) if verdict else {"win_chance": chance}
    if verdict and verdict.obstacle:
        lines = [f"It {_why_unwinnable(verdict.obstacle)}"]
    elif finish.health:
        fields["best_health"] = finish.health
        lines = [f"The best {'' if finish.is_proved else 'known '}finish is {finish.health:,}."]
    else:
        lines = ["It cannot be won." if finish.is_proved else "No way to win was found."]
    fields["proved"] = is_proved = finish.is_proved or bool(verdict and verdict.obstacle)
    if not is_proved:
        reason = "was stopped." if status else "had to be cut short. --effort makes it longer."
        lines.append(f"The search {reason}")
    if len(route := played.letters) > MOVE_LIMIT:
        lines.append(f"Its route is left out, because it takes {len(route):,} moves, and a run has {MOVE_LIMIT:,}.")
    elif finish.health:
        fields["route"] = route
        lines += route_lines(route)
    if options.report and finish.health and not report:
        report = report_of_the_maps(tower)._replace(route=played)
    _print(lines, fields, report, tower, options)
    return status


def _best_so_far(solver: HealthSolver) -> str:
    return f"best finish so far {solver.health_so_far:,}" if solver.health_so_far else "no win so far"


def _why_unwinnable(obstacle: Finding) -> str:
    return f"cannot be won: on floor {obstacle.level}, {obstacle.text}"


def _chance_json(verdict: Verdict) -> Fields:
    why = {"why_unwinnable": _why_unwinnable(verdict.obstacle)} if verdict.obstacle else {}
    return {"win_chance": verdict.chance, **why}


def _print(lines: list[str], fields: Fields, report: Report | None, tower: Tower, options: Namespace) -> None:
    if options.json:
        print(json.dumps(fields | (report_json(report) if report else {})))
    else:
        for line in lines:
            print(line)
        if report:
            print(report_text(report, tower), end="")
