"""The frames on their way to a bot, which may read them late or never."""

from contextlib import suppress
from queue import SimpleQueue
from typing import IO

from mota.engine.rules import State
from mota.plain.lines import last_words
from mota.plain.protocol import frame, preamble
from mota.play.session import Session


class Feed:
    """States wait here in place of their frames, which are larger and may never be read."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._unread: SimpleQueue[State | None] = SimpleQueue()

    def add(self, state: State) -> None:
        self._unread.put(state)

    def end(self) -> None:
        self._unread.put(None)

    def write_to(self, stream: IO[bytes]) -> None:
        """Blocks until the end. A bot that closes its input may still play on."""
        with suppress(OSError), stream:
            stream.write(preamble(self._session.tower).encode())
            while state := self._unread.get():
                stream.write((frame(state, self._session.answers) + last_words(state)).encode())
                if self._unread.empty():
                    stream.flush()
