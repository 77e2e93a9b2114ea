"""`mota solve`."""

import json
from argparse import Namespace
from typing import NamedTuple

from mota.cli.common import chosen_tower, progress_line
from mota.cli.design_report import report_json, report_text
from mota.design.findings import Finding
from mota.design.report import Verdict, evident_verdict, report_of_the_maps, report_on, verdict_on
from mota.engine.position import Rows
from mota.engine.tiles import Colours
from mota.engine.tower import Tower
from mota.figures import exactly, percent
from mota.problems import complain
from mota.progress import as_part
from mota.solver.budget import TooBig
from mota.solver.moves.strategy import Strategy, why_unwinnable
from mota.solver.odds import Odds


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
    tower = chosen_tower(options.TOWER)
    if tower.is_quest:
        return _solve_quest(tower, options)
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
    if options.json:
        ratings = [known[floor_map]._asdict() for floor_map in tower.maps]
        print(json.dumps({"maps": ratings, **(report_json(report) if report else {})}))
    elif report:
        print(report_text(report), end="")
    return 2 if any(rating.win_chance is None for rating in known.values()) else 0


def _solve_quest(tower: Tower, options: Namespace) -> int:
    with progress_line("Solving the quest"):
        try:
            report = report_on(tower) if options.report else None
            known = report.by_health.chance_with(tower.hero.health) if report and report.by_health else None
            verdict = verdict_on(tower, known)
        except TooBig as problem:
            if not (evident := evident_verdict(tower)):
                raise problem.within(options.TOWER) from None
            verdict = evident
            report = report_of_the_maps(tower) if options.report else None
    if options.json:
        print(json.dumps(_verdict_json(verdict) | (report_json(report) if report else {})))
    else:
        print(_verdict_text(verdict))
        print(report_text(report) if report else "", end="")
    return 0


def _why_unwinnable(obstacle: Finding) -> str:
    return f"cannot be won: on level {obstacle.level}, {obstacle.text}"


def _verdict_json(verdict: Verdict) -> dict[str, object]:
    fields: dict[str, object] = {"win_chance": verdict.chance}
    if verdict.obstacle:
        fields["why_unwinnable"] = _why_unwinnable(verdict.obstacle)
    if verdict.best_health:
        fields["best_health"] = verdict.best_health
    return fields


def _verdict_text(verdict: Verdict) -> str:
    """One line, so that a script can cut the chance out of it."""
    text = f"Quest: best chance {exactly(verdict.chance)} ({percent(verdict.chance)}) of winning the whole tower"
    if verdict.obstacle:
        return f"{text}. It {_why_unwinnable(verdict.obstacle)}"
    return f"{text}, with at most {verdict.best_health:,} health left" if verdict.best_health else text
