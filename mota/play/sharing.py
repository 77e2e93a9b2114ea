"""The lines that a player can paste to a friend. They give away no key, no door and no place."""

from typing import NamedTuple

from mota import __version__
from mota.coach.findings import LEAST_FOR_A_SLIP, FloorReview, Review
from mota.engine.rules import State, Status
from mota.figures import ROUNDING, grade, points
from mota.formats.notes import Notes, assisted_from
from mota.formats.runs import Run
from mota.language import _
from mota.play.origins import command_for, is_practice
from mota.play.words import run_title
from mota.problems import N_, printable

MARKS_IN_A_ROW = 25
MOST_MARKS = 100
MOST_UNMARKED = 0.01  # of the odds. Slips that lose no more than this on a floor leave no mark


class FloorMark(NamedTuple):
    letter: str
    emoji: str
    meaning: str


WELL_PLAYED = FloorMark("+", "\N{LARGE GREEN SQUARE}", N_("well played"))
SLIP = FloorMark("?", "\N{LARGE YELLOW SQUARE}", N_("a slip"))
BLUNDER = FloorMark("X", "\N{LARGE RED SQUARE}", N_("a blunder"))
UNSCORED = FloorMark("-", "\N{WHITE LARGE SQUARE}", N_("not scored"))
UNREACHED = FloorMark(".", "\N{BLACK LARGE SQUARE}", N_("not reached"))


def floor_marks(run: Run, result: Review | None) -> list[list[FloorMark]]:
    """One for each floor of the tower, in rows. The demo's play earns none."""
    if not (result and result.is_judged) or result.last.tower.floors > MOST_MARKS:
        return []
    marks = [_mark_for(floor, _share_kept(result, floor)) for floor in result.floors]
    own_floors = (assisted_from(run.notes, "demo") or len(marks) + 1) - 1
    marks[own_floors:] = [UNSCORED] * len(marks[own_floors:])
    marks += [UNREACHED] * (result.last.tower.floors - len(marks))
    return [marks[first : first + MARKS_IN_A_ROW] for first in range(0, len(marks), MARKS_IN_A_ROW)]


def _share_kept(result: Review, floor: FloorReview) -> float | None:
    """The share of the chance that the floor kept, less any share of the best finish that it lost."""
    accuracy = result.accuracy_on(floor)
    return accuracy and accuracy - floor.health_lost / (result.best_health or 1)


def _mark_for(floor: FloorReview, accuracy: float | None) -> FloorMark:
    if accuracy is None:
        return UNSCORED
    if accuracy < LEAST_FOR_A_SLIP:
        return BLUNDER
    return SLIP if floor.health_lost or -floor.choice > MOST_UNMARKED + ROUNDING else WELL_PLAYED


def help_label(notes: Notes) -> str:
    if is_practice(notes):
        return _("Practice")
    if not (level := assisted_from(notes)):
        return ""
    return _("Assisted run") if level == 1 else _("Help from level {level}").format(level=level)


def share_lines(run: Run, state: State, result: Review | None) -> list[str]:
    """The title, the figures and the command. The marks go under the title."""
    if state.status is not Status.WON:
        facts = [_("Level {level} of {floors}").format(level=state.level, floors=state.tower.floors)]
    elif state.tower.is_quest:
        facts = [_("Won with {health:,} health").format(health=state.position.hero.health)]
    else:
        facts = [_("Won")]
    if result and result.best_health:
        facts.append(_("best possible {health:,}").format(health=result.best_health))
    elif result and result.is_judged:
        facts.append(_("accuracy {grade}").format(grade=grade(result.accuracy)))
        facts.append(_("choice {points}").format(points=points(result.choice)))
        facts.append(_("luck {points}").format(points=points(result.luck)))
    else:
        facts.append(_("not judged"))
    if result and (against_par := result.moves_against_par):
        facts.append(_("{moves:,} moves, par {par:,.0f}").format(moves=against_par[0], par=against_par[1]))
    title = [f"mota {__version__}", printable(run_title(run)), help_label(run.notes)]
    return [" | ".join(filter(None, title)), " | ".join(facts), command_for(run) or f"{_('Seed')} {run.seed}"]


def share_text(run: Run, state: State, result: Review | None, in_emoji: bool) -> str:
    title, *rest = share_lines(run, state, result)
    marks = ["".join(mark.emoji if in_emoji else mark.letter for mark in row) for row in floor_marks(run, result)]
    return "\n".join([title, *marks, *rest])
