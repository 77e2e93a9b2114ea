"""What play has of its own on each kind of tower."""

from functools import lru_cache, partial

from mota.coach.advice import CHOSEN
from mota.coach.script import certain_way_up
from mota.engine.position import Position
from mota.engine.routes import in_reach
from mota.engine.rules import State
from mota.engine.tiles import Item, Loot, Relic, Stairs
from mota.figures import CERTAIN
from mota.formats.notes import with_unscored
from mota.language import _
from mota.play import daily
from mota.play.origins import is_practice, origin_of
from mota.play.travel import paid_route
from mota.play.trips import Price
from mota.ui.bonus.games import GAMES
from mota.ui.kit.actions import Action
from mota.ui.kit.dialog import Answer, Dialog
from mota.ui.kit.frame import Piece
from mota.ui.kit.jobs import ignore
from mota.ui.tower.book import FloorsAbove, MonsterBook
from mota.ui.tower.grading import FloorGrader
from mota.ui.tower.help import KEY_PAGE, QUEST_PAGE, Page
from mota.ui.tower.pointing import Pointer
from mota.ui.tower.walker import Walker

BONUS_EVERY = 10


@lru_cache(maxsize=2)
def _way_up(position: Position) -> str | None:
    return paid_route(position, position.cells(Stairs))


@lru_cache(maxsize=2)
def _has_loot_in_reach(position: Position) -> bool:
    return bool(in_reach(position, Loot))


class Mode:
    goes_beyond = False  # whether pointing at a gate takes its whole corridor
    help_page: Page

    def __init__(self, walker: Walker) -> None:
        self._walker = walker
        self.pointer = Pointer(walker, self.goes_beyond)
        self._app = walker.app
        self._session = walker.session

    def greeting(self) -> str:
        raise NotImplementedError

    def actions(self) -> list[Action]:
        raise NotImplementedError

    def keys_on_show(self) -> str:
        """The letters for the bottom line, the most useful first."""
        raise NotImplementedError

    def notice(self) -> Piece | None:
        raise NotImplementedError

    def label_text(self) -> str:
        raise NotImplementedError

    def lost_text(self) -> str:
        raise NotImplementedError

    @property
    def may_finish(self) -> bool:
        raise NotImplementedError

    def is_of_use(self, key: str) -> bool:
        """A key that is of no use now is not listed. Pressing it still says why."""
        return key != "F" or self.may_finish

    def finish(self) -> None:
        raise NotImplementedError

    def climbed(self) -> None:
        """The hero has just arrived on a new floor."""

    def stop(self) -> None:
        """Cancel any job."""

    @property
    def _has_chosen(self) -> bool:
        """Whether the player has made any choice in this attempt."""
        return any(milestone.outcome in CHOSEN for milestone in self._session.trail)

    def _walk_out(self, route: str) -> None:
        """F agrees to any keys, which stay behind anyway, and to nothing else."""
        trip = self._walker.trip(route)
        self._walker.set_off(trip, agreed=Price(trip.price.keys))


class KeyMode(Mode):
    help_page = KEY_PAGE

    def __init__(self, walker: Walker) -> None:
        super().__init__(walker)
        self._grader = FloorGrader(walker)

    def greeting(self) -> str:
        return _("Collect keys, open doors and reach the stairs. Press ? for help.")

    def actions(self) -> list[Action]:
        restart = Action("R", _("restart"), self._walker.restart)
        return [restart, Action("B", _("bonus round"), self._bonus)] if self._offers_bonus else [restart]

    def keys_on_show(self) -> str:
        return "FRCG"

    def notice(self) -> Piece | None:
        return (_("Bonus round on offer: press B. Your run will wait."), "accent") if self._offers_bonus else None

    def label_text(self) -> str:
        return _("Press a label to go there. In the list, » points to what lies behind.")

    def lost_text(self) -> str:
        return _("This attempt is lost. R restarts the floor.")

    @property
    def may_finish(self) -> bool:
        advice = self._walker.view.adviser.advice
        return advice is not None and advice.chance >= CERTAIN

    def finish(self) -> None:
        state = self._session.state
        if route := _way_up(state.position):
            self._finish_from(state, route)
        elif not self.may_finish:
            self._walker.say(_("F finishes a floor only once it is certainly won"))
        elif not self._walker.job:
            find_way = partial(certain_way_up, state, self._session.solver)
            self._walker.work(find_way, partial(self._finish_from, state), ignore)

    def _finish_from(self, state: State, route: str) -> None:
        session = self._session
        if session.state is state and self._walker.is_playing:
            if not self._has_chosen:
                session.set_notes(with_unscored(session.notes, state.level))
            self._walk_out(route)

    def climbed(self) -> None:
        self._grader.catch_up()

    def stop(self) -> None:
        self._grader.stop()

    @property
    def _offers_bonus(self) -> bool:
        return self._session.state.level % BONUS_EVERY == 0

    def _bonus(self) -> None:
        tenth = self._session.state.level // BONUS_EVERY
        name = list(GAMES)[(tenth - 1) % len(GAMES)]
        self._app.go(self._app.mini_game(name, self._session.state.seed + tenth))


class QuestMode(Mode):
    goes_beyond = True
    help_page = QUEST_PAGE

    def __init__(self, walker: Walker) -> None:
        super().__init__(walker)
        origin = origin_of(self._session.run)
        self._day = origin.source if origin.mode == "daily" else ""

    def greeting(self) -> str:
        if self._session.tower.is_played_for_health:
            return _("Reach the top with as much health as you can. Press ? for help.")
        return _("Reach the top alive. Each monster shows the health it costs. Press ? for help.")

    def actions(self) -> list[Action]:
        state = self._session.state
        return [
            *([Action("B", _("bomb"), self.pointer.aim_a_bomb)] if state.tower.has_bombs else []),
            *([Action("E", _("relics"), self._show_relics)] if state.tower.legend.relics else []),
            Action("X", _("monsters"), self._open_book),
            Action(">", _("floors above"), lambda: self._app.go(FloorsAbove(self._app, self._session.state))),
            Action("R", _("give up"), self._ask_to_give_up),
        ]

    def keys_on_show(self) -> str:
        position = self._session.trail[-1].position
        return f"FG{'C' * _has_loot_in_reach(position)}E{'B' * bool(position.hero.bombs)}X>"

    def notice(self) -> Piece | None:
        """Until the first choice of a daily run, it says whether the run counts, unless that is obvious."""
        if not self._day or self._has_chosen:
            return None
        if not is_practice(self._session.notes):
            if self._day > daily.today():
                return _("This is tomorrow's quest. This run will be the one that counts for it."), "accent"
            return None
        if self._day > daily.day_after(daily.today()):
            return _("This quest is for a future day. If you play it now, you cannot score then."), "accent"
        return _("This is practice: only your first run counts, and only on the quest's own day."), "accent"

    def label_text(self) -> str:
        return _("Press a label to go there. If that costs health, Enter confirms it.")

    def lost_text(self) -> str:
        if self._is_on_the_top_floor:
            return _("No way to the last stairs is left. R ends the quest.")
        return _("You can no longer win. See how high you get, or end the quest with R.")

    @property
    def may_finish(self) -> bool:
        position = self._session.trail[-1].position
        more_may_be_gained = self._session.tower.is_played_for_health and position.cells(Item)
        return self._is_on_the_top_floor and not more_may_be_gained and _way_up(position) is not None

    def finish(self) -> None:
        if self._is_on_the_top_floor and (route := _way_up(self._session.state.position)):
            self._walk_out(route)
        else:
            self._walker.say(_("F only walks to the last stairs, once no fight and no forcing is on the way"))

    @property
    def _is_on_the_top_floor(self) -> bool:
        return self._session.state.level == self._session.tower.floors

    def is_of_use(self, key: str) -> bool:
        if key == ">":
            return not self._is_on_the_top_floor
        return bool(self._session.state.position.cells(Relic)) if key == "E" else super().is_of_use(key)

    def _show_relics(self) -> None:
        if self.is_of_use("E"):
            self._walker.show_relics()
        else:
            self._walker.say(_("There is no relic on this floor"))

    def _open_book(self) -> None:
        self._app.go(MonsterBook(self._app, self._session.state))

    def _ask_to_give_up(self) -> None:
        text = _("A quest has one life. Afterwards you can try the same tower with new keys, or a new one.")
        if self._day and not is_practice(self._session.notes):
            text = _("This is the day's one run that counts. Any other on this tower is practice.")
        answers = [Answer(_("Keep climbing")), Answer(_("Give up"), self._walker.restart)]
        if self._is_on_the_top_floor and (advice := self._walker.view.adviser.advice) and not advice.chance:
            answers.reverse()
        self._app.go(Dialog(self._app, _("Give up this quest?"), [text], answers))
