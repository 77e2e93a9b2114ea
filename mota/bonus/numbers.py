"""Reads a batch of whole numbers, and says where it went wrong."""

import re
from collections.abc import Callable, Iterator
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from mota.files import split_lines
from mota.problems import Problem, excerpt

INPUT_MEGABYTES = 64
LARGEST = 2**62  # NumPy reads anything longer as the largest int64, which must not pass for its value

T = TypeVar("T")
Numbers = NDArray[np.int64]

_NOT_A_NUMBER = re.compile(r"(?<!\S)(?![+-]?[0-9]+(?!\S))\S")


class Reader:
    def __init__(self, text: str) -> None:
        self._text, self._next, self._case = text, 0, 0
        data = text.encode()
        # A scan for stray words is slow, so input of nothing but digits and blanks skips it.
        if data.translate(None, b"0123456789 \t\r\n"):
            stray = _NOT_A_NUMBER.search(text)
            data = re.sub(r"[^\S \n]", " ", text[: stray.start()] if stray else text).encode()
            self._has_stray = bool(stray)
        else:
            self._has_stray = False
        data = data.strip()
        self._numbers = np.fromstring(data, np.int64, sep=" ") if data else np.zeros(0, np.int64)

    def cases(self, read_case: Callable[["Reader"], T]) -> Iterator[T]:
        count = self.number("the number of cases", 0)
        for self._case in range(1, count + 1):
            yield read_case(self)
        if self._next < len(self._numbers) or self._has_stray:
            raise self._problem("{field}: '{word}' is left over", self._next, "after the last case")

    def number(self, field: str, low: int, high: int = LARGEST) -> int:
        return int(self.table(1, 1, low, high, lambda row, col: field)[0, 0])

    def table(
        self, rows: int, cols: int, low: int | list[int], high: int | list[int], field: Callable[[int, int], str]
    ) -> Numbers:
        """`low` and `high` hold for every column, or are lists with a bound for each."""
        first, self._next = self._next, self._next + rows * cols
        if self._next > len(self._numbers):
            name = field(*divmod(len(self._numbers) - first, cols))
            template = "{field}: '{word}' is not a whole number" if self._has_stray else "{field}: the input ends"
            raise self._problem(template, len(self._numbers), name)
        table = self._numbers[first : self._next].reshape(rows, cols)
        if (outside := (table < low) | (table > high)).any():
            row, col = divmod(int(outside.argmax()), cols)
            low, high = (bound if isinstance(bound, int) else bound[col] for bound in (low, high))
            template = "{field}: {word} is out of range ({low} to {high})"
            raise self._problem(template, first + row * cols + col, field(row, col), low=low, high=high)
        return table

    def _problem(self, template: str, index: int, field: str, **fields: object) -> Problem:
        line, word = 1, ""
        for number, text in enumerate(split_lines(self._text), 1):
            if words := text.split():
                line = number
            if index < len(words):
                word = words[index]
                break
            index -= len(words)
        field = f"case {self._case}, {field}" if self._case else field
        return Problem(template, line, 0, "", field=field, word=excerpt(word), **fields)
