"""How a run is scored for its player, and the lines to paste to a friend. Those give away no key and no place."""

from typing import NamedTuple

from mota import __version__
from mota.coach.review import LEAST_FOR_A_SLIP, FloorReview, Review, Stay
from mota.engine.rules import State, Status
from mota.figures import ROUNDING, grade, percent, points
from mota.formats.runs import Notes, Run, assisted_from
from mota.language import _
from mota.play.medals import Medal, Par, medal_in, par_in
from mota.play.origins import command_for
from mota.play.words import help_label, run_title, terms_of
from mota.problems import N_, printable

MARKS_IN_A_ROW = 25
MOST_MARKS = 100
_HEADINGS = N_("Floor"), N_("Tries"), N_("Moves"), N_("Par"), N_("Luck"), N_("Choice"), N_("Accuracy")
MOST_UNMARKED = 0.01  # of the odds. Slips that lose no more than this on a floor leave no mark


class FloorMark(NamedTuple):
    letter: str
    emoji: str


WELL_PLAYED = FloorMark("+", "\N{LARGE GREEN SQUARE}")
SLIP = FloorMark("?", "\N{LARGE YELLOW SQUARE}")
BLUNDER = FloorMark("X", "\N{LARGE RED SQUARE}")
UNSCORED = FloorMark("-", "\N{WHITE LARGE SQUARE}")
UNREACHED = FloorMark(".", "\N{BLACK LARGE SQUARE}")

# A floor that kept its odds may still have wasted health, so its mark claims no more than that.
_MEANINGS = {
    WELL_PLAYED: N_("odds kept"),
    SLIP: N_("a slip"),
    BLUNDER: N_("a blunder"),
    UNSCORED: N_("not scored"),
    UNREACHED: N_("not reached"),
}


class Scorecard:
    """A review's figures as they are shown: on the ending, in the review, and in the lines to share."""

    meanings = _MEANINGS

    def __init__(self, review: Review) -> None:
        self.review = review

    def totals(self) -> dict[str, str]:
        """By their labels, with the score first."""
        review = self.review
        return {
            _("Accuracy"): grade(review.accuracy),
            _("Choice"): points(review.choice),
            _("Luck"): points(review.luck),
        }

    def shared(self) -> list[str]:
        return [f"{label.lower()} {figure}" for label, figure in self.totals().items()]

    def headline(self) -> str:
        accuracy, choice, luck = (f"{label} {figure}" for label, figure in self.totals().items())
        return "   ".join((accuracy, luck, choice))

    def table(self) -> list[list[str]]:
        """The headings, and a row for each floor."""
        rows = [list(map(_, _HEADINGS)), *map(floor_row, self.review.floors)]
        return self.with_waste([[row[column] for column in terms_of(self.review.last.tower).columns] for row in rows])

    def with_waste(self, rows: list[list[str]]) -> list[list[str]]:
        """Adds a column, if any choice wasted health."""
        wasted = [floor.health_lost for floor in self.review.floors]
        column = _("Health wasted"), *(f"{health:,}" for health in wasted)
        return [[*row, figure] for row, figure in zip(rows, column, strict=True)] if any(wasted) else rows

    def curve(self, stay: Stay) -> list[float]:
        """For a chart, as shares of its full height."""
        return stay.curve

    def climb_heading(self, first: float, last: float) -> str:
        return _("Odds by floor, from {first} to {last}").format(first=percent(first), last=percent(last))

    def share_kept(self, floor: FloorReview) -> float | None:
        return floor.accuracy


class HealthScorecard(Scorecard):
    """Where the odds are a flat line, and the final health is the score."""

    meanings = _MEANINGS | {WELL_PLAYED: N_("well played")}

    def __init__(self, review: Review, best: int) -> None:
        super().__init__(review)
        self._par = Par(best, review.judgements[0].is_proved)

    def totals(self) -> dict[str, str]:
        health = self.review.last.final_health
        return {_("Final health"): f"{health:,}" if health else "-", self._par.label: f"{self._par.health:,}"}

    def table(self) -> list[list[str]]:
        rows = [[_("Floor"), _("Moves"), _("Final health lost")]]
        for floor in self.review.floors:
            lost = sum(stay.best_healths[0] - stay.best_healths[-1] for stay in floor.stays)
            rows.append([str(floor.level), str(floor.moves), f"{lost:,}" if floor.is_proved else "?"])
        return rows

    def curve(self, stay: Stay) -> list[float]:
        return [min(1, health / self._par.health) for health in stay.best_healths]

    def climb_heading(self, first: float, last: float) -> str:
        if not self.review.is_proved:
            return _("Best known finish, choice by choice")
        text = _("The best finish fell from {first:,} to {last:,}")
        if last == 1:
            text = _("The best finish stayed at {first:,}")
        return text.format(first=self._par.health, last=round(self._par.health * last))

    def share_kept(self, floor: FloorReview) -> float | None:
        return floor.accuracy and floor.accuracy - floor.health_lost / self._par.health


def scorecard_of(review: Review) -> Scorecard:
    """A tower without luck is judged by the odds too, if no way to win it is known."""
    return HealthScorecard(review, review.best_health) if review.best_health else Scorecard(review)


def floor_row(floor: FloorReview) -> list[str]:
    """Under all of the headings."""
    effort = [str(floor.level), str(len(floor.stays)), str(floor.moves), f"{floor.par:.0f}" if floor.par else "-"]
    grades = [points(floor.luck), points(floor.choice), grade(floor.accuracy)]
    return effort + (grades if floor.is_judged else ["-"] * len(grades))


def floor_marks(run: Run, result: Review | None) -> list[list[FloorMark]]:
    """One for each floor of the tower, in rows. The demo's play earns none."""
    if not (result and result.is_judged and result.is_proved) or run.tower.floors > MOST_MARKS:
        return []
    scorecard = scorecard_of(result)
    marks = [_mark_for(floor, scorecard.share_kept(floor)) for floor in result.floors]
    own_floors = (assisted_from(run.notes, "demo") or len(marks) + 1) - 1
    marks[own_floors:] = [UNSCORED] * len(marks[own_floors:])
    marks += [UNREACHED] * (run.tower.floors - len(marks))
    return [marks[first : first + MARKS_IN_A_ROW] for first in range(0, len(marks), MARKS_IN_A_ROW)]


def _mark_for(floor: FloorReview, accuracy: float | None) -> FloorMark:
    if accuracy is None:
        return UNSCORED
    if accuracy < LEAST_FOR_A_SLIP:
        return BLUNDER
    return SLIP if floor.health_lost or -floor.choice > MOST_UNMARKED + ROUNDING else WELL_PLAYED


def medal_of(state: State, notes: Notes) -> Medal | None:
    """An assisted run earns none."""
    return None if help_label(notes) else medal_in(notes, state.final_health)


def share_lines(run: Run, state: State, result: Review | None) -> list[str]:
    """The title, the figures and the command. The marks go under the title."""
    ending = _(terms_of(run.tower).won) if state.status is Status.WON else _("Floor {level} of {floors}")
    facts = [ending.format(level=state.highest_level, floors=run.tower.floors, health=state.position.hero.health)]
    if (par := par_in(run.notes)) and par.health:
        against = _("par {health:,}") if par.is_proved else _("best known {health:,}")
        facts.append(against.format(health=par.health))
    else:
        facts += scorecard_of(result).shared() if result and result.is_judged else [_("not judged")]
    if medal := medal_of(state, run.notes):
        facts.append(medal.label)
    if result and (against_par := result.moves_against_par):
        facts.append(_("{moves:,} moves, par {par:,.0f}").format(moves=against_par[0], par=against_par[1]))
    title = [f"mota {__version__}", printable(run_title(run)), help_label(run.notes)]
    command = command_for(run) or _(terms_of(run.tower).without_a_command).format(seed=run.seed)
    return [" | ".join(filter(None, title)), " | ".join(facts), command]


def share_text(run: Run, state: State, result: Review | None, in_emoji: bool) -> str:
    title, *rest = share_lines(run, state, result)
    marks = ["".join(mark.emoji if in_emoji else mark.letter for mark in row) for row in floor_marks(run, result)]
    return "\n".join([title, *marks, *rest])
