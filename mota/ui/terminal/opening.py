"""Takes the terminal over, and gives it back as it was."""

import curses
import locale
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from mota.ui.terminal import WINDOWS, unusable
from mota.ui.terminal.display import Console, Terminal

ENDING_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT") if hasattr(signal, name)]


@contextmanager
def open_terminal() -> Iterator[Terminal]:
    if not (os.isatty(0) and os.isatty(1)):
        raise unusable("input or output is not a terminal")
    _adopt_locale()
    for number in ENDING_SIGNALS:
        signal.signal(number, _exit_on)
    console = _console()
    try:
        window = curses.initscr()
        console.open(window)
        yield Terminal(window, console)
    finally:
        console.close()


def ignore_signals() -> None:
    """For while the game puts its work away. A closed window sends several, and so does an impatient Ctrl-C."""
    for number in ENDING_SIGNALS:
        if signal.getsignal(number) is _exit_on:
            signal.signal(number, _ignore)


def obey_signals() -> None:
    """Python may yet wait for cancelled jobs. A signal now ends that at once, and without a traceback."""
    for number in ENDING_SIGNALS:
        if signal.getsignal(number) is _ignore:
            signal.signal(number, signal.SIG_DFL)


def _console() -> Console:
    # Each needs modules or names that the other system lacks.
    if WINDOWS:
        from mota.ui.terminal.windows import WindowsConsole

        return WindowsConsole()
    from mota.ui.terminal.unix import UnixConsole

    return UnixConsole()


def _adopt_locale() -> None:
    """One category that is not installed fails them all, but only the character set matters here."""
    try:
        locale.setlocale(locale.LC_ALL, "")
    except locale.Error:
        locale.setlocale(locale.LC_ALL, "C")
        # In UTF-8 mode, LC_CTYPE may be Python's own stand-in for a missing locale, and says nothing of the terminal.
        name = (os.environ.get("LC_ALL") or os.environ.get("LANG", "")) if sys.flags.utf8_mode else ""
        with suppress(locale.Error):
            locale.setlocale(locale.LC_CTYPE, name)


def _exit_on(number: int, _: object) -> None:
    ignore_signals()
    sys.exit(128 + number)


def _ignore(*_: object) -> None:
    """Unlike SIG_IGN, this also takes a signal that Python has received and not handled yet."""
