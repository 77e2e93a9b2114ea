"""Scenes without a terminal."""

import random
import subprocess
import sys
import time
from pathlib import Path
from threading import Event

import pytest

from mota.bonus.eggs import read_battles
from mota.bonus.gravity import read_boards
from mota.play.session import Session
from mota.runs.run_format import Run
from mota.runs.tower_format import parse_tower
from mota.solver.odds import Odds
from mota.ui.app import App
from mota.ui.bonus.games import open_game
from mota.ui.bonus.watch import EggWatch, GravityWatch
from mota.ui.frame import Frame
from mota.ui.keys import Click
from mota.ui.menus.title import Title
from mota.ui.playback import TOWER_SPEEDS, Playback
from mota.ui.settings import Settings, load_settings
from mota.ui.text import width
from mota.ui.tower.demo import Demo
from mota.ui.tower.play import new_game
from mota.ui.tower.review import open_review
from tests.support.fixtures import CLIMB, FORK, VECTORS, write


class Paper:
    """A screen that keeps the last frame, and reads the keys that it was given."""

    shows_chinese = True

    def __init__(self):
        self.keys, self.text, self.wait = [], "", None

    def size(self):
        return 80, 24

    def restyle(self, styles, ascii_only):
        self.styles = styles

    def show(self, frame):
        spans = [span for row in frame.rows for span in row]
        assert all(x >= 0 and x + width(text) <= 80 and style in self.styles for x, text, style in spans)
        self.text = "\n".join(text for _, text, _ in spans)

    def read(self, wait):
        keys, self.keys, self.wait = self.keys, [], wait
        return keys


@pytest.fixture
def app():
    app = App(Paper(), Path())
    yield app
    app.quit()


def press(app, *keys):
    app.screen.keys = list(keys)
    app.turn()
    app.turn()
    return app.screen.text


def settle(app):
    while app.jobs:
        time.sleep(0.003)
        app.turn()
    return app.screen.text


def test_keys_are_played_while_the_solver_works_and_no_stale_odds_show(app, monkeypatch):
    app.push(new_game(app, parse_tower(FORK), 1))
    press(app, "d", "d", "a")
    assert "100%" in settle(app)
    go, chance = Event(), Odds.chance
    monkeypatch.setattr(Odds, "chance", lambda *arguments: go.wait(30) and chance(*arguments))
    text = press(app, "s", "s")
    go.set()
    assert "5 / 100,000" in text
    assert "%" not in text
    assert "\n0%\n" in settle(app)
    assert app.screen.wait is None


SCENES = {
    "title": Title,
    "play": lambda app: new_game(app, parse_tower("floors = 12\n" + FORK), 1),
    "review": lambda app: open_review(app, CLIMB._replace(letters=CLIMB.letters[:300])),
    "gravity": lambda app: open_game(app, "gravity", 1),
    "eggs": lambda app: open_game(app, "eggs", 1),
    "gravity watch": lambda app: GravityWatch(app, read_boards((VECTORS / "gravity-small.in").read_text())),
    "egg watch": lambda app: EggWatch(app, read_battles((VECTORS / "eggs-mixed.in").read_text())),
}


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("scene", SCENES)
def test_whatever_is_pressed_no_text_is_cut_off(app, monkeypatch, scene, language):
    def put(frame, y, x, text, style="plain"):
        assert 0 <= y < frame.height, text
        frame.rows[y].append((x, text, style))
        return x + width(text)

    monkeypatch.setattr(Frame, "put", put)
    app.language = language
    app.change_settings(app.settings)
    dice = random.Random(scene)
    keys = [*"wasddd rucivepfxnb?+[],.q", "enter", "enter", "enter", "tab", "end", "left", "right", Click(10, 40)]
    for _ in range(300):
        if not app.scenes:
            app.push(SCENES[scene](app))
        app.screen.keys = [dice.choice(keys)]
        app.turn()
        if app.scenes and dice.random() < 0.5:
            settle(app)
    assert app.screen.text


def test_top_speed_climbs_the_classic_tower_in_about_ten_seconds():
    playback = Playback(TOWER_SPEEDS, gear=0)
    for _ in range(9):
        playback.press("+")
    assert 21_765 < sum(playback.due(tick / 30) for tick in range(301)) < 26_000


@pytest.mark.parametrize("text", ["", "[1]", "7", '{"ascii_only": "yes", "other": 1}'])
def test_unreadable_settings_take_their_defaults(home, text):
    write(home / "settings.json", text)
    assert load_settings() == Settings()


def test_the_first_frame_waits_for_no_slow_library():
    script = "import sys, mota.cli.screens, mota.ui.menus.title; print({'numpy', 'filelock'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "set()\n"


def test_the_demo_counts_as_help_once_it_shows_a_plan_and_dwells_on_a_restart(app):
    session = Session(Run(parse_tower(FORK), 1, "DDAS"))
    app.push(demo := Demo(app, session))
    demo.tick(0)
    app.jobs[0].start()
    while not app.jobs[0].deliver():
        time.sleep(0.003)
    moves = []
    for tenth in range(1, 21):
        demo.tick(tenth / 10)
        moves.append(session.state.moves)
        assert session.assisted
    assert moves[10] == 4 < moves[-1]
