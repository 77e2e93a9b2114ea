"""A whole quest, built from the top down so that the solver can balance each floor against those above it."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from mota.dice import Dice
from mota.engine.legend import Legend
from mota.engine.numbers import Stats
from mota.engine.position import Rows, fresh_position
from mota.engine.tiles import Item
from mota.engine.tower import EVEN_WEIGHTS, Quest
from mota.generator.difficulty import MOST_QUEST_FLOORS, QUEST_BANDS, QUEST_FLOORS, QuestBand, title_of
from mota.generator.quests import cast
from mota.generator.quests.furnishing import Furnished
from mota.problems import N_, Problem
from mota.progress import Progress, part_of, quietly
from mota.solver.budget import STATE_LIMIT, Budget, TooBig
from mota.solver.quest.builds import Offer
from mota.solver.quest.chances import Table
from mota.solver.quest.odds import FLOORS_WORTH_OF_BUDGET, Descent, QuestOdds
from mota.solver.quest.stages import Stages

MONSTERS_A_FLOOR = 3
# Swords, and shields, by the most floors that they are for. Each multiplies the builds that the solver must weigh.
MOST_OF_EACH_GEAR = {10: 5, 16: 3, MOST_QUEST_FLOORS: 2}
MOST_HEALTH = 1000  # more than any generated hero can have

# The health with which a well-equipped hero should have an even chance, on arriving at the first floor and the top one.
NEED_AT_THE_BOTTOM = 24
NEED_AT_THE_TOP = 44
CLOSE_ENOUGH = 4
ADJUSTMENTS = 4


class Certified(NamedTuple):
    tower: Quest
    chance: float
    odds: QuestOdds  # solved already


def random_quest(
    seed: int, difficulty: str = "normal", floors: int = QUEST_FLOORS, progress: Progress = quietly
) -> Certified:
    if not 1 <= floors <= MOST_QUEST_FLOORS:
        raise Problem(N_("a generated quest has from 1 to {limit} floors"), limit=MOST_QUEST_FLOORS)
    return _certified(
        Dice("quest", seed, difficulty), difficulty, floors, title_of("quest", seed, difficulty), progress
    )


def daily_quest(day: str, progress: Progress = quietly) -> Certified:
    """`day` is an ISO date."""
    return _certified(Dice("daily quest", day), "normal", QUEST_FLOORS, title_of("daily", day), progress)


def _certified(dice: Dice, difficulty: str, floors: int, name: str, progress: Progress) -> Certified:
    while not (quest := _Builder(floors, dice).quest(QUEST_BANDS[difficulty], name, progress)):
        pass
    return quest


def _gear(floors: int, dice: Dice) -> list[list[Item]]:
    """For each floor. Swords and shields take turns, and what is left over goes to floors that have the other."""
    pair = dice.shuffled([cast.SWORD, cast.SHIELD])
    most = next(count for limit, count in MOST_OF_EACH_GEAR.items() if floors <= limit)
    below_the_top = floors - 1
    count = min(below_the_top, 2 * most)
    gear: list[list[Item]] = [[] for _ in range(below_the_top)]
    for number in range(count):
        gear[number * below_the_top // count].append(pair[number % 2])
    for floor in dice.shuffled(gear):
        missing = [item for item in pair if floor and item not in floor]
        floor += [item for item in missing if sum(item in each for each in gear) < most]
    return [*gear, pair]


class _Builder:
    def __init__(self, floors: int, dice: Dice) -> None:
        self._floors = floors
        self._dice = dice
        self._gear = _gear(floors, dice)
        # With all the gear from below: on arriving at each floor, and then on leaving the top one.
        self._heroes = list(accumulate(self._gear, _equipped, initial=cast.HERO))
        *self._monsters, self._guardian = cast.monsters(self._heroes[:-1], dice)
        self._legend = Legend([*self._monsters, self._guardian, *cast.ITEMS], cast.FORCE)
        offers = [Offer([item.gain for item in gear]) for gear in self._gear]
        self._descent = Descent(cast.HERO, self._legend.monsters, offers, MOST_HEALTH)

    def quest(self, band: QuestBand, name: str, progress: Progress) -> Certified | None:
        """None if no starting health puts this tower in the band."""
        maps: list[Rows] = []
        for level in range(self._floors, 0, -1):
            done = len(maps) / self._floors
            rows, on_arrival = self._solved_floor(level, part_of(progress, done, done + 1 / self._floors))
            maps.insert(0, rows)
        health = _least_health(on_arrival, band.aim) + band.spare_health
        chance = min(1.0, float(on_arrival.chances[0, 0, on_arrival.steps_at(np.array(health))]))
        if not band.low <= chance <= band.high or len(set(maps)) < len(maps):
            return None
        tower = Quest(tuple(maps), self._floors, EVEN_WEIGHTS, name, cast.HERO._replace(health=health), self._legend)
        return Certified(tower, chance, QuestOdds(tower, solved=self._descent))

    def _solved_floor(self, level: int, progress: Progress) -> tuple[Rows, Table]:
        # With room to spare, so that whoever opens the file can solve it too.
        limit = int(STATE_LIMIT * min(0.75, 0.95 * FLOORS_WORTH_OF_BUDGET / self._floors))
        while True:
            rows, stages = self._balanced_floor(level, progress)
            with suppress(TooBig), Budget(limit, progress):
                builds = self._descent.builds[level]
                table = self._descent.weigh(level, stages, builds)
                self._descent.settle(level, builds, table)
                return rows, table

    def _balanced_floor(self, level: int, progress: Progress) -> tuple[Rows, Stages]:
        hero = self._heroes[level - 1]
        newest = cast.newest_rank(level, self._floors)
        monsters = self._monsters[: newest + 1][-MONSTERS_A_FLOOR:]
        guardian = self._guardian if level == self._floors else None
        wanted = NEED_AT_THE_BOTTOM + (NEED_AT_THE_TOP - NEED_AT_THE_BOTTOM) * (level - 1) // max(1, self._floors - 1)
        while True:
            floor = Furnished(monsters, self._gear[level - 1], guardian, self._heroes[level], self._dice)
            for _ in range(ADJUSTMENTS):
                stages = Stages(fresh_position(floor.rows(), hero, self._legend), EVEN_WEIGHTS)
                with Budget(progress=lambda _: progress(0)):
                    on_arrival = self._descent.weigh(level, stages, [hero.build])
                excess = _least_health(on_arrival, 1 / 2) - wanted
                if abs(excess) <= CLOSE_ENOUGH:
                    return floor.rows(), stages
                if not floor.adjust(excess):
                    break


def _equipped(hero: Stats, gear: Sequence[Item]) -> Stats:
    for item in gear:
        hero = hero.plus(item.gain)
    return hero


def _least_health(on_arrival: Table, chance: float) -> int:
    """For the first build. Rounding differs between machines, so a chance that only just falls short counts too."""
    enough = on_arrival.chances[0, 0, 1:] >= chance - 1e-9
    return int(on_arrival.healths[enough.argmax()]) if enough.any() else MOST_HEALTH
