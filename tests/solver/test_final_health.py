"""A quest without luck is played for the health that is left at the top."""

import random

import pytest

from mota.coach.judge import review
from mota.coach.mistakes import worst_mistakes
from mota.coach.solvers import solver_for
from mota.design.obstacles import with_health
from mota.engine.routes import Choice
from mota.engine.rules import Status, start, step
from mota.engine.situation import at_the_entrance
from mota.engine.tower import TowerWithoutLuck
from mota.formats.runs import Run
from mota.formats.towers import classic_tower, parse_tower
from mota.play.mistakes import verdict_on_the_choices
from tests.support.brute_force import BruteForce, random_small_quest, telling_healths
from tests.support.fixtures import demo, final_health, quest, rich_quest, rich_text

HUGE_QUESTS = {89, 99, 118}  # seeds that take the brute force longer than all the others together


@pytest.mark.parametrize("first", range(60, 120, 30))
def test_a_search_of_every_move_and_the_demo_both_agree(first):
    compared = 0
    for seed in sorted(set(range(first, first + 30)) - HUGE_QUESTS):
        dice = random.Random(seed)
        without_luck = random_small_quest(seed)._replace(weights=dice.choice([(1, 0, 0), (0, 2, 0)]))
        for health in {max(telling_healths(without_luck), default=1), 12}:
            tower = with_health(without_luck, health)
            solver, search, state = solver_for(tower), BruteForce(for_health=True), start(tower, 1)
            assert solver.best.health == search.whole_chance(tower) == final_health(demo(tower)), seed
            for _ in range(12):
                if state.status is Status.PLAYING:
                    assert solver.worth(state.situation).health == search.chance(state), seed
                    compared += search.chance(state) > 0
                state, _ = step(state, dice.choice([move for move in tower.moves if move != "R"]))
    assert compared > 100


@pytest.mark.parametrize(
    ("tower", "is_for_health"),
    [
        (quest("PrR@"), True),
        (quest("P?R@"), False),
        (quest("P?R@")._replace(weights=(0, 3, 0)), True),
        (quest("P?R@")._replace(weights=(0, 3, 1)), False),
        (quest("P@", "P?R@")._replace(floors=1), True),
        (rich_quest("PR@"), True),  # a key ring is defined, but lies on no map
        (rich_quest("kP@", "PR@"), False),
        (rich_quest("PR@", keyring=1), False),
        (classic_tower()._replace(weights=(1, 0, 0)), False),
    ],
)
def test_what_counts_as_luck(tower, is_for_health):
    assert isinstance(tower, TowerWithoutLuck) is is_for_health


@pytest.mark.parametrize(("health", "best"), [(8, 8), (9, 16)])
def test_a_potion_counts_only_if_its_guard_can_be_survived(health, best):
    assert solver_for(quest("!2P@", health=health)).best.health == best


def test_rest_counts_on_every_climb_but_the_last():
    assert solver_for(rich_quest("P@", "P@", "P@", rest=4)).best.health == 30 + 2 * 4


def test_large_numbers_stay_exact():
    cast = "monster M = Ogre 99999 5 9\nitem E = Well 99999 0 0\n"
    tower = parse_tower(cast + rich_text("EEMP@", "EEMP@", health=99_999))
    assert solver_for(tower).best.health == 5 * 99_999 - 2 * 99_998


def test_a_hint_passes_open_stairs_for_more_health_and_gives_the_finish_after_each_choice():
    tower = quest("!1P@")
    hint = solver_for(tower).hint(at_the_entrance(tower))
    assert hint.targets == [Choice((1, 2))]
    assert {choice: worth.health for choice, worth in hint.worths.items()} == {Choice((1, 2)): 42, Choice((1, 4)): 30}


def test_the_review_splits_the_gap_to_the_best_finish_among_the_mistakes():
    tower = quest("[1P2@", "!1P@")
    run = Run(tower, 1, "DDD")
    result = review(run, solver_for(tower), "either")
    assert [(mistake.state.level, mistake.health_lost) for mistake in worst_mistakes(result)] == [(2, 12), (1, 3)]
    assert result.best_health - final_health(run) == sum(floor.health_lost for floor in result.floors)
    assert (result.accuracy, verdict_on_the_choices(result)) == (1, "")
    assert worst_mistakes(review(run, solver_for(tower), "odds")) == []
