"""Trials: hard quests without luck, scored by their final health. They are ordinary tower files."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from mota.coach.solvers import solver_for
from mota.engine.situation import at_the_entrance
from mota.engine.tower import Tower
from mota.formats.towers import load_tower
from mota.play.origins import Origin
from mota.play.session import Session, new_session
from mota.play.summaries import Summary
from mota.progress import as_part
from mota.storage.caches import load_cache, store_cache, tower_digest

FOLDER = Path(__file__).parents[1] / "towers" / "trials"


class Trial(NamedTuple):
    id: str  # in its saves. A trial that is changed needs a new one, or old results would count for it
    tower: Tower


class Standing(NamedTuple):
    trial: Trial
    health: int  # the player's best without help, or 0
    possible: int

    @property
    def is_perfect(self) -> bool:
        return self.health >= self.possible


@cache
def trials() -> list[Trial]:
    return [Trial(path.stem.partition("-")[2], load_tower(path)) for path in sorted(FOLDER.glob("*.txt"))]


def trial_after(origin: Origin) -> Trial | None:
    return next((later for earlier, later in pairwise(trials()) if earlier.id == origin.source), None)


def trial_session(trial: Trial, out: Path) -> Session:
    return new_session(trial.tower, 0, out, Origin("trial", trial.id).notes())


def best_finishes(saves: Sequence[Summary]) -> dict[str, int]:
    """The best final health in each trial, by its id. Only wins without help count."""
    wins = [save for save in saves if save.mode == "trial" and save.won and not save.helped_from]
    return {save.source: save.health for save in sorted(wins, key=lambda save: save.health)}


def standings(saves: Sequence[Summary]) -> list[Standing]:
    return _standings_in(trials(), best_finishes(saves))


def trials_won(saves: Sequence[Summary]) -> list[Standing]:
    finishes = best_finishes(saves)
    return _standings_in([trial for trial in trials() if finishes.get(trial.id)], finishes)


def _standings_in(among: list[Trial], finishes: dict[str, int]) -> list[Standing]:
    found = []
    for done, trial in enumerate(among):
        with as_part(done, done + 1, of=len(among)):
            found.append(Standing(trial, finishes.get(trial.id, 0), _possible_in(trial.tower)))
    return found


def _possible_in(tower: Tower) -> int:
    """The best possible finish. It is solved once, and kept on the disk."""
    name = f"solved/trial-{tower_digest(tower)[:32]}.json"
    if not (health := load_cache(name)):
        health = solver_for(tower).finish(at_the_entrance(tower)).health
        store_cache(name, health)
    return int(health or 0)
