"""The stages of progress through a floor, and the bets that lead from one to the next."""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from mota.solver.bets import Bet, Bets
from mota.solver.budget import Budget
from mota.solver.floor import Floor
from mota.solver.hands import hand_count

# The nodes still worth reaching, the number of keys held, and the open doors that shorten a walk still to come.
Stage = tuple[int, int, int]


class Batch(NamedTuple):
    """One bet, made from many stages with equally many keys, so that NumPy can weigh them all at once."""

    bet: Bet
    held: int
    shortcuts: int
    exits: tuple[Bet, ...]  # the winning bets on offer afterwards
    parents: list[int]
    children: list[int]


class Stages:
    """Stages are numbered apart for each number of keys held. That number is the stage's row in a table of hands."""

    def __init__(self, floor: Floor, shortcuts_after: Callable[[int, int, Budget], int] | None = None) -> None:
        self._floor, self._bets, self._shortcuts_after = floor, Bets(floor), shortcuts_after
        self.rows: dict[Stage, int] = {}
        self.offers: defaultdict[int, list[list[Bet]]] = defaultdict(list)
        self._exits: dict[Stage, tuple[Bet, ...]] = {}

    def stage_at(self, reached: int, held: int, budget: Budget) -> Stage:
        floor = self._floor
        remaining = sum(floor.wings(floor.useful & ~reached)) if floor.useful & floor.by_exit else 0
        return remaining, held, self._shortcuts_after(reached, remaining, budget) if self._shortcuts_after else 0

    def after(self, stage: Stage, bet: Bet, budget: Budget) -> Stage:
        remaining, held, shortcuts = stage
        remaining ^= bet.settled
        if self._shortcuts_after:
            shortcuts = self._shortcuts_after(shortcuts | bet.gained, remaining, budget)
        return remaining, held - len(bet.doors) + len(bet.loot), shortcuts

    def exits(self, stage: Stage) -> tuple[Bet, ...]:
        return self._exits[stage]

    def grow(self, root: Stage, budget: Budget) -> list[Batch]:
        """Add every stage that can follow `root`. Returns the new bets, those deepest in the floor first."""
        rows, prizes = self.rows, self._floor.prizes
        if root in rows:
            return []
        batches: dict[tuple[int, Bet, int, int, tuple[Bet, ...]], Batch] = {}
        queue = [(root, self._floor.wings(root[0]))]
        self._add(*queue[0], budget)
        while queue:
            stage, wings = queue.pop()
            remaining, held, shortcuts = stage
            row, height, states = rows[stage], (remaining & prizes).bit_count(), hand_count(held)
            bets = self.offers[held][row]
            for bet in bets:
                child_row, exits = 0, _NO_BETS
                if not bet.wins:
                    child = self.after(stage, bet, budget)
                    if child not in rows:
                        queue.append((child, tuple(wing for wing in wings if not wing & bet.gained) + bet.wings))
                        self._add(*queue[-1], budget)
                    child_row, exits = rows[child], self._exits[child]
                    states += hand_count(child[1]) * len(bet.loot)
                batch = batches.get(key := (height, bet, held, shortcuts, exits))
                if batch is None:
                    batch = batches[key] = Batch(bet, held, shortcuts, exits, [], [])
                    budget.spend(steps=200 if self._shortcuts_after else 30)
                batch.parents.append(row)
                batch.children.append(child_row)
            budget.spend(states + len(bets) * hand_count(held), steps=2 + 2 * len(bets))
        return [batches[key] for key in sorted(batches, key=lambda key: key[0])]

    def _add(self, stage: Stage, wings: tuple[int, ...], budget: Budget) -> None:
        held = stage[1]
        bets = self._bets.offered(wings, held, budget)
        self.rows[stage] = len(self.offers[held])
        self.offers[held].append(bets)
        self._exits[stage] = tuple([bet for bet in bets if bet.wins])


_NO_BETS: tuple[Bet, ...] = ()
