"""`mota arena`."""

import json
import signal
import sys
from argparse import Namespace
from contextlib import closing
from pathlib import Path
from typing import NoReturn

from mota.arena.game import Match, games_folder
from mota.arena.measures import Measure, measure_for
from mota.arena.pool import usable_cores
from mota.arena.rivals import Rival
from mota.arena.rounds import Results, Rounds
from mota.cli.arena_report import Entry, entry_of, report_of, report_text
from mota.cli.common import chosen_tower, progress_line
from mota.engine.tower import Tower
from mota.generator.quests.recipes import recipe_for
from mota.problems import Problem, complain, printable

SIGNALLED = 128  # plus the signal's number, as a shell reports it
DEFAULT_SEEDS = range(1, 101)


def arena(options: Namespace) -> None:
    if options.quests and options.tower:
        raise Problem("--quests builds a tower for each seed, so it cannot be used with --tower")
    if (options.hero or options.theme) and not options.quests:
        raise Problem("--hero and --theme are for generated quests; add --quests normal")
    tower = None if options.quests else chosen_tower(options.tower)  # first, so that a bad file leaves no folder
    rival = _rival(options, tower)
    options.seeds = options.seeds or (rival.seeds if rival else DEFAULT_SEEDS)
    signal.signal(signal.SIGTERM, _leave)
    entries: dict[int, Entry] = {}
    measure: Measure | None = None

    def print_report(folder: Path, was_stopped: bool) -> None:
        if entries and measure:
            report = report_of({seed: entries[seed] for seed in options.seeds if seed in entries}, measure, rival)
            report |= {"folder": str(folder), "stopped": was_stopped}
            print(json.dumps(report) if options.json else "\n".join(map(printable, report_text(report, measure))))
        else:
            where = f"; the bot's log is in {folder}" if any(folder.iterdir()) else ""
            complain(f"stopped before any game had ended{where}")

    label = "Building quests and playing them" if options.quests else "Playing the games"
    with games_folder(options.out) as folder:
        try:
            with progress_line(label), closing(_results(options, tower, folder, rival)) as results:
                for result in results:
                    measure = measure or measure_for(result.challenge)
                    entries[result.game.run.seed] = entry_of(result, measure)
        except (KeyboardInterrupt, SystemExit):
            print_report(folder, was_stopped=True)
            raise
    print_report(folder, was_stopped=False)


def _rival(options: Namespace, tower: Tower | None) -> Rival | None:
    if not options.against:
        return None
    with progress_line("Reading the other bot's games"):
        rival = Rival(options.against, options.seeds)
    if tower:
        rival.check(dict.fromkeys(rival.seeds, tower))
    return rival


def _results(options: Namespace, tower: Tower | None, folder: Path, rival: Rival | None) -> Results:
    """Without a tower, each seed gets a generated quest."""
    match = Match(options.COMMAND, options.environment, options.timeout, folder, hides_names=tower is None)
    rounds = Rounds(match, options.seeds, options.jobs or usable_cores(), not options.no_accuracy)
    if tower is None:
        return rounds.on_quests(lambda seed: recipe_for(seed, options.quests, options.hero, options.theme), rival)
    return rounds.on_one_tower(tower)


def _leave(number: int, _frame: object) -> NoReturn:
    """By an exception, so that the bots are gone before we are."""
    sys.exit(SIGNALLED + number)
