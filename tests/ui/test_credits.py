"""A tower's author and description, and playing a tower by its file."""

import pytest

from mota.formats.runs import Run, format_run, load_run, parse_run
from mota.formats.towers import classic_tower, format_tower, is_classic, parse_tower
from mota.problems import Problem
from tests.support.fixtures import HALLWAY, quest_text, saved_runs, write
from tests.support.player import ENTER

CREDITS = "Author = 李 #1\ndescription = Two floors.\nDescription：Bring 3 keys // or not\n"


@pytest.mark.parametrize("rest", [HALLWAY, quest_text("P1@")])
def test_they_are_read_whole_and_survive_a_file_and_a_run(rest):
    tower = parse_tower(CREDITS + rest)
    assert (tower.author, tower.description) == ("李 #1", "Two floors. Bring 3 keys // or not")
    assert parse_tower(format_tower(tower)) == parse_run(format_run(Run(tower, 1))).tower == tower
    assert "author" not in format_run(Run(parse_tower(rest), 1))


def test_the_limit_refuses_a_setting_but_not_what_was_always_free_text():
    assert len(parse_tower(f"description = {'a' * 400}\n{HALLWAY}").description) == 400
    assert parse_tower(f"Description: {'a' * 401}\n{HALLWAY}").description == ""
    for key in "description", "ｄescription":
        with pytest.raises(Problem, match="line 1: 'description' is text of at most 400"):
            parse_tower(f"{key} = {'a' * 401}\n{HALLWAY}")


def test_they_change_no_rule():
    assert is_classic(parse_tower(CREDITS + format_tower(classic_tower())))
    assert parse_tower("Author: me\nVersion 2\n" + quest_text("P1@")).author == "me"
    assert parse_run(format_run(Run(parse_tower(HALLWAY), 1)), parse_tower(CREDITS + HALLWAY)).seed == 1


@pytest.mark.parametrize("command", [["play"], ["quest"], ["play", "--tower"]])
def test_a_file_is_played_by_its_name_and_shows_them_first(launch, command):
    game = launch(*command, write("t.txt", CREDITS + quest_text("P 1@")), "--seed", 5).sees("By 李 #1", "Bring 3 keys")
    assert "Bring" not in game.press(ENTER).text
    assert (game.press("d").state.moves, load_run(saved_runs()[0]).seed) == (1, 5)


def test_the_longest_fit_the_smallest_window_and_stay_text(launch):
    credits = f"author = \x1b[2J{'a' * 90}\ndescription = {'长' * 398}完了\n"
    game = launch("play", write("t.txt", credits + HALLWAY)).sees("完了", "Enter begins")
    assert "\x1b" not in game.text
    assert game.press("d").state.moves == 1


def test_spoken_mode_tells_them(mota):
    told = mota("plain", "--describe", "--seed", 1, "--tower", write("t.txt", CREDITS + HALLWAY)).stdout
    assert told.startswith("By 李 #1.\nTwo floors.")


@pytest.mark.parametrize(
    "arguments", ["play t.txt --tower t.txt", "quest t.txt --hero monk", "quest t.txt --difficulty easy"]
)
def test_options_that_a_file_would_overrule_are_refused(mota, arguments):
    write("t.txt", HALLWAY)
    assert mota(*arguments.split()).returncode == 2
