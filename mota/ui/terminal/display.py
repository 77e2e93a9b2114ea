"""Draws frames with curses, and makes each pair of colours when it is first needed."""

import curses
import os
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import Protocol

from mota.ui.kit.frame import Frame, Ink, Span
from mota.ui.kit.keys import REDRAW, Input
from mota.ui.kit.text import width
from mota.ui.kit.theme import GLYPHS, HALF_BLOCKS, TO_ASCII, UPPER_HALF, Abilities, Style
from mota.ui.terminal import WINDOWS

MOST_PAIRS = 255  # that `color_pair` can reach
RICH, BASIC = 256, 8


def start_colour() -> int:
    """Returns the colours to use: RICH, BASIC or none."""
    if os.environ.get("NO_COLOR") or not curses.has_colors():
        return 0
    try:
        curses.start_color()
        curses.use_default_colors()
    except curses.error:
        return 0
    if curses.COLORS < BASIC:
        return 0
    # With more than 256, the numbers stand for red, green and blue, and no longer for the usual palette.
    return RICH if curses.COLORS == RICH and not WINDOWS else BASIC


class Inks(dict[Ink, int]):
    def __init__(self, styles: dict[str, Style], colours: int) -> None:
        self._styles = styles
        self._colours = colours
        self._pairs: dict[tuple[int, int], int] = {}
        self.ran_out = False

    def __missing__(self, ink: Ink) -> int:
        self[ink] = self._attribute(self._styles[ink] if isinstance(ink, str) else Style(ink))
        return self[ink]

    def _attribute(self, style: Style) -> int:
        weight = curses.A_BOLD if style.bold else 0
        if not self._colours:
            return weight | (curses.A_REVERSE if style.reversed_in_mono else 0)
        front, back = (getattr(curses, f"COLOR_{name.upper()}") if name else -1 for name in style.basic)
        return weight | self._pair(style.rich if self._colours == RICH else (front, back))

    def _pair(self, colours: tuple[int, int]) -> int:
        if colours not in self._pairs:
            if len(self._pairs) >= min(MOST_PAIRS, curses.COLOR_PAIRS - 1):
                self.ran_out = True
                return 0
            self._pairs[colours] = len(self._pairs) + 1
            curses.init_pair(self._pairs[colours], *colours)
        return curses.color_pair(self._pairs[colours])


class Console(Protocol):
    """The part that differs between Unix and Windows."""

    has_full_font: bool

    @property
    def draws_blocks_wide(self) -> bool: ...
    def open(self, window: "curses.window") -> None: ...
    def close(self) -> None: ...
    def read(self, wait: float | None) -> list[Input]: ...
    def measure(self, char: str) -> None: ...


class Terminal:
    def __init__(self, window: "curses.window", console: Console) -> None:
        self._window = window
        self._console = console
        self._styles: dict[str, Style] = {}
        self._showable: Callable[[str], str] = self._encodable
        self._shown: list[list[Span]] = []
        self._shown_width = 0
        self._shows_cursor = True
        self._place_cursor(None)
        self._colours = start_colour()
        self._inks = Inks(self._styles, self._colours)
        self._shows_glyphs = console.has_full_font and self._encodable(GLYPHS + HALF_BLOCKS) == GLYPHS + HALF_BLOCKS
        # PDCurses counts a Chinese character as one cell, so rows would overlap.
        self._shows_chinese = console.has_full_font and not WINDOWS and self._encodable("魔塔") == "魔塔"
        if self.abilities.symbols:
            console.measure(UPPER_HALF)

    @property
    def abilities(self) -> Abilities:
        symbols = self._shows_glyphs and not self._console.draws_blocks_wide
        return Abilities(self._colours > 0, symbols and self._colours == RICH, self._shows_chinese, symbols)

    def _encodable(self, text: str) -> str:
        if WINDOWS:
            return text
        return text.encode(self._window.encoding, "replace").decode(self._window.encoding)

    def size(self) -> tuple[int, int]:
        height, width = self._window.getmaxyx()
        return width, height

    def restyle(self, styles: dict[str, Style], ascii_only: bool) -> None:
        glyphs = TO_ASCII if ascii_only or not self._shows_glyphs else {}
        self._showable = lru_cache(4096)(lambda text: self._encodable(text.translate(glyphs)))
        self._styles = styles
        self._start_inks_anew()

    def _start_inks_anew(self) -> None:
        self._inks = Inks(self._styles, self._colours)
        self._shown = []

    def show(self, frame: Frame) -> None:
        self._draw(frame)
        if self._inks.ran_out:
            # Earlier screens hold pairs that this one does not need.
            self._start_inks_anew()
            self._draw(frame)
            self._inks.ran_out = False
        self._place_cursor(frame.caret)
        with suppress(curses.error):
            self._window.refresh()

    def _place_cursor(self, caret: tuple[int, int] | None) -> None:
        if self._shows_cursor != bool(caret):
            self._shows_cursor = bool(caret)
            self._window.leaveok(not caret)
            with suppress(curses.error):
                curses.curs_set(int(self._shows_cursor))
        if caret:
            with suppress(curses.error):
                self._window.move(*caret)

    def _draw(self, frame: Frame) -> None:
        if (self._shown_width, len(self._shown)) != (frame.width, frame.height):
            self._shown = [[] for _ in frame.rows]
            self._window.erase()
        for y, (row, old) in enumerate(zip(frame.rows, self._shown, strict=True)):
            if row != old:
                self._draw_changes(y, old, row)
        self._shown = frame.rows
        self._shown_width = frame.width

    def _draw_changes(self, y: int, old: list[Span], row: list[Span]) -> None:
        """Blanks the columns that changed, and draws every span that touches them or lies over one that does."""
        changed = _differing(old, row)
        left = min(x for x, _, _ in changed)
        right = max(x + width(text) for x, text, _ in changed)
        self._put(y, left, " " * (right - left), 0)
        for x, text, style in row:
            if x < right and (end := x + width(text)) > left:
                self._put(y, x, self._showable(text), self._inks[style])
                left = min(left, x)
                right = max(right, end)

    def _put(self, y: int, x: int, text: str, attribute: int) -> None:
        try:  # noqa: SIM105 - this runs thousands of times a frame, and `suppress` is slow
            self._window.addstr(y, x, text, attribute)
        except curses.error:
            pass  # it comes after the bottom-right cell is filled, and when a resize overtakes curses

    def read(self, wait: float | None) -> list[Input]:
        """All the keys that have come, after waiting that many seconds for one, or for ever. A resize ends the wait."""
        keys = self._console.read(wait)
        if REDRAW in keys:
            self._shown = []
            self._window.clear()
        return [key for key in keys if key != REDRAW]


def _differing(old: list[Span], new: list[Span]) -> list[Span]:
    """The spans of both rows, without the start and the end that the rows have in common."""
    shorter = min(len(old), len(new))
    same_start = 0
    while same_start < shorter and old[same_start] == new[same_start]:
        same_start += 1
    same_end = 0
    while same_end < shorter - same_start and old[-1 - same_end] == new[-1 - same_end]:
        same_end += 1
    return old[same_start : len(old) - same_end] + new[same_start : len(new) - same_end]
