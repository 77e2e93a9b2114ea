"""Trains sb3-contrib's MaskablePPO on some quests, and tries it on others: python -m tests.benchmarks.learning

It needs `pip install sb3-contrib moviepy`, which no extra of this project includes, because PyTorch is so large.
"""

import argparse
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import mean

import gymnasium
import numpy as np
import torch
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.policies import MaskableMultiInputActorCriticPolicy
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from torch import nn

from mota.api import Coach, random_quest
from mota.arena.scores import standard_error
from tests.benchmarks.measure import row

NAME = "mota.gym:Mota-v1"
SEEN = range(1, 61)
UNSEEN = range(1001, 1041)
GAMES_ON_EACH = 10
STEPS = 30_000
WIDTH = 64
OF_THE_HERO = "hero", "powers", "keys_held", "floors_above"


class ChoiceScores(BaseFeaturesExtractor):
    """One small network scores every row of `choices`, so what it learns of one door holds for all doors.

    It gives a score for each action, and then a summary of the position for the value network.
    """

    def __init__(self, space):
        rows, columns = space["choices"].shape
        super().__init__(space, 2 * rows + WIDTH)
        inputs = columns + sum(space[name].shape[0] for name in OF_THE_HERO)
        self.understanding = nn.Sequential(nn.Linear(inputs, WIDTH), nn.ReLU(), nn.Linear(WIDTH, WIDTH), nn.ReLU())
        self.scores = nn.Linear(WIDTH, 2)  # for walking there, and for bombing it

    def forward(self, observations):
        choices = observations["choices"]
        hero = torch.cat([observations[name] for name in OF_THE_HERO], dim=1)
        inputs = torch.cat([choices, hero[:, None].expand(-1, choices.shape[1], -1)], dim=2)
        understood = self.understanding(inputs.asinh())
        in_reach = choices[:, :, :1]
        summary = (understood * in_reach).sum(1) / in_reach.sum(1).clamp(min=1)
        return torch.cat([self.scores(understood).transpose(1, 2).flatten(1), summary], dim=1)


class FirstFeatures(nn.Module):
    def __init__(self, count):
        super().__init__()
        self.count = count

    def forward(self, features):
        return features[:, : self.count]


class ChoicePolicy(MaskableMultiInputActorCriticPolicy):
    """It takes the scores as they are, where the library would put one more layer after them."""

    def __init__(self, *arguments, **options):
        own = {"features_extractor_class": ChoiceScores, "net_arch": {"pi": [], "vf": [WIDTH]}}
        super().__init__(*arguments, **options, **own)
        self.action_net = FirstFeatures(self.action_space.n)


def check_the_library():
    """The three ways in which its users begin."""
    PPO("MultiInputPolicy", gymnasium.make(NAME), n_steps=64).learn(64)
    MaskablePPO("MultiInputPolicy", make_vec_env(NAME, n_envs=2), n_steps=32).learn(64)
    with tempfile.TemporaryDirectory() as folder:
        env = gymnasium.make(NAME, render_mode="rgb_array", max_steps=8)
        with gymnasium.wrappers.RecordVideo(env, f"{folder}/videos") as filmed:
            filmed.reset(seed=1)
            while not filmed.step(filmed.action_space.sample())[3]:
                pass
        (video,) = Path(folder, "videos").glob("*.mp4")
        assert video.stat().st_size


def training_ground(quests):
    """With every quest solved already, so that the training times are those of training alone."""
    env = gymnasium.make(NAME, tower=quests, actions="doors", reward="odds")
    for place in range(len(quests)):
        env.reset(options={"tower": place})
    return env


def trained(policy, env, steps):
    # With no weight on the future, an action's reward is on average minus its regret, which is all there is to learn.
    model = MaskablePPO(policy, env, gamma=0, learning_rate=1e-3, n_steps=1024, batch_size=256, seed=1, device="cpu")
    return model.learn(steps)


def report(player, choose, quests, took="-", actions="doors"):
    """`choose` is given the environment and the observation."""
    env = gymnasium.make(NAME, tower=quests, actions=actions)
    env.action_space.seed(1)
    rates, levels = [], []
    for place in range(len(quests)):
        wins = []
        for game in range(GAMES_ON_EACH):
            observation, info = env.reset(seed=place * GAMES_ON_EACH + game, options={"tower": place})
            is_over = False
            while not is_over:
                observation, _, terminated, truncated, info = env.step(choose(env, observation))
                is_over = terminated or truncated
            wins.append(info["won"])
            levels.append(env.unwrapped.level)
        rates.append(mean(wins))
    row(player, f"{mean(rates):.1%} (standard error {standard_error(rates):.1%})", f"{mean(levels):.2f}", took)


def at_random(env, observation):
    return env.action_space.sample(env.action_masks().astype(np.int8))


def by_model(model, env, observation):
    return model.predict(observation, action_masks=env.action_masks(), deterministic=True)[0]


def best_play(quests):
    """The coach plays the same games, move by move."""
    coaches = {quest: Coach(quest) for quest in quests}

    def choose(env, observation):
        game = env.unwrapped
        move = coaches[game.tower].best_move(game.position, game.level)
        return at_random(env, observation) if move == "R" else "WASDB".index(move)  # the gym has no giving up

    return choose


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("difficulty", nargs="?", default="normal")
    parser.add_argument("--steps", type=int, default=STEPS)
    options = parser.parse_args()
    torch.set_num_threads(1)
    check_the_library()
    with ProcessPoolExecutor() as pool:
        build = partial(random_quest, difficulty=options.difficulty)
        seen, unseen = (list(pool.map(build, seeds)) for seeds in (SEEN, UNSEEN))

    ground = training_ground(seen)

    print("| Player | Wins | Mean floor reached | Training |\n|---|---|---|---|")
    report("Random choices", at_random, unseen)
    for name, policy in (
        ("the library's network", "MultiInputPolicy"),
        ("a network that scores each choice", ChoicePolicy),
    ):
        began = time.process_time()
        model = trained(policy, ground, options.steps)
        report(
            f"MaskablePPO with {name}",
            partial(by_model, model),
            unseen,
            f"{(time.process_time() - began) / 60:.1f} min",
        )
    report("Best play", best_play(unseen), unseen, actions="steps")


if __name__ == "__main__":
    main()
