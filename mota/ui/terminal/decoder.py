"""Turns the bytes that a Unix terminal sends into keys, clicks and pastes.

Curses knows only the sequences of its terminfo entry and spills the others as letters, which here would be moves.
"""

import codecs
import os
import re

from mota.ui.kit.keys import LONGEST_PASTE, Click, Input, name_of, paste_of

# All in seconds.
ESCAPE_WAIT = 0.09  # for what may be a whole key already: Esc, or Alt and a key
SEQUENCE_WAIT = 0.5  # for what can only be part of a sequence or a paste
ALT_GAP = 0.025  # a key that follows ESC sooner than this was pressed with Alt
LATE_TAIL_WAIT = 2.0  # how long a sequence that was given up on is remembered
TIME_PER_BYTE = 0.005  # less than a held key takes, so that no typing keeps a sequence open

ESC = b"\x1b"
PASTE_START = b"\x1b[200~"
PASTE_END = b"\x1b[201~"
LONGEST_SEQUENCE = 4096
LONGEST_PASTE_BYTES = 4 * LONGEST_PASTE
OLD_MOUSE_OFFSET = 33

_CURSOR_KEYS = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end"}
_NAMES = {
    **{intro + final: name for intro in "[O" for final, name in _CURSOR_KEYS.items()},
    **{"O" + final: char for final, char in zip("pqrstuvwxykmn", "0123456789+-.", strict=True)},
    **{"OM": "enter", "[Z": "backtab", "[5~": "pageup", "[6~": "pagedown"},
    **{"[1~": "home", "[7~": "home", "[4~": "end", "[8~": "end", "[3~": "delete"},
}

# Some terminals send Alt and an arrow as ESC ESC [ A, and rxvt ends some keys with $.
_WHOLE = re.compile(
    rb"""\x1b (?: \[M...                                    # an old mouse report
                | \[\[.                                     # a function key of the Linux console
                | \x1b? (?!\[[M\[]) [\[O] [ -\#%-?]* [$@-~]  # CSI or SS3
                | [\]P_^X] [^\x07\x1b]* (?:\x07|\x1b\\)     # a control string
             )""",
    re.DOTALL | re.VERBOSE,
)
_UNFINISHED = re.compile(rb"\x1b(?:\[M.{0,2}|\[\[|\x1b?(?:[\[O][ -?]*)?|[\]P_^X][^\x07\x1b]*\x1b?)", re.DOTALL)
_ALT_AND_KEY = re.compile(rb"\x1b(?:[\[O][ -?]*|[^\x1b])")
_STRING_START = re.compile(rb"\x1b[\]P_^X]")
# No player sends these, only a terminal.
_SURELY_SEQUENCE = re.compile(rb"\x1b(?:\[.|O.|\]\d+;|P[>!\d][|$+]|_G\w=)", re.DOTALL)
# Stricter than _WHOLE, because after a pause it must be told from typing.
_WITH_LATE_TAIL = re.compile(rb"\x1b(?:[\[O][A-DHFZ]|O[MPQRS]|\[M[ -#`a]|\[\[[A-E]|\[[\d;<?]+[A-Z~cm])")
_TAIL_START = re.compile(rb"O|\[[\d;<?]*")
_CURSOR_REPORT = re.compile(rb"\[1;(\d)R")
_MOUSE_PRESS = re.compile(r"\[<0;(\d{1,5});(\d{1,5})M")


def escape_wait() -> float:
    milliseconds = os.environ.get("ESCDELAY", "")
    return int(milliseconds) / 1000 if re.fullmatch(r"[0-9]{1,6}", milliseconds) else ESCAPE_WAIT


class Decoder:
    """Call `feed` when bytes come, and `silence` when none have come by the `deadline`."""

    def __init__(self, encoding: str, escape_wait: float = ESCAPE_WAIT) -> None:
        self._encoding = encoding
        self._escape_wait = escape_wait
        self._text = codecs.getincrementaldecoder(encoding)("ignore")
        self.deadline: float | None = None
        self._pending = b""  # the start of a sequence or a paste
        self._abandoned = b""  # the last such start that was given up on
        self._esc_has_acted = False  # the ESC that begins `_pending` was taken for the Esc key
        self._last_fed = 0.0
        self.cursor_column: int | None = None  # as the terminal first reported it, from 1

    def feed(self, data: bytes, now: float) -> list[Input]:
        keys: list[Input] = []
        pause = now - self._last_fed
        if self._pending == ESC and pause > ALT_GAP and not data.startswith((b"[", b"O")):
            keys += self._give_up()
        elif self._abandoned and pause < LATE_TAIL_WAIT:
            self._take_up_abandoned(data)
        self._abandoned = b""
        self._last_fed = now

        was_sure = bool(_SURELY_SEQUENCE.match(self._pending))
        self._pending += data
        keys += self._decode()
        if _SURELY_SEQUENCE.match(self._pending):
            self._set_deadline(now + max(SEQUENCE_WAIT, self._escape_wait), data, goes_on=was_sure)
        elif self._pending:
            self._set_deadline(now + self._escape_wait, data, goes_on=bool(_STRING_START.match(self._pending)))
        return keys

    def silence(self, now: float) -> list[Input]:
        return self._give_up() if self.deadline is not None and now >= self.deadline else []

    def _set_deadline(self, latest: float, data: bytes, goes_on: bool) -> None:
        """While a long sequence goes on, its bytes must earn the time that they take."""
        if goes_on and self.deadline is not None:
            latest = min(latest, self.deadline + TIME_PER_BYTE * len(data))
        self.deadline = latest

    def _take_up_abandoned(self, data: bytes) -> None:
        was_esc = self._abandoned == ESC
        if self._abandoned == PASTE_START:
            continues = PASTE_END in data
        else:
            continues = bool(_WITH_LATE_TAIL.match(self._abandoned + data) or (was_esc and _TAIL_START.fullmatch(data)))
        if continues:
            self._pending = self._abandoned
            self._esc_has_acted = was_esc

    def _give_up(self) -> list[Input]:
        start = self._pending
        self._pending = b""
        esc_has_acted = self._esc_has_acted
        self._esc_has_acted = False
        self.deadline = None
        if start.startswith(PASTE_START):
            self._abandoned = PASTE_START
            return [self._paste(start)]
        if not start.strip(ESC):
            self._abandoned = ESC
            return ["esc"] * len(start)
        if _SURELY_SEQUENCE.match(start):
            self._abandoned = start
            return []
        if _STRING_START.match(start):
            # It was Alt and a key after all, so what followed was typed.
            return self._characters(start[2:])
        self._abandoned = start
        return self._characters(start[1:]) if esc_has_acted else []

    def _decode(self) -> list[Input]:
        """Takes from `_pending` all that is complete."""
        keys: list[Input] = []
        while self._pending and (found := self._decode_one()) is not None:
            keys += found
            self._esc_has_acted = False
            self.deadline = None
        return keys

    def _decode_one(self) -> list[Input] | None:
        pending = self._pending
        if not pending.startswith(ESC):
            return self._characters(self._take(len(pending.partition(ESC)[0])))
        if pending.startswith(PASTE_START):
            return self._decode_paste()
        if pending.startswith(ESC + PASTE_START):
            return self._characters(self._take(1))
        if whole := _WHOLE.match(pending):
            sequence = self._take(whole.end())
            if self.cursor_column is None and (report := _CURSOR_REPORT.search(sequence)):
                self.cursor_column = int(report[1])
            # Esc has changed the screen, and the key was not meant for the new one.
            return [] if self._esc_has_acted else _meaning(sequence.lstrip(ESC).decode("latin-1"))
        if _UNFINISHED.fullmatch(pending) and len(pending) < LONGEST_SEQUENCE:
            return None
        if _STRING_START.match(pending) and _SURELY_SEQUENCE.match(pending):
            # A terminal's reply that was cut off.
            self._take(1 + len(pending[1:].partition(ESC)[0]))
            return []
        if alt := _ALT_AND_KEY.match(pending):
            self._take(alt.end())
            return []
        return self._characters(self._take(1))

    def _decode_paste(self) -> list[Input] | None:
        paste, end, rest = self._pending.partition(PASTE_END)
        if end:
            self._pending = rest
            return [self._paste(paste)]
        if len(paste) > LONGEST_PASTE_BYTES + len(PASTE_END):
            # The last bytes stay, because they may begin the end marker.
            self._pending = paste[:LONGEST_PASTE_BYTES] + paste[-len(PASTE_END) :]
        return None

    def _take(self, count: int) -> bytes:
        taken = self._pending[:count]
        self._pending = self._pending[count:]
        return taken

    def _paste(self, data: bytes) -> Input:
        return paste_of(data.removeprefix(PASTE_START).decode(self._encoding, "ignore"))

    def _characters(self, data: bytes) -> list[Input]:
        return [key for char in self._text.decode(data) for key in name_of(char)]


def _meaning(sequence: str) -> list[Input]:
    if press := _MOUSE_PRESS.fullmatch(sequence):
        return [Click(int(press[2]) - 1, int(press[1]) - 1)]
    if sequence.startswith("[M "):
        x, y = (ord(char) - OLD_MOUSE_OFFSET for char in sequence[3:])
        # A place beyond column 223 does not fit its byte.
        return [Click(y, x)] if min(x, y) >= 0 else []
    return [_NAMES[sequence]] if sequence in _NAMES else []
