"""What a quest does for the player on a new floor, and what its stairs ask."""

import pytest

from mota.formats.runs import Run, load_run
from mota.play.trips import planned_trip
from mota.ui.tower.relics import QUIET
from tests.support.castles import SMITHY
from tests.support.fixtures import FORK, rich_quest, rich_text, saved_runs, with_luck, write
from tests.support.player import ENTER, health


def test_what_lies_free_is_collected_at_once_and_the_hero_stays_put(launch):
    game = launch("play", write("q", with_luck(rich_text("rP@", "!g P1)@", rest=5))))
    assert (game.state.position.keys, game.state.position.player) == ((1, 0, 0), (1, 2))
    assert "Reach the top alive" in game.text
    game.press("d").sees("You arrive, and collect 1 green key and 20 health.")
    position = game.state.position
    assert (position.rows[1], position.player, position.hero.health) == ("#    1)@#", (1, 4), 50)
    run = load_run(saved_runs()[0])
    assert (run.last_state(), run.assisted) == (game.state, False)


def test_a_setting_turns_that_off(launch, play):
    launch().choose("More", "Settings", "Collect on arrival")
    game = play("rP@", "!P@").press("d" + ENTER).at_rest()
    assert (game.state.level, game.state.moves, health(game)) == (2, 1, 30)


@pytest.mark.parametrize("text", [FORK, SMITHY, rich_text("!P@")], ids=["keys", "castle", "trial"])
def test_other_towers_collect_nothing(launch, text):
    assert launch("play", write("t", text)).at_rest().state.moves == 0


def test_nor_does_a_lesson_or_a_run_that_goes_on(launch):
    assert launch().choose("Lessons", "Forcing a door").at_rest().state.moves == 0
    assert launch("resume", write("a.run", Run(rich_quest("?P @"), 1, "D"))).at_rest().state.moves == 1


def test_keys_that_leave_the_hero_stuck_end_the_run(launch):
    launch("play", write("q", rich_text("?P3@"))).sees("DEFEAT")


def test_an_arrow_that_runs_on_spends_no_key(play):
    game = play("P@", "rP R @")
    for _ in range(5):
        game.press("d").after(QUIET - 0.1)
    assert game.sees("Open the red door").state.position.keys == (1, 0, 0)
    assert game.after(QUIET).press("d").state.position.keys == (0, 0, 0)


def test_the_chart_of_the_odds_so_far_is_only_on_a_tower_of_keys(launch):
    assert "Odds so far" in launch("play", write("k", FORK), size=(160, 48)).sees("%").text
    assert "Odds so far" not in launch("play", write("q", rich_text("P?R@")), size=(160, 48)).sees("%").text


@pytest.mark.parametrize(
    ("row", "settings", "regrets"),
    [
        ("!)+P@", {}, ["Bomb", "Sword", "Potion"]),
        ("r?P@", {}, []),
        (")1P@", {}, []),
        (")1P@", {"ward": 2}, []),
        (")1P@", {"ward": 3}, ["Sword"]),
        ("!RrP@", {}, ["Potion"]),
        ("!RgP@", {}, []),
        ("!R?P@", {}, ["Potion"]),
        ("!RR?P@", {}, []),
        ("!RP@", {"force": None}, []),
        ("!#P@", {}, []),
        ("y1P@", {"health": 14}, ["Blood blade"]),
        ("y1P@", {"health": 13}, []),
        ("z3P@", {}, []),
    ],
)
def test_the_stairs_ask_only_about_what_is_free_or_a_relic_that_can_be_had(row, settings, regrets):
    state = Run(rich_quest(row, "P?@", **settings), 1, "").last_state()
    assert [tile.name for tile in planned_trip(state, "D").price.left_behind] == regrets


def test_the_last_stairs_ask_only_about_health():
    state = Run(rich_quest("z!R)?P@"), 1, "").last_state()
    assert [tile.name for tile in planned_trip(state, "D").price.left_behind] == ["Potion"]
