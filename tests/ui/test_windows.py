"""The terminal module against a stand-in that behaves as PDCurses does."""

import importlib.util
import os
import sys
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from mota.ui.frame import Frame
from mota.ui.keys import Click
from mota.ui.theme import STYLES


class CursesError(Exception):
    pass


@pytest.fixture
def windows(monkeypatch):
    typed, window = [], Mock(encoding="cp437", **{"getmaxyx.return_value": (30, 120)})

    def get_wch():
        if not typed:
            raise CursesError
        return typed.pop(0)

    window.get_wch = get_wch
    # There is no setupterm, tigetstr or set_escdelay, so a call to one fails the test.
    calls = "noecho cbreak curs_set mousemask start_color use_default_colors init_pair flushinp endwin"
    colours = ["BLACK", "BLUE", "GREEN", "CYAN", "RED", "MAGENTA", "YELLOW", "WHITE"]
    curses = SimpleNamespace(
        **{name: Mock() for name in calls.split()},
        **{f"COLOR_{name}": number for number, name in enumerate(colours)},
        **{"KEY_UP": 259, "KEY_DOWN": 258, "KEY_LEFT": 260, "KEY_RIGHT": 261, "KEY_HOME": 262, "KEY_END": 358},
        **{"KEY_PPAGE": 339, "KEY_NPAGE": 338, "KEY_RESIZE": 546, "KEY_MOUSE": 539},
        **{"A_BOLD": 1, "A_REVERSE": 2, "BUTTON1_PRESSED": 2, "COLORS": 768, "error": CursesError},
        initscr=lambda: window,
        has_colors=lambda: True,
        color_pair=lambda pair: pair << 8,
        getmouse=lambda: (0, 25, 5, 0, 2),
    )
    monkeypatch.delenv("TERM", raising=False)
    monkeypatch.setattr(os, "isatty", lambda descriptor: True)
    monkeypatch.setattr("signal.signal", Mock())
    spec = importlib.util.find_spec("mota.ui.terminal")
    module = importlib.util.module_from_spec(spec)
    with monkeypatch.context() as loading:
        loading.setitem(sys.modules, "curses", curses)
        loading.setattr(sys, "platform", "win32")
        spec.loader.exec_module(module)
    with module.open_terminal() as terminal:
        terminal.restyle(STYLES, ascii_only=False)
        yield SimpleNamespace(terminal=terminal, typed=typed, window=window, curses=curses)


def test_both_sets_of_arrows_and_the_keypad(windows):
    windows.typed += [259, 258, 260, 261, 450, 456, 452, 454, 459, 464, 465, "\x08", "\x1b", "w", 265]
    arrows = ["up", "down", "left", "right"]
    assert windows.terminal.read(None) == [*arrows, *arrows, "enter", "-", "+", "backspace", "esc", "w"]


def test_colours_go_by_name(windows):
    pair = list(STYLES).index("red") + 1
    windows.curses.init_pair.assert_any_call(pair, 4, -1)


def test_animation_does_not_use_the_coarse_timeout(windows):
    windows.terminal.read(0.01)
    assert {call.args for call in windows.window.timeout.call_args_list} == {(0,)}


def test_a_resize_redraws_at_the_new_size_and_clicks_follow(windows):
    frame = Frame()
    frame.put(0, 0, "░")
    windows.terminal.show(frame)
    windows.typed += [539, 546]
    assert windows.terminal.read(None) == [Click(2, 5)]
    windows.window.getmaxyx.return_value = 24, 80
    windows.terminal.show(frame)
    assert [call.args[:3] for call in windows.window.addstr.call_args_list] == [(3, 20, "░"), (0, 0, "░")]


def test_the_game_is_in_english(windows):
    assert not windows.terminal.shows_chinese
