"""The words of an ending: how the demo fares on the same keys, and the lines to share."""

from collections.abc import Sequence

from mota.coach.findings import Review
from mota.engine.rules import State, Status
from mota.formats.runs import Run
from mota.language import _
from mota.play.sharing import BLUNDER, FLAWLESS, SLIP, UNSCORED, FloorMark, floor_marks, share_lines
from mota.ui.kit.column import Column
from mota.ui.kit.frame import Piece
from mota.ui.kit.table import Table
from mota.ui.kit.text import width, wrapped

_MARK_STYLES = {FLAWLESS: "green block", SLIP: "gold block", BLUNDER: "red block", UNSCORED: "label"}


def draw_last_words(column: Column, story: Sequence[Piece], run: Run, result: Review) -> None:
    """The lines to share keep their rows. The story's later parts give way, and then the gaps and the heading."""
    shared = _shared_rows(run, result, column.width)
    room = max(0, column.rows_left - len(shared))
    told: list[Piece] = []
    for text, style in story:
        rows = [(row, style) for row in wrapped(text, column.width) if row]
        if len(told) + len(rows) < room or not told:
            told += rows[:room]
    spare = column.rows_left - len(told) - len(shared)
    column.y += spare >= (3 if told else 1)
    for row, style in told:
        column.line(row, style)
    column.y += bool(told) and spare >= 1
    if spare >= 2:
        column.line(_("To share; also printed when you quit"), "dim")
    for pieces in shared:
        column.row(pieces)


def _shared_rows(run: Run, result: Review, room: int) -> list[list[Piece]]:
    def rows_of(*lines: str) -> list[list[Piece]]:
        return [[(row, "route")] for line in lines for row in wrapped(line, room)]

    title, *rest = share_lines(run, result.last, result)
    marks = floor_marks(run, result)
    blocks = list(map(_in_blocks, marks))
    if len(marks) == 1:
        legend = "".join(f"   {mark.letter} = {_(mark.meaning)}" for mark in dict.fromkeys(marks[0]))
        blocks[0].append((legend if 2 * len(marks[0]) + width(legend) <= room else "", "faint"))
    return [*rows_of(title), *blocks, *rows_of(*rest)]


def _in_blocks(marks: list[FloorMark]) -> list[Piece]:
    return [piece for mark in marks for piece in ((mark.letter, _MARK_STYLES.get(mark, "dim")), (" ", "plain"))]


def draw_against_the_demo(column: Column, own: State, demo: State) -> None:
    def results(state: State) -> list[str]:
        level = _("won") if state.status is Status.WON else _("level {level}").format(level=state.level)
        return [level, f"{state.position.hero.health:,}", f"{state.moves:,}"]

    labels = _("Result"), _("Health"), _("Moves")
    rows = [["", _("You"), _("Demo")], *map(list, zip(labels, results(own), results(demo), strict=True))]
    table = Table(column.x, column.width, rows)
    column.section(_("The demo, given your keys"))
    for row in rows:
        table.draw_row(column.frame, column.y, row, "dim" if row is rows[0] else "bold", {0: "dim"})
        column.y += 1


def verdict_on(own: State, demo: State) -> str:
    health = demo.position.hero.health
    lead = own.position.hero.health - health
    if demo.status is not Status.WON and own.status is Status.WON:
        text = _("On the same keys the demo loses, on level {level}.")
    elif demo.status is not Status.WON:
        text = _("On the same keys the demo loses too, on level {level}.")
    elif own.status is not Status.WON:
        text = _("On the same keys the demo wins, with {health:,} health.")
    elif lead > 0:
        text = _("You finished with {gap:,} more health than the demo does on the same keys.")
    elif lead < 0:
        text = _("On the same keys the demo finishes with {gap:,} more health than you.")
    else:
        text = _("On the same keys the demo finishes with the same health as you.")
    return text.format(level=demo.level, health=health, gap=abs(lead))


def draw_final_health(column: Column, state: State, possible: int) -> None:
    """For a tower that is played for the most health."""
    health = state.position.hero.health if state.status is Status.WON else 0
    column.fact(_("Final health"), f"{health:,}" if health else "-", "accent")
    column.fact(_("The most possible"), f"{possible:,}", "bold")
    column.meter(health / possible, "gold meter")


def verdict_on_health(state: State, possible: int) -> str:
    gap = possible - state.position.hero.health
    if state.status is not Status.WON:
        text = _("Best play wins, with {possible:,} health.")
    elif gap:
        text = _("Best play finishes with {gap:,} more health. V shows where you lost it.")
    else:
        text = _("Perfect: no play finishes with more health.")
    return text.format(possible=possible, gap=gap)
