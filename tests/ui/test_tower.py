"""Playing the tower."""

import json
import os

import pytest

from mota.engine.tower import Tower
from mota.formats.runs import Run, load_run
from mota.formats.towers import parse_tower
from mota.play.origins import copied_moves
from mota.play.record import bests, record
from mota.play.summaries import readable_saves
from tests.support.fixtures import CLIMB, FORK, HALLWAY, HOPELESS, VECTORS, hostile_hall, saved_runs, walled, write
from tests.support.player import DOWN, END, ENTER, ESC, HOME, LEFT, RIGHT, UP

pytestmark = pytest.mark.usefixtures("small_tiles")


def the_save():
    (path,) = saved_runs()
    return load_run(path)


def fork(launch, command="play"):
    return launch(command, "--seed", 1, "--tower", write("fork.txt", FORK)).sees("Floor 1")


def test_a_locked_door_and_a_restart(launch):
    game = launch("play").sees_moves(0).press(RIGHT * 3).sees("The blue door needs a blue key")
    assert game.press("R").sees("Attempt 2").find(":)") == (25, 12)


def test_the_last_move(launch, monkeypatch):
    monkeypatch.setattr("mota.engine.rules.MOVE_LIMIT", 100)
    game = launch("resume", write("a.run", CLIMB._replace(letters="A" * 99))).sees_moves(99)
    game.press("ww").sees("OUT OF MOVES")
    assert len(the_save().letters) == 100


def test_the_odds_follow_a_mistake_and_its_undo(launch):
    game = fork(launch).sees("100%").press("ddas").sees("-100.0", "This attempt is lost. R restarts")
    game.press("u").sees("Use assistance?").press(ENTER).sees("100%", "Assisted run").sees_moves(3)
    assert (the_save().letters, the_save().assisted) == ("DDA", True)
    assert "100%" not in game.press("o").sees("hidden").text


def test_a_hint_shows_each_door_and_plans_again(launch):
    game = fork(launch).press("i" + ENTER).sees("first collect").press("c").sees("Odds after each", "marked red door")
    game.press(ENTER).sees_moves(3).sees("first collect")
    assert the_save().assisted


def test_travel_by_tab_and_by_click(launch):
    game = fork(launch).press("\t" + ESC).sees("Floor 1")
    game.at_rest().press("\t\t" + ENTER).sees_moves(2)
    game.click(*game.cell(1, 8)).sees("no open way").click(*game.cell(1, 4)).press(ENTER).sees("You open the red door")
    assert (the_save().letters, the_save().assisted) == ("DDD", False)


def test_every_tenth_level_offers_a_bonus_that_costs_nothing(launch):
    game = launch("play", "--tower", write("t", HALLWAY)).sees_moves(0).press("b" + "d" * 18).sees("Bonus round")
    game.press("b").sees("Your board").press("wasdq").sees("Floor 10 of").sees_moves(18)
    assert "Bonus" not in game.press("dd").sees("Floor 11").text
    assert the_save().letters == "D" * 20


def test_hints_undos_and_resumes_replay_to_the_same_state(launch, mota):
    launch("play", "--seed", CLIMB.seed).sees_moves(0).press(CLIMB.letters[:300] + "ru" + ENTER + "q")
    game = launch("resume").sees_moves(300).press("i").sees("Hint").press(CLIMB.letters[300:600]).sees_moves(600)
    game.press("q")
    launch("resume").sees_moves(600).press(CLIMB.letters[600:]).sees("Floor 4").sees_moves(734)
    report = json.loads(mota("verify", *saved_runs(), "--json").stdout)
    assert (report["level"], report["moves"], report["assisted"], the_save().letters) == (4, 734, True, CLIMB.letters)


def test_damaged_and_newer_saves_are_named_and_left_alone(launch, home, capsys):
    os.utime(write(home / "runs" / "good.run", CLIMB), (0, 0))
    bad = {
        write(home / "runs" / name, text): text for name, text in (("torn.run", '{"for'), ("new.run", '{"format": 5}'))
    }
    game = launch().choose("More", "Saved runs").sees("opened: torn.run", "opened: new.run")
    game.press(ENTER).sees("line 1").press(ENTER + END + ENTER).sees("Floor 4").press("qqq")
    launch("resume").sees("Floor 4")
    assert "newer mota" in capsys.readouterr().err
    assert {path: path.read_text() for path in bad} == bad


def test_the_demo_pauses_steps_explains_and_hands_over(launch):
    game = fork(launch, "demo").press(" ").sees("Paused")
    before = game.moves()
    game.press(RIGHT * 2).sees_moves(before + 2).sees("Pay 1")
    assert not saved_runs()
    game.press("p").sees("R restart").press("r").sees("Attempt 2")
    assert (len(the_save().letters), the_save().assisted) == (before + 3, True)
    game.press("p").sees("Floor 2")


def test_the_demo_writes_no_answer_unless_asked(launch, tmp_path):
    launch("demo").sees("Floor 1").press("+++").sees("Floor 3")
    assert not list(tmp_path.glob("*.ans"))


def test_the_demo_says_so_when_it_cannot_win(launch):
    game = launch("demo", "--tower", write("t", HOPELESS)).sees("This floor: cannot be won")
    game.at_rest()
    assert game.moves() == 0


def test_a_floor_too_big_to_solve_stays_playable_and_scrolls(launch):
    game = launch("play", "--tower", write("t", "\n".join(hostile_hall()))).sees("quit")
    assert "/\\" not in game.text
    game.press("d" * 55 + "i" + ENTER).sees("/\\", ":)", "too big to solve", "too big for hints").press("p").sees(
        "limit of"
    )
    assert not the_save().assisted


def test_a_tall_map_scrolls(launch):
    game = launch("play", "--tower", write("t", "\n".join(walled("P", *" " * 36, "@")))).sees(":)")
    assert 38 not in game.app.scenes[-1].view.viewport.rows
    assert 38 in game.press("s" * 35).sees(":)").app.scenes[-1].view.viewport.rows


def test_replay_seeks(launch):
    game = launch("replay", VECTORS / "climb.in").sees("Replay").press(HOME).sees("Paused").sees_moves(0)
    game.press(UP).sees_moves(260).press("]").sees("Attempt 2").press("[" + LEFT).sees_moves(259)
    game.press(END).sees_moves(734).press(DOWN + RIGHT).sees_moves(503).click(2, 22).sees_moves(0)
    assert not saved_runs()


def test_the_review_jumps_to_the_worst_decision(launch):
    game = launch("replay", write("a.run", Run(parse_tower(FORK), 1, "DDAS"))).sees("Replay").press("v")
    game.sees("XG", "1R", "100% to 0%").press("\t").sees("Choice -100.0", "the green door, not the red door").press(
        "\t"
    )
    assert "green door (1 green key, for nothing new)" in game.prose
    game.press(ENTER).sees("better choice", ">R").sees_moves(3).press("qr").sees("Practice").sees_moves(3)
    game.press("d")
    assert (the_save().letters, copied_moves(the_save().notes)) == ("DDAD", 3)


def test_a_run_outlives_its_tower_file(launch):
    path = write("my tower.txt", "name = Mine\n" + FORK)
    game = launch().choose("More", "Open a tower file").press("q" + ENTER).sees("q: cannot be read")
    game.press(f"\x7f'{path}'{ENTER}").sees("Mine").press("d" * 7).sees("Floor 2").press("qqq")
    path.unlink()
    launch("resume").sees("Mine", "Floor 2")


def test_a_random_key_tower_can_be_shared(launch, monkeypatch):
    monkeypatch.setattr("mota.ui.menus.new_runs.DEFAULT_FLOORS", 2)
    monkeypatch.setattr("mota.ui.menus.new_runs.random_seed", lambda: 7)
    game = launch().choose("More", "Random key tower", "Hard").sees("Random tower 7 (hard)")
    game.press("p" + ENTER + "+++++").sees("VICTORY", "accuracy 100%", "mota generate --seed 7 --difficulty hard")


def test_tab_skips_what_cannot_be_paid_for(launch):
    game = launch("play", "--tower", write("t", "\n".join(walled("GP r R@"))))
    game.press("\t\t" + ENTER).sees_moves(2)


def test_a_click_on_the_far_stairs_pays_the_way(launch):
    game = launch("play", "--tower", write("t", "\n".join(walled("rgbPRG B@")))).press("c").at_rest()
    game.click(*game.cell(1, 9)).sees("takes 1 red key, 1 green key, 1 blue key").press(ENTER).sees("Floor 2")


def test_f_finishes_only_a_floor_that_is_certainly_won(launch):
    fork(launch).sees("F finishes it").press("f").sees("Floor 2").sees_moves(7)
    assert not the_save().assisted
    launch("play", "--tower", write("t", "\n".join(walled("P?R@")))).press("f").sees("only once").sees_moves(0)


def test_the_hint_is_not_hidden_by_the_bonus_or_cut_off_without_a_sign(launch):
    hall = Run(
        Tower(
            (walled("P@"),) * 9
            + (walled("G#" * 7 + "g", "Pg" + " " * 13, "G#" * 7 + "G", "r#" * 7 + "R", "#" * 14 + "@"),),
            10,
        ),
        1,
        "D" * 10,
    )
    launch("resume", write("a.run", hall)).sees("Bonus round").press("i" + ENTER).sees("Hint:", " more")


def test_the_first_help_asks_and_marks_the_run_from_that_floor_on(launch):
    game = fork(launch).press("d" * 15 + "uuu").sees("Use assistance?").press(ESC).sees_moves(15)
    assert not the_save().assisted
    game.press("u" + ENTER).sees("Assisted from floor 3").press("i").sees("Hint").press("q")
    figures = {label: rest for label, *rest in record(readable_saves())}
    assert (figures["Floors cleared"], figures["Highest floor"]) == (["2", "0"], ["3", "3"])


def test_each_cleared_floor_is_graded(launch):
    game = fork(launch).press("ddasr" + "d" * 7).sees("Floor 1: accuracy 50%, 12 moves against par 7")
    game.press("d" * 7).sees("Floor 2: accuracy 100%")
    assert bests(readable_saves())[0].accuracies == [pytest.approx(2 / 3)]


@pytest.mark.parametrize("note", ["grade: 7.0000 of 7", "accuracy: 9.0 of 9 to level 3", "other: note"])
def test_floors_without_a_sound_grade_are_graded_with_the_next(launch, home, note):
    write(home / "runs" / "a.run", Run(parse_tower(FORK), 1, "DDASR" + "D" * 7, (note,)))
    assert bests(readable_saves())[0].accuracies == []
    launch("resume").press("d" * 7).sees("Floor 2: accuracy 100%")
    assert bests(readable_saves())[0].accuracies == [pytest.approx(2 / 3)]


@pytest.mark.parametrize(("keys", "accuracy"), [("f", "-"), ("ddasrf", "0%"), ("dddf", "100%")])
def test_an_attempt_that_f_played_from_its_start_earns_nothing(launch, keys, accuracy):
    fork(launch).press(keys[:-1]).press("f").sees(f"Floor 1: accuracy {accuracy},")


def test_continue_leads_the_menu_when_there_is_a_run(launch):
    assert "Continue" not in launch().text
    fork(launch).press("dq")
    launch().sees("► Continue").press(ENTER).sees_moves(1)


def test_the_file_prompt_lists_and_completes_names(launch):
    write("maps/forked.txt", "name = Forked\n" + FORK)
    write("maps/fortress.txt", HALLWAY)
    game = launch().choose("More", "Open a tower file").sees("maps/").press("m\t").sees("forked.txt", "fortress.txt")
    game.press("\t").sees("maps/for_").press(DOWN + ENTER).sees("Forked")
