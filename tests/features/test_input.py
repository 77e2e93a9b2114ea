"""Input that is late, pasted, dragged in, or typed on another layout."""

import time

import pytest

from mota.formats.runs import load_run
from tests.support.fixtures import FORK, saved_runs, write
from tests.support.player import ENTER, ESC, RIGHT, pasted


def saved_letters():
    return [load_run(path).letters for path in saved_runs()]


def test_an_arrow_split_by_a_slow_link(launch):
    game = launch("play", env={"ESCDELAY": "20000"}).sees_moves(0).press(ESC)
    time.sleep(0.2)
    game.press("[B").sees_moves(1)
    assert saved_letters() == ["S"]


def test_a_tail_that_comes_after_esc_has_acted_is_not_played(launch):
    game = launch("play").sees_moves(0).press("?").sees("How to play").press(ESC)
    game.until(lambda: "Attempt" in game.text).press("[Dw").sees_moves(1)
    assert saved_letters() == ["W"]


def test_alt_and_a_bracket_swallows_no_key(launch):
    launch("play").sees_moves(0).press(ESC + "]wd").sees_moves(2)


@pytest.mark.parametrize(
    "text",
    [pasted("ward\r"), pasted("r" * 100_000), "\x1b[200~ward", "call me in an hour"],
    ids=["marked", "huge", "unended", "unmarked"],
)
def test_a_paste_plays_nothing(launch, text):
    game = launch("play").sees_moves(0).press(text).sees("Pasted text was ignored").press("w").sees_moves(1)
    assert "Pasted" not in game.text
    assert saved_letters() == ["W"]


def test_a_prompt_takes_a_dragged_in_path_and_waits_for_enter(launch):
    write("my (own) tower.txt", "name = Mine\n" + FORK)
    game = launch().choose("More", "Open a tower file").sees("Type the path")
    game.press(pasted("my\\ \\(own\\)\\ tower.txt \r")).sees("tower.txt _").press(ENTER).sees("Mine", "Floor 1")


def test_a_layout_that_is_not_latin(launch):
    game = launch("play").sees_moves(0).press("ц").sees("Switch to a Latin keyboard layout")
    game.press(RIGHT + ENTER).sees("Restart").choose("restart").sees("Attempt 2")
    game.sees("Enter menu")  # the last row is drawn last, and until then it is that of the menu
    assert game.press(ESC).sees("Esc close").choose("Quit").exit_status() == 0
    assert saved_letters() == ["DR"]
