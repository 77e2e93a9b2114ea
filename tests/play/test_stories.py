"""The castles that come with the game."""

from functools import cache

import pytest

from mota.coach.playthrough import Playthrough, winning_steps
from mota.coach.solvers import solver_for
from mota.engine.fights import Trait
from mota.engine.routes import routes
from mota.engine.situation import at_the_entrance
from mota.engine.tiles import Gate, Monster, Relic, Shop, Stairs, Wall
from mota.formats.runs import Run
from mota.generator.quests.recipes import theme_of
from mota.language import _, use_language
from mota.play.castles import stories
from mota.play.medals import Medal, medal_for
from mota.ui.kit.text import width
from tests.benchmarks.castle_players import best_without_going_down, simple_game
from tests.support.castles import castle
from tests.support.fixtures import VECTORS, final_health

MILL, BROTHERS, KING = (story.tower for story in stories())
EACH = pytest.mark.parametrize("story", stories(), ids=lambda story: story.id)


@cache
def played(tower, letters=None):
    return Playthrough(at_the_entrance(tower), winning_steps(tower, letters or tower.route))


def floors_of(tower):
    return [tower.entrance(level) for level in range(1, tower.floors + 1)]


@EACH
def test_its_route_wins_and_so_can_a_simple_player_but_not_with_silver(story):
    par = final_health(Run(story.tower, 0, story.tower.route))
    assert medal_for(simple_game(story.tower).health, par) is Medal.BRONZE


@EACH
@pytest.mark.parametrize("language", ["en", "zh"])
def test_each_floor_has_an_idea_that_fits_one_line(story, language):
    use_language(language)
    assert len(set(story.floor_ideas)) == story.tower.floors
    assert all(10 < width(_(idea)) <= 76 for idea in story.floor_ideas)


@EACH
def test_all_of_each_floor_can_be_reached_without_crossing_the_stairs_up(story):
    for floor in floors_of(story.tower):
        cells = {(row, col) for row, tiles in enumerate(floor.rows) for col in range(len(tiles))}
        cells -= set(floor.cells(Wall))
        assert cells <= {cell for cell, _route in routes(floor.player, cells - set(floor.cells((Shop, Stairs))))}


def test_the_mill_has_a_proved_par_and_rewards_all_that_it_teaches():
    best = solver_for(MILL._replace(route="")).best
    route = played(MILL)
    assert (best.health, best.is_proved) == (route.health, True)
    assert best_without_going_down(MILL) < 0.6 * best.health
    assert "Smith" in [each.tile.name for each in route.taken if isinstance(each.tile, Shop)]
    assert [each.way.level for each in route.taken if each.tile.symbol == "G"] == [2]


def test_either_brother_leads_to_a_gold_medal():
    """The file has the best route, and the vector has the best one with the other relic."""
    both = played(BROTHERS), played(BROTHERS, "".join((VECTORS / "brothers-other-way.txt").read_text().split()))
    assert medal_for(both[1].health, both[0].health) is Medal.GOLD
    chosen = [{each.tile.name for each in route.taken if is_a_relic_or_a_boss(each.tile)} for route in both]
    assert sorted(map(sorted, chosen)) == [["Blood axe", "Sorcerer"], ["Dragon mail", "Knight"]]


def is_a_relic_or_a_boss(tile):
    return isinstance(tile, Relic) or (isinstance(tile, Monster) and Trait.BOSS in tile.traits)


def test_the_great_castle_is_great():
    floors = floors_of(KING)
    assert len(floors) >= 15
    assert sum(len(floor.cells(Gate)) for floor in floors) >= 250
    assert sum(bool(floor.cells(Shop)) for floor in floors) >= 2
    wings = [theme_of(KING, level) for level in range(1, KING.floors + 1)]
    assert wings == [theme for theme in ("marsh", "barracks", "forge", "spire") for _floor in range(4)]
    hero = played(KING).last.position.hero
    assert min(hero.attack // KING.hero.attack, hero.defence // KING.hero.defence) >= 10


@pytest.mark.parametrize(
    ("maps", "finish"),
    [
        (("rP@", "<R@"), 40),
        ((("!1P@",), "<@"), 47),
        (("!RP@", "r<@"), 40),
        (("RP@", "<R@"), 0),
        (("11P@", "h<@"), 46),
    ],
    ids=["keys go up", "a fight that pays", "a key that comes too late", "no way", "gold goes up"],
)
def test_the_player_who_never_goes_down_plays_best(maps, finish):
    assert best_without_going_down(castle(*maps)) == finish
