import re

import pytest

from mota.coach.coach import Coach
from mota.engine.numbers import COLUMNS, Stats
from mota.formats.runs import Run, load_run
from mota.formats.towers import load_tower
from mota.play.lessons import lessons, passed_lessons
from mota.play.travel import behind
from mota.storage.achievements import update_achievements
from mota.ui.board.effects import BLAST_TIME
from mota.ui.kit.keys import DOUBLE_CLICK_TIME
from mota.ui.tower.relics import QUIET
from tests.support.fixtures import KEEP, rich_quest, rich_text, saved_runs, with_luck, write
from tests.support.player import ENTER, ESC, LEFT, RIGHT, UP, words

SHRINE = ("x#y#z", "  P  ", "1R##@"), "P22@"


@pytest.fixture
def enter(launch):
    def enter(*maps, size=(80, 24), **settings):
        write("q", with_luck(rich_text(*maps, **settings)))
        return launch("play", "--seed", 1, "--tower", "q", size=size).at_rest()

    return enter


def hero(game):
    return game.at_rest().state.position.hero


def test_a_quest_with_every_rule_is_played_to_the_top_with_exact_odds(launch, monkeypatch):
    game = launch("play", "--seed", 2, "--tower", KEEP).sees("Chance to win", "%")
    monkeypatch.setattr("mota.coach.coach.solver_for", lambda tower: game.app.scenes[-1].session.solver)  # solved once
    game.play_by(Coach(load_tower(KEEP))).sees("VICTORY")
    run = load_run(saved_runs()[0])
    assert ("B" in run.letters, run.assisted) == (True, False)
    assert run.last_state().position.hero.worth_telling != COLUMNS
    assert "100%" in game.sees("Accuracy").text


@pytest.mark.parametrize("aim", [RIGHT, "2", "\t"], ids=["arrow", "label", "tab"])
def test_a_bomb_takes_b_a_target_and_enter(enter, aim):
    game = enter("11P3@", bombs=1).press("b").sees("Cost without the bomb")
    game.press(aim).after(2).sees("Enter throws the bomb")
    assert game.state.moves == 0
    assert hero(game.press(ENTER).sees("You blow up the")) == Stats(30, 10, 4)


@pytest.mark.parametrize(
    "slip",
    ["b" + ENTER * 2, "b" + RIGHT * 9, "b11", "bb" + ENTER, "b1" + ESC, "b1c" + ENTER, "b1b" + ENTER, "b\tg" + ENTER],
)
def test_no_slip_throws_a_bomb(enter, slip):
    game = enter("P1@", bombs=1)
    for key in [slip[:-1], slip[-1]]:
        game.press(key).after(2)
    assert not game.app.scenes[0].session.run.letters


def test_a_double_click_only_aims(enter):
    game = enter("P 1@", bombs=1).press("b")
    slime = game.cell(1, 3)
    assert game.click(*slime).click(*slime).sees("Bomb the Slime, and save 3 health").state.moves == 0
    assert hero(game.after(DOUBLE_CLICK_TIME * 2).click(*slime)) == Stats(30, 10, 4)


@pytest.mark.parametrize(
    ("row", "bombs", "why"), [("P1@", 0, "You have no bomb"), ("zPK@", 1, "Nothing within reach can be bombed")]
)
def test_b_says_why_it_cannot_aim(enter, row, bombs, why):
    assert enter(row, bombs=bombs).press("b").sees(why).state.moves == 0


def test_a_hint_to_bomb_only_aims(enter):
    game = enter("P3@", bombs=1).press("i").choose("Show hints").sees("Hint: bomb the marked Golem")
    assert hero(game.press(ENTER).sees("Enter throws")).bombs == 1
    assert hero(game.press(ENTER)).bombs == 0


def test_a_run_that_was_left_with_a_bomb_lit_goes_on_without_spending_it(launch):
    write("a.run", Run(rich_quest("P1@", bombs=1), 1, "B"))
    game = launch("resume", "a.run").at_rest()
    assert hero(game.press("g1" + ENTER)) == Stats(27, 10, 4, bombs=1)


@pytest.mark.parametrize("size", [(80, 24), (170, 48)])
def test_a_bomb_explodes_and_the_smoke_clears(enter, size):
    game = enter(("   #", "P1 @", "   #"), bombs=1, size=size).press("b1" + ENTER)
    x, y = game.cell(2, 1)
    sights = [game.after(BLAST_TIME).cells[y][x - 3 : x + 1] for _ in range(6)]
    assert sights[0] != sights[3] != sights[5] == game.at_rest().cells[y][x - 3 : x + 1]


def test_undo_gives_the_bomb_back(enter):
    game = enter("P11@", bombs=1).press("b1" + ENTER).at_rest().press("u").choose("Undo")
    assert (hero(game).bombs, game.state.moves, game.state.position.bomb_is_lit) == (1, 0, False)


def test_the_relics_stand_side_by_side_and_looking_marks_nothing(enter):
    game = enter(*SHRINE).press("e").sees("You can take one")
    assert any(all(name in row for name in ("Crowbar", "Blood blade", "Amulet")) for row in game.text.split("\n"))
    for told in (
        "Crowbar: Forcing a door costs 7 less.",
        "Its price 0 -10 0",
        "It saves on the ways up +8 +4",
        "Floor 2, cheapest way -16 -16 -8 -12 * Cave bat x2 -8 -8 -4 -6",
    ):
        assert told in words(game)
    game.press(RIGHT * 2 + ENTER).sees("You take the Amulet")
    assert (hero(game).ward, game.state.position.rows[1]) == (2, "##### #?#")
    assert not load_run(saved_runs()[0]).assisted


@pytest.mark.parametrize("keys", ["w", "wwwwww", "g2", "\t" + ENTER])
def test_every_way_onto_a_relic_shows_them_all_first(enter, keys):
    game = enter(*SHRINE).press(keys).after(2).sees("You can take one", "► Blood blade")
    assert hero(game.press(ESC)) == Stats(30, 10, 4)
    assert hero(game.press(keys).after(QUIET).press(ENTER)) == Stats(20, 17, 4)


def test_a_held_arrow_does_not_choose_another_relic(enter):
    enter("xPz@").press(LEFT * 4).sees("► Crowbar").after(QUIET).press(LEFT).sees("► Amulet")


@pytest.mark.parametrize(("pause", "ward"), [(QUIET - 0.01, 0), (QUIET, 2)])
def test_a_double_or_a_held_enter_takes_no_relic(enter, pause, ward):
    game = enter("zP @").press("\t" + ENTER)
    for _ in range(3 if ward == 0 else 1):
        game.after(pause).press(ENTER)
    assert game.app.scenes[0].session.state.position.hero.ward == ward


@pytest.mark.parametrize("stray", ["7", "c", ENTER], ids=["a label", "a command", "enter"])
def test_aiming_goes_on_after_a_stray_key(enter, stray):
    game = enter("rPR@", bombs=1).press("ab" + stray + "\t" + ENTER)
    assert (hero(game).bombs, game.state.position.keys) == (0, (1, 0, 0))


def test_the_book_tells_what_the_floors_things_give(enter):
    enter("+zP1@").press("x").sees("Bomb: You carry 1 more bomb.   Amulet: +2 ward")


def test_a_click_never_walks_through_a_relic(enter):
    game = enter("Pz ?@")
    assert game.click(*game.cell(1, 4)).sees("There is no open way there").state.moves == 0


@pytest.mark.parametrize(
    ("row", "why"),
    [("yP@", "You have too little health"), ("y1P@", "To take it, first get past: Slime.")],
)
def test_a_relic_that_cannot_be_taken_says_why(enter, row, why):
    game = enter(row, health=10).press("e").sees(why).press(ENTER)
    assert game.is_choosing_a_relic
    assert game.press(ESC).state.moves == 0


def test_more_relics_than_fit_scroll(enter):
    game = enter("Pxyzkm@").press("e").sees("1 of 5")
    assert "Bedroll" not in game.text
    game.press(LEFT).sees("► Bedroll", "5 of 5")


def test_the_stairs_ask_before_they_leave_a_relic_behind(enter):
    assert enter("zP@", "P@").press("d").sees("Amulet", "Enter").state.level == 1


def test_e_says_when_there_is_no_relic_and_is_not_listed_then(enter):
    assert "E relics" not in enter("P@", "zP@").press("e").sees("There is no relic on this floor").text


def test_beside_a_boss_a_banner_says_what_it_adds_to_that_fight(enter):
    game = enter("C1P11K@", health=99)
    boss = game.state.position.at((1, 6))
    strike = boss.stats.attack - game.state.position.hero.defence
    game.press("x").sees(f"Each banner that falls saves {strike} on the {boss.name}").press("q")
    game.press("a" + ENTER + "a").sees(f"Beating it saves {strike} on the {boss.name}")


def test_behind_a_relic_lie_no_other_relics():
    position = rich_quest(("Px !", "#1z#", "@###")).entrance(1)
    assert [tile.name for tile in behind(position, (1, 2)).prizes] == ["Potion"]
    assert [tile.name for tile in behind(rich_quest(("P1 !", "##z#", "@###")).entrance(1), (1, 2)).prizes] == [
        "Potion",
        "Amulet",
    ]


def test_all_powers_are_in_view_in_the_smallest_window(by_hand, enter):
    powers = {"ward": 11, "pry": 12, "haste": 13, "rest": 14, "keyring": 15, "bombs": 16}
    game = enter(("xyzkm1234CSK!)[+", "P              @"), "P@", **powers)
    for keys in ("", "g", ESC, "b"):
        game.press(keys).sees(*(f"{power.title()} {amount}" for power, amount in powers.items()))


def test_the_costs_on_the_map_drop_when_the_banner_falls(enter):
    game = enter("CP11@", size=(130, 43))
    game.press("x").sees("Bringing down one Captain saves 6").press(ESC)
    before = game.text
    after = game.press("a" + ENTER).sees("Its banner falls").at_rest().text
    assert [(text.count("-6") >= 3, "-3" in text) for text in (before, after)] == [(True, False), (False, True)]


def test_the_demo_and_a_replay_show_a_bomb(launch):
    write("q", rich_text("P3@", bombs=1))
    launch("demo", "--seed", 1, "--tower", "q").sees("1 bomb").sees("VICTORY")
    write("a.run", Run(load_tower("q"), 1, "BDD"))
    launch("replay", "a.run").sees("Bombs 1").press(RIGHT).sees("You light a bomb").press(RIGHT).sees("Bombs 0")


def test_fights_come_by_the_fourth_lesson_and_a_passed_lesson_stays_passed():
    released = "keys spend swap profit random risk sure restart fights potions order force"
    update_achievements(lambda _: {f"lesson {name}": 1 for name in released.split()})
    assert passed_lessons() <= {lesson.id for lesson in lessons()}
    assert lessons()[3].tower.legend.monsters


def test_the_hero_stays_where_the_bomb_went_off(enter):
    game = enter("P1!@", bombs=1).press("b" + ENTER).sees("The bomb has no target yet").press("1" + ENTER)
    assert game.at_rest().sees("You blow up the Slime").state.position.player == (1, 2)


def test_the_relics_open_on_one_that_can_be_taken(enter):
    enter("x1Pz@").press("e").sees("► Amulet")


def test_the_review_says_when_a_bomb_was_wanted(enter):
    game = enter("P2K@", health=9, bombs=1).press("g1" + ENTER).sees("It was lost").press("v").sees("Worst")
    assert "You paid 8 health to pass the Cave bat. It was better to bomb it." in game.prose


def test_the_panel_never_gives_a_relics_price_without_what_it_buys(launch):
    game = launch("play", KEEP, "--seed", 1, holds_jobs=True).sees("Crowbar")
    assert re.search(r"&y Blood blade(?! -10)", game.text)


@pytest.mark.parametrize(("health", "cost"), [(3, "-3, deadly"), (4, "-3")])
def test_each_target_of_a_bomb_shows_what_it_would_cost_without_it(enter, health, cost):
    game = enter(("1P3@", "#R##"), health=health, force=None, bombs=1).resize(120, 30).press("b")
    listed = words(game.sees("Cost without the bomb")).partition("Cost without the bomb")[2]
    assert all(text in listed for text in (f"Slime {cost} ", "Golem immune", "red door no key")), listed
    assert "free" not in listed


def test_a_small_window_lists_the_monsters_of_one_floor_after_another(enter):
    game = enter("zP@", *[("P12@", "4SK#")] * 6, "PC@").press("e").sees("Up/Down floor", "Floor 2", "Statue")
    assert "Captain" not in game.text
    game.press(UP * 2).sees("Floor 8", "* Captain").resize(120, 60).sees("Statue", "* Captain")
    assert "Up/Down" not in game.text
