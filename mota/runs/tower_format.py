"""Tower files: settings and maps, amid any free text."""

import re
import unicodedata
from functools import cache
from pathlib import Path

from mota.engine.position import START, TILES, WALL, Rows
from mota.engine.tower import (
    EVEN_WEIGHTS,
    MAX_FLOORS,
    MapRow,
    Tower,
    checked_floors,
    checked_map,
    checked_name,
    checked_weights,
)
from mota.files import read_file, split_lines
from mota.problems import N_, Problem, excerpt

SINGLE_MAP_FLOORS = 100
SETTINGS = ("name", "floors", "weights")

_SEPARATOR = re.compile(r"-{3,}|[–—]+-?")  # word processors turn --- into a dash
_ASSIGNMENT = re.compile(r"(\w[\w -]{0,40}?)\s*[=＝]\s*(.*)")
# Without its = a known setting would pass for free text, and be ignored in silence.
_LOOSE_SETTING = re.compile(r"(name(?=\s*[:：])|floors|weights)(?:\s*[:：]\s*|\s+(?=\d))(.*)", re.IGNORECASE | re.ASCII)

Line = tuple[int, str]


def load_tower(path: Path | str) -> Tower:
    return read_file(path, parse_tower)


@cache
def classic_tower() -> Tower:
    return load_tower(Path(__file__).parent.parent / "towers" / "classic.txt")


def is_classic(tower: Tower) -> bool:
    classic = classic_tower()
    return (set(tower.maps), tower.floors, tower.weights) == (set(classic.maps), classic.floors, classic.weights)


def parse_tower(text: str) -> Tower:
    maps: list[Rows] = []
    settings: dict[str, Line] = {}
    for section in _sections(text):
        first, end = _map_span(section)
        for line in section[:first] + section[end:]:
            _read_setting(line, settings)
        if first < end:
            if len(maps) == MAX_FLOORS:
                raise Problem(N_("a tower has at most {limit:,} maps"), section[first][0], limit=MAX_FLOORS)
            maps.append(checked_map(_map_rows(section[first:end])))
    if not maps:
        raise Problem(N_("no map found; a map starts and ends with a row of # alone"), 1, 1)

    tower = Tower(tuple(maps), SINGLE_MAP_FLOORS if len(maps) == 1 else len(maps))
    if "name" in settings:
        number, value = settings["name"]
        tower = tower._replace(name=checked_name(value, number))
    if "floors" in settings:
        number, value = settings["floors"]
        tower = tower._replace(floors=checked_floors(_whole(re.sub(r"(?<=\d),(?=\d{3}$)", "", value)), number))
    if "weights" in settings:
        number, value = settings["weights"]
        parts = re.findall(r"[^\s,;:、]+", _plain(value))
        tower = tower._replace(weights=checked_weights([_whole(part) for part in parts], number))
    return tower


def format_tower(tower: Tower) -> str:
    settings = [f"name = {tower.name}"] if tower.name else []
    settings.append(f"floors = {tower.floors}")
    if tower.weights != EVEN_WEIGHTS:
        settings.append("weights = {} {} {}".format(*tower.weights))
    return "\n".join([*settings, "\n---\n".join("\n".join(rows) for rows in tower.maps), ""])


def _plain(text: str) -> str:
    """No-break spaces and full-width characters as their ASCII selves."""
    return unicodedata.normalize("NFKC", text)


def _whole(text: str) -> int | None:
    return int(text) if text.isdecimal() and len(text) <= 20 else None


def _sections(text: str) -> list[list[Line]]:
    sections: list[list[Line]] = [[]]
    for number, line in enumerate(split_lines(text.removeprefix("\ufeff")), 1):
        if stripped := line.strip():
            if _SEPARATOR.fullmatch(stripped):
                sections.append([])
            else:
                sections[-1].append((number, line))
    return sections


def _map_span(section: list[Line]) -> tuple[int, int]:
    """From the first to the last row of wall. Rows with a gap count too, so that the gap gets its error."""
    texts = [_plain(line).strip() for _, line in section]
    solid = [index for index, text in enumerate(texts) if len(text) >= 3 and not text.strip(WALL)]
    widths = {len(texts[index]) for index in solid}
    rows = solid + [index for index, text in enumerate(texts) if _resembles_row(text, widths)]
    return (min(rows), max(rows) + 1) if rows else (0, 0)


def _resembles_row(text: str, widths: set[int]) -> bool:
    walled = len(text) >= 3 and text[0] == text[-1] == WALL
    if text.strip(TILES):
        return walled and len(text) in widths and text.count(WALL) >= len(text) - 1
    return walled or (WALL in text and len(text) in widths)


def _map_rows(lines: list[Line]) -> list[MapRow]:
    width = max(len(_plain(line).strip()) for _, line in (lines[0], lines[-1]))
    rows = []
    for number, line in lines:
        text = _plain(line).replace(START.lower(), START)
        tiles, indent = text.strip(), len(text) - len(text.lstrip())
        # Stripping must not turn a gap in a side wall into a short row.
        if tiles[:1] != WALL:
            gap = min(indent, max(0, width - len(tiles)))
            tiles, indent = " " * gap + tiles, indent - gap
        rows.append(MapRow(tiles if tiles.endswith(WALL) else tiles.ljust(width), number, indent))
    return rows


def _read_setting(line: Line, settings: dict[str, Line]) -> None:
    number, text = line
    found = _ASSIGNMENT.fullmatch(text.strip()) or _LOOSE_SETTING.fullmatch(text.strip())
    if not found:
        return
    key, value, column = _plain(found[1]).lower(), found[2], len(text) - len(text.lstrip()) + 1
    if key not in SETTINGS:
        template = N_("unknown setting '{key}'; the settings are name, floors and weights")
        raise Problem(template, number, column, key=excerpt(found[1]))
    if settings.setdefault(key, (number, value))[1] != value:
        raise Problem(N_("{key} was already set on line {first}"), number, column, key=key, first=settings[key][0])
