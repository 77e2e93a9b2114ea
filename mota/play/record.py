"""The record that the player's saved runs add up to."""

import time
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from mota.coach.autopilot import demo_ending
from mota.coach.judge import review
from mota.coach.solver import Solver
from mota.coach.solvers import solver_for
from mota.figures import grade
from mota.formats.runs import Run, load_run
from mota.play.daily import with_one_run_a_day
from mota.play.medals import medal_for
from mota.play.summaries import Summary, remember
from mota.problems import N_, Problem
from mota.progress import as_part

MODES = {
    ("classic", ""): N_("Classic tower"),
    ("quest", "easy"): N_("Quest, easy"),
    ("quest", "normal"): N_("Quest, normal"),
    ("quest", "hard"): N_("Quest, hard"),
    ("daily", ""): N_("Daily quest"),
    ("keys", ""): N_("Random key towers"),
    ("own", ""): N_("Other towers"),
}


class _Tally:
    def __init__(self) -> None:
        self.runs = 0
        self.wins = 0
        self.highest = 0
        self.moves = 0
        self.cleared = 0
        self.attempts: list[int] = []  # of each floor cleared on a tower of keys. A quest has only the one
        self.moves_to_clear = 0  # spent on those same floors

    def add_floors(self, save: Summary, floors: slice) -> None:
        self.cleared += len(save.attempts[floors])
        self.moves += sum(save.floor_moves[floors])
        if not save.is_quest:
            self.attempts += save.attempts[floors]
            self.moves_to_clear += sum(save.floor_moves[floors])

    def figures(self, of_keys: bool, of_quests: bool) -> dict[str, str]:
        """The rows depend on whether the player has played towers of keys, quests, or both."""
        count = len(self.attempts)
        of_attempts = {
            **({N_("Of those, on towers of keys"): f"{count:,}"} if of_quests else {}),
            N_("Cleared at the first attempt"): f"{self.attempts.count(1):,}",
            N_("Attempts per cleared floor"): f"{sum(self.attempts) / count:,.1f}" if count else "-",
            N_("Moves per cleared floor"): f"{self.moves_to_clear / count:,.1f}" if count else "-",
        }
        return {
            N_("Runs"): f"{self.runs:,}",
            N_("Towers won"): f"{self.wins:,}",
            N_("Highest floor"): f"{self.highest:,}" if self.highest else "-",
            N_("Floors cleared"): f"{self.cleared:,}",
            **(of_attempts if of_keys else {}),
            N_("Moves in all"): f"{self.moves:,}",
        }


def _each_once(saves: Sequence[Summary]) -> list[Summary]:
    """A copy without a move of its own, which releases up to 2.7.0 saved, is no further run. Originals come first."""
    runs = []
    seen = set()
    for save in sorted(with_one_run_a_day(saves), key=lambda save: save.copied_moves):
        game = save.seed, save.tower_id, save.moves
        if not (game in seen and 0 < save.moves == save.copied_moves):
            runs.append(save)
        seen.add(game)
    return runs


def record(saves: Sequence[Summary]) -> list[tuple[str, str, str]]:
    """Rows of a label, the figure for play without assistance, and the figure for play with it or for practice."""
    alone = _Tally()
    helped = _Tally()
    # The floors of each tower and seed that have been counted. A copy adds none of those that it began with.
    counted: defaultdict[tuple[int, str], int] = defaultdict(int)
    for save in _each_once(saves):
        first = min(save.copied_floors, counted[save.seed, save.tower_id])
        counted[save.seed, save.tower_id] = max(counted[save.seed, save.tower_id], len(save.attempts))
        alone.add_floors(save, slice(first, save.floors_alone))
        helped.add_floors(save, slice(max(first, save.floors_alone), None))
        ending = helped if save.helped_from else alone
        ending.runs += 1
        ending.wins += save.won and first < len(save.attempts)
        ending.highest = max(ending.highest, save.level)
        ending.moves += save.moves - max(sum(save.floor_moves), save.copied_moves)
        if save.floors_alone:
            alone.highest = max(alone.highest, save.level_alone)
    kinds = not all(save.is_quest for save in saves), any(save.is_quest for save in saves)
    with_help = helped.figures(*kinds)
    return [(label, figure, with_help[label]) for label, figure in alone.figures(*kinds).items()]


class Bests(NamedTuple):
    """The best results in one mode, without assistance."""

    label: str
    runs: int
    wins: int
    level: int
    fewest_moves: int | None  # to the top, where moves count
    accuracies: list[float]  # oldest first

    def figures(self) -> list[str]:
        """Runs, wins, level, moves and the best accuracy."""
        moves = "-" if self.fewest_moves is None else f"{self.fewest_moves:,}"
        return [str(self.runs), str(self.wins), str(self.level), moves, grade(max(self.accuracies, default=None))]


def bests(saves: Sequence[Summary]) -> list[Bests]:
    by_mode: defaultdict[tuple[str, str], list[Summary]] = defaultdict(list)
    for save in sorted(_each_once(saves), key=lambda save: save.modified):
        if save.helped_from != 1:
            by_mode[save.mode, save.difficulty if save.mode == "quest" else ""].append(save)
    return [_bests(label, by_mode[mode]) for mode, label in MODES.items() if mode in by_mode]


def _bests(label: str, saves: list[Summary]) -> Bests:
    alone = [save for save in saves if not save.helped_from]
    at_the_top = (save for save in alone if save.mode == "classic" and save.level == save.floors)
    climbs = [sum(save.floor_moves[: save.floors - 1]) for save in at_the_top]
    climbs += [save.moves for save in alone if save.mode == "keys" and save.won]
    accuracies = [save.accuracy for save in alone if save.accuracy is not None]
    wins = sum(save.won for save in alone)
    level = max(save.level_alone for save in saves)
    return Bests(label, len(saves), wins, level, min(climbs, default=None), accuracies)


def ungraded(saves: Sequence[Summary]) -> list[Summary]:
    """The record has no use for the accuracy of a run with assistance."""
    return [save for save in saves if save.awaits_grade and not save.helped_from]


def with_late_grades(saves: Sequence[Summary], seconds: float) -> list[Summary]:
    """The same saves, with as many graded as could be begun in that many seconds. The grades go into the cache."""
    waiting = ungraded(saves)
    deadline = time.monotonic() + seconds
    graded: dict[str, Summary] = {}
    solver = None
    try:
        for done, save in enumerate(waiting):
            save = save._replace(awaits_grade=False)
            with as_part(done, done + 1, of=len(waiting)), suppress(Problem):  # the file has changed meanwhile
                run = load_run(save.path)
                solver = solver if solver and solver.tower == run.tower else solver_for(run.tower)
                save = _graded(save, run, solver)
            graded[save.name] = save
            if time.monotonic() >= deadline:
                break
    finally:
        if graded:
            remember(graded.values())
    return [graded.get(save.name, save) for save in saves]


def _graded(save: Summary, run: Run, solver: Solver) -> Summary:
    if save.accuracy is None:
        save = save._replace(accuracy=review(run, solver, "either").accuracy)
    if save.won and save.hero:
        medal = medal_for(save.health, demo_ending(run.tower, run.seed, solver).final_health)
        save = save._replace(medal_name=medal.name if medal else "")
    return save
