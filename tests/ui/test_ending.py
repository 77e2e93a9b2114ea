"""What an ending shows of its run, and the review that follows."""

from itertools import count

import pytest

from mota.cli import main
from mota.coach.judge import review as review_of
from mota.coach.mistakes import worst_mistakes
from mota.coach.solvers import solver_for
from mota.engine.rules import Status
from mota.formats.runs import Run
from mota.play.mistakes import verdict_on_the_choices, where_it_was_lost, worth_listing
from mota.play.scorecard import share_text
from tests.support.fixtures import quest, quest_text, rich_quest, tower, write
from tests.support.paper import EVERYTHING
from tests.support.player import DOWN, words


@pytest.fixture
def ending(launch):
    return lambda tower, letters, **options: launch(
        "resume", write("a.run", Run(tower, 1, letters)), **options
    ).at_rest()


@pytest.mark.parametrize("size", [(80, 24), (120, 30), (170, 48)])
def test_a_victory_shows_the_relics_the_guardian_and_the_odds(ending, size):
    game = ending(rich_quest("zPx@", "Pm?R@", "PK@"), "DD" + "DDDD" + "DD", size=size)
    game.sees("VICTORY", "You beat the Dragon!", "Crowbar", "Bedroll", "beaten", "Odds by floor, from 100% to 100%")
    assert ("Amulet" in game.text, "unbeaten" in game.text) == (False, False)


def test_a_guardian_that_still_stands_is_unbeaten(ending):
    ending(rich_quest("KP@"), "D").sees("You slipped past the Dragon!", "unbeaten")
    ending(rich_quest("P @#?", "PK@"), "R").sees("DEFEAT", "unbeaten", "from 100% to 0%")


def test_relics_that_do_not_fit_are_counted(ending):
    assert ending(rich_quest(*["Px@"] * 9), "DD" * 9).sees("6", "relics").text.count("Crowbar") == 3


@pytest.mark.parametrize(
    ("maps", "letters", "row", "told"),
    [
        (["2P1@"], "DD", "Health 27 27", "the same health as you"),
        (
            ["2P1@"],
            "ADDD",
            "Health 19 27",
            "You kept 70% of the demo's health. You were 6 health short of 'Gold medal'",
        ),
        (["!1P@"], "AADDD", "Health 42 30", "You finished with 12 more health than the demo"),
        (["P1@"], "R", "Result floor 1 won", "the demo wins, with 27 health"),
        (["P @", "P3@"], "R", "Result floor 1 floor 2", "the demo loses too, on floor 2"),
    ],
)
def test_the_demo_plays_the_same_keys(ending, maps, letters, row, told):
    assert row in words(ending(quest(*(row + "#?" for row in maps)), letters, size=(120, 30)).sees(told))


def test_a_lucky_player_can_beat_the_demo(launch):
    # A red key is the likelier, so the demo goes left.
    game = quest("@R?2P2?B@", health=9)._replace(weights=(2, 0, 1))
    seeds = (seed for seed in range(50) if Run(game, seed, "DDDD").last_state().status.name == "WON")
    seed = next(seed for seed in seeds if Run(game, seed, "AAAA").last_state().status.name == "LOST")
    launch("resume", write("a.run", Run(game, seed, "DDDD"))).sees("VICTORY", "the demo loses, on floor 1")


def shared(the_tower, letters, in_emoji=False):
    run = Run(the_tower, 1, letters)
    return share_text(run, run.last_state(), review_of(run, solver_for(the_tower), "either"), in_emoji).split("\n")


@pytest.mark.parametrize(("weights", "mark"), [((91, 9, 0), "?"), ((89, 11, 0), "X")])
def test_each_floor_has_a_mark(weights, mark):
    # After the Slime only a red key opens the door of the third floor. The fourth floor is left without its potion.
    the_quest = quest("P@", "1P@", "P?R@", "!P@", "P 2 2@", "P@", health=15)._replace(weights=weights)
    assert shared(the_quest, "D" + "ADD" + "DDD" + "D" + "R")[1] == f"+{mark}+X-."


def test_the_marks_of_a_tall_tower_go_in_rows_or_are_left_out():
    assert shared(tower("P@", floors=30), "D" * 30, in_emoji=True)[1:3] == ["🟩" * 25, "🟩" * 5]
    assert len(shared(tower("P@", floors=101), "D" * 101)) == 3


def test_a_terminal_without_symbols_gets_letters(ending):
    (parting,) = ending(quest("P1@"), "DD", abilities=EVERYTHING._replace(symbols=False)).press("q").app.parting_words
    assert parting().split("\n")[1] == "+"


@pytest.mark.parametrize("size", [(80, 24), (120, 30)])
def test_the_review_opens_on_the_worst_mistake_with_the_better_line_on_the_map(ending, size):
    the_quest = quest("[1P2@", "P?R2@", health=24)._replace(weights=(1, 2, 0))
    game = ending(the_quest, "DAAAR", size=size).press("v").sees("Floor 1, move 1", "66.7 points")
    assert "Cost to your final health 4 health" in words(game)
    assert "Only the order was wrong." in game.prose
    tags = [(char, style) for row in game.cells[2:8] for char, style in row[: game.find("Floor 1, move")[0]]]
    assert {("1", "cursor"), ("3", "cursor"), ("8", "alarm")} <= set(tags)
    game.press(DOWN).sees("giving up", "33.3 points").press("\t").sees("Accuracy 0%")


def test_floors_that_the_demo_played_earn_no_mark():
    run = Run(quest("P@", "P@", "P@"), 1, "DDD", ("assisted: demo from level 2",))
    result = review_of(run, solver_for(run.tower), "either")
    assert share_text(run, result.last, result, in_emoji=False).split("\n")[1] == "+--"


@pytest.mark.parametrize(("maps", "first"), [(["1P3@"], "Give up"), (["P1@"], "Keep"), (["P @", "P3@"], "Keep")])
def test_giving_up_comes_first_only_when_nothing_is_left_to_play_for(play, maps, first):
    play(*maps).press("r").sees(f"► {first}")


def with_a_slip_of(share):
    """The Slime leaves too little health to force the door, so the key must be red. Returns the run and its review."""
    tower = quest("1P?R@", health=13)._replace(weights=(1_000_000 - round(share * 1e6), round(share * 1e6), 0))
    run = Run(tower, 1, "ADDDD")
    return run, review_of(run, solver_for(tower), "either")


@pytest.mark.parametrize(
    ("share", "is_listed", "mark"),
    [(0.0004, False, "+"), (0.0006, True, "+"), (0.01, True, "+"), (0.0101, True, "?"), (0.101, True, "X")],
)
def test_a_slip_too_small_to_show_is_neither_listed_nor_marked(ending, capsys, monkeypatch, share, is_listed, mark):
    monkeypatch.setattr("mota.coach.ledgers.MOST_FLOORS_PLAYED", -1)  # or it would be listed for the health it wastes
    run, review = with_a_slip_of(share)
    assert (len(worst_mistakes(review)), share_text(run, review.last, review, in_emoji=False).split("\n")[1]) == (
        1,
        mark,
    )
    screen = ending(run.tower, run.letters[:-1] + "R").press("v").text
    assert ("the Slime" in screen) == is_listed
    assert verdict_on_the_choices(review) == ("" if is_listed else "No mistake was large enough to show.")
    assert (main(["review", "a.run"]), "the Slime" in capsys.readouterr().out) == (0, is_listed)


@pytest.mark.parametrize(("share", "is_told"), [(0.0004, False), (0.01, True)])
def test_nor_is_it_blamed_for_a_defeat(share, is_told):
    """It is the only mistake, and then the key is green."""
    run = with_a_slip_of(share)[0]
    run = next(
        each for each in (run._replace(seed=seed) for seed in count()) if each.last_state().status is Status.LOST
    )
    assert ("the Slime" in where_it_was_lost(review_of(run, solver_for(run.tower), "either"))) == is_told


def test_a_blunder_is_listed_even_where_the_odds_were_always_tiny():
    tower = quest("1P?R?R@", health=13)._replace(weights=(1, 9999, 0))
    review = review_of(Run(tower, 1, "A"), solver_for(tower), "either")
    assert len(worth_listing(review, worst_mistakes(review))) == 1


def test_the_lines_to_share_name_the_file_but_not_its_folder(launch):
    game = launch("play", "--seed", 5, write("secret/cellar.txt", quest_text("P@#?"))).press("d")
    assert "secret" not in game.sees("mota play --seed 5", "cellar.txt").text
    game.press("r").press("d").sees("VICTORY", "cellar.txt")


def test_a_run_file_stands_for_its_tower(launch, mota):
    write("a.run", Run(quest("P1@"), 1, "D"))
    assert launch("play", "a.run").state.moves == 0
    assert "The best finish is 27" in mota("solve", "a.run").stdout
    assert "saved run" in mota("edit", "a.run").stderr
    assert "The best finish is 27" in mota("solve", write("q", "{ My tower }\n" + quest_text("P1@"))).stdout
