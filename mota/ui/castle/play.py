"""The player in a castle, or in any other tower without luck. Trying things is free there."""

from functools import partial

from mota.engine.position import TAKE_STAIRS, Cell
from mota.engine.routes import beside
from mota.engine.tiles import Item, Loot, Shop, Staircase
from mota.engine.walks import route_across
from mota.language import _
from mota.play import history
from mota.play.book import levels_in_play
from mota.play.castles import floor_ideas
from mota.play.finishes import unfinished_run
from mota.play.history import choice_text
from mota.play.origins import origin_of
from mota.play.session import Session
from mota.play.summaries import Summary
from mota.play.travel import route_to_all_loot
from mota.play.trips import Trip
from mota.play.words import plural
from mota.problems import N_
from mota.ui.castle.adviser import OutlookAdviser
from mota.ui.castle.book import CastleBook, ShopBook, draw_shop
from mota.ui.castle.history import ChoicesSoFar
from mota.ui.castle.overview import FloorPage, Overview
from mota.ui.castle.walker import CastleWalker
from mota.ui.game import Game, continuing
from mota.ui.kit.frame import Piece
from mota.ui.kit.jobs import ignore
from mota.ui.kit.keys import Click
from mota.ui.kit.scene import Action
from mota.ui.tower.modes import Mode, QuestMode
from mota.ui.tower.play import Play
from mota.ui.tower.pointing import Wish
from mota.ui.tower.view import Section, TowerView


class CastleMode(QuestMode):
    spends_at_once = True
    collects = False  # the hero comes and goes, and a label collects first anyway
    label_text = N_("Press a label to go there and pay its price.")
    give_up_question = N_("Give up this run?")
    after_giving_up = N_("You need not: U takes a choice back, and N goes back to any earlier one. Both are free.")

    @property
    def may_finish(self) -> bool:
        """Not while an item or a shop is left that might add to the final health."""
        if not super().may_finish:
            return False
        now = self._session.trail[-1].situation
        return not any(now.floor(level).cells((Item, Shop)) for level in levels_in_play(now))

    def notice(self) -> None:
        """The panel has par, and no castle is a daily quest."""

    def is_of_use(self, key: str) -> bool:
        state = self._session.state
        if key == "T":
            return state.position.holds(state.position.player, Staircase)
        if key == "Y":
            return self._session.can_redo
        return state.level > 1 if key == "<" else super().is_of_use(key)

    def keys_on_show(self) -> list[str]:
        position = self._session.state.position
        is_at_a_shop = any(position.holds(cell, Shop) for cell in beside(position.player))
        of_a_quest = [key for key in super().keys_on_show() if key in ("F", "C", "B")]
        return ["Y", "T", *(["$"] if is_at_a_shop else []), *of_a_quest, "U", "M", "G"]


class CastlePlay(Play):
    walker: CastleWalker
    letters_on_show = 4
    always_consults = True  # for par

    def __init__(self, app: Game, session: Session) -> None:
        super().__init__(app, session)
        self._floor_ideas = floor_ideas(session.tower, origin_of(session.run))
        self._unfinished: Summary | None = None  # another run here, which the player may have meant to go on with
        if not (session.save_name or session.state.moves or session.is_throwaway):
            self.work(partial(unfinished_run, session.tower), partial(setattr, self, "_unfinished"), ignore)

    def _parts(self) -> tuple[TowerView, CastleWalker, Mode]:
        app, session = self.app, self.session
        self._adviser = OutlookAdviser(app, session.solver, session)
        view = TowerView(app, session.tower, self._adviser)
        walker = CastleWalker(app, session, view, self.moved)
        return view, walker, CastleMode(app, session, view, walker)

    def commands(self) -> list[Action]:
        app, state, tower = self.app, self.session.state, self.session.tower
        own = [
            Action("M", _("all floors"), lambda: app.go(Overview(app, self.session, self._travel))),
            Action("U", _("undo"), self._undo),
            Action("Y", _("redo"), self._redo),
            Action("Z", _("back to winnable"), self._back_to_a_win),
            Action("N", _("choices so far"), self._show_choices),
            Action("O", _("can I still win?"), self._toggle_odds),
            Action("X", _("monsters"), lambda: app.go(CastleBook(app, state))),
            Action(">", _("floors above"), partial(self._show_floor, state.level + 1)),
        ]
        if TAKE_STAIRS in tower.moves:
            own.append(Action("<", _("floors below"), partial(self._show_floor, state.level - 1)))
            own.append(Action("T", _("take the stairs"), partial(self.walker.walk, TAKE_STAIRS)))
        if tower.legend.shops:
            own.append(Action("$", _("shops"), lambda: app.go(ShopBook(app, state))))
        keys = {action.key for action in own}
        return own + [action for action in super().commands() if action.key not in keys]

    def press(self, key: str) -> None:
        self.walker.hear(key)
        if self._pointer.awaits_label and not self._pointer.aims_a_bomb and key in self._pointer.labels().values():
            self._collect_at_once()
        super().press(key)

    def _collect_at_once(self) -> None:
        """Before a label pays for anything. It can do no harm, and a gem may make that cheaper."""
        self.walker.catch_up()
        if self.is_playing and (route := route_to_all_loot(self.session.state.position)):
            self.walker.travel(route)

    def close(self) -> None:
        super().close()
        if self.app.scenes[0] is self and (name := self.session.save_name) and not self.session.save_problem:
            self.app.parting_words.append(_("The run is saved. To continue it: mota resume {file}").format(file=name))

    def click(self, click: Click) -> None:
        self.walker.hear("")
        super().click(click)

    def _undo(self) -> None:
        if choice := history.undo(self.session):
            self._jumped(_("Undone: {choice}. Y redoes it.").format(choice=choice_text(choice)))
        else:
            self.view.say(_("There is no choice to undo"))

    def _redo(self) -> None:
        if self._unfinished and not self.session.save_name:
            self.go_on_to(continuing(self.app, self._unfinished))
        elif choice := history.redo(self.session):
            self._jumped(_("Redone: {choice}.").format(choice=choice_text(choice)))
        else:
            self.view.say(_("There is nothing to redo"))

    def _back_to_a_win(self) -> None:
        self.consult()
        outlook = self._adviser.outlook
        if outlook.last_winnable is None:
            self.view.say(_("No way to win is known, even from the start"))
        elif outlook.last_winnable == outlook.now:
            self.view.say(_("You can still win from here"))
        else:
            choice = history.take_back(self.session, outlook.last_winnable)
            self._jumped(_("You are back before {choice}.").format(choice=choice_text(choice)))

    def _show_choices(self) -> None:
        def go_to(stop: history.Stop) -> None:
            history.go_to(self.session, stop.state)
            self._jumped(_("Until you make another choice, Y and N can take you forward again."))

        self.app.go(ChoicesSoFar(self.app, self.session, go_to, self._adviser.outlook))

    def _show_floor(self, level: int) -> None:
        self.app.go(FloorPage(self.app, self.session.state, level, self._travel))

    def _travel(self, level: int, cell: Cell | None) -> None:
        """To a floor, or to a thing there. The hero stops short of a thing, and paying for it is then on offer."""
        situation = self.session.state.situation
        if (route := route_across(situation, level, cell)) is None:
            return
        self.app.remove(*self.app.scenes[self.app.scenes.index(self) + 1 :])
        if not cell:
            self.walker.travel(route)
        elif situation.floor(level).holds(cell, Loot):
            self.walker.travel(route[:-1], self._collect)
        else:
            self.walker.travel(route[:-1], partial(self._offer, cell))

    def _offer(self, cell: Cell) -> None:
        if self.session.state.position.lit(False).effect(cell).enters:
            self._grant(Wish(self._pointer.trip_to(cell)))

    def notice(self, hinted: Trip | None) -> Piece | None:
        if notice := super().notice(hinted):
            return notice
        if self._unfinished and not self.session.save_name:
            text = _("You have an unfinished run here, which reached floor {level}. Y goes on with it.")
            return text.format(level=self._unfinished.level), "accent"
        return (_(self._floor_ideas[self.session.state.level - 1]), "dim") if self._floor_ideas else None

    def _lost_notice(self) -> Piece | None:
        outlook = self._adviser.outlook
        if not (self.shows_odds and outlook.verdict) or outlook.last_winnable in (None, outlook.now):
            return None
        count = outlook.now - (outlook.last_winnable or 0)
        if self._adviser.chance == 0:
            text = _("You can no longer win. Z goes back {count} choice{s}, to where you could.")
            return text.format(count=count, s=plural(count)), "bad"
        text = _("No way to win was found. Z goes back {count} choice{s}, to where one is known.")
        return None if self._wants_hint else (text.format(count=count, s=plural(count)), "accent")

    def _cast(self) -> Section | None:
        """Beside a shop, or with one on offer, it is what a purchase would change."""
        state = self.session.state
        offer = self.walker.offer
        tiles = map(state.position.at, [*([offer.target] if offer else []), *beside(state.position.player)])
        shop = next((tile for tile in tiles if isinstance(tile, Shop)), None)
        return partial(draw_shop, shop=shop, situation=self.session.trail[-1].situation) if shop else None
