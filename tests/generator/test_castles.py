"""Generated castles. The benchmarks measure how good they are."""

from datetime import date, timedelta
from hashlib import sha256

import pytest

from mota.api import Problem, random_castle
from mota.cli import main
from mota.coach.playthrough import Playthrough, winning_steps
from mota.coach.solvers import solver_for
from mota.dice import Dice
from mota.engine.routes import beside, routes
from mota.engine.situation import at_the_entrance
from mota.engine.tiles import Door, Gate, Shop, StairsDown, Wall
from mota.engine.tower import Castle
from mota.formats.runs import Run
from mota.formats.towers import format_tower, load_tower, parse_tower
from mota.generator.castles import towers
from mota.generator.castles.furnishing import _stalls_in
from mota.generator.castles.plans import SIZES, CastlePlan
from mota.generator.castles.recipes import castle_recipe, week_of, weekly_recipe
from mota.generator.quests.layouts import Room
from mota.generator.quests.recipes import theme_of
from mota.generator.quests.themes import THEMES
from mota.solver.steps import Finish
from tests.support.castles import castle
from tests.support.fixtures import final_health

QUICK_SEED = 12


def fingerprint(tower):
    return sha256((format_tower(tower) + tower.route).encode()).hexdigest()[:16]


def gates_in(tower):
    return sum(len(tower.entrance(level).cells(Gate)) for level in range(1, tower.floors + 1))


def test_a_week_gives_the_same_castle_everywhere():
    recipe = weekly_recipe("2027-W03")
    tower = towers.build_castle(recipe)
    assert fingerprint(tower) == "959eb3e56597786d"
    assert gates_in(tower) >= SIZES["large"].least_gates == 85
    assert final_health(Run(tower, 0, tower.route)) > 0
    assert theme_of(tower) == recipe.theme


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("theme", THEMES)
def test_every_drawing_is_a_sound_castle(size, theme):
    dice = Dice("drawing", size, theme)
    least_gates = {"small": 32, "large": 75}[size]  # a large castle is often drawn a hundred times before it has 85
    tower = towers._drawn(CastlePlan(SIZES[size]._replace(least_gates=least_gates), THEMES[theme], dice), dice)
    assert parse_tower(format_tower(tower)) == tower
    assert (type(tower), tower.floors) == (Castle, {"small": 3, "large": 6}[size])
    floors = [tower.entrance(level) for level in range(1, tower.floors + 1)]
    assert gates_in(tower) >= least_gates
    assert len(tower.legend.shops) == 3
    assert any(monster.gain.gold for monster in tower.legend.monsters) is (size == "large")
    symbols = format_tower(tower).partition("\n#")[2]
    assert all(symbols.count(door.lower()) <= symbols.count(door) for door in "RGB")
    for floor in floors:
        check_floor(floor)


def check_floor(floor):
    """All of it can be reached without crossing any stairs, and its stairs without a key."""
    rows = range(len(floor.rows))
    cells = {(row, col) for row in rows for col in range(len(floor.rows[0])) if not floor.holds((row, col), Wall)}
    (stairs,) = [cell for cell in cells if floor.tile(cell) == "@"]
    passable = cells - {stairs, *floor.cells((Shop, StairsDown))}
    start = next(cell for cell in (floor.player, *beside(floor.player)) if cell in passable)
    assert cells <= {cell for cell, _ in routes(start, passable)}
    assert stairs in {cell for cell, _ in routes(start, passable - set(floor.cells(Door)))}
    assert not any(floor.holds(cell, Gate) for down in floor.cells(StairsDown) for cell in beside(down))


def test_shops_never_cut_a_room_in_two():
    shelf = [(row, col) for row in (1, 2) for col in (1, 2, 3)]
    assert _stalls_in(Room([(0, 2)], shelf, is_dead_end=True)) == [(2, 1), (2, 2), (2, 3)]
    alcove = 3, 2
    assert _stalls_in(Room([(0, 2)], [*shelf, alcove], is_dead_end=True)) == []


@pytest.mark.parametrize("health", [1000, 116, 100])
def test_the_guardian_takes_all_but_a_fifth_of_the_health(health):
    """The slime costs 3, and the guardian strikes five times."""
    suited = suit(castle("P1K@", health=health))
    assert suited.hero.health == health
    assert health // 5 <= final_health(Run(suited, 0, "DDD")) < health // 5 + 5


def test_a_hero_who_has_little_left_for_the_guardian_starts_with_more():
    suited = suit(
        castle(
            "PLK@",
            health=1000,
            **{"monster L": "Lion 10 452 1"},
        )
    )
    assert suited.hero.health == 1000
    suited = suit(castle("PLLK@", health=1000, **{"monster L": "Lion 10 452 1"}))
    assert (suited.hero.health, final_health(Run(suited, 0, "DDDD"))) == (1200, 200)


def suit(tower):
    steps = winning_steps(tower, "D" * (len(tower.maps[0][1]) - 3))
    return towers._suited_to(Playthrough(at_the_entrance(tower), steps))


@pytest.mark.parametrize("size", SIZES)
def test_only_a_large_castle_may_go_without_a_proof(monkeypatch, size):
    tower = castle("P1K@", health=1000)
    steps = tuple(winning_steps(tower, "DDD"))
    monkeypatch.setattr(towers, "searched", lambda *arguments: Finish(1, steps))
    assert bool(towers._balanced(tower, SIZES[size])) is (size == "large")
    monkeypatch.setattr(towers, "searched", lambda *arguments: Finish())
    assert not towers._balanced(tower, SIZES[size])


def test_generate_writes_the_castle_with_a_route_that_is_proved_best():
    assert not main(["generate", "--castle", "--seed", str(QUICK_SEED), "--out", "new.txt"])
    tower = load_tower("new.txt")
    assert fingerprint(tower) == "1a1b0c28ba4c04dd"
    assert gates_in(tower) >= SIZES["small"].least_gates == 32
    assert theme_of(tower) == castle_recipe(QUICK_SEED).theme
    best = solver_for(tower).best
    assert best.health > 0
    assert (best.health, best.is_proved) == (final_health(Run(tower, 0, tower.route)), True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("generate --castle --quest", "a quest or a castle"),
        ("generate --castle --floors 3", "no --floors or --difficulty"),
        ("generate --castle --difficulty normal", "no --floors or --difficulty"),
        ("generate --castle --hero monk", "are for a quest"),
        ("generate --size large", "add --castle"),
        ("castle --size huge", "invalid choice"),
        ("castle keep", "the castles are 1 mill, 2 brothers, 3 king"),
        ("castle mill --seed 0", "in one way"),
        ("castle --week --size large", "in one way"),
        ("castle --week 2027-W53", "a year has 52 or 53"),
        ("castle --week 2027-W00", "written as 2027-W03"),
        ("castle --week 0000-W01", "written as 2027-W03"),
        ("castle --week 2027-01-31", "written as 2027-W03"),
    ],
)
def test_a_wrong_choice_of_castle_is_refused(cli, arguments, message):
    result = cli(*arguments.split())
    assert result.returncode == 2
    assert message in result.stderr


def test_the_api_refuses_an_unknown_size():
    with pytest.raises(Problem, match="'small' or 'large'"):
        random_castle(1, "huge")


def test_a_week_runs_from_monday_to_sunday_and_every_theme_has_its_turn():
    monday = date(2026, 12, 28)
    days = [week_of(monday + timedelta(days)) for days in (-1, 0, 6, 7)]
    assert days == ["2026-W52", "2026-W53", "2026-W53", "2027-W01"]
    weeks = [week_of(monday + timedelta(weeks=count)) for count in range(len(THEMES))]
    assert {weekly_recipe(week).theme for week in weeks} == set(THEMES)
