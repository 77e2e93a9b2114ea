import os

import pytest

from mota.formats.runs import Run, load_run
from mota.formats.towers import parse_tower
from mota.play.collection import collection, medals_text
from mota.play.medals import Medal
from mota.play.record import with_late_grades
from mota.play.summaries import readable_saves
from mota.storage.folders import runs_folder
from tests.support.fixtures import lucky_quest, quest, rich_text, saved_runs, themed, with_luck, write
from tests.support.player import ENTER, words

FIGHT = "a" + ENTER
NOTES = ("origin: quest 1 normal", "hero: knight", "theme: crypt")


@pytest.mark.parametrize(
    ("health", "medal", "next_one"),
    [
        (19, "Bronze medal", "1 health short of 'Silver medal'"),
        (20, "Silver medal", "6 health short of 'Gold medal'"),
        (79, "Silver medal", "1 health short of 'Gold medal'"),
        (80, "Gold medal", "8 health short of 'Perfect'"),
    ],
)
def test_the_medal_goes_by_the_demos_finish_on_the_same_keys(play, health, medal, next_one):
    game = play("2P@", health=health).press(FIGHT + "dd").sees("VICTORY", next_one, f"| {medal}", "accuracy 100%")
    assert f"demo finish: {health}" in load_run(saved_runs()[0]).notes
    game.press("v").sees("Cost to your final health", "8 health").press("\t").sees("Health wasted")


def test_matching_or_beating_the_demo_is_perfect(play):
    assert "health short of" not in play("2P@").press("d").sees("| Perfect").text
    play("!1P@").press(FIGHT + "addd").sees("12 more health than the demo", "| Perfect")


def test_a_win_where_the_demo_loses_is_perfect(launch):
    # Red is the likelier key, so the demo fetches the one that is before the red door.
    text = "weights = 2 1 0\n" + rich_text(("@R?1P1?G@",), health=6, force=None)
    for seed in range(30):
        game = launch("play", "--seed", seed, write("q", text)).press("d" + ENTER + "ddd").at_rest()
        if "the demo loses, on" in game.prose:
            break
    assert "| Perfect" in game.sees("VICTORY").text


def test_a_run_with_help_or_a_lost_one_has_no_medal(play):
    game = play("2P@").press("i").choose("Show hints").press("d").sees("VICTORY", "the same health")
    assert "Perfect" not in game.text
    assert "medal" not in play("2P@").press("r").choose("Give up").sees("the demo wins").text


def test_a_player_who_arrives_sure_to_win_is_told_of_the_medal(play):
    game = play("P@", "P1@", "P1@").sees("100%")
    assert "medal" not in game.text
    assert "medal" not in game.press("d").sees("play for a medal").press("d" + ENTER).at_rest().text
    assert "medal" not in game.press("d").sees("Floor 3 of 3", "100%").text
    assert "medal" not in play("P@", "P1?R@", health=14).press("d").sees("33.3%").text


def test_the_collection_keeps_the_best_medal_for_each_difficulty_and_grades_older_wins(launch, mota):
    tower = themed(lucky_quest("2P@", health=30))
    for name, letters, difficulty in ("a", "D", "easy"), ("b", "ADD", "easy"), ("c", "ADD", "normal"):
        write(runs_folder() / f"{name}.run", Run(tower, 1, letters, (f"origin: quest 1 {difficulty}", *NOTES[1:])))
    assert collection(readable_saves()) == {("knight", "crypt"): {"easy": None, "normal": None}}
    won = collection(with_late_grades(readable_saves(), 60))
    assert won == collection(readable_saves()) == {("knight", "crypt"): {"easy": Medal.PERFECT, "normal": Medal.SILVER}}
    assert medals_text(won) == "Medals: perfect 1, gold 0, silver 1, bronze 0"
    assert medals_text(won) in mota("stats").stdout
    assert "silver" in launch().choose("More", "Your record").press(ENTER).sees("Normal").text


def test_the_review_sets_the_two_lines_side_by_side(launch, mota):
    tower = write("q", with_luck(rich_text("[1P@", "P222@")))
    game = launch("play", "--seed", 1, tower).press("d" + "g1" + ENTER).at_rest().press("d").sees("VICTORY")
    game.press("v").sees("sets your line beside").press("c").sees("Two lines", "» Shield")
    assert "1 0 0 0 30 -3 0 0 27 » Shield 2 -24 0 0 6 -12 0 0 15" in words(game)
    assert "best play pays 9 less for fights." in words(game)
    assert "After your choice: won with 6 health. Best play: won with 15 health." in words(game)
    game.press("c").sees("Worst mistakes")
    printed = " ".join(mota("review", *saved_runs()).stdout.split())
    assert "1 0 0 0 30 | -3 0 0 27 | Shield 2 -24 0 0 6 | -12 0 0 15" in printed


def test_a_run_in_play_is_not_shown_the_keys_above(launch, mota):
    game = launch("play", "--seed", 1, write("q", rich_text("[1P@", "P22?R@", health=25))).press("dv")
    assert "sets your line beside" not in game.sees("climbed too soon").text
    assert "Your choice, then best play" not in mota("review", *saved_runs()).stdout


WON_RUNS = [Run(lucky_quest("P1@"), 1, "DD"), Run(quest("P1@"), 1, "DD")]


@pytest.mark.parametrize("run", WON_RUNS, ids=["with luck", "without luck"])
def test_a_second_look_at_an_ending_leaves_its_save_alone(launch, run):
    save = write(runs_folder() / "won.run", run)
    launch("resume", save).sees("VICTORY").at_rest().app.quit()
    assert load_run(save).notes
    os.utime(save, (1, 1))
    launch("resume", save).sees("VICTORY").at_rest().app.quit()
    assert os.stat(save).st_mtime == 1


@pytest.mark.parametrize("run", WON_RUNS, ids=["with luck", "without luck"])
def test_a_run_file_gets_a_save_only_with_a_move_of_the_players(launch, run):
    launch("resume", write("won.run", run)).sees("VICTORY").at_rest().app.quit()
    game = launch("resume", write("begun.run", run._replace(letters="D"))).at_rest()
    assert saved_runs() == []
    game.press("d" + ENTER).sees("VICTORY")
    assert [load_run(save).letters for save in saved_runs()] == ["DD"]


def test_the_ending_gives_a_long_name_the_room_that_short_ones_leave(launch):
    tower = parse_tower(with_luck(rich_text("Px@", "Py@", "PK@")).replace("Crowbar", "Whetstone"))
    game = launch("resume", write("won.run", Run(tower, 1, "D" * 6)))
    game.sees("VICTORY", "Perfect", " Whetstone ", " Blood ", " Dragon ")


@pytest.mark.parametrize(("run", "meaning"), list(zip(WON_RUNS, ["odds kept", "well played"], strict=True)))
def test_a_green_mark_claims_only_what_it_measures(launch, run, meaning):
    launch("resume", write("won.run", run)).sees(f"+ = {meaning}")
