"""What several commands need."""

import sys
import time
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from mota.engine.tower import Tower
from mota.files import STANDARD_INPUT
from mota.formats.runs import Run, load_run, tower_in
from mota.formats.towers import classic_tower
from mota.problems import Problem, complain
from mota.progress import watched_by
from mota.storage.folders import file_or_save

BAR_LENGTH = 20


def chosen_tower(path: Path | str | None) -> Tower:
    return tower_in(path) if path else classic_tower()


def run_file(options: Namespace) -> Path:
    return file_or_save(Path(options.RUN))


def chosen_run(options: Namespace) -> Run:
    """Says on standard error what had to be assumed or skipped in a bot's input."""
    is_piped = options.RUN == STANDARD_INPUT
    source = "standard input" if is_piped else options.RUN

    def remark(problem: Problem) -> None:
        complain(problem.within(source))

    tower = tower_in(options.tower) if options.tower else None
    return load_run(STANDARD_INPUT if is_piped else run_file(options), tower, remark)


@contextmanager
def progress_line(label: str, news: Callable[[], str] = str) -> Iterator[None]:
    """Shows a bar of progress on standard error, if that is a terminal, and wipes it afterwards."""
    shown = ""
    due = time.monotonic() + 0.1
    most = 0.0

    def show(share: float) -> None:
        nonlocal shown, due, most
        if time.monotonic() >= due:
            due = time.monotonic() + 0.1
            most = min(1.0, max(most, share))
            if sys.stderr.isatty():
                bar = ("#" * int(most * BAR_LENGTH)).ljust(BAR_LENGTH, ".")
                shown = f"{label} [{bar}] {most:4.0%} {news()}".rstrip().ljust(len(shown))
                print("\r" + shown, end="", file=sys.stderr, flush=True)

    try:
        with watched_by(show):
            yield
    finally:
        if shown:
            print("\r" + " " * len(shown) + "\r", end="", file=sys.stderr, flush=True)
