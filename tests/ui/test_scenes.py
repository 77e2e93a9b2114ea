"""Scenes, on paper."""

import subprocess
import sys

import pytest

from mota.formats.runs import Run
from mota.formats.towers import parse_tower
from mota.solver.moves.strategy import Strategy
from mota.solver.odds import Odds
from mota.ui.kit.playback import TOWER_SPEEDS, Playback
from mota.ui.kit.prompt import typed_path
from mota.ui.kit.settings import Settings, load_settings
from tests.support.fixtures import FORK, tower, write
from tests.support.player import DOWN, ENTER, ESC, LEFT, RIGHT, pasted


@pytest.fixture
def fork(launch, small_tiles):
    return launch("play", "--seed", 1, "--tower", write("t", "floors = 1\n" + FORK))


def test_keys_are_played_while_the_solver_works_and_no_stale_odds_show(fork):
    fork.press("dda").sees("100%").holds_jobs = True
    assert "100%" not in fork.press("ss").sees_moves(5).text
    fork.holds_jobs = False
    fork.sees(" 0%").at_rest()


def test_play_demo_and_review_share_one_solve(launch, monkeypatch):
    solves = []
    for kind in (Odds, Strategy):
        monkeypatch.setattr(kind, "__init__", lambda *args, real=kind.__init__: solves.append(args[0]) or real(*args))
    game = launch("play", "--seed", 1, "--tower", write("t", FORK))
    game.press("p" + ENTER).sees_moves(2).press("p").press("p").sees_moves(4).press("pv").sees("Worst mistakes")
    assert [type(solve) for solve in solves] == [Odds, Strategy]


def test_top_speed_climbs_the_classic_tower_in_about_ten_seconds():
    playback = Playback(TOWER_SPEEDS, gear=0)
    for _ in range(9):
        playback.press("+")
    assert 21_765 < sum(playback.due(tick / 30) for tick in range(301)) < 26_000


@pytest.mark.parametrize("text", ["", "[1]", "7", '{"ascii_only": "yes", "other": 1}'])
def test_unreadable_settings_take_their_defaults(home, text):
    write(home / "settings.json", text)
    assert load_settings() == Settings()


def test_one_window_does_not_undo_the_settings_of_another(launch):
    first, second = launch("play"), launch().choose("More", "Settings")
    first.press("o")
    second.choose("Motion")
    assert load_settings() == Settings(show_odds=False, motion=False)


def test_the_first_frame_waits_for_no_slow_library():
    modules = "mota.cli.screens, mota.ui.menus.title, mota.ui.tower.play, mota.ui.tower.demo"
    script = f"import sys, {modules}; print({{'numpy', 'filelock'}} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "set()\n"


def test_the_demo_counts_as_help_once_it_shows_a_plan_and_dwells_on_a_restart(fork):
    fork.press("ddasp" + ENTER).sees("Restart: no luck", "Assisted")
    assert fork.after(1).moves() == 4 < fork.after(1).moves()


def test_the_demo_gives_its_reason_in_moves(launch):
    # From the green key the floor takes 10 moves more. A restart takes 1, and then all 11.
    game = launch("resume", write("a.run", Run(tower("rGPgRbB@"), 1, "D")))
    game.press("p" + ENTER).sees("Pay 1 green key for 1 red key: 2.0 moves quicker than the next best")


def test_arrows_enter_and_esc_play_a_run_and_look_back_on_it(fork):
    def act(label):
        return fork.press(ENTER).choose(label).after(1).text

    assert "Odds after each" not in act("collect")
    act("hint")
    assert "Odds after each" in fork.press(ENTER).text
    assert "Odds after each" not in fork.press(ESC).text
    fork.press(LEFT + DOWN)
    assert "Attempt 2" in act("restart")
    assert "Undone" in act("undo")
    act("review")
    fork.press(ENTER).sees("better choice")
    assert "0 / 4" in act("to the start")
    fork.press(ESC).press(ESC)
    assert "How to play" in act("help")
    fork.press(ESC)
    assert "take over" in act("demo")
    act("take over")
    act("restart")
    fork.press(RIGHT * 7).sees("VICTORY")
    assert "Replay" in act("replay")


def test_arrows_and_enter_review_a_saved_run(launch, home):
    write(home / "runs" / "old.run", Run(parse_tower(FORK), 1, "D"))
    launch().choose("More", "Saved runs").press(RIGHT).choose("review").sees("Worst mistakes")


def test_the_menu_takes_its_keys_and_clicks_and_closes_without_a_move(fork):
    fork.press(ENTER + "d" + ESC).press(ENTER).click(10, 10).sees_moves(0)
    fork.press(ENTER + "r" + ENTER).sees("Attempt 2").click(*fork.find("Restart")).sees("Attempt 3")


def test_prompts_take_pastes_and_only_a_text_prompt_takes_any_letter(launch):
    game = launch().choose("More", "Classic tower with a seed").press(pasted("12") + "ц").sees(" 12_", "Latin")
    assert "Latin" not in game.press(ESC).choose("Open a tower file").press(pasted("q?") + "ц").sees(" q?ц_").text


def test_a_note_goes_by_itself_and_leaves_the_game_idle(launch):
    assert "ignored" not in launch().press(pasted("q")).sees("ignored").at_rest().text


@pytest.mark.parametrize("text", ["it's a", r"it\'s\ a", '"it\'s a"', r"'it'\''s a'", "{url}"])
def test_every_spelling_of_a_dragged_in_path(text):
    path = write("it's a", "").resolve()
    assert typed_path(text.format(url=path.as_uri())).resolve() == path


def test_left_and_right_turn_a_setting_both_ways(launch):
    game = launch().choose("More", "Settings").press(DOWN)
    assert [game.press(key).app.settings.tile_size for key in (RIGHT, RIGHT, LEFT, LEFT, LEFT)] == [
        "2x1",
        "4x2",
        "2x1",
        "",
        "8x4",
    ]


def test_a_wrong_way_is_told_with_what_else_stands_on_it(launch):
    launch().choose("Lessons", "Fights").press("g1" + ENTER).sees("Slime (8 health, and then Slime on")
