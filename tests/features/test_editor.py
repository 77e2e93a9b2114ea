"""The editor on a real terminal, which could take the Ctrl keys for itself, and which can be closed."""

import os
import shlex
import signal
import subprocess
import time
from pathlib import Path

import pytest

from mota.design.draft_file import STARTER
from mota.formats.runs import load_run
from tests.support.fixtures import FORK, write
from tests.support.player import ENTER, ESC, HOME, LEFT
from tests.support.terminal import MOTA, PATIENCE

# Each write takes long enough for a second signal to land in it.
WITH_A_SLOW_DISK = """
import os, sys, time
from mota.cli import main
os.fsync = lambda file: time.sleep(0.1)
sys.exit(main())
"""


def test_ctrl_keys_arrive(launch):
    editor = launch("edit", "new.txt").choose("Start a quest").sees("77.8%")
    editor.press("#\x15").sees("Undone").press("\x12").sees("Redone").press("\x04").sees("lift the pen")
    editor.press("\x04\x15").sees("77.8%").press("\x0e").sees("no findings").press("\x10").sees("Trying out")
    editor.press("q").sees("Editor").press("\x13").sees("Saved new.txt")
    assert Path("new.txt").read_text() == STARTER.read_text()


def test_the_terminals_cursor_is_at_the_caret_and_otherwise_hidden(launch):
    editor = launch("edit", "new.txt").choose("Start a quest").sees("77.8%").press("\tn").sees("A new line")
    x, y = editor.press("xyz" + LEFT).find("xyz")
    cursor = editor.screen.cursor
    editor.until(lambda: (cursor.x, cursor.y, cursor.hidden) == (x + 2, y, False), "the cursor at the caret")
    editor.press(ESC).until(lambda: cursor.hidden, "the cursor to go")


def in_a_shell(launch, *command):
    """A shell sends its own SIGHUP when the window closes, after the terminal has already failed."""
    shell = launch(program=["bash", "--norc", "-i"], env={"PS1": "shell> ", "HISTFILE": os.devnull}).sees("shell>")
    return shell.press(shlex.join(command) + ENTER)


def close_the_window(shell, game):
    shell.process.ptyproc.fileobj.close()


def ctrl_c_again_and_again(shell, game):
    for _ in range(8):
        shell.press("\x03")
        time.sleep(0.03)


def kill(shell, game):
    os.kill(game, signal.SIGKILL)


def end(shell, ending):
    """Returns once the game has gone."""
    game = os.tcgetpgrp(shell.process.child_fd)
    ending(shell, game)
    deadline = time.monotonic() + PATIENCE
    while subprocess.run(["ps", "-o", "stat=", "-p", str(game)], capture_output=True).stdout.strip()[:1] not in b"Z":
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.mark.parametrize("ending", [close_the_window, ctrl_c_again_and_again, kill])
def test_no_ending_loses_a_change(launch, ending):
    end(
        in_a_shell(launch, *MOTA, "edit", "t.txt")
        .choose("Start a quest")
        .sees("77.8%")
        .press(HOME + "b")
        .sees("not saved"),
        ending,
    )
    launch("edit", "t.txt").sees("Unsaved changes").press(ENTER).sees("not saved").press("\x13").sees("Saved t.txt")
    assert "#b" in Path("t.txt").read_text()


@pytest.mark.parametrize("ending", [close_the_window, ctrl_c_again_and_again])
def test_no_signal_cuts_short_the_rescue_of_a_run(launch, home, ending):
    write(home / "runs", "a file is in the way")
    command = MOTA[0], str(write("slow.py", WITH_A_SLOW_DISK)), "play", str(write("t.txt", FORK))
    end(in_a_shell(launch, *command).sees_moves(0).press("dd").sees("Not saved").sees_moves(2), ending)
    assert [(load_run(path).letters, path.stat().st_mode & 0o077) for path in Path().glob("*mota-*")] == [("DD", 0)]
