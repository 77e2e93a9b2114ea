"""`mota review`: a review as text and as JSON."""

import json
from argparse import Namespace

from mota.cli.common import chosen_run, progress_line, run_file
from mota.coach.mistakes import Comparison, Mistake, explained_review
from mota.coach.review import FloorReview, Goal, Review
from mota.coach.solver import Solver
from mota.engine.routes import Choice
from mota.engine.rules import State, Status
from mota.figures import column_heights, grade, percent, points
from mota.play.comparisons import HEADINGS, line_titles, rows_of, summing_up
from mota.play.mistake_kinds import kind_of
from mota.play.mistakes import (
    in_full,
    line_heading,
    step_text,
    steps_told,
    verdict_on_the_choices,
    when_text,
    worth_listing,
)
from mota.play.past_runs import looking_back_on_file
from mota.play.scorecard import Scorecard, floor_row, scorecard_of
from mota.play.words import place, terms_of
from mota.problems import complain
from mota.solver.steps import Finish
from mota.storage.saves import is_a_save

CHART_ROWS = 5
CHART_COLUMNS = 60


def report(options: Namespace) -> None:
    run = chosen_run(options)
    goal: Goal = options.goal or ("odds" if options.json else "either")
    path = run_file(options)
    past_run = looking_back_on_file(run, path)
    with progress_line("Reviewing"):
        result, mistakes = explained_review(run, past_run.solver, goal, not past_run.is_guarded)
    if not options.json:
        mistakes = worth_listing(result, mistakes, is_for_a_bot=not is_a_save(path))
    # A command cannot ask before it marks a run as assisted, so it leaves out what would help a run still in play.
    told = [each for each in mistakes if not (past_run.is_guarded and result.gives_away(each.state))]
    if told != mistakes:
        complain(
            "mistakes in the attempt in play are not listed, because that would be assistance; "
            "`mota replay` and V can show them"
        )
    if options.json:
        is_in_play = is_a_save(path) and not result.last.finished
        finish = {} if is_in_play else _finish_json(result.last, past_run.solver)
        print(json.dumps(review_json(result, told) | finish))
    elif past_run.is_guarded and result.best_health:
        print("The run is still in play, so what its choices have cost is left out. That would be assistance.")
    else:
        print(review_text(result, told))


def _finish_json(last: State, solver: Solver) -> dict[str, object]:
    """Empty where the final health is not the aim."""
    if solver.best is None:
        return {}
    finish = Finish(is_proved=True) if last.status is Status.LOST else solver.finish(last.situation)
    return {"best_health": finish.health, "proved": finish.is_proved} if finish.health else {"proved": finish.is_proved}


def review_json(review: Review, mistakes: list[Mistake]) -> dict[str, object]:
    return {
        "level": review.last.level,
        "moves": review.last.moves,
        "luck": review.luck,
        "choice": review.choice,
        "win_chance": review.win_chance,
        "accuracy": review.accuracy,
        "judged": review.is_judged,
        **({"lost_moves": review.lost_moves} if review.goal == "moves" else {}),
        "floors": list(map(_floor_json, review.floors)),
        "mistakes": [_mistake_json(mistake, review.goal) for mistake in mistakes],
    }


def _floor_json(floor: FloorReview) -> dict[str, object]:
    return {
        "level": floor.level,
        "attempts": len(floor.stays),
        "moves": floor.moves,
        "par": floor.par,
        "cleared": floor.cleared,
        "luck": floor.luck,
        "choice": floor.choice,
        "accuracy": floor.accuracy,
        "judged": floor.is_judged,
        "odds": [stay.curve for stay in floor.stays],
    }


def _mistake_json(mistake: Mistake, goal: Goal) -> dict[str, object]:
    return {
        "level": mistake.state.level,
        "attempt": mistake.state.attempt,
        "move": mistake.state.moves + 1,
        "door": mistake.taken and mistake.taken.cell,
        "before": mistake.before,
        "after": mistake.after,
        "better": mistake.better and mistake.better.cell,
        "bombed": bool(mistake.taken and mistake.taken.by_bomb),
        "better_bombed": bool(mistake.better and mistake.better.by_bomb),
        "kind": kind_of(mistake).word if goal != "moves" else None,
        "times": mistake.times,
        "loss": mistake.total_loss,
        "health_cost": mistake.health_cost.amount if mistake.health_cost else None,
        "only_the_order": mistake.reordering is not None,
        "better_line": [
            {"level": step.level, "cell": step.choice.cell, "bombed": step.choice.by_bomb} for step in mistake.line
        ],
    }


def review_text(review: Review, mistakes: list[Mistake]) -> str:
    lines = _final_health(scorecard_of(review)) if review.best_health else _table(review)
    if review.is_judged and not review.best_health:
        lines += ["", *_totals(review), *_last_chart(review)]
    if mistakes:
        lines += ["", "Worst mistakes:", *(_mistake(mistake, review) for mistake in mistakes)]
    else:
        lines += ["", verdict_on_the_choices(review)]
    return "\n".join(lines).rstrip()


def _final_health(scorecard: Scorecard) -> list[str]:
    rows = ["{:>5} {:>7} {:>19}".format(*row) for row in scorecard.table()]
    return [*rows, "", *(f"{label}: {figure}" for label, figure in scorecard.totals().items())]


def _table(review: Review) -> list[str]:
    """A tower with one life has no second attempt, and no par in moves."""
    rows = [["Floor", "Attempts", "Moves", "Par", "Luck", "Choice", "Accuracy"], *map(floor_row, review.floors)]
    row = "{:>5} {:>9} {:>7} {:>7} {:>8} {:>8} {:>9}"
    if review.last.tower.has_one_life:
        row = "{0:>5} {2:>7} {4:>8} {5:>8} {6:>9}"
    notes = ["", *("" if floor.cleared else "  not cleared" for floor in review.floors)]
    return [
        row.format(*each) + "".join(f" {waste:>14}" for waste in each[7:]) + note
        for each, note in zip(Scorecard(review).with_waste(rows), notes, strict=True)
    ]


def _totals(review: Review) -> list[str]:
    kept = "the moves that were not lost" if review.goal == "moves" else "the starting chance that the choices kept"
    lines = [
        f"Accuracy, the share of {kept}: {grade(review.accuracy)}",
        f"Luck, the change in the odds on random keys: {points(review.luck)} points",
    ]
    if review.goal == "moves":
        lost = review.lost_moves
        split = f"{lost['walking']:,.0f} walking, {lost['doors']:,.0f} on doors"
        lines.append(f"Moves lost: {split}, {lost['restarts']:,.0f} by restarting late or early")
    else:
        lines.append(f"Choice, the odds lost by mistakes: {points(review.choice)} points")
    if review.win_chance is not None:
        aim = terms_of(review.last.tower).aim
        lines.append(f"Chance to {aim} from the last position: {percent(review.win_chance)}")
    return lines


def _last_chart(review: Review) -> list[str]:
    for attempt in reversed(review.attempts):
        if len(curve := [chance for stay in attempt for chance in stay.curve]) > 1:
            label = terms_of(review.last.tower).attempt.format(**attempt[0].arrival._asdict())
            return ["", f"Odds through {label}, a column for each random key or choice:", *_chart(curve)]
    return []


def _chart(curve: list[float]) -> list[str]:
    heights = column_heights(curve, min(CHART_COLUMNS, len(curve)), CHART_ROWS)
    return [
        f"{row / CHART_ROWS:5.0%} " + "".join("#" if height >= row else "." for height, _ in heights)
        for row in range(CHART_ROWS, 0, -1)
    ]


def _mistake(mistake: Mistake, review: Review) -> str:
    """It has the screen's words, with places where the screen has marks on the map."""
    lines = [f"  {when_text(mistake)}{_at(mistake.taken)}:", *in_full(mistake, review)]
    if steps := steps_told(mistake):
        lines.append(line_heading(mistake) + ":")
        for number, step in enumerate(steps, 1):
            lines.append(f"  Step {number}{_at(step.choice)}. {step_text(step, mistake.state.level)}")
    elif mistake.better:
        lines.append(f"The better choice is at {place(mistake.better.cell)}.")
    if mistake.comparison:
        lines += _side_by_side(mistake.comparison, mistake)
    return "\n    ".join(lines).replace(" » its", ", and its").replace(" » ", ", for ")


def _side_by_side(comparison: Comparison, mistake: Mistake) -> list[str]:
    figures = "{:>7}{:>7}{:>7}{:>8}".format
    rows = [("", *line_titles()), ("Floor", figures(*HEADINGS), figures(*HEADINGS))]
    for level, (own, best) in rows_of(comparison).items():
        rows.append((str(level), figures(*own.figures), figures(*best.figures)))
        if own.remark or best.remark:
            rows.append(("", own.remark, best.remark))
    room = max(len(left) for _level, left, _right in rows)
    lines = [f"{level:>5}  {left:<{room}} | {right}".rstrip() for level, left, right in rows]
    return [*lines, summing_up(comparison, mistake)]


def _at(choice: Choice | None) -> str:
    return f", at {place(choice.cell)}" if choice else ""
