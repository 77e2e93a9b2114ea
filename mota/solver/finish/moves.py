"""Works out every move that is worth trying, for many heroes at once.

A move passes one gate, or buys once. What it gives depends on which of the gate's rooms the hero has not entered yet,
and on whether it is paid for with health, a key or a bomb. All those cases are listed beforehand, and numbered.

A stronger hero never pays more. So three rules can leave moves out, and the best finish is still among those left:

- A sure move is taken at once, and nothing else is tried. It is one that takes no key, will never be cheaper, and heals
  at least as much as it costs. A free fight is one.
- A gate that gains nothing can wait until it is needed. So the hero who passes one is midway, and must go on through a
  gate that this has uncovered, or take the stairs. Gold is no gain until a shop is within reach.
- A hero who can buy every ware has nothing to save up for, and buys one at once.

A hero on credit may also pass a gate without the health or the key for it, and runs up a debt. Such a route is no
answer, but it is something to improve on where no route is known.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mota.engine.numbers import LEAST_HEALTH, Strength, survives
from mota.solver.finish.maze import (
    AT_THE_STAIRS,
    BOMBS,
    BOUGHT,
    DEBT,
    GOLD,
    HEALTH,
    KEYS,
    NOTHING,
    STRENGTH,
    Flags,
    Ints,
    Marks,
    Maze,
)
from mota.solver.steps import Step

FATAL = 2**56  # the cost of a gate that no health would pay for
BY_HEALTH, BY_KEY, BY_BOMB = range(3)
_GATES_FOR_A_KEY = 4  # a borrowed key adds the health for so many gates to the debt


def scrambled(count: int, stream: int) -> Marks:
    """Returns numbers that look random, and are the same on every machine. The method is SplitMix64."""
    numbers: Marks = np.arange(1, count + 1, dtype=np.uint64) + np.uint64(stream << 40)
    numbers *= np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in (30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB):
        numbers = (numbers ^ numbers >> np.uint64(shift)) * np.uint64(factor)
    numbers ^= numbers >> np.uint64(31)
    return numbers


_FACTORS = scrambled(1024, stream=1).view(np.int64)  # more than any maze has columns


def fingerprints_of(rows: Ints) -> Marks:
    """Equal rows have equal fingerprints. Two that differ have them by a chance of about one in 2 to the 64th."""
    fingerprints: Marks = (rows @ _FACTORS[: rows.shape[1]]).view(np.uint64)
    return fingerprints


def but_for_health(rows: Ints) -> Marks:
    return fingerprints_of(rows[:, HEALTH + 1 :])


class Heroes(NamedTuple):
    rows: Ints  # [hero, column]
    entered: Flags  # [room, hero]
    fingerprints: Marks  # of the rooms entered, and of the row but for its health
    barred: Flags  # [gate, hero]: those that a hero who is midway may not pass next
    midway: Marks  # 0, or a fingerprint of the move that left the hero midway

    def part(self, span: slice) -> "Heroes":
        rows, entered, fingerprints, barred, midway = self
        return Heroes(rows[span], entered[:, span], fingerprints[span], barred[:, span], midway[span])


class Options(NamedTuple):
    """Moves that some heroes can make. Each array has one entry for each move."""

    heroes: Ints
    moves: Ints
    is_sure: Flags
    healths: Ints  # after the move, as are the rest
    debts: Ints
    fingerprints: Marks
    midway: Marks

    def only(self, chosen: Ints | Flags | slice) -> "Options":
        return Options._make(each[chosen] for each in self)


class Tolls:
    """Asks the rules what each kind of gate costs, once for each strength."""

    def __init__(self, maze: Maze) -> None:
        self._kinds = maze.kinds
        self.columns = STRENGTH + maze.banner_columns  # on which a toll depends
        self._numbers: dict[int, int] = {}  # of the strengths, by their fingerprints
        self._table = np.zeros((len(maze.kinds), 64), np.int64)

    @property
    def asked(self) -> int:
        return len(self._numbers) * len(self._kinds)

    def of(self, rows: Ints) -> tuple[Ints, Ints]:
        """Returns [kind, strength], and the number of each hero's strength in that."""
        terms = rows[:, self.columns]
        prints, first, strengths = np.unique(fingerprints_of(terms), return_index=True, return_inverse=True)
        for fingerprint, hero in zip(prints.tolist(), first.tolist(), strict=True):
            if fingerprint not in self._numbers:
                self._ask(fingerprint, terms[hero].tolist())
        return self._table.take([self._numbers[each] for each in prints.tolist()], axis=1), strengths

    def of_each(self, rows: Ints) -> Ints:
        """Returns [kind, hero]."""
        table, strengths = self.of(rows)
        return table.take(strengths, axis=1)

    def _ask(self, fingerprint: int, terms: list[int]) -> None:
        number = self._numbers[fingerprint] = len(self._numbers)
        if number == self._table.shape[1]:
            self._table = np.hstack([self._table, self._table])
        strength = Strength(*terms[: len(STRENGTH)])
        banners = dict(zip(self.columns, terms, strict=True))
        tolls = (tile.toll(strength, banners.get(column, 0)) for tile, column in self._kinds)
        self._table[:, number] = [FATAL if toll is None else min(toll, FATAL) for toll in tolls]


class Moves:
    """Each gate has a case for each set of its rooms, in which bit n is set if the hero has entered its n-th room.

    The moves are all the cases paid for with health, then with a key, then with a bomb, and last the purchases.
    """

    def __init__(self, maze: Maze, has_bombs: bool) -> None:
        self.maze = maze
        self.has_bombs = has_bombs
        self.tolls = Tolls(maze)
        self.debt_for_a_key = _GATES_FOR_A_KEY * maze.health_for_a_gate
        gates = maze.gates
        tiles = [maze.kinds[gate.kind].tile for gate in gates]
        self._kind = np.array([gate.kind for gate in gates], np.int64)
        self._seal = np.array([gate.seal for gate in gates], np.int64)
        self._key = np.array([NOTHING if tile.colour is None else KEYS[tile.colour] for tile in tiles], np.int64)
        self._can_bomb = np.array([has_bombs and tile.is_breakable for tile in tiles], bool)
        # The gates with the most rooms come first. So each of these has the n-th room of the first so many gates.
        most = len(gates[0].rooms) if gates else 0
        self._nth_rooms = [np.array([gate.rooms[n] for gate in gates if len(gate.rooms) > n]) for n in range(most)]
        self._all_rooms = np.zeros((most, len(gates) + 1), np.int64)  # filled up with room 0. The last is for shops
        for row, rooms in zip(self._all_rooms, self._nth_rooms, strict=True):
            row[: len(rooms)] = rooms
        cases = np.array([2 ** len(gate.rooms) for gate in gates], np.int64)
        self._all_entered = (cases - 1).astype(np.uint8)[:, None]
        self._first_case = cases.cumsum() - cases
        self._cases = int(cases.sum())
        self.first_purchase = self._cases * (3 if has_bombs else 2)
        self._list_the_moves(np.repeat(np.arange(len(gates)), cases), [tile.gain.gold for tile in tiles])

    def _list_the_moves(self, gates: Ints, gold: list[int]) -> None:
        """`gates` has the gate of each case, and `gold` what each gate gives to a hero who beats it."""
        maze = self.maze
        cases = np.arange(self._cases)
        bits = cases - self._first_case[gates]
        loot = np.zeros((self._cases, maze.columns), np.int64)
        rooms_opened = np.zeros(self._cases, np.uint64)  # as a fingerprint
        room_marks = scrambled(len(maze.loot), stream=2)
        for bit, rooms in enumerate(self._nth_rooms):
            opening = np.flatnonzero((gates < len(rooms)) & (bits >> bit & 1 == 0))
            loot[opening] += maze.loot[rooms[gates[opening]]]
            rooms_opened[opening] += room_marks[rooms[gates[opening]]]
        ways = [loot.copy() for _ in range(3 if self.has_bombs else 2)]
        ways[BY_KEY][cases, self._key[gates]] -= 1
        if self.has_bombs:
            ways[BY_BOMB][:, BOMBS] -= 1
            ways[BY_BOMB][:, GOLD] -= np.array(gold, np.int64)[gates]
        purchases = maze.wares.copy()
        purchases[:, GOLD] = [-shop.cost for shop in maze.shops]
        purchases[:, BOUGHT] = 1
        self.changes = np.vstack([*ways, purchases])  # [move, column]

        case_of = np.concatenate([*[cases] * len(ways), np.full(len(purchases), -1)])
        self._gate = np.append(gates, -1)[case_of]
        self.prints = np.append(rooms_opened, np.uint64(0))[case_of] + but_for_health(self.changes)
        self._healing = self.changes[:, HEALTH].copy()
        self._gives_gold = self.changes[:, GOLD] > 0
        gives_no_more = np.append(~np.delete(loot, [GOLD, AT_THE_STAIRS], axis=1).any(axis=1), False)[case_of]
        self._midway = scrambled(len(self.changes), stream=3) * gives_no_more

    def move(self, gate: int, has_entered: list[bool], way: int) -> int:
        case = sum(each << bit for bit, each in enumerate(has_entered))
        return way * self._cases + int(self._first_case[gate]) + case

    def step(self, move: int, level: int) -> Step:
        """`level` is where the maze begins. Floors with the same map share a maze."""
        if move >= self.first_purchase:
            return Step(level, self.maze.shops[move - self.first_purchase].symbol)
        gate = self.maze.gates[self._gate[move]]
        symbol = self.maze.kinds[gate.kind].tile.symbol
        return Step(level + gate.place[0], symbol, gate.place[1], move // self._cases == BY_BOMB)

    def sure_up_to(self, least_tolls: Ints, own_healing: Ints) -> Ints:
        """Returns the highest toll at which each gate is a sure move.

        It takes the least that each kind of gate can ever cost, and the healing that each gate alone leads to.
        """
        least = least_tolls[self._kind]
        may_come_free = (self._key != NOTHING) | self._can_bomb
        return np.where(self._seal != NOTHING, -1, least * ((least <= own_healing) & ~may_come_free))

    def at_the_start(self, rows: Ints) -> Heroes:
        entered = np.zeros((len(self.maze.loot), len(rows)), bool)
        entered[0] = True
        barred = np.zeros((len(self.maze.gates), len(rows)), bool)
        return Heroes(rows, entered, but_for_health(rows), barred, np.zeros(len(rows), np.uint64))

    def _cases_of(self, entered: Flags) -> NDArray[np.uint8]:
        """Returns [gate, hero]."""
        cases = np.zeros((len(self.maze.gates), entered.shape[1]), np.uint8)
        for bit, rooms in enumerate(self._nth_rooms):
            cases[: len(rooms)] += entered[rooms].view(np.uint8) * np.uint8(1 << bit)
        return cases

    def options(self, heroes: Heroes, sure_up_to: Ints, on_credit: bool) -> Options:
        rows = heroes.rows
        cases = self._cases_of(heroes.entered)
        is_ahead = (cases != 0) & (cases != self._all_entered) & ~heroes.barred
        can_buy = self.maze.can_buy(rows) & (heroes.midway == 0)
        if len(can_buy):
            is_ahead &= ~can_buy.all(axis=0)

        # From here on there is one entry for each gate that is ahead of a hero.
        pairs = np.flatnonzero(is_ahead)
        gates = pairs // len(rows)
        who = pairs - gates * len(rows)
        row_starts = who * rows.shape[1]

        def held(columns: Ints | int) -> Ints:
            amounts: Ints = rows.take(row_starts + columns)
            return amounts

        moves = self._first_case[gates] + cases.take(pairs)
        health = held(HEALTH)
        table, strengths = self.tolls.of(rows)
        has_key = held(self._key[gates]) > 0
        tolls = table.take(self._kind[gates] * table.shape[1] + strengths[who]) * ~has_key
        can_pay = survives(health, tolls)
        sure = np.flatnonzero(can_pay & ~has_key & (tolls <= sure_up_to[gates]))
        sure = sure[np.unique(who[sure], return_index=True)[1]]
        may_choose = np.ones(len(rows), bool)
        may_choose[who[sure]] = False
        if on_credit:
            lacks_a_key = ~can_pay & (self._key[gates] != NOTHING)
            tolls[lacks_a_key] = (health - LEAST_HEALTH + self.debt_for_a_key)[lacks_a_key]
            can_pay = tolls < FATAL
        paid = np.concatenate([sure, np.flatnonzero(can_pay & may_choose[who] & (held(self._seal[gates]) == 0))])
        parts = [(who[paid], (moves + self._cases * has_key)[paid], (health - tolls)[paid])]
        if self.has_bombs:
            bombed = np.flatnonzero(may_choose[who] & self._can_bomb[gates] & (held(BOMBS) > 0))
            parts.append((who[bombed], moves[bombed] + self._cases * BY_BOMB, health[bombed]))
        if len(can_buy):
            wares, buyers = (can_buy & may_choose).nonzero()
            parts.append((buyers, self.first_purchase + wares, rows[buyers, HEALTH]))

        who, moves, healths = map(np.concatenate, zip(*parts, strict=True))
        debts = rows[who, DEBT]
        if on_credit:
            debts += np.maximum(LEAST_HEALTH - healths, 0)
            healths = np.maximum(healths, LEAST_HEALTH)
            healths[: len(paid)] = np.where(lacks_a_key[paid], health[paid], healths[: len(paid)])
        midway = self._midway[moves]
        if len(can_buy):
            midway *= ~(self._gives_gold[moves] & self.maze.knows_a_shop(rows)[who])
        # A sure move that gains nothing leaves the hero just as free as before.
        midway[: len(sure)] = heroes.midway[who[: len(sure)]] * (midway[: len(sure)] != 0)
        is_sure = np.arange(len(who)) < len(sure)
        fingerprints = heroes.fingerprints[who] + self.prints[moves]
        return Options(who, moves, is_sure, healths + self._healing[moves], debts, fingerprints, midway)

    def rows_after(self, heroes: Heroes, options: Options) -> tuple[Ints, Flags]:
        """Returns each hero's row after the move, and the rooms that the hero has then entered."""
        rows = heroes.rows.take(options.heroes, axis=0) + self.changes.take(options.moves, axis=0)
        rows[:, HEALTH] = options.healths
        rows[:, DEBT] = options.debts
        entered = heroes.entered.take(options.heroes, axis=1)
        entered[self._all_rooms[:, self._gate[options.moves]], np.arange(len(rows))] = True
        return rows, entered

    def after(self, heroes: Heroes, options: Options) -> Heroes:
        rows, entered = self.rows_after(heroes, options)
        barred = np.zeros((len(self.maze.gates), len(rows)), bool)
        if len(midway := np.flatnonzero(options.midway)):
            earlier = options.heroes[midway]
            was_in_sight = self._cases_of(heroes.entered.take(earlier, axis=1)) != 0
            barred[:, midway] = np.where(options.is_sure[midway], heroes.barred.take(earlier, axis=1), was_in_sight)
        return Heroes(rows, entered, options.fingerprints, barred, options.midway)
