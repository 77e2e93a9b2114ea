"""Whole runs on a real terminal, with real threads."""

import signal

from mota.formats.runs import load_run
from tests.support.fixtures import CLIMB, TO_LEVEL_2, saved_runs
from tests.support.player import DOWN, ENTER, LEFT, RIGHT, UP

ARROWS = str.maketrans({"W": UP, "A": LEFT, "S": DOWN, "D": RIGHT})


def the_save():
    (path,) = saved_runs()
    return load_run(path)


def test_from_the_title_to_level_4_with_the_arrow_keys(launch):
    game = launch().choose("More", "Classic tower with a seed").sees("Type a seed")
    game.press("x" + ENTER).sees("a seed is a whole number").press(f"\x7f{CLIMB.seed}{ENTER}").sees("59.6%")
    assert game.find(":)") == (25, 12)
    game.press(CLIMB.letters.translate(ARROWS)).sees("Floor 4 of 100", "done: small.ans").sees_moves(734)
    assert (the_save(), load_run("small.ans").letters) == (CLIMB, TO_LEVEL_2)
    assert game.press("q").sees("Saved runs").press("q").sees("Continue").press("q").exit_status() == 0


def test_kill_9_loses_nothing_and_a_second_copy_is_told(launch):
    game = launch("play", "--seed", 7).sees_moves(0).press("wdrw").sees_moves(4)
    assert launch("resume", size=(200, 24)).sees("open in another copy").exit_status() == 2
    game.process.kill(signal.SIGKILL)
    game.exit_status()
    launch("resume").sees("Attempt 2").press("d").sees_moves(5)
    assert the_save().letters == "WDRWD"


def test_the_demo_climbs_the_whole_tower(launch, tmp_path):
    game = launch("demo", "--seed", 1, "--out", "answers").sees("Thinking").press("+" * 5).sees("THE TOP")
    assert load_run("answers/large.ans").last_state().level == 100
    game.press("p").sees("Floor 100 of 100", "R restart").press("p+++++").sees("VICTORY")
    assert not list(tmp_path.glob("*.ans"))
