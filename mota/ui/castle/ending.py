"""How a run without luck ended: its medal, its final health beside par, and the player's earlier best."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import NamedTuple

from mota.coach.advice import Trail
from mota.coach.outlook import Outlook
from mota.coach.review import Review
from mota.coach.solver import Solver
from mota.generator.castles.recipes import CastleRecipe, castle_recipe
from mota.language import _
from mota.play import history
from mota.play.castles import story_after, story_session
from mota.play.finishes import FoundPar, earlier_best, find_par
from mota.play.medals import Medal, Par, par_in
from mota.play.session import Session
from mota.play.trials import trial_after, trial_session
from mota.play.words import help_label
from mota.ui.castle.history import ChoicesSoFar
from mota.ui.game import Game
from mota.ui.kit.column import Column
from mota.ui.kit.frame import Piece
from mota.ui.kit.jobs import ignore
from mota.ui.kit.scene import Scene, soonest
from mota.ui.kit.widgets import KeyHelp, pointed_at
from mota.ui.tower.ending import QuestEnding
from mota.ui.tower.results import next_medal_text


class _Measures(NamedTuple):
    earlier_best: int
    found_par: FoundPar | None  # unless the run has its par already
    outlook: Outlook


class _Sequel(NamedTuple):
    label: str
    scene: Callable[[], Scene]
    recipe: CastleRecipe | None = None


def _measured(solver: Solver, own_save: str, needs_par: bool, lost_trail: Trail) -> _Measures:
    best = earlier_best(solver, own_save)
    outlook = Outlook()
    if lost_trail:
        outlook.settle(lost_trail, solver)
    return _Measures(best, find_par(solver) if needs_par else None, outlook)


class CastleEnding(QuestEnding):
    """The medal needs only par, so it does not wait for the review."""

    def __init__(self, app: Game, session: Session) -> None:
        self._earlier_best: int | None = None
        self._outlook = Outlook()  # of a run that was lost
        super().__init__(app, session)

    def _begin_work(self) -> None:
        if self._earlier_best is None:
            session = self.session
            lost_trail = () if self._health else session.trail
            work = partial(_measured, session.solver, session.save_name, not self._par, lost_trail)
            self.work(work, self._take_measures, ignore)
        elif not self._review:
            super()._begin_work()

    def _take_measures(self, measures: _Measures) -> None:
        self._earlier_best, found, self._outlook = measures
        if found:
            self._note(found.noted_in(self.session.notes))
        self._begin_work()

    def _graded(self, result: Review) -> None:
        self._review = result

    @property
    def _par(self) -> Par | None:
        return par_in(self.session.notes)

    @property
    def _health(self) -> int:
        return self.session.state.final_health

    @property
    def _lead(self) -> int:
        """Over par, which only the best known finish allows."""
        return max(0, self._health - self._par.health) if self._par else 0

    def _ways_to_go_on(self) -> KeyHelp:
        return [("U", _("go back")), ("R", _("start again")), *([("N", self._sequel.label)] if self._sequel else [])]

    @cached_property
    def _sequel(self) -> _Sequel | None:
        app, origin = self.app, self._origin
        if origin.mode == "trial" and (trial := trial_after(origin)):
            return _Sequel(_("next trial"), lambda: app.play(trial_session(trial, app.out)))
        if origin.mode == "story" and (story := story_after(origin)):
            return _Sequel(_("next castle"), lambda: app.play(story_session(story, app.out)))
        if origin.mode == "castle":
            recipe = castle_recipe(app.builder.seed, origin.difficulty)
            return _Sequel(_("new castle"), partial(app.castle, recipe), recipe)
        return None

    def tick(self, now: float) -> float | None:
        """The next castle is built once this run has been measured."""
        recipe = self._sequel.recipe if self._sequel and not self.job else None
        return soonest(super().tick(now), self.app.builder.foresee(recipe, now) if recipe else None)

    def press(self, key: str) -> None:
        if key in ("u", "z"):
            self.app.go(ChoicesSoFar(self.app, self.session, self._go_back, self._outlook))
            return
        if key in ("v", "e"):
            self.stop()  # or those screens would wait for the solver
        super().press(key)

    def uncovered(self) -> None:
        if not self.job:
            self._begin_work()

    def _go_back(self, stop: history.Stop) -> None:
        session = history.reopened(self.session, stop)
        if session is self.session:
            self.app.switch(self.app.play(session))
        else:
            self.go_on_to(self.app.play(session))

    def _next_run(self, key: str) -> Scene:
        return self._sequel.scene() if key == "n" and self._sequel else super()._next_run(key)

    def _headline(self) -> tuple[Piece, str]:
        if self._lead and not help_label(self.session.notes):
            return (_("NEW RECORD"), "gold block"), _("You beat the solver's best by {lead:,}!").format(lead=self._lead)
        return super()._headline()

    def _draw_facts(self, column: Column) -> None:
        par, health = self._par, self._health
        column.fact(_("Final health"), f"{health:,}" if health else "-", "accent")
        if not par:
            column.fact(_("Par"), "...", "dim")
            column.meter(self.job.share if self.job else 0, "gold meter")
        elif par.health:
            column.fact(par.label, f"{par.health:,}", "bold")
            column.meter(health / par.health, "gold meter")
        if self._earlier_best:
            column.fact(_("Your earlier best"), f"{self._earlier_best:,}")
        if par and par.health and column.section(rows=len(Medal)):
            for medal in reversed(Medal):
                needs = _("any win") if medal is Medal.BRONZE else f"{medal.least_health(par.health):,}"
                style = "accent" if medal is self._medal else "dim"
                column.row([(pointed_at(medal.label, medal is self._medal), style)], (needs, style))
        if problem := self.session.save_problem:
            column.paragraph(problem.text(_), "bad")

    def _story(self) -> list[Piece] | None:
        if not (par := self._par):
            return None
        health = self._health
        if not health:
            return [(self._how_it_was_lost(par), "bold")]
        if help_label(self.session.notes):
            return [(_("An assisted run earns no medal. A fresh run does."), "plain")]
        told: list[Piece] = []
        if self._lead:
            told.append((_("No better route is known. Yours is your par from now on."), "good"))
        elif self._earlier_best and health > self._earlier_best:
            told.append((_("A new best of yours, by {lead:,}.").format(lead=health - self._earlier_best), "good"))
        if goal := next_medal_text(health, par.health):
            told.append((goal, "plain"))
        elif par.is_proved:
            told.append((_("Perfect: no play finishes with more health."), "good"))
        elif not self._lead:
            told.append((_("You matched the best known finish. It is not proved, so it may be beaten."), "good"))
        return told

    def _how_it_was_lost(self, par: Par) -> str:
        if not par.health:
            return _("No play could have won this tower.") if par.is_proved else _("No way to win this tower is known.")
        count = self._outlook.first_lost
        if not count or self._outlook.last_winnable != count - 1:
            return _("U goes back to any of your choices, and that is free.")
        fatal = history.choices_made(self.session)[count - 1]
        text = _("It was lost with {choice} on floor {level}. U goes back, and that is free.")
        return text.format(choice=history.choice_text(fatal), level=fatal.before.level)
