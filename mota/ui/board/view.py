"""The map of a floor, scrolled to its focus if it does not fit."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from mota.engine.legend import Legend
from mota.engine.numbers import Stats
from mota.engine.position import Cell, Position
from mota.engine.routes import cells_along
from mota.ui.board.figures import HERO, Shape, figure_of
from mota.ui.board.layout import TileSize
from mota.ui.board.looks import PLAIN, Decor, Look, Mark, drawn
from mota.ui.kit.frame import Box, Frame, Span
from mota.ui.kit.keys import Click
from mota.ui.kit.widgets import window_start

Decors = dict[Cell, Decor]


class _Cast(NamedTuple):
    """What a tile's look depends on, beside its character."""

    legend: Legend
    hero: Stats
    banners: int


class Viewport(NamedTuple):
    rows: range
    cols: range
    y: int
    x: int
    tile: TileSize

    @property
    def box(self) -> Box:
        return Box(self.y, self.x, len(self.rows) * self.tile.height, len(self.cols) * self.tile.width)

    def cell_at(self, click: Click) -> Cell | None:
        row = self.rows.start + (click.y - self.y) // self.tile.height
        col = self.cols.start + (click.x - self.x) // self.tile.width
        return (row, col) if row in self.rows and col in self.cols else None


def draw_board(
    frame: Frame, room: Box, look: Look, position: Position, decors: Mapping[Cell, Decor], focus: Cell | None = None
) -> Viewport:
    tile = look.size
    focus = focus or position.player
    rows = _shown(focus[0], len(position.rows), room.height // tile.height)
    cols = _shown(focus[1], len(position.rows[0]), room.width // tile.width)
    top = room.y + (room.height - len(rows) * tile.height) // 2
    left = room.x + (room.width - len(cols) * tile.width) // 2

    in_row: dict[int, list[tuple[int, Decor]]] = {}
    own = decors.get(position.player, PLAIN)
    hero = own if own.figure and own.figure.shape is Shape.BLAST else own._replace(figure=HERO)
    for (row, col), decor in {**decors, position.player: hero}.items():
        in_row.setdefault(row, []).append((col, decor))
    cast = _Cast(position.legend, position.hero, position.banners)
    y = top
    for row in rows:
        added = tuple(in_row.get(row, ()))
        for spans in _row(position.rows[row], row % 2, cols, added, cast, look, left):
            frame.rows[y] += spans
            y += 1

    view = Viewport(rows, cols, top, left, tile)
    _draw_scroll_arrows(frame, view, len(position.rows), len(position.rows[0]))
    return view


def _shown(focus: int, total: int, room: int) -> range:
    first = window_start(focus, total, room)
    return range(first, min(total, first + room))


@lru_cache(maxsize=512)
def _row(
    symbols: str,
    parity: int,
    cols: range,
    added: tuple[tuple[int, Decor], ...],
    cast: _Cast,
    look: Look,
    left: int,
) -> list[list[Span]]:
    decors = dict(added)
    lines: list[list[Span]] = [[] for _ in range(look.size.height)]
    for col in cols:
        x = left + (col - cols.start) * look.size.width
        tile = _tile(symbols[col], (col + parity) % 2 == 1, decors.get(col, PLAIN), cast, look, x)
        for line, spans in zip(lines, tile, strict=True):
            line += spans
    return lines


@lru_cache(maxsize=2048)
def _tile(symbol: str, is_odd: bool, decor: Decor, cast: _Cast, look: Look, x: int) -> list[list[Span]]:
    figure = decor.figure or figure_of(cast.legend.tiles[symbol], cast.hero, cast.banners)
    return placed(drawn(figure, look, decor, is_odd), x)


def placed(tile: list[list[Span]], x: int) -> list[list[Span]]:
    return [[(x + offset, text, style) for offset, text, style in spans] for spans in tile]


def draw_tile(frame: Frame, y: int, x: int, tile: list[list[Span]]) -> None:
    for row, spans in enumerate(placed(tile, x), y):
        frame.rows[row] += spans


def _draw_scroll_arrows(frame: Frame, view: Viewport, height: int, width: int) -> None:
    box = view.box
    if view.rows.start > 0:
        frame.put(box.y, box.x + box.width // 2, "^", "label")
    if view.rows.stop < height:
        frame.put(box.y + box.height - 1, box.x + box.width // 2, "v", "label")
    if view.cols.start > 0:
        frame.put(box.y + box.height // 2, max(0, box.x - 1), "<", "label")
    if view.cols.stop < width:
        frame.put(box.y + box.height // 2, box.x + box.width, ">", "label")


def route_decors(position: Position, route: str) -> Decors:
    """Dots along a route, and a mark where it ends."""
    cells = cells_along(position.player, route)
    return dict.fromkeys(cells, Decor(Mark.ROUTE)) | dict.fromkeys(cells[-1:], Decor(Mark.TARGET))
