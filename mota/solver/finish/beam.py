"""A sweep that keeps only so many heroes in each layer: the most promising. That number is its width.

A fresh beam guesses, with prices from a rough route. A guided beam rehearses a known route, and always keeps the hero
who follows that. If a beam never has to drop a hero, it is a proof too.
"""

from collections.abc import Callable, Sequence

import numpy as np

from mota.dice import Dice
from mota.solver.finish.ceiling import Ceiling
from mota.solver.finish.guess import PARTS, Guess, Taste
from mota.solver.finish.journey import Journey
from mota.solver.finish.maze import KEYS, STRENGTH, Flags, Ints
from mota.solver.finish.moves import Heroes, Options, fingerprints_of
from mota.solver.finish.plans import NEVER, plan_of, rough_route
from mota.solver.finish.rehearsal import Rehearsal
from mota.solver.finish.sweep import STATES_PER_LAYER, Sweep, begins_a_run
from mota.solver.steps import Step

_JUDGED_FOR_EACH_KEPT = 4
_UNTRIED = 2**60
_ROUGH_ROUTES = 4  # that a fresh beam makes in a maze, since its heroes stray from the last one
_FEWEST_MOVES_ON_ONE = 12
_STATES_PER_ROOM = 600  # for making a guess


class Beam(Sweep):
    def __init__(self, journey: Journey, width: int, taste: Taste, guide: Sequence[Step]) -> None:
        """A `guide` and credit are both only for a journey through a single maze."""
        super().__init__(journey, taste.fine)
        self.is_a_proof = not taste.fine
        self._width = width
        self._taste = taste
        self._guide = guide
        self._dice = Dice(*taste, width)

    def begin(self, rows: Ints, ceiling: Ceiling) -> None:
        self._first_row = rows[0]
        self._new_guess_at = 0  # a layer
        self._promises: Ints | None = None  # of the heroes, if they were judged
        self._rises = np.full(len(self.leg.moves.changes), _UNTRIED)  # what each move last did to a promise

    def _make_a_guess(self, heroes: Heroes) -> None:
        moves = self.leg.moves
        steps = self._guide
        self._new_guess_at = NEVER
        if not steps:
            so_far = self.steps_so_far()
            steps = so_far + rough_route(moves, heroes.rows[0], heroes.entered[:, 0], self.level, self._dice)
            self._new_guess_at = self.layer + max(_FEWEST_MOVES_ON_ONE, len(steps) // _ROUGH_ROUTES)
        plan = plan_of(moves, steps, self._first_row, self.level)
        self._guess = Guess(moves, plan, self.journey.monsters_after(self.level), self._taste)
        judge = Rehearsal(self._guess, self.fine) if self._guide else self._guess
        self._judge: Callable[[Ints, Flags, int], Ints] = judge.of
        self._promises = None
        self.work += _STATES_PER_ROOM * len(self.leg.maze.loot) + 4 * STATES_PER_LAYER

    def kept(self, heroes: Heroes, options: Options) -> Options:
        """Returns them with the most promising first."""
        if not (len(options.moves) or self.is_a_proof or self.best.steps):
            # Every hero may be midway in a dead end. Those who went another way were dropped, so these must turn back.
            heroes.barred[:] = False
            options = self.options(heroes)
        if len(options.moves) <= self._width:
            self._promises = None
            return options
        self.is_a_proof = False
        if self.layer >= self._new_guess_at:
            self._make_a_guess(heroes)
        # A sure move takes a turn that the others still have to take, so it would be unfair to judge it now.
        is_kept = options.is_sure.copy()
        if self._guide and self.layer < len(self._guess.plan.fingerprints):
            is_kept |= options.fingerprints == self._guess.plan.fingerprints[self.layer]
        is_likely = is_kept | self._likely(options)
        options, is_kept = options.only(is_likely), is_kept[is_likely]

        before = self.work
        promises = self.judged(
            heroes, options, lambda rows, entered: self._judge(rows, entered, self.layer), self._guess.tree
        )
        promises -= PARTS * self.fine * options.debts
        if self._guide:
            self.work += STATES_PER_LAYER + 2 * (self.work - before)
        if self._promises is not None:
            self._rises[options.moves] = -_UNTRIED
            np.maximum.at(self._rises, options.moves, promises - self._promises[options.heroes])

        order = np.argsort(-promises, kind="stable")
        fall = self._guess.usual_cost(self.layer) * self._taste.variety // PARTS
        order = order[np.argsort(fall * self._sameness(heroes, options.only(order)) - promises[order], kind="stable")]
        is_kept[order[: self._width]] = True
        order = order[is_kept[order]]
        self._promises = promises[order]
        return options.only(order)

    def _likely(self, options: Options) -> Flags:
        """Judging is slow, and a move does much the same for every hero. So its last result picks those to judge."""
        most = _JUDGED_FOR_EACH_KEPT * self._width
        if self._promises is None or len(options.moves) <= most:
            return np.ones(len(options.moves), bool)
        expected = self._promises[options.heroes] + self._rises[options.moves]
        is_likely = np.zeros(len(expected), bool)
        is_likely[np.argsort(-expected, kind="stable")[:most]] = True
        is_likely[np.unique(options.moves, return_index=True)[1]] = True  # so that no result grows stale
        return is_likely

    def _sameness(self, heroes: Heroes, options: Options) -> Ints:
        """Counts the earlier options that give the same strength and keys, and returns the count's binary digits."""
        columns = [*STRENGTH, *KEYS]
        sorts = fingerprints_of(heroes.rows[:, columns])[options.heroes]
        sorts += fingerprints_of(self.leg.moves.changes[options.moves][:, columns])
        order = np.argsort(sorts, kind="stable")
        places = np.arange(len(order))
        counts = np.empty_like(places)
        counts[order] = places - np.maximum.accumulate(places * begins_a_run(sorts[order]))
        digits: Ints = np.frexp(counts)[1].astype(np.int64)
        return digits
