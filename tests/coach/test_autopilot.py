from itertools import combinations

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from mota.coach.autopilot import Autopilot
from mota.coach.solvers import solver_for
from mota.engine.routes import within_reach
from mota.engine.rules import Status, start, step
from mota.engine.tiles import Key
from mota.formats.runs import Run
from mota.formats.towers import classic_tower
from mota.problems import Problem
from mota.solver.moves.strategy import Strategy
from mota.solver.odds import Odds
from tests.support.fixtures import destinations, scattered_towers, small_towers, tower, vectors

CLASSIC_SOLVER = solver_for(classic_tower())
MOST_KEYS = 8  # each can double the work of the planner by keys


def climb(state, pilot):
    """Each move of one floor, with what it showed."""
    level, story = state.level, []
    while state.level == level and not state.finished:
        move = pilot.next_move(state.situation)
        state, event = step(state, move)
        story.append((move, event))
    return state, story


def test_two_seeds_get_the_same_moves_while_they_have_shown_the_same_keys():
    pilot = Autopilot(CLASSIC_SOLVER)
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
    pilot = Autopilot(CLASSIC_SOLVER)
    for case in vectors("position-odds.jsonl"):
        state, story = climb(Run(classic_tower(), case["seed"], case["moves"]).last_state(), pilot)
        assert state.level == 2
        assert case["win_chance"] or story[0][0] == "R"


@pytest.mark.parametrize("by_keys", [True, False])
@settings(max_examples=90)
@given(small_towers() | scattered_towers(), st.lists(st.integers(0, 9), max_size=8), st.integers(0, 9))
def test_it_wins_any_winnable_floor_from_any_position(monkeypatch, by_keys, the_tower, choices, last_walk):
    """A person walks to any keys and doors, the pointless ones too, and then to any cell."""
    if by_keys:
        assume(len(the_tower.entrance(1).cells(Key)) <= MOST_KEYS)
    else:
        monkeypatch.setattr(Strategy, "_by_keys", lambda *arguments: None)
    state = start(the_tower._replace(floors=1), 2)
    for choice, ways in [*((choice, destinations) for choice in choices), (last_walk, within_reach)]:
        routes = [route for cell, route in ways(state.position).items() if state.position.tile(cell) != "@"]
        for letter in routes[-choice % len(routes)] if routes else "":
            state, _ = step(state, letter)
    odds = Odds(the_tower.maps[0], the_tower.weights)
    if odds.chance(odds.floor.origin):
        assert climb(state, Autopilot(solver_for(the_tower)))[0].status is Status.WON


def test_it_finds_its_way_out_of_a_dead_end():
    state = Run(tower(" RrrP?G@"), 1, "AAAA").last_state()
    assert climb(state, Autopilot(solver_for(state.tower)))[0].status is Status.WON


def test_an_unwinnable_floor_is_a_problem_and_not_a_loop():
    with pytest.raises(Problem, match="cannot be won"):
        climb(start(tower("PrG@"), 1), Autopilot(solver_for(tower("PrG@"))))
