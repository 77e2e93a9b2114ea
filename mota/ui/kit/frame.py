"""What a screen should show, as a value."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from mota.ui.kit.text import clipped, width, wrapped

MIN_WIDTH = 80
MIN_HEIGHT = 24

Ink = str | tuple[int, int]  # a style of the theme, or a foreground and a background among 256 colours
Span = tuple[int, str, Ink]  # column, text, style
Piece = tuple[str, Ink]  # text, style


class Box(NamedTuple):
    y: int
    x: int
    height: int
    width: int

    def holds(self, y: int, x: int) -> bool:
        return 0 <= y - self.y < self.height and 0 <= x - self.x < self.width

    def centred(self, height: int, width: int) -> "Box":
        return Box(self.y + (self.height - height) // 2, self.x + (self.width - width) // 2, height, width)

    def split(self, first: int, second: int, gap: int) -> tuple["Box", "Box"]:
        """Two boxes of those widths, side by side in the middle of this one."""
        both = self.centred(self.height, first + gap + second)
        return both._replace(width=first), both._replace(x=both.x + first + gap, width=second)


class Frame:
    """Each row is a list of spans. Later ones are drawn over earlier ones."""

    def __init__(self, width: int = MIN_WIDTH, height: int = MIN_HEIGHT) -> None:
        self.width = width
        self.height = height
        self.box = Box(0, 0, height, width)
        self.rows: list[list[Span]] = [[] for _ in range(height)]
        # The row and column where text is typed. The terminal's cursor goes there, and an input method follows that.
        self.caret: tuple[int, int] | None = None

    def put(self, y: int, x: int, text: str, style: Ink = "plain") -> int:
        """Returns the column after the text."""
        end = x + width(text)
        if 0 <= y < self.height:
            self.rows[y].append((x, text if end <= self.width else clipped(text, self.width - x), style))
        return end

    def erase(self, box: Box) -> None:
        """Leaves no half of a wide character."""
        for y in range(max(0, box.y), min(self.height, box.y + box.height)):
            self.rows[y] = [part for span in self.rows[y] for part in _outside(span, box.x, box.x + box.width)]

    def paste(self, page: "Frame", top: int, left: int) -> None:
        for row, spans in zip(self.rows[top:], page.rows, strict=False):
            row += [(left + x, text, style) for x, text, style in spans]
        if page.caret:
            self.caret = top + page.caret[0], left + page.caret[1]

    def pieces(self, y: int, x: int, pieces: Iterable[Piece]) -> int:
        for text, style in pieces:
            x = self.put(y, x, text, style)
        return x

    def centre(self, y: int, text: str, style: Ink = "plain") -> None:
        self.put(y, max(0, (self.width - width(text)) // 2), text, style)

    def right(self, y: int, end: int, text: str, style: Ink = "plain") -> None:
        self.put(y, end - width(text), text, style)

    def paragraph(self, y: int, x: int, room: int, text: str, style: Ink = "plain") -> int:
        """Returns the row after the text."""
        for line in wrapped(text, room):
            self.put(y, x, line, style)
            y += 1
        return y


def length_of(pieces: Iterable[Piece]) -> int:
    return sum(width(text) for text, _style in pieces)


def spans_of(cells: Iterable[Piece], x: int = 0) -> list[Span]:
    """A row of cells from that column on, with neighbours of one style joined."""
    spans = []
    for style, run in groupby(cells, key=lambda cell: cell[1]):
        text = "".join(char for char, _ in run)
        spans.append((x, text, style))
        x += width(text)
    return spans


def _outside(span: Span, left: int, right: int) -> list[Span]:
    x, text, style = span
    end = x + width(text)
    if end <= left or x >= right:
        return [span]
    head = clipped(text, left - x)
    tail = clipped(text[::-1], end - right)[::-1]
    return [part for part in ((x, head, style), (end - width(tail), tail, style)) if part[1]]
