"""Reads the pictures in the folder art."""

import re
from collections import Counter
from functools import cache
from pathlib import Path

from mota.ui.kit.frame import Ink, Piece
from mota.ui.kit.theme import LOWER_HALF, UPPER_HALF

FOLDER = Path(__file__).parent / "art"
BLACK, WHITE = 16, 231

Picture = tuple[str, ...]
Grid = list[list[Piece]]  # a character and its style, for each cell of a tile
Tint = tuple[int, int, int]  # dark, middle and light


@cache
def pictures(sheet: str) -> dict[str, Picture]:
    found: dict[str, list[str]] = {}
    names: list[str] = []
    for line in (FOLDER / f"{sheet}.txt").read_text("utf-8").splitlines():
        if line.startswith(":"):
            names = line.split()[1:]
        elif line.startswith(" "):
            for name, row in zip(names, line.split(), strict=False):
                found.setdefault(name, []).append(row)
    return {name: tuple(rows) for name, rows in found.items()}


@cache
def _palette() -> dict[str, int]:
    text = (FOLDER / "palette.txt").read_text("utf-8")
    return {letter: int(number) for letter, number in re.findall(r"^(\S) = (\d+)", text, re.MULTILINE)}


def dyed(picture: Picture) -> Picture:
    """With the middle and the dark shade of a tint in place of its two main colours, unless it is tinted already."""
    letters = "".join(picture).replace(".", "")
    if "2" in letters:
        return picture
    swaps = {ord(letter): shade for (letter, _count), shade in zip(Counter(letters).most_common(), "21", strict=False)}
    return tuple(row.translate(swaps) for row in picture)


def pixels_of(picture: Picture, tint: Tint, ground: int, height: int) -> list[list[int]]:
    """Colours, with rows of ground added below to make up the height."""
    colours = {**_palette(), ".": ground, **dict(zip("123", tint, strict=True))}
    rows = [[colours[letter] for letter in row] for row in picture]
    return rows + [[ground] * len(picture[0])] * (height - len(rows))


def grid_of(pixels: list[list[int]]) -> Grid:
    """Two pixels to a character."""
    return [list(map(_cell, upper, lower)) for upper, lower in zip(pixels[::2], pixels[1::2], strict=True)]


def write(cells: list[Piece], text: str, style: Ink) -> None:
    """In the middle of a row of a tile."""
    first = (len(cells) - len(text)) // 2
    cells[first : first + len(text)] = [(char, style) for char in text]


def _cell(upper: int, lower: int) -> Piece:
    """Whichever half is inked, two colours take the same pair."""
    if upper == lower:
        return " ", (upper, upper)
    return (UPPER_HALF, (upper, lower)) if upper < lower else (LOWER_HALF, (lower, upper))
