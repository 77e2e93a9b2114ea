import re
from pathlib import Path

import pytest

from mota.formats.runs import format_run, load_run, parse_run
from mota.formats.towers import load_tower
from mota.problems import Problem
from tests.support.fixtures import CLIMB, SAMPLES, tower, write

TEXT = format_run(CLIMB)
HEADER, LETTERS = TEXT.split("\n", 1)


def test_format_1_still_opens():
    run = load_run(SAMPLES / "format-1.run")
    state = run.last_state()
    assert run.tower == load_tower(SAMPLES / "format-1.tower")
    assert (run.letters, run.assisted, state.level, state.moves) == ("RDDDDDDDDDDD", True, 3, 12)


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + TEXT.replace("\n", "\r\n"),
        f"\n\n  {HEADER}  \n\n{' '.join(LETTERS.lower())}\n\n",
        f" {CLIMB.seed}\xa0\n{LETTERS.replace('W', 'ｗ')}",
        TEXT + "\0" * 4096,
    ],
    ids=["BOM and CRLF", "spaces and case", "bot input", "power cut"],
)
def test_a_file_as_people_save_it(text):
    assert load_run(write("a.run", text)) == CLIMB


def test_notes_are_kept_and_play_nothing():
    run = parse_run(f"{HEADER}\nW\n  # was a sad draw\nD")
    assert (run.letters, run.notes, run.assisted) == ("WD", ("was a sad draw",), False)
    assert parse_run(format_run(run)) == run


def test_cutting_the_letters_short_leaves_an_earlier_run():
    for end in range(len(HEADER), len(TEXT), 37):
        assert CLIMB.letters.startswith(parse_run(TEXT[:end]).letters)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "line 1: the file is empty"),
        ("My run\n" + TEXT, "line 1: a run starts with a JSON header or a seed alone"),
        (str(2**64), "line 1: a seed is"),
        (HEADER[:-9], "line 1: the header is damaged"),
        ('{"a":' * 100_000, "line 1: the header is damaged"),
        (HEADER.replace('"format": 1', '"format": 5'), "line 1: format 5 is from a newer mota"),
        (HEADER.replace('"seed"', '"deed"'), "line 1: the header is damaged"),
        (HEADER.replace('"floors": 100', '"floors": "all"'), "line 1: floors must be"),
        (HEADER.replace('"maps": [[', '"maps": [[7, '), "line 1: the header is damaged"),
        (HEADER.replace("#P", " P"), "line 1: a gap in the outer wall"),
        (f"{HEADER}\nWW\0\0W", "line 2, column 3: '\\x00' is not a move"),
        (f"{HEADER}\nWW\nWAX", "line 3, column 3: 'X' is not a move"),
    ],
    ids=lambda value: re.sub(r"\W+", "-", value[:30], flags=re.ASCII),
)
def test_damage_is_named_with_its_line(text, message):
    with pytest.raises(Problem) as caught:
        load_run(write("a.run", text))
    assert str(caught.value).startswith("a.run: " + message)


def read_with_remarks(data, tower=None):
    Path("bot.in").write_bytes(data)
    remarks = []
    return load_run("bot.in", tower, remarks.append), list(map(str, remarks))


def test_a_bots_stray_lines_play_nothing_and_are_named():
    run, remarks = read_with_remarks(b"# mine\n7\nW\nwas 3\n# assisted: hint\nd\xff\nS\0\nd")
    assert (run.seed, run.letters, run.notes) == (7, "WD", ("mine", "assisted: hint"))
    assert "the classic tower is assumed" in remarks[0]
    assert [remark[:6] for remark in remarks[1:]] == ["line 4", "line 6", "line 7"]


def test_a_flood_of_stray_lines_is_counted():
    _, remarks = read_with_remarks(b"7\n" + b"x\n" * 1000, CLIMB.tower)
    assert (len(remarks), remarks[-1]) == (21, "1,000 lines were skipped in all")


@pytest.mark.parametrize(("sent", "kept"), [(1, 1), (5, 1), (100_000, 1), (100_001, 100_001)])
def test_moves_after_the_end_are_dropped_unless_they_pass_the_limit(sent, kept):
    run, remarks = read_with_remarks(b"7\n" + b"D" * sent, tower("P@"))
    assert (len(run.letters), len(remarks)) == (kept, int(kept < sent))


def test_a_header_stays_strict_and_takes_only_its_own_tower():
    assert read_with_remarks(TEXT.encode(), CLIMB.tower._replace(name="Mine")) == (CLIMB, [])
    with pytest.raises(Problem, match="line 1: its header holds another tower"):
        read_with_remarks(TEXT.encode(), tower("P@"))
    with pytest.raises(Problem, match="line 2: not UTF-8"):
        read_with_remarks(HEADER.encode() + b"\n# \xff\nW")
