"""Live odds, worked out in the background."""

from functools import partial

from mota.coach.advice import Advice, Question, advise
from mota.coach.solver import Hint, Solver
from mota.figures import percent, points
from mota.language import _
from mota.play.words import terms_of
from mota.problems import Problem
from mota.ui.kit.chart import draw_chart
from mota.ui.kit.column import Column
from mota.ui.kit.frame import Box
from mota.ui.kit.jobs import Job
from mota.ui.kit.scene import Host
from mota.ui.kit.text import width

LOWEST_CHART = 3
HIGHEST_CHART = 10
SLOW = 0.3  # seconds, after which a job shows its progress


class Adviser:
    def __init__(self, app: Host, solver: Solver) -> None:
        self._app = app
        self._solver = solver
        self._job: Job[Advice] | None = None
        self._asked_at = 0.0
        self._answered: Question | None = None
        self._answer: Advice | Problem | None = None
        self.is_current = False  # the answer is to the last question

    @property
    def advice(self) -> Advice | None:
        return self._answer if self.is_current and isinstance(self._answer, Advice) else None

    @property
    def hint(self) -> Hint | None:
        return self.advice.hint if self.advice else None

    @property
    def is_too_big(self) -> bool:
        return self.is_current and isinstance(self._answer, Problem)

    def ask(self, question: Question) -> None:
        self.is_current = question == self._answered
        if not (self.is_current or self._job):
            remember = partial(self._remember, question)
            self._job = Job(partial(advise, self._solver, question), remember, remember)
            self._asked_at = self._app.now
            self._app.jobs.append(self._job)

    def stop(self) -> None:
        if self._job:
            self._job.cancel()

    def _remember(self, question: Question, answer: Advice | Problem) -> None:
        self._job = None
        self._answered = question
        self._answer = answer

    def draw(self, column: Column, may_lag: bool = False) -> None:
        """A player never sees the odds of an earlier position. A film that moves by itself `may_lag`."""
        label = _(terms_of(self._solver.tower).chance)
        advice = self._answer if may_lag and isinstance(self._answer, Advice) else self.advice
        column.section()
        is_narrow = width(label) + len(" 59.6%") > column.width
        end = column.y + (5 if is_narrow else 4)

        def headline(value: str, style: str) -> None:
            if is_narrow:
                column.line(label, "dim")
            column.row([(value, style)] if is_narrow else [(label, "dim")], None if is_narrow else (value, style))

        if not self._app.settings.show_odds:
            headline(_("hidden"), "dim")
        elif advice:
            headline(percent(advice.chance), "bold" if advice.chance else "bad")
            if advice.spare_health is None:
                column.meter(advice.chance)
            else:
                column.row([(_("Health to spare"), "dim")], (f"{advice.spare_health:,}", "good"))
            _draw_swing(column, _("Choice"), advice.choice)
            _draw_swing(column, _("Luck"), advice.luck)
        else:
            headline("...", "dim")
            if self.is_too_big:
                column.line(_("too big to solve"), "dim")
            elif self._job and self._app.now - self._asked_at > SLOW:
                column.meter(self._job.share, "gold meter")
        column.y = max(column.y, end)

    def draw_chart(self, column: Column, rows_to_leave: int = 0) -> None:
        is_shown = self._app.settings.show_odds
        if is_shown and isinstance(self._answer, Advice) and column.section(_("Odds so far"), LOWEST_CHART):
            height = max(LOWEST_CHART, min(HIGHEST_CHART, column.rows_left - rows_to_leave))
            box = Box(column.y, column.x, height, column.width)
            draw_chart(column.frame, box, self._answer.curve, self._app.abilities.pixels)
            column.y += height


def _draw_swing(column: Column, label: str, change: float | None) -> None:
    if change is not None:
        style = "dim" if points(change) == points(0) else "good" if change > 0 else "bad"
        column.row([(label, "dim")], (points(change), style))
