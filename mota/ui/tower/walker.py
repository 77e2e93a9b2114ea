"""Moves the hero: by steps, and by walks that play out over a moment.

Every way of moving goes through `set_off`, which is told what the player has agreed to pay. A trip that would spend
more, or leave something behind, is only put on offer, with its price. Enter then takes it, and no other key agrees
to a loss of health.
"""

from collections.abc import Callable

from mota.engine.position import RESTART
from mota.engine.routes import cells_along, nearest
from mota.engine.rules import Event
from mota.engine.tiles import Relic, Tile
from mota.language import _
from mota.play.daily import claim
from mota.play.session import Session
from mota.play.travel import route_to, route_to_all_loot
from mota.play.trips import FREE, Price, Trip, planned_trip
from mota.problems import Problem
from mota.ui.kit.scene import Host
from mota.ui.tower.relics import QUIET, RelicChoice, Taking
from mota.ui.tower.view import TowerView

STEP_TIME = 0.02
LONGEST_WALK_TIME = 0.6


class Walker:
    def __init__(self, app: Host, session: Session, view: TowerView, moved: Callable[[Event], bool]) -> None:
        """`moved` is told of each move, and says whether play goes on."""
        self._app = app
        self._session = session
        self._view = view
        self._moved = moved
        self._walk = ""  # what is left of it
        self._stride = 1
        self._overrun = ""  # the arrow that took the stairs, while it may still be held down
        self._overrun_ends = 0.0
        self.offer: Trip | None = None

    @property
    def is_walking(self) -> bool:
        return bool(self._walk)

    def step(self, heading: str) -> None:
        """For an arrow. One that runs on from the floor below spends none of the keys that were just collected."""
        if heading == self._overrun and self._app.now < self._overrun_ends:
            self._overrun_ends = self._app.now + QUIET
            self.set_off(planned_trip(self._session.state, heading), FREE)
        else:
            self._overrun = ""
            self.walk(heading)

    def collect_on_the_spot(self) -> bool:
        """All at once, and the hero ends where they began. Returns whether there was anything to collect."""
        session = self._session
        position = session.state.position
        if not (route := route_to_all_loot(position)) or not self.may_begin():
            return False
        self._overrun = session.run.letters[-1:]
        self._overrun_ends = self._app.now + QUIET
        there = position._replace(player=cells_along(position.player, route)[-1])
        for letter in route + (route_to(there, position.player) or ""):
            session.move(letter)
        return True

    def walk(self, route: str) -> None:
        """The player agrees to the keys that it takes, as in the contest, and to nothing else."""
        trip = planned_trip(self._session.state, route)
        self.set_off(trip, agreed=Price(trip.price.keys))

    def set_off(self, trip: Trip, agreed: Price) -> None:
        self._view.say("")
        if not trip.price.is_within(agreed):
            self.offer = trip
            if trip.price.takes_relic:
                self.show_relics(self._session.state.position.at(trip.target))
            return
        self.offer = None
        self._walk = trip.route
        self._stride = 1 + int(len(self._walk) * STEP_TIME / LONGEST_WALK_TIME)
        if not self._app.settings.motion or len(self._walk) == 1:
            self.catch_up()

    def show_relics(self, first: Tile | None = None) -> None:
        """That screen is the only place where the player can agree to take a relic."""
        self.offer = None
        relic = first if isinstance(first, Relic) else None
        self._app.go(RelicChoice(self._app, self._session.state, self._taking, relic))

    def _taking(self, relic: Relic) -> Taking:
        position = self._session.state.position
        way = nearest(position, [cell for cell in position.cells(Relic) if position.at(cell) == relic])
        if not way:
            return ""  # the screen says what stands in the way
        if not position.can_open(way[0]):
            return _("You have too little health.")
        trip = planned_trip(self._session.state, way[1])
        return lambda: self.set_off(trip, trip.price)

    def restart(self) -> None:
        self.offer = None
        self._move(RESTART)

    def may_begin(self) -> bool:
        """False, with the reason on show, if this window must leave the run alone."""
        try:
            claim(self._session)
        except Problem as problem:
            self._view.say(problem.text(_), "bad")
            return False
        return True

    def _move(self, letter: str) -> bool:
        """Returns whether play goes on."""
        if not self.may_begin():
            return False
        before = self._session.state
        event = self._session.move(letter)
        self._view.happened(before, letter, self._session.state, event)
        return self._moved(event)

    def catch_up(self) -> None:
        """A key never waits for a walk, and never cuts one short."""
        while self._walk:
            self.advance()

    def advance(self) -> None:
        """By one frame's worth of steps."""
        letters, self._walk = self._walk[: self._stride], self._walk[self._stride :]
        if not all(map(self._move, letters)):
            self._walk = ""
