"""The list of choices, corridors, and the picture of the chance against health."""

import re

import pytest

from mota.play.travel import corridor
from mota.solver.by_health import ByHealth
from mota.ui.tower import choices
from mota.ui.tower.health_chart import edge_of, healths_shown
from tests.support.castles import castle_text
from tests.support.fixtures import KEEP, quest_text, rich_quest, rich_text, walled, write
from tests.support.player import ENTER, ESC, health, words


@pytest.mark.parametrize(
    ("rows", "hero", "length"),
    [
        ("P1 2!@", {}, 2),
        ("P1R2@", {}, 3),
        ("P1!2@", {}, 1),
        (("P1 2@", "##1##"), {}, 1),  # a fork
        (("P11", " # ", "   ", "@##"), {}, 1),  # the second was within reach already
        ("P12@", {"health": 12}, 2),
        ("P12@", {"health": 11}, 1),  # the bat would kill
        ("P13@", {}, 1),  # the golem cannot be hurt
        ("P1C1@", {}, 2),  # a banner is a prize
        ("P1x@", {}, 1),
        ("Px1@", {}, 1),
    ],
)
def test_a_corridor_goes_on_while_there_is_one_way_and_nothing_to_gain(rows, hero, length):
    assert len(corridor(rich_quest(rows, **hero).entrance(1), (1, 2))) == length


WAYS_IN = {
    "label": lambda game: game.press("g1"),
    "Tab": lambda game: game.press("\t"),
    "a click on the first": lambda game: game.click(*game.cell(1, 2)),
    "an arrow and Space": lambda game: game.press("d "),
}


@pytest.mark.parametrize("way", WAYS_IN)
def test_a_corridor_is_one_action_and_shows_its_whole_price_first(play, way):
    game = WAYS_IN[way](play("P1 2 @")).at_rest()
    game.sees("Pass Slime, Cave bat for 11 health in all. Behind it: stairs", "only the first")
    assert (game.state.moves, health(game.press(ENTER).at_rest())) == (0, 19)


def test_space_takes_only_the_first_and_esc_nothing(play):
    game = play("P1 2 @").press("g1").press(ESC).at_rest()
    assert game.state.moves == 0
    assert health(game.press("g1 ").sees("Fight the Slime for 3", "whole corridor").press(ENTER).at_rest()) == 27


@pytest.mark.parametrize(("col", "price", "left"), [(4, 11, 19), (6, 14, 16 + 15), (7, 14, 16 + 15)])
def test_a_click_down_a_corridor_goes_that_far(play, col, price, left):
    game = play("P1 2 1!@")
    game.click(*game.cell(1, col)).sees(f"The way there takes {price} health")
    assert health(game.press(ENTER).at_rest()) == left


def test_an_arrow_does_not_accept_a_whole_corridor(play):
    game = play("P12@").press("g1").after(1).press("d").at_rest()
    assert health(game.sees("Fight the Slime for 3")) == 30


def test_on_a_tower_of_keys_a_label_opens_one_door(launch):
    game = launch("play", "--tower", write("t", "\n".join(walled("rrPRR @")))).press("c").at_rest()
    assert game.press("g1").at_rest().state.position.keys == (1, 0, 0)


@pytest.mark.parametrize("size", [(80, 24), (100, 30), (120, 30), (120, 36), (170, 48)])
def test_the_list_is_in_words_with_whole_prices(launch, size):
    rows = ["!!22 P  R1) 1 @", *["#" * 15] * 10]
    text = words(launch("play", "--tower", write("q", quest_text(rows)), size=size))
    assert re.search(r"Cave bat x2 -16\b", text)
    assert re.search(r"Slime -15\b", text)
    assert "» Sword" in text


@pytest.mark.parametrize(("count", "told"), [(5, 5), (6, 6), (12, 12), (13, 11)])
def test_a_long_list_takes_two_columns_and_then_follows_the_mark(launch, count, told):
    rows = ["P" + " " * 14, "1" * count + "#" * (15 - count), "!" * count + "#" * (14 - count) + "@", *["#" * 15] * 7]
    rows.append("?" + "#" * 14)
    game = launch("play", "--tower", write("q", quest_text(rows)))
    assert len(re.findall(r"-3 » ", words(game))) == told
    assert ("2 more: press Tab" in game.text) == (told < count)
    assert [style for row in game.press("g\x1b[Z").cells[15:] for _char, style in row].count("cursor") == 1


ODDS = ByHealth((10, 20, 30, 40), (0.04, 0.5, 0.95, 1.0), known_to=70)


@pytest.mark.parametrize(("hero", "edge"), [(60, 29), (30, 29), (29, 19), (19, 9), (9, 10)])
def test_the_edge_is_where_the_chance_is_clearly_lower_or_first_above_0(hero, edge):
    assert edge_of(ODDS, hero) == edge


def test_there_is_no_edge_if_any_health_wins_or_none_does():
    assert (edge_of(ByHealth((1,), (1.0,), 50), 30), edge_of(ByHealth((), (), 50), 30)) == (None, None)


@pytest.mark.parametrize("hero", [1, 9, 20, 45, 69])
@pytest.mark.parametrize("columns", [20, 43])
def test_the_picture_holds_the_hero_and_the_edge_and_only_known_healths(hero, columns):
    healths = healths_shown(ODDS, hero, columns)
    assert hero in healths
    assert 1 <= healths[0] <= healths[-1] <= ODDS.known_to
    assert len(healths) <= columns
    assert ODDS.chance_with(healths[0]) <= ODDS.chance_with(hero) / 2


def test_the_panel_marks_the_hero_on_the_picture(by_hand, play):
    # Under 13 health only a red key gets past the door.
    game = play("P ?R@", health=15).sees("100%", "health 15 ^")
    assert "3 less health 33.3%" in words(game)
    x, y = game.find("health 15 ^")
    bars = [[style for _char, style in row[x + 7 : x + 12]] for row in game.cells[y - 3 : y]]
    assert bars[0] == ["faint", "meter", "meter", "gold meter", "meter"]
    assert bars[2][0] == "calm meter"
    assert "health 15" not in game.press("o").text


def test_the_panel_counts_a_corridor_as_one_choice(play):
    # Each Slime takes the health that one more forced door would need.
    game = play("11P@", "P?R?R@", force=3, health=7).sees("100%").press("g1" + ENTER).at_rest()
    assert "Choice -88.9" in words(game)


def test_the_list_gives_the_price_of_a_relic_behind(launch):
    launch("play", "--tower", write("q", rich_text("y1P@")), size=(120, 30)).sees("» Blood blade -10")


def test_climbing_says_that_keys_stay_behind(play):
    game = play("Pr@", "P@", "P@").press("dd").sees("Your keys stay behind")
    assert "stay behind" not in game.press("d").text.split("\n")[21]


@pytest.mark.parametrize(("health", "is_marked"), [(11, True), (12, False)])
def test_the_list_marks_a_monster_behind_that_would_then_be_too_strong(play, health, is_marked):
    assert ("» X Cave bat" in words(play(("P1 2@", "## 3!"), health=health))) == is_marked


def test_only_the_choices_on_show_are_put_into_words(launch, monkeypatch):
    """Each takes several walks over the floor, so a hall of gates would hold up every key."""
    worded = set()
    monkeypatch.setattr(
        choices, "entry_of", lambda _position, choice, _more: worded.add(choice) or choices.Entry(("",), "", ("",))
    )
    launch("play", write("hall.txt", castle_text(("1" * 50, "P" + " " * 48 + "@", "1" * 50)))).sees("more: press Tab")
    assert 0 < len(worded) < 40


def test_a_banner_that_guards_nothing_is_listed_with_its_use(launch):
    text = castle_text("FP1@", **{"monster F": "Captain 8 5 1 banner gold 3"})
    launch("play", write("banner.txt", text)).sees("Captain", "its banner falls")


def test_a_crowded_list_still_names_every_gate(launch):
    game = launch("play", KEEP, "--seed", 1).press(ENTER).at_rest().press("g").sees("2 Slime -3 »")
    game.press(ESC).press("i").press(ENTER).sees("Hint:", "5 Skeleton » Shield")
    assert not re.search(r" \w (-\d+|1 key) »", game.text)
