"""A screen's actions as a menu, so that arrows, Enter and Esc can do all that its other keys do."""

from collections.abc import Callable
from typing import NamedTuple

from mota.language import _
from mota.ui.kit.frame import Box, Frame
from mota.ui.kit.keys import Click
from mota.ui.kit.widgets import KeyHelp, choosing_keys, draw_box, draw_list, moved_in_list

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
        self._index = 0
        self._left = 0

    def open(self) -> None:
        self.is_open = True
        self._index = 0

    def keys(self) -> KeyHelp:
        return [*choosing_keys(), ("Esc", _("close"))]

    def draw(self, frame: Frame) -> None:
        actions = self._actions()
        self._left = frame.width - ROOM - 1
        self._index = min(self._index, len(actions) - 1)
        draw_box(frame, Box(TOP - 1, self._left - 1, len(actions) + 2, ROOM + 2))
        rows = [(action.label[:1].upper() + action.label[1:], action.key) for action in actions]
        draw_list(frame, TOP, self._left, ROOM, rows, self._index)

    def press(self, key: str) -> None:
        actions = self._actions()
        by_key = {key_named(action.key): action for action in actions}
        self._index = moved_in_list(min(self._index, len(actions) - 1), len(actions), key)
        if key == "enter":
            self._choose(actions[self._index])
        elif key in by_key:
            self._choose(by_key[key])
        elif key in ("esc", "q", "left"):
            self.is_open = False

    def click(self, click: Click) -> None:
        actions = self._actions()
        index = click.y - TOP
        if 0 <= index < len(actions) and 0 <= click.x - self._left < ROOM:
            self._choose(actions[index])
        else:
            self.is_open = False

    def _choose(self, action: Action) -> None:
        self.is_open = False
        action.act()
