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
from mota.ui.kit.jobs import Worker
from mota.ui.kit.scene import Host
from mota.ui.kit.text import width
from mota.ui.tower import health_chart

LOW_CHART = 3
HIGH_CHART = 7
SWING_ROWS = 2  # for choice and luck
WIDEST_STEP = 3  # columns of the chart, so that a short curve leaves room to grow
SLOW = 0.3  # seconds, after which a job shows its progress


class Adviser:
    """The part of the panel that a solver fills in. It works in the background, so no key waits for it."""

    def __init__(self, app: Host, solver: Solver) -> None:
        self._app = app
        self._solver = solver
        self._worker = Worker(app.jobs)
        self.stop = self._worker.stop
        self._asked_at = 0.0
        self.is_current = False  # whether the answer belongs to the last question asked

    @property
    def chance(self) -> float | None:
        """None while it is not known."""
        raise NotImplementedError

    @property
    def hint(self) -> Hint | None:
        raise NotImplementedError

    @property
    def is_too_big(self) -> bool:
        return False

    @property
    def is_slow(self) -> bool:
        return self._worker.job is not None and self._app.now - self._asked_at > SLOW

    def ask(self, question: Question) -> None:
        raise NotImplementedError

    def draw(self, column: Column) -> None:
        raise NotImplementedError

    def draw_chart(self, column: Column) -> None:
        """At the foot of the panel, so that it stays put while the list above it grows and shrinks."""


class OddsAdviser(Adviser):
    def __init__(self, app: Host, solver: Solver, may_lag: bool = False) -> None:
        """A player never sees the odds of an earlier position. A film that moves by itself `may_lag`."""
        super().__init__(app, solver)
        self._may_lag = may_lag
        self._answered: Question | None = None
        self._answer: Advice | Problem | None = None

    @property
    def advice(self) -> Advice | None:
        return self._answer if self.is_current and isinstance(self._answer, Advice) else None

    @property
    def chance(self) -> float | None:
        return self.advice.chance if self.advice else None

    @property
    def hint(self) -> Hint | None:
        return self.advice.hint if self.advice else None

    @property
    def is_too_big(self) -> bool:
        return self.is_current and isinstance(self._answer, Problem)

    def ask(self, question: Question) -> None:
        self.is_current = question == self._answered
        if not (self.is_current or self._worker.job):
            remember = partial(self._remember, question)
            self._worker.start(partial(advise, self._solver, question), remember, remember)
            self._asked_at = self._app.now

    def _remember(self, question: Question, answer: Advice | Problem) -> None:
        self._answered = question
        self._answer = answer

    def draw(self, column: Column) -> None:
        label = _(terms_of(self._solver.tower).chance)
        advice = self._answer if self._may_lag and isinstance(self._answer, Advice) else self.advice
        column.section()
        is_narrow = width(label) + len(" 59.6%") > column.width
        picture_rows = health_chart.ROWS if self._solver.tower.numbers and self._app.settings.show_odds else 1
        end = column.y + 1 + is_narrow + picture_rows + SWING_ROWS

        def headline(value: str, style: str) -> None:
            if is_narrow:
                column.line(label, "dim")
                column.row([(value, style)])
            else:
                column.row([(label, "dim")], (value, style))

        if not self._app.settings.show_odds:
            headline(_("hidden"), "dim")
        elif advice:
            headline(percent(advice.chance), "bold" if advice.chance else "bad")
            if advice.by_health:
                health_chart.draw_health_chart(column, advice.by_health, advice.health, self._app.abilities)
            else:
                column.meter(advice.chance)
            column.y = max(column.y, end - SWING_ROWS)
            _draw_swing(column, _("Choice"), advice.choice)
            _draw_swing(column, _("Luck"), advice.luck)
        else:
            headline("...", "dim")
            if self.is_too_big:
                column.line(_("too big to solve"), "dim")
            elif self._worker.job and self.is_slow:
                column.meter(self._worker.job.share, "gold meter")
        column.y = max(column.y, end)

    def draw_chart(self, column: Column) -> None:
        height = HIGH_CHART if column.rows_left >= 2 * HIGH_CHART else LOW_CHART
        advice = self._answer if self._app.settings.show_odds else None
        # A quest has the chart of health instead, and shows this one on its ending.
        if isinstance(advice, Advice) and not self._solver.tower.numbers and column.rows_left > height:
            foot = Column(column.frame, column.cut_off(height + 1))
            foot.line(_("Odds so far"), "dim")
            curve = advice.curve
            box = Box(foot.y, foot.x, height, foot.width)
            draw_chart(column.frame, box, curve, self._app.abilities, WIDEST_STEP * len(curve))


def _draw_swing(column: Column, label: str, change: float | None) -> None:
    if change is not None:
        style = "dim" if points(change) == points(0) else "good" if change > 0 else "bad"
        column.row([(label, "dim")], (points(change), style))
