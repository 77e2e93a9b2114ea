"""The quest solver must follow from `step`. A rule that it misses, or states otherwise, fails here."""

import random

import pytest

from mota.coach.solvers import solver_for
from mota.design.obstacles import with_health
from mota.engine import numbers, position, situation, tiles
from mota.engine.position import Position
from mota.engine.rules import Status, start, step
from mota.engine.tower import Tower
from mota.solver.quest.odds import QuestOdds
from mota.solver.quest.stages import MODELLED
from tests.support.brute_force import BruteForce, random_small_quest, telling_healths
from tests.support.castles import random_small_castle

QUESTS_IN_A_TEST = 25
HUGE_QUEST = 130  # a seed that takes the brute force as long as all the others together


def disagreements(seeds):
    """At the start, and wherever some random moves lead."""
    for seed in seeds:
        quest, dice = random_small_quest(seed), random.Random(seed)
        for health in sorted(telling_healths(quest)):
            state = start(with_health(quest, health), 1)
            odds, brute_force = solver_for(state.tower), BruteForce()
            if odds.best_score() != pytest.approx(brute_force.whole_chance(state.tower), abs=1e-9):
                yield seed, state
            for _ in range(30):
                if state.status is not Status.PLAYING:
                    break
                if odds.chance(state.situation) != pytest.approx(brute_force.chance(state), abs=1e-9):
                    yield seed, state
                state, _ = step(state, dice.choice([move for move in quest.moves if move != "R"]))


@pytest.mark.parametrize("first", range(0, 8 * QUESTS_IN_A_TEST, QUESTS_IN_A_TEST))
def test_the_solver_agrees(first):
    seeds = (seed for seed in range(first, first + QUESTS_IN_A_TEST) if seed != HUGE_QUEST)
    assert next(disagreements(seeds), None) is None


def test_the_quests_hold_every_kind_of_tile_and_the_solver_models_each():
    floors = [random_small_quest(seed).entrance(1) for seed in range(QUESTS_IN_A_TEST)]
    met = {type(floor.at(cell)) for floor in floors for cell in floor.cells(tiles.Tile)}
    kinds = {kind for kind in vars(tiles).values() if isinstance(kind, type) and issubclass(kind, tiles.Tile)}
    castles = [random_small_castle(seed) for seed in range(40)]
    floors = [castle.entrance(castle.floors) for castle in castles]
    met_in_castles = {type(floor.at(cell)) for floor in floors for cell in floor.cells(tiles.Tile)}
    assert met_in_castles == kinds - {kind.__base__ for kind in kinds}
    assert met == set(MODELLED) == met_in_castles - {tiles.Shop, tiles.StairsDown}


def any_key_fits(door, keys, hero, banners=0):
    spare = [tiles.added(tiles.NO_KEYS, colour) for colour in tiles.Colour if keys[colour]]
    return tiles.Effect(tiles.Outcome.OPENED_DOOR, True, spare[0]) if spare else tiles.Gate.effect(door, keys, hero)


@pytest.mark.parametrize(
    ("owner", "name", "rule"),
    [
        (Tower, "keys_carried", lambda tower, keys: keys),
        (situation, "after_climbing", lambda hero: hero.plus(numbers.Stats(health=1))),
        (tiles.Door, "effect", any_key_fits),
        (Position, "banners", 0),
        (Position, "can_bomb", lambda position, cell: position.hero.bombs > 0 and position.holds(cell, tiles.Gate)),
        (position, "WALL", " "),
        (tiles, "survives", lambda health, cost: cost + 1 < health),
    ],
    ids=[
        "keys climb",
        "stairs heal",
        "any key fits",
        "banners do nothing",
        "anything can be bombed",
        "other relics vanish",
        "one health is too little",
    ],
)
def test_a_rule_changed_in_the_engine_alone_is_caught(monkeypatch, owner, name, rule):
    monkeypatch.setattr(owner, name, rule)
    seeds = range(8 * QUESTS_IN_A_TEST)
    first_positions = (
        start(with_health(quest, health), 1)
        for quest in map(random_small_quest, seeds)
        for health in telling_healths(quest)
    )
    assert any(
        QuestOdds(state.tower).chance(state.situation) != pytest.approx(BruteForce().chance(state), abs=1e-9)
        for state in first_positions
    )


def test_a_change_to_what_a_gate_takes_needs_none_in_the_solver(monkeypatch):
    monkeypatch.setattr(tiles.Door, "toll", lambda door, hero, banners=0: door.force and door.force + 1)
    monkeypatch.setattr(
        tiles, "fight_cost", lambda hero, monster, traits, other_banners: max(0, monster.attack - hero.defence)
    )
    assert next(disagreements(range(QUESTS_IN_A_TEST)), None) is None
