"""The stack of scenes, and the loop that serves it."""

import sys
import time
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Protocol

from mota.problems import Problem
from mota.ui.frame import MIN_HEIGHT, MIN_WIDTH, Frame
from mota.ui.jobs import Job
from mota.ui.keys import Click, Input
from mota.ui.language import _, use_language, wanted_language
from mota.ui.scene import Scene
from mota.ui.settings import Settings, load_settings, store_settings
from mota.ui.text import wrapped
from mota.ui.theme import COLOUR_BLIND_STYLES, STYLES, Style

JOB_POLL = 0.015


class Screen(Protocol):
    shows_chinese: bool

    def size(self) -> tuple[int, int]: ...
    def restyle(self, styles: dict[str, Style], ascii_only: bool) -> None: ...
    def show(self, frame: Frame) -> None: ...
    def read(self, wait: float | None) -> list[Input]: ...


class App:
    def __init__(self, screen: Screen, out: Path) -> None:
        self.screen, self.out = screen, out
        self.scenes: list[Scene] = []
        self.jobs: list[Job[Any]] = []
        self.settings = load_settings()
        self.language = wanted_language(self.settings.language)
        self._apply_settings()

    def change_settings(self, settings: Settings) -> Problem | None:
        """They apply at once, even if they cannot be stored."""
        self.settings = settings
        self._apply_settings()
        try:
            store_settings(settings)
        except Problem as problem:
            return problem
        return None

    def _apply_settings(self) -> None:
        use_language(self.language if self.screen.shows_chinese else "en")
        self.screen.restyle(COLOUR_BLIND_STYLES if self.settings.colour_blind else STYLES, self.settings.ascii_only)

    def push(self, scene: Scene) -> None:
        self.scenes.append(scene)

    def pop(self) -> None:
        scene = self.scenes.pop()
        scene.stop()
        scene.close()

    def replace(self, scene: Scene) -> None:
        """The top scene hands on what it holds, so it is stopped but not closed."""
        self.scenes.pop().stop()
        self.push(scene)

    def quit(self) -> None:
        while self.scenes:
            self.pop()

    def turn(self) -> None:
        """Advance, draw, and take the keys that come. With nothing under way this blocks."""
        for job in list(self.jobs):
            if job.deliver():
                self.jobs.remove(job)
        wait = self.scenes[-1].tick(time.monotonic()) if self._fits() else None
        self.screen.show(self._frame())
        # Only now, so that no frame waits for a job's first steps.
        for job in self.jobs:
            job.start()
        if self.jobs:
            wait = JOB_POLL if wait is None else min(wait, JOB_POLL)
        for key in self.screen.read(wait):
            if self.scenes:
                self._press(key)

    def _fits(self) -> bool:
        width, height = self.screen.size()
        return width >= MIN_WIDTH and height >= MIN_HEIGHT

    def _frame(self) -> Frame:
        width, height = self.screen.size()
        if self._fits():
            scene = self.scenes[-1]
            frame = Frame(max(MIN_WIDTH, min(width, scene.size[0])), max(MIN_HEIGHT, min(height, scene.size[1])))
            scene.render(frame)
            return frame
        text = _("Needs 80x24. This window is too small: {width}x{height}. Q quits.").format(width=width, height=height)
        frame, lines = Frame(width, height), wrapped(text, max(2, width))
        for y, line in enumerate(lines, max(0, (height - len(lines)) // 2)):
            frame.centre(y, line)
        return frame

    def _press(self, key: Input) -> None:
        scene = self.scenes[-1]
        if isinstance(key, Click):
            if self._fits():
                scene.click(key)
            return
        # Caps Lock, and the full-width letters of a Chinese input method.
        plain = unicodedata.normalize("NFKC", key).lower()
        if self._fits():
            scene.press(key if scene.takes_text else plain)
        elif plain == "q":
            self.quit()


def run(first_scene: Callable[[App], Scene], out: Path = Path()) -> None:
    from mota.ui.terminal import TerminalClosed, open_terminal

    # A key press waits this long for the solver's thread at each call into curses. The default is 5 ms.
    sys.setswitchinterval(0.0002)
    with suppress(TerminalClosed), open_terminal() as terminal:
        app = App(terminal, out)
        try:
            app.push(first_scene(app))
            while app.scenes:
                app.turn()
        finally:
            app.quit()
