"""What play, the demo and replays all show: the board, its panels, its messages and what just happened."""

from collections import deque
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from mota.coach.advice import CHANGES
from mota.engine.position import Cell
from mota.engine.rules import Event, State
from mota.engine.tower import Tower, TowerWithoutLuck
from mota.formats.runs import Notes
from mota.generator.quests.recipes import hero_of, theme_of
from mota.language import _
from mota.problems import Problem
from mota.storage.answers import Task
from mota.ui.board.costumes import costumes_for
from mota.ui.board.effects import Effects
from mota.ui.board.layout import WIDE_SIZES, Extent, Layout, TileSize, layout_for
from mota.ui.board.looks import Look, look_for
from mota.ui.board.marks import Decor, Mark
from mota.ui.board.view import Decors, Viewport, draw_floor
from mota.ui.kit.column import Column
from mota.ui.kit.frame import Box, Frame, Piece, length_of
from mota.ui.kit.scene import Host, soonest
from mota.ui.kit.text import shortened, width, wrapped
from mota.ui.kit.widgets import draw_box
from mota.ui.tower import panels
from mota.ui.tower.adviser import Adviser
from mota.ui.tower.messages import SILENCE, event_message

EVENTS_KEPT = 8
ROWS_FOR_EVERYTHING = 40  # in a single panel

Section = Callable[[Column], None]


def extent(tower: Tower) -> Extent:
    wide_sizes = WIDE_SIZES if isinstance(tower, TowerWithoutLuck) else ()
    return Extent(max(map(len, tower.maps)), max(len(rows[0]) for rows in tower.maps), wide_sizes)


def floor_look(app: Host, tile: TileSize, tower: Tower, level: int) -> Look:
    costumes = costumes_for(tower.legend, tower.maps, app.abilities.colour)
    stone = tower.attempt_levels(level).index(level)
    return look_for(app, tile, stone, theme_of(tower, level), hero_of(tower), costumes)


def target_at(cell: Cell | None) -> Decors:
    return {cell: Decor(Mark.TARGET)} if cell else {}


def layout_in(frame: Frame, app: Host, size: Extent) -> Layout:
    return layout_for(frame.width, frame.height, size, app.settings.tile_size, app.abilities.pixels)


class TowerView:
    def __init__(self, app: Host, tower: Tower, adviser: Adviser) -> None:
        self._app = app
        self._extent = extent(tower)
        self._effects = Effects()
        self._log: deque[str] = deque(maxlen=EVENTS_KEPT)
        self.adviser = adviser
        self.message = SILENCE
        self.viewport: Viewport | None = None
        self.look = Look()
        self.tells_of_the_run = True  # its attempts, its moves and its seed

    def happened(self, before: State, letter: str, after: State, event: Event, is_brisk: bool = False) -> None:
        """Moves that are `is_brisk` come too fast for their effects to be seen."""
        self.message = event_message(before, letter, after, event)
        if event.outcome in CHANGES:
            self._log.append(self.message[0])
        if self._app.settings.motion and not is_brisk:
            self._effects.add(before, after, event, self._app.now)
        else:
            self._effects.clear()

    def jumped(self) -> None:
        """Forgets what just happened, because another moment of the run is now on show."""
        self._effects.clear()
        self._log.clear()
        self.message = SILENCE

    def say(self, text: str, style: str = "plain") -> None:
        self.message = text, style

    def tell(self, text: str) -> None:
        self._log.append(text)

    def sooner(self, wait: float | None) -> float | None:
        """That wait, or less if an effect is due first."""
        return soonest(wait, self._effects.wait(self._app.now))

    def draw(
        self,
        frame: Frame,
        state: State,
        notes: Notes,
        answers: Mapping[Task, Path | Problem],
        decors: Decors,
        focus: Cell | None = None,
        status: Section | None = None,
        choices: Section | None = None,
        cast: Section | None = None,
    ) -> Layout:
        """The sections that matter most come first. A film adds its `status`, and play its list of `choices`.

        `cast` takes the place of the list of what is on the floor.
        """
        layout = layout_in(frame, self._app, self._extent)
        position = state.position
        self.look = floor_look(self._app, layout.tile, state.tower, state.level)
        sights = self._effects.decors(self._app.now)
        self.viewport = draw_floor(frame, layout.board, self.look, position, sights | decors, focus)
        if self._effects.shows_level_sign(self._app.now):
            _draw_level_sign(frame, self.viewport.box, _("Floor {level}").format(level=state.level))

        columns = [Column(frame, box) for box in layout.panels]
        left, right = columns[0], columns[-1]
        is_tight = left is right and left.rows_left < ROWS_FOR_EVERYTHING
        panels.draw_level(left, state, notes, is_tight)
        if self.tells_of_the_run:
            panels.draw_attempt(left, state)
        panels.draw_hero(left, position.hero, state.tower, is_tight)
        if status:
            status(left)
        panels.draw_keys_held(right if layout.below else left, state, self.look, is_tight)
        self.adviser.draw(right)
        if choices:
            choices(Column(frame, layout.below) if layout.below else right)
        (cast or partial(panels.draw_cast, position=position, look=self.look))(left)
        if self.tells_of_the_run:
            panels.draw_run(left, state, answers)
        self.adviser.draw_chart(right)
        panels.draw_log(left, self._log)
        return layout


def _draw_level_sign(frame: Frame, board: Box, text: str) -> None:
    box = Box(board.y + board.height // 2 - 2, board.x + (board.width - 22) // 2, 5, 22)
    draw_box(frame, box)
    frame.put(box.y + 2, box.x + (box.width - width(text)) // 2, text, "accent")


def draw_messages(frame: Frame, layout: Layout, message: Piece, notice: Piece = SILENCE) -> None:
    """A notice too long for its row takes the message's too. With one row, they share it if both fit."""
    room = frame.width - 2
    if len(layout.messages) == 1:
        _draw_in_one_row(frame, layout.messages[0], message, notice)
        return
    if width(notice[0]) > room:
        text, style = notice
        first = wrapped(text, room)[0]
        message = first, style
        notice = text.removeprefix(first).strip(), style
    for y, (text, style) in zip(layout.messages, (message, notice), strict=True):
        if text:
            frame.centre(y, shortened(text, room), style)


def _draw_in_one_row(frame: Frame, y: int, message: Piece, notice: Piece) -> None:
    room = frame.width - 2
    gap = "   " if message[0] and notice[0] else ""
    if notice[0] and width(message[0] + gap + notice[0]) > room:
        message, gap = SILENCE, ""
    pieces = [(shortened(message[0], room) + gap, message[1]), (shortened(notice[0], room), notice[1])]
    frame.pieces(y, (frame.width - length_of(pieces)) // 2, pieces)
