"""The map of a floor, scrolled to its focus if it does not fit."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from mota.engine.legend import Kind, Legend
from mota.engine.numbers import Stats
from mota.engine.position import Cell, Position, Rows
from mota.engine.routes import beside, cells_on_the_floor
from mota.engine.tiles import Gate, Ground, Item, Monster, Shop, Wall
from mota.ui.board.figures import HERO, Figure, Shape, figure_of
from mota.ui.board.layout import RIM, SMALLEST, TileSize
from mota.ui.board.looks import Look
from mota.ui.board.marks import PLAIN, Decor, Mark
from mota.ui.board.tiles import Place, begins_with_a_digit, drawn, takes_a_tag
from mota.ui.kit.frame import Box, Frame, Ink, Span
from mota.ui.kit.keys import Click
from mota.ui.kit.widgets import window_start

Decors = dict[Cell, Decor]

_POINTERS = {(-1, 0): "v", (1, 0): "^", (0, -1): ">", (0, 1): "<"}  # at a tile, from the neighbour that lies that way


class _Cast(NamedTuple):
    """What a tile's look depends on, beside its character."""

    legend: Legend
    hero: Stats
    banners: int

    def figure(self, symbol: str) -> Figure:
        return figure_of(self.legend.tiles[symbol], self.hero, self.banners)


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


def draw_floor(
    frame: Frame, room: Box, look: Look, position: Position, decors: Mapping[Cell, Decor], focus: Cell | None = None
) -> Viewport:
    """Its outer wall is a thin rim, which gives way if that lets the rest fit. The smallest tiles are that thin."""
    tile = look.size
    height, width = len(position.rows) - 2, len(position.rows[0]) - 2
    if tile == RIM and room.height >= height + 2 and room.width >= (width + 2) * tile.width:
        return draw_tiles(frame, room, look, position, decors, range(height + 2), range(width + 2))
    focus = focus or position.player
    rows = _shown(focus[0], height, room.height, tile.height)
    cols = _shown(focus[1], width, room.width, tile.width)
    view = draw_tiles(frame, room, look, position, decors, rows, cols)
    ends = rows.start == 1, rows.stop > height, cols.start == 1, cols.stop > width
    for y, spans in _rim(view.box, room, ends, (look.wall_tint[1],) * 2 if look.pixels else look.wall_style):
        frame.rows[y] += spans
    return view


def without_the_hero(position: Position) -> Position:
    """Only for drawing, and then with a focus."""
    return position._replace(player=(-1, -1))


def _shown(focus: int, total: int, room: int, tile: int) -> range:
    """Which rows, or columns, inside the outer wall to show. A map that scrolls needs an arrow at each end."""
    count = total if total * tile <= room else (room - 2) // tile
    first = 1 + window_start(focus - 1, total, count)
    return range(first, first + count)


@lru_cache(maxsize=8)
def _rim(box: Box, room: Box, ends: tuple[bool, bool, bool, bool], style: Ink) -> list[tuple[int, list[Span]]]:
    """Rows with their spans. `ends` says whether the map ends above, below, to the left and to the right."""
    thick = min(RIM.width, (room.width - box.width) // 2)
    left, right, bottom = box.x - thick, box.x + box.width, box.y + box.height
    wall = " " if isinstance(style, tuple) else "░"
    ends_above, ends_below, ends_left, ends_right = ends
    sides = [(x, wall * thick, style) for x, is_end in ((left, ends_left), (right, ends_right)) if is_end and thick]
    rim = [(y, sides) for y in range(box.y, bottom)]
    for y, is_end, arrow in (box.y - 1, ends_above, "^"), (bottom, ends_below, "v"):
        if room.holds(y, box.x):
            across = [*sides, (box.x, wall * box.width, style)]
            rim.append((y, across if is_end else [(box.x + box.width // 2, arrow, "label")]))
    for x, is_end, arrow in (box.x - 1, ends_left, "<"), (right, ends_right, ">"):
        if not is_end:
            rim.append((box.y + box.height // 2, [(x, arrow, "label")]))
    return rim


def draw_tiles(
    frame: Frame, room: Box, look: Look, position: Position, decors: Mapping[Cell, Decor], rows: range, cols: range
) -> Viewport:
    """Draws those rows and columns in the middle of the room."""
    top = room.y + (room.height - len(rows) * look.size.height) // 2
    left = room.x + (room.width - len(cols) * look.size.width) // 2
    view = Viewport(rows, cols, top, left, look.size)
    cast = _Cast(position.legend, position.hero, position.banners)
    own = decors.get(position.player, PLAIN)
    hero = own if own.figure and own.figure.shape is Shape.BLAST else own._replace(figure=HERO)
    decors = {**decors, position.player: hero}
    _lodge_tags(decors, position, view, cast, look)
    in_row: dict[int, list[tuple[int, Decor]]] = {}
    for (row, col), decor in decors.items():
        in_row.setdefault(row, []).append((col, decor))
    y = top
    for row in rows:
        added = tuple(in_row.get(row, ()))
        for spans in _row(position.rows[row], row % 2, cols, added, cast, look, left):
            frame.rows[y] += spans
            y += 1
    return view


def draw_picture(frame: Frame, room: Box, look: Look, position: Position) -> None:
    """A small map that is only for show, with its outer wall whole."""
    draw_tiles(frame, room, look, position, {}, range(len(position.rows)), range(len(position.rows[0])))


def _lodge_tags(decors: Decors, position: Position, view: Viewport, cast: _Cast, look: Look) -> None:
    """A tag that would cover something on its own tile goes onto the wall or the bare floor beside it."""
    for (row, col), decor in list(decors.items()):
        tag = decor.tag
        if not tag or decor.figure:
            continue
        with_figures = Monster if look.size == SMALLEST else (Monster, Item, Shop)
        follows_a_cost = look.size.height == 1 and decor.label and position.holds((row, col - 1), with_figures)
        if _takes_a_tag(position.rows[row][col], cast, look) and not follows_a_cost:
            continue
        for cell, column in _lodgings(position.rows, position.legend, (row, col)):
            host = decors.get(cell, PLAIN)
            if cell[0] in view.rows and cell[1] in view.cols and not (host.figure or host.lodger):
                sign = decor.label or _POINTERS[cell[0] - row, cell[1] - col]
                has_a_middle = look.size.height == 1 and look.size != SMALLEST
                decors[cell] = host._replace(lodger=(1 if has_a_middle else column, (sign, tag[1])))
                decors[row, col] = decor._replace(label="")
                break


@lru_cache(maxsize=128)
def _lodgings(rows: Rows, legend: Legend, gate: Cell) -> list[tuple[Cell, int]]:
    """The cells and columns that could hold a gate's tag. The best touch no other gate, and lie above or below."""

    def holds(row: int, col: int, kind: Kind) -> bool:
        return row < len(rows) and col < len(rows[0]) and rows[row][col] in legend.symbols(kind)

    cells = [(gate[0] + down, gate[1] + right) for down, right in _POINTERS]
    bare = [cell for cell in cells if holds(*cell, (Ground, Wall))]
    bare.sort(key=lambda cell: sum(holds(*near, Gate) for near in beside(cell)))
    # Not against a cost, where it would read as one more digit.
    return [((row, col), 0 if holds(row, col + 1, Monster) else -1) for row, col in bare]


@lru_cache(maxsize=128)
def _takes_a_tag(symbol: str, cast: _Cast, look: Look) -> bool:
    return takes_a_tag(cast.figure(symbol), look)


@lru_cache(maxsize=512)
def _row(
    symbols: str, parity: int, cols: range, added: tuple[tuple[int, Decor], ...], cast: _Cast, look: Look, left: int
) -> list[list[Span]]:
    decors = dict(added)
    lines: list[list[Span]] = [[] for _ in range(look.size.height)]
    is_crowded = False
    for col in reversed(cols):
        x = left + (col - cols.start) * look.size.width
        place = Place((col + parity) % 2 == 1, is_crowded)
        tile, is_crowded = _tile(symbols[col], place, decors.get(col, PLAIN), cast, look, x)
        for line, spans in zip(lines, tile, strict=True):
            line[:0] = spans
    return lines


@lru_cache(maxsize=2048)
def _tile(symbol: str, place: Place, decor: Decor, cast: _Cast, look: Look, x: int) -> tuple[list[list[Span]], bool]:
    """Returns its rows, and whether it crowds the tile on its left."""
    figure = decor.figure or cast.figure(symbol)
    return _placed(drawn(figure, look, decor, place), x), begins_with_a_digit(figure, look, place)


def _placed(tile: list[list[Span]], x: int) -> list[list[Span]]:
    return [[(x + offset, text, style) for offset, text, style in spans] for spans in tile]


def draw_tile(frame: Frame, y: int, x: int, tile: list[list[Span]]) -> None:
    for row, spans in enumerate(_placed(tile, x), y):
        frame.rows[row] += spans


def route_decors(position: Position, route: str) -> Decors:
    """Dots along a route, and a mark where it ends or leaves the floor."""
    cells = cells_on_the_floor(position, route)
    return dict.fromkeys(cells, Decor(Mark.ROUTE)) | dict.fromkeys(cells[-1:], Decor(Mark.TARGET))
