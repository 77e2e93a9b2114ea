"""A chart of chances."""

from functools import lru_cache

from mota.figures import column_heights
from mota.ui.kit.frame import Box, Frame, Piece, Span, spans_of
from mota.ui.kit.theme import EIGHTHS, LOWER_HALF, Abilities

SMALLEST_CHANGE = 0.0005


def bar_tops(abilities: Abilities) -> str:
    """The characters for a cell that is partly full."""
    return EIGHTHS[:-1] if abilities.pixels else LOWER_HALF if abilities.symbols else ""


def draw_chart(
    frame: Frame, box: Box, curve: list[float], abilities: Abilities, most_columns: int | None = None
) -> None:
    """A column's top shows whether it rose or fell."""
    columns = min(box.width, most_columns or box.width)
    for y, spans in enumerate(_rows(tuple(curve), box, columns, bar_tops(abilities)), box.y):
        frame.rows[y] += spans


@lru_cache(maxsize=8)
def _rows(curve: tuple[float, ...], box: Box, columns: int, tops: str) -> list[list[Span]]:
    per_row = len(tops) + 1
    heights = column_heights(list(curve), columns, box.height * per_row) + [(0, 0.0)] * (box.width - columns)
    return [
        spans_of((_cell(height, level * per_row, tops, change) for height, change in heights), box.x)
        for level in reversed(range(box.height))
    ]


def _cell(height: int, below: int, tops: str, change: float) -> Piece:
    """`below` is the height of the rows under this one."""
    filled = height - below
    kind = "good " if change > SMALLEST_CHANGE else "bad " if change < -SMALLEST_CHANGE else ""
    if kind and not (height or below):
        return "X", "bad"  # the fall to 0 has no bar to colour
    if filled <= 0:
        return " " if height else "∙", "faint"
    if filled > len(tops) + 1:
        return "░", "calm meter"
    return ("░", f"{kind}meter") if filled > len(tops) else (tops[filled - 1], f"{kind}meter top")
