"""How a hint looks."""

from typing import TYPE_CHECKING

from mota.engine.position import DOORS, EXIT, Cell, Position
from mota.play.figures import percent
from mota.ui.frame import Frame, Piece
from mota.ui.language import _
from mota.ui.tower.board import BOTTOM_ROWS, LOOKS, Marks, highlighted
from mota.ui.tower.panels import EXTRA_ROW, right_panel
from mota.ui.tower.words import colour_name

if TYPE_CHECKING:
    from mota.play.coach import Hint

_LABELS = "123456789acdefhijkmnopqstuvwxyz"


def door_marks(position: Position, hint: "Hint") -> Marks:
    tiles = {door: position.tile(door) for door in hint.doors}
    return {door: [(tiles[door] + label, LOOKS[tiles[door]][1])] for door, label in zip(tiles, _LABELS, strict=False)}


def draw_doors(frame: Frame, position: Position, hint: "Hint", best: Cell | None) -> None:
    x, rows = right_panel(frame), frame.height - BOTTOM_ROWS - EXTRA_ROW - 1
    marks = door_marks(position, hint) | ({best: highlighted(position, best)} if best in hint.doors else {})
    if marks:
        frame.put(EXTRA_ROW, x, _("Behind each door"), "dim")
    for index, (door, mark) in enumerate(list(marks.items())[: 2 * rows]):
        column, row = divmod(index, rows)
        chance = " " + percent(hint.doors[door]), "bold" if door == best else "plain"
        frame.pieces(EXTRA_ROW + 1 + row, x + 11 * column, [*mark, chance])


def hint_message(position: Position, target: Cell) -> Piece:
    tile = position.tile(target)
    if tile in DOORS:
        text = _("Hint: open the marked {colour} door. Enter walks there.").format(
            colour=colour_name(DOORS.index(tile))
        )
    else:
        text = (
            _("Hint: take the stairs. Enter walks there.")
            if tile == EXIT
            else _("Hint: first collect the keys, with C.")
        )
    return text, "route"
