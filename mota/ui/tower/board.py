"""The map of a floor, scrolled to its player if it does not fit."""

from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from mota.engine.position import DOORS, EMPTY, EXIT, KEYS, RANDOM_KEY, WALL, Cell, Position
from mota.engine.routes import cells_along
from mota.engine.tower import Tower
from mota.ui.frame import Frame, Piece, Span
from mota.ui.keys import Click
from mota.ui.theme import BLOCK_STYLES, KEY_STYLES
from mota.ui.widgets import window_start

PANEL_WIDTH, TOP, BOTTOM_ROWS = 23, 2, 5

PLAYER: Piece = (":)", "player")
LOOKS: dict[str, Piece] = {
    WALL: ("░░", "wall"),
    EMPTY: ("  ", "plain"),
    EXIT: ("/\\", "violet block"),
    RANDOM_KEY: ("?¬", "accent"),
    **{key: (key + "¬", style) for key, style in zip(KEYS, KEY_STYLES, strict=True)},
    **{door: (door + "▪", style) for door, style in zip(DOORS, BLOCK_STYLES, strict=False)},
}

Marks = dict[Cell, list[Piece]]


def room_wanted(tower: Tower) -> tuple[int, int]:
    return max(2 * len(rows[0]) for rows in tower.maps) + 2 * PANEL_WIDTH, max(map(len, tower.maps)) + TOP + BOTTOM_ROWS


class Viewport(NamedTuple):
    rows: range
    cols: range
    y: int
    x: int

    def cell_at(self, click: Click) -> Cell | None:
        cell = self.rows.start + click.y - self.y, self.cols.start + (click.x - self.x) // 2
        return cell if cell[0] in self.rows and cell[1] in self.cols else None


def draw_board(frame: Frame, position: Position, marks: Marks, focus: Cell | None = None) -> Viewport:
    height, width = len(position.rows), len(position.rows[0])
    room = frame.height - TOP - BOTTOM_ROWS
    shown_rows, shown_cols = min(height, room), min(width, frame.width // 2 - PANEL_WIDTH)
    focus = focus or position.player
    first_row, first_col = window_start(focus[0], height, shown_rows), window_start(focus[1], width, shown_cols)
    rows, cols = range(first_row, first_row + shown_rows), range(first_col, first_col + shown_cols)
    top, left = TOP + (room - shown_rows) // 2, frame.width // 2 - shown_cols

    for y, row in enumerate(rows, top):
        frame.rows[y] += _spans(position.rows[row][cols.start : cols.stop], left)
    for (row, col), pieces in {**marks, position.player: [PLAYER]}.items():
        if row in rows and col in cols:
            frame.pieces(top + row - first_row, left + 2 * (col - first_col), pieces)

    view = Viewport(rows, cols, top, left)
    _draw_scroll_arrows(frame, view, height, width)
    return view


def _draw_scroll_arrows(frame: Frame, view: Viewport, height: int, width: int) -> None:
    bottom = view.y + len(view.rows) - 1
    sides = (view.x - 1, "◄" * (view.cols.start > 0)), (view.x + 2 * len(view.cols), "►" * (view.cols.stop < width))
    up, down = "^" * (view.rows.start > 0), "v" * (view.rows.stop < height)
    for x, sideways in sides:
        for y, arrow in ((view.y, up), ((view.y + bottom) // 2, sideways), (bottom, down)):
            if arrow:
                frame.put(y, x, arrow, "accent")


@lru_cache(maxsize=512)
def _spans(tiles: str, x: int) -> list[Span]:
    spans = []
    for tile, run in groupby(tiles):
        (text, style), count = LOOKS[tile], len(list(run))
        if tile != EMPTY:
            spans.append((x, text * count, style))
        x += 2 * count
    return spans


def route_marks(position: Position, route: str) -> Marks:
    """Dots on the empty cells of a route, and a highlight where it ends."""
    cells = cells_along(position.player, route)
    marks = {cell: [("∙∙", "route")] for cell in cells if position.tile(cell) == EMPTY}
    return marks | {cell: highlighted(position, cell) for cell in cells[-1:]}


def highlighted(position: Position, cell: Cell) -> list[Piece]:
    text, style = LOOKS[position.tile(cell)]
    return [(text[0], style), ("◄", "cursor")]
