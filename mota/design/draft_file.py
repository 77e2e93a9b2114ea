"""The file behind a draft. It is written as it was found: in place, and in its own encoding."""

import errno
import os
import stat
from contextlib import suppress
from itertools import product
from pathlib import Path

from mota.design.draft import Draft
from mota.files import (
    ANYONE,
    ONLY_THE_OWNER,
    decoded,
    read_data,
    unwritable,
    write_in_place,
    write_new,
)
from mota.formats.runs import is_a_run
from mota.problems import N_, Problem
from mota.storage.answers import spare_names
from mota.storage.saves import rescue

STARTER = Path(__file__).parents[1] / "towers" / "starter.txt"
CASTLE_STARTER = STARTER.with_name("starter-castle.txt")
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
        return read_data(self.path, bytes) if os.path.exists(self.path) else None

    def read(self, data: bytes) -> Draft:
        try:
            draft = Draft(decoded(data))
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
                write_new(target, data)
            elif target.stat().st_mode & _WRITTEN_BY_SOMEONE:
                write_in_place(target, data)
            else:
                raise OSError(errno.EACCES, os.strerror(errno.EACCES))  # even for root
        except OSError as error:
            raise unwritable(self.path, error) from error
        self.known, self.stored = data, draft

    def save_as(self, path: Path, draft: Draft) -> None:
        """The new path is this draft's file from now on. An existing file is never replaced."""
        data = self.encoded(draft)
        write_new(path, data, self._mode_of_a_copy())
        self.path, self.known, self.stored = path, data, draft

    def keep_aside(self, data: bytes) -> Path | None:
        """Writes the data to a numbered file beside this one, or failing that wherever it can."""
        with suppress(Problem, OSError, ValueError):
            (spare,) = spare_names(self.path)
            write_new(spare, data, self._mode_of_a_copy())
            return spare
        return rescue(data, ".txt")

    def _mode_of_a_copy(self) -> int:
        """A copy may get another group, so only a file that everyone can read has copies that others can."""
        with suppress(OSError):
            if self.path.stat().st_mode & _READ_BY_ALL != _READ_BY_ALL:
                return ONLY_THE_OWNER
        return ANYONE
