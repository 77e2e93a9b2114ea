"""What the screens and spoken mode say."""

import pytest

from mota.engine.numbers import Stats
from mota.engine.routes import Choice
from mota.engine.rules import start, step
from mota.figures import grade
from mota.files import quoted
from mota.formats.runs import Run
from mota.formats.towers import classic_tower
from mota.play import words
from mota.play.origins import Origin, command_for, origin_of
from tests.support.fixtures import rich_quest, tower


@pytest.mark.parametrize(
    ("row", "powers", "letters", "text"),
    [
        ("P @", {}, "D", ""),
        ("P @", {}, "A", "A wall is in the way."),
        ("Pg@", {}, "D", "You pick up a green key."),
        ("P?@", {}, "D", "The random key turns out green."),
        ("PbB@", {}, "DD", "You open the blue door."),
        ("PR@", {"rest": 4, "keyring": 0}, "D", "You force the red door, and lose 12 health."),
        ("1PR@", {"force": None}, "D", "The red door needs a red key."),
        ("P!@", {}, "D", "You pick up the Potion, and gain 15 health."),
        ("P+@", {}, "D", "You pick up the Bomb, and gain 1 bomb."),
        ("P1@C", {}, "D", "You beat the Slime, and lose 6 health."),
        ("PC@", {}, "D", "You beat the Captain, and lose 4 health. Its banner falls."),
        ("1P3@", {}, "D", "The Golem is too strong for you."),
        ("P3@", {"bombs": 1}, "B", "You light a bomb."),
        ("P3@", {"bombs": 1}, "BD", "You blow up the Golem."),
        ("P@", {}, "B", "You have no bomb to light."),
        ("Pz@", {}, "D", "You take the Amulet, and gain 2 ward."),
        ("Py@", {}, "D", "You take the Blood blade, and gain 7 attack. It costs 10 health."),
        ("yP@", {"health": 10}, "A", "You would not survive the price of the Blood blade."),
        ("CP@", {}, "D", "You climb the stairs."),
        ("P@", {"rest": 4}, "D", "You climb the stairs. Rest gives 4 health."),
        ("P1@", {"keyring": 2}, "D", "You beat the Slime, and lose 3 health."),
        ("P@", {"keyring": 2}, "D", "You climb the stairs. The keyring gives 2 green keys."),
        ("P@", {}, "R", "You give up."),
    ],
)
def test_what_a_move_did(row, powers, letters, text):
    before = Run(rich_quest(row, "P@", **powers), 1, letters[:-1]).last_state()
    assert words.event_text(before, letters[-1], *step(before, letters[-1])) == text


@pytest.mark.parametrize(("things", "text"), [("", ""), ("a", "a"), ("ab", "a and b"), ("abcd", "a, b, c and d")])
def test_joining(things, text):
    assert words.joined(list(things)) == text


def test_things_are_counted():
    tiles = rich_quest("P@").legend.tiles
    assert words.listed(map(tiles.get, "1r??1R@")) == "Slime x2, 1 red key, 2 random keys, red door, stairs"
    assert words.spending_text((2, 0, 1), 5, 2) == "2 red keys, 1 blue key, 5 health, 2 bombs"
    assert words.gain_text(Stats(1, 0, 2)) == "+1 health, +2 defence"


@pytest.mark.parametrize(
    ("cell", "by_bomb", "name", "price"),
    [
        ((1, 1), False, "the Slime", "no health"),
        ((1, 3), False, "the red door", "12 health"),
        ((1, 3), True, "a bomb on the red door", "1 bomb"),
        ((1, 4), False, "collecting first", "no health"),
    ],
)
def test_a_choice_has_a_name_and_a_price(cell, by_bomb, name, price):
    state = start(rich_quest("1PRr@", bombs=1, ward=3), 1)
    assert (
        words.option_name(state, Choice(cell, by_bomb)),
        words.price_text(state.position, Choice(cell, by_bomb)),
    ) == (name, price)


def test_r_has_a_name_for_each_kind_of_tower():
    names = [words.option_name(start(each, 1), None) for each in (tower("P@"), rich_quest("P@"))]
    assert names == ["a restart", "giving up"]


@pytest.mark.parametrize(
    ("origin", "title", "command"),
    [
        (Origin("classic"), "Classic tower", "mota play --seed 5"),
        (Origin("own"), "Unnamed tower", ""),
        (Origin("own", "my tower.txt"), "Unnamed tower", f"mota play --seed 5 {quoted('my tower.txt')}"),
        # Quests from before there were themes. Their seeds give other towers now.
        (Origin("daily", "2027-01-31"), "Daily quest 2027-01-31", ""),
        (Origin("quest", "5", "hard"), "Quest 5 (hard)", ""),
        (
            Origin("keys", "7", "hard"),
            "Random tower 7 (hard)",
            "mota generate --seed 7 --difficulty hard --out 7.txt; mota play --seed 5 --tower 7.txt",
        ),
    ],
)
def test_a_run_has_a_title_and_a_command_that_builds_it_again(origin, title, command):
    run = Run(classic_tower() if origin.mode == "classic" else tower("P@"), 5, "", origin.notes())
    assert (origin_of(run), words.run_title(run), command_for(run)) == (origin, title, command)


def test_a_key_is_named_by_its_colour():
    assert [words.tile_name(tile) for tile in map(classic_tower().legend.tiles.get, "g?")] == [
        "green key",
        "random key",
    ]


@pytest.mark.parametrize(("accuracy", "shown"), [(1, "100%"), (0.99999, ">99%"), (0.995, ">99%"), (0.9949, "99%")])
def test_only_play_without_a_mistake_reads_100_percent(accuracy, shown):
    assert grade(accuracy) == shown
