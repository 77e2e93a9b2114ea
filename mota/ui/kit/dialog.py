"""A question in a box, over the screen that asks it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from mota.language import _
from mota.ui.kit.frame import Box, Frame
from mota.ui.kit.keys import Click
from mota.ui.kit.scene import Host, Scene
from mota.ui.kit.text import wrapped
from mota.ui.kit.widgets import KeyHelp, ListView, choosing_keys, draw_card

WIDTH = 60
MARGIN = 3
ROOM = WIDTH - 2 * MARGIN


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
