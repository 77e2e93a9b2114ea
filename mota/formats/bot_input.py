"""The lines that a bot sends. Plain mode, the arena and the commands that open a file all read them here."""

import io
import json
from collections.abc import Callable, Iterator
from itertools import count

from mota.problems import Problem

LONGEST_LINE = 4 * 2**20
SKIPS_NAMED = 20

Lines = Iterator[tuple[int, str]]  # those that are not empty, with their numbers
Remark = Callable[[Problem], object]  # told of what is odd, but stops nothing


def lines_of(source: io.BufferedReader, before_waiting: Callable[[], object] = lambda: None) -> Lines:
    before_waiting()
    with io.TextIOWrapper(source, json.detect_encoding(source.peek()), errors="replace") as stream:
        for number in count(1):
            before_waiting()
            if not (line := stream.readline(LONGEST_LINE + 1)):
                return
            if len(line) > LONGEST_LINE:
                raise Problem("longer than the limit of 4 MB", number)
            if line.strip():
                yield number, line


def is_note(line: str) -> bool:
    return line.lstrip().startswith("#")


class Skips:
    """Passes on the first few complaints about lines and counts the rest, because a bot can send millions."""

    def __init__(self, remark: Remark) -> None:
        self._remark = remark
        self._count = 0

    def add(self, problem: Problem) -> None:
        self._count += 1
        if self._count <= SKIPS_NAMED:
            self._remark(problem)

    def sum_up(self) -> None:
        if self._count > SKIPS_NAMED:
            self._remark(Problem("{count:,} lines were skipped in all", count=self._count))
