import os
from itertools import count

import pytest

from mota.formats.runs import Run
from mota.generator.quests.heroes import HEROES
from mota.generator.quests.recipes import recipe_for
from mota.generator.quests.themes import THEMES
from mota.play.collection import collection, hardest, hero_unlocked_by, likely_recipe, open_heroes
from mota.play.origins import origin_for
from mota.play.summaries import readable_saves
from tests.support.fixtures import quest, themed, write


@pytest.fixture
def played(home):
    """Adds a save, later than those before it, and returns them all."""
    numbers = count(1)

    def add(hero="knight", theme="crypt", origin="quest {} normal", moves="D", notes=(), seed=None):
        number = next(numbers)
        tower = quest("P@")._replace(name=str(seed or number))
        tower = themed(tower, hero, theme) if theme else tower
        run = Run(tower, 1, moves, (f"origin: {origin.format(number)}", *notes))
        os.utime(write(home / "runs" / f"{number:02}.run", run), (number, number))
        return readable_saves()

    return add


def test_each_tower_that_is_won_unlocks_one_hero(played):
    assert open_heroes([]) == open_heroes(played(moves="R")) == ["knight"]
    assert open_heroes(played(seed=7)) == open_heroes(played(seed=7)) == ["knight", "thief"]
    assert open_heroes(played(origin="own")) == ["knight", "thief"]
    played(origin="daily 2027-01-01")
    played(notes=["assisted: hint"])
    saves = played(theme="")  # from before there were themes
    assert open_heroes(saves) == open_heroes(played()) == [*HEROES]
    unlocked = [hero_unlocked_by(readable_saves(), f"{number:02}.run") for number in range(1, 9)]
    assert unlocked == [None, "thief", None, None, "sapper", "monk", "duellist", None]


def test_the_collection_has_the_hardest_win_without_help(played):
    played(origin="quest {} easy")
    played(origin="quest {} hard")
    played()
    played("monk", "marsh", "daily 2027-01-01")
    played("thief", "marsh", "daily 2027-01-01")  # the second run of that day
    played("monk", "forge", notes=["assisted: undo"])
    played("monk", "spire", notes=["practice: yes"])
    played("monk", "crypt", moves="R")
    won = {pair: hardest(wins) for pair, wins in collection(played(theme="")).items()}
    assert won == {("knight", "crypt"): "hard", ("monk", "marsh"): "normal"}


def test_the_likely_quest_follows_the_last_one(played):
    def likely(saves):
        return likely_recipe(saves, 5)[1:4]

    assert likely([]) == ("5", "easy", "knight")
    assert likely(played("monk", origin="quest {} hard", moves="R")) == ("5", "hard", "knight")
    assert likely(played()) == ("5", "normal", "thief")
    assert likely(played("thief", moves="R")) == ("5", "normal", "thief")
    assert likely(played("knight", moves="R")) == ("5", "normal", "knight")


def test_normal_is_suggested_after_the_first_win_on_easy_but_not_after_later_ones(played):
    games = [played(origin="quest {} easy", moves=moves) for moves in "RDRD"]
    assert [likely_recipe(saves, 5).difficulty for saves in games] == ["easy", "normal", "easy", "easy"]


def test_the_likely_theme_is_not_the_last_one_and_is_still_to_be_won(played):
    saves = played(moves="R")
    assert {likely_recipe(saves, seed).theme for seed in range(40)} == {*THEMES} - {"crypt"}
    saves = played(theme="spire", moves="R")
    assert {likely_recipe(saves, seed).theme for seed in range(40)} == {*THEMES} - {"crypt", "spire"}
    for _ in range(3):
        played(theme="marsh", moves="R")
    for theme in [*THEMES][:-1]:
        saves = played("duellist", theme)
    assert {likely_recipe(saves, seed).theme for seed in range(9)} == {"marsh"}


def test_stats_prints_the_collection(played, mota):
    played("thief", "spire", "quest {} hard")
    printed = " ".join(mota("stats").stdout.split())
    assert "Crypt Spire Forge Barracks Treasury Marsh Knight - - - - - - Thief - Hard - - - - Sapper" in printed
    assert "Heroes unlocked: 2 of 5" in printed


def test_a_win_stays_whatever_the_tables_become(played, home, monkeypatch):
    played(hero="monk", theme="marsh")  # as an older release wrote it
    monkeypatch.setitem(HEROES, "monk", HEROES["monk"]._replace(build=HEROES["knight"].build._replace(defence=6)))
    monkeypatch.setitem(THEMES, "marsh", THEMES["marsh"]._replace(guardian=THEMES["crypt"].guardian))
    played(hero="monk", theme="marsh", notes=origin_for(recipe_for(2, "normal", "monk", "spire")).notes()[1:])
    (home / "summaries.json").unlink()
    saves = readable_saves()
    assert (set(collection(saves)), len(open_heroes(saves))) == ({("monk", "marsh"), ("monk", "spire")}, 3)


def test_a_hero_of_a_later_release_is_no_error(played):
    assert collection(played(notes=["hero: witch", "theme: crypt"])) == {}
