"""Timing whole processes, on pipes and on a pseudo-terminal."""

import os
import select
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import NamedTuple

from ptyprocess import PtyProcess

MOTA = [str(Path(sys.executable).with_name("mota"))]


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def row(*cells):
    print("| " + " | ".join(cells) + " |", flush=True)


def compare(work, ours, baseline, target, unit="ms", met=True):
    scale = {"ms": 1e3, "µs": 1e6}.get(unit, 1)
    ratio = ours / baseline
    verdict = "" if ratio <= target and met else ", MISSED"
    row(work, f"{ours * scale:.4g} {unit}", f"{baseline * scale:.4g} {unit}", f"{ratio:.2f}", f"{target}{verdict}")


def once(command, stdin=os.devnull, stdout=os.devnull, statuses=(0,)):
    with open(stdin) as source, open(stdout, "w") as sink:
        began = time.perf_counter()
        process = subprocess.Popen(command, stdin=source, stdout=sink, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        seconds, process.returncode = time.perf_counter() - began, os.waitstatus_to_exitcode(status)
    if process.returncode not in statuses:
        raise RuntimeError(f"{command} exited with {process.returncode}")
    return Cost(seconds, usage.ru_maxrss / 1024)


def side_by_side(ours, baseline, repeats):
    """The median cost of each, taking turns so that both meet the same load."""
    pairs = [(ours(), baseline()) for _ in range(repeats)]
    return [Cost(*map(median, zip(*side, strict=True))) for side in zip(*pairs, strict=True)]


@contextmanager
def on_terminal(command, size=(80, 24)):
    """Yields the process once its first frame is whole, and the seconds since it began to run."""
    process = PtyProcess.spawn(command, dimensions=size[::-1], env={**os.environ, "TERM": "xterm-256color"})
    began, output = time.perf_counter(), b""
    try:
        while b"quit" not in output and b"leave" not in output:
            try:
                output += os.read(process.fd, 65536)
            except OSError as error:
                raise RuntimeError(f"{command} ended early: {output[-2000:]!r}") from error
        yield process, time.perf_counter() - began
    finally:
        process.close(force=True)


def first_frame(command, size=(80, 24)):
    with on_terminal(command, size) as (_, seconds):
        return Cost(seconds, 0)


def drain(process, quiet):
    """What the process writes until it has been quiet for that long."""
    output = b""
    while select.select([process.fd], [], [], quiet)[0]:
        output += os.read(process.fd, 65536)
    return output


def key_answers(command, settle, presses=300, size=(80, 24), keys=(b"d", b"a")):
    """For each step to and fro, the seconds until the screen answers, and the bytes that it writes."""
    answers = []
    with on_terminal(command, size) as (process, _):
        drain(process, settle)
        for press in range(presses):
            seconds, first = _answer(process, keys[press % len(keys)])
            answers.append((seconds, len(first + drain(process, 0.004))))
    return answers


def typical_key(command, size=(80, 24)):
    """With kilobytes in the place of megabytes."""
    seconds, written = zip(*key_answers(command, settle=1, size=size), strict=True)
    return Cost(median(seconds), median(written) / 1024)


def answer_delay(command, opening, key):
    """The seconds from a key to the screen's answer, once the opening keys have been played."""
    with on_terminal(command) as (process, _):
        os.write(process.fd, opening)
        drain(process, 1)
        return _answer(process, key)[0]


def _answer(process, key):
    began = time.perf_counter()
    os.write(process.fd, key)
    first = os.read(process.fd, 65536)
    return time.perf_counter() - began, first


def idle(command, settle=1.5, seconds=3):
    """The processor seconds used and the bytes written while nobody presses a key."""
    with on_terminal(command) as (process, _):

        def used():
            return sum(
                int(task.read_text().split()[0]) for task in Path(f"/proc/{process.pid}/task").glob("*/schedstat")
            )

        drain(process, settle)
        before, output = used(), drain(process, seconds)
        return (used() - before) / 1e9, len(output)
