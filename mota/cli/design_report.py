"""`mota solve --report`, in lines and in JSON."""

from mota.design.findings import Finding
from mota.design.report import FloorReport, Loss, Report, Use
from mota.engine.quest import MAX_NUMBER
from mota.engine.tiles import Relic
from mota.figures import percent
from mota.play.words import listed, numbers_text, place
from mota.solver.by_health import ByHealth

HEALTHS_IN_A_ROW = 6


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
