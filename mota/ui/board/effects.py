"""Brief sights over the board. They only ever add to a frame, so no key waits for one."""

from typing import NamedTuple

from mota.dice import Dice
from mota.engine.legend import KEYS, RANDOM_KEY
from mota.engine.position import Cell
from mota.engine.routes import beside
from mota.engine.rules import Event, State
from mota.engine.tiles import Ground, Outcome
from mota.ui.board.figures import Figure, Shape, figure_of
from mota.ui.board.marks import Decor, Mark
from mota.ui.board.view import Decors
from mota.ui.kit.frame import Box, Frame

# In seconds.
TURNING_TIME = 0.08
SHOWING_TIME = 0.45
OPENING_TIME = 0.2
BLAST_TIME = 0.13
LEVEL_SIGN_TIME = 0.8
CONFETTI_TIME = 2.5
FRAME_TIME = 1 / 15

CELLS_PER_FLAKE = 25
MOST_FLAKES = 120
FLAKE_STYLES = "floor gold", "floor pink", "floor green", "floor blue", "floor steel"


class _Sight(NamedTuple):
    start: float
    end: float
    cell: Cell
    decor: Decor


class Effects:
    def __init__(self) -> None:
        self._sights: list[_Sight] = []
        self._level_sign_ends = 0.0

    def clear(self) -> None:
        self._sights = []
        self._level_sign_ends = 0.0

    def add(self, before: State, after: State, event: Event, now: float) -> None:
        self._level_sign_ends = now + LEVEL_SIGN_TIME if after.highest_level > before.highest_level else 0.0
        if after.level != before.level or event.outcome is Outcome.RESTARTED:
            self._sights = []
            return
        here = row, col = after.position.player
        # The outer wall is too thin to show anything.
        inside = [(near, col) for near in (row - 1, row + 1) if 0 < near < len(after.position.rows) - 1]
        nearby = inside[0] if inside else before.position.player
        hero = after.position.hero
        if event.outcome is Outcome.DREW_KEY and event.colour is not None:
            unknown = figure_of(RANDOM_KEY, hero)
            self._play(now, nearby, (TURNING_TIME, unknown), (TURNING_TIME, unknown._replace(picture="turning")))
            self._play(now + 2 * TURNING_TIME, nearby, (SHOWING_TIME, figure_of(KEYS[event.colour], hero)))
        if event.outcome in (Outcome.OPENED_DOOR, Outcome.FORCED_DOOR):
            self._sights.append(_Sight(now, now + OPENING_TIME, here, Decor(Mark.OPENING, colour=event.colour)))
        if event.outcome in (Outcome.FOUGHT, Outcome.FORCED_DOOR):
            cost = Figure(Shape.WORDS, amount=before.position.hero.health - hero.health)
            self._play(now, nearby, (2 * SHOWING_TIME, cost))
        if event.outcome is Outcome.BOMBED:
            flash, blast, smoke = (Figure(Shape.BLAST, picture) for picture in ("flash", "blast", "smoke"))
            self._play(now, here, (BLAST_TIME, flash), (2 * BLAST_TIME, blast))
            # Only over bare floor, so that nothing else seems to be hit.
            for cell in (cell for cell in beside(here) if after.position.holds(cell, Ground)):
                self._play(now + BLAST_TIME, cell, (2 * BLAST_TIME, blast), (2 * BLAST_TIME, smoke))
        if event.outcome in (Outcome.FOUND_ITEM, Outcome.TOOK_RELIC):
            self._play(now, nearby, (SHOWING_TIME, figure_of(before.position.at(here), hero)))

    def _play(self, start: float, cell: Cell, *frames: tuple[float, Figure]) -> None:
        for seconds, figure in frames:
            self._sights.append(_Sight(start, start + seconds, cell, Decor(figure=figure)))
            start += seconds

    def decors(self, now: float) -> Decors:
        return {sight.cell: sight.decor for sight in self._sights if sight.start <= now < sight.end}

    def shows_level_sign(self, now: float) -> bool:
        return now < self._level_sign_ends

    def wait(self, now: float) -> float | None:
        """The seconds until the picture next changes."""
        self._sights = [sight for sight in self._sights if sight.end > now]
        moments = [self._level_sign_ends, *(moment for sight in self._sights for moment in (sight.start, sight.end))]
        return min((moment - now for moment in moments if moment > now), default=None)


class Confetti:
    def __init__(self, now: float) -> None:
        self._start = now

    def wait(self, now: float) -> float | None:
        return FRAME_TIME if now < self._start + CONFETTI_TIME else None

    def draw(self, frame: Frame, box: Box, now: float) -> None:
        """Each flake starts above the box, and has fallen past it by the end."""
        share = (now - self._start) / CONFETTI_TIME
        if share >= 1:
            return
        dice = Dice("confetti")
        for _ in range(min(MOST_FLAKES, box.height * box.width // CELLS_PER_FLAKE)):
            y = box.y + int(2 * box.height * share) - dice.between(0, box.height)
            x = box.x + 2 * dice.between(0, box.width // 2 - 1)
            flake = dice.pick(("* ", " +", "o ")), dice.pick(FLAKE_STYLES)
            if box.holds(y, x):
                frame.put(y, x, *flake)
