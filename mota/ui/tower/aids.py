"""The help that a player can take: undo, hints and the demo. Their keys lie beside HJKL, so the first use asks."""

from collections.abc import Callable

from mota.engine.routes import way_to
from mota.engine.tiles import Gate, Stairs
from mota.language import _
from mota.play.trips import Trip
from mota.play.words import tile_name
from mota.ui.kit.dialog import Answer, Dialog
from mota.ui.kit.scene import Host
from mota.ui.tower.messages import SILENCE
from mota.ui.tower.walker import Walker


def ask_before_help(app: Host, label: str, act: Callable[[], object], why: str = "") -> None:
    text = _("This marks the run as assisted from this floor on. The floors below still count as your own.")
    answers = [Answer(label, act), Answer(_("Play on without it"))]
    if why:  # the player did not press a key for help, so one Enter too many must not take it
        answers.reverse()
    app.go(Dialog(app, _("Take help?"), [why, text] if why else [text], answers))


class Aids:
    def __init__(self, walker: Walker) -> None:
        self._walker = walker
        self._session = walker.session
        self._has_agreed = False

    def undo(self) -> None:
        if self._session.can_undo:
            self._after_asking(_("Undo"), self._undo)
        else:
            self._walker.say(_("Nothing to undo on this floor"))

    def toggle_hints(self) -> None:
        self._after_asking(_("Show hints"), self._toggle_hints)

    def hand_to_demo(self) -> None:
        self._after_asking(
            _("Let the demo play"), lambda: self._walker.app.switch(self._walker.app.demo(self._session))
        )

    def hinted_trip(self) -> Trip | None:
        hint = self._walker.view.adviser.hint
        way = way_to(self._walker.position, hint.targets) if hint else None
        return self._walker.trip(way[1], way[0].cell) if way and way[1] else None

    def hint_text(self, trip: Trip) -> str:
        tile = self._walker.position.at(trip.target)
        if trip.price.bombs:
            return _("Hint: bomb the marked {name}. Enter aims at it.").format(name=tile_name(tile))
        if isinstance(tile, Gate):
            return _("Hint: the marked {name}. Enter goes there.").format(name=tile_name(tile))
        if isinstance(tile, Stairs):
            return _("Hint: take the stairs. Enter walks there.")
        return _("Hint: first collect what is within reach, with C.")

    def _after_asking(self, label: str, act: Callable[[], None]) -> None:
        def agree() -> None:
            if self._walker.may_begin():
                self._has_agreed = True
                act()

        if self._session.counts_as_own and not self._has_agreed:
            ask_before_help(self._walker.app, label, agree)
        else:
            agree()

    def _undo(self) -> None:
        self._session.undo()
        self._walker.withdraw_offer()
        self._walker.view.jumped()
        self._walker.say(_("Undone"))

    def _toggle_hints(self) -> None:
        self._walker.wants_hint = not self._walker.wants_hint
        self._walker.view.message = SILENCE
