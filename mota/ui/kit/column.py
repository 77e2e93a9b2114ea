"""A panel that is filled from the top, and drops what does not fit."""

from collections.abc import Sequence

from mota.ui.kit.frame import Box, Frame, Ink, Piece
from mota.ui.kit.text import shortened, width, wrapped
from mota.ui.kit.widgets import draw_meter

TAG_WIDTH = 2  # with the gap after it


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
