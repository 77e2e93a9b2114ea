"""The solver for towers without luck, against known answers and against a search that knows only `step`."""

import json
import random

import numpy as np
import pytest

from mota.coach.playthrough import Playthrough
from mota.coach.searching import QUICK, played_through, searched
from mota.coach.solvers import solver_for
from mota.design.obstacles import with_health
from mota.engine.numbers import Stats
from mota.engine.rules import Status, start, step
from mota.engine.situation import at_the_entrance
from mota.formats.runs import Run
from mota.formats.towers import format_tower, parse_tower
from mota.solver.finish.beam import Beam
from mota.solver.finish.ceiling import most_purchases
from mota.solver.finish.guess import PARTS, Guess, Taste
from mota.solver.finish.journey import Journey
from mota.solver.finish.maze import GOLD
from mota.solver.finish.plans import plan_of
from mota.solver.finish.rehearsal import Rehearsal
from mota.solver.finish.sweep import Proof
from tests.benchmarks.baselines.castle import Castle as Reference
from tests.support.brute_force import BruteForce
from tests.support.castles import built_castle, castle, castle_text, random_small_castle, tightened
from tests.support.fixtures import demo, final_health, quest, vectors, write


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
        seen = set()
        for _ in range(16):
            if state.status is Status.PLAYING and state.situation not in seen:
                seen.add(state.situation)
                best = search.chance(state)
                assert solver.finish(state.situation)[::2] == (best, True), seed
                assert proof_alone(state.situation) == best, seed
                compared += best > 0
            state, _ = step(state, dice.choice([move for move in tower.moves if move != "R"]))
    assert compared > 80


def swept(sweep):
    """Without the rest of the search. A small tower is otherwise settled by the first beam, which uses no ceiling."""
    if not sweep.journey.is_walled_off:
        list(sweep.layers())
    return sweep.found()


def proof_alone(situation, to_beat=0):
    proof = Proof(Journey(situation.at(situation.position.lit(False))))
    proof.to_beat = to_beat
    return swept(proof).health


def larger_castles(seeds):
    """With their best finish, by the second statement of the rules. They have loops, and more than one shop."""
    for seed in seeds:
        tower = with_health(random_small_castle(seed, size=2), 20 + seed % 30)
        reference = Reference(format_tower(tower))
        yield tower, reference.best(frozenset(), reference.hero)


@pytest.mark.parametrize("first", range(1000, 1240, 60))
def test_no_ceiling_is_below_the_best_finish(first):
    for tower, best in larger_castles(range(first, first + 60)):
        assert proof_alone(at_the_entrance(tower), to_beat=max(0, best - 1)) == best, format_tower(tower)


def test_whatever_a_narrow_beam_finds_is_true():
    """And a guided beam never ends worse than the beam whose route it follows."""
    fresh = Taste(gems=8, gold=12, potions=13, thrift=16, keys=16, variety=6)
    narrowed = 0
    for tower, best in larger_castles(range(2000, 2080)):
        entrance = at_the_entrance(tower)
        journey = Journey(entrance)
        first = swept(beam := Beam(journey, 1, fresh, ()))
        second = swept(Beam(journey, 1, fresh._replace(trust=12, caution=4), first.steps))
        borrowing = swept(Beam(journey, 2, fresh._replace(fine=16), ()))
        assert first.health <= second.health <= best
        assert first.health == best or not beam.is_a_proof
        for found in first, second, *([] if borrowing.debt else [borrowing]):
            assert Playthrough(entrance, found.steps).health == found.health
        narrowed += first.health > 0 and not beam.is_a_proof
    assert narrowed > 20


def test_rehearsing_a_route_from_its_start_gives_its_finish():
    for seed, gold in enumerate(["", "monsters", "purses"]):
        entrance = at_the_entrance(built_castle(seed, floors=2, gates_per_floor=9, gold=gold).tower)
        journey = Journey(entrance)
        proof = Proof(journey)
        found = swept(proof)
        moves, rows = proof.leg.moves, journey.first_hero()
        plan = plan_of(moves, found.steps, rows[0], level=1)
        assert any(not move.gate for move in plan.moves) is bool(gold)
        guess = Guess(moves, plan, journey.monsters_after(1), Taste(16, 16, 16, 16, 0, 0, trust=PARTS))
        guess.prices[:] = 0
        guess.worth_ahead = lambda entered, time: 0
        assert Rehearsal(guess, fine=0).of(rows, moves.at_the_start(rows).entered, 0) == [PARTS * found.health]


LARGE = vectors("large-towers.jsonl")


@pytest.mark.parametrize("case", [each for each in LARGE if (each["plain_states"] or 10**9) < 700_000])
def test_the_large_towers_that_are_quick_to_prove(case):
    assert solver_for(parse_tower(case["tower"])).best[::2] == (case["best_health"], True)


def test_a_quick_search_is_the_same_on_every_machine_and_claims_no_proof():
    entrance = at_the_entrance(parse_tower(LARGE[-1]["tower"]))
    finish = searched(entrance, QUICK)
    assert (finish.health, finish.is_proved, len(played_through(entrance, finish.steps).letters)) == (686, False, 2187)


def test_a_castle_of_six_floors_is_solved_played_to_par_and_verified(cli):
    def printed(command):
        result = cli(*command.split())
        assert not result.returncode
        return result.stdout

    built = built_castle(6, floors=6, gates_per_floor=6, gold="purses")
    write("six.txt", format_tower(built.tower))
    answer = json.loads(printed("solve six.txt --json"))
    printed("demo --headless --tower six.txt --record six.run")
    verdict = json.loads(printed("verify six.run --json"))
    assert (verdict["won"], verdict["level"], verdict["health"]) == (True, 6, answer["best_health"])
    assert (answer["proved"], verdict["bought"] > 0, answer["best_health"] >= built.finish) == (True, True, True)


def test_a_win_is_found_where_there_is_nothing_to_spare():
    entrance = at_the_entrance(built_castle(3, floors=5, gates_per_floor=14).tower)
    tight, finish = tightened(entrance.tower, played_through(entrance, searched(entrance, QUICK / 4).steps).letters)
    assert 0 < finish < 200
    assert searched(at_the_entrance(tight), 1, until_a_win=True).health


def test_a_free_fight_that_leads_nowhere_is_no_part_of_a_route():
    tower = quest(("1P2@", "!###"))._replace(hero=Stats(30, 20, 9))
    assert [step.symbol for step in solver_for(tower).best.steps] == ["1", "2", "@"]
    assert [step.symbol for step in solver_for(castle("1P@", "<1@")._replace(hero=Stats(9, 20, 9))).best.steps] == [
        "1",
        "@",
    ]


def test_two_floors_of_25_monsters_are_proved():
    floor = "P" + " " * 25 + "@", "1#2#" * 6 + "1##", "!#)#" * 6 + "[##"
    tower = quest((*floor, "#" * 27), ("!#" * 12 + "###", "1#2#" * 6 + "###", *floor), health=200)
    assert solver_for(tower).best.is_proved


def test_the_largest_numbers_stay_exact():
    cast = "monster 9 = Ogre 99999 99999 5\nitem E = Well 99999 0 0\nitem $ = Hoard: gold 99999\n"
    cast += "shop m = Master: attack 99999, cost 99999\nmonster 8 = Imp 99999 1 0 magic swift\n"
    tower = parse_tower(cast + castle_text(("EE8P@", "$####", "m####"), ("<9E@",), health=99_999))
    assert solver_for(tower).best[::2] == (4 * 99_999 - 16_667, True)


@pytest.mark.parametrize("rise", [0, 1, 7, 99_999])
def test_the_most_purchases_at_their_edge(rise):
    maze = Journey(at_the_entrance(parse_tower(castle_text("aP@").replace("rise = 2", f"rise = {rise}")))).leg(1).maze
    for count in 0, 1, 2, 30, 5000:
        rows = np.zeros((2, maze.columns), np.int64)
        price = sum(5 + rise * bought for bought in range(count + 1))
        rows[:, GOLD] = price - 1, price
        assert most_purchases(maze, rows).tolist() == [count, count + 1]


def test_a_beam_whose_heroes_are_all_in_a_dead_end_turns_back():
    dice = random.Random(1)
    rows = ["".join(dice.choices("11K", k=14)) for _ in range(14)]
    tower = castle(("P" + rows[0][1:], *rows[1:-1], rows[-1][:-1] + "@"), health=9999)
    journey = Journey(at_the_entrance(tower))
    assert all(swept(Beam(journey, 1, Taste(gems, 12, 13, 16, 16, 6), ())).health for gems in range(1, 6))


@pytest.mark.parametrize("bombs", [1, 3])
def test_a_search_that_is_cut_short_still_throws_every_bomb(bombs):
    tower = built_castle(2, floors=4, gates_per_floor=14).tower
    entrance = at_the_entrance(tower._replace(hero=tower.hero._replace(bombs=bombs), has_bombs=True))
    finish = searched(entrance, QUICK / 4)
    assert not finish.is_proved
    assert sum(step.by_bomb for step in finish.steps) == bombs
