"""The player climbs. This scene hands each key to the part whose job it is, and draws what those parts have to show."""

from functools import partial

from mota.coach.solver import Hint
from mota.engine.routes import Choice, cells_along
from mota.engine.rules import Event
from mota.engine.tiles import Outcome
from mota.figures import percent
from mota.language import _
from mota.play.hindsight import looking_back_on
from mota.play.session import Session
from mota.play.travel import route_to_all_loot
from mota.play.trips import FREE, Trip
from mota.ui.board.marks import PLAIN, Decor, Mark
from mota.ui.board.view import Decors
from mota.ui.game import Game
from mota.ui.kit.actions import Action
from mota.ui.kit.frame import Frame, Piece
from mota.ui.kit.keys import HEADINGS, Click
from mota.ui.kit.scene import Scene
from mota.ui.kit.widgets import KeyHelp
from mota.ui.tower.aids import Aids
from mota.ui.tower.choices import ChoiceList, draw_choices
from mota.ui.tower.foreword import draw_foreword, has_a_foreword
from mota.ui.tower.help import TowerHelp
from mota.ui.tower.messages import answer_trouble, save_trouble
from mota.ui.tower.modes import KeyMode, QuestMode
from mota.ui.tower.preview import preview
from mota.ui.tower.size_tip import SizeTip
from mota.ui.tower.view import draw_messages, extent
from mota.ui.tower.walker import Walker

LETTERS_ON_SHOW = 3
_OTHER_SPELLINGS = {".": ">", "pageup": ">"}


class Play(Walker):
    def __init__(self, app: Game, session: Session) -> None:
        super().__init__(app, session)
        self._mode = QuestMode(self) if session.tower.is_quest else KeyMode(self)
        self._pointer = self._mode.pointer
        self._aids = Aids(self)
        self._size_tip = SizeTip(app, extent(session.tower))
        self._shows_foreword = has_a_foreword(session.tower) and not session.state.moves
        self.say(self._mode.greeting())

    def keys(self) -> KeyHelp:
        """The few that matter now. The menu and the help have the rest."""
        cancel = "Esc", _("cancel")
        if self._shows_foreword:
            return [("Enter", _("begin"))]
        if self._pointer.aims_a_bomb:
            return [(_("Label"), _("aim")), ("Tab", _("next target")), ("Enter", _("throw")), cancel]
        if self.offer:
            other = _("only the first") if len(self.offer.gates) > 1 else _("whole corridor")
            stretching = [(_("Space"), other)] if self._pointer.corridor_on_offer else []
            return [("Enter", _("go")), *stretching, cancel, ("Tab", _("next"))]
        if self._pointer.awaits_label:
            return [(_("Label"), _("go there")), ("Tab", _("preview")), cancel]
        useful = {action.key: action.label for action in self.actions()}
        shown = [(key, useful[key]) for key in self._mode.keys_on_show() if key in useful][:LETTERS_ON_SHOW]
        return [(_("Arrows"), _("move")), ("Enter", _("go") if self._enter_walks else _("menu")), *shown]

    def commands(self) -> list[Action]:
        """Those that matter most come first. Restart is not first, where one Enter too many would choose it."""
        return [
            Action("F", _("finish"), self._mode.finish),
            Action("C", _("collect"), self._collect),
            Action("G", _("go to"), self._pointer.ask_for_label),
            *self._mode.actions(),
            Action("U", _("undo"), self._aids.undo),
            Action("I", _("hint"), self._aids.toggle_hints),
            Action("O", _("odds"), self._toggle_odds),
            Action("P", _("demo"), self._aids.hand_to_demo),
            Action("V", _("review"), lambda: self.app.go(self.app.review(looking_back_on(self.session)))),
        ]

    def actions(self) -> list[Action]:
        shown = [(key, label) for key, label, _act in self.commands() if self._mode.is_of_use(key)]
        return self.pressing(shown)

    def help(self) -> Scene:
        return TowerHelp(self.app, self._mode.help_page, self.view.look.size)

    def press(self, key: str) -> None:
        if not self.catch_up():
            return
        if self._shows_foreword:
            self._shows_foreword = False
            if key in ("enter", " ", "esc"):
                return
        self._size_tip.dismiss()
        if key == " " and self.offer:
            self._pointer.lengthen_or_shorten()
        elif self._pointer.awaits_label:
            self._pointer.press_label(key)
        elif key in HEADINGS:
            self.arrow(HEADINGS[key])
        elif key == "enter":
            self._enter()
        elif key == "esc" and self.offer:
            self.withdraw_offer()
        elif key == "esc" and self.wants_hint:
            self._aids.toggle_hints()
        elif key in ("tab", "backtab"):
            self._pointer.choose_next(key)
        elif act := {each.key.lower(): each.act for each in self.commands()}.get(_OTHER_SPELLINGS.get(key, key)):
            act()
        elif key.isdigit():
            self.say(_("Press G first, and then the label"))
        else:
            super().press(key)

    def click(self, click: Click) -> None:
        if self._shows_foreword:
            self._shows_foreword = False
        elif self.view.viewport and (cell := self.view.viewport.cell_at(click)) and self.catch_up():
            self._pointer.click(cell)

    def moved(self, event: Event) -> None:
        if event.outcome is Outcome.CLIMBED:
            self._mode.climbed()
        super().moved(event)

    def stop(self) -> None:
        super().stop()
        self._mode.stop()

    @property
    def _enter_walks(self) -> bool:
        hint_is_coming = self.wants_hint and not self.view.adviser.is_current
        return bool(hint_is_coming or self.offer or self._aids.hinted_trip())

    def _enter(self) -> None:
        self.consult()
        if self.offer:
            self.accept_offer()
        elif trip := self._aids.hinted_trip():
            self.set_off(trip, agreed=trip.price.on_show)
        elif not self._enter_walks:
            self.menu.open()

    def _collect(self) -> None:
        if route := route_to_all_loot(self.position):
            self.set_off(self.trip(route), agreed=FREE)
        else:
            self.withdraw_offer()
            self.say(_("There is nothing within reach to collect"))

    def _toggle_odds(self) -> None:
        if problem := self.app.change_settings(show_odds=not self.app.settings.show_odds):
            self.say(problem.text(_), "bad")

    def draw(self, frame: Frame) -> None:
        session = self.session
        hint = self.view.adviser.hint
        trip = self.offer or self._aids.hinted_trip()
        marked = Choice(trip.target, trip.price.bombs > 0) if trip else None
        position = session.trail[-1].position
        choices = partial(draw_choices, choices=self._choice_list(hint), position=position, marked=marked)
        layout = self.view.draw(
            frame, session.state, session.notes, session.answers.files, self._decors(trip), self.chosen, choices=choices
        )
        if self._shows_foreword:
            draw_foreword(frame, session.tower, self.title())
        elif self.offer:
            draw_messages(
                frame, layout, (self._how_to_accept(self.offer), "dim"), (preview(session, self.offer), "route")
            )
        else:
            draw_messages(frame, layout, self.view.message, self.notice(trip) or self._size_tip.shown(frame, layout))

    def _choice_list(self, hint: Hint | None) -> ChoiceList:
        labelled = self._pointer.labels()
        unweighed = {Choice(cell): "" for cell in labelled}
        if self._pointer.aims_a_bomb:
            return ChoiceList(_("Cost without the bomb"), labelled, unweighed)
        if hint and any(hint.healths.values()):
            finishes = {choice: f"{hint.healths.get(choice, 0):,}" for choice in hint.chances}
            return ChoiceList(_("Best finish after each"), labelled, finishes)
        if hint:
            return ChoiceList(
                _("Odds after each"), labelled, {each: percent(odds) for each, odds in hint.chances.items()}
            )
        return ChoiceList(_("Press G, then a label"), labelled, unweighed, with_corridors=self._pointer.goes_beyond)

    def _decors(self, trip: Trip | None) -> Decors:
        decors = {}
        if trip:
            decors = dict.fromkeys(cells_along(self.position.player, trip.route), Decor(Mark.ROUTE))
            decors |= dict.fromkeys((*trip.gates, trip.target), Decor(Mark.TARGET))
        for cell, label in self._pointer.labels().items():
            if cell != self.position.player:
                decors[cell] = decors.get(cell, PLAIN)._replace(label=label)
        return decors

    def _how_to_accept(self, offer: Trip) -> str:
        if offer.price.bombs:
            return _("Enter throws the bomb. Esc keeps it.")
        if offer.price.takes_relic:
            return _("Enter shows it beside the other relics. Esc cancels.")
        if len(offer.route) > 1:
            return _("Enter goes there and does it. Esc cancels.")
        return _("Enter does it. Esc cancels.")

    def notice(self, hinted: Trip | None) -> Piece | None:
        """What stays true for longer than a move, most pressing first."""
        adviser = self.view.adviser
        if trouble := save_trouble(self.session):
            return trouble
        if self._pointer.aims_a_bomb:
            return _("Choose the bomb's target with its label, an arrow or Tab."), "route"
        if self._pointer.awaits_label:
            return self._mode.label_text(), "route"
        if adviser.advice and not adviser.advice.chance:
            return self._mode.lost_text(), "bad"
        if self.wants_hint and adviser.is_too_big:
            return _("This floor is too big for hints."), "dim"
        if hinted:
            return self._aids.hint_text(hinted), "route"
        if notice := self._mode.notice() or answer_trouble(self.session):
            return notice
        return (_("This floor is certainly won. F finishes it."), "good") if self._mode.may_finish else None
