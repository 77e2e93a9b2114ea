"""Pointing at a place for the hero to go: with a label, with Tab, or with a click."""

from mota.engine.position import Cell
from mota.engine.routes import WORTH_A_WALK, in_reach, nearest
from mota.language import _
from mota.play.labels import labels
from mota.play.travel import paid_route, route_and_its_loot, route_to
from mota.play.trips import FREE, Trip
from mota.ui.kit.keys import DOUBLE_CLICK_TIME
from mota.ui.tower.messages import SILENCE
from mota.ui.tower.walker import Walker

_NEXT_OR_PREVIOUS = {"tab": 1, "down": 1, "right": 1, "backtab": -1, "up": -1, "left": -1}


class Pointer:
    def __init__(self, walker: Walker, collects_beyond: bool) -> None:
        """With `collects_beyond`, a label or a click on a gate also picks up what that opens up."""
        self._walker = walker
        self._collects_beyond = collects_beyond
        self._last_click = -DOUBLE_CLICK_TIME
        self.awaits_label = False

    def labels(self) -> dict[Cell, str]:
        level, position, _outcome = self._walker.session.trail[-1]
        return labels(self._walker.session.tower.map_at(level), position)

    def ask_for_label(self) -> None:
        self.awaits_label = bool(self.labels())
        self._walker.withdraw_offer()
        self._walker.view.message = SILENCE
        if not self.awaits_label:
            self._walker.say(_("Nothing within reach can be paid for"))

    def press_label(self, key: str) -> None:
        walker = self._walker
        if key in _NEXT_OR_PREVIOUS:
            walker.offer = self._trip_to(self._next_among(list(self.labels()), key))
            return
        self.awaits_label = False
        if key == "enter":
            walker.accept_offer()
        elif way := nearest(walker.position, [cell for cell, label in self.labels().items() if label == key]):
            trip = self._trip_to(way[0])
            assert trip, "a label is only on what lies within reach"
            # The list of labels shows what each takes, but not what the stairs leave behind.
            walker.set_off(trip, agreed=trip.price._replace(left_behind=()))
        else:
            walker.withdraw_offer()
            if len(key) == 1 and key not in "gq":
                walker.say(_("Nothing that you can reach and pay for has the label {label}").format(label=key))

    def choose_next(self, key: str) -> None:
        position = self._walker.position
        routes = {
            cell: route for cell, route in in_reach(position, WORTH_A_WALK).items() if position.effect(cell).enters
        }
        if routes:
            self._walker.offer = self._walker.trip(routes[self._next_among(list(routes), key)])

    def click(self, cell: Cell) -> None:
        """A click agrees to nothing. A second one on the same place, once its price could be read, does."""
        walker = self._walker
        is_hasty = walker.app.now - self._last_click < DOUBLE_CLICK_TIME
        self._last_click = walker.app.now
        self.awaits_label = False
        if not (trip := self._trip_to(cell)):
            walker.withdraw_offer()
            walker.say(_("There is no open way there"))
        else:
            walker.set_off(
                trip, agreed=walker.offer.price if walker.offer and cell == walker.chosen and not is_hasty else FREE
            )

    def _next_among(self, cells: list[Cell], key: str) -> Cell:
        way = _NEXT_OR_PREVIOUS[key]
        chosen = self._walker.chosen
        return cells[(cells.index(chosen) + way if chosen in cells else min(0, way)) % len(cells)]

    def _trip_to(self, cell: Cell) -> Trip | None:
        position = self._walker.position
        direct = (route_and_its_loot if self._collects_beyond else route_to)(position, cell)
        route = direct or paid_route(position, [cell])
        return self._walker.trip(route, cell) if route else None
