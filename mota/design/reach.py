"""Bounds on any play. What the hero could not reach even if nothing had to be paid for, nobody can reach.
And what is free for the weakest hero who can get to it is free for everybody.
"""

from collections.abc import Sequence
from functools import lru_cache, reduce, singledispatch
from heapq import heappop, heappush
from typing import NamedTuple

from mota.engine.legend import RANDOM_KEY, Legend
from mota.engine.numbers import NO_STATS, Stats, after_climbing
from mota.engine.position import Rows, fresh_position
from mota.engine.situation import at_the_entrance
from mota.engine.tiles import NO_KEYS, Colours, Gate, Key, Loot, Shop, together
from mota.engine.tower import Castle, Tower
from mota.progress import report_progress
from mota.solver.floor import Floor, Node, Nodes, has, members, set_of

_NO_WAY = 10**15  # the price of a gate that cannot be paid for


class Reach(NamedTuple):
    floor: Floor
    nodes: Nodes
    hero: Stats  # no play gives more of any number on this floor
    keys: Colours  # above 0 for each colour that can be had
    keys_below: Colours = NO_KEYS  # the same for the floors below, whose keys an author may expect here

    def can_pass(self, gate: Node) -> bool:
        tile = self.floor.tile_of(gate)
        return tile.effect(self.keys, self.hero).enters or (tile.is_breakable and self.hero.bombs > 0)

    def least_toll(self, gate: Node) -> int | None:
        """The health that it takes without a bomb. None if no health would do."""
        tile = self.floor.tile_of(gate)
        assert isinstance(tile, Gate)
        return 0 if tile.colour is not None and self.keys[tile.colour] else tile.toll(self.hero.strength)

    def cheapest_way_up(self) -> tuple[Node, ...]:
        """The gates on that way. It has as few impassable gates as any way can."""
        floor = self.floor
        waiting: list[tuple[int, Node, tuple[Node, ...]]] = [(0, next(members(floor.start)), ())]
        seen = floor.start
        while waiting:
            price, node, gates = heappop(waiting)
            if has(floor.by_stairs, node):
                return gates
            for near in members(floor.neighbours[node] & ~seen):
                if has(floor.gates, near):
                    heappush(waiting, (price + self._price(near), near, (*gates, near)))
                else:
                    heappush(waiting, (price, near, gates))
            seen |= floor.neighbours[node]
        return ()

    def _price(self, gate: Node) -> int:
        if not self.can_pass(gate):
            return _NO_WAY
        toll = self.least_toll(gate)
        return self.hero.health if toll is None else toll


@singledispatch
def reaches(tower: Tower) -> list[Reach]:
    """One for each level of a quest, or for each map of a tower of keys."""
    found = []
    hero = tower.hero
    keys_below = NO_KEYS
    levels = max(tower.attempt_levels(1)[-1], min(tower.floors, len(tower.maps)))
    for level in range(1, levels + 1):
        report_progress(0)  # it is quick beside a solve, but can be cancelled
        reach = _reach_on(_floor_of(tower.map_at(level), tower.legend), hero, tower.weights)
        found.append(reach._replace(keys_below=keys_below))
        hero = after_climbing(reach.hero)
        keys_below = together(keys_below, reach.keys)
    return found


@reaches.register
def _reaches_in_a_castle(castle: Castle) -> list[Reach]:
    """What is found on one floor helps on all the others, so it goes round until nothing more comes within reach."""
    start = at_the_entrance(castle)
    floors = [Floor(start.floor(level)) for level in range(1, castle.floors + 1)]
    tiles = [floor.origin.at(cell) for floor in floors for cell in floor.origin.cells((Loot, Gate))]
    all_gold = castle.hero.gold + sum(tile.gain.gold for tile in tiles)
    gains = [NO_STATS] * len(floors)
    bought = gains.copy()  # all that each floor's shops could sell, which is among its gains
    keys = NO_KEYS
    while True:
        found: list[Reach] = []
        before = gains.copy(), keys
        for index, floor in enumerate(floors):
            report_progress(0)
            arriving = reduce(Stats.plus, gains, castle.hero).minus(gains[index])
            reach = _reach_on(floor, arriving.plus(bought[index]), castle.weights, keys)
            if all(below.nodes & below.floor.by_stairs for below in found):
                loot = reach.hero.minus(arriving).minus(bought[index])
                bought[index] = _all_for_sale(reach, all_gold)
                gains[index] = loot.plus(bought[index])
                keys = min(reach.keys[0], 1), min(reach.keys[1], 1), min(reach.keys[2], 1)
            found.append(reach)
        if (gains, keys) == before:
            return found


def _all_for_sale(reach: Reach, gold: int) -> Stats:
    """If that much gold could be spent at each shop within reach."""
    floor = reach.floor
    tiles = (floor.origin.at(cell) for cell in floor.origin.cells(Shop) if floor.beside([cell]) & reach.nodes)
    wares = (Stats(*(each * (gold // shop.cost) for each in shop.gain)) for shop in tiles if isinstance(shop, Shop))
    return reduce(Stats.plus, wares, NO_STATS)


@lru_cache(maxsize=32)
def _floor_of(floor_map: Rows, legend: Legend) -> Floor:
    return Floor(fresh_position(floor_map, legend=legend))


def _reach_on(floor: Floor, arriving: Stats, weights: Colours, brought: Colours = NO_KEYS) -> Reach:
    """Whatever has been reached helps to pass the gates around it, and is never used up."""
    nodes = floor.start
    while True:
        loot = floor.loot_in(nodes)
        relics = [floor.tile_of(relic).gain for relic in members(nodes & floor.relics)]
        best_of_the_relics = Stats(*map(max, zip(NO_STATS, *relics, strict=True)))
        hero = reduce(Stats.plus, (tile.gain for tile in loot), arriving.plus(best_of_the_relics))
        keys = [tile for tile in loot if isinstance(tile, Key)] + [RANDOM_KEY] * bool(arriving.keyring)
        reach = Reach(floor, nodes, hero, reduce(together, (key.shares(weights) for key in keys), brought))
        passable = set_of(filter(reach.can_pass, members(floor.gates)))
        if (more := floor.spread(nodes, through=floor.rooms | passable)) == nodes:
            return reach
        nodes = more


def free_gates(tower: Tower, floors: Sequence[Floor]) -> dict[int, Nodes]:
    """By level, the doors and monsters that cost nothing even to the weakest hero, while all the banners stand."""
    free = {}
    arriving = tower.hero
    for level, floor in enumerate(floors, 1):
        report_progress(0)
        avoidable = _without_each_upgrade(floor)
        free[level] = 0
        for gate in members(floor.gates & ~floor.relics):
            tile = floor.tile_of(gate)
            assert isinstance(tile, Gate)
            if tile.toll(_weakest_at(1 << gate, arriving, avoidable).strength, floor.origin.banners) == 0:
                free[level] |= 1 << gate
        arriving = _weakest_at(floor.by_stairs, arriving, avoidable)
    return free


def _without_each_upgrade(floor: Floor) -> list[tuple[Stats, Nodes]]:
    """What each room adds to the hero's strength, and all that the hero can get to without entering it."""
    found = []
    for room in members(floor.stocked):
        gain = reduce(Stats.plus, (tile.gain for tile in floor.loot_in(1 << room)))
        if any(gain.strength):
            others = floor.everything & ~(1 << room)
            found.append((gain, floor.spread(floor.start & others, through=others)))
    return found


def _weakest_at(nodes: Nodes, arriving: Stats, avoidable: Sequence[tuple[Stats, Nodes]]) -> Stats:
    """A hero who picks up only what lies in the rooms that every way there leads through."""
    return reduce(Stats.plus, (gain for gain, without_it in avoidable if not without_it & nodes), arriving)
