"""The menus one level down from the title."""

from collections.abc import Callable
from functools import partial

from mota.language import _
from mota.play.lessons import lessons, passed_lessons
from mota.ui.bonus.games import GAMES
from mota.ui.game import Game
from mota.ui.kit.dialogs import Item, Menu
from mota.ui.kit.scene import Scene
from mota.ui.menus import new_runs
from mota.ui.menus.options import Options
from mota.ui.menus.record import open_record
from mota.ui.menus.saves import open_saves
from mota.ui.tower.lesson import LessonPlay


class More(Menu):
    app: Game

    def title(self) -> str:
        return _("More")

    def items(self) -> list[Item]:
        def item(label: str, about: str, scene: Callable[[Game], Scene]) -> Item:
            return Item(label, about, partial(scene, self.app))

        return [
            item(_("Classic tower with a seed"), _("One seed gives everyone the same keys"), new_runs.ask_seed),
            item(
                _("Random key tower"), _("Ten new floors of doors and keys, with no monsters"), new_runs.KeyDifficulty
            ),
            item(_("Open a tower file"), _("Play a map or a quest of your own"), new_runs.ask_file),
            item(_("Edit a tower file"), _("Draw a tower of your own, with its odds as you go"), new_runs.ask_to_edit),
            item(_("Saved runs"), _("Continue, replay or review a run"), open_saves),
            item(_("Your record"), _("What your saved runs add up to"), open_record),
            item(_("Settings"), _("Language, colours and look"), Options),
            item(_("How to play"), _("The rules in half a minute"), lambda app: app.general_help()),
        ]


class MiniGames(Menu):
    app: Game

    def title(self) -> str:
        return _("Mini-games")

    def items(self) -> list[Item]:
        return [Item(_(game.label), _(game.about), partial(self.app.mini_game, name)) for name, game in GAMES.items()]


class Lessons(Menu):
    app: Game
    top = 3

    def __init__(self, app: Game) -> None:
        super().__init__(app, _("Lessons"))
        self._passed = passed_lessons()
        self.list.index = next((index for index, lesson in enumerate(lessons()) if lesson.id not in self._passed), 0)

    def uncovered(self) -> None:
        self._passed = passed_lessons()

    def items(self) -> list[Item]:
        return [
            Item(
                f"{index + 1:>2}  {_(lesson.tower.name)}",
                _(lesson.idea),
                partial(LessonPlay, self.app, index),
                _("passed") if lesson.id in self._passed else "",
            )
            for index, lesson in enumerate(lessons())
        ]
