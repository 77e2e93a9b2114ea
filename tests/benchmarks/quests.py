"""The speed of quests, and how hard they are."""

import time
from functools import partial
from itertools import count
from math import sqrt
from pathlib import Path
from statistics import mean, median

from mota.coach.solvers import solver_for
from mota.engine.situation import Situation
from mota.generator.quests.heroes import HEROES
from mota.generator.quests.themes import THEMES
from tests.benchmarks.measure import MOTA, compare, once, row, side_by_side

DEMO_TOWERS, DEMO_PLAYS = 3, 100

# In the manner of the first floors of the 21-floor game.
TYPED_IN = """health = 600
attack = 10
defence = 10
monster 1 = Green slime 50 20 1
monster 2 = Red slime 70 15 2
monster 3 = Bat 100 20 5
monster 4 = Skeleton 110 25 5
monster 5 = Mage 125 22 6 magic
item ! = Potion 200 0 0
item ) = Red gem 0 3 0
item [ = Blue gem 0 0 3
#################
#!1)2!3#!2[1?4!##
######1#1########
#?R!2?     G!3)1#
####### P #######
#[2!1B     2?R4!#
####### ?4#######
#!5!1R   G3B5  @#
#################
"""


def generation():
    seeds, costs = count(1), []

    def generate():
        seed = next(seeds)
        choices = "--hero", [*HEROES][seed % len(HEROES)], "--theme", [*THEMES][seed % len(THEMES)]
        costs.append(once([*MOTA, "generate", "--quest", "--seed", str(seed), *choices]))
        return costs[-1]

    ours, baseline = side_by_side(generate, partial(once, ["./fewest_moves", "1", "1", "1"]), len(HEROES) * len(THEMES))
    slowest, largest = map(max, zip(*costs, strict=True))
    work = f"`generate --quest`, at worst {slowest:.1f} s and {largest:.0f} MB"
    compare(work, ours.seconds, baseline.seconds, 2, met=largest < 500 and slowest <= 3 * baseline.seconds)


def _delays(games):
    """Milliseconds until the panel has its odds: at the start, after a change on a floor, and on a new floor."""
    from mota.coach.autopilot import Autopilot
    from mota.coach.solvers import solver_for
    from mota.engine.rules import start, step

    def delay(panel, state):
        began = time.perf_counter()
        panel.chance(state.situation)
        return 1000 * (time.perf_counter() - began)

    at_the_start, on_a_floor, on_a_new_floor = [], [], []
    for tower, seed in games:
        # The pilot has its own solver, so that the panel's has nothing worked out ahead.
        panel, pilot, state = solver_for(tower), Autopilot(solver_for(tower)), start(tower, seed)
        at_the_start.append(delay(panel, state))
        while not state.finished:
            before, (state, _) = state, step(state, pilot.next_move(state.situation))
            if state.position.rows != before.position.rows:
                (on_a_new_floor if state.level > before.level else on_a_floor).append(delay(panel, state))
    return {
        "on opening it": at_the_start,
        "after a key, an item or a gate": on_a_floor,
        "on a new floor": on_a_new_floor,
    }


def _resuming(games):
    from mota.engine.rules import start
    from mota.play.kept_odds import keeping_solver

    times = []
    for tower, seed in games:
        position = start(tower, seed).position
        keeping_solver(tower).chance(Situation(tower, 1, position))
        began = time.perf_counter()
        keeping_solver(tower).chance(Situation(tower, 1, position))
        times.append(1000 * (time.perf_counter() - began))
    return f"median {median(times):.0f} ms, worst {max(times):.0f} ms"


def odds():
    from mota.formats.towers import load_tower
    from mota.generator.quests.recipes import recipe_for
    from mota.generator.quests.towers import build_quest
    from tests.support.fixtures import KEEP

    games = {
        "A generated quest's odds": [(build_quest(recipe_for(seed)).tower, seed) for seed in range(5)],
        "The odds in `keep.txt`": [(load_tower(KEEP), seed) for seed in range(5)],
    }
    for name, each in games.items():
        for moment, times in _delays(each).items():
            row(f"{name} {moment}", f"median {median(times):.1f} ms, worst {max(times):.0f} ms")
    row("A generated quest's odds on resuming it", _resuming(games["A generated quest's odds"]))
    Path("typed").write_text(TYPED_IN)
    row(
        "`solve` on a floor of 21 monsters and 7 doors, with 600 health",
        f"{once([*MOTA, 'solve', 'typed']).seconds:.1f} s",
    )


def balance():
    from tests.benchmarks.balance import balance

    balance()


def difficulty():
    from tests.benchmarks.balance import other_difficulties

    other_difficulties()


def demo():
    from mota.coach.autopilot import Autopilot
    from mota.engine.rules import Status, start, step
    from mota.generator.quests.recipes import recipe_for
    from mota.generator.quests.towers import build_quest

    results, promised = [], []
    for quest in (build_quest(recipe_for(seed, "hard")) for seed in range(DEMO_TOWERS)):
        pilot = Autopilot(solver_for(quest.tower, quest.odds))
        promised.append(quest.chance)
        for seed in range(DEMO_PLAYS):
            state, pilot.ahead = start(quest.tower, seed), ""
            while not state.finished:
                state, _ = step(state, pilot.next_move(state.situation))
            results.append(state.status is Status.WON)
    error = sqrt(mean(promised) * (1 - mean(promised)) / len(results))
    summary = f"wins {mean(results):.1%} (standard error {error:.1%}), where the solver says {mean(promised):.1%}"
    row(f"The demo on {len(results)} seeds of {DEMO_TOWERS} hard quests", summary)
