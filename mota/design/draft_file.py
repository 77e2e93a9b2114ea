"""The file behind a draft. It is written as it was found: with its encoding, its line ends and its permissions."""

import errno
import json
import os
import stat
from contextlib import suppress
from pathlib import Path

from mota.design.draft import Draft
from mota.files import decoded, read_data, split_lines, unwritable, write_atomically, write_new
from mota.problems import Problem
from mota.storage.answers import spare_names
from mota.storage.rescue import rescue

STARTER = Path(__file__).parents[1] / "towers" / "starter.txt"


class DraftFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.known = self.on_disk()  # as it was when last read or written
        self._encoding = "utf-8"
        self._line_end = "\n"
        self.stored: Draft | None = self.read(self.known or STARTER.read_bytes())  # what needs no saving

    def on_disk(self) -> bytes | None:
        """None if there is no such file."""
        return read_data(self.path, bytes) if os.path.exists(self.path) else None

    def read(self, data: bytes) -> Draft:
        try:
            text = decoded(data)
            draft = Draft(tuple(split_lines(text)))
            draft.check_size()
        except Problem as problem:
            raise problem.within(self.path) from None
        self._encoding = json.detect_encoding(data)
        self._line_end = "\r\n" if "\r\n" in text else "\n"
        return draft

    def encoded(self, draft: Draft) -> bytes:
        return self._line_end.join(draft.lines).encode(self._encoding)

    def save(self, draft: Draft) -> None:
        """Through a link, it is the file that the link names that is replaced."""
        data = self.encoded(draft)
        target = Path(os.path.realpath(self.path))
        try:
            mode = stat.S_IMODE(target.stat().st_mode) if target.exists() else None
            if mode is not None and not mode & stat.S_IWUSR:
                raise OSError(errno.EACCES, os.strerror(errno.EACCES))
            target.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(target, data, mode=mode)
        except OSError as error:
            raise unwritable(self.path, error) from error
        self.known, self.stored = data, draft

    def save_as(self, path: Path, draft: Draft) -> None:
        """The new path is this draft's file from now on. An existing file is never replaced."""
        data = self.encoded(draft)
        write_new(path, data)
        self.path, self.known, self.stored = path, data, draft

    def keep_aside(self, data: bytes) -> Path | None:
        """Writes the data to a numbered file beside this one, or failing that wherever it can."""
        with suppress(Problem, OSError, ValueError):
            (spare,) = spare_names(self.path)
            write_new(spare, data)
            return spare
        return rescue(data, ".txt")
