"""The commands and their options."""

import re
from argparse import Action, ArgumentError, ArgumentParser, ArgumentTypeError, Namespace
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

from mota import __version__
from mota.generator.difficulty import CASTLE_SIZES, DEFAULT_FLOORS, DIFFICULTIES, QUEST_FLOORS
from mota.generator.quests.heroes import FIRST_HERO, HEROES
from mota.generator.quests.themes import THEMES
from mota.problems import Problem, excerpt, printable
from mota.ui.bonus.games import GAMES

MOST_SEEDS = 10_000
MOST_JOBS = 256
MOST_EFFORT = 1000


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {printable(message)}\nTry `{self.prog} --help`.\n")


class _Once(Action):
    """Stores an option's value. Where argparse would drop an earlier value in silence, this refuses the second."""

    def __call__(self, parser: ArgumentParser, options: Namespace, value: Any, name: str | None = None) -> None:
        if vars(options).setdefault("given", {}).setdefault(self.dest, value) != value:
            raise ArgumentError(self, "it was given twice, with different values")
        setattr(options, self.dest, value)


def _seed(text: str) -> int:
    from mota.engine.rules import parse_seed

    try:
        return parse_seed(text)
    except Problem as problem:
        raise ArgumentTypeError(problem) from None


def _seeds(text: str) -> list[int]:
    seeds: dict[int, None] = {}  # in order, and each once
    for part in text.split(","):
        first, dash, last = part.partition("-")
        if not first.strip() or (dash and not last.strip()):
            raise ArgumentTypeError(f"seeds are written as 7, or 1-20,35, not '{excerpt(text)}'")
        span = range(_seed(first), _seed(last or first) + 1)
        if not span:
            raise ArgumentTypeError(f"a range of seeds starts with the lower one, unlike '{excerpt(part)}'")
        seeds |= dict.fromkeys(span[: MOST_SEEDS + 1])
        if len(seeds) > MOST_SEEDS:
            raise ArgumentTypeError(f"an arena plays at most {MOST_SEEDS:,} seeds")
    return list(seeds)


def _jobs(text: str) -> int:
    with suppress(ValueError):
        if 1 <= int(text) <= MOST_JOBS:
            return int(text)
    raise ArgumentTypeError(f"jobs are a whole number from 1 to {MOST_JOBS}, not '{excerpt(text)}'")


def _effort(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) <= MOST_EFFORT:
            return float(text)
    raise ArgumentTypeError(f"an effort is a number above 0, and at most {MOST_EFFORT:,}, not '{excerpt(text)}'")


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) < float("inf"):
            return float(text)
    raise ArgumentTypeError(f"a time is a number of seconds above 0, not '{excerpt(text)}'")


def _date(text: str) -> str:
    from datetime import datetime

    try:
        return datetime.strptime(text.strip(), "%Y-%m-%d").date().isoformat()
    except ValueError:
        raise ArgumentTypeError(f"a date is written as 2027-01-31, not '{excerpt(text)}'") from None


def _week(text: str) -> str:
    from mota.generator.castles.recipes import monday_of, week_of

    with suppress(ValueError, OverflowError):
        if found := re.fullmatch(r"([0-9]{4})-?W([0-9]{1,2})", text.strip().upper()):
            return week_of(monday_of(f"{found[1]}-W{found[2]}"))
    raise ArgumentTypeError(f"a week is written as 2027-W03, and a year has 52 or 53, not '{excerpt(text)}'")


_SWITCHES = {
    "--quest": "with monsters and one life",
    "--castle": "with no luck, stairs both ways and shops",
    "--no-accuracy": "do not grade the games or list their mistakes, which saves time",
    "--report": "for its author: the odds by health or the best route, what is used and what is not",
    "--json": "print JSON",
    "--headless": "climb with no terminal, write the answers and print a summary",
    "--describe": "sentences and a numbered list in place of the map, for screen readers",
    "--list": "list the saves, latest first, and continue none",
    "--watch": "animate FILE full-screen",
}
_OPTIONS: dict[str, dict[str, Any]] = {
    **{name: {"action": "store_true", "help": text} for name, text in _SWITCHES.items()},
    "--seed": {"type": _seed, "metavar": "N", "help": "a whole number from 0 to 2^64 - 1"},
    "--key-seed": {"type": _seed, "metavar": "N", "help": "for the random keys (default: the same as --seed)"},
    "--date": {
        "type": _date,
        "metavar": "YYYY-MM-DD",
        "help": "another day's quest; practice, unless it is tomorrow's",
    },
    "--size": {"type": str.lower, "choices": CASTLE_SIZES, "help": "of a generated castle (default: small)"},
    "--week": {
        "type": _week,
        "nargs": "?",
        "const": True,
        "metavar": "YYYY-Www",
        "help": "the castle of this week, or of the ISO week that is named, such as 2027-W03",
    },
    "--tower": {"type": Path, "metavar": "FILE", "help": "a tower file, in place of the classic tower"},
    "--out": {"type": Path, "metavar": "DIR", "help": "the folder for small.ans and large.ans"},
    "--out=FILE": {"type": Path, "metavar": "FILE", "help": "a new file, in place of standard output"},
    "--out=GAMES": {"type": Path, "metavar": "DIR", "help": "for the runs and logs (default: a new folder, arena-N)"},
    "--tower=INPUT": {"type": Path, "metavar": "FILE", "help": "the tower for a bot's input, which has no header"},
    "--record": {"type": Path, "metavar": "FILE", "help": "keep the run in this file as it is played"},
    "--seeds": {
        "type": _seeds,
        "metavar": "LIST",
        "help": f"such as 7, or 1-20,35; at most {MOST_SEEDS:,} (default: 1-100, or those of --against)",
    },
    "--against": {"type": Path, "metavar": "FOLDER", "help": "compare the bot with the games of an earlier arena"},
    "--quests": {
        "type": str.lower,
        "choices": DIFFICULTIES,
        "help": "give each seed its own generated quest, of this difficulty",
    },
    "--jobs": {"type": _jobs, "metavar": "N", "help": "games at a time (default: one for each core)"},
    "--timeout": {"type": _seconds, "default": 60, "metavar": "SECONDS", "help": "for one game (default: %(default)s)"},
    "--effort": {
        "type": _effort,
        "default": 1,
        "metavar": "N",
        "help": "in a tower without luck, search N times as long as usual",
    },
    "--goal": {
        "choices": ("moves", "odds"),
        "default": "moves",
        "help": "fewest moves (default), or best chance per attempt",
    },
    "--goal=JUDGE": {"choices": ("moves", "odds"), "help": "what the run is judged by"},
    "--floors": {
        "type": int,
        "metavar": "K",
        "help": f"how many (default: {DEFAULT_FLOORS}, or {QUEST_FLOORS} in a quest)",
    },
    "--difficulty": {"choices": DIFFICULTIES, "help": "default: normal"},
    "--hero": {"type": str.lower, "choices": HEROES, "help": f"in a quest (default: {FIRST_HERO})"},
    "--theme": {"type": str.lower, "choices": THEMES, "help": "of a quest (default: one that follows from the seed)"},
    "RUN": {"help": "a save or its name, an answer, or a bot's input for plain mode"},
    "[RUN]": {"nargs": "?", "type": Path, "help": "a run file (default: the latest unfinished save)"},
    "[TOWER]": {"nargs": "?", "help": "a tower file, or - for standard input (default: the classic tower)"},
    "[FILE]": {"nargs": "?", "default": "-", "help": "a batch of cases (default: standard input)"},
    "[FILE]=PLAY": {"nargs": "?", "type": Path, "help": "a tower file (default: the classic tower)"},
    "[FILE]=QUEST": {"nargs": "?", "type": Path, "help": "a tower file (default: a new quest is built)"},
    "[NAME]": {
        "nargs": "?",
        "type": str.lower,
        "help": "a castle that comes with the game (default: choose from a list)",
    },
    "[TRIAL]": {"nargs": "?", "type": str.lower, "help": "its number, or its short name (default: choose from a list)"},
    "FILE": {"type": Path, "help": "a tower file. One that does not exist yet starts as a quest or a castle"},
    "COMMAND": {"nargs": "+", "help": "the bot and its arguments, after --. No shell is used"},
    "GAME": {"choices": tuple(GAMES)},
}

_COMMANDS = (
    ("play", "screens.play", "start a new run", "[FILE]=PLAY --seed --tower --out"),
    ("quest", "screens.quest", "start a new quest", "[FILE]=QUEST --seed --key-seed --difficulty --hero --theme"),
    ("castle", "screens.castle", "play a castle, for the most health", "[NAME] --seed --size --week"),
    ("trial", "screens.trial", "play a hard quest without luck, for the most health", "[TRIAL]"),
    ("daily", "screens.daily", "start or continue today's quest", "--date"),
    ("resume", "saves.resume", "continue a run", "[RUN] --out --list"),
    ("demo", "runs.demo", "let the solver climb", "--seed --tower --goal --headless --out --record --json"),
    ("plain", "runs.plain", "play line by line, as in the contest", "--seed --tower --out --record --describe"),
    (
        "arena",
        "arena.arena",
        "run a bot on many seeds",
        "--seeds --tower --quests --hero --theme --against --jobs --timeout --no-accuracy --out=GAMES --json COMMAND",
    ),
    ("verify", "runs.verify", "replay a run and score it", "RUN --tower=INPUT --json"),
    ("replay", "screens.replay", "show a run full-screen", "RUN --tower=INPUT"),
    ("review", "review.report", "split a run into luck and mistakes", "RUN --tower=INPUT --goal=JUDGE --json"),
    ("edit", "screens.edit", "draw a tower, with its odds as you go", "FILE"),
    ("solve", "solve.solve", "rate a tower: its best chance, or its best finish", "[TOWER] --effort --report --json"),
    (
        "generate",
        "generate.generate",
        "write a new tower",
        "--quest --castle --seed --floors --difficulty --hero --theme --size --out=FILE",
    ),
    *((name, "simulations.batch", f"answer a batch of {game.cases}", "[FILE] --watch") for name, game in GAMES.items()),
    ("bonus", "screens.bonus", "play a mini-game", "GAME --seed"),
    ("stats", "saves.stats", "show your record", ""),
)


def parser(first_word: str | None = None) -> ArgumentParser:
    """Setting up every command would slow each start. So given the first word, it sets up only what that needs."""
    top = _Parser(prog="mota", description="Magic Tower: every door is a bet. With no command, opens the title menu.")
    top.add_argument("--version", action="version", version=f"mota {__version__}")
    top.set_defaults(run="screens.title")
    commands = top.add_subparsers(title="commands", metavar="COMMAND", prog="mota")
    named = [each for each in _COMMANDS if each[0] == first_word]
    for name, function, summary, options in named if named or first_word == "" else _COMMANDS:
        command = commands.add_parser(name, help=summary, description=summary.capitalize() + ".")
        command.set_defaults(run=function, command=name)
        for option in options.split():
            command.add_argument(option.partition("=")[0].strip("[]"), **{"action": _Once, **_OPTIONS[option]})
    return top
