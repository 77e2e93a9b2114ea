"""Best play, worked out ahead of the screen that shows it. The autopilot still sees only positions."""

from typing import NamedTuple

from mota.coach.autopilot import Autopilot
from mota.coach.solver import Solver
from mota.engine.rules import State, start, step
from mota.engine.tower import Tower
from mota.solver.moves.plans import Aim, Plan

MOVES_AHEAD = 1000


class Beat(NamedTuple):
    plan: Plan
    chance: float | None  # as the plan is chosen; None while it only collects


class Script(NamedTuple):
    beats: list[Beat]
    end: State


def demo_script(state: State, solver: Solver, goal: str) -> Script:
    """Whole attempts, up to MOVES_AHEAD or a floor that is not solved yet."""
    pilot = Autopilot(solver, goal)
    enough = state.moves + MOVES_AHEAD
    beats = []
    while not state.finished:
        plan = pilot.plan_ahead(state.level, state.position)
        chance = None if plan.aim is Aim.COLLECT else solver.chance(state.level, state.position)
        beats.append(Beat(plan._replace(then=None), chance))
        while pilot.ahead:
            state, _ = step(state, pilot.next_move(state.level, state.position))
            if state.finished:
                return Script(beats, state)
        if not plan.then and (state.moves >= enough or not solver.has_strategy(state.level, goal)):
            break
    return Script(beats, state)


def certain_way_up(state: State, solver: Solver) -> str:
    """The moves of best play up to the stairs, on a floor that can no longer be lost."""
    last_floor = state._replace(tower=state.tower._replace(floors=state.level))
    script = demo_script(last_floor, solver, "odds")
    return "".join(beat.plan.letters for beat in script.beats)


def demo_ending(tower: Tower, seed: int, solver: Solver) -> State:
    """Where best play ends a quest on the keys of that seed."""
    state = start(tower, seed)
    while not state.finished:
        state = demo_script(state, solver, "odds").end
    return state
