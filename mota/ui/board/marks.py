"""Labels, routes and other marks on the map. None of them covers a cost, or a door's letter."""

from enum import Enum, auto
from typing import NamedTuple

from mota.engine.tiles import Colour
from mota.ui.board.figures import Figure, Shape
from mota.ui.board.pictures import Grid, write
from mota.ui.kit.frame import Piece
from mota.ui.kit.theme import BLOCK_STYLES, HALF_BLOCKS

_SAYS_NOTHING = {" ", "▐", *HALF_BLOCKS}
_WITHOUT_A_CAPTION = Shape.DOOR, Shape.STAIRS


class Mark(Enum):
    NONE = auto()
    ROUTE = auto()
    TARGET = auto()
    STEP = auto()  # of a better line
    WRONG = auto()
    CURSOR = auto()  # the editor's
    OPENING = auto()  # the halves of a door, on either side of whatever stands there


_TAGS = {Mark.TARGET: (">", "cursor"), Mark.WRONG: ("X", "alarm"), Mark.STEP: ("", "cursor")}
_CLOSING = {Mark.TARGET: "<", Mark.WRONG: "X"}


class Decor(NamedTuple):
    """What is added to a cell."""

    mark: Mark = Mark.NONE
    label: str = ""
    figure: Figure | None = None  # in place of its own
    colour: Colour | None = None  # of a door that is opening
    lodger: tuple[int, Piece] | None = None  # the tag of a neighbour that has no room for it, and its column here

    @property
    def tag(self) -> Piece | None:
        """The one character that names the cell or points it out."""
        sign, style = _TAGS.get(self.mark, ("", "label"))
        return (self.label or sign, style) if self.label or sign else None


PLAIN = Decor()


def has_room_for_a_tag(grid: Grid, figure: Figure) -> bool:
    """In one row, a tag before a cost would read as one more digit."""
    if len(grid) == 1:
        first = grid[0][0][0]
        is_stairs = first in "/\\"  # half of them will do
        return is_stairs or (figure.shape is not Shape.MONSTER and first in _SAYS_NOTHING)
    return _takes_it_on_top(grid, figure) or grid[-1][0][0] in _SAYS_NOTHING


def _takes_it_on_top(grid: Grid, figure: Figure) -> bool:
    """In two rows, a tag between the costs of two monsters would run them together. It covers a limb instead."""
    return figure.shape in _WITHOUT_A_CAPTION or (figure.shape is Shape.MONSTER and len(grid) == 2)


def decorate(grid: Grid, figure: Figure, decor: Decor) -> None:
    row = grid[0] if _takes_it_on_top(grid, figure) else grid[-1]  # the row that takes the tag
    tag = decor.tag if has_room_for_a_tag(grid, figure) else None
    if decor.mark is Mark.ROUTE and figure.shape is Shape.GROUND:
        write(grid[(len(grid) - 1) // 2], "∙∙", "floor route")
    elif decor.mark is Mark.OPENING and len(grid) > 1 and decor.colour is not None:
        for cells in grid:
            cells[0] = cells[-1] = " ", BLOCK_STYLES[decor.colour]
    elif decor.mark is Mark.CURSOR:
        _draw_cursor(grid, figure)
    elif decor.mark in _CLOSING:
        style = _TAGS[decor.mark][1]
        if len(grid) > 1 and (row[-1][0] in _SAYS_NOTHING or (row is grid[0] and not figure.is_banner)):
            row[-1] = _CLOSING[decor.mark], style
        if figure.shape in (Shape.MONSTER, Shape.RELIC):
            grid[-1][:] = [(char, style) for char, _style in grid[-1]]
            tag = (decor.label, "label") if tag and decor.label else tag  # to stand out from the cost
    if tag:
        row[0] = tag
    if decor.lodger:
        column, lodger = decor.lodger
        grid[-1][column] = lodger


def _draw_cursor(grid: Grid, figure: Figure) -> None:
    """A bracket on each side. The smallest tile has no room for them beside a thing, and takes their colours."""
    if len(grid) == 1 and figure.shape is not Shape.GROUND:
        chars = "##" if figure.shape is Shape.WALL else [" " if char == "▐" else char for char, _style in grid[0]]
        grid[0] = [(char, "cursor") for char in chars]
        return
    for cells in grid:
        for end, bracket in (0, "["), (-1, "]"):
            char = cells[end][0]
            cells[end] = char if char.isdecimal() else bracket, "cursor"
