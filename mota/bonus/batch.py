"""A batch of cases, kept as one array of numbers: an object for each case would not fit in memory."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from mota.problems import Problem, excerpt

CHARACTERS_AT_ONCE = 2**18
LONGER_THAN_AN_EXCERPT = 100

Numbers = NDArray[np.int64]
Flags = NDArray[np.bool_]

_SPACE = re.compile(r"\s")
_WORD = re.compile(r"\S+")
_DIGITS_AND_BLANKS = re.compile(r"[0-9 \t\r\n]*")
_NOT_A_NUMBER = re.compile(r"(?<!\S)(?![+-]?[0-9]+(?!\S))\S")
LARGEST = 2**62  # NumPy reads anything longer as the largest int64, which must not pass for its value

INPUT_MEGABYTES = 64
NUMBERS_AT_ONCE = 2**17

Case = TypeVar("Case")


class Words:
    """`numbers` holds the words of a text up to the first stray one, which is not a whole number.

    One emoji makes Python store a text at four bytes a character, so it is only ever copied a piece at a time.
    """

    def __init__(self, text: str) -> None:
        self._text = text
        self._piece_starts: list[int] = []
        self._words_before_piece: list[int] = []
        self.has_stray = False
        # Room for the most that the text can hold, because joining pieces would need all of them twice.
        numbers = np.empty(len(text) // 2 + 1, np.int64)
        count = start = 0
        while start < len(text) and not self.has_stray:
            self._piece_starts.append(start)
            self._words_before_piece.append(count)
            space = _SPACE.search(text, start + CHARACTERS_AT_ONCE)
            end = space.start() if space else len(text)
            if digits := self._plain_piece(start, end):
                found = np.fromstring(digits, np.int64, sep=" ")
                numbers[count : count + len(found)] = found
                count += len(found)
            start = end
        self.numbers = numbers[:count]

    def _plain_piece(self, start: int, end: int) -> str:
        """A piece as NumPy can read it: ASCII, with no stray word and no space at either end."""
        # The search for a stray word is slow, so a piece of nothing but digits and blanks skips it.
        if _DIGITS_AND_BLANKS.fullmatch(self._text, start, end):
            return self._text[start:end].strip()
        if stray := _NOT_A_NUMBER.search(self._text, start, end):
            self.has_stray = True
            end = stray.start()
        return " ".join(self._text[start:end].split())

    def locate(self, index: int) -> tuple[int, str]:
        """The line of a word, and an excerpt of it. Past the last word: that word's line, and nothing."""
        if index == len(self.numbers) and not self.has_stray:
            return self.locate(index - 1)[0] if index else 1, ""
        piece = bisect_right(self._words_before_piece, index) - 1
        words = _WORD.finditer(self._text, self._piece_starts[piece])
        start, end = next(islice(words, index - self._words_before_piece[piece], None)).span()
        end = min(end, start + LONGER_THAN_AN_EXCERPT)
        return self._line_at(start), excerpt(self._text[start:end])

    def _line_at(self, offset: int) -> int:
        """Lines end where `mota.files.split_lines` ends them."""
        feeds, returns, pairs = (self._text.count(ending, 0, offset) for ending in ("\n", "\r", "\r\n"))
        return 1 + feeds + returns - pairs


class Reader:
    """Reads the numbers field by field, and says where in the text it went wrong."""

    def __init__(self, words: Words, start: int = 0, case: int = 0) -> None:
        """`case` counts from 1. Before the first case it is 0."""
        self._words = words
        self._next = start
        self._case = case

    def number(self, field: str, low: int) -> int:
        return int(self.table(1, 1, low, LARGEST, lambda row, col: field)[0, 0])

    def table(
        self, rows: int, cols: int, low: int | list[int], high: int | list[int], field: Callable[[int, int], str]
    ) -> Numbers:
        """`low` and `high` hold for every column, or are lists with a bound for each."""
        numbers = self._words.numbers
        first = self._next
        self._next += rows * cols
        if self._next > len(numbers):
            name = field(*divmod(len(numbers) - first, cols))
            if self._words.has_stray:
                raise self._problem("{field}: '{word}' is not a whole number", len(numbers), name)
            raise self._problem("{field}: the input ends", len(numbers), name)
        table = numbers[first : self._next].reshape(rows, cols)
        outside = table < low
        outside |= table > high
        if outside.any():
            row, col = divmod(int(outside.argmax()), cols)
            low, high = (bound if isinstance(bound, int) else bound[col] for bound in (low, high))
            template = "{field}: {word} is out of range ({low} to {high})"
            raise self._problem(template, first + row * cols + col, field(row, col), low=low, high=high)
        return table

    def expect_end(self) -> None:
        if self._next < len(self._words.numbers) or self._words.has_stray:
            raise self._problem("{field}: '{word}' is left over", self._next, "after the last case")

    def _problem(self, template: str, index: int, field: str, **fields: object) -> Problem:
        line, word = self._words.locate(index)
        field = f"case {self._case}, {field}" if self._case else field
        return Problem(template, line, 0, "", field=field, word=word, **fields)


class Group(NamedTuple):
    """Neighbouring cases, to be served by the same array operations."""

    numbers: Numbers
    starts: Numbers  # of each case in `numbers`

    def headers(self, length: int) -> Numbers:
        """The opening numbers of the cases, as [field, case]."""
        headers: Numbers = self.numbers[self.starts + np.arange(length)[:, None]]
        return headers


@dataclass(frozen=True)
class Format(Generic[Case]):
    """`length` and `faulty` find a bad case quickly, and `explain` then raises the Problem with it."""

    header_length: int
    length: Callable[[Sequence[int], int], int | None]  # of the case that starts there; None for a bad header
    faulty: Callable[[Group], Flags]  # which cases have a number out of range after the header
    explain: Callable[[Reader], None]
    build: Callable[[Numbers], Case]


class Batch(Generic[Case]):
    """A case is built only when it is asked for."""

    def __init__(self, numbers: Numbers, edges: Numbers, build: Callable[[Numbers], Case]) -> None:
        """`edges` holds the start of each case in `numbers`, and then the end of the last."""
        self._numbers = numbers
        self._edges = edges
        self._build = build

    def __len__(self) -> int:
        return len(self._edges) - 1

    def __getitem__(self, index: int) -> Case:
        case = range(len(self))[index]
        return self._build(self._numbers[self._edges[case] : self._edges[case + 1]])

    def groups(self) -> Iterator[Group]:
        """All the cases in order. A group has at most NUMBERS_AT_ONCE numbers, or else is a single case."""
        first = 0
        while first < len(self):
            start = self._edges[first]
            last_edge_within = int(self._edges.searchsorted(start + NUMBERS_AT_ONCE, "right")) - 1
            stop = max(last_edge_within, first + 1)
            yield Group(self._numbers[start : self._edges[stop]], self._edges[first:stop] - start)
            first = stop


def read_batch(text: str, form: Format[Case]) -> Batch[Case]:
    """Checks the whole text, and raises a Problem for the first mistake in it."""
    words = Words(text)
    count = Reader(words).number("the number of cases", 0)
    edges = np.fromiter(islice(_edges(words.numbers, form), min(count, len(words.numbers)) + 1), np.int64)
    batch = Batch(words.numbers, edges, form.build)
    sound = _count_until_faulty(batch, form)
    if sound < count:
        form.explain(Reader(words, int(edges[sound]), case=sound + 1))
        raise AssertionError(f"case {sound + 1} is refused without a reason")
    Reader(words, int(edges[-1]), case=count).expect_end()
    return batch


def _edges(numbers: Numbers, form: Format[Case]) -> Iterator[int]:
    """Where each case starts, up to and including the first that has a bad header or is not all there."""
    plain_ints = numbers.data  # many times quicker to index than an array
    total = len(numbers)
    edge = 1
    while edge <= total:
        yield edge
        if edge + form.header_length > total or not (length := form.length(plain_ints, edge)):
            return
        edge += length


def _count_until_faulty(batch: Batch[Case], form: Format[Case]) -> int:
    count = 0
    for group in batch.groups():
        faulty = form.faulty(group)
        if faulty.any():
            return count + int(faulty.argmax())
        count += len(faulty)
    return count
