"""A tower file, cut into sections of numbered lines."""

import re
import unicodedata
from typing import NamedTuple

from mota.files import split_lines

_SEPARATOR = re.compile(r"-{3,}|[–—]+-?")  # word processors turn --- into a dash
_THOUSANDS_COMMA = re.compile(r"(?<=\d),(?=\d{3}$)")
_LONGEST_NUMBER = 20


class Line(NamedTuple):
    number: int
    text: str

    @property
    def plain(self) -> str:
        return plain(self.text)

    @property
    def column(self) -> int:
        """Where its text begins, counting from 1."""
        return len(self.text) - len(self.text.lstrip()) + 1


class FreeLine(NamedTuple):
    """One that is neither a setting nor a row of a map."""

    number: int
    text: str  # plain, stripped and cut short
    follows_a_setting: bool  # with no map or separator between them
    map_below: int | None  # the number of the map that begins on the next line


def plain(text: str) -> str:
    """No-break spaces and full-width characters as their ASCII selves."""
    return unicodedata.normalize("NFKC", text)


def is_separator(line: str) -> bool:
    return bool(_SEPARATOR.fullmatch(line.strip()))


def sections(text: str) -> list[list[Line]]:
    """The lines that are not blank, between the separators."""
    found: list[list[Line]] = [[]]
    for number, line in enumerate(split_lines(text.removeprefix("\ufeff")), 1):
        if is_separator(line):
            found.append([])
        elif line.strip():
            found[-1].append(Line(number, line))
    return found


def whole_number(text: str) -> int | None:
    digits = _THOUSANDS_COMMA.sub("", text)
    return int(digits) if digits.isdecimal() and len(digits) <= _LONGEST_NUMBER else None
