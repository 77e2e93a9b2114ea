import os

import pytest

from mota.formats.runs import Run, format_run
from mota.formats.towers import parse_tower
from mota.play import summaries
from mota.play.origins import as_copy, command_for
from mota.play.record import bests, record, ungraded, with_late_grades
from mota.play.session import continued_session
from mota.play.summaries import Summary, read_saves, readable_saves
from tests.support.fixtures import CLIMB, HALLWAY, lucky_quest, quest, tower, write

GIVEN_UP = Run(lucky_quest("P1 @"), 1, "DR", ("grade: 0.9800 of 1",))


@pytest.fixture
def replays(monkeypatch):
    """The saves that have been read from their own files."""
    names, load_run = [], summaries.load_run
    monkeypatch.setattr(summaries, "load_run", lambda path: names.append(path.name) or load_run(path))
    return names


def test_the_record_keeps_assisted_runs_apart_and_skips_damaged_ones(home):
    write(home / "runs" / "a.run", CLIMB)
    write(home / "runs" / "b.run", Run(tower("P@"), 1, "RD", ("assisted: hint",)))
    write(home / "runs" / "c.run", "{")
    figures = {label: rest for label, *rest in record([save for save in read_saves() if isinstance(save, Summary)])}
    assert figures["Runs"] == ["1", "1"]
    assert figures["Towers won"] == ["0", "1"]
    assert figures["Highest floor"] == ["4", "1"]
    assert figures["Cleared at the first attempt"] == ["1", "0"]
    assert figures["Attempts per cleared floor"] == ["2.7", "2.0"]
    assert figures["Moves per cleared floor"] == ["244.7", "2.0"]


def test_only_a_save_that_changed_is_replayed_again(home, replays):
    paths = [write(home / "runs" / f"{name}.run", CLIMB) for name in "abc"]
    first_look = read_saves()
    replays.clear()
    assert (read_saves(), replays) == (first_look, [])
    write(paths[0], CLIMB._replace(letters="W"))
    paths[1].unlink()
    assert ({save.name: save.moves for save in read_saves()}, replays) == ({"a.run": 1, "c.run": 734}, ["a.run"])


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text[:-9],
        lambda text: "7",
        lambda text: text.replace("734", '"many"'),
        lambda text: text.replace("734", "9" * 400),
        lambda text: text.replace("734", "1"),
    ],
)
def test_a_damaged_or_foreign_cache_changes_nothing(home, damage):
    write(home / "runs" / "a.run", CLIMB)
    first_look = read_saves()
    cache = home / summaries.CACHE_NAME
    cache.write_text(damage(cache.read_text()))
    assert read_saves() == first_look


def figures():
    return {label: rest for label, *rest in record(readable_saves())}


@pytest.mark.parametrize("has_original", [False, True])
def test_a_run_continued_from_a_copy_counts_its_floors_once(home, tmp_path, has_original):
    if has_original:
        write(home / "runs" / "original.run", CLIMB)
    for _ in range(3):
        session = continued_session(write("large.ans", CLIMB), tmp_path)
        session.move("W")
        session.close()
    assert (figures()["Floors cleared"], figures()["Moves in all"]) == (["3", "0"], ["737", "0"])


@pytest.mark.parametrize(
    ("note", "floors"),
    [("assisted: undo from level 3", ["2", "1"]), ("assisted: undo", ["0", "3"]), ("practice: yes", ["0", "3"])],
)
def test_help_takes_only_the_floors_from_its_own_on(home, note, floors):
    write(home / "runs" / "a.run", CLIMB._replace(notes=(note,)))
    assert figures()["Floors cleared"] == floors


def test_bests_are_kept_for_each_mode_with_accuracy_over_time(home):
    runs = [
        ("quest 1 hard", "1.5 of 2 to level 1", ()),
        ("quest 2 hard", "2.0 of 4 to level 1", ()),
        ("quest 3 hard", "1.0 of 1 to level 1", ("assisted: hint",)),
        ("keys 1 easy", "3.0 of 2 to level 1", ("grade: 1.0000 of 1",)),
    ]
    for age, (origin, grade, more) in enumerate(runs):
        path = write(
            home / "runs" / f"{age}.run", Run(tower("P@"), 1, "RD", (f"origin: {origin}", f"accuracy: {grade}", *more))
        )
        os.utime(path, (age, age))
    assert bests(readable_saves()) == [
        ("Quest, hard", 2, 2, 1, None, [0.75, 0.5]),
        ("Random key towers", 1, 1, 1, 2, []),
    ]
    assert bests(readable_saves())[0].figures() == ["2", "2", "1", "-", "75%"]


def test_a_grade_on_the_old_scale_is_worked_out_anew_and_the_save_is_left_alone(home, replays):
    texts = {write(home / "runs" / f"{name}.run", GIVEN_UP): format_run(GIVEN_UP) for name in "ab"}
    assert bests(readable_saves())[0].accuracies == []
    assert len(ungraded(with_late_grades(readable_saves(), 0))) == 1
    with_late_grades(readable_saves(), 60)
    assert (bests(readable_saves())[0].accuracies, sorted(replays)) == ([0, 0], ["a.run", "b.run"])
    assert {path: path.read_text() for path in texts} == texts


def test_a_note_cannot_put_its_own_words_into_the_command_to_share():
    assert command_for(Run(tower("P@"), 5, notes=("origin: quest 1; rm x normal",))) == ""


def test_attempts_are_counted_only_on_towers_of_keys_and_a_player_of_quests_sees_none(home):
    write(home / "runs" / "a.run", Run(quest("P@", "P@"), 1, "DD"))
    assert not [label for label, *_ in record(readable_saves()) if "attempt" in label.lower() or "per" in label]
    write(home / "runs" / "b.run", Run(tower("P@"), 1, "RRD"))
    figures = {label: alone for label, alone, _helped in record(readable_saves())}
    assert [figures[label] for label in ("Floors cleared", "Attempts per cleared floor")] == ["3", "3.0"]


def test_a_run_file_that_is_opened_again_and_again_is_one_run(home):
    won = Run(parse_tower("floors = 1\n" + HALLWAY), 1, "DD")
    for name in "abc":
        write(home / "runs" / f"{name}.run", as_copy(won))
    (mode,) = bests(readable_saves())
    assert (mode.runs, mode.wins, record(readable_saves())[0]) == (1, 1, ("Runs", "1", "0"))
    write(home / "runs" / "played.run", won)
    write(home / "runs" / "played again.run", won)
    assert bests(readable_saves())[0].runs == 2
