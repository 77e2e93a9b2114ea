"""Fills a floor's halls with gates and loot."""

from collections.abc import Sequence

from mota.dice import Dice
from mota.engine.legend import CONTEST, EMPTY, KEYS, RANDOM_KEY
from mota.engine.numbers import Stats
from mota.engine.position import Cell, Rows
from mota.engine.tiles import Item, Monster, Tile
from mota.generator.quests.cast import HEALING, HERB, POTION
from mota.generator.quests.halls import sketch_halls
from mota.generator.sketch import Site

FIXED_KEY_SHARE = 0.15


class Furnished:
    def __init__(
        self, monsters: Sequence[Monster], gear: Sequence[Item], guardian: Monster | None, strongest: Stats, dice: Dice
    ) -> None:
        """`monsters` are this floor's, the newest last. No hero on this floor is stronger than `strongest`."""
        self._dice = dice
        self._monsters = monsters
        self._doors: list[Tile] = []
        self._sketch, dead_ends, last_gate = sketch_halls(dice)
        hall, *chambers = self._sketch.sites
        trap = self._sketch.sites[dice.pick(dead_ends)]
        others = dice.shuffled(site for site in chambers if site is not trap)
        self._pantries = [hall, *others[len(gear) + 2 :]]

        self._put([last_gate], [guardian or self._door()])
        by_keys, *by_force_of_arms = self._sketch.exit_gates
        self._put(by_keys, [self._door(), self._door()])
        for gate in by_force_of_arms:
            self._put(gate, [monsters[-1], self._monster()])
        self._put(hall.shelf, [RANDOM_KEY, RANDOM_KEY])
        self._lay_trap(trap, strongest)
        for site, item in zip(others, gear, strict=False):
            self._fill(site, [monsters[-1], self._any_gate()], [item])
        for site in others[len(gear) : len(gear) + 2]:
            self._fill(site, [self._any_gate(), self._monster()], [RANDOM_KEY, *(self._key() for _ in site.gate)])
        for site in self._pantries[1:]:
            extra = [self._key()] if dice.chance(0.3) else []
            self._fill(site, [self._any_gate(), self._any_gate()], [dice.pick([HERB, POTION, POTION]), *extra])

    def rows(self) -> Rows:
        return self._sketch.rows()

    def adjust(self, health: int) -> bool:
        """Add or take about that much healing. False if there is no way to."""
        tiles = self._sketch.tiles
        shelves = [cell for site in self._pantries for cell in site.shelf]
        healing = {item.symbol: item.gain.health for item in HEALING} | {EMPTY: 0}
        stocked = [cell for cell in shelves if tiles[cell] != EMPTY and tiles[cell] in healing]
        # A chamber keeps at least a herb, and the hall is the last place for more.
        free = [next((cell for cell in site.shelf if tiles[cell] == EMPTY), None) for site in self._pantries[::-1]]
        changes = [
            (cell, symbol)
            for cell in [*self._dice.shuffled(stocked), *filter(None, free)]
            for symbol in healing
            if symbol != EMPTY
        ]
        cell, symbol = min(changes, key=lambda change: abs(healing[change[1]] - healing[tiles[change[0]]] - health))
        is_change = tiles[cell] != symbol
        tiles[cell] = symbol
        return is_change

    def _lay_trap(self, site: Site, hero: Stats) -> None:
        """It costs more health than it gives back, to anybody, and its door takes a key and gives none."""
        gates = [self._monsters[-1], self._dice.pick([self._monsters[-1], self._door()])][: len(site.gate)]
        cost = sum(gate.toll(hero) or 0 for gate in gates if isinstance(gate, Monster))
        bait = [item for item in HEALING if item.gain.health < cost]
        if bait:
            self._fill(site, gates, [bait[-1]])
        else:
            # A key for a key, and a fight on top if there is room for one.
            self._fill(site, [self._door(), self._monsters[-1]], [RANDOM_KEY])

    def _fill(self, site: Site, gates: Sequence[Tile], loot: Sequence[Tile]) -> None:
        self._put(site.gate, self._dice.shuffled(gates[: len(site.gate)]))
        self._put(site.shelf, loot)

    def _put(self, cells: Sequence[Cell], tiles: Sequence[Tile]) -> None:
        self._sketch.tiles.update({cell: tile.symbol for cell, tile in zip(cells, tiles, strict=False)})

    def _door(self) -> Tile:
        """Colours take turns, so that every key has a use."""
        self._doors = self._doors or self._dice.shuffled(CONTEST.doors)
        return self._doors.pop()

    def _monster(self) -> Tile:
        return self._dice.pick(self._monsters[:-1])

    def _any_gate(self) -> Tile:
        return self._door() if self._dice.chance(0.5) else self._dice.pick(self._monsters)

    def _key(self) -> Tile:
        return self._dice.pick(KEYS) if self._dice.chance(FIXED_KEY_SHARE) else RANDOM_KEY
