"""The review of a run without luck: the hero's numbers beside those on the best route, and the worst choices."""

from functools import partial
from typing import NamedTuple

from mota.coach.mistakes import Mistake, explained_review
from mota.coach.review import Review
from mota.coach.searching import played_through
from mota.engine.numbers import COLUMNS, Number, Stats
from mota.engine.situation import at_the_entrance
from mota.language import _
from mota.play.history import stops
from mota.play.past_runs import PastRun
from mota.play.session import Session
from mota.play.words import option_name, plural, price_text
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
TALLEST_CHARTS = 28
FEWEST_LIST_ROWS = 5


class Course(NamedTuple):
    heading: str
    heroes: list[Stats]  # at the start, before each choice, and at the end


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
    own = [stop.state.position.hero for stop in stops(Session(run._replace(notes=()), solver=solver))]
    courses = [Course(_("You"), [run.tower.hero, *own])]
    if (best := solver.best) and best.health:
        route = played_through(at_the_entrance(run.tower), best.steps)
        heroes = [run.tower.hero, route.start.position.hero, *(each.after.position.hero for each in route.taken[:-1])]
        courses.append(Course(_("The best route") if best.is_proved else _("The best known route"), heroes))
    return review, mistakes, courses


class CastleReview(ReviewScene):
    def __init__(
        self, app: Game, past_run: PastRun, review: Review, mistakes: list[Mistake], courses: list[Course]
    ) -> None:
        super().__init__(app, past_run, review, mistakes)
        self._courses = courses
        self._heroes = [hero for course in courses for hero in course.heroes]

    def keys(self) -> KeyHelp:
        if not self._mistakes:
            return []
        choosing = (_("Up/Down"), _("choose"))
        if self._on_mistakes:
            return [choosing, ("R", _("try again, no medal")), ("Tab", _("charts")), ("Enter", _("replay"))]
        return [choosing, ("Enter", _("better line")), ("R", _("try again, no medal"))]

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
                "not proved, it gives the best that is known before the choice, and after it."
            ),
            _("Trying again from here is assistance, so that run earns no medal. A fresh run does."),
        )

    def press(self, key: str) -> None:
        if not self._mistakes:
            super().press("" if key == "enter" else key)
        elif key in ("tab", "backtab") or (key == "enter" and not self._on_mistakes):
            self._on_mistakes = not self._on_mistakes
        elif key in ("enter", "r", "right"):
            self._act_on(self._mistakes[self._mistake], key)
        elif key in ("esc", "q", "left") and self._on_mistakes:
            self._on_mistakes = False
        elif downward(key) or key in ("home", "end"):
            self._mistake = moved_in_list(self._mistake, len(self._mistakes), key)
        else:
            super().press(key)

    def _mistake_text(self, mistake: Mistake, room: int) -> str:
        """What would have been better is a whole line, so the list does not try to name it."""
        if self._on_mistakes or not mistake.taken:
            return super()._mistake_text(mistake, room)
        name = option_name(mistake.state, mistake.taken)
        price = price_text(mistake.state.position, mistake.taken, _("free"))
        taken = _("{name} ({price})").format(name=name, price=price)
        return _("Floor {level}: {taken}").format(level=mistake.state.level, taken=taken)

    def _draw_the_whole(self, frame: Frame) -> None:
        page = Box(TOP, 0, frame.height - TOP - 1, frame.width)
        page = page.centred(page.height, min(WIDEST_PAGE, frame.width - 4))
        list_rows = min(max(FEWEST_LIST_ROWS, page.height // 3), max(1, len(self._mistakes)) + 1)
        charts = page._replace(height=min(page.height - list_rows - 1, TALLEST_CHARTS))
        half = (page.width - GAP) // 2
        for course, box in zip(self._courses, charts.split(half, half, GAP), strict=False):
            self._draw_course(Column(frame, box), course)
        below = Box(page.y + charts.height + 1, page.x, list_rows, page.width)
        self._draw_list(Column(frame, below), has_a_cursor=True)

    def _draw_course(self, column: Column, course: Course) -> None:
        count = len(course.heroes) - 2
        column.row([(course.heading, "accent")], (_("{count:,} choice{s}").format(count=count, s=plural(count)), "dim"))
        health, *others = COLUMNS
        strength = [number for number in others if len({hero.of(number) for hero in self._heroes}) > 1]
        rows = column.rows_left - 1 - len(strength)
        self._draw_number(column, course, health, rows - rows // 4 * len(strength))
        for number in strength:
            self._draw_number(column, course, number, rows // 4)

    def _draw_number(self, column: Column, course: Course, number: Number, height: int) -> None:
        amounts = [hero.of(number) for hero in course.heroes]
        most = max(hero.of(number) for hero in self._heroes)
        text = _("{first:,} to {last:,}").format(first=amounts[0], last=amounts[-1])
        peak = _("at most {most:,}").format(most=max(amounts)) if max(amounts) > max(amounts[0], amounts[-1]) else ""
        column.row([(_(number.label), "dim"), (f" {text}", "bold")], (peak, "dim"))
        box = Box(column.y, column.x, height, column.width)
        draw_chart(column.frame, box, [max(amount, 0.001) / most for amount in amounts], self.app.abilities)
        column.y += height
