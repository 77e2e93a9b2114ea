"""Finds the builds with which the hero can arrive on each floor.

A build is all of the hero's numbers except health: attack, defence, bombs and so on. It depends on what the hero took
on the floors below. A floor is solved for every build that can arrive on it, in groups that are called batches.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from mota.engine.fights import most_that_helps
from mota.engine.numbers import LEAST_HEALTH, Stats
from mota.engine.tiles import Monster
from mota.problems import Problem
from mota.solver.budget import spend
from mota.solver.quest.chances import Table

_STEPS_PER_BUILD = 3
_BUILDS_IN_A_BATCH = 48  # larger batches are no quicker, and take more memory


class Offer(NamedTuple):
    """Everything on one floor that can change the hero's numbers."""

    items: Sequence[Stats]  # what each item adds. The hero can take any number of them
    relics: Sequence[Stats] = ()  # what each relic adds. The hero can take at most one
    breakable: int = 0  # the number of gates on which the hero could spend a bomb
    must_take_a_relic: bool = False  # true if every way to the stairs leads over a relic


def limits_of(monsters: Sequence[Monster], breakable: int) -> dict[str, int]:
    """Returns the highest amount that can be of any use in the tower, for "attack", "defence" and "bombs"."""
    limits = [most_that_helps(each.stats, each.traits) for each in monsters] or [{"attack": 0, "defence": 0}]
    return {word: max(each[word] for each in limits) for word in limits[0]} | {"bombs": breakable}


class Builds(NamedTuple):
    """Works out builds, and cuts each number down to its limit.

    Builds that differ only above the limits play alike. Treating them as one leaves a tall tower far fewer to solve.
    """

    limits: dict[str, int]

    def capped(self, build: Stats) -> Stats:
        return build._replace(**{word: min(getattr(build, word), limit) for word, limit in self.limits.items()})

    def after(self, builds: Iterable[Stats], offer: Offer) -> list[Stats]:
        """Returns the builds with which the hero may leave a floor, after arriving on it with one of `builds`."""
        possible = set(builds)
        for gain in (gain.build for gain in offer.items if any(gain.build)):
            possible |= self._with_one_of(possible, [gain])
        with_a_relic = self._with_one_of(possible, [gain.build for gain in offer.relics])
        possible = with_a_relic if offer.must_take_a_relic else possible | with_a_relic
        return sorted(with_fewer_bombs(sorted(possible), self.limits["bombs"], fewest=0))

    def _with_one_of(self, builds: set[Stats], gains: Sequence[Stats]) -> set[Stats]:
        spend(steps=_STEPS_PER_BUILD * len(builds) * len(gains))
        return {self.capped(build.plus(gain)) for build in builds for gain in gains}


def with_fewer_bombs(builds: Sequence[Stats], most_spent: int, fewest: int) -> list[Stats]:
    """Returns these builds, followed by those that they turn into when the hero spends up to `most_spent` bombs.

    No new build has fewer bombs than `fewest`.
    """
    found = dict.fromkeys(builds)
    for build in builds:
        counts = range(max(fewest, build.bombs - most_spent), build.bombs)
        spend(steps=_STEPS_PER_BUILD * len(counts))
        found |= {build._replace(bombs=count): None for count in counts}
    return list(found)


def in_batches(builds: Iterable[Stats]) -> list[list[Stats]]:
    """Splits the builds into batches. Within a batch, the builds with the most bombs come first.

    Builds that differ only in their bombs go into the same batch. A hero who spends a bomb turns into the build with
    one bomb fewer, so that build has to be solved along with the first in any case.
    """
    alike_but_for_bombs = defaultdict(list)
    for build in builds:
        alike_but_for_bombs[build._replace(bombs=0)].append(build)
    batches: list[list[Stats]] = [[]]
    for alike in alike_but_for_bombs.values():
        if len(batches[-1]) >= _BUILDS_IN_A_BATCH:
            batches.append([])
        batches[-1] += alike
    return [sorted(batch, key=lambda build: -build.bombs) for batch in batches]


class Summit:
    """Stands in for the floor above the top floor. A hero who gets there alive has won, whatever the build."""

    def table_for(self, builds: Sequence[Stats]) -> Table:
        return Table(np.array([LEAST_HEALTH]), np.array([[[0, 1]] * len(builds)], float))


class Arrival:
    """The chances of a hero who arrives on a floor. The floor below needs to know nothing else about those above it."""

    def __init__(self, rules: Builds, builds: Sequence[Stats], table: Table) -> None:
        self.rules = rules
        self.rows = {build: row for row, build in enumerate(builds)}
        self.table = table

    def table_for(self, builds: Sequence[Stats]) -> Table:
        wanted = [self.rules.capped(build) for build in builds]
        if not all(build in self.rows for build in wanted):
            raise Problem("no play in this tower gives the hero those numbers")
        return self.table._replace(chances=self.table.chances.take([self.rows[build] for build in wanted], axis=1))


NextFloor = Arrival | Summit
