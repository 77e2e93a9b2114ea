"""The solver as a source of moves. It is given the level and the position, and never the state with its seed."""

from mota.engine.position import Position
from mota.engine.tower import Tower
from mota.play.solvers import Solvers
from mota.solver.budget import Progress, quietly
from mota.solver.strategy import Aim, Plan, Plans, why_unwinnable


class Autopilot:
    """Every move that it gives must be played, and no other, before it is asked again."""

    def __init__(self, tower: Tower, goal: str = "moves") -> None:
        self.solvers = Solvers(tower, goal)
        self.plan: Plan | None = None
        self.ahead = ""
        self._plans: Plans | None = None

    def must_think(self, level: int, position: Position) -> bool:
        """Whether the next move may take long."""
        if self.ahead or self._plans:
            return False
        strategy = self.solvers.ready_strategy(level)
        return not strategy or position != strategy.odds.floor.fresh

    def plan_ahead(self, level: int, position: Position, progress: Progress = quietly) -> Plan:
        if self.plan and self.ahead:
            return self.plan
        if self._plans:
            plan = self._plans.send(position)
        else:
            strategy = self.solvers.strategy(level, progress)
            if strategy.expected_moves is None:
                raise why_unwinnable(strategy.odds)
            plan, self._plans = strategy.attempt(position, progress)
        if plan.aim not in (Aim.COLLECT, Aim.BET):
            self._plans = None
        self.plan, self.ahead = plan, plan.letters
        return plan

    def next_move(self, level: int, position: Position) -> str:
        self.plan_ahead(level, position)
        move, self.ahead = self.ahead[0], self.ahead[1:]
        return move
