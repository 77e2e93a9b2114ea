"""Other homes for a run or a tower that cannot be written where it belongs."""

import os
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from mota.files import ONLY_THE_OWNER, write_new
from mota.problems import Problem


def copy_name(suffix: str) -> str:
    return f"mota-{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}{suffix}"


def rescue(text: str | bytes, suffix: str) -> Path | None:
    """Keep a copy wherever that works, for when there is nobody to ask."""
    for folder in _folders():
        with suppress(Problem):
            path = folder / copy_name(suffix)
            write_new(path, text, ONLY_THE_OWNER)
            return path
    return None


def _folders() -> Iterator[Path]:
    from tempfile import gettempdir

    for find in (Path.cwd, Path.home, gettempdir):
        with suppress(OSError, RuntimeError):
            yield Path(find())
