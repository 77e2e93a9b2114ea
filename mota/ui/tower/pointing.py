"""Pointing at a place for the hero to go, or to bomb: with a label, with Tab, or with a click."""

from typing import NamedTuple

from mota.engine.position import Cell, Position
from mota.engine.routes import WORTH_A_WALK, Choice, ahead, choices, in_reach, nearest, past
from mota.engine.tiles import Door, Monster
from mota.language import _
from mota.play.session import Session
from mota.play.travel import corridor, paid_route, route_for, route_through, route_to
from mota.play.trips import FREE, Price, Trip, labels, planned_trip
from mota.ui.kit.keys import DOUBLE_CLICK_TIME, HEADINGS

_NEXT_OR_PREVIOUS = {"tab": 1, "down": 1, "right": 1, "backtab": -1, "up": -1, "left": -1}


class Wish(NamedTuple):
    """What the player has pointed at. With no trip, any offer is withdrawn."""

    trip: Trip | None = None
    agreed: Price | None = None  # None only puts the trip on offer
    message: str | None = None  # None leaves the message as it is


def accepting(offer: Trip | None) -> Wish:
    return Wish(offer, offer.price._replace(takes_relic=False)) if offer else Wish()


class Pointer:
    """It moves nobody. It is told what is on offer, and answers each key or click with a wish."""

    def __init__(self, session: Session, goes_beyond: bool, spends_at_once: bool) -> None:
        """With `goes_beyond`, pointing at a gate takes its whole corridor, and picks up what that opens up.

        With `spends_at_once`, a label or a second click agrees to health and gold too.
        """
        self._spends_at_once = spends_at_once
        self._session = session
        self.goes_beyond = goes_beyond
        self._last_click = -DOUBLE_CLICK_TIME
        self.awaits_label = False
        self.aims_a_bomb = False  # whether the label that it awaits is a bomb's target

    @property
    def _position(self) -> Position:
        return self._session.state.position

    def labels(self) -> dict[Cell, str]:
        return labels(self._session.trail[-1].situation, self.aims_a_bomb)

    def ask_for_label(self, for_a_bomb: bool = False) -> Wish:
        self.awaits_label = True
        self.aims_a_bomb = for_a_bomb
        if self.labels():
            return Wish(message="")
        self._stop_waiting()
        if not for_a_bomb:
            return Wish(message=_("Nothing within reach can be paid for"))
        has_a_bomb = self._position.hero.bombs
        return Wish(message=_("Nothing within reach can be bombed") if has_a_bomb else _("You have no bomb"))

    def _stop_waiting(self) -> None:
        self.awaits_label = False
        self.aims_a_bomb = False

    def press_label(self, key: str, offer: Trip | None) -> Wish:
        labelled = self.labels()
        way = nearest(self._position, [cell for cell, label in labelled.items() if label == key])
        faced = ahead(self._position.player, HEADINGS.get(key, ""))
        if not way and self.aims_a_bomb and faced in labelled:
            return Wish(self.trip_to(faced))
        if key in _NEXT_OR_PREVIOUS:
            return Wish(self.trip_to(_next_among(list(labelled), key, offer)))
        if way and (trip := self.trip_to(way[0])):
            # A label only aims a bomb, so another label can still change its target.
            self.awaits_label = self.aims_a_bomb
            if self._spends_at_once:
                return Wish(trip, trip.price.on_show)
            return Wish(trip, Price(trip.price.keys) if len(trip.gates) == 1 else FREE)
        if key == "enter" and self.aims_a_bomb and not offer:
            return Wish(message=_("The bomb has no target yet"))
        is_over = key in ("enter", "esc", "b", "g", "q")
        # Aiming goes on after a stray key, or the next keys would pay for the gate that they were meant to bomb.
        if is_over or not self.aims_a_bomb:
            self._stop_waiting()
        if len(key) == 1 and not is_over:
            return Wish(message=_("Nothing that you can choose now has the label {label}").format(label=key))
        return accepting(offer) if key == "enter" else Wish()

    def choose_next(self, key: str, offer: Trip | None) -> Wish:
        position = self._position
        cells = [cell for cell in in_reach(position, WORTH_A_WALK) if position.lit(False).effect(cell).enters]
        return Wish(self.trip_to(_next_among(cells, key, offer), collects=False) if cells else offer)

    def corridor_of(self, offer: Trip) -> tuple[Cell, ...]:
        """Its gates, if the offer is for all of a corridor or for its first gate. Otherwise empty."""
        if not (self.goes_beyond and offer.gates[:1] == (offer.target,)) or offer.price.bombs:
            return ()
        gates = corridor(self._position, offer.target)
        return gates if len(gates) > 1 else ()

    def lengthen_or_shorten(self, offer: Trip) -> Wish:
        """From all of a corridor to its first gate, or back."""
        if not (gates := self.corridor_of(offer)):
            return Wish(offer)
        route = route_through(self._position, gates[:1] if len(offer.gates) > 1 else gates, collects_beyond=True)
        return Wish(planned_trip(self._session.state, route, gates[0]))

    def click(self, cell: Cell, offer: Trip | None, now: float) -> Wish:
        """A click agrees to nothing. A second one there, once the price could be read, agrees to that."""
        is_hasty = now - self._last_click < DOUBLE_CLICK_TIME
        self._last_click = now
        is_second = offer and cell == offer.target and not is_hasty and (self._spends_at_once or not offer.price.health)
        if self.aims_a_bomb and not is_second:
            return Wish(self.trip_to(cell) if cell in self.labels() else None)
        self._stop_waiting()
        if is_second:
            return accepting(offer)
        trip = self.trip_to(cell)
        return Wish(trip, FREE) if trip else Wish(message=_("There is no open way there"))

    def trip_to(self, cell: Cell, collects: bool = True) -> Trip | None:
        position = self._position
        goes_beyond = self.goes_beyond and not self.aims_a_bomb  # the hero stays to watch the blast
        gates = corridor(position, cell) if goes_beyond and route_to(position, cell) else ()
        if len(gates) > 1:
            return planned_trip(self._session.state, route_through(position, gates, collects), cell)
        route = route_for(position, Choice(cell, self.aims_a_bomb), collects and goes_beyond)
        route = route or paid_route(position, [cell])
        if goes_beyond and not route:
            route = _route_by_a_corridor(position, cell)
        return planned_trip(self._session.state, route, cell) if route else None


def _next_among(cells: list[Cell], key: str, offer: Trip | None) -> Cell:
    way = _NEXT_OR_PREVIOUS[key]
    index = cells.index(offer.target) + way if offer and offer.target in cells else min(0, way)
    return cells[index % len(cells)]


def _route_by_a_corridor(position: Position, cell: Cell) -> str | None:
    """For a cell that is a later gate of some corridor, or lies behind one."""
    for first in choices(position):
        gates = corridor(position, first)
        if cell in gates:
            return route_through(position, gates[: gates.index(cell) + 1], collects_beyond=True)
        if position.holds(first, (Door, Monster)) and (rest := route_to(past(position, gates), cell)):
            return route_through(position, gates, collects_beyond=False) + rest
    return None
