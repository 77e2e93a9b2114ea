"""The solver as a source of moves. It is given the level and the position, and never the state with its seed."""

from mota.coach.solver import Solver
from mota.engine.position import Cell, Position
from mota.engine.tiles import NO_KEYS, Colour, Colours, added, paid
from mota.solver.moves.plans import Plan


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

    def plan_ahead(self, level: int, position: Position) -> Plan:
        self._watch_keys(position)
        while not (self.plan and self.ahead):
            self.plan = self._next_plan(level, position)
            self.ahead = self.plan.letters
        return self.plan

    def next_move(self, level: int, position: Position) -> str:
        self.plan_ahead(level, position)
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

    def _next_plan(self, level: int, position: Position) -> Plan:
        done = self.plan
        if not (done and done.then):
            self._keys_counted = position.keys
            return self._solver.plan(level, position, self._goal)
        self._keys_counted = paid(self._keys_counted, done.price)
        if done.pickup:
            self._keys_counted = added(self._keys_counted, self._colour_found_at[done.pickup])
        return done.then(position._replace(keys=self._keys_counted))
