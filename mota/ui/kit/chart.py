"""A chart of chances."""

from functools import lru_cache

from mota.figures import column_heights
from mota.ui.kit.frame import Box, Frame, Piece, Span, spans_of
from mota.ui.kit.theme import LOWER_HALF

SMALLEST_CHANGE = 0.0005


def draw_chart(frame: Frame, box: Box, curve: list[float], half_rows: bool, most_columns: int | None = None) -> None:
    """A column's top shows whether it rose or fell."""
    columns = min(box.width, most_columns or box.width)
    for y, spans in enumerate(_rows(tuple(curve), box, columns, half_rows), box.y):
        frame.rows[y] += spans


@lru_cache(maxsize=8)
def _rows(curve: tuple[float, ...], box: Box, columns: int, half_rows: bool) -> list[list[Span]]:
    per_row = 2 if half_rows else 1
    heights = column_heights(list(curve), columns, box.height * per_row) + [(0, 0.0)] * (box.width - columns)
    return [
        spans_of((_cell(height, level * per_row, per_row, change) for height, change in heights), box.x)
        for level in reversed(range(box.height))
    ]


def _cell(height: int, below: int, per_row: int, change: float) -> Piece:
    """`below` is the height of the rows under this one."""
    filled = height - below
    if filled <= 0:
        return " " if height else "∙", "faint"
    if filled > per_row:
        return "░", "calm meter"
    kind = "good " if change > SMALLEST_CHANGE else "bad " if change < -SMALLEST_CHANGE else ""
    return ("░", f"{kind}meter") if filled == per_row else (LOWER_HALF, f"{kind}meter top")
