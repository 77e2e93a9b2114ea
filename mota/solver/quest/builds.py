"""A build is all the hero's numbers but health. This finds the builds that can arrive on a floor."""

from collections.abc import Iterable, Sequence

from mota.engine.fights import most_that_helps
from mota.engine.numbers import Stats
from mota.engine.tiles import Monster
from mota.problems import Problem
from mota.solver.budget import spend
from mota.solver.quest.chances import Table, certain_win

_STEPS_PER_BUILD = 3


class Builds:
    """Numbers so high that more would change no fight count as one, which keeps long towers small."""

    def __init__(self, monsters: Sequence[Monster]) -> None:
        limits = [most_that_helps(monster.stats) for monster in monsters] or [most_that_helps(Stats())]
        self._limits = {word: max(each[word] for each in limits) for word in limits[0]}

    def capped(self, build: Stats) -> Stats:
        return build._replace(**{word: min(getattr(build, word), limit) for word, limit in self._limits.items()})

    def after(self, builds: Iterable[Stats], gains: Iterable[Stats]) -> list[Stats]:
        """With any choice of these gains."""
        possible = set(builds)
        for gain in gains:
            if any(gain.build):
                spend(steps=_STEPS_PER_BUILD * len(possible))
                possible |= {self.capped(build.plus(gain.build)) for build in possible}
        return sorted(possible)


class Summit:
    """What lies above the top floor: a win, whatever the build."""

    def table_for(self, builds: Sequence[Stats]) -> Table:
        return certain_win(len(builds))


class Arrival:
    """The chances on arriving at a floor. They are all that the floor below needs to know of those above."""

    def __init__(self, rules: Builds, builds: Sequence[Stats], table: Table) -> None:
        self._rules = rules
        self._rows = {build: row for row, build in enumerate(builds)}
        self.table = table

    def table_for(self, builds: Sequence[Stats]) -> Table:
        wanted = [self._rules.capped(build) for build in builds]
        if not all(build in self._rows for build in wanted):
            raise Problem("no play in this tower gives the hero those numbers")
        return Table(self.table.healths, self.table.chances[[self._rows[build] for build in wanted]])


NextFloor = Arrival | Summit
