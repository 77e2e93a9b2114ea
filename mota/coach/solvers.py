"""The solver for each kind of tower."""

from mota.coach.health_solver import HealthSolver
from mota.coach.key_solver import KeySolver
from mota.coach.quest_solver import QuestSolver
from mota.coach.solver import Solver
from mota.engine.tower import Castle, Quest, Tower, TowerWithoutLuck

_SOLVERS: dict[type[Tower], type[Solver]] = {
    Tower: KeySolver,
    Quest: QuestSolver,
    TowerWithoutLuck: HealthSolver,
    Castle: HealthSolver,
}


def solver_for(tower: Tower) -> Solver:
    return _SOLVERS[type(tower)](tower)
