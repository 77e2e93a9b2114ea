"""Saves: one file a run, written as the run is played, by one copy of the game at a time."""

import os
import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from mota.files import ONLY_THE_OWNER, unwritable, write_atomically, write_new
from mota.formats.runs import LINE_LENGTH, Run, format_run, load_run
from mota.problems import N_, Problem
from mota.storage.folders import data_folder, file_or_save, runs_folder, runs_folders, take_lock

if TYPE_CHECKING:
    from filelock import BaseFileLock

LAST_PLAYED = "last-played"  # a file that holds the name of a save


class SaveFile(NamedTuple):
    name: str
    modified: int  # in nanoseconds since the epoch
    size: int


def save_files() -> list[SaveFile]:
    """The latest first. Clocks go wrong, so the run last played leads whatever its date, and the future comes last."""
    files: dict[str, SaveFile] = {}
    for folder in runs_folders():
        with suppress(OSError):
            for entry in os.scandir(folder):
                if entry.name.endswith(".run"):
                    with suppress(OSError):
                        status = entry.stat()
                        files.setdefault(entry.name, SaveFile(entry.name, status.st_mtime_ns, status.st_size))
    last_played = ""
    with suppress(OSError):
        last_played = os.fsdecode((data_folder() / LAST_PLAYED).read_bytes())
    now = time.time_ns()
    return sorted(
        files.values(), key=lambda file: (file.name == last_played, file.modified <= now, file.modified), reverse=True
    )


class Save:
    """A failed write leaves the file as an earlier run, and the next write that works makes it whole again."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path
        self.problem: Problem | None = None
        self._lock: BaseFileLock | None = None
        self._can_append = False

    def append(self, letter: str, count: int) -> bool:
        """Add the run's `count`th letter. False if the file needs `write` instead."""
        if not (self._can_append and self.path):
            return False
        try:
            # Without O_CREAT: a save deleted in mid-game must come back with its header.
            with open(os.open(self.path, os.O_WRONLY | os.O_APPEND), "wb") as file:
                file.write(("\n" + letter if count % LINE_LENGTH == 1 else letter).encode())
        except OSError:
            return False
        return True

    def write(self, run: Run) -> None:
        if not self.path:
            # The random part keeps apart runs begun in the same second.
            self.path = runs_folder() / f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(4).hex()}.run"
        self._can_append = False
        self.problem = None
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self.lock(self.path)
            write_atomically(self.path, format_run(run))
        except OSError as error:
            self.problem = unwritable(self.path, error)
        except Problem as problem:
            self.problem = problem
        else:
            self._can_append = True
            with suppress(OSError):
                (data_folder() / LAST_PLAYED).write_bytes(os.fsencode(self.path.name))

    def lock(self, path: Path) -> None:
        try:
            self._lock = self._lock or take_lock(data_folder() / "locks" / f"{path.name}.lock")
        except TimeoutError:
            raise Problem(N_("this run is open in another copy of mota"), source=str(path)) from None

    def close(self) -> None:
        if self._lock:
            self._lock.release()
            self._lock = None


def is_a_save(path: Path) -> bool:
    return path.suffix == ".run" and path.resolve().parent in map(Path.resolve, runs_folders())


def open_to_continue(path: Path) -> tuple[Run, Save]:
    """A save continues in its own file. Its name alone will do. Any other run continues in a new save."""
    path = file_or_save(path)
    if not is_a_save(path):
        return load_run(path), Save()
    save = Save(path.resolve())
    try:
        save.lock(path.resolve())
    except OSError:
        save = Save()  # without the lock it is not safe to write that file, but the run can still be played
    try:
        return load_run(path), save
    except Problem:
        save.close()
        raise


def copy_name(suffix: str) -> str:
    return f"mota-{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}{suffix}"


def rescue(text: str | bytes, suffix: str) -> Path | None:
    """Keep a copy wherever that works, for when there is nobody to ask."""
    from tempfile import gettempdir

    for find_folder in (Path.cwd, Path.home, gettempdir):
        with suppress(OSError, RuntimeError, Problem):
            path = Path(find_folder(), copy_name(suffix))
            write_new(path, text, ONLY_THE_OWNER)
            return path
    return None
