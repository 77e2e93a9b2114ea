"""A whole quest, built from the top down so that the solver can balance each floor against those above it."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from mota.dice import Dice
from mota.engine.legend import Legend
from mota.engine.numbers import Stats
from mota.engine.position import Rows, fresh_position, symbols_in
from mota.engine.quest import MAX_NUMBER
from mota.engine.tower import Quest
from mota.generator.difficulty import MOST_QUEST_FLOORS, QUEST_DIFFICULTIES, QUEST_FLOORS, title_of
from mota.generator.quests.balance import BARGAIN, LUXURY, MOST_WORK, hands_allowed, needs_of, priced
from mota.generator.quests.furnishing import Furnished
from mota.generator.quests.heroes import HEROES
from mota.generator.quests.plans import FloorPlan, TowerPlan
from mota.generator.quests.recipes import Recipe
from mota.generator.quests.themes import THEMES
from mota.problems import N_, Problem
from mota.progress import standing_at
from mota.solver.budget import Budget, TooBig
from mota.solver.quest.builds import Offer
from mota.solver.quest.chances import Table
from mota.solver.quest.odds import Descent, QuestOdds
from mota.solver.quest.stages import Stages

MOST_HEALTH = 2000  # more than any generated hero can have

PLANNED_NEED = 33  # the health that a hero with the bargains should need, on average, on arriving at any floor
CLOSE_ENOUGH = 5
ADJUSTMENTS = 2

FEWEST_ROOMS = 1


class Certified(NamedTuple):
    tower: Quest
    chance: float
    odds: QuestOdds  # solved already
    kinds: list[str]  # of its floors


def build_quest(recipe: Recipe, floors: int = QUEST_FLOORS) -> Certified:
    if not 1 <= floors <= MOST_QUEST_FLOORS:
        raise Problem(N_("a generated quest has from 1 to {limit} floors"), limit=MOST_QUEST_FLOORS)
    dice = Dice(*recipe)
    while True:
        with suppress(TooBig):
            if quest := _Builder(recipe, floors, dice).quest():
                return quest


class _Builder:
    def __init__(self, recipe: Recipe, floors: int, dice: Dice) -> None:
        self._name = title_of(recipe.mode, recipe.source, recipe.difficulty)
        self._floors = floors
        self._levels = range(floors, 0, -1)
        self._dice = dice
        self._hero = HEROES[recipe.hero].build
        self._plan = TowerPlan(floors, self._hero, THEMES[recipe.theme], QUEST_DIFFICULTIES[recipe.difficulty], dice)
        self._legend = Legend(self._plan.tiles, self._plan.theme.force)
        self._descent = Descent(self._hero, self._legend.monsters, list(map(_offer, self._plan.floors)), MOST_HEALTH)
        self._work = Budget(MOST_WORK)

    def quest(self) -> Certified | None:
        """None if no starting health puts this tower in the band."""
        maps = [self._solved_floor(level) for level in self._levels][::-1]
        on_arrival = self._descent.above[0].table_for([self._hero])
        band = self._plan.difficulty.band
        health = _least_health(on_arrival, band.aim) + band.spare_health
        if min(1.0, on_arrival.chance_with(health)) > band.high:
            health -= 1
        chance = min(1.0, on_arrival.chance_with(health))
        if not band.low <= chance <= band.high:
            return None
        tower = self._tower(maps, self._hero._replace(health=health))
        kinds = [floor.kind for floor in self._plan.floors]
        return Certified(tower, chance, QuestOdds(tower, solved=self._descent.arrivals), kinds)

    def _tower(self, maps: Sequence[Rows], hero: Stats) -> Quest:
        used = symbols_in(maps)
        tiles = [tile for tile in self._plan.tiles if tile.symbol in used]
        has_bombs = any(stats.bombs for stats in [hero, *(tile.gain for tile in tiles)])
        theme = self._plan.theme
        return Quest(tuple(maps), self._floors, theme.weights, self._name, hero, Legend(tiles, theme.force), has_bombs)

    def _solved_floor(self, level: int) -> Rows:
        """If its work was underestimated, a smaller floor is tried. That is quicker than beginning the tower again."""
        spent = self._work.spent
        for times_smaller in 1, 4, 16:
            self._work.spent = spent
            with suppress(TooBig), self._descent.part_for(level, self._levels):
                with standing_at(0), Budget():
                    rows, stages = self._balanced_floor(level, times_smaller)
                self._descent.solve(level, stages, self._work)
                return rows
        raise TooBig(MOST_WORK)

    def _balanced_floor(self, level: int, times_smaller: int) -> tuple[Rows, Stages]:
        floor, stages = self._affordable_floor(level, times_smaller)
        builds = self._likely_builds(level, gear_below=level)
        for _ in range(ADJUSTMENTS):
            needs = needs_of(self._descent.weigh(level, stages, builds))
            excess = min(needs) + (max(needs) - min(needs)) * self._plan.difficulty.leniency // 100 - PLANNED_NEED
            if abs(excess) <= CLOSE_ENOUGH or not floor.adjust(excess):
                break
            stages = self._stages(level, floor)
        return floor.rows(), stages

    def _affordable_floor(self, level: int, times_smaller: int) -> tuple[Furnished, Stages]:
        """A floor that is too much work for the solver is drawn again, with a room fewer and a looser bound."""
        plan = self._plan.floors[level - 1]
        above = self._descent.above[level]
        builds = self._likely_builds(level + 1, gear_below=level)
        prizes = [*priced(plan.bargains, BARGAIN, builds, above, self._dice)]
        prizes += priced(plan.luxuries, LUXURY, builds, above, self._dice)
        _, hero = min(zip(needs_of(above.table_for(builds)), builds, strict=True))
        most_hands = hands_allowed(self._descent, level, self._work.spent, above.table_for(builds)) // times_smaller
        most_rooms = self._plan.difficulty.most_rooms
        while True:
            floor = Furnished(self._plan, plan, prizes, hero, most_rooms, self._dice)
            stages = self._stages(level, floor)
            if not stages.has_more_hands_than(most_hands):
                return floor, stages
            most_rooms = max(FEWEST_ROOMS, most_rooms - 1)
            most_hands += 1 + most_hands // 16

    def _stages(self, level: int, floor: Furnished) -> Stages:
        entrance = fresh_position(floor.rows(), self._hero, self._legend)
        return Stages(entrance, self._plan.theme.weights, self._descent.most_keyring(level), has_bombs=True)

    def _likely_builds(self, level: int, gear_below: int) -> list[Stats]:
        """On arriving at `level`: with the bargains below a level, some bombs spent, and each choice of relics."""
        builds = self._plan.builds(level - 1, self._plan.gains[gear_below - 1])
        return [build._replace(bombs=build.bombs - build.bombs * level // (self._floors + 1)) for build in builds]


def _offer(floor: FloorPlan) -> Offer:
    """Every way up from a shrine leads over a relic, and any floor has gates for all the bombs."""
    relics = [relic.gain for relic in floor.relics]
    return Offer([item.gain for item in floor.prizes], relics, breakable=MAX_NUMBER, must_take_a_relic=bool(relics))


def _least_health(on_arrival: Table, chance: float) -> int:
    """Rounding differs between machines, so a chance that only just falls short counts too."""
    enough = on_arrival.chances[0, 0, 1:] >= chance - 1e-9
    return int(on_arrival.healths[enough.argmax()])
