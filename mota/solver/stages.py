"""The stages of progress through a floor, and the bets that lead from one to the next.

A stage forgets how it was reached, so many orders of play share one. It leaves out the colours of the keys: those are
the columns of its row, in the table of all the stages that hold equally many keys.
"""

from collections import defaultdict
from typing import NamedTuple, Protocol

from mota.solver.bets import Bet, Bets
from mota.solver.budget import spend
from mota.solver.floor import Floor, Nodes
from mota.solver.hands import hand_count

# Steps of the budget. A batch costs a few calls into NumPy for the odds, and more in each of several sweeps for moves.
_STEPS_PER_BATCH_OF_ODDS = 30
_STEPS_PER_BATCH_OF_MOVES = 200
_STEPS_PER_STAGE = 2
_STEPS_PER_BET = 2


class Stage(NamedTuple):
    remaining: Nodes  # what is still worth reaching
    held: int  # the number of keys
    shortcuts: Nodes  # the open doors that could shorten a walk still to come; none when only the odds count


class Batch(NamedTuple):
    """One bet, made from many stages that are so alike that NumPy can weigh them all at once."""

    bet: Bet
    held: int
    shortcuts: Nodes
    exits: tuple[Bet, ...]  # the winning bets on offer afterwards
    rows_before: list[int]
    rows_after: list[int]


class Shortcuts(Protocol):
    def __call__(self, opened: Nodes, remaining: Nodes) -> Nodes:
        """Those of the opened doors that a stage must remember."""


class Stages:
    def __init__(self, floor: Floor, shortcuts: Shortcuts | None = None) -> None:
        self._floor = floor
        self._bets = Bets(floor)
        self._shortcuts = shortcuts
        self._steps_per_batch = _STEPS_PER_BATCH_OF_MOVES if shortcuts else _STEPS_PER_BATCH_OF_ODDS
        self.rows: dict[Stage, int] = {}
        self.offers: defaultdict[int, list[list[Bet]]] = defaultdict(list)  # by keys held, then by row
        self.exits: dict[Stage, tuple[Bet, ...]] = {}  # the offers that win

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
        """Forget the stages that were added after these."""
        while len(self.rows) > count:
            stage, _ = self.rows.popitem()
            self.offers[stage.held].pop()
            del self.exits[stage]

    def grow(self, root: Stage) -> list[Batch]:
        """Add every stage that can follow `root`. Returns the new bets, each after all those that can follow it."""
        # By the number of prizes left, which every bet lowers.
        layers: defaultdict[int, dict[object, Batch]] = defaultdict(dict)
        waiting = [(root, self._floor.branches(root.remaining))]
        self._add(*waiting[0])
        while waiting:
            stage, branches = waiting.pop()
            layer = layers[(stage.remaining & self._floor.prizes).bit_count()]
            waiting += self._follow_bets(stage, branches, layer)
        return [batch for prizes_left in sorted(layers) for batch in layers[prizes_left].values()]

    def _follow_bets(
        self, stage: Stage, branches: tuple[Nodes, ...], layer: dict[object, Batch]
    ) -> list[tuple[Stage, tuple[Nodes, ...]]]:
        """Put each of a stage's bets into its batch. Returns the stages that are new, with their branches."""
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
            batch = layer.get(likeness)
            if batch is None:
                batch = layer[likeness] = Batch(*likeness, [], [])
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
