"""The title's picture of a tower, and the game's name in big letters."""

from mota.engine.legend import Legend
from mota.engine.numbers import Stats
from mota.engine.position import Rows, fresh_position
from mota.engine.tiles import Item, Monster
from mota.ui.board.layout import largest_tile
from mota.ui.board.looks import Look, look_for
from mota.ui.board.view import draw_picture
from mota.ui.kit.frame import Box, Frame
from mota.ui.kit.scene import Host

_CAST = Legend(
    [
        Monster("1", "Slime", Stats(12, 7, 4)),
        Monster("2", "Bat", Stats(14, 8, 4)),
        Monster("9", "Dragon", Stats(40, 9, 4)),
        Item("!", "Potion", Stats(health=15)),
        Item(")", "Sword", Stats(attack=1)),
    ]
)
_TOWER = (
    "# # # # #",
    "#########",
    "#!  9  @#",
    "#B#######",
    "# ? 2  )#",
    "#####G###",
    "#g 1  R?#",
    "#?  P  r#",
    "#########",
)
_TURRET = (
    "# ## #",
    "######",
    "#!9 @#",
    "#B####",
    "#? 1)#",
    "#GP r#",
    "######",
)

_NAME = (
    "#   #  ##  ###  ## ",
    "## ## #  #  #  #  #",
    "# # # #  #  #  ####",
    "#   #  ##   #  #  #",
)
NAME_ROWS = len(_NAME)


def emblem_for(app: Host, height: int, width: int) -> tuple[Rows, Look]:
    """The tower, or a turret if only that fits the room in pixels."""
    looks = {rows: look_for(app, largest_tile(len(rows), len(rows[0]), height, width)) for rows in (_TOWER, _TURRET)}
    rows = _TURRET if looks[_TURRET].pixels and not looks[_TOWER].pixels else _TOWER
    return rows, looks[rows]


def draw_emblem(frame: Frame, room: Box, rows: Rows, look: Look) -> None:
    draw_picture(frame, room, look, fresh_position(rows, Stats(60, 10, 4), _CAST))


def draw_name(frame: Frame, top: int, left: int) -> None:
    for y, row in enumerate(_NAME, top):
        for x, pixel in enumerate(row):
            if pixel == "#":
                frame.put(y, left + 2 * x, "░░", "gold meter")
