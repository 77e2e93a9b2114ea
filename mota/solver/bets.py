"""The one kind of action that the solver weighs: open a run of doors up to the next keys or the stairs."""

from collections.abc import Iterator
from dataclasses import dataclass

from mota.engine.position import Colours, added
from mota.solver.budget import Budget
from mota.solver.floor import Floor, members
from mota.solver.hands import Indices, columns_with_more


@dataclass(eq=False, slots=True)
class Bet:
    doors: tuple[int, ...]
    price: Colours
    gained: int  # the nodes that it brings within reach
    loot: str  # the key tiles among them
    wins: bool
    settled: int  # the nodes that hold no more choices afterwards
    wings: tuple[int, ...]  # what is left of its wing

    def payers(self, held: int) -> Indices:
        """The columns of the hands of `held` keys that can pay, in the order of what they have left."""
        return columns_with_more(held - len(self.doors), *self.price[1:])


class Bets:
    """A door that shows nothing new can always wait, so no other action improves the odds."""

    def __init__(self, floor: Floor) -> None:
        self._floor = floor
        self._offers: dict[tuple[int, int], list[Bet]] = {}
        self._known: dict[tuple[int, tuple[int, ...]], Bet] = {}

    def offered(self, wings: tuple[int, ...], held: int, budget: Budget) -> list[Bet]:
        bets = []
        for wing in wings:
            if (wing, held) not in self._offers:
                self._offers[wing, held] = list(self._search(wing, held, budget))
            bets += self._offers[wing, held]
        return bets

    def _search(self, wing: int, held: int, budget: Budget) -> Iterator[Bet]:
        floor = self._floor
        budget.spend(steps=wing.bit_count())
        entrances = sum(1 << door for door in members(wing) if floor.neighbours[door] & floor.useful & ~wing)
        # Each run: its doors, the nodes gained before its last door, and the doors that a shorter run reaches.
        runs: list[tuple[tuple[int, ...], int, int]] = [((door,), 0, entrances) for door in members(entrances)]
        while runs and held:
            doors, gained, nearer = runs.pop()
            newest = floor.behind(doors[-1], wing & ~gained)
            gained |= newest
            onward = floor.around(newest) & floor.doors & wing & ~nearer
            budget.spend(steps=4 + onward.bit_count())
            if newest & floor.prizes:
                if (wing, doors) not in self._known:
                    budget.spend(steps=8 + wing.bit_count())
                    self._known[wing, doors] = self._bet(wing, doors, gained)
                yield self._known[wing, doors]
            elif len(doors) < held:
                runs += [((*doors, door), gained, nearer | onward) for door in members(onward)]

    def _bet(self, wing: int, doors: tuple[int, ...], gained: int) -> Bet:
        floor = self._floor
        price = (0, 0, 0)
        for door in doors:
            price = added(price, floor.colour(door))
        wins = bool(gained & floor.by_exit)
        loot = "" if wins else floor.loot_in(gained)
        wings = () if wins else floor.wings(wing & ~gained)
        return Bet(doors, price, gained, loot, wins, wing & ~sum(wings), wings)
