"""Gives each key one name, from the bytes that a Unix terminal sends.

Curses knows only the sequences of its terminfo entry and spills the others as letters, which here would be moves.
"""

import codecs
import re
from typing import NamedTuple

ESCAPE_WAIT, SEQUENCE_WAIT = 0.025, 0.5


class Click(NamedTuple):
    y: int
    x: int


Input = str | Click  # a character, or the name of a key

CONTROL_NAMES = {"\r": "enter", "\n": "enter", "\t": "tab", "\b": "backspace", "\x7f": "backspace", "\x1b": "esc"}

HEADINGS = {
    **dict.fromkeys(("up", "w", "k", "8"), "W"),
    **dict.fromkeys(("left", "a", "h", "4"), "A"),
    **dict.fromkeys(("down", "s", "j", "2"), "S"),
    **dict.fromkeys(("right", "d", "l", "6"), "D"),
}

_CURSOR_KEYS = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end"}
_SEQUENCES = {
    **{intro + final: name for intro in "[O" for final, name in _CURSOR_KEYS.items()},
    **{"O" + final: char for final, char in zip("pqrstuvwxykmn", "0123456789+-.", strict=True)},
    **{"OM": "enter", "[Z": "backtab", "[5~": "pageup", "[6~": "pagedown"},
    **{"[1~": "home", "[7~": "home", "[4~": "end", "[8~": "end"},
}
# In turn: an old mouse report, a Linux console function key, CSI or SS3, a string with its end, Alt and a key.
_COMPLETE = re.compile(
    r"\[M...|\[\[.|(?!\[[M\[])[\[O][ -#%-?]*[^ -#%-?]|[\]P_^X].*(?:\x07|\x1b\\)|[^\[O\]P_^X]", re.DOTALL
)
_MOUSE_PRESS = re.compile(r"\[<0;(\d{1,5});(\d{1,5})M")


def name_of(char: str) -> list[Input]:
    return [CONTROL_NAMES[char]] if char in CONTROL_NAMES else [char] if char.isprintable() else []


class Decoder:
    def __init__(self, encoding: str) -> None:
        self._text = codecs.getincrementaldecoder(encoding)("ignore")
        self._sequence: str | None = None  # what has followed an ESC
        self._doubled = False

    @property
    def patience(self) -> float | None:
        """How long to wait for the rest of a sequence, if one has begun."""
        return None if self._sequence is None else SEQUENCE_WAIT if self._sequence else ESCAPE_WAIT

    def give_up(self) -> list[Input]:
        keys: list[Input] = ["esc"] * (1 + self._doubled) if self._sequence == "" else []
        self._sequence, self._doubled = None, False
        return keys

    def feed(self, byte: int) -> list[Input]:
        char, sequence = chr(byte), self._sequence
        if char == "\x1b" and (not sequence or sequence[0] in "[O"):
            # Some terminals send Alt and an arrow as ESC ESC [ A, so only a third ESC shows the first to be a key.
            keys: list[Input] = ["esc"] if self._doubled and sequence == "" else []
            self._sequence, self._doubled = "", sequence == ""
            return keys
        if sequence is None:
            return [key for each in self._text.decode(bytes([byte])) for key in name_of(each)]
        self._sequence = sequence = sequence + char
        if not _COMPLETE.fullmatch(sequence) and len(sequence) < 4096:
            return []
        self.give_up()
        if press := _MOUSE_PRESS.fullmatch(sequence):
            return [Click(int(press[2]) - 1, int(press[1]) - 1)]
        if sequence.startswith("[M "):
            return [Click(ord(sequence[4]) - 33, ord(sequence[3]) - 33)]
        return [_SEQUENCES[sequence]] if sequence in _SEQUENCES else []
