"""The solver for towers without luck, against known answers and against a search that knows only `step`."""

import random

import pytest

from mota.coach.solvers import solver_for
from mota.engine.rules import Status, start, step
from mota.formats.runs import Run
from mota.formats.towers import parse_tower
from tests.support.brute_force import BruteForce
from tests.support.castles import random_small_castle
from tests.support.fixtures import demo, final_health, vectors


@pytest.mark.parametrize("case", vectors("castles.jsonl"))
def test_the_known_finishes(case):
    tower = parse_tower(case["tower"])
    solver = solver_for(tower)
    assert (solver.best.health, solver.best.is_proved) == (case["best_health"], True)
    assert final_health(demo(tower)) == case["best_health"]
    for run in case["runs"]:
        if run["status"] != "lost":
            finish = solver.finish(Run(tower, 1, run["moves"]).last_state().situation)
            assert (finish.health, finish.is_proved) == (run["best_health"], True)


@pytest.mark.parametrize("first", range(0, 160, 40))
def test_a_search_of_every_move_agrees(first):
    compared = 0
    for seed in range(first, first + 40):
        tower, dice = random_small_castle(seed), random.Random(seed)
        solver, search, state = solver_for(tower), BruteForce(for_health=True), start(tower, 1)
        for _ in range(16):
            if state.status is Status.PLAYING:
                best = search.chance(state)
                assert solver.finish(state.situation)[::2] == (best, True), seed
                assert proof_alone(state.situation) == best, seed
                compared += best > 0
            state, _ = step(state, dice.choice([move for move in tower.moves if move != "R"]))
    assert compared > 200


def proof_alone(situation, to_beat=0):
    """A small tower is otherwise settled by the first beam, which uses no ceiling."""
    from mota.solver.finish.journey import Journey
    from mota.solver.finish.sweep import Proof

    if (journey := Journey(situation.at(situation.position.lit(False)))).is_walled_off:
        return 0
    proof = Proof(journey)
    proof.to_beat = to_beat
    list(proof.layers())
    return proof.found.health
