"""Gravity: some kinds of object fall, and the others stay where they are."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from mota.bonus.numbers import LARGEST, Numbers, Reader

_INT64 = np.iinfo(np.int64)


class Board:
    def __init__(self, cells: Numbers, falls: NDArray[np.bool_]) -> None:
        """`cells` holds 0 for empty or a kind from 1 up. `falls` has a flag for each of those numbers, 0 included."""
        self.cells, self.falls = cells, falls

    @cached_property
    def drops(self) -> NDArray[np.int32]:
        """How far each cell's object falls: the empty cells between it and the next fixed object or the bottom."""
        upward = self.cells[::-1]
        falling, empty = self.falls[upward], upward == 0
        gaps = np.cumsum(empty, axis=0, dtype=np.int32)
        gaps -= np.maximum.accumulate(gaps * ~(falling | empty), axis=0)
        gaps *= falling
        return gaps[::-1]

    @property
    def duration(self) -> int:
        return int(self.drops.max())

    def after(self, ticks: int) -> Numbers:
        """Everything falls a row a tick until it comes to rest."""
        cells, width = self.cells.ravel(), self.cells.shape[1]
        moving = np.flatnonzero(self.drops)
        result = cells.copy()
        result[moving] = 0
        result[moving + width * np.minimum(self.drops.take(moving), ticks)] = cells[moving]
        return result.reshape(self.cells.shape)

    def settled(self) -> Numbers:
        return self.after(len(self.cells))


def read_boards(text: str) -> list[Board]:
    return list(Reader(text).cases(_read_board))


def _read_board(reader: Reader) -> Board:
    height, width, kinds = reader.table(1, 3, [1, 1, 0], LARGEST, lambda _, col: "nmk"[col])[0].tolist()
    cells = reader.table(height, width, 0, kinds, lambda row, col: f"row {row + 1}, column {col + 1}")
    flags = reader.table(1, kinds, _INT64.min, _INT64.max, lambda _, col: f"flag {col + 1}")
    return Board(cells, np.append(False, flags != 0))


def printed(board: Board) -> bytes:
    """The judge's answer. Looking up each kind's digits is many times quicker than formatting every cell."""
    cells, kinds = board.settled(), range(len(board.falls))
    words = np.array([b"%d " % kind for kind in kinds])[cells]
    words[:, -1] = np.array([b"%d\n" % kind for kind in kinds])[cells[:, -1]]
    return bytes(words.tobytes().replace(b"\0", b""))
