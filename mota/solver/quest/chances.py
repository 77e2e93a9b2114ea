"""Tables that give the chance of winning for each hand, build and health, and the arithmetic on them.

More health never hurts, so the chance never falls as health rises. A table keeps only the healths at which some
chance rises. Each of those is a step, as on a staircase, and has nothing to do with the steps of `budget`.

On a generated floor nearly every health is a step. A floor with little luck has only a handful, however large its
numbers are.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import as_strided
from numpy.typing import NDArray

from mota.engine.numbers import LEAST_HEALTH, survives
from mota.figures import FAINTEST, ROUNDING
from mota.solver.budget import spend
from mota.solver.hands import Indices, Values

Healths = NDArray[np.int64]

FATAL = 10**12  # the cost of a gate that the hero cannot pass with any amount of health
_ROUNDING = 1e-12  # a chance that rises by no more than this share of itself counts as unchanged
_BEYOND_ROUNDING = 1e-7  # a sum of many chances that rises by more than this share of itself has surely changed

# The budget is charged one state for each entry of a table, and these charges on top. The first is for memory, and
# keeps the tables of one floor below about 350 MB.
_STATES_HELD_PER_ENTRY = 2
_ENTRIES_WEIGHED_PER_STATE = 8
_STEPS_PER_BET = 25


class Table(NamedTuple):
    healths: Healths  # the healths at which some chance steps up, in rising order
    chances: Values  # [hand, build, step]. Step 0 is for less than the first of the healths, and its chance is 0

    @property
    def rows(self) -> Values:
        """The chances as [row, step], with one row for each pair of a hand and a build."""
        return self.chances.reshape(-1, self.chances.shape[2])

    @property
    def ends_in_a_sure_win(self) -> bool:
        """Whether every hand and build is sure to win, given enough health."""
        return bool(self.chances[..., -1].min() > 1 - 10 * _ROUNDING)

    def steps_at(self, healths: Healths) -> Indices:
        return self.healths.searchsorted(healths, "right")

    def chance_with(self, health: int, build: int = 0) -> float:
        """Looks up one chance. The table must have only one hand."""
        return float(self.chances[0, build, self.steps_at(np.array(health))])

    def before_healing(self, amount: int) -> "Table":
        """Returns the table for the moment before the hero gains `amount` health. A dead hero gains nothing."""
        if not amount:
            return self
        return self._replace(healths=np.maximum(self.healths - amount, LEAST_HEALTH))

    def before_drawing(self, shares: Values) -> "Table":
        """Returns the table for the moment before the hero picks up some keys.

        `shares` is [hand before, hand after]: the chance that those keys turn the one hand into the other.
        """
        hands, builds, steps = self.chances.shape
        after = self.chances.reshape(hands, -1)
        before = shares @ after
        if _has_a_faint_chance(shares) or _has_a_faint_chance(after):
            before = np.maximum(before, FAINTEST * ((shares > 0) @ (after > 0)))
        return self._replace(chances=before.reshape(-1, builds, steps))


def _has_a_faint_chance(chances: Values) -> bool:
    """Tells whether any is so small that the product of two such could underflow."""
    return bool(np.count_nonzero(chances < FAINTEST**0.5) > np.count_nonzero(chances == 0))


class Weighing(NamedTuple):
    """What each way to pay for a bet would mean for each of some heroes. Every array is [way, hero]."""

    chances: Values
    health_needed: Healths  # the least health with which the hero would have the same chance
    costs: Healths


class Payments(NamedTuple):
    """The ways to pay for one bet, for every hand and build.

    Each way costs some health, and leaves the hero with a hand and a build. Those pick a row of the table `after`,
    which has the chances once the bet is paid for.
    """

    after: Table
    costs: Healths  # [way, hand, build]
    rows: Indices  # [way, hand, build]

    def weighed(self, hands: Indices, builds: Indices, healths: Healths) -> Weighing:
        """Looks up every way to pay for some heroes. Hero n has `hands[n]`, `builds[n]` and `healths[n]`."""
        costs = self.costs[:, hands, builds]
        rows = self.after.rows[self.rows[:, hands, builds]]
        chances = np.take_along_axis(rows, self.after.steps_at(healths - costs)[..., None], axis=2)
        first_as_good = (rows >= chances * (1 - ROUNDING)).argmax(axis=2)
        needed = costs + np.concatenate(([0], self.after.healths))[first_as_good]
        return Weighing(chances[..., 0], needed, costs)

    def chances_at(self, healths: Healths) -> Iterator[Values]:
        """For each way to pay, yields the chances with these healths before paying, as [hand, build, health]."""
        costs, which = np.unique(self.costs, return_inverse=True)
        steps = self.after.steps_at(healths - costs[:, None])
        first_steps = self.rows * self.after.chances.shape[2]
        for way, cost in enumerate(which.reshape(self.costs.shape)):
            yield self.after.chances.take(first_steps[way, :, :, None] + steps[cost])

    def chances_between(self, lowest: int, highest: int) -> Iterator[Values]:
        """Does what `chances_at` does, for every health from `lowest` to `highest`, and is several times quicker.

        It first spreads each row out, so that the row has one entry for each health. Paying a cost then only shifts the
        row, so each row of the result is a plain copy of one stretch of memory. A hero who cannot pay is pointed to an
        extra row of zeros.

        Each way's array leaves out the builds at its end that cannot pay in that way with any hand.
        """
        can_pay = self.costs <= highest - self.after.healths[0]
        dearest = int(self.costs.max(where=can_pay, initial=0))
        cheapest = int(self.costs.min(initial=dearest))
        steps = self.after.steps_at(np.arange(lowest - dearest, highest - cheapest + 1))
        rows = self.after.rows
        spread = np.empty((len(rows) + 1, len(steps)))
        rows.take(steps, axis=1, out=spread[:-1], mode="clip")
        spread[-1] = 0
        length = highest - lowest + 1
        stretches = as_strided(spread, (spread.size - length + 1, length), (spread.itemsize,) * 2)
        starts = np.where(can_pay, self.rows * len(steps) + dearest - self.costs, len(rows) * len(steps))
        builds_to_spare = can_pay.any(axis=1)[:, ::-1].argmax(axis=1)  # builds with few bombs come last
        for way, to_spare in enumerate(builds_to_spare.tolist()):
            yield stretches[starts[way, :, : starts.shape[2] - to_spare]]


def stacked(tables: Sequence[Table]) -> Table:
    """Joins tables that have the same hands into one table, which has the builds of them all."""
    healths = np.unique(np.concatenate([table.healths for table in tables]))
    steps = np.concatenate(([0], healths))
    chances = np.concatenate([table.chances.take(table.steps_at(steps), 2) for table in tables], axis=1)
    return Table(healths, chances)


def best_of(bets: Sequence[Payments], hands: int, builds: int, most_health: int) -> Table:
    """Returns the table of a stage with these bets. Each hand, build and health gets the chance of its best payment."""
    spend(steps=_STEPS_PER_BET * (1 + len(bets)))
    bets = [bet for bet in bets if len(bet.after.healths) and bet.costs.min() + bet.after.healths[0] <= most_health]
    if not bets:
        return Table(np.zeros(0, np.int64), np.zeros((hands, builds, 1)))
    healths = _where_any_steps_up(bets, most_health)
    entries = hands * builds * len(healths)
    weighing = entries * sum(len(bet.costs) for bet in bets) // _ENTRIES_WEIGHED_PER_STATE
    spend(entries + weighing, held=entries * _STATES_HELD_PER_ENTRY)
    lowest, highest = int(healths[0]), int(healths[-1])
    is_a_span = highest - lowest < len(healths)
    best = np.zeros((hands, builds, len(healths)))
    for bet in bets:
        for chances in bet.chances_between(lowest, highest) if is_a_span else bet.chances_at(healths):
            payers = best[:, : chances.shape[1]]
            np.maximum(payers, chances, out=payers)
    return _without_flats(healths, best)


def _where_any_steps_up(bets: Sequence[Payments], most_health: int) -> Healths:
    """Returns healths that include every one at which the chance of one of these bets steps up.

    A bet's chance can only step up at one of its costs plus a step of the table after it. If there are few such sums,
    this returns them. Otherwise it returns every health from the lowest sum to the highest. Either way, it begins with
    one more health, at which every chance is still 0.
    """
    spans = [(bet.costs[survives(most_health, bet.costs)], bet.after.healths) for bet in bets]
    lowest = min(int(costs.min() + left[0]) for costs, left in spans) - 1
    highest = min(most_health, max(int(costs.max() + left[-1]) for costs, left in spans))
    # No chance can rise any further once every hand and build has the health for a bet that is sure to win.
    if sure := [bet.costs.min(axis=0) + bet.after.healths[-1] for bet in bets if bet.after.ends_in_a_sure_win]:
        highest = min(highest, int(np.min(sure, axis=0).max()))
    if highest - lowest > sum(len(left) for _, left in spans):
        spans = [(np.unique(costs), left) for costs, left in spans]
        sums = sum(len(costs) * len(left) for costs, left in spans)
        if highest - lowest > sums // 2:
            spend(sums)
            healths = np.unique(np.concatenate([[lowest], *((left + costs[:, None]).ravel() for costs, left in spans)]))
            return healths[healths <= highest]
    return np.arange(lowest, highest + 1)  # this is quicker than sorting so many sums


def _without_flats(healths: Healths, chances: Values) -> Table:
    """Makes a table of the chances, and leaves out the healths at which none of them steps up.

    No row ever falls. So where the sum of all the rows clearly rises, one of them must have stepped up. The rows are
    compared one by one only at the other healths.
    """
    rows = chances.reshape(-1, len(healths))
    totals = rows.sum(axis=0)
    steps_up = totals[1:] - totals[:-1] > _BEYOND_ROUNDING * totals[1:]
    (in_doubt,) = (~steps_up).nonzero()
    upper = rows.take(in_doubt + 1, axis=1)
    steps_up[in_doubt] = (upper - rows.take(in_doubt, axis=1) > _ROUNDING * upper).any(axis=0)
    return Table(healths[1:][steps_up], chances.compress(np.concatenate(([True], steps_up)), axis=2))
