"""Few players ever end a tower of 100 floors, so each floor is graded as it is cleared."""

from functools import partial

from mota.coach.findings import Review
from mota.coach.review import review
from mota.figures import grade
from mota.language import _
from mota.play.grades import Grade, grade_of
from mota.ui.kit.jobs import Job, ignore
from mota.ui.tower.walker import Walker


class FloorGrader:
    def __init__(self, walker: Walker) -> None:
        self._walker = walker
        self._session = walker.session
        self._job: Job[Review] | None = None

    def catch_up(self) -> None:
        """Grades the floor just cleared. A run that counts also gets the grades that earlier floors still lack."""
        self.stop()
        session = self._session
        level = session.state.level
        so_far = grade_of(session.notes, level - 2) if session.counts_as_own else Grade(level=level - 2)
        work = partial(review, session.run, session.solver, "either", levels=range(so_far.level + 1, level))
        self._job = Job(work, partial(self._graded, so_far), ignore)
        self._walker.app.jobs.append(self._job)

    def stop(self) -> None:
        if self._job:
            self._job.cancel()

    def _graded(self, so_far: Grade, result: Review) -> None:
        floor = result.floors[-1]
        if self._session.counts_as_own:
            self._session.set_grade(so_far.plus(result.stakes, floor.level))
        if floor.par:
            text = _("Level {level}: accuracy {accuracy}, {moves:,} moves against par {par:,.0f}")
            told = text.format(
                level=floor.level, accuracy=grade(result.accuracy_on(floor)), moves=floor.moves, par=floor.par
            )
            self._walker.view.tell(told)
            if len(self._session.trail) == 1:
                self._walker.say(told, "bold")
