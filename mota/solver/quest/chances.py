"""Tables of the chance of winning, by build, health and hand.

More health never hurts, so the chance rises in steps. A table keeps only the healths at which something steps up. That
is every health on a generated floor, and a handful on a floor without luck, however large its numbers.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mota.engine.numbers import LEAST_HEALTH, survives
from mota.solver.budget import spend
from mota.solver.hands import Indices, Values

Healths = NDArray[np.int64]

FATAL = 10**12  # the cost of a gate that no health would pass
_ROUNDING = 1e-12

# Charges to the budget. The first holds a floor's tables to about 350 MB.
_STATES_PER_ENTRY_KEPT = 3
_ENTRIES_WEIGHED_PER_STATE = 8
_STEPS_PER_PAYMENT = 25


class Table(NamedTuple):
    healths: Healths  # at which a chance steps up, rising
    chances: Values  # [build, step, hand]. Step 0 is below the first health, where the chance is 0

    def steps_at(self, healths: Healths) -> Indices:
        return self.healths.searchsorted(healths, "right")


class Payment(NamedTuple):
    """One way to make a bet: pay health, survive, drink what is found, and go on with the table of the next stage."""

    costs: Healths  # for each build
    healing: int
    after: Table
    hands: Values  # [hand after, hand before]: the chance of coming to each. All 0 for a hand that does not pay so
    layers: Indices | None = None  # for each build, the one that it becomes by spending bombs. None if it spends none

    def chances_at(self, healths: Healths) -> Values:
        """[build, health, hand before]"""
        costs = self.costs[:, None]
        steps = self.after.steps_at(healths - costs + self.healing)
        steps[~survives(healths, costs)] = 0
        builds, step_count, hand_count = self.after.chances.shape
        by_hand_before = self.after.chances.reshape(-1, hand_count) @ self.hands  # [build and step, hand before]
        layers = np.arange(builds) if self.layers is None else self.layers
        first_steps = (layers * step_count)[:, None]
        chances: Values = by_hand_before.take(first_steps + steps, axis=0)
        return chances

    def healths_after_paying(self) -> Healths:
        """Those at which its chance steps up."""
        healths: Healths = np.maximum(self.after.healths - self.healing, LEAST_HEALTH)
        return healths


def certain_win(builds: int) -> Table:
    chances = np.zeros((builds, 2, 1))
    chances[:, 1] = 1
    return Table(np.array([LEAST_HEALTH]), chances)


def stacked(tables: Sequence[Table]) -> Table:
    """One table with the builds of them all."""
    healths = np.unique(np.concatenate([table.healths for table in tables]))
    steps = np.concatenate(([0], healths))
    return Table(healths, np.concatenate([table.chances[:, table.steps_at(steps)] for table in tables]))


def best_of(payments: Sequence[Payment], builds: int, hands: int, most_health: int) -> Table:
    """The table of a stage at which these are on offer."""
    healths = _where_any_steps_up(payments, most_health)
    entries = builds * len(healths) * hands
    weighing = entries * len(payments) // _ENTRIES_WEIGHED_PER_STATE
    spend(entries * _STATES_PER_ENTRY_KEPT + weighing, steps=_STEPS_PER_PAYMENT * (1 + len(payments)))
    chances = np.zeros((builds, len(healths) + 1, hands))
    rising = chances[:, 1:]
    for payment in payments:
        np.maximum(rising, payment.chances_at(healths), out=rising)
    steps_up = (rising - chances[:, :-1] > _ROUNDING * rising).any(axis=(0, 2))
    if steps_up.all():
        return Table(healths, chances)
    return Table(healths[steps_up], chances.compress(np.concatenate(([True], steps_up)), axis=1))


def _where_any_steps_up(payments: Sequence[Payment], most_health: int) -> Healths:
    """Each cost, added to each health at which the chance after it steps up. It may give more healths than those."""
    spans = []
    for payment in payments:
        costs = {cost for cost in set(payment.costs.tolist()) if survives(most_health, cost)}
        if costs and len(payment.after.healths):
            spans.append((costs, payment.healths_after_paying()))
    if not spans:
        return np.zeros(0, np.int64)
    lowest = min(min(costs) + int(left[0]) for costs, left in spans)
    highest = min(most_health, max(max(costs) + int(left[-1]) for costs, left in spans))
    sums = sum(len(costs) * len(left) for costs, left in spans)
    if highest - lowest < sums // 2:
        return np.arange(lowest, highest + 1)  # quicker than sorting so many sums
    spend(sums)
    healths = np.unique(np.concatenate([left + cost for costs, left in spans for cost in costs]))
    return healths[healths <= most_health]
