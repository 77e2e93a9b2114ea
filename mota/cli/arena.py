"""`mota arena`."""

import json
import signal
import sys
from argparse import Namespace
from contextlib import closing
from pathlib import Path
from typing import NoReturn

from mota.arena.folders import games_folder
from mota.arena.game import Match
from mota.arena.pool import usable_cores
from mota.arena.rounds import Results, Rounds
from mota.cli.arena_report import Fields, fields_of, report_of, report_text
from mota.cli.common import chosen_tower, progress_line
from mota.engine.tower import Tower
from mota.generator.quests.recipes import recipe_for
from mota.problems import Problem, complain, printable

SIGNALLED = 128  # plus the signal's number, as a shell reports it


def arena(options: Namespace) -> None:
    if options.quests and options.tower:
        raise Problem("--quests builds a tower for each seed, so it cannot be used with --tower")
    if (options.hero or options.theme) and not options.quests:
        raise Problem("--hero and --theme are for generated quests; add --quests normal")
    tower = None if options.quests else chosen_tower(options.tower)  # first, so that a bad file leaves no folder
    signal.signal(signal.SIGTERM, _leave)
    games: dict[int, Fields] = {}
    label = "Building quests and playing them" if options.quests else "Playing the games"
    with games_folder(options.out) as folder:
        try:
            with progress_line(label), closing(_results(options, tower, folder)) as results:
                for result in results:
                    games[result.game.run.seed] = fields_of(result)
        except (KeyboardInterrupt, SystemExit):
            _print_report(games, folder, options, was_stopped=True)
            raise
    _print_report(games, folder, options, was_stopped=False)


def _results(options: Namespace, tower: Tower | None, folder: Path) -> Results:
    """Without a tower, each seed gets a generated quest."""
    match = Match(options.COMMAND, options.environment, options.timeout, folder, hides_names=tower is None)
    rounds = Rounds(match, options.seeds, options.jobs or usable_cores(), not options.no_accuracy)
    if tower is None:
        return rounds.on_quests(lambda seed: recipe_for(seed, options.quests, options.hero, options.theme))
    return rounds.on_one_tower(tower)


def _leave(number: int, _frame: object) -> NoReturn:
    """By an exception, so that the bots are gone before we are."""
    sys.exit(SIGNALLED + number)


def _print_report(games: dict[int, Fields], folder: Path, options: Namespace, was_stopped: bool) -> None:
    if games:
        report = report_of([games[seed] for seed in options.seeds if seed in games])
        report |= {"folder": str(folder), "stopped": was_stopped}
        print(json.dumps(report) if options.json else "\n".join(map(printable, report_text(report))))
    else:
        where = f"; the bot's log is in {folder}" if any(folder.iterdir()) else ""
        complain(f"stopped before any game had ended{where}")
