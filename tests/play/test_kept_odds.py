import os

import pytest

from mota.engine.rules import start
from mota.engine.situation import at_the_entrance
from mota.formats.runs import Run
from mota.play import kept_odds
from mota.play.kept_odds import keeping_solver
from mota.play.session import Session, continued_session
from mota.solver.quest.odds import Descent
from tests.support.fixtures import quest, write

TOWER = quest(")1P?R@", "P?G2@", "P?B1@", health=29)


@pytest.fixture
def solved(monkeypatch):
    """The levels that have been solved for all their builds."""
    levels, solve = [], Descent.solve
    monkeypatch.setattr(Descent, "solve", lambda self, level, *rest: levels.append(level) or solve(self, level, *rest))
    return levels


def chance(tower=TOWER, level=1):
    return keeping_solver(tower).chance(at_the_entrance(tower, level))


def test_a_resumed_quest_has_the_same_odds_without_solving_again(solved, home, tmp_path):
    first = chance()
    assert (0 < first < 1, solved) == (True, [3, 2])
    (kept,) = (home / "odds").iterdir()
    os.utime(kept, (0, 0))
    session = continued_session(write(home / "runs" / "a.run", Run(TOWER, 1)), tmp_path)
    assert (session.solver.chance(start(TOWER, 1).situation), solved) == (first, [3, 2])
    assert kept.stat().st_mtime == 0
    session.close()


def test_what_is_solved_later_is_added(solved):
    for level in 2, 1, 1:
        chance(level=level)
    assert solved == [3, 2]


def test_another_tower_and_a_damaged_file_are_solved_afresh(solved, home):
    first = chance()
    (path,) = (home / "odds").iterdir()
    path.write_text(path.read_text().replace("1", "2"))
    assert chance() == first != chance(quest(")1P?R@", "P?G2@", "P?B1@", health=17))
    assert solved == [3, 2] * 3


def test_only_the_latest_are_kept(solved, home):
    for name in "abcbca":
        keeping_solver(TOWER._replace(name=name), quests_kept=2).chance(at_the_entrance(TOWER))
        for path in (home / "odds").iterdir():
            os.utime(path, (0, path.stat().st_mtime - 10))
    assert (len(solved), len(list((home / "odds").iterdir()))) == (8, 2)


def test_a_huge_table_and_a_run_without_a_save_leave_nothing(home, monkeypatch):
    Session(Run(TOWER, 1)).solver.chance(at_the_entrance(TOWER))
    monkeypatch.setattr(kept_odds, "MOST_CHANCES_KEPT", 5)
    chance()
    assert not (home / "odds").exists()
