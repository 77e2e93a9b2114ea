"""Making a castle in the editor."""

import pytest

from mota.coach import health_solver, searching
from mota.design import obstacles
from mota.design.draft import Draft
from mota.design.draft_file import CASTLE_STARTER
from mota.design.report import report_on
from mota.formats.runs import Run
from mota.formats.towers import load_tower, parse_tower
from mota.ui.board.layout import SMALLEST_IN_PIXELS, window_for_pixels
from mota.ui.tower.view import extent
from tests.support.castles import SMITHY
from tests.support.editing import FILE, PLAY, UNDO, saved
from tests.support.fixtures import ROOT, final_health, quest_text, write
from tests.support.player import DOWN, END, ENTER, ESC, LEFT, RIGHT, UP, pasted, words

CASTLE = "stairs = both\n"


@pytest.fixture(autouse=True)
def fresh_solvers():
    obstacles._health_solver.cache_clear()
    yield
    obstacles._health_solver.cache_clear()


def maps(editor):
    return [sheet.rows[1:-1] for sheet in editor.app.scenes[0].document.draft.sheets]


def test_a_new_file_can_start_as_a_castle(edit):
    editor = edit(None).choose("Start a castle").sees("(new)", "Par, proved", "Least health that wins")
    editor.press(UNDO).sees("nothing to undo")
    assert saved(editor) == CASTLE_STARTER.read_text()
    report = report_on(load_tower(FILE))
    assert report.findings == []
    assert any(
        later.way.level < each.way.level
        for each, later in zip(report.route.taken, report.route.taken[1:], strict=False)
    )


def test_floors_get_the_right_way_in_however_they_come_and_go(edit):
    editor = edit(CASTLE + quest_text("P1@")).press('"').press("^")
    assert maps(editor) == [("#P1@#",), ("#<1@#",), ("#< @#",)]
    assert maps(editor.press("<<~")) == [("#P1@#",), ("#< @#",)]
    assert maps(editor.press(">p")) == [("#P1@#",), ("# <@#",)]
    assert maps(editor.press(LEFT + "@"))[1] == ("#@< #",)
    assert maps(editor.press(pasted("#P2@#")))[1] == ("#<2@#",)
    assert "Error" not in editor.at_rest().text


def test_a_quest_becomes_a_castle_with_one_line(edit):
    editor = edit(quest_text("P@", "P@")).press("\tn" + CASTLE.strip() + ENTER).sees("Par, proved")
    assert maps(editor) == [("#P@#",), ("#<@#",)]


def test_shops_and_gold_are_defined_like_any_tile(edit):
    editor = (
        edit(CASTLE + quest_text("P   2@")).press(RIGHT + "$").sees("Purse: gold 10", "gold 5: it gives").press(ENTER)
    )
    editor.press(UP + "/").choose("A new shop...").sees("shop a = Smith").press(ENTER).sees("purchases on the route: 1")
    editor.press(DOWN + RIGHT + "5").sees("Skeleton 20 9 4 gold 5").press(ESC)
    assert load_tower(write("copy", saved(editor))).legend.shops[0].cost == 10
    assert "shop" not in edit(quest_text("P@")).press("/").text


def test_par_comes_from_the_quick_search_first_and_the_panel_says_which(edit, monkeypatch):
    monkeypatch.setattr(health_solver, "QUICK", 1e-9)
    editor = edit("route = DDAASDDAATSDDDDDD\n" + SMITHY, holds_jobs=True)
    labels = []
    for _ in range(12):
        for job in editor.app.jobs:
            job._run()
        labels += [
            label for label in ("quick search", "full search", "proved") if f"Par, {label}" in editor.press("").text
        ]
    assert list(dict.fromkeys(labels)) == ["quick search", "proved"]


def test_par_follows_each_change(edit):
    editor = edit(CASTLE + quest_text("P1@")).sees("Par, proved")
    assert "Par, proved 27" in words(editor)
    told = words(editor.press(RIGHT + "2").at_rest())
    assert ("Par, proved 22" in told, "Par before 27" in told) == (True, True)


def test_the_author_steps_through_the_best_route_and_keeps_it(edit):
    editor = edit(SMITHY).sees("Par, proved").press("&").sees("Step 1 of 5", "ends with 21", "Slime: 3 health » +10")
    editor.press(RIGHT + DOWN).sees("Step 3 of 5", "Floor 2 of 2", "Healer: 5 gold")
    assert ("3 Healer $5 2" in words(editor), "4 Ogre -35 2" in words(editor)) == (True, True)
    editor.press(LEFT + ENTER).sees("Editor", "(1,2) Slime", "step 2 of the route, for 3 health")
    editor.press("&" + END + "k").sees("The route is in the file")
    tower = parse_tower(saved(editor))
    assert final_health(Run(tower, 1, tower.route)) == 21
    edit(CASTLE + quest_text("P3@")).at_rest().press("&").sees("No route is known")


@pytest.mark.parametrize(("spare", "health"), [("0", 20), ("15", 35), ("１５", 35)])
def test_percent_sets_the_health_so_much_above_the_least_that_wins(edit, spare, health):
    editor = edit(SMITHY.replace("health = 40", "health = 3")).press("%").sees("to spare,", "that wins is 20")
    editor.press("-1" + ENTER).sees("type a whole number").press("\x15" + spare + ENTER).sees(f"starts with {health}")
    assert saved(editor) == SMITHY.replace("health = 40", f"health = {health}")


def test_percent_says_so_if_no_health_wins(edit):
    edit(CASTLE + quest_text("P3@")).press("%").sees("o starting health wins")


def test_a_least_health_that_is_not_proved_comes_with_its_route(edit, monkeypatch):
    proved = obstacles.least_that_wins(parse_tower(SMITHY))
    for module in "analyst", "tuning":
        monkeypatch.setattr(f"mota.ui.editor.{module}.least_that_wins", lambda tower: proved._replace(is_proved=False))
    editor = edit(SMITHY).sees("Least known to win").press("%").sees("known to win is 20").press("0" + ENTER)
    assert Draft(saved(editor)).route_health == 1


def test_a_win_in_a_trial_can_be_kept_as_the_route(edit):
    def win(editor, keys):
        editor.press(PLAY)
        for key in keys:
            editor.press(key).after(1)
        assert "Share this" not in editor.sees("VICTORY", "back to the editor").text
        return editor

    editor = edit(CASTLE + quest_text("!1P@"))
    win(editor, "d" + ENTER).press("q").sees("You won with 30 health").choose("Keep it")
    assert "route = D\n" in saved(editor)
    assert "A winning route" not in win(editor, "d" + ENTER).press("q").at_rest().text
    win(editor, "aaddd" + ENTER).press("r").at_rest().press("q").sees("You won with 42 health").choose("Keep it")
    assert (saved(editor).count("route"), parse_tower(saved(editor)).route) == (1, "AADDD")


def test_a_long_route_takes_several_lines_in_order():
    draft = Draft(SMITHY).with_route("W" * 200).with_route("A" * 70 + "S" * 70 + "D")
    assert draft.tower == parse_tower(SMITHY)._replace(route="A" * 70 + "S" * 70 + "D")


@pytest.mark.parametrize(
    ("floors", "free"),
    [
        (["P[[1@"], [(1, (1, 4))]),
        (["P[1@"], []),
        (["P[2[@", "<1@"], [(2, (1, 2))]),
        ([("P[1@", "#2##", "#[##")], []),
        ([("P2[[2 #", "2####1#", "      @")], []),
    ],
    ids=["on the way", "one point short", "on the floor below", "a detour", "a way round"],
)
def test_a_gate_that_is_free_for_anyone_who_gets_there_is_a_finding(floors, free):
    findings = report_on(parse_tower(CASTLE + quest_text(*floors, health=99))).findings
    assert [(each.level, each.cells[0]) for each in findings if "costs nothing" in each.text] == free


def test_a_shop_that_the_route_never_buys_from_is_a_finding():
    findings = [each.sentence for each in report_on(parse_tower(SMITHY)).findings]
    assert findings == [
        "Floor 1: best play never takes the Purse at (1,5).",
        "Floor 1: best play never buys from the Smith at (1,7).",
    ]


@pytest.mark.parametrize("name", ["castles/mill.txt", "starter.txt", "classic.txt"])
@pytest.mark.parametrize("more", [(0, 0), (1, 1), (9, 0), (0, 5), (30, 2), (-1, 0), (0, -1)])
def test_the_editor_has_pixel_art_wherever_play_has(launch, name, more):
    path = write("t", (ROOT / "mota" / "towers" / name).read_text())
    width, height = window_for_pixels(extent(load_tower(path)))
    size = max(80, width + more[0]), max(24, height + more[1])
    in_play = launch("play", path, size=size, holds_jobs=True).app.scenes[-1].view.look.size
    editor = launch("edit", path, size=size, holds_jobs=True)
    for keys in "", UP, DOWN * 40 + RIGHT * 40:
        view = editor.press(keys).app.scenes[-1]._map_page._viewport
        row, col = editor.app.scenes[-1].document.place.cell
        assert (row in view.rows, col in view.cols, editor.text != "") == (True, True, True)
        assert view.tile >= SMALLEST_IN_PIXELS or in_play < SMALLEST_IN_PIXELS


@pytest.mark.parametrize(("row", "is_free"), [("P1@", True), ("CP1@", False)])
def test_a_monster_is_not_free_while_a_banner_gives_it_a_strike(row, is_free):
    tower = parse_tower(CASTLE + "haste = 1\nmonster C = Captain 99 8 4 banner\n" + quest_text(row))
    assert any("costs nothing" in each.text for each in report_on(tower).findings) is is_free


def test_the_least_health_is_not_called_proved_if_a_search_was_cut_short(monkeypatch):
    tower = parse_tower(SMITHY)
    assert obstacles.least_that_wins(tower)[:2] == (20, True)
    searched = searching.searched
    monkeypatch.setattr(
        searching, "searched", lambda *given, **named: searched(*given, **named)._replace(is_proved=False)
    )
    assert obstacles.least_that_wins(tower)[:2] == (20, False)


def test_percent_replaces_a_route_that_it_would_spoil(edit):
    text = "route = DD\n" + CASTLE + quest_text(("P2@", "   "))
    editor = edit(text).sees("Least health that wins").press("%0" + ENTER).sees("a new route")
    assert (Draft(saved(editor)).route_health, load_tower(FILE).route) == (1, "SDDW")


def test_a_spoilt_route_is_the_first_finding_and_ctrl_n_goes_to_its_line(edit):
    editor = edit(SMITHY.replace("rise = 2", "rise = 2\nroute = W")).at_rest().sees("1 The route in the file")
    editor.press("\x0e").sees("The best moves that you know")


def test_a_shop_that_nobody_can_reach_is_named():
    tower = parse_tower(CASTLE + "shop h = Healer: health 1, cost 1\n" + quest_text("h 3P@"))
    assert "So nobody can reach the Healer at (1,1)." in report_on(tower).findings[0].text
