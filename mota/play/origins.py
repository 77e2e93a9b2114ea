"""Where a run's tower came from, and what kind of run it is. Each is a note in its save."""

import re
from typing import NamedTuple

from mota.formats.notes import Notes, value_of, with_value
from mota.formats.runs import Run
from mota.formats.towers import is_classic
from mota.generator.difficulty import DIFFICULTIES
from mota.generator.quests.recipes import Recipe, hero_of, theme_of

ORIGIN = "origin"
PRACTICE = "practice"
COPIED = "copied"  # the moves that it began with, which another file holds too

_GENERATED = re.compile(rf"(quest|keys) (\d{{1,20}}) ({'|'.join(DIFFICULTIES)})")
_TRIAL = re.compile(r"trial ([a-z]{1,20})")
_DAILY = re.compile(r"daily (\d{4}-\d\d-\d\d)")


class Origin(NamedTuple):
    mode: str  # classic, quest, daily, trial, keys or own
    source: str = ""  # a seed, a date, or a trial's id
    difficulty: str = ""

    def notes(self) -> Notes:
        return with_value((), ORIGIN, " ".join(self).strip())


def origin_of(run: Run) -> Origin:
    note = value_of(run.notes, ORIGIN) or ""
    if found := _GENERATED.fullmatch(note):
        return Origin(*found.groups())
    if found := _DAILY.fullmatch(note):
        return Origin("daily", found[1])
    if found := _TRIAL.fullmatch(note):
        return Origin("trial", found[1])
    return Origin("classic" if is_classic(run.tower) else "own")


def origin_for(recipe: Recipe) -> Origin:
    return Origin(recipe.mode, recipe.source, recipe.difficulty if recipe.mode == "quest" else "")


def daily_seed(day: str) -> int:
    return int(day.replace("-", ""))


def command_for(run: Run) -> str:
    """The command that starts the same tower with the same keys."""
    mode, source, difficulty = origin_of(run)
    hero, theme = hero_of(run.tower), theme_of(run.tower)  # a quest from before there were themes has no command
    if mode == "daily" and theme:
        return f"mota daily --date {source}"
    if mode == "quest" and hero and theme:
        keys = "" if source == str(run.seed) else f" --key-seed {run.seed}"
        return f"mota quest --seed {source}{keys} --difficulty {difficulty} --hero {hero} --theme {theme}"
    if mode == "trial":
        return f"mota trial {source}"
    play = f"mota play --seed {run.seed}"
    if mode == "keys":
        return (
            f"mota generate --seed {source} --difficulty {difficulty} --out {source}.txt; {play} --tower {source}.txt"
        )
    return play if mode == "classic" else f"{play} --tower FILE"


def is_practice(notes: Notes) -> bool:
    return value_of(notes, PRACTICE) is not None


def as_practice(notes: Notes) -> Notes:
    return with_value(notes, PRACTICE, "yes")


def as_copy(run: Run) -> Run:
    """Marks a run that goes on in a save of its own, so that the record does not count its floors twice."""
    return run._replace(notes=with_value(run.notes, COPIED, len(run.letters))) if run.letters else run


def copied_moves(notes: Notes) -> int:
    note = value_of(notes, COPIED) or ""
    return int(note) if re.fullmatch(r"[0-9]{1,9}", note) else 0
