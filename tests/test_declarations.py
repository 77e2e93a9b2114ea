"""A trait or a number is declared in one place. These add one to a copy of the package, and look for it everywhere."""

import json
import os
import shutil
import subprocess
import sys
from itertools import product
from math import inf
from pathlib import Path
from typing import get_type_hints

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mota.engine import tiles
from mota.engine.fights import Fight, Trait, fight_cost, most_that_helps
from mota.engine.numbers import NUMBERS, Stats, Strength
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
    assert "It cannot be won" in mota("solve", "q").stdout
    assert "Slime 14 7 3 huge" in mota("plain", "--seed", 1, "--tower", "q", "--record", "a.run").stdout
    assert json.loads(mota("verify", "a.run", "--json").stdout)["lost"]
    write("q", quest_text("P1@", health=31).replace("14 7 3", "14 7 3 huge"))
    assert "3 defence, huge. It costs 30" in mota("plain", "--describe", "--seed", 1, "--tower", "q", stdin="m").stdout
    assert (screens().count("huge"), "huge: hits ten times" in screens()) == (3, True)
    assert ", huge, as in" in mota("solve", write("q", quest_text("P1@").replace("swift", "fast"))).stderr


def declare_trait(declare, change):
    line = f'    ODD = "odd", "is odd", "怪", lambda fight: fight._replace({change})\n'
    declare("engine/fights.py", "\n    _value_: str", line)


def odd_quest(health, attack, defence, traits="odd", loot=" "):
    """The monster is upstairs, where the solver cuts the hero's numbers down to the most that can help."""
    hero = f"health = {health}\nattack = {attack}\ndefence = {defence}\n"
    return write("q", f"{hero}monster 1 = Ogre 10 6 0 {traits}\n#####\n#P{loot}@#\n#####\n---\n#####\n#P1@#\n#####\n")


@pytest.mark.parametrize(
    ("change", "traits", "enough", "too_little"),
    [
        ("blow=fight.blow // 2", "odd", (20, 0), (19, 0)),
        ("blow=fight.blow // 2", "odd", (2, 6), (1, 6)),
        ("armour=fight.armour // 2", "odd swift", (10, 12), (10, 11)),
    ],
)
def test_a_trait_that_makes_more_strength_useful(declare, mota, change, traits, enough, too_little):
    declare_trait(declare, change)
    for loot in " ?":  # one for each solver
        for numbers, chance in (enough, 1), (too_little, 0):
            answer = mota("solve", odd_quest(1, *numbers, traits, loot), "--json").stdout
            assert json.loads(answer)["win_chance"] == chance


@pytest.mark.parametrize(("change", "cost"), [("3", 18), ("3 * fight.hits_in_a_strike", 36)])
def test_traits_act_in_one_order(declare, mota, monkeypatch, change, cost):
    declare_trait(declare, f"hits_in_a_strike={change}")
    for hash_seed in "123":
        monkeypatch.setenv("PYTHONHASHSEED", hash_seed)
        assert f"The best finish is {100 - cost}." in mota("solve", odd_quest(100, 5, 0, "odd double")).stdout


def test_a_cost_cannot_depend_on_health():
    gates = [kind for kind in vars(tiles).values() if isinstance(kind, type) and issubclass(kind, tiles.Gate)]
    kinds = {get_type_hints(function)["hero"] for function in (fight_cost, *(gate.toll for gate in gates))}
    assert kinds == {Strength}
    assert not any("health" in field for field in Strength._fields + Fight._fields)


@given(
    st.builds(Stats, st.integers(1, 40), st.integers(0, 20), st.integers(0, 9)),
    st.frozensets(st.sampled_from(Trait), max_size=3),
)
def test_what_the_solver_assumes_of_every_trait(monster, traits):
    """More strength never costs more, and beyond the limits it changes nothing."""
    limits = most_that_helps(monster, traits)

    def cost(attack, defence):
        found = fight_cost(Strength(attack, defence), monster, traits, other_banners=1)
        return inf if found is None else found

    for attack, defence in product(range(0, 120, 7), range(0, 50, 3)):
        assert cost(attack, defence) >= max(cost(attack + 7, defence), cost(attack, defence + 3))
        assert cost(attack, defence) == cost(min(attack, limits["attack"]), min(defence, limits["defence"]))


def test_a_new_number(declare, mota):
    line = '    charm: Annotated[int, Number("Charm", "you charm {amount}", "魅力", 7)] = 0\n'
    declare("engine/numbers.py", "\n    def __repr__", line)
    write("q", "charm = 5\n" + quest_text("P@", "P1@"))
    played = mota("plain", "--seed", 1, "--tower", "q", "--record", "a.run", stdin="D").stdout
    assert ("charm = 5" in played, played.count("charm 5")) == (True, 2)
    assert json.loads(mota("verify", "a.run", "--json").stdout)["charm"] == 5
    assert "5 charm" in mota("plain", "--describe", "--seed", 1, "--tower", "q").stdout
    assert "Charm 5" in " ".join(screens().split())
    assert "The best finish is 27" in mota("solve", "q").stdout
    assert "write it as 'charm = 7'" in mota("solve", write("q", "魅力: 5\n" + quest_text("P@"))).stderr
    assert "charm, force" in mota("solve", write("q", "chram = 5\n" + quest_text("P@"))).stderr


@pytest.mark.parametrize("word", [*(trait.value for trait in Trait), *(number.word for number in NUMBERS)])
def test_the_manual_has_it(word):
    assert f"`{word}`" in (ROOT / "docs" / "quests.md").read_text("utf-8")
