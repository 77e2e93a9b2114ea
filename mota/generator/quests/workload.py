"""Shares the solver's work among the floors of a tower, so that building it takes about the same time for any seed.

Work is counted in the solver's states, which are the same on every machine.
"""

from mota.solver.budget import STATE_LIMIT
from mota.solver.quest.chances import Table
from mota.solver.quest.odds import FLOORS_WORTH_OF_BUDGET, Descent

PLANNED_WORK = 340_000_000
MOST_WORK = FLOORS_WORTH_OF_BUDGET * STATE_LIMIT * 9 // 10  # so that whoever opens the tower's file can solve it too
LEAST_WORK_LEFT = 80_000_000  # so that the low floors, which cost little, are not starved
MOST_HANDS = 900  # however few the builds

# A floor's tables have an entry for each hand, build and health. These estimate the rest.
WORK_PER_ENTRY = 2
HEALTHS_AT_THE_TOP = 200
HEALTHS_THAT_A_FLOOR_ADDS = 40


def hands_allowed(descent: Descent, level: int, spent: int, upstairs: Table) -> int:
    """The most hands in all the stages of that floor.

    The work that is left is shared among the builds of this floor and those below. This floor's builds count twice.
    """
    builds = [len(descent.builds[each]) for each in range(1, level + 1)]
    for_a_build = max(LEAST_WORK_LEFT, PLANNED_WORK - spent) // (sum(builds) + builds[-1])
    healths = max(HEALTHS_AT_THE_TOP, len(upstairs.healths) + HEALTHS_THAT_A_FLOOR_ADDS)
    return min(MOST_HANDS, for_a_build // healths // WORK_PER_ENTRY)
