"""Styles and glyphs.

Some terminals draw characters of East Asian ambiguous width two cells wide. Half blocks, bars and the symbols of the
middle-sized tiles are such, and are drawn only where the terminal is not known to do so.

Text keeps the terminal's own background, and its colours are mid-tones that read on both dark and light. Eight colours
have no such green or cyan, so there sentences take the terminal's own ink. The board brings its own dark floor.
"""

from typing import NamedTuple

GLYPHS = "░▪∙▐►◄«»"
ASCII_GLYPHS = "#|.[><<>"
TO_ASCII = str.maketrans(GLYPHS, ASCII_GLYPHS)
UPPER_HALF = "\u2580"
LOWER_HALF = "\u2584"
HALF_BLOCKS = UPPER_HALF + LOWER_HALF
EIGHTHS = "".join(map(chr, range(0x2581, 0x2589)))  # bars, from one eighth of a cell high to all of it

FLOOR_COLOUR = 233
KEY_STYLES = ("red", "green", "blue")
FLOOR_KEY_STYLES = ("floor red", "floor green", "floor blue")
BLOCK_STYLES = ("red block", "green block", "blue block", "gold block", "violet block", "teal block")


class Abilities(NamedTuple):
    """What a terminal can show."""

    colour: bool
    pixels: bool  # half blocks, in 256 colours
    chinese: bool
    symbols: bool  # box lines, hearts and half blocks, each one cell wide


class Hue(NamedTuple):
    """A monster's own colour."""

    name: str
    shades: tuple[int, int, int]  # dark, middle and light, among 256 colours
    family: str  # among 8


HUES = {
    hue.name: hue
    for hue in (
        Hue("orange", (130, 179, 215), "yellow"),
        Hue("lime", (64, 107, 149), "green"),
        Hue("violet", (97, 104, 141), "magenta"),
        Hue("ice", (31, 74, 117), "cyan"),
        Hue("coral", (124, 167, 210), "red"),
        Hue("grey", (239, 243, 246), "white"),
        Hue("sky", (25, 68, 111), "blue"),
        Hue("pink", (132, 175, 218), "magenta"),
        Hue("mint", (29, 79, 122), "cyan"),
        Hue("sand", (100, 143, 186), "yellow"),
        Hue("moss", (22, 35, 77), "green"),
        Hue("clay", (94, 137, 173), "red"),
    )
}


class Style(NamedTuple):
    rich: tuple[int, int] = (-1, -1)  # foreground and background among 256 colours; -1 is the terminal's own
    basic: tuple[str, str] = ("", "")  # the same among 8, by name, because Windows numbers them differently
    bold: bool = False
    reversed_in_mono: bool = False


def _ink(colour: int, name: str, bold: bool = True) -> Style:
    return Style((colour, -1), (name, ""), bold)


def _pale_ink(colour: int, name: str) -> Style:
    """Among 8 colours, green and cyan vanish on a light theme, so they bring their own ground."""
    return Style((colour, -1), (name, "black"), bold=True)


def _on_floor(colour: int, name: str, bold: bool = True) -> Style:
    return Style((colour, FLOOR_COLOUR), (name, "black"), bold)


def _block(ink: int, colour: int, ink_name: str, name: str) -> Style:
    # Bold black is grey on terminals with 8 colours.
    return Style((ink, colour), (ink_name, name), ink_name != "black", True)


def _styles_of(hue: Hue) -> dict[str, Style]:
    _dark, middle, light = hue.shades
    ink = "white" if hue.family == "blue" else "black"
    return {
        f"{hue.name} body": _block(16, light, ink, hue.family),
        f"{hue.name} other body": _block(16, middle, ink, hue.family),  # sets a monster off from its twin beside it
        f"{hue.name} limb": _on_floor(light, hue.family),
        f"{hue.name} deadly": Style((light, 88), (hue.family, "black"), bold=True),
    }


STYLES = {
    **{name: style for hue in HUES.values() for name, style in _styles_of(hue).items()},
    "plain": Style(),
    "bold": Style(bold=True),
    "dim": _ink(244, "", bold=False),
    "faint": _ink(242, "", bold=False),
    "accent": _ink(172, "magenta"),
    "red": _ink(196, "red"),
    "green": _pale_ink(34, "green"),
    "blue": _ink(33, "blue"),
    "good": _ink(34, ""),
    "bad": _ink(196, "red"),
    "bar": _block(230, 60, "white", "blue"),
    # Bold, because Wine's console smears a background that lies under plain white.
    "wall": Style((241, 239), ("white", "black"), bold=True),
    "ash wall": Style((246, 237), ("white", "black"), bold=True),
    "violet wall": Style((103, 60), ("magenta", "black"), bold=True),
    "rust wall": Style((166, 236), ("red", "black"), bold=True),
    "timber wall": Style((137, 95), ("white", "black"), bold=True),
    "brass wall": Style((136, 58), ("yellow", "black"), bold=True),
    "moss wall": Style((65, 23), ("cyan", "black"), bold=True),
    "player": _block(16, 220, "black", "yellow"),
    "note": _block(16, 220, "black", "yellow"),
    "cursor": _block(16, 51, "black", "cyan"),
    "route": _ink(37, ""),
    "meter": Style((37, 37), ("cyan", "cyan")),
    "gold meter": Style((214, 214), ("yellow", "yellow")),
    "good meter": Style((34, 34), ("green", "green")),
    "bad meter": Style((160, 160), ("red", "red")),
    "red block": _block(231, 160, "white", "red"),
    "green block": _block(231, 28, "black", "green"),
    "blue block": _block(231, 26, "white", "blue"),
    "gold block": _block(16, 214, "black", "yellow"),
    "violet block": _block(231, 91, "white", "magenta"),
    "teal block": _block(16, 37, "black", "cyan"),
    "calm meter": Style((23, 23), ("blue", "blue")),
    "calm meter top": _ink(23, "blue", bold=False),
    "meter top": _ink(37, "cyan", bold=False),
    "good meter top": _ink(34, "green", bold=False),
    "bad meter top": _ink(160, "red", bold=False),
    "gold meter top": _ink(214, "yellow", bold=False),
    "floor": _on_floor(250, "white", bold=False),
    "floor red": _on_floor(203, "red"),
    "floor green": _on_floor(83, "green"),
    "floor blue": _on_floor(75, "cyan"),  # among 8 colours, blue is lost on black
    "floor gold": _on_floor(220, "yellow"),
    "floor pink": _on_floor(211, "magenta"),
    "floor steel": _on_floor(231, "white"),
    "floor ice": _on_floor(117, "cyan"),
    "floor violet": _on_floor(141, "magenta"),
    "floor route": _on_floor(51, "cyan"),
    "red edge": _on_floor(160, "red", bold=False),
    "green edge": _on_floor(28, "green", bold=False),
    "blue edge": _on_floor(26, "blue", bold=False),
    "alarm": _block(231, 125, "white", "magenta"),
    "banner": _block(16, 207, "black", "magenta"),
    "relic": _block(16, 229, "black", "yellow"),
    "label": _block(16, 231, "black", "white"),
}

# Orange, pale cyan and deep blue differ in lightness and along the blue-yellow axis, which red-green blindness spares.
COLOUR_BLIND_STYLES = {
    **STYLES,
    "accent": Style(bold=True),
    "red": _ink(166, "red"),
    "green": _pale_ink(37, "cyan"),
    "blue": _ink(63, "blue"),
    "good": _ink(37, ""),
    "bad": _ink(166, "red"),
    "good meter": STYLES["meter"],
    "bad meter": Style((166, 166), ("red", "red")),
    "red block": _block(16, 208, "white", "red"),
    "green block": _block(16, 159, "black", "cyan"),
    "blue block": _block(231, 20, "white", "blue"),
    "cursor": _block(231, 127, "black", "white"),
    "good meter top": STYLES["meter top"],
    "bad meter top": _ink(166, "red", bold=False),
    "floor red": _on_floor(208, "red"),
    "floor green": _on_floor(159, "white"),
    "floor blue": _on_floor(69, "cyan"),
    "red edge": _on_floor(208, "red", bold=False),
    "green edge": _on_floor(159, "cyan", bold=False),
    "blue edge": _on_floor(20, "blue", bold=False),
}
