"""An unsaved draft is kept in the data folder as it changes, so that no ending of the editor can lose it."""

import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from mota.design.draft import Draft
from mota.design.draft_file import DraftFile
from mota.files import (
    ONLY_THE_OWNER,
    read_file,
    unwritable,
    write_atomically,
)
from mota.problems import Problem
from mota.storage.folders import data_folder

MOST_MEGABYTES = 16  # a draft may have outgrown the limit for a tower file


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
                write_atomically(path, draft.text, mode=ONLY_THE_OWNER)
            except OSError as error:
                self.problem = unwritable(path, error)
                return
        if self._path and self._path != path:
            self.discard(self._path)
        self._path, self._draft = path, draft

    def left_behind(self) -> list[LeftDraft]:
        """The latest first. One that was saved after all is removed."""
        found = []
        for path in self._paths(f"{self._file_part}-*.txt"):
            with suppress(Problem, OSError):
                is_of_this_version = f"-{self._version_part}-" in path.name
                found.append(
                    LeftDraft(path, read_file(path, Draft, MOST_MEGABYTES), path.stat().st_mtime, is_of_this_version)
                )
                if found[-1].draft == self._file.stored:
                    self.discard(found.pop().path)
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
