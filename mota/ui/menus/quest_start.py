"""The start of a quest: who goes, and where. The tower is built while the player reads."""

from collections.abc import Sequence
from typing import NamedTuple

from mota.generator.difficulty import DIFFICULTIES
from mota.generator.quests.heroes import HEROES
from mota.generator.quests.recipes import Recipe
from mota.generator.quests.themes import THEMES
from mota.language import _
from mota.play.collection import PAIRS, collection, likely_recipe, open_heroes
from mota.play.kept_odds import keeping_solver
from mota.play.origins import as_practice, origin_for
from mota.play.session import new_session
from mota.play.summaries import Summary
from mota.play.words import numbers_text, tower_title
from mota.problems import N_, Problem
from mota.ui.board.emblem import LARGE, SMALL, draw_entrance
from mota.ui.board.layout import TileSize, largest_tile
from mota.ui.board.looks import look_for
from mota.ui.game import Game
from mota.ui.kit.column import Column
from mota.ui.kit.dialogs import trouble
from mota.ui.kit.frame import Box, Frame, Piece
from mota.ui.kit.keys import Click, rightward
from mota.ui.kit.scene import Scene
from mota.ui.kit.text import width
from mota.ui.kit.widgets import KeyHelp, moved_in_list
from mota.ui.menus.collection import CollectionPage
from mota.ui.quest_builder import Order
from mota.ui.tower.help import QUEST_PAGE, TowerHelp

TEXT_WIDTH = 43
TEXT_HEIGHT = 20
ROWS_OF_A_PART = 6
VALUE_WIDTH = 9
GAP = 3
SMALLEST_PICTURE = TileSize(6, 3)
METER_TIME = 0.1  # seconds between two frames

_ABOUT = {
    "easy": N_("Simpler floors, and health to spare. Best play wins 99% or more."),
    "normal": N_("Best play wins 88% to 98%. If you take all that looks good, you will seldom win."),
    "hard": N_("More banners, and swords and shields cost more. Best play wins 55% to 80%."),
}
_CHOICES = {"hero": [*HEROES], "theme": [*THEMES], "difficulty": [*DIFFICULTIES]}  # by the field of a recipe


class _Part(NamedTuple):
    label: str
    value: str
    lines: list[Piece]


class QuestStart(Scene):
    app: Game
    fills = True
    key_rows = 1

    def __init__(self, app: Game, recipe: Recipe, key_seed: int, is_practice: bool = False) -> None:
        super().__init__(app)
        self.recipe = recipe
        self._key_seed = key_seed
        self._is_practice = is_practice
        self._order: Order | None = None
        self._is_waiting = False  # to begin, as soon as the tower is ready
        self._has_been_drawn = False

    def title(self) -> str:
        return tower_title(origin_for(self.recipe)._replace(hero=""), "")

    def keys(self) -> KeyHelp:
        return [] if self.obstacle() else [("Enter", _("begin"))]

    def help(self) -> Scene:
        return TowerHelp(self.app, QUEST_PAGE)

    def obstacle(self) -> str:
        """Why this quest cannot be begun."""
        return ""

    def press(self, key: str) -> None:
        if key in ("enter", " "):
            self._is_waiting = not self.obstacle()
        else:
            super().press(key)

    def tick(self, now: float) -> float | None:
        if not self._has_been_drawn:  # the first frame does not wait for the builder's first steps
            return 0
        self._order = None if self.obstacle() else self.app.quest_builder.order(self.recipe)
        quest = self._order.result if self._order else None
        if isinstance(quest, Problem):
            self.app.switch(trouble(self.app, quest))
        elif quest and self._is_waiting:
            self.app.quest_builder.begin(self.recipe)
            notes = origin_for(self.recipe).notes()
            notes = as_practice(notes) if self._is_practice else notes
            solver = keeping_solver(quest.tower, quest.odds)
            self.app.switch(self.app.play(new_session(quest.tower, self._key_seed, self.app.out, notes, solver)))
        return METER_TIME if self._order and not quest else None

    def draw(self, frame: Frame) -> None:
        self._has_been_drawn = True
        room = frame.height - 4, frame.width - TEXT_WIDTH - GAP - 2
        rows = LARGE if largest_tile(len(LARGE), len(LARGE[0]), *room) >= SMALLEST_PICTURE else SMALL
        tile = largest_tile(len(rows), len(rows[0]), *room)
        picture, text = frame.box.centred(TEXT_HEIGHT, frame.width).split(len(rows[0]) * tile.width, TEXT_WIDTH, GAP)
        look = look_for(self.app, tile, theme=self.recipe.theme, hero=self.recipe.hero)
        draw_entrance(frame, (frame.height - len(rows) * tile.height) // 2, picture.x, rows, look)
        top = text.y
        column = Column(frame, text)
        for number, part in enumerate(self.parts()):
            column.y = top + number * ROWS_OF_A_PART
            self.draw_heading(column, number, part)
            for line in part.lines:
                column.paragraph(*line)
        column.y = top + TEXT_HEIGHT - 3
        self._draw_state(column)

    def parts(self) -> list[_Part]:
        hero, theme = HEROES[self.recipe.hero], THEMES[self.recipe.theme]
        numbers = numbers_text(hero.build, hero.build.worth_telling[1:])
        guardian = _("Guardian: {name}").format(name=_(theme.guardian.name))
        difficulty = self.recipe.difficulty
        return [
            _Part(_("Hero"), _(hero.title), [(_(hero.about), "plain"), (numbers, "dim")]),
            _Part(_("Tower"), _(theme.title), [(_(theme.about), "plain"), (guardian, "dim")]),
            _Part(_("Difficulty"), _(DIFFICULTIES[difficulty]), [(_(_ABOUT[difficulty]), "plain")]),
        ]

    def draw_heading(self, column: Column, number: int, part: _Part) -> None:
        column.row([(_("{label}: ").format(label=part.label), "dim"), (part.value, "accent")])

    def _draw_state(self, column: Column) -> None:
        if obstacle := self.obstacle():
            column.paragraph(obstacle, "bad")
        elif self._order and self._order.result:
            column.line(_("The tower is ready. Press Enter."), "good")
        else:
            column.line(_("You begin as soon as the tower is built") if self._is_waiting else _("Building the tower"))
            column.meter(self._order.job.share if self._order else 0)


class QuestChoice(QuestStart):
    """From the menu, where the player picks all three."""

    def __init__(self, app: Game, difficulty: str | None, saves: Sequence[Summary]) -> None:
        recipe = likely_recipe(saves, app.quest_builder.seed)
        super().__init__(app, recipe._replace(difficulty=difficulty or recipe.difficulty), app.quest_builder.seed)
        self._open_heroes = open_heroes(saves)
        self._saves = saves
        self._won = collection(saves)
        self._index = len(_CHOICES) - 1 if len(self._open_heroes) == 1 else 0
        self._headings: dict[int, Box] = {}

    def title(self) -> str:
        return _("Quest")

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
        self._is_waiting = False

    def parts(self) -> list[_Part]:
        hero, theme, _difficulty = parts = super().parts()
        if won := self._won.get((self.recipe.hero, self.recipe.theme)):
            text = _("The {hero} has won it on {difficulty}.")
            theme.lines.append((text.format(hero=hero.value, difficulty=_(DIFFICULTIES[won]).lower()), "good"))
        return parts

    def draw_heading(self, column: Column, number: int, part: _Part) -> None:
        self._headings[number] = Box(column.y, column.x, 1, column.width)
        is_chosen = number == self._index
        style = "cursor" if is_chosen else "bar"
        column.frame.put(column.y, column.x, " " * column.width, style)
        value = part.value + " " * (VALUE_WIDTH - width(part.value))
        column.row([(("► " if is_chosen else "  ") + part.label, style)], (f"◄ {value} ► ", style))
