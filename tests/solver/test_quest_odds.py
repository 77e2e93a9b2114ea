import pickle
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mota.engine.numbers import Stats
from mota.engine.rules import Status, start
from mota.engine.situation import Situation, at_the_entrance
from mota.formats.runs import Run
from mota.formats.towers import parse_tower
from mota.problems import Problem
from mota.solver.budget import TooBig
from mota.solver.odds import Odds
from mota.solver.quest.chances import FATAL, Payments, Table, best_of
from mota.solver.quest.odds import HEADROOM, QuestOdds
from tests.benchmarks.baselines.quest_odds import Climb, Quest
from tests.support.fixtures import quest, rich_quest, small_quests, vectors


def chance(tower, odds=None):
    return (odds or QuestOdds(tower)).chance(at_the_entrance(tower))


@pytest.mark.parametrize("case", vectors("quest-odds.jsonl") + vectors("relic-odds.jsonl"))
def test_the_known_quests(case):
    tower = parse_tower(case["tower"])
    odds = QuestOdds(tower)
    for run in case["runs"]:
        state = Run(tower, run["seed"], run["moves"]).last_state()
        assert (state.status.name.lower(), state.level) == (run["status"], run["level"])
        assert list(state.position.keys) == run["keys"]
        assert state.position.hero == Stats(*(run.get(word, 0) for word in Stats._fields))
        if state.status is Status.PLAYING:
            assert odds.chance(state.situation) == pytest.approx(run["win_chance"], abs=1e-11)
    assert chance(tower, odds) == pytest.approx(case["win_chance"], abs=1e-11)


@settings(max_examples=120)
@given(small_quests(), st.lists(st.text("WASDDS", min_size=2, max_size=25), max_size=4))
def test_any_position_that_a_person_can_reach(text, walks):
    tower, reference = parse_tower(text), Quest(text)
    odds = QuestOdds(tower)
    for letters in ["", *walks]:
        state, climb = Run(tower, 5, letters).last_state(), Climb(reference, 5)
        for letter in letters:
            climb.move(letter)
        if state.status is not Status.WON:
            assert odds.chance(state.situation) == pytest.approx(climb.chance(), abs=1e-11)


@pytest.mark.parametrize("case", vectors("tower-odds.jsonl")[:6])
def test_with_no_use_for_health_it_is_the_contests_chance(case):
    weights = " ".join(map(str, case["weights"]))
    tower = parse_tower(f"health = 1\nattack = 0\nweights = {weights}\n" + "\n".join(case["map"]))
    assert chance(tower) == pytest.approx(case["win_chance"], abs=1e-11)


def test_large_numbers_cost_no_more_than_small_ones():
    case = vectors("quest-odds.jsonl")[3]
    # Scaling all that is paid in health, or wins it, changes no odds.
    text = re.sub(r"(?m)^((?:health|defence|force) = \d+)", r"\g<1>000", case["tower"])
    text = re.sub(r"(?m)^(monster . = \D+ \d+ \d+)", r"\g<1>000", text)
    text = re.sub(r"(?m)^(item . = \D+ \d+)( \d+ \d+)", r"\g<1>000\g<2>000", text)
    tower = parse_tower(text)
    assert chance(tower, QuestOdds(tower, limit=2_000_000)) == pytest.approx(case["win_chance"], abs=1e-11)


def test_odds_that_have_been_asked_can_be_pickled():
    """A bot may send its coach to another process."""
    tower = quest("P?R1@", "P?G@")
    odds = QuestOdds(tower)
    assert chance(tower, odds) == chance(tower, pickle.loads(pickle.dumps(odds)))


def test_a_long_tower_of_swords_and_shields():
    assert chance(quest("P)[2?R!@")._replace(floors=300)) == pytest.approx(1)


def test_too_many_choices_are_refused():
    tower = quest(("!#" * 20, "1#" * 20, "P" + " " * 38 + "@"))
    with pytest.raises(TooBig):
        chance(tower, QuestOdds(tower, limit=1_000_000))


@pytest.mark.parametrize("hero", [Stats(31 + HEADROOM, 10, 4), Stats(30, 11, 4)])
def test_a_hero_that_the_tower_cannot_make_is_an_error(hero):
    tower = quest("P1@", "P2@")
    with pytest.raises(Problem, match="no play in this tower"):
        QuestOdds(tower).chance(Situation(tower, 1, start(tower, 1).position._replace(hero=hero)))


def test_the_contests_solver_refuses_a_quest():
    tower = quest("PR@")
    with pytest.raises(Problem, match="whole tower"):
        Odds(tower.maps[0], tower.weights).chance(start(tower, 1).position)


@pytest.mark.parametrize("seed", range(20))
def test_sliding_whole_rows_gives_the_same_as_looking_each_health_up(seed):
    random = np.random.default_rng(seed)
    healths = np.unique(random.integers(1, 30, 8))
    chances = random.random((2, 3, len(healths) + 1)).cumsum(axis=2)
    chances[..., 0] = 0
    costs = random.choice([0, 1, 5, 17, 39, 40, FATAL], (2, 4, 3))
    payments = Payments(Table(healths, chances), costs, random.integers(0, 6, costs.shape))
    for slid, looked_up in zip(payments.chances_between(3, 40), payments.chances_at(np.arange(3, 41)), strict=True):
        assert (slid == looked_up[:, : slid.shape[1]]).all()
        assert not looked_up[:, slid.shape[1] :].any()


@pytest.mark.parametrize(("other_way", "pries"), [("z", {0, 7}), ("1", {0, 7}), ("#", {7})])
def test_a_hero_without_a_relic_is_solved_for_only_if_one_can_climb(other_way, pries):
    tower = rich_quest(("Px ", f"{other_way}#@", "   "), "P1R@")
    odds = QuestOdds(tower)
    chance(tower, odds)
    builds = odds.arrivals[1].rows
    assert ({build.pry for build in builds}, tower.hero.build in builds) == (pries, other_way == "1")


def test_a_tiny_step_is_kept_beside_large_chances():
    after = Table(np.array([1, 5]), np.array([[[0, 1, 1], [0, 0, 1e-20]]]))
    table = best_of([Payments(after, np.zeros((1, 1, 2), np.int64), np.arange(2).reshape(1, 1, 2))], 1, 2, 9)
    assert (table.healths.tolist(), table.chances.tolist()) == ([1, 5], after.chances.tolist())
