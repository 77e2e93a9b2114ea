"""The tiles that an author can draw with: beside the map, and as a list to pick from."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from mota.engine.legend import EMPTY, OWN_SYMBOLS, RANDOM_KEY, SIGNS, START, WALL
from mota.engine.tiles import Monster, Relic, Shop, StairsDown, Tile
from mota.engine.tower import Tower
from mota.language import _
from mota.play.words import gain_text, stats_text, tile_name, trait_names
from mota.problems import N_
from mota.ui.board.figures import HERO, Figure, figure_of
from mota.ui.board.looks import Look
from mota.ui.board.tiles import icon
from mota.ui.kit.column import Column
from mota.ui.kit.frame import Frame, Piece, length_of
from mota.ui.kit.keys import Click
from mota.ui.kit.scene import Host, Scene
from mota.ui.kit.text import width
from mota.ui.kit.widgets import KeyHelp, ListView, choosing_keys

PICKER_WIDTH = 72


class NewTile(NamedTuple):
    label: str
    line: str  # the definition that the prompt starts with
    symbols: str  # it takes the first of these that is free


NEW_TILES = (
    NewTile(N_("A new monster"), "monster {symbol} = Skeleton 20 9 4", "1234567890"),
    NewTile(N_("A new item"), "item {symbol} = Potion 15 0 0", SIGNS),
    NewTile(N_("A new relic"), "relic {symbol} = Amulet: ward 2, price 0", "xyzwvu"),
)
_NEW_IN_A_CASTLE = (
    NEW_TILES[0]._replace(line=NEW_TILES[0].line + " gold 5"),
    *NEW_TILES[1:],
    NewTile(N_("A new shop"), "shop {symbol} = Smith: attack 2, cost 10", "adhscefk"),
    NewTile(N_("A new purse of gold"), "item {symbol} = Purse: gold 10", "$*"),
)


def new_tiles(tower: Tower) -> tuple[NewTile, ...]:
    return _NEW_IN_A_CASTLE if tower.legend.goes_down else NEW_TILES


def line_to_define(symbol: str, tower: Tower) -> str:
    kinds = new_tiles(tower)
    return next((new for new in reversed(kinds) if symbol in new.symbols), kinds[0]).line.format(symbol=symbol)


class Swatch(NamedTuple):
    symbol: str
    name: str
    figure: Figure
    about: str = ""


def swatches(tower: Tower, level: int) -> list[Swatch]:
    """The tower's own come first, as only they differ from one tower to the next."""
    legend = tower.legend
    own = legend.own_tiles
    tiles = [*own, *(tile for tile in legend.tiles.values() if tile not in own)]
    if legend.goes_down:
        tiles = [tile for tile in tiles if tile not in (RANDOM_KEY, StairsDown())]
    found = [Swatch(tile.symbol, name_of(tile), figure_of(tile, tower.hero), numbers_of(tile)) for tile in tiles]
    found.insert(len(own) + 2, _way_in(tower, level))
    return found


def _way_in(tower: Tower, level: int) -> Swatch:
    """P draws it on every floor, because the key < goes to the floor below."""
    if tower.legend.goes_down and level > 1:
        return Swatch(START, tile_name(StairsDown()), figure_of(StairsDown(), tower.hero))
    return Swatch(START, _("start"), HERO)


def name_of(tile: Tile) -> str:
    return {EMPTY: _("empty"), WALL: _("wall")}.get(tile.symbol) or tile_name(tile)


def numbers_of(tile: Tile) -> str:
    if isinstance(tile, Monster):
        return " ".join(filter(None, (stats_text(tile), trait_names(tile), gain_text(tile.gain))))
    price = _("price {price:,}").format(price=tile.price) if isinstance(tile, Relic) and tile.price else ""
    if isinstance(tile, Shop):
        price = _("cost {cost:,}").format(cost=tile.cost)
    return _(", ").join(filter(None, (gain_text(tile.gain), price)))


def _key_and_icon(swatch: Swatch, look: Look) -> list[Piece]:
    key = "." if swatch.symbol == EMPTY else swatch.symbol
    return [(key + " ", "accent"), *icon(swatch.figure, look)]


def draw_palette(column: Column, tower: Tower, level: int, look: Look) -> None:
    """A row for each tile, in a tall panel."""
    found = swatches(tower, level)
    column.line(_("Type one, or / to pick"), "dim")
    shown = found if len(found) <= column.rows_left else found[: column.rows_left - 1]
    for swatch in shown:
        column.row([*_key_and_icon(swatch, look), (" " + swatch.name, "plain")])
    if len(shown) < len(found):
        column.line(_("{count} more: press /").format(count=len(found) - len(shown)), "dim")


def draw_palette_in_lines(column: Column, tower: Tower, level: int) -> None:
    """In a few wide rows, without pictures."""
    entries = [("/", _("all tiles")), ("#", _("wall")), (".", _("empty"))]
    entries += [(START, _way_in(tower, level).name), ("@", _("stairs"))]
    entries += [("rgb" if tower.legend.goes_down else "rgb?", _("keys")), ("RGB", _("doors"))]
    entries += [(tile.symbol, tile_name(tile)) for tile in tower.legend.own_tiles]
    rows: list[list[Piece]] = [[]]
    for key, name in entries:
        if length_of(rows[-1]) + width(f"{key} {name}") > column.width:
            rows.append([])
        rows[-1] += [(key, "accent"), (f" {name}  ", "plain")]
    if len(rows) > column.rows_left > 1:
        rows[column.rows_left - 1 :] = [[(_("and more: /"), "dim")]]
    for row in rows:
        column.row([*row[:-1], *((text.rstrip(), style) for text, style in row[-1:])])


class TilePicker(Scene):
    fills = True
    key_rows = 1

    def __init__(
        self,
        app: Host,
        tower: Tower,
        level: int,
        look: Look,
        draw: Callable[[str], None],
        define: Callable[[str], None],
    ) -> None:
        """`draw` takes a tile's character, and `define` the line of a new tile."""
        super().__init__(app)
        self._look = look
        self._swatches = swatches(tower, level)
        free = [symbol for symbol in OWN_SYMBOLS if symbol not in tower.legend.tiles]
        self._new = {
            _(new.label): new.line.format(symbol=next((each for each in new.symbols if each in free), free[-1]))
            for new in (new_tiles(tower) if free else ())
        }
        self._acts = [partial(define, line) for line in self._new.values()]
        self._acts += [partial(draw, swatch.symbol) for swatch in self._swatches]
        self._list = ListView()

    def title(self) -> str:
        return _("Pick a tile")

    def keys(self) -> KeyHelp:
        return choosing_keys()

    def draw(self, frame: Frame) -> None:
        look = self._look._replace(symbols=self.app.abilities.symbols)  # the terminal may report late that it has none
        rows: list[list[Piece]] = [[(label + "...", "plain")] for label in self._new]
        for swatch in self._swatches:
            name = f" {swatch.name}  "
            rows.append([*_key_and_icon(swatch, look), (name, "plain"), (swatch.about, "dim")])
        column = Column(frame, box := frame.box.centred(min(len(rows), frame.height - 4), PICKER_WIDTH))
        for index, _y in self._list.rows_in(box, len(rows)):
            is_chosen = index == self._list.index
            row = [(text, "bar" if is_chosen and style == "plain" else style) for text, style in rows[index]]
            column.row([("► " if is_chosen else "  ", "accent"), *row])

    def press(self, key: str) -> None:
        self._list.press(key, len(self._acts))
        if key == "enter":
            self.app.pop()
            self._acts[self._list.index]()
        else:
            super().press(key)

    def click(self, click: Click) -> None:
        if self._list.click(click):
            self.press("enter")
