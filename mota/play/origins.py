"""Where a run's tower came from, and what kind of run it is. Each is a note in its save."""

import re
from pathlib import Path
from typing import NamedTuple

from mota.engine.numbers import Stats
from mota.engine.tower import Tower, TowerWithoutLuck
from mota.files import quoted
from mota.formats.runs import Notes, Run, value_of, with_value
from mota.formats.towers import is_classic
from mota.generator.castles.recipes import CastleRecipe
from mota.generator.difficulty import CASTLE_SIZES, DIFFICULTIES
from mota.generator.quests.heroes import HEROES
from mota.generator.quests.recipes import Recipe
from mota.generator.quests.themes import THEMES
from mota.problems import printable

ORIGIN = "origin"
HERO = "hero"
THEME = "theme"
PRACTICE = "practice"
COPIED = "copied"  # the moves that it began with, which another file holds too

# The forms of the note. Their groups are the mode, the source and any difficulty.
_ORIGINS = (
    rf"(quest|keys) (\d{{1,20}}) ({'|'.join(DIFFICULTIES)})",
    rf"(castle) (\d{{1,20}}) ({'|'.join(CASTLE_SIZES)})",
    r"(daily) (\d{4}-\d\d-\d\d)",
    r"(week) (\d{4}-W\d\d)",
    r"(trial|story) ([a-z]{1,20})",
    r"(own) (.{1,255})",
)
_COMMANDS = {
    "trial": "mota trial {source}",
    "story": "mota castle {source}",
    "castle": "mota castle --seed {source} --size {size}",
    "week": "mota castle --week {source}",
}

# Saves from before release 2.5 name no hero and no theme. These are what those were then, so they must never change.
_OLDER_HEROES = {
    Stats(attack=10, defence=5): "knight",
    Stats(attack=10, defence=2, pry=5, keyring=1): "thief",
    Stats(attack=9, defence=4, bombs=2): "sapper",
    Stats(attack=10, defence=2, ward=3, rest=6): "monk",
    Stats(attack=10, haste=1): "duellist",
}
_OLDER_THEMES = {
    "Lich": "crypt",
    "Demon": "spire",
    "Colossus": "forge",
    "Warlord": "barracks",
    "Dragon": "treasury",
    "Hydra": "marsh",
}


class Origin(NamedTuple):
    mode: str  # classic, keys, quest, daily, trial, castle, week, own, or story for a castle that comes with the game
    source: str = ""  # a seed, a date, a week, an id, or a file's name
    difficulty: str = ""  # or a castle's size
    hero: str = ""  # these two are for a generated quest, unless it is from before there were any
    theme: str = ""

    def notes(self) -> Notes:
        values = {ORIGIN: f"{self.mode} {self.source} {self.difficulty}".strip(), HERO: self.hero, THEME: self.theme}
        return tuple(f"{label}: {value}" for label, value in values.items() if value)


def origin_of(run: Run) -> Origin:
    note = value_of(run.notes, ORIGIN) or ""
    for form in _ORIGINS:
        if found := re.fullmatch(form, note):
            origin = Origin(*map(printable, found.groups()))
            return _with_hero_and_theme(origin, run) if origin.mode in ("quest", "keys", "daily") else origin
    return Origin("classic" if is_classic(run.tower) else "own")


def _with_hero_and_theme(origin: Origin, run: Run) -> Origin:
    bosses = (boss.name for boss in run.tower.legend.bosses)
    hero = value_of(run.notes, HERO) or _OLDER_HEROES.get(run.tower.hero.build)
    theme = value_of(run.notes, THEME) or next(filter(None, map(_OLDER_THEMES.get, bosses)), None)
    return origin._replace(hero=hero, theme=theme) if hero in HEROES and theme in THEMES else origin


def origin_for(recipe: Recipe) -> Origin:
    difficulty = recipe.difficulty if recipe.mode == "quest" else ""
    return Origin(recipe.mode, recipe.source, difficulty, recipe.hero, recipe.theme)


def origin_for_a_castle(recipe: CastleRecipe) -> Origin:
    return Origin(recipe.mode, recipe.source, recipe.size if recipe.mode == "castle" else "")


def file_notes(tower: Tower, path: Path | None) -> Notes:
    """For a new run on the tower of that file. The folder is left out, because runs get shared."""
    return Origin("own", printable(path.name)).notes() if path and not is_classic(tower) else ()


def daily_seed(day: str) -> int:
    return int(day.replace("-", ""))


def command_for(run: Run) -> str:
    """The command that starts the same tower with the same keys. Empty if that is not known."""
    mode, source, difficulty, hero, theme = origin_of(run)
    if mode == "daily" and theme:
        return f"mota daily --date {source}"
    if mode == "quest" and hero and theme:
        keys = "" if source == str(run.seed) else f" --key-seed {run.seed}"
        return f"mota quest --seed {source}{keys} --difficulty {difficulty} --hero {hero} --theme {theme}"
    if mode in _COMMANDS:
        return _COMMANDS[mode].format(source=source, size=difficulty)
    play = "mota play" if isinstance(run.tower, TowerWithoutLuck) else f"mota play --seed {run.seed}"
    if mode == "keys":
        generate = f"mota generate --seed {source} --difficulty {difficulty} --out {source}.txt"
        return f"{generate}; {play} --tower {source}.txt"
    if mode == "own" and source:
        return f"{play} {quoted(source)}"
    return play if mode == "classic" else ""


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
