"""`mota solve`, and its design report, in lines and in JSON."""

import json
from argparse import Namespace
from typing import NamedTuple

from mota.cli.common import chosen_tower, progress_line
from mota.design.findings import Finding
from mota.design.report import (
    FloorReport,
    Loss,
    Report,
    Use,
    Verdict,
    evident_verdict,
    report_of_the_maps,
    report_on,
    verdict_on,
)
from mota.engine.position import Rows
from mota.engine.quest import MAX_NUMBER
from mota.engine.tiles import Colours, Relic
from mota.engine.tower import Tower
from mota.figures import exactly, percent
from mota.play.words import listed, numbers_text, place
from mota.problems import complain
from mota.progress import as_part
from mota.solver.budget import TooBig
from mota.solver.by_health import ByHealth
from mota.solver.moves.strategy import Strategy, why_unwinnable
from mota.solver.odds import Odds

HEALTHS_IN_A_ROW = 6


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


def report_json(report: Report) -> dict[str, object]:
    findings = [_finding_json(finding) for finding in report.findings]
    if not (by_health := report.by_health):
        return {"findings": findings}
    return {
        "by_health": list(zip(by_health.healths, by_health.chances, strict=True)),
        "by_health_up_to": by_health.known_to,
        "floors": [_floor_json(floor) for floor in report.floors],
        "findings": findings,
    }


def _finding_json(finding: Finding) -> dict[str, object]:
    return {"level": finding.level or None, "cells": finding.cells, "text": finding.sentence}


def _floor_json(floor: FloorReport) -> dict[str, object]:
    return {
        "level": floor.level,
        "arriving": floor.arriving,
        "lost": [loss._asdict() for loss in floor.losses],
        "taken": [
            {"cells": use.cells, "tiles": "".join(tile.symbol for tile in use.tiles), "share": use.share}
            for use in floor.uses
        ],
    }


def report_text(report: Report) -> str:
    sections = [_healths(report.by_health)] if report.by_health else []
    sections += map(_floor, report.floors)
    findings = [f"  {finding.sentence}" for finding in report.findings]
    sections.append(["Unreachable or never used:", *findings] if findings else [report.all_clear])
    return "".join("\n" + "\n".join(lines) + "\n" for lines in sections)


def _healths(by_health: ByHealth) -> list[str]:
    limit = "" if by_health.known_to == MAX_NUMBER else f" up to {by_health.known_to:,}; more is too big to solve"
    if not by_health.healths:
        return [f"No starting health gives any chance{limit}."]
    steps = [
        f"{health:>7,}: {percent(chance):<6}"
        for health, chance in zip(by_health.healths, by_health.chances, strict=True)
    ]
    rows = ["".join(steps[at : at + HEALTHS_IN_A_ROW]).rstrip() for at in range(0, len(steps), HEALTHS_IN_A_ROW)]
    return [f"The chance for each starting health at which it rises{limit}:", *rows]


def _floor(floor: FloorReport) -> list[str]:
    build = numbers_text(floor.hero, floor.hero.worth_telling[1:])
    lines = [
        f"Level {floor.level}: {percent(floor.arriving)} of all games come this far and can still be won.",
        f"  The hero arrives with {floor.hero.health:,} health on average, and most often with {build}.",
    ]
    if floor.losses:
        lines += [
            f"  {percent(floor.lost)} of all games are lost here, because random keys have the wrong colours:",
            *map(_loss, floor.losses),
        ]
    if prizes := [use for use in floor.uses if use.is_a_prize]:
        lines += ["  In the games that come this far, best play takes:", *map(_use, prizes)]
    return lines


def _loss(loss: Loss) -> str:
    where = f"in the room at {place(loss.cell)}" if loss.cell else "by the start, or from a keyring"
    return f"{percent(loss.share):>10}  the keys {where}"


def _use(use: Use) -> str:
    first = use.tiles[0]
    what = "the banner" if first.is_banner else "the relic" if isinstance(first, Relic) else "the room"
    return f"{percent(use.share):>10}  {what} at {place(use.cells[0])}: {listed(use.tiles)}"
