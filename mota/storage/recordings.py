"""Recordings: a run kept, move by move, in a file that the user named."""

import os
from contextlib import suppress
from io import FileIO
from pathlib import Path

from mota.files import unwritable
from mota.formats.runs import LINE_LENGTH, Run, format_run
from mota.problems import Problem
from mota.storage.answers import LOCK_NAME, LOCK_PATIENCE, spare_names
from mota.storage.folders import locked
from mota.storage.saves import Save


class Recording(Save):
    """Nothing is buffered, so no signal loses a move. The file stays open, so it stays this run's if it is renamed."""

    path: Path

    def __init__(self, path: Path) -> None:
        """Raises a Problem if the path will not do, and as yet leaves any file there alone."""
        from tempfile import TemporaryFile

        super().__init__(Path(os.path.realpath(path)))
        self._file: FileIO | None = None
        try:
            if path.exists() and not path.is_file():
                raise Problem("cannot hold a recording, because it is not a plain file", source=str(path))
            self.path.parent.mkdir(parents=True, exist_ok=True)
            TemporaryFile(dir=self.path.parent).close()
        except OSError as error:
            raise unwritable(path, error) from error

    def begin(self, run: Run) -> Path | None:
        """Returns the name that an earlier file was moved to, if there was one."""
        earlier = None
        try:
            with locked(self.path.with_name(LOCK_NAME), LOCK_PATIENCE):
                if self.path.exists() and self.path.stat().st_size:
                    earlier = self.path.rename(*spare_names(self.path))
                self._rewrite(run)
        except OSError as error:
            raise unwritable(self.path, error) from error
        return earlier

    def append(self, letter: str, count: int) -> bool:
        if self._file and not self.problem:
            data = ("\n" + letter if count % LINE_LENGTH == 1 and count > 1 else letter).encode()
            with suppress(OSError):
                return self._file.write(data) == len(data)
        return False

    def write(self, run: Run) -> None:
        self.problem = None
        try:
            self._rewrite(run)
        except OSError as error:
            self.problem = unwritable(self.path, error)

    def close(self) -> None:
        if self._file:
            self._file.close()
            self._file = None

    def _rewrite(self, run: Run) -> None:
        self._file = self._file or FileIO(self.path, "w")
        self._file.seek(0)
        data = format_run(run).encode()
        while data:
            data = data[self._file.write(data) :]
        self._file.truncate()
