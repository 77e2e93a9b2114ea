"""A game's accuracy, and its mistakes by kind. Both come from the review."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from mota.arena.scores import arena_solver
from mota.coach.mistakes import Mistake, explained_review
from mota.coach.review import Review
from mota.coach.solver import Solver
from mota.engine.position import RESTART
from mota.engine.rules import MOVE_LIMIT, Status
from mota.engine.tower import Tower
from mota.formats.runs import Run
from mota.play.mistake_kinds import MistakeKind, kind_of
from mota.play.mistakes import worth_listing


class Fault(NamedTuple):
    """All of a game's mistakes of one kind. A loss is in the chance to win, or without luck in the share of par."""

    kind: MistakeKind
    times: int
    loss: float  # in an average attempt
    worst_loss: float  # of one of them, which was made on that level with that move
    level: int
    move: int
    levels: tuple[int, ...]  # of them all


class Grading(NamedTuple):
    accuracy: float | None = None
    faults: tuple[Fault, ...] | None = None  # None if the game was not graded


def grading_of(run: Run) -> Grading:
    """As the review gives it, except that a quest which was left unfinished counts as given up."""
    was_cut_short = run.tower.restarted(1) is None and run.last_state().status not in (Status.WON, Status.LOST)
    if was_cut_short:
        run = run._replace(letters=run.letters[: MOVE_LIMIT - 1] + RESTART)
    # Without luck the seed changes nothing, so a bot that plays every game alike is graded once.
    return _graded(run._replace(seed=0) if _solver_for(run.tower).best else run, was_cut_short)


@lru_cache(maxsize=1)
def _solver_for(tower: Tower) -> Solver:
    """A referee often grades many games on one tower."""
    return arena_solver(tower)


@lru_cache(maxsize=1)
def _graded(run: Run, was_cut_short: bool) -> Grading:
    result, mistakes = explained_review(run, _solver_for(run.tower), "either", may_look_ahead=False, most=None)
    if not result.is_judged and not result.best_health:
        return Grading()
    by_kind: defaultdict[MistakeKind, list[Mistake]] = defaultdict(list)
    for mistake in worth_listing(result, mistakes, is_for_a_bot=True):
        by_kind[MistakeKind.STOPPED if was_cut_short and not mistake.taken else kind_of(mistake)].append(mistake)
    return Grading(result.accuracy, tuple(_fault(kind, alike, result) for kind, alike in by_kind.items()))


def _fault(kind: MistakeKind, mistakes: Sequence[Mistake], result: Review) -> Fault:
    """Without luck, a mistake that loses the game loses all of the finish that was left."""
    if par := result.best_health:
        each_loss = [(each.health_lost or each.best_health) / par for each in mistakes]
        loss = sum((each.total_health_lost or each.best_health) / par for each in mistakes)
    else:
        each_loss = [each.loss for each in mistakes]
        loss = sum(each.total_loss for each in mistakes) / len(result.attempts)
    worst = mistakes[each_loss.index(max(each_loss))].state
    levels = tuple(each.state.level for each in mistakes)
    return Fault(kind, sum(each.times for each in mistakes), loss, max(each_loss), worst.level, worst.moves + 1, levels)
