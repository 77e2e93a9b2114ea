"""The solver as a source of moves. It is given the level and the position, and never the state with its seed."""

from mota.engine.position import Position
from mota.engine.tower import Tower
from mota.play.solvers import Solvers
from mota.solver.budget import Progress, quietly
from mota.solver.plans import Plan, plan_from


class Autopilot:
    """Every move that it gives must be played, and no other, before it is asked again."""

    def __init__(self, tower: Tower, goal: str = "moves") -> None:
        self.solvers = Solvers(tower, goal)
        self.plan: Plan | None = None
        self.ahead = ""

    def must_think(self, level: int, position: Position) -> bool:
        """Whether the next move may take long."""
        if self.ahead or (self.plan and self.plan.then):
            return False
        strategy = self.solvers.ready_strategy(level)
        return not strategy or position != strategy.odds.floor.fresh

    def plan_ahead(self, level: int, position: Position, progress: Progress = quietly) -> Plan:
        if self.plan and self.ahead:
            return self.plan
        if self.plan and self.plan.then:
            self.plan = plan_from(position, self.plan.then)
        else:
            self.plan = self.solvers.strategy(level, progress).first_plan(position, progress)
        self.ahead = self.plan.letters
        return self.plan

    def next_move(self, level: int, position: Position) -> str:
        self.plan_ahead(level, position)
        move, self.ahead = self.ahead[0], self.ahead[1:]
        return move
