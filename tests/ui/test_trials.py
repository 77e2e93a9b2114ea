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
    game = (
        launch()
        .choose("Trials")
        .sees("- / 42", "- / 27")
        .press(ENTER)
        .sees("Trial: First", "as much health as you can", "42 health")
    )
    game.press("d").sees(
        "Best play finishes with 12 more health", "Won with 30 health | best possible 42", "mota trial first"
    )
    game.press("v").sees("Cost to your final health", "12 health", "You climbed")
    assert "Accuracy" not in game.press("\t").sees("Final health lost", "The most possible: 42").text
    game.press("q")
    game.press("r" + "g1" + ENTER).at_rest().press("g0").sees("Perfect", "The last was 30")
    game.press("r" + "d").sees("12 more health").press("n").sees("Trial: Last").press("q").sees("perfect  42 / 42")
    assert len(saved_runs()) == 3
    assert "First 42 42" in words(game.press("q").choose("More", "Your record").sees("Trials"))


def test_only_a_win_without_help_counts(home, small_trials):
    tower, notes = small_trials[0].tower, Origin("trial", "first").notes()
    write(home / "runs" / "a.run", Run(tower, 0, "AADDD", (*notes, "assisted: hint")))
    write(home / "runs" / "b.run", Run(tower, 0, "AAR", notes))
    write(home / "runs" / "c.run", Run(tower, 0, "AADDD"))
    assert best_finishes(readable_saves()) == {}
    write(home / "runs" / "d.run", Run(tower, 0, "D", notes))
    write(home / "runs" / "e.run", Run(tower, 0, "ADD", notes))
    assert best_finishes(readable_saves()) == {"first": 30}


def test_a_hint_gives_the_finish_after_each_choice(launch):
    game = launch("resume", write("a.run", Run(quest("!1P@"), 0))).press("i" + ENTER).sees("Best finish after each")
    assert [row.split()[-1] for row in game.text.split("\n") if "Slime" in row or "stairs" in row][:2] == ["42", "30"]


def test_the_command_takes_a_number_or_a_name(launch, mota, home):
    launch("trial").sees("Your best").press(DOWN + ENTER).sees("more doors than keys")
    for name in "2", "KEYS":
        launch("trial", name).sees("Trial: Short of keys").press("a")
    assert load_run(saved_runs()[0]).notes == ("origin: trial keys",)
    assert [mota("trial", name).returncode for name in ("0", "6")] == [2, 2]
    write(home / "runs" / "won.run", demo(trials()[1].tower)._replace(notes=("origin: trial keys",)))
    assert "Trial Short of keys: best final health 124, of 124 possible" in mota("stats").stdout


@pytest.mark.parametrize(("row", "asks"), [("!P@", True), ("r)P@", False), ("!1P@", False), ("!P@#?", False)])
def test_the_last_stairs_ask_before_they_leave_healing_that_would_count(launch, row, asks):
    game = launch("resume", write("a.run", Run(quest(row), 0)))
    assert ("F finishes it" in game.text) == ("?" in row)
    game.press("d").sees("leave behind: Potion" if asks else "VICTORY")


@pytest.mark.parametrize(("health", "marks"), [(108, "?"), (107, "X")])
def test_a_floor_that_loses_more_than_a_tenth_of_the_best_finish_is_a_blunder(health, marks):
    run = Run(quest("!1P@", health=health), 0, "D")
    result = review(run, solver_for(run.tower), "either")
    assert share_text(run, result.last, result, in_emoji=False).split("\n")[1] == marks


def test_a_narrow_list_of_mistakes_keeps_their_names(launch):
    wide = quest("2P1@" + " " * 9)
    game = launch("resume", write("a.run", Run(wide, 0, "ADD"))).press("d").press("v").sees("Worst decisions")
    assert "Move 1: the Cave bat -8" in words(game)


def test_the_page_of_heroes_has_the_help_for_quests(launch):
    write(runs_folder() / "a.run", Run(quest("P@"), 0, "D"))
    launch().choose("More", "Your record").press("\t").sees("Heroes and towers").press("?").sees("one life")
