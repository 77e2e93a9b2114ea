import pytest
from hypothesis import given
from hypothesis import strategies as st

from mota.coach.solver import Worth
from mota.coach.solvers import solver_for
from mota.engine.numbers import Stats
from mota.engine.position import fresh_position
from mota.engine.routes import Choice, way_to
from mota.engine.rules import step
from mota.engine.tiles import Door, Outcome
from mota.figures import percent
from mota.formats.runs import Run
from mota.formats.towers import parse_tower
from mota.play.travel import behind, beyond, paid_route, route_to, route_to_all_loot
from tests.support.fixtures import FORK, destinations, quest, small_towers, walled
from tests.support.reference import exact_chance

walks = st.text("WASDSD", max_size=20)


def somewhere(tower, letters):
    return Run(tower._replace(floors=99), 5, letters).last_state()


def test_the_hint_marks_keys_then_the_best_door_and_nothing_when_lost():
    tower = parse_tower(FORK)
    solver = solver_for(tower)
    assert solver.hint(somewhere(tower, "").situation) == ([Choice((1, 2)), Choice((1, 3))], {})
    good, bad = Choice((1, 4)), Choice((2, 2))
    assert solver.hint(somewhere(tower, "DD").situation) == ([good], {good: Worth(1), bad: Worth(0)})
    assert solver.hint(somewhere(tower, "DDAS").situation).targets == []


@given(small_towers(), walks)
def test_following_hints_never_costs_any_odds_and_ends(tower, letters):
    state, solver = somewhere(tower, letters), solver_for(tower)
    level = state.level
    while state.level == level and (advice := solver.hint(state.situation)).targets:
        position = state.position
        for (door, _), (chance, *_finish) in advice.worths.items():
            is_stairs = position.tile(door) == "@"
            assert chance == pytest.approx(1 if is_stairs else exact_chance(position.opened(door), tower.weights))
        target, route = way_to(position, advice.targets)
        if target in advice.worths:
            assert advice.worths[target].chance == pytest.approx(solver.chance(state.situation))
        for letter in route:
            state, _ = step(state, letter)
    assert state.level > level or solver.chance(state.situation) == 0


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
    after = somewhere(tower, letters + route_to_all_loot(before)).position
    assert all(after.tile(cell) in "RGB@" for cell in destinations(after))
    assert after.cells(Door) == before.cells(Door)


def test_travel_goes_round_doors_and_stairs():
    position = fresh_position(walled("PR @ ", "     "))
    assert [len(route_to(position, cell)) for cell in ((1, 3), (1, 5))] == [4, 6]
    assert route_to(position, (0, 1)) is None


def test_what_lies_behind_a_door_comes_in_layers():
    layers = beyond(fresh_position(walled("P RG?B@")), (1, 3))
    assert ["".join(tile.symbol for tile in layer) for layer in layers] == ["G", "?B", "@"]


def test_the_way_to_a_prize_names_no_gate_beside_it():
    gates, prizes = behind(fresh_position(walled("PR G@", "##B##", "##r##")), (1, 2))
    assert [tile.symbol for tile in gates + prizes] == ["G", "@"]


def test_only_certainties_read_0_or_100():
    assert list(map(percent, (0, 1e-9, 0.5964, 0.99999, 1))) == ["0%", "<0.1%", "59.6%", ">99.9%", "100%"]


@pytest.mark.parametrize(("keys", "route"), [((1, 1, 0), "DD"), ((0, 1, 0), "SSDDWW"), ((0, 0, 1), None)])
def test_a_paid_route_uses_the_keys_in_hand(keys, route):
    assert paid_route(fresh_position(walled("PR@", "G# ", "   "))._replace(keys=keys), [(1, 3)]) == route


def test_a_paid_route_costs_no_health_and_climbs_only_at_its_end():
    for row in ("PR ", "P1 ", "P@ "):
        assert paid_route(quest(row + "@").entrance(1, Stats(99, 10, 4)), [(1, 3)]) is None
    assert paid_route(quest("P1 @").entrance(1, Stats(99, 99, 4)), [(1, 3)]) is None  # not even a free fight


def test_a_click_goes_through_the_fewest_doors_and_not_the_shortest_way():
    position = Run(quest(("rrPRR@", "#  R  ")), 1, "AADD").last_state().position
    assert paid_route(position, [(1, 6)]) == "SDDDW"
