"""Shares the work out between one proof and many beams, and stops when the proof ends or the work is done.

The beams come in rounds. A round begins with a few fresh beams, and guided beams then improve the best of their routes
for as long as that pays. After that they improve the best route of all. The beams grow wider as the work goes on.

Nothing depends on the clock, and every taste comes from seeded dice, so every machine finds the same route.
"""

from collections.abc import Generator, Iterator

from mota.dice import Dice
from mota.engine.situation import Situation
from mota.engine.tiles import Stairs
from mota.solver.finish.beam import Beam
from mota.solver.finish.guess import Taste
from mota.solver.finish.journey import Journey
from mota.solver.finish.plans import NEVER, needed_steps, plan_of
from mota.solver.finish.sweep import MOST_OPTIONS, STATES_PER_LAYER, Found, Proof, Sweep, TooWide
from mota.solver.steps import Finish, Step

_USUAL_WORK = 150_000_000  # states, for a tower of up to `_USUAL_GATES`. A larger one gets more, up to four times
_USUAL_GATES = 100
_NARROWEST = 24
_BEAMS_IN_THE_WORK_SO_FAR = 10  # a beam gets this part of what the beams have had
_LEAST_WORK_PER_LAYER = 4 * STATES_PER_LAYER  # a narrower beam is hardly any quicker
_FRESH_BEAMS = range(2, 6)  # in a round. It goes beyond the first number only while none of them has won
_PATIENCE = 2  # beams in a row that bring little or nothing. The best route of all gets one more

_FIRST_TASTE = Taste(gems=5, gold=12, potions=13, thrift=16, keys=16, variety=6)
# The amounts that the dice choose among.
_FRESH = {
    "gems": (3, 5, 8),
    "gold": (8, 16),
    "potions": (12, 14),
    "thrift": (12, 18),
    "keys": (4, 16, 48, 128),
    "variety": (4, 12),
    "fine": (0, 0, 16, 256),
}
_GUIDED = {
    "gems": (12, 16, 22),
    "gold": (16,),
    "potions": (16,),
    "thrift": (12, 16, 24),
    "keys": (4,),
    "variety": (1, 2, 6),
    "trust": (10, 16),
    "caution": (0, 4),
    "grace": (12, NEVER, NEVER),
}
# A debt is got rid of by leaving rooms out, so those are given up soon.
_IN_DEBT = _GUIDED | {"trust": (16,), "grace": (0, 2, 6), "fine": (64, 1024)}


class Search:
    def __init__(self, situation: Situation, known: Finish) -> None:
        """`known` has a route that wins from there, or none."""
        self._journey = journey = Journey(situation)
        self.usual_work = _USUAL_WORK * min(max(journey.gates, _USUAL_GATES), 4 * _USUAL_GATES) // _USUAL_GATES
        self.work = 0
        self.states = 0  # the heroes that have tried their moves
        self.is_proved = journey.is_walled_off
        self._leader = Found(known.health, known.steps)  # the best finish. Its steps may be incomplete
        self._finder: Sweep | None = None  # the sweep that can complete them
        self._proof: Proof | None = Proof(journey)
        self._proving = self._counted(self._proof)
        self._last_layer = 0  # the work that it took the proof
        self._beams = self._rounds()
        self._beam_work = 0
        self._may_prove = False
        self._work_per_hero = {False: 0, True: 0}  # of a beam's width: for a fresh one, and for a guided one
        self._dice = Dice("tastes")
        self._limit = 0
        self._most_layers = 0  # that a beam has had
        self._widest = MOST_OPTIONS // 100

    @property
    def health(self) -> int:
        return self._leader.health

    @property
    def _best(self) -> Found:
        if self._finder:
            self._leader, self._finder = self._finder.found(), None
        return self._leader

    @property
    def effort(self) -> float:
        """The work so far, as a share of the usual."""
        return self.work / self.usual_work

    def finish(self) -> Finish:
        """The best so far."""
        journey = self._journey
        steps: list[Step] = []
        left = iter(self._best.steps)
        for level in journey.levels if self._best.steps else ():
            moves = journey.leg(level).moves
            in_the_maze = list(_up_to_the_stairs(left))
            steps += needed_steps(plan_of(moves, in_the_maze, moves.maze.loot[0], level), moves.maze.loot)
            steps.append(in_the_maze[-1])
        return Finish(self.health, tuple(steps), self.is_proved)

    def layers(self, limit: int) -> Iterator[None]:
        """Goes on until it has done that much work in all, and pauses after each layer."""
        self._limit = limit
        while not self.is_proved and self.work < limit:
            if self._proof and self._has_its_turn(self._proof):
                self._prove_on(self._proof)
            else:
                next(self._beams)
            yield

    def _has_its_turn(self, proof: Proof) -> bool:
        """The first beam goes first, since it settles a small tower. Then the proof takes turns while it has hope."""
        # In a row of mazes the beams' finish is of little help to the proof, so it need not wait for them.
        share = 1 if len(self._journey.levels) == 1 else 8
        layers_left = len(proof.leg.maze.gates) - proof.layer
        may_end = proof.work < self._limit // 10 or self._last_layer * layers_left // 4 < self._limit - self.work
        return self._may_prove and may_end and proof.work < share * self._beam_work

    def _prove_on(self, proof: Proof) -> None:
        before = proof.work
        proof.to_beat = self.health
        try:
            next(self._proving)
        except StopIteration:
            self.is_proved = True
        except TooWide:
            self._proof = None
        self._last_layer = proof.work - before

    def _counted(self, sweep: Sweep) -> Iterator[None]:
        """Its layers. After each, the search takes over its work and what it has found."""
        work = states = 0
        for _ in sweep.layers():
            self.work += sweep.work - work
            self.states += sweep.states - states
            work, states = sweep.work, sweep.states
            if sweep.best.merit > self._leader.merit and not sweep.best.debt:
                self._leader, self._finder = sweep.best, sweep
            yield

    def _rounds(self) -> Iterator[None]:
        is_one_maze = len(self._journey.levels) == 1
        yield from self._beam(_FIRST_TASTE)
        self._may_prove = True
        found = self._best
        while True:
            for tries in range(1, _FRESH_BEAMS.stop):
                taste = self._taste(_FRESH)
                other = yield from self._beam(taste if is_one_maze else taste._replace(fine=0))
                found = max(found, other, key=lambda each: each.merit)
                if found.steps and not found.debt and tries >= _FRESH_BEAMS.start:
                    break
            if is_one_maze and found.steps:
                yield from self._improved(found, _PATIENCE)
            if is_one_maze and self.health:
                yield from self._improved(self._best, _PATIENCE + 1)
            found = Found()

    def _improved(self, found: Found, patience: int) -> Iterator[None]:
        failures = 0
        while failures < patience:
            other = yield from self._beam(self._taste(_IN_DEBT if found.debt else _GUIDED), found.steps)
            is_healthier = other.health > found.health + found.health // 200 and not other.debt
            failures = 0 if is_healthier or (other.steps and other.debt < found.debt) else failures + 1
            found = max(other, found, key=lambda each: each.merit)

    def _taste(self, amounts: dict[str, tuple[int, ...]]) -> Taste:
        return Taste(**{word: self._dice.pick(each) for word, each in amounts.items()})

    def _width(self, is_guided: bool) -> int:
        # A guided beam takes about three times the work of a fresh one.
        if not (work_per_hero := self._work_per_hero[is_guided] or 3 * self._work_per_hero[False]):
            return _NARROWEST
        work = max(self._beam_work // _BEAMS_IN_THE_WORK_SO_FAR, _LEAST_WORK_PER_LAYER * self._most_layers)
        work = min(work, (self._limit - self.work) * 3 // 4)
        return min(max(_NARROWEST, work // work_per_hero), self._widest)

    def _beam(self, taste: Taste, guide: tuple[Step, ...] = ()) -> Generator[None, None, Found]:
        """Pauses after each layer, and returns what it found."""
        width = self._width(bool(guide))
        beam = Beam(self._journey, width, taste, guide)
        before = self._beam_work
        layers = 0
        try:
            for _ in self._counted(beam):
                layers += 1
                self._beam_work = before + beam.work
                yield
        except TooWide:
            self._widest = max(1, width // 2)
        else:
            self.is_proved = beam.is_a_proof
        self._most_layers = max(self._most_layers, layers)
        if beam.best.steps or not self._work_per_hero[bool(guide)]:
            self._work_per_hero[bool(guide)] = 1 + (beam.work - layers * STATES_PER_LAYER) // width
        self.work += STATES_PER_LAYER  # so that even beams that end at once use the work up
        yield
        return beam.found()


def _up_to_the_stairs(steps: Iterator[Step]) -> Iterator[Step]:
    for step in steps:
        yield step
        if step.symbol == Stairs.symbol:
            return
