"""The frames on their way to a bot, which may read them late or never, and what it writes to standard error."""

from contextlib import suppress
from io import BufferedReader
from queue import SimpleQueue
from typing import IO

from mota.engine.rules import State
from mota.engine.tower import Tower
from mota.plain.protocol import frame, last_words, preamble
from mota.problems import printable
from mota.storage.answers import AnswerSheet

KEPT_AT_EACH_END = 128 * 2**10  # bytes
LONGEST_QUOTE = 100


class Feed:
    """States wait here in place of their frames, which are larger and may never be read."""

    def __init__(self, tower: Tower, answers: AnswerSheet) -> None:
        self._tower = tower
        self._answers = answers
        self._unread: SimpleQueue[State | None] = SimpleQueue()

    def add(self, state: State) -> None:
        self._unread.put(state)

    def end(self) -> None:
        self._unread.put(None)

    def write_to(self, stream: IO[bytes]) -> None:
        """Blocks until the end. A bot that closes its input may still play on."""
        with suppress(OSError), stream:
            stream.write(preamble(self._tower).encode())
            while state := self._unread.get():
                stream.write((frame(state, self._answers) + last_words(state)).encode())
                if self._unread.empty():
                    stream.flush()


class Log:
    """Of a flood it keeps the start, and the end, where a crash is told."""

    def __init__(self) -> None:
        self._start = b""
        self._end = b""
        self._size = 0

    def fill_from(self, stream: BufferedReader) -> None:
        with stream:
            while data := stream.read1(KEPT_AT_EACH_END):
                room = KEPT_AT_EACH_END - len(self._start)
                self._start += data[:room]
                self._end = (self._end + data[room:])[-KEPT_AT_EACH_END:]
                self._size += len(data)

    def text(self) -> str:
        """Whole lines, which are safe to show on a terminal."""
        left_out = self._size - len(self._start) - len(self._end)
        gap = f"\nmota: {left_out:,} bytes are left out here\n" if left_out > 0 else ""
        lines = (self._start + gap.encode() + self._end).decode(errors="replace").splitlines()
        return "".join((line if line.isprintable() else printable(line)) + "\n" for line in lines)

    def last_line(self) -> str:
        return self.text().rstrip().rpartition("\n")[2].strip()[:LONGEST_QUOTE]
