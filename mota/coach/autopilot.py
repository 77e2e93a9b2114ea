"""The solver as a source of moves, and the demo's script. The autopilot is shown situations, and never the seed."""

from typing import NamedTuple

from mota.coach.solver import Solver
from mota.engine.position import Cell, Position
from mota.engine.rules import State, start, step
from mota.engine.situation import Situation
from mota.engine.tiles import NO_KEYS, Colour, Colours, added, paid
from mota.engine.tower import Tower
from mota.solver.moves.plans import Aim, Plan

MOVES_AHEAD = 1000


class Autopilot:
    """Every move that it gives must be played, and no other, before it is asked again."""

    def __init__(self, solver: Solver, goal: str = "moves") -> None:
        self._solver = solver
        self._goal = goal
        self.plan: Plan | None = None
        self.ahead = ""
        self._keys_held: Colours = NO_KEYS  # before the last move
        self._keys_counted: Colours = NO_KEYS  # when the plan began, without the keys that were picked up in passing
        self._colour_found_at: dict[Cell, Colour] = {}

    def plan_ahead(self, situation: Situation) -> Plan:
        self._watch_keys(situation.position)
        while not (self.plan and self.ahead):
            self.plan = self._next_plan(situation)
            self.ahead = self.plan.letters
        return self.plan

    def next_move(self, situation: Situation) -> str:
        self.plan_ahead(situation)
        move = self.ahead[0]
        self.ahead = self.ahead[1:]
        return move

    def _watch_keys(self, position: Position) -> None:
        if position.keys != self._keys_held:
            for colour in Colour:
                if position.keys[colour] > self._keys_held[colour]:
                    # A new table, because copies of this pilot share the old one.
                    self._colour_found_at = {**self._colour_found_at, position.player: colour}
            self._keys_held = position.keys

    def _next_plan(self, situation: Situation) -> Plan:
        done = self.plan
        position = situation.position
        if not (done and done.then):
            self._keys_counted = position.keys
            return self._solver.plan(situation, self._goal)
        self._keys_counted = paid(self._keys_counted, done.price)
        if done.pickup:
            self._keys_counted = added(self._keys_counted, self._colour_found_at[done.pickup])
        return done.then(position._replace(keys=self._keys_counted))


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
        plan = pilot.plan_ahead(state.situation)
        chance = None if plan.aim is Aim.COLLECT else solver.chance(state.situation)
        beats.append(Beat(plan._replace(then=None), chance))
        while pilot.ahead:
            state, _ = step(state, pilot.next_move(state.situation))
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
