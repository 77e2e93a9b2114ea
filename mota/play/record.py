"""The player's saved runs, and the record that they add up to."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from mota.engine.rules import Outcome, State, Status, start
from mota.play.timeline import replayed
from mota.problems import N_, Problem
from mota.runs.run_format import Run, load_run
from mota.runs.saves import saved_runs
from mota.solver.budget import Progress, quietly


class SavedRun(NamedTuple):
    path: Path
    played: float  # in seconds since the epoch
    run: Run
    last: State
    climbs: list[tuple[int, int]]  # the attempts and the moves of each floor cleared


def read_save(path: Path, played: float) -> SavedRun | Problem:
    try:
        run = load_run(path)
    except Problem as problem:
        return problem
    last, climbs, entered = start(run.tower, run.seed), [], 0
    for before, last, event in replayed(run):
        if event.outcome in (Outcome.CLIMBED, Outcome.WON):
            climbs.append((before.attempt, last.moves - entered))
            entered = last.moves
    return SavedRun(path, played, run, last, climbs)


def read_saves(progress: Progress = quietly) -> list[SavedRun | Problem]:
    paths, saves = saved_runs(), []
    for done, (path, played) in enumerate(paths.items()):
        progress(done / len(paths))
        saves.append(read_save(path, played))
    return saves


def record(saves: Sequence[SavedRun | Problem]) -> list[tuple[str, str, str]]:
    """Rows of a label, the figure for unassisted runs, and the figure for assisted ones."""
    runs = [save for save in saves if isinstance(save, SavedRun)]
    alone, helped = (_figures([save for save in runs if save.run.assisted is assisted]) for assisted in (False, True))
    return [(label, alone[label], helped[label]) for label in alone]


def _figures(saves: list[SavedRun]) -> dict[str, str]:
    attempts = [attempts for save in saves for attempts, _ in save.climbs]
    moves = [moves for save in saves for _, moves in save.climbs]
    return {
        N_("Runs"): f"{len(saves):,}",
        N_("Towers won"): f"{sum(save.last.status is Status.WON for save in saves):,}",
        N_("Highest level"): f"{max(save.last.level for save in saves):,}" if saves else "-",
        N_("Floors cleared"): f"{len(moves):,}",
        N_("Cleared at the first attempt"): f"{attempts.count(1):,}",
        N_("Attempts per cleared floor"): f"{sum(attempts) / len(moves):,.1f}" if moves else "-",
        N_("Moves per cleared floor"): f"{sum(moves) / len(moves):,.1f}" if moves else "-",
        N_("Moves in all"): f"{sum(save.last.moves for save in saves):,}",
    }
