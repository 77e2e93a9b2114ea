"""The solver for each kind of tower. A run has one, which its play, demo and review share."""

from mota.coach.key_solver import KeySolver
from mota.coach.quest_solver import QuestSolver
from mota.coach.solver import Solver
from mota.engine.tower import Tower


def solver_for(tower: Tower) -> Solver:
    return QuestSolver(tower) if tower.is_quest else KeySolver(tower)
