"""What is kept only to save time. A checksum heads each file, so one that was damaged or edited is not believed."""

import json
import os
from contextlib import suppress
from hashlib import sha256
from typing import Any

from mota import __version__
from mota.engine.tower import Tower
from mota.files import write_atomically
from mota.formats.towers import format_tower
from mota.storage.folders import data_folder


def load_cache(name: str) -> Any:
    """None unless this release stored it, just as it is."""
    with suppress(OSError, ValueError):
        checksum, _, text = (data_folder() / name).read_text("ascii").partition("\n")
        if checksum == _checksum(name, text):
            return json.loads(text)
    return None


def store_cache(name: str, value: object) -> None:
    path = data_folder() / name
    text = json.dumps(value)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, f"{_checksum(name, text)}\n{text}")


def tower_digest(tower: Tower) -> str:
    """What a cache knows a tower by."""
    return sha256(format_tower(tower).encode(errors="replace")).hexdigest()


def keep_latest(folder: str, count: int) -> None:
    """Removes the other caches of that folder."""
    with suppress(OSError):
        for path in sorted((data_folder() / folder).glob("*.json"), key=os.path.getmtime)[:-count]:
            path.unlink()


def _checksum(name: str, text: str) -> str:
    return sha256(f"{__version__} {name} {text}".encode()).hexdigest()
