"""Text laid out in a box: a panel that is filled from the top, and a table whose columns fit what they hold."""

from collections.abc import Sequence
from itertools import accumulate

from mota.ui.kit.frame import Box, Frame, Ink, Piece
from mota.ui.kit.text import shortened, width, wrapped
from mota.ui.kit.widgets import ListView, draw_meter

WIDEST_GAP = 6
NARROWEST_LABEL = 6
TAG_WIDTH = 2  # with the gap after it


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


def draw_table_to_choose_from(
    frame: Frame, box: Box, rows: Sequence[Sequence[str]], cursor: ListView, styles: dict[int, str] | None = None
) -> None:
    """The first row holds the headings. `styles` is for the rows below it that are not plain."""
    headings, *body = rows
    table = Table(box.x + 2, box.width - 3, rows)
    table.draw_row(frame, box.y, headings, "dim")
    styles = (styles or {}) | {cursor.index: "bar"}
    for index, y in cursor.draw_cursor(frame, box._replace(y=box.y + 1, height=box.height - 1), len(body)):
        table.draw_row(frame, y, body[index], styles.get(index, "plain"))


class Column:
    def __init__(self, frame: Frame, box: Box) -> None:
        self.frame = frame
        self.x = box.x
        self.y = box.y
        self.width = box.width
        self._top = box.y
        self._bottom = box.y + box.height

    @property
    def rows_left(self) -> int:
        return max(0, self._bottom - self.y)

    def section(self, heading: str = "", rows: int = 1) -> bool:
        """Begins a section after a gap, if there is room for that many rows under its heading."""
        gap = 0 if self.y == self._top else 1
        if self.rows_left < gap + bool(heading) + rows:
            return False
        self.y += gap
        if heading:
            self.line(heading, "dim")
        return True

    def cut_off(self, rows: int) -> Box:
        """Gives up that many rows at its foot, and a gap above them. Returns their box."""
        self._bottom -= rows + 1
        return Box(self._bottom + 1, self.x, rows, self.width)

    def line(self, text: str, style: Ink = "plain") -> None:
        self.row([(shortened(text, self.width), style)])

    def row(self, left: Sequence[Piece], right: Piece | None = None) -> None:
        """If the two sides do not both fit, the left one is shortened."""
        if not self.rows_left:
            return
        end = self.x + self.width
        if right:
            self.frame.right(self.y, end, *right)
            end -= width(right[0]) + 1
        x = self.x
        for text, style in left:
            if x < end:
                x = self.frame.put(self.y, x, shortened(text, end - x), style)
        self.y += 1

    def fact(self, label: str, value: str, style: Ink = "plain") -> None:
        """The label and the value share a row if they fit, and otherwise take two."""
        if width(label) + width(value) < self.width:
            self.row([(label, "dim")], (value, style))
        else:
            self.line(label, "dim")
            self.line(value, style)

    def paragraph(self, text: str, style: Ink = "plain") -> None:
        for line in wrapped(text, self.width):
            self.line(line, style)

    def tagged(self, tag: Piece, text: str, style: Ink = "plain") -> None:
        """A paragraph that hangs from a tag of one character."""
        for number, line in enumerate(wrapped(text, self.width - TAG_WIDTH)):
            self.row([(" ", "plain") if number else tag, (" ", "plain"), (line, style)])

    def meter(self, share: float, style: str = "meter") -> None:
        if self.rows_left:
            draw_meter(self.frame, self.y, self.x, self.width, share, style)
            self.y += 1
