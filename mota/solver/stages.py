"""Lists the stages of a floor of keys, and the bets that lead from one stage to the next.

A stage says how far the player has got: which branches are left, and how many keys the player holds. It does not say in
which order things were done, so many ways of playing come to the same stage. The bets that the player has enough keys
for at a stage, whatever their colours, are its offers.

The caller keeps one table for each number of keys held. A stage is a row in one of those tables, and the columns are
the hands. That is why a stage can leave out the colours of the keys.
"""

from collections import defaultdict
from typing import NamedTuple, Protocol

from mota.solver.bets import Bet, Bets
from mota.solver.budget import spend
from mota.solver.floor import Floor, Nodes
from mota.solver.hands import hand_count

# This work is counted against the limit in `budget`. A Batch, which is defined below, takes a few NumPy calls when
# the odds are found. When the moves are counted it takes more, and they are repeated each time that the tables are
# filled again.
_STEPS_PER_BATCH_OF_ODDS = 30
_STEPS_PER_BATCH_OF_MOVES = 200
_STEPS_PER_STAGE = 2
_STEPS_PER_BET = 2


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


class Shortcuts(Protocol):
    def __call__(self, opened: Nodes, remaining: Nodes) -> Nodes:
        """Returns those of the `opened` doors that could shorten a walk to the `remaining` nodes."""


class Stages:
    def __init__(self, floor: Floor, shortcuts: Shortcuts | None = None) -> None:
        """A caller that counts moves passes `shortcuts`, which picks the open doors that a stage has to remember."""
        self._floor = floor
        self._bets = Bets(floor)
        self._shortcuts = shortcuts
        self._steps_per_batch = _STEPS_PER_BATCH_OF_MOVES if shortcuts else _STEPS_PER_BATCH_OF_ODDS
        self.rows: dict[Stage, int] = {}  # each stage's row in its table
        self.offers: defaultdict[int, list[list[Bet]]] = defaultdict(list)  # by keys held, then by row
        self.exits: dict[Stage, tuple[Bet, ...]] = {}  # each stage's offers that lead to the stairs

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
        bets = self._bets.offered(branches, stage.held)
        self.rows[stage] = len(self.offers[stage.held])
        self.offers[stage.held].append(bets)
        self.exits[stage] = tuple([bet for bet in bets if bet.wins])
