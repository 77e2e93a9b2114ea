"""The plain screens: a notice, a wait for a job, a question in a box, and a menu."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from mota.language import _
from mota.problems import Problem
from mota.ui.kit.frame import Box, Frame
from mota.ui.kit.keys import Click
from mota.ui.kit.scene import Host, Scene
from mota.ui.kit.text import wrapped
from mota.ui.kit.widgets import KeyHelp, ListView, choosing_keys, draw_card, draw_meter

T = TypeVar("T")
WIDTH = 60
MARGIN = 3
ROOM = WIDTH - 2 * MARGIN


class Notice(Scene):
    """Some paragraphs, until the player has read them."""

    closing_keys = "enter", " ", "?"

    def __init__(self, app: Host, title: str, *paragraphs: str) -> None:
        super().__init__(app, title)
        self._paragraphs = paragraphs

    def back_keys(self) -> KeyHelp:
        return [("Enter", _("close")), ("Q", _("back"))]

    def draw(self, frame: Frame) -> None:
        y = max(2, 8 - 2 * len(self._paragraphs))
        for paragraph in self._paragraphs:
            y = frame.paragraph(y, 6, frame.width - 12, paragraph) + 1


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


class Answer(NamedTuple):
    label: str
    act: Callable[[], object] = lambda: None


class Dialog(Scene):
    """Only Enter or a click answers, so a key that is held or mistyped cannot. Esc gives `on_escape`."""

    fills = True

    def __init__(
        self, app: Host, heading: str, text: Sequence[str], answers: Sequence[Answer], on_escape: Answer | None = None
    ) -> None:
        super().__init__(app)
        self._beneath = app.scenes[-1]
        self._heading = heading
        self._lines = [line for paragraph in text for line in (*wrapped(paragraph, ROOM), "")]
        self._answers = answers
        self._on_escape = on_escape or Answer("")
        self._list = ListView()

    def title(self) -> str:
        return self._beneath.title()

    def keys(self) -> KeyHelp:
        return choosing_keys()

    def back_keys(self) -> KeyHelp:
        return [("Esc", _("back"))]

    def draw(self, frame: Frame) -> None:
        self._beneath.draw_on(frame)
        height = len(self._lines) + len(self._answers) + 4
        box = draw_card(frame, height, WIDTH, self._heading)
        for y, line in enumerate(self._lines, box.y + 2):
            frame.put(y, box.x + MARGIN, line)
        rows = [(answer.label, "") for answer in self._answers]
        self._list.draw(frame, Box(box.y + 2 + len(self._lines), box.x + MARGIN, len(rows), ROOM), rows)

    def press(self, key: str) -> None:
        self._list.press(key, len(self._answers))
        if key == "enter":
            self._give(self._answers[self._list.index])
        elif key in ("esc", "q"):
            self._give(self._on_escape)

    def click(self, click: Click) -> None:
        if self._list.click(click):
            self.press("enter")

    def _give(self, answer: Answer) -> None:
        self.app.pop()
        answer.act()


class Item(NamedTuple):
    label: str
    about: str
    act: Callable[[], Scene | None]  # the menu opens any scene that it returns
    note: str = ""  # at the right of its row


class Menu(Scene):
    top = 7
    left = 18
    room = 44

    def __init__(self, app: Host, title: str = "") -> None:
        super().__init__(app, title)
        self.list = ListView()

    def items(self) -> list[Item]:
        raise NotImplementedError

    def keys(self) -> KeyHelp:
        return choosing_keys()

    def draw(self, frame: Frame) -> None:
        items = self.items()
        rows = [(item.label, item.note) for item in items]
        self.list.draw(frame, Box(self.top, self.left, len(rows), self.room), rows)
        frame.paragraph(self.top + len(items) + 1, self.left + 2, self.room - 2, items[self.list.index].about, "dim")

    def press(self, key: str) -> None:
        items = self.items()
        self.list.press(key, len(items))
        if key in ("enter", " "):
            self.choose(items[self.list.index])
        else:
            super().press(key)

    def choose(self, item: Item) -> None:
        if scene := item.act():
            self.app.go(scene)

    def click(self, click: Click) -> None:
        if self.list.click(click):
            self.press("enter")
