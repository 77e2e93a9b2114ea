import importlib
import pickle
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

from mota.api import Coach, Problem, parse_tower, start, step
from mota.gym import MotaEnv, MotaWrapper
from mota.gym.picture import SIDE
from tests.support.fixtures import (
    CLIMB,
    FIRST_BLOOD,
    FORK,
    HALLWAY,
    HOPELESS,
    TO_LEVEL_2,
    quest,
    rich_quest,
    tower,
    write,
)

pytestmark = pytest.mark.filterwarnings("error")

TWO_FLOORS = quest("!1P?R)G2@", ("P?B[", "1#2@"), health=20)


def make(**options):
    return gymnasium.make("mota.gym:Mota-v1", **options)


def picture(observation):
    return tuple("".join(" #P@?rgbRGBM!&"[code] for code in row) for row in observation["map"])


@pytest.mark.parametrize("actions", ["steps", "doors"])
@pytest.mark.parametrize("text", [None, FORK + "---\n" + HALLWAY, FIRST_BLOOD], ids=["classic", "file", "quest"])
def test_check_env_has_nothing_to_say(text, actions):
    path = text and write("t", text)
    env = make(tower=path, actions=actions, render_mode="ansi", reward="odds" if text else "win")
    check_env(env.unwrapped)
    assert env.reset(seed=1)[0] in env.observation_space


def test_steps_play_the_game_of_that_seed_without_the_solver(monkeypatch):
    monkeypatch.setattr("mota.gym.environment.solver_for", None)
    env = make(render_mode="ansi")
    state = start(CLIMB.tower, CLIMB.seed)
    observation, info = env.reset(seed=np.uint64(CLIMB.seed))
    for letter in TO_LEVEL_2.partition("R")[0][:-1]:
        does_something = [step(state, move)[0].position != state.position for move in "WASD"]
        assert list(info["action_mask"]) == does_something
        assert (picture(observation), tuple(observation["keys_held"])) == (
            state.position.picture(),
            state.position.keys,
        )
        assert "\n".join(state.position.picture()) in env.render()
        state, _ = step(state, letter)
        observation, reward, terminated, truncated, info = env.step("WASD".index(letter))
        assert (reward, terminated, truncated) == (0, False, False)
    assert state.moves > 20


def test_hidden_keys_stay_hidden():
    env = make()
    assert len({str(env.reset(seed=seed)) + str(picture(env.reset()[0])) for seed in range(5)}) == 1


@pytest.mark.parametrize("actions", ["steps", "doors"])
@pytest.mark.parametrize("played", [TWO_FLOORS, tower("?GP??RB@")], ids=["quest", "keys"])
def test_rewards_add_up_to_the_result_less_the_first_chance(played, actions):
    env = make(tower=played, actions=actions, reward="odds")
    env.action_space.seed(1)
    coach = Coach(played)
    results = set()
    for seed in range(20):
        _, info = env.reset(seed=seed)
        total = info["chance"]
        assert total == coach.chance(env.unwrapped.position, 1)
        is_over = False
        while not is_over:
            action = env.action_space.sample(info["action_mask"])
            foretold = info["regrets"][action]
            observation, reward, terminated, truncated, info = env.step(action)
            assert observation in env.observation_space
            assert info["regret"] == foretold
            total += reward
            is_over = terminated or truncated
        assert total == pytest.approx(float(info["won"]))
        results.add(info["won"])
    assert results == {True, False}


def test_doors_do_the_walking_and_a_trap_has_regret():
    env = make(tower=parse_tower(FORK), actions="doors", regret=True)
    observation, info = env.reset(seed=1)
    assert env.unwrapped.targets == [(1, 4), (1, 6), (1, 7), (1, 8), (2, 2)]
    assert (list(observation["keys_held"]), list(info["action_mask"])) == ([1, 1, 0], [1, 0, 0, 0, 1])
    assert list(info["regrets"]) == [0, 0, 0, 0, 1]
    assert picture(env.step(3)[0]) == picture(observation)
    assert [env.step(action)[1:3] for action in (0, 1, 2, 3)] == [(0, False)] * 3 + [(1, True)]
    env.reset()
    assert [env.step(action)[1:3] for action in (4, 0, 1)] == [(0, False)] * 2 + [(0, True)]


def test_an_episode_that_is_lost_from_the_start_ends_with_its_first_step():
    env = make(tower=parse_tower(HOPELESS), actions="doors")
    assert not env.reset()[1]["action_mask"].any()
    assert env.step(0)[1:4] == (0, True, False)


def test_standing_still_is_cut_off_and_forfeits_the_chance():
    env = make(tower=parse_tower(HALLWAY), reward="odds", max_steps=2)
    env.reset()
    assert [env.step(0)[1:4] for _ in range(2)] == [(0, False, False), (-1, False, True)]
    with pytest.raises(Problem, match="reset"):
        env.step(0)


@pytest.mark.parametrize(
    "limited",
    [
        lambda **options: make(max_episode_steps=2, **options),
        lambda **options: make(max_episode_steps=2, max_steps=2, **options),
        lambda **options: gymnasium.make(make(max_episode_steps=2, **options).spec),
        lambda **options: MotaWrapper(gymnasium.wrappers.TimeLimit(MotaEnv(**options), 2)),
        lambda **options: gymnasium.make(make(**options).unwrapped.spec, max_episode_steps=2),
        lambda **options: make(max_episode_steps=2, render_mode="rgb_array_list", **options),
    ],
    ids=["by gymnasium", "by both at once", "made again from its spec", "by hand", "from the bare spec", "with frames"],
)
def test_a_limit_from_outside_forfeits_the_chance_too_but_takes_no_win_away(limited):
    env = limited(tower=parse_tower(HALLWAY), reward="odds")
    env.reset()
    assert [env.step(0)[1:4] for _ in range(2)] == [(0, False, False), (-1, False, True)]
    env.reset()
    assert [env.step(3)[1:3] for _ in range(2)] == [(0, False), (0, True)]
    env = limited(tower=parse_tower(HALLWAY), reward="win", regret=True)
    env.reset()
    assert [env.step(0)[1] for _ in range(2)] == [0, 0]


@pytest.mark.parametrize("actions", ["steps", "doors"])
def test_each_reset_picks_one_of_several_towers(actions):
    towers = [TWO_FLOORS, str(write("t", FORK)), rich_quest("zP1R@", bombs=1)]
    env = make(tower=towers, actions=actions, reward="odds")
    check_env(env.unwrapped)
    game = env.unwrapped
    picked = set()
    for seed in range(20):
        observation, info = env.reset(seed=seed)
        picked.add(game.tower)
        assert observation in env.observation_space
        assert info["chance"] == Coach(game.tower).chance(game.position, 1)
    assert picked == set(game.towers)
    env.reset(options={"tower": 2})
    assert (game.tower, game.max_steps) == (towers[2], 20 * len("zP1R@"))


@pytest.mark.parametrize(("actions", "bombing", "relic"), [("steps", [4, 3], 1), ("doors", [33], 0)])
def test_bombs_and_relics_are_actions(actions, bombing, relic):
    env = make(tower=rich_quest("zP1R@", "P3@", health=14, bombs=1, keyring=1), actions=actions, reward="odds")
    observation, info = env.reset(seed=1)
    assert (observation["powers"].tolist(), sum(observation["keys_held"])) == ([0, 0, 0, 0, 1, 1], 1)
    assert env.action_masks().nonzero()[0].tolist() == ([1, 3, 4] if actions == "steps" else [0, 1, 33])
    assert (env.action_masks().dtype, env.action_masks().tolist()) == (bool, info["action_mask"].tolist())
    steps = [env.step(action) for action in bombing]
    assert [observation["lit"][0] for observation, *_ in steps] == [1, 0][-len(steps) :]
    observation, reward, _, _, info = steps[-1]
    assert (observation["powers"][-1], observation["hero"][0], reward, info["regret"]) == (0, 14, -1, 1)
    env.reset()
    assert env.step(relic)[0]["powers"][0] == 2


def test_a_quest_without_bombs_has_the_action_but_it_does_nothing():
    env = make(tower=TWO_FLOORS)
    first, info = env.reset(seed=1)
    assert (info["action_mask"][4], picture(env.step(4)[0])) == (0, picture(first))


@pytest.mark.parametrize("actions", ["steps", "doors"])
def test_a_used_environment_can_be_pickled(actions):
    env = make(tower=[rich_quest("zP?1R@", "P?2G@", bombs=1)], actions=actions, reward="odds")
    env.action_space.seed(1)
    env.reset(seed=1)
    twin = pickle.loads(pickle.dumps(env))
    for _ in range(3):
        action = env.action_space.sample(env.action_masks().astype(np.int8))
        assert data_equivalence(twin.step(action), env.step(action), exact=True)


def test_the_picture_keeps_its_size_and_shows_what_changes():
    env = make(tower=[quest("P1R@", health=30), quest("P1R@", health=9), tower("P@")], render_mode="rgb_array")
    images = []
    for place in range(3):
        env.reset(options={"tower": place})
        images.append(env.render())
    assert {(image.shape, image.dtype.name) for image in images} == {((14 * SIDE, 17 * SIDE, 3), "uint8")}

    def changed_cells(before, after):
        return {tuple(pixel // SIDE) for pixel in np.argwhere((before != after).any(axis=2))}

    assert changed_cells(images[0], images[1]) == {(13, 4)}
    env.reset(options={"tower": 0})
    env.step(3)
    assert changed_cells(images[0], env.render()) == {(1, 1), (1, 2), (13, 4)}
    assert tuple(images[0][SIDE + SIDE // 2, 3 * SIDE + SIDE // 2]) == (215, 0, 0)


def test_the_picture_has_room_for_any_number():
    text = "health = 99999\nattack = 1\nrest = 99999\nmonster 1 = Slime 99999 99999 0\nmonster 2 = Bat 1 1 9\n"
    env = make(tower=parse_tower(text + "floors = 20\n######\n#@P12#\n######"), render_mode="rgb_array")
    env.reset()
    for _ in range(12):
        env.step(1)
        assert env.render().shape == (14 * SIDE, 17 * SIDE, 3)


def test_episodes_visit_every_map_or_the_level_asked_for():
    env = make(tower=parse_tower("floors = 9\n" + FORK + "---\n" + HALLWAY))
    assert {int(env.reset(seed=seed)[0]["level"][0]) for seed in range(20)} == {1, 2}
    assert picture(env.reset(options={"level": 4})[0])[1:4:2] == ("#P @######", "##########")
    assert [env.step(3)[2] for _ in range(2)] == [False, True]


@pytest.mark.parametrize(
    "options",
    [{"actions": "leaps"}, {"reward": None}, {"max_steps": 0}, *({"tower": each} for each in (7, "nowhere", [], [7]))],
)
def test_bad_options(options):
    with pytest.raises(Problem):
        make(**options)


def test_bad_actions_and_levels():
    env = make(disable_env_checker=True)
    env.reset()
    for action in (-1, 4, "W", 1.0):
        with pytest.raises(Problem, match="from 0 to 3"):
            env.step(action)
    for options in ({"level": 101}, {"level": 0}, {"tower": 1}, {"tower": -1}, {"floor": 1}):
        with pytest.raises(Problem, match=next(iter(options))):
            env.reset(options=options)


def test_a_quest_starts_on_its_first_level():
    env = make(tower=TWO_FLOORS)
    assert env.reset(options={"level": 1})[0]["level"] == 1
    with pytest.raises(Problem, match="from 1 to 1 here"):
        env.reset(options={"level": 2})


def test_without_gymnasium_the_error_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "gymnasium", None)
    monkeypatch.delitem(sys.modules, "mota.gym")
    with pytest.raises(ModuleNotFoundError, match=r"mota-tower\[gym\]"):
        importlib.import_module("mota.gym")


@pytest.mark.parametrize("mode", ["ansi_list", "rgb_array_list"])
def test_lists_of_frames_and_remaking_keep_the_action_masks(mode):
    env = make(tower=parse_tower(HALLWAY), render_mode=mode)
    for each in env, gymnasium.make(env.unwrapped.spec, max_episode_steps=9), gymnasium.make(env.spec):
        each.reset()
        each.step(3)
        assert (len(each.render()), len(each.render()), each.action_masks().any()) == (2, 0, True)
        assert [wrapper.name for wrapper in each.spec.additional_wrappers] == ["MotaWrapper"]
