"""The editor's panel: the error or the chance, how best play fares on this floor, and the findings."""

from mota.design.obstacles import by_starting_health
from mota.design.report import FloorReport, Verdict
from mota.figures import percent
from mota.language import _
from mota.play.words import capitalised, numbers_text, terms_of
from mota.ui.editor.analyst import Analyst
from mota.ui.editor.document import Document
from mota.ui.kit.column import TAG_WIDTH, Column
from mota.ui.kit.text import wrapped
from mota.ui.kit.theme import Abilities
from mota.ui.tower.health_chart import ROWS, draw_health_chart

MOST_LABELS = 9
ROWS_FOR_FINDINGS = 7  # the chart and the lines about the floor must leave them this many


def label_of(index: int) -> str:
    return str(index + 1) if index < MOST_LABELS else "+"


def draw_panel(column: Column, document: Document, analyst: Analyst, abilities: Abilities, chosen: int | None) -> None:
    """`chosen` is the finding that the author has gone to."""
    if floors := len(document.draft.sheets):
        column.line(_("Floor {level} of {floors}").format(level=document.level, floors=floors), "accent")
    if error := document.error:
        column.section()
        column.row([(" " + _("Error") + " ", "alarm")])
        column.paragraph(error.text(_), "bold")
        column.section()
        column.paragraph(_("You can go on editing, and save. Ctrl-N goes to the error."), "dim")
        return
    tower = document.draft.sketch
    _draw_chance(column, _(terms_of(tower).chance), analyst)
    reserved = ROWS_FOR_FINDINGS if analyst.findings else 0
    if analyst.too_big and not analyst.verdict:
        column.paragraph(_("{reason}.").format(reason=capitalised(analyst.too_big.text(_))))
    elif analyst.asks(by_starting_health) and column.rows_left >= ROWS + reserved and not analyst.obstacle:
        end = column.y + ROWS
        if analyst.by_health:
            draw_health_chart(column, analyst.by_health, tower.hero.health, abilities)
        column.y = end
    if floor := analyst.floor(document.level):
        _draw_floor(column, floor, reserved, analyst.seeks_a_route)
    _draw_findings(column, analyst, _first_to_show(analyst, document.level) if chosen is None else chosen)


def _first_to_show(analyst: Analyst, level: int) -> int:
    """What makes the tower unwinnable or spoils its route, or else this floor's first finding."""
    if analyst.obstacle or any(each.symbol == "route" for each in analyst.findings[:1]):
        return 0
    return next((index for index, finding in enumerate(analyst.findings) if finding.level == level), 0)


def _draw_chance(column: Column, label: str, analyst: Analyst) -> None:
    """It always takes the same rows, so that nothing below it jumps."""
    verdict = analyst.verdict
    end = column.y + (4 if analyst.seeks_a_route else 3)
    if verdict and verdict.best_health:
        column.row([(_par_label(verdict), "dim")], (f"{verdict.best_health:,}", "bold"))
    elif verdict:
        column.row([(label, "dim")], (percent(verdict.chance), "bold" if verdict.chance else "bad"))
    else:
        column.row([(label, "dim")], (_("not known") if analyst.too_big else "...", "dim"))
    if analyst.worker.job and (not verdict or verdict.is_quick):
        column.meter(analyst.worker.job.share, "gold meter")
    if analyst.earlier and (not verdict or _figure(verdict) != _figure(analyst.earlier)):
        column.fact(_("Par before") if analyst.earlier.best_health else _("Before"), _figure(analyst.earlier), "dim")
    if (least := analyst.least_health) and least.health:
        column.fact(_("Least health that wins") if least.is_proved else _("Least known to win"), f"{least.health:,}")
    column.y = end


def _par_label(verdict: Verdict) -> str:
    if verdict.is_proved:
        return _("Par, proved")
    return _("Par, quick search") if verdict.is_quick else _("Par, full search")


def _figure(verdict: Verdict) -> str:
    return f"{verdict.best_health:,}" if verdict.best_health else percent(verdict.chance)


def _draw_floor(column: Column, floor: FloorReport, reserved: int, is_on_a_route: bool) -> None:
    lines = []
    if floor.lost:
        share = percent(floor.lost)
        lines += wrapped(_("{share} of all games are lost on this floor.").format(share=share), column.width)
    if floor.level > 1:
        hero = numbers_text(floor.hero, floor.hero.worth_telling)
        text = _("Best play arrives with about {numbers}.")
        if is_on_a_route:
            text = _("The route first arrives with {numbers}.")
        lines += wrapped(text.format(numbers=hero), column.width)
    if lines and column.section(rows=len(lines) + reserved):
        for line in lines:
            column.line(line, "dim")


def _draw_findings(column: Column, analyst: Analyst, first: int) -> None:
    findings = analyst.findings
    if not findings:
        if analyst.report and (analyst.route or not analyst.worker.job) and column.section():
            column.paragraph(analyst.report.all_clear, "good" if analyst.report.floors else "dim")
        return
    column.section()
    column.row([(_("Findings: {count}").format(count=len(findings)), "dim")], (_("Ctrl-N next"), "dim"))
    for index in (*range(first, len(findings)), *range(min(first, len(findings)))):
        finding = findings[index]
        if len(wrapped(finding.sentence, column.width - TAG_WIDTH)) > column.rows_left and index != first:
            break
        style = "bad" if finding is analyst.obstacle else "plain"
        column.tagged((label_of(index), "label"), finding.sentence, style)
