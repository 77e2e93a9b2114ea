"""Works out the exact chance that best play wins a whole quest, from any position.

The floors are solved from the top down. Solving a floor gives the chances on arriving there, for every health and for
every build that the hero can bring from below. The next floor down needs nothing else, so the floor's other tables are
thrown away. When the hero comes to play a floor, it is solved again for that one build, and then its tables are kept.
"""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from functools import cached_property, reduce
from itertools import chain

from mota.engine.numbers import Stats, after_climbing
from mota.engine.position import Rows
from mota.engine.situation import Situation
from mota.engine.tiles import Ground, Item, Monster, Relic
from mota.engine.tower import Tower
from mota.problems import Problem
from mota.progress import as_part, standing_at
from mota.solver.budget import STATE_LIMIT, Budget, solving_level, spend
from mota.solver.by_health import ByHealth
from mota.solver.floor import Floor, members, require_modelled
from mota.solver.quest.bets import contents_of
from mota.solver.quest.builds import Arrival, Builds, NextFloor, Offer, Summit, in_batches, limits_of
from mota.solver.quest.chances import Table, stacked
from mota.solver.quest.floor_odds import FloorOdds, Option
from mota.solver.quest.layers import offer_of
from mota.solver.quest.stages import MODELLED, Stages

# A whole tower may take this many times the usual limit on work. Each batch of builds on a floor still has to keep to
# the usual limit, which bounds the memory.
FLOORS_WORTH_OF_BUDGET = 5
_STEPS_PER_CELL = 8
HEADROOM = 20  # the tables go on for this much health above the most that the hero could ever have


class Descent:
    """Solves a tower one floor at a time, from the top down.

    The generator uses it too, and draws each floor just before it is solved.
    """

    def __init__(self, hero: Stats, monsters: Sequence[Monster], offers: Sequence[Offer], most_health: int) -> None:
        """`offers` has one entry for each floor, from the first floor up."""
        self.most_health = most_health
        self.above: dict[int, NextFloor] = {len(offers): Summit()}  # for each level, the chances after climbing from it
        self._rules = Builds(limits_of(monsters, breakable=sum(offer.breakable for offer in offers)))
        self.builds = {1: [self._rules.capped(hero.build)]}  # for each level, the builds that can arrive on it
        for level, offer in enumerate(offers[:-1], 1):
            with solving_level(level + 1):
                self.builds[level + 1] = self._rules.after(self.builds[level], offer)

    @property
    def arrivals(self) -> dict[int, Arrival]:
        """The chances on arriving at each solved floor. As in `above`, the key is the level below that floor."""
        return {level: above for level, above in self.above.items() if isinstance(above, Arrival)}

    def most_keyring(self, level: int) -> int:
        return max(build.keyring for build in self.builds[level])

    def weigh(self, level: int, stages: Stages, builds: Sequence[Stats]) -> Table:
        """Returns the chances of these builds on arriving at the level. The level above must have been solved."""
        layers = FloorOdds(stages, builds, self.above[level], self.most_health).on_arrival()
        return layers._replace(chances=layers.chances[:, : len(builds)])

    def solve(self, level: int, stages: Stages, whole: Budget, repeats: int = 0) -> None:
        """Solves the level for every build that can arrive on it, and charges the work to the tower's budget, `whole`.

        `repeats` is the number of floors that have the same map and are still to be solved.
        """
        batches = in_batches(self.builds[level])
        tables = []
        for done, batch in enumerate(batches):
            with as_part(done, done + 1, of=len(batches)), Budget(whole.limit // FLOORS_WORTH_OF_BUDGET) as budget:
                tables.append(self.weigh(level, stages, batch))
            whole.spend(budget.spent)
            # Each repeat of the map will cost at least as much as one build did here. If that alone is too much, raise
            # TooBig now, and not after all that work.
            Budget(whole.limit).spend(repeats * budget.spent // len(batch))
        self.above[level - 1] = Arrival(self._rules, list(chain(*batches)), stacked(tables))

    def part_for(self, level: int, levels: range) -> AbstractContextManager[None]:
        """Returns that level's part of the progress through `levels`. A level with more builds gets a larger part."""
        builds = [len(self.builds[each]) for each in levels]
        done = sum(builds[: levels.index(level)])
        return as_part(done, done + len(self.builds[level]), of=sum(builds))


class QuestOdds:
    def __init__(self, tower: Tower, limit: int = STATE_LIMIT, solved: dict[int, Arrival] | None = None) -> None:
        """`solved` spares the work of solving again. It is the `arrivals` of the generator, or of an earlier game."""
        self._tower = tower
        self._limit = limit
        self._solved = solved or {}
        self._offers: list[Offer] = []
        self._stages: dict[tuple[Rows, int], Stages] = {}
        self._playing: dict[tuple[int, Stats, bool], FloorOdds] = {}

    @property
    def arrivals(self) -> dict[int, Arrival]:
        return self._descent.arrivals

    def chance(self, situation: Situation) -> float:
        """Returns the chance that best play wins the quest from there."""
        table, layer = self._table_at(situation)
        return min(1.0, table.chance_with(situation.position.hero.health, layer))

    def by_health(self, situation: Situation) -> ByHealth:
        table, layer = self._table_at(situation)
        hero = situation.position.hero
        # The tables end at `most_health`. So they are right only while the hero's health, plus all the healing that is
        # left, is at most that. The answer stops at the highest such health.
        healed = _most_health(hero, [self._offer_left(situation), *self._offers[situation.level :]])
        known_to = hero.health + self._descent.most_health - healed
        steps = int(table.healths.searchsorted(known_to, "right"))
        chances = table.chances[0, layer, 1 : steps + 1].clip(max=1)
        return ByHealth(tuple(table.healths[:steps].tolist()), tuple(chances.tolist()), known_to)

    def _table_at(self, situation: Situation) -> tuple[Table, int]:
        """Returns the table of the hand that the hero holds, and the hero's layer in it."""
        odds, layer = self._floor_odds(situation, for_the_top=True)
        with solving_level(situation.level), Budget(self._limit):
            return odds.table(situation.position, situation.keys_to_draw), layer

    def _offer_left(self, situation: Situation) -> Offer:
        """Returns the items and relics that the hero has not taken from this floor yet."""
        floor = self.floor(situation.level)
        position = situation.position
        items = floor.loose_loot(position, floor.useful)
        relics = [position.at(floor.entry[node]) for node in members(floor.useful & floor.relics)]
        return Offer([item.gain for item in items], [relic.gain for relic in relics])

    def options(self, situation: Situation, for_the_top: bool) -> list[Option]:
        """Returns the bets that the hero can make now, each with its chance.

        With `for_the_top`, that is the chance of winning the quest. Without it, it is the chance of leaving this floor.
        """
        odds, layer = self._floor_odds(situation, for_the_top)
        with solving_level(situation.level), Budget(self._limit):
            return odds.options(situation.position, layer)

    def floor_odds(self, level: int, builds: Sequence[Stats]) -> FloorOdds:
        """Returns the odds of one floor, for heroes who arrive on it with any of these builds.

        The floors above are solved now. This floor is solved when its odds are asked for, on the caller's budget.
        """
        descent = self._solved_above(level)
        stages = self._stages_of(level, max(build.keyring for build in builds))
        return FloorOdds(stages, builds, descent.above[level], descent.most_health)

    def floor(self, level: int) -> Floor:
        return self._stages_of(level, keyring=0).floor

    def _stages_of(self, level: int, keyring: int) -> Stages:
        tower = self._tower
        floor_map = tower.map_at(level)
        if (floor_map, keyring) not in self._stages:
            with solving_level(level):
                spend(steps=_STEPS_PER_CELL * len(floor_map) * len(floor_map[0]))
            self._stages[floor_map, keyring] = Stages(tower.entrance(level), tower.weights, keyring, tower.has_bombs)
        return self._stages[floor_map, keyring]

    def _floor_odds(self, situation: Situation, for_the_top: bool) -> tuple[FloorOdds, int]:
        """Returns the odds of the floor that is being played, and the number of the hero's layer in them.

        The odds are kept for later questions, until a floor that is more than one level away has to be solved.
        """
        level, position = situation.level, situation.position
        require_modelled(position, MODELLED)
        descent = self._solved_above(level)
        if position.hero.health > descent.most_health:
            raise Problem("no play in this tower gives the hero that much health")
        build = self._build_on_arrival(situation)
        if (level, build, for_the_top) not in self._playing:
            self._playing = {asked: odds for asked, odds in self._playing.items() if abs(asked[0] - level) <= 1}
            next_floor = descent.above[level] if for_the_top else Summit()
            odds = FloorOdds(self._stages_of(level, build.keyring), [build], next_floor, descent.most_health)
            self._playing |= {(level, each, for_the_top): odds for each in odds.layers.builds}
        odds = self._playing[level, build, for_the_top]
        return odds, odds.layers.layer_of[build]

    def _build_on_arrival(self, situation: Situation) -> Stats:
        """Returns the build of the hero's layer: the build on arriving at this floor, minus the bombs spent since."""
        entrance = self.floor(situation.level).origin
        position = situation.position
        taken = [entrance.at(cell) for cell in entrance.cells((Item, Relic)) if position.holds(cell, Ground)]
        return position.hero.minus(contents_of(taken).gain).build

    @cached_property
    def _descent(self) -> Descent:
        """Looks at what every floor offers, and prepares a descent with the builds and the health that this allows."""
        tower = self._tower
        with standing_at(0), Budget(self._limit):
            self._offers = [offer_of(self.floor(level)) for level in range(1, tower.floors + 1)]
            most_health = _most_health(tower.hero, self._offers) + HEADROOM
            descent = Descent(tower.hero, tower.legend.monsters, self._offers, most_health)
        descent.above |= self._solved
        return descent

    def _solved_above(self, level: int) -> Descent:
        """Returns the descent, after solving any floors above `level` that it has not solved yet."""
        descent = self._descent
        whole = Budget(FLOORS_WORTH_OF_BUDGET * self._limit)
        levels = range(min(descent.above), level, -1)
        for each in levels:
            repeats = sum(self._tower.map_at(below) is self._tower.map_at(each) for below in range(level + 1, each))
            with solving_level(each), descent.part_for(each, levels):
                with standing_at(0), Budget(self._limit):
                    stages = self._stages_of(each, descent.most_keyring(each))
                descent.solve(each, stages, whole, repeats)
        return descent


def _most_health(hero: Stats, offers: Sequence[Offer]) -> int:
    """Returns a health that the hero cannot exceed. It supposes that the hero takes everything and pays nothing."""
    for offer in offers:
        hero = after_climbing(reduce(Stats.plus, [*offer.items, *offer.relics], hero))
    return hero.health
