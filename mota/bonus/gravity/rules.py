"""Gravity: some kinds of object fall, and the others stay where they are."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from mota.bonus.batch import LARGEST, Batch, Flags, Format, Group, Numbers, Reader, read_batch

HEADER = "nmk"
CELLS_AT_ONCE = 2**17

_INT64 = np.iinfo(np.int64)

_EMPTY, _FLOOR = 0, 1  # kinds in a stack of columns; both are places in the first header, so no flag has them
_PADDING = b"\0"


class Board:
    def __init__(self, cells: Numbers, falls: Flags) -> None:
        """`cells` holds 0 for empty or a kind from 1 up. `falls` has a flag for each of those numbers, 0 included."""
        self.cells = cells
        self.falls = falls

    def _drops(self) -> Iterator[tuple[int, NDArray[np.int32]]]:
        """How far each cell's object falls: the empty cells between it and the next fixed object or the bottom.

        Comes in tiles, lowest first, each with the flat index of its first cell. A tile is whole rows or part of one.
        """
        height, width = self.cells.shape
        tile_height = max(1, CELLS_AT_ONCE // width)
        for left in range(0, width, CELLS_AT_ONCE):
            band = self.cells[:, left : left + CELLS_AT_ONCE]
            gaps_below = np.zeros(band.shape[1], np.int32)
            for top in reversed(range(0, height, tile_height)):
                upward = band[top : top + tile_height][::-1]
                falling = self.falls[upward]
                empty = upward == 0
                gaps = np.cumsum(empty, axis=0, dtype=np.int32)
                gaps += gaps_below
                gaps -= np.maximum.accumulate(gaps * ~(falling | empty), axis=0)
                gaps_below = gaps[-1]
                yield top * width + left, (gaps * falling)[::-1]

    @property
    def duration(self) -> int:
        return max(int(drops.max()) for _, drops in self._drops())

    def after(self, ticks: int) -> Numbers:
        """Everything falls a row a tick until it comes to rest."""
        width = self.cells.shape[1]
        cells = self.cells.flatten()
        for first, drops in self._drops():
            onward = cells[first:]
            moving = np.flatnonzero(drops)
            objects = onward[moving]
            onward[moving] = 0
            onward[moving + width * np.minimum(drops.take(moving), ticks)] = objects
        return cells.reshape(self.cells.shape)

    def settled(self) -> Numbers:
        return self.after(len(self.cells))


def read_boards(text: str) -> Batch[Board]:
    return read_batch(text, Format(len(HEADER), _case_length, _faulty, _explain, board_from))


def board_from(case: Numbers) -> Board:
    height, width, _ = case[: len(HEADER)].tolist()
    first_flag = len(HEADER) + height * width
    cells = case[len(HEADER) : first_flag].reshape(height, width)
    return Board(cells, np.append(False, case[first_flag:] != 0))


def _case_length(numbers: Sequence[int], start: int) -> int | None:
    height = numbers[start]
    width = numbers[start + 1]
    kinds = numbers[start + 2]
    if height < 1 or width < 1 or kinds < 0:
        return None
    return len(HEADER) + height * width + kinds


def _faulty(group: Group) -> Flags:
    heights, widths, kinds = group.headers(len(HEADER))
    first_cells = group.starts + len(HEADER)
    # Stretches of cells take turns with stretches of flags and headers.
    stretches = np.column_stack((first_cells, first_cells + heights * widths)).ravel()
    numbers = group.numbers[: stretches[-1]]
    lowest, highest = (extreme.reduceat(numbers, stretches[:-1])[::2] for extreme in (np.minimum, np.maximum))
    faulty: Flags = (lowest < 0) | (highest > kinds)
    return faulty


def _explain(reader: Reader) -> None:
    height, width, kinds = reader.table(1, len(HEADER), [1, 1, 0], LARGEST, lambda _, col: HEADER[col])[0].tolist()
    reader.table(height, width, 0, kinds, lambda row, col: f"row {row + 1}, column {col + 1}")
    reader.table(1, kinds, _INT64.min, _INT64.max, lambda _, col: f"flag {col + 1}")


def answers(batch: Batch[Board]) -> Iterator[bytes]:
    """The judge's answers, as text in pieces of bounded size."""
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
