"""A player of gravity puzzles who only copies the differences between the board and the target. It never simulates.

It is generous: wherever the target leaves a doubt, every reading is tried, and one that works counts as a win.
"""

import numpy as np

from mota.bonus.gravity.changes import Change, Tool, changed, fingerprint
from mota.bonus.gravity.puzzle import make_puzzle
from tests.benchmarks.measure import row

SEEDS = 30


def solves(puzzle):
    boards = {fingerprint(puzzle.board): puzzle.board}
    for _ in puzzle.solution:
        copied = (changed(board, change) for board in boards.values() for change in _seen(board, puzzle))
        boards = {fingerprint(board): board for board in copied if board}
        if any(np.array_equal(board.settled()[puzzle.hidden_rows :], puzzle.target) for board in boards.values()):
            return True
    return False


def _seen(board, puzzle):
    """The changes that a glance at the two pictures suggests."""
    target, hidden = puzzle.target, puzzle.hidden_rows
    in_view = board.cells[hidden:]
    in_mid_air = set(target[:-1][target[1:] == 0].tolist())
    for line, col in np.argwhere(board.cells).tolist():
        kind = board.cells[line, col]
        is_gone = line >= hidden and target[line - hidden, col] != kind
        has_come = ((target == kind) & (in_view != kind)).any()
        short = (target == kind).sum(axis=0) - (board.cells == kind).sum(axis=0)  # by column
        # Only a whole column shows that it has a block too many.
        is_spare = short[col] < 0 and (not hidden or (is_gone and not board.falls[kind]))
        wanted = {
            Tool.FLIP: kind in in_mid_air if board.falls[kind] else is_gone or has_come,
            Tool.REMOVE: is_gone,
            Tool.LEFT: (short[:col] > 0).any() and (is_spare or hidden),
            Tool.RIGHT: (short[col + 1 :] > 0).any() and (is_spare or hidden),
        }
        # A falling kind that has lost a block must have been fixed, for that block to be removed.
        wanted[Tool.FLIP] |= board.falls[kind] and not hidden and short.sum() < 0
        yield from (Change(tool, line, col) for tool in puzzle.tools if wanted[tool])


def benchmark():
    for numbers in range(1, 4), range(4, 7), range(7, 10), range(10, 15), range(15, 21):
        share = np.mean([solves(make_puzzle(seed, number)) for seed in range(SEEDS) for number in numbers])
        verdict = ", **which misses the target**" if numbers[0] >= 10 and share > 1 / 4 else ""
        row(f"Gravity puzzles {numbers[0]} to {numbers[-1]} that copying solves", f"{share:.0%}{verdict}")
