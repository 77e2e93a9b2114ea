"""The solved floors of the latest quests are kept on the disk, so that a saved run has its odds at once."""

import zlib
from base64 import b64decode, b64encode
from typing import TYPE_CHECKING, Any, NamedTuple

from mota.coach.quest_solver import QuestSolver
from mota.coach.solver import Solver
from mota.coach.solvers import solver_for
from mota.engine.numbers import Stats
from mota.engine.position import Position
from mota.engine.tower import Tower
from mota.storage.caches import keep_latest, load_cache, store_cache, tower_digest

if TYPE_CHECKING:
    from mota.solver.quest.builds import Arrival
    from mota.solver.quest.odds import QuestOdds

MOST_CHANCES_KEPT = 2_000_000  # for one quest. A generated one has about a quarter of that


class Shelf(NamedTuple):
    """A folder of solved quests, and how many it holds."""

    folder: str
    room: int


OF_THE_PLAYER = Shelf("odds", room=12)


def keeping_solver(tower: Tower, solved: "QuestOdds | None" = None, shelf: Shelf = OF_THE_PLAYER) -> Solver:
    return _KeepingSolver(tower, solved, shelf) if tower.is_quest else solver_for(tower)


class _KeepingSolver(QuestSolver):
    def __init__(self, tower: Tower, solved: "QuestOdds | None", shelf: Shelf) -> None:
        super().__init__(tower, solved)
        self._shelf = shelf
        self._floors_kept = 0

    @property
    def _cache_name(self) -> str:
        return f"{self._shelf.folder}/{tower_digest(self.tower)[:32]}.json"

    def _known_arrivals(self) -> "dict[int, Arrival]":
        arrivals = {level: _unpacked(*rest) for level, *rest in load_cache(self._cache_name) or ()}
        self._floors_kept = len(arrivals)
        return arrivals

    def _work_out(self, level: int, position: Position, keys_to_draw: int = 0) -> float:
        chance = super()._work_out(level, position, keys_to_draw)
        arrivals = self._odds.arrivals
        if len(arrivals) > self._floors_kept:
            self._floors_kept = len(arrivals)
            if sum(arrival.table.chances.size for arrival in arrivals.values()) <= MOST_CHANCES_KEPT:
                store_cache(self._cache_name, [[level, *_packed(arrival)] for level, arrival in arrivals.items()])
                keep_latest(self._shelf.folder, self._shelf.room)
        return chance


def _packed(arrival: "Arrival") -> list[object]:
    chances = b64encode(zlib.compress(arrival.table.chances.astype("<f8").tobytes(), level=1)).decode()
    return [arrival.rules.limits, list(arrival.rows), arrival.table.healths.tolist(), chances]


def _unpacked(limits: Any, builds: Any, healths: Any, chances: Any) -> "Arrival":
    import numpy as np

    from mota.solver.quest.builds import Arrival, Builds
    from mota.solver.quest.chances import Table

    values = np.frombuffer(zlib.decompress(b64decode(chances)), "<f8").reshape(1, len(builds), -1)
    return Arrival(Builds(limits), list(map(Stats._make, builds)), Table(np.array(healths, np.int64), values))
