"""Ctrl-C, Ctrl-Z and their kin, sent to a real arena."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from mota.cli import main
from tests.support.fixtures import ONE_FLOOR, is_running, write

pytestmark = pytest.mark.skipif(
    sys.platform != "linux", reason="they read /proc, and elsewhere a killed orphan lingers"
)

HANGS = "trap '' TERM INT; sleep 600 & echo $$ $! > pids; wait"


def as_a_shell_would():
    """In a group of its own, and with the signals that a test run in the background ignores."""
    os.setpgrp()
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    signal.signal(signal.SIGTSTP, signal.SIG_DFL)


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@contextmanager
def waiting_arena(script, *options):
    """Once the bot has written the file `pids`."""
    command = [sys.executable, "-m", "mota", "arena", "--jobs", "1", "--tower", write("t", ONE_FLOOR), *options]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*command, "--", "sh", "-c", script], preexec_fn=as_a_shell_would, **pipes) as process:
        try:
            until(lambda: Path("pids").exists() and bot_pids())
            yield process
        finally:
            process.kill()


def bot_pids():
    return Path("pids").read_text().split()


def is_paused(pid):
    return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] == "T"


@pytest.mark.parametrize(("stop", "status"), [("SIGINT", 130), ("SIGTERM", 143), ("SIGKILL", -9)])
def test_a_stopped_arena_leaves_no_process(stop, status):
    with waiting_arena(HANGS) as process:
        process.send_signal(getattr(signal, stop))
        said = "" if status < 0 else "mota: stopped before any game had ended; the bot's log is in arena-1\n"
        assert (process.communicate(timeout=60), process.returncode) == (("", said), status)
    assert list(map(is_running, bot_pids())) == [False, False]


THIRD_HANGS = f"if mkdir one || mkdir two; then echo DD; exit; fi; {HANGS}"


def test_ctrl_c_gives_the_summary_so_far():
    with waiting_arena(THIRD_HANGS) as process:
        process.send_signal(signal.SIGINT)
        lines = process.communicate(timeout=60)[0].splitlines()
    assert process.returncode == 130
    assert lines[1:6] == [
        "   1      1        2      100%  arrived",
        "   2      1        2         -  arrived",
        "",
        "The arena was stopped. These games had ended, and are in arena-1.",
        "Arrived in 2 of 2.",
    ]
    assert "Accuracy: 100%, from 1 of the games" in lines


def test_the_json_says_that_it_was_stopped():
    with waiting_arena(THIRD_HANGS, "--json") as process:
        process.terminate()
        report = json.loads(process.communicate(timeout=60)[0])
    assert (report["stopped"], report["folder"], report["arrived"], report["par"]) == (True, "arena-1", 2, 2)


def test_ctrl_z_pauses_the_bot_and_its_clock():
    # It waits without starting a process: a shell that is paused in the middle of that does not read as paused.
    script = "mkfifo go; echo $$ > pids; read -r _ < go; echo DD"
    with waiting_arena(script, "--seeds", "1", "--timeout", "3", "--json") as process:
        process.send_signal(signal.SIGTSTP)
        until(lambda: is_paused(process.pid) and all(map(is_paused, bot_pids())))
        time.sleep(3.1)
        process.send_signal(signal.SIGCONT)
        until(lambda: not any(map(is_paused, bot_pids())))
        write("go", "\n")
        report = json.loads(process.communicate(timeout=60)[0])
    assert (report["games"][0]["ended"], report["stopped"]) == ("arrived", False)


def test_an_arena_that_is_killed_while_paused_leaves_no_process():
    with waiting_arena(HANGS) as process:
        process.send_signal(signal.SIGTSTP)
        until(lambda: all(map(is_paused, bot_pids())))
        process.kill()
        process.communicate(timeout=60)
    assert list(map(is_running, bot_pids())) == [False, False]


def test_ctrl_c_before_any_bot_has_started_says_so_and_leaves_no_folder(monkeypatch, capsys):
    def interrupted(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("mota.arena.rounds.challenge_in", interrupted)
    monkeypatch.setattr("mota.cli.arena._leave", signal.getsignal(signal.SIGTERM))
    assert main(["arena", "--seeds", "1", "--", "true"]) == 130
    assert (tuple(capsys.readouterr()), list(Path().iterdir())) == (
        ("", "mota: stopped before any game had ended\n"),
        [],
    )
