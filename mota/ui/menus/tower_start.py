"""The start of a generated tower, which is built while the player reads."""

from typing import NamedTuple

from mota.language import _
from mota.play.session import Session
from mota.problems import Problem
from mota.ui.board.emblem import LARGE, SMALL, draw_entrance
from mota.ui.board.layout import TileSize, largest_tile
from mota.ui.board.looks import look_for
from mota.ui.builder import AnyRecipe, Built, Order
from mota.ui.game import Game
from mota.ui.kit.column import Column
from mota.ui.kit.dialogs import trouble
from mota.ui.kit.frame import Frame, Piece
from mota.ui.kit.scene import FullScene

TEXT_WIDTH = 43
TEXT_HEIGHT = 20
ROWS_OF_A_PART = 6
GAP = 3
SMALLEST_PICTURE = TileSize(6, 3)
METER_TIME = 0.1  # seconds between two frames


class Part(NamedTuple):
    label: str
    value: str
    lines: list[Piece]


class TowerStart(FullScene):
    app: Game

    def __init__(self, app: Game, title: str, recipe: AnyRecipe, is_waiting: bool) -> None:
        super().__init__(app, title)
        self.recipe = recipe
        self.is_waiting = is_waiting  # to begin, as soon as the tower is ready
        self._order: Order | None = None
        self._has_been_drawn = False

    @property
    def hero(self) -> str:
        return ""

    def parts(self) -> list[Part]:
        raise NotImplementedError

    def session_in(self, built: Built) -> Session:
        raise NotImplementedError

    def obstacle(self) -> str:
        """Why this tower cannot be begun."""
        return ""

    def tick(self, now: float) -> float | None:
        if not self._has_been_drawn:  # the first frame does not wait for the builder's first steps
            return 0
        self._order = None if self.obstacle() else self.app.builder.order(self.recipe)
        built = self._order.result if self._order else None
        if isinstance(built, Problem):
            self.app.switch(trouble(self.app, built))
        elif built and self.is_waiting:
            self.app.builder.begin(self.recipe)
            self.app.switch(self.app.play(self.session_in(built)))
        return METER_TIME if self._order and not built else None

    def draw(self, frame: Frame) -> None:
        self._has_been_drawn = True
        room = frame.height - 4, frame.width - TEXT_WIDTH - GAP - 2
        rows = LARGE if largest_tile(len(LARGE), len(LARGE[0]), *room) >= SMALLEST_PICTURE else SMALL
        tile = largest_tile(len(rows), len(rows[0]), *room)
        picture, text = frame.box.centred(TEXT_HEIGHT, frame.width).split(len(rows[0]) * tile.width, TEXT_WIDTH, GAP)
        look = look_for(self.app, tile, theme=self.recipe.theme, hero=self.hero)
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

    def draw_heading(self, column: Column, number: int, part: Part) -> None:
        column.row([(_("{label}: ").format(label=part.label), "dim"), (part.value, "accent")])

    def _draw_state(self, column: Column) -> None:
        if obstacle := self.obstacle():
            column.paragraph(obstacle, "bad")
        elif self._order and self._order.result:
            column.line(_("The tower is ready. Press Enter."), "good")
        else:
            column.line(_("You begin as soon as the tower is built") if self.is_waiting else _("Building the tower"))
            column.meter(self._order.job.share if self._order else 0)
