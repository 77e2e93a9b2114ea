"""Runs the full-screen client on the real terminal."""

import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from mota.problems import printable
from mota.ui.game import Game
from mota.ui.kit.scene import Scene
from mota.ui.wiring import WiredApp

# A key press waits this long for the solver's thread at each call into curses. The default is 5 ms.
SWITCH_INTERVAL = 0.0002


def launch(first_scene: Callable[[Game], Scene], out: Path = Path()) -> int:
    """Returns the exit status."""
    from mota.ui.terminal import TerminalClosed
    from mota.ui.terminal.opening import ignore_signals, obey_signals, open_terminal

    sys.setswitchinterval(SWITCH_INTERVAL)
    app = None
    left_calmly = False
    try:
        with suppress(TerminalClosed), open_terminal() as terminal:
            app = WiredApp(terminal, out)
            app.run(first_scene(app), before_closing=ignore_signals)
            left_calmly = True
    finally:
        with suppress(OSError):
            for words in app.parting_words if app else ():
                if isinstance(words, str):
                    print(printable(words), file=sys.stderr)
                elif left_calmly:
                    print(words())
        obey_signals()
    return 2 if app and app.lost_work else 0
