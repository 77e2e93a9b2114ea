"""Plays the steps of a route through the engine. No route is believed until it has won here."""

from collections.abc import Iterable
from typing import NamedTuple

from mota.engine.position import RESTART, Cell
from mota.engine.routes import Choice, ahead, way_to
from mota.engine.rules import State, Status, arrived, step
from mota.engine.situation import Situation, at_the_entrance
from mota.engine.tiles import Effect, Gate, Loot, Outcome, Shop, Tile
from mota.engine.tower import Tower
from mota.engine.walks import Way, ways
from mota.progress import report_progress
from mota.solver.steps import Step


class Taken(NamedTuple):
    """A step as it was played, with the picking up of all that it brought within reach."""

    step: Step
    way: Way
    effect: Effect
    letters: str  # up to the step itself
    found: tuple[Way, ...]
    after: Situation

    @property
    def tile(self) -> Tile:
        return self.way.tile

    @property
    def loot(self) -> tuple[Tile, ...]:
        return tuple(way.tile for way in self.found)

    @property
    def health_left(self) -> int:
        """Just after paying."""
        return self.way.floor.hero.health - self.effect.health_lost


class Playthrough:
    """It picks up all that comes within reach, skips any step that cannot be taken, and ignores the limit on moves."""

    def __init__(self, situation: Situation, steps: Iterable[Step] = (), collects: bool = True) -> None:
        # No key is hidden in a tower without luck, so any seed will do.
        self._state = arrived(situation, seed=0)
        self.arrivals = {situation.level: situation.position.hero}  # the hero, on first coming to each floor
        self._letters: list[str] = []
        self._searched: set[tuple[int, Cell]] = set()
        self.first_found = self._collect() if collects else ()
        self.start = self._state.situation
        self.taken: list[Taken] = []
        for each in steps:
            report_progress(0)  # so that it can be cancelled
            self.take(each)

    @property
    def health(self) -> int:
        """At the finish, or 0 if it does not win."""
        return self._state.final_health

    @property
    def last(self) -> Situation:
        return self._state.situation

    @property
    def letters(self) -> str:
        return "".join(self._letters)

    @property
    def steps(self) -> tuple[Step, ...]:
        return tuple(each.step for each in self.taken)

    def take(self, each: Step) -> Taken | None:
        if self._state.status is not Status.PLAYING or not (way := way_for(self._state.situation, each)):
            return None
        effect = way.floor.lit(each.by_bomb).effect(way.cell)
        first = len(self._letters)
        self._walk(way, each.by_bomb)
        letters = "".join(self._letters[first:])
        self._searched.discard((way.level, way.cell))  # it may have joined several rooms
        found = self._collect()
        self.taken.append(Taken(each, way, effect, letters, found, self._state.situation))
        return self.taken[-1]

    def _walk(self, way: Way, by_bomb: bool = False) -> None:
        self._move(way.route[:-1])
        last = way_to(self._state.position, [Choice(way.cell, by_bomb)])
        assert last, "the hero stands beside it"
        self._move(last[1])

    def _move(self, letters: str) -> None:
        for letter in letters:
            self._state = step(self._state._replace(moves=0), letter)[0]
            self.arrivals.setdefault(self._state.level, self._state.position.hero)
        self._letters.append(letters)

    def _collect(self) -> tuple[Way, ...]:
        """Only the parts that were not searched before can have loot."""
        found = []
        while self._state.status is Status.PLAYING:
            seen = set(self._searched)
            near = ways(self._state.situation, seen)
            if not (way := next((way for way in near if way.floor.holds(way.cell, Loot)), None)):
                self._searched = seen
                break
            self._walk(way)
            found.append(way)
        return tuple(found)


def way_for(situation: Situation, wanted: Step) -> Way | None:
    """None if the step is out of reach, or cannot be paid for."""
    if wanted.cell and situation.floor(wanted.level).tile(wanted.cell) != wanted.symbol:
        return None
    for way in ways(situation):
        tile = way.tile
        is_there = isinstance(tile, Shop) or (way.level == wanted.level and wanted.cell in (None, way.cell))
        if tile.symbol == wanted.symbol and is_there:
            can_pay = way.floor.can_bomb(way.cell) if wanted.by_bomb else way.floor.lit(False).effect(way.cell).enters
            return way if can_pay else None
    return None


def winning_steps(tower: Tower, route: str) -> list[Step]:
    """Empty unless those moves win, just as they are written."""
    made = steps_made(tower, route) if set(route) <= set(tower.moves) - {RESTART} else []
    return [each for each, _after in made] if made and made[-1][1].is_won else []


def steps_made(tower: Tower, letters: str) -> list[tuple[Step, Situation]]:
    """Each with the situation that it led to."""
    state = arrived(at_the_entrance(tower), seed=0)
    made = []
    for letter in letters:
        before, (state, event) = state, step(state, letter)
        if each := _step_made(before, letter, event.outcome):
            made.append((each, state.situation))
    return made


def _step_made(before: State, letter: str, outcome: Outcome) -> Step | None:
    cell = ahead(before.position.player, letter)
    tile = before.position.at(cell)
    if outcome is Outcome.REFUSED or not before.position.effect(cell).enters:
        return None
    if isinstance(tile, Gate):
        return Step(before.level, tile.symbol, cell, by_bomb=outcome is Outcome.BOMBED)
    is_for_good = outcome is Outcome.CLIMBED and before.tower.is_left_for_good(before.level)
    return Step(before.level, tile.symbol) if is_for_good or outcome in (Outcome.BOUGHT, Outcome.WON) else None
