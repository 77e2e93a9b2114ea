"""Hints, the demo, the review, the API and the gym weigh the newer rules for the whole tower."""

import random

import pytest

from mota.api import Coach, Run, Status, start, step
from mota.coach.judge import review
from mota.coach.mistakes import worst_mistakes
from mota.coach.solvers import solver_for
from mota.design.obstacles import with_health
from mota.engine.numbers import Stats
from mota.engine.routes import Choice
from mota.engine.situation import at_the_entrance
from mota.play.book import monster_book, saved_by_felling
from mota.play.session import Session
from mota.play.words import what_it_does
from mota.solver.budget import TooBig
from mota.solver.quest import builds
from mota.solver.quest.odds import QuestOdds
from tests.support.brute_force import BruteForce, random_small_quest, telling_healths
from tests.support.fixtures import demo, rich_quest

# A bomb saves 3 on the slime here, and is the only way past the golem upstairs.
CARRY_IT = rich_quest("P1@", "P3@", bombs=1)


def tight_quests(seeds):
    """With just the health for their best chance, so that a wrong choice shows."""
    quests = map(random_small_quest, seeds)
    return [with_health(quest, max(healths)) for quest in quests if (healths := telling_healths(quest))]


@pytest.mark.parametrize(
    ("upstairs", "relic"), [("PRR@", (1, 1)), ("P222@", (3, 1))], ids=["doors want the crowbar", "bats the amulet"]
)
def test_the_best_relic_depends_on_the_floors_above(upstairs, relic):
    tower = rich_quest(("x#", "P@", "z#"), upstairs, health=19)
    hint = solver_for(tower).hint(start(tower, 1).situation)
    assert (hint.targets, sorted(worth.chance for worth in hint.worths.values())) == ([Choice(relic)], [0, 0, 1])


def test_a_free_relic_is_not_taken_if_it_shuts_the_way():
    assert demo(rich_quest("xPz@")).letters == "DD"


def test_a_bomb_is_carried_when_it_is_worth_more_upstairs():
    slime = 1, 2
    hint = solver_for(CARRY_IT).hint(start(CARRY_IT, 1).situation)
    assert (hint.targets, {choice: worth.chance for choice, worth in hint.worths.items()}) == (
        [Choice(slime)],
        {Choice(slime): 1, Choice(slime, by_bomb=True): 0},
    )
    assert demo(CARRY_IT).letters == "DDBDD"


def test_a_banner_in_a_dead_end_is_brought_down_first_only_if_that_pays():
    assert [demo(rich_quest(row)).letters[0] for row in ("CP11@", "CP1@")] == ["A", "D"]


def test_the_review_names_a_wasted_bomb_and_one_that_should_have_been_thrown():
    wasted = review(Run(CARRY_IT, 1, "BD"), solver_for(CARRY_IT))
    mistake = worst_mistakes(wasted)[0]
    assert (wasted.accuracy, mistake.taken.by_bomb, mistake.better) == (0, True, Choice((1, 2)))
    tower = rich_quest("P2K@", health=9, bombs=1)
    mistake = worst_mistakes(review(Run(tower, 1, "D"), solver_for(tower)))[0]
    assert (mistake.taken.by_bomb, mistake.better.by_bomb, mistake.before, mistake.after) == (False, True, 1, 0)


def test_the_keyring_is_luck_and_no_choice():
    tower = rich_quest("P@", "PR@", force=None, keyring=1)
    results = [review(demo(tower, seed), solver_for(tower)) for seed in range(8)]
    assert {(round(result.luck, 3), result.choice, result.accuracy) for result in results} == {
        (0.667, 0, 1),
        (-0.333, 0, 1),
    }


@pytest.mark.parametrize("first", range(0, 60, 20))
def test_the_demo_and_the_coach_lose_odds_to_luck_alone(first):
    for tower in tight_quests(range(first, first + 20)):
        state, coach, letters = start(tower, 1), Coach(tower), ""
        while not state.finished:
            letters += coach.best_move(state.position, state.level)
            state, _ = step(state, letters[-1])
        solver = solver_for(tower)
        for run in (demo(tower), Run(tower, 1, letters)):
            result = review(run, solver)
            assert (result.choice, worst_mistakes(result)) == (0, [])
            assert solver.best_score() + result.luck == pytest.approx(float(result.last.status is Status.WON))


def test_luck_and_choice_add_up_for_any_play():
    for tower in tight_quests(range(60, 100)):
        letters = "".join(random.Random(1).choices([move for move in tower.moves if move != "R"], k=25))
        session = Session(Run(tower, 1, ""))
        for letter in letters:
            session.move(letter)
        result = review(session.run, session.solver)
        end = session.solver.best_score() + result.luck + result.choice
        assert end == pytest.approx(BruteForce().chance(session.state), abs=1e-9)


def test_a_run_that_has_spent_many_bombs_is_solved_from_where_it_stands():
    tower = rich_quest("P33+33R@", "P3@", health=5, bombs=5)
    for letters, chance in (("BDBDDBDBD", 1), ("BDBDDBDBDBDD", 1)):
        state = Run(tower, 1, letters).last_state()
        assert solver_for(tower).chance(state.situation) == chance


def test_a_lit_bomb_that_cannot_be_put_out_is_as_good_as_spent():
    tower = rich_quest(("#1#", "1P1", "#1@"), "P3@", bombs=1)
    position = start(tower, 1).position
    assert [Coach(tower).chance(each, 1) for each in (position, position.lit())] == [1, 0]


def test_the_coach_puts_out_a_bomb_that_should_not_be_thrown():
    assert Coach(CARRY_IT).best_move(start(CARRY_IT, 1).position.lit(), 1) == "W"


def test_builds_solved_in_small_batches_have_the_same_chances(monkeypatch):
    def chances():
        return [solver_for(tower).best_score() for tower in tight_quests(range(30))]

    together = chances()
    monkeypatch.setattr(builds, "_BUILDS_IN_A_BATCH", 1)
    assert chances() == pytest.approx(together)


def test_the_limit_holds_for_each_batch_of_builds(monkeypatch):
    tower = rich_quest(("x#z#y", "P)[+@"), ("!#?#!", "1#R#2", "P?1G@"))

    def solves(limit):
        try:
            return QuestOdds(tower, limit).chance(at_the_entrance(tower)) == 1
        except TooBig:
            return False

    least = next(limit for limit in range(50_000, 10**7, 10_000) if solves(limit))
    monkeypatch.setattr(builds, "_BUILDS_IN_A_BATCH", 12)
    assert solves(least - 10_000)


def test_undo_takes_back_the_lighting_with_the_bomb():
    session = Session(Run(CARRY_IT, 1, "BD"))
    session.undo()
    assert session.state == start(CARRY_IT, 1)


@pytest.mark.parametrize(
    ("gain", "sentence"),
    [
        (Stats(bombs=1), "You carry 1 more bomb."),
        (Stats(attack=1, keyring=2), "Your attack rises by 1, and you bring 2 more random keys to each new floor."),
        (Stats(), "It does nothing."),
    ],
)
def test_a_relic_says_what_it_does_in_one_sentence(gain, sentence):
    assert what_it_does(gain) == sentence


def test_what_felling_a_banner_saves():
    position = start(rich_quest("CCP11R3@"), 1).position
    assert saved_by_felling(position, position.at((1, 1))) == 4 + 3 + 3


def test_the_book_counts_the_banners():
    state = start(rich_quest("yP1@C"), 1)
    slime = monster_book(state.position)[0]
    assert (slime.cost, slime.cheaper, slime.saved_by_defence) == (6, (17, 3), 2)
