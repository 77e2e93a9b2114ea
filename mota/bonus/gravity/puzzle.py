"""Gravity as a game: spend a few changes so that the board settles into a picture."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from mota.bonus.batch import Flags, Numbers
from mota.bonus.gravity.changes import Change, Tool, after_changes, changed
from mota.bonus.gravity.mender import mends, takes_only_two
from mota.bonus.gravity.rules import Board
from mota.dice import Dice

HEIGHT = 7
MOST_COLUMNS = 8
MOST_KINDS = 5
MOST_FLIPS = 2
CHANGES_BY_ROUND = 1, 2, 2, 2, 3, 3, 3, 3, 4, 4, 4, 4, 4, 4, 5  # and the last from then on
HIDDEN_ROWS_BY_ROUND = 0, 0, 0, 0, 0, 0, 3, 3, 3, 5  # of the target, from the top. A whole one gives its changes away
FIRST_SLIDING_ROUND = 3
FIRST_TANGLED_ROUND = 4
TANGLE_WIDTH = 3  # changes made within so few columns tend to bear on each other
SOLUTIONS_PER_BOARD = 20
TRIALS = 100
MOST_LUCKY_TRIALS = 10
CELLS_EACH_CHANGE_ALTERS = 2


class GravityPuzzle(NamedTuple):
    board: Board
    tools: tuple[Tool, ...]
    solution: tuple[Change, ...]
    target: Numbers  # the lowest rows of the settled board

    @property
    def hidden_rows(self) -> int:
        return len(self.board.cells) - len(self.target)

    def misses(self, changes: Sequence[Change]) -> int:
        """The cells that would differ from the target."""
        return int(self._differences(changes).sum())

    def wrong_columns(self, changes: Sequence[Change]) -> list[int]:
        return [int(col) for col in np.flatnonzero(self._differences(changes).any(axis=0))]

    def _differences(self, changes: Sequence[Change]) -> Flags:
        differs: Flags = after_changes(self.board, changes).settled()[self.hidden_rows :] != self.target
        return differs


def random_changes(board: Board, tools: Sequence[Tool], count: int, columns: range, dice: Dice) -> tuple[Change, ...]:
    """To blocks in those columns. There are fewer than `count` if the blocks run out."""
    changes: list[Change] = []
    while len(changes) < count:
        blocks = [(row, col) for row, col in np.argwhere(board.cells).tolist() if col in columns]
        if not blocks:
            break
        change = Change(dice.pick(tools), *dice.pick(blocks))
        if result := changed(board, change):
            board = result
            changes.append(change)
    return tuple(changes)


def make_puzzle(seed: int, round_number: int) -> GravityPuzzle:
    dice = Dice("gravity", seed, round_number)
    tools = tuple(Tool) if round_number >= FIRST_SLIDING_ROUND else tuple(Tool)[:round_number]
    count = CHANGES_BY_ROUND[:round_number][-1]
    hidden = HIDDEN_ROWS_BY_ROUND[:round_number][-1]
    width = min(MOST_COLUMNS, 5 + round_number // 3)
    kinds = min(MOST_KINDS, 3 + round_number // 5)
    is_tangled = round_number >= FIRST_TANGLED_ROUND
    span = TANGLE_WIDTH if is_tangled else width
    while True:
        board = _scatter(width, kinds, dice)
        for _ in range(SOLUTIONS_PER_BOARD):
            first = dice.between(0, width - span)
            solution = random_changes(board, tools, count, range(first, first + span), dice)
            puzzle = GravityPuzzle(board, tools, solution, after_changes(board, solution).settled()[hidden:])
            if len(solution) < count or not _is_tidy(puzzle):
                continue
            if is_tangled and mends(board, puzzle.target, tools, count):
                continue
            if hidden and takes_only_two(board, puzzle.target, tools):
                continue
            if round_number == 1 or _resists_luck(puzzle, dice):
                return puzzle


def _scatter(width: int, kinds: int, dice: Dice) -> Board:
    """Fixed kinds lie mostly in the middle rows, as shelves, and falling kinds above them."""
    order = dice.shuffled(range(1, kinds + 1))
    fixed = order[: kinds // 2]
    falling = order[kinds // 2 :]
    cells = np.zeros((HEIGHT, width), np.int64)
    for row, col in np.ndindex(HEIGHT - 1, width):
        if dice.chance(0.3 if row >= 2 else 0.05):
            cells[row, col] = dice.pick(fixed)
        elif dice.chance(0.55 if row < 3 else 0.1):
            cells[row, col] = dice.pick(falling)
    for col, kind in zip(dice.shuffled(range(width)), order, strict=False):
        cells[2, col] = kind  # so that each kind is there to be flipped
    return Board(cells, np.array([kind in falling for kind in range(kinds + 1)]))


def _is_tidy(puzzle: GravityPuzzle) -> bool:
    """Some kinds end up falling and some fixed, and no change is wasted or takes back another."""
    solution = puzzle.solution
    falls = after_changes(puzzle.board, puzzle.solution).falls
    flips = sum(change.tool is Tool.FLIP for change in solution)
    if flips != (falls != puzzle.board.falls).sum() or flips > MOST_FLIPS or len(set(falls[1:])) < 2:
        return False
    fewer = (part for size in reversed(range(len(solution))) for part in combinations(solution, size))
    return all(puzzle.misses(changes) >= CELLS_EACH_CHANGE_ALTERS for changes in fewer)


def _resists_luck(puzzle: GravityPuzzle, dice: Dice) -> bool:
    columns = range(puzzle.target.shape[1])
    trials = (random_changes(puzzle.board, puzzle.tools, len(puzzle.solution), columns, dice) for _ in range(TRIALS))
    return sum(not puzzle.misses(changes) for changes in trials) <= MOST_LUCKY_TRIALS
