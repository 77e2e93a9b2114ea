import pytest
from hypothesis import given
from hypothesis import strategies as st

from mota.engine.position import fresh_position
from mota.engine.routes import nearest
from mota.engine.rules import Outcome, step
from mota.play.coach import hint
from mota.play.figures import percent
from mota.play.travel import beyond, destinations, route_to, route_to_every_key
from mota.runs.run_format import Run
from mota.runs.tower_format import parse_tower
from mota.solver.odds import Odds
from tests.support.fixtures import FORK, small_towers, walled
from tests.support.reference import exact_chance

walks = st.text("WASDSD", max_size=20)


def somewhere(tower, letters):
    return Run(tower._replace(floors=99), 5, letters).last_state()


def test_the_hint_marks_keys_then_the_best_door_and_nothing_when_lost():
    tower = parse_tower(FORK)
    odds = Odds(tower.maps[0], tower.weights)
    assert hint(odds, somewhere(tower, "").position) == ([(1, 2), (1, 3)], {})
    assert hint(odds, somewhere(tower, "DD").position) == ([(1, 4)], {(1, 4): 1, (2, 2): 0})
    assert hint(odds, somewhere(tower, "DDAS").position).targets == []


@given(small_towers(), walks)
def test_following_hints_never_costs_any_odds_and_ends(tower, letters):
    state, odds = somewhere(tower, letters), Odds(tower.maps[0], tower.weights)
    level = state.level
    while state.level == level and (advice := hint(odds, position := state.position)).targets:
        for door, chance in advice.doors.items():
            assert chance == pytest.approx(exact_chance(position.opened(door), tower.weights))
        target, route = nearest(position, advice.targets)
        if target in advice.doors:
            assert advice.doors[target] == pytest.approx(odds.chance(position))
        for letter in route:
            state, _ = step(state, letter)
    assert state.level > level or odds.chance(state.position) == 0


@given(small_towers(), walks)
def test_travel_opens_no_door_but_the_chosen_one(tower, letters):
    origin = somewhere(tower, letters)
    for cell, route in destinations(origin.position).items():
        state = origin
        for letter in route[:-1]:
            state, event = step(state, letter)
            assert event.outcome in (Outcome.WALKED, Outcome.FOUND_KEY, Outcome.DREW_KEY)
        assert abs(cell[0] - state.position.player[0]) + abs(cell[1] - state.position.player[1]) == 1


@given(small_towers(), walks)
def test_collecting_takes_every_key_in_reach_and_opens_nothing(tower, letters):
    before = somewhere(tower, letters).position
    after = somewhere(tower, letters + route_to_every_key(before)).position
    assert all(after.tile(cell) in "RGB@" for cell in destinations(after))
    assert list(after.cells("RGB")) == list(before.cells("RGB"))


def test_travel_goes_round_doors_and_stairs():
    position = fresh_position(walled("PR @ ", "     "))
    assert [len(route_to(position, cell)) for cell in ((1, 3), (1, 5))] == [4, 6]
    assert route_to(position, (0, 1)) is None


def test_what_lies_behind_a_door_comes_in_layers():
    assert beyond(fresh_position(walled("P RG?B@")), (1, 3)) == ["G", "?B", "@"]


def test_only_certainties_read_0_or_100():
    assert list(map(percent, (0, 1e-9, 0.5964, 0.99999, 1))) == ["0%", "<0.1%", "59.6%", ">99.9%", "100%"]
