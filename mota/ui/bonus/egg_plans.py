"""What a player needs to place the eggs: the enemy's fire and each egg's opening, on the field and beside it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise, product

from mota.bonus.eggs.rounds import Blow, Egg, Moment, Opening, openings
from mota.language import _
from mota.ui.bonus.egg_view import Window, cell_size, draw_eggs, name, shell_of
from mota.ui.kit.column import Column
from mota.ui.kit.frame import Frame
from mota.ui.kit.text import padded_in_front

_ARROWS = {(1, 0): ">", (-1, 0): "<", (0, 1): "v", (0, -1): "^"}
_OVERHANG = 2  # of the names, to the left of the first heading


def draw_plans(frame: Frame, window: Window, column: Column, fight: Sequence[Moment], in_hand: int) -> None:
    plans = openings(fight)
    held = plans[in_hand]
    _draw_on_the_field(frame, window, fight[0], plans, held)
    rows = {egg: (str(egg.hp), str(egg.attack), str(egg.reach)) for egg in fight[0].eggs}
    _draw_table(column, (_("Health"), _("Attack"), _("Reach")), rows, held.egg)
    _draw_openings(column, plans, held.egg)
    _draw_legend(column, held.egg)


def _draw_on_the_field(frame: Frame, window: Window, line_up: Moment, plans: Sequence[Opening], held: Opening) -> None:
    hits = _numbers_by_cell(opening.hit.target for opening in plans if opening.hit)
    stands = _numbers_by_cell(opening.attack.attacker for opening in plans if opening.attack)

    # By cell and by whether it goes on the cell's last row. A later mark takes the place of an earlier one.
    marks: dict[tuple[int, int, bool], tuple[str, str]] = {}
    below = cell_size(window.look)[1] > 1
    enemies = [egg for egg in line_up.eggs if not egg.ours]
    for x, y in product(window.xs, window.ys):
        fire = sum(egg.attack for egg in enemies if abs(egg.x - x) + abs(egg.y - y) <= egg.reach)
        if (x, y) in hits:
            marks[x, y, below] = f"*{_told(hits[x, y])}", "floor gold"
        elif fire:
            marks[x, y, below] = f"-{fire}", "floor"

    # Where ways overlap, that of the egg in hand lies on top.
    for opening in sorted(plans, key=lambda opening: opening is held):
        for here, there in pairwise(opening.path):
            arrow = _ARROWS[there[0] - here[0], there[1] - here[1]]
            marks[here[0], here[1], False] = 2 * arrow, _style(opening is held)
    for (x, y), numbers in stands.items():
        marks[x, y, False] = f"o{_told(numbers)}", _style(str(held.egg.number) in numbers)

    occupied = {(egg.x, egg.y) for egg in line_up.eggs}
    for (x, y, is_below), (text, style) in marks.items():
        if (x, y) not in occupied:
            window.mark(frame, x, y, text, style, is_below)
    draw_eggs(frame, window, line_up)
    for egg in line_up.eggs:
        if (egg.x, egg.y) in hits:
            top, left = window.corner(egg.x, egg.y)
            frame.put(top + window.look.size.height - 1, left, "*", "note")
    window.bracket(frame, held.egg, "><", "cursor")
    window.bracket(frame, held.target, "[]", "cursor")


def _told(numbers: str) -> str:
    """Of the eggs that share a cell, in three characters at most."""
    return ",".join(numbers) if len(numbers) < len("1-3") else f"{numbers[0]}-{numbers[-1]}"


def _style(is_held: bool) -> str:
    return "floor route" if is_held else "floor steel"


def _numbers_by_cell(eggs: Iterable[Egg]) -> dict[tuple[int, int], str]:
    numbers: defaultdict[tuple[int, int], str] = defaultdict(str)
    for egg in eggs:
        numbers[egg.x, egg.y] += str(egg.number)
    return numbers


def _draw_openings(column: Column, plans: Sequence[Opening], held: Egg) -> None:
    def when(blow: Blow | None) -> str:
        return _("r{number}").format(number=blow.round) if blow else "-"

    rows = {opening.egg: (name(opening.target), when(opening.attack), when(opening.hit)) for opening in plans}
    if column.section(_("First blows (r: round)"), rows=len(rows) + 1):
        _draw_table(column, (_("Foe"), _("Hits"), _("Is hit")), rows, held)


def _draw_table(column: Column, headings: Sequence[str], rows: dict[Egg, tuple[str, str, str]], held: Egg) -> None:
    step = (column.width - _OVERHANG) // len(headings)

    def spread(texts: Sequence[str]) -> str:
        return "".join(padded_in_front(text, step) for text in texts).lstrip()

    column.row([], (spread(headings), "dim"))
    for egg, texts in rows.items():
        label = (f">{name(egg)}<", "cursor") if egg == held else (f" {name(egg)} ", shell_of(egg).block)
        column.row([label], (spread(texts), "plain"))


def _draw_legend(column: Column, held: Egg) -> None:
    entries = [
        (name(held), "floor route", _("where it strikes")),
        (f"*{held.number}", "floor gold", _("where it is hit")),
        ("-5", "floor", _("fire on that cell")),
    ]
    if column.section(rows=len(entries)):
        for sign, style, meaning in entries:
            column.row([(f" {sign} ", style), (f" {meaning}", "dim")])
