import os
import time
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mota.engine.tiles import Outcome
from mota.formats.runs import Run, assisted_from, load_run
from mota.play.past_runs import looking_back_on
from mota.play.session import Session, practice_session
from mota.problems import Problem
from mota.storage.answers import SMALL
from mota.storage.saves import Save, open_to_continue
from tests.support.fixtures import CLIMB, TO_LEVEL_2, quest, saved_runs, small_towers, tower, write

NEW = CLIMB._replace(letters="")


def played(run, letters, out=None):
    session = Session(run, out, Save())
    for letter in letters:
        session.move(letter)
    return session


def test_undo_goes_back_through_restarts_doors_and_keys_and_stops_at_the_floor():
    session = played(Run(tower("P r R @", floors=2), 1), "DDDDDD" + "DDDDDRW")
    history = []
    while session.undo():
        history.append(session.run.letters[6:])
    assert history == ["DDDDD", "DDD", "D", ""]
    assert (session.state.level, session.state.moves) == (2, 6)
    assert load_run(session.save.path) == session.run
    assert session.run.assisted


def test_an_undo_with_nothing_to_undo_is_no_help():
    session = played(NEW, "")
    assert (session.undo(), session.assisted) == (False, False)


def test_a_save_appears_with_the_first_move_and_keeps_earlier_help():
    session = played(NEW, "")
    session.mark_assisted("hint")
    assert not saved_runs()
    session.move("W")
    session.undo()
    assert [(run.letters, run.assisted) for run in map(load_run, saved_runs())] == [("", True)]


@given(small_towers(), st.text("WASDSDRUH", min_size=1, max_size=250))
def test_the_file_always_replays_to_the_present_state(the_tower, actions):
    session = played(Run(the_tower, 3), "W")
    for action in actions:
        if action == "U":
            session.undo()
        elif action == "H":
            session.mark_assisted("hint")
        else:
            session.move(action)
    session.close()
    run = load_run(session.save.path)
    assert (run, run.last_state()) == (session.run, session.state)


def test_a_new_game_never_overwrites_a_save():
    for letter in "WAS":
        played(NEW, letter).close()
    assert sorted(load_run(path).letters for path in saved_runs()) == ["A", "S", "W"]


def test_only_one_copy_writes_a_run():
    first = played(NEW, "W")
    with pytest.raises(Problem, match="open in another copy"):
        open_to_continue(first.save.path)
    first.close()
    run, save = open_to_continue(Path(first.save.path.name))
    assert (run.letters, save.path) == ("W", first.save.path.resolve())


def test_a_file_from_elsewhere_continues_in_a_new_save():
    path = write("mine.run", NEW._replace(letters="W"))
    run, save = open_to_continue(path)
    Session(run, None, save).move("D")
    assert (load_run(path).letters, load_run(save.path).letters) == ("W", "WD")


def test_a_save_deleted_in_mid_game_comes_back_whole():
    session = played(NEW, "WD")
    session.save.path.unlink()
    session.move("R")
    assert load_run(session.save.path).letters == "WDR"


def test_saving_catches_up_once_it_works_again(home):
    blocker = write(home / "runs", "a file where the folder should be")
    session = played(NEW, "WD")
    assert "cannot write" in str(session.save.problem)
    blocker.unlink()
    session.move("R")
    assert (session.save.problem, load_run(session.save.path).letters) == (None, "WDR")


def test_an_answer_is_written_on_arrival_and_never_updated(tmp_path):
    played(NEW, CLIMB.letters, tmp_path)
    assert load_run("small.ans").letters == TO_LEVEL_2


def test_resuming_writes_an_answer_that_is_missing(tmp_path):
    session = Session(CLIMB, tmp_path / "elsewhere")
    assert session.answers.files == {SMALL: tmp_path / "elsewhere" / "small.ans"}
    assert load_run("elsewhere/small.ans").letters == TO_LEVEL_2


def test_resuming_finds_its_answer_under_a_later_number_and_despite_later_help(tmp_path):
    played(NEW, TO_LEVEL_2, tmp_path)
    played(NEW, "A" + TO_LEVEL_2, tmp_path)
    session = Session(CLIMB._replace(notes=("assisted: undo",)), tmp_path)
    assert session.answers.files == {SMALL: tmp_path / "small.1.ans"}
    assert len(list(tmp_path.glob("*.ans"))) == 2


@pytest.mark.parametrize("occasion", [lambda session: session.move("W"), Session.close])
def test_an_answer_that_failed_is_written_as_soon_as_it_can_be(tmp_path, occasion):
    blocker = write("out", "a file where the folder should be")
    session = played(NEW, CLIMB.letters, blocker)
    assert "cannot write small.ans" in str(session.answers.problem)
    blocker.unlink()
    occasion(session)
    assert (session.answers.problem, load_run("out/small.ans").letters) == (None, TO_LEVEL_2)


def test_a_save_dated_in_the_future_hides_nothing(home):
    def dated(name, offset):
        path = write(home / "runs" / name, NEW)
        os.utime(path, (time.time() + offset,) * 2)
        return path

    future, old = dated("future.run", 10**7), dated("old.run", -100)
    assert saved_runs() == [old, future]
    just_played = played(NEW, "W").save.path
    os.utime(just_played, (0, 0))
    assert saved_runs() == [just_played, old, future]


def test_other_towers_have_no_answers(tmp_path):
    session = played(Run(tower("P@", floors=100), 1), "D" * 99, tmp_path)
    assert (session.state.level, list(tmp_path.glob("*.ans"))) == (100, [])


def test_a_win_cannot_be_undone():
    session = played(Run(tower("Pr@"), 1), "DD")
    assert (session.undo(), session.state.finished) == (False, True)


def test_closing_catches_the_save_up(home):
    blocker = write(home / "runs", "a file where the folder should be")
    session = played(NEW, "WD")
    blocker.unlink()
    session.close()
    assert load_run(session.save.path).letters == "WD"


def test_each_kind_of_help_is_noted_once():
    session = played(NEW, "W")
    for kind in ("hint", "demo", "hint"):
        session.mark_assisted(kind)
    assert session.run.notes == ("assisted: hint", "assisted: demo")


def test_help_counts_from_the_floor_where_it_was_taken():
    session = played(NEW, TO_LEVEL_2)
    session.mark_assisted("hint")
    assert session.run.notes == ("assisted: hint from level 2",)


def test_keeping_a_saved_run_keeps_its_file(tmp_path):
    session = played(NEW, "W")
    session.keep(tmp_path)
    session.move("D")
    assert [load_run(path).letters for path in saved_runs()] == ["WD"]


def test_a_retry_does_not_wait_for_the_lock(tmp_path, monkeypatch):
    waits = []

    def busy(path, seconds):
        waits.append(seconds)
        raise TimeoutError

    monkeypatch.setattr("mota.storage.folders.take_lock", busy)
    played(NEW, TO_LEVEL_2 + "WW", tmp_path)
    assert waits[0] > 0 == waits[1] == waits[2]


def test_the_trail_holds_the_changes_of_this_attempt():
    assert [milestone.outcome for milestone in played(NEW, "WDA").trail] == [None, Outcome.DREW_KEY]
    assert len(played(NEW, "WDR").trail) == len(played(NEW, TO_LEVEL_2).trail) == 1


def test_help_marks_the_run_from_its_floor_on():
    session = played(NEW, TO_LEVEL_2 + "WD")
    session.undo()
    assert (session.notes, assisted_from(load_run(session.save.path).notes)) == (("assisted: undo from level 2",), 2)
    assert assisted_from(("assisted: hint", "assisted: undo from level 2")) == 1


def test_in_a_quest_undo_takes_back_a_defeat_and_the_climb_that_brought_it():
    session = played(Run(quest("P@", "P1@", "P3@"), 1), "DDD")
    assert (session.state.finished, session.undo(), session.state.finished, session.state.level) == (
        True,
        True,
        False,
        2,
    )
    assert (session.undo(), session.undo(), session.state.moves, session.notes) == (True, True, 0, ("assisted: undo",))


@pytest.mark.parametrize(
    ("letters", "is_helped", "is_guarded"), [("D", False, True), ("DD", False, False), ("D", True, False)]
)
def test_looking_back_is_help_only_for_ones_own_run_that_is_not_over(letters, is_helped, is_guarded):
    session = played(Run(quest("P @"), 1, ""), letters)
    if is_helped:
        session.mark_assisted("hint")
    assert looking_back_on(session).is_guarded is is_guarded


def test_practice_is_assisted_from_the_first_floor():
    session = played(Run(quest("P@", "P @"), 1, ""), "DD")
    assert assisted_from(practice_session(session.run, 1, session.solver).notes) == 1
