"""Errors meant for the user, and the defusing of text that came from a user's file."""

import sys
from collections.abc import Callable


def N_(message: str) -> str:
    """Mark a message for translation without translating it yet."""
    return message


def printable(text: str) -> str:
    """Replace whatever could act on a terminal, rather than show on it."""
    return "".join(char if char.isprintable() else " " if char.isspace() else "?" for char in text)


def complain(problem: object) -> None:
    print(f"mota: {printable(str(problem))}", file=sys.stderr, flush=True)


def excerpt(text: str) -> str:
    return text if len(text) <= 24 else text[:24] + "..."


class Problem(Exception):
    """Something the user can mend. The template stays apart from its fields so that a screen can translate it."""

    def __init__(self, template: str, line: int = 0, column: int = 0, source: str = "", **fields: object) -> None:
        super().__init__(template)
        self.template = template
        self.fields = fields
        self.source = source
        self.line = line
        self.column = column

    def within(self, source: object) -> "Problem":
        self.source = str(source)
        return self

    def text(self, translate: Callable[[str], str] = str) -> str:
        place = translate(N_("line {line}, column {column}") if self.column else N_("line {line}"))
        parts = (
            self.source,
            place.format(line=self.line, column=self.column) if self.line else "",
            translate(self.template).format(**self.fields),
        )
        return printable(": ".join(part for part in parts if part))

    def __str__(self) -> str:
        return self.text()
