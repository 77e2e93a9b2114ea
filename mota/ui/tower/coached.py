"""A tower screen with live odds, worked out in the background."""

from typing import TYPE_CHECKING, NamedTuple

from mota.engine.position import Colours, Position, Rows
from mota.engine.rules import Event, Outcome, State
from mota.engine.tower import Tower
from mota.play.figures import points
from mota.problems import Problem
from mota.solver.budget import Progress
from mota.ui.frame import Frame, Piece
from mota.ui.language import _
from mota.ui.scene import Scene
from mota.ui.tower.board import room_wanted
from mota.ui.tower.panels import draw_chance
from mota.ui.tower.words import SILENCE, colour_name, tower_name

if TYPE_CHECKING:
    from mota.play.coach import Hint
    from mota.play.solvers import Solvers
    from mota.ui.app import App

Change = tuple[Position, Event] | None  # the position before the last key or door, and what happened


class Question(NamedTuple):
    """All that advice depends on. Walking about changes none of it."""

    level: int
    rows: Rows
    keys: Colours
    change: Change
    wants_hint: bool


class Advice(NamedTuple):
    chance: float
    chance_before: float | None
    hint: "Hint | None"


class CoachedScene(Scene):
    def __init__(self, app: "App", tower: Tower) -> None:
        super().__init__(app)
        self.size, self._tower = room_wanted(tower), tower
        self._name = tower_name(tower)
        self._solvers: Solvers | None = None
        self._answers: dict[Question, Advice | Problem] = {}

    def title(self) -> str:
        return self._name

    def consult(self, state: State, change: Change, wants_hint: bool = False) -> Advice | Problem | None:
        """Advice on this very position, or None while it is being worked out."""
        position = state.position
        question = Question(state.level, position.rows, position.keys, change, wants_hint)
        if question not in self._answers and not self.job and (wants_hint or self.app.settings.show_odds):

            def remember(answer: Advice | Problem) -> None:
                self._answers = {question: answer}

            self.work(lambda progress: self._advise(question, position, progress), remember, remember)
        return self._answers.get(question)

    def _advise(self, question: Question, position: Position, progress: Progress) -> Advice:
        # Imported here, off the screen's thread, because NumPy is slow to load.
        from mota.play.coach import hint
        from mota.play.solvers import Solvers

        self._solvers = self._solvers or Solvers(self._tower)
        odds = self._solvers.odds(question.level, progress)
        before = odds.chance(question.change[0], progress) if question.change else None
        return Advice(
            odds.chance(position, progress), before, hint(odds, position, progress) if question.wants_hint else None
        )

    def draw_odds(self, frame: Frame, advice: Advice | Problem | None, change: Change) -> None:
        label = _("Chance to clear")
        if not self.app.settings.show_odds:
            draw_chance(frame, label, None, (_("hidden"), "dim"))
        elif isinstance(advice, Advice):
            draw_chance(frame, label, advice.chance, _swing(advice, change))
        else:
            draw_chance(frame, label, None, (_("too big to solve") if advice else "...", "dim"))


def _swing(advice: Advice, change: Change) -> Piece:
    if not change or advice.chance_before is None:
        return SILENCE
    event, swing = change[1], points(advice.chance - advice.chance_before)
    cause = _("{swing} {colour} door") if event.outcome is Outcome.OPENED_DOOR else _("{swing} {colour} key")
    style = "dim" if swing == points(0) else "good" if advice.chance > advice.chance_before else "bad"
    return cause.format(swing=swing, colour=colour_name(event.colour)), style
