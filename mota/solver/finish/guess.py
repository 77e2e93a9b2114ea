"""Guesses how well a hero will finish, by putting a price in health on everything.

The prices come from a plan, which need not be good, or even possible. A point of attack is worth what it would save on
the fights that the plan still has to come, so its price falls as the plan goes on. So does the cost of each monster,
because the plan's hero grows stronger. Each room is then worth what it gives, less what it costs, at the best time to
enter it. A time is a number of moves.
"""

from functools import partial
from math import isqrt
from typing import NamedTuple

import numpy as np

from mota.engine.tiles import Monster
from mota.solver.finish.ceiling import DEAREST, Passes
from mota.solver.finish.maze import BOMBS, BOUGHT, GOLD, HEALTH, KEYS, PASSES, STRENGTH, Flags, Ints
from mota.solver.finish.moves import BY_HEALTH, Moves
from mota.solver.finish.plans import NEVER, ROUGH, Plan
from mota.solver.finish.trees import Tree, likely_tree

PARTS = 16  # a guess counts in these parts of a point of health, and a `Taste` in these parts of a whole
_MOST_TIMES = 128  # at which the rooms are valued
_LAG = 3  # moves, before a room that is still shut could be entered
_SOON = 12  # moves


class Taste(NamedTuple):
    """How a beam weighs things. No one taste suits every castle, so the search tries many."""

    gems: int  # what a point of strength is worth, beside what it would save the plan
    gold: int  # what gold is worth, beside what it buys
    potions: int  # what healing that is still to be fetched is worth
    thrift: int  # what a key or a bomb is worth, beside its fair price
    # These are in what a usual move costs.
    keys: int  # what a key in the hand is worth on top, to a hero who has none
    variety: int  # how far a hero falls for having the same strength and keys as better ones
    fine: int = 0  # in health, for each point of debt. A beam with none gives no credit
    # These are for a beam that has a route to rehearse.
    trust: int = 0  # the share of the verdict that the rehearsal gives. The guess gives the rest
    caution: int = 0  # the fine for each key that the hero would be short of, in usual moves
    grace: int = NEVER  # the moves for which a room of the route may be put off, before it is left to the guess


class Guess:
    def __init__(self, moves: Moves, plan: Plan, later_monsters: Ints, taste: Taste) -> None:
        """`later_monsters` counts those in the mazes after this one, by their kind."""
        self.moves = moves
        self.plan = plan
        self.taste = taste
        maze = self._maze = moves.maze
        self._passes = Passes(moves)
        self._end = len(plan.moves)
        self._stride = 1 + self._end // _MOST_TIMES
        all_health = int(plan.rows[-1, HEALTH])
        self.dearest = min(DEAREST // PARTS**3, 2 * all_health)
        self.tolls = np.minimum(moves.tolls.of_each(plan.rows), self.dearest)  # [kind, time]
        self._is_a_monster = [isinstance(kind.tile, Monster) for kind in maze.kinds]
        fights = [
            (time, gate.kind)
            for time, (_step, gate, way, _opened) in enumerate(plan.moves)
            if gate and way == BY_HEALTH and self._is_a_monster[gate.kind]
        ]
        self._fight_times, self._fight_kinds = np.array(fights, np.int64).reshape(-1, 2).T
        paid = self.tolls[self._fight_kinds, self._fight_times]
        self._usual = PARTS + PARTS * min(int(paid.sum()), self.dearest // 2) // (1 + self._end)
        self._usual_at = self._usual_costs(paid)
        keys = (1 + maze.loot[:, KEYS].sum(axis=0)).tolist()
        self._rarity = np.array([isqrt(9 * max(keys) // count) for count in keys], np.int64)  # by colour, from 3 up
        self.tree = self._tree_of_the_plan()
        self._held = self._prices_held(paid, later_monsters)  # [time, column]
        self.prices = self._fair_prices() * taste.thrift // PARTS + self._usual // PARTS  # of the passes
        self.prices[-1] = min(self.prices[-1], self._most_for_a_bomb(paid))
        self._held[:, PASSES] = self.prices
        self._own = self.tree.narrowed(self._rooms_at(self.prices))

    def usual_cost(self, time: int) -> int:
        """Of a move, around that time. It is the yardstick for all that has no price of its own."""
        return int(self._usual_at[min(time, self._end)])

    def _most_for_a_bomb(self, paid: Ints) -> int:
        """A little less than the dearest fight that the plan has no bomb for. At more, a hero would never throw one."""
        spare = int(self.plan.rows[-1, BOMBS])
        tolls = np.sort(paid[self._passes.pay_for[-1, self._fight_kinds]])[::-1]
        return PARTS * int(tolls[spare]) * 3 // 4 if 0 <= spare < len(tolls) else DEAREST

    def _usual_costs(self, paid: Ints) -> Ints:
        spent = np.zeros(self._end + 1, np.int64)
        spent[self._fight_times] = np.minimum(PARTS * paid, 8 * self._usual)
        spent = spent.cumsum()
        first, last = (np.clip(np.arange(self._end + 1) + moves, 0, self._end) for moves in (-2 * _SOON, 3 * _SOON))
        costs: Ints = (spent[last] - spent[first]) // np.maximum(1, last - first) + self._usual // PARTS
        return costs

    def _tree_of_the_plan(self) -> Tree:
        """It follows the plan as far as that is a real route. Every other room is entered by the cheapest way."""
        passed = {move.gate.place for move in self.plan.moves if move.gate and move.step.symbol != ROUGH}
        late_tolls = self.tolls[:, self._end * 2 // 3].tolist()
        by_kind = [
            PARTS * toll if fights else self._usual for toll, fights in zip(late_tolls, self._is_a_monster, strict=True)
        ]
        far = 1 + len(self._maze.gates)  # more than any way along the plan adds up to
        costs = [0 if gate.place in passed else far * (1 + by_kind[gate.kind]) for gate in self._maze.gates]
        return likely_tree(self._maze, costs)

    def _prices_held(self, paid: Ints, later_monsters: Ints) -> Ints:
        maze, rows = self._maze, self.plan.rows
        savings = np.zeros_like(rows)
        fighters = rows[np.append(self._fight_times, self._end)]
        fights = self._fight_kinds, np.arange(len(paid))
        # A fight that is far dearer for a weaker hero would be put off, so it counts as only somewhat dearer.
        most, most_later = (2 * (tolls + self._usual // PARTS) for tolls in (paid, self.tolls[:, -1]))
        for column in STRENGTH:
            if maze.can_rise(column):
                change = np.zeros_like(fighters)
                change[:, column] = steps = 1 + fighters[:, column] // 12
                weaker, stronger = (self.moves.tolls.of_each(each) for each in (fighters - change, fighters + change))
                saved = np.minimum(weaker[fights], most) - np.minimum(stronger[fights], most)
                savings[self._fight_times, column] = self.taste.gems * saved // (2 * steps[:-1])
                saved_later = np.minimum(weaker[:, -1], most_later) - np.minimum(stronger[:, -1], most_later)
                savings[-1, column] = self.taste.gems * (later_monsters @ saved_later) // (4 * steps[-1])
        held: Ints = savings[::-1].cumsum(axis=0)[::-1]
        held[:, HEALTH] = PARTS
        if maze.shops:
            worths = held @ maze.wares.T * self.taste.gold // PARTS  # [time, shop]
            costs = np.array([shop.cost for shop in maze.shops])
            usual_rise = maze.rise * ((rows[:, BOUGHT] + rows[-1, BOUGHT]) // 2)
            held[:, GOLD] = (worths // (costs + usual_rise[:, None])).max(axis=1)
            # Each purchase makes the later ones dearer.
            held[:, BOUGHT] = -(worths - held[:, GOLD, None] * costs).max(axis=1, initial=0)
        return held

    def _fair_prices(self) -> Ints:
        """The prices change when it is best to enter each room, and that changes the prices. So it goes round twice."""
        tree = self.tree
        spent = np.array([tree.fees(pay_for[:, None].astype(np.int64))[:, 0] for pay_for in self._passes.pay_for])
        gained = self._maze.loot[tree.rooms][:, PASSES] - spent.T
        at_the_start = (np.arange(len(self._maze.loot)) == 0)[:, None]

        def worths(but_for_passes: Ints, prices: Ints) -> Ints:
            return tree.worth(but_for_passes + gained @ prices, at_the_start)

        prices = np.full(len(PASSES), self._usual, np.int64)
        for _ in range(2):
            but_for_passes = self._rooms_at(prices)[:, :1] - gained @ prices[:, None]
            prices = self._passes.fair_prices(self.plan.rows[0], partial(worths, but_for_passes), 2 * self._usual)
        return prices

    def _rooms_at(self, prices: Ints) -> Ints:
        """Returns [room, time]: what each adds to the tree from that time on, if passes have those prices."""
        tree = self.tree
        to_fetch = self._held[:: self._stride].copy()
        to_fetch[:, PASSES] = prices
        to_fetch[:, HEALTH] = self.taste.potions
        worths = self._maze.loot @ to_fetch.T
        worths[tree.rooms] -= tree.fees(self._passes.or_health(PARTS * self.tolls[:, :: self._stride], prices[:, None]))
        beyond = np.zeros_like(worths)
        trunk = set(tree.trunk)
        for room, (parent, _fee) in reversed(tree.links.items()):
            worth = worths[room]
            worth += beyond[room]
            if room in trunk:  # all that the plan does later depends on it, so it keeps its time
                due = min(self.plan.entered_at[room], self._end) // self._stride
                worth[:due] = worth[due]
                beyond[parent] += worth
            else:
                np.maximum.accumulate(worth[::-1], out=worth[::-1])
                beyond[parent] += np.maximum(worth, 0)
        own: Ints = (worths - beyond)[tree.rooms]
        return own

    def worth_ahead(self, entered: Flags, time: int) -> Ints:
        return self.tree.worth(self._own[:, min(time + _LAG, self._end) // self._stride, None], entered)

    def of(self, rows: Ints, entered: Flags, time: int) -> Ints:
        time = min(time, self._end)
        usual = self.usual_cost(time)
        guesses: Ints = rows @ self._held[time] + self.worth_ahead(entered, time)
        # A price cannot tell that one more point would save a whole strike. So the next fights count a little too.
        soon = self._fight_kinds[(time <= self._fight_times) & (self._fight_times < time + _SOON)]
        tolls, strengths = self.moves.tolls.of(rows)
        limit = 3 * usual // PARTS
        guesses -= PARTS // 4 * (tolls[soon] - self.tolls[soon, time, None]).clip(-limit, limit).sum(axis=0)[strengths]
        # Nor can it tell that a hero without keys may be stuck, or that one who has found no shop cannot spend.
        guesses -= (self._rarity * (2 * usual * self.taste.keys // PARTS) // (2 + rows[:, KEYS])).sum(axis=1)
        if shops := self._maze.shops:
            guesses += self._held[time, GOLD] * shops[0].cost // 4 * (rows[:, self._maze.ware_columns] > 0).sum(axis=1)
        return guesses
