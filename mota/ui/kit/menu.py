"""A list of things to choose from."""

from collections.abc import Callable
from typing import NamedTuple

from mota.ui.kit.frame import Frame
from mota.ui.kit.keys import Click
from mota.ui.kit.scene import Host, Scene
from mota.ui.kit.widgets import KeyHelp, choosing_keys, draw_list, moved_in_list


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
        self.index = 0

    def items(self) -> list[Item]:
        raise NotImplementedError

    def keys(self) -> KeyHelp:
        return choosing_keys()

    def draw(self, frame: Frame) -> None:
        items = self.items()
        self.index = min(self.index, len(items) - 1)
        draw_list(frame, self.top, self.left, self.room, [(item.label, item.note) for item in items], self.index)
        frame.paragraph(self.top + len(items) + 1, self.left + 2, self.room - 2, items[self.index].about, "dim")

    def press(self, key: str) -> None:
        items = self.items()
        self.index = moved_in_list(self.index, len(items), key)
        if key in ("enter", " "):
            items[self.index].act()
        else:
            super().press(key)

    def click(self, click: Click) -> None:
        if 0 <= click.y - self.top < len(self.items()) and 0 <= click.x - self.left < self.room:
            self.index = click.y - self.top
            self.press("enter")
