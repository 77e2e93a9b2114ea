"""Choosing a quest, building it ahead of time, and what a win unlocks."""

import shlex

import pytest

from mota.generator.quests.recipes import daily_recipe, hero_of, theme_of
from mota.generator.quests.themes import THEMES
from mota.play.daily import today
from mota.problems import Problem
from mota.ui import builder
from mota.ui.builder import LINGER, _build
from tests.support.player import DOWN, ENTER, LEFT, RIGHT, UP

WIN = "dd"


def chosen(game):
    return game.app.scenes[-1].recipe


def test_a_quest_begins_with_its_hero_and_its_theme(launch):
    game = launch("quest", "--hero", "Sapper", "--theme", "forge")
    game.sees("Hero: Sapper", "Starts with two bombs", "Theme: Forge", "Sturdy monsters", "2 bombs", "is ready")
    game.press(RIGHT + ENTER).sees("(normal): Sapper in the Forge", "Bombs 2")
    assert {style for row in game.cells for _, style in row if "wall" in style} <= {"rust wall"}


def test_the_line_to_share_builds_the_same_tower_with_the_same_keys(launch, monkeypatch):
    monkeypatch.setattr(builder, "_build", _build)
    monkeypatch.setattr(builder, "QUEST_FLOORS", 1)
    game = launch().choose("Quest").press(UP + RIGHT + ENTER)
    first = game.state
    (words,) = game.press("r").choose("Give up").press("q").app.parting_words
    assert launch(*shlex.split(words().split("\n")[-1])[1:]).press(ENTER).state == first


def test_the_menu_changes_all_three_and_a_locked_hero_cannot_begin(launch, built):
    game = launch().choose("Quest").press(LEFT).sees("◄ Hard")
    theme = chosen(game).theme
    game.press(UP + RIGHT).press(UP + RIGHT).sees("◄ Thief", "Your next win unlocks")
    game.press(ENTER).press(RIGHT).sees("◄ Sapper", "2 more wins").press(LEFT + LEFT).sees("◄ Knight")
    assert {recipe.hero for recipe in built} == {"knight"}
    tower = game.press(ENTER).sees("(hard)").state.tower
    assert (hero_of(tower), theme_of(tower)) == ("knight", ([*THEMES] * 2)[[*THEMES].index(theme) + 1])


def test_the_arrows_can_be_clicked(launch):
    game = launch().choose("Quest")
    x, y = game.find("◄ Easy")
    game.click(x + 12, y).sees("◄ Normal").click(x, y).sees("◄ Easy")
    assert chosen(game).difficulty == "easy"


def test_a_win_unlocks_the_next_hero_and_shows_in_the_record(launch):
    game = launch().choose("Quest")
    first = chosen(game)
    game.press(ENTER).press(WIN).sees("VICTORY", "The Thief is now open", "That makes 1 of 30")
    game.press("n").sees("◄ Thief", "is ready", "your wins, 1 of 30").press("\t").sees("hardest difficulty").press("q")
    assert (chosen(game).source != first.source, chosen(game).theme != first.theme) == (True, True)
    game.sees("◄ Normal").press(LEFT + DOWN)
    for _ in THEMES:
        assert ("The Knight has won it on easy" in game.press(RIGHT).text) == (chosen(game).theme == first.theme)
    game.press("q").sees("► Quest").choose("More", "Your record").sees("2 / 5").press(ENTER).sees("1 of 30")
    row = next(row for row in game.text.split("\n") if "Knight" in row)
    assert row.split().count("Easy") == 1
    assert abs(row.index("Easy") - game.find(THEMES[first.theme].title)[0]) <= 2


def test_only_a_harder_win_is_new_in_the_collection(launch):
    def is_new(seed, difficulty):
        game = launch("quest", "--seed", seed, "--difficulty", difficulty, "--theme", "forge").press(ENTER).press(WIN)
        return "New in your collection: Knight in the Forge" in game.sees("VICTORY").text

    assert [is_new(*each) for each in enumerate(["normal", "easy", "normal", "hard"])] == [True, False, False, True]


def test_the_title_starts_on_quest_after_one_unless_there_is_a_run_to_continue(launch):
    launch("quest").press(ENTER).press(WIN).at_rest().press("q")
    launch().sees("► Quest")
    launch("play").press("dq")
    launch().at_rest().sees("► Continue")


def test_a_defeat_unlocks_nothing(launch):
    game = launch("quest").press(ENTER).press("r").choose("Give up").at_rest()
    assert "New hero" not in game.text
    game.press("n").sees("◄ Knight")


def test_the_title_builds_the_likely_quest_once_the_player_lingers(launch, built):
    game = launch().after(LINGER - 0.01)
    assert not built
    game.after(0.02)
    assert (len(built), game.wait, game.app.jobs) == (1, None, [])
    assert [chosen(game.choose("Quest"))] == built


def test_the_title_builds_the_daily_when_that_is_chosen(launch, built):
    launch().press(2 * UP).sees("► Daily quest").at_rest().press(ENTER).sees("is ready")
    assert built == [daily_recipe(today())]


def test_an_ending_builds_the_next_quest(launch, built):
    game = launch("quest", "--difficulty", "hard").press(ENTER).press(WIN).at_rest()
    assert [recipe.difficulty for recipe in built] == ["hard", "hard"]
    assert built[1:] == [chosen(game.press("n"))]


@pytest.mark.parametrize("elsewhere", ["Classic tower", "Demo", "Quit"])
def test_building_stops_when_the_player_turns_to_something_else(launch, elsewhere):
    game = launch()
    game.holds_jobs = True
    (order,) = game.at_rest().app.builder._orders.values()
    assert not order.job.deliver()
    game.choose(elsewhere)
    assert (order.job.deliver(), order.result) == (True, None)


def test_enter_before_the_tower_is_ready_begins_as_soon_as_it_is(launch):
    game = launch().choose("Quest")
    game.holds_jobs = True
    game.press(RIGHT).sees("Building the tower").press(ENTER).sees("You begin as soon as")
    game.holds_jobs = False
    game.app.builder.order(chosen(game)).job.start()
    game.sees("(normal)", "Chance to win")


def test_another_choice_stops_the_building_of_the_last(launch):
    game = launch().choose("Quest")
    game.holds_jobs = True
    order = game.app.builder.order(chosen(game.press(RIGHT)))
    game.press(RIGHT)
    assert (order.job.deliver(), order.result) == (True, None)


def test_a_failure_to_build_is_shown(launch, monkeypatch):
    def fail(recipe):
        raise Problem("out of bricks")

    monkeypatch.setattr(builder, "_build", fail)
    launch("quest").sees("out of bricks")
