"""The picture at the start of a quest: the hero before the theme's walls, its guardian and some of its monsters."""

from mota.engine.numbers import NO_STATS
from mota.engine.tiles import Monster, Wall
from mota.generator.quests.bestiary import Species
from mota.generator.quests.themes import THEMES
from mota.ui.board.figures import GROUND, HERO, figure_of
from mota.ui.board.looks import Look
from mota.ui.board.tiles import drawn, portrait
from mota.ui.board.view import draw_tile
from mota.ui.kit.frame import Frame, Span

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


def draw_gatehouse(frame: Frame, top: int, left: int, rows: tuple[str, ...], look: Look) -> None:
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
