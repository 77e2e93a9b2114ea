"""The player climbs. This scene hands each key to the part whose job it is, and draws what those parts have to show."""

from collections.abc import Callable
from functools import partial

from mota.coach.advice import Question
from mota.coach.solver import Hint, Worth
from mota.engine.routes import Choice, cells_along, way_to
from mota.engine.rules import Event
from mota.engine.tiles import Outcome
from mota.figures import percent
from mota.language import _
from mota.play.past_runs import looking_back_on
from mota.play.session import Session
from mota.play.travel import route_to_all_loot
from mota.play.trips import Trip, planned_trip
from mota.play.words import terms_of
from mota.storage.folders import warm_up
from mota.ui.board.marks import PLAIN, Decor, Mark
from mota.ui.board.view import Decors
from mota.ui.game import Game
from mota.ui.kit.frame import Frame, Piece
from mota.ui.kit.jobs import Job, ignore
from mota.ui.kit.keys import HEADINGS, Click
from mota.ui.kit.scene import Action, Scene
from mota.ui.kit.widgets import KeyHelp
from mota.ui.tower.adviser import OddsAdviser
from mota.ui.tower.choices import ChoiceList, draw_choices
from mota.ui.tower.greetings import SizeTip, draw_foreword, has_a_foreword
from mota.ui.tower.help import TowerHelp
from mota.ui.tower.messages import answer_trouble, hint_text, how_to_accept, preview, save_trouble
from mota.ui.tower.modes import MODES, Mode
from mota.ui.tower.pointing import Pointer, Wish, accepting
from mota.ui.tower.run_scene import RunScene, question_of_help
from mota.ui.tower.view import Section, TowerView, draw_messages, extent
from mota.ui.tower.walker import STEP_TIME, Walker

RETRY_TIME = 2.0  # seconds between tries at a file that could not be written
_OTHER_SPELLINGS = {".": ">", "pageup": ">", ",": "<", "pagedown": "<"}


class Play(RunScene):
    letters_on_show = 3
    always_consults = False  # even while the odds are hidden
    _modes = MODES

    def __init__(self, app: Game, session: Session) -> None:
        super().__init__(app, session)
        self.view, self.walker, self._mode = self._parts()
        self._pointer = Pointer(session, self._mode.goes_beyond, self._mode.spends_at_once)
        self._size_tip = SizeTip(app, extent(session.tower))
        self._shows_foreword = has_a_foreword(session.tower) and not (session.state.moves or session.can_redo)
        self._wants_hint = False
        self._has_agreed_to_help = False
        self._next_retry = 0.0
        self.view.say(_(terms_of(session.tower).greeting))
        self._mode.began()
        app.jobs.append(Job(warm_up, ignore, ignore))

    def _parts(self) -> tuple[TowerView, Walker, Mode]:
        app, session = self.app, self.session
        view = TowerView(app, session.tower, OddsAdviser(app, session.solver))
        walker = Walker(app, session, view, self.moved)
        return view, walker, self._modes[type(session.tower)](app, session, view, walker)

    @property
    def is_playing(self) -> bool:
        return not self.session.state.finished and self.app.scenes[-1] is self

    @property
    def shows_odds(self) -> bool:
        return self._wants_hint or self.app.settings.show_odds

    def keys(self) -> KeyHelp:
        """The few that matter now. The menu and the help have the rest."""
        cancel = "Esc", _("cancel")
        if self._shows_foreword:
            return [("Enter", _("begin"))]
        if self._pointer.aims_a_bomb:
            return [(_("Label"), _("aim")), ("Tab", _("next target")), ("Enter", _("throw")), cancel]
        if offer := self.walker.offer:
            other = _("only the first") if len(offer.gates) > 1 else _("whole corridor")
            stretching = [(_("Space"), other)] if self._pointer.corridor_of(offer) else []
            return [("Enter", _("go")), *stretching, cancel, ("Tab", _("next"))]
        if self._pointer.awaits_label:
            return [(_("Label"), _("go there")), ("Tab", _("preview")), cancel]
        useful = {action.key: action.label for action in self.actions()}
        shown = [(key, useful[key]) for key in self._mode.keys_on_show() if key in useful][: self.letters_on_show]
        return [(_("Arrows"), _("move")), ("Enter", _("go") if self._enter_walks else _("menu")), *shown]

    def commands(self) -> list[Action]:
        """Those that matter most come first. Restart is not first, where one Enter too many would choose it."""
        return [
            Action("F", _("finish"), self._mode.finish),
            Action("C", _("collect"), self._collect),
            Action("G", _("go to"), self._ask_for_label),
            *self._mode.actions(partial(self._ask_for_label, for_a_bomb=True)),
            Action("U", _("undo"), self._undo),
            Action("I", _("hint"), partial(self._as_help, _("Show hints"), self._toggle_hints)),
            Action("O", _("odds"), self._toggle_odds),
            Action("P", _("demo"), partial(self._as_help, _("Let the demo play"), self._hand_to_demo)),
            Action("V", _("review"), lambda: self.app.go(self.app.review(looking_back_on(self.session)))),
        ]

    def actions(self) -> list[Action]:
        shown = [(key, label) for key, label, _act in self.commands() if self._mode.is_of_use(key)]
        return self.pressing(shown)

    def help(self) -> Scene:
        return TowerHelp(self.app, self.help_page, self.view.look.size)

    def press(self, key: str) -> None:
        self.walker.catch_up()
        if not self.is_playing:
            return
        if self._shows_foreword:
            self._shows_foreword = False
            if key in ("enter", " ", "esc"):
                return
        self._size_tip.dismiss()
        offer = self.walker.offer
        if key == " " and offer:
            self._grant(self._pointer.lengthen_or_shorten(offer))
        elif self._pointer.awaits_label:
            self._grant(self._pointer.press_label(key, offer))
        elif key in HEADINGS:
            self.walker.step(HEADINGS[key])
        elif key == "enter":
            self._enter()
        elif key == "esc" and offer:
            self.walker.offer = None
        elif key == "esc" and self._wants_hint:
            self._toggle_hints()
        elif key in ("tab", "backtab"):
            self._grant(self._pointer.choose_next(key, offer))
        elif command := self._command_for(_OTHER_SPELLINGS.get(key, key)):
            command.act()
        elif key.isdigit():
            self.view.say(_("Press G first, and then the label"))
        else:
            super().press(key)

    def _command_for(self, key: str) -> Action | None:
        return next((command for command in self.commands() if command.key.lower() == key), None)

    def click(self, click: Click) -> None:
        if self._shows_foreword:
            self._shows_foreword = False
        elif self.view.viewport and (cell := self.view.viewport.cell_at(click)):
            self.walker.catch_up()
            if self.is_playing:
                self._grant(self._pointer.click(cell, self.walker.offer, self.app.now))

    def _grant(self, wish: Wish) -> None:
        if wish.message is not None:
            self.view.say(wish.message)
        if wish.trip and wish.agreed:
            self.walker.set_off(wish.trip, wish.agreed)
        else:
            self.walker.offer = wish.trip

    def moved(self, event: Event) -> bool:
        """Returns whether play goes on."""
        if event.outcome is Outcome.CLIMBED:
            self._mode.climbed()
        if self.session.state.finished:
            self._end()
        return self.is_playing

    def _end(self) -> None:
        self.app.switch(self.app.ending(self.session))

    def consult(self) -> None:
        if self.always_consults or self.shows_odds:
            self.view.adviser.ask(Question(self.session.trail, self._wants_hint))
        else:
            self.view.adviser.is_current = False
        if self.view.adviser.hint:
            self.session.mark_assisted("hint")

    def tick(self, now: float) -> float | None:
        self.walker.advance()
        if self.session.state.finished and self.app.scenes[-1:] == [self]:
            self._end()  # the first floor's keys have left the hero stuck
        if not self.is_playing:
            return None
        self.consult()
        has_write_trouble = self.session.save_problem or self.session.answers.problem
        if has_write_trouble and now >= self._next_retry:
            self._next_retry = now + RETRY_TIME
            self.session.catch_up()
        return STEP_TIME if self.walker.is_walking else self.view.sooner(RETRY_TIME if has_write_trouble else None)

    def stop(self) -> None:
        super().stop()
        self.view.adviser.stop()
        self._mode.stop()

    def _hinted_trip(self) -> Trip | None:
        hint = self.view.adviser.hint
        way = way_to(self.session.state.position, hint.targets) if hint else None
        return planned_trip(self.session.state, way[1], way[0].cell) if way and way[1] else None

    @property
    def _enter_walks(self) -> bool:
        hint_is_coming = self._wants_hint and not self.view.adviser.is_current
        return bool(hint_is_coming or self.walker.offer or self._hinted_trip())

    def _enter(self) -> None:
        self.consult()
        if self.walker.offer:
            self._grant(accepting(self.walker.offer))
        elif trip := self._hinted_trip():
            self.walker.set_off(trip, agreed=trip.price.on_show)
        elif not self._enter_walks:
            self.menu.open()

    def _ask_for_label(self, for_a_bomb: bool = False) -> None:
        self._grant(self._pointer.ask_for_label(for_a_bomb))

    def _collect(self) -> None:
        if route := route_to_all_loot(self.session.state.position):
            self.walker.walk(route)
        else:
            self._grant(Wish(message=_("There is nothing within reach to collect")))

    def _as_help(self, label: str, act: Callable[[], object]) -> None:
        """The keys for help lie beside HJKL, so its first use asks."""

        def agree() -> None:
            if self.walker.may_begin():
                self._has_agreed_to_help = True
                act()

        if self.session.counts_as_own and not self._has_agreed_to_help:
            self.app.go(question_of_help(self.app, self.session.tower, label, agree))
        else:
            agree()

    def _undo(self) -> None:
        def undo() -> None:
            self.session.undo()
            self._jumped(_("Undone"))

        if self.session.can_undo:
            self._as_help(_("Undo"), undo)
        else:
            self.view.say(_("Nothing to undo on this floor"))

    def _jumped(self, message: str) -> None:
        self.view.jumped()
        self._grant(Wish(message=message))

    def _toggle_hints(self) -> None:
        self._wants_hint = not self._wants_hint
        self.view.say("")

    def _hand_to_demo(self) -> None:
        self.app.switch(self.app.demo(self.session))

    def _toggle_odds(self) -> None:
        if problem := self.app.change_settings(show_odds=not self.app.settings.show_odds):
            self.view.say(problem.text(_), "bad")

    def draw(self, frame: Frame) -> None:
        session = self.session
        hint = self.view.adviser.hint
        offer = self.walker.offer
        trip = offer or self._hinted_trip()
        marked = Choice(trip.target, trip.price.bombs > 0) if trip else None
        position = session.trail[-1].position
        choices = partial(draw_choices, choices=self._choice_list(hint), position=position, marked=marked)
        focus = offer.target if offer else None
        files, decors = session.answers.files, self._decors(trip)
        layout = self.view.draw(frame, session.state, session.notes, files, decors, focus, None, choices, self._cast())
        if self._shows_foreword:
            draw_foreword(frame, session.tower, self.title())
        elif offer:
            draw_messages(frame, layout, (how_to_accept(offer), "dim"), (preview(session, offer), "route"))
        else:
            draw_messages(frame, layout, self.view.message, self.notice(trip) or self._size_tip.shown(frame, layout))

    def _cast(self) -> Section | None:
        """What the panel shows in place of the things on the floor, if anything."""
        return None

    def _choice_list(self, hint: Hint | None) -> ChoiceList:
        labelled = self._pointer.labels()
        unweighed = {Choice(cell): "" for cell in labelled}
        if self._pointer.aims_a_bomb:
            return ChoiceList(_("Cost without the bomb"), labelled, unweighed)
        if hint and any(worth.health for worth in hint.worths.values()):
            finishes = {choice: _finish_text(worth) for choice, worth in hint.worths.items()}
            return ChoiceList(_("Best finish after each"), labelled, finishes)
        if hint:
            chances = {choice: percent(worth.chance) for choice, worth in hint.worths.items()}
            return ChoiceList(_("Odds after each"), labelled, chances)
        return ChoiceList(_("Press G, then a label"), labelled, unweighed, with_corridors=self._pointer.goes_beyond)

    def _decors(self, trip: Trip | None) -> Decors:
        decors = {}
        if trip:
            decors = dict.fromkeys(cells_along(self.session.state.position.player, trip.route), Decor(Mark.ROUTE))
            decors |= dict.fromkeys((*trip.gates, trip.target), Decor(Mark.TARGET))
        for cell, label in self._pointer.labels().items():
            if cell != self.session.state.position.player:
                decors[cell] = decors.get(cell, PLAIN)._replace(label=label)
        return decors

    def notice(self, hinted: Trip | None) -> Piece | None:
        """What stays true for longer than a move, most pressing first."""
        adviser = self.view.adviser
        if trouble := save_trouble(self.session):
            return trouble
        if self._pointer.aims_a_bomb:
            return _("Choose the bomb's target with its label, an arrow or Tab."), "route"
        if self._pointer.awaits_label:
            return _(self._mode.label_text), "route"
        if lost := self._lost_notice():
            return lost
        if self._wants_hint and adviser.is_too_big:
            return _("This floor is too big for hints."), "dim"
        if self._wants_hint and adviser.is_slow:
            return _("The hint is being worked out."), "dim"
        if hinted:
            return hint_text(self.session.state.position, hinted), "route"
        if notice := self._mode.notice() or answer_trouble(self.session):
            return notice
        return (_("This floor is certainly won. F finishes it."), "good") if self._mode.may_finish else None

    def _lost_notice(self) -> Piece | None:
        return (self._mode.lost_text(), "bad") if self.view.adviser.chance == 0 else None


def _finish_text(worth: Worth) -> str:
    """One that is not proved may be beaten."""
    if worth.is_proved:
        return f"{worth.health or 0:,}"
    return f"{worth.health:,}+" if worth.health else "?"
