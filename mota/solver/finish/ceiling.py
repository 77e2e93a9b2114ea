"""A ceiling on a hero's finish: no way to go on can end with more health.

It supposes that the hero gets all the strength that is still to be had before the next fight, and sums the hopeful
tree. Keys and bombs, which are called passes, get a price in health. The hero is credited with those that are held or
still to be found, and is charged for each that a gate takes. Any prices give a true ceiling, because nobody spends more
passes than they find. The fair prices are those that give the lowest sum. At those, the passes just go round.
"""

from collections.abc import Callable

import numpy as np

from mota.solver.finish.maze import BOUGHT, GOLD, HEALTH, PASSES, STRENGTH, Flags, Ints, Maze
from mota.solver.finish.moves import Moves
from mota.solver.finish.trees import Tree

DEAREST = 2**40  # a gate that costs more is counted as costing this, so that no sum overflows
# In sixteenths of a usual price.
_PRICE_STEPS = np.array([0, 1, 2, 3, 4, 6, 8, 11, 16, 22, 32, 45, 64, 90, 128, 256], np.int64)


class Passes:
    def __init__(self, moves: Moves) -> None:
        tiles = [kind.tile for kind in moves.maze.kinds]
        by_key = ([tile.colour == colour for tile in tiles] for colour in range(len(PASSES) - 1))
        by_bomb = [moves.has_bombs and tile.is_breakable for tile in tiles]
        self.pay_for = np.array([*by_key, by_bomb], bool)  # [pass, kind]

    def or_health(self, costs: Ints, prices: Ints) -> Ints:
        """Returns the cheaper way to pay, as [kind, n]. `costs` is [kind, n] and `prices` [pass, n]; n may be 1."""
        by_pass = np.where(self.pay_for[:, :, None], prices[:, None, :], DEAREST).min(axis=0)
        cheaper: Ints = np.minimum(costs, by_pass)
        return cheaper

    def fair_prices(self, row: Ints, worths: Callable[[Ints], Ints], usual: int) -> Ints:
        """They are for a hero in room 0. `worths` takes [pass, n], and sums the tree at each of those price lists."""
        steps = _PRICE_STEPS * usual // 16
        prices = np.zeros(len(PASSES), np.int64)
        used = np.flatnonzero(self.pay_for.any(axis=1)).tolist()
        for each in used * min(2, len(used)):
            tried = np.tile(prices[:, None], len(steps))
            tried[each] = steps
            prices[each] = steps[(worths(tried) + row[PASSES] @ tried).argmin()]
        return prices


class Ceiling:
    def __init__(self, moves: Moves, tree: Tree, rows: Ints) -> None:
        """`rows` are those of the heroes in room 0."""
        self._moves = moves
        self.tree = tree
        self._passes = Passes(moves)
        maze = moves.maze
        self._stocked = np.flatnonzero(maze.loot[:, [*STRENGTH, GOLD]].any(axis=1))
        self._columns = [column for column in (*STRENGTH, GOLD) if maze.loot[:, column].any()]
        self._best_wares = maze.wares.max(axis=0, initial=0)
        # Charging less than a toll leaves the ceiling true. This is enough to bring it below 0.
        self._dearest = min(DEAREST, 4 * int(rows[:, HEALTH].max() + maze.loot[:, HEALTH].sum()))
        entered = moves.at_the_start(rows).entered
        self.least_tolls = moves.tolls.of_each(self._at_best(rows, entered)[0]).min(axis=1)
        healing, passes = maze.loot[tree.rooms, HEALTH, None], maze.loot[tree.rooms][:, PASSES]

        def worths(prices: Ints) -> Ints:
            return tree.worth(healing + passes @ prices - self._fees(self.least_tolls[:, None], prices), entered[:, :1])

        usual = max(int(healing.max()), maze.health_for_a_gate)
        self._prices = self._passes.fair_prices(rows[0], worths, usual)[:, None]
        self._loot = healing + passes @ self._prices
        self._best_purchase = int((maze.wares[:, HEALTH, None] + maze.wares[:, PASSES] @ self._prices).max(initial=0))

    def _fees(self, tolls: Ints, prices: Ints) -> Ints:
        return self.tree.fees(self._passes.or_health(np.minimum(tolls, self._dearest), prices))

    def _at_best(self, rows: Ints, entered: Flags) -> tuple[Ints, Ints]:
        """Returns the rows with all the strength that is left and no banner standing, and the purchases left."""
        maze = self._moves.maze
        rows = rows.copy()
        ahead = ~entered[self._stocked]
        for column in self._columns:
            rows[:, column] += (ahead * maze.loot[self._stocked, column, None]).sum(axis=0)
        rows[:, maze.banner_columns] = 0
        purchases = most_purchases(maze, rows)
        if maze.shops:
            rows[:, STRENGTH] += purchases[:, None] * self._best_wares[STRENGTH]
        return rows, purchases

    def of(self, rows: Ints, entered: Flags) -> Ints:
        at_best, purchases = self._at_best(rows, entered)
        tolls, strengths = self._moves.tolls.of(at_best)
        own = self.tree.narrowed(self._loot - self._fees(tolls, self._prices))
        ahead = self.tree.worth(own if own.shape[1] == 1 else own.take(strengths, axis=1), entered)
        in_hand = rows[:, HEALTH] + rows[:, PASSES] @ self._prices[:, 0]
        ceilings: Ints = in_hand + purchases * self._best_purchase + ahead
        return ceilings


def most_purchases(maze: Maze, rows: Ints) -> Ints:
    """Returns how many the heroes could make with their gold, at the cheapest shop."""
    if not maze.shops:
        return np.zeros(len(rows), np.int64)
    gold = maze.gold_of(rows)
    price = min(shop.cost for shop in maze.shops) + maze.rise * rows[:, BOUGHT]
    if not maze.rise:
        return gold // price
    # n purchases cost n * price + rise * n * (n - 1) / 2. The root of that may be rounded either way, so it is checked.
    slope = 2.0 * price - maze.rise
    roots = np.rint((np.sqrt(slope * slope + 8.0 * maze.rise * gold) - slope) / (2 * maze.rise)).astype(np.int64)
    purchases: Ints = roots - (roots * price + maze.rise * (roots * (roots - 1) // 2) > gold)
    return purchases
