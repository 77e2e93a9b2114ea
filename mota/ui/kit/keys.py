"""What a player can send, and the one name of each key."""

import re
import unicodedata
from typing import NamedTuple


class Click(NamedTuple):
    y: int
    x: int


class Paste(NamedTuple):
    text: str  # with no control codes, but \n between its lines


Input = str | Click | Paste  # a string is a character, or the name of a key

DOUBLE_CLICK_TIME = 0.5  # seconds, as Windows and macOS have it by default

REDRAW = "redraw"  # Ctrl-L, or anything else that leaves the screen in doubt

CONTROL = "ctrl-"
CONTROL_NAMES = {
    **{chr(ord(letter) - ord("a") + 1): CONTROL + letter for letter in "dfnprsu"},  # for screens that take text
    **dict.fromkeys("\r\n", "enter"),
    **dict.fromkeys("\b\x7f", "backspace"),
    **{"\t": "tab", "\x1b": "esc", "\f": REDRAW},
}

HEADINGS = {
    **dict.fromkeys(("up", "w", "k", "8"), "W"),
    **dict.fromkeys(("left", "a", "h", "4"), "A"),
    **dict.fromkeys(("down", "s", "j", "2"), "S"),
    **dict.fromkeys(("right", "d", "l", "6"), "D"),
}
_NOT_TEXT = "Cc", "Cf", "Cs", "Zl", "Zp"  # Unicode's categories of controls and line breaks
_PART_OF_AN_EMOJI = re.compile("[\u200c\u200d\U000e0020-\U000e007f]")  # joiners, and the tags of flags
_CHINESE_PUNCTUATION = str.maketrans("。、《》【】\u201c\u201d￥", './<>[]""$')


def rightward(key: str) -> int:
    """1 for a key that means right, -1 for left, and 0 for any other."""
    return {"D": 1, "A": -1}.get(HEADINGS.get(key, ""), 0)


def downward(key: str) -> int:
    """1 for a key that means down, -1 for up, and 0 for any other."""
    return {"S": 1, "W": -1}.get(HEADINGS.get(key, ""), 0)


def name_of(char: str) -> list[Input]:
    return [CONTROL_NAMES[char]] if char in CONTROL_NAMES else [char] if is_text(char) else []


def is_text(char: str) -> bool:
    """Whether it may be typed or pasted. Unlike `isprintable`, this allows every space and every part of an emoji."""
    return unicodedata.category(char) not in _NOT_TEXT or bool(_PART_OF_AN_EMOJI.match(char))


def as_ascii(key: str) -> str:
    """Undoes the full-width letters and the punctuation of a Chinese input method."""
    return unicodedata.normalize("NFKC", key.translate(_CHINESE_PUNCTUATION))


def plain_form(key: str) -> str:
    """Undoes Caps Lock too."""
    return as_ascii(key).lower()


def is_non_latin_letter(key: str) -> bool:
    first = plain_form(key)[0]
    # The vowels of Thai and the Indic scripts are marks.
    is_letter = unicodedata.category(first).startswith(("L", "M"))
    return is_letter and not unicodedata.name(first, "").startswith("LATIN")
