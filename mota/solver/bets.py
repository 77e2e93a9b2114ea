"""A bet is the one action that the solver weighs: pass a run of gates, up to the next keys or the stairs.

A door that shows nothing new can always wait, so no other action improves the odds.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from mota.engine.tiles import Colours, Tile
from mota.solver.budget import spend
from mota.solver.contest import price_of
from mota.solver.floor import Floor, Node, Nodes, members
from mota.solver.runs import runs_into

_STEPS_TO_MAKE_A_BET = 8  # beside one for each node that is looked at


@dataclass(eq=False, slots=True)
class Bet:
    gates: tuple[Node, ...]
    price: Colours
    keys_spent: int
    gained: Nodes  # what it brings within reach
    loot: tuple[Tile, ...]  # the keys there
    wins: bool
    settled: Nodes  # what holds no more choices afterwards
    branches: tuple[Nodes, ...]  # what is left of its branch


class Bets:
    """Finds the bets of a floor. Each is made once, so that bets can be compared by identity."""

    def __init__(self, floor: Floor) -> None:
        self._floor = floor
        self._offers: dict[tuple[Nodes, int], list[Bet]] = {}
        self._known: dict[tuple[Nodes, tuple[Node, ...]], Bet] = {}

    def offered(self, branches: tuple[Nodes, ...], held: int) -> list[Bet]:
        """The bets that some hand of `held` keys could pay for."""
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
