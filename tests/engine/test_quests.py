import pytest
from hypothesis import given
from hypothesis import strategies as st

from mota.engine.fights import Trait
from mota.engine.numbers import NUMBERS, Stats
from mota.engine.rules import Status, start, step
from mota.engine.tiles import Monster, Outcome
from mota.formats.runs import Run
from mota.formats.towers import parse_tower
from tests.benchmarks.baselines.quest_odds import Climb, Quest
from tests.support.fixtures import quest, small_quests, vectors


@pytest.mark.parametrize("case", vectors("quest-odds.jsonl"))
def test_the_known_runs(case):
    for run in case["runs"]:
        state = Run(parse_tower(case["tower"]), run["seed"], run["moves"]).last_state()
        assert (state.status.name.lower(), state.level, list(state.position.keys)) == (
            run["status"],
            run["level"],
            run["keys"],
        )
        assert state.position.hero == Stats(run["health"], run["attack"], run["defence"])


@given(small_quests(), st.integers(0, 99), st.text("WASDDS", max_size=60), st.sampled_from(["", "R"]))
def test_any_run_ends_as_the_reference_says(text, seed, letters, ending):
    state, reference = start(parse_tower(text), seed), Climb(Quest(text), seed)
    for letter in letters + ending:
        state, _ = step(state, letter)
        reference.move(letter)
        assert (state.status.name.lower(), *state.position.keys, *map(state.position.hero.of, NUMBERS)) == (
            reference.status,
            *reference.hero,
        )


@pytest.mark.parametrize(
    ("traits", "attack", "cost"),
    [
        ((), 10, 6),  # three blows, so two strikes of 3
        ((), 13, 3),
        ((), 23, 0),
        ((), 3, None),
        ((Trait.SWIFT,), 23, 3),
        ((Trait.MAGIC,), 10, 14),
        ((Trait.SWIFT, Trait.MAGIC, Trait.DOUBLE), 10, 42),
    ],
)
def test_what_a_fight_costs(traits, attack, cost):
    assert Monster("1", "Slime", Stats(20, 7, 3), frozenset(traits)).cost(attack, defence=4) == cost


@pytest.mark.parametrize(
    ("row", "health", "outcome", "left"),
    [
        ("!P1@", 4, Outcome.FOUGHT, 1),
        ("!P1@", 3, Outcome.OUTMATCHED, 3),
        ("!P3@", 999, Outcome.OUTMATCHED, 999),
        ("!PR@", 13, Outcome.FORCED_DOOR, 1),
        ("!PR@", 12, Outcome.LOCKED_OUT, 12),
        ("P!@", 99_999, Outcome.FOUND_ITEM, 100_014),
    ],
)
def test_the_hero_must_survive_what_is_paid(row, health, outcome, left):
    state, event = step(start(quest(row, health=health), 1), "D")
    assert (event.outcome, state.position.hero.health, state.moves) == (outcome, left, 1)


def test_a_run_can_be_lost_at_the_start_on_a_new_floor_or_by_giving_up():
    assert start(quest("P3@"), 1).status is Status.LOST
    upstairs = Run(quest("P)r@", "PR@", force=None), 1, "DDD").last_state()
    assert (upstairs.status, upstairs.level, upstairs.position[2:4]) == (Status.LOST, 2, ((0, 0, 0), Stats(30, 11, 4)))
    state, event = step(start(quest("P@"), 1), "R")
    assert (state.status, state.moves, event.outcome, step(state, "D")[0]) == (Status.LOST, 1, Outcome.GAVE_UP, state)
