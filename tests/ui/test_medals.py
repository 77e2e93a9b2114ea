"""How a run without luck ends: its medal, its review, its lines to share, and the record of best finishes."""

from functools import cache

import pytest

from mota.coach.judge import review
from mota.coach.searching import played_through, searched
from mota.coach.solvers import solver_for
from mota.engine.situation import at_the_entrance
from mota.formats.runs import Run, load_run
from mota.formats.towers import parse_tower
from mota.play.finishes import FoundPar
from mota.play.medals import Medal, Par, medal_for, par_in
from mota.play.session import Session
from mota.play.summaries import readable_saves
from mota.play.trials import best_finishes
from tests.support.castles import SMITHY, castle, castle_text
from tests.support.fixtures import final_health, saved_runs, vectors, write
from tests.support.player import DOWN, ENTER, HOME, UP, health, words

SIX_FLOORS = vectors("large-towers.jsonl")[-1]["tower"]


@pytest.mark.parametrize(
    ("final", "par", "medal"),
    [
        *((0, 100, None), (1, 100, Medal.BRONZE), (59, 100, Medal.BRONZE), (60, 100, Medal.SILVER)),
        *((89, 100, Medal.SILVER), (90, 100, Medal.GOLD), (99, 100, Medal.GOLD), (100, 100, Medal.PERFECT)),
        *((101, 100, Medal.PERFECT), (12, 21, Medal.BRONZE), (13, 21, Medal.SILVER), (18, 21, Medal.SILVER)),
    ],
)
def test_the_medals(final, par, medal):
    assert medal_for(final, par) is medal


def test_a_runs_par_never_falls():
    notes = FoundPar(Par(700, False), "DD").noted_in(())
    assert FoundPar(Par(699, False), "AA").noted_in(notes) == notes == ("par: 700", "par route: DD")
    assert FoundPar(Par(700, True), "").noted_in(notes) == ("par: 700 proved",)
    assert par_in(("par: lots",)) is None


@pytest.fixture
def ended(launch):
    """Par is 40, and each slime on the left costs 3."""

    def end(slimes, name="castle.txt"):
        game = launch("play", write(name, castle_text("111111P@")))
        for _ in range(slimes):
            game.after(1).press("a")
        return game.press("g0").sees("VICTORY").at_rest()

    return end


def test_the_ending_has_the_medal_par_and_the_earlier_best(ended):
    told = words(ended(6))
    assert ("Final health 22" in told, "Par 40" in told, "► Bronze medal" in told) == (True, True, True)
    assert ("2 health short of 'Silver medal'" in told, "earlier" in told) == (True, False)
    told = words(ended(1, "renamed.txt"))
    assert ("Your earlier best 22" in told, "► Gold medal" in told, "best of yours, by 15" in told) == (True,) * 3
    assert "new best" not in ended(1).sees("Your earlier best").text


def test_the_lines_to_share_open_the_same_castle(ended):
    (parting,) = ended(1).press("q").app.parting_words
    assert parting().split("\n")[-2:] == ["Won with 37 health | par 40 | Gold medal", "mota play castle.txt"]


def test_the_medal_does_not_wait_for_the_review(launch, monkeypatch):
    game = launch("play", write("castle.txt", castle_text("P@"))).sees("Yes")
    game.holds_jobs = True
    assert "► Perfect" in game.press("d" + ENTER).text


def test_going_back_from_a_win_keeps_the_win_and_can_earn_a_better_medal(ended):
    game = ended(2).press("u").sees("A win stays").press(HOME + ENTER).press("g0").sees("► Perfect")
    assert sorted(final_health(load_run(path)) for path in saved_runs()) == [34, 40]
    assert ("Your earlier best 34" in words(game), "Unassisted" in game.text) == (True, True)


def test_from_a_win_redo_stops_short_of_the_last_stairs(ended):
    game = ended(2).press("u" + HOME + ENTER).press("yyy").sees("nothing to redo")
    assert (health(game), game.state.finished) == (34, False)


def test_going_back_from_a_loss_goes_on_in_the_same_save(launch):
    game = launch("play", write("castle.txt", castle_text("1PK@", health=36))).press("g1").sees("DEFEAT")
    game.sees("It was lost with the Slime (3 health) on floor 1").press("u" + ENTER).press("g2").at_rest().press("g0")
    assert [final_health(load_run(path)) for path in saved_runs()] == [1]
    game.sees("► Perfect")


def test_from_a_defeat_the_list_opens_on_the_last_moment_that_could_be_won(launch):
    game = launch("resume", write("a.run", Run(castle("1111PK@", health=39), 1, "AAAR"))).sees("It was lost with")
    game.press("z" + DOWN).sees("could no longer be won").press(UP + ENTER).sees("Can still win")
    assert health(game) == 36


def test_giving_up_is_no_mistake_but_the_choice_that_lost_is(launch):
    game = launch("resume", write("a.run", Run(castle("1111PK@", health=39), 1, "AAAR"))).press("v")
    assert ("lost the game" in game.sees("1/1").text, "giving up" in game.text) == (True, False)
    assert "odds" not in game.press(ENTER).sees("It threw away", "a win with 4 health").text
    launch("resume", write("b.run", Run(castle("P@"), 1, "R"))).press("v").sees("No choice was a mistake")


def test_the_charts_have_the_health_after_each_potion(launch):
    game = launch("resume", write("a.run", Run(castle("P1!K@"), 1, "DDDD"))).press("v")
    assert words(game.sees("2 choices")).count("Health 40 to 12 at most 47") == 2
    assert "Attack" not in game.text


@pytest.mark.parametrize("keys", ["", "u"])
def test_help_is_about_castles_on_every_screen_of_one(ended, keys):
    ended(0).press(keys + "?").sees("How to play a castle")


def test_hints_earn_no_medal_and_no_best(launch):
    game = launch("play", write("castle.txt", castle_text("1P@"))).press("i").choose("Show hints").sees("Hint")
    assert "►" not in game.press(ENTER).sees("VICTORY", "earns no medal").text
    assert best_finishes(readable_saves()) == []


def test_the_record_keeps_the_best_finish_in_each_castle(ended, launch, mota):
    ended(6), ended(1), ended(3)
    launch("play", write("other.txt", "name = Other\n" + castle_text("P1@"))).press("g1").at_rest().press(
        "g0"
    ).at_rest()
    told = words(launch().choose("More", "Your record").press(DOWN))
    assert ("Other 37 37 Perfect" in told, "Unnamed tower 37 40 Gold medal" in told) == (True, True)
    assert "Unnamed tower: best final health 37, par 40, Gold medal" in mota("stats").stdout


def test_the_review_draws_the_player_beside_the_best_route_and_can_try_again(launch):
    game = launch("resume", write("a.run", Run(parse_tower("gold = 6\n" + SMITHY), 1, "SSDDAAATSDDDDDD")))
    best = final_health(load_run("a.run")), game.app.scenes[-1].session.solver.best.health
    told = words(game.press("v").sees("The best route", "Worst mistakes"))
    assert "Health 40 to {} at most".format(*best) in told
    assert f"Health 40 to {best[1]}" in told
    game.press(ENTER).sees("Cost to your final health", "Best play").press("q").sees("The best route").press("r").sees(
        "Can still win", "Practice"
    )


def test_the_better_line_leads_over_the_floors(launch):
    text = "item ) = Ruby 0 3 0\n" + castle_text("!1P@", "<1)K@", health=50)
    game = launch("resume", write("a.run", Run(parse_tower(text), 1, "AADDDDDDD"))).press("v")
    game.sees("Floor 1: the Slime (3 health)", "-3 health").press(ENTER).sees("Slime, floor 2: 3 health » Ruby")
    assert "Only the order was wrong" in game.prose
    assert "Ruby it costs 3 less health" in game.prose


def test_the_review_of_a_run_in_play_is_help(launch):
    game = launch("play", write("castle.txt", castle_text("1P@"))).press("av").sees("Use assistance?").press(ENTER)
    assert not load_run(*saved_runs()).assisted
    game.press("v" + DOWN + ENTER).sees("Worst mistakes")
    assert load_run(*saved_runs()).assisted


@cache
def weak_and_good_finishes():
    return [searched(at_the_entrance(parse_tower(SIX_FLOORS)), effort) for effort in (1, 8)]


@pytest.fixture
def beaten(monkeypatch, home):
    """A save that is one step short of beating the best finish that a weak search knows. Returns both finishes."""
    tower = parse_tower(SIX_FLOORS)
    monkeypatch.setattr("mota.solver.finish.search._USUAL_WORK", 900_000)
    weak, good = weak_and_good_finishes()
    assert weak.health < good.health
    letters = played_through(at_the_entrance(tower), good.steps).letters
    write(home / "runs" / "a.run", Run(tower, 1, letters[:-1]))
    return weak.health, good.health


def test_beating_the_best_known_finish_makes_it_the_players_par(launch, beaten, monkeypatch):
    weak, good = beaten
    monkeypatch.setattr("mota.coach.health_solver._EFFORT_OF_A_REVIEW", 0)
    game = launch("resume").sees("Par, best known", str(weak)).press("g0").at_rest()
    game.sees("NEW RECORD", f"best by {good - weak}!", "► Perfect")
    game.holds_jobs = True  # so that the player is quicker than the panel
    game.press("u" + ENTER).press("g0")
    game.holds_jobs = False
    game.sees("VICTORY", "You matched the best known")
    game.press("q")
    game = launch("play", write("castle.txt", SIX_FLOORS)).at_rest()
    assert f"Par, best known {good}" in words(game)
    assert best_finishes(readable_saves())[0][1:] == (good, (good, False))


def test_a_save_keeps_its_par_for_a_review_elsewhere(beaten, home):
    weak, good = beaten
    run = load_run(home / "runs" / "a.run")
    route = run.letters + next(move for move in "WASD" if final_health(run._replace(letters=run.letters + move)))
    for noted, par in (route, good), (route[:-1], weak), ("X" + route, weak):
        other = Run(run.tower, 1, "", FoundPar(Par(good, False), noted).noted_in(()))
        assert review(other, solver_for(run.tower), "either").best_health == par
        assert Session(other).solver.best.health == par
