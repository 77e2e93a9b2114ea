"""Draws on the field what a player needs to place the eggs: the enemy's fire, and each egg's opening."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise, product

from mota.bonus.eggs.rounds import Egg, Moment, Opening
from mota.ui.bonus.egg_view import Window, arrow, cell_size, draw_eggs
from mota.ui.kit.frame import Frame


def draw_plans(frame: Frame, window: Window, line_up: Moment, openings: Sequence[Opening], held: Opening) -> None:
    hits = _numbers_by_cell(opening.hit.target for opening in openings if opening.hit)
    stands = _numbers_by_cell(opening.attack.attacker for opening in openings if opening.attack)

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
    for opening in sorted(openings, key=lambda opening: opening is held):
        for here, there in pairwise(opening.path):
            marks[here[0], here[1], False] = 2 * arrow(here, there), _style(opening is held)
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
