"""Choosing a castle: one that comes with the game, that of the week, or a new one."""

import shlex

import pytest

from mota.formats.runs import Run
from mota.generator.castles.recipes import castle_recipe, weekly_recipe
from mota.play.castles import stories
from mota.play.origins import Origin
from mota.ui.builder import LINGER
from tests.support.castles import castle
from tests.support.fixtures import write
from tests.support.player import DOWN, ENTER, LEFT, RIGHT, words


@pytest.fixture(autouse=True)
def sunday(monkeypatch):
    """The last day of the last week of 2026."""
    monkeypatch.setattr("mota.play.daily.today", lambda: "2027-01-03")


def win(game, with_the_potion=False):
    game.sees("Can still win").press("c" * with_the_potion).at_rest().press("g1").at_rest()
    return game.press("g0").at_rest().sees("VICTORY")


def test_castles_have_one_entry_on_the_title_with_the_trials_under_it(launch):
    game = launch().sees("Castles", "Classic tower", "Demo", "Mini-games")
    assert "Trials" not in game.text
    game.choose("Castles").sees("► The Old Mill, 3 floors", "Castle of the week 2026-W53", "A new large", "Trials")
    for story in stories():
        assert f"{story.tower.name}, {story.tower.floors} floors - /" in words(game)


@pytest.mark.parametrize("name", ["mill", "MILL", "1"])
def test_a_castle_is_opened_by_its_name_and_tells_its_story_and_its_floors(launch, name):
    game = launch("castle", name).sees("The Old Mill", "A troll has moved").press(ENTER).sees("The yard.", "305")
    game.press("g1").at_rest().press("g0").at_rest().sees("Floor 2", "The millstones.")


def test_floors_are_not_described_in_a_save_of_another_castle_with_that_name(launch):
    write("old.run", Run(castle("P1@"), 0, "", Origin("story", "mill").notes()))
    assert "The yard" not in launch("resume", "old.run").sees("Can still win").text


def test_a_story_that_was_won_shows_its_medal_and_leads_on_to_the_next(launch, home):
    mill = stories()[0].tower
    write(home / "runs" / "won.run", Run(mill, 0, mill.route, Origin("story", "mill").notes()))
    game = launch("resume", "won.run").sees("Perfect", "mota castle mill", "N next castle")
    game.holds_jobs = True  # the next castle's par takes a long search
    game.press("n").sees("The Two Brothers").press(ENTER).press("q")
    launch("castle").sees("Perfect  305 / 305", "► The Two Brothers")


def test_the_longest_name_has_room_beside_its_medal(launch, home):
    king = stories()[-1].tower
    write(home / "runs" / "won.run", Run(king, 0, king.route, (*Origin("story", "king").notes(), "par: 30000")))
    assert "Castle, 16 floors Silver medal" in words(launch("castle").sees("/ 30,000"))


def test_a_castle_whose_latest_run_is_not_over_is_continued(launch):
    game = launch("castle").sees("The Old Mill").press(ENTER).press(ENTER + "g1").at_rest().press("g0").at_rest()
    game.press("q").sees("continue, floor 2").press(ENTER).sees("The millstones")
    game.press("r").choose("Give up").press("q").sees("- / 305").press(ENTER).sees("Enter begins")


def test_the_best_of_many_tries_counts_for_the_week(launch, built):
    game = launch("castle").choose("Castle of the week 2026-W53")
    win(game).sees("Silver medal", "mota castle --week 2026-W53")
    assert "N new" not in game.text
    win(game.press("r"), with_the_potion=True).sees("Perfect")
    win(game.press("r")).press("q").sees("Perfect  60 / 60")
    assert built[0] == weekly_recipe("2026-W53")


def test_past_weeks_can_be_played_and_stay_in_the_record(launch):
    game = launch("castle").press(3 * DOWN).sees("2026-12-28 to 2027-01-03", "past weeks")
    game.press(RIGHT).sees("2026-W53").press(LEFT).sees("► Castle of the week 2026-W52", "2026-12-21 to")
    win(game.press(ENTER), with_the_potion=True).press("q").sees("Perfect")
    assert "Perfect" not in game.press(RIGHT).sees("2026-W53").text
    record = launch().choose("More", "Your record").sees("Best finishes")
    assert "Castle of the week 2026-W52 60 60 Perfect" in words(record)


@pytest.mark.parametrize(
    ("options", "recipe"),
    [
        ("--seed 0", castle_recipe(0, "small")),
        ("--seed 7 --size Large", castle_recipe(7, "large")),
        ("--week", weekly_recipe("2026-W53")),
        ("--week 2027w3", weekly_recipe("2027-W03")),
    ],
)
def test_the_line_to_share_opens_the_same_castle(launch, built, options, recipe):
    (parting,) = win(launch("castle", *options.split())).press("q").app.parting_words
    built.clear()
    launch(*shlex.split(parting().split("\n")[-1])[1:]).sees("Can still win")
    assert built == [recipe]


def test_the_castle_under_the_cursor_is_built_while_the_player_lingers(launch, built):
    game = launch("castle").sees("The Old Mill").press(5 * DOWN).after(LINGER - 0.01)
    assert not built
    game.after(0.02)
    assert [recipe.size for recipe in built] == ["large"]
    game.press(ENTER).sees(f"Castle {built[0].source} (large)", "Can still win")
    assert len(built) == 1


def test_an_ending_builds_another_castle_of_that_size(launch, built):
    game = win(launch("castle", "--size", "large")).at_rest()
    first, second = built
    assert (second.size, second.source != first.source) == ("large", True)
    game.press("n").sees(f"Castle {second.source} (large)", "Can still win").press("q")
    launch("castle").sees("The Old Mill").at_rest()
    assert [recipe.size for recipe in built] == ["large"] * 3


def test_the_wait_for_a_castle_names_its_guardian(launch):
    game = launch("castle").sees("The Old Mill")
    game.holds_jobs = True
    game.press(3 * DOWN + ENTER).sees("Guardian: Warlord", "You begin as soon as").press("q").sees("A new small")


@pytest.mark.parametrize(("moves", "name"), [("AASS", "Ogre"), ("DDSS", "Witch")])
def test_of_two_guardians_the_ending_names_the_one_that_was_beaten(launch, moves, name):
    tower = castle(("  P  ", "K###L", "  @  "), health=200, **{"monster L": "Witch 1 1 1 boss"})
    write("won.run", Run(tower, 0, moves + {"A": "DD", "D": "AA"}[moves[0]]))
    launch("resume", "won.run").sees(f"You beat the {name}!")


def test_each_wing_has_the_walls_of_its_guardian(launch, small_tiles):
    bosses = {"monster L": "Hydra 1 1 1 boss", "monster M": "Colossus 1 1 1 boss"}
    tower = castle("P@", "<L@", "<@", "<M@", **bosses)
    walls = []
    for moves in range(0, 5):
        game = launch("resume", write(f"{moves}.run", Run(tower, 0, "D" * moves))).sees("Can still win")
        walls += {style for row in game.cells for _, style in row if "wall" in style}
    assert walls == ["moss wall"] * 3 + ["rust wall"] * 2


def test_a_save_without_luck_names_no_seed(launch):
    launch("castle", "mill").press(ENTER + "c" + "g1").press("q")
    assert "Seed" not in launch().choose("More", "Saved runs").sees("The Old Mill", ".run").text
