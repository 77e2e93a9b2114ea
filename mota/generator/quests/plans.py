"""What each floor of a quest will hold. All of it is settled before any floor is drawn."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import reduce
from itertools import accumulate

from mota.dice import Dice
from mota.engine.numbers import POWERS, Stats
from mota.engine.tiles import Item, Monster, OwnTile, Relic
from mota.generator.difficulty import QUEST_FLOORS, QuestDifficulty
from mota.generator.quests import treasures
from mota.generator.quests.bestiary import Species, monster_of
from mota.generator.quests.themes import Theme
from mota.generator.quests.treasures import BOMB, SHIELD, SWORD

KINDS = "chambers", "ring", "corridors", "vault", "crossroads"  # beside the shrines' floors and the guardian's

# Where things lie in a tower of the usual height. Each multiplies the builds that the solver weighs above it.
SHRINE_LEVELS = (2, 3), (5, 6)
BOMB_LEVELS = (1, 2), (3, 4)
GEAR_LEVELS = (1,), (1, 2, 3), (3, 4), (3, 4), (4, 5), (5, 6)
STRETCHED_LEVELS = 2
FLOORS_FOR_A_SHRINE = 3
MOST_PRIZES = 2  # on a floor
RELICS_IN_A_SHRINE = 3

SPECIES_IN_A_TOWER = 7
SPECIES_ON_A_FLOOR = 3
PLAIN_HERO = Stats(attack=10, defence=4)  # monsters are made for this one, so that heroes differ against them
COST_AT_THE_BOTTOM = 11
COST_AT_THE_TOP = 25
LEAST_BLOW = 2  # of a plain hero who has left every sword


@dataclass
class FloorPlan:
    kind: str = ""
    relics: Sequence[Relic] = ()
    bargains: list[Item] = field(default_factory=list)  # to cost less than they will save
    luxuries: list[Item] = field(default_factory=list)  # to cost more
    banners: int = 0
    monsters: Sequence[Monster] = ()  # the newest last

    @property
    def prizes(self) -> list[Item]:
        return self.bargains + self.luxuries


class TowerPlan:
    def __init__(self, floors: int, hero: Stats, theme: Theme, difficulty: QuestDifficulty, dice: Dice) -> None:
        self.theme = theme
        self.difficulty = difficulty
        self.floors = [FloorPlan() for _ in range(floors)]
        self._hero = hero
        self._dice = dice
        self._place_shrines()
        self._choose_kinds()
        self._place_prizes()
        self._place_banners()
        # What the bargains below each floor add up to.
        self.gains = list(accumulate(self.floors[:-1], _with_bargains, initial=Stats()))
        monsters = self._cast_floors()
        self.brute = self._monster(theme.brute, "E", floors // 2, toughenings=1)
        self.herald = self._monster(theme.herald, "F", floors // 2, toughenings=0)
        self.guardian = self._monster(theme.guardian, "K", floors - 1)
        relics = [relic for floor in self.floors for relic in floor.relics]
        self.tiles: list[OwnTile] = [*monsters, self.brute, self.herald, self.guardian, *treasures.ITEMS, *relics]

    def _floor_at(self, usual_levels: Sequence[int]) -> int:
        """Counted from 0. A taller tower only stretches its lowest levels, or the solver would have too much to do."""
        level, floors = self._dice.pick(usual_levels), len(self.floors)
        if floors <= QUEST_FLOORS:
            return (level - 1) * floors // QUEST_FLOORS
        extra = floors - QUEST_FLOORS
        if level <= STRETCHED_LEVELS:
            extra = self._dice.between(0, extra * level // STRETCHED_LEVELS)
        return level - 1 + extra

    def _place_shrines(self) -> None:
        """No two relics of a shrine give the same number. None comes twice, or gives a power that the hero has."""
        taken = [relic for relic in treasures.RELICS if {*relic.gain.given} & {*self._hero.given} & {*POWERS}]
        shrines = zip(SHRINE_LEVELS, (treasures.FOR_THE_FIRST_SHRINE, treasures.FOR_THE_SECOND_SHRINE), strict=True)
        for levels, own in list(shrines)[: len(self.floors) // FLOORS_FOR_A_SHRINE]:
            pool = [relic for relic in (*treasures.FOR_EITHER_SHRINE, *own) if relic not in taken]
            by_number = {relic.gain.given: relic for relic in self._dice.shuffled(pool)}
            floor = self.floors[self._floor_at(levels)]
            floor.kind = "shrine"
            floor.relics = [*by_number.values()][:RELICS_IN_A_SHRINE]
            taken += floor.relics

    def _choose_kinds(self) -> None:
        """The theme's usual kind, and then every kind but one, before any comes again."""
        self.floors[-1].kind = "guardian"
        kinds: list[str] = []
        for floor in self._dice.shuffled(floor for floor in self.floors if not floor.kind):
            if not kinds:
                others = self._dice.shuffled(kind for kind in KINDS if kind != self.theme.usual_floor)
                kinds = [self.theme.usual_floor, *others[:-1], self._dice.pick([self.theme.usual_floor, others[-1]])]
            floor.kind = kinds.pop(0)

    def _place_prizes(self) -> None:
        dice = self._dice
        count = len(GEAR_LEVELS)
        gear = [item for _ in range(count // 2) for item in dice.shuffled([SWORD, SHIELD])]
        dear = dice.shuffled(range(1, count))[: self.difficulty.dear_gear]
        prizes: list[tuple[Item, Sequence[int], bool]] = [(BOMB, where, False) for where in BOMB_LEVELS]
        prizes += [(gear[number], where, number in dear) for number, where in enumerate(GEAR_LEVELS)]
        for item, where, is_dear in prizes:
            with_room = (floor for floor in self.floors[self._floor_at(where) : -1] if len(floor.prizes) < MOST_PRIZES)
            if floor := next(with_room, None):
                (floor.luxuries if is_dear else floor.bargains).append(item)

    def _place_banners(self) -> None:
        count = max(0, self.theme.banner_floors + self.difficulty.banner_floors) * len(self.floors) // QUEST_FLOORS
        for floor in self._dice.shuffled(self.floors[1:-1])[:count]:
            floor.banners = 1
        self.floors[-1].banners = self.difficulty.banners

    def _cast_floors(self) -> list[Monster]:
        """The first floor has two kinds, and the others come in one by one, the lighter ones sooner as a rule."""
        dice, theme = self._dice, self.theme
        allowed = [each for each in theme.monsters if self.difficulty.has_all_traits or {*each.traits} <= {theme.trait}]
        chosen = sorted(dice.shuffled(allowed), key=lambda each: theme.trait not in each.traits)[:SPECIES_IN_A_TOWER]
        waiting = sorted(chosen, key=lambda each: each.heft + dice.between(0, 50))
        met: list[Monster] = []
        for index, floor in enumerate(self.floors):
            due = 2 + index * (len(chosen) - 1) // max(len(self.floors) - 1, len(chosen) - 1)
            while waiting and len(met) < due:
                met.append(self._monster(waiting.pop(0), str(len(met) + 1), index))
            floor.monsters = met[-SPECIES_ON_A_FLOOR:]
        return met

    def _monster(self, species: Species, symbol: str, index: int, toughenings: int = 2) -> Monster:
        """While the best build against it would pay less than a third of its cost, it is made tougher."""
        gain = self.gains[index]
        cost = COST_AT_THE_BOTTOM + (COST_AT_THE_TOP - COST_AT_THE_BOTTOM) * index // max(1, len(self.floors) - 1)
        blow = max(self.theme.blow + self._dice.between(0, 1), gain.attack + LEAST_BLOW)
        builds = self.builds(index, self.gains[min(index + 1, len(self.floors) - 1)])  # with that floor's own gear
        too_cheap = cost * species.heft // 100 // 3
        for _ in range(1 + toughenings):
            monster = monster_of(species, symbol, cost, PLAIN_HERO.plus(gain), blow, self._dice)
            least = min(monster.toll(build.strength) or 0 for build in builds)
            if least >= too_cheap:
                break
            species = species._replace(strikes=species.strikes + (least == 0))
            cost += cost // 5
        return monster

    def builds(self, index: int, gain: Stats) -> list[Stats]:
        """The hero with that gain, and with each choice of relics from the shrines below that floor."""
        builds = [self._hero.plus(gain)]
        for floor in self.floors[:index]:
            builds = [build.plus(relic.gain.build) for build in builds for relic in floor.relics] or builds
        return list(dict.fromkeys(builds))


def _with_bargains(gain: Stats, floor: FloorPlan) -> Stats:
    return reduce(Stats.plus, (item.gain for item in floor.bargains), gain)
