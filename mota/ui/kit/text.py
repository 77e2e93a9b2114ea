"""Text measured in terminal cells."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from mota.problems import printable

# A line may break at a space or between Chinese characters, but not before their punctuation.
_WORD = r"\s*(?:[（]?[\u4e00-\u9fff]|[^\s\u4e00-\u9fff]+)[，。：；、！？）]*"
_ASCII_WORD = r"\s*\S+"  # far quicker to compile


@lru_cache(maxsize=4096)
def width(text: str) -> int:
    return sum(
        0 if unicodedata.category(char) in ("Mn", "Me") else 2 if unicodedata.east_asian_width(char) in "WF" else 1
        for char in text
    )


def clipped(text: str, room: int) -> str:
    text = text[: 4 * max(0, room)]
    while width(text) > max(0, room):
        text = text[:-1]
    return text


@lru_cache(maxsize=256)
def shortened(text: str, room: int) -> str:
    """Safe to show whatever its source, and no wider than `room`. A number is shown whole or not at all."""
    text = printable(text)
    if width(text) <= room:
        return text
    head = clipped(text, room - 3)
    cuts_a_number = text[len(head) :].lstrip(",.")[:1].isdecimal()
    return (head.rstrip("0123456789,.") if cuts_a_number else head) + "..."[:room]


def padded(text: str, room: int) -> str:
    return text + " " * (room - width(text))


def padded_in_front(text: str, room: int) -> str:
    return " " * (room - width(text)) + text


def fitted(forms: Sequence[str], room: int) -> str:
    """The first wording that fits, or else the last one, cut short."""
    return shortened(next((form for form in forms if width(form) <= room), forms[-1]), room) if room > 0 else ""


def wrapped(text: str, room: int) -> list[str]:
    lines = [""]
    # Sentences are joined with a space, but a Chinese full stop is wide enough without one.
    for word in re.findall(_ASCII_WORD if text.isascii() else _WORD, text.replace("。 ", "。")):
        if lines[-1] and width(lines[-1] + word) > room:
            lines.append("")
        lines[-1] = (lines[-1] + word).lstrip()
        while width(lines[-1]) > room:
            head = clipped(lines[-1], room)
            lines[-1:] = head, lines[-1][len(head) :]
    return lines


def packed(texts: list[str], room: int, gap: str = "  ") -> list[str]:
    """As many on each line as fit, and none of them broken."""
    lines: list[str] = []
    for text in texts:
        if lines and width(lines[-1] + gap + text) <= room:
            lines[-1] += gap + text
        else:
            lines.append(text)
    return lines
