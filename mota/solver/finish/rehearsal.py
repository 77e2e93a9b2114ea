"""Judges a hero by playing the rest of a known route in thought.

The hero goes on in the route's order, and skips whatever is done already. That shows just what an early sword saves,
and whether a key that is spent now will be missed later. Running short of keys or health on the way is fined, not
forbidden, because a later change may mend it. The rooms that the route leaves out are valued by the guess.

A beam that is guided in this way finds a better route near the known one. That is then the route to rehearse.
"""

from typing import NamedTuple

import numpy as np

from mota.engine.fights import Trait, fight_costs
from mota.engine.numbers import COLUMNS, LEAST_HEALTH, Stats, Strength
from mota.engine.tiles import Monster
from mota.solver.finish.guess import PARTS, Guess
from mota.solver.finish.maze import BOUGHT, GOLD, HEALTH, NOTHING, PASSES, STRENGTH, Flags, Ints
from mota.solver.finish.moves import BY_BOMB, BY_KEY
from mota.solver.finish.plans import NEVER

_EXTRA_PURCHASES = 20  # for a hero who has more gold than the route had
_FINE_FOR_HEALTH = 2  # in parts, for each point that the hero would be short of
_SHARE_OFF_THE_ROUTE = 12  # in parts, of what the guess makes of the other rooms


class _Line(NamedTuple):
    """A room that the route enters. One room of each move pays for the gate. The script has an array for each field."""

    room: int
    knows_a_shop: int  # the route has found one by then
    seal: int = NOTHING
    spends: int = NOTHING  # the column of a pass
    fee: int = 0  # in health, unless it is a fight
    traits: int = -1  # the number of the monster's set of traits. The rest is for a fight too
    health: int = 0
    attack: int = 0
    defence: int = 0
    other_banners: int = 0


class Rehearsal:
    def __init__(self, guess: Guess, fine: int) -> None:
        """It rehearses the guess's plan. For heroes on credit, `fine` is what each point of debt counts as."""
        self._guess = guess
        self._fine = fine
        self._maze = guess.moves.maze
        self._plan = plan = guess.plan
        self._traits: dict[frozenset[Trait], int] = {}  # each set of them has a number
        lines = self._lines()
        # Smaller numbers are quicker.
        largest = max([int(plan.rows.max()), *(line.health * line.attack for line in lines)])
        self._whole = np.int32 if max(64 * largest, guess.dearest * len(lines)) < 2**31 else np.int64
        self._script = np.array(lines, self._whole).reshape(-1, len(_Line._fields)).T  # [field, line]
        script = _Line(*self._script)
        self._changes = self._maze.loot[script.room].T.astype(self._whole)  # [column, line]
        self._changes[HEALTH] -= script.fee
        self._changes[script.spends, np.arange(len(lines))] -= 1
        self._columns = [HEALTH, *(each for each in STRENGTH if plan.rows[0, each] or self._maze.can_rise(each))]

        # The last move that needs each room, for itself or as the way to another.
        self._needed_at = np.where(plan.entered_at == NEVER, -NEVER - 1, plan.entered_at)
        self._needed_at[list(guess.tree.trunk)] = NEVER
        for room, (parent, _fee) in reversed(guess.tree.links.items()):
            self._needed_at[parent] = max(self._needed_at[parent], self._needed_at[room])

        # The hero buys the route's wares in the route's order, each as soon as there is gold for it.
        wares = [move.way for move in plan.moves if not move.gate]
        if self._maze.shops:
            wares += (wares[-1:] or [0]) * _EXTRA_PURCHASES
        prices = (self._maze.shops[ware].price(bought) for bought, ware in enumerate(wares, plan.rows[0, BOUGHT]))
        self._gold_spent = np.cumsum([0, *prices], dtype=np.int64)  # after each number of purchases
        self._wares_bought = np.vstack([0 * plan.rows[0], self._maze.wares[wares]]).cumsum(axis=0).T.astype(self._whole)

    def _lines(self) -> list[_Line]:
        maze, plan = self._maze, self._plan
        knows_a_shop = maze.knows_a_shop(plan.rows).tolist()
        lines = []
        for time, (_step, gate, way, opened) in enumerate(plan.moves):
            if not (gate and opened):
                continue
            # A gate's own room comes last among its rooms, and no other gate leads to it.
            *others, payer = opened
            tile, banners = maze.kinds[gate.kind]
            line = _Line(payer, knows_a_shop[time], gate.seal)
            if way in (BY_KEY, BY_BOMB):
                line = line._replace(spends=PASSES[-1 if way == BY_BOMB else tile.colour or 0])
            elif isinstance(tile, Monster):
                traits = self._traits.setdefault(tile.traits, len(self._traits))
                other_banners = max(0, plan.rows[time, banners] - tile.is_banner)
                line = line._replace(traits=traits, other_banners=other_banners, **tile.stats.by_word(COLUMNS))
            else:
                line = line._replace(fee=self._guess.tolls[gate.kind, time])
            lines += [line, *(_Line(room, knows_a_shop[time]) for room in others if maze.loot[room].any())]
        return lines

    def of(self, rows: Ints, entered: Flags, time: int) -> Ints:
        guess, taste = self._guess, self._guess.taste
        is_rehearsed = self._needed_at >= time - taste.grace
        rooms, _, seals, *_ = self._script
        ahead = ~entered[rooms]  # [line, hero]
        if (seals != NOTHING).any():
            ahead &= rows.T[seals] == 0
        lines = np.flatnonzero(ahead.any(axis=1) & is_rehearsed[rooms])
        ahead = ahead[lines]

        finish, least_health = self._healths(rows, lines, ahead)
        verdicts: Ints = PARTS * finish + (PARTS * self._fine or _FINE_FOR_HEALTH) * (least_health - LEAST_HEALTH)
        if self._fine:
            fine = PARTS * self._fine * guess.moves.debt_for_a_key
        else:
            fine = guess.usual_cost(time) * taste.caution // PARTS
        for column, price in zip(PASSES, guess.prices.tolist(), strict=True):
            if (changes := self._changes[column, lines]).any() or rows[:, column].any():
                held = self._running(rows[:, column], changes, ahead)[1].astype(np.int64)
                verdicts += fine * held.min(axis=0, initial=0) + price * held[-1]
        verdicts += guess.worth_ahead(entered | is_rehearsed[:, None], time) * _SHARE_OFF_THE_ROUTE // PARTS
        if taste.trust < PARTS:
            verdicts = (verdicts * taste.trust + guess.of(rows, entered, time) * (PARTS - taste.trust)) // PARTS
        return verdicts

    def _running(self, first: Ints, changes: Ints, ahead: Flags) -> tuple[Ints, Ints]:
        """Returns the lines that change a number, and [n, hero]: the number after the first n of those."""
        changing = np.flatnonzero(changes)
        numbers = np.empty((len(changing) + 1, len(first)), self._whole)
        numbers[0] = first
        np.multiply(ahead[changing], changes[changing, None], out=numbers[1:])
        return changing, numbers.cumsum(axis=0, dtype=self._whole)

    def _healths(self, rows: Ints, lines: Ints, ahead: Flags) -> tuple[Ints, Ints]:
        """Returns each hero's health at the end, and the least on the way if that is too little."""
        fights = np.flatnonzero(self._script[_Line._fields.index("traits"), lines] >= 0)
        script = _Line(*self._script[:, lines[fights], None])

        def at_each_fight_and_the_end(first: Ints, column: int) -> Ints:
            changing, numbers = self._running(first, self._changes[column, lines], ahead)
            return numbers[changing.searchsorted(np.append(fights, len(lines)))]

        numbers = {column: at_each_fight_and_the_end(rows[:, column], column) for column in self._columns}
        if self._maze.shops:
            bought = np.minimum(rows[:, BOUGHT] - self._plan.rows[0, BOUGHT], len(self._gold_spent) - 1)
            gold = at_each_fight_and_the_end(self._maze.gold_of(rows) + self._gold_spent[bought], GOLD)
            can_buy = np.vstack([script.knows_a_shop, [[1]]]) | self._maze.knows_a_shop(rows)
            bought_by_then = np.where(can_buy, self._gold_spent.searchsorted(gold, "right") - 1, bought)
            for column, amounts in numbers.items():
                if (gains := self._wares_bought[column])[-1]:
                    amounts += gains.take(bought_by_then) - gains[bought]

        costs = np.empty((len(fights), len(rows)), self._whole)
        for traits, number in self._traits.items():
            if len(alike := np.flatnonzero(script.traits == number)):
                line = _Line(*self._script[:, lines[fights[alike]], None])
                heroes = Strength._make(numbers[each][alike] if each in numbers else 0 for each in STRENGTH)
                cost = fight_costs(heroes, Stats(line.health, line.attack, line.defence), traits, line.other_banners)
                dearest = self._guess.dearest
                costs[alike] = np.where(heroes.attack > line.defence, np.minimum(cost, dearest), dearest)
        costs *= ahead[fights]
        healths = numbers[HEALTH]
        least = (healths[:-1] - costs.cumsum(axis=0, dtype=self._whole)).min(axis=0, initial=LEAST_HEALTH)
        return healths[-1] - costs.sum(axis=0, dtype=np.int64), least.astype(np.int64)
