"""A batch of cases, kept as one array of numbers: an object for each case would not fit in memory."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from mota.bonus.batches.reader import Flags, Numbers, Reader, Words

INPUT_MEGABYTES = 64
NUMBERS_AT_ONCE = 2**17

Case = TypeVar("Case")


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
