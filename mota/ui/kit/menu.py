"""A list of things to choose from."""

from collections.abc import Callable
from typing import NamedTuple

from mota.language import _
from mota.ui.kit.frame import Frame
from mota.ui.kit.keys import Click
from mota.ui.kit.scene import Host, Scene
from mota.ui.kit.widgets import KeyHelp, draw_choice, moved_in_list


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
        return [(_("Up/Down"), _("choose")), ("Enter", _("select"))]

    def draw(self, frame: Frame) -> None:
        items = self.items()
        self.index = min(self.index, len(items) - 1)
        for index, item in enumerate(items):
            is_chosen = index == self.index
            draw_choice(frame, self.top + index, self.left, self.room, item.label, is_chosen)
            frame.right(self.top + index, self.left + self.room - 1, item.note, "bar" if is_chosen else "accent")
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
