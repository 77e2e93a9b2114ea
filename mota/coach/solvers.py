"""The solver for each kind of tower."""

from typing import TYPE_CHECKING

from mota.coach.health_solver import HealthSolver
from mota.coach.key_solver import KeySolver
from mota.coach.quest_solver import QuestSolver
from mota.coach.solver import Solver
from mota.engine.tower import Castle, Quest, Tower, TowerWithoutLuck

if TYPE_CHECKING:
    from mota.solver.quest.odds import QuestOdds

_SOLVERS: dict[type[Tower], type[Solver]] = {
    Tower: KeySolver,
    Quest: QuestSolver,
    TowerWithoutLuck: HealthSolver,
    Castle: HealthSolver,
}


def solver_for(tower: Tower, solved: "QuestOdds | None" = None) -> Solver:
    solver = _SOLVERS[type(tower)](tower)
    solver.solved = solved
    return solver
