"""The chance and the report for the tower as it is now, worked out in the background."""

from collections.abc import Callable
from functools import partial, singledispatch
from typing import Any, NamedTuple, TypeVar

from mota.coach.playthrough import Playthrough
from mota.coach.searching import LeastHealth
from mota.design.findings import Finding
from mota.design.obstacles import by_starting_health, least_that_wins
from mota.design.report import (
    FloorReport,
    Report,
    Verdict,
    evident_verdict,
    quick_report,
    quick_verdict,
    report_of_the_maps,
    report_on,
    report_on_the_route,
    verdict_on,
    verdict_on_a_map,
)
from mota.engine.tower import Quest, Tower, TowerWithoutLuck
from mota.problems import Problem
from mota.solver.by_health import ByHealth
from mota.ui.kit.jobs import Worker
from mota.ui.kit.scene import Host

T = TypeVar("T")

ANSWERS_KEPT = 200  # so that an undo has its figures at once


class _Question(NamedTuple):
    work: Callable[..., Any]
    arguments: tuple[object, ...]


_verdict = partial(verdict_on, for_every_health=True)


class Analyst:
    """It asks its questions one after another, the quickest first, and drops any that a change has made stale."""

    def __init__(self, app: Host) -> None:
        self.worker = Worker(app.jobs)
        self._questions: list[_Question] = []
        self._answers: dict[_Question, object] = {}
        self._asking: _Question | None = None
        self.earlier: Verdict | None = None  # the last verdict from before the latest change

    def consider(self, tower: Tower | Problem, level: int) -> None:
        questions = []
        if not isinstance(tower, Problem):
            questions = _questions_on(tower.unlabelled._replace(route=tower.route), level)
        if questions != self._questions:
            is_a_change = questions[:1] != self._questions[:1]
            self.earlier = (self.verdict or self.earlier) if is_a_change else None
            self._questions = questions
        waiting = next((question for question in questions if question not in self._answers), None)
        if waiting != self._asking:
            self.stop()
            self._asking = waiting
            if waiting:
                keep = partial(self._keep, waiting)
                self.worker.start(partial(waiting.work, *waiting.arguments), keep, keep)

    def asks(self, work: Callable[..., Any]) -> bool:
        """Whether that is a question for this kind of tower."""
        return any(question.work is work for question in self._questions)

    @property
    def seeks_a_route(self) -> bool:
        return self.asks(report_on_the_route)

    def stop(self) -> None:
        self.worker.stop()
        self._asking = None

    def _keep(self, question: _Question, answer: object) -> None:
        self._asking = None
        self._answers[question] = answer
        if len(self._answers) > ANSWERS_KEPT:
            del self._answers[next(iter(self._answers))]
        # What is too big for one question is too big for those after it.
        if isinstance(answer, Problem) and question in self._questions:
            self._answers |= dict.fromkeys(self._questions[self._questions.index(question) :], answer)

    def _latest(self, kind: type[T]) -> T | None:
        """The last answer of that kind about the present tower. A later report is fuller than an earlier one."""
        answers = map(self._answers.get, reversed(self._questions))
        return next((answer for answer in answers if isinstance(answer, kind)), None)

    @property
    def verdict(self) -> Verdict | None:
        return self._latest(Verdict)

    @property
    def obstacle(self) -> Finding | None:
        return self.verdict.obstacle if self.verdict else None

    @property
    def by_health(self) -> ByHealth | None:
        return self._latest(ByHealth)

    @property
    def report(self) -> Report | None:
        return self._latest(Report)

    @property
    def least_health(self) -> LeastHealth | None:
        return self._latest(LeastHealth)

    @property
    def route(self) -> Playthrough | None:
        return self.report.route if self.report else None

    @property
    def too_big(self) -> Problem | None:
        return self._latest(Problem)

    @property
    def findings(self) -> list[Finding]:
        """What makes the tower unwinnable comes first."""
        obstacle = self.obstacle
        found = self.report.findings if self.report else []
        return [obstacle, *(each for each in found if not _is_about_the_same(each, obstacle))] if obstacle else found

    def floor(self, level: int) -> FloorReport | None:
        return next(iter(self.report.floors[level - 1 :]), None) if self.report else None


def _is_about_the_same(finding: Finding, obstacle: Finding) -> bool:
    return bool(finding.cells) and (finding.level, finding.cells[:1]) == (obstacle.level, obstacle.cells[:1])


@singledispatch
def _questions_on(tower: Tower, level: int) -> list[_Question]:
    return [_Question(report_of_the_maps, (tower,)), _Question(verdict_on_a_map, (tower, level))]


@_questions_on.register
def _questions_on_the_odds(tower: Quest, level: int) -> list[_Question]:
    works = report_of_the_maps, evident_verdict, _verdict, by_starting_health, report_on
    return [_Question(work, (tower,)) for work in works]


@_questions_on.register
def _questions_on_the_finish(tower: TowerWithoutLuck, level: int) -> list[_Question]:
    quickly = report_of_the_maps, evident_verdict, quick_verdict, quick_report
    return [_Question(work, (tower,)) for work in (*quickly, _verdict, report_on_the_route, least_that_wins)]
