"""The title menu."""

from mota.formats.runs import Run
from mota.formats.towers import classic_tower
from mota.generator.quests.recipes import daily_recipe
from mota.language import _
from mota.play import daily
from mota.play.collection import likely_recipe
from mota.play.session import Session, new_session, random_seed
from mota.play.summaries import Summary, known_saves, readable_saves
from mota.play.words import hero_in_theme, tower_title
from mota.storage.achievements import load_achievements
from mota.ui.board.emblem import NAME_ROWS, draw_emblem, draw_name, emblem_for
from mota.ui.game import Game, continuing
from mota.ui.kit.dialogs import Item, Menu
from mota.ui.kit.frame import Box, Frame
from mota.ui.kit.jobs import ignore
from mota.ui.kit.text import shortened

GAP = 4
MENU_ROWS = 21  # with the name above it and the words below


class Title(Menu):
    app: Game
    fills = True
    room = 38

    def __init__(self, app: Game) -> None:
        super().__init__(app)
        self._saves, is_complete = known_saves()
        self._is_new = is_complete and not self._saves and not load_achievements()
        if is_complete:
            self._choose(_("Lessons") if self._is_new else None)
        else:
            self.uncovered()

    def uncovered(self) -> None:
        if not self.job:
            self.work(readable_saves, self._refresh, ignore)

    def _refresh(self, saves: list[Summary]) -> None:
        """The chosen line stays the same, unless it was the first."""
        chosen = self.items()[self.list.index].label if self.list.index else None
        self._saves = saves
        self._is_new = self._is_new and not saves and not load_achievements()
        self._choose(chosen)

    def _choose(self, label: str | None) -> None:
        """With no label it is the first line, or Quest if the last run was a quest and none is left to continue."""
        if not label and self._saves and self._saves[0].theme and all(save.finished for save in self._saves):
            label = _("Quest")
        self.list.index = next((index for index, item in enumerate(self.items()) if item.label == label), 0)

    def title(self) -> str:
        return _("Every door is a bet")

    def items(self) -> list[Item]:
        app = self.app
        todays = daily_recipe(daily.today())
        who = hero_in_theme(todays.hero, todays.theme)
        return [
            *self._continue_items(),
            Item(
                _("Classic tower"),
                _("Doors and keys from a contest: one map, 100 times. Its answer files go into this folder."),
                lambda: app.play(new_session(classic_tower(), None, app.out)),
            ),
            Item(
                _("Quest"),
                _("Choose a hero and a tower. Eight new floors, one life, and the exact odds on every move."),
                app.new_quest,
            ),
            Item(
                _("Daily quest"),
                _("{who}. The same for everyone today. Your first run counts.").format(who=who),
                app.daily,
                self._streak(),
            ),
            Item(
                _("Castles"),
                _("No luck, stairs both ways, gold and shops, and a score to improve. The trials are here too."),
                app.castles,
            ),
            Item(
                _("Lessons"),
                _("Tiny floors, each with one idea."),
                app.lessons,
                _("new? start here") if self._is_new else "",
            ),
            Item(
                _("Demo"),
                _("Watch the solver climb the classic tower."),
                lambda: app.demo(Session(Run(classic_tower(), random_seed()))),
            ),
            Item(_("Mini-games"), _("Gravity, and the egg battle."), app.mini_games),
            Item(_("More"), _("Seeds, other towers, saved runs, your record and settings."), app.more),
            Item(_("Quit"), _("Your runs are saved as you play."), app.quit),
        ]

    def _continue_items(self) -> list[Item]:
        save = next((save for save in self._saves if not save.finished), None)
        if not save:
            return []
        name = shortened(tower_title(save.origin, save.tower_name), 60)
        about = _("{tower}, floor {level} of {floors}.").format(tower=name, level=save.level, floors=save.floors)
        return [Item(_("Continue"), about, lambda: continuing(self.app, save))]

    def _streak(self) -> str:
        days = daily.streak(self._saves, daily.today()) if self._saves else 0
        return _("streak {days}").format(days=days) if days else ""

    def tick(self, now: float) -> float | None:
        builder = self.app.builder
        today = daily.today()
        is_on_the_daily = self.items()[self.list.index].label == _("Daily quest")
        wants_daily = is_on_the_daily and not daily.has_tried(self._saves, today)
        return builder.foresee(daily_recipe(today) if wants_daily else likely_recipe(self._saves, builder.seed), now)

    def draw(self, frame: Frame) -> None:
        room = frame.height - 3
        rows, look = emblem_for(self.app, room, frame.width - self.room - GAP - 2)
        picture, menu = Box(1, 0, room + 1, frame.width).split(len(rows[0]) * look.size.width, self.room, GAP)
        draw_emblem(frame, picture, rows, look)
        top = max(2, (frame.height - MENU_ROWS) // 2)
        self.top, self.left = top + NAME_ROWS + 1, menu.x
        draw_name(frame, top, self.left)
        super().draw(frame)

    def press(self, key: str) -> None:
        # One Esc too many on the way back should not end the game.
        if key != "esc":
            super().press(key)
