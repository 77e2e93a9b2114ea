"""Draws a gravity board."""

from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from mota.bonus.batch import Flags, Numbers
from mota.ui.board.looks import Look
from mota.ui.board.pictures import BLACK, WHITE, Grid, Tint, write
from mota.ui.board.view import draw_tile
from mota.ui.bonus.film import Tile, in_characters, in_pixels, is_one_row, tile_of
from mota.ui.kit.frame import Frame, Piece
from mota.ui.kit.theme import BLOCK_STYLES, FLOOR_COLOUR

GAP = 1  # the columns of floor on each side of a large block

# These are in the order of BLOCK_STYLES, and the middle shade of each is that style's colour.
_TINTS: tuple[Tint, ...] = (88, 160, 203), (22, 28, 71), (19, 26, 75), (130, 214, 222), (53, 91, 134), (23, 37, 80)
_COLOUR_BLIND_TINTS: tuple[Tint, ...] = (130, 208, 215), (73, 159, 195), (18, 20, 69), *_TINTS[3:]
_LIGHT_SHADES = 214, 37, 208, 159  # these take a black number
_SHAPES = {True: "falling", False: "fixed", None: "target"}
_BRACKETS = {True: "({})", False: "[{}]", None: " {} "}


def block(kind: int, falls: bool | None, digits: int = 1) -> Piece:
    """Round brackets fall and square ones are fixed. In a target, where `falls` is None, there is no telling."""
    return _BRACKETS[falls].format(f"{kind:^{digits}}"), _style_of(kind)


def _style_of(kind: int) -> str:
    return BLOCK_STYLES[(kind - 1) % len(BLOCK_STYLES)]


def has_room_for(digits: int, look: Look) -> bool:
    """Whether a large block can show a number so long between its edges."""
    return digits + len("[]") + GAP <= look.size.width


def cell_width(look: Look, digits: int) -> int:
    return digits + len("[]") if is_one_row(look) else look.size.width


class Well(NamedTuple):
    """Where a board is drawn, and how."""

    y: int
    x: int
    look: Look
    digits: int = 1

    def draw(self, frame: Frame, cells: Numbers, falls: Flags | None, marked: Collection[int] = ()) -> None:
        """The cells on a floor, which points at the marked columns."""
        step = cell_width(self.look, self.digits)
        height = len(cells) * self.look.size.height
        for y in range(self.y, self.y + height):
            frame.put(y, self.x, " " * GAP, "floor")
        for row, kinds in enumerate(cells.tolist()):
            for col, kind in enumerate(kinds):
                tile = _tile(kind, None if falls is None else bool(falls[kind]), self.look, self.digits)
                draw_tile(frame, self.y + row * self.look.size.height, self.x + GAP + col * step, tile)
        frame.put(self.y + height, self.x, "░" * (GAP + cells.shape[1] * step), "wall")
        for col in marked:
            frame.put(self.y + height, self.x + GAP + col * step, "^".center(step - GAP), "note")

    def draw_veil(self, frame: Frame, rows: int, columns: int) -> "Well":
        """Over that many rows at the top. Returns the well of the rows below."""
        wide, tall = self.look.size
        marks = "?".center(wide - GAP).ljust(wide) * columns
        for row in range(rows):
            frame.put(self.y + row * tall + (tall - 1) // 2, self.x + GAP, marks, "faint")
        return self._replace(y=self.y + rows * tall)

    def draw_cursor(self, frame: Frame, row: int, col: int) -> None:
        width, height = self.look.size
        for line in range(height):
            for side, bracket in enumerate("><" if line == (height - 1) // 2 else "  "):
                frame.put(self.y + row * height + line, self.x + (col + side) * width, bracket, "cursor")


@lru_cache(maxsize=1024)
def _tile(kind: int, falls: bool | None, look: Look, digits: int) -> Tile:
    if is_one_row(look):
        text, style = block(kind, falls, digits) if kind else ("∙".center(cell_width(look, digits)), "floor")
        return [[(0, text, style)]]
    number_row = (look.size.height - 1) // 2
    if not kind:
        grid: Grid = [[(" ", "floor")] * (look.size.width - GAP) for _ in range(look.size.height)]
        write(grid[number_row], "∙", "floor")
    elif look.pixels:
        tints = _COLOUR_BLIND_TINTS if look.colour_blind else _TINTS
        tint = tints[(kind - 1) % len(tints)]
        grid = in_pixels(_SHAPES[falls], look, tint, FLOOR_COLOUR)
        write(grid[number_row], str(kind), (BLACK if tint[1] in _LIGHT_SHADES else WHITE, tint[1]))
    else:
        style = _style_of(kind)
        grid = in_characters(_SHAPES[falls], look, style)
        write(grid[number_row], str(kind), style)
    return tile_of([[*cells, (" ", "floor")] for cells in grid])
