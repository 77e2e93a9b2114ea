"""What must hold on every screen. tests/features tries a few of them on a real terminal too."""

import json
import random
import re
import string
import unicodedata
from pathlib import Path

import pytest

from mota.formats.runs import Run, load_run
from mota.ui.kit.frame import Frame
from mota.ui.kit.keys import KEY_LETTERS
from mota.ui.kit.text import width
from mota.ui.tower.run_scene import RunScene
from tests.support.fixtures import saved_runs, tower, write
from tests.support.player import DOWN, END, ENTER, ESC, LEFT, RIGHT, pasted
from tests.support.screens import SCREENS

TAKING_ANY_LETTER = (
    "to spare",
    "cost in",
    "The yard",
    "Type",
    "Press a label",
    "Enter throws",
    "Buy ",
    "Enter begins",
    "Findings",
    "Settings and",
)
TAKING_ANY_LETTER += "Can still win", "To be had", "Silver medal", "any win"
UNTRANSLATED = {
    "short",
    "signed",
    "small",
    "large",
    "mota",
    "play",
    "seed",
    "tower",
    "home",
    "runs",
    "quest",
    "lost",
    "fork",
    "spent",
    "eggs",
    "gravity",
    "rich",
    "order",
    "corridor",
    "castle",
}


@pytest.fixture
def game(launch, way):
    return way.follow(launch(*way.command.split())).sees(way.sign).at_rest()


@pytest.fixture
def nothing_cut_off(monkeypatch):
    def put(frame, y, x, text, style="plain"):
        assert 0 <= y < frame.height, text
        assert 0 <= x <= frame.width - width(text), text
        frame.rows[y].append((x, text, style))
        return x + width(text)

    monkeypatch.setattr(Frame, "put", put)


def saved_letters():
    return sorted(load_run(path).letters for path in saved_runs())


def test_resizes_and_pastes_change_nothing_and_a_small_window_takes_only_q(game, way):
    before, saves = game.text, saved_letters()
    game.resize(1, 1).resize(79, 24).sees("Needs 80x24").press("d" + ENTER)
    game.resize(131, 41).sees(way.sign).resize(80, 24)
    assert game.text == before
    game.press(pasted("call me in an hour")).sees(way.sign)
    assert not game.resize(40, 10).press("Q").is_running
    assert saved_letters() == saves


def test_the_bottom_lines_list_about_seven_keys(game):
    scene = game.app.scenes[-1]
    assert len(scene.keys() + scene.back_keys()) <= 8


def test_esc_goes_back_but_never_out_of_a_run(game, way):
    scene = game.app.scenes[-1]
    if isinstance(scene, RunScene):
        for _ in range(4):
            assert game.press(ESC).app.scenes[-1] is scene
        assert game.resize(40, 10).press(ESC).is_running
    else:
        game.press(ESC)
        assert (game.is_running and way.sign in game.text) == (way is SCREENS["title"])


def test_the_letters_that_give_prose_away_are_keys_only_in_a_castle_and_at_prompts(game, way):
    before = game.text
    for letter in sorted(set(string.ascii_lowercase) - KEY_LETTERS):
        game.press(letter)
    assert game.text == before or way.sign.startswith(TAKING_ANY_LETTER)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_size_and_kind_of_terminal_has_a_form(launch, way, monkeypatch, nothing_cut_off, language):
    monkeypatch.setenv("MOTA_LANG", language)
    game = way.follow(launch(*way.command.split())).at_rest()
    for size in ((80, 24), (100, 30), (120, 30), (120, 36), (170, 48), (210, 58), (81, 70), (300, 24)):
        for pixels in (True, False):
            game.abilities = game.abilities._replace(pixels=pixels, symbols=pixels)
            cells = game.resize(*size).cells
            assert cells[0][0][1] == cells[0][-1][1] == "bar"
            assert "Q" in game.text or "Esc" in game.text
            assert pixels or not [char for char in game.text if unicodedata.east_asian_width(char) == "A"]


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("size", [(80, 24), (120, 30), (170, 48)])
def test_no_text_is_drawn_over_the_largest_numbers(launch, monkeypatch, home, nothing_cut_off, language, size):
    """The paper itself refuses any text over a digit."""
    monkeypatch.setenv("MOTA_LANG", language)
    cast = "health = 99999\nattack = 9000\ndefence = 9000\nforce = 88888\nitem ! = Tonic 99999 99999 99999\n"
    cast += "monster 1 = A very long name indeed 99999 17000 999 swift\nmonster 2 = B 99999 99999 8999 magic double\n"
    huge = write("q", f"floors = 1000\n{cast}#########\n#!2 1PR@#\n#########")
    write(home / "runs" / "long.run", Run(tower("P@", floors=1000), 2**64 - 1, "R" * 3000 + "D" * 999))
    write(home / "achievements.json", json.dumps({"eggs best puzzle": 1500, "eggs best score": 112_575_000}))
    monkeypatch.setattr("mota.solver.quest.odds.QuestOdds.__init__.__defaults__", (100, None))
    game = launch("play", "--seed", 2**64 - 1, "--tower", huge, size=size)
    for keys in ("g", "\t", ESC + "x", "q>", "qr", DOWN + ENTER, "v", "q", "e"):
        assert game.press(keys).text
    game = launch(size=size).choose("More", "Your record").sees("112,575,000", "4,000")
    game.press("q").choose("Saved runs").sees("1000/1000", "3,999")


def test_chinese(launch, way, monkeypatch, nothing_cut_off):
    monkeypatch.setenv("MOTA_LANG", "zh")
    text = way.follow(launch(*way.command.split())).at_rest().text
    from_the_file = re.findall(r"\w+", Path("rich.txt").read_text()) if way is SCREENS["editor settings"] else []
    from_the_file += ["shop", "attack", "cost", "ward", "haste", "bombs"] if way is SCREENS["new shop"] else []
    assert set(re.findall(r"\b[a-z]{4,}\b", text)) <= {*UNTRANSLATED, *from_the_file}


@pytest.mark.parametrize(("language", "size"), [("en", (80, 24)), ("zh", (100, 30))])
def test_whatever_is_pressed_nothing_breaks_or_is_cut_off(launch, way, monkeypatch, nothing_cut_off, language, size):
    monkeypatch.setattr("mota.ui.menus.new_runs.DEFAULT_FLOORS", 1)
    monkeypatch.setenv("MOTA_LANG", language)
    monkeypatch.setattr("os.urandom", random.Random(0).randbytes)
    dice = random.Random(way.sign + language)
    keys = [*"wasddd rucivepfxnbg1>?+[],.\tц", ENTER, ENTER, END, LEFT, RIGHT, ESC, "\x1b[<0;41;11M", pasted("text")]
    game = way.follow(launch(*way.command.split(), size=size))
    for _ in range(60):
        if len(game.app.scenes) == 1 and not way.command:
            break  # from the title, the other ways lead on
        if not game.press(dice.choice(keys)).after(dice.choice([0, 0, 0.3])).is_running:
            game = way.follow(launch(*way.command.split(), size=size))
    assert all(run.last_state().moves == len(run.letters) for run in map(load_run, saved_runs()))
