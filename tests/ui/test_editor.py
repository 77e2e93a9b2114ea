"""The editor, from its keys."""

import os
import random
import stat
from pathlib import Path

import pytest

from mota.coach.quest_solver import QuestSolver
from mota.design.draft_file import STARTER
from mota.design.report import report_on
from mota.engine.legend import OWN_SYMBOLS
from mota.formats.towers import load_tower
from mota.progress import quietly
from tests.support.fixtures import FORK, hostile_hall, quest_text, saved_runs, write
from tests.support.paper import EVERYTHING
from tests.support.player import DOWN, END, ENTER, ESC, HOME, LEFT, RIGHT, UP, pasted

SAVE, UNDO, REDO, PLAY, FIND, PEN = "\x13", "\x15", "\x12", "\x10", "\x06", "\x04"
CLEAR = UNDO
SMALL = """# mine
health = 10
attack = 10
defence = 4
force = 12
monster 1 = Slime 14 7 3
########
#?1P?G@#
########
"""
FILE = Path("t.txt")


@pytest.fixture
def edit(launch):
    def opened(text=SMALL, **options):
        if text is not None:
            write(FILE, text)
        return launch("edit", FILE, **options)

    return opened


def words(editor):
    return " ".join(editor.prose.split())


def row_of(editor, label):
    return " ".join(next(row for row in editor.text.split("\n") if label in row).partition(label)[2].split())


def saved(editor):
    editor.press(SAVE).sees("Saved t.txt")
    return FILE.read_text()


def test_a_new_file_is_a_sound_quest_and_is_written_only_on_saving(edit):
    assert not edit(None).sees("(new)", "Nothing is unreachable").press(ESC).is_running
    assert not FILE.exists()
    assert saved(edit(None)) == STARTER.read_text()
    assert 0.5 < QuestSolver(load_tower(FILE)).best_score(quietly) < 1
    assert report_on(load_tower(FILE), quietly).findings == []


def test_the_chance_follows_each_change_and_each_undo(edit):
    editor = edit()
    assert row_of(editor, "Chance to win") == "55.6%"
    editor.press("#")
    assert (row_of(editor, "Chance to win"), row_of(editor, "Before")) == ("33.3%", "55.6%")
    assert "nothing lies behind the Slime at (1,2)" in words(editor)
    assert row_of(editor.press("g"), "Chance to win") == "100%"
    assert row_of(editor.press(UNDO + UNDO), "Chance to win") == "55.6%"
    assert "not saved" not in editor.text
    editor.press(UNDO).sees("nothing to undo").press(REDO + REDO).sees("100%", "not saved")
    assert saved(editor) == SMALL.replace("#?1", "#g1")
    editor.press(UNDO + "b" + REDO).sees("nothing to redo")


def test_keys_never_wait_and_no_stale_chance_is_shown(edit):
    editor = edit()
    editor.holds_jobs = True
    editor.press("g" + RIGHT + ".")
    assert row_of(editor, "Chance to win") == "..."
    assert len(editor.app.jobs) == 1
    assert saved(editor) == SMALL.replace("#?1", "#g ")
    editor.holds_jobs = False
    editor.sees("100%")


def test_the_cursor_tells_what_it_is_on_and_a_click_moves_it(edit):
    editor = edit(size=(120, 30)).press(RIGHT)
    editor.sees("(1,2) Slime", "hp 14 atk 7 def 3", "costs 3", "taken in 66.7% of the games")
    editor.click(*editor.find("-3")).press(RIGHT * 2).click(*editor.find("Level 1 of")).sees("(1,4)")
    editor.click(*editor.find("-3")).sees("(1,2)").press(END).sees("(1,6) stairs").press(HOME).sees("(1,1)")


def test_without_colour_the_cursor_shows_on_a_monster(edit, small_tiles):
    edit(abilities=EVERYTHING._replace(colour=False, pixels=False)).press(RIGHT).sees(" ?[]:)")


def test_the_pen_draws_lines_but_never_grows_the_map(edit):
    editor = edit("#######\n#P    #\n#    @#\n#######").press(RIGHT + "?" + PEN + RIGHT * 9 + ESC).press(DOWN + LEFT)
    assert saved(editor) == "#######\n#P????#\n#    @#\n#######"


def test_whole_rows_can_be_typed_and_pasted(edit):
    editor = edit("####\n#P@#\n####").press(":" + CLEAR + "#r..R@" + ENTER)
    editor.press(":" + CLEAR + pasted("#p") + ENTER).press(":" + CLEAR + "#%" + ENTER).sees("'%' cannot be a tile")
    assert saved(editor.press(ESC)) == "#######\n#r  R@#\n#P#####\n#######"
    assert saved(editor.press(UP + "_|" + DOWN + "-" + RIGHT * 2 + "\\")) == "#######\n#r  R@#\n#P ####\n#######"


def test_a_new_character_asks_for_its_line_and_one_undo_takes_both_back(edit):
    editor = edit().press("2").sees("monster 2 = Skeleton 20 9 4", "traits")
    editor.press(HOME + RIGHT * 12 + "Big " + END + " swift" + ENTER).sees("(1,1) Big Skeleton")
    assert saved(editor) == SMALL.replace("#?1", "#21").replace("3\n#", "3\nmonster 2 = Big Skeleton 20 9 4 swift\n#")
    assert saved(editor.press(UNDO).sees("Undone: a new tile, with the line")) == SMALL


@pytest.mark.parametrize(
    ("keys", "complaint"), [("x, luck 2", "cannot have 'luck'"), ("\tnhelth = 4", "unknown setting")]
)
def test_a_line_that_is_wrong_in_itself_is_refused_while_it_can_be_mended(edit, keys, complaint):
    assert saved(edit().press(keys + ENTER).sees(complaint).press(ESC)) == SMALL


def test_every_key_in_the_menu_does_the_same_outside_it(edit):
    keys = [action.key for action in edit().app.scenes[0].actions()]
    assert not set(keys) & set(OWN_SYMBOLS + "#P@?rgbRGB.")
    edit().press(ENTER + PLAY).sees("Trying out")


def test_tiles_can_be_picked_and_defined_from_a_list(edit):
    editor = edit().press("/" + END + ENTER).sees("(1,1) blue door")
    editor.press(RIGHT + "/" + DOWN + DOWN + ENTER).sees("relic x =").press(ENTER).sees("(1,2) Amulet")
    editor.press("=" + CLEAR + "relic x = Ring: ward 3" + ENTER).sees("(1,2) Ring", "+3 ward")


def test_numbers_are_adjusted_in_place_and_lines_changed_added_and_removed(edit):
    editor = edit().press(RIGHT + "\t").sees("A monster has a name").press(RIGHT + "++-]").sees("Slime 14 18 3")
    editor.press(UP + "x").sees("Line 5 is removed").press(UP + "[[").sees("defence = 0")
    editor.press("n" + "author = Me" + ENTER).press(HOME + "e" + "!" + ENTER)
    assert saved(editor).startswith(
        "# mine!\nhealth = 10\nattack = 10\ndefence = 0\nmonster 1 = Slime 14 18 3\nauthor = Me\n#"
    )


def test_floors_rows_and_columns_from_the_menu(edit):
    editor = edit().press(">").sees("top floor").press(ENTER).choose("New floor").sees("Level 2 of 2")
    editor.press(ENTER).choose("Insert a row").press(ENTER).choose("Remove this column")
    assert load_tower(write("u", saved(editor))).maps[1] == ("#######", "#P   @#", "#     #", "#######")
    editor.press('<"').sees("Level 2 of 3").press(">" + ENTER + "~").sees("Level 2 of 2", "removed")
    assert saved(editor.press("~")) == SMALL
    editor.press("~").sees("A tower needs at least one floor")


@pytest.mark.parametrize(("wanted", "health"), [("33", 1), ("55.6", 4), ("55,7%", 13), ("１００", 13)])
def test_one_key_sets_the_health_for_a_chance(edit, wanted, health):
    assert saved(
        edit()
        .press("%" + wanted + ENTER)
        .sees(f"Health {health} gives")
        .press(UNDO)
        .sees("line 2 is 'health = 10'")
        .press(REDO)
    ) == SMALL.replace("h = 10", f"h = {health}")


def test_the_health_is_set_for_the_tower_as_it_is_now_however_quick_the_keys(edit):
    edit().press("g%").press("100" + ENTER).sees("Health 4 gives 100%")


def test_a_chance_that_cannot_be_had_is_refused(edit):
    editor = edit(SMALL.replace("force = 12\n", "")).press("%60" + ENTER).sees("gives more than 55.6%")
    for wrong in "0", "101", "nan", "x":
        editor.press(ESC).press("%" + wrong + ENTER).sees("type a number above 0")
    edit(FORK).press("%").sees("no health to set")


def test_playing_comes_back_and_leaves_no_trace(edit, capsys):
    editor = edit().press(RIGHT * 3 + "g" + PLAY).sees("Trying out").press("ddd").sees("VICTORY")
    assert "new tower" not in editor.text
    editor.press("r").sees("Trying out").press("dp").sees("Demo").press("p").press("dq").sees("Editor", "not saved")
    assert (saved_runs(), editor.app.parting_words) == ([], [])


def test_findings_are_numbered_on_the_map_and_one_key_visits_them(edit):
    editor = edit(quest_text("P@#!", "!1P3@"), size=(120, 30))
    editor.press(FIND).sees("Level 2 of 2", "(1,4) Golem", "cannot be hurt")
    assert "the hero cannot hurt the Golem at (1,4)" in words(editor)
    assert words(editor).count("cannot hurt") == 1
    editor.press(FIND).sees("Level 1 of 2", "(1,4) Potion").press(FIND).sees("►   6 monster 2")


def test_a_tower_of_keys_has_the_chance_of_each_map(edit):
    editor = edit("######\n#P?R@#\n######\n---\n######\n#PrG@#\n######")
    assert row_of(editor, "Chance to clear") == "33.3%"
    assert "no luck gives enough keys" in words(editor.press(">"))
    editor.press(RIGHT + "1").sees("into a quest").press(ENTER).sees("Chance to win")


def test_a_tower_that_is_too_big_is_still_edited(edit, monkeypatch):
    monkeypatch.setattr("mota.solver.odds.Odds.__init__.__defaults__", (1000,))
    assert "#P.?" not in saved(edit("\n".join(hostile_hall())).sees("too big to solve", "scrolls").press(RIGHT + "r"))
    assert "#Pr?" in FILE.read_text()


@pytest.mark.parametrize(
    ("text", "sign", "mending"),
    [
        (SMALL.replace("#?1", "#?7"), "(1,2) 7, which no line defines", "1"),
        (SMALL.replace("@#\n####", "@#\n### "), "(2,3) empty", "#"),
        (SMALL.replace("#?1", "#?P"), "(1,3) start", LEFT + "1"),
        (SMALL.replace("force", "forse"), "►   5 forse = 12", "e" + CLEAR + "force = 12" + ENTER),
    ],
)
def test_a_broken_tower_shows_its_error_at_its_place_and_can_be_saved_and_mended(edit, text, sign, mending):
    editor = edit(text).sees("Error", sign)
    assert saved(editor.press(PLAY).sees("Mend the error first")) == text
    assert saved(editor.press(mending).sees("55.6%")) == SMALL


@pytest.mark.parametrize("text", ["", "health = 5\nattack = 1\n"])
def test_a_file_without_a_map(edit, text):
    editor = edit(text)
    if text:
        editor.sees("no map").press("\t" + "m")
    assert saved(editor.sees("Chance to win")).startswith(text)
    assert load_tower(FILE).is_quest


@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-8", "\n")])
def test_a_file_keeps_its_encoding_and_its_line_ends(edit, encoding, line_end):
    text = SMALL.replace("mine", "我的").replace("\n", line_end)
    FILE.write_bytes(text.encode(encoding))
    edit(None).press("g" + SAVE)
    assert FILE.read_bytes() == text.replace("#?1", "#g1").encode(encoding)


@pytest.mark.skipif(os.name == "nt", reason="links and modes")
def test_saving_keeps_a_link_and_the_permissions(edit):
    real = write("real.txt", SMALL)
    real.chmod(0o600)
    FILE.symlink_to(real)
    editor = edit(None).press("g" + SAVE)
    assert (FILE.is_symlink(), "#g1" in real.read_text(), stat.S_IMODE(real.stat().st_mode)) == (True, True, 0o600)
    real.chmod(0o400)
    editor.press("b" + SAVE).sees("Cannot write t.txt", "not saved").press(ENTER).choose("Save as").press(
        "copy.txt" + ENTER
    )
    assert ("#g1" in real.read_text(), "#b1" in Path("copy.txt").read_text()) == (True, True)


def test_a_save_that_fails_half_way_leaves_the_old_file_and_the_editor(edit, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    editor = edit().press("g")
    monkeypatch.setattr("os.fsync", full)
    editor.press(ESC).press(ENTER).sees("No space left", "not saved")
    assert (FILE.read_text(), [path.name for path in Path().glob("*t.txt*")]) == (SMALL, ["t.txt"])


@pytest.mark.parametrize(("answer", "is_running", "row"), [(0, False, "#g1"), (1, True, "#?1"), (2, False, "#?1")])
def test_leaving_with_unsaved_changes_asks(edit, answer, is_running, row):
    editor = edit().press("g" + ESC).sees("not saved.").press(DOWN * answer + ENTER)
    assert (editor.is_running, row in FILE.read_text(), Path("t.1.txt").exists()) == (is_running, True, False)


def test_after_a_signal_unsaved_changes_are_in_a_file_of_their_own(edit):
    editor = edit().press("g")
    editor.app.quit()
    assert (FILE.read_text(), Path("t.1.txt").read_text()) == (SMALL, SMALL.replace("#?1", "#g1"))
    assert editor.app.parting_words == ["Your unsaved changes are in t.1.txt"]


THEIRS = SMALL.replace("h = 10", "h = 16")


def test_a_change_by_another_program_is_read_and_can_be_undone(edit):
    editor = edit()
    write(FILE, "")  # caught half written
    editor.after(0.5)
    write(FILE, THEIRS)
    editor.sees("read again", "100%")
    assert "not saved" not in editor.text
    editor.press(UNDO).sees("55.6%", "not saved").press(UNDO).sees("nothing to undo")


@pytest.mark.parametrize("is_noticed_on_saving", [False, True])
@pytest.mark.parametrize("keeps_mine", [False, True])
def test_when_both_have_changed_it_asks_and_both_versions_are_kept(edit, keeps_mine, is_noticed_on_saving):
    editor = edit().press("g")
    write(FILE, THEIRS)
    editor.press(SAVE * is_noticed_on_saving).sees("Two versions")
    assert FILE.read_text() == THEIRS
    editor.press(DOWN * (not keeps_mine) + ENTER).sees("is kept in t.1.txt")
    mine = SMALL.replace("#?1", "#g1")
    assert [saved(editor), Path("t.1.txt").read_text()] == ([mine, THEIRS] if keeps_mine else [THEIRS, mine])


def test_the_question_can_be_put_off_until_saving(edit):
    editor = edit().press("g")
    write(FILE, THEIRS)
    assert "Two versions" not in editor.sees("Two versions").press(ESC).after(3).text
    editor.press(ESC).press(ENTER).sees("Two versions")
    assert FILE.read_text() == THEIRS


def test_a_file_that_turns_unreadable_or_goes_away_loses_nothing(edit):
    editor = edit()
    FILE.write_bytes(b"health \xff\xfe\xfd")
    editor.sees("Two versions").press(DOWN + ENTER).sees("not UTF-8").press(SAVE + ENTER)
    assert (FILE.read_text(), Path("t.1.txt").read_bytes()) == (SMALL, b"health \xff\xfe\xfd")
    FILE.unlink()
    assert saved(editor.sees("gone from the disk", "not saved")) == SMALL


def test_a_file_that_cannot_be_edited_is_refused_before_the_screen_opens(mota):
    FILE.write_bytes(b"\xff\xfd")
    assert [mota("edit", path).returncode for path in (FILE, ".")] == [2, 2]


def test_text_from_the_file_sends_no_control_codes(edit):
    editor = edit("# \x1b[2J\x07\n" + SMALL.replace("#?1", "#\x1b1").replace("Slime", "S\x1b]0;x"), size=(120, 30))
    for keys in "", RIGHT, "\t", HOME, "e":
        assert all(char.isprintable() or char == "\n" for char in editor.press(keys).text)


@pytest.mark.parametrize(("language", "size"), [("en", (80, 24)), ("zh", (120, 30)), ("en", (170, 48))])
def test_whatever_is_pressed_undo_leads_back_to_the_file(edit, monkeypatch, language, size):
    monkeypatch.setenv("MOTA_LANG", language)
    dice = random.Random(str(size))
    keys = [
        *"##..P@?rR1!x7/=:_|^~<>\t\t%+-]enc中",
        *[UP, DOWN, LEFT, RIGHT, ENTER] * 4,
        PEN,
        FIND,
        UNDO,
        REDO,
        END,
        HOME,
    ]
    editor = edit(size=size)
    scene = editor.app.scenes[0]
    for _ in range(400):
        assert editor.press(dice.choice(keys)).text
        if scene.menu.is_open and dice.random() < 0.5:
            editor.press(DOWN * dice.randrange(10) + ENTER)
    while scene.desk.undo():
        pass
    assert scene.desk.draft.text == SMALL
