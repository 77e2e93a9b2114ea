"""Playing a quest, the daily and the lessons."""

from functools import partial

import pytest

from mota import __version__
from mota.coach.coach import Coach
from mota.coach.solvers import solver_for
from mota.engine.routes import choices
from mota.engine.rules import Status
from mota.engine.situation import Situation
from mota.formats.runs import load_run
from mota.play.lessons import lessons, passed_lessons
from mota.solver.quest.odds import QuestOdds
from tests.support.fixtures import saved_runs, write
from tests.support.player import ENTER, UP, health, words


def test_the_screen_shows_the_hero_and_what_each_monster_costs(play):
    game = play("3 2 P 1 !@", health=8).sees("Health", "Attack", "Defence", "Chance to win", "100%")
    assert "XX  X8  :)  -3   !/\\" in game.text
    game.press("aa").sees("The Cave bat is too strong for you. It would take 8 health.")
    game.press("x").sees("Cave bat", "swift", "4 at attack 16", "saves 2", "immune")


def test_no_walk_costs_health_on_its_way(play):
    game = play(("P1 r@", "R### ", "     "))
    game.click(*game.cell(1, 4)).sees("The way there takes 3 health").press("c").sees("nothing within reach")
    assert (health(game), game.state.moves) == (30, 0)


def test_labels_preview_and_go(play):
    game = play(("!1P2)", "##R#3", "@ ? #"))
    game.press("g").sees("-3:)-8", "3R").press("\t").sees("Fight the Slime for 3 health. Behind it: Potion")
    assert health(game.press("3" + ENTER)) == 18


def test_a_label_collects_what_it_opens_up(play):
    assert health(play("! 1P2@").press("g1" + ENTER).at_rest()) > 30


def test_a_label_alone_says_what_comes_first(play):
    assert health(play("!1P@").press("1").sees("Press G first")) == 30


def test_the_book_says_what_a_shield_would_save_from_its_floor_up(play):
    # A bat strikes twice, and the shield takes 2 from each strike.
    play("[1P@", "[2P2@", "P2@").press("x").sees("The Shield saves 8 health on the cheapest way to the top.")
    play("P1@", "[2P@", "P2@").press(">x").sees("The Shield saves 4 health")


def test_the_floors_above_show_their_costs_and_their_book(play):
    game = play("P1@", "P2@", "P4@").press(">").sees("Floor 2 of 3", ":)-8").press(UP).sees("Floor 3 of 3", ":)10")
    game.press("x").sees("Imp", "magic double").press("qq").sees("Floor 1 of 3")


def test_at_0_the_player_climbs_on_and_defeat_says_where_it_was_lost(play):
    game = play("!1P@", "P @", "P2@", health=5).press("d").sees("You can no longer win").press("dd")
    game.sees(
        "DEFEAT",
        "You were stuck on floor 3 of 3",
        "It was lost on floor 1, when the stairs took the odds from 100% to 0%",
    )
    (lost,) = saved_runs()
    game.press("u").sees("Floor 2 of 3", "Practice").press("uu").sees("Floor 1 of 3", "100%")
    assert (load_run(lost).last_state().status, load_run(lost).assisted) == (Status.LOST, False)


def test_a_defeat_shows_choice_beside_luck_and_blames_each_once(by_hand, play):
    # The Slime leaves too little to force the door, and then the key is red.
    game = play("1P?G@", health=15).press("a" + ENTER + "dd")
    game.sees("DEFEAT", "accuracy 33% | choice -66.7 | luck -33.3")
    assert "Choice -66.7" in words(game)
    assert "Your worst choice was on floor 1, when the Slime took the odds from 100% to 33.3%." in game.prose
    assert game.prose.count("unlucky key") == 1


def test_a_defeat_by_luck_alone_says_so(play):
    assert "No choice was a mistake. It was lost on floor 1" in play("P?R@", health=5).press("d").sees("DEFEAT").prose


@pytest.fixture
def too_big(monkeypatch):
    monkeypatch.setattr("mota.solver.quest.odds.QuestOdds", partial(QuestOdds, limit=100))


def test_a_quest_too_big_to_solve_is_not_judged(play, too_big):
    game = play("?P1@").press("r").choose("Give up").sees("Nothing was judged", "Floor 1 of 1 | not judged")
    assert "Luck" not in game.text
    text = game.press("v").sees("Nothing was judged").text
    assert ("+0.0" in text, "No choice" in text) == (False, False)


def test_leaving_does_not_wait_long_for_a_grade_which_is_worked_out_later(play, monkeypatch, mota):
    monkeypatch.setattr("mota.ui.tower.ending.PARTING_TIME", 0)
    game = play("P1@")
    game.holds_jobs = True
    (parting,) = game.press("r").choose("Give up").press("q").app.parting_words
    assert parting().split("\n")[1] == "Floor 1 of 1 | not judged"
    assert mota("stats").stdout.partition("Other towers")[2].split()[:6] == ["1", "0", "1", "-", "0%", "0%"]


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("size", [(80, 24), (100, 30), (120, 30), (170, 48)])
@pytest.mark.parametrize(("stats", "cost"), [("550 160 90", "5940"), ("99999 99999 99 magic double", "19999400004")])
def test_the_book_shows_long_numbers_whole(launch, monkeypatch, language, size, stats, cost):
    monkeypatch.setenv("MOTA_LANG", language)
    text = f"health = 99999\nattack = 100\ndefence = 50\nmonster 1 = Red bat {stats}\n#####\n#P@1#\n#####"
    game = launch("play", "--tower", write("q", text), size=size).press("x")
    assert {*stats.split()[:3], cost} <= set(game.text.split())


def test_r_asks_and_then_offers_new_keys_or_a_new_tower(launch):
    game = launch("quest", "--seed", 4, "--key-seed", 9, "--difficulty", "hard", "--theme", "forge").press(ENTER)
    first = game.state
    assert first.seed == 9
    assert game.press("rrr" + ENTER).state == first
    game.press("r").choose("Give up").sees(
        "DEFEAT",
        f"mota {__version__}",
        "mota quest --seed 4 --key-seed 9 --difficulty hard --hero knight --theme forge",
    )
    assert game.press("r").state[:2] != first[:2]
    assert game.state.tower == first.tower
    assert game.press("r").choose("Give up").press("n").press(ENTER).sees("(hard)").state.tower != first.tower


def test_the_lines_to_share_are_printed_even_if_the_player_leaves_at_once(play):
    game = play("!1P@", "P2@", health=5).press("a" + ENTER + "adddd" + ENTER)
    game.holds_jobs = True
    (parting,) = game.press("dq").app.parting_words
    assert parting().split("\n")[1:3] == ["🟩🟩", "Won with 9 health | accuracy 100% | choice +0.0 | luck +0.0"]


def test_a_new_player_is_offered_the_lessons_and_an_easy_quest(launch):
    launch().sees("► Lessons", "start here").choose("Quest").sees("◄ Easy")


def open_lesson(launch, lesson):
    return launch().choose("Lessons", lesson.tower.name).sees(lesson.idea[:30])


def play_best(game, lesson):
    return game.play_by(Coach(lesson.tower), lesson.goal)


@pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.id)
def test_best_play_passes_a_lesson_whatever_the_luck(launch, monkeypatch, lesson):
    for seed in range(3):
        monkeypatch.setattr("mota.play.session.random_seed", lambda seed=seed: seed)
        play_best(open_lesson(launch, lesson), lesson).sees("Lesson passed")
    assert (passed_lessons(), saved_runs()) == ({lesson.id}, [])


def test_help_in_a_lesson_without_luck_is_about_quests_on_every_screen(launch):
    game = launch().choose("Lessons", "Fights").press("?").sees("How to play a quest")
    game.press("qx?").sees("How to play a quest")


def test_a_lesson_does_not_finish_itself(launch):
    game = open_lesson(launch, lessons()[-1]).sees("100%").press("f").at_rest()
    assert (game.state.moves, "finish" in game.text) == (0, False)


def test_the_last_lesson_leads_to_an_easy_quest(launch):
    play_best(open_lesson(launch, lessons()[-1]), lessons()[-1]).choose("Start an easy quest").press(ENTER).sees(
        "(easy)", "Health"
    )


@pytest.mark.parametrize("lesson", lessons()[1:], ids=lambda lesson: lesson.id)
def test_every_lesson_but_the_first_can_be_failed_with_a_reason(launch, lesson):
    game, solver = open_lesson(launch, lesson), solver_for(lesson.tower)
    if lesson.id == "lesson random":
        game.press("w")  # the red key alone
    else:
        game.press("c").at_rest()
    position = game.state.position
    if lesson.id == "lesson bombs":
        game.press("b1" + ENTER).at_rest()  # on the slime
    else:
        worst = min(
            choices(position), key=lambda cell: solver.chance(Situation(solver.tower, 1, position.opened(cell)))
        )
        game.click(*game.cell(*worst)).after(1).press(ENTER).after(1)
    if "Not yet" not in game.text:
        play_best(game, lesson)
    told = "You bombed the Slime. It was better to pay 8 health" if lesson.id == "lesson bombs" else "You chose the"
    assert told in game.sees("Not yet").prose
    assert not passed_lessons()
    assert game.app.scenes[-2].notice(None) is None  # the dialog has the lesson's idea
    if lesson.id == "lesson bombs":
        assert not game.app.scenes[-2].view.adviser.advice  # the panel's 100% was for the position before


@pytest.mark.parametrize("number", [0, 3])
def test_a_lesson_shows_no_move_limit_and_no_seed(launch, number):
    text = open_lesson(launch, lessons()[number]).resize(120, 30).text
    assert not [word for word in ("100,000", "Seed", "Attempt") if word in text]


def test_giving_up_is_not_told_as_being_stuck(play):
    play("P1@").press("r").choose("Give up").sees("DEFEAT", "You gave up on floor 1 of 1")
