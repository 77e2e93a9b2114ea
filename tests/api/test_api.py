import pickle
import re
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import assume, given, settings

from mota import api
from mota.api import Coach, Colour, Outcome, Problem, Run, Status, parse_tower, redrawn, start, step
from mota.coach.autopilot import Autopilot
from mota.coach.solvers import solver_for
from mota.engine.routes import ahead
from mota.formats.towers import format_tower
from tests.support.fixtures import (
    CLIMB,
    FIRST_BLOOD,
    FORK,
    ROOT,
    quest,
    rich_quest,
    scattered_towers,
    small_quests,
    tower,
)

MOST_DRAWS = 4  # each triples the games to follow
QUEST = parse_tower(FIRST_BLOOD)


def outcomes(state, move):
    """Each state that the move can lead to, with its chance."""
    after, event = step(state, move)
    if event.outcome is not Outcome.DREW_KEY:
        return [(1, after)]
    key = ahead(state.position.player, move)
    moved = state._replace(moves=after.moves)
    return [(1 / 3, moved._replace(position=state.position.picked_up(key, colour))) for colour in Colour]


def attempt(coach, state, goal):
    """The chance that following the coach clears the floor or the quest, and the moves that it takes on average."""
    if state.status is Status.WON or (state.level > 1 and not state.tower.is_quest):
        return np.array([1, state.moves])
    if state.finished or state.attempt > 1:
        return np.array([0, state.moves])
    move = coach.best_move(state.position, state.level, goal)
    return sum(share * attempt(coach, after, goal) for share, after in outcomes(state, move))


@settings(max_examples=20)
@given(scattered_towers())
def test_following_the_coach_gives_the_chance_and_the_moves_that_it_promises(played):
    coach = Coach(played)
    first = start(played, 1)
    assume(coach.chance(first.position))
    assert attempt(coach, first, "odds")[0] == pytest.approx(coach.chance(first.position))
    chance, moves = attempt(coach, first, "moves")
    assert moves / chance == pytest.approx(coach.expected_moves(first.position))


@settings(max_examples=15)
@given(small_quests().filter(lambda text: text.count("?") <= MOST_DRAWS))
def test_following_the_coach_wins_a_quest_as_often_as_it_promises(text):
    first = start(parse_tower(text), 1)
    coach = Coach(first.tower)
    assert attempt(coach, first, "odds")[0] == pytest.approx(coach.chance(first.position, 1), abs=1e-5)


def test_the_coach_at_the_ends():
    won, _ = step(start(tower("P@"), 1), "D")
    coach = Coach(won.tower)
    assert (coach.chance(won.position), coach.expected_moves(won.position)) == (1, 0)
    with pytest.raises(Problem, match="is won"):
        coach.best_move(won.position)
    hopeless = start(tower("PR@"), 1)
    assert Coach(hopeless.tower).best_move(hopeless.position) == "R"
    with pytest.raises(Problem, match="cannot be won"):
        Coach(hopeless.tower).best_move(hopeless.position, goal="moves")


def test_a_redrawn_state_differs_only_in_its_hidden_keys():
    state, _ = step(start(tower("P??@"), 1), "D")
    copies = [redrawn(state, seed) for seed in np.arange(30)]
    assert {copy._replace(seed=1) for copy in [*copies, redrawn(state)]} == {state}
    assert {step(copy, "D")[1].colour for copy in copies} == set(Colour)


def test_numpy_integers_are_seeds():
    seed = np.uint64(2**64 - 1)
    assert start(QUEST, seed) == start(QUEST, int(seed))
    assert api.format_run(Run(QUEST, seed, "A")) == api.format_run(Run(QUEST, int(seed), "A"))


@pytest.mark.parametrize("generate", [api.random_tower, api.random_quest])
def test_the_generators_give_towers(generate):
    made = generate(np.int64(3), floors=np.int32(1), difficulty="easy")
    assert made == generate(3, 1, "easy")
    assert (isinstance(made, api.Tower), type(made.floors), made.is_quest) == (True, int, generate is api.random_quest)


FIRST = start(parse_tower(FORK), 1)
HERO = start(QUEST, 1).position


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (lambda: step(FIRST, "w"), "a move is one of"),
        (lambda: start(QUEST, 1.5), "a seed is"),
        (lambda: FIRST.position.opened((1, 4)), "no key for the red door"),
        (lambda: FIRST.position.can_open((1, 1)), "not a door or a monster"),
        (lambda: redrawn(FIRST.position), "takes a State"),
        (lambda: api.random_tower(-1), "a seed is"),
        (lambda: api.random_tower(1, 0), "floors must be"),
        (lambda: api.random_quest(1, difficulty="brutal"), "a difficulty is"),
        (lambda: api.random_quest(1, hero="wizard"), "a hero is one of knight, "),
        (lambda: api.random_quest(1, theme=["forge"]), "a theme is one of crypt, "),
        (lambda: Coach("fork.txt"), "takes a Tower"),
        (lambda: Coach(FIRST.tower).chance(FIRST), "takes a Position"),
        (lambda: Coach(FIRST.tower).chance(FIRST.position, "odds"), "levels 1 to 100"),
        (lambda: Coach(FIRST.tower).chance(HERO), "not on level 1"),
        (lambda: Coach(FIRST.tower).best_move(FIRST.position, goal="fun"), "a goal is"),
        (lambda: Coach(QUEST).expected_moves(HERO), "moves do not count"),
        (lambda: Coach(quest("P@", "P@")).chance(HERO), "give the level"),
    ],
)
def test_misuse_gets_a_clear_problem(misuse, message):
    with pytest.raises(Problem, match=message):
        misuse()


def test_the_manual_lists_every_name():
    listed = re.findall(r"`(\w+)", (ROOT / "docs" / "api.md").read_text("utf-8"))
    assert {*api.__all__, *Outcome.__members__, *Status.__members__} <= set(listed)


def test_one_coach_follows_several_games_in_turn_and_weighs_no_move_anew_on_its_own_course(monkeypatch):
    monkeypatch.setattr("mota.coach.coach.MovesJudge", None)
    played = CLIMB.tower._replace(floors=2)
    coach, solver = Coach(played), solver_for(played)
    games = [(start(played, seed), Autopilot(solver)) for seed in (1, 2, 3)]
    while games:
        state, pilot = games.pop(0)
        move = pilot.next_move(state.situation)
        assert [coach.best_move(state.position, goal="moves") for _time in range(2)] == [move, move]
        state, _ = step(state, move)
        if not state.finished:
            games.append((state, pilot))


def test_the_coach_goes_on_after_a_move_that_it_did_not_give():
    state = start(tower("P r R@"), 1)
    coach = Coach(state.tower)
    for move in "DDA":
        assert coach.best_move(state.position, goal="moves") == "D"
        state, _ = step(state, move)
    assert attempt(coach, state, "moves").tolist() == [1, 7]


@pytest.mark.parametrize("played", [tower("?GP??RB@"), rich_quest("zP?1R@", "P?2G@", bombs=1)], ids=["keys", "quest"])
def test_a_used_coach_works_in_another_process(played):
    coach, state = Coach(played), start(played, 1)
    goal = "odds" if played.is_quest else "moves"
    state, _ = step(state, coach.best_move(state.position, 1, goal))
    program = """if True:
        import pickle, sys
        from mota.api import parse_tower
        coach, position, goal, text = pickle.load(sys.stdin.buffer)
        print(coach.best_move(position, 1, goal), coach.chance(position, 1))
        print(position.legend in {parse_tower(text).legend})
    """
    sent = pickle.dumps((coach, state.position, goal, format_tower(played)))
    told = subprocess.check_output([sys.executable, "-c", program], input=sent).decode()
    assert told.split() == [coach.best_move(state.position, 1, goal), str(coach.chance(state.position, 1)), "True"]
