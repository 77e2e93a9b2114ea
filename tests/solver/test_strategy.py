from copy import copy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mota.coach.autopilot import Autopilot
from mota.coach.solvers import solver_for
from mota.engine.position import fresh_position
from mota.engine.routes import within_reach
from mota.engine.rules import start, step
from mota.engine.tiles import Colour, Outcome
from mota.engine.tower import Tower
from mota.formats.runs import Run
from mota.formats.towers import classic_tower
from mota.generator.keys.floors import random_tower
from mota.solver.budget import STATE_LIMIT
from mota.solver.moves import strategy as strategies
from mota.solver.moves.plans import Aim
from mota.solver.moves.strategy import Strategy, why_unwinnable
from mota.solver.odds import Odds
from tests.support.fixtures import scattered_towers, small_towers, tower, vectors
from tests.support.reference import fewest_moves


def strategy_for(the_tower, goal="moves", limit=STATE_LIMIT):
    return Strategy(Odds(the_tower.maps[0], the_tower.weights, limit), goal)


@pytest.fixture(params=["by keys", "by bets"])
def either_planner(request, monkeypatch):
    if request.param == "by bets":
        monkeypatch.setattr(Strategy, "_by_keys", lambda *arguments: None)


def played_out(strategy, the_tower):
    """The chance and the expected moves a floor, over every way that the keys can fall in the real engine."""
    pilot = Autopilot(solver_for(the_tower))
    pilot._solver.strategy = lambda *arguments: strategy
    moves = chance = 0
    waiting = [(start(the_tower._replace(floors=1), 0), pilot, 1.0)]
    while waiting:
        state, pilot, share = waiting.pop()
        letter = pilot.next_move(state.situation)
        after, event = step(state, letter)
        assert event.outcome not in (Outcome.HIT_WALL, Outcome.LOCKED_OUT)
        if event.outcome in (Outcome.WON, Outcome.RESTARTED):
            moves += share * after.moves
            chance += share * (event.outcome is Outcome.WON)
        elif event.outcome is Outcome.DREW_KEY:
            for colour, weight in enumerate(the_tower.weights):
                twin = copy(pilot)
                twin._colour_found_at = dict(pilot._colour_found_at)
                drawn = after._replace(position=state.position.picked_up(after.position.player, colour))
                if weight:
                    waiting.append((drawn, twin, share * weight / sum(the_tower.weights)))
        else:
            waiting.append((after, pilot, share))
    return chance, moves / chance


@pytest.mark.parametrize(
    ("weights", "goal", "moves"),
    [
        ((1, 1, 1), "moves", 219.850515),
        ((1, 1, 1), "odds", 245.937151),
        ((1, 2, 3), "moves", 346.274818),
        ((1, 2, 3), "odds", 425.869922),
    ],
)
def test_the_classic_floor(weights, goal, moves):
    strategy = strategy_for(classic_tower()._replace(weights=weights), goal)
    assert strategy.expected_moves == pytest.approx(moves, abs=1e-5)
    assert 10 * max(strategy.states, strategy.odds.states) <= STATE_LIMIT


def check_promises(the_tower):
    quickest, surest = strategy_for(the_tower), strategy_for(the_tower, "odds")
    if not quickest.chance:
        assert quickest.expected_moves is None
        return
    assert played_out(quickest, the_tower)[1] == pytest.approx(quickest.expected_moves)
    assert played_out(surest, the_tower) == pytest.approx((surest.chance, surest.expected_moves), rel=1e-5)
    assert quickest.expected_moves <= surest.expected_moves * (1 + 1e-6)


@pytest.mark.parametrize("case", vectors("tower-odds.jsonl"))
def test_it_takes_the_moves_that_it_promises_on_known_maps(case):
    check_promises(Tower((tuple(case["map"]),), 1, tuple(case["weights"])))


@given(small_towers())
def test_it_takes_the_moves_that_it_promises_on_any_map(either_planner, the_tower):
    check_promises(the_tower)


@given(small_towers() | scattered_towers(), st.integers(0, 2), st.integers(1, 3))
def test_errands_keep_the_promises_too(monkeypatch, the_tower, longest_gap, largest_group):
    monkeypatch.setattr("mota.solver.moves.walks.LONGEST_GAP", longest_gap)
    monkeypatch.setattr("mota.solver.moves.walks.LARGEST_GROUP", largest_group)
    monkeypatch.setattr(Strategy, "_by_keys", lambda *arguments: None)
    searches = Strategy._searches
    with monkeypatch.context() as only_errands:
        only_errands.setattr(Strategy, "_searches", lambda *given, **named: searches(*given, **named)[-1:])
        check_promises(the_tower)


@pytest.mark.parametrize("case", vectors("fewest-moves.jsonl"))
def test_the_known_optima(case):
    strategy = Strategy(Odds(tuple(case["map"]), (1, 1, 1)))
    assert (strategy.expected_moves, strategy.is_optimal) == (pytest.approx(case["expected_moves"], abs=1e-6), True)


@settings(max_examples=18)
@given(scattered_towers())
def test_optimal_is_claimed_only_for_the_true_optimum(monkeypatch, the_tower):
    best = fewest_moves(the_tower.maps[0], the_tower.weights)
    with monkeypatch.context() as only_bets:
        only_bets.setattr(Strategy, "_by_keys", lambda *arguments: None)
        by_bets = strategy_for(the_tower)
    for strategy in strategy_for(the_tower), by_bets:
        if strategy.is_optimal:
            assert strategy.expected_moves == pytest.approx(best)
        else:
            assert strategy.expected_moves >= best - 1e-6


@pytest.mark.parametrize("far_key", "gr?")
def test_a_far_key_that_is_not_needed_is_left_lying(either_planner, far_key):
    assert strategy_for(tower(far_key + " " * 48 + "PrRbB@")).expected_moves == pytest.approx(5)


def test_of_two_far_keys_only_the_needed_one_is_fetched(either_planner):
    the_tower = tower("b" + " " * 20 + "r" + " " * 9 + "PRbB@")
    assert strategy_for(the_tower).expected_moves == pytest.approx(24)
    check_promises(the_tower)


def test_a_far_key_does_not_slow_a_large_floor():
    rows = random_tower(2, 1, "normal").maps[0]
    reach = within_reach(fresh_position(rows))
    col = next(col for row, col in reach if row == 11 and rows[row][col] in " P")
    passage = ("#" * col + tile + "#" * (16 - col) for tile in " " * 20 + "r#")
    with_far_key = Strategy(Odds((*rows[:-1], *passage), (1, 1, 1)))
    assert with_far_key.expected_moves <= Strategy(Odds(rows, (1, 1, 1))).expected_moves + 1e-6
    assert not with_far_key.is_optimal


def test_a_chance_too_small_to_weigh_is_not_called_unwinnable(monkeypatch):
    monkeypatch.setattr(strategies, "_LARGEST_REWARD", 2 * strategies.PRICELESS)
    with pytest.raises(strategies.TooBig):
        strategy_for(tower("P?R@"))


@pytest.mark.parametrize(
    ("row", "moves"),
    [
        ("???P @", 2),  # keys that it does not need are left lying
        ("???rPR@", 4),  # also when that becomes clear only on the way
        ("gP?B@", 7),  # and so is one that opens nothing
        ("P?R@", 7),  # two failures of a step and a restart, on average, then three steps
    ],
)
def test_moves_worked_out_by_hand(row, moves):
    assert strategy_for(tower(row)).expected_moves == pytest.approx(moves)


@pytest.mark.parametrize(
    ("row", "cause"), [("P?#@", "walls cut the stairs off"), ("P?RR@", "no luck gives enough keys")]
)
def test_an_unwinnable_map_says_why(row, cause):
    strategy = strategy_for(tower(row))
    assert (strategy.chance, strategy.expected_moves) == (0, None)
    assert cause in str(why_unwinnable(strategy.odds))


def test_a_map_with_too_many_loops_still_gets_a_strategy_and_its_true_cost(monkeypatch):
    monkeypatch.setattr(Strategy, "_by_keys", lambda *arguments: None)
    grid = tower("P?R?G?", "#G#B#R", "#?B?R?", "#R#G#B", "#?G?B@")
    best = strategy_for(grid)
    rough = Strategy(Odds(grid.maps[0], grid.weights, limit=best.states // 2))
    assert (rough.is_optimal, rough.chance) == (False, best.chance)
    assert rough.states < best.states
    assert rough.expected_moves == pytest.approx(played_out(rough, grid)[1])
    assert best.expected_moves <= rough.expected_moves + 1e-9 < 1.1 * best.expected_moves


def test_a_plan_says_what_it_pays_gets_and_saves(either_planner):
    # From the green key the floor takes 12 moves more. A restart takes 1, and then all 13.
    the_tower = tower("brGPgRB @")
    plan = strategy_for(the_tower).first_plan(Run(the_tower, 1, "D").last_state().position)
    assert (plan.aim, plan.price, sorted(key.symbol for key in plan.loot)) == (Aim.BET, (0, 1, 0), ["b", "r"])
    assert plan.saving == pytest.approx(2)


def test_a_restart_says_what_it_saves(either_planner):
    # After a red key, going on costs 9, 11 or 6 moves for a chance of 5/9 at a reward of 7.
    the_tower = tower("??RP?G@")
    with_red = fresh_position(the_tower.maps[0]).picked_up((1, 5), Colour.RED)
    plan = strategy_for(the_tower).first_plan(with_red)
    assert (plan.aim, plan.saving > 0.5) == (Aim.RESTART, True)


def test_it_leaves_as_soon_as_it_can_pay_the_way(either_planner):
    assert strategy_for(tower("rrrPR@")).expected_moves == pytest.approx(4)


def test_a_near_key_that_opens_nothing_is_left_lying(either_planner):
    assert strategy_for(tower("gPrRbB@")).expected_moves == pytest.approx(5)


def test_on_taking_over_it_leaves_a_far_key_too(either_planner):
    the_tower = tower("r" + " " * 20 + "P rRbB@")
    plan = strategy_for(the_tower).first_plan(Run(the_tower, 1, "D").last_state().position)
    assert plan.letters == "D"
