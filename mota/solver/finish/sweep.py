"""Plays a tower once from start to finish, with many heroes at a time.

All the heroes of a layer have made the same number of moves. Each tries every move, and of those that then have the
same fingerprint only the healthiest is kept. That is the next layer.

A `Proof` drops only the heroes whose ceiling is no higher than the best finish so far. So if it comes to its end,
nothing better is left to find.
"""

from bisect import bisect_right
from collections.abc import Callable, Generator, Iterator
from typing import NamedTuple

import numpy as np

from mota.engine.tiles import Stairs
from mota.solver.finish.ceiling import Ceiling
from mota.solver.finish.journey import Journey
from mota.solver.finish.maze import AT_THE_STAIRS, BOMBS, DEBT, HEALTH, KEYS, Flags, Ints, Marks
from mota.solver.finish.moves import Heroes, Options, but_for_health
from mota.solver.finish.trees import Tree
from mota.solver.steps import Step

# Work is counted in states: one for each move that is tried. These charge the other work at about the same rate.
STATES_PER_LAYER = 2500
_STATES_PER_MAZE = 10_000
_STATES_PER_TOLL = 20
_STATES_PER_ROUND = 100
_ROUNDS_IN_A_LAYER = 30  # the charge for a layer covers so many rounds of a tree
_STATES_PER_CLIMBER = 100
CELLS_PER_STATE = 32

_CELLS_AT_ONCE = 2**18  # heroes times rooms. So many stay in the processor's cache
# These two bound the memory that one layer takes.
MOST_OPTIONS = 4_000_000
_MOST_CELLS = 120_000_000


class Found(NamedTuple):
    health: int = 0
    steps: tuple[Step, ...] = ()
    debt: int = 0  # a route with any is no win
    bombs: int = 0  # that are left. Between equal finishes, nobody would waste one

    @property
    def merit(self) -> tuple[int, ...]:
        return bool(self.steps), -self.debt, self.health, self.bombs


class TooWide(Exception):
    """A layer would take too much memory."""


class Sweep:
    def __init__(self, journey: Journey, fine: int = 0) -> None:
        """With a `fine` the heroes are on credit, and each point of debt counts against them as so much health."""
        self.journey = journey
        self.fine = fine
        self.best = Found()  # with only the last of its steps
        self._best_hero = 0
        self.work = 0
        self.states = 0  # the heroes that have tried their moves
        self.level = journey.levels[0]  # where the maze that it is in begins
        self.leg = journey.leg(self.level)
        self.layer = 0  # within that maze
        self._firsts = [0]  # every hero of every layer has a number, and these are the first of each layer
        # For each layer: the level, the parents, and the moves unless it climbed.
        self._history: list[tuple[int, Ints, Ints | None]] = []

    def layers(self) -> Iterator[None]:
        """Does the sweep, and pauses after each layer."""
        journey = self.journey
        rows = journey.first_hero()
        parents = np.array([-1])
        for self.level in journey.levels:
            self.leg = journey.leg(self.level)
            self._note(parents, None)
            if not (leavers := (yield from self._cross(rows))):
                return
            climbers, parents = map(np.concatenate, zip(*leavers, strict=True))
            kept = self._unsurpassed(journey.climbing(climbers))
            rows, parents = journey.arriving(self.level + 1, climbers[kept]), parents[kept]

    def _cross(self, rows: Ints) -> Generator[None, None, list[tuple[Ints, Ints]]]:
        """Returns the `Stats` of the heroes who can climb to another maze, with their numbers."""
        leg = self.leg
        assert leg.tree, "the journey is not walled off"
        moves = leg.moves
        ceiling = Ceiling(moves, leg.tree, rows)
        self._sure_up_to = moves.sure_up_to(ceiling.least_tolls, leg.own_healing)
        self.begin(rows, ceiling)
        self.work += _STATES_PER_MAZE
        heroes = moves.at_the_start(rows)
        leavers = []
        self.layer = 0
        while len(heroes.rows):
            first = self._firsts[-2]
            if len(leaving := np.flatnonzero(heroes.rows[:, AT_THE_STAIRS])):
                if self.level == self.journey.levels[-1]:
                    self._finish(heroes.rows[leaving], first + leaving)
                else:
                    leavers.append((heroes.rows[leaving, : KEYS.start], first + leaving))
            asked = moves.tolls.asked
            self.layer += 1
            options = self.kept(heroes, self.options(heroes))
            if len(options.moves) * leg.size > _MOST_CELLS:
                raise TooWide
            self._note(first + options.heroes, options.moves)
            heroes = moves.after(heroes, options)
            self.work += STATES_PER_LAYER + _STATES_PER_TOLL * (moves.tolls.asked - asked)
            yield
        return leavers

    def begin(self, rows: Ints, ceiling: Ceiling) -> None:
        """Those heroes have just come to a maze."""
        raise NotImplementedError

    def kept(self, heroes: Heroes, options: Options) -> Options:
        raise NotImplementedError

    def judged(self, heroes: Heroes, options: Options, judge: Callable[[Ints, Flags], Ints], tree: Tree) -> Ints:
        """Returns what the judge, who sums that tree, makes of each hero after the move."""
        verdicts = np.zeros(len(options.moves), np.int64)
        for span in _spans(len(verdicts), _CELLS_AT_ONCE // len(self.leg.maze.loot)):
            verdicts[span] = judge(*self.leg.moves.rows_after(heroes, options.only(span)))
            self.work += _STATES_PER_ROUND * max(0, len(tree.rounds) - _ROUNDS_IN_A_LAYER)
        self.work += len(verdicts) * self.leg.size // CELLS_PER_STATE
        return verdicts

    def steps_so_far(self) -> list[Step]:
        """Those that the first hero of the latest layer has taken in this maze."""
        return self._steps_to(self._firsts[-2], since=self._firsts[-self.layer] - 1)

    def _steps_to(self, hero: int, since: int = 0) -> list[Step]:
        steps = []
        while hero > since:
            layer = bisect_right(self._firsts, hero) - 1
            level, parents, moves = self._history[layer]
            at = hero - self._firsts[layer]
            if moves is None:
                steps.append(Step(level - 1, Stairs.symbol))
            else:
                steps.append(self.journey.leg(level).moves.step(int(moves[at]), level))
            hero = int(parents[at])
        return steps[::-1]

    def _note(self, parents: Ints, moves: Ints | None) -> None:
        self._history.append((self.level, parents.astype(np.int32), None if moves is None else moves.astype(np.int32)))
        self._firsts.append(self._firsts[-1] + len(parents))

    def _finish(self, rows: Ints, numbers: Ints) -> None:
        best = np.lexsort((-rows[:, BOMBS], -rows[:, HEALTH], rows[:, DEBT]))[0]
        health, debt, bombs = rows[best, [HEALTH, DEBT, BOMBS]].tolist()
        last_stairs = Step(self.journey.situation.tower.floors, Stairs.symbol)
        if (found := Found(health, (last_stairs,), debt, bombs)).merit > self.best.merit:
            self.best = found
            self._best_hero = int(numbers[best])

    def found(self) -> Found:
        """Its best finish so far. That may rise in every layer, so the steps are traced only now."""
        return self.best._replace(steps=(*self._steps_to(self._best_hero), *self.best.steps))

    def options(self, heroes: Heroes) -> Options:
        """Returns the moves that lead to the healthiest hero with each fingerprint."""
        parts = []
        count = 0
        for span in _spans(len(heroes.rows), 4 * _CELLS_AT_ONCE // self.leg.size):
            part = self.leg.moves.options(heroes.part(span), self._sure_up_to, on_credit=self.fine > 0)
            parts.append(part._replace(heroes=part.heroes + span.start))
            if (count := count + len(part.moves)) > MOST_OPTIONS:
                raise TooWide
        self.states += len(heroes.rows)
        self.work += count + len(heroes.rows) * self.leg.size // CELLS_PER_STATE
        options = Options._make(map(np.concatenate, zip(*parts, strict=True))) if len(parts) > 1 else parts.pop()
        parts.clear()
        merits = options.healths - self.fine * options.debts
        return options.only(_best_of_each(options.fingerprints + options.midway, merits))

    def _unsurpassed(self, heroes: Ints) -> Ints:
        """Returns the heroes for whom there is no other with as much of every number."""
        left = _best_of_each(but_for_health(heroes), heroes[:, HEALTH])
        left = left[np.lexsort(-heroes[left].T[::-1])]
        kept = []
        while len(left):
            kept.append(left[0])
            self.work += _STATES_PER_CLIMBER + len(left)
            left = left[(heroes[left] > heroes[left[0]]).any(axis=1)]
        return np.array(kept)


class Proof(Sweep):
    to_beat = 0  # it may be raised between two layers

    def begin(self, rows: Ints, ceiling: Ceiling) -> None:
        self._ceiling = ceiling

    def kept(self, heroes: Heroes, options: Options) -> Options:
        if self.level != self.journey.levels[-1]:
            return options  # a ceiling knows nothing of the mazes above its own
        return options.only(self.judged(heroes, options, self._ceiling.of, self._ceiling.tree) > self.to_beat)


def _spans(count: int, most: int) -> Iterator[slice]:
    most = max(1, most)
    return (slice(first, first + most) for first in range(0, count, most))


def begins_a_run(values: Marks) -> Flags:
    return np.concatenate(([True], values[1:] != values[:-1]))


def _best_of_each(fingerprints: Marks, healths: Ints) -> Ints:
    """Returns the index of the first of the healthiest, for each fingerprint, in rising order."""
    if len(fingerprints) < 2:
        return np.arange(len(fingerprints))
    order = fingerprints.argsort()
    healths = healths[order]
    is_first = begins_a_run(fingerprints[order])
    firsts = np.flatnonzero(is_first)
    is_best = healths == np.maximum.reduceat(healths, firsts)[is_first.cumsum() - 1]
    return np.sort(np.minimum.reduceat(np.where(is_best, order, len(order)), firsts))
