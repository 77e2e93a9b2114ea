"""Parts that many screens draw."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from mota.language import _
from mota.ui.kit.frame import Box, Frame, Span
from mota.ui.kit.keys import Click, downward
from mota.ui.kit.text import padded, shortened, width

KeyHelp = list[tuple[str, str]]

PAGE = 10  # items that Page Up and Page Down jump over


def draw_title_bar(frame: Frame, title: str) -> None:
    frame.put(0, 0, " " * frame.width, "bar")
    x = frame.put(0, 2, _("MAGIC TOWER"), "bar")
    if title:
        frame.put(0, x, shortened(f"  »  {title}", frame.width - x - 2), "bar")


def draw_keys(frame: Frame, keys: KeyHelp, always: KeyHelp, rows: int) -> None:
    """If they do not fit in so many rows, the last of `keys` are left out."""
    lines = _key_lines(tuple(keys), tuple(always), frame.width, rows)
    for y, spans in enumerate(lines, frame.height - len(lines)):
        frame.rows[y] += spans


_Keys = tuple[tuple[str, str], ...]


def _length(line: _Keys) -> int:
    return sum(width(key) + width(label) + 3 for key, label in line) - 2


def _in_lines(keys: _Keys, room: int, rows: int) -> tuple[_Keys, ...]:
    if rows == 1 or _length(keys) <= room:
        return (keys,)
    return min(((keys[:at], keys[at:]) for at in range(1, len(keys))), key=lambda split: max(map(_length, split)))


@lru_cache(maxsize=64)
def _key_lines(keys: _Keys, always: _Keys, room: int, rows: int) -> list[list[Span]]:
    for count in range(len(keys), -1, -1):
        lines = _in_lines(keys[:count] + always, room - 2, rows)
        if max(map(_length, lines)) <= room - 2:
            break
    frame = Frame(room, len(lines))
    for y, line in enumerate(lines):
        x = max(0, (room - _length(line)) // 2)
        for key, label in line:
            x = frame.pieces(y, x, [(key, "accent"), (" " + label, "plain")]) + 2
    return frame.rows


def draw_meter(frame: Frame, y: int, x: int, room: int, share: float, style: str = "meter") -> None:
    filled = round(room * min(1, share))
    frame.pieces(y, x, [("░" * filled, style), ("∙" * (room - filled), "dim")])


def draw_box(frame: Frame, box: Box, heading: str = "") -> None:
    """An empty box with a rim, over whatever was there."""
    frame.erase(box)
    bottom = box.y + box.height - 1
    for y in (box.y, bottom):
        frame.put(y, box.x, " " * box.width, "bar")
    for y in range(box.y + 1, bottom):
        frame.put(y, box.x, " ", "bar")
        frame.put(y, box.x + box.width - 1, " ", "bar")
    frame.put(box.y, box.x + 3, shortened(heading, box.width - 6), "bar")


def draw_card(frame: Frame, height: int, wide: int, heading: str) -> Box:
    """A box in the middle. Its rows are cleared from edge to edge, so that it cuts no word or number in two."""
    box = frame.box.centred(height, wide)
    top = max(1, box.y - 1)
    frame.erase(Box(top, 0, box.y + height + 1 - top, frame.width))
    draw_box(frame, box, heading)
    return box


def window_start(focus: int, total: int, room: int) -> int:
    """The first of `room` items to show, keeping `focus` near the middle."""
    return max(0, min(focus - room // 2, total - room))


def pointed_at(label: str, is_chosen: bool) -> str:
    return ("► " if is_chosen else "  ") + label


def choosing_keys() -> KeyHelp:
    return [(_("Up/Down"), _("choose")), ("Enter", _("select"))]


def moved_in_list(index: int, count: int, key: str) -> int:
    """Up and down wrap round; the keys that jump stop at the ends."""
    if not count:
        return 0
    if way := downward(key):
        return (index + way) % count
    jump = {"pageup": -PAGE, "pagedown": PAGE, "home": -count, "end": count}.get(key, 0)
    return max(0, min(count - 1, index + jump))


class ListView:
    """A list with a cursor. It scrolls to keep the cursor in view, and knows which row a click is on."""

    def __init__(self, index: int = 0) -> None:
        self.index = index
        self._box = Box(0, 0, 0, 0)
        self._first = 0

    def press(self, key: str, count: int) -> None:
        self.index = moved_in_list(min(self.index, count - 1), count, key)

    def click(self, click: Click) -> bool:
        """Returns whether it was on a row, which the cursor then goes to."""
        if is_on_a_row := self._box.holds(*click):
            self.index = self._first + click.y - self._box.y
        return is_on_a_row

    def rows_in(self, box: Box, count: int) -> Iterator[tuple[int, int]]:
        """The index of each row that is on show, with the row of the window to draw it on."""
        self.index = min(self.index, count - 1)
        self._box = box._replace(height=min(box.height, count))
        self._first = window_start(self.index, count, box.height)
        return ((self._first + row, box.y + row) for row in range(self._box.height))

    def draw_cursor(self, frame: Frame, box: Box, count: int) -> Iterator[tuple[int, int]]:
        """For rows that the caller draws. Returns them as `rows_in` does."""
        self.draw(frame, box, [("", "")] * count)
        return self.rows_in(box, count)

    def draw(self, frame: Frame, box: Box, rows: Sequence[tuple[str, str]]) -> None:
        """Each row has a label, and a note at its right."""
        for index, y in self.rows_in(box, len(rows)):
            label, note = rows[index]
            is_chosen = index == self.index
            text = pointed_at(shortened(label, box.width - 2), is_chosen)
            frame.put(y, box.x, padded(text, box.width), "bar" if is_chosen else "plain")
            frame.right(y, box.x + box.width - 1, note, "bar" if is_chosen else "accent")
