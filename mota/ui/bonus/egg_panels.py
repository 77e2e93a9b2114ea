"""The panels beside the field of an egg battle."""

from collections.abc import Sequence

from mota.bonus.eggs.rounds import Blow, Egg, Moment, Opening
from mota.language import _
from mota.ui.bonus.egg_view import Window, name, shell_of
from mota.ui.kit.column import Column
from mota.ui.kit.frame import Piece
from mota.ui.kit.text import width

_OVERHANG = 2  # of the names, to the left of the first heading


def draw_roster(column: Column, eggs: Sequence[Egg], held: Egg) -> None:
    rows = {egg: (str(egg.hp), str(egg.attack), str(egg.reach)) for egg in eggs}
    _draw_table(column, (_("Health"), _("Attack"), _("Reach")), rows, held)


def draw_openings(column: Column, openings: Sequence[Opening], held: Egg) -> None:
    def when(blow: Blow | None) -> str:
        return _("r{number}").format(number=blow.round) if blow else "-"

    rows = {opening.egg: (name(opening.target), when(opening.attack), when(opening.hit)) for opening in openings}
    if column.section(_("First blows (r: round)"), rows=len(rows) + 1):
        _draw_table(column, (_("Foe"), _("Hits"), _("Is hit")), rows, held)


def _draw_table(column: Column, headings: Sequence[str], rows: dict[Egg, tuple[str, str, str]], held: Egg) -> None:
    step = (column.width - _OVERHANG) // len(headings)

    def spread(texts: Sequence[str]) -> str:
        return "".join(" " * (step - width(text)) + text for text in texts).lstrip()

    column.row([], (spread(headings), "dim"))
    for egg, texts in rows.items():
        label = (f">{name(egg)}<", "cursor") if egg == held else (f" {name(egg)} ", shell_of(egg).block)
        column.row([label], (spread(texts), "plain"))


def draw_legend(column: Column, held: Egg) -> None:
    entries = [
        (name(held), "floor route", _("where it strikes")),
        (f"*{held.number}", "floor gold", _("where it is hit")),
        ("-5", "floor", _("fire on that cell")),
    ]
    if column.section(rows=len(entries)):
        for sign, style, meaning in entries:
            column.row([(f" {sign} ", style), (f" {meaning}", "dim")])


def draw_log(column: Column, window: Window, moment: Moment) -> None:
    column.line(_("Round {number}").format(number=moment.round) if moment.round else _("Line-up"), "accent")
    ours = sum(egg.ours and egg.hp > 0 for egg in moment.eggs)
    theirs = sum(not egg.ours and egg.hp > 0 for egg in moment.eggs)
    column.line(_("o ours {ours}   x enemy {theirs}").format(ours=ours, theirs=theirs))
    column.section()
    if moment.won is not None:
        column.paragraph(*_result(moment))
        return
    lines = _events(moment, window)
    if len(lines) > column.rows_left:
        shown = column.rows_left - 1
        lines[shown:] = [(_("and {count} more").format(count=len(lines) - shown), "dim")]
    for line in lines:
        column.line(*line)


def _result(last: Moment) -> Piece:
    if last.won:
        return _("Our eggs win."), "good"
    if last.eggs:
        return _("The enemy wins, with {health} health left.").format(health=sum(egg.hp for egg in last.eggs)), "bold"
    return _("Both teams are gone, which counts as a loss."), "bold"


def _events(moment: Moment, window: Window) -> list[Piece]:
    """What happens in view comes first."""
    lines = []
    for egg, target in moment.hits:
        text = _("{egg} hits {target} for {damage}").format(egg=name(egg), target=name(target), damage=egg.attack)
        lines.append((target, text, "blue" if egg.ours else "accent"))
    lines += [(egg, _("{egg} falls").format(egg=name(egg)), "bold") for egg in moment.eggs if egg.hp <= 0]
    for egg in moment.steps:
        lines.append((egg, _("{egg} steps to {x},{y}").format(egg=name(egg), x=egg.x, y=egg.y), "plain"))
    lines.sort(key=lambda line: not window.shows(line[0].x, line[0].y))
    return [line[1:] for line in lines]
