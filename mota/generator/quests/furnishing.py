"""Fills a floor's layout with gates and loot."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations_with_replacement

from mota.dice import Dice
from mota.engine.legend import CONTEST, KEYS, RANDOM_KEY
from mota.engine.numbers import Stats
from mota.engine.position import Cell, Rows
from mota.engine.tiles import Door, Gate, Ground, Item, Tile
from mota.generator.quests.layouts import Room, random_layout
from mota.generator.quests.plans import FloorPlan, TowerPlan
from mota.generator.quests.treasures import HEALING, HERB, POTION
from mota.generator.sketch import rows_of

FIXED_KEY_SHARE = 0.15

Prizes = Sequence[tuple[Item, int]]  # each with about the health that it should cost


class Furnished:
    def __init__(
        self, tower: TowerPlan, plan: FloorPlan, prizes: Prizes, hero: Stats, most_rooms: int, dice: Dice
    ) -> None:
        """Costs are reckoned for `hero`."""
        self._tower = tower
        self._plan = plan
        self._hero = hero
        self._dice = dice
        self._doors: list[Door] = []
        self._layout = random_layout(plan.kind, dice)
        self._healing: dict[Cell, Tile] = {}  # the places that can be adjusted
        self._stocked: list[Cell] = []  # those of them that keep at least a herb
        self._fill_rooms(prizes, most_rooms)
        self._fill_marks()
        self._last_gate: Gate = self._any_gate()

    def rows(self) -> Rows:
        self._put(list(self._healing), list(self._healing.values()))
        self._put(self._layout.cells("L"), [self._last_gate])
        return rows_of(self._layout.tiles)

    def adjust(self, health: int) -> bool:
        """Make the floor about that much cheaper, by its healing and then its last gate. False if nothing can."""
        before = self.rows()
        bare = [cell for cell in self._healing if cell not in self._stocked]
        places = [*self._dice.shuffled(self._stocked), *bare]
        # What is added goes behind gates first, and what is taken comes from the open first.
        for cell in places if health > 0 else reversed(places):
            wanted = self._healing[cell].gain.health + health
            choices: Sequence[Tile] = HEALING if cell in self._stocked else (Ground(), *HEALING)
            self._healing[cell] = min(choices, key=lambda tile: abs(tile.gain.health - wanted))
            health = wanted - self._healing[cell].gain.health
        wanted = self._cost([self._last_gate]) - health
        gates = self._last_gate, self._door(), *self._plan.monsters, self._tower.brute
        self._last_gate = min(gates, key=lambda gate: abs(self._cost([gate]) - wanted))
        return self.rows() != before

    def _fill_rooms(self, prizes: Prizes, most_rooms: int) -> None:
        """What must lie at a dead end comes first, and gets the rooms with the longest gates."""
        dice, layout = self._dice, self._layout
        uses: list[Callable[[Room], None]] = [partial(self._prize, item, price) for item, price in prizes]
        if self._plan.banners and not layout.cells("F"):
            uses.append(self._banner)
        rooms = sorted(dice.shuffled(layout.rooms), key=lambda room: (not room.is_dead_end, -len(room.gate)))
        for room in dice.shuffled(room for room in rooms[len(uses) :] if room.is_dead_end):
            if len(rooms) > most_rooms:
                rooms.remove(room)
                layout.wall_up(room)
        uses += dice.shuffled([self._pantry, self._pantry, self._keys, *[self._trap] * self._tower.difficulty.traps])
        uses += dice.shuffled([self._keys, self._pantry, self._pantry, self._pantry])
        for room, use in zip(rooms, uses, strict=False):
            use(room)

    def _prize(self, item: Item, price: int, room: Room) -> None:
        gates: list[Gate] = [self._door(), *self._plan.monsters]
        others = [run for count in range(len(room.gate)) for run in combinations_with_replacement(gates, count)]
        runs = [(first, *run) for first in (*gates, self._tower.brute) for run in others]
        run = min(self._dice.shuffled(runs), key=lambda run: abs(self._cost(run) - price) // 2)
        self._fill(room, [self._door() if isinstance(gate, Door) else gate for gate in run], [item])

    def _banner(self, room: Room) -> None:
        self._fill(room, [self._any_gate()], [self._tower.herald])

    def _keys(self, room: Room) -> None:
        gates = [self._any_gate()] if self._dice.chance(2 / 3) else [self._monster(), self._any_gate()]
        self._fill(room, gates, [RANDOM_KEY, *(self._key() for _ in gates[: len(room.gate)])])

    def _pantry(self, room: Room) -> None:
        self._fill(room, [self._any_gate() for _ in range(self._dice.between(1, 2))], [])
        first, second, third = room.shelf[:3]
        self._stock(first, self._dice.pick([HERB, POTION, POTION]))
        self._healing[second] = Ground()
        if self._dice.chance(0.3):
            self._put([third], [self._key()])

    def _trap(self, room: Room) -> None:
        """It gives a little less than it costs, so only a build that suits it can gain there."""
        gates = [self._plan.monsters[-1], self._any_gate()][: len(room.gate)]
        bait = [item for item in HEALING if item.gain.health < self._cost(gates)]
        self._fill(room, gates, [bait[-1] if bait else RANDOM_KEY])

    def _fill_marks(self) -> None:
        dice, layout = self._dice, self._layout
        in_the_hall = dice.shuffled(layout.cells("H"))
        banners = in_the_hall[:1] + dice.shuffled(layout.cells("F")) + in_the_hall[1:]
        for cell in [*layout.cells("!"), *banners[self._plan.banners :]]:
            self._stock(cell, POTION)
        self._healing |= dict.fromkeys(layout.cells("."), Ground())
        makers: dict[str, Callable[[], Tile]] = {
            "D": self._door,
            "M": self._monster,
            "X": self._any_gate,
            "E": lambda: self._tower.brute,
            "K": lambda: self._tower.guardian,
            "?": lambda: RANDOM_KEY,
            "&": iter(dice.shuffled(self._plan.relics)).__next__,
        }
        marked = [cell for cell, mark in layout.marks.items() if mark in makers]
        self._put(marked, [makers[layout.marks[cell]]() for cell in marked])
        self._put(banners, [self._tower.herald] * self._plan.banners)

    def _cost(self, gates: Sequence[Gate]) -> int:
        """The first door has an even chance of its key, and the others less."""
        force = self._tower.theme.force - self._hero.pry
        doors = sum(isinstance(gate, Door) for gate in gates)
        fights = sum(gate.toll(self._hero.strength) or 0 for gate in gates if not isinstance(gate, Door))
        return fights + force * (3 * doors - bool(doors)) // 4

    def _stock(self, cell: Cell, item: Item) -> None:
        self._healing[cell] = item
        self._stocked.append(cell)

    def _fill(self, room: Room, gates: Sequence[Tile], loot: Sequence[Tile]) -> None:
        self._put(room.gate, self._dice.shuffled(gates[: len(room.gate)]))
        self._put(room.shelf, loot)

    def _put(self, cells: Sequence[Cell], tiles: Sequence[Tile]) -> None:
        self._layout.tiles.update({cell: tile.symbol for cell, tile in zip(cells, tiles, strict=False)})

    def _door(self) -> Door:
        """Colours take turns, so that every key has a use."""
        self._doors = self._doors or self._dice.shuffled(CONTEST.doors)
        return self._doors.pop()

    def _monster(self) -> Gate:
        return self._dice.pick([*self._plan.monsters, self._plan.monsters[-1]])

    def _any_gate(self) -> Gate:
        return self._door() if self._dice.chance(0.5) else self._monster()

    def _key(self) -> Tile:
        return self._dice.pick(KEYS) if self._dice.chance(FIXED_KEY_SHARE) else RANDOM_KEY
