"""A file's path, from what was typed or dragged into the terminal."""

import os
import shlex
from contextlib import suppress
from itertools import islice
from pathlib import Path

MOST_ENTRIES = 5000  # completion looks at no more of a folder than this


def typed_path(text: str) -> Path:
    """The first reading that names a file. Failing that the plainest, so that the error names what was typed."""
    readings = [os.path.expanduser(reading) for reading in _readings(text)]
    return Path(next(filter(os.path.exists, readings), readings[0]))


def _readings(text: str) -> list[str]:
    """Terminals put a dragged file in quotes, escape it as a shell would, or give its URL."""
    readings = [text.strip("'\""), text]
    with suppress(ValueError):
        if len(words := shlex.split(text)) == 1:
            readings += words
    if text.startswith("file:///"):
        from urllib.request import url2pathname

        readings.append(url2pathname(text.removeprefix("file://")))
    return readings


def completions(text: str) -> list[str]:
    """The paths that begin with this text. A folder ends with its separator. Hidden files need a typed dot."""
    folder, start = os.path.split(text)
    names = []
    with suppress(OSError, ValueError), os.scandir(os.path.expanduser(folder) or ".") as entries:
        for entry in islice(entries, MOST_ENTRIES):
            if entry.name.startswith(start) and (start or not entry.name.startswith(".")):
                names.append(os.path.join(folder, entry.name) + (os.sep if os.path.isdir(entry) else ""))
    return sorted(filter(str.isprintable, names), key=str.lower)
