"""What a player can send: the one name of each key, and pastes, which not every terminal marks as such."""

import re
import unicodedata
from collections.abc import Callable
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


LONGEST_PASTE = 4096
BURST_GAP = 0.02  # the parts of one paste come closer together than this

KEY_LETTERS = frozenset("abcdefghijklnopqrsuvwx")  # the other four are seldom keys, and common in prose

_SPACING_KEYS: dict[Input, str] = {"enter": "\n", "tab": "\t"}
_TWO_WORDS = re.compile(r"\S\s+\S")
_ROWS_OF_A_DRAWING = re.compile(r"[#＃]\s*\n\s*[#＃]")
_CONTROL_SEQUENCE = re.compile(r"\x1b\[[ -?]*[@-~]")


def paste_of(text: str) -> Paste:
    lines = _CONTROL_SEQUENCE.sub("", text[:LONGEST_PASTE]).strip("\r\n").replace("\t", " ").splitlines()
    return Paste("\n".join("".join(filter(is_text, line)) for line in lines))


def with_prose_as_paste(keys: list[Input], read: Callable[[float], list[Input]], takes_text: bool) -> list[Input]:
    """The keys of one read, or a Paste if they are plainly prose or a drawing. `read` then fetches the rest of it."""
    text = _text_of(keys)
    if not (_is_prose(text) or (takes_text and _ROWS_OF_A_DRAWING.search(text))):
        return keys
    # One line at a prompt does no harm as keys, and a script that types it means its Enter.
    if takes_text and "\n" not in text[:-1]:
        return keys
    while more := _text_of(keys := read(BURST_GAP)):
        text = (text + more)[:LONGEST_PASTE]
    return [paste_of(text), *keys]


def _text_of(keys: list[Input]) -> str:
    """Empty if any of them, such as an arrow, could not have been pasted."""
    spelt = [_SPACING_KEYS.get(key, key) for key in keys]
    chars = [char for char in spelt if isinstance(char, str) and len(char) == 1]
    return "".join(chars) if len(chars) == len(keys) else ""


def _is_prose(text: str) -> bool:
    has_words = " " in text and bool(_TWO_WORDS.search(text))
    return has_words and any(char.isalpha() and char not in KEY_LETTERS for char in plain_form(text))
