"""`mota arena`: its games, and its report as text and as JSON."""

import json
import shlex
import signal
import sys
from argparse import Namespace
from contextlib import closing
from statistics import fmean
from typing import Any, NoReturn

from mota.arena.folders import games_folder
from mota.arena.game import Ending, Game, Match
from mota.arena.pool import Pool, usable_cores
from mota.arena.scores import best_play, moves_for_a_failure, standard_error
from mota.cli.common import chosen_tower, progress_line
from mota.cli.verify import verdict
from mota.figures import percent
from mota.problems import printable

Fields = dict[str, Any]  # as in the JSON

PATIENCE = 0.1  # seconds between two looks at the games
SIGNALLED = 128  # plus the signal's number, as a shell reports it


def arena(options: Namespace) -> None:
    tower = chosen_tower(options.tower)
    signal.signal(signal.SIGTERM, _leave)
    with games_folder(options.out) as folder:
        match = Match(options.COMMAND, tower, options.timeout, folder)
        games, best = _play(match, options.seeds, options.jobs or usable_cores())
    report = {
        "games": games,
        **(_by_wins(games, best) if tower.is_quest else _by_moves(games, best)),
        "arrived": sum(map(_has_arrived, games)),
        "skipped_lines": sum(game["skipped_lines"] for game in games),
        "worst": max(games, key=_badness)["run"],
    }
    print(json.dumps(report) if options.json else "\n".join(map(printable, _text(report))))


def _leave(number: int, _frame: object) -> NoReturn:
    """By an exception, so that the bots are gone before we are."""
    sys.exit(SIGNALLED + number)


def _play(match: Match, seeds: list[int], jobs: int) -> tuple[list[Fields], float | None]:
    """The games, and the figure for best play, which is solved while they run."""
    games: dict[int, Fields] = {}
    with closing(Pool(match, seeds)) as pool, progress_line(f"Playing {len(seeds):,} games") as progress:

        def collect(patience: float) -> None:
            for game in pool.finished_games(patience):
                games[game.run.seed] = _fields(game)
            progress(len(games) / len(seeds))

        pool.start(jobs)
        best = best_play(match.tower, lambda _: collect(patience=0))
        while len(games) < len(seeds):
            collect(PATIENCE)
    return [games[seed] for seed in seeds], best


def _fields(game: Game) -> Fields:
    files = {"run": str(game.run_file), "log": str(game.log_file)}
    return {
        "seed": game.run.seed,
        **verdict(game.run, game.last),
        "ended": game.ended.value,
        "cause": game.cause,
        "skipped_lines": game.skipped_lines,
    } | files


def _has_arrived(game: Fields) -> bool:
    return Ending(game["ended"]) is Ending.ARRIVED


def _badness(game: Fields) -> tuple[int, ...]:
    return not _has_arrived(game), -game["level"], -game.get("health", 0), game["moves"]


def _by_moves(games: list[Fields], par: float | None) -> Fields:
    moves = [game["moves"] if _has_arrived(game) else moves_for_a_failure(par) for game in games]
    return {"mean_moves": fmean(moves), "standard_error": standard_error(moves), "par": par}


def _by_wins(games: list[Fields], chance: float | None) -> Fields:
    wins = [float(_has_arrived(game)) for game in games]
    return {"win_rate": fmean(wins), "standard_error": standard_error(wins), "win_chance": chance}


def _text(report: Fields) -> list[str]:
    games = report["games"]
    width = max(len("Seed"), *(len(str(game["seed"])) for game in games))
    lines = [f"{'Seed':>{width}}  Level    Moves  Ended"]
    for game in games:
        ended = f"{game['ended']}: {game['cause']}" if game["cause"] else game["ended"]
        lines.append(f"{game['seed']:>{width}}  {game['level']:>5}  {game['moves']:>7,}  {ended}")
    return [
        *lines,
        "",
        f"Arrived in {report['arrived']:,} of {len(games):,}.",
        *(_wins_text(report) if "win_rate" in report else _moves_text(report)),
        *_skips_text(report),
        f"To see the worst game: mota replay {_quoted(report['worst'])}",
    ]


def _skips_text(report: Fields) -> list[str]:
    if not (count := report["skipped_lines"]):
        return []
    return [f"Lines skipped, because they held no moves: {count:,}. A bot's messages belong on standard error."]


def _moves_text(report: Fields) -> list[str]:
    par = report["par"]
    mean = f"Mean moves: {report['mean_moves']:,.1f}"
    if report["standard_error"] is not None:
        mean += f" (standard error {report['standard_error']:,.1f})"
    if report["arrived"] < len(report["games"]):
        mean += f", counting {moves_for_a_failure(par):,} for each game that did not arrive"
    return [
        mean,
        "Par: none, because a floor is too big to solve or cannot be won" if par is None else f"Par: {par:,.1f}",
    ]


def _wins_text(report: Fields) -> list[str]:
    chance = report["win_chance"]
    rate = f"Win rate: {percent(report['win_rate'])}"
    if report["standard_error"] is not None:
        rate += f" (standard error {report['standard_error']:.1%})"
    return [rate, f"Best play: {'unknown, because it is too big to solve' if chance is None else percent(chance)}"]


def _quoted(path: str) -> str:
    return f'"{path}"' if sys.platform == "win32" else shlex.quote(path)
