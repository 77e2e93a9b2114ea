"""The builds that are solved side by side on one floor, each in a layer of the tables, and what things cost each.

A layer stands for a build on arrival, less the bombs spent since. What the floor has given is in the stage.
So a layer's bombs can be below 0, for a hero who has spent bombs that were found here.
A payment that is not open to some layer is given a fatal cost there.
"""

from collections.abc import Sequence

import numpy as np

from mota.engine.numbers import Stats, after_climbing
from mota.engine.tiles import Gate
from mota.solver.floor import Floor, members
from mota.solver.hands import Indices
from mota.solver.quest.builds import NextFloor, Offer, with_fewer_bombs
from mota.solver.quest.chances import FATAL, Healths, Table
from mota.solver.quest.stages import Stage


def offer_of(floor: Floor) -> Offer:
    gates = [floor.tile_of(gate) for gate in members(floor.useful & floor.barriers)]
    items = [tile.gain for tile in floor.loot_in(floor.useful)]
    relics = [floor.tile_of(relic).gain for relic in members(floor.useful & floor.relics)]
    return Offer(items, relics, breakable=sum(gate.is_breakable for gate in gates))


class Layers:
    def __init__(self, floor: Floor, builds: Sequence[Stats], next_floor: NextFloor) -> None:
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
        self._tolls: dict[tuple[tuple[Gate, ...], Stats, int], Healths] = {}
        self._bombings: dict[tuple[int, int], tuple[Indices, Healths]] = {}
        self._tables_upstairs: dict[Stats, Table] = {}
        self._rests: dict[Stats, list[tuple[int, Healths]]] = {}

    def __len__(self) -> int:
        return len(self.builds)

    def toll(self, gates: tuple[Gate, ...], stage: Stage) -> Healths:
        """The health that they take in all, for each layer."""
        asked = gates, stage.gained, stage.banners
        if asked not in self._tolls:
            if len(gates) == 1:
                tolls = [gates[0].toll(build.plus(stage.gained), stage.banners) for build in self.builds]
                self._tolls[asked] = np.array([FATAL if toll is None else toll for toll in tolls], np.int64)
            else:
                self._tolls[asked] = sum((self.toll((gate,), stage) for gate in gates), self.nothing)
        return self._tolls[asked]

    def toll_of_a_door(self, stage: Stage) -> Healths:
        return self.toll((self._a_door,), stage)

    def most_bombs(self, stage: Stage) -> int:
        return self._most_bombs + stage.gained.bombs

    def after_bombing(self, stage: Stage, count: int) -> tuple[Indices | None, Healths]:
        """The layer that each becomes, and a fatal cost for those that have too few bombs."""
        if not count:
            return None, self.nothing
        if (count, stage.gained.bombs) not in self._bombings:
            # A layer that is missing is one that no hero can come to, because the floor has too few gates.
            layers = [self.layer_of.get(build._replace(bombs=build.bombs - count), 0) for build in self.builds]
            lack = np.where(self._bombs + stage.gained.bombs < count, FATAL, 0)
            self._bombings[count, stage.gained.bombs] = np.array(layers), lack
        return self._bombings[count, stage.gained.bombs]

    def table_upstairs(self, stage: Stage) -> Table:
        if stage.gained not in self._tables_upstairs:
            builds = [build.plus(stage.gained) for build in self.builds]
            possible = [build._replace(bombs=max(0, build.bombs)) for build in builds]
            self._tables_upstairs[stage.gained] = self._next_floor.table_for(possible)
        return self._tables_upstairs[stage.gained]

    def by_rest(self, stage: Stage) -> list[tuple[int, Healths]]:
        """Each healing that a climb can give, with a fatal cost for the layers that get another."""
        if stage.gained not in self._rests:
            self._rests[stage.gained] = _apart([after_climbing(each.plus(stage.gained)).health for each in self.builds])
        return self._rests[stage.gained]

    def by_keyring(self) -> list[tuple[int, Healths]]:
        return _apart([build.keyring for build in self.builds])


def _apart(amounts: list[int]) -> list[tuple[int, Healths]]:
    return [(amount, np.where(np.array(amounts) == amount, 0, FATAL)) for amount in sorted(set(amounts))]
