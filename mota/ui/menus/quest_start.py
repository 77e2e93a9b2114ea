"""The start of a quest: who goes, and where."""

from collections.abc import Sequence

from mota.generator.difficulty import DIFFICULTIES
from mota.generator.quests.heroes import HEROES
from mota.generator.quests.recipes import Recipe
from mota.generator.quests.themes import THEMES
from mota.language import _
from mota.play.collection import PAIRS, collection, hardest, likely_recipe, open_heroes
from mota.play.kept_odds import keeping_solver
from mota.play.origins import as_practice, origin_for
from mota.play.session import Session, new_session
from mota.play.summaries import Summary
from mota.play.words import numbers_text, tower_title
from mota.problems import N_
from mota.ui.builder import Built
from mota.ui.game import Game
from mota.ui.kit.column import Column
from mota.ui.kit.frame import Box
from mota.ui.kit.keys import Click, rightward
from mota.ui.kit.scene import Scene
from mota.ui.kit.text import padded
from mota.ui.kit.widgets import KeyHelp, moved_in_list, pointed_at
from mota.ui.menus.collection import CollectionPage
from mota.ui.menus.tower_start import Part, TowerStart
from mota.ui.tower.help import QUEST_PAGE, TowerHelp

VALUE_WIDTH = 9

_ABOUT = {
    "easy": N_("Simpler floors, and health to spare. Best play wins 99% or more."),
    "normal": N_("Best play wins 88% to 98%. If you take all that looks good, you will seldom win."),
    "hard": N_("More banners, and swords and shields cost more. Best play wins 55% to 80%."),
}
_CHOICES = {"hero": [*HEROES], "theme": [*THEMES], "difficulty": [*DIFFICULTIES]}  # by the field of a recipe


class QuestStart(TowerStart):
    recipe: Recipe

    def __init__(self, app: Game, recipe: Recipe, key_seed: int, is_practice: bool = False) -> None:
        super().__init__(app, tower_title(origin_for(recipe)._replace(hero=""), ""), recipe, is_waiting=False)
        self._key_seed = key_seed
        self._is_practice = is_practice

    @property
    def hero(self) -> str:
        return self.recipe.hero

    def keys(self) -> KeyHelp:
        return [] if self.obstacle() else [("Enter", _("begin"))]

    def help(self) -> Scene:
        return TowerHelp(self.app, QUEST_PAGE)

    def press(self, key: str) -> None:
        if key in ("enter", " "):
            self.is_waiting = not self.obstacle()
        else:
            super().press(key)

    def session_in(self, built: Built) -> Session:
        notes = origin_for(self.recipe).notes()
        notes = as_practice(notes) if self._is_practice else notes
        return new_session(built.tower, self._key_seed, self.app.out, notes, keeping_solver(built.tower, built.odds))

    def parts(self) -> list[Part]:
        hero, theme = HEROES[self.recipe.hero], THEMES[self.recipe.theme]
        numbers = numbers_text(hero.build, hero.build.worth_telling[1:])
        guardian = _("Guardian: {name}").format(name=_(theme.guardian.name))
        difficulty = self.recipe.difficulty
        return [
            Part(_("Hero"), _(hero.title), [(_(hero.about), "plain"), (numbers, "dim")]),
            Part(_("Theme"), _(theme.title), [(_(theme.about), "plain"), (guardian, "dim")]),
            Part(_("Difficulty"), _(DIFFICULTIES[difficulty]), [(_(_ABOUT[difficulty]), "plain")]),
        ]


class QuestChoice(QuestStart):
    """From the menu, where the player picks all three."""

    def __init__(self, app: Game, difficulty: str | None, saves: Sequence[Summary]) -> None:
        recipe = likely_recipe(saves, app.builder.seed)
        super().__init__(app, recipe._replace(difficulty=difficulty or recipe.difficulty), app.builder.seed)
        self._title = _("Quest")
        self._open_heroes = open_heroes(saves)
        self._saves = saves
        self._won = collection(saves)
        self._index = len(_CHOICES) - 1 if len(self._open_heroes) == 1 else 0
        self._headings: dict[int, Box] = {}

    def keys(self) -> KeyHelp:
        wins = _("your wins, {count} of {all}").format(count=len(self._won), all=PAIRS)
        return [(_("Arrows"), _("choose")), *super().keys(), ("Tab", wins)]

    def obstacle(self) -> str:
        wins = [*HEROES].index(self.recipe.hero) + 1 - len(self._open_heroes)
        if wins <= 0:
            return ""
        if wins == 1:
            return _("Locked. Your next win unlocks this hero.")
        return _("Locked. It takes {count} more wins.").format(count=wins)

    def press(self, key: str) -> None:
        self._index = moved_in_list(self._index, len(_CHOICES), key)
        if way := rightward(key):
            self._change(way)
        elif key == "tab":
            self.app.go(CollectionPage(self.app, self._saves))
        else:
            super().press(key)

    def click(self, click: Click) -> None:
        for index, box in self._headings.items():
            if box.holds(*click):
                self._index = index
                self._change(1 if click.x >= box.x + box.width - VALUE_WIDTH else -1)

    def _change(self, way: int) -> None:
        field, names = list(_CHOICES.items())[self._index]
        name = names[(names.index(getattr(self.recipe, field)) + way) % len(names)]
        self.recipe = self.recipe._replace(**{field: name})
        self.is_waiting = False

    def parts(self) -> list[Part]:
        hero, theme, _difficulty = parts = super().parts()
        if wins := self._won.get((self.recipe.hero, self.recipe.theme)):
            difficulty = self.recipe.difficulty if self.recipe.difficulty in wins else hardest(wins)
            medal = wins[difficulty]
            text = _("The {hero} has won it on {difficulty}.")
            told = text.format(hero=hero.value, difficulty=_(DIFFICULTIES[difficulty]).lower())
            theme.lines.append((f"{told} {medal.label}" if medal else told, "good"))
        return parts

    def draw_heading(self, column: Column, number: int, part: Part) -> None:
        self._headings[number] = Box(column.y, column.x, 1, column.width)
        is_chosen = number == self._index
        style = "cursor" if is_chosen else "bar"
        column.frame.put(column.y, column.x, " " * column.width, style)
        value = padded(part.value, VALUE_WIDTH)
        column.row([(pointed_at(part.label, is_chosen), style)], (f"◄ {value} ► ", style))
