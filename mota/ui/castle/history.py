"""The list of the player's choices so far. The player can go back to any of them."""

from collections.abc import Callable

from mota.coach.outlook import Outlook
from mota.engine.legend import KEYS
from mota.engine.numbers import main_numbers
from mota.language import _
from mota.play.history import Stop, choice_text, choices_made, stops
from mota.play.session import Session
from mota.play.words import capitalised
from mota.ui.castle.book import short_label
from mota.ui.castle.lists import ListScene
from mota.ui.kit.column import draw_table_to_choose_from
from mota.ui.kit.frame import Frame
from mota.ui.kit.scene import Host
from mota.ui.kit.widgets import KeyHelp

WIDEST_TABLE = 90


class ChoicesSoFar(ListScene):
    closing_keys = ("n",)

    def __init__(self, app: Host, session: Session, go_to: Callable[[Stop], None], outlook: Outlook) -> None:
        self._stops = stops(session)
        super().__init__(app, _("Your choices so far"), session.tower, len(self._stops))
        self._go_to = go_to
        self._now = None if session.state.finished else len(choices_made(session))
        self._first_lost = len(self._stops) if outlook.first_lost is None else outlook.first_lost
        self.list.index = self._now if self._now is not None else len(self._stops) - 1
        if self._now is None and outlook.last_winnable is not None:
            self.list.index = min(self.list.index, outlook.last_winnable)
        numbers = main_numbers(session.tower.numbers)
        self._rows = [[_("What you chose"), _("Floor"), *map(short_label, numbers), _("Keys")]]
        digits = len(str(len(self._stops)))
        for count, (choice, state) in enumerate(self._stops):
            label = f"{count:>{digits}}  " + (capitalised(choice_text(choice)) if choice else _("Before any choice"))
            level = (choice.before if choice else state).level
            hero, keys = state.position.hero, state.position.keys
            held = " ".join(f"{key.symbol}{count}" for key, count in zip(KEYS, keys, strict=True) if count) or "-"
            self._rows.append([label, str(level), *(f"{hero.of(number):,}" for number in numbers), held])

    def keys(self) -> KeyHelp:
        return [(_("Up/Down"), _("choose")), ("Enter", _("go on from there"))]

    def chosen(self) -> None:
        self.app.pop()
        if self.list.index != self._now:
            self._go_to(self._stops[self.list.index])

    def draw(self, frame: Frame) -> None:
        choice, state = self._stops[self.list.index]
        shown = choice.before if choice else state
        box = self.draw_map(frame, shown, shown.level, choice.cell if choice else None, WIDEST_TABLE)
        count = len(self._stops)
        lost = range(self._first_lost, count)
        undone = range(0) if self._now is None else range(self._now + 1, count)
        styles = dict.fromkeys(lost, "bad") | dict.fromkeys(undone, "dim")
        draw_table_to_choose_from(frame, box, self._rows, self.list, styles)
        self.draw_note(frame, self._note())

    def _note(self) -> str:
        if self.list.index >= self._first_lost:
            return _("After this choice the game could no longer be won.")
        if self._now is None:
            return _("Going back is free. A win stays in your record.")
        if self.list.index == self._now:
            return _("You are here. Each row has your numbers after that choice.")
        if self.list.index > self._now:
            return _("You have undone this choice. Enter goes forward to it again.")
        return _("Enter takes you back to just after this choice. That is free.")
