"""Luck or mistakes? Follows the odds through a run, and judges each move that could change them."""

from contextlib import suppress

from mota.coach.advice import CHOSEN, GIVING_UP, TAKING_STAIRS
from mota.coach.key_solver import MovesJudge
from mota.coach.review import WAYS_TO_LOSE_MOVES, Cause, Goal, Judgement, Review, Stay
from mota.coach.solver import Solver, Worth
from mota.engine.position import RESTART
from mota.engine.routes import Choice, ahead, way_to
from mota.engine.rules import State, Status, start
from mota.engine.tiles import Outcome
from mota.formats.runs import Run, par_route_in, unscored_levels
from mota.progress import report_progress, standing_at
from mota.solver.budget import TooBig

_ENDS_A_LEG = Outcome.DREW_KEY, Outcome.FOUND_KEY, Outcome.OPENED_DOOR, Outcome.RESTARTED, Outcome.CLIMBED, Outcome.WON
_CAUSES = {
    **dict.fromkeys((*CHOSEN, *GIVING_UP, Outcome.WON), Cause.CHOICE),
    Outcome.DREW_KEY: Cause.LUCK,
    Outcome.FOUND_KEY: Cause.WALK,
}


def review(run: Run, solver: Solver, goal: Goal = "odds", levels: range | None = None) -> Review:
    """Given `levels`, which the run has left behind, it reviews only those."""
    if goal == "moves":
        with suppress(TooBig):
            solver.strategy(1, goal)  # so that a quest refuses
    solver.learn(par_route_in(run.notes))
    if goal == "either":
        solver.look_back_on(run.letters)
    return _Judge(run, solver, goal).review(levels or range(1, run.tower.floors + 1))


class _Judge:
    def __init__(self, run: Run, solver: Solver, goal: Goal) -> None:
        self._run = run
        self._solver = solver
        self._goal = goal
        self._unscored = unscored_levels(run.notes)
        self._stays: list[Stay] = []
        self._pars: dict[int, float | None] = {}
        # All of these are as of the last move.
        self._state = start(run.tower, run.seed)
        self._leg_start = self._state  # just after the last key, door or restart
        self._chance: float | None = None
        self._best_health: int | None = None

    def review(self, levels: range) -> Review:
        if self._state.level in levels:
            with standing_at(0):
                self._arrive()
        for before, after, event in self._run.replayed():
            self._state = after
            if before.level in levels:
                self._stays[-1].moves += 1
                self._stays[-1].is_graded |= after.finished
            if event.outcome not in _CAUSES:
                continue
            with standing_at(before.moves, of=len(self._run.letters)):
                if before.level in levels:
                    self._follow(before, event.outcome)
                if event.outcome in (*TAKING_STAIRS, Outcome.RESTARTED) and self._state.level in levels:
                    self._arrive()
        return Review(self._goal, self._stays, self._pars, self._state, self._chance_now())

    def _chance_now(self, is_arriving: bool = False) -> float | None:
        """On arriving it is what the choice to climb was worth. What a keyring then adds is luck."""
        report_progress(0)
        situation = self._state.situation
        with suppress(TooBig):
            if is_arriving and situation.position.hero.keyring:
                return self._solver.chance(situation.before_keyring())
            return 0.0 if self._state.status is Status.LOST else self._solver.chance(situation)
        return None

    def _worth_now(self) -> Worth:
        with suppress(TooBig):
            return Worth(0, 0) if self._state.status is Status.LOST else self._solver.worth(self._state.situation)
        return Worth(0, 0, is_proved=False)

    def _arrive(self) -> None:
        state = self._leg_start = self._state
        if state.level not in self._pars:
            self._pars[state.level] = None
            with suppress(TooBig):
                self._pars[state.level] = self._solver.par(state.level)
        chance = self._chance = self._chance_now(is_arriving=True)
        counts_health = self._goal == "either" and self._solver.best is not None
        worth = self._worth_now() if counts_health else Worth(0)
        self._best_health = worth.health
        begins_an_attempt = state.level == state.tower.attempt_levels(state.level)[0]
        starting_chance = chance if begins_an_attempt else self._stays[-1].starting_chance
        arrival = Judgement(Cause.ARRIVAL, state, after=chance, best_health=worth.health, is_proved=worth.is_proved)
        self._stays.append(Stay([arrival], starting_chance, moves=0, is_graded=False))
        if chance is not None and state.position.hero.keyring:
            self._add(self._weighed(Judgement(Cause.LUCK, state), Outcome.DREW_KEY))

    def _follow(self, before: State, outcome: Outcome) -> None:
        letter = self._run.letters[before.moves]
        cell = None if letter == RESTART else ahead(before.position.player, letter)
        found = Judgement(_CAUSES[outcome], before, cell, clears_the_floor=outcome in (Outcome.CLIMBED, Outcome.WON))
        clears_the_attempt = found.clears_the_floor and before.tower.ends_attempt(before.level)
        restarts_a_lost_attempt = outcome is Outcome.RESTARTED and not self._chance
        keeps_the_chance = found.cause is Cause.WALK or clears_the_attempt or restarts_a_lost_attempt
        if self._chance is not None and not keeps_the_chance:
            found = self._weighed(found, outcome)
        if self._best_health is not None and found.cause is Cause.CHOICE:
            found = self._with_health(found)
        with suppress(TooBig):
            if self._goal == "moves" and self._pars[before.level] and outcome in _ENDS_A_LEG:
                found = self._with_moves(found, outcome)
            elif self._goal != "moves" and (found.loss or found.health_lost):
                way = way_to(before.position, self._solver.best_targets(before.situation))
                assert way, "the chance was above 0, so there was a way on"
                found = found._replace(is_a_mistake=True, better=way[0])
        self._add(found)
        if outcome in _ENDS_A_LEG:
            self._leg_start = self._state

    def _add(self, judgement: Judgement) -> None:
        stay = self._stays[-1]
        stay.judgements.append(judgement)
        if judgement.cause is Cause.CHOICE or judgement.after == 0:
            stay.is_graded = not (judgement.clears_the_floor and judgement.state.level in self._unscored)

    def _weighed(self, found: Judgement, outcome: Outcome) -> Judgement:
        old = self._chance
        is_over = not old or outcome in GIVING_UP  # a lost attempt stays lost
        self._chance = 0.0 if is_over else self._chance_now(is_arriving=outcome is Outcome.CLIMBED)
        found = found._replace(before=old, after=self._chance)
        is_to_blame = found.cause is Cause.CHOICE and found.fall and not self._is_best_for_the_moves(found)
        return found._replace(loss=found.fall) if is_to_blame else found

    def _is_best_for_the_moves(self, found: Judgement) -> bool:
        with suppress(TooBig):
            if self._goal == "either" and self._pars[found.state.level]:
                return not MovesJudge(self._solver, self._leg_start.situation).loss(found.cell)
        return False

    def _with_health(self, found: Judgement) -> Judgement:
        """A choice that certainly loses the game is judged by the odds."""
        was_possible = self._best_health or 0
        _chance, health, is_proved = self._worth_now()
        self._best_health = is_possible = health or 0
        lost = max(0, was_possible - is_possible) if is_possible or not is_proved else 0
        return found._replace(best_before=was_possible, best_health=is_possible, health_lost=lost, is_proved=is_proved)

    def _with_moves(self, found: Judgement, outcome: Outcome) -> Judgement:
        judge = MovesJudge(self._solver, self._leg_start.situation)
        shortest = 1 if found.cell is None else len(judge.reach[found.cell])
        wandered = self._state.moves - self._leg_start.moves - shortest
        loss = judge.loss(found.cell)
        is_a_choice = found.cell is None or outcome is Outcome.OPENED_DOOR
        lost = dict.fromkeys(WAYS_TO_LOSE_MOVES, 0.0)
        if judge.should_restart:
            lost["restarts"] = wandered + loss
        elif is_a_choice:
            lost["walking"] = wandered
            lost["restarts" if found.cell is None else "doors"] = loss
        else:
            lost["walking"] = wandered + loss
        found = found._replace(moves_lost=tuple(lost.values()))
        if not (is_a_choice and loss):
            return found
        better = judge.better()
        return found._replace(is_a_mistake=True, extra_moves=loss, better=Choice(better) if better else None)
