"""The builds that are solved side by side on one floor, each in a layer of the tables, and what things cost each.

A layer stands for a build on arrival, less the bombs spent since. What the floor has given is in the stage.
So a layer's bombs can be below 0, for a hero who has spent bombs that were found here.
A payment that is not open to some layer is given a fatal cost there.
"""

from collections.abc import Callable, Sequence

import numpy as np

from mota.engine.numbers import Stats, after_climbing
from mota.engine.tiles import Gate
from mota.solver.floor import Floor, members
from mota.solver.hands import Indices
from mota.solver.quest.bets import Bet, Bombing
from mota.solver.quest.builds import NextFloor, Offer, with_fewer_bombs
from mota.solver.quest.chances import FATAL, Healths, Payments, Table, best_of
from mota.solver.quest.stages import Stage


def offer_of(floor: Floor) -> Offer:
    gates = [floor.tile_of(gate) for gate in members(floor.useful & floor.barriers)]
    items = [tile.gain for tile in floor.loot_in(floor.useful)]
    relics = [floor.tile_of(relic).gain for relic in members(floor.useful & floor.relics)]
    can_pass_relics = bool(floor.spread(floor.start, through=floor.everything & ~floor.relics) & floor.by_stairs)
    breakable = sum(gate.is_breakable for gate in gates)
    return Offer(items, relics, breakable, must_take_a_relic=bool(relics) and not can_pass_relics)


class Layers:
    def __init__(self, floor: Floor, builds: Sequence[Stats], next_floor: NextFloor, most_health: int) -> None:
        """`builds` become the first layers."""
        offer = offer_of(floor)
        to_be_found = sum(gain.bombs for gain in offer.items) + max((gain.bombs for gain in offer.relics), default=0)
        self.builds = with_fewer_bombs(builds, offer.breakable, fewest=-to_be_found)
        self.layer_of = {build: layer for layer, build in enumerate(self.builds)}
        self.nothing: Healths = np.zeros(len(self.builds), np.int64)
        self._bombs = np.array([build.bombs for build in self.builds])
        self._most_bombs = max(build.bombs for build in builds)
        self._a_door = floor.origin.legend.doors[0]  # all take the same to force
        self._next_floor = next_floor
        self._most_health = most_health
        self._tolls: dict[tuple[tuple[Gate, ...], Stats, int], Healths] = {}
        self._ways: dict[tuple[Bet, Stats, int], tuple[Healths, Indices]] = {}
        self._spendings: dict[int, list[int]] = {}
        self._tables_upstairs: dict[Stats, Table] = {}
        self._builds_by_gain: dict[Stats, list[Stats]] = {}

    def __len__(self) -> int:
        return len(self.builds)

    def toll(self, gates: tuple[Gate, ...], stage: Stage) -> Healths:
        """The health that they take in all, for each layer."""
        asked = gates, stage.gained, stage.banners
        if asked not in self._tolls:
            if len(gates) == 1:
                tolls = [gates[0].toll(build, stage.banners) for build in self._builds_with(stage.gained)]
                self._tolls[asked] = np.array([FATAL if toll is None else toll for toll in tolls], np.int64)
            else:
                self._tolls[asked] = sum((self.toll((gate,), stage) for gate in gates), self.nothing)
        return self._tolls[asked]

    def toll_of_a_door(self, stage: Stage) -> Healths:
        return self.toll((self._a_door,), stage)

    def most_bombs(self, stage: Stage) -> int:
        return self._most_bombs + stage.gained.bombs

    def ways_to_pay(self, bet: Bet, bombings: Sequence[Bombing], stage: Stage) -> tuple[Healths, Indices]:
        """Both are [way, layer]: what its monsters and relics cost, and the layer that it leads to."""
        asked = bet, stage.gained, stage.banners
        if asked not in self._ways:
            counts = [len(bombing.gates) for bombing in bombings]
            tolls = np.array([self.toll(bombing.left.others, stage) for bombing in bombings])
            lacks_bombs = np.maximum(self._bombs + stage.gained.bombs, 0) < np.array(counts)[:, None]
            self._ways[asked] = np.where(lacks_bombs, FATAL, tolls), np.array([*map(self._after_spending, counts)])
        return self._ways[asked]

    def _after_spending(self, bombs: int) -> list[int]:
        """A layer that is missing is one that no hero can come to, because the floor has too few gates."""
        if bombs not in self._spendings:
            fewer = Stats(bombs=bombs)
            self._spendings[bombs] = [self.layer_of.get(build.minus(fewer), 0) for build in self.builds]
        return self._spendings[bombs]

    def table_upstairs(self, stage: Stage) -> Table:
        """At the foot of the stairs, and so before any rest."""
        if stage.gained not in self._tables_upstairs:
            builds = self._builds_with(stage.gained)
            table = self._next_floor.table_for([build._replace(bombs=max(0, build.bombs)) for build in builds])
            rests = [after_climbing(build).health for build in builds]
            self._tables_upstairs[stage.gained] = self.each_its_own(rests, table.before_healing)
        return self._tables_upstairs[stage.gained]

    def each_its_own(self, amounts: list[int], table_with: Callable[[int], Table]) -> Table:
        """Each layer has an amount of something, and takes its row from the table for that amount."""
        rows = np.arange(len(self)).reshape(1, 1, -1)
        ways = [
            Payments(table_with(amount), np.where(np.array([[amounts]]) == amount, 0, FATAL), rows)
            for amount in sorted(set(amounts))
        ]
        return best_of(ways, 1, len(self), self._most_health)

    def _builds_with(self, gained: Stats) -> list[Stats]:
        if gained not in self._builds_by_gain:
            self._builds_by_gain[gained] = [build.plus(gained) for build in self.builds]
        return self._builds_by_gain[gained]
