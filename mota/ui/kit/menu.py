"""A list of things to choose from."""

from collections.abc import Callable
from typing import NamedTuple

from mota.ui.kit.frame import Box, Frame
from mota.ui.kit.keys import Click
from mota.ui.kit.scene import Host, Scene
from mota.ui.kit.widgets import KeyHelp, ListView, choosing_keys


class Item(NamedTuple):
    label: str
    about: str
    act: Callable[[], object]
    note: str = ""  # at the right of its row


class Menu(Scene):
    top = 7
    left = 18
    room = 44

    def __init__(self, app: Host) -> None:
        super().__init__(app)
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
            items[self.list.index].act()
        else:
            super().press(key)

    def click(self, click: Click) -> None:
        if self.list.click(click):
            self.press("enter")
