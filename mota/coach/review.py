"""Luck or mistakes? Follows the odds through a run, and judges each choice."""

from contextlib import suppress

from mota.coach.accuracy import Stake
from mota.coach.advice import CHOSEN
from mota.coach.findings import Fall, FloorReview, Goal, Mistake, Review
from mota.coach.judging import MovesJudge
from mota.coach.mistake_list import MistakeList
from mota.coach.solver import Solver
from mota.engine.position import RESTART, Cell
from mota.engine.routes import ahead, way_to
from mota.engine.rules import State, Status, start
from mota.engine.tiles import Outcome
from mota.figures import ROUNDING
from mota.formats.notes import unscored_levels
from mota.formats.runs import Run
from mota.progress import report_progress, standing_at
from mota.solver.budget import TooBig

_GIVING_UP = Outcome.RESTARTED, Outcome.GAVE_UP
_ENDS_A_LEG = Outcome.DREW_KEY, Outcome.FOUND_KEY, Outcome.OPENED_DOOR, Outcome.RESTARTED, Outcome.CLIMBED, Outcome.WON


def review(run: Run, solver: Solver, goal: Goal = "odds", levels: range | None = None) -> Review:
    """Given `levels`, which the run has left behind, it reviews only those."""
    if goal == "moves":
        with suppress(TooBig):
            solver.strategy(1, goal)  # so that a quest refuses
    return _Reviewer(run, solver, goal).review(levels or range(1, run.tower.floors + 1))


class _Reviewer:
    def __init__(self, run: Run, solver: Solver, goal: Goal) -> None:
        self._run = run
        self._solver = solver
        self._goal = goal
        self._state = start(run.tower, run.seed)
        self._leg_start = self._state  # just after the last key, door or restart
        self._floors: list[FloorReview] = []
        self._mistakes = MistakeList(joins_corridors=goal == "either" and run.tower.is_quest)
        self._falls: list[Fall] = []
        self._stakes: list[Stake] = []
        self._unscored = unscored_levels(run.notes)

    def review(self, levels: range) -> Review:
        if self._state.level in levels:
            with standing_at(0):
                self._enter_floor()
        for before, after, event in self._run.replayed():
            self._state = after
            with standing_at(after.moves, of=len(self._run.letters)):
                if before.level in levels:
                    self._follow(before, event.outcome)
                if event.outcome is Outcome.CLIMBED and after.level in levels:
                    self._enter_floor()
        worst = self._mistakes.worst()
        return Review(self._goal, self._floors, worst, self._state, self._chance(), self._falls, self._stakes)

    def _follow(self, before: State, outcome: Outcome) -> None:
        floor = self._floors[-1]
        floor.moves += 1
        floor.cleared = outcome in (Outcome.CLIMBED, Outcome.WON)
        clears_the_attempt = floor.cleared and self._run.tower.ends_attempt(before.level)
        old = new = floor.curves[-1][-1] if floor.curves[-1] else None
        restarts_a_lost_attempt = outcome is Outcome.RESTARTED and not old
        is_weighed = outcome in (Outcome.DREW_KEY, *_GIVING_UP, *CHOSEN)
        if old is not None and is_weighed and not (clears_the_attempt or restarts_a_lost_attempt):
            new = self._weigh(before, self._target(before), outcome, old)
        if floor.best_healths and outcome in (*CHOSEN, Outcome.WON, Outcome.GAVE_UP):
            with suppress(TooBig):
                self._count_health(before)
        if outcome in (*CHOSEN, *_GIVING_UP) or self._state.finished or new == 0:
            for stake in self._stakes_in_play:
                stake.counts = not (floor.cleared and floor.level in self._unscored)
        if outcome in _ENDS_A_LEG:
            if self._goal == "moves" and floor.par:
                with suppress(TooBig):
                    self._count_moves(before, outcome, old or 0, new or 0)
            self._leg_start = self._state
        if outcome is Outcome.RESTARTED:
            self._begin_attempt()

    @property
    def _stakes_in_play(self) -> tuple[Stake, Stake]:
        """The attempt's, and the part of it that is this floor's."""
        return self._stakes[-1], self._floors[-1].stakes[-1]

    def _chance(self, before_keyring: bool = False) -> float | None:
        """On a new floor, the chance `before_keyring` is what the choice to climb was worth. The rest is luck."""
        report_progress(0)
        state = self._state
        if state.status is Status.WON:
            return 1.0
        with suppress(TooBig):
            if before_keyring and state.position.hero.keyring:
                return self._solver.chance_on_arrival(state.level, state.position)
            if state.status is Status.LOST:
                return 0.0
            return self._solver.chance(state.level, state.position)
        return None

    def _enter_floor(self) -> None:
        self._leg_start = self._state
        par = None
        with suppress(TooBig):
            par = self._solver.par(self._state.level)
        floor = FloorReview(self._state.level, par)
        self._floors.append(floor)
        self._begin_attempt()
        counts_health = self._goal == "either" and self._run.tower.is_played_for_health and floor.is_judged
        if counts_health and (health := self._best_health()) is not None:
            floor.best_healths.append(health)
        self._draw_keyring()

    def _draw_keyring(self) -> None:
        arrival = self._state
        curve = self._floors[-1].curves[-1]
        if curve and arrival.position.hero.keyring:
            is_lost = self._weigh(arrival, None, Outcome.DREW_KEY, curve[-1]) == 0
            for stake in self._stakes_in_play:
                stake.counts |= is_lost

    def _begin_attempt(self) -> None:
        floor = self._floors[-1]
        chance = self._chance(before_keyring=True)
        floor.attempt_starts.append(self._state.moves)
        floor.curves.append([] if chance is None else [chance])
        if floor.level == self._run.tower.attempt_levels(floor.level)[0]:
            self._stakes.append(Stake(chance))
        # A floor that was reached with no chance left has nothing to score.
        floor.stakes.append(Stake(self._stakes[-1].chance if chance else None))

    def _target(self, before: State) -> Cell | None:
        """The cell that the last move was aimed at."""
        letter = self._run.letters[before.moves]
        return None if letter == RESTART else ahead(before.position.player, letter)

    def _weigh(self, before: State, cell: Cell | None, outcome: Outcome, old: float) -> float | None:
        floor = self._floors[-1]
        is_over = not old or outcome in _GIVING_UP  # a lost attempt stays lost
        new = 0.0 if is_over else self._chance(before_keyring=outcome is Outcome.CLIMBED)
        if new is None:
            floor.curves[-1].clear()
            for stake in self._stakes_in_play:
                stake.chance = None
            return None
        floor.curves[-1].append(new)
        is_luck = outcome is Outcome.DREW_KEY
        fell = new < old * (1 - ROUNDING)
        if fell:
            self._falls.append(Fall(before, cell, old, new, is_luck))
        floor.choices_made += old > 0 and not is_luck
        if is_luck:
            floor.luck += new - old
        elif fell and not self._is_excused(before):
            self._count_fall(before, old, new)
        return new

    def _is_excused(self, before: State) -> bool:
        with suppress(TooBig):
            if self._goal == "either" and self._floors[-1].par:
                return not self._moves_judge().loss(self._target(before))
        return False

    def _count_fall(self, before: State, old: float, new: float) -> None:
        self._floors[-1].choice += new - old
        for stake in self._stakes_in_play:
            stake.thrown_away += old - new
        if self._goal != "moves":
            with suppress(TooBig):
                self._mistakes.add(self._mistake_at(before, old, new))

    def _count_health(self, before: State) -> None:
        floor = self._floors[-1]
        was_possible = floor.best_healths[-1]
        is_possible = self._best_health() or 0
        floor.best_healths.append(is_possible)
        if is_possible and (lost := was_possible - is_possible):
            self._mistakes.add(self._mistake_at(before, 1.0, 1.0)._replace(health_lost=lost))

    def _best_health(self) -> int | None:
        state = self._state
        if state.status is Status.PLAYING:
            return self._solver.best_health(state.level, state.position)
        return state.position.hero.health if state.status is Status.WON else 0

    def _mistake_at(self, before: State, old: float, new: float) -> Mistake:
        way = way_to(before.position, self._solver.best_targets(before.level, before.position))
        assert way, "the chance was above 0, so there was a way on"
        better, by_bomb = way[0]
        return Mistake(before, self._target(before), old, new, better, old - new, better_by_bomb=by_bomb)

    def _moves_judge(self) -> MovesJudge:
        return MovesJudge(self._solver, self._leg_start.level, self._leg_start.position)

    def _count_moves(self, before: State, outcome: Outcome, old: float, new: float) -> None:
        floor = self._floors[-1]
        judge = self._moves_judge()
        cell = self._target(before)
        shortest = 1 if cell is None else len(judge.reach[cell])
        wandered = self._state.moves - self._leg_start.moves - shortest
        loss = judge.loss(cell)
        is_choice = cell is None or outcome is Outcome.OPENED_DOOR
        if judge.should_restart:
            floor.lost_moves["restarts"] += wandered + loss
        elif is_choice:
            floor.lost_moves["walking"] += wandered
            floor.lost_moves["restarts" if cell is None else "doors"] += loss
        else:
            floor.lost_moves["walking"] += wandered + loss
        if is_choice and loss:
            self._mistakes.add(Mistake(before, cell, old, new, judge.better(), loss))
