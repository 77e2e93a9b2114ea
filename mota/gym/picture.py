"""The floor as an image, made from the game's pixel art. Under the map stand the level and what the player holds."""

from functools import lru_cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from mota.engine.legend import KEYS
from mota.engine.rules import State
from mota.generator.quests.recipes import hero_of, theme_of
from mota.gym.observations import Sizes
from mota.ui.board.costumes import costumes_for
from mota.ui.board.figures import HERO, Figure, Shape, brief, caption, figure_of, figure_on
from mota.ui.board.layout import TILE_SIZES
from mota.ui.board.looks import Look
from mota.ui.board.pictures import WHITE, pictures
from mota.ui.board.tiles import AMBER, LIME, pixels
from mota.ui.kit.theme import FLOOR_COLOUR

Image = NDArray[np.uint8]

_ART = TILE_SIZES[-1]
_SCALE = 6
SIDE = _ART.width * _SCALE  # of a tile. Video encoders want a multiple of 16
_LETTER_SCALE = 2
_LONGEST_CAPTION = 6
_MOST_HOLDINGS = 8
_RED = 203
_CAPTIONED = Shape.ITEM, Shape.MONSTER, Shape.RELIC

# A terminal's 256 colours: 16 that the art does not use, a cube of 216, and 24 greys.
_CUBE = product((0, 95, 135, 175, 215, 255), repeat=3)
_RGB = np.array([*[(0, 0, 0)] * 16, *_CUBE, *((grey,) * 3 for grey in range(8, 248, 10))], np.uint8)


def picture_of(state: State, sizes: Sizes) -> Image:
    """Rows of red, green and blue values. Its size is the same for every state, as a video needs."""
    tower, position = state.tower, state.position
    costumes = costumes_for(tower.legend, tower.maps, in_colour=True)
    look = Look(_ART, pixels=True, theme=theme_of(tower), hero=hero_of(tower), costumes=costumes)
    canvas = np.full(((sizes.height + 1) * SIDE, max(sizes.width, _MOST_HOLDINGS) * SIDE), FLOOR_COLOUR, np.uint8)

    def place(row: int, col: int, tile: Image) -> None:
        canvas[row * SIDE : (row + 1) * SIDE, col * SIDE : (col + 1) * SIDE] = tile

    for row, symbols in enumerate(position.rows):
        for col in range(len(symbols)):
            figure = HERO if (row, col) == position.player else figure_on(position, position.at((row, col)))
            text = caption(figure, _LONGEST_CAPTION) if figure.shape in _CAPTIONED else ""
            place(row, col, _tile(figure, look, text, _ink_for(figure)))
    for col, (figure, amount) in enumerate(_holdings(state)):
        place(sizes.height, col, _tile(figure, look, brief(amount, _LONGEST_CAPTION), WHITE))
    image: Image = _RGB[canvas]
    return image


def _ink_for(figure: Figure) -> int:
    return _RED if figure.is_deadly else LIME if figure.shape is Shape.ITEM else AMBER


def _holdings(state: State) -> list[tuple[Figure, int]]:
    position = state.position
    hero = position.hero
    holdings = [(Figure(Shape.STAIRS, "stairs"), state.level)]
    holdings += [(figure_of(key, hero), count) for key, count in zip(KEYS, position.keys, strict=True)]
    if state.tower.is_quest:
        bombs = "blast" if position.bomb_is_lit else "bombs"
        amounts = {"elixir": hero.health, "sword": hero.attack, "shield": hero.defence, bombs: hero.bombs}
        holdings += [(Figure(Shape.ITEM, picture), amount) for picture, amount in amounts.items()]
    return holdings


@lru_cache(maxsize=512)
def _tile(figure: Figure, look: Look, text: str, ink: int) -> Image:
    """Its colours, by their numbers among a terminal's 256."""
    tile = _enlarged(np.array(pixels(look.costumes.dressed(figure), look), np.uint8), _SCALE)
    if text:
        rows = zip(*(pictures("digits")[char] for char in text), strict=True)
        inked = [[ink if mark == "#" else FLOOR_COLOUR for mark in ".".join(row)] for row in rows]
        letters = _enlarged(np.array(inked, np.uint8), _LETTER_SCALE)
        height, width = letters.shape
        left = (SIDE - width) // 2
        tile[-height - 2 :] = FLOOR_COLOUR
        tile[-height - 1 : -1, left : left + width] = letters
    return tile


def _enlarged(image: Image, scale: int) -> Image:
    return image.repeat(scale, axis=0).repeat(scale, axis=1)
