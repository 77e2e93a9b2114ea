"""What the player has done outside runs: lessons passed, and how far the mini-games have got."""

import json
from collections.abc import Callable
from pathlib import Path

from mota.files import read_file, unwritable, write_atomically
from mota.problems import Problem
from mota.storage.folders import data_folder, data_folders, locked

FILE_NAME = "achievements.json"
LOCK_PATIENCE = 1.0  # seconds

Achievements = dict[str, int]


def load_achievements() -> Achievements:
    entries = [entry for folder in data_folders() for entry in (_read(folder / FILE_NAME) or {}).items()]
    return dict(sorted(entries))  # of two for one name, the higher stays


def update_achievements(change: Callable[[Achievements], Achievements]) -> None:
    """`change` returns the entries to set. It sees what another copy of the game may just have stored."""
    path = data_folder() / FILE_NAME
    try:
        with locked(data_folder() / "locks" / f"{FILE_NAME}.lock", LOCK_PATIENCE):
            keep_as = path.with_suffix(".damaged") if _read(path) is None and path.exists() else None
            entries = load_achievements()
            entries |= change(entries)
            write_atomically(path, json.dumps(entries, indent=2) + "\n", move_old_to=keep_as)
    except OSError as error:
        raise unwritable(path, error) from error


def _read(path: Path) -> Achievements | None:
    try:
        entries = dict(read_file(path, json.loads))
    except (Problem, ValueError, TypeError, RecursionError):
        return None
    return {name: value for name, value in entries.items() if type(value) is int and value >= 0}
