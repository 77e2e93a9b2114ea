"""A trait or a number is declared in one place. These add one to a copy of the package, and look for it everywhere."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from mota.engine.fights import Trait
from mota.engine.numbers import NUMBERS
from tests.support.fixtures import ROOT, quest_text, write

ON_PAPER = """
import pytest
from tests.support.paper import Paper
game = Paper(pytest.MonkeyPatch(), "play", "--tower", "q", size=(120, 30))
print(game.text, game.press("x").text)
"""


@pytest.fixture
def declare(monkeypatch):
    """Puts a line into a file of the copy, which every command then runs."""
    shutil.copytree(ROOT / "mota", "copy/mota")
    monkeypatch.setenv("PYTHONPATH", str(Path("copy").resolve()), prepend=os.pathsep)

    def add(name, before, line):
        path = Path("copy/mota", name)
        text = path.read_text("utf-8")
        assert text.count(before) == 1
        path.write_text(text.replace(before, line + before), "utf-8")

    return add


def screens():
    return subprocess.run([sys.executable, "-c", ON_PAPER], capture_output=True, encoding="utf-8", check=True).stdout


def test_a_new_trait(declare, mota):
    line = '    HUGE = "huge", "hits ten times", "巨", lambda fight: fight._replace(hits_in_a_strike=10)\n'
    declare("engine/fights.py", "\n    _value_: str", line)
    write("q", quest_text("P1@").replace("14 7 3", "14 7 3 巨"))
    assert "best chance 0 " in mota("solve", "q").stdout
    assert "Slime 14 7 3 huge" in mota("plain", "--seed", 1, "--tower", "q", "--record", "a.run").stdout
    assert json.loads(mota("verify", "a.run", "--json").stdout)["lost"]
    write("q", quest_text("P1@", health=31).replace("14 7 3", "14 7 3 huge"))
    assert "3 defence, huge. It costs 30" in mota("plain", "--describe", "--seed", 1, "--tower", "q", stdin="m").stdout
    assert (screens().count("huge"), "huge: hits ten times" in screens()) == (3, True)
    assert ", huge, as in" in mota("solve", write("q", quest_text("P1@").replace("swift", "fast"))).stderr


def test_a_new_number(declare, mota):
    line = '    charm: Annotated[int, Number("Charm", "you charm {amount}", "魅力", 7)] = 0\n'
    declare("engine/numbers.py", "\n    def __repr__", line)
    write("q", "charm = 5\n" + quest_text("P@", "P1@"))
    played = mota("plain", "--seed", 1, "--tower", "q", "--record", "a.run", stdin="D").stdout
    assert ("charm = 5" in played, played.count("charm 5")) == (True, 2)
    assert json.loads(mota("verify", "a.run", "--json").stdout)["charm"] == 5
    assert "5 charm" in mota("plain", "--describe", "--seed", 1, "--tower", "q").stdout
    assert "Charm 5" in " ".join(screens().split())
    assert "best chance 1 " in mota("solve", "q").stdout
    assert "write it as 'charm = 7'" in mota("solve", write("q", "魅力: 5\n" + quest_text("P@"))).stderr
    assert "charm, force" in mota("solve", write("q", "chram = 5\n" + quest_text("P@"))).stderr


@pytest.mark.parametrize("word", [*(trait.value for trait in Trait), *(number.word for number in NUMBERS)])
def test_the_manual_has_it(word):
    assert f"`{word}`" in (ROOT / "docs" / "quests.md").read_text("utf-8")
