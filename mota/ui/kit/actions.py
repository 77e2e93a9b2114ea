"""A screen's actions as a menu, so that arrows, Enter and Esc can do all that its other keys do."""

from collections.abc import Callable
from typing import NamedTuple

from mota.language import _
from mota.ui.kit.frame import Box, Frame
from mota.ui.kit.keys import Click
from mota.ui.kit.widgets import KeyHelp, ListView, choosing_keys, draw_box

TOP = 2
ROOM = 26


class Action(NamedTuple):
    key: str  # as the screen spells it, or empty
    label: str
    act: Callable[[], object]


def key_named(shown: str) -> str:
    return " " if shown == _("Space") else shown.lower()


class ActionMenu:
    """Hangs from the title bar, on the right. `actions` is asked each time, because the screen goes on beneath."""

    def __init__(self, actions: Callable[[], list[Action]]) -> None:
        self._actions = actions
        self.is_open = False
        self._list = ListView()

    def open(self) -> None:
        self.is_open = True
        self._list.index = 0

    def keys(self) -> KeyHelp:
        return [*choosing_keys(), ("Esc", _("close"))]

    def draw(self, frame: Frame) -> None:
        rows = [(action.label[:1].upper() + action.label[1:], action.key) for action in self._actions()]
        left = frame.width - ROOM - 1
        draw_box(frame, Box(TOP - 1, left - 1, len(rows) + 2, ROOM + 2))
        self._list.draw(frame, Box(TOP, left, len(rows), ROOM), rows)

    def press(self, key: str) -> None:
        actions = self._actions()
        self._list.press(key, len(actions))
        by_key = {key_named(action.key): action for action in actions} | {"enter": actions[self._list.index]}
        if key in by_key:
            self._choose(by_key[key])
        elif key in ("esc", "q", "left"):
            self.is_open = False

    def click(self, click: Click) -> None:
        self.press("enter" if self._list.click(click) else "esc")

    def _choose(self, action: Action) -> None:
        self.is_open = False
        action.act()
