"""Where the player's own files live."""

import os
import sys
from pathlib import Path


def data_folder() -> Path:
    """Holds the saves and the settings."""
    return data_folders()[0]


def data_folders() -> list[Path]:
    """Every folder that may hold the player's saves. New files go into the first."""
    if home := os.environ.get("MOTA_HOME"):
        return [Path(home)]
    if sys.platform == "darwin":
        return _on_macos()
    from platformdirs import user_data_path

    return [user_data_path("mota", appauthor=False)]


def _on_macos() -> list[Path]:
    """There platformdirs heeds XDG_DATA_HOME only from its release 4.6 on, so saves can be in either place, or both."""
    folders = [Path.home() / "Library" / "Application Support" / "mota"]
    if xdg := os.environ.get("XDG_DATA_HOME", "").strip():
        folders.append(Path(xdg, "mota"))
    return list(dict.fromkeys(folder.resolve() for folder in folders if os.path.isdir(folder))) or folders[:1]


def runs_folder() -> Path:
    return data_folder() / "runs"


def runs_folders() -> list[Path]:
    return [folder / "runs" for folder in data_folders()]


def save_path(name: Path | str) -> Path:
    """Where the save of that name is, or would be."""
    paths = [folder / name for folder in runs_folders()]
    return next(filter(os.path.exists, paths), paths[0])
