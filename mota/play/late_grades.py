"""Grades for the runs that ended without one, or with one on the scale of release 2.0.0."""

import time
from collections.abc import Sequence
from contextlib import suppress

from mota.coach.judge import review
from mota.coach.solvers import solver_for
from mota.formats.runs import load_run
from mota.play.summaries import Summary, remember
from mota.problems import Problem
from mota.progress import as_part


def ungraded(saves: Sequence[Summary]) -> list[Summary]:
    """The record has no use for the accuracy of a run with help."""
    return [save for save in saves if save.awaits_grade and not save.helped_from]


def with_late_grades(saves: Sequence[Summary], seconds: float) -> list[Summary]:
    """The same saves, with as many graded as could be begun in that many seconds. The grades go into the cache."""
    waiting = ungraded(saves)
    deadline = time.monotonic() + seconds
    graded: dict[str, Summary] = {}
    solver = None
    try:
        for done, save in enumerate(waiting):
            accuracy = None
            with as_part(done, done + 1, of=len(waiting)), suppress(Problem):  # the file has changed meanwhile
                run = load_run(save.path)
                solver = solver if solver and solver.tower == run.tower else solver_for(run.tower)
                accuracy = review(run, solver, "either").accuracy
            graded[save.name] = save._replace(accuracy=accuracy, awaits_grade=False)
            if time.monotonic() >= deadline:
                break
    finally:
        if graded:
            remember(graded.values())
    return [graded.get(save.name, save) for save in saves]
