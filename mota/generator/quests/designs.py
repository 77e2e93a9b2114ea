"""The kinds of floor that tunnels.py digs. A design says only what is joined to what."""

from collections.abc import Sequence
from typing import NamedTuple

from mota.generator.sketch import HEIGHT, WIDTH


class Chamber(NamedTuple):
    shapes: Sequence[tuple[int, int]]  # rows and columns, counted in spots, which are two cells apart
    marks: str = ""
    rows: range = range(HEIGHT // 2)  # where it may lie
    cols: range = range(WIDTH // 2)


class Design(NamedTuple):
    """Marks are those of layouts.txt. Where a | parts several runs of them, one is picked."""

    chambers: dict[str, Chamber]
    passages: Sequence[tuple[str, str, str]]  # from, to, and its marks
    blind_passages: Sequence[tuple[str, str]]  # from, and its marks
    side_rooms: Sequence[str]  # the chamber that each leads off
    size: tuple[int, int] = HEIGHT // 2, WIDTH // 2
    drawn_share: float = 1 / 8  # of such floors come from layouts.txt. Those are handsome, but a player soon knows them


_HALL = Chamber([(2, 3), (3, 2), (2, 4)], "P??.")
_LANDING = Chamber([(1, 2), (2, 1), (2, 2)])

DESIGNS = {
    "shrine": Design(
        {"hall": _HALL, "top": Chamber([(2, 2), (1, 3), (3, 1)])},
        [("hall", "top", "DD&"), ("hall", "top", "DM&|MD&|D?M&"), ("hall", "top", "MM&|MX&|M!M&")],
        [("top", "L@")],
        ["hall", "hall", "hall"],
    ),
    "vault": Design(
        {"hall": _HALL, "vault": Chamber([(2, 2), (2, 3)], "!!!?|!!!!?|!!??"), "top": _LANDING},
        [("hall", "vault", "DDD|DDM"), ("hall", "vault", "E"), ("hall", "top", "DD|DX"), ("vault", "top", "M|D|X")],
        [("top", "L@")],
        ["hall", "hall", "top"],
    ),
    "corridors": Design(
        {"hall": Chamber([(1, 5), (5, 1), (1, 6)], "P??.")},
        [],
        [
            ("hall", "D D X L@|D X ? D D L@|X D D L@"),
            ("hall", "D ?? D !|D ? D !!|D ?? DD !!"),
            ("hall", "M ?? D !|M ! D ??|X ? M !"),
        ],
        ["hall", "hall", "hall"],
    ),
    "ring": Design(
        {
            "hall": Chamber([(2, 2), (1, 3), (2, 3)], "P??.", rows=range(4, 6), cols=range(2, 6)),
            "west": Chamber([(2, 1), (3, 1)], "?|??|!", rows=range(1, 4), cols=range(3)),
            "east": Chamber([(2, 1), (3, 1)], "!|?|!?", rows=range(1, 4), cols=range(5, 8)),
            "top": Chamber([(1, 2)], rows=range(1), cols=range(2, 6)),
        },
        [("hall", "west", "D"), ("west", "top", "D|DD|X"), ("hall", "east", "M|X"), ("east", "top", "M")],
        [("top", "L@")],
        ["west", "east", "hall", "west", "east"],
    ),
    "crossroads": Design(
        {"hall": Chamber([(2, 2), (1, 3)], "P??."), "top": Chamber([(1, 1), (1, 2)])},
        [("hall", "top", "DD|D!D|D?DD"), ("hall", "top", "MM|M!M|M?X")],
        [("top", "L@")],
        ["hall", "hall"],
        size=(4, 6),
    ),
    "guardian": Design(
        {"hall": Chamber([(2, 2), (2, 3)], "P??."), "throne": Chamber([(2, 4), (3, 3)], "H")},
        [("hall", "throne", "X|DX|D?X")],
        [("throne", "K@"), ("throne", "DF|MF"), ("throne", "DXF|MDF"), ("throne", "DDF|X!XF|M?DF")],
        ["hall", "throne"],
        drawn_share=1 / 3,
    ),
}
