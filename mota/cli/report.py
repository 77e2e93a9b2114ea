"""The design report, in lines and in JSON."""

from collections.abc import Sequence

from mota.coach.playthrough import Playthrough, Taken
from mota.design.findings import Finding
from mota.design.report import FloorReport, Loss, Report, Use
from mota.engine.legend import KEYS
from mota.engine.numbers import Stats
from mota.engine.quest import MAX_NUMBER
from mota.engine.situation import Situation
from mota.engine.tiles import Outcome, Relic
from mota.engine.tower import Tower
from mota.figures import percent
from mota.play.words import cost_text, listed, numbers_text, place, tile_name
from mota.solver.by_health import ByHealth
from mota.ui.kit.text import padded, padded_in_front, width

MILESTONES = 0, 0.25, 0.5, 0.75, 0.9, 0.99  # of the chance. The best that any health gives is one too
_DEEDS = {
    Outcome.FOUGHT: "Fight the {name} at {place}",
    Outcome.OPENED_DOOR: "Open the {name} at {place}",
    Outcome.FORCED_DOOR: "Force the {name} at {place}",
    Outcome.BOMBED: "Bomb the {name} at {place}",
    Outcome.TOOK_RELIC: "Take the {name} at {place}",
    Outcome.BOUGHT: "Buy from the {name} at {place}",
    Outcome.CLIMBED: "Climb the stairs at {place}",
}


def report_json(report: Report) -> dict[str, object]:
    fields: dict[str, object] = {}
    if by_health := report.by_health:
        fields["by_health"] = list(zip(by_health.healths, by_health.chances, strict=True))
        fields["by_health_up_to"] = by_health.known_to
    if by_health or report.floors:
        fields["floors"] = list(map(_floor_json, report.floors))
    if report.route:
        fields["steps"] = list(map(_step_json, report.route.taken))
    return fields | {"findings": list(map(_finding_json, report.findings))}


def _step_json(taken: Taken) -> dict[str, object]:
    effect, after = taken.effect, taken.after
    return {
        "level": taken.way.level,
        "cell": taken.way.cell,
        "tile": taken.tile.symbol,
        "cost": {
            "health": effect.health_lost,
            "keys": effect.keys_spent,
            "bombs": effect.bombs_spent,
            "gold": effect.gold_spent,
        },
        "found": "".join(tile.symbol for tile in taken.loot),
        "keys": after.position.keys,
        **after.position.hero.by_word(after.tower.numbers),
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


def report_text(report: Report, tower: Tower) -> str:
    sections = [_healths(report.by_health)] if report.by_health else []
    if report.route:
        sections.append(_route(report.route))
    else:
        sections += (_floor(floor, report.floors, tower) for floor in report.floors)
    findings = [f"  {finding.sentence}" for finding in report.findings]
    sections.append(["Findings:", *findings] if findings else [report.all_clear])
    return "".join("\n" + "\n".join(lines) + "\n" for lines in sections)


def _healths(by_health: ByHealth) -> list[str]:
    limit = "" if by_health.known_to == MAX_NUMBER else f" up to {by_health.known_to:,}; more is too big to solve"
    if not by_health.healths:
        return [f"No starting health gives any chance{limit}."]
    if by_health.chances == (1,):
        return [f"The least starting health that wins is {by_health.healths[0]:,}."]
    healths = {by_health.least_for(chance) for chance in MILESTONES} | {by_health.healths[-1]}
    steps = [f"{health:>7,}: {percent(by_health.chance_with(health)):<6}" for health in sorted(filter(None, healths))]
    return [f"The least starting health for each of these chances{limit}:", "".join(steps).rstrip()]


def _route(route: Playthrough) -> list[str]:
    """A table of its steps. The hero's numbers are those after the step, and after picking up what it led to."""
    numbers = route.start.tower.numbers

    def holdings(situation: Situation) -> list[str]:
        position = situation.position
        keys = " ".join(f"{count}{key.symbol}" for key, count in zip(KEYS, position.keys, strict=True) if count)
        return [*(f"{position.hero.of(number):,}" for number in numbers), keys or "-"]

    rows = [["Step", "Floor", "Does", "Costs", *(number.label for number in numbers), "Keys", "Picks up"]]
    rows.append(["", "1", "Start", "", *holdings(route.start), listed(way.tile for way in route.first_found)])
    for number, taken in enumerate(route.taken, 1):
        effect = taken.effect
        cost = cost_text(effect) or "-"
        deed = _DEEDS[effect.outcome].format(name=tile_name(taken.tile), place=place(taken.way.cell))
        rows.append([str(number), str(taken.way.level), deed, cost, *holdings(taken.after), listed(taken.loot)])
    figures = {"Step", "Floor", *(number.label for number in numbers)}
    columns = []
    for column in zip(*rows, strict=True):
        heading, *cells = column
        # A column that never changes is about a rule that the tower does not use.
        if heading == "Health" or len({cell or "-" for cell in cells}) > 1:
            columns.append(_aligned(column, to_the_right=heading in figures))
    return ["  ".join(row).rstrip() for row in zip(*columns, strict=True)]


def _aligned(column: Sequence[str], to_the_right: bool) -> list[str]:
    room = max(map(width, column))
    pad = padded_in_front if to_the_right else padded
    return [pad(text, room) for text in column]


def _floor(floor: FloorReport, floors: Sequence[FloorReport], tower: Tower) -> list[str]:
    """Of the hero's numbers, it tells only those that differ from floor to floor."""
    lines = [f"Floor {floor.level}:"]
    if floor.level > 1:
        changing = [number for number in tower.numbers[1:] if len({each.hero.of(number) for each in floors}) > 1]
        build = f", and most often with {numbers_text(floor.hero, changing)}" if changing else ""
        lines = [
            f"Floor {floor.level}: {percent(floor.arriving)} of all games come this far and can still be won.",
            f"  The hero arrives with {floor.hero.health:,} health on average{build}.",
        ]
    if floor.losses:
        lines += [
            f"  {percent(floor.lost)} of all games are lost here, because random keys have the wrong colours:",
            *(_loss(loss, floor.hero) for loss in floor.losses),
        ]
    if prizes := [use for use in floor.uses if use.is_a_prize]:
        lines += ["  Best play takes, in these shares of the games that come here:", *map(_use, prizes)]
    return lines


def _loss(loss: Loss, hero: Stats) -> str:
    at_the_start = "by the start, or from the keyring" if hero.keyring else "by the start"
    where = f"in the room at {place(loss.cell)}" if loss.cell else at_the_start
    return f"{percent(loss.share):>10}  the keys {where}"


def _use(use: Use) -> str:
    first = use.tiles[0]
    what = "the banner" if first.is_banner else "the relic" if isinstance(first, Relic) else "the room"
    return f"{percent(use.share):>10}  {what} at {place(use.cells[0])}: {listed(use.tiles)}"
