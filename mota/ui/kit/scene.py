"""What every screen has in common: a title bar, a line of keys, a menu of actions, a way back and help."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from mota.language import _
from mota.problems import Problem
from mota.ui.kit.frame import Box, Frame
from mota.ui.kit.jobs import Job, Worker
from mota.ui.kit.keys import Click
from mota.ui.kit.settings import Settings
from mota.ui.kit.theme import Abilities
from mota.ui.kit.widgets import KeyHelp, ListView, choosing_keys, draw_box, draw_keys, draw_title_bar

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
            self.is_open = False
            by_key[key].act()
        elif key in ("esc", "q", "left"):
            self.is_open = False

    def click(self, click: Click) -> None:
        self.press("enter" if self._list.click(click) else "esc")


class Host(Protocol):
    """The app, as a scene sees it."""

    out: Path
    settings: Settings
    language: str
    scenes: list["Scene"]
    jobs: list[Job[Any]]
    parting_words: list[str | Callable[[], str]]
    lost_work: bool

    @property
    def abilities(self) -> Abilities: ...
    @property
    def now(self) -> float: ...
    def change_settings(self, **changes: Any) -> Problem | None: ...
    def general_help(self) -> "Scene": ...
    def go(self, scene: "Scene") -> None: ...
    def switch(self, scene: "Scene") -> None: ...
    def pop(self) -> None: ...
    def remove(self, *scenes: "Scene") -> None: ...
    def quit(self) -> None: ...


class Scene:
    fills = False  # whether it draws on the whole window, or on a page of the smallest size in the middle
    key_rows = 2
    closing_keys: tuple[str, ...] = ()  # beside Q and Esc
    takes_text = False  # whether keys reach it as typed, with their letter case and Ctrl
    esc_opens_the_menu = False  # in a run, where one Esc too many must not leave. The menu then has a way out

    def __init__(self, app: Host, title: str = "") -> None:
        self.app = app
        self._title = title
        self._worker = Worker(app.jobs)
        self.work = self._worker.start
        self.corner = Click(0, 0)  # where its page lies in the window
        self.menu = ActionMenu(self._menu_actions)

    def _menu_actions(self) -> list[Action]:
        leaving = [self._way_out] if self.esc_opens_the_menu else []
        return self.actions() + self.pressing([("?", _("help")), *leaving])

    def title(self) -> str:
        """A scene whose title can change, or that lies beneath the choice of language, works it out here."""
        return self._title

    def keys(self) -> KeyHelp:
        """The keys that matter now, beside the way back."""
        return []

    def back_keys(self) -> KeyHelp:
        return [("?", _("help")), self._way_out]

    @property
    def _way_out(self) -> tuple[str, str]:
        if self.app.scenes[0] is self:
            return "Q", _("quit")
        return "Q", _("leave") if self.esc_opens_the_menu else _("back")

    def actions(self) -> list[Action]:
        """What arrows, Enter and Esc could not do otherwise. An Enter that the scene has no use for offers them."""
        return []

    def pressing(self, keys: KeyHelp) -> list[Action]:
        """An action for each key, which presses it."""
        return [Action(key, label, partial(self.press, key_named(key))) for key, label in keys]

    def draw(self, frame: Frame) -> None:
        raise NotImplementedError

    def render(self, frame: Frame) -> None:
        draw_title_bar(frame, self.title())
        self.draw_on(frame)
        if self.menu.is_open:
            self.menu.draw(frame)
            draw_keys(frame, self.menu.keys(), [], self.key_rows)
        else:
            draw_keys(frame, self.keys(), self.back_keys(), self.key_rows)

    def draw_on(self, frame: Frame) -> None:
        if self.fills:
            self.draw(frame)
            return
        page = Frame()
        self.draw(page)
        self.corner = Click(*frame.box.centred(page.height, page.width)[:2])
        frame.paste(page, *self.corner)

    def press(self, key: str) -> None:
        if key == "esc" and self.esc_opens_the_menu:
            self.menu.open()
        elif key in ("q", "esc", *self.closing_keys):
            self.leave()
        elif key == "?":
            self.app.go(self.help())
        elif key == "enter" and self.actions():
            self.menu.open()

    def leave(self) -> None:
        self.app.pop()

    def paste(self, text: str) -> bool:
        """Returns whether the scene took the text."""
        return False

    def click(self, click: Click) -> None:
        """Nothing needs the mouse, so most scenes ignore it."""

    def help(self) -> "Scene":
        return self.app.general_help()

    def tick(self, now: float) -> float | None:
        """Advance any animation. Returns the seconds until the next tick is due, if one is."""
        return None

    @property
    def job(self) -> Job[Any] | None:
        return self._worker.job

    def uncovered(self) -> None:
        """The scene above it has gone."""

    def stop(self) -> None:
        self._worker.stop()

    def close(self) -> None:
        """Let go of any file."""


class FullScene(Scene):
    """It takes all the room that it can get."""

    fills = True
    key_rows = 1


def title_path(*titles: str) -> str:
    return "  »  ".join(titles)


def soonest(*waits: float | None) -> float | None:
    """The shortest of some waits in seconds, where None means for ever."""
    return min((wait for wait in waits if wait is not None), default=None)
