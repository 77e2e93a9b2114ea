"""A lesson: one attempt at a tiny floor, judged by its choices and not by its luck."""

from functools import partial

from mota.coach.mistakes import Mistake, explained_review
from mota.coach.review import Cause, Review
from mota.engine.rules import Event, Status
from mota.engine.tiles import Outcome
from mota.engine.tower import Quest, TowerWithoutLuck
from mota.formats.runs import Run
from mota.language import _
from mota.play.lessons import lessons, mark_passed
from mota.play.mistakes import in_full
from mota.play.session import Session, seed_or_random
from mota.play.trips import Trip
from mota.problems import Problem
from mota.ui.game import Game
from mota.ui.kit.dialogs import Answer, Dialog
from mota.ui.kit.frame import Piece
from mota.ui.kit.jobs import ignore
from mota.ui.kit.scene import Action, title_path
from mota.ui.tower.help import KEY_PAGE, QUEST_PAGE, Page
from mota.ui.tower.messages import SILENCE
from mota.ui.tower.modes import MODES, QuestMode
from mota.ui.tower.play import Play


class LessonMode(QuestMode):
    collects = False  # picking things up is part of what a lesson teaches


class LessonPlay(Play):
    _modes = MODES | dict.fromkeys((Quest, TowerWithoutLuck), LessonMode)
    always_consults = True

    def __init__(self, app: Game, number: int) -> None:
        """`number` counts from 0."""
        self._number = number
        self._lesson = lessons()[number]
        self._is_over = False
        super().__init__(app, Session(Run(self._lesson.tower, seed_or_random(self._lesson.seed))))
        self.view.message = SILENCE
        self.view.tells_of_the_run = False
        heading = _("Lesson {number} of {count}").format(number=number + 1, count=len(lessons()))
        self._title = title_path(heading, _(self._lesson.tower.name))

    def commands(self) -> list[Action]:
        """A lesson is the player's to play."""
        return [command for command in super().commands() if command.key not in ("F", "P", ">", "O", "V")]

    @property
    def help_page(self) -> Page:
        return QUEST_PAGE if self.session.tower.numbers else KEY_PAGE

    @property
    def is_playing(self) -> bool:
        return super().is_playing and not self._is_over

    def notice(self, hinted: Trip | None) -> Piece | None:
        if self._is_over:
            return None
        return super().notice(hinted) if hinted else (_(self._lesson.idea), "accent")

    def press(self, key: str) -> None:
        if self._is_over and key in ("q", "esc"):
            self.leave()
        else:
            super().press(key)

    def moved(self, event: Event) -> bool:
        if event.outcome is Outcome.RESTARTED or self.session.state.finished:
            self._end()
        return self.is_playing

    def tick(self, now: float) -> float | None:
        wait = super().tick(now)
        if self.is_playing and self.view.adviser.chance == 0:
            self._end()
        return wait

    def _end(self) -> None:
        if self._is_over:
            return
        self._is_over = True
        self.consult()  # or the panel would keep the odds from before the last move
        work = partial(explained_review, self.session.run, self.session.solver, self._lesson.goal)
        self.work(work, self._give_verdict, ignore)

    def _give_verdict(self, explained: tuple[Review, list[Mistake]]) -> None:
        again = Answer(_("Try it again"), partial(self._open, self._number))
        leave = Answer(_("Back to the lessons"), self.leave)
        answers = [again, leave]
        if fault := self._fault(*explained):
            heading, text = _("Not yet"), [fault, _(self._lesson.idea)]
        else:
            heading, text = _("Lesson passed"), [self._praise(), *self._keep_pass()]
            if self._number + 1 < len(lessons()):
                answers.insert(0, Answer(_("Next lesson"), partial(self._open, self._number + 1)))
            else:
                trials = Answer(_("Go on to the trials"), lambda: self.go_on_to(self.app.trials()))
                quest = Answer(_("Start an easy quest"), lambda: self.go_on_to(self.app.new_quest("easy")))
                answers = [quest, trials, leave, again]
        self.app.go(Dialog(self.app, heading, text, answers, on_escape=leave))

    def _fault(self, result: Review, mistakes: list[Mistake]) -> str:
        if mistakes:
            return " ".join(in_full(mistakes[0], result))
        has_chosen = any(each.cause is Cause.CHOICE and each.before for each in result.judgements)
        if not has_chosen and result.last.status is not Status.WON:
            return _("Bad luck ended it before you had anything to choose.")
        return _("Well played. Now pass it unassisted.") if self.session.assisted else ""

    def _praise(self) -> str:
        if self.session.state.status is Status.WON or self._lesson.goal == "moves":
            return _("Every choice was the best one.")
        return _("The keys were unlucky, but you chose well, and that is what counts.")

    def _keep_pass(self) -> list[str]:
        """Returns what went wrong, if anything did."""
        try:
            mark_passed(self._lesson)
        except Problem as problem:
            return [problem.text(_)]
        return []

    def _open(self, number: int) -> None:
        self.app.switch(LessonPlay(self.app, number))
