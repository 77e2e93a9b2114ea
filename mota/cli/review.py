"""`mota review`: a review as text and as JSON."""

import json
from argparse import Namespace
from pathlib import Path

from mota.cli.common import chosen_run, progress_line
from mota.coach.explaining import explained_review
from mota.coach.findings import NOTHING_JUDGED, FloorReview, Goal, Mistake, Review
from mota.engine.position import Cell
from mota.engine.rules import State
from mota.engine.tiles import Loot
from mota.figures import column_heights, grade, percent, points
from mota.play.hindsight import looking_back_on_file
from mota.play.mistakes import health_text, order_text, steps_told
from mota.play.words import option_name, place, terms_of
from mota.problems import complain

CHART_ROWS = 5
CHART_COLUMNS = 60


def report(options: Namespace) -> None:
    run = chosen_run(options)
    goal: Goal = options.goal or ("odds" if options.json else "either")
    hindsight = looking_back_on_file(run, Path(options.RUN))
    with progress_line("Reviewing"):
        result = explained_review(run, hindsight.solver, goal)
    if not options.json:
        result = result.as_shown
    if hindsight.is_guarded:
        result = _without_hints(result)
    print(json.dumps(review_json(result)) if options.json else review_text(result))


def _without_hints(review: Review) -> Review:
    """A command cannot ask before it marks a run as assisted, so it leaves out what would help a run still in play."""
    told = [mistake for mistake in review.mistakes if not review.gives_away(mistake)]
    if told != review.mistakes:
        complain(
            "mistakes in the attempt in play are not listed, because that would be help; "
            "`mota replay` and V can show them"
        )
    return review._replace(mistakes=told)


def review_json(review: Review) -> dict[str, object]:
    return {
        "level": review.last.level,
        "moves": review.last.moves,
        "luck": review.luck,
        "choice": review.choice,
        "win_chance": review.win_chance,
        "accuracy": review.accuracy,
        "judged": review.is_judged,
        **({"lost_moves": review.lost_moves} if review.goal == "moves" else {}),
        "floors": [_floor_json(floor, review) for floor in review.floors],
        "mistakes": [_mistake_json(mistake) for mistake in review.mistakes],
    }


def _floor_json(floor: FloorReview, review: Review) -> dict[str, object]:
    return {
        "level": floor.level,
        "attempts": len(floor.curves),
        "moves": floor.moves,
        "par": floor.par,
        "cleared": floor.cleared,
        "luck": floor.luck,
        "choice": floor.choice,
        "accuracy": review.accuracy_on(floor),
        "judged": floor.is_judged,
        "odds": floor.curves,
    }


def _mistake_json(mistake: Mistake) -> dict[str, object]:
    return {
        "level": mistake.state.level,
        "attempt": mistake.state.attempt,
        "move": mistake.state.moves + 1,
        "door": mistake.taken,
        "before": mistake.before,
        "after": mistake.after,
        "better": mistake.better,
        "bombed": mistake.taken_by_bomb,
        "better_bombed": mistake.better_by_bomb,
        "times": mistake.times,
        "loss": mistake.total_loss,
        "health_cost": mistake.health_cost.amount if mistake.health_cost else None,
        "only_the_order": mistake.reordering is not None,
        "better_line": [{"cell": step.choice.cell, "bombed": step.choice.by_bomb} for step in mistake.line],
    }


def review_text(review: Review) -> str:
    if not review.is_judged:
        return "\n".join([*_table(review), "", NOTHING_JUDGED])
    lines = [*_table(review), "", *_totals(review), *_last_chart(review), ""]
    if review.mistakes:
        return "\n".join([*lines, "Worst decisions:", *(_mistake(mistake, review) for mistake in review.mistakes)])
    return "\n".join([*lines, review.verdict]).rstrip()


def _table(review: Review) -> list[str]:
    row = "{:>5} {:>9} {:>7} {:>7} {:>8} {:>8} {:>9}".format
    headings = row("Level", "Attempts", "Moves", "Par", "Luck", "Choice", "Accuracy")
    return [
        headings,
        *(row(*review.row_for(each)) + ("" if each.cleared else "  not cleared") for each in review.floors),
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
    if review.best_health:
        lines.append(f"The most health that this quest can be finished with: {review.best_health:,}")
    if review.win_chance is not None:
        aim = terms_of(review.last.tower).aim
        lines.append(f"Chance to {aim} from the last position: {percent(review.win_chance)}")
    return lines


def _last_chart(review: Review) -> list[str]:
    if review.last.tower.is_quest:
        charts = [("the quest", [chance for floor in review.floors for chance in floor.curves[0]])]
    else:
        attempts = ((floor, *attempt) for floor in review.floors for attempt in enumerate(floor.curves, 1))
        charts = [(f"attempt {number} of level {floor.level}", curve) for floor, number, curve in attempts]
    for label, curve in reversed(charts):
        if len(curve) > 1:
            return ["", f"Odds through {label}, a column for each random key or choice:", *_chart(curve)]
    return []


def _chart(curve: list[float]) -> list[str]:
    heights = column_heights(curve, min(CHART_COLUMNS, len(curve)), CHART_ROWS)
    return [
        f"{row / CHART_ROWS:5.0%} " + "".join("#" if height >= row else "." for height, _ in heights)
        for row in range(CHART_ROWS, 0, -1)
    ]


def _mistake(mistake: Mistake, review: Review) -> str:
    state = mistake.state
    if review.goal == "moves":
        harm = f"cost {mistake.loss:,.1f} moves"
    elif mistake.health_lost:
        harm = f"lowered the best finish by {mistake.health_lost:,} health"
    else:
        harm = f"took {percent(mistake.before)} to {percent(mistake.after)}"
        if cost := mistake.health_cost:
            harm += f", and wasted {health_text(cost)}" if cost.was_paid else f", like losing {health_text(cost)}"
    repeats = f" Made {mistake.times:,} times." if mistake.times > 1 else ""
    when = f"Level {state.level}, move {state.moves + 1}"
    taken = _option(state, mistake.taken, mistake.taken_by_bomb)
    better = _option(state, mistake.better, mistake.better_by_bomb)
    steps = ", then ".join(_option(state, *step.choice) for step in steps_told(mistake)[1:])
    details = filter(None, (order_text(mistake), steps and f"With the same keys, best play goes on with {steps}."))
    return "\n    ".join([f"  {when}: {taken} {harm}. Better: {better}.{repeats}", *details])


def _option(state: State, cell: Cell | None, by_bomb: bool) -> str:
    where = f" at {place(cell)}" if cell and not state.position.holds(cell, Loot) else ""
    return option_name(state, cell, by_bomb) + where
