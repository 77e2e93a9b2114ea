from functools import cache

import numpy as np
import pytest

from mota.bonus.eggs import puzzle as egg_puzzle
from mota.bonus.eggs.ideas import Idea, outcomes
from mota.bonus.eggs.rounds import Cause, defeat, moments, openings
from mota.bonus.eggs.rules import Battle, Roster
from mota.bonus.gravity import puzzle as gravity_puzzle
from mota.bonus.gravity.changes import Change, Tool, after_changes, changed
from mota.bonus.gravity.mender import mends, takes_only_two
from mota.bonus.gravity.rules import Board
from mota.dice import Dice
from mota.ui.bonus.campaign import Score
from tests.benchmarks import copier
from tests.support.fixtures import winners

ROUNDS = [(1, 1), (2, 1), (1, 2), (2, 3), (1, 4), (2, 5), (1, 6), (1, 9), (1, 200)]  # seeds and numbers

gravity_round = cache(gravity_puzzle.make_puzzle)


def board_of(*rows):
    """1 falls, and 2 is fixed."""
    return Board(np.array([[int(cell) for cell in row] for row in rows]), np.array([False, True, False]))


def battle_of(ours, theirs):
    return Battle(9, 9, np.array(ours), np.array(theirs))


def mended_greedily(puzzle):
    """A second, plainer player: each change must put some column right, and spoil none."""

    def wins_after(changes):
        wrong = set(puzzle.wrong_columns(changes))
        if not wrong or len(changes) == len(puzzle.solution):
            return not wrong
        blocks = np.argwhere(after_changes(puzzle.board, changes).cells).tolist()
        tries = ([*changes, Change(tool, *block)] for tool in puzzle.tools for block in blocks)
        return any(wins_after(longer) for longer in tries if set(puzzle.wrong_columns(longer)) < wrong)

    return wins_after([])


@pytest.mark.parametrize(("seed", "number"), ROUNDS)
def test_a_gravity_round_has_a_solution_that_idleness_luck_and_mending_miss(seed, number):
    puzzle = gravity_round(seed, number)
    count = len(puzzle.solution)
    assert puzzle.misses(puzzle.solution) == 0 < puzzle.misses([])
    assert {change.tool for change in puzzle.solution} <= set(puzzle.tools)
    dice = Dice("a test's own")
    columns = range(puzzle.target.shape[1])
    tries = [gravity_puzzle.random_changes(puzzle.board, puzzle.tools, count, columns, dice) for _ in range(100)]
    assert number == 1 or sum(not puzzle.misses(changes) for changes in tries) < 20
    if number >= gravity_puzzle.FIRST_TANGLED_ROUND:
        assert not mends(puzzle.board, puzzle.target, puzzle.tools, count)
        assert not mended_greedily(puzzle)


@pytest.mark.parametrize(
    ("board", "target", "is_mended"),
    [
        pytest.param(("101", "202", "000"), ("000", "000", "101"), True, id="two removals apart"),
        pytest.param(("100", "000", "000"), ("000", "000", "001"), True, id="a long slide"),
        pytest.param(("000", "110", "220"), ("000", "110", "220"), True, id="nothing to mend"),
        pytest.param(("000", "220", "000"), ("000", "002", "000"), True, id="a slide and a removal"),
        pytest.param(("100", "000", "000"), ("000", "000", "000"), False, id="fix it, to remove it"),
    ],
)
def test_the_mender_makes_only_moves_that_help_at_once(board, target, is_mended):
    assert mends(board_of(*board), board_of(*target).cells, tuple(Tool), 2) == is_mended


@pytest.mark.parametrize(("tool", "col"), [(Tool.REMOVE, 0), (Tool.LEFT, 0), (Tool.RIGHT, 0), (Tool.FLIP, 2)])
def test_changes_that_cannot_be_made(tool, col):
    assert changed(board_of("120"), Change(tool, 0, col)) is None


def test_copying_solves_the_first_gravity_puzzles_and_few_from_the_tenth_on(monkeypatch):
    def solved(*numbers):
        return [copier.solves(gravity_puzzle.make_puzzle(seed, number)) for seed in range(4) for number in numbers]

    assert all(solved(1, 2, 3))
    assert sum(solved(10, 20)) <= 2
    monkeypatch.setattr(gravity_puzzle, "HIDDEN_ROWS_BY_ROUND", (0,))
    assert sum(solved(10)) >= 3


@pytest.mark.parametrize(("number", "rows"), [(6, 7), (7, 4), (9, 4), (10, 2), (200, 2)])
def test_later_targets_show_only_the_lowest_rows(number, rows):
    puzzle = gravity_round(1, number)
    assert np.array_equal(puzzle.target, after_changes(puzzle.board, puzzle.solution).settled()[-rows:])


def test_hiding_rows_opens_no_short_cut(monkeypatch):
    def has_one(puzzle):
        return takes_only_two(puzzle.board, puzzle.target, puzzle.tools)

    assert not has_one(gravity_puzzle.make_puzzle(5, 7))
    monkeypatch.setattr(gravity_puzzle, "takes_only_two", lambda *arguments: False)
    assert has_one(gravity_puzzle.make_puzzle(5, 7))


def test_what_lies_above_the_target_does_not_count():
    puzzle = gravity_puzzle.GravityPuzzle(board_of("21", "01", "00"), tuple(Tool), (), np.array([[0, 1]]))
    assert (puzzle.misses([]), puzzle.misses([Change(Tool.REMOVE, 0, 0)])) == (0, 0)
    assert puzzle.wrong_columns([Change(Tool.LEFT, 1, 1)]) == [0]


@pytest.mark.parametrize(("seed", "number"), ROUNDS)
def test_an_egg_round_is_won_by_its_idea_and_not_by_idleness_or_luck(seed, number):
    puzzle = egg_puzzle.make_puzzle(seed, number)
    tries = egg_puzzle.trial_placements(len(puzzle.start), Dice("a test's own"))
    placements = [puzzle.solution, puzzle.start, *tries]
    won, used_idea, _ = puzzle.outcomes(placements)
    assert won.tolist() == winners([puzzle.battle(placement) for placement in placements])
    assert (won[0], used_idea[0], won[1]) == (True, True, False)
    assert len(set(puzzle.solution) & set(egg_puzzle.HOME)) == len(puzzle.start)
    assert won.mean() < 0.3
    assert won[used_idea].mean() > 0.2 > 4 * won[~used_idea].mean()


@pytest.mark.parametrize(
    ("idea", "squad", "enemies", "with_it", "without"),
    [
        (Idea.TANK, [(30, 1, 1), (2, 6, 2)], [(12, 2, 4, 8, 0)], (3, 2), (0, 3)),
        (Idea.DECOY, [(10, 1, 1), (6, 4, 3)], [(4, 7, 3, 8, 0)], (2, 2), (0, 2)),
        (Idea.OUTRANGE, [(9, 1, 1), (4, 4, 4)], [(12, 9, 2, 8, 0)], (0, 3), (3, 0)),
    ],
)
def test_each_idea_is_told_from_its_absence(idea, squad, enemies, with_it, without):
    lines = ([(*stats, x, 0) for stats, x in zip(squad, xs, strict=True)] for xs in (with_it, without))
    roster = Roster.of([battle_of(ours, enemies) for ours in lines])
    assert outcomes(roster, idea).used_idea.tolist() == [True, False]


def test_an_opening_ends_with_the_first_target():
    fight = list(moments(battle_of([(9, 2, 2, 0, 0), (9, 1, 1, 0, 8)], [(2, 1, 3, 3, 1), (9, 1, 1, 8, 0)])))
    near, far = openings(fight)
    assert (near.target.number, near.path) == (1, [(0, 0), (0, 1), (1, 1)])
    assert (near.hit.round, near.hit.target.x, near.hit.target.y, near.attack.round) == (2, 0, 1, 3)
    assert (far.path, far.attack, far.hit) == ([(0, 8), (0, 7), (0, 6)], None, None)


@pytest.mark.parametrize(
    ("ours", "theirs", "cause", "number", "foes"),
    [
        ([(1, 1, 1, 0, 0)], [(1, 1, 1, 1, 0)], Cause.WIPE_OUT, 1, 1),
        ([(9, 1, 1, 7, 0), (1, 1, 2, 0, 0)], [(9, 9, 1, 8, 0), (99, 1, 2, 8, 8)], Cause.TOO_CLOSE, 1, 1),
        ([(9, 1, 1, 0, 0), (1, 5, 1, 5, 0)], [(99, 1, 3, 8, 0)], Cause.NEVER_STRUCK, 2, 1),
        ([(9, 1, 1, 0, 0), (2, 5, 1, 7, 0)], [(99, 1, 1, 8, 0)], Cause.EXPOSED, 2, 1),
        ([(2, 1, 1, 7, 0)], [(99, 1, 1, 8, 0), (99, 1, 1, 7, 1)], Cause.CROSSFIRE, 1, 2),
        ([(1, 1, 1, 7, 0), (1, 5, 1, 0, 0)], [(99, 1, 1, 8, 0)], Cause.ALONE, 1, 1),
        ([(2, 1, 1, 7, 0), (2, 5, 2, 6, 0)], [(99, 1, 2, 8, 0)], Cause.WORN_DOWN, 2, 1),
    ],
)
def test_what_decided_a_defeat(ours, theirs, cause, number, foes):
    found = defeat(list(moments(battle_of(ours, theirs))))
    assert (found.cause, found.egg.number, len(found.foes)) == (cause, number, foes)


def test_rounds_are_seeded_and_grow():
    assert egg_puzzle.make_puzzle(4, 3) == egg_puzzle.make_puzzle(4, 3) != egg_puzzle.make_puzzle(5, 3)
    assert gravity_puzzle.make_puzzle(1, 7).solution == gravity_round(1, 7).solution
    assert [len(gravity_round(1, number).solution) for number in (1, 2, 9, 200)] == [1, 2, 4, 5]
    lap = [egg_puzzle.make_puzzle(4, number) for number in (4, 5, 6)]
    assert {(puzzle.idea, len(puzzle.squad)) for puzzle in lap} == {(idea, 3) for idea in Idea}


def test_scoring():
    score = Score().won().failed().won().given_away().failed().won()
    assert score == Score(round=4, total=100 + 200 // 2 + 0, at_stake=400)
