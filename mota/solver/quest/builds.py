"""A build is all the hero's numbers but health. This finds the builds that can arrive on a floor."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from mota.engine.fights import most_that_helps
from mota.engine.numbers import Stats, after_climbing
from mota.engine.tiles import Monster
from mota.problems import Problem
from mota.solver.budget import spend
from mota.solver.quest.chances import Table, with_any_health

_STEPS_PER_BUILD = 3
_BUILDS_IN_A_BATCH = 48  # more are no quicker, and take more memory


class Offer(NamedTuple):
    """What one floor can do to a build."""

    items: Sequence[Stats]  # any of which can be taken
    relics: Sequence[Stats] = ()  # of which at most one can
    breakable: int = 0  # gates, each of which can take a bomb
    must_take_a_relic: bool = False  # because every way to the stairs leads over one


def limits_of(monsters: Sequence[Monster], breakable: int) -> dict[str, int]:
    """By each number's word: beyond so much of it, more would change nothing."""
    limits = [most_that_helps(monster.stats) for monster in monsters] or [most_that_helps(Stats())]
    return {word: max(each[word] for each in limits) for word in limits[0]} | {"bombs": breakable}


class Builds(NamedTuple):
    """Numbers beyond their limits count as one, which keeps long towers small."""

    limits: dict[str, int]

    def capped(self, build: Stats) -> Stats:
        return build._replace(**{word: min(getattr(build, word), limit) for word, limit in self.limits.items()})

    def after(self, builds: Iterable[Stats], offer: Offer) -> list[Stats]:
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
    """These builds first, and then those that they become by spending bombs."""
    found = dict.fromkeys(builds)
    for build in builds:
        counts = range(max(fewest, build.bombs - most_spent), build.bombs)
        spend(steps=_STEPS_PER_BUILD * len(counts))
        found |= {build._replace(bombs=count): None for count in counts}
    return list(found)


def in_batches(builds: Iterable[Stats]) -> list[list[Stats]]:
    """Builds that differ only in bombs stay together, because each needs the tables of those with fewer.

    Within a batch, those with the most bombs come first.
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


class Summit(NamedTuple):
    """What lies above the top floor: a win, whatever the build."""

    worth: int = 1
    counts_health: bool = False

    def table_for(self, builds: Sequence[Stats]) -> Table:
        # The floor below adds a rest for every climb, and winning gives none.
        rests = [after_climbing(build).health if self.counts_health else 0 for build in builds]
        return with_any_health([self.worth - rest for rest in rests], self.counts_health)


class Arrival:
    """The chances on arriving at a floor. They are all that the floor below needs to know of those above."""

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
