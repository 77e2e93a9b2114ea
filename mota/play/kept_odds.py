"""What was solved of the latest quests and castles is kept on the disk, so that a saved run has its odds at once."""

import zlib
from base64 import b64decode, b64encode
from typing import TYPE_CHECKING, Any

from mota.coach.solver import Solver
from mota.coach.solvers import solver_for
from mota.engine.numbers import Stats
from mota.engine.tower import Tower
from mota.solver.steps import Finish, Step
from mota.storage.caches import keep_latest, load_cache, store_cache, tower_digest

if TYPE_CHECKING:
    from mota.solver.quest.builds import Arrival
    from mota.solver.quest.odds import QuestOdds

MOST_CHANCES_KEPT = 2_000_000  # for one quest. A generated one has about a quarter of that


class KeptOdds:
    def __init__(self, tower: Tower, folder: str, quests_kept: int) -> None:
        self._tower = tower
        self._folder = folder
        self._quests_kept = quests_kept
        self._floors_kept = 0

    @property
    def _name(self) -> str:
        return f"{self._folder}/{tower_digest(self._tower)[:32]}.json"

    def load_floors(self) -> "dict[int, Arrival]":
        arrivals = {level: _unpacked(*rest) for level, *rest in load_cache(self._name) or ()}
        self._floors_kept = len(arrivals)
        return arrivals

    def store_floors(self, arrivals: "dict[int, Arrival]") -> None:
        if len(arrivals) > self._floors_kept:
            self._floors_kept = len(arrivals)
            if sum(arrival.table.chances.size for arrival in arrivals.values()) <= MOST_CHANCES_KEPT:
                store_cache(self._name, [[level, *_packed(arrival)] for level, arrival in arrivals.items()])
                keep_latest(self._folder, self._quests_kept)

    def load_finish(self) -> Finish | None:
        """A search starts from the route in the file, so what it found holds only for that route."""
        match load_cache(self._name):
            case [self._tower.route, health, steps, is_proved]:
                route = (Step(level, symbol, cell and tuple(cell), by_bomb) for level, symbol, cell, by_bomb in steps)
                return Finish(health, tuple(route), is_proved)
        return None

    def store_finish(self, finish: Finish) -> None:
        store_cache(self._name, [self._tower.route, *finish])
        keep_latest(self._folder, self._quests_kept)


def keeping_solver(
    tower: Tower, solved: "QuestOdds | None" = None, folder: str = "odds", quests_kept: int = 12
) -> Solver:
    solver = solver_for(tower, solved)
    solver.cache = KeptOdds(tower, folder, quests_kept)
    return solver


def _packed(arrival: "Arrival") -> list[object]:
    chances = b64encode(zlib.compress(arrival.table.chances.astype("<f8").tobytes(), level=1)).decode()
    return [arrival.rules.limits, list(arrival.rows), arrival.table.healths.tolist(), chances]


def _unpacked(limits: Any, builds: Any, healths: Any, chances: Any) -> "Arrival":
    import numpy as np

    from mota.solver.quest.builds import Arrival, Builds
    from mota.solver.quest.chances import Table

    values = np.frombuffer(zlib.decompress(b64decode(chances)), "<f8").reshape(1, len(builds), -1)
    return Arrival(Builds(limits), list(map(Stats._make, builds)), Table(np.array(healths, np.int64), values))
