"""Two players that a castle is measured by. The generator knows neither."""

from heapq import heappop, heappush
from statistics import median_high

import numpy as np

from mota.coach.playthrough import Playthrough
from mota.engine.position import symbols_in
from mota.engine.routes import beside
from mota.engine.situation import Situation, at_the_entrance
from mota.engine.tiles import NO_KEYS, Door, Gate, Monster, Shop, Stairs, Wall
from mota.engine.tower import TowerWithoutLuck
from mota.engine.walks import ways
from mota.play.travel import way_to_a_prize
from mota.solver.finish.journey import Leg
from mota.solver.finish.maze import AT_THE_STAIRS, BOUGHT, GOLD, HEALTH, KEYS
from mota.solver.finish.moves import but_for_health
from mota.solver.finish.sweep import _best_of_each
from mota.solver.steps import Step

BEYOND_PRICE = 10**6
LEAST_FOR_A_KEY = 20


def simple_game(tower):
    """Of a player who takes whatever pays best now, on any floor, and goes on toward the top when nothing pays."""
    game = Playthrough(at_the_entrance(tower))
    while not game.health and (near := list(ways(game.last))):
        values = _Values(game.last, highest=max(way.level for way in near))
        pays, steps = max(filter(None, map(values.plan_at, near)), default=(0, []))
        if pays <= 0 and game.take(values.step_on_the_way_up()):
            continue
        if not (steps and all(map(game.take, steps))):
            break
    return game


class _Values:
    """Strength is worth half of what it would save on the floors seen so far and the next. A key is worth a fight."""

    def __init__(self, situation, highest):
        self._situation = situation
        self._highest = highest
        self._hero = situation.position.hero
        tower = situation.tower
        floors = [situation.floor(level) for level in range(1, min(highest + 1, tower.floors) + 1)]
        self._monsters = [floor.at(cell) for floor in floors for cell in floor.cells(Monster)]
        fresh = tower.entrance(highest)
        tolls = [self._toll(fresh.at(cell), self._hero) for cell in fresh.cells(Monster)]
        self._key = max(LEAST_FOR_A_KEY, median_high(tolls or [0]))
        self._savings = {}

    def _toll(self, gate, hero):
        """A monster that would kill counts as costing all the health."""
        toll = gate.toll(hero.strength)
        return self._hero.health if toll is None else min(toll, self._hero.health)

    def _of_gain(self, gain):
        if gain not in self._savings:
            stronger = self._hero.plus(gain)
            saved = sum(self._toll(each, self._hero) - self._toll(each, stronger) for each in self._monsters)
            self._savings[gain] = saved // 2
        return gain.health + self._savings[gain]

    def _of_tile(self, tile):
        """The rarer a key, the more it is worth. A door takes that away."""
        shops = self._situation.tower.legend.shops
        for_gold = (tile.gain.gold * self._of_gain(shop.gain) // shop.price(self._hero.bought) for shop in shops)
        for_a_key = 0 if tile.colour is None else self._key * (1 + tile.colour)
        return (
            self._of_gain(tile.gain) + max(for_gold, default=0) + (-for_a_key if isinstance(tile, Door) else for_a_key)
        )

    def step_on_the_way_up(self):
        """The first on the cheapest way to the stairs of the highest floor."""
        floor = self._situation.floor(self._highest)
        queue = [(0, floor.player, [])]
        seen = set()
        while not floor.holds((nearest := heappop(queue))[1], Stairs):
            price, cell, gates = nearest
            for near in set(beside(cell)) - seen:
                seen.add(near)
                tile = floor.at(near)
                if isinstance(tile, Gate):
                    toll = -self._of_tile(tile) if isinstance(tile, Door) else self._toll(tile, self._hero)
                    toll = toll if floor.effect(near).enters else BEYOND_PRICE
                    heappush(queue, (price + toll, near, [*gates, near]))
                elif not isinstance(tile, Wall | Shop):
                    heappush(queue, (price, near, gates))
        return next((Step(self._highest, floor.tile(cell), cell) for cell in nearest[2]), Step(self._highest, "@"))

    def plan_at(self, way):
        """What it pays to go on from there to the nearest prize, and the steps. None if that cannot be paid for."""
        floor, tile = way.floor, way.tile
        if not floor.effect(way.cell).enters or isinstance(tile, Stairs):
            return None
        if isinstance(tile, Shop):
            return BEYOND_PRICE + self._of_gain(tile.gain), [Step(way.level, tile.symbol)]
        gates, prizes = way_to_a_prize(way.beside, way.cell)
        gates = gates or [way.cell]
        after = floor
        for cell in gates:
            if not after.effect(cell).enters:
                return None
            after = after.opened(cell)
        passed, found = ([floor.at(cell) for cell in cells] for cells in (gates, prizes))
        pays = sum(
            self._of_tile(each) for each in (*passed, *found) if each in passed or not isinstance(each, Shop | Monster)
        )
        pays -= sum(floor.toll(each) for each in passed if isinstance(each, Monster))
        pays += BEYOND_PRICE * any(isinstance(each, Shop) for each in found)
        pays += self._key * any(each.is_banner for each in (tile, *found))
        return pays, [Step(way.level, floor.tile(cell), cell) for cell in gates]


def best_without_going_down(tower):
    """The best finish of a player who never goes downstairs, or 0.

    It is exact. Floor by floor, it plays every move with every hero, and carries the keys and the gold up.
    """
    maps = tuple(tuple(row.replace("<", "P") for row in rows) for rows in tower.maps)
    one_way = tuple.__new__(TowerWithoutLuck, (maps, *tower[1:]))
    carried = np.array([[*tower.hero, *NO_KEYS]], np.int64)
    for level in range(1, tower.floors + 1):
        above = symbols_in(maps[level:])
        has_a_shop_above = any(shop.symbol in above for shop in tower.legend.shops)
        carried = _leavers(Leg(Situation(one_way, level, one_way.entrance(level))), carried, has_a_shop_above)
        if not len(carried):
            return 0
        carried[:, KEYS] = np.minimum(carried[:, KEYS], [above.count(door) for door in "RGB"])
        carried[:, [GOLD, BOUGHT]] *= has_a_shop_above
        carried = _unsurpassed(carried)
    return int(carried[:, HEALTH].max())


def _leavers(leg, arriving, wants_gold):
    moves = leg.moves
    moves._midway[moves._gives_gold & wants_gold] = 0  # or a fight for gold alone would be left out
    free_fights_first = np.zeros(len(leg.maze.gates), np.int64)
    rows = np.tile(leg.maze.loot[0], (len(arriving), 1))
    rows[:, : KEYS.stop] += arriving
    heroes = moves.at_the_start(rows)
    leavers = arriving[:0]
    while len(heroes.rows):
        leavers = _healthiest(np.vstack([leavers, heroes.rows[heroes.rows[:, AT_THE_STAIRS] > 0, : KEYS.stop]]))
        options = moves.options(heroes, free_fights_first, on_credit=False)
        heroes = moves.after(
            heroes, options.only(_best_of_each(options.fingerprints + options.midway, options.healths))
        )
    return leavers


def _healthiest(heroes):
    return heroes[_best_of_each(but_for_health(heroes), heroes[:, HEALTH])]


def _unsurpassed(heroes):
    """A hero who has bought less is no worse off, since the column of gold leaves the rise in prices out."""
    heroes = _healthiest(heroes)
    merits = heroes.copy()
    merits[:, BOUGHT] *= -1
    order = np.lexsort(-merits.T[::-1])
    merits = merits[order].T[np.ptp(merits, axis=0) > 0].astype(np.int32)
    kept = []
    while len(order):
        kept.append(order[0])
        is_better = (merits > merits[:, :1]).any(axis=0)
        order, merits = order[is_better], merits[:, is_better]
    return heroes[kept]
