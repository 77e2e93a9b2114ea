"""How a figure is drawn, at each size and on each kind of terminal."""

from functools import lru_cache
from typing import NamedTuple

from mota.engine.tiles import Colour
from mota.ui.board.figures import Figure, Shape, caption
from mota.ui.board.layout import SMALLEST, TileSize
from mota.ui.board.looks import Look
from mota.ui.board.marks import PLAIN, Decor, decorate, has_room_for_a_tag
from mota.ui.board.pictures import BLACK, WHITE, Grid, Tint, dyed, grid_of, pictures, pixels_of, write
from mota.ui.kit.frame import Ink, Piece, Span, spans_of
from mota.ui.kit.text import width
from mota.ui.kit.theme import BLOCK_STYLES, FLOOR_COLOUR, FLOOR_KEY_STYLES, HUES

_TINTS: dict[Colour | None, Tint] = {
    Colour.RED: (88, 160, 203),
    Colour.GREEN: (22, 34, 83),
    Colour.BLUE: (19, 27, 75),
    None: (130, 220, 229),
}
_COLOUR_BLIND_TINTS = _TINTS | {Colour.RED: (130, 208, 215), Colour.GREEN: (73, 159, 195), Colour.BLUE: (18, 27, 69)}
_METALS = {"clay": (94, 130, 173), "grey": (243, 250, 231), "orange": (172, 220, 229), "ice": (33, 117, 231)}
AMBER, LIME = 221, 157
_LIGHT_DOORS = 34, 208, 159  # these take a black letter

_CHINESE = {"hero": "勇", "stairs": "梯", "door": "门", "key": "钥", "sword": "剑", "shield": "盾", "gem": "宝"}
_CHINESE |= {"herb": "草", "potion": "血", "elixir": "血", "bombs": "弹", "down": "下", "gold": "金"}
_CHINESE |= {"ruby": "攻", "sapphire": "防"}
_CHINESE_COLOURS = "红绿蓝"
_LARGEST_ICON = TileSize(4, 2)
_SMALL_BOMB = "o*"
_SMALL_BLASTS = {"flash": "++", "blast": "**", "smoke": ".."}
_FLAG = "|►"  # of a banner
_BLANK = "\N{MIDDLE DOT}"  # stands for a space in the sheets of characters

_ITEM_STYLES = {"herb": "floor pink", "potion": "floor pink", "elixir": "floor pink", "shield": "floor ice"}
_ITEM_STYLES |= {"gold": "floor gold", "ruby": "floor red", "sapphire": "floor blue"}
_BANDS = {Shape.RELIC: "relic", Shape.SHOP: "green block"}  # along the foot of the tile
_SHAPE_STYLES = {Shape.HERO: "player", Shape.STAIRS: "violet block", Shape.RELIC: "floor gold", Shape.WORDS: "note"}
_SHAPE_STYLES[Shape.SHOP] = "floor gold"
_AWNING = "rw"  # the stripes over a shop's ware, in the letters of the palette
_BOOTH_COLOUR = 22


class Place(NamedTuple):
    """How a tile stands among its neighbours."""

    is_odd: bool = False  # sets a monster off from one beside it
    is_crowded: bool = False  # the tile on its right begins with a digit


ALONE = Place()


@lru_cache(maxsize=2048)
def drawn(figure: Figure, look: Look, decor: Decor = PLAIN, place: Place = ALONE) -> list[list[Span]]:
    """The spans of each row of a tile, from column 0."""
    grid = _grid(figure, look, place)
    decorate(grid, figure, decor)
    return [spans_of(row) for row in grid]


def takes_a_tag(figure: Figure, look: Look) -> bool:
    return has_room_for_a_tag(_grid(figure, look), figure)


@lru_cache(maxsize=256)
def begins_with_a_digit(figure: Figure, look: Look, place: Place) -> bool:
    """Two columns have no room for a gap, so there the shades alone part two costs."""
    return look.size != SMALLEST and _grid(figure, look, place)[-1][0][0].isdecimal()


def icon(figure: Figure, look: Look) -> list[Piece]:
    """For a line of text. It is the top row of a small tile, because one row of pixel art shows too little."""
    small = look._replace(size=min(look.size, _LARGEST_ICON), pixels=False)
    return [(text, style) for _, text, style in drawn(figure, small)[0]]


@lru_cache(maxsize=32)
def portrait(figure: Figure, look: Look, scale: int = 1) -> list[list[Span]]:
    """The figure without its caption, moved down to the foot of its tile. Only pixels can have a `scale`."""
    figure = look.costumes.dressed(figure)._replace(is_deadly=False)
    if look.pixels:
        rows = pixels(figure, look)
        rows.sort(key=lambda row: set(row) != {FLOOR_COLOUR})  # the rows of bare floor go to the top
        grid = grid_of([[pixel for pixel in row for _ in range(scale)] for row in rows for _ in range(scale)])
    else:
        grid = _in_characters(figure, look)
        grid = grid if figure.shape is Shape.HERO else [_cells(" " * look.size.width, "floor"), *grid[:-1]]
    return [spans_of(row) for row in grid]


def _grid(figure: Figure, look: Look, place: Place = ALONE) -> Grid:
    figure = look.costumes.dressed(figure)
    if figure.shape is Shape.UNKNOWN:
        grid = [_cells(" " * look.size.width, "alarm") for _ in range(look.size.height)]
        letter = _cells(figure.letter, "alarm")
        middle = (look.size.width - len(letter) + 1) // 2
        grid[(len(grid) - 1) // 2][middle : middle + len(letter)] = letter
        return grid
    if look.size.height == 1:
        return [(_small if look.size == SMALLEST else _wide)(figure, look, place)]
    grid = _in_pixels(figure, look, place) if look.pixels else _in_characters(figure, look, place)
    if figure.is_banner:
        flag = _FLAG if look.size.height > 2 else _FLAG[-1]
        grid[0][-len(flag) :] = _cells(flag, "banner")
    if style := "banner" if figure.is_banner and not figure.is_deadly else _BANDS.get(figure.shape):
        grid[-1] = _cells(" " * look.size.width, style)
        _write_caption(grid, figure, style, place)
    return grid


def _cells(text: str, style: Ink) -> list[Piece]:
    """The second cell of a wide character is empty."""
    return [cell for char in text for cell in [(char, style), ("", style)][: width(char)]]


def _write_caption(grid: Grid, figure: Figure, style: Ink, place: Place) -> None:
    """A caption that cannot be centred goes to the right, to leave the corner for a label, unless it is crowded."""
    room = len(grid[-1])
    text = caption(figure, room, place.is_crowded)
    first = (room - len(text) + (not place.is_crowded)) // 2
    grid[-1][first : first + len(text)] = [(char, style) for char in text]


def _style(figure: Figure) -> str:
    match figure.shape:
        case Shape.DOOR if figure.colour is not None:
            return BLOCK_STYLES[figure.colour]
        case Shape.KEY:
            return "floor gold" if figure.colour is None else FLOOR_KEY_STYLES[figure.colour]
        case Shape.ITEM:
            return "floor blue" if figure.is_dyed else _ITEM_STYLES.get(figure.picture, "floor steel")
        case Shape.BLAST:
            return "floor" if figure.picture == "smoke" else "gold block"
        case Shape.MONSTER | Shape.MEDAL:
            return f"{figure.hue} limb"
    return _SHAPE_STYLES.get(figure.shape, "floor")


def _body_style(monster: Figure, place: Place) -> str:
    return f"{monster.hue} other body" if place.is_odd else f"{monster.hue} body"


def _small(figure: Figure, look: Look, place: Place) -> list[Piece]:
    hanzi = _CHINESE.get(figure.picture) if look.chinese else None
    style = _style(figure)
    match figure.shape:
        case Shape.GROUND:
            return _cells("  ", style)
        case Shape.WALL:
            return _cells("░░", look.wall_style)
        case Shape.HERO:
            return _cells(hanzi or ":)", style)
        case Shape.STAIRS:
            return _cells(hanzi or ("\\/" if figure.picture == "down" else "/\\"), style)
        case Shape.DOOR if hanzi and figure.colour is not None:
            return _cells(_CHINESE_COLOURS[figure.colour] if look.colour_blind else hanzi, style)
        case Shape.DOOR if figure.colour is not None:
            return [("▐", f"{figure.colour.word} edge"), (figure.letter, style)]
        case Shape.KEY if hanzi and figure.colour is not None and not look.colour_blind:
            return _cells(hanzi, style)
        case Shape.KEY:
            return _cells(" " + figure.letter, style)
        case Shape.ITEM:
            return _cells(hanzi or (_SMALL_BOMB if figure.picture == "bombs" else " " + figure.letter), style)
        case Shape.RELIC:
            return _cells("&" + figure.letter, "relic")
        case Shape.SHOP:
            return _cells("$" + figure.letter, _BANDS[Shape.SHOP])
        case Shape.BLAST:
            return _cells(_SMALL_BLASTS[figure.picture], style)
        case Shape.MONSTER:
            return _monster_in_one_row(figure, SMALLEST.width, place)
    return _cells(caption(figure, SMALLEST.width).rjust(SMALLEST.width), style)


def _monster_in_one_row(figure: Figure, room: int, place: Place) -> list[Piece]:
    """If its cost does not fit, it shows its eyes, and the panel has the cost."""
    flag = (_FLAG if room == len(_FLAG) else _FLAG[-1]) if figure.is_banner else ""
    room -= len(flag)
    text = caption(figure, room, place.is_crowded and not flag) or _face(figure)[1][1:3]
    text = text.ljust(room) if place.is_crowded else text.rjust(room)
    style = f"{figure.hue} deadly" if figure.is_deadly else _body_style(figure, place)
    return _cells(text[:room] + flag, style)


def _sign(figure: Figure, look: Look) -> str:
    """One character for it."""
    if look.chinese and figure.picture in _CHINESE:
        return _CHINESE[figure.picture]
    signs = pictures("symbols").get(f"{figure.picture}-1") if look.symbols else None
    return signs[0] if signs else figure.letter


def sign_of(figure: Figure, look: Look) -> Piece:
    """For a list, where it must be as short as can be. It is for anything but a monster."""
    if figure.shape in (Shape.DOOR, Shape.KEY):
        return figure.letter, _style(figure)
    if figure.shape is Shape.RELIC:
        return "&" + figure.letter, _BANDS[Shape.RELIC]
    if figure.shape is Shape.SHOP:
        return f"${figure.amount}{_sign(figure, look)}", _BANDS[Shape.SHOP]
    return _sign(figure, look), _style(figure)


def _wide(figure: Figure, look: Look, place: Place) -> list[Piece]:
    """One row that is wider than the smallest tile, so that it has room for a number."""
    room = look.size.width
    sign = _sign(figure, look)
    match figure.shape:
        case Shape.MONSTER:
            return _monster_in_one_row(figure, room, place)
        case Shape.ITEM:
            amount = caption(figure, room + 1 - width(sign), place.is_crowded)[1:]
            cells = _cells(sign + amount, _style(figure))
        case Shape.SHOP:
            price = caption(figure, room + 1 - width(sign), place.is_crowded)
            has_room_for_both = price and width(price + sign) <= room
            cells = _cells(price + sign if has_room_for_both else sign + price[1:], _BANDS[Shape.SHOP])
        case Shape.WORDS:
            cells = _cells(caption(figure, room).rjust(room), _style(figure))
        case Shape.WALL:
            cells = _cells("░" * room, look.wall_style)
        case Shape.KEY if look.symbols and not look.chinese:
            cells = _cells(f" {figure.letter}{sign}", _style(figure))
        case _:
            cells = _small(figure, look, place)
    spare = room - len(cells)
    left_style, right_style = cells[0][1], cells[-1][1]
    if figure.shape is Shape.DOOR and not look.chinese:
        return [cells[0], *_cells(figure.letter.center(room - 1), right_style)]
    return _cells(" " * (spare // 2), left_style) + cells + _cells(" " * (spare - spare // 2), right_style)


def _in_characters(figure: Figure, look: Look, place: Place = ALONE) -> Grid:
    size = look.size
    if figure.shape is Shape.WALL:
        return [_cells("░" * size.width, look.wall_style) for _ in range(size.height)]
    grid = [_cells(" " * size.width, "floor") for _ in range(size.height)]
    if figure.shape is Shape.MONSTER:
        _draw_monster(grid, figure, place)
    else:
        name = f"{'key' if figure.picture == 'turning' else figure.picture}-{size.width}"
        symbols = pictures("symbols") if look.symbols else {}
        picture = symbols.get(name) or pictures("characters").get(name, ())
        style = "floor violet" if figure.shape is Shape.STAIRS and name in symbols else _style(figure)
        for cells, row in zip(grid, picture, strict=False):
            cells[: len(row)] = _cells(row.replace(_BLANK, " ").replace("L", figure.letter), style)
    if figure.shape in (Shape.ITEM, Shape.MONSTER, Shape.WORDS):
        _write_caption(grid, figure, "alarm" if figure.is_deadly else _style(figure), place)
    return grid


def _face(monster: Figure) -> list[str]:
    return [row.replace(_BLANK, " ") for row in pictures("faces")[monster.picture]]


def _draw_monster(grid: Grid, figure: Figure, place: Place) -> None:
    """Its face has two characters of body between two limbs. A taller tile adds a crest, and then legs."""
    crest, face, legs = _face(figure)
    left = (len(grid[0]) - len(face)) // 2
    rows = [face] if len(grid) == 2 else [crest, face, legs][: len(grid) - 1]
    for cells, row in zip(grid, rows, strict=False):
        cells[left : left + len(row)] = _cells(row, _style(figure))
    grid[rows.index(face)][left + 1 : left + 3] = _cells(face[1:3], _body_style(figure, place))


def _tint(figure: Figure, look: Look) -> Tint:
    if figure.shape is Shape.WALL:
        return look.wall_tint
    if figure.shape is Shape.MEDAL:
        return _METALS[figure.hue]
    if figure.shape is Shape.MONSTER:
        return HUES[figure.hue].shades if figure.is_dyed else _TINTS[Colour.GREEN]
    return (_COLOUR_BLIND_TINTS if look.colour_blind else _TINTS)[figure.colour]


def pixels(figure: Figure, look: Look) -> list[list[int]]:
    size = look.size
    variant = {Shape.WALL: look.theme, Shape.HERO: look.hero}.get(figure.shape)
    picture = pictures(str(size)).get(f"{figure.picture}-{variant}" if variant else figure.picture, ("." * size.width,))
    if figure.shape is Shape.SHOP:
        picture = _AWNING * (size.width // len(_AWNING)), *picture[1:]
        return pixels_of(picture, _tint(figure, look), _BOOTH_COLOUR, 2 * size.height)
    return pixels_of(dyed(picture) if figure.is_dyed else picture, _tint(figure, look), FLOOR_COLOUR, 2 * size.height)


def _in_pixels(figure: Figure, look: Look, place: Place) -> Grid:
    size = look.size
    tint = _tint(figure, look)
    grid = grid_of(pixels(figure, look))
    if figure.shape is Shape.DOOR:
        grid[1][size.width // 2 - 1] = figure.letter, (BLACK if tint[1] in _LIGHT_DOORS else WHITE, tint[1])
    elif figure.shape is Shape.KEY:
        write(grid[-1], figure.letter, (tint[2], FLOOR_COLOUR))
    elif figure.shape is Shape.ITEM:
        _write_caption(grid, figure, (LIME, FLOOR_COLOUR), place)
    elif figure.shape is Shape.MONSTER:
        _write_caption(grid, figure, "alarm" if figure.is_deadly else (AMBER, FLOOR_COLOUR), place)
    elif figure.shape is Shape.WORDS:
        write(grid[-1], f" {caption(figure, size.width - 2)} ", "note")
    return grid
