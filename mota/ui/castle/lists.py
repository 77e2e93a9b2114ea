"""A list that fills the window, with a map beside it where there is room for both."""

from mota.engine.position import Cell, Position
from mota.engine.rules import State
from mota.engine.tower import Tower
from mota.ui.board.layout import floor_size, tile_for_floor
from mota.ui.board.view import draw_floor, without_the_hero
from mota.ui.kit.frame import Box, Frame
from mota.ui.kit.keys import Click
from mota.ui.kit.scene import FullScene, Host
from mota.ui.kit.text import shortened
from mota.ui.kit.widgets import ListView
from mota.ui.tower.view import extent, floor_look, target_at

TOP = 2
ROWS_AROUND = 4  # the bars, the gap at the top, and the note
NARROWEST_LIST = 66
GAP = 3


def floor_as_shown(state: State, level: int) -> Position:
    """Only the floor that the hero is on has the hero."""
    floor = state.situation.floor(level)
    return floor if level == state.level else without_the_hero(floor)


class ListScene(FullScene):
    def __init__(self, app: Host, title: str, tower: Tower, count: int) -> None:
        super().__init__(app, title)
        self.list = ListView()
        self._count = count  # of its rows
        self._tower = tower
        self._extent = extent(tower)

    def chosen(self) -> None:
        raise NotImplementedError

    def press(self, key: str) -> None:
        self.list.press(key, self._count)
        if key == "enter":
            self.chosen()
        else:
            super().press(key)

    def click(self, click: Click) -> None:
        """The first click on a row shows it, and the second chooses it."""
        earlier = self.list.index
        if self.list.click(click) and self.list.index == earlier:
            self.chosen()

    def draw_map(self, frame: Frame, state: State, level: int, marked: Cell | None, widest_list: int) -> Box:
        """Returns the room that is left for the list."""
        page = Box(TOP, 1, frame.height - ROWS_AROUND, frame.width - 2)
        room = page.width - NARROWEST_LIST - GAP
        tile = tile_for_floor(self._extent, page.height, room)
        tall, wide = floor_size(self._extent, tile)
        if wide > room:
            return page.centred(page.height, min(page.width, widest_list))
        rows, board = page.split(min(widest_list, page.width - wide - GAP), wide, GAP)
        look = floor_look(self.app, tile, self._tower, level)
        focus = marked or state.situation.floor(level).player
        board = board._replace(height=min(tall, page.height))
        draw_floor(frame, board, look, floor_as_shown(state, level), target_at(marked), focus)
        return rows

    def draw_note(self, frame: Frame, text: str) -> None:
        frame.centre(frame.height - 2, shortened(text, frame.width - 2), "route")
