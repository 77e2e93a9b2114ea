"""Pointing at a place for the hero to go, or to bomb: with a label, with Tab, or with a click."""

from mota.engine.position import Cell, Position
from mota.engine.routes import WORTH_A_WALK, Choice, ahead, choices, in_reach, nearest, past
from mota.engine.tiles import Door, Monster
from mota.language import _
from mota.play.labels import labels
from mota.play.travel import corridor, paid_route, route_for, route_through, route_to
from mota.play.trips import FREE, Price, Trip
from mota.ui.kit.keys import DOUBLE_CLICK_TIME, HEADINGS
from mota.ui.tower.walker import Walker

_NEXT_OR_PREVIOUS = {"tab": 1, "down": 1, "right": 1, "backtab": -1, "up": -1, "left": -1}


class Pointer:
    def __init__(self, walker: Walker, goes_beyond: bool) -> None:
        """With `goes_beyond`, pointing at a gate takes its whole corridor, and picks up what that opens up."""
        self._walker = walker
        self.goes_beyond = goes_beyond
        self._last_click = -DOUBLE_CLICK_TIME
        self.awaits_label = False
        self.aims_a_bomb = False  # whether the label that it awaits is a bomb's target

    def labels(self) -> dict[Cell, str]:
        level, position, _outcome = self._walker.session.trail[-1]
        return labels(self._walker.session.tower.map_at(level), position, self.aims_a_bomb)

    def ask_for_label(self) -> None:
        self._await_label(_("Nothing within reach can be paid for"))

    def aim_a_bomb(self) -> None:
        self.aims_a_bomb = True
        self._await_label(
            _("Nothing within reach can be bombed") if self._walker.position.hero.bombs else _("You have no bomb")
        )

    def _await_label(self, if_none: str) -> None:
        self._walker.withdraw_offer()
        self._walker.say("")
        self.awaits_label = True
        if not self.labels():
            self._stop_waiting()
            self._walker.say(if_none)

    def _stop_waiting(self) -> None:
        self.awaits_label = False
        self.aims_a_bomb = False

    def press_label(self, key: str) -> None:
        walker = self._walker
        labelled = self.labels()
        way = nearest(walker.position, [cell for cell, label in labelled.items() if label == key])
        faced = ahead(walker.position.player, HEADINGS.get(key, ""))
        if not way and self.aims_a_bomb and faced in labelled:
            walker.offer = self._trip_to(faced)
        elif key in _NEXT_OR_PREVIOUS:
            walker.offer = self._trip_to(self._next_among(list(labelled), key))
        elif way and (trip := self._trip_to(way[0])):
            # A label only aims a bomb, so another label can still change its target.
            self.awaits_label = self.aims_a_bomb
            walker.set_off(trip, agreed=Price(trip.price.keys) if len(trip.gates) == 1 else FREE)
        elif key == "enter" and self.aims_a_bomb and not walker.offer:
            walker.say(_("The bomb has no target yet"))
        elif key == "enter":
            self._stop_waiting()
            walker.accept_offer()
        else:
            walker.withdraw_offer()
            is_cancel = key in ("esc", "b", "g", "q")
            # Aiming goes on after a stray key, or the next keys would pay for the gate that they were meant to bomb.
            if is_cancel or not self.aims_a_bomb:
                self._stop_waiting()
            if len(key) == 1 and not is_cancel:
                walker.say(_("Nothing that you can choose now has the label {label}").format(label=key))

    def choose_next(self, key: str) -> None:
        position = self._walker.position
        cells = [cell for cell in in_reach(position, WORTH_A_WALK) if position.lit(False).effect(cell).enters]
        if cells:
            self._walker.offer = self._trip_to(self._next_among(cells, key), collects=False)

    @property
    def corridor_on_offer(self) -> tuple[Cell, ...]:
        """Its gates, if the offer is for all of a corridor or for its first gate. Otherwise empty."""
        offer = self._walker.offer
        if not (offer and self.goes_beyond and offer.gates[:1] == (offer.target,)) or offer.price.bombs:
            return ()
        gates = corridor(self._walker.position, offer.target)
        return gates if len(gates) > 1 else ()

    def lengthen_or_shorten(self) -> None:
        """From all of a corridor to its first gate, or back."""
        walker = self._walker
        if walker.offer and (gates := self.corridor_on_offer):
            wanted = gates[:1] if len(walker.offer.gates) > 1 else gates
            walker.withdraw_offer()
            walker.offer = walker.trip(route_through(walker.position, wanted, collects_beyond=True), gates[0])

    def click(self, cell: Cell) -> None:
        """A click agrees to nothing. A second one there, once the price could be read, agrees to all but health."""
        walker = self._walker
        is_hasty = walker.app.now - self._last_click < DOUBLE_CLICK_TIME
        self._last_click = walker.app.now
        if walker.offer and cell == walker.chosen and not (is_hasty or walker.offer.price.health):
            self._stop_waiting()
            walker.accept_offer()
        elif self.aims_a_bomb:
            walker.offer = self._trip_to(cell) if cell in self.labels() else None
        elif trip := self._trip_to(cell):
            self._stop_waiting()
            walker.set_off(trip, agreed=FREE)
        else:
            self._stop_waiting()
            walker.withdraw_offer()
            walker.say(_("There is no open way there"))

    def _next_among(self, cells: list[Cell], key: str) -> Cell:
        way = _NEXT_OR_PREVIOUS[key]
        chosen = self._walker.chosen
        return cells[(cells.index(chosen) + way if chosen in cells else min(0, way)) % len(cells)]

    def _trip_to(self, cell: Cell, collects: bool = True) -> Trip | None:
        position = self._walker.position
        goes_beyond = self.goes_beyond and not self.aims_a_bomb  # the hero stays to watch the blast
        gates = corridor(position, cell) if goes_beyond and route_to(position, cell) else ()
        if len(gates) > 1:
            return self._walker.trip(route_through(position, gates, collects), cell)
        route = route_for(position, Choice(cell, self.aims_a_bomb), collects and goes_beyond)
        route = route or paid_route(position, [cell])
        if goes_beyond and not route:
            route = _route_by_a_corridor(position, cell)
        return self._walker.trip(route, cell) if route else None


def _route_by_a_corridor(position: Position, cell: Cell) -> str | None:
    """For a cell that is a later gate of some corridor, or lies behind one."""
    for first in choices(position):
        gates = corridor(position, first)
        if cell in gates:
            return route_through(position, gates[: gates.index(cell) + 1], collects_beyond=True)
        if position.holds(first, (Door, Monster)) and (rest := route_to(past(position, gates), cell)):
            return route_through(position, gates, collects_beyond=False) + rest
    return None
