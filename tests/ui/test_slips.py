"""No slip of a finger spends anything, or leaves anything behind."""

import pytest

from mota.coach.coach import Coach
from mota.engine.rules import start, step
from mota.engine.situation import Situation
from mota.formats.towers import classic_tower
from mota.play.trips import GATE_LABELS, Price, labels, planned_trip
from mota.ui.kit.keys import DOUBLE_CLICK_TIME, HEADINGS
from tests.support.fixtures import quest, tower, walled, write
from tests.support.player import DOWN, ENTER, ESC, RIGHT, UP, health


def test_on_the_classic_floor_every_door_keeps_one_label_of_its_own():
    state, coach, seen = start(classic_tower(), 72374004), Coach(classic_tower()), set()
    while state.level == 1:
        seen |= set(labels(state.situation).items())
        state, _ = step(state, coach.best_move(state.position))
    assert len(seen) == len(dict(seen)) == len({label for _, label in seen if label}) > 25


def test_no_label_is_a_letter_that_moves_or_has_a_meaning_after_g():
    assert not set(GATE_LABELS) & (set(filter(str.isalpha, HEADINGS)) | set("gqrc0"))
    assert len(set(GATE_LABELS)) == len(GATE_LABELS)


def test_a_label_pressed_twice_acts_once(play):
    game = play("1!1P1 @").press("g1" + ENTER).at_rest()
    assert health(game.press("g1").sees("has the label 1").at_rest()) == 27 + 15
    assert game.press("g2" + ENTER).at_rest().state.position.player == (1, 5)


def test_gates_beyond_the_labels_have_none():
    hall = tower("P" + " " * 40, "R" * 41, "@" * 41)
    position = start(hall, 1).position._replace(keys=(1, 0, 0))
    assert list(labels(Situation(hall, 1, position)).values()) == [*GATE_LABELS, *[""] * (41 - len(GATE_LABELS))]


WAYS_UP = {
    "arrow": lambda game: game.press("dd"),
    "label": lambda game: game.press("g0"),
    "label by Tab": lambda game: game.press("g\t\t"),
    "Tab": lambda game: game.press("\t\t"),
    "click": lambda game: game.click(*game.cell(1, 6)),
    "double click": lambda game: game.click(*game.cell(1, 6)).after(0.2).click(*game.cell(1, 6)),
    "shaky double click": lambda game: game.click(*game.cell(1, 6)).click(game.cell(1, 6)[0] - 1, game.cell(1, 6)[1]),
    "hint": lambda game: game.press("i" + ENTER).sees("Hint: take the stairs").press(ENTER),
}


@pytest.mark.parametrize("way", WAYS_UP)
def test_every_way_onto_the_stairs_asks_alike(play, way):
    game = play(")RrP @", "P@")
    WAYS_UP[way](game).at_rest().sees("leave behind: Sword")
    assert (game.state.level, game.press(ENTER).at_rest().state.level) == (1, 2)


def test_a_click_that_pays_its_way_to_the_stairs_asks_too(by_hand, play):
    game = play(")PrR@", "P@").press("d")
    game.click(*game.cell(1, 5)).at_rest().sees("Pay 1 red key, climb (no way back), and leave behind: Sword")
    assert game.press(ESC).at_rest().state.moves == 1


@pytest.mark.parametrize("is_quest", [False, True])
def test_a_click_shows_its_price_and_a_later_one_pays_it(launch, play, is_quest):
    row = " RPrR@"
    game = play(row) if is_quest else launch("play", "--tower", write("t", "\n".join(walled(row))))
    game.click(*game.cell(1, 4)).click(*game.cell(1, 1)).at_rest().sees("The way there takes 1 red key")
    game.after(DOUBLE_CLICK_TIME).click(*game.cell(1, 5)).at_rest().sees("Open the red door with 1 red key")
    assert game.state.position.keys == (1, 0, 0)
    assert game.after(DOUBLE_CLICK_TIME).click(*game.cell(1, 5)).at_rest().state.position.keys == (0, 0, 0)


def test_a_double_click_on_free_stairs_does_nothing_upstairs(play):
    game = play("P@ ", "P @##")
    place = game.cell(1, 2)
    assert game.click(*place).after(0.2).click(*place).at_rest().state.moves == 1


def test_a_price_does_not_give_away_a_random_key():
    prices = {planned_trip(start(quest("P?R@"), seed), "DD").price for seed in range(12)}
    assert prices == {Price(health=12)}


@pytest.mark.parametrize("gates", ["1 1", "R R"])
@pytest.mark.parametrize("lead", ["", "    "])
@pytest.mark.parametrize(("delay", "repeat"), [(0.5, 0.03), (0.25, 0.18), (0.66, 0.18), (1.0, 0.5), (0.25, 0.5)])
def test_a_held_arrow_never_costs_health(play, gates, lead, delay, repeat):
    game = play(f"P{lead}{gates}@").press(RIGHT)
    game.after(delay)
    for _ in range(12):
        game.press(RIGHT).after(repeat)
    assert health(game.at_rest()) == 30
    assert health(game.sees("Enter does it").press(ENTER)) < 30


@pytest.mark.parametrize("repeats", [1, 2, 3])
def test_nor_does_one_that_is_soon_let_go(play, repeats):
    game = play("P1@").press(RIGHT).after(0.66)
    for _ in range(repeats):
        game.press(RIGHT).after(0.18)
    assert health(game.at_rest()) == 30


@pytest.mark.parametrize("gate", "1R")
@pytest.mark.parametrize(
    "choose",
    [
        lambda game: game.press(RIGHT),
        lambda game: game.press("g1"),
        lambda game: game.press("\t"),
        lambda game: game.click(*game.cell(1, 2)),
    ],
    ids=["arrow", "label", "Tab", "click"],
)
def test_only_enter_confirms_a_loss_of_health(play, gate, choose):
    game = play(f"P{gate} @")
    for pause in 0.2, 0.7, 2:
        assert health(choose(game).after(pause)) == 30
    assert health(game.sees("Enter does it").press(ENTER)) < 30


def test_a_label_pays_a_key_at_once(play):
    assert play("PrR @").press("d").press("g1").state.position.player == (1, 3)


def test_esc_after_a_message_opens_the_menu_which_has_a_way_out(play):
    game = play("P1@").press("f").sees("F only walks").press(ESC).sees("Give up", "Quit").press(ESC)
    assert (game.is_running, "Quit" in game.text) == (True, False)
    assert not game.press(ESC).press(UP + ENTER).is_running
    assert not play("P1@").press(ESC).press("q").is_running


def test_the_list_of_lessons_keeps_its_cursor(launch):
    launch().choose("Lessons").press(DOWN * 7 + ENTER).sees("Lesson 8 of").press("q").sees("►  8")


@pytest.mark.parametrize("row", ["P1@", "PR@", "P?R1@"])
def test_f_neither_fights_nor_forces(by_hand, play, row):
    assert play(row).sees("100%").press("f").sees("F only walks").at_rest().state.moves == 0


def test_f_walks_to_the_last_stairs_alone(play):
    game = play("P@", "PrR @").press("f").sees("F only walks").press("dd")
    game.sees("F finishes it").press("f").sees("VICTORY")
