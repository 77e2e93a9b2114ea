"""The editor, from its keys."""

import random

import pytest

from mota.coach.solvers import solver_for
from mota.design.draft_file import STARTER
from mota.design.report import report_on
from mota.engine.legend import OWN_SYMBOLS
from mota.formats.towers import load_tower
from tests.support.editing import CLEAR, FILE, FIND, PEN, PLAY, REDO, SMALL, UNDO, row_of, saved, words
from tests.support.fixtures import FORK, hostile_hall, quest_text, saved_runs, walled, write
from tests.support.paper import EVERYTHING
from tests.support.player import DOWN, END, ENTER, ESC, HOME, LEFT, RIGHT, UP, pasted


def test_a_new_file_is_a_sound_quest_and_is_written_only_on_saving(edit):
    assert not edit(None).choose("Start a quest").sees("(new)", "Nothing is unreachable").press(ESC).is_running
    assert not FILE.exists()
    assert saved(edit(None).press(ESC)) == STARTER.read_text()
    assert 0.5 < solver_for(load_tower(FILE)).best_score() < 1
    assert report_on(load_tower(FILE)).findings == []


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
    editor.click(*editor.find("-3")).press(RIGHT * 2).click(*editor.find("Floor 1 of")).sees("(1,4)")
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
    editor = edit().press(">").sees("top floor").press(ENTER).choose("New floor").sees("Floor 2 of 2")
    editor.press(ENTER).choose("Insert a row").press(ENTER).choose("Remove this column")
    assert load_tower(write("u", saved(editor))).maps[1] == ("#######", "#P   @#", "#     #", "#######")
    editor.press('<"').sees("Floor 2 of 3").press(">" + ENTER + "~").sees("Floor 2 of 2", "removed")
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
    editor.press(FIND).sees("Floor 2 of 2", "(1,4) Golem", "cannot be hurt")
    assert "the hero cannot hurt the Golem at (1,4)" in words(editor)
    assert words(editor).count("cannot hurt") == 1
    editor.press(FIND).sees("Floor 1 of 2", "(1,4) Potion").press(FIND).sees("►   6 monster 2")


def test_a_tower_of_keys_has_the_chance_of_each_map(edit):
    editor = edit("######\n#P?R@#\n######\n---\n######\n#PrG@#\n######")
    assert row_of(editor, "Chance to clear") == "33.3%"
    assert "no luck gives enough keys" in words(editor.press(">"))
    editor.press(RIGHT + "1").sees("into a quest").press(ENTER).sees("Chance to win")


def test_a_tower_that_is_too_big_is_still_edited(edit, monkeypatch):
    monkeypatch.setattr("mota.solver.odds.Odds.__init__.__defaults__", (1000,))
    assert "#P.?" not in saved(edit("\n".join(hostile_hall())).sees("Too big to solve", "scrolls").press(RIGHT + "r"))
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
    else:
        editor.choose("Start a quest")
    assert saved(editor.sees("Par, proved" if text else "Chance to win")).startswith(text)
    assert load_tower(FILE).is_quest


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
    while scene.document.undo():
        pass
    assert scene.document.draft.text == SMALL


def test_ctrl_f_also_goes_to_a_finding_where_it_arrives(edit):
    edit(quest_text("P@#!")).press("\x06").sees("(1,4) Potion")


@pytest.mark.parametrize("line", ["monster 2 = 蝙蝠　12　8　4", "item ! = A\u00a0B 1 0 0", "# 👩\u200d👩\u200d👧"])
@pytest.mark.parametrize("way", [str, pasted])
def test_typing_gives_the_same_as_pasting(edit, line, way):
    assert f"\n{line}\n" in saved(edit().press("\tn").press(way(line)).press(ENTER))


def test_the_punctuation_of_an_input_method_draws_and_turns_pages(edit):
    editor = edit().press("。" + RIGHT + "？^").sees("Floor 2 of 2").press("《").sees("Floor 1 of 2")
    assert "\n# ?P?G@#\n" in saved(editor)


def test_the_caret_follows_what_is_typed(edit):
    editor = edit(size=(100, 30)).press("\tn")
    y, x = editor.frame.caret
    assert editor.press("a蝙蝠" + LEFT).frame.caret == (y, x + 3)
    assert (editor.cells[y][x + 3][0], editor.press(ESC).frame.caret) == ("蝠", None)


@pytest.mark.parametrize("opening", ["", ":"])
@pytest.mark.parametrize("way", [pasted, str], ids=["marked", "as on Windows"])
@pytest.mark.parametrize(
    ("rows", "drawn"),
    [
        ("#r..R#\r#?.P@#\r", "######\n#r  R#\n#? P@#\n######"),
        ("  #####\r  #@rP#\r  #####", "#####\n#@rP#\n#####"),
    ],
)
def test_pasted_rows_are_drawn_as_rows(edit, opening, way, rows, drawn):
    editor = edit("####\n#P@#\n####").press(opening).press(way(rows)).sees("replaced")
    assert (saved(editor), saved(editor.press(UNDO))) == (drawn, "####\n#P@#\n####")


def test_pasted_words_are_not_drawn(edit):
    assert saved(edit().press(pasted("see you\rsoon")).sees("ignored")) == SMALL


def test_the_costs_upstairs_are_for_the_hero_who_arrives_there(edit):
    editor = edit(quest_text("P[@", "1P@")).press(">").sees("(1,1) Slime", "costs 1 ")
    editor.press("<" + RIGHT + "." + ">" + LEFT).sees("costs 3 ")


@pytest.mark.parametrize("boss", "13")
def test_of_a_quest_that_is_too_big_it_says_what_is_known_and_no_more(edit, too_big, boss):
    text = "health = 30\nattack = 10\nitem ! = Potion 1 0 0\nmonster 1 = Slime 14 7 3\n"
    text += "monster 3 = Golem 9 9 10\n" * (boss == "3") + "\n".join([*walled(*too_big), "---", *walled(f"P{boss}@")])
    told = words(edit(text, size=(120, 36)).at_rest())
    assert ("cannot hurt the Golem" in told, "on floor 1 it passes the limit" in told) == (boss == "3", boss == "1")
    assert "Nothing is unreachable" not in told


def test_a_wrapped_trait_is_told_as_one(edit):
    edit(SMALL.replace("7 3", "7 3\n  swift")).press(RIGHT).sees("costs 6").press("\t" + DOWN).sees("monster above")
