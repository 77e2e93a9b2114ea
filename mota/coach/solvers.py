"""The solver for each kind of tower."""

from mota.coach.key_solver import KeySolver
from mota.coach.quest_solver import HealthSolver, QuestSolver
from mota.coach.solver import Solver
from mota.engine.tower import Quest, Tower, TowerWithoutLuck

_SOLVERS: dict[type[Tower], type[Solver]] = {Tower: KeySolver, Quest: QuestSolver, TowerWithoutLuck: HealthSolver}


def solver_for(tower: Tower) -> Solver:
    return _SOLVERS[type(tower)](tower)
