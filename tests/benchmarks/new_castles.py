"""Generated castles: how soon they can be played, and whether they are worth it."""

import re
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
from statistics import mean, median
from typing import NamedTuple

from tests.benchmarks.castles import FEWEST_MOVES
from tests.benchmarks.measure import compare, row

FIRST_SEED = 1000  # the generator was tuned on lower ones
TIMED = 15


class Targets(NamedTuple):
    castles: int
    until_a_move: float
    until_par: float
    returns: int
    growth: int


TARGETS = {"small": Targets(60, 2, 3, 2, 2), "large": Targets(30, 3, 10, 5, 3)}


def speed():
    for size, targets in TARGETS.items():
        times = [(*_waits(size, FIRST_SEED + each), FEWEST_MOVES().seconds) for each in range(TIMED)]
        moves, pars, baselines = zip(*times, strict=True)
        work = f"A new {size} castle until you can move, at worst {max(moves):.1f} s"
        compare(work, median(moves), median(baselines), targets.until_a_move, "s")
        work = f"The same until its par shows too, at worst {max(pars):.1f} s"
        compare(work, median(pars), median(baselines), targets.until_par, "s")


def _waits(size, seed):
    from tests.support.terminal import Terminal

    def wait_for(pattern):
        while not re.search(pattern, game.text):
            game.read(0.02)
        return time.perf_counter() - began

    with tempfile.TemporaryDirectory() as home:
        began = time.perf_counter()
        game = Terminal("castle", "--seed", seed, "--size", size, size=(120, 35), env={"MOTA_HOME": home})
        waits = wait_for("Can still win"), wait_for(r"Par(, best known)? +\d")
        game.close()
    return waits


class Measures(NamedTuple):
    par: int
    is_proved: bool
    gates: int
    returns: int
    one_way_share: float
    doors_shut: float
    growth: float
    purchases: list[str]
    guardians_share: float
    simple_share: float


def _measured(size, seed):
    from mota.api import random_castle
    from mota.coach.playthrough import Playthrough
    from mota.coach.solvers import solver_for
    from mota.engine.situation import at_the_entrance
    from mota.engine.tiles import Door, Gate, Shop
    from tests.benchmarks.castle_players import best_without_going_down, simple_game

    tower = random_castle(seed, size)
    best = solver_for(tower).best
    route = Playthrough(at_the_entrance(tower), best.steps)
    floors = [tower.entrance(level) for level in range(1, tower.floors + 1)]
    doors = sum(len(floor.cells(Door)) for floor in floors)
    last_fight = next(each for each in route.taken if each.tile.symbol == "K")
    return Measures(
        best.health,
        best.is_proved,
        gates=sum(len(floor.cells(Gate)) for floor in floors),
        returns=_returns(route),
        one_way_share=best_without_going_down(tower) / best.health,
        doors_shut=(doors - sum(isinstance(each.tile, Door) for each in route.taken)) / doors,
        growth=route.last.position.hero.attack / tower.hero.attack,
        purchases=[each.tile.name for each in route.taken if isinstance(each.tile, Shop)],
        guardians_share=last_fight.effect.health_lost / last_fight.way.floor.hero.health,
        simple_share=simple_game(tower).health / best.health,
    )


def _returns(route):
    """How often it pays at a gate on a lower floor than the last one at which it paid. A free fight is not paid for."""
    from mota.engine.tiles import Gate

    paid = [
        each
        for each in route.taken
        if isinstance(each.tile, Gate) and (each.effect.health_lost or any(each.effect.keys_spent))
    ]
    return sum(later.way.level < earlier.way.level for earlier, later in pairwise(paid))


def quality():
    for size, targets in TARGETS.items():
        with ProcessPoolExecutor() as pool:
            seeds = range(FIRST_SEED, FIRST_SEED + targets.castles)
            found = Measures(*zip(*pool.map(_measured, [size] * len(seeds), seeds), strict=True))

        def report(measure, result, is_met, size=size):
            row(f"{size.capitalize()} castles: {measure}", result + ("" if is_met else ", MISSED"))

        won, proved = sum(map(bool, found.par)), sum(found.is_proved)
        result = f"{won} of {len(seeds)}, with {proved} proved; at least {min(found.gates)} gates"
        report("can be won", result, won == len(seeds) and (size == "large" or proved == won))
        report("trips back", f"median {median(found.returns):g}", median(found.returns) >= targets.returns)
        share = median(found.one_way_share)
        report("never going down", f"median {share:.0%} of par", share <= 0.6)
        shut = found.doors_shut
        report("doors left shut", f"median {median(shut):.0%}, and at least {min(shut):.0%}", min(shut) >= 0.2)
        growth = median(found.growth)
        report("attack at the end", f"median {growth:.1f} times the start", growth >= targets.growth)
        wares = Counter(name for names in found.purchases for name in names)
        result = ", ".join(f"{name} {count / wares.total():.0%}" for name, count in wares.most_common())
        report("purchases", result, len(wares) == 3 and max(wares.values()) <= 0.6 * wares.total())
        share = median(found.guardians_share)
        report("the guardian", f"median {share:.0%} of the hero's health", share >= 0.25)
        wins, silver = (mean(each >= least for each in found.simple_share) for least in (1e-9, 0.6))
        report("a simple player", f"wins {wins:.0%}, with silver in {silver:.0%}", 0.3 <= wins <= 0.7 and silver <= 0.2)
