"""What the solved floors above tell of a new floor: what its things are worth, and how much work it may take.

The solver's work is shared among the floors, so that building a tower takes about the same time for any seed.

Work is counted in the solver's states, which are the same on every machine.
"""

from collections.abc import Iterator, Sequence
from operator import sub
from typing import NamedTuple

import numpy as np

from mota.dice import Dice
from mota.engine.numbers import Stats
from mota.engine.tiles import Item
from mota.solver.budget import STATE_LIMIT
from mota.solver.quest.builds import NextFloor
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


class Price(NamedTuple):
    """What a prize may cost. `low` and `high` are in hundredths of the health that it saves on the floors above."""

    low: int
    high: int
    most_health: int


BARGAIN = Price(40, 90, most_health=45)
LUXURY = Price(130, 190, most_health=75)
BAD_LUCK = 0.05  # a prize is worth what it saves in so unlucky a game, because those are the games that are lost
LEAST_WORTH = 8  # in health. A sword or a shield that would save no build so much is left out


def needs_of(on_arrival: Table, unluckiest: float = 1) -> list[int]:
    """For each build, the health that is just enough to win, on average over that share of the luck of the keys."""
    needs = np.diff(np.maximum(on_arrival.chances[0], 1 - unluckiest)) @ on_arrival.healths / unluckiest
    return [int(need + 1e-6) for need in needs]  # so that a whole number is rounded alike on every machine


def priced(
    items: Sequence[Item], price: Price, builds: Sequence[Stats], above: NextFloor, dice: Dice
) -> Iterator[tuple[Item, int]]:
    """Each with the health that it should cost. `builds` are those that are likely to climb without it."""
    for item in items:
        without = needs_of(above.table_for(builds), BAD_LUCK)
        with_it = needs_of(above.table_for([build.plus(item.gain) for build in builds]), BAD_LUCK)
        if item.gain.bombs or max(map(sub, without, with_it)) >= LEAST_WORTH:
            worth = min(without) - min(with_it)
            yield item, min(price.most_health, worth * dice.between(price.low, price.high) // 100)


def hands_allowed(descent: Descent, level: int, spent: int, upstairs: Table) -> int:
    """The most hands in all the stages of that floor.

    The work that is left is shared among the builds of this floor and those below. This floor's builds count twice.
    """
    builds = [len(descent.builds[each]) for each in range(1, level + 1)]
    for_a_build = max(LEAST_WORK_LEFT, PLANNED_WORK - spent) // (sum(builds) + builds[-1])
    healths = max(HEALTHS_AT_THE_TOP, len(upstairs.healths) + HEALTHS_THAT_A_FLOOR_ADDS)
    return min(MOST_HANDS, for_a_build // healths // WORK_PER_ENTRY)
