"""Moves the hero where any step can be undone. A fresh press of an arrow does at once whatever its step does.

A terminal does not say that a key is held. It sends the key once, pauses, and then sends it again and again, quickly.
So a press soon after the same key is a repeat. A press after a pause may be the first repeat, and the only way to
tell is to wait a moment for the next.
"""

from collections.abc import Callable

from mota.engine.routes import ahead
from mota.engine.rules import Event, step
from mota.engine.tiles import Gate, Shop, Staircase
from mota.play.session import Session
from mota.play.trips import FREE, Trip, planned_trip
from mota.ui.kit.scene import Host
from mota.ui.tower.view import TowerView
from mota.ui.tower.walker import Walker

# In seconds.
LONGEST_REPEAT_GAP = 0.11  # the slowest of the usual keyboards repeats every 0.09
LONGEST_PAUSE = 0.8  # before the repeats begin. The usual ones are from 0.25 to 0.66
# A keyboard that is set to repeat slowly gives itself away by keeping better time than a finger.
LONGEST_EVEN_GAP = 0.2
EVENNESS = 0.005


class CastleWalker(Walker):
    def __init__(self, app: Host, session: Session, view: TowerView, moved: Callable[[Event], bool]) -> None:
        super().__init__(app, session, view, moved)
        self._last_key = ""
        self._pressed_at = 0.0
        self._gap = LONGEST_PAUSE  # since the same key last came
        self._is_held = False
        self._doubted: Trip | None = None  # the step of a press that may prove to be a repeat
        self._on_arrival: Callable[[], None] | None = None

    @property
    def is_walking(self) -> bool:
        return super().is_walking or self._doubted is not None

    def hear(self, key: str) -> None:
        """Is told of every key, before anything is done about it."""
        now = self._app.now
        gap = now - self._pressed_at if key == self._last_key else LONGEST_PAUSE
        self._is_held = gap < LONGEST_REPEAT_GAP or (gap < LONGEST_EVEN_GAP and abs(gap - self._gap) < EVENNESS)
        self._gap = gap
        self._last_key = key
        self._pressed_at = now
        if self._is_held:
            self._doubted = None

    def step(self, heading: str) -> None:
        state = self._session.state
        trip = planned_trip(state, heading)
        cell = ahead(state.position.player, heading)
        is_weighty = state.position.holds(cell, (Gate, Shop, Staircase)) and state.position.effect(cell).enters
        after = step(state, heading)[0]
        if after.finished and not trip.price.takes_relic:
            self._put_on_offer(trip._replace(ending=after))
        elif is_weighty and self._is_held:
            self._put_on_offer(trip)
        elif is_weighty and self._gap < LONGEST_PAUSE:
            self._doubted = trip
        else:
            self.set_off(trip, trip.price.on_show)

    def _put_on_offer(self, trip: Trip) -> None:
        self._view.say("")
        self.offer = trip

    def travel(self, route: str, on_arrival: Callable[[], None] | None = None) -> None:
        """For a route that costs nothing, and may lead over several floors."""
        self._on_arrival = on_arrival
        self.set_off(Trip(route, self._session.state.position.player, FREE), FREE)
        self._arrive()

    def catch_up(self) -> None:
        self._take_the_doubted_step()
        super().catch_up()

    def advance(self) -> None:
        if self._app.now - self._pressed_at >= LONGEST_REPEAT_GAP:
            self._take_the_doubted_step()
        super().advance()
        self._arrive()

    def _take_the_doubted_step(self) -> None:
        if trip := self._doubted:
            self._doubted = None
            self.set_off(trip, trip.price.on_show)

    def _arrive(self) -> None:
        if self._on_arrival and not self.is_walking:
            act, self._on_arrival = self._on_arrival, None
            if not self._session.state.finished:
                act()
