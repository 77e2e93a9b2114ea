"""The process that does the arena's tasks, one after another. It reads orders and writes results, both as pickles.

The end of its input calls off the task in hand. So a bot is killed however the arena ends, even by SIGKILL.
"""

import os
import pickle
import signal
from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto
from queue import SimpleQueue
from threading import Thread
from typing import IO, TypeVar

from mota.problems import Problem
from mota.progress import watched_by

T = TypeVar("T")

# It imports what the arena would, and nothing from the current folder, where a bot may have a `random.py`.
PROGRAM = "import sys; sys.path[:] = sys.argv[1:]; from mota.arena.referee import serve; serve()"


class Call(Enum):
    """An order that is obeyed at once, even in the middle of a task."""

    PLAY_ON = auto()
    PAUSE = auto()
    STOP = auto()


class Whistle:
    """Tells a task what the latest call was."""

    def __init__(self) -> None:
        self.call = Call.PLAY_ON

    def watch(self, share: float) -> None:
        """For a solver. It ends the work once the arena is stopped."""
        if self.call is Call.STOP:
            raise Problem("the arena was stopped")


WHISTLE = Whistle()  # each referee is a process, and so has its own
Task = Callable[[], T]


def send(message: object, stream: IO[bytes]) -> None:
    """In one write, so that the messages of two threads cannot mix."""
    stream.write(pickle.dumps(message))
    stream.flush()


def serve() -> None:
    tasks: SimpleQueue[Task[object] | None] = SimpleQueue()

    def stop(*_: object) -> None:
        WHISTLE.call = Call.STOP
        tasks.put(None)

    def listen() -> None:
        with suppress(EOFError, pickle.UnpicklingError):
            while True:
                if not isinstance(order := pickle.load(orders), Call):
                    tasks.put(order)
                elif WHISTLE.call is not Call.STOP:
                    WHISTLE.call = order
        stop()

    signal.signal(signal.SIGTERM, stop)
    # Not sys.stdin and sys.stdout: as Python exits, it would wait for the one and complain of the other.
    orders = open(os.dup(0), "rb", closefd=False)  # noqa: SIM115
    # On Windows, loading NumPy waits for as long as another thread is reading standard input.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    Thread(target=listen, daemon=True).start()
    with suppress(OSError), open(1, "wb", closefd=False) as results:
        while task := tasks.get():
            try:
                with watched_by(WHISTLE.watch):
                    result = task()
            except Problem as problem:
                result = problem
            if WHISTLE.call is not Call.STOP:
                send(result, results)
