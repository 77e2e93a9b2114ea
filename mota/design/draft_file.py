"""The file behind a draft. It is written as it was found: in place, and in its own encoding.

An unsaved draft is kept in the data folder as it changes, so that no ending of the editor can lose it.
"""

import errno
import os
import stat
from contextlib import suppress
from hashlib import sha256
from itertools import product
from pathlib import Path
from typing import NamedTuple

from mota import files
from mota.design.draft import Draft
from mota.formats.runs import is_a_run
from mota.problems import N_, Problem
from mota.storage.answers import spare_names
from mota.storage.folders import data_folder
from mota.storage.saves import rescue

STARTER = Path(__file__).parents[1] / "towers" / "starter.txt"
CASTLE_STARTER = STARTER.with_name("starter-castle.txt")
MOST_MEGABYTES = 16  # of a backup: a draft may have outgrown the limit for a tower file
# Each is a byte order mark or none, and a codec that adds no mark of its own.
_ENCODINGS = list(product(("", "\ufeff"), ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")))
_READ_BY_ALL = stat.S_IRGRP | stat.S_IROTH
_WRITTEN_BY_SOMEONE = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH


class DraftFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.known = self.on_disk()  # as it was when last read or written
        self._encoding = _ENCODINGS[0]
        self.stored: Draft | None = self.read(self.known or STARTER.read_bytes())  # what needs no saving

    def on_disk(self) -> bytes | None:
        """None if there is no such file."""
        return files.read_data(self.path, bytes) if os.path.exists(self.path) else None

    def read(self, data: bytes) -> Draft:
        try:
            draft = Draft(files.decoded(data))
            if is_a_run(draft.text):
                raise Problem(N_("this is a saved run, and not a tower file"))
            draft.check_size()
        except Problem as problem:
            problem.within(self.path)
            raise
        self._encoding = next((mark, codec) for mark, codec in _ENCODINGS if (mark + draft.text).encode(codec) == data)
        return draft

    def encoded(self, draft: Draft) -> bytes:
        mark, codec = self._encoding
        return (mark + draft.text).encode(codec)

    def save(self, draft: Draft) -> None:
        """If a crash cuts this short, the draft's backup is still there to be offered."""
        data = self.encoded(draft)
        target = Path(os.path.realpath(self.path))
        try:
            if not target.exists():
                files.write_new(target, data)
            elif target.stat().st_mode & _WRITTEN_BY_SOMEONE:
                files.write_in_place(target, data)
            else:
                raise OSError(errno.EACCES, os.strerror(errno.EACCES))  # even for root
        except OSError as error:
            raise files.unwritable(self.path, error) from error
        self.known, self.stored = data, draft

    def save_as(self, path: Path, draft: Draft) -> None:
        """The new path is this draft's file from now on. An existing file is never replaced."""
        data = self.encoded(draft)
        files.write_new(path, data, self._mode_of_a_copy())
        self.path, self.known, self.stored = path, data, draft

    def keep_aside(self, data: bytes) -> Path | None:
        """Writes the data to a numbered file beside this one, or failing that wherever it can."""
        with suppress(Problem, OSError, ValueError):
            (spare,) = spare_names(self.path)
            files.write_new(spare, data, self._mode_of_a_copy())
            return spare
        return rescue(data, ".txt")

    def _mode_of_a_copy(self) -> int:
        """A copy may get another group, so only a file that everyone can read has copies that others can."""
        with suppress(OSError):
            if self.path.stat().st_mode & _READ_BY_ALL != _READ_BY_ALL:
                return files.ONLY_THE_OWNER
        return files.ANYONE


class LeftDraft(NamedTuple):
    """A draft that an editor left behind."""

    path: Path
    draft: Draft
    written: float  # in seconds since the epoch
    is_of_this_version: bool  # false if its file has changed since


class Backup:
    """Keeps one editor's unsaved draft on the disk. Two editors of one file each have their own.

    The name of a backup has three parts: for its file, for the version that it was made from, and for its editor.
    """

    def __init__(self, file: DraftFile) -> None:
        self._file = file
        self._editor = os.urandom(4).hex()
        self._path: Path | None = None
        self._draft: Draft | None = None
        self.problem: Problem | None = None

    def keep(self, draft: Draft | None) -> None:
        """None leaves no backup. It writes only what has changed, or what another editor has removed."""
        path = _folder() / f"{self._file_part}-{self._version_part}-{self._editor}.txt" if draft else None
        self.problem = None
        if path and draft and not ((path, draft) == (self._path, self._draft) and os.path.exists(path)):
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                files.write_atomically(path, draft.text, mode=files.ONLY_THE_OWNER)
            except OSError as error:
                self.problem = files.unwritable(path, error)
                return
        if self._path and self._path != path:
            self.discard(self._path)
        self._path, self._draft = path, draft

    def left_behind(self) -> list[LeftDraft]:
        """The latest first. One that was saved after all is removed."""
        found = []
        for path in self._paths(f"{self._file_part}-*.txt"):
            with suppress(Problem, OSError):
                draft = files.read_file(path, Draft, MOST_MEGABYTES)
                if draft == self._file.stored:
                    self.discard(path)
                else:
                    found.append(LeftDraft(path, draft, path.stat().st_mtime, f"-{self._version_part}-" in path.name))
        return sorted(found, key=lambda left: -left.written)

    def discard(self, backup: Path) -> None:
        """With any half-written one of the same file, which a crash can leave."""
        for path in [backup, *self._paths(f".{backup.name.partition('-')[0]}-*.tmp")]:
            with suppress(OSError):
                path.unlink()

    def _paths(self, pattern: str) -> list[Path]:
        with suppress(OSError):
            return list(_folder().glob(pattern))
        return []

    @property
    def _file_part(self) -> str:
        return _digest(os.fsencode(os.path.normcase(os.path.realpath(self._file.path))))

    @property
    def _version_part(self) -> str:
        return _digest(self._file.known or b"")


def _folder() -> Path:
    return data_folder() / "drafts"


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:16]
