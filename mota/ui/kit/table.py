"""Columns that are as wide as what they hold, so that no text is drawn over another."""

from collections.abc import Sequence
from itertools import accumulate

from mota.ui.kit.frame import Box, Frame, Ink
from mota.ui.kit.text import shortened, width

WIDEST_GAP = 6
NARROWEST_LABEL = 6


class Table:
    """A label at the left of each row, and then figures, set to the right of their columns.

    Where room is short the labels are cut to NARROWEST_LABEL, and after that the last columns are left out.
    """

    def __init__(self, left: int, room: int, rows: Sequence[Sequence[str]]) -> None:
        """`rows` must hold every row that will be drawn, including the headings."""
        label, *widths = (max(map(width, column)) for column in zip(*rows, strict=True))
        while widths and min(label, NARROWEST_LABEL) + sum(widths) + len(widths) > room:
            widths.pop()
        gap = max(1, min(WIDEST_GAP, (room - label - sum(widths)) // max(1, len(widths))))
        self._left = left
        self._label_room = room - sum(widths) - gap * len(widths)
        self._ends = list(accumulate((each + gap for each in widths), initial=left + self._label_room))[1:]

    def draw_row(
        self, frame: Frame, y: int, texts: Sequence[str], style: Ink, styles: dict[int, Ink] | None = None
    ) -> None:
        """`styles` is for the columns that differ. The label is column 0."""
        styles = styles or {}
        frame.put(y, self._left, shortened(texts[0], self._label_room), styles.get(0, style))
        for column, (end, text) in enumerate(zip(self._ends, texts[1:], strict=False), 1):
            frame.right(y, end, text, styles.get(column, style))


def draw_table(
    frame: Frame, box: Box, rows: Sequence[Sequence[str]], headings: Ink = "accent", labels: Ink = "plain"
) -> None:
    """The first row holds the headings."""
    table = Table(box.x, box.width, rows)
    table.draw_row(frame, box.y, rows[0], headings)
    for y, row in enumerate(rows[1:], box.y + 1):
        table.draw_row(frame, y, row, "bold", {0: labels})
