"""Reading and writing whole text files."""

import json
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO, TypeVar

from mota.problems import N_, Problem

T = TypeVar("T")

STANDARD_INPUT = "-"
# Permissions for a new file. The user's umask takes some away.
ANYONE = 0o666
ONLY_THE_OWNER = 0o600


def read_file(path: Path | str, parse: Callable[[str], T], megabytes: int = 4) -> T:
    """Any Problem, whether in reading or in parsing, names the file."""
    return read_data(path, lambda data: parse(decoded(data)), megabytes)


def read_data(path: Path | str, parse: Callable[[bytes], T], megabytes: int = 4) -> T:
    try:
        return parse(_read_bytes(path, megabytes))
    except Problem as problem:
        raise problem.within("standard input" if path == STANDARD_INPUT else path) from None


def _read_bytes(path: Path | str, megabytes: int) -> bytes:
    limit = megabytes * 2**20
    try:
        with open(0 if path == STANDARD_INPUT else path, "rb", closefd=path != STANDARD_INPUT) as file:
            data = file.read(limit + 1)
        if len(data) > limit:
            raise Problem(N_("larger than the limit of {limit} MB"), limit=megabytes)
        return data
    except OSError as error:
        raise Problem(N_("cannot be read: {reason}"), reason=error.strerror) from error


def decoded(data: bytes, errors: str = "strict") -> str:
    try:
        return data.decode(json.detect_encoding(data), errors)  # UTF-8, or the UTF-16 that PowerShell writes
    except UnicodeDecodeError as error:
        raise Problem(N_("not UTF-8 text; save the file as UTF-8"), data.count(b"\n", 0, error.start) + 1) from error


def split_lines(text: str) -> list[str]:
    """Unlike `str.splitlines`, breaks only where an editor would, so that line numbers agree with it."""
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def write_atomically(path: Path, text: str | bytes, move_old_to: Path | None = None, mode: int = ANYONE) -> None:
    """Leave either the old file or the whole new one, whatever happens on the way. `mode` is its permissions."""
    unfinished = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with open(unfinished, "wb", opener=partial(os.open, mode=mode)) as file:
            _write_through(file, _encoded(text))
        if move_old_to:
            path.rename(move_old_to)
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)
    _sync_folder(path.parent)


def write_in_place(path: Path, data: bytes) -> None:
    """The file stays the same one, with its links, its owner and its attributes. If this fails, it is put back."""
    old = path.read_bytes()
    try:
        with path.open("r+b") as file:
            _write_through(file, data)
    except OSError:
        with suppress(OSError), path.open("r+b") as file:
            _write_through(file, old)
        raise


def _write_through(file: BinaryIO, data: bytes) -> None:
    file.write(data)
    file.flush()
    file.truncate()
    os.fsync(file.fileno())


def _sync_folder(folder: Path) -> None:
    """Or a power cut could undo the renaming. Windows and some mounts cannot do it."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _encoded(text: str | bytes) -> bytes:
    return text.encode() if isinstance(text, str) else text


def write_new(path: Path, text: str | bytes, mode: int = ANYONE) -> None:
    """Refuses to replace a file that holds something else."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            write_atomically(path, text, mode=mode)
        elif not holds(path, text):
            raise Problem(N_("already exists, and is left as it was; choose another name"), source=str(path))
    except OSError as error:
        raise unwritable(path, error) from error


def holds(path: Path, text: str | bytes) -> bool:
    data = _encoded(text)
    return path.stat().st_size == len(data) and path.read_bytes() == data


def unwritable(path: Path, error: OSError) -> Problem:
    return Problem(N_("cannot write {name}: {reason}"), name=path.name, reason=error.strerror or error)


def quoted(path: str) -> str:
    """As it must be typed in a command."""
    import shlex

    path = os.path.join(os.curdir, path) if path.startswith("-") else path
    return f'"{path}"' if sys.platform == "win32" else shlex.quote(path)
