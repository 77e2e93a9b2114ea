"""Keys, signals and modes of a Unix terminal."""

import curses
import os
import re
import select
import signal
import termios
import time
from contextlib import suppress

from mota.ui.kit.keys import REDRAW, Input
from mota.ui.terminal import TerminalClosed, unusable
from mota.ui.terminal.decoder import Decoder, escape_wait

READ_SIZE = 4096

# Clicks come in the SGR form whatever terminfo says, because the older form ends at column 223.
CLICKS = 1000
SGR_CLICKS = 1006
BRACKETED_PASTE = 2004
MODES_ON = b"".join(b"\x1b[?%dh" % mode for mode in (CLICKS, SGR_CLICKS, BRACKETED_PASTE))
MODES_OFF = MODES_ON.replace(b"h", b"l")
PLAIN_TEXT = b"\x1b[m"
HOME = b"\x1b[H"
WHERE_IS_THE_CURSOR = b"\x1b[6n"
AFTER_A_WIDE_CHARACTER = 3  # the column

_INPUT_FLAGS, _LOCAL_FLAGS = 0, 3  # places in the list that tcgetattr gives
_DEC_TERMINAL = re.compile(r"(dec-)?vt-?\d")


class UnixConsole:
    def __init__(self) -> None:
        name = _load_terminfo()
        is_dec = bool(_DEC_TERMINAL.match(name))
        speaks_ansi = (curses.tigetstr("cup") or b"").startswith(b"\x1b[")
        self._takes_modes = speaks_ansi and not is_dec
        # The Linux console and DEC's terminals have small fonts, whatever the locale says.
        self.has_full_font = not is_dec and not name.startswith("linux")
        self._in_use = True
        # Before initscr, which would otherwise handle Ctrl-Z itself and leave our modes on.
        self._signals = _signal_pipe()

    def open(self, window: "curses.window") -> None:
        self._window = window
        self._decoder = Decoder(window.encoding, escape_wait())
        curses.noecho()
        curses.cbreak()
        settings = termios.tcgetattr(0)
        # Ctrl-S would freeze the screen, as would Ctrl-O on the BSDs.
        settings[_INPUT_FLAGS] &= ~termios.IXON
        settings[_LOCAL_FLAGS] &= ~termios.IEXTEN
        termios.tcsetattr(0, termios.TCSANOW, settings)
        curses.def_prog_mode()
        self._send(MODES_ON)

    def measure(self, char: str) -> None:
        """Writes it in the corner, asks where that left the cursor, and wipes it. Nothing waits for the answer."""
        self._window.refresh()
        self._send(HOME + char.encode(self._window.encoding) + WHERE_IS_THE_CURSOR + HOME + b"  " + HOME)

    @property
    def draws_blocks_wide(self) -> bool:
        return self._decoder.cursor_column == AFTER_A_WIDE_CHARACTER

    def close(self) -> None:
        self._hand_back()
        if signal.getsignal(signal.SIGTSTP) is _wake:
            signal.signal(signal.SIGTSTP, signal.SIG_DFL)

    def read(self, wait: float | None) -> list[Input]:
        """Not through getch, which sleeps on through a resize or a Ctrl-C that comes just before it starts to wait."""
        if (deadline := self._decoder.deadline) is not None:
            patience = max(0, deadline - time.monotonic())
            wait = patience if wait is None else min(wait, patience)
        ready, _, _ = select.select([0, self._signals], [], [], wait)
        if self._signals in ready:
            self._follow_signals(os.read(self._signals, READ_SIZE))
            return [REDRAW]
        if not ready:
            return self._decoder.silence(time.monotonic())
        was_wide = self.draws_blocks_wide
        keys = self._decoder.feed(_typed_bytes(), time.monotonic())
        if self.draws_blocks_wide != was_wide:
            keys.append(REDRAW)
        if REDRAW in keys:
            # Whatever wrote on the screen may have changed its modes too.
            self._send(PLAIN_TEXT + MODES_ON)
        return keys

    def _follow_signals(self, numbers: bytes) -> None:
        if signal.SIGTSTP in numbers:
            self._hand_back()
            _stop_until_foreground()
        with suppress(OSError, curses.error):
            width, height = os.get_terminal_size(1)
            curses.resize_term(height, width)
        if signal.SIGTSTP in numbers or signal.SIGCONT in numbers:
            self._take_again()

    def _hand_back(self) -> None:
        if not self._in_use:
            return
        # If a parent process stopped first, the shell has the terminal already, and touching it would stop us midway.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTTOU])
        self._send(MODES_OFF)
        with suppress(curses.error):
            curses.flushinp()
            curses.endwin()
        self._in_use = False
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)

    def _take_again(self) -> None:
        self._in_use = True
        with suppress(curses.error):
            curses.reset_prog_mode()
            self._window.refresh()
        self._send(MODES_ON)

    def _send(self, controls: bytes) -> None:
        if self._takes_modes:
            with suppress(OSError):
                os.write(1, controls)


def _load_terminfo() -> str:
    """Returns the terminal's name."""
    if not (name := os.environ.get("TERM")):
        raise unusable("TERM is not set")
    # Curses would take these for a fixed size, and ignore every resize.
    os.environ.pop("LINES", None)
    os.environ.pop("COLUMNS", None)
    try:
        curses.setupterm()
    except curses.error:
        raise unusable(f"TERM={name} is an unknown terminal to this Python; try TERM=xterm-256color") from None
    if not curses.tigetstr("cup"):
        raise unusable(f"TERM={name} cannot move its cursor")
    return name


def _signal_pipe() -> int:
    """Returns a pipe from which the number of each handled signal can be read."""
    reader, writer = os.pipe()
    os.set_blocking(writer, False)
    signal.set_wakeup_fd(writer, warn_on_full_buffer=False)
    signal.signal(signal.SIGWINCH, _wake)
    signal.signal(signal.SIGCONT, _wake)
    # A parent that ignores Ctrl-Z has no way to continue us.
    if signal.getsignal(signal.SIGTSTP) is not signal.SIG_IGN:
        signal.signal(signal.SIGTSTP, _wake)
    return reader


def _wake(*_: object) -> None:
    """Having a handler is what puts a signal in the pipe."""


def _stop_until_foreground() -> None:
    signal.signal(signal.SIGTSTP, signal.SIG_DFL)
    signal.raise_signal(signal.SIGTSTP)
    # After `bg` there is still no screen to draw on.
    with suppress(OSError):
        while os.tcgetpgrp(0) != os.getpgrp():
            signal.raise_signal(signal.SIGSTOP)
    signal.signal(signal.SIGTSTP, _wake)


def _typed_bytes() -> bytes:
    with suppress(OSError):
        if data := os.read(0, READ_SIZE):
            return data
    raise TerminalClosed
