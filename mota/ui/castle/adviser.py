"""The panel's answer to "can I still win?", with par and the player's best."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from mota.coach.advice import Question
from mota.coach.outlook import Outlook, Query, Verdict
from mota.coach.solver import Hint, Solver
from mota.language import _
from mota.play.finishes import FoundPar, earlier_best, find_par
from mota.play.medals import Par, par_in
from mota.play.session import Session
from mota.ui.kit.column import Column
from mota.ui.kit.jobs import ignore
from mota.ui.kit.scene import Host
from mota.ui.tower.adviser import Adviser

_STYLES = {Verdict.YES: "green block", Verdict.NO: "red block", Verdict.NOT_SURE: "gold block"}
_CHANCES = {Verdict.YES: 1.0, Verdict.NO: 0.0}


class _Task(NamedTuple):
    subject: object  # a task is the same as the last one if this is
    work: Callable[[], object]
    done: Callable[[Any], None]


class OutlookAdviser(Adviser):
    """It does one task at a time, and drops it for a more urgent one. The search for par goes on where it stopped."""

    def __init__(self, app: Host, solver: Solver, session: Session | None = None) -> None:
        """A player's `session` is given its par, and has the player's best beside it. A film has none."""
        super().__init__(app, solver)
        self.outlook = Outlook()
        self._session = session
        self._question: Question | None = None
        self._subject: object = None
        self._hint: tuple[Question, Hint] | None = None
        self._own_best: int | None = None if session else 0
        self._par = par_in(session.notes) if session else None
        self._has_found_par = False

    @property
    def chance(self) -> float | None:
        return _CHANCES.get(self.outlook.verdict) if self._question and self.outlook.verdict else None

    @property
    def hint(self) -> Hint | None:
        return self._hint[1] if self._hint and self.is_current else None

    def ask(self, question: Question) -> None:
        if question != self._question:
            self._question = question
            self._asked_at = self._app.now
            self.outlook.follow(question.trail)
        self.is_current = self._hint is not None and self._hint[0] == question
        task = self._most_urgent(question)
        if not task:
            self.stop()
        elif task.subject != self._subject or not self._worker.job:
            self._subject = task.subject
            self._worker.start(task.work, task.done, ignore)

    def _most_urgent(self, question: Question) -> _Task | None:
        solver = self._solver
        if query := self.outlook.quick_query():
            return self._putting(query)
        if self._session and self._own_best is None:
            work = partial(earlier_best, solver, self._session.save_name)
            return _Task("own best", work, partial(setattr, self, "_own_best"))
        # Any win is found sooner than the best one, and the first route is what later answers start from.
        if self.outlook.last_winnable is None and (query := self.outlook.thorough_query()):
            return self._putting(query)
        if not self._has_found_par:
            return _Task("par", partial(find_par, solver), self._take_par)
        if question.wants_hint and not self.is_current:
            find_it = partial(solver.hint, question.trail[-1].situation)
            return _Task(question, find_it, lambda hint: setattr(self, "_hint", (question, hint)))
        return self._putting(query) if (query := self.outlook.thorough_query()) else None

    def _putting(self, query: Query) -> _Task:
        return _Task(query, partial(query.put_to, self._solver), partial(self.outlook.hear, query))

    def _take_par(self, found: FoundPar) -> None:
        self._has_found_par = True
        self._par = max(found.par, self._par or found.par)
        if self._session:
            self._session.set_notes(found.noted_in(self._session.notes))

    def draw(self, column: Column) -> None:
        column.section()
        label = [(_("Can still win"), "dim")]
        verdict = self.outlook.verdict if self._question else None
        if not self._app.settings.show_odds:
            column.row(label, (_("hidden"), "dim"))
        else:
            column.row(label, (f" {_(verdict.value)} ", _STYLES[verdict]) if verdict else ("...", "dim"))
        self._draw_par(column, self._par)
        if self._own_best:
            column.fact(_("Your best"), f"{self._own_best:,}")

    def _draw_par(self, column: Column, par: Par | None) -> None:
        if par:
            column.fact(par.label, f"{par.health:,}" if par.health else _("none"), "bold")
        elif so_far := self._solver.health_so_far:
            column.fact(_("Par (searching)"), f"{so_far:,}", "dim")
        else:
            column.fact(_("Par"), "...", "dim")
