"""What is kept only to save time. A checksum heads each file, so one that was damaged or edited is not believed."""

import json
import os
from contextlib import suppress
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
    return _digest(format_tower(tower))


def keep_latest(folder: str, count: int) -> None:
    """Removes the other caches of that folder."""
    with suppress(OSError):
        for path in sorted((data_folder() / folder).glob("*.json"), key=os.path.getmtime)[:-count]:
            path.unlink()


def _checksum(name: str, text: str) -> str:
    return _digest(f"{__version__} {name} {text}")


def _digest(text: str) -> str:
    from hashlib import sha256

    return sha256(text.encode(errors="replace")).hexdigest()
