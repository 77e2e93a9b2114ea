from datetime import date, timedelta
from functools import cache
from hashlib import sha256
from itertools import pairwise, product

import numpy as np
import pytest

from mota.dice import Dice
from mota.engine.fights import Trait
from mota.engine.legend import RANDOM_KEY, Legend
from mota.engine.numbers import POWERS
from mota.engine.position import fresh_position
from mota.engine.rules import start
from mota.engine.situation import at_the_entrance
from mota.engine.tiles import Gate, Loot, Monster, Relic
from mota.formats.towers import format_tower, parse_tower
from mota.generator.difficulty import QUEST_DIFFICULTIES
from mota.generator.quests import bestiary
from mota.generator.quests.balance import Price, needs_of, priced
from mota.generator.quests.designs import DESIGNS
from mota.generator.quests.furnishing import Furnished
from mota.generator.quests.heroes import HEROES
from mota.generator.quests.layouts import Layout, drawn_layouts, random_layout
from mota.generator.quests.plans import KINDS, PLAIN_HERO, TowerPlan
from mota.generator.quests.recipes import daily_recipe, hero_of, recipe_for, theme_of
from mota.generator.quests.themes import THEMES
from mota.generator.quests.towers import _Builder, build_quest
from mota.generator.quests.treasures import BOMB, SHIELD, SWORD
from mota.generator.sketch import rows_of
from mota.problems import Problem
from mota.progress import watched_by
from mota.solver.budget import TooBig
from mota.solver.floor import Floor, members
from mota.solver.quest.builds import Arrival, Builds
from mota.solver.quest.chances import Table
from mota.solver.quest.layers import offer_of
from mota.solver.quest.odds import Descent, QuestOdds
from tests.benchmarks.baselines.quest_odds import Quest
from tests.support.fixtures import KEEP, quest


def plan_of(seed, hero="knight", theme="crypt", difficulty="normal", floors=8):
    return TowerPlan(floors, HEROES[hero].build, THEMES[theme], QUEST_DIFFICULTIES[difficulty], Dice(seed))


@cache
def every_plan(difficulty="normal"):
    return {pair: plan_of(pair, *pair, difficulty) for pair in product(HEROES, THEMES)}


def chance_of(tower):
    return QuestOdds(tower).chance(at_the_entrance(tower))


@pytest.mark.parametrize(
    ("difficulty", "hero", "theme"),
    [("easy", "sapper", "forge"), ("normal", "thief", "marsh"), ("hard", "monk", "spire")],
)
def test_the_file_alone_solves_to_the_certified_chance(difficulty, hero, theme):
    made, band = build_quest(recipe_for(2, difficulty, hero, theme), floors=3), QUEST_DIFFICULTIES[difficulty].band
    tower = parse_tower(format_tower(made.tower))
    assert (tower, hero_of(tower), theme_of(tower)) == (made.tower, hero, theme)
    assert band.low <= chance_of(tower) == pytest.approx(made.chance)
    assert made.chance <= band.high


def test_a_tower_is_kept_only_within_its_band_and_an_overshoot_costs_one_health(monkeypatch):
    hard = QUEST_DIFFICULTIES["hard"]

    def first_try(low, high):
        monkeypatch.setitem(QUEST_DIFFICULTIES, "hard", hard._replace(band=hard.band._replace(low=low, high=high)))
        return _Builder(recipe_for(5, "hard"), 1, Dice(5)).quest()

    made = first_try(0, 1)
    assert first_try(made.chance, made.chance).tower == made.tower
    assert first_try(made.chance + 1e-9, 1) is None
    lower = first_try(0, made.chance - 1e-9)
    assert (lower.tower.maps, lower.tower.hero.health) == (made.tower.maps, made.tower.hero.health - 1)
    assert first_try(0, lower.chance - 1e-9) is None


def test_a_floor_that_proves_too_big_is_made_again_and_the_floors_above_it_are_kept(monkeypatch):
    levels, solve = [], Descent.solve

    def too_big_once(descent, level, *rest):
        levels.append(level)
        solve(descent, level, *rest)
        if levels == [2, 1]:
            raise TooBig(1)

    monkeypatch.setattr(Descent, "solve", too_big_once)
    made = build_quest(recipe_for(1, "easy"), floors=2)
    assert levels == [2, 1, 1]
    assert chance_of(made.tower) == pytest.approx(made.chance)


def test_the_reference_solver_agrees():
    made = build_quest(recipe_for(0, "easy"), floors=1).tower
    assert len(made.entrance(1).cells((Gate, Loot))) <= 17, "the reference would take minutes; pick another seed"
    tower = made._replace(hero=made.hero._replace(health=made.hero.health - 52))
    reference = Quest(format_tower(tower))
    assert 0 < reference.chance(1, frozenset(), reference.hero) == pytest.approx(chance_of(tower))
    assert chance_of(tower) < 1


def test_the_usual_quest():
    """If the hash fails, players on different versions no longer share a daily quest: say so in the changelog."""
    shares = []
    with watched_by(shares.append):
        made = build_quest(recipe_for(1))
    tower = made.tower
    assert sha256(format_tower(tower).encode()).hexdigest()[:16] == "672cbf2c9478834d"
    floors = [tower.entrance(level) for level in range(1, 9)]
    assert sorted(len(floor.cells(Relic)) for floor in floors) == [0] * 6 + [3] * 2
    assert sum(floor.at(cell) == BOMB for floor in floors[:4] for cell in floor.cells(Loot)) == 2
    assert floors[-1].banners == 3
    assert min(shares) == 0 < 0.99 < max(shares) <= 1
    assert made.odds.chance(start(tower, 1).situation) == pytest.approx(made.chance)


def test_too_many_floors_are_refused():
    with pytest.raises(Problem, match="from 1 to 30 floors"):
        build_quest(recipe_for(1), floors=31)


def test_the_theme_follows_from_the_seed_unless_it_is_named():
    assert {recipe_for(seed).theme for seed in range(40)} == {*THEMES}
    assert recipe_for(7) == recipe_for(7, "normal", "knight", recipe_for(7).theme)
    assert {recipe_for(seed, theme="marsh").theme for seed in range(9)} == {"marsh"}


def test_the_daily_changes_both_every_day_and_has_every_pair_in_a_month():
    days = [daily_recipe((date(2027, 12, 20) + timedelta(days)).isoformat()) for days in range(30)]
    assert all(one.hero != other.hero and one.theme != other.theme for one, other in pairwise(days))
    assert {(day.hero, day.theme) for day in days} == set(product(HEROES, THEMES))


def test_a_tower_from_elsewhere_has_no_hero_and_no_theme_unless_it_borrows_one():
    assert (hero_of(quest("P@")), theme_of(quest("P@"))) == ("", "")
    keep = KEEP.read_text()
    assert (theme_of(parse_tower(keep)), theme_of(parse_tower(keep.replace("6 boss", "6")))) == ("treasury", "")


def test_every_plan_has_two_shrines_two_early_bombs_and_four_kinds_of_floor():
    for (hero, theme), plan in every_plan().items():
        kinds = [floor.kind for floor in plan.floors]
        assert len({*kinds} & {*KINDS}) >= 4
        assert (kinds.count("shrine"), kinds[-1], THEMES[theme].usual_floor in kinds) == (2, "guardian", True)
        assert sum(floor.prizes.count(BOMB) for floor in plan.floors[:4]) == 2
        shrines = [floor.relics for floor in plan.floors if floor.relics]
        assert [len({relic.gain.given for relic in shrine}) for shrine in shrines] == [3, 3]
        assert len({*shrines[0], *shrines[1]}) == 6
        own_powers = {*HEROES[hero].build.given} & {*POWERS}
        assert not any(own_powers & {*relic.gain.given} for shrine in shrines for relic in shrine)


def test_no_hero_meets_a_monster_that_cannot_be_hurt():
    for (hero, _), plan in [*every_plan().items(), *every_plan("easy").items()]:
        assert all(tile.toll(HEROES[hero].build) is not None for tile in plan.tiles if isinstance(tile, Monster))


def test_a_monster_that_the_duellist_would_beat_for_nothing_is_made_tougher():
    for theme in THEMES:
        first_floor = every_plan()["duellist", theme].floors[0]
        assert all(monster.toll(HEROES["duellist"].build) for monster in first_floor.monsters)


def test_the_order_of_a_themes_monsters_varies():
    orders = {tuple(tile.name for tile in plan_of(seed).tiles[:7]) for seed in range(10)}
    assert len(orders) >= 9


def test_an_easy_tower_has_one_trait_fewer_banners_and_no_dear_gear():
    def figures(plan):
        traits = {trait for floor in plan.floors for monster in floor.monsters for trait in monster.traits}
        return len(traits), sum(floor.banners for floor in plan.floors), sum(len(each.luxuries) for each in plan.floors)

    for pair in every_plan():
        easy, normal, hard = (figures(every_plan(difficulty)[pair]) for difficulty in QUEST_DIFFICULTIES)
        assert (easy[0], easy[2]) == (1, 0)
        assert easy[1] < normal[1] < hard[1]
        assert 0 < normal[2] < hard[2]


@pytest.mark.parametrize("floors", [1, 2, 3, 5, 6, 7, 9, 30])
def test_a_tower_of_any_height_has_a_plan(floors):
    for seed in range(10):
        plan = plan_of(seed, theme="barracks", floors=floors)
        assert sum(bool(floor.relics) for floor in plan.floors) == min(2, floors // 3)
        assert all(len(floor.monsters) >= 2 and len(floor.prizes) <= 2 for floor in plan.floors)
        assert (plan.floors[-1].kind, plan.floors[-1].relics, plan.floors[-1].prizes) == ("guardian", (), [])


@pytest.mark.parametrize("species", [bestiary.SLIME, bestiary.WOLF, bestiary.GHOST, bestiary.GOLEM, bestiary.MIMIC])
def test_a_monster_costs_its_share_whatever_its_trait(species):
    for seed in range(9):
        monster = bestiary.monster_of(species, "1", 600, PLAIN_HERO, blow=4, dice=Dice(seed))
        assert monster.toll(PLAIN_HERO) == 6 * species.heft


LAYOUTS = {f"{kind} {at}": (kind, rows) for kind, each in drawn_layouts().items() for at, rows in enumerate(each)}


def furnished(monkeypatch, name, seed, most_rooms=7, prizes=((SWORD, 20), (SHIELD, 40))):
    plan = plan_of(seed)
    kind, rows = LAYOUTS.get(name, (name, None))
    if kind in DESIGNS:
        monkeypatch.setitem(DESIGNS, kind, DESIGNS[kind]._replace(drawn_share=0))
    if rows:
        monkeypatch.setattr("mota.generator.quests.furnishing.random_layout", lambda kind, dice: Layout(rows))
    floor_plan = next((floor for floor in plan.floors if floor.kind == kind), plan.floors[0])
    floor_plan.kind = kind
    floor = Furnished(plan, floor_plan, prizes, PLAIN_HERO, most_rooms, Dice(seed))
    return floor, lambda: Floor(fresh_position(floor.rows(), PLAIN_HERO, Legend(plan.tiles, 15)))


@pytest.mark.parametrize(("name", "seed"), [*product(LAYOUTS, [0]), *product([*KINDS, "shrine", "guardian"], range(8))])
def test_any_floor_is_whole_and_no_gate_can_be_walked_round(monkeypatch, name, seed):
    for most_rooms in 1, 7:
        floor = furnished(monkeypatch, name, seed, most_rooms)[1]()
        assert floor.spread(floor.start, floor.everything) == floor.everything
        assert floor.loot_in(floor.start).count(RANDOM_KEY) == 2
        assert {SWORD, SHIELD} <= set(floor.loot_in(floor.everything & ~floor.start))
        assert not floor.start & floor.by_stairs
        if name.startswith("guardian"):
            assert [Trait.BOSS in floor.tile_of(gate).traits for gate in members(floor.by_stairs)] == [True]
        for gate in members(floor.barriers & ~floor.banners & ~floor.by_stairs):
            assert floor.neighbours[gate].bit_count() >= 2
        # The generator tells the solver so without looking.
        assert offer_of(floor).must_take_a_relic == name.startswith("shrine")
        assert floor.banners.bit_count() == (3 if name.startswith("guardian") else 0)


@pytest.mark.parametrize("kind", [*KINDS, "shrine", "guardian"])
def test_each_kind_of_floor_has_many_layouts(kind):
    assert len({rows_of(random_layout(kind, Dice(seed)).tiles) for seed in range(30)}) >= 24


def test_a_floor_with_fewer_rooms_has_them_walled_up(monkeypatch):
    def free_cells(most_rooms):
        return sum(map(len, furnished(monkeypatch, "ring 0", 1, most_rooms)[1]().cells))

    assert free_cells(1) == free_cells(2) < free_cells(3) < free_cells(4) < free_cells(5) == free_cells(6)


def test_a_dearer_prize_has_dearer_gates(monkeypatch):
    def tolls(price):
        floor = furnished(monkeypatch, "corridors 0", 1, most_rooms=1, prizes=[(SWORD, price)])[1]()
        branch = next(each for each in floor.branches(floor.useful & ~floor.start) if SWORD in floor.loot_in(each))
        return sum(floor.tile_of(gate).toll(PLAIN_HERO) for gate in members(branch & floor.barriers))

    assert tolls(5) < tolls(25) < tolls(60)


@pytest.mark.parametrize("health", [-20, 20])
def test_adjusting_changes_the_healing_by_about_so_much(monkeypatch, health):
    floor, as_it_is = furnished(monkeypatch, "vault 1", 1)

    def balance():
        origin = as_it_is().origin
        tolls = sum(origin.toll(origin.at(cell)) for cell in origin.cells(Gate))
        return sum(origin.at(cell).gain.health for cell in origin.cells(Loot)) - tolls

    before = balance()
    assert floor.adjust(health)
    assert abs(balance() - before - health) <= 7
    assert floor.adjust(50 * health)
    assert not floor.adjust(50 * health)


def test_when_no_more_healing_can_be_taken_the_last_gate_gets_dearer(monkeypatch):
    floor, as_it_is = furnished(monkeypatch, "vault 1", 1)
    floor.adjust(-1000)
    assert as_it_is().origin.at((1, 3)).name == THEMES["crypt"].brute.name


def test_the_health_needed_is_averaged_over_luck():
    chances = np.array([[[0, 0.5, 1], [0, 1, 1]]])
    assert needs_of(Table(np.array([10, 30]), chances)) == [20, 10]
    assert needs_of(Table(np.array([10, 30]), chances), unluckiest=0.625) == [26, 10]


@pytest.mark.parametrize(("saved", "prices"), [(7, []), (8, [12]), (20, [30]), (22, [31])])
def test_a_prize_is_priced_by_what_it_saves_and_left_out_if_that_is_little(saved, prices):
    builds = [PLAIN_HERO, PLAIN_HERO.plus(SWORD.gain)]
    above = Arrival(Builds({}), builds, Table(np.array([50 - saved, 50]), np.array([[[0, 0, 1], [0, 1, 1.0]]])))
    assert [price for _, price in priced([SWORD], Price(150, 150, 31), builds[:1], above, Dice())] == prices


def test_a_bomb_is_never_left_out():
    builds = [PLAIN_HERO, PLAIN_HERO.plus(BOMB.gain)]
    above = Arrival(Builds({}), builds, Table(np.array([50]), np.array([[[0, 1.0], [0, 1.0]]])))
    assert list(priced([BOMB], Price(150, 150, 31), builds[:1], above, Dice())) == [(BOMB, 0)]


@pytest.mark.parametrize("name", ["guardian", *(name for name in LAYOUTS if name.startswith("guardian"))])
def test_of_two_banners_one_stands_beside_the_guardian_and_one_behind_gates(monkeypatch, name):
    monkeypatch.setitem(QUEST_DIFFICULTIES, "normal", QUEST_DIFFICULTIES["easy"])
    floor = furnished(monkeypatch, name, 1)[1]()
    hall = floor.around(floor.by_stairs) & floor.rooms
    assert (floor.banners.bit_count(), (floor.around(hall) & floor.banners).bit_count()) == (2, 1)
