"""A small picture of the chance against health, marked where the hero stands. It shows how near the edge is."""

from functools import lru_cache, partial
from math import ceil

from mota.engine.numbers import LEAST_HEALTH
from mota.figures import percent
from mota.language import _
from mota.problems import N_
from mota.solver.by_health import ByHealth
from mota.ui.kit.chart import bar_tops
from mota.ui.kit.column import Column
from mota.ui.kit.frame import Piece, Span, spans_of
from mota.ui.kit.text import width
from mota.ui.kit.theme import Abilities

BAR_ROWS = 3
ROWS = BAR_ROWS + 2  # with the axis, and the line about the edge
TELLING_FALL = 0.05  # in the chance
_LESS = N_("With {gap:,} less health"), N_("{gap:,} less health")
_MORE = N_("With {gap:,} more health"), N_("{gap:,} more health")


def draw_health_chart(column: Column, odds: ByHealth, health: int, abilities: Abilities) -> None:
    if column.rows_left < ROWS:
        return
    healths = healths_shown(odds, health, column.width)
    for spans in _bars(odds, health, healths, column.x, bar_tops(abilities)):
        column.frame.rows[column.y] += spans
        column.y += 1
    _draw_axis(column, health, healths)
    if (edge := edge_of(odds, health)) is not None:
        chance = percent(odds.chance_with(edge))
        in_full, briefly = (_(form).format(gap=abs(edge - health)) for form in (_LESS if edge < health else _MORE))
        label = in_full if width(f"{in_full} {chance}") <= column.width else briefly
        column.row([(label, "dim")], (chance, "plain"))


def edge_of(odds: ByHealth, health: int) -> int | None:
    """The most health at which the chance is clearly lower. With no chance left, the least that would give one."""
    if not (chance := odds.chance_with(health)):
        return odds.least_for(0)
    least = odds.least_for(max(chance - TELLING_FALL, chance / 2))
    return least - 1 if least and least > LEAST_HEALTH else None


@lru_cache(maxsize=8)
def healths_shown(odds: ByHealth, health: int, columns: int) -> range:
    """One for each column. They reach down to where half the chance is gone, and a little above the hero's."""
    to_the_left = columns * 3 // 4
    halved = (odds.least_for(odds.chance_with(health) / 2) or health) - 1
    step = max(1, ceil((health - halved) / to_the_left))
    known_to_the_right = (odds.known_to - health) // step
    to_the_left = min(max(to_the_left, columns - 1 - known_to_the_right), (health - LEAST_HEALTH) // step)
    return range(health - to_the_left * step, odds.known_to + 1, step)[:columns]


@lru_cache(maxsize=4)
def _bars(odds: ByHealth, health: int, healths: range, x: int, tops: str) -> list[list[Span]]:
    """`tops` are the characters for a cell that is partly full. Bars beyond the edge are darker."""
    per_row = len(tops) + 1
    chances = map(odds.chance_with, healths)
    heights = [max(chance > 0, round(chance * BAR_ROWS * per_row)) for chance in chances]
    edge = edge_of(odds, health) or 0

    def cell(row: int, each: int, height: int) -> Piece:
        filled = height - row * per_row
        style = "gold meter" if each == health else "calm meter" if each <= edge < health else "meter"
        if filled <= 0:
            return " " if row else "∙", "accent" if each == health else "faint"
        return ("░", style) if filled >= per_row else (tops[filled - 1], f"{style} top")

    return [spans_of(map(partial(cell, row), healths, heights), x) for row in reversed(range(BAR_ROWS))]


def _draw_axis(column: Column, health: int, healths: range) -> None:
    """The hero's health beside its mark, and the healths at both ends if there is room."""
    at = healths.index(health)
    words = _("health {health:,}").format(health=health)
    forms = (f"{words} ^", at - width(words) - 1), (f"^ {words}", at), ("^", at)
    text, left = next((text, left) for text, left in forms if 0 <= left <= column.width - width(text))
    column.frame.put(column.y, column.x + left, text, "accent")
    lowest, highest = f"{healths[0]:,}", f"{healths[-1]:,}"
    if len(lowest) + 2 < left:
        column.frame.put(column.y, column.x, lowest, "dim")
    if left + width(text) + len(highest) < len(healths):
        column.frame.right(column.y, column.x + len(healths), highest, "dim")
    column.y += 1
