"""The review of a run without luck: the hero's numbers beside those on the best route, and the worst choices."""

from functools import partial
from typing import NamedTuple

from mota.coach.mistakes import Mistake, explained_review
from mota.coach.playthrough import steps_made
from mota.coach.review import Review
from mota.coach.searching import played_through
from mota.engine.numbers import COLUMNS, Number, Stats
from mota.engine.situation import at_the_entrance
from mota.language import _
from mota.play.past_runs import PastRun
from mota.play.words import plural
from mota.ui.game import Game
from mota.ui.kit.chart import draw_chart
from mota.ui.kit.column import Column
from mota.ui.kit.dialogs import Notice, Waiting
from mota.ui.kit.frame import Box, Frame
from mota.ui.kit.keys import downward
from mota.ui.kit.scene import Scene
from mota.ui.kit.widgets import KeyHelp, moved_in_list
from mota.ui.tower.review import ReviewScene, asking_first

TOP = 2
WIDEST_PAGE = 150
GAP = 4
MOST_LIST_ROWS = 11
FEWEST_LIST_ROWS = 5


class Course(NamedTuple):
    heading: str
    heroes: list[Stats]  # at the start, and after each choice


def open_castle_review(app: Game, past_run: PastRun) -> Scene:
    """Any choice can still be undone, so all of the review would help a run that is in play."""
    if past_run.is_guarded:
        why = _("The review shows better lines, and this run is not over.")
        return asking_first(app, past_run, _("Show the review"), lambda: app.go(open_castle_review(app, past_run)), why)
    work = partial(_reviewed, past_run)
    return Waiting(app, _("Reviewing the run"), work, lambda found: CastleReview(app, past_run, *found))


def _reviewed(past_run: PastRun) -> tuple[Review, list[Mistake], list[Course]]:
    run, solver = past_run.run, past_run.solver
    review, mistakes = explained_review(run, solver, "either")
    own = [run.tower.hero, *(after.position.hero for _step, after in steps_made(run.tower, run.letters))]
    courses = [Course(_("You"), [*own[:-1], review.last.position.hero] if len(own) > 1 else own)]
    if (best := solver.best) and best.health:
        route = played_through(at_the_entrance(run.tower), best.steps)
        heroes = [run.tower.hero, *(each.after.position.hero for each in route.taken)]
        courses.append(Course(_("The best route") if best.is_proved else _("The best known route"), heroes))
    return review, mistakes, courses


class CastleReview(ReviewScene):
    def __init__(
        self, app: Game, past_run: PastRun, review: Review, mistakes: list[Mistake], courses: list[Course]
    ) -> None:
        super().__init__(app, past_run, review, mistakes)
        self._courses = courses

    def keys(self) -> KeyHelp:
        if not self._mistakes:
            return []
        choosing = (_("Up/Down"), _("choose"))
        if self._on_mistakes:
            return [choosing, ("R", _("try again")), ("Enter", _("replay")), ("Tab", _("charts"))]
        return [choosing, ("Enter", _("the better line")), ("R", _("try again"))]

    def help(self) -> Scene:
        return Notice(
            self.app,
            _("Review"),
            _(
                "The charts follow your health, attack and defence from your first choice to your last. Beside them "
                "are those of the best route, on the same scale."
            ),
            _(
                "The list has the choices that lowered the best finish most. Where the best finish after a choice is "
                "not proved, it says only how much more than you a known line ends with."
            ),
            _("Trying again from here is help, so that run earns no medal. A fresh run does."),
        )

    def press(self, key: str) -> None:
        if not self._mistakes:
            super().press("" if key == "enter" else key)
        elif key in ("tab", "backtab") or (key == "enter" and not self._on_mistakes):
            self._on_mistakes = not self._on_mistakes
        elif key in ("enter", "r", "right"):
            self._act_on(self._mistakes[self._mistake], key)
        elif key in ("esc", "left") and self._on_mistakes:
            self._on_mistakes = False
        elif downward(key) or key in ("home", "end"):
            self._mistake = moved_in_list(self._mistake, len(self._mistakes), key)
        else:
            super().press(key)

    def _draw_the_whole(self, frame: Frame) -> None:
        page = Box(TOP, 0, frame.height - TOP - 1, frame.width)
        page = page.centred(page.height, min(WIDEST_PAGE, frame.width - 4))
        list_rows = min(max(FEWEST_LIST_ROWS, page.height // 4), MOST_LIST_ROWS, max(1, len(self._mistakes)) + 1)
        charts = page._replace(height=page.height - list_rows - 1)
        half = (page.width - GAP) // 2
        for course, box in zip(self._courses, charts.split(half, half, GAP), strict=False):
            self._draw_course(Column(frame, box), course)
        below = Box(page.y + charts.height + 1, page.x, list_rows, page.width)
        self._draw_list(Column(frame, below), has_a_cursor=True)

    def _draw_course(self, column: Column, course: Course) -> None:
        count = len(course.heroes) - 1
        column.row([(course.heading, "accent")], (_("{count:,} choice{s}").format(count=count, s=plural(count)), "dim"))
        health, *strength = COLUMNS
        low = (column.rows_left - len(COLUMNS)) // 4
        self._draw_number(column, course, health, column.rows_left - len(COLUMNS) - low * len(strength))
        for number in strength:
            self._draw_number(column, course, number, low)

    def _draw_number(self, column: Column, course: Course, number: Number, height: int) -> None:
        amounts = [hero.of(number) for hero in course.heroes]
        most = max(1, *(hero.of(number) for each in self._courses for hero in each.heroes))
        text = _("{first:,} to {last:,}").format(first=amounts[0], last=amounts[-1])
        peak = _("at most {most:,}").format(most=max(amounts)) if max(amounts) > max(amounts[0], amounts[-1]) else ""
        column.row([(_(number.label), "dim"), (f" {text}", "bold")], (peak, "dim"))
        box = Box(column.y, column.x, height, column.width)
        draw_chart(column.frame, box, [max(amount, 0.001) / most for amount in amounts], self.app.abilities)
        column.y += height
