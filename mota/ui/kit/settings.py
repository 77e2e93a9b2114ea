"""The choices that the game remembers."""

import json
from typing import NamedTuple

from mota.files import read_file, unwritable, write_atomically
from mota.problems import Problem
from mota.storage.folders import data_folder

FILE_NAME = "settings.json"


class Settings(NamedTuple):
    language: str = ""  # empty follows the locale
    colour_blind: bool = False
    ascii_only: bool = False
    show_odds: bool = True
    tile_size: str = ""  # empty takes the largest that fits
    chinese_tiles: bool = False
    motion: bool = True
    collects: bool = True  # what lies free, on arriving at a floor of a quest
    knows_of_pixels: bool = False  # the game has said what a larger window would show


def load_settings() -> Settings:
    """A setting that cannot be read takes its default: none is worth keeping a player from the game."""
    try:
        stored = dict(read_file(data_folder() / FILE_NAME, json.loads))
    except (Problem, ValueError, TypeError, RecursionError):
        return Settings()
    defaults = Settings()._asdict()
    return Settings(**{name: stored[name] for name in defaults if type(stored.get(name)) is type(defaults[name])})


def store_settings(settings: Settings) -> None:
    path = data_folder() / FILE_NAME
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, json.dumps(settings._asdict(), indent=2) + "\n")
    except OSError as error:
        raise unwritable(path, error) from error
