"""What play has of its own on each kind of tower."""

from collections.abc import Callable
from functools import cached_property, lru_cache, partial
from typing import TYPE_CHECKING

from mota.coach.advice import CHOSEN
from mota.coach.autopilot import certain_way_up
from mota.engine.numbers import Stats
from mota.engine.position import Position
from mota.engine.routes import in_reach
from mota.engine.rules import State
from mota.engine.tiles import Loot, Outcome, Relic, Stairs
from mota.engine.tower import Quest, Tower
from mota.figures import CERTAIN, grade
from mota.formats.runs import with_unscored
from mota.language import _
from mota.play import daily
from mota.play.grades import Grade, grade_of
from mota.play.origins import is_practice, origin_of
from mota.play.session import Session
from mota.play.travel import paid_route
from mota.play.words import amounts, joined, keys_counted
from mota.problems import N_
from mota.ui.bonus.games import GAMES
from mota.ui.game import Game
from mota.ui.kit.dialogs import Answer, Dialog
from mota.ui.kit.frame import Piece
from mota.ui.kit.jobs import Worker, ignore
from mota.ui.kit.scene import Action, Scene
from mota.ui.tower.book import MonsterBook, OtherFloors
from mota.ui.tower.view import TowerView
from mota.ui.tower.walker import Walker

if TYPE_CHECKING:
    from mota.coach.review import Review

BONUS_EVERY = 10
NEARLY_SURE = 0.99


@lru_cache(maxsize=2)
def _way_up(position: Position) -> str | None:
    return paid_route(position, position.cells(Stairs))


@lru_cache(maxsize=2)
def _has_loot_in_reach(position: Position) -> bool:
    return bool(in_reach(position, Loot))


class Mode:
    goes_beyond = False  # whether pointing at a gate takes its whole corridor
    spends_at_once = False  # whether health and gold are spent without Enter
    label_text: str

    def __init__(self, app: Game, session: Session, view: TowerView, walker: Walker) -> None:
        self._app = app
        self._session = session
        self._view = view
        self._walker = walker

    def actions(self, aim_a_bomb: Callable[[], None]) -> list[Action]:
        raise NotImplementedError

    def keys_on_show(self) -> list[str]:
        """The letters for the bottom line, the most useful first."""
        raise NotImplementedError

    def notice(self) -> Piece | None:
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

    def began(self) -> None:
        """The run has just been opened."""

    def climbed(self) -> None:
        """The hero has just arrived on a new floor."""

    def stop(self) -> None:
        """Cancel any job."""

    @property
    def _has_chosen(self) -> bool:
        """Whether the player has made any choice in this attempt."""
        return any(milestone.outcome in CHOSEN for milestone in self._session.trail)


class KeyMode(Mode):
    label_text = N_("Press a label to go there. In the list, » points to what lies behind.")

    def __init__(self, app: Game, session: Session, view: TowerView, walker: Walker) -> None:
        super().__init__(app, session, view, walker)
        self._grader = Worker(app.jobs)
        self._finisher = Worker(app.jobs)

    def actions(self, aim_a_bomb: Callable[[], None]) -> list[Action]:
        restart = Action("R", _("restart"), self._walker.restart)
        return [restart, Action("B", _("bonus round"), self._bonus)] if self._offers_bonus else [restart]

    def keys_on_show(self) -> list[str]:
        return ["F", "R", "C", "G"]

    def notice(self) -> Piece | None:
        return (_("Bonus round on offer: press B. Your run will wait."), "accent") if self._offers_bonus else None

    def lost_text(self) -> str:
        return _("This attempt is lost. R restarts the floor.")

    @property
    def may_finish(self) -> bool:
        return (self._view.adviser.chance or 0) >= CERTAIN

    def finish(self) -> None:
        state = self._session.state
        finish_by = partial(self._finish_from, state, self._app.scenes[-1])
        if route := _way_up(state.position):
            finish_by(route)
        elif not self.may_finish:
            self._view.say(_("F finishes a floor only once it is certainly won"))
        elif not self._finisher.job:
            self._finisher.start(partial(certain_way_up, state, self._session.solver), finish_by, ignore)

    def _finish_from(self, state: State, scene: Scene, route: str) -> None:
        """Unless the player has moved, or opened another screen, while the route was being found."""
        session = self._session
        if session.state is state and self._app.scenes[-1] is scene:
            if not self._has_chosen:
                session.set_notes(with_unscored(session.notes, state.level))
            self._walker.walk(route)

    def climbed(self) -> None:
        """Few players ever end a tower of 100 floors, so each floor is graded as it is cleared.

        A run that counts also gets the grades that earlier floors still lack.
        """
        from mota.coach.judge import review

        session = self._session
        level = session.state.level
        so_far = grade_of(session.notes, level - 2) if session.counts_as_own else Grade(level=level - 2)
        work = partial(review, session.run, session.solver, "either", levels=range(so_far.level + 1, level))
        self._grader.start(work, partial(self._graded, so_far), ignore)

    def _graded(self, so_far: Grade, result: "Review") -> None:
        floor = result.floors[-1]
        if self._session.counts_as_own:
            self._session.set_grade(so_far.plus(result.accuracies, floor.level))
        if floor.par:
            text = _("Floor {level}: accuracy {accuracy}, {moves:,} moves against par {par:,.0f}")
            told = text.format(level=floor.level, accuracy=grade(floor.accuracy), moves=floor.moves, par=floor.par)
            self._view.tell(told)
            if len(self._session.trail) == 1:
                self._view.say(told, "bold")

    def stop(self) -> None:
        self._grader.stop()
        self._finisher.stop()

    @property
    def _offers_bonus(self) -> bool:
        return self._session.state.level % BONUS_EVERY == 0

    def _bonus(self) -> None:
        tenth = self._session.state.level // BONUS_EVERY
        name = list(GAMES)[(tenth - 1) % len(GAMES)]
        self._app.go(self._app.mini_game(name, self._session.state.seed + tenth))


class QuestMode(Mode):
    goes_beyond = True
    collects = True  # on arriving at a floor
    _sure_from = 0  # a level
    label_text = N_("Press a label to go there. If that costs health, Enter confirms it.")
    give_up_question = N_("Give up this quest?")
    after_giving_up = N_("A quest has one life. Afterwards you can try the same tower with new keys, or a new one.")

    @cached_property
    def _day(self) -> str:
        """Empty unless this is a daily quest."""
        origin = origin_of(self._session.run)
        return origin.source if origin.mode == "daily" else ""

    def actions(self, aim_a_bomb: Callable[[], None]) -> list[Action]:
        app, state = self._app, self._session.state
        return [
            *([Action("B", _("bomb"), aim_a_bomb)] if state.tower.has_bombs else []),
            *([Action("E", _("relics"), self._show_relics)] if state.tower.legend.relics else []),
            Action("X", _("monsters"), lambda: app.go(MonsterBook(app, state))),
            Action(">", _("floors above"), lambda: app.go(OtherFloors(app, state, state.level + 1))),
            Action("R", _("give up"), self._ask_to_give_up),
        ]

    def keys_on_show(self) -> list[str]:
        position = self._session.trail[-1].position
        keys = ["F", "G", "C", "E", "B", "X", ">"]
        if not _has_loot_in_reach(position):
            keys.remove("C")
        if not position.hero.bombs:
            keys.remove("B")
        return keys

    def began(self) -> None:
        """Another day's quest waits, because the first move uses up that day's run."""
        if not self._session.state.moves and self._day in ("", daily.today()):
            self._collect(self._session.state.position.hero)

    def climbed(self) -> None:
        if told := self._collect(self._session.changes[-1].before.position.hero):
            self._view.say(told, "bold")

    def _collect(self, hero_before: Stats) -> str:
        """Returns all that the arrival has given, with any rest and the keys of a keyring."""
        if not (self.collects and self._app.settings.collects and self._walker.collect_on_the_spot()):
            return ""
        position = self._session.state.position
        gains = [*keys_counted(position.keys), *amounts(position.hero.minus(hero_before))]
        told = _("You arrive, and collect {things}.").format(things=joined(gains) or _("nothing"))
        self._view.tell(told)
        return told

    def notice(self) -> Piece | None:
        """On first arriving sure to win, the player is told what is left to play for."""
        session = self._session
        last_choice = next((each.outcome for each in reversed(session.trail) if each.outcome in CHOSEN), None)
        arrives_sure = last_choice is Outcome.CLIMBED and (self._view.adviser.chance or 0) >= NEARLY_SURE
        if arrives_sure and session.counts_as_own and not self.may_finish:
            self._sure_from = self._sure_from or session.state.level
        if arrives_sure and self._sure_from == session.state.level:
            return _("A win is nearly sure, so play for a medal. Gold is 90% of the demo's health."), "accent"
        return self._daily_notice()

    def _daily_notice(self) -> Piece | None:
        """Until the first choice, it says whether the run counts, unless that is obvious."""
        if not self._day or self._has_chosen:
            return None
        if not is_practice(self._session.notes):
            if self._day > daily.today():
                return _("This is tomorrow's quest. This run will be the one that counts for it."), "accent"
            return None
        if self._day > daily.day_after(daily.today()):
            return _("This quest is for a future day. If you play it now, you cannot score then."), "accent"
        return _("This is practice: only your first run counts, and only on the quest's own day."), "accent"

    def lost_text(self) -> str:
        if self._is_on_the_top_floor:
            return _("No way to the last stairs is left. R ends the quest.")
        return _("You can no longer win. See how high you get, or end the quest with R.")

    @property
    def may_finish(self) -> bool:
        return self._is_on_the_top_floor and _way_up(self._session.trail[-1].position) is not None

    def finish(self) -> None:
        if self._is_on_the_top_floor and (route := _way_up(self._session.state.position)):
            self._walker.walk(route)
        else:
            self._view.say(_("F only walks to the last stairs, once no fight and no forcing is on the way"))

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
            self._view.say(_("There is no relic on this floor"))

    def _ask_to_give_up(self) -> None:
        text = _(self.after_giving_up)
        if self._day and not is_practice(self._session.notes):
            text = _("This is the day's one run that counts. Any other on this tower is practice.")
        answers = [Answer(_("Keep climbing")), Answer(_("Give up"), self._walker.restart)]
        if self._is_on_the_top_floor and self._view.adviser.chance == 0:
            answers.reverse()
        self._app.go(Dialog(self._app, _(self.give_up_question), [text], answers))


MODES: dict[type[Tower], type[Mode]] = {Tower: KeyMode, Quest: QuestMode}
