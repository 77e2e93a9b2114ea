"""Keys and clicks of a Windows console, through PDCurses."""

import curses
import os
import time
from contextlib import suppress

from mota.ui.kit.keys import REDRAW, Click, Input, name_of

KEYS_PER_FRAME = 512
LONGEST_SLEEP = 0.02
IDLE_STEP_MS = 100

# A quick click comes as one "clicked" event, and a slow one as "pressed" and then "released".
LEFT_CLICK = curses.BUTTON1_PRESSED | curses.BUTTON1_CLICKED

# PDCurses gives the keypad codes of its own, for which Python has no names.
_KEYS = {
    **{curses.KEY_UP: "up", curses.KEY_DOWN: "down", curses.KEY_LEFT: "left", curses.KEY_RIGHT: "right"},
    **{curses.KEY_HOME: "home", curses.KEY_END: "end", curses.KEY_PPAGE: "pageup", curses.KEY_NPAGE: "pagedown"},
    **{450: "up", 456: "down", 452: "left", 454: "right", 449: "home", 455: "end", 451: "pageup", 457: "pagedown"},
    **{459: "enter", 458: "/", 463: "*", 464: "-", 465: "+", 351: "backtab", curses.KEY_RESIZE: REDRAW},
    **{curses.KEY_DC: "delete", 462: "delete"},
}


class WindowsConsole:
    has_full_font = True

    @property
    def draws_blocks_wide(self) -> bool:
        """The old console does with a Chinese font, and cannot be asked. Windows Terminal does not."""
        return "WT_SESSION" not in os.environ

    def open(self, window: "curses.window") -> None:
        self._window = window
        curses.noecho()
        curses.cbreak()
        window.keypad(True)
        curses.mousemask(LEFT_CLICK)

    def measure(self, char: str) -> None:
        """PDCurses puts each character in one cell."""

    def close(self) -> None:
        with suppress(curses.error):
            curses.flushinp()
            curses.endwin()

    def read(self, wait: float | None) -> list[Input]:
        keys: list[Input] = []
        code = self._first_code(wait)
        while code is not None:
            keys += _inputs_of(code)
            code = self._next_code(0) if len(keys) < KEYS_PER_FRAME else None
        return keys

    def _first_code(self, wait: float | None) -> int | str | None:
        if wait is not None:
            # PDCurses waits in steps of 50 ms, too coarse for animation.
            time.sleep(min(wait, LONGEST_SLEEP))
            return self._next_code(0)
        # Python sees a Ctrl-C only between calls, so no call may block for long.
        while (code := self._next_code(IDLE_STEP_MS)) is None:
            pass
        return code

    def _next_code(self, milliseconds: int) -> int | str | None:
        self._window.timeout(milliseconds)
        try:
            return self._window.get_wch()
        except curses.error:
            return None


def _inputs_of(code: int | str) -> list[Input]:
    if isinstance(code, str):
        return name_of(code)
    if code == curses.KEY_MOUSE:
        return _left_click()
    return [_KEYS[code]] if code in _KEYS else []


def _left_click() -> list[Input]:
    """KEY_MOUSE also comes for events outside the mask, such as the wheel."""
    try:
        _, x, y, _, buttons = curses.getmouse()
    except curses.error:
        return []
    return [Click(y, x)] if buttons & LEFT_CLICK else []
