"""Where the player's own files live, and the locks by which copies of the game take turns at them."""

import errno
import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from filelock import BaseFileLock

# filelock itself turns to a marker file only on ENOSYS. Network file systems refuse `flock` with these.
_NO_FLOCK = errno.ENOLCK, errno.EOPNOTSUPP


def data_folder() -> Path:
    """Holds the saves and the settings."""
    return data_folders()[0]


def data_folders() -> list[Path]:
    """Every folder that may hold the player's saves. New files go into the first."""
    if home := os.environ.get("MOTA_HOME"):
        return [Path(home)]
    if sys.platform == "darwin":
        return _on_macos()
    from platformdirs import user_data_path

    return [user_data_path("mota", appauthor=False)]


def _on_macos() -> list[Path]:
    """There platformdirs heeds XDG_DATA_HOME only from its release 4.6 on, so saves can be in either place, or both."""
    folders = [Path.home() / "Library" / "Application Support" / "mota"]
    if xdg := os.environ.get("XDG_DATA_HOME", "").strip():
        folders.append(Path(xdg, "mota"))
    return list(dict.fromkeys(folder.resolve() for folder in folders if os.path.isdir(folder))) or folders[:1]


def runs_folder() -> Path:
    return data_folder() / "runs"


def runs_folders() -> list[Path]:
    return [folder / "runs" for folder in data_folders()]


def save_path(name: Path | str) -> Path:
    """Where the save of that name is, or would be."""
    paths = [folder / name for folder in runs_folders()]
    return next(filter(os.path.exists, paths), paths[0])


def file_or_save(path: Path) -> Path:
    """A save's name alone will do, unless there is a file of that name."""
    if os.path.exists(path):
        return path
    save = save_path(path)
    return save if os.path.exists(save) else path


def warm_up() -> None:
    """Load the locking library, which is slow enough to be felt in a first frame or a first move."""
    import_module("filelock")


def take_lock(path: Path, seconds: float = 0) -> "BaseFileLock":
    """Raises TimeoutError if another copy still holds it after that long."""
    from filelock import FileLock, SoftFileLock

    warnings.filterwarnings("ignore", "flock not supported")  # it would land on the game's screen
    lock: BaseFileLock = FileLock(path, thread_local=False)
    try:
        lock.acquire(seconds)
    except OSError as error:
        if error.errno not in _NO_FLOCK:
            raise
        lock = SoftFileLock(path.with_suffix(".held"), thread_local=False)
        lock.acquire(seconds)
    return lock


@contextmanager
def locked(path: Path, seconds: float) -> Iterator[None]:
    lock = take_lock(path, seconds)
    try:
        yield
    finally:
        lock.release()
