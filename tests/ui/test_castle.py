"""A castle on the screen."""

import random

import pytest

from mota.formats.runs import load_run
from mota.formats.towers import format_tower
from mota.play.summaries import readable_saves
from tests.support.castles import SMITHY, castle_text, random_small_castle
from tests.support.fixtures import final_health, saved_runs, write
from tests.support.player import ENTER, ESC, HOME, health


@pytest.fixture
def play(launch, small_tiles):
    return lambda *maps, **settings: launch("play", write("castle.txt", castle_text(*maps, **settings)))


def letters():
    return load_run(*saved_runs()).letters


def test_the_stairs_lead_both_ways_without_a_question(play):
    game = play("!P@r", "<1@").press("d").sees("Floor 2 of 2", "T take the stairs")
    assert "leave behind" not in game.text
    game.press("t").sees("Floor 1 of 2", "You go down the stairs.").press("da").sees("Floor 2 of 2")
    assert "stay behind" not in game.text
    assert letters() == "DTDA"


def test_the_last_stairs_wait_for_enter_and_name_healing_that_can_still_be_had_downstairs(play):
    game = play("hP@", "<@", gold=5).press("d").after(1).press("d").sees("leave behind: Healer", "with 40 health")
    game.press(ENTER).sees("VICTORY")


def test_hints_lead_downstairs_and_on_to_par(play):
    game = play(("1P@", "h##"), ("<1*@", "a###"))
    game.press("i").choose("Show hints")
    for _ in range(40):
        if "VICTORY" not in game.text:
            game.press(ENTER)
    game.sees("Perfect")
    assert "T" in letters() or load_run(*saved_runs()).last_state().position.hero.bought


def test_the_demo_plays_to_par_and_a_resumed_run_goes_on(launch):
    launch("demo", "--tower", write("castle.txt", SMITHY), "--record", "demo.run").sees("VICTORY", "Perfect")
    assert final_health(load_run("demo.run")) == 21
    launch("play", "castle.txt").press("st").press("q")
    launch("resume").sees("Floor 1 of 2", "T take the stairs")


def test_the_record_counts_each_floor_once(play):
    play("P@", "<@").press("dttttd" + ENTER).sees("VICTORY")
    (save,) = readable_saves()
    assert (save.attempts, save.floor_moves, save.level) == ([1, 1], [1, 5], 2)


def test_help_marks_the_whole_run_since_every_floor_is_still_in_play(play):
    game = play("1P@", "<1@").press("di").sees("no medal").choose("Show hints").sees("Assisted run")
    assert "Help from level" not in game.text


def test_the_ending_follows_the_run_in_time(play):
    game = play("P@K", "<1@", health=50).press("dtdr").choose("Give up")
    game.sees("You gave up on floor 1 of 2", "The best finish fell from 47 to 0")


def test_labels_collecting_and_clicks_lead_past_stairs_that_lie_in_the_way(play):
    game = play("P@!1h", "<1@", gold=5).sees("Slime").press("c").at_rest()
    assert (letters(), game.state.level, health(game)) == ("DTD", 1, 50)
    game.click(*game.cell(1, 1)).at_rest().press("g1").at_rest()
    assert (letters(), game.state.level, health(game)) == ("DTDATADTDD", 1, 47)


def test_no_route_goes_by_the_stairs_if_there_is_a_way_round(play):
    play(("P@!", " # ", "   "), "<1@").press("c").at_rest()
    assert letters() == "SSDDWW"


def test_no_route_goes_past_the_last_stairs(play):
    play("P@!").press("c").sees("nothing within reach to collect")


def test_the_editor_knows_a_castles_lines_and_gives_a_new_floor_its_stairs_down(edit):
    game = edit(SMITHY).press("^").sees("Floor 2 of 3", "Par, proved")
    assert "Error" not in game.text
    game.press("\t" + HOME).sees("makes this a castle")


@pytest.mark.parametrize("first", range(0, 30, 15))
def test_no_keys_break_a_random_castle(launch, first):
    keys = [*"wasdwasdwasdtcbxe<>uiyzmn$ v", "g1", "g2", "g0", "g<", "\t", ENTER, ENTER, ENTER, ESC]
    moves = 0
    for seed in range(first, first + 15):
        dice = random.Random(seed)
        game = launch("play", write("castle.txt", format_tower(random_small_castle(seed, size=2))))
        run_scene = game.app.scenes[0]
        for key in dice.choices(keys, k=60):
            if run_scene not in game.app.scenes:
                break
            game.press(key)
            if len(game.app.scenes) > 1 and dice.random() < 0.4:
                game.press(ESC)
            moves += run_scene.session.state.moves > 0
        game.app.quit()
    assert moves > 200
