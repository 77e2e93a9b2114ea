"""The one module that touches curses, and so the one that knows how Windows differs."""

import locale
import os
import select
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, lru_cache

from mota.problems import Problem
from mota.ui.frame import Frame, Span
from mota.ui.keys import Click, Decoder, Input, name_of
from mota.ui.theme import GLYPHS, TO_ASCII, Style

WINDOWS = sys.platform == "win32"
KEYS_PER_FRAME = 512


def _unusable(cause: str) -> Problem:
    return Problem("{cause}; `mota plain` plays without a full screen", cause=cause)


try:
    import curses
except ImportError:
    raise _unusable("this Python has no curses module" + WINDOWS * " (install windows-curses)") from None

# PDCurses gives the keypad codes of its own, for which Python has no names.
_WINDOWS_KEYS = {
    **{curses.KEY_UP: "up", curses.KEY_DOWN: "down", curses.KEY_LEFT: "left", curses.KEY_RIGHT: "right"},
    **{curses.KEY_HOME: "home", curses.KEY_END: "end", curses.KEY_PPAGE: "pageup", curses.KEY_NPAGE: "pagedown"},
    **{450: "up", 456: "down", 452: "left", 454: "right", 449: "home", 455: "end", 451: "pageup", 457: "pagedown"},
    **{459: "enter", 464: "-", 465: "+", 351: "backtab"},
}


class TerminalClosed(Exception):
    pass


@contextmanager
def open_terminal() -> Iterator["Terminal"]:
    if not (os.isatty(0) and os.isatty(1)):
        raise _unusable("input or output is not a terminal")
    try:
        locale.setlocale(locale.LC_ALL, "")
    except locale.Error:
        locale.setlocale(locale.LC_ALL, "C")
    if not WINDOWS:
        _prepare_unix()
    signal.signal(signal.SIGTERM, _exit_on)
    try:
        yield Terminal(curses.initscr())
    finally:
        with suppress(curses.error):
            curses.flushinp()
            curses.endwin()
        # Python now waits for cancelled jobs, where a second Ctrl-C would print a traceback.
        signal.signal(signal.SIGINT, signal.SIG_DFL)


def _prepare_unix() -> None:
    if not (name := os.environ.get("TERM")):
        raise _unusable("TERM is not set")
    # Curses would take these for a fixed size, and ignore every resize.
    os.environ.pop("LINES", None)
    os.environ.pop("COLUMNS", None)
    try:
        curses.setupterm()
    except curses.error:
        raise _unusable(f"TERM={name} is an unknown terminal") from None
    if not curses.tigetstr("cup"):
        raise _unusable(f"TERM={name} cannot move its cursor")
    signal.signal(signal.SIGHUP, _exit_on)
    for number in (signal.SIGWINCH, signal.SIGCONT):
        signal.signal(number, lambda *_: None)
    _signal_pipe()


def _exit_on(number: int, _: object) -> None:
    sys.exit(128 + number)


@cache
def _signal_pipe() -> int:
    """Becomes readable on every signal that has a handler."""
    reader, writer = os.pipe()
    os.set_blocking(writer, False)
    signal.set_wakeup_fd(writer, warn_on_full_buffer=False)
    return reader


def _typed_bytes() -> bytes:
    with suppress(OSError):
        if data := os.read(0, KEYS_PER_FRAME):
            return data
    raise TerminalClosed


class Terminal:
    def __init__(self, window: "curses.window") -> None:
        self._window, self._decoder = window, Decoder(window.encoding)
        self._attributes: dict[str, int] = {}
        self._showable: Callable[[str], str] = self._encodable
        self._shown: list[list[Span]] = []
        self._placement = (0, 0, 0, 0)
        curses.noecho()
        curses.cbreak()
        window.keypad(WINDOWS)
        window.leaveok(True)
        with suppress(curses.error):
            curses.curs_set(0)
        curses.mousemask(curses.BUTTON1_PRESSED)
        self._colours = self._start_colour()
        # The Linux console and DEC's terminals have small fonts, whatever the locale says.
        full_font = WINDOWS or not os.environ["TERM"].startswith(("linux", "vt"))
        self._shows_glyphs = full_font and self._encodable(GLYPHS) == GLYPHS
        # PDCurses counts a Chinese character as one cell, so rows would overlap.
        self.shows_chinese = full_font and not WINDOWS and self._encodable("魔塔") == "魔塔"

    def _start_colour(self) -> int:
        if os.environ.get("NO_COLOR") or not curses.has_colors():
            return 0
        try:
            curses.start_color()
            curses.use_default_colors()
        except curses.error:
            return 0
        return min(curses.COLORS, 8 if WINDOWS else 256) if curses.COLORS <= 256 else 8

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
        self._shown = []
        for pair, (name, style) in enumerate(styles.items(), 1):
            attribute = curses.A_BOLD if style.bold else 0
            if self._colours >= 8:
                basic = [getattr(curses, f"COLOR_{colour.upper()}") if colour else -1 for colour in style.basic]
                curses.init_pair(pair, *(style.rich if self._colours == 256 else basic))
                attribute |= curses.color_pair(pair)
            elif style.reversed_in_mono:
                attribute |= curses.A_REVERSE
            self._attributes[name] = attribute

    def show(self, frame: Frame) -> None:
        """Centres the frame, and redraws only the rows that changed."""
        window, (width, height) = self._window, self.size()
        top, left = (height - frame.height) // 2, (width - frame.width) // 2
        if self._placement != (top, left, width, height) or len(self._shown) != frame.height:
            self._placement, self._shown = (top, left, width, height), [[] for _ in frame.rows]
            window.erase()
        for y, (row, old) in enumerate(zip(frame.rows, self._shown, strict=True), top):
            if row != old:
                self._draw_row(y, left, row)
        self._shown = frame.rows
        with suppress(curses.error):
            window.refresh()

    def _draw_row(self, y: int, left: int, row: list[Span]) -> None:
        # Curses reports an error after it has filled the bottom-right cell, and when a resize overtakes it.
        with suppress(curses.error):
            self._window.move(y, 0)
            self._window.clrtoeol()
        for x, text, style in row:
            try:
                self._window.addstr(y, left + x, self._showable(text), self._attributes[style])
            except curses.error:
                continue

    def read(self, wait: float | None) -> list[Input]:
        """All the keys that have come, after waiting that many seconds for one, or for ever. A resize ends the wait."""
        return self._read_windows(wait) if WINDOWS else self._read_unix(wait)

    def _read_unix(self, wait: float | None) -> list[Input]:
        """Not through getch, which sleeps on through a resize or a Ctrl-C that comes just before it starts to wait."""
        keys: list[Input] = []
        while True:
            ready, _, _ = select.select([0, _signal_pipe()], [], [], self._decoder.patience or wait)
            if _signal_pipe() in ready:
                os.read(_signal_pipe(), KEYS_PER_FRAME)
                self._follow_size()
            if 0 in ready:
                keys += [key for byte in _typed_bytes() for key in self._decoder.feed(byte)]
            elif not ready:
                keys += self._decoder.give_up()
            if not self._decoder.patience:
                return [self._within_frame(key) if isinstance(key, Click) else key for key in keys]

    def _follow_size(self) -> None:
        with suppress(OSError, curses.error):
            width, height = os.get_terminal_size(1)
            curses.resize_term(height, width)
        self._repaint()

    def _read_windows(self, wait: float | None) -> list[Input]:
        keys: list[Input] = []
        # PDCurses waits in steps of 50 ms, too coarse for animation.
        time.sleep(min(wait or 0, 0.02))
        self._window.timeout(-1 if wait is None else 0)
        with suppress(curses.error):
            while len(keys) < KEYS_PER_FRAME:
                code = self._window.get_wch()
                self._window.timeout(0)
                if isinstance(code, str):
                    keys += name_of(code)
                elif code == curses.KEY_RESIZE:
                    self._repaint()
                elif code == curses.KEY_MOUSE:
                    _, x, y, _, _ = curses.getmouse()
                    keys.append(self._within_frame(Click(y, x)))
                elif code in _WINDOWS_KEYS:
                    keys.append(_WINDOWS_KEYS[code])
        return keys

    def _repaint(self) -> None:
        self._shown = []
        self._window.clear()

    def _within_frame(self, click: Click) -> Click:
        return Click(click.y - self._placement[0], click.x - self._placement[1])
