"""The tools for authors, and how hard the trials are."""

from functools import partial
from statistics import median

from mota.coach.solvers import solver_for
from tests.benchmarks.measure import MOTA, compare, key_answers, once, row, side_by_side

GENERATE = [*MOTA, "generate", "--quest", "--seed", "3", "--out", "designed.txt"]


def report():
    once(GENERATE)
    solve = [*MOTA, "solve", "designed.txt"]
    ours, baseline = side_by_side(partial(once, [*solve, "--report"]), partial(once, solve), 5)
    compare("`solve --report` against `solve`, on a generated quest", ours.seconds, baseline.seconds, 3)


def editor():
    """Every key changes the tower, so the solver is always at work."""
    once(GENERATE)
    answers = key_answers(
        [*MOTA, "edit", "designed.txt"], 0, presses=120, size=(120, 30), keys=[*map(str.encode, "rgbRGB")]
    )
    delays = [1000 * seconds for seconds, _ in answers]
    row(
        "Drawing a tile in the editor, on a generated quest",
        f"median {median(delays):.0f} ms, worst {max(delays):.0f} ms",
    )


def trials():
    from mota.play.trials import trials
    from tests.benchmarks.rule_of_thumb import final_health

    finishes = (f"{final_health(each.tower, 0)} of {solver_for(each.tower).best.health}" for each in trials())
    row("The rule of thumb's final health in the five trials, of the most possible", ", ".join(finishes))
