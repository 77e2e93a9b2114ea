"""Changes to one map. Each keeps the outer wall whole."""

from mota.engine.legend import EMPTY, OWN_SYMBOLS, START, WALL
from mota.engine.position import Cell, Rows, with_tile
from mota.engine.tiles import Stairs, StairsDown
from mota.engine.tower import MAX_COLUMNS, MAX_ROWS
from mota.formats.drawn_maps import TILES, gaps_in_the_wall
from mota.problems import N_, Problem

WAYS_IN = START + StairsDown.symbol
SMALLEST = 3  # rows, or columns


def _turned(rows: Rows) -> Rows:
    """Its columns as rows."""
    return tuple(map("".join, zip(*rows, strict=True)))


def empty_floor(like: Rows) -> Rows:
    """A map of the same size, with the start in one corner and the stairs in the other."""
    height, width = max(SMALLEST, len(like)), max(SMALLEST + 1, len(like[0]))
    rows = (WALL * width, *[WALL + EMPTY * (width - 2) + WALL] * (height - 2), WALL * width)
    return with_tile(with_tile(rows, (1, 1), START), (height - 2, width - 2), Stairs.symbol)


def with_way_in(rows: Rows, symbol: str) -> Rows:
    """Unless the map has that symbol already, it takes the place of a P or a <."""
    other = WAYS_IN.replace(symbol, "")
    return rows if symbol in "".join(rows) else tuple(line.replace(other, symbol) for line in rows)


def erased(rows: Rows, symbols: str) -> Rows:
    return tuple(line.translate(dict.fromkeys(map(ord, symbols), EMPTY)) for line in rows)


def painted(rows: Rows, cell: Cell, symbol: str) -> tuple[Rows, Cell]:
    """A tile on the outer wall makes the map grow, so the cell may move. A floor has one way in, so that moves."""
    if symbol in WAYS_IN:
        rows = erased(rows, WAYS_IN)
    rows = with_tile(rows, cell, symbol)
    row, col = cell
    is_on_the_wall = row in (0, len(rows) - 1) or col in (0, len(rows[0]) - 1)
    return (_walled(rows), (max(1, row), max(1, col))) if is_on_the_wall and symbol != WALL else (rows, cell)


def with_typed_rows(rows: Rows, at: int, typed: Rows) -> tuple[Rows, int]:
    """The map with those in place of its rows from `at` on, and the number of the row after them.

    It grows to hold them, and gets a wall on any side where they leave a gap. A whole map replaces all of it.
    """
    known = TILES + OWN_SYMBOLS + StairsDown.symbol
    if stray := next((symbol for symbol in "".join(typed) if symbol not in known), None):
        raise Problem(N_("{symbol} cannot be a tile. Give only rows, and of one map"), symbol=repr(stray))
    if is_a_whole_map(typed):
        rows, at = (), 0
    if set(WAYS_IN) & set("".join(typed)):
        rows = erased(rows, WAYS_IN)
    width = max(map(len, rows + typed))
    rows = tuple(line.ljust(width, WALL) for line in (*rows[:at], *typed, *rows[at + len(typed) :]))
    return _walled(rows), at + len(typed) + bool(rows[0].strip(WALL))


def is_a_whole_map(rows: Rows) -> bool:
    return len(rows) >= SMALLEST and not (rows[0] + rows[-1]).strip(WALL)


def _walled(rows: Rows) -> Rows:
    return _within_limits(_turned(_capped(_turned(_capped(rows)))))


def _capped(rows: Rows) -> Rows:
    """With a row of wall above and below, where there is none."""
    above, below = ([WALL * len(edge)] if edge.strip(WALL) else [] for edge in (rows[0], rows[-1]))
    return (*above, *rows, *below)


def _within_limits(rows: Rows) -> Rows:
    if len(rows) > MAX_ROWS:
        raise Problem(N_("a map has at most {limit} rows"), limit=MAX_ROWS)
    if len(rows[0]) > MAX_COLUMNS:
        raise Problem(N_("a map has at most {limit} columns"), limit=MAX_COLUMNS)
    return rows


def with_row(rows: Rows, at: int) -> Rows:
    return _within_limits(_stretched(rows, at))


def with_column(rows: Rows, at: int) -> Rows:
    return _within_limits(_turned(_stretched(_turned(rows), at)))


def _stretched(rows: Rows, at: int) -> Rows:
    """The new row follows that one, and has its walls. So every way stays as open as it was."""
    return (*rows[: at + 1], "".join(WALL if tile == WALL else EMPTY for tile in rows[at]), *rows[at + 1 :])


def without_row(rows: Rows, at: int) -> Rows:
    left = (*rows[:at], *rows[at + 1 :])
    if len(left) < SMALLEST or gaps_in_the_wall(left) > gaps_in_the_wall(rows):
        raise Problem(N_("that would open the outer wall"))
    return left


def without_column(rows: Rows, at: int) -> Rows:
    return _turned(without_row(_turned(rows), at))
