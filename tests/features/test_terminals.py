"""Rough conditions that do not depend on the screen."""

import os
import resource
import sys
from pathlib import Path

import pytest

from mota.formats.runs import load_run, parse_run
from mota.ui.kit.theme import HALF_BLOCKS
from tests.support.fixtures import FORK, HALLWAY, VECTORS, quest_text, saved_runs, write
from tests.support.player import DOWN, END, ENTER, HOME, LEFT, RIGHT, UP
from tests.support.terminal import MOTA


def backgrounds(game):
    return {char.bg for row in game.screen.buffer.values() for char in row.values()}


@pytest.mark.parametrize(
    "keys",
    [
        UP + LEFT + DOWN + RIGHT,
        "\x1bOA\x1bOD\x1bOB\x1bOC",
        "8426",
        "\x1bOx\x1bOt\x1bOr\x1bOv",
        "WASD",
        "khjl",
        "ｗａＳｄ",
    ],
    ids=["CSI", "SS3", "digits", "keypad", "Caps Lock", "vi", "full-width"],
)
def test_every_way_to_move(launch, keys):
    launch("play").sees_moves(0).press(keys).sees_moves(4)
    assert [load_run(path).letters for path in saved_runs()] == ["WASD"]


@pytest.mark.parametrize(
    ("term", "cause"),
    [(None, "TERM is not set"), ("nonesuch", "try TERM=xterm-256color"), ("dumb", "cannot move its cursor")],
)
def test_an_unusable_terminal_is_named_and_other_commands_work(launch, term, cause):
    assert launch(env={"TERM": term}, size=(200, 24)).sees(cause, "mota plain").exit_status() == 2
    assert launch("stats", env={"TERM": term}).sees("Towers won").exit_status() == 0


@pytest.mark.parametrize("redirection", ["</dev/null", ">/dev/null"])
def test_redirected_input_or_output(launch, redirection):
    game = launch(*MOTA, program=["sh", "-c", f'"$@" {redirection}', "sh"], size=(200, 24))
    assert game.sees("not a terminal", "mota plain").exit_status() == 2


def test_a_python_without_curses(launch):
    program = [sys.executable, "-c", "import sys; sys.modules['curses'] = None; import mota.__main__"]
    assert launch(program=program, size=(200, 24)).sees("no curses module", "mota plain").exit_status() == 2
    assert launch("plain", "--seed", 1, program=program).sees("You keep 0").press("\x03").exit_status() == 130


def test_a_small_window_from_the_start_pauses_the_demo(launch):
    game = launch("demo", size=(60, 20)).sees("Needs 80x24", "60x20")
    assert game.is_silent(1)
    game.resize(80, 24).sees_moves(0).sees_moves(3)


def test_the_bottom_right_cell_is_drawn(launch):
    script = (
        "import mota.ui.launch as ui; from mota.ui.kit.scene import Scene\n"
        "class Corner(Scene):\n"
        "    def render(self, frame): frame.put(23, 77, 'END')\n"
        "ui.launch(Corner)"
    )
    assert launch(program=[sys.executable, "-c", script]).sees("END").find("END") == (77, 23)


@pytest.mark.parametrize("env", [{"NO_COLOR": "1"}, {"TERM": "vt100"}])
def test_without_colour_the_glyphs_tell_everything_apart(launch, small_tiles, env):
    game = launch("play", "--tower", write("t", "###########\n#PrgbRGB?@#\n###########"), env=env).sees("quit")
    x, y = game.find(":)")
    row = game.text.split("\n")[y]
    assert len({row[at : at + 2] for at in range(x - 2, x + 18, 2)}) == 10
    assert backgrounds(game) == {"default"}


def test_text_keeps_the_terminals_own_background_and_ink(launch):
    game = launch("play").sees("Attempt 1")
    x, y = game.find("Attempt 1")
    assert game.screen.buffer[y][x][1:3] == ("default", "default")
    assert game.screen.buffer[1][0].bg == "default"


def test_a_locale_that_is_not_installed(launch):
    assert launch("play", env={"LANG": "zh_XX.UTF-8"}).sees("Floor 1").output.isascii()


def test_one_category_that_is_not_installed_spares_the_others(launch):
    launch("play", env={"LC_TIME": "xx_XX.UTF-8", "LANGUAGE": "zh_CN:en"}).sees("魔塔", "░")


@pytest.mark.parametrize("settings", ["{}", '{"colour_blind": true}'])
def test_with_8_colours_no_pale_ink_lies_on_the_terminals_own_background(launch, home, settings):
    write(home / "settings.json", settings)
    game = (
        launch("play", "--tower", write("t", FORK), env={"TERM": "xterm"})
        .sees_moves(0)
        .press("i")
        .sees("Use assistance?")
        .press(ENTER)
        .sees("Hint:")
    )
    inks = {char.fg for row in game.screen.snapshot() for char in row if char.bg == "default" and char.data != " "}
    assert inks <= {"default", "red", "blue", "magenta"}


def test_chinese_keeps_the_columns(launch):
    def map_and_panel(language, sign):
        game = launch("play", env={"MOTA_LANG": language}).sees(sign, "Q ")
        game.until(game.is_silent)
        return {(y, x) for y, row in game.screen.buffer.items() for x, char in row.items() if char.data == "▐"}

    assert map_and_panel("zh", "59.6%") == map_and_panel("en", "59.6%")


def test_settings_are_remembered(launch):
    game = launch().choose("More", "Settings").sees("Language", "Q back")
    usual = backgrounds(game)
    game.choose("Colour-blind palette", "ASCII only").sees("[R").press(HOME + ENTER).sees("语言", "返回")
    chosen = backgrounds(game)
    assert len(chosen - usual) >= 3
    assert backgrounds(launch("play").sees("魔塔", "[R", "####", "退出")) >= chosen - usual
    launch("play", env={"MOTA_LANG": "en"}).sees("Floor 1")


def test_a_towers_name_stays_text(launch):
    game = launch("play", "--tower", write("t", "name = a\x1b]0;title\x07\x9b31m\u202eb\n" + HALLWAY)).sees("Floor 1")
    assert "a?]0;title??31m?b" in game.text


def test_a_key_held_through_a_walk_leaves_nothing_moving(launch):
    game = launch("play", "--seed", 1).sees_moves(0).press("c" + "a" * 300).sees_moves(302)
    game.until(game.is_silent)
    assert game.moves() == 302


def test_on_a_full_disk_the_game_goes_on_and_ctrl_c_prints_the_run(launch):
    def no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    game = launch("play", "--seed", 7, prepare=no_room, env={"PYTHONDONTWRITEBYTECODE": "1"}).sees_moves(0)
    assert game.press("wd").sees("Not saved: File too large").sees_moves(2).press("\x03").exit_status() == 130
    printed = game.output.decode().partition("mota resume.")[2]
    assert parse_run(printed)[1:3] == (7, "WD")


@pytest.fixture
def unsaved(launch):
    game = launch("play", env={"MOTA_HOME": str(write("file", "") / "below")}).sees_moves(0)
    return game.press("wdo").sees("Not saved").sees_moves(2).press("q").sees("This run is not saved")


def test_quitting_an_unsaved_run_can_wait_for_the_disk(unsaved):
    unsaved.press("q").sees_moves(2).press("q" + ENTER).sees("Tried 2 times")
    os.unlink("file")
    assert unsaved.press(ENTER).exit_status() == 0
    assert [load_run(path).letters for path in Path("file/below/runs").iterdir()] == ["WD"]


def test_an_unsaved_run_can_be_kept_elsewhere(unsaved):
    unsaved.press(DOWN + ENTER).sees("Type the path").press("file" + ENTER).sees("already exists")
    assert unsaved.press("2" + ENTER).sees("The run is saved").press(ENTER).exit_status() == 0
    assert (load_run("file2").letters, list(Path().glob("*.run"))) == ("WD", [])


def test_giving_up_an_unsaved_run_is_no_success(unsaved):
    assert (unsaved.press(END + ENTER).exit_status(), list(Path().glob("*.run"))) == (2, [])


def test_a_signal_rescues_an_unsaved_run(unsaved):
    unsaved.process.terminate()
    unsaved.exit_status()
    (copy,) = Path().glob("*.run")
    assert (load_run(copy).letters, copy.name.encode() in unsaved.output) == ("WD", True)


def test_an_answer_is_written_once_its_folder_allows_without_a_move(launch):
    game = launch("resume", VECTORS / "climb.in", "--out", write("out", "")).sees("done, not written")
    os.unlink("out")
    game.sees("done: small.ans")
    assert load_run("out/small.ans").last_state().level == 2


@pytest.mark.parametrize(("column", "has_pixels"), [(2, True), (3, False)])
def test_a_terminal_that_draws_half_blocks_wide_gets_none(launch, column, has_pixels):
    game = launch("play", size=(160, 45)).sees("59.6%")
    assert b"\x1b[6n" in game.output
    game.press(f"\x1b[1;{column}Rw").sees_moves(1).until(game.is_silent)
    assert bool(set(HALF_BLOCKS) & set(game.text)) is has_pixels
    assert [load_run(path).letters for path in saved_runs()] == ["W"]


def test_what_is_redrawn_in_parts_is_what_a_full_redraw_shows(launch):
    game = launch(
        "play",
        "--tower",
        write("q", quest_text(("!2P?R1)@", "3#G#####", "[4 #####"))),
        size=(160, 45),
        env={"MOTA_LANG": "zh"},
    ).sees("登顶胜率")
    for keys in ("c", "g\t", "\r", "c\r", "\x1b"):
        game.press(keys).until(lambda: game.is_silent(0.3))

    def picture():
        return [[(char.data, char.bg, char.data != " " and char.fg) for char in row] for row in game.screen.snapshot()]

    in_parts = picture()
    game.press("\x0c").until(lambda: game.read(0.1)).until(game.is_silent)
    assert picture() == in_parts
