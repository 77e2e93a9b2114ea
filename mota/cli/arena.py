"""`mota arena`, and its report: the fields of its JSON, and the text that is made from them."""

import json
import signal
import sys
from argparse import Namespace
from contextlib import closing
from pathlib import Path
from statistics import fmean, mean
from typing import Any, NoReturn

from mota.arena.game import Ending, Match, games_folder
from mota.arena.pool import usable_cores
from mota.arena.rounds import Result, Results, Rounds
from mota.arena.scores import moves_for_a_failure, standard_error, win_rate_interval
from mota.cli.common import chosen_tower, progress_line
from mota.cli.runs import verdict
from mota.coach.solvers import solver_for
from mota.engine.tower import Tower
from mota.figures import grade, percent
from mota.files import quoted
from mota.generator.quests.recipes import recipe_for
from mota.problems import Problem, complain, printable

SIGNALLED = 128  # plus the signal's number, as a shell reports it
Fields = dict[str, Any]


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


def report_of(games: list[Fields]) -> Fields:
    accuracies = [game["accuracy"] for game in games if game["accuracy"] is not None]
    return {
        "games": games,
        **(_by_moves(games) if "par" in games[0] else _by_wins(games)),
        "accuracy": fmean(accuracies) if accuracies else None,
        "accuracy_standard_error": standard_error(accuracies),
        "mean_level": fmean(game["level"] for game in games),
        "arrived": sum(map(_has_arrived, games)),
        "skipped_lines": sum(game["skipped_lines"] for game in games),
        "worst": max(games, key=_badness)["run"],
    }


def fields_of(result: Result) -> Fields:
    game = result.game
    return {
        "seed": game.run.seed,
        **verdict(game.run, game.last),
        solver_for(game.run.tower).score_name: result.best_score,
        "accuracy": result.accuracy,
        "ended": game.ended.value,
        "cause": game.cause,
        "skipped_lines": game.skipped_lines,
        "run": str(game.run_file),
        "log": str(game.log_file),
    }


def _has_arrived(game: Fields) -> bool:
    return Ending(game["ended"]) is Ending.ARRIVED


def _badness(game: Fields) -> tuple[int, ...]:
    return not _has_arrived(game), -game["level"], -game.get("health", 0), game["moves"]


def _by_moves(games: list[Fields]) -> Fields:
    par = games[0]["par"]
    moves = [game["moves"] if _has_arrived(game) else moves_for_a_failure(par) for game in games]
    return {"mean_moves": fmean(moves), "standard_error": standard_error(moves), "par": par}


def _by_wins(games: list[Fields]) -> Fields:
    wins = [float(_has_arrived(game)) for game in games]
    chances = [game["win_chance"] for game in games]
    chance = None if None in chances else mean(chances)
    return {
        "win_rate": fmean(wins),
        "win_rate_interval": win_rate_interval(int(sum(wins)), len(wins)),
        "standard_error": standard_error(wins),
        "win_chance": chance,
    }


def report_text(report: Fields) -> list[str]:
    lines = [*_table(report["games"]), ""]
    if report["stopped"]:
        lines.append(f"The arena was stopped. These games had ended, and are in {quoted(report['folder'])}.")
    lines.append(f"Arrived in {report['arrived']:,} of {len(report['games']):,}.")
    lines += _wins_text(report) if "win_rate" in report else _moves_text(report)
    if report["accuracy"] is not None:
        lines.append(_accuracy_text(report))
    lines.append(f"Mean level reached: {report['mean_level']:,.2f}")
    if count := report["skipped_lines"]:
        lines.append(
            f"Lines skipped, because they held no moves: {count:,}. A bot's messages belong on standard error."
        )
    return [*lines, f"To see the worst game: mota replay {quoted(report['worst'])}"]


def _table(games: list[Fields]) -> list[str]:
    width = max(len("Seed"), *(len(str(game["seed"])) for game in games))
    lines = [f"{'Seed':>{width}}  Level    Moves  Accuracy  Ended"]
    for game in games:
        figures = f"{game['seed']:>{width}}  {game['level']:>5}  {game['moves']:>7,}  {grade(game['accuracy']):>8}"
        lines.append(f"{figures}  {game['ended']}" + (f": {game['cause']}" if game["cause"] else ""))
    return lines


def _moves_text(report: Fields) -> list[str]:
    par = report["par"]
    moves = f"Mean moves: {report['mean_moves']:,.1f}" + _error_text(report["standard_error"], ",.1f")
    if report["arrived"] < len(report["games"]):
        moves += f", counting {moves_for_a_failure(par):,} for each game that did not arrive"
    return [
        moves,
        "Par: none, because a floor is too big to solve or cannot be won" if par is None else f"Par: {par:,.1f}",
    ]


def _wins_text(report: Fields) -> list[str]:
    chance = report["win_chance"]
    low, high = map(percent, report["win_rate_interval"])
    return [
        f"Win rate: {percent(report['win_rate'])} (95% interval: {low} to {high})",
        f"Best play: {'unknown, because it is too big to solve' if chance is None else percent(chance)}",
    ]


def _accuracy_text(report: Fields) -> str:
    text = f"Accuracy: {percent(report['accuracy'])}" + _error_text(report["accuracy_standard_error"], ".1%")
    graded = sum(game["accuracy"] is not None for game in report["games"])
    return text if graded == len(report["games"]) else f"{text}, from {graded:,} of the games"


def _error_text(error: float | None, style: str) -> str:
    """Games that all came out alike do not show that the next one would, so an error that reads 0 is left out."""
    shown = format(error or 0, style)
    return "" if shown == format(0, style) else f" (standard error {shown})"
