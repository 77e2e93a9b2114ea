"""What counts in the record, and what marks a run."""

from types import SimpleNamespace

import pytest

from mota.formats.runs import Run, load_run
from mota.play.daily import streak
from mota.play.origins import is_practice
from mota.play.record import bests
from mota.play.summaries import readable_saves
from mota.ui.kit.settings import Settings, store_settings
from tests.support.fixtures import quest, saved_runs, themed, write
from tests.support.player import ENTER, ESC

# Fighting the Slime leaves too little to force the door, so it is a mistake that need not lose.
TOWER = themed(quest("1P ?R@", health=14)._replace(name="Daily"))
MISTAKE = "a" + ENTER
WIN = "ddd" + ENTER + "d"


@pytest.fixture
def on(launch, monkeypatch, small_tiles, by_hand):
    """Opens the game on that day of January."""
    monkeypatch.setattr("mota.ui.builder._build", lambda recipe: SimpleNamespace(tower=TOWER, odds=None))

    def open_on(day, *arguments):
        monkeypatch.setattr("mota.play.daily.today", lambda: f"2027-01-{day:02}")
        game = launch(*arguments)
        return game.press(ENTER) if "Guardian:" in game.text else game

    return open_on


def counted():
    return [run for run in map(load_run, saved_runs()) if not is_practice(run.notes)]


def give_up(game):
    return game.press("r").choose("Give up").sees("DEFEAT")


def test_the_first_daily_run_counts_and_is_the_one_that_opens(on):
    game = on(1, "daily").press("d")
    begun = game.state
    game.press("q")
    game = on(1, "daily")
    assert game.state == begun
    give_up(game).sees("mota daily --date 2027-01-01").press("q")
    on(1, "daily").sees("DEFEAT", "Unassisted").press("r").sees("Practice").press("wq")
    on(2, "daily", "--date", "2027-01-01").sees("This is practice").press("q")
    give_up(on(2).sees("streak 1").choose("Daily quest").press(ENTER)).press("q").sees("streak 2")
    assert "streak" not in on(4).text
    assert len(counted()) == 2


def test_the_demo_asks_first(on):
    game = on(1, "daily").press("dp").sees("Use assistance?").press(ESC).at_rest()
    assert (game.state.moves, counted()[0].assisted) == (1, False)
    game.press("p" + ENTER).sees("Demo")
    assert counted()[0].assisted


def test_a_hint_before_the_first_move_marks_the_daily(on):
    on(1, "daily").press("i" + ENTER).sees("Hint").press("q")
    on(1, "daily").sees("Assisted run")


def test_the_review_keeps_the_better_choice_of_the_floor_in_play_until_asked(on):
    game = on(1, "daily").press(MISTAKE + "v").sees("Floor 1: the Slime")
    assert ", not" not in game.press("\t").sees("Use assistance?").press(ENTER).text
    assert not counted()[0].assisted
    game.press("\t").choose("Show them").sees("You chose").press("r").sees("Practice").press("p").sees("Demo")
    assert counted()[0].notes[-1] == "assisted: review"


def test_a_mistake_below_is_shown_freely_but_another_try_from_there_asks(play):
    game = play("1P@", "P?R@", health=15).press(MISTAKE + "ddv")
    game.sees("You chose").press("r").sees("Use assistance?", "its keys").press(ESC)
    assert [load_run(path).assisted for path in saved_runs()] == [False]
    game.press("r").choose("Try again from there").sees("Practice")
    assert counted()[0].assisted


@pytest.mark.parametrize("through", ["saved runs", "replay"])
def test_a_save_is_marked_from_outside_too_unless_it_is_open(on, through):
    def review():
        if through == "replay":
            return on(1, "replay", *saved_runs()).press("v")
        return on(1).choose("More", "Saved runs").press("v")

    game = on(1, "daily").press(MISTAKE)
    assert "open in another" in review().press("\t").choose("Show them").prose
    game.press("q")
    assert not counted()[0].assisted
    review().press("\t").choose("Show them").sees("You chose")
    assert counted()[0].assisted


@pytest.mark.parametrize("by_name", [False, True])
def test_the_printed_review_gives_no_hint_for_the_run_that_counts(on, mota, by_name):
    game = on(1, "daily").press(MISTAKE)
    (save,) = saved_runs()
    result = mota("review", save.name if by_name else save)
    assert ("better choice" in result.stdout, "No choice" in result.stdout, "not listed" in result.stderr) == (
        False,
        False,
        True,
    )
    give_up(game)
    assert "better choice" in mota("review", *saved_runs()).stdout


def test_of_two_windows_the_second_to_move_is_practice(on):
    first, second = on(1, "daily"), on(1, "daily")
    second.press("d")
    assert first.press("d").sees("another window").press("p" + ENTER).at_rest().state.moves == 0
    give_up(second)
    first.press("d").sees("This is practice").press(WIN[1:]).sees("VICTORY", "Practice")
    assert [run.letters for run in counted()] == ["DR"]


def test_two_counted_runs_from_an_earlier_release_count_once(home):
    for name, letters in (("1.run", "R"), ("2.run", "DDDD")):
        write(home / "runs" / name, Run(TOWER, 1, letters, ("origin: daily 2027-01-01",)))
    assert bests(readable_saves())[0][:3] == ("Daily quest", 1, 0)


def test_a_copy_of_the_daily_is_practice(on):
    on(1, "daily").press("dq")
    on(1, "resume", write("copy.run", counted()[0])).press("d").sees("Practice")
    assert len(counted()) == 1


def test_yesterdays_unfinished_run_is_continued_and_not_scouted(on):
    on(1, "daily").press("dq")
    assert on(2, "daily", "--date", "2027-01-01").state.moves == 1


def test_tomorrows_quest_counts_when_its_day_comes(on):
    give_up(on(1, "daily", "--date", "2027-01-02").sees("the one that counts")).press("q")
    on(2, "daily").sees("DEFEAT", "Unassisted")
    assert [streak(readable_saves(), f"2027-01-0{day}") for day in (1, 2, 3, 4)] == [0, 1, 1, 0]


def test_a_later_quest_warns_before_the_first_move(on):
    on(1, "daily", "--date", "2027-01-03").sees("for a future day").press("q")
    assert "Practice" not in on(3, "daily").text


def test_practice_does_not_extend_the_streak(on):
    give_up(on(2, "daily", "--date", "2027-01-01"))
    assert streak(readable_saves(), "2027-01-02") == 0


@pytest.mark.parametrize(("date", "begins"), [("2027-01-01", True), ("2027-01-02", False), ("2027-01-09", False)])
def test_collecting_on_arrival_uses_up_no_other_days_run(on, date, begins):
    store_settings(Settings())
    assert bool(on(1, "daily", "--date", date).state.moves) == bool(saved_runs()) == begins


def test_a_second_window_collects_none_of_the_keys_of_the_run_that_counts(on):
    store_settings(Settings())
    first, second = on(1).choose("Daily quest"), on(1).choose("Daily quest")
    assert first.press(ENTER).state.moves
    assert second.press(ENTER).sees("another window").state.moves == 0
