"""Edits to a tower file keep everything that they are not about."""

import random
from contextlib import suppress

import pytest

from mota.design.draft import Draft
from mota.design.drawing import empty_floor, painted, with_column, with_row, without_column, without_row
from mota.formats.towers import parse_tower
from mota.problems import Problem
from tests.support.fixtures import KEEP, vectors, walled

ANNOTATED = """My first tower

# the hero
Health = 30   # not 40
attack=10
floors = 2
monster 1 = Slime Mk 2: 14 7 3 # 3 a fight
# ground floor
  #######
  #P.1.@#
  #######
# that was easy

---
# top floor
#####
#P1@#
#####
"""


def draft_of(text):
    return Draft(text)


def changed_lines(before, after):
    return [new for old, new in zip(before.lines, after.lines, strict=True) if old != new]


def paint(draft, level, cell, symbol):
    return draft.with_rows(level, painted(draft.sheets[level - 1].rows, cell, symbol)[0])


def test_a_tile_changes_one_line_and_keeps_its_indent_and_its_dots():
    draft = draft_of(ANNOTATED)
    assert changed_lines(draft, paint(draft, 1, (1, 3), " ")) == ["  #P...@#"]


def test_a_setting_keeps_its_spelling_and_its_comment():
    draft = draft_of(ANNOTATED)
    assert changed_lines(draft, draft.with_setting("health", 7)) == ["Health = 7   # not 40"]


@pytest.mark.parametrize(
    "line", ["health = 1,000", "health ＝ ３０", "health=30//40", "health = 30\nhealth = 30", "health ="]
)
def test_any_way_to_write_the_health_can_be_set(line):
    assert draft_of(f"{line}\nattack = 1\n#####\n#P @#\n#####").with_setting("health", 77).tower.hero.health == 77


@pytest.mark.parametrize(
    ("line", "numbers"),
    [
        ("monster 1 = Slime 14 7 3 # 9", ["14", "7", "3"]),
        ("monster 1 = Bat 14,7,3 2连击", ["14", "7", "3"]),
        ("relic x = Blade: attack 3, price 1,000", ["3", "1,000"]),
        ("attack = 10 ; was 9", ["10"]),
        ("attack = 10 ; 9 before", ["10"]),
        ("weights = 1,2,100", ["1", "2", "100"]),
        ("weights = 1,200,300 ; 4", ["1", "200", "300"]),
        ("monster 1 = Mk 2: 0 7 7", ["0", "7", "7"]),
        ("monster 2 = 蝙蝠　１２　8　4", ["１２", "8", "4"]),
        ("weights = 1 ; 2 ; 3", ["1", "2", "3"]),
        ("weights: 1 2 3", ["1", "2", "3"]),
        ("name = Tower 7", []),
        ("# health = 3", []),
    ],
)
def test_the_numbers_that_can_be_adjusted(line, numbers):
    assert [number[0] for number in draft_of(line).numbers_on(0)] == numbers


def test_floors_come_and_go_and_the_comments_stay():
    draft = draft_of(ANNOTATED)
    longer = draft.with_floor(1, walled("P@"))
    assert (longer.tower.floors, longer.tower.maps[1]) == (3, walled("P@"))
    assert "# that was easy\n---\n####\n" in longer.text
    assert longer.without_floor(2) == draft
    for level in 1, 2:
        shorter = draft.without_floor(level)
        assert (shorter.tower.floors, shorter.tower.maps) == (1, (draft.tower.maps[2 - level],))
        assert [line for line in shorter.lines if line.startswith("# ")] == [
            line for line in draft.lines if line.startswith("# ")
        ]
    with pytest.raises(Problem, match="at least one floor"):
        draft.without_floor(1).without_floor(1)


def test_a_number_of_floors_that_cycles_through_the_maps_is_left_alone():
    assert draft_of("floors = 20\n####\n#P@#\n####").with_floor(1, walled("@P")).tower.floors == 20


def test_a_new_line_joins_its_kind():
    draft = draft_of(ANNOTATED)
    assert draft.with_new_line("monster 2 = Bat 1 1 1").lines[7] == "monster 2 = Bat 1 1 1"
    assert draft_of("A title\n####\n#P@#\n####").with_new_line("floors = 2").lines[:2] == ["A title", "floors = 2"]


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("#####\n#P7@#\n#####", (1, (1, 2))),
        ("####\n#P@#\n####\n---\n  #####\n  #P @#\n  ## ##", (2, (2, 2))),
        ("######\n#P P@#\n######", (1, (1, 3))),
        ("######\n#P  @#\n#  #\n#    #\n######", (1, (2, 4))),
        ("hp = 3\n####\n#P@#\n####", None),
    ],
)
def test_an_error_has_its_place(text, place):
    draft = draft_of(text)
    assert draft.place_of(draft.tower) == place


def test_what_can_be_read_of_a_broken_file_is_drawn():
    draft = draft_of("health = x\nmonster 1 = Slime 14 7 3\nmonster 2 = Bat\n######\n#P12@#\n######")
    assert (draft.sketch.is_quest, [monster.name for monster in draft.sketch.legend.monsters]) == (True, ["Slime"])


def test_a_tile_on_the_outer_wall_grows_the_map_up_to_its_limit():
    assert painted(walled("P@"), (0, 0), "?") == (walled("?##", "#P@"), (1, 1))
    assert painted(walled("P@"), (1, 3), "#") == (walled("P@"), (1, 3))
    assert len(painted(walled("P@" + " " * 55), (1, 58), "?")[0][0]) == 60
    with pytest.raises(Problem, match="at most 60 columns"):
        painted(walled("P@" + " " * 56), (1, 59), "?")
    assert len(with_row(walled("P@", *["  "] * 36), 1)) == 40
    with pytest.raises(Problem, match="at most 40 rows"):
        with_row(walled("P@", *["  "] * 37), 1)


def test_rows_and_columns():
    rows = walled("P#?", "r @")
    assert painted(rows, (2, 2), "P")[0] == walled(" #?", "rP@")
    assert with_row(rows, 1) == walled("P#?", " # ", "r @")
    assert with_column(rows, 2) == walled("P##?", "r  @")
    assert without_column(rows, 2) == walled("P?", "r@")
    assert without_row(walled("###", "P @"), 0) == walled("P @")
    for at in 0, 3:
        with pytest.raises(Problem, match="open the outer wall"):
            without_row(rows, at)


def test_a_map_far_over_the_limits_is_refused():
    draft_of("\n".join(walled("P@" + " " * 115))).check_size()
    with pytest.raises(Problem, match="line 1: too large to edit"):
        draft_of("\n".join(walled("P@" + " " * 116))).check_size()


def files_as_people_write_them():
    texts = [KEEP.read_text(), ANNOTATED, "  ###\n ##P##\n#?R  @#\n#######", " #\n#?###\n#P @#\n#####"]
    texts += [case["text"] for name in ("tower-files.jsonl", "quest-files.jsonl") for case in vectors(name)]
    return [draft_of(text.removeprefix("\ufeff")) for text in texts]


def test_the_editor_sees_the_maps_that_the_game_does_and_every_edit_comes_out_as_drawn():
    dice = random.Random(0)
    drafts = [draft for draft in files_as_people_write_them() if not isinstance(draft.tower, Problem)]
    assert len(drafts) > 15
    for draft in drafts:
        assert draft.sketch.maps == draft.tower.maps
        others = [draft.lines[index] for index in draft.text_lines]
        for _ in range(12):
            level = dice.randint(1, len(draft.sheets))
            rows = draft.sheets[level - 1].rows
            row, col = dice.randrange(len(rows)), dice.randrange(len(rows[0]))
            edits = [
                lambda: painted(rows, (row, col), dice.choice("# P@?rR7"))[0],  # noqa: B023
                lambda: dice.choice([with_row, without_row])(rows, row),  # noqa: B023
                lambda: dice.choice([with_column, without_column])(rows, col),  # noqa: B023
                lambda: empty_floor(rows),  # noqa: B023
            ]
            with suppress(Problem):
                wanted = dice.choice(edits)()
                draft = draft.with_rows(level, wanted)
                assert draft.sheets[level - 1].rows == wanted
        assert [draft.lines[index] for index in draft.text_lines] == others
        with suppress(Problem):
            assert parse_tower(draft.text).maps == draft.sketch.maps


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("#####  \n#P @# \n#####", "#####  \n#Pr@# \n#####"),
        ("#####\r\n\n#P @#\r\n\r\n#####\n", "#####\r\n\n#Pr@#\r\n\r\n#####\n"),
        ("#####\r#p.@#\r# . #\r#####\r", "#####\r#pr@#\r# . #\r#####\r"),
        ("＃＃＃＃＃\n＃Ｐ　＠＃\n＃＃＃＃＃", "＃＃＃＃＃\n＃Ｐr＠＃\n＃＃＃＃＃"),
        ("######\n#P  @##\n##   ?#\n ######", "######\n#Pr @##\n##   ?#\n ######"),
        ("#####\n#P @#\n#####\n\n#####\n# a #\n#####", "#####\n#Pr@#\n#####\n\n#####\n# a #\n#####"),
    ],
)
def test_a_tile_changes_one_character(before, after):
    assert paint(Draft(before), 1, (1, 2), "r").text == after


def test_a_row_that_comes_or_goes_leaves_the_other_lines_alone():
    draft = Draft("##### \n#P  #\r\n\n#  @#\t\n#####")
    rows = draft.sheets[0].rows
    assert draft.with_rows(1, with_row(rows, 1)).text == "##### \n#P  #\r\n#   #\r\n\n#  @#\t\n#####"
    assert draft.with_rows(1, without_row(rows, 2)).text == "##### \n#P  #\r\n\n#####"


def test_a_new_line_does_not_part_a_monster_from_its_traits():
    draft = Draft("monster 1 = Bat 1 1 1\n  swift\n####\n#P@#\n####").with_new_line("monster 2 = Rat 1 1 1")
    assert [monster.trait_words for monster in draft.sketch.legend.monsters] == [["swift"], []]
