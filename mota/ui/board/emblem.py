"""The pictures on the menus: the title's tower and name, and the hero at the entrance of a quest."""

from mota.engine.legend import Legend
from mota.engine.numbers import NO_STATS, Stats
from mota.engine.position import Rows, fresh_position
from mota.engine.tiles import Item, Monster, Wall
from mota.generator.quests.bestiary import Species
from mota.generator.quests.themes import THEMES
from mota.ui.board.figures import GROUND, HERO, figure_of
from mota.ui.board.layout import largest_tile
from mota.ui.board.looks import Look, look_for
from mota.ui.board.tiles import drawn, portrait
from mota.ui.board.view import draw_picture, draw_tile
from mota.ui.kit.frame import Box, Frame, Span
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
SMALL = (
    "#####",
    "# K #",
    "#0 1#",
    "## ##",
    "  P  ",
)
LARGE = (
    "# # # # #",
    "#########",
    "#0 FKF 1#",
    "#       #",
    "# 2 E 3 #",
    "#### ####",
    "    P    ",
)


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


def draw_entrance(frame: Frame, top: int, left: int, rows: tuple[str, ...], look: Look) -> None:
    theme = THEMES[look.theme]
    usual_first = sorted(theme.monsters, key=lambda species: theme.trait not in species.traits)
    cast = dict(zip("0123", usual_first, strict=False)) | {"K": theme.guardian, "E": theme.brute, "F": theme.herald}
    tiles = {"#": drawn(figure_of(Wall(), NO_STATS), look), " ": drawn(GROUND, look), "P": drawn(HERO, look)}
    tiles |= {mark: species_portrait(species, look) for mark, species in cast.items()}
    for row, marks in enumerate(rows):
        for col, mark in enumerate(marks):
            draw_tile(frame, top + row * look.size.height, left + col * look.size.width, tiles[mark])


def species_portrait(species: Species, look: Look) -> list[list[Span]]:
    return portrait(figure_of(Monster("0", species.name, NO_STATS), NO_STATS), look)
