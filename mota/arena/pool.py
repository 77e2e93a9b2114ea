"""Shares tasks out among referees."""

import errno
import os
import pickle
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from queue import Empty, SimpleQueue
from subprocess import Popen
from threading import Thread
from typing import TypeVar

from mota.arena.processes import start_apart
from mota.arena.referee import PROGRAM, Call, Task, send
from mota.problems import Problem

T = TypeVar("T")

_PATIENCE = 0.1  # seconds between two looks at the results
_RUNNING_OUT = errno.EMFILE, errno.ENFILE, errno.EAGAIN, errno.ENOMEM  # of files, processes or memory


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Pool:
    def __init__(self) -> None:
        self._referees: list[Popen[bytes]] = []

    def start(self, jobs: int) -> None:
        try:
            for _ in range(jobs):
                self._referees.append(start_apart([sys.executable, "-c", PROGRAM, *sys.path]))
        except OSError as error:
            if error.errno not in _RUNNING_OUT:
                raise
            template = "this system allows only {most} games at a time ({reason}), so choose fewer with --jobs"
            raise Problem(template, most=len(self._referees), reason=error.strerror) from None

    def results(
        self, tasks: Mapping[int, Task[T]], at_a_time: int, while_waiting: Callable[[], object]
    ) -> Iterator[tuple[int, T]]:
        """Tasks and results are by their seeds. The results come in the order in which they are ready."""
        waiting = deque(tasks.items())
        ready: SimpleQueue[tuple[int, T | Problem]] = SimpleQueue()
        for referee in self._referees[:at_a_time]:
            Thread(target=_keep_busy, args=(referee, waiting, ready), daemon=True).start()
        due = len(tasks)
        while due:
            while_waiting()
            with suppress(Empty):
                seed, result = ready.get(timeout=_PATIENCE)
                if isinstance(result, Problem):
                    raise result
                due -= 1
                yield seed, result

    def call(self, call: Call) -> None:
        for referee in self._referees:
            assert referee.stdin
            with suppress(OSError):
                send(call, referee.stdin)

    def close(self) -> None:
        """Returns once every bot is gone."""
        for referee in self._referees:
            assert referee.stdin
            with suppress(OSError):
                referee.stdin.close()
        for referee in self._referees:
            assert referee.stdout
            referee.wait()
            referee.stdout.close()


@contextmanager
def referees(count: int) -> Iterator[Pool]:
    pool = Pool()
    with ExitStack() as afterwards:
        afterwards.callback(pool.close)
        pool.start(count)
        if sys.platform != "win32" and signal.getsignal(signal.SIGTSTP) is signal.SIG_DFL:
            signal.signal(signal.SIGTSTP, lambda *_: _pause(pool))
            afterwards.callback(signal.signal, signal.SIGTSTP, signal.SIG_DFL)
        yield pool


if sys.platform != "win32":

    def _pause(pool: Pool) -> None:
        """Ctrl-Z reaches only this process, so it passes the pause on, and then stops until the shell continues it."""
        handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        pool.call(Call.PAUSE)
        signal.raise_signal(signal.SIGTSTP)
        pool.call(Call.PLAY_ON)
        signal.signal(signal.SIGTSTP, handler)


def _keep_busy(
    referee: "Popen[bytes]", waiting: deque[tuple[int, Task[T]]], ready: SimpleQueue[tuple[int, T | Problem]]
) -> None:
    assert referee.stdin
    assert referee.stdout
    with suppress(IndexError):  # no task is left
        while True:
            seed, task = waiting.popleft()
            try:
                send(task, referee.stdin)
                ready.put((seed, pickle.load(referee.stdout)))
            except (OSError, ValueError, EOFError, pickle.UnpicklingError):
                ready.put((seed, Problem("a process of the arena was ended from outside")))
                return
