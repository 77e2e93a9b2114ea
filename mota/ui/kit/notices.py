"""Screens that only tell something."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from mota.language import _
from mota.problems import Problem
from mota.ui.kit.frame import Frame
from mota.ui.kit.scene import Host, Scene
from mota.ui.kit.widgets import KeyHelp, draw_meter

T = TypeVar("T")


class Notice(Scene):
    """Some paragraphs, until the player has read them."""

    def __init__(self, app: Host, title: str, *paragraphs: str) -> None:
        super().__init__(app)
        self._title = title
        self._paragraphs = paragraphs

    def title(self) -> str:
        return self._title

    def back_keys(self) -> KeyHelp:
        return [("Enter", _("close")), ("Q", _("back"))]

    def draw(self, frame: Frame) -> None:
        y = max(2, 8 - 2 * len(self._paragraphs))
        for paragraph in self._paragraphs:
            y = frame.paragraph(y, 6, frame.width - 12, paragraph) + 1

    def press(self, key: str) -> None:
        super().press("q" if key in ("enter", " ", "?") else key)


def trouble(app: Host, problem: Problem) -> Notice:
    return Notice(app, _("That did not work"), problem.text(_))


class Waiting(Scene):
    """Shows a job's progress, then gives way to the scene made from its result."""

    def __init__(self, app: Host, label: str, work: Callable[[], T], then: Callable[[T], Scene]) -> None:
        super().__init__(app)
        self._label = label
        self.work(work, partial(self._done, then), self._failed)

    def _done(self, then: Callable[[T], Scene], result: T) -> None:
        try:
            self.app.switch(then(result))
        except Problem as problem:
            self._failed(problem)

    def _failed(self, problem: Problem) -> None:
        self.app.switch(trouble(self.app, problem))

    def back_keys(self) -> KeyHelp:
        return [("Q", _("cancel"))]

    def draw(self, frame: Frame) -> None:
        share = self.job.share if self.job else 1
        frame.centre(9, self._label, "bold")
        draw_meter(frame, 11, 20, 40, share)
        frame.centre(13, f"{share:.0%}", "dim")

    def press(self, key: str) -> None:
        if key != "?":
            super().press(key)
