"""The size of a tile and the places of the panels, worked out from the window."""

from functools import lru_cache
from typing import NamedTuple

from mota.ui.kit.frame import Box


class TileSize(NamedTuple):
    width: int
    height: int

    def __str__(self) -> str:
        return f"{self.width}x{self.height}"


SMALLEST = TileSize(2, 1)
SMALLEST_IN_PIXELS = TileSize(6, 3)
TILE_SIZES = SMALLEST, TileSize(4, 2), SMALLEST_IN_PIXELS, TileSize(8, 4)
WIDE_SIZES = TileSize(3, 1), TileSize(4, 1)  # for large costs, where the window is too low for two rows
RIM = SMALLEST  # the outer wall of a floor is no thicker than this, whatever the size of its tiles

_BARS = 2  # the title and the line of keys
_MESSAGE_ROWS = 2
_NARROWEST_OF_TWO = 23  # columns for a panel, with its margins
_NARROWEST_ALONE = 28
_NARROWEST_BESIDE_WIDE = 26
_WIDEST_PANEL = 46
_TALLEST_PANEL = 42  # beside a small map
_MARGINS = 3
_ROWS_BESIDE_THE_MAP = 14  # that a narrow right panel needs
_FEWEST_ROWS_BELOW = 6
_NARROWEST_BELOW = 50
_NARROWEST_BELOW_WIDE = 36
_ROWS_FOR_ONE_PANEL = 44  # at this height, one wide panel holds more than two narrow ones


class Extent(NamedTuple):
    """Of a tower's largest maps. Tiles keep their size from floor to floor."""

    rows: int
    columns: int
    wide_sizes: tuple[TileSize, ...] = ()  # that it would rather have than the smallest


class Layout(NamedTuple):
    tile: TileSize
    board: Box  # the most room that the map may take
    panels: tuple[Box, ...]  # one on each side, or else one on the right
    below: Box | None  # wide room under the map, where the panels are too narrow for a list
    messages: range  # their rows


def largest_tile(rows: int, columns: int, height: int, width: int, setting: str = "") -> TileSize:
    """The largest size at which so many tiles fit that room, unless the setting names a size."""
    fitting = [size for size in TILE_SIZES if size.height * rows <= height and size.width * columns <= width]
    return next((size for size in TILE_SIZES if str(size) == setting), max(fitting, default=SMALLEST))


def floor_size(extent: Extent, tile: TileSize) -> tuple[int, int]:
    """The height and width of a map in its rim."""
    return (extent.rows - 2) * tile.height + 2 * RIM.height, (extent.columns - 2) * tile.width + 2 * RIM.width


def tile_for_floor(extent: Extent, height: int, width: int, setting: str = "") -> TileSize:
    """For a wide tile, half the rim may give way."""
    rows, columns = extent.rows - 2, extent.columns - 2
    tile = largest_tile(rows, columns, height - 2 * RIM.height, width - 2 * RIM.width, setting)
    wide = [size for size in extent.wide_sizes if size.width * columns + RIM.width <= width and not setting]
    return max([tile, *wide])


def window_for_pixels(extent: Extent) -> tuple[int, int]:
    """The least width and height that show the map in pixels. The rim and one row of messages then give way."""
    height, width = floor_size(extent, SMALLEST_IN_PIXELS)
    return width - RIM.width + _NARROWEST_ALONE, height - 2 * RIM.height + _BARS + 1


@lru_cache(maxsize=16)
def layout_for(width: int, height: int, extent: Extent, setting: str, pixels: bool) -> Layout:
    """For maps of that extent, on a terminal with or without `pixels`."""
    room = height - _BARS - _MESSAGE_ROWS
    tile = tile_for_floor(extent, room, width - _NARROWEST_ALONE, setting)
    if tile.height == 1:  # then the panel gives way a little, if that makes room for wider tiles
        tile = tile_for_floor(extent, 0, width - _NARROWEST_BESIDE_WIDE, setting)
    least_width, least_height = window_for_pixels(extent)
    if pixels and width >= least_width and height >= least_height and setting in ("", str(SMALLEST_IN_PIXELS)):
        tile = max(tile, SMALLEST_IN_PIXELS)
    message_rows = 1 if tile == SMALLEST_IN_PIXELS and height == least_height else _MESSAGE_ROWS
    room = height - _BARS - message_rows
    full_height, full_width = floor_size(extent, tile)
    board_height = min(full_height, room)
    board_width = min(full_width, width - (_NARROWEST_BESIDE_WIDE if tile in WIDE_SIZES else _NARROWEST_ALONE))
    tall = min(room, max(board_height, _TALLEST_PANEL))
    top = 1 + (room - tall + 1) // 2

    half = (width - board_width) // 2
    has_two = half >= (_NARROWEST_ALONE if tall >= _ROWS_FOR_ONE_PANEL else _NARROWEST_OF_TWO)
    side = min(_WIDEST_PANEL, half if has_two else width - board_width)
    left = (width - board_width - (0 if has_two else side)) // 2
    right = Box(top, left + board_width + 2, tall, side - _MARGINS)
    others = (Box(top, left - side + 1, tall, side - _MARGINS),) if has_two else ()
    messages = range(top + tall, top + tall + message_rows)

    upper = max(board_height + 1, _ROWS_BESIDE_THE_MAP)
    below = Box(top + upper, left + 1, tall - upper, board_width + (side if has_two else 0) - 2)
    narrowest = _NARROWEST_BELOW_WIDE if tile in WIDE_SIZES else _NARROWEST_BELOW
    if below.height < _FEWEST_ROWS_BELOW or below.width < narrowest or (has_two and side >= _NARROWEST_ALONE):
        return Layout(tile, Box(top, left, tall, board_width), (*others, right), None, messages)
    right = right._replace(height=upper) if has_two else right
    return Layout(tile, Box(top, left, upper, board_width), (*others, right), below, messages)
