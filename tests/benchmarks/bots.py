"""The arena and the Gymnasium environment. `run` works in the current folder."""

import random
import shlex
import sys
import time
from collections import defaultdict
from functools import partial
from pathlib import Path
from statistics import mean

import gymnasium

from mota.api import Coach, classic_tower, load_run, parse_tower, start, step
from tests.benchmarks.measure import MOTA, Cost, compare, once, row, side_by_side

# Sends a move from its file for each prompt.
LOCKSTEP_BOT = """import sys
moves = iter(open(sys.argv[1]).read())
for line in sys.stdin:
    if line.startswith("Please enter your choice"):
        if not (move := next(moves, "")):
            break
        print(move, flush=True)
"""
STEPS = 200_000
STEPS_A_SECOND = 100_000
COACHED_MOVES_A_SECOND = 5000

SMALL_TOWER = """#############
#??G#??B#?R?#
### ### # ###
#P???   RGB@#
### ### #####
#?B ?R?G??###
#############"""
EPISODES = 10_000
TRIALS = 2000
LEARNERS = 3
EXPLORATION = 0.2


def arena_overhead():
    once([*MOTA, "demo", "--headless", "--seed", "1", "--record", "climb.run"])
    Path("moves").write_text(load_run("climb.run").letters)
    Path("lockstep.py").write_text(LOCKSTEP_BOT)
    graded = [*MOTA, "arena", "--seeds", "1", "--out", "games", "--"]
    arena = [*graded[:-1], "--no-accuracy", "--"]
    plain = [*MOTA, "plain", "--seed", "1"]
    bot = [sys.executable, "lockstep.py", "moves"]
    joined = f"rm -f pipe; mkfifo pipe; {shlex.join(bot)} < pipe | {shlex.join(plain)} > pipe"
    first = once([*arena, "cat", "moves"])
    row("`arena`, the first on a tower, which solves its par", f"{1000 * first.seconds:.4g} ms", "", "", "")
    for manner, ours, baseline in (
        ("a move for each frame", partial(once, arena + bot), partial(once, ["sh", "-c", joined])),
        ("all moves at once", partial(once, [*arena, "cat", "moves"]), partial(once, plain, "moves")),
    ):
        ours, baseline = side_by_side(ours, baseline, 7)
        compare(f"`arena --no-accuracy` against `plain`, one climb, {manner}", ours.seconds, baseline.seconds, 2)
    sides = partial(once, [*graded, "cat", "moves"]), partial(once, [*MOTA, "review", "climb.run"])
    ours, baseline = side_by_side(*sides, 5)
    compare("`arena` with accuracy against `review`, one climb", ours.seconds, baseline.seconds, 2)


def arena_of_quests():
    arena = [*MOTA, "arena", "--quests", "normal", "--seeds", "1-20", "--out", "quests", "--", "echo", "R"]
    first, second = once(arena), once(arena)
    compare("`arena --quests` on 20 seeds, the second time against the first", second.seconds, first.seconds, 0.1)


def coach_speed():
    """Against the same moves, played from a list."""
    tower = classic_tower()
    coach = Coach(tower)
    coach.best_move(start(tower, 1).position, goal="moves")
    letters = load_run("climb.run").letters

    def climb(next_move):
        state = start(tower, 1)
        began = time.perf_counter()
        while state.level < tower.floors:
            state, _ = step(state, next_move(state))
        return Cost((time.perf_counter() - began) / state.moves, 0)

    coached = partial(climb, lambda state: coach.best_move(state.position, goal="moves"))
    ours, baseline = side_by_side(coached, partial(climb, lambda state: letters[state.moves]), 3)
    work = f"A move with `Coach.best_move` for the fewest moves against a known move, {1 / ours.seconds:,.0f} a second"
    compare(work, ours.seconds, baseline.seconds, 40, "µs", met=1 / ours.seconds >= COACHED_MOVES_A_SECOND)


def random_steps(name):
    env = gymnasium.make(name)
    actions = random.Random(1).choices(range(env.action_space.n), k=STEPS)
    env.reset(seed=1)
    began = time.perf_counter()
    for action in actions:
        _, _, terminated, truncated, _ = env.step(action)
        if terminated or truncated:
            env.reset()
    return Cost((time.perf_counter() - began) / STEPS, 0)


def gym_speed():
    ours, baseline = side_by_side(partial(random_steps, "mota.gym:Mota-v1"), partial(random_steps, "FrozenLake-v1"), 5)
    work = f"A random gym step against FrozenLake's, {1 / ours.seconds:,.0f} a second"
    compare(work, ours.seconds, baseline.seconds, 2, "µs", met=1 / ours.seconds >= STEPS_A_SECOND)


class Learner:
    """Tabular Q-learning, with no discount."""

    def __init__(self, env, seed):
        self._env = env
        self._dice = random.Random(seed)
        self._values = defaultdict(float)
        self._visits = defaultdict(int)
        env.reset(seed=seed)

    def episode(self, learns):
        options = self._options(*self._env.reset())
        while True:
            self._dice.shuffle(options)
            explores = learns and self._dice.random() < EXPLORATION
            taken = options[0] if explores else max(options, key=self._values.__getitem__)
            observation, reward, terminated, truncated, info = self._env.step(taken[1])
            options = self._options(observation, info)
            if learns:
                self._visits[taken] += 1
                target = reward + (0 if terminated else max(self._values[option] for option in options))
                self._values[taken] += (target - self._values[taken]) / self._visits[taken] ** 0.7
            if terminated or truncated:
                return info["won"]

    def win_rate(self):
        return mean(self.episode(learns=False) for _ in range(TRIALS))

    def _options(self, observation, info):
        seen = observation["map"].tobytes() + observation["keys_held"].tobytes()
        return [(seen, action) for action in info["action_mask"].nonzero()[0]] or [(seen, 0)]


def learning():
    tower = parse_tower(SMALL_TOWER)
    best = Coach(tower).chance(start(tower, 1).position)
    for reward in ("odds", "win"):
        before = []
        after = []
        for seed in range(LEARNERS):
            learner = Learner(gymnasium.make("mota.gym:Mota-v1", tower=tower, actions="doors", reward=reward), seed)
            before.append(learner.win_rate())
            for _ in range(EPISODES):
                learner.episode(learns=True)
            after.append(learner.win_rate())
        work = (
            f"Q-learning's wins against the optimum, reward `{reward}`, {EPISODES:,} episodes, from {mean(before):.1%}"
        )
        row(work, f"{mean(after):.1%}", f"{best:.1%}", f"{mean(after) / best:.2f}", "-")


def run():
    """Rows of the table with five columns."""
    for benchmark in (arena_overhead, arena_of_quests, coach_speed, gym_speed, learning):
        benchmark()
