from functools import cache
from hashlib import sha256

import pytest

from mota.coach.quest_solver import QuestSolver
from mota.dice import Dice
from mota.engine.fights import Trait
from mota.engine.legend import RANDOM_KEY, Legend
from mota.engine.position import fresh_position
from mota.engine.tiles import Monster
from mota.formats.runs import Run
from mota.formats.towers import format_tower, parse_tower
from mota.generator.difficulty import QUEST_BANDS
from mota.generator.quests import cast
from mota.generator.quests.furnishing import Furnished
from mota.generator.quests.towers import random_quest
from mota.play.travel import route_to_all_loot
from mota.problems import Problem
from mota.solver.floor import Floor, members
from mota.solver.quest.bets import bets_in
from mota.solver.quest.odds import QuestOdds
from tests.benchmarks.baselines.quest_odds import Quest


@cache
def usual():
    return random_quest(1)


def floors(tower):
    return [tower.entrance(level) for level in range(1, tower.floors + 1)]


@pytest.mark.parametrize("difficulty", QUEST_BANDS)
def test_the_file_alone_solves_to_the_certified_chance(difficulty):
    quest, band = random_quest(2, difficulty, floors=3), QUEST_BANDS[difficulty]
    tower = parse_tower(format_tower(quest.tower))
    assert tower == quest.tower
    assert band.low <= QuestOdds(tower).chance(1, floors(tower)[0]) == pytest.approx(quest.chance)
    assert quest.chance <= band.high


def test_a_tower_outside_its_band_is_not_kept(monkeypatch):
    first_try = random_quest(5, "hard", floors=1).chance
    monkeypatch.setitem(QUEST_BANDS, "hard", QUEST_BANDS["hard"]._replace(high=first_try - 1e-6))
    lower = random_quest(5, "hard", floors=1).chance
    monkeypatch.setitem(QUEST_BANDS, "hard", QUEST_BANDS["hard"]._replace(low=first_try + 1e-6, high=1))
    assert lower < first_try < random_quest(5, "hard", floors=1).chance


def test_the_reference_solver_agrees():
    quest = random_quest(5, "hard", floors=1)
    reference = Quest(format_tower(quest.tower))
    assert reference.chance(1, frozenset(), reference.hero) == pytest.approx(quest.chance)


def test_the_usual_quest():
    """If the hash fails, players on different versions no longer share a daily quest: say so in the changelog."""
    tower = usual().tower
    assert sha256(format_tower(tower).encode()).hexdigest()[:16] == "01c54f3af07925f9"
    assert len(set(tower.maps)) == 8
    assert {(len(rows), len(rows[0])) for rows in tower.maps} == {(13, 17)}

    met, traits_met = set(), set()
    for floor in floors(tower):
        monsters = set(map(floor.at, floor.cells(Monster)))
        traits = {trait for monster in monsters for trait in monster.traits}
        assert monsters - met
        assert len(traits - traits_met) <= 1
        met, traits_met = met | monsters, traits_met | traits
    assert traits_met == {Trait.SWIFT, Trait.MAGIC, Trait.DOUBLE}

    first_choice = Run(tower, 1, route_to_all_loot(floors(tower)[0])).last_state().position
    assert len(set(QuestSolver(tower, usual().odds).hint(1, first_choice).chances.values())) > 1


@pytest.mark.parametrize("seed", range(40))
def test_any_floor_is_whole_and_has_random_keys_gear_a_trap_and_a_guarded_top(seed):
    dice = Dice(seed)
    *monsters, guardian = cast.monsters([cast.HERO] * 8, dice)
    strongest = cast.HERO.plus(cast.SWORD.gain).plus(cast.SHIELD.gain)
    rows = Furnished(monsters[1:4], [cast.SWORD, cast.SHIELD], guardian, strongest, dice).rows()
    legend = Legend([*monsters, guardian, *cast.ITEMS], cast.FORCE)
    position = fresh_position(rows, strongest._replace(health=99), legend)
    floor = Floor(position)

    assert floor.spread(floor.start, floor.everything) == floor.everything
    assert floor.loot_in(floor.start).count(RANDOM_KEY) == 2
    assert {cast.SWORD, cast.SHIELD} <= set(floor.loot_in(floor.everything & ~floor.start))
    assert [floor.tile_of(node) for node in members(floor.by_stairs)] == [guardian]

    def gains_nothing(bet):
        contents = bet.contents
        cost = sum(monster.toll(strongest) for monster in contents.others)
        is_dead_end = not bet.branches_left and not bet.gained & floor.by_stairs
        return (
            is_dead_end
            and not any(contents.gain.build)
            and contents.gain.health <= cost
            and len(contents.keys) <= sum(contents.doors)
        )

    branches, bets = list(floor.branches(floor.useful & ~floor.start)), []
    for branch in branches:
        found = list(bets_in(floor, branch))
        bets += found
        branches += {left for bet in found for left in bet.branches_left} - set(branches)
    assert any(map(gains_nothing, bets))


def test_too_many_floors_are_refused():
    with pytest.raises(Problem, match="from 1 to 30 floors"):
        random_quest(1, floors=31)
