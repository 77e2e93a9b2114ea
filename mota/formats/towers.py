"""Tower files: settings and maps, amid free text."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from mota.engine.quest import no_luck_in_a_castle
from mota.engine.rules import MOVE_LIMIT
from mota.engine.tower import (
    CREDITS,
    EVEN_WEIGHTS,
    MAX_FLOORS,
    Tower,
    checked_credit,
    checked_floors,
    checked_name,
    checked_weights,
)
from mota.files import read_file
from mota.formats.definitions import (
    CASTLE_SETTINGS,
    DEFINITION,
    HERO_SETTINGS,
    KINDS,
    numbers_defined,
    quest_lines,
    quest_of,
    with_traits_joined,
)
from mota.formats.drawn_maps import map_span, read_map
from mota.formats.tower_lines import FreeLine, Line, plain, sections, whole_number
from mota.problems import N_, Problem, excerpt, printable

SINGLE_MAP_FLOORS = 100
LETTERS_IN_A_ROW = 70
LABELS = ("name", *CREDITS)
SETTINGS = (*LABELS, "floors", "weights", "route")

_ASSIGNMENT = re.compile(r"(\w[\w -]{0,40}?)\s*[=＝]\s*(.*)")
# Without its = a known setting would pass for free text.
_LOOSE_SETTING = re.compile(r"(name(?=\s*[:：])|floors|weights)(?:\s*[:：]\s*|\s+(?=\d))(.*)", re.IGNORECASE | re.ASCII)
_CREDIT = re.compile(rf"((?ai:{'|'.join(CREDITS)}))\s*([=＝:：])\s*(.*)")
# A ; straight after the value begins a remark only if no number follows, for that may be a second setting.
_REMARK = re.compile(r"#|//|\s;|;[^\d;]*$")
_STAIRS_SETTING = re.compile(r"stairs\s*[=＝]", re.IGNORECASE)
_NOT_A_MOVE = re.compile(r"[^WASDRBT]")
_FIRST_TWO_WEIGHTS = re.compile(r"(\d+[\s,;:、]+){2}")
_LONGEST_FREE_TEXT = 200  # characters of a line that are checked, which bounds the time that checking takes

Settings = dict[str, Line]  # each with its value as the text


def load_tower(path: Path | str) -> Tower:
    return read_file(path, parse_tower)


@cache
def classic_tower() -> Tower:
    return load_tower(Path(__file__).parent.parent / "towers" / "classic.txt")


def is_classic(tower: Tower) -> bool:
    classic = classic_tower()
    return set(tower.maps) == set(classic.maps) and (tower.unlabelled._replace(maps=classic.maps) == classic.unlabelled)


def mapped_sections(text: str) -> list[tuple[list[Line], range]]:
    """Each section, with the lines of it that are a map."""
    found = sections(text)
    goes_down = any(_STAIRS_SETTING.match(line.text.strip()) for section in found for line in section)
    return [(section, map_span(section, goes_down)) for section in found]


def parse_tower(text: str) -> Tower:
    drawn: list[tuple[list[Line], range]] = []
    settings: Settings = {}
    free_text: list[FreeLine] = []
    found = mapped_sections(text)
    for section, span in found:
        if span and len(drawn) == MAX_FLOORS:
            raise Problem(N_("a tower has at most {limit:,} maps"), section[span.start].number, limit=MAX_FLOORS)
        if span:
            drawn.append((section, span))
        free_text += _take_settings(section[: span.start], settings, map_below=len(drawn))
        free_text += _take_settings(section[span.stop :], settings, map_below=None)
    if free_text:
        from mota.formats.free_text import check_text  # its patterns would slow every start

        check_text(free_text, settings, first_line=next(section[0].number for section, _span in found if section))
    if not drawn:
        raise Problem(N_("no map found; a map starts and ends with a row of # alone"), 1, 1)

    tower = Tower((), SINGLE_MAP_FLOORS if len(drawn) == 1 else len(drawn))
    if quest_settings := {key: line for key, line in settings.items() if key not in SETTINGS}:
        tower = quest_of(quest_settings, floors=len(drawn))
    maps = tuple(read_map(*each, tower.legend, level) for level, each in enumerate(drawn, 1))
    return _with_settings(tower._replace(maps=maps), settings)


def format_tower(tower: Tower) -> str:
    """Without its route, which is no part of what the tower is, and which no bot may see."""
    settings = [f"{key} = {printable(text)}" for key in LABELS if (text := getattr(tower, key))]
    settings.append(f"floors = {tower.floors}")
    if tower.weights != EVEN_WEIGHTS:
        settings.append("weights = {} {} {}".format(*tower.weights))
    settings += quest_lines(tower)
    return "\n".join([*settings, "\n---\n".join("\n".join(rows) for rows in tower.maps), ""])


def route_lines(route: str) -> list[str]:
    return [f"route = {route[at : at + LETTERS_IN_A_ROW]}" for at in range(0, len(route), LETTERS_IN_A_ROW)]


def _take_settings(lines: Sequence[Line], settings: Settings, map_below: int | None) -> list[FreeLine]:
    """Returns the lines that are not settings."""
    others = []
    has_begun = False
    lines = with_traits_joined(lines)
    for line in lines:
        if _add_credit(line, settings):
            continue
        if setting := setting_on(line):
            _add_setting(line, *setting, settings)
            has_begun = True
        else:
            text = line.plain.strip()[:_LONGEST_FREE_TEXT]
            others.append(FreeLine(line.number, text, has_begun, map_below if line is lines[-1] else None))
    return others


def _add_credit(line: Line, settings: Settings) -> bool:
    """Whether the line names the author or gives a description. Several such lines are joined.

    One that has a colon for its = and would make the text too long is left as free text.
    """
    if not (found := _CREDIT.fullmatch(line.text.strip())):
        return False
    key = found[1].lower()
    text = " ".join(filter(None, (settings[key].text if key in settings else "", found[3])))
    if len(text) > CREDITS[key] and plain(found[2]) == ":":
        return False
    settings[key] = Line(line.number, text)
    return True


def setting_on(line: Line) -> tuple[str, str] | None:
    """Its key and its value, if it is a setting."""
    text = line.text.strip()
    if not (found := DEFINITION.fullmatch(text) or _ASSIGNMENT.fullmatch(text) or _LOOSE_SETTING.fullmatch(text)):
        return None
    word, value = found[1], found[2]
    key = plain(word).lower().replace("defense", "defence")
    if kind := next(filter(key.startswith, KINDS), None):
        key = f"{kind} {plain(word)[len(kind) :].strip()}"  # a tile keeps its letter case
    elif key not in SETTINGS + HERO_SETTINGS + CASTLE_SETTINGS:
        template = N_("unknown setting '{key}'; the settings are {known}")
        known = ", ".join((*SETTINGS, *HERO_SETTINGS, *CASTLE_SETTINGS, *KINDS))
        raise Problem(template, line.number, line.column, key=excerpt(word), known=known)
    elif key not in LABELS:  # in those a # or a ; is part of the text
        value = _without_remark(key, plain(value))
    return key, value


def numbers_set_on(line: Line) -> list[int | None]:
    """The numbers that the line gives, as they are read. Empty if it is not a setting that can be read."""
    with suppress(Problem):
        key, value = setting_on(line) or ("name", "")
        if key.startswith(KINDS):
            return numbers_defined(key, line._replace(text=value))
        if key not in (*LABELS, "stairs", "route"):
            return _weights_in(value) if key == "weights" else [whole_number(value)]
    return []


def _weights_in(value: str) -> list[int | None]:
    return [whole_number(part) for part in re.findall(r"[^\s,;:、]+", value)]


def _without_remark(key: str, value: str) -> str:
    """A ; may also stand between weights, so their remark is sought from the last one on."""
    weights = _FIRST_TWO_WEIGHTS.match(value) if key == "weights" else None
    remark = _REMARK.search(value, weights.end() if weights else 0)
    return (value[: remark.start()] if remark else value).strip()


def _add_setting(line: Line, key: str, value: str, settings: Settings) -> None:
    if key == "route":
        value = checked_route(settings[key].text if key in settings else "", value, line.number)
        settings[key] = settings.get(key, line)._replace(text=value)
    first = settings.setdefault(key, Line(line.number, value))
    if first.text != value:
        template = N_("{key} was already set on line {first}")
        raise Problem(template, line.number, line.column, key=key, first=first.number)


def checked_route(so_far: str, more: str, line: int) -> str:
    """The two joined. Any tower's moves will do, because a route may be older than the last change to its tower."""
    letters = "".join(more.split()).upper()
    if stray := _NOT_A_MOVE.search(letters):
        template = N_("{char} is not a move; a route is written as 'route = DDWSSA'")
        raise Problem(template, line, char=repr(stray[0]))
    if len(so_far) + len(letters) > MOVE_LIMIT:
        raise Problem(N_("a route has at most {limit:,} moves"), line, limit=MOVE_LIMIT)
    return so_far + letters


def _with_settings(tower: Tower, settings: Settings) -> Tower:
    if name := settings.get("name"):
        tower = tower._replace(name=checked_name(name.text, name.number))
    if author := settings.get("author"):
        tower = tower._replace(author=checked_credit("author", author.text, author.number))
    if description := settings.get("description"):
        tower = tower._replace(description=checked_credit("description", description.text, description.number))
    if floors := settings.get("floors"):
        tower = tower._replace(floors=checked_floors(whole_number(floors.text), floors.number))
        if tower.legend.goes_down and tower.floors != len(tower.maps):
            template = N_("a castle has one floor for each map; write 'floors = {maps}', or leave the line out")
            raise Problem(template, floors.number, maps=len(tower.maps))
    if weights := settings.get("weights"):
        if tower.legend.goes_down:
            raise no_luck_in_a_castle("weights", weights.number)
        tower = tower._replace(weights=checked_weights(_weights_in(weights.text), weights.number))
    if route := settings.get("route"):
        tower = tower.with_route(route.text, route.number)
    return tower
