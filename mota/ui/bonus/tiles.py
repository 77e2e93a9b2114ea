"""What the tiles of both simulations share: their size, and their making from the art sheets."""

from mota.ui.board.layout import SMALLEST, TILE_SIZES, largest_tile
from mota.ui.board.looks import Look, look_for
from mota.ui.board.pictures import Grid, Tint, grid_of, pictures, pixels_of
from mota.ui.kit.frame import Span, spans_of
from mota.ui.kit.scene import Host

Tile = list[list[Span]]  # the spans of each row, from column 0

_SMALLEST_TO_PLAY = TILE_SIZES[1]


def look_to_play(app: Host, rows: int, columns: int, height: int, width: int) -> Look:
    """A puzzle never scrolls and its marks need two rows, so the setting holds only between those limits."""
    wanted = largest_tile(rows, columns, height, width, app.settings.tile_size)
    fitting = largest_tile(rows, columns, height, width)
    return look_for(app, max(_SMALLEST_TO_PLAY, min(wanted, fitting)))


def is_one_row(look: Look) -> bool:
    """Such a tile is only text, and as wide as that needs."""
    return look.size == SMALLEST


def in_pixels(name: str, look: Look, tint: Tint, ground: int) -> Grid:
    return grid_of(pixels_of(pictures(f"bonus-{look.size}")[name], tint, ground, 2 * look.size.height))


def in_characters(name: str, look: Look, style: str) -> Grid:
    rows = pictures("bonus-characters")[f"{name}-{look.size.width}"]
    return [[(char, style) for char in row.replace("~", " ")] for row in rows]


def tile_of(grid: Grid) -> Tile:
    return list(map(spans_of, grid))
