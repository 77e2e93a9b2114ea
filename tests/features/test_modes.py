"""What the game switches on in a terminal, and that it always switches it off."""

import re
import shlex
import signal
import subprocess
import sys
import termios

import pytest

from tests.support.fixtures import FORK, write
from tests.support.terminal import MOTA

MODES = {1000, 1006, 2004}
ALTERNATE_SCREEN, CURSOR = 1049, 25


def modes(game):
    """The private modes that are on."""
    switched_on = set()
    for numbers, action in re.findall(rb"\x1b\[\?([\d;]+)([hl])", game.output):
        switch = switched_on.update if action == b"h" else switched_on.difference_update
        switch(map(int, numbers.split(b";")))
    return switched_on


def has_flow_control(game):
    return bool(termios.tcgetattr(game.process.child_fd)[0] & termios.IXON)


def is_restored(game):
    return modes(game) & {*MODES, ALTERNATE_SCREEN, CURSOR} == {CURSOR} and has_flow_control(game)


@pytest.mark.parametrize(
    ("ending", "status"), [("q", 0), ("\x03", 130), ("\x1c", 131), (signal.SIGTERM, 143), (signal.SIGHUP, 129)]
)
def test_every_way_out_restores_the_terminal(launch, ending, status):
    game = launch("play").sees_moves(0)
    assert modes(game) >= MODES
    if isinstance(ending, str):
        game.press(ending)
    else:
        game.process.kill(ending)
    assert game.exit_status() == status
    assert is_restored(game)


def test_so_does_a_crash(launch):
    script = "from mota.ui.launch import launch; launch(lambda app: int('x'))"
    game = launch(program=[sys.executable, "-c", script]).sees("ValueError")
    assert b"2004h" in game.output
    assert is_restored(game)


def test_ctrl_z_restores_it_until_fg(launch):
    shell = launch(program=["sh", "-i"], env={"PS1": "shell> ", "ENV": None}).sees("shell>")
    shell.press(f"{shlex.join(MOTA)} play\r").sees_moves(0)
    for moves, command in enumerate(["fg", "bg; sleep 0.2; fg"], 1):
        shell.screen.reset()
        shell.press("\x1a").sees("shell>")
        assert is_restored(shell)
        shell.press(command + "\r").sees("MAGIC TOWER").press("\x13a").sees_moves(moves)
        assert modes(shell) >= {*MODES, ALTERNATE_SCREEN}


def test_ctrl_s_does_not_freeze_the_screen(launch):
    launch("play").sees_moves(0).press("\x13w").sees_moves(1)


def test_ctrl_l_redraws(launch):
    game = launch().sees("Classic tower", "quit")
    before = game.text
    game.screen.cursor_position(9, 1)
    game.screen.draw("Broadcast message from root")
    game.press("\x0c").until(lambda: game.text == before)


@pytest.mark.parametrize("term", ["vt100", "vt220"])
def test_dec_terminals_are_sent_no_modes(launch, term):
    game = launch("play", env={"TERM": term}).sees_moves(0).press("\x0cq")
    assert game.exit_status() == 0
    assert not re.search(rb"\?(1000|1006|2004)", game.output)


def test_vte_is_no_dec_terminal(launch, tmp_path):
    entry = write("vte.ti", "vte-256color|VTE terminal,\n\tuse=xterm-256color,\n")
    subprocess.run(["tic", "-o", tmp_path, entry], check=True)
    game = launch("play", env={"TERM": "vte-256color", "TERMINFO": str(tmp_path), "MOTA_LANG": "zh"})
    assert modes(game.sees("魔塔", "░")) >= MODES


def test_a_click_beyond_column_223_where_terminfo_has_only_the_old_mouse(launch, small_tiles):
    game = launch("play", "--tower", write("t", FORK), env={"TERM": "screen"}, size=(500, 24))
    x, y = game.find("g▐R")
    assert x > 223
    assert modes(game) >= MODES
    game.click(x, y).sees_moves(2)
