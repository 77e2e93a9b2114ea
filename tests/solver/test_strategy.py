import pytest
from hypothesis import given

from mota.engine.rules import Outcome, start, step
from mota.engine.tower import Tower
from mota.runs.tower_format import classic_tower
from mota.solver.budget import STATE_LIMIT
from mota.solver.odds import Odds
from mota.solver.plans import plan_from
from mota.solver.strategy import Strategy, why_unwinnable
from tests.support.fixtures import small_towers, tower, vectors


def strategy_for(the_tower, goal="moves"):
    return Strategy(Odds(the_tower.maps[0], the_tower.weights), goal)


def attempt_with(strategy, the_tower, colours):
    """Plays with scripted random keys. Returns the moves and whether it won, or None if it needs more keys."""
    state, colours = start(the_tower._replace(floors=1), 0), list(colours)
    plan = strategy.first_plan(state.position)
    while True:
        for letter in plan.letters:
            weights = tuple(int(colour == (colours or [0])[0]) for colour in range(3))
            state, (outcome, _) = step(state._replace(tower=state.tower._replace(weights=weights)), letter)
            assert outcome not in (Outcome.HIT_WALL, Outcome.LOCKED_OUT)
            if outcome in (Outcome.WON, Outcome.RESTARTED):
                return state.moves, outcome is Outcome.WON
            if outcome is Outcome.DREW_KEY:
                if not colours:
                    return None
                del colours[0]
        plan = plan_from(state.position, plan.then)


def played_out(strategy, the_tower):
    """The chance and the expected moves a floor, over every way that the keys can fall in the real engine."""
    moves = chance = 0
    scripts = [((), 1.0)]
    while scripts:
        colours, share = scripts.pop()
        if result := attempt_with(strategy, the_tower, colours):
            moves, chance = moves + share * result[0], chance + share * result[1]
        else:
            weights = the_tower.weights
            scripts += [((*colours, at), share * weight / sum(weights)) for at, weight in enumerate(weights) if weight]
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
def test_it_takes_the_moves_that_it_promises_on_any_map(the_tower):
    check_promises(the_tower)


@pytest.mark.parametrize(
    ("row", "moves"),
    [
        ("???P @", 2),  # keys that it does not need are left lying
        ("???rPR@", 4),  # also when that becomes clear only on the way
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


def test_a_map_with_too_many_loops_still_gets_a_strategy_and_its_true_cost():
    grid = tower("P?R?G?B?", "#G#B#R#G", "#?B?R?G?", "#R#G#B#B", "#?G?B?R@")
    best = strategy_for(grid)
    rough = Strategy(Odds(grid.maps[0], grid.weights, limit=best.states // 2))
    assert (best.is_optimal, rough.is_optimal, rough.chance) == (True, False, best.chance)
    assert rough.expected_moves == pytest.approx(played_out(rough, grid)[1])
    assert best.expected_moves <= rough.expected_moves + 1e-9 < 1.1 * best.expected_moves
