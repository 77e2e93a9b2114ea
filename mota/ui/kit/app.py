"""The stack of scenes, and the loop that serves it."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, Protocol

from mota.language import _, use_language, wanted_language
from mota.problems import Problem
from mota.ui.kit.frame import MIN_HEIGHT, MIN_WIDTH, Box, Frame
from mota.ui.kit.jobs import Job
from mota.ui.kit.keys import (
    CONTROL,
    DOUBLE_CLICK_TIME,
    Click,
    Input,
    Paste,
    is_non_latin_letter,
    plain_form,
    with_prose_as_paste,
)
from mota.ui.kit.scene import Scene, soonest
from mota.ui.kit.settings import load_settings, store_settings
from mota.ui.kit.text import wrapped
from mota.ui.kit.theme import COLOUR_BLIND_STYLES, STYLES, Abilities, Style

JOB_POLL = 0.015
NOTE_ROW = 1
NOTE_TIME = 5.0


class Screen(Protocol):
    @property
    def abilities(self) -> Abilities: ...
    def size(self) -> tuple[int, int]: ...
    def restyle(self, styles: dict[str, Style], ascii_only: bool) -> None: ...
    def show(self, frame: Frame) -> None: ...
    def read(self, wait: float | None) -> list[Input]: ...


class App:
    def __init__(self, screen: Screen, out: Path) -> None:
        self.screen = screen
        self.out = out
        self.scenes: list[Scene] = []
        self.jobs: list[Job[Any]] = []
        self.parting_words: list[str | Callable[[], str]] = []  # worked out and printed once the terminal is restored
        self.lost_work = False
        self._note = ""  # why the last input did nothing
        self._note_ends = 0.0
        self._last_click = Click(0, 0), -DOUBLE_CLICK_TIME  # and when it came
        self.settings = load_settings()
        self.language = wanted_language(self.settings.language)
        self._apply_settings()

    def change_settings(self, **changes: Any) -> Problem | None:
        """They apply at once, even if they cannot be stored. What another window has stored meanwhile stays."""
        self.settings = self.settings._replace(**changes)
        self._apply_settings()
        try:
            store_settings(load_settings()._replace(**changes))
        except Problem as problem:
            return problem
        return None

    def _apply_settings(self) -> None:
        use_language(self.language if self.screen.abilities.chinese else "en")
        self.screen.restyle(COLOUR_BLIND_STYLES if self.settings.colour_blind else STYLES, self.settings.ascii_only)

    @property
    def abilities(self) -> Abilities:
        abilities = self.screen.abilities
        return abilities._replace(pixels=False, symbols=False) if self.settings.ascii_only else abilities

    @property
    def now(self) -> float:
        return time.monotonic()

    def go(self, scene: Scene) -> None:
        self.scenes.append(scene)

    def pop(self) -> None:
        self.remove(self.scenes[-1])

    def remove(self, *scenes: Scene) -> None:
        for scene in scenes:
            scene.stop()
            scene.close()
            self.scenes.remove(scene)  # last, so that a closing which a signal cuts short is done again
        if self.scenes:
            self.scenes[-1].uncovered()

    def switch(self, scene: Scene) -> None:
        """The top scene hands on what it holds, so it is stopped but not closed."""
        self.scenes.pop().stop()
        self.scenes.append(scene)

    def quit(self) -> None:
        while self.scenes:
            self.pop()

    def run(self, first: Scene, before_closing: Callable[[], None]) -> None:
        """However it ends, every scene is closed. That holds even if `before_closing` is interrupted."""
        try:
            try:
                self.go(first)
                while self.scenes:
                    self.turn()
            finally:
                before_closing()
        finally:
            self.quit()

    def turn(self) -> None:
        """Advance, draw, and take the keys that come. With nothing under way this blocks."""
        for job in list(self.jobs):
            if job.deliver():
                self.jobs.remove(job)
        now = self.now
        wait = self._tick(now)
        if not self.scenes:
            return
        if now >= self._note_ends:
            self._note = ""
        self.screen.show(self._frame())
        # Jobs start after the drawing, so that no frame waits for a job's first steps.
        for job in self.jobs:
            job.start()
        if self.jobs:
            wait = soonest(wait, JOB_POLL)
        if self._note:
            wait = soonest(wait, self._note_ends - now)
        for key in with_prose_as_paste(self.screen.read(wait), self.screen.read, self.scenes[-1].takes_text):
            if self.scenes:
                self._press(key)

    def _tick(self, now: float) -> float | None:
        while self.scenes and self._fits():
            scene = self.scenes[-1]
            wait = scene.tick(now)
            if self.scenes[-1:] == [scene]:
                return wait
        return None

    def _fits(self) -> bool:
        width, height = self.screen.size()
        return width >= MIN_WIDTH and height >= MIN_HEIGHT

    def _frame(self) -> Frame:
        width, height = self.screen.size()
        frame = Frame(width, height)
        if self._fits():
            self.scenes[-1].render(frame)
            if self._note:
                frame.erase(Box(NOTE_ROW, 0, 1, width))
                frame.centre(NOTE_ROW, f" {self._note} ", "note")
            return frame
        text = _("Needs 80x24. This window is too small: {width}x{height}. Q quits.")
        lines = wrapped(text.format(width=width, height=height), max(2, width))
        for y, line in enumerate(lines, max(0, (height - len(lines)) // 2)):
            frame.centre(y, line)
        return frame

    def _press(self, key: Input) -> None:
        scene = self.scenes[-1]
        receiver = scene.menu if scene.menu.is_open else scene
        self._note = ""
        if not self._fits():
            is_in_a_run = any(each.esc_opens_the_menu for each in self.scenes)
            if isinstance(key, str) and plain_form(key) in (("q",) if is_in_a_run else ("q", "esc")):
                self.quit()
        elif isinstance(key, Click) and self._is_double(key):
            return
        elif isinstance(key, Click) and scene.menu.is_open:
            scene.menu.click(key)
        elif isinstance(key, Click):
            scene.click(Click(key.y - scene.corner.y, key.x - scene.corner.x))
        elif isinstance(key, Paste):
            if not scene.paste(key.text):
                self._show_note(_("Pasted text was ignored"))
        elif scene.takes_text and receiver is scene:
            scene.press(key)
        elif key.startswith(CONTROL) and not scene.takes_text:
            return
        elif is_non_latin_letter(key):
            self._show_note(_("Switch to a Latin keyboard layout, or use the arrows, Enter and Esc"))
        else:
            receiver.press(plain_form(key))

    def _is_double(self, click: Click) -> bool:
        """A double click is one click: its second half would act on whatever the first has brought up."""
        last, when = self._last_click
        self._last_click = click, self.now
        return click == last and self.now - when < DOUBLE_CLICK_TIME

    def _show_note(self, text: str) -> None:
        self._note = text
        self._note_ends = self.now + NOTE_TIME
