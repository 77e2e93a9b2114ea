"""Installs the wheel for Windows Python under Wine, and plays. Opt in with MOTA_WINE: see docs/architecture.md."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from mota.formats.runs import load_run
from tests.support import terminal
from tests.support.fixtures import CLIMB, FIRST_BLOOD, FORK, ROOT, TO_LEVEL_2, write
from tests.support.player import DOWN, ENTER, LEFT, RIGHT, UP

WINE = Path(os.environ.get("MOTA_WINE", ""))

pytestmark = pytest.mark.skipif("MOTA_WINE" not in os.environ, reason="set MOTA_WINE to play under Wine")


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    pip, wheels = [sys.executable, "-m", "pip", "-q"], tmp_path_factory.mktemp("wheel")
    subprocess.run([*pip, "wheel", "--no-deps", "-w", wheels, ROOT], check=True)
    windows = ["--platform", "win_amd64", "--python-version", "3.12", "--only-binary", ":all:", "--upgrade"]
    # NumPy 2 calls a C function that Wine 8 lacks, and pip reads markers for the platform that it runs on.
    packages = [*wheels.glob("*.whl"), "numpy<2", "windows-curses"]
    subprocess.run([*pip, "install", *windows, "--target", WINE / "py/Lib/site-packages", *packages], check=True)


@pytest.fixture
def windows(installed, launch, monkeypatch):
    """Starts the game in an empty folder that Wine can see."""
    shutil.rmtree(WINE / "play", ignore_errors=True)
    write(WINE / "play" / "fork.txt", "floors = 3\n" + FORK)
    monkeypatch.chdir(WINE / "play")
    monkeypatch.setattr(terminal, "PATIENCE", 240)
    program = [str(WINE / "wine"), "../py/python.exe", "-m", "mota"]
    return lambda *arguments: launch(*arguments, program=program, env={"MOTA_HOME": "home", "PYTHONPATH": None})


def test_arrows_restart_answer_save_and_resume(windows):
    arrows = TO_LEVEL_2.translate(str.maketrans({"W": UP, "A": LEFT, "S": DOWN, "D": RIGHT}))
    game = windows("play", "--seed", CLIMB.seed).sees("Floor 1")
    for at in range(0, len(arrows), 30):
        game.press(arrows[at : at + 30]).sees_moves(at // 3 + 10)
    game.sees("done: small.ans", "59.6%").press("r").sees("Attempt 2")
    assert game.press("q").exit_status() == 0
    assert windows("resume").sees("Floor 2", "Attempt 2").press(UP).sees_moves(262).press("q").exit_status() == 0
    (save,) = Path("home/runs").glob("*.run")
    assert (load_run(save).letters, load_run("small.ans").letters) == (TO_LEVEL_2 + "RW", TO_LEVEL_2)


def test_the_demo(windows):
    assert windows("demo", "--tower", "fork.txt").sees("Pay 1").sees("VICTORY").press("q").exit_status() == 0


def test_a_mini_game_from_the_menu(windows):
    game = windows().choose("Mini-games").sees("► Gravity").press(ENTER).sees("Your board")
    game.press("i" + ENTER + ENTER).sees("Solved!").press("?").sees("round brackets").press("\x1b").sees("Solved!")
    assert game.press("\x03").exit_status() == 130


# A bot whose first act is to start a child, which counts in a file for as long as it lives.
PARENT = """import pathlib, subprocess, sys, time
COUNTING = "import time\\nwhile True: open('count', 'a').write('.'); time.sleep(0.1)"
subprocess.Popen([sys.executable, "-c", COUNTING])
while not pathlib.Path("count").exists():
    time.sleep(0.1)
print("R", flush=True)
time.sleep(600)
"""
SUDDEN_END = """import os, sys
from mota.arena.processes import Family
family = Family([sys.executable, "parent.py"], os.environ)
family.head.stdout.readline()
os._exit(7)
"""


def child_is_gone():
    count = Path("count").read_text()
    time.sleep(2)
    return Path("count").read_text() == count != ""


def test_an_arena_grades_its_game_and_leaves_no_process(windows):
    write("parent.py", PARENT)
    game = windows(
        "arena", "--tower", write("quest.txt", FIRST_BLOOD), "--seeds", "1", "--", "../py/python.exe", "parent.py"
    )
    assert game.sees("Accuracy: 0%", "Mean floor reached: 1.00").exit_status() == 0
    assert child_is_gone()


def test_a_referee_that_dies_takes_its_bot_with_it(windows, launch):
    write("parent.py", PARENT)
    write("referee.py", SUDDEN_END)
    assert (
        launch("referee.py", program=[str(WINE / "wine"), "../py/python.exe"], env={"PYTHONPATH": None}).exit_status()
        == 7
    )
    time.sleep(2)
    assert child_is_gone()
