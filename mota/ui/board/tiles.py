"""How a figure is drawn, at each size and on each kind of terminal."""

from functools import lru_cache

from mota.engine.tiles import Colour
from mota.ui.board.figures import Figure, Shape, caption
from mota.ui.board.layout import SMALLEST, TileSize
from mota.ui.board.looks import Look
from mota.ui.board.marks import PLAIN, Decor, decorate, has_room_for_a_tag
from mota.ui.board.pictures import BLACK, WHITE, Grid, Tint, dyed, grid_of, pictures, pixels_of, write
from mota.ui.kit.frame import Piece, Span, spans_of
from mota.ui.kit.text import width
from mota.ui.kit.theme import BLOCK_STYLES, FLOOR_COLOUR, FLOOR_KEY_STYLES, HUES

_TINTS: dict[Colour | None, Tint] = {
    Colour.RED: (88, 160, 203),
    Colour.GREEN: (22, 34, 83),
    Colour.BLUE: (19, 27, 75),
    None: (130, 220, 229),
}
_COLOUR_BLIND_TINTS = _TINTS | {Colour.RED: (130, 208, 215), Colour.GREEN: (73, 159, 195), Colour.BLUE: (18, 27, 69)}
AMBER, LIME = 221, 157
_LIGHT_DOORS = 34, 208, 159  # these take a black letter

_CHINESE = {"hero": "勇", "stairs": "梯", "door": "门", "key": "钥", "sword": "剑", "shield": "盾", "gem": "宝"}
_CHINESE |= {"herb": "草", "potion": "血", "elixir": "血", "bombs": "弹", "down": "下", "gold": "金"}
_CHINESE_COLOURS = "红绿蓝"
_LARGEST_ICON = TileSize(4, 2)
_SMALL_BOMB = "o*"
_SMALL_BLASTS = {"flash": "++", "blast": "**", "smoke": ".."}
_FLAG = "|►"  # of a banner
_BLANK = "\N{MIDDLE DOT}"  # stands for a space in the sheets of characters

_ITEM_STYLES = {"herb": "floor pink", "potion": "floor pink", "elixir": "floor pink", "shield": "floor ice"}
_ITEM_STYLES["gold"] = "floor gold"
_BANDS = {Shape.RELIC: "relic", Shape.SHOP: "green block"}  # along the foot of the tile
_SHAPE_STYLES = {Shape.HERO: "player", Shape.STAIRS: "violet block", Shape.RELIC: "floor gold", Shape.WORDS: "note"}
_SHAPE_STYLES[Shape.SHOP] = "floor gold"


@lru_cache(maxsize=2048)
def drawn(figure: Figure, look: Look, decor: Decor = PLAIN, is_odd: bool = False) -> list[list[Span]]:
    """The spans of each row of a tile, from column 0. `is_odd` sets a monster off from one beside it."""
    grid = _grid(figure, look, is_odd)
    decorate(grid, figure, decor)
    return [spans_of(row) for row in grid]


def takes_a_tag(figure: Figure, look: Look) -> bool:
    return has_room_for_a_tag(_grid(figure, look), figure)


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


def _grid(figure: Figure, look: Look, is_odd: bool = False) -> Grid:
    figure = look.costumes.dressed(figure)
    if figure.shape is Shape.UNKNOWN:
        grid = [_cells(" " * look.size.width, "alarm") for _ in range(look.size.height)]
        letter = _cells(figure.letter, "alarm")
        middle = (look.size.width - len(letter) + 1) // 2
        grid[(len(grid) - 1) // 2][middle : middle + len(letter)] = letter
        return grid
    if look.size == SMALLEST:
        return [_small(figure, look, is_odd)]
    grid = _in_pixels(figure, look) if look.pixels else _in_characters(figure, look, is_odd)
    if figure.is_banner:
        flag = _FLAG if look.size.height > 2 else _FLAG[-1]
        grid[0][-len(flag) :] = _cells(flag, "banner")
    if style := _BANDS.get(figure.shape) or (figure.is_banner and not figure.is_deadly and "banner"):
        grid[-1] = _cells(" " * look.size.width, style)
        _write_caption(grid, figure, style)
    return grid


def _cells(text: str, style: str) -> list[Piece]:
    """The second cell of a wide character is empty."""
    return [cell for char in text for cell in [(char, style), ("", style)][: width(char)]]


def _write_caption(grid: Grid, figure: Figure, style: str | tuple[int, int]) -> None:
    """A caption that cannot be centred goes to the right, to leave the corner for a label."""
    room = len(grid[-1])
    text = caption(figure, room)
    first = (room - len(text) + 1) // 2
    grid[-1][first : first + len(text)] = [(char, style) for char in text]


def _style(figure: Figure) -> str:
    match figure.shape:
        case Shape.DOOR if figure.colour is not None:
            return BLOCK_STYLES[figure.colour]
        case Shape.KEY:
            return "floor gold" if figure.colour is None else FLOOR_KEY_STYLES[figure.colour]
        case Shape.ITEM:
            return _ITEM_STYLES.get(figure.picture, "floor steel")
        case Shape.BLAST:
            return "floor" if figure.picture == "smoke" else "gold block"
        case Shape.MONSTER:
            return f"{figure.hue} limb"
    return _SHAPE_STYLES.get(figure.shape, "floor")


def _body_style(monster: Figure, is_odd: bool) -> str:
    return f"{monster.hue} other body" if is_odd else f"{monster.hue} body"


def _small(figure: Figure, look: Look, is_odd: bool) -> list[Piece]:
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
            style = f"{figure.hue} deadly" if figure.is_deadly else _body_style(figure, is_odd)
    return _cells(_FLAG if figure.is_banner else caption(figure, SMALLEST.width).rjust(SMALLEST.width), style)


def _in_characters(figure: Figure, look: Look, is_odd: bool = False) -> Grid:
    size = look.size
    if figure.shape is Shape.WALL:
        return [_cells("░" * size.width, look.wall_style) for _ in range(size.height)]
    grid = [_cells(" " * size.width, "floor") for _ in range(size.height)]
    if figure.shape is Shape.MONSTER:
        _draw_monster(grid, figure, is_odd)
    else:
        name = f"{'key' if figure.picture == 'turning' else figure.picture}-{size.width}"
        symbols = pictures("symbols") if look.symbols else {}
        picture = symbols.get(name) or pictures("characters").get(name, ())
        style = "floor violet" if figure.shape is Shape.STAIRS and name in symbols else _style(figure)
        for cells, row in zip(grid, picture, strict=False):
            cells[: len(row)] = _cells(row.replace(_BLANK, " ").replace("L", figure.letter), style)
    if figure.shape in (Shape.ITEM, Shape.MONSTER, Shape.WORDS):
        _write_caption(grid, figure, "alarm" if figure.is_deadly else _style(figure))
    return grid


def _draw_monster(grid: Grid, figure: Figure, is_odd: bool) -> None:
    """Its face has two characters of body between two limbs. A taller tile adds a crest, and then legs."""
    crest, face, legs = (row.replace(_BLANK, " ") for row in pictures("faces")[figure.picture])
    left = (len(grid[0]) - len(face)) // 2
    rows = [face] if len(grid) == 2 else [crest, face, legs][: len(grid) - 1]
    for cells, row in zip(grid, rows, strict=False):
        cells[left : left + len(row)] = _cells(row, _style(figure))
    grid[rows.index(face)][left + 1 : left + 3] = _cells(face[1:3], _body_style(figure, is_odd))


def _tint(figure: Figure, look: Look) -> Tint:
    if figure.shape is Shape.WALL:
        return look.wall_tint
    if figure.shape is Shape.MONSTER:
        return HUES[figure.hue].shades if figure.is_dyed else _TINTS[Colour.GREEN]
    return (_COLOUR_BLIND_TINTS if look.colour_blind else _TINTS)[figure.colour]


def pixels(figure: Figure, look: Look) -> list[list[int]]:
    size = look.size
    variant = {Shape.WALL: look.theme, Shape.HERO: look.hero}.get(figure.shape)
    picture = pictures(str(size)).get(f"{figure.picture}-{variant}" if variant else figure.picture, ("." * size.width,))
    return pixels_of(dyed(picture) if figure.is_dyed else picture, _tint(figure, look), FLOOR_COLOUR, 2 * size.height)


def _in_pixels(figure: Figure, look: Look) -> Grid:
    size = look.size
    tint = _tint(figure, look)
    grid = grid_of(pixels(figure, look))
    if figure.shape is Shape.DOOR:
        grid[1][size.width // 2 - 1] = figure.letter, (BLACK if tint[1] in _LIGHT_DOORS else WHITE, tint[1])
    elif figure.shape is Shape.KEY:
        write(grid[-1], figure.letter, (tint[2], FLOOR_COLOUR))
    elif figure.shape is Shape.ITEM:
        _write_caption(grid, figure, (LIME, FLOOR_COLOUR))
    elif figure.shape is Shape.MONSTER:
        _write_caption(grid, figure, "alarm" if figure.is_deadly else (AMBER, FLOOR_COLOUR))
    elif figure.shape is Shape.WORDS:
        write(grid[-1], f" {caption(figure, size.width - 2)} ", "note")
    return grid
