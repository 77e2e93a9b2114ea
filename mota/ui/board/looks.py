"""How a figure is drawn, at each size and on each kind of terminal."""

from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from mota.engine.tiles import Colour
from mota.ui.board.figures import Figure, Shape
from mota.ui.board.layout import SMALLEST, TileSize
from mota.ui.board.pictures import BLACK, WHITE, Grid, Tint, grid_of, pictures, pixels_of, write
from mota.ui.kit.frame import Piece, Span, spans_of
from mota.ui.kit.scene import Host
from mota.ui.kit.text import width
from mota.ui.kit.theme import BLOCK_STYLES, FLOOR_COLOUR, FLOOR_KEY_STYLES

LEAST_WIDTH_FOR_PIXELS = 6

_TINTS: dict[Colour | None, Tint] = {
    Colour.RED: (88, 160, 203),
    Colour.GREEN: (22, 34, 83),
    Colour.BLUE: (19, 27, 75),
    None: (130, 220, 229),
}
_COLOUR_BLIND_TINTS = _TINTS | {Colour.RED: (130, 208, 215), Colour.GREEN: (73, 159, 195), Colour.BLUE: (18, 27, 69)}
_STONES = 239, 95, 60, 23, 58, 53, 24, 52  # without a theme, a quest's walls change as it climbs
# Each theme's walls: their shades in pixels, and their style in characters.
_WALLS: dict[str, tuple[Tint, str]] = {
    "crypt": ((235, 238, 240), "ash wall"),
    "spire": ((237, 60, 103), "violet wall"),
    "forge": ((52, 238, 130), "rust wall"),
    "barracks": ((238, 95, 137), "timber wall"),
    "treasury": ((235, 58, 94), "brass wall"),
    "marsh": ((235, 23, 65), "moss wall"),
}
_AMBER, _LIME = 221, 157
_LIGHT_DOORS = 34, 208, 159  # these take a black letter

_HEALING = "herb", "potion", "elixir"
_CHINESE = {"hero": "勇", "stairs": "梯", "door": "门", "key": "钥", "sword": "剑", "shield": "盾", "gem": "宝"}
_CHINESE |= {"herb": "草", "potion": "血", "elixir": "血", "bombs": "弹"}
_SMALL_BOMB = "o*"
_SMALL_BLASTS = {"flash": "++", "blast": "**", "smoke": ".."}
FLAG = "|►"  # of a banner
_CHINESE_COLOURS = "红绿蓝"


class Mark(Enum):
    NONE = auto()
    ROUTE = auto()
    TARGET = auto()
    WRONG = auto()
    OPENING = auto()  # the halves of a door, on either side of whatever stands there


_BRACKETS = {Mark.TARGET: (">", "<", "cursor"), Mark.WRONG: ("X", "X", "alarm")}


class Look(NamedTuple):
    size: TileSize = SMALLEST
    pixels: bool = False
    chinese: bool = False
    colour_blind: bool = False  # or no colour at all
    stone: int = 0
    theme: str = ""
    hero: str = ""


class Decor(NamedTuple):
    """What is added to a cell."""

    mark: Mark = Mark.NONE
    label: str = ""
    figure: Figure | None = None  # in place of its own
    colour: Colour | None = None  # of a door that is opening


PLAIN = Decor()


def look_for(app: Host, size: TileSize = SMALLEST, stone: int = 0, theme: str = "", hero: str = "") -> Look:
    abilities = app.abilities
    return Look(
        size,
        pixels=abilities.pixels and size.width >= LEAST_WIDTH_FOR_PIXELS,
        chinese=app.settings.chinese_tiles and abilities.chinese and size == SMALLEST,
        colour_blind=app.settings.colour_blind or not abilities.colour,
        stone=0 if theme else stone % len(_STONES),
        theme=theme,
        hero=hero,
    )


@lru_cache(maxsize=2048)
def drawn(figure: Figure, look: Look, decor: Decor = PLAIN, is_odd: bool = False) -> list[list[Span]]:
    """The spans of each row of a tile, from column 0. `is_odd` sets a monster off from one beside it."""
    if look.size == SMALLEST:
        grid = [_small(figure, look, is_odd)]
    else:
        grid = _in_pixels(figure, look) if look.pixels else _in_characters(figure, look)
        if figure.shape is Shape.RELIC:
            grid[-1] = _cells(caption(figure, look.size.width).center(look.size.width), "relic")
        if figure.is_banner:
            flag = FLAG[-1] if look.size.width < LEAST_WIDTH_FOR_PIXELS else FLAG
            grid[0][-len(flag) :] = _cells(flag, "banner")
            if not figure.is_deadly:
                grid[-1] = _cells(caption(figure, look.size.width).center(look.size.width), "banner")
    _decorate(grid, figure, look, decor)
    return [spans_of(row) for row in grid]


def icon(figure: Figure, look: Look) -> list[Piece]:
    """Two characters wide, for a line of text."""
    return [(text, style) for _, text, style in drawn(figure, look._replace(size=SMALLEST, pixels=False))[0]]


def _cells(text: str, style: str) -> list[Piece]:
    """The second cell of a wide character is empty."""
    return [cell for char in text for cell in [(char, style), ("", style)][: width(char)]]


def _key_style(figure: Figure) -> str:
    return "floor gold" if figure.colour is None else FLOOR_KEY_STYLES[figure.colour]


def _brief(amount: int, room: int) -> str:
    """A number in so many characters. Where it does not fit, h is hundreds, k thousands, and ++ more."""
    forms = str(amount), f"{amount // 1000}k" if amount >= 1000 else f"{amount // 100}h"
    return next((form for form in forms if len(form) <= room), "+" * room)


def caption(figure: Figure, room: int) -> str:
    if figure.shape is Shape.ITEM:
        return "+" + _brief(figure.amount or 0, room - 1)
    if figure.shape is Shape.RELIC and not figure.amount:
        return "&"
    if figure.amount is None:
        return "XX"
    if figure.is_deadly:
        return "XX" if room == SMALLEST.width else "X" + _brief(figure.amount, room - 1)
    cost = _brief(figure.amount, room)
    return f"-{cost}" if figure.amount and len(cost) < room else cost


def _small(figure: Figure, look: Look, is_odd: bool) -> list[Piece]:
    hanzi = _CHINESE.get(figure.picture) if look.chinese else None
    match figure.shape:
        case Shape.GROUND:
            return _cells("  ", "floor")
        case Shape.WALL:
            return _cells("░░", _wall_style(look))
        case Shape.HERO:
            return _cells(hanzi or ":)", "player")
        case Shape.STAIRS:
            return _cells(hanzi or "/\\", "violet block")
        case Shape.DOOR if hanzi and figure.colour is not None:
            return _cells(_CHINESE_COLOURS[figure.colour] if look.colour_blind else hanzi, BLOCK_STYLES[figure.colour])
        case Shape.DOOR if figure.colour is not None:
            return [("▐", f"{figure.colour.word} edge"), (figure.letter, BLOCK_STYLES[figure.colour])]
        case Shape.KEY if hanzi and figure.colour is not None and not look.colour_blind:
            return _cells(hanzi, _key_style(figure))
        case Shape.KEY:
            return _cells(" " + figure.letter, _key_style(figure))
        case Shape.ITEM:
            sign = _SMALL_BOMB if figure.picture == "bombs" else " " + figure.letter
            return _cells(hanzi or sign, _character_style(figure))
        case Shape.RELIC:
            return _cells("&" + figure.letter, "relic")
        case Shape.BLAST:
            return _cells(_SMALL_BLASTS[figure.picture], _character_style(figure))
        case Shape.MONSTER if figure.is_banner:
            return _cells(FLAG, "banner")
        case Shape.WORDS:
            return _cells(caption(figure, SMALLEST.width).rjust(SMALLEST.width), "note")
    style = "alarm" if figure.is_deadly else "other monster" if is_odd else "monster"
    return _cells(caption(figure, SMALLEST.width).rjust(SMALLEST.width), style)


def _wall_style(look: Look) -> str:
    return _WALLS[look.theme][1] if look.theme else "wall"


def _in_characters(figure: Figure, look: Look) -> Grid:
    size = look.size
    name = "monster" if figure.shape is Shape.MONSTER else figure.picture
    name = "healing" if name in _HEALING else "key" if name == "turning" else name
    grid = [_cells(" " * size.width, "floor") for _ in range(size.height)]
    if figure.shape is Shape.WALL:
        return [_cells("░" * size.width, _wall_style(look)) for _ in grid]
    initials = "".join(char for char in figure.name.rpartition(" ")[2].title() if char.isascii() and char.isalnum())[
        :2
    ].ljust(2, "m")
    for cells, row in zip(grid, pictures("characters").get(f"{name}-{size.width}", ()), strict=False):
        text = row.replace("~", " ").replace("L", figure.letter).replace("NN", initials)
        # A monster's block is only as wide as its picture, which keeps it apart from the next.
        first = len(text) - len(text.lstrip()) if figure.shape is Shape.MONSTER else 0
        end = len(text.rstrip()) if figure.shape is Shape.MONSTER else len(text)
        cells[first:end] = _cells(text[first:end], _character_style(figure))
    if figure.shape in (Shape.ITEM, Shape.MONSTER, Shape.WORDS):
        is_on_the_floor = figure.shape is Shape.MONSTER and not figure.is_deadly
        write(grid[-1], caption(figure, size.width), "floor monster" if is_on_the_floor else _character_style(figure))
    return grid


def _character_style(figure: Figure) -> str:
    match figure.shape:
        case Shape.DOOR if figure.colour is not None:
            return BLOCK_STYLES[figure.colour]
        case Shape.KEY:
            return _key_style(figure)
        case Shape.ITEM:
            return "floor pink" if figure.picture in _HEALING else "floor steel"
        case Shape.RELIC:
            return "floor gold"
        case Shape.BLAST:
            return "floor" if figure.picture == "smoke" else "gold block"
        case Shape.MONSTER:
            return "alarm" if figure.is_deadly else "monster"
    return {Shape.HERO: "player", Shape.STAIRS: "violet block", Shape.WORDS: "note"}.get(figure.shape, "floor")


def _tint(colour: Colour | None, look: Look) -> Tint:
    return (_COLOUR_BLIND_TINTS if look.colour_blind else _TINTS)[colour]


def _in_pixels(figure: Figure, look: Look) -> Grid:
    size = look.size
    stone = _WALLS[look.theme][0] if look.theme else (_STONES[look.stone],) * 3
    tint = stone if figure.shape is Shape.WALL else _tint(figure.colour, look)
    variant = {Shape.WALL: look.theme, Shape.HERO: look.hero}.get(figure.shape)
    picture = pictures(str(size)).get(f"{figure.picture}-{variant}" if variant else figure.picture, ("." * size.width,))
    grid = grid_of(pixels_of(picture, tint, FLOOR_COLOUR, 2 * size.height))
    if figure.shape is Shape.DOOR:
        grid[1][size.width // 2 - 1] = figure.letter, (BLACK if tint[1] in _LIGHT_DOORS else WHITE, tint[1])
    elif figure.shape is Shape.KEY:
        write(grid[-1], figure.letter, (tint[2], FLOOR_COLOUR))
    elif figure.shape is Shape.ITEM:
        write(grid[-1], caption(figure, size.width), (_LIME, FLOOR_COLOUR))
    elif figure.shape is Shape.MONSTER:
        write(grid[-1], caption(figure, size.width), "alarm" if figure.is_deadly else (_AMBER, FLOOR_COLOUR))
    elif figure.shape is Shape.WORDS:
        write(grid[-1], f" {caption(figure, size.width - 2)} ", "note")
    return grid


def _decorate(grid: Grid, figure: Figure, look: Look, decor: Decor) -> None:
    middle = grid[(len(grid) - 1) // 2]
    if look.size == SMALLEST and (decor.label or decor.mark in _BRACKETS):
        # One character must do for the tile.
        own = "M" if figure.shape is Shape.MONSTER else figure.letter or ("/" if figure.shape is Shape.STAIRS else " ")
        middle[1] = own, middle[1][1]
    if decor.mark is Mark.ROUTE and figure.shape is Shape.GROUND:
        write(middle, "∙∙", "floor route")
    elif decor.mark in _BRACKETS:
        left, right, style = _BRACKETS[decor.mark]
        middle[0] = left, style
        if look.size != SMALLEST:
            middle[-1] = right, style
    elif decor.mark is Mark.OPENING and look.size != SMALLEST and decor.colour is not None:
        for cells in grid:
            cells[0] = cells[-1] = " ", BLOCK_STYLES[decor.colour]
    if decor.label:
        grid[0][0] = decor.label, "cursor" if decor.mark is Mark.TARGET else "label"
