from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mota.engine.rules import Status, start, step
from mota.play.autopilot import Autopilot
from mota.problems import Problem
from mota.runs.run_format import Run
from mota.runs.tower_format import classic_tower
from mota.solver.odds import Odds
from tests.support.fixtures import small_towers, tower, vectors


def climb(state, pilot):
    """Each move of one floor, with what it showed."""
    level, story = state.level, []
    while state.level == level and not state.finished:
        move = pilot.next_move(state.level, state.position)
        state, event = step(state, move)
        story.append((move, event))
    return state, story


def test_two_seeds_get_the_same_moves_while_they_have_shown_the_same_keys():
    pilot = Autopilot(classic_tower())
    stories = [climb(start(classic_tower(), seed), pilot)[1] for seed in range(60)]
    longest = 0
    for one, other in combinations(stories, 2):
        for count, ((move, event), (other_move, other_event)) in enumerate(zip(one, other, strict=False)):
            assert move == other_move
            longest = max(longest, count)
            if event != other_event:
                break
    assert longest > 40


def test_it_takes_over_from_wherever_a_person_stopped():
    pilot = Autopilot(classic_tower())
    for case in vectors("position-odds.jsonl"):
        state, story = climb(Run(classic_tower(), case["seed"], case["moves"]).last_state(), pilot)
        assert state.level == 2
        assert case["win_chance"] or story[0][0] == "R"


@given(small_towers(), st.text("WASDSD", max_size=20))
def test_it_wins_any_winnable_floor_from_any_position(the_tower, letters):
    state, odds = Run(the_tower._replace(floors=1), 2, letters).last_state(), Odds(the_tower.maps[0], the_tower.weights)
    if odds.chance(odds.floor.fresh):
        assert climb(state, Autopilot(the_tower))[0].status is Status.WON


def test_an_unwinnable_floor_is_a_problem_and_not_a_loop():
    with pytest.raises(Problem, match="cannot be won"):
        climb(start(tower("PrG@"), 1), Autopilot(tower("PrG@")))
