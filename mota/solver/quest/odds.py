"""The exact best chance of winning a whole quest, from any position.

Floors are solved from the top down. Each hands the one below its chances on arrival, for every health and for every
build that the items below it can add up to. Only those are kept, and the stages of the floors that are being played.
"""

from collections.abc import Iterable, Sequence

from mota.engine.numbers import Stats
from mota.engine.position import Position, Rows
from mota.engine.tiles import Item, Monster
from mota.engine.tower import Tower
from mota.problems import Problem
from mota.progress import Progress, part_of, quietly
from mota.solver.budget import STATE_LIMIT, Budget, spend
from mota.solver.floor import require_modelled
from mota.solver.quest.bets import contents_of
from mota.solver.quest.builds import Arrival, Builds, NextFloor, Summit
from mota.solver.quest.floor_odds import FloorOdds, Option
from mota.solver.quest.stages import MODELLED, Stages

FLOORS_WORTH_OF_BUDGET = 4  # for the whole tower. Each floor has the usual limit, which bounds the memory
_STEPS_PER_CELL = 8


class Descent:
    """The way down a tower, one floor at a time. The generator takes it too, and makes each floor as it goes."""

    def __init__(
        self, hero: Stats, monsters: Sequence[Monster], gains: Sequence[Iterable[Stats]], most_health: int
    ) -> None:
        """`gains` are those of each floor's items, from the first floor up."""
        self.most_health = most_health
        self.above: dict[int, NextFloor] = {len(gains): Summit()}  # by the level below
        self._rules = Builds(monsters)
        self.builds = {1: [self._rules.capped(hero.build)]}  # that can arrive on each level
        for level, floor_gains in enumerate(gains[:-1], 1):
            self.builds[level + 1] = self._rules.after(self.builds[level], floor_gains)

    def solve(self, level: int, stages: Stages) -> Arrival:
        """For all the builds. The level above must have been solved."""
        builds = self.builds[level]
        table = FloorOdds(stages, builds, self.above[level], self.most_health).on_arrival()
        self.above[level - 1] = arrival = Arrival(self._rules, builds, table)
        return arrival


class QuestOdds:
    def __init__(self, tower: Tower, limit: int = STATE_LIMIT, solved: Descent | None = None) -> None:
        """The generator gives what it has `solved`."""
        self._tower = tower
        self._limit = limit
        self._solved = solved
        self._descent: Descent | None = None
        self._stages: dict[Rows, Stages] = {}
        self._playing: dict[tuple[int, Stats, bool], FloorOdds] = {}

    def chance(self, level: int, position: Position, progress: Progress = quietly) -> float:
        odds = self._floor_odds(level, position, progress, for_the_top=True)
        with Budget(self._limit, progress):
            return min(1.0, odds.chance(position))

    def options(self, level: int, position: Position, for_the_top: bool, progress: Progress = quietly) -> list[Option]:
        """Unless `for_the_top`, all that counts is to leave this floor."""
        odds = self._floor_odds(level, position, progress, for_the_top)
        with Budget(self._limit, progress):
            return odds.options(position)

    def stages(self, level: int) -> Stages:
        floor_map = self._tower.map_at(level)
        if floor_map not in self._stages:
            spend(steps=_STEPS_PER_CELL * len(floor_map) * len(floor_map[0]))
            self._stages[floor_map] = Stages(self._tower.entrance(level), self._tower.weights)
        return self._stages[floor_map]

    def _floor_odds(self, level: int, position: Position, progress: Progress, for_the_top: bool) -> FloorOdds:
        require_modelled(position, MODELLED)
        descent = self._descent = self._descent or self._survey(progress)
        self._solve_above(descent, level, progress)
        if position.hero.health > descent.most_health:
            raise Problem("no play in this tower gives the hero that much health")
        build = self._build_on_arrival(level, position)
        if (level, build, for_the_top) not in self._playing:
            self._playing = {asked: odds for asked, odds in self._playing.items() if abs(asked[0] - level) <= 1}
            next_floor = descent.above[level] if for_the_top else Summit()
            self._playing[level, build, for_the_top] = FloorOdds(
                self.stages(level), [build], next_floor, descent.most_health
            )
        return self._playing[level, build, for_the_top]

    def _build_on_arrival(self, level: int, position: Position) -> Stats:
        entrance = self.stages(level).floor.origin
        taken = contents_of(entrance.at(cell) for cell in entrance.cells(Item) if not position.holds(cell, Item))
        return position.hero.minus(taken.gain).build

    def _survey(self, progress: Progress) -> Descent:
        tower = self._tower
        with Budget(self._limit, lambda _: progress(0)):
            floors = [self.stages(level).floor for level in range(1, tower.floors + 1)]
            gains = [[tile.gain for tile in floor.loot_in(floor.useful)] for floor in floors]
            most_health = tower.hero.health + sum(gain.health for each in gains for gain in each)
            descent = Descent(tower.hero, tower.legend.monsters, gains, most_health)
        descent.above |= self._solved.above if self._solved else {}
        return descent

    def _solve_above(self, descent: Descent, level: int, progress: Progress) -> None:
        levels = range(min(descent.above), level, -1)
        whole = Budget(FLOORS_WORTH_OF_BUDGET * self._limit)
        all_builds = sum(len(descent.builds[each]) for each in levels)
        done = 0
        for each in levels:
            builds = len(descent.builds[each])
            with Budget(self._limit, part_of(progress, done / all_builds, (done + builds) / all_builds)) as budget:
                descent.solve(each, self.stages(each))
            whole.spend(budget.spent)
            # A map that comes again will cost at least what one build of it did, so there is no need to wait and see.
            repeats = sum(self._tower.map_at(below) is self._tower.map_at(each) for below in range(level + 1, each))
            Budget(whole.limit).spend(repeats * budget.spent // builds)
            done += builds
