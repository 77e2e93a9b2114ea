"""The terminal package against a stand-in that behaves as PDCurses does."""

import configparser
import importlib
import os
import sys
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from packaging.requirements import Requirement

from mota.problems import Problem
from mota.ui.kit.frame import Frame
from mota.ui.kit.keys import Click
from mota.ui.kit.theme import STYLES, Abilities
from tests.support.fixtures import ROOT

MOUSE, RELEASED, PRESSED, CLICKED = 539, 1, 2, 4
RIGHT_CLICKED, WHEEL = 1 << 12, 1 << 16


class CursesError(Exception):
    pass


@pytest.fixture
def load(monkeypatch):
    """Imports the package afresh as Windows would, with a given curses, and forgets it afterwards."""

    def forget():
        for name in [name for name in sys.modules if name.startswith("mota.ui.terminal")]:
            del sys.modules[name]
        # An import also leaves the package on its parent, where a later patch by name would find it.
        vars(sys.modules["mota.ui"]).pop("terminal", None)

    def opening(curses):
        forget()
        with monkeypatch.context() as loading:
            loading.setitem(sys.modules, "curses", curses)
            loading.setattr(sys, "platform", "win32")
            importlib.import_module("mota.ui.terminal.windows")
            return importlib.import_module("mota.ui.terminal.opening")

    yield opening
    forget()


@pytest.fixture
def windows(monkeypatch, load):
    typed, window = [], Mock(encoding="cp437", **{"getmaxyx.return_value": (30, 120)})

    def get_wch():
        if not typed or (code := typed.pop(0)) is None:
            raise CursesError
        return code

    window.get_wch = get_wch
    # There is no setupterm, tigetstr or set_escdelay, so a call to one fails the test.
    calls = "noecho cbreak curs_set mousemask start_color use_default_colors init_pair flushinp endwin"
    colours = ["BLACK", "BLUE", "GREEN", "CYAN", "RED", "MAGENTA", "YELLOW", "WHITE"]
    curses = SimpleNamespace(
        **{name: Mock() for name in calls.split()},
        **{f"COLOR_{name}": number for number, name in enumerate(colours)},
        **{"KEY_UP": 259, "KEY_DOWN": 258, "KEY_LEFT": 260, "KEY_RIGHT": 261, "KEY_HOME": 262, "KEY_END": 358},
        **{"KEY_DC": 330, "KEY_PPAGE": 339, "KEY_NPAGE": 338, "KEY_RESIZE": 546, "KEY_MOUSE": 539},
        **{"A_BOLD": 1, "A_REVERSE": 2, "COLORS": 768, "COLOR_PAIRS": 256, "error": CursesError},
        BUTTON1_PRESSED=PRESSED,
        BUTTON1_CLICKED=CLICKED,
        initscr=lambda: window,
        has_colors=lambda: True,
        color_pair=lambda pair: pair << 8,
        getmouse=lambda: (0, 25, 5, 0, 2),
    )
    monkeypatch.delenv("TERM", raising=False)
    monkeypatch.setattr(os, "isatty", lambda descriptor: True)
    monkeypatch.setattr("signal.signal", Mock())
    with load(curses).open_terminal() as terminal:
        terminal.restyle(STYLES, ascii_only=False)
        yield SimpleNamespace(terminal=terminal, typed=typed, window=window, curses=curses)


def test_both_sets_of_arrows_and_the_keypad(windows):
    windows.typed += [259, 258, 260, 261, 450, 456, 452, 454, 459, 464, 465, 458, 463, 462, "\x08", "\x1b", "w", 265]
    arrows = ["up", "down", "left", "right"]
    assert windows.terminal.read(None) == [
        *arrows,
        *arrows,
        "enter",
        "-",
        "+",
        "/",
        "*",
        "delete",
        "backspace",
        "esc",
        "w",
    ]


def test_colours_go_by_name(windows):
    frame = Frame(120, 30)
    frame.put(0, 0, "r", "red")
    windows.terminal.show(frame)
    windows.curses.init_pair.assert_called_once_with(1, 4, -1)


def test_animation_does_not_use_the_coarse_timeout(windows):
    windows.terminal.read(0.01)
    assert {call.args for call in windows.window.timeout.call_args_list} == {(0,)}


def test_a_resize_redraws_and_clicks_land(windows):
    frame = Frame(120, 30)
    frame.put(0, 0, "░")
    windows.terminal.show(frame)
    windows.typed += [MOUSE, 546]
    assert windows.terminal.read(None) == [Click(5, 25)]
    windows.terminal.show(frame)
    assert [call.args[:3] for call in windows.window.addstr.call_args_list].count((0, 0, "░")) == 2


def test_waiting_is_in_short_steps_so_that_ctrl_c_is_seen(windows):
    windows.typed += [None, None, "w"]
    assert windows.terminal.read(None) == ["w"]
    assert all(0 <= call.args[0] <= 100 for call in windows.window.timeout.call_args_list)


def test_ctrl_l_redraws(windows):
    windows.typed.append("\x0c")
    assert windows.terminal.read(None) == []
    windows.window.clear.assert_called_once()


@pytest.mark.parametrize(
    ("machine", "python", "needed"),
    [("AMD64", "3.14", True), ("x86", "3.10", True), ("ARM64", "3.12", False), ("AMD64", "3.15", False)],
)
def test_windows_curses_is_needed_only_where_it_has_a_wheel(machine, python, needed):
    setup = configparser.ConfigParser()
    setup.read(ROOT / "setup.cfg")
    (line,) = (line for line in setup["options"]["install_requires"].splitlines() if "windows-curses" in line)
    system = {"sys_platform": "win32", "platform_machine": machine, "python_version": python}
    assert Requirement(line).marker.evaluate(system) == needed


def test_without_it_the_cause_is_named(load):
    with pytest.raises(Problem) as caught:
        load(None)
    assert all(words in str(caught.value) for words in ("no curses module", "windows-curses", "mota plain"))


def test_the_game_is_in_english_and_in_characters_with_symbols_only_in_windows_terminal(windows, monkeypatch):
    monkeypatch.delenv("WT_SESSION", raising=False)
    assert windows.terminal.abilities == Abilities(colour=True, pixels=False, chinese=False, symbols=False)
    monkeypatch.setenv("WT_SESSION", "1")
    assert windows.terminal.abilities == Abilities(colour=True, pixels=False, chinese=False, symbols=True)
