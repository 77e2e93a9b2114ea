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
from mota.language import _
from mota.play.finishes import Standing, standings
from mota.play.medals import Par
from mota.play.origins import Origin
from mota.play.session import Session, new_session
from mota.play.summaries import Summary, rules_id
from mota.progress import as_part
from mota.storage.caches import load_cache, store_cache, tower_digest

FOLDER = Path(__file__).parents[1] / "towers" / "trials"


class Trial(NamedTuple):
    id: str  # in its saves. A trial that is changed needs a new one, or old results would count for it
    tower: Tower


@cache
def trials() -> list[Trial]:
    return [Trial(path.stem.partition("-")[2], load_tower(path)) for path in sorted(FOLDER.glob("*.txt"))]


def trial_after(origin: Origin) -> Trial | None:
    return next((later for earlier, later in pairwise(trials()) if earlier.id == origin.source), None)


def trial_session(trial: Trial, out: Path) -> Session:
    return new_session(trial.tower, 0, out, Origin("trial", trial.id).notes())


def trial_standings(saves: Sequence[Summary]) -> list[tuple[Trial, Standing]]:
    own = standings(saves)
    found = []
    for done, trial in enumerate(trials()):
        health = own[tower].health if (tower := rules_id(trial.tower)) in own else 0
        with as_part(done, done + 1, of=len(trials())):
            found.append((trial, Standing(_(trial.tower.name), health, _par_of(trial.tower))))
    return found


def best_finishes(saves: Sequence[Summary]) -> list[Standing]:
    """In each tower without luck that was won unassisted. A trial's par is known even if its saves are too old."""
    own = {tower: standing for tower, standing in standings(saves).items() if standing.health}
    for trial in trials():
        if (standing := own.get(tower := rules_id(trial.tower))) and not standing.par:
            own[tower] = standing._replace(par=_par_of(trial.tower))
    return list(own.values())


def _par_of(tower: Tower) -> Par:
    """The best possible finish. It is solved once, and kept on the disk."""
    name = f"solved/trial-{tower_digest(tower)[:32]}.json"
    if not (health := load_cache(name)):
        health = solver_for(tower).finish(at_the_entrance(tower)).health
        store_cache(name, health)
    return Par(int(health or 0), is_proved=True)
