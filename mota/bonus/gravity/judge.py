"""The answers to a batch of gravity cases, as text in pieces of bounded size."""

from collections.abc import Iterator

import numpy as np

from mota.bonus.batches.batch import Batch, Group
from mota.bonus.batches.reader import Numbers
from mota.bonus.gravity.rules import CELLS_AT_ONCE, HEADER, Board, board_from

_EMPTY, _FLOOR = 0, 1  # kinds in a stack of columns; both are places in the first header, so no flag has them
_PADDING = b"\0"


def answers(batch: Batch[Board]) -> Iterator[bytes]:
    for group in batch.groups():
        if len(group.starts) == 1:
            yield from _answer_alone(board_from(group.numbers))
        else:
            yield _answer_together(group)


def _answer_alone(board: Board) -> Iterator[bytes]:
    width = board.cells.shape[1]
    cells = board.settled().ravel()
    for first in range(0, len(cells), CELLS_AT_ONCE):
        piece = cells[first : first + CELLS_AT_ONCE]
        first_row_end = width - 1 - first % width
        yield _printed(piece, np.arange(first_row_end, len(piece), width))


def _answer_together(group: Group) -> bytes:
    heights, widths, _ = group.headers(len(HEADER))
    places = _runs(group.starts + len(HEADER), heights * widths)
    row_ends = widths.repeat(heights).cumsum() - 1
    return _printed(_settled(group)[places], row_ends)


def _settled(group: Group) -> Numbers:
    """The group's numbers with every board settled.

    Columns fall independently, so all of them are stacked into a board one cell wide, with a floor under each.
    There a kind goes by the place of its flag in the group, which keeps the kinds of different cases apart.
    """
    heights, widths, _ = group.headers(len(HEADER))
    first_cells = group.starts + len(HEADER)
    areas = heights * widths
    column_heights = heights.repeat(widths)
    rows = _runs(np.zeros_like(column_heights), column_heights)
    places = _runs(first_cells, widths).repeat(column_heights) + rows * widths.repeat(areas)
    before_flags = (first_cells + areas - 1).repeat(areas)
    floors_above = np.arange(len(column_heights)).repeat(column_heights)
    levels = np.arange(len(places)) + floors_above

    cells = group.numbers[places]
    stack = np.full(len(places) + len(column_heights), _FLOOR, np.int64)
    stack[levels] = np.where(cells, before_flags + cells, _EMPTY)
    falls = group.numbers != 0
    falls[[_EMPTY, _FLOOR]] = False
    cells = Board(stack[:, None], falls).settled().ravel()[levels]

    numbers = group.numbers.copy()
    numbers[places] = np.where(cells, cells - before_flags, _EMPTY)
    return numbers


def _runs(firsts: Numbers, lengths: Numbers) -> Numbers:
    """Ranges of consecutive numbers, end to end."""
    offsets = lengths.cumsum() - lengths
    runs: Numbers = (firsts - offsets).repeat(lengths) + np.arange(lengths.sum())
    return runs


def _printed(cells: Numbers, row_ends: Numbers) -> bytes:
    """Working out one decimal place of all cells at once is many times quicker than formatting each."""
    digits = len(str(cells.max()))
    words = np.full((len(cells), digits + 1), ord(" "), np.uint8)
    words[row_ends, digits] = ord("\n")
    words[:, digits - 1] = cells % 10 + ord("0")
    for place in reversed(range(digits - 1)):
        cells = cells // 10
        words[:, place] = np.where(cells, cells % 10 + ord("0"), ord(_PADDING))
    return words.tobytes().translate(None, _PADDING)
