"""The trials, and how a quest without luck ends."""

import pytest

from mota.coach.judge import review
from mota.coach.solvers import solver_for
from mota.design.report import report_of_the_maps
from mota.engine.tiles import Door, Effect, Monster, Outcome, Relic, Tile
from mota.formats.runs import Run, load_run
from mota.play.origins import Origin
from mota.play.scorecard import share_text
from mota.play.summaries import readable_saves
from mota.play.trials import Trial, best_finishes, trials
from mota.storage.folders import runs_folder
from tests.benchmarks.rule_of_thumb import final_health
from tests.support.fixtures import demo, quest, saved_runs, write
from tests.support.player import DOWN, ENTER, words


def bombs_a_cheaper_monster(position, tile, effect):
    tolls = [position.toll(position.at(cell)) for cell in position.cells(Monster) if position.can_bomb(cell)]
    return effect.bombs_spent and position.toll(tile) < max(tolls)


# Each is true of best play's steps, and of the tiles that it leaves.
IDEAS = {
    "blows": lambda steps, left: any(tile.gain.attack for tile in left),
    "keys": lambda steps, left: any(isinstance(tile, Door) for tile in left),
    "skin": lambda steps, left: sum(effect == Effect(Outcome.FOUGHT) for *_, effect in steps) >= 5,
    "powder": lambda steps, left: any(bombs_a_cheaper_monster(*step) for step in steps),
    "price": lambda steps, left: any(isinstance(tile, Relic) and tile.price >= 50 for _, tile, _ in steps),
}


@pytest.mark.parametrize("trial", trials(), ids=lambda trial: trial.id)
def test_each_is_sound_and_hard_and_turns_on_its_idea(trial):
    tower = trial.tower
    possible = solver_for(tower).best.health
    steps, left = [], []
    for before, after, event in demo(tower).replayed():
        position, cell = before.position, after.position.player
        if event.outcome in (Outcome.CLIMBED, Outcome.WON):
            left += map(position.at, position.cells(Tile))
        else:
            steps.append((position, position.at(cell), position.effect(cell)))
    assert after.position.hero.health == possible
    assert 0 < final_health(tower, 0) < 0.6 * possible
    assert (tower.floors in (1, 2, 3), report_of_the_maps(tower).findings) == (True, [])
    assert IDEAS[trial.id](steps, left)


@pytest.fixture
def small_trials(monkeypatch):
    """42 health is possible in the first."""
    small = [Trial("first", quest("!1P@")._replace(name="First")), Trial("last", quest("P1@")._replace(name="Last"))]
    monkeypatch.setattr("mota.play.trials.trials", lambda: small)
    return small


def test_a_trial_is_scored_and_the_best_is_kept(launch, small_trials):
    game = launch().choose("Castles", "Trials").sees("- / 42", "- / 27").press(ENTER)
    game.sees("Trial: First", "as much health as you can", "Can still win").press("d" + ENTER)
    game.sees("8 health short of 'Gold medal'", "Won with 30 health | par 42 | Silver medal", "mota trial first")
    game.press("v").sees("The best route", "-12 health").press(ENTER).sees("Cost to your final health", "You climbed")
    game.press("qq").press("rg1").at_rest().press("g0").sees("Perfect", "A new best of yours, by 12")
    assert "Your earlier best 30" in words(game)
    assert "Your best 42" in words(game.press("r").sees("Your best"))
    game.press("d" + ENTER).sees("8 health short").press("n").sees("Trial: Last").press("q").sees("Perfect  42 / 42")
    assert len(saved_runs()) == 3
    assert "Trial: First 42 42 Perfect" in words(game.press("qq").choose("More", "Your record").sees("Best finishes"))


def test_only_a_win_without_help_counts(home, small_trials):
    tower, notes = small_trials[0].tower, Origin("trial", "first").notes()
    write(home / "runs" / "a.run", Run(tower, 0, "AADDD", (*notes, "assisted: hint")))
    write(home / "runs" / "b.run", Run(tower, 0, "AAR", notes))
    assert best_finishes(readable_saves()) == []
    write(home / "runs" / "d.run", Run(tower, 0, "D", notes))
    write(home / "runs" / "e.run", Run(tower, 0, "ADD", notes))
    assert best_finishes(readable_saves()) == [("Trial: First", 30, (42, True))]


def test_a_hint_gives_the_finish_after_each_choice(launch):
    game = launch("resume", write("a.run", Run(quest("!1P@"), 0))).press("i" + ENTER).sees("Best finish after each")
    assert [row.split()[-1] for row in game.text.split("\n") if "Slime" in row or "stairs" in row][:2] == ["42", "30"]


def test_the_command_takes_a_number_or_a_name(launch, mota, home):
    launch("trial").sees("Your best").press(DOWN + ENTER).sees("more doors than keys")
    for name in "2", "KEYS":
        launch("trial", name).sees("Trial: Short of keys").press("a")
    assert load_run(saved_runs()[0]).notes == ("origin: trial keys", "par: 124 proved")
    assert [mota("trial", name).returncode for name in ("0", "6")] == [2, 2]
    write(home / "runs" / "won.run", demo(trials()[1].tower)._replace(notes=("origin: trial keys",)))
    assert "Trial: Short of keys: best final health 124, par 124, Perfect" in mota("stats").stdout


@pytest.mark.parametrize(("row", "asks"), [("!P@", True), ("r)P@", False), ("!1P@", False), ("!P@#?", False)])
def test_the_last_stairs_name_the_healing_that_would_count(launch, row, asks):
    game = launch("resume", write("a.run", Run(quest(row), 0)))
    assert ("F finishes it" in game.text) == ("?" in row)
    assert ("leave behind: Potion" in game.press("d").text) is asks


@pytest.mark.parametrize(("health", "marks"), [(108, "?"), (107, "X")])
def test_a_floor_that_loses_more_than_a_tenth_of_the_best_finish_is_a_blunder(health, marks):
    run = Run(quest("!1P@", health=health), 0, "D")
    result = review(run, solver_for(run.tower), "either")
    assert share_text(run, result.last, result, in_emoji=False).split("\n")[1] == marks


def test_a_narrow_list_of_mistakes_keeps_their_names(launch):
    wide = quest("2P1@" + " " * 9)
    game = launch("resume", write("a.run", Run(wide, 0, "ADD"))).press("d" + ENTER).press("v").press(ENTER)
    assert "Move 1: the Cave bat -8" in words(game)


def test_the_page_of_heroes_has_the_help_for_quests(launch):
    write(runs_folder() / "a.run", Run(quest("P@"), 0, "D"))
    launch().choose("More", "Your record").press("\t").sees("Heroes and towers").press("?").sees("one life")
