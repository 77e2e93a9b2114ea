"""The notes of a run that the game itself reads. docs/formats.md lists them."""

import re
from collections.abc import Iterable

Notes = tuple[str, ...]

_ASSISTED = re.compile(r"assisted: (.*?)(?: from level ([1-9]\d{0,3}))?")


def assisted_from(notes: Iterable[str], kind: str | None = None) -> int | None:
    """The first level on which there was help, of that kind or of any. A note with no level covers the whole run."""
    found = filter(None, map(_ASSISTED.fullmatch, notes))
    return min((int(note[2] or 1) for note in found if kind in (None, note[1])), default=None)


def with_help(notes: Notes, kind: str, level: int) -> Notes:
    if (first := assisted_from(notes, kind)) is not None and first <= level:
        return notes
    others = (note for note in notes if assisted_from([note], kind) is None)
    return *others, f"assisted: {kind}" if level == 1 else f"assisted: {kind} from level {level}"


def value_of(notes: Iterable[str], label: str) -> str | None:
    prefix = f"{label}: "
    return next((note.removeprefix(prefix) for note in notes if note.startswith(prefix)), None)


def with_value(notes: Notes, label: str, value: object) -> Notes:
    return *without(notes, label), f"{label}: {value}"


def without(notes: Notes, label: str) -> Notes:
    return tuple(note for note in notes if value_of([note], label) is None)


def unscored_levels(notes: Notes) -> set[int]:
    """Those whose last attempt F played from before its first choice."""
    return {int(level) for level in re.findall(r"\b[0-9]{1,4}\b", value_of(notes, "unscored") or "")}


def with_unscored(notes: Notes, level: int) -> Notes:
    return with_value(notes, "unscored", " ".join(map(str, sorted(unscored_levels(notes) | {level}))))
