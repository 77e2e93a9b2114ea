"""Another bot's games, as an earlier arena left them, and whether a difference from those is more than chance."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from mota.engine.rules import State, parse_seed
from mota.engine.tower import Tower
from mota.formats.runs import load_run
from mota.generator.quests.recipes import hero_of, theme_of
from mota.play.words import hero_in_theme, run_title
from mota.problems import Problem
from mota.progress import report_progress
from mota.storage.answers import has_arrived
from mota.storage.caches import tower_digest

MOST_TRIED_IN_FULL = 14  # differences. With more, so many swaps are drawn as these would have
SWAPS_AT_ONCE = 512


class GameEnd(NamedTuple):
    """How a game ended."""

    tower: str
    has_arrived: bool
    moves: int
    health: int  # 0 unless it was won

    @classmethod
    def of(cls, last: State) -> "GameEnd":
        return cls(_identity(last.tower), has_arrived(last), last.moves, last.final_health)


@lru_cache(maxsize=1)
def _identity(tower: Tower) -> str:
    return tower_digest(tower.unlabelled)


class Rival:
    def __init__(self, folder: Path, seeds: Sequence[int] | None) -> None:
        """It reads the games of those seeds, or all that are there. That is done at once, before any is replaced."""
        self.folder = folder
        files = _run_files(folder)
        self.seeds = [seed for seed in seeds or sorted(files) if seed in files]
        if not self.seeds:
            wanted = "none of those seeds" if files else "no games of an arena, such as seed-1.run"
            raise Problem("{folder} holds {wanted}", folder=folder, wanted=wanted)
        self.finishes: dict[int, GameEnd] = {}
        self._titles: dict[int, str] = {}
        for done, seed in enumerate(self.seeds):
            report_progress(done / len(self.seeds))
            run = load_run(files[seed])
            if run.seed != seed:
                raise Problem("{file} holds a game of seed {seed}", file=files[seed], seed=run.seed)
            self._titles[seed] = run_title(run._replace(notes=())) + _setting_of(run.tower)
            self.finishes[seed] = GameEnd.of(run.last_state())

    def check(self, towers: Mapping[int, Tower]) -> None:
        """Raises a Problem if the rival played another tower on one of those seeds."""
        for seed, tower in towers.items():
            if seed in self.finishes and self.finishes[seed].tower != _identity(tower):
                template = "in {folder}, seed {seed} was played on another tower, '{title}'; use that arena's options"
                raise Problem(template, folder=self.folder, seed=seed, title=self._titles[seed])

    def beside(self, own: Mapping[int, GameEnd]) -> Iterator[tuple[int, GameEnd, GameEnd]]:
        """Each seed that both bots have played, with the new bot's finish and then the rival's."""
        return ((seed, own[seed], self.finishes[seed]) for seed in self.seeds if seed in own)


def _setting_of(tower: Tower) -> str:
    """A generated quest's name does not say who plays it, or where."""
    hero, theme = hero_of(tower), theme_of(tower)
    return f": {hero_in_theme(hero, theme)}" if hero and theme else ""


def _run_files(folder: Path) -> dict[int, Path]:
    try:
        names = (re.fullmatch(r"seed-([0-9]{1,20})\.run", path.name) for path in folder.iterdir())
        return {parse_seed(found[1]): folder / found[0] for found in names if found}
    except OSError as error:
        raise Problem("cannot read the folder {folder}: {reason}", folder=folder, reason=error.strerror) from None


def chance_of_so_large_a_gap(differences: Sequence[int]) -> float:
    """If the two bots were equally good, either result of a seed could as well have been the other bot's.

    So this swaps them in every way, and counts how often the totals end at least as far apart as they did.
    """
    import numpy as np

    gaps = np.array([each for each in differences if each], np.int64)
    if len(gaps) <= MOST_TRIED_IN_FULL:
        swaps = np.arange(2 ** len(gaps))[:, None] >> np.arange(len(gaps)) & 1
        return float(np.mean(abs((1 - 2 * swaps) @ gaps) >= abs(gaps.sum())))
    draws = 2**MOST_TRIED_IN_FULL
    dice = np.random.RandomState(0)  # unlike the newer generators, it gives the same in every version
    batches = (dice.randint(2, size=(SWAPS_AT_ONCE, len(gaps))) for _ in range(draws // SWAPS_AT_ONCE))
    as_large = sum(int(np.sum(abs((1 - 2 * swaps) @ gaps) >= abs(gaps.sum()))) for swaps in batches)
    return float((1 + as_large) / (1 + draws))
