"""Keeps the builds that are solved together on one floor, and works out what the gates cost each of them.

Every table of the floor has one layer for each of these builds. A layer stands for the build with which the hero
arrived, minus the bombs that the hero has spent since. What the hero has gained on this floor is kept in the stage, so
the hero's real build is the layer's build plus `stage.gained`. A layer can therefore have fewer than 0 bombs, which
means that the hero has spent bombs that were found on this floor.

The health that a gate takes is its toll. A way to pay may be impossible for a layer, for example because it has no
bomb. That way is then given the toll FATAL, so that all the layers can go through the same arithmetic.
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
        """The first layers are `builds`, in their order. The builds that come of spending bombs follow them."""
        offer = offer_of(floor)
        to_be_found = sum(gain.bombs for gain in offer.items) + max((gain.bombs for gain in offer.relics), default=0)
        self.builds = with_fewer_bombs(builds, offer.breakable, fewest=-to_be_found)
        self.layer_of = {build: layer for layer, build in enumerate(self.builds)}
        self._no_toll: Healths = np.zeros(len(self.builds), np.int64)
        self._bombs = np.array([build.bombs for build in self.builds])
        self._most_bombs = max(build.bombs for build in builds)
        self._a_door = floor.origin.legend.doors[0]  # forcing a door costs the same whatever its colour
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
        """Returns, for each layer, the health that it takes to pass all these gates without a key or a bomb."""
        asked = gates, stage.gained, stage.banners
        if asked not in self._tolls:
            if len(gates) == 1:
                tolls = [gates[0].toll(build.strength, stage.banners) for build in self._builds_with(stage.gained)]
                self._tolls[asked] = np.array([FATAL if toll is None else toll for toll in tolls], np.int64)
            else:
                self._tolls[asked] = sum((self.toll((gate,), stage) for gate in gates), self._no_toll)
        return self._tolls[asked]

    def toll_of_a_door(self, stage: Stage) -> Healths:
        return self.toll((self._a_door,), stage)

    def most_bombs(self, stage: Stage) -> int:
        return self._most_bombs + stage.gained.bombs

    def ways_to_pay(self, bet: Bet, bombings: Sequence[Bombing], stage: Stage) -> tuple[Healths, Indices]:
        """Returns two arrays, each [way, layer], with one way for each of the `bombings`.

        The first is the toll of the monsters and relics that are not bombed. The second is the layer that the hero is
        in after spending the bombs.
        """
        asked = bet, stage.gained, stage.banners
        if asked not in self._ways:
            counts = [len(bombing.gates) for bombing in bombings]
            tolls = np.array([self.toll(bombing.left.others, stage) for bombing in bombings])
            lacks_bombs = np.maximum(self._bombs + stage.gained.bombs, 0) < np.array(counts)[:, None]
            self._ways[asked] = np.where(lacks_bombs, FATAL, tolls), np.array([*map(self._after_spending, counts)])
        return self._ways[asked]

    def _after_spending(self, bombs: int) -> list[int]:
        """Returns, for each layer, the layer that it turns into when the hero spends that many bombs.

        Where there is no such layer, it gives layer 0. That entry never counts, because the floor has too few bombs or
        too few gates for any hero to spend so many.
        """
        if bombs not in self._spendings:
            fewer = Stats(bombs=bombs)
            self._spendings[bombs] = [self.layer_of.get(build.minus(fewer), 0) for build in self.builds]
        return self._spendings[bombs]

    def table_upstairs(self, stage: Stage) -> Table:
        """Returns the chances of a hero who is about to climb, and so has not yet gained the health from `rest`."""
        if stage.gained not in self._tables_upstairs:
            builds = self._builds_with(stage.gained)
            table = self._next_floor.table_for([build._replace(bombs=max(0, build.bombs)) for build in builds])
            rests = [after_climbing(build).health for build in builds]
            self._tables_upstairs[stage.gained] = self.table_by_amount(rests, table.before_healing)
        return self._tables_upstairs[stage.gained]

    def table_by_amount(self, amounts: list[int], table_with: Callable[[int], Table]) -> Table:
        """Returns a table of one hand, in which layer n has the chances that it has in `table_with(amounts[n])`.

        `best_of` does the merging. It is given each table as a bet that is free for the layers with that amount, and
        fatal for the others.
        """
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
