"""Generated quests, and the accuracy of games."""

import json
import sys
from functools import cache
from pathlib import Path

import pytest

from mota.api import Run, load_run, parse_tower, random_quest
from mota.arena import pool, scores
from mota.arena.grading import grading_of
from mota.arena.measures import Wins
from mota.arena.referee import Call, Whistle
from mota.arena.rivals import GameEnd
from mota.arena.scores import Challenge
from mota.coach.solvers import solver_for
from mota.generator.quests.recipes import hero_of, recipe_for, theme_of
from mota.problems import Problem
from mota.progress import watched_by
from tests.support.fixtures import FORK, demo, quest, quest_text, write

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the bots need a Unix shell")

# With 4 health, the slime on the left leaves too little for the one on the right.
TRAP = quest("1P1@", health=4)


def test_each_seed_gets_the_quest_that_a_player_would_and_the_second_arena_builds_nothing(arena, short_quests, home):
    seed = 73520
    wanted = random_quest(seed, floors=2, difficulty="hard", hero="monk", theme="forge")
    write("moves", demo(wanted, seed).letters + "\n")
    options = "--quests", "Hard", "--hero", "monk", "--theme", "forge", "--seeds", f"{seed},2", "--jobs", "1"
    script = "env > told; if mkdir first; then cat moves; cat > heard; else echo R; fi"
    report = arena(script, *options)

    best, quitter = report["games"]
    assert (best["ended"], best["accuracy"], quitter["ended"], quitter["accuracy"]) == ("arrived", 1, "lost", 0)
    assert (report["win_rate"], report["accuracy"], report["mean_level"]) == (0.5, 0.5, 1.5)
    assert report["win_chance"] == pytest.approx((best["win_chance"] + quitter["win_chance"]) / 2)
    assert pytest.approx(solver_for(wanted).best_score()) == best["win_chance"] != quitter["win_chance"]
    assert (load_run(best["run"]).tower, load_run(best["run"]).seed) == (wanted, seed)
    other = load_run(quitter["run"]).tower
    assert (other.maps != wanted.maps, hero_of(other), theme_of(other)) == (True, "monk", "forge")

    heard = Path("heard").read_text()
    assert parse_tower(heard.partition("Begin")[0]) == wanted.unlabelled
    assert str(seed) not in heard + Path("told").read_text()

    kept = {path: path.stat().st_mtime_ns for path in home.rglob("*.json")}
    Path("first").rmdir()
    again = arena(script, *options)
    assert json.dumps(again).replace("arena-2", "arena-1") == json.dumps(report)
    assert {path: path.stat().st_mtime_ns for path in home.rglob("*.json")} == kept
    assert len(kept) == 4


@pytest.fixture
def built(monkeypatch):
    """The recipes that are asked for. Each gets the same quest, of one floor."""
    from mota.generator.quests import towers

    recipes, build = [], cache(towers.build_quest)
    monkeypatch.setattr(towers, "build_quest", lambda recipe: recipes.append(recipe) or build(recipe_for(1), 1))
    return recipes


def test_a_kept_quest_is_for_its_own_recipe_and_a_damaged_one_is_built_again(built, home):
    recipes = [
        recipe_for(1),
        recipe_for(2),
        recipe_for(1, "hard"),
        recipe_for(1, hero="monk"),
        recipe_for(1, theme="marsh"),
    ]
    first = [scores.kept_quest(recipe) for recipe in recipes]
    assert [scores.kept_quest(recipe) for recipe in recipes] == first
    assert built == recipes
    for path in (home / scores.FOLDER).iterdir():
        path.write_text(path.read_text().replace("health = ", "health = 9"))
    assert scores.kept_quest(recipes[0]) == first[0]


def test_stopping_the_arena_ends_the_building(built):
    whistle = Whistle()
    whistle.call = Call.STOP
    with pytest.raises(Problem, match="stopped"), watched_by(whistle.watch):
        scores.kept_quest(recipe_for(1))


def test_nothing_is_solved_while_a_bot_plays_and_never_on_more_than_the_cores(arena, monkeypatch):
    log, results = [], pool.Pool.results

    def logged(self, tasks, at_a_time, while_waiting):
        yield from results(self, tasks, at_a_time, while_waiting)
        log.append(({task.func.__name__ for task in tasks.values()}, sorted(tasks), at_a_time))

    monkeypatch.setattr(pool.Pool, "results", logged)
    monkeypatch.setattr("mota.arena.rounds.usable_cores", lambda: 1)
    monkeypatch.setattr("mota.arena.rounds.GAMES_FOR_EACH_JOB", 2)
    assert arena("echo DD", "--seeds", "1-7", "--jobs", "2")["arrived"] == 7
    assert log == [
        step
        for seeds in ([1, 2], [3, 4, 5, 6], [7])
        for step in (({"play_game"}, seeds, 2), ({"grading_of"}, seeds, 1))
    ]


@pytest.mark.parametrize(
    ("letters", "accuracy"),
    [("DD", 1), ("A", 0), ("R", 0), ("", 0), ("D", 0), ("W" * 50 + "DD", 0)],
    ids=["won", "thrown away", "given up", "never begun", "left before the stairs", "out of moves"],
)
def test_an_unfinished_quest_is_graded_as_given_up(monkeypatch, letters, accuracy):
    monkeypatch.setattr("mota.engine.rules.MOVE_LIMIT", 50)
    monkeypatch.setattr("mota.arena.grading.MOVE_LIMIT", 50)
    assert grading_of(Run(TRAP, 1, letters)).accuracy == accuracy


def test_best_play_is_the_mean_over_the_quests_or_unknown():
    def best_play_for(*chances):
        lost = [GameEnd("", False, 1, 0)] * len(chances)
        return Wins(Challenge(TRAP, None)).totals([{"win_chance": chance} for chance in chances], lost)["win_chance"]

    assert (best_play_for(0.25, 0.75), best_play_for(0.25, None)) == (0.5, None)


def test_bad_luck_costs_no_accuracy_and_weak_bots_differ(arena):
    report = arena("echo DDD", "--seeds", "1-15", text=quest_text("P?R@", force=None))
    assert (0 < report["win_rate"] < 1, report["accuracy"], report["accuracy_standard_error"]) == (True, 1, 0)
    three_floors = quest_text("P@", "P@", "P@")
    assert [arena(f"echo {letters}", text=three_floors)["mean_level"] for letters in ("R", "D", "DD")] == [1, 2, 3]


def test_a_tower_of_keys_gets_the_accuracy_of_its_review(arena, mota):
    report = arena("echo DSR; echo DDDDDDD", text="floors = 1\n" + FORK)
    reviewed = json.loads(mota("review", report["worst"], "--json").stdout)
    assert report["accuracy"] == report["games"][0]["accuracy"] == reviewed["accuracy"] == 0.5


def test_accuracy_is_null_when_it_is_not_wanted_or_there_was_no_chance(arena):
    report = arena("echo DD", "--no-accuracy")
    assert (report["accuracy"], report["games"][0]["accuracy"], report["mean_moves"]) == (None, None, 2)
    assert grading_of(Run(quest("P3@"), 1, "")).accuracy is None
