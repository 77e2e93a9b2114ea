"""Lists the stages of a floor of keys, and the bets that lead from one stage to the next.

To make a bet, the player opens a run of doors that ends at a prize, and then picks up the keys there or climbs the
stairs. It is a bet because the player spends keys before knowing the colours of the random keys that it brings.

Bets are the only choices that the solver compares. A door that leads to no new prize can just as well be opened later,
so no other way of playing has a better chance.

A stage says how far the player has got: which branches are left, and how many keys the player holds. It does not say in
which order things were done, so many ways of playing come to the same stage. The bets that the player has enough keys
for at a stage, whatever their colours, are its offers.

The caller keeps one table for each number of keys held. A stage is a row in one of those tables, and the columns are
the hands. That is why a stage can leave out the colours of the keys.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from mota.engine.tiles import Colours, Tile, price_of
from mota.solver.budget import spend
from mota.solver.floor import Floor, Node, Nodes, members, runs_into
from mota.solver.hands import hand_count

# This work is counted against the limit in `budget`. A Batch, which is defined below, takes a few NumPy calls when
# the odds are found. When the moves are counted it takes more, and they are repeated each time that the tables are
# filled again.
_STEPS_PER_BATCH_OF_ODDS = 30
_STEPS_PER_BATCH_OF_MOVES = 200
_STEPS_PER_STAGE = 2
_STEPS_PER_BET = 2
_STEPS_TO_MAKE_A_BET = 8  # the budget is also charged one step for each node of the branch


@dataclass(eq=False, slots=True)
class Bet:
    gates: tuple[Node, ...]
    price: Colours  # the keys that its doors take
    keys_spent: int
    gained: Nodes  # its gates, and the rooms that they open up
    loot: tuple[Tile, ...]  # the keys in those rooms
    wins: bool  # whether it leads to the stairs
    settled: Nodes  # the nodes of its branch that are reached afterwards, or no longer worth reaching
    branches: tuple[Nodes, ...]  # the smaller branches that the rest of its branch falls into


class Stage(NamedTuple):
    remaining: Nodes  # all the branches that are left
    held: int  # the number of keys that the player holds
    shortcuts: Nodes  # the open doors that could shorten a walk still to come. It is 0 if moves do not count


class Batch(NamedTuple):
    """One bet, with many stages that offer it. The stages are so alike that NumPy can work on all of them at once."""

    bet: Bet
    held: int
    shortcuts: Nodes
    exits: tuple[Bet, ...]  # the winning bets that are on offer after this one
    rows_before: list[int]  # the row of each stage
    rows_after: list[int]  # for each of those, the row of the stage that the bet leads to


class Stages:
    def __init__(self, floor: Floor, shortcuts: Callable[[Nodes, Nodes], Nodes] | None = None) -> None:
        """A caller that counts moves passes `Walks.shortcuts`, which picks the open doors that a stage remembers."""
        self._floor = floor
        self._shortcuts = shortcuts
        self._steps_per_batch = _STEPS_PER_BATCH_OF_MOVES if shortcuts else _STEPS_PER_BATCH_OF_ODDS
        self.rows: dict[Stage, int] = {}  # each stage's row in its table
        self.offers: defaultdict[int, list[list[Bet]]] = defaultdict(list)  # by keys held, then by row
        self.exits: dict[Stage, tuple[Bet, ...]] = {}  # each stage's offers that lead to the stairs
        self._bets_into: dict[tuple[Nodes, int], list[Bet]] = {}  # by branch and keys held
        # There is only one object for each bet, so that bets can be compared by identity.
        self._known: dict[tuple[Nodes, tuple[Node, ...]], Bet] = {}

    def offered(self, stage: Stage) -> list[Bet]:
        return self.offers[stage.held][self.rows[stage]]

    def stage_at(self, reached: Nodes, held: int) -> Stage:
        floor = self._floor
        remaining = 0 if floor.stairs_are_cut_off else sum(floor.branches(floor.useful & ~reached))
        shortcuts = self._shortcuts(reached, remaining) if self._shortcuts else 0
        return Stage(remaining, held, shortcuts)

    def after(self, stage: Stage, bet: Bet) -> Stage:
        remaining = stage.remaining ^ bet.settled
        shortcuts = self._shortcuts(stage.shortcuts | bet.gained, remaining) if self._shortcuts else 0
        return Stage(remaining, stage.held - bet.keys_spent + len(bet.loot), shortcuts)

    def keep_first(self, count: int) -> None:
        """Forgets all the stages but the `count` that were added first."""
        while len(self.rows) > count:
            stage, _ = self.rows.popitem()
            self.offers[stage.held].pop()
            del self.exits[stage]

    def grow(self, root: Stage) -> list[Batch]:
        """Adds `root` and every new stage that can follow it, and returns the bets of those stages in batches.

        The batches nearest to the end of the floor come first. So a caller that fills its tables in this order always
        finds that the rows which a bet leads to are filled already.
        """
        # Every bet takes at least one prize, so sorting the batches by the prizes left puts them in that order.
        by_prizes_left: defaultdict[int, dict[object, Batch]] = defaultdict(dict)
        waiting = [(root, self._floor.branches(root.remaining))]
        self._add(*waiting[0])
        while waiting:
            stage, branches = waiting.pop()
            batches = by_prizes_left[(stage.remaining & self._floor.prizes).bit_count()]
            waiting += self._follow_bets(stage, branches, batches)
        return [batch for prizes_left in sorted(by_prizes_left) for batch in by_prizes_left[prizes_left].values()]

    def _follow_bets(
        self, stage: Stage, branches: tuple[Nodes, ...], batches: dict[object, Batch]
    ) -> list[tuple[Stage, tuple[Nodes, ...]]]:
        """Puts each of the stage's bets into its batch. Returns the new stages after them, with their branches."""
        _, held, shortcuts = stage
        row = self.rows[stage]
        bets = self.offers[held][row]
        states = hand_count(held) * (1 + len(bets))
        new_stages = []
        for bet in bets:
            row_after = 0
            exits: tuple[Bet, ...] = ()
            if not bet.wins:
                after = self.after(stage, bet)
                if after not in self.rows:
                    untouched = tuple(branch for branch in branches if not branch & bet.gained)
                    new_stages.append((after, untouched + bet.branches))
                    self._add(*new_stages[-1])
                row_after = self.rows[after]
                exits = self.exits[after]
                states += hand_count(after.held) * len(bet.loot)
            likeness = bet, held, shortcuts, exits
            batch = batches.get(likeness)
            if batch is None:
                batch = batches[likeness] = Batch(*likeness, [], [])
                spend(steps=self._steps_per_batch)
            batch.rows_before.append(row)
            batch.rows_after.append(row_after)
        spend(states, steps=_STEPS_PER_STAGE + _STEPS_PER_BET * len(bets))
        return new_stages

    def _add(self, stage: Stage, branches: tuple[Nodes, ...]) -> None:
        bets = []
        for branch in branches:
            if (branch, stage.held) not in self._bets_into:
                self._bets_into[branch, stage.held] = list(self._search(branch, stage.held))
            bets += self._bets_into[branch, stage.held]
        self.rows[stage] = len(self.offers[stage.held])
        self.offers[stage.held].append(bets)
        self.exits[stage] = tuple([bet for bet in bets if bet.wins])

    def _search(self, branch: Nodes, held: int) -> Iterator[Bet]:
        """Yields the bets into the branch that take at most `held` keys, of whatever colours."""
        prizes = self._floor.prizes
        for gates, gained, newest in runs_into(self._floor, branch, ends=prizes, most_doors=held):
            if newest & prizes:
                if (branch, gates) not in self._known:
                    spend(steps=_STEPS_TO_MAKE_A_BET + branch.bit_count())
                    self._known[branch, gates] = self._bet(branch, gates, gained)
                yield self._known[branch, gates]

    def _bet(self, branch: Nodes, gates: tuple[Node, ...], gained: Nodes) -> Bet:
        floor = self._floor
        price = price_of(map(floor.tile_of, members(gained & floor.barriers)))
        if gained & floor.by_stairs:
            return Bet(gates, price, sum(price), gained, loot=(), wins=True, settled=branch, branches=())
        branches = floor.branches(branch & ~gained)
        settled = branch & ~sum(branches)
        return Bet(gates, price, sum(price), gained, floor.loot_in(gained), False, settled, branches)
