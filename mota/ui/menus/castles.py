"""The list of castles and the list of trials, each with the player's best finishes."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from mota.engine.numbers import NO_STATS
from mota.engine.position import symbols_in
from mota.engine.tiles import Monster
from mota.engine.tower import Tower
from mota.generator.castles.plans import SIZES
from mota.generator.castles.recipes import CastleRecipe, castle_recipe, monday_of, weekly_recipe
from mota.generator.quests.themes import THEMES
from mota.language import _
from mota.play.castles import (
    Story,
    likely_size,
    story_session,
    story_standings,
    this_week,
    weekly_standing,
    weeks_later,
)
from mota.play.finishes import Standing
from mota.play.origins import Origin, origin_for_a_castle
from mota.play.session import Session, new_session
from mota.play.summaries import Summary, readable_saves
from mota.play.trials import Trial, trial_session, trial_standings
from mota.play.words import tower_title
from mota.problems import N_
from mota.ui.board.figures import figure_of
from mota.ui.board.layout import SMALLEST_IN_PIXELS
from mota.ui.board.looks import look_for
from mota.ui.builder import Built
from mota.ui.game import Game, continuing
from mota.ui.kit.column import Column
from mota.ui.kit.dialogs import Item, Menu, Waiting
from mota.ui.kit.frame import Box, Frame
from mota.ui.kit.jobs import ignore
from mota.ui.kit.keys import rightward
from mota.ui.kit.scene import Scene
from mota.ui.kit.widgets import KeyHelp
from mota.ui.menus.tower_start import Part, TowerStart
from mota.ui.tower.help import CASTLE_PAGE, TowerHelp
from mota.ui.tower.results import Trophy, draw_trophies

T = TypeVar("T")
GUARDIANS_ROW = 18

_NEW_CASTLES = {
    "small": (
        N_("A new small castle"),
        N_("Three floors that nobody has seen, for ten minutes. Its gold lies in purses."),
    ),
    "large": (N_("A new large castle"), N_("Six floors that nobody has seen, for an hour. Its monsters carry gold.")),
}


class _ScoredList(Menu, Generic[T]):
    """It reads the saves again whenever the player comes back to it."""

    app: Game
    top = 6
    left = 4
    room = 72
    foreword = ""

    def __init__(self, app: Game, title: str, read: Callable[[], T], found: T) -> None:
        super().__init__(app, title)
        self._read = read
        self.found = found

    def uncovered(self) -> None:
        self.work(self._read, partial(setattr, self, "found"), ignore)

    def help(self) -> Scene:
        return TowerHelp(self.app, CASTLE_PAGE)

    def draw(self, frame: Frame) -> None:
        frame.paragraph(2, self.left + 2, self.room - 2, _(self.foreword))
        frame.right(self.top - 1, self.left + self.room - 1, _("Your best / par"), "dim")
        super().draw(frame)


def _score(standing: Standing | None) -> str:
    if not standing:
        return ""
    health, par, medal = standing.figures()
    return f"{medal if standing.medal else ''}  {health} / {par.rstrip('+')}"


class _Castles(NamedTuple):
    saves: list[Summary]
    stories: list[tuple[Story, Standing]]


def _read_castles() -> _Castles:
    saves = readable_saves()
    return _Castles(saves, story_standings(saves))


def open_castles(app: Game) -> Scene:
    return Waiting(app, _("Reading your runs"), _read_castles, partial(Castles, app))


class Castles(_ScoredList[_Castles]):
    foreword = N_("No luck, stairs both ways, and free undo. Reach the top with as much health as you can.")

    def __init__(self, app: Game, found: _Castles) -> None:
        super().__init__(app, _("Castles"), _read_castles, found)
        self._week = this_week()
        self._row_of_the_week = len(found.stories)
        still_to_win = (index for index, (_story, each) in enumerate(found.stories) if not each.health)
        self.list.index = next(still_to_win, self._row_of_the_week)

    def keys(self) -> KeyHelp:
        is_on_the_week = self.list.index == self._row_of_the_week
        return [*super().keys(), *([(_("Left/Right"), _("past weeks"))] if is_on_the_week else [])]

    def items(self) -> list[Item]:
        return [
            *(self._story_item(*each) for each in self.found.stories),
            self._weekly_item(),
            *(Item(_(label), _(about), partial(self._begin, size)) for size, (label, about) in _NEW_CASTLES.items()),
            Item(_("Trials"), _(Trials.foreword), self.app.trials),
        ]

    def _story_item(self, story: Story, standing: Standing) -> Item:
        app = self.app
        label = _("{castle}, {count} floors").format(castle=standing.title, count=story.tower.floors)
        about = _(story.tower.description)
        item = Item(label, about, lambda: app.play(story_session(story, app.out)), _score(standing))
        return self._continuing(item, Origin("story", story.id))

    def _weekly_item(self) -> Item:
        recipe = weekly_recipe(self._week)
        monday = monday_of(self._week)
        about = _("{monday} to {sunday}. Six floors, the same for everyone. Try often: your best finish counts.")
        item = Item(
            _title_of(recipe),
            about.format(monday=monday, sunday=monday + timedelta(days=6)),
            partial(self.app.castle, recipe),
            _score(weekly_standing(self.found.saves, self._week)),
        )
        return self._continuing(item, origin_for_a_castle(recipe))

    def _continuing(self, item: Item, origin: Origin) -> Item:
        """If the latest run in that castle is not over, the item goes on with it."""
        save = next((each for each in self.found.saves if each.origin == origin), None)
        if not save or save.finished:
            return item
        note = _("continue, floor {level}").format(level=save.level)
        return item._replace(act=partial(continuing, self.app, save), note=note)

    def _begin(self, size: str) -> Scene:
        return self.app.castle(castle_recipe(self.app.builder.seed, size))

    def press(self, key: str) -> None:
        if self.list.index == self._row_of_the_week and (way := rightward(key)):
            self._week = min(this_week(), weeks_later(self._week, way))
        else:
            super().press(key)

    @property
    def _chosen_recipe(self) -> CastleRecipe | None:
        recipes = [weekly_recipe(self._week), *(castle_recipe(self.app.builder.seed, size) for size in _NEW_CASTLES)]
        return dict(enumerate(recipes, self._row_of_the_week)).get(self.list.index)

    def tick(self, now: float) -> float | None:
        """The castle under the cursor is built meanwhile, or else a new one of the size that was played last."""
        likely = self._chosen_recipe or castle_recipe(self.app.builder.seed, likely_size(self.found.saves))
        return self.app.builder.foresee(likely, now)

    def draw(self, frame: Frame) -> None:
        """The chosen castle's guardians stand under its story."""
        super().draw(frame)
        names = [THEMES[recipe.theme].guardian.name] if (recipe := self._chosen_recipe) else []
        if self.list.index < self._row_of_the_week:
            names = _guardians_of(self.found.stories[self.list.index][0].tower)
        if names:
            guardians = [Trophy(figure_of(Monster("0", name, NO_STATS), NO_STATS), _(name), "plain") for name in names]
            room = Box(GUARDIANS_ROW, self.left, frame.height - GUARDIANS_ROW, self.room)
            draw_trophies(Column(frame, room), guardians, look_for(self.app, SMALLEST_IN_PIXELS), scale=1)


def _guardians_of(tower: Tower) -> list[str]:
    """Their names, from the bottom up."""
    symbols = symbols_in(tower.maps)
    return [boss.name for boss in sorted(tower.legend.bosses, key=lambda boss: symbols.index(boss.symbol))]


def _title_of(recipe: CastleRecipe) -> str:
    return tower_title(origin_for_a_castle(recipe), "")


class CastleStart(TowerStart):
    recipe: CastleRecipe

    def __init__(self, app: Game, recipe: CastleRecipe) -> None:
        super().__init__(app, _title_of(recipe), recipe, is_waiting=True)

    def help(self) -> Scene:
        return TowerHelp(self.app, CASTLE_PAGE)

    def parts(self) -> list[Part]:
        theme = THEMES[self.recipe.theme]
        guardian = _("Guardian: {name}").format(name=_(theme.guardian.name))
        floors = str(len(SIZES[self.recipe.size].storeys))
        return [
            Part(_("Castle"), _(theme.title), [(guardian, "dim")]),
            Part(_("Floors"), floors, [(_(Castles.foreword), "plain")]),
        ]

    def session_in(self, built: Built) -> Session:
        return new_session(built.tower, 0, self.app.out, origin_for_a_castle(self.recipe).notes())


def _read_trials() -> list[tuple[Trial, Standing]]:
    return trial_standings(readable_saves())


def open_trials(app: Game) -> Scene:
    return Waiting(app, _("Solving the trials"), _read_trials, partial(Trials, app))


class Trials(_ScoredList[list[tuple[Trial, Standing]]]):
    foreword = N_(
        "Hard quests without luck. Reach the top with as much health as you can. Only an unassisted win counts."
    )

    def __init__(self, app: Game, found: list[tuple[Trial, Standing]]) -> None:
        super().__init__(app, _("Trials"), _read_trials, found)
        self.list.index = next((index for index, (_trial, each) in enumerate(found) if not each.health), 0)

    def items(self) -> list[Item]:
        return [
            Item(f"{number}  {each.title}", _(trial.tower.description), partial(self._begin, trial), _score(each))
            for number, (trial, each) in enumerate(self.found, 1)
        ]

    def _begin(self, trial: Trial) -> Scene:
        return self.app.play(trial_session(trial, self.app.out))
