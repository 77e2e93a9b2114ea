"""Pasted text: making it safe, and telling it from keys where the terminal does not mark it."""

import re
from collections.abc import Callable

from mota.ui.kit.keys import Input, Paste, is_text, plain_form

LONGEST_PASTE = 4096
BURST_GAP = 0.02  # the parts of one paste come closer together than this

KEY_LETTERS = frozenset("abcdefghijklnopqrsuvwx")  # every letter that is a key on some screen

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
