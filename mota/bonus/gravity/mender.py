"""The player who mends one column at a time, and whom the later puzzles must defeat.

A move is a flip, a removal, or a slide of one block by any distance. The mender sees how each move would settle, and
makes only those that help at once: they leave fewer columns wrong, or as many columns with fewer cells wrong. It tries
every order of such moves. So where it fails, every solution has a move that looks useless until another is made.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from mota.bonus.batch import Numbers
from mota.bonus.gravity.changes import SLIDES, Change, Tool, changed, fingerprint
from mota.bonus.gravity.rules import Board

Faults = tuple[int, int]  # wrong columns, then wrong cells

_NO_FAULTS = 0, 0


class _Move(NamedTuple):
    board: Board  # after it
    changes: int


def mends(board: Board, target: Numbers, tools: Sequence[Tool], changes: int) -> bool:
    """Whether the mender reaches the target with at most so many changes."""
    tried: set[tuple[bytes, int]] = set()

    def mends_from(board: Board, faults: Faults, changes_left: int) -> bool:
        if faults == _NO_FAULTS:
            return True
        state = fingerprint(board), changes_left
        if not changes_left or state in tried:
            return False
        tried.add(state)
        moves = [move for move in _moves(board, tools) if move.changes <= changes_left]
        results = zip(_faults([move.board for move in moves], target), moves, strict=True)
        helpful = sorted((result for result in results if result[0] < faults), key=lambda result: result[0])
        return any(mends_from(move.board, faults_left, changes_left - move.changes) for faults_left, move in helpful)

    return mends_from(board, _faults([board], target)[0], changes)


def takes_only_two(board: Board, target: Numbers, tools: Sequence[Tool]) -> bool:
    """Whether any two changes reach the target, helpful or not."""
    firsts = [move.board for move in _moves(board, tools) if move.changes == 1]
    seconds = [move.board for first in firsts for move in _moves(first, tools) if move.changes == 1]
    return _NO_FAULTS in _faults(firsts + seconds, target)


def _moves(board: Board, tools: Sequence[Tool]) -> Iterator[_Move]:
    blocks = np.argwhere(board.cells).tolist()
    one_of_each_kind = {board.cells[row, col]: (row, col) for row, col in blocks}.values()
    for tool in tools:
        for row, col in one_of_each_kind if tool is Tool.FLIP else blocks:
            move = _Move(board, 0)
            while result := changed(move.board, Change(tool, row, col + move.changes * SLIDES.get(tool, 0))):
                move = _Move(result, move.changes + 1)
                yield move
                if tool not in SLIDES:
                    break


def _faults(boards: Sequence[Board], target: Numbers) -> list[Faults]:
    """Columns fall independently, so the boards settle side by side as one, each with kinds of its own."""
    height, width = boards[0].cells.shape
    cells = np.stack([board.cells for board in boards], axis=1)  # [row, board, column]
    offsets = len(boards[0].falls) * np.arange(len(boards))[:, None]
    falls = np.concatenate([board.falls for board in boards])
    together = Board(np.where(cells, cells + offsets, 0).reshape(height, -1), falls)
    settled = together.settled().reshape(height, -1, width) % len(boards[0].falls)
    wrong = settled[-len(target) :] != target[:, None]
    return list(zip(wrong.any(axis=0).sum(axis=1).tolist(), wrong.sum(axis=(0, 2)).tolist(), strict=True))
