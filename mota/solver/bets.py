"""Finds the bets on a floor of keys.

To make a bet, the player opens a run of doors that ends at a prize, and then picks up the keys there or climbs the
stairs. It is a bet because the player spends keys before knowing the colours of the random keys that it brings.

Bets are the only choices that the solver compares. A door that leads to no new prize can just as well be opened later,
so no other way of playing has a better chance.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from mota.engine.tiles import Colours, Tile
from mota.solver.budget import spend
from mota.solver.contest import price_of
from mota.solver.floor import Floor, Node, Nodes, members
from mota.solver.runs import runs_into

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


class Bets:
    """Finds the bets of one floor. It makes only one object for each, so that bets can be compared by identity."""

    def __init__(self, floor: Floor) -> None:
        self._floor = floor
        self._offers: dict[tuple[Nodes, int], list[Bet]] = {}
        self._known: dict[tuple[Nodes, tuple[Node, ...]], Bet] = {}

    def offered(self, branches: tuple[Nodes, ...], held: int) -> list[Bet]:
        """Returns the bets into these branches that take at most `held` keys, of whatever colours."""
        bets = []
        for branch in branches:
            if (branch, held) not in self._offers:
                self._offers[branch, held] = list(self._search(branch, held))
            bets += self._offers[branch, held]
        return bets

    def _search(self, branch: Nodes, held: int) -> Iterator[Bet]:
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
