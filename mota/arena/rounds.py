"""An arena is played in rounds. Each builds its quests, then plays its games, and then grades them.

The solver therefore never runs while a bot does, and cannot slow a bot down, however many jobs there are.
"""

from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from mota.arena.game import Game, Match, play_game
from mota.arena.grading import Grading, grading_of
from mota.arena.pool import Pool, referees, usable_cores
from mota.arena.referee import Task
from mota.arena.rivals import Rival
from mota.arena.scores import SOLVED_QUESTS_KEPT, Challenge, challenge_in, kept_quest
from mota.engine.tower import Tower
from mota.formats.runs import Run
from mota.generator.quests.recipes import Recipe
from mota.progress import report_progress, standing_at

T = TypeVar("T")

GAMES_FOR_EACH_JOB = 20  # in a round


class Result(NamedTuple):
    game: Game
    challenge: Challenge
    grading: Grading = Grading()


# Each game comes as soon as it ends, and once more with its grading. Closing this kills the bots.
Results = Generator[Result, None, None]


class Rounds:
    def __init__(self, match: Match, seeds: Sequence[int], jobs: int, is_graded: bool) -> None:
        self._match = match
        self._seeds = seeds
        self._jobs = min(jobs, len(seeds))
        self._solver_jobs = min(self._jobs, usable_cores())
        self._is_graded = is_graded
        self._tasks_in_all = len(seeds) * (2 if is_graded else 1)
        self._tasks_done = 0

    def on_one_tower(self, tower: Tower) -> Results:
        with referees(self._jobs) as pool:
            with standing_at(0):
                challenge = challenge_in(tower)
            for seeds in self._rounds():
                yield from self._round(pool, dict.fromkeys(seeds, challenge))

    def on_quests(self, recipe_of: Callable[[int], Recipe], rival: Rival | None) -> Results:
        self._tasks_in_all += len(self._seeds)
        with referees(self._jobs) as pool:
            for seeds in self._rounds():
                building = {seed: partial(kept_quest, recipe_of(seed)) for seed in seeds}
                quests = dict(self._done(pool, building, self._solver_jobs))
                if rival:
                    rival.check({seed: quests[seed].tower for seed in seeds})
                yield from self._round(pool, {seed: quests[seed] for seed in seeds})

    def _rounds(self) -> Iterator[Sequence[int]]:
        """The first is short, so that a bot that cannot start is noticed soon."""
        yield self._seeds[: self._jobs]
        size = min(GAMES_FOR_EACH_JOB * self._jobs, SOLVED_QUESTS_KEPT)
        for first in range(self._jobs, len(self._seeds), size):
            yield self._seeds[first : first + size]

    def _round(self, pool: Pool, challenges: Mapping[int, Challenge]) -> Iterator[Result]:
        results: dict[int, Result] = {}
        playing = {seed: partial(play_game, self._match, Run(each.tower, seed)) for seed, each in challenges.items()}
        for seed, game in self._done(pool, playing, self._jobs):
            results[seed] = Result(game, challenges[seed])
            yield results[seed]
        if self._is_graded:
            grading = {seed: partial(grading_of, result.game.run) for seed, result in results.items()}
            for seed, graded in self._done(pool, grading, self._solver_jobs):
                yield results[seed]._replace(grading=graded)

    def _done(self, pool: Pool, tasks: Mapping[int, Task[T]], at_a_time: int) -> Iterator[tuple[int, T]]:
        for result in pool.results(tasks, at_a_time, self._show_progress):
            self._tasks_done += 1
            yield result

    def _show_progress(self) -> None:
        report_progress(self._tasks_done / self._tasks_in_all)
