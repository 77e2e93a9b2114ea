"""The page on which the author draws a floor."""

from collections.abc import Callable, Sequence
from functools import partial
from textwrap import dedent

from mota.coach.playthrough import Playthrough
from mota.design import drawing
from mota.design.draft import Draft
from mota.engine.legend import EMPTY, OWN_SYMBOLS, START, WALL
from mota.engine.numbers import Stats
from mota.engine.position import Cell, Position, Rows
from mota.engine.routes import ahead
from mota.engine.tiles import NO_KEYS, Monster, Shop, Stairs, Tile
from mota.figures import percent
from mota.language import _
from mota.play.words import cost_text, place, plural
from mota.problems import printable
from mota.ui.board.figures import GROUND, HERO, Figure, Shape
from mota.ui.board.layout import SMALLEST, SMALLEST_IN_PIXELS, Extent, TileSize, floor_size, largest_tile
from mota.ui.board.looks import Look
from mota.ui.board.marks import PLAIN, Decor, Mark
from mota.ui.board.view import Decors, Viewport, draw_floor, draw_tiles
from mota.ui.editor.analyst import Analyst
from mota.ui.editor.document import Document
from mota.ui.editor.line_prompt import ask_for_a_line, ask_to_change_a_line
from mota.ui.editor.palette import TilePicker, draw_palette, draw_palette_in_lines, line_to_define, name_of, numbers_of
from mota.ui.editor.panel import label_of
from mota.ui.kit.column import Column
from mota.ui.kit.frame import Box, Frame
from mota.ui.kit.keys import Click, as_ascii
from mota.ui.kit.prompt import Prompt
from mota.ui.kit.scene import Action, Host
from mota.ui.kit.text import width
from mota.ui.kit.widgets import KeyHelp, window_start
from mota.ui.tower.view import extent, floor_look, layout_in

PALETTE_WIDTH = 23
PALETTE_ROWS = 3  # at least, where it lies under the map
NOWHERE = (-1, -1)
BESIDE_THE_START = (1, 2)  # of an empty floor
ANY_HEALTH = 10**12

_ARROWS = {"up": "W", "left": "A", "down": "S", "right": "D"}
_LEVEL_KEYS = {"<": -1, "pagedown": -1, ">": 1, "pageup": 1}
_SPELLINGS = {".": EMPTY, "delete": EMPTY, "backspace": EMPTY, "p": START}


class MapPage:
    def __init__(self, app: Host, document: Document, analyst: Analyst) -> None:
        self._app = app
        self._document = document
        self._analyst = analyst
        self._viewport: Viewport | None = None
        self._look = Look()
        self._pen = "#"  # the last tile drawn
        self._is_pen_down = False
        self._arrivals: dict[int, Stats] = {}  # as last known, so that the costs do not flicker with each change

    def keys(self) -> KeyHelp:
        if self._is_pen_down:
            return [(_("Arrows"), _("draw")), ("Ctrl-D", _("lift the pen"))]
        return [("Tab", _("settings"))]

    def actions(self) -> list[Action]:
        return [
            Action("/", _("pick a tile"), self._pick),
            Action("=", _("change this tile"), self._change_definition),
            Action("Ctrl-D", _("pen down or up"), self._toggle_pen),
            Action("^", _("new floor"), lambda: self._add_floor(drawing.empty_floor(self._document.rows))),
            Action('"', _("copy this floor"), lambda: self._add_floor(self._document.rows)),
            Action("~", _("remove this floor"), self._remove_floor),
            Action(":", _("type this row"), self._ask_for_the_row),
            Action("_", _("insert a row"), partial(self._reshape, drawing.with_row, 0)),
            Action("|", _("insert a column"), partial(self._reshape, drawing.with_column, 1)),
            Action("-", _("remove this row"), partial(self._reshape, drawing.without_row, 0)),
            Action("\\", _("remove this column"), partial(self._reshape, drawing.without_column, 1)),
        ]

    def press(self, key: str) -> None:
        document = self._document
        key = as_ascii(key)
        symbol = _SPELLINGS.get(key, key)
        if key in _ARROWS:
            self._move_to(ahead(document.cell, _ARROWS[key]))
        elif key in _LEVEL_KEYS:
            self._turn_to(document.level + _LEVEL_KEYS[key])
        elif key in ("home", "end"):
            col = 1 if key == "home" else len(document.rows[0]) - 2
            document.go_to_cell(document.level, (document.cell[0], col))
        elif symbol == START or symbol in document.draft.sketch.legend.tiles:
            self._draw_tile(symbol)
        elif len(symbol) == 1 and symbol in OWN_SYMBOLS:
            self._define(line_to_define(symbol, document.draft.sketch))
        elif len(key) == 1:
            document.say(_("{key} is not a tile. / lists the tiles, and Enter opens the menu.").format(key=key))

    def lift_pen(self) -> bool:
        """Returns whether it was down."""
        was_down = self._is_pen_down
        self._is_pen_down = False
        return was_down

    def click(self, click: Click) -> None:
        if self._viewport and (cell := self._viewport.cell_at(click)):
            self._move_to(cell)

    def _move_to(self, cell: Cell) -> None:
        self._document.go_to_cell(self._document.level, cell)
        self._draw_if_the_pen_is_down()

    def _draw_if_the_pen_is_down(self) -> None:
        """The pen skips the outer wall, because there a held arrow would make the map grow without end."""
        rows = self._document.rows
        row, col = self._document.cell
        if self._is_pen_down and 0 < row < len(rows) - 1 and 0 < col < len(rows[0]) - 1:
            self._draw_tile(self._pen)

    def _toggle_pen(self) -> None:
        self._is_pen_down = not self._is_pen_down
        self._draw_if_the_pen_is_down()

    def _turn_to(self, level: int) -> None:
        if level > len(self._document.draft.sheets):
            self._document.say(_("This is the top floor. ^ adds another."))
        self._document.go_to_cell(level, self._document.cell)

    def _draw_tile(self, symbol: str, draft: Draft | None = None) -> None:
        document = self._document
        self._pen = symbol
        symbol = document.draft.way_in(document.level) if symbol == START else symbol
        has_one_way_up = symbol == Stairs.symbol and document.draft.sketch.legend.goes_down
        rows = drawing.erased(document.rows, symbol) if has_one_way_up else document.rows
        rows, cell = drawing.painted(rows, document.cell, symbol)
        document.change((draft or document.draft).with_rows(document.level, rows), document.place._replace(cell=cell))

    def _pick(self) -> None:
        document = self._document
        draw = partial(document.attempt, self._draw_tile)
        self._app.go(TilePicker(self._app, document.draft.sketch, document.level, self._look, draw, self._define))

    def _define(self, line: str) -> None:
        """The new tile is drawn at the cursor, in the same change."""

        def add(draft: Draft, symbol: str) -> None:
            if symbol and draft.sheets:
                self._draw_tile(symbol, draft)
            else:
                self._document.change(draft)

        ask_for_a_line(self._app, self._document, line, add)

    def _change_definition(self) -> None:
        document = self._document
        symbol = document.symbol
        if (index := document.draft.line_of(symbol)) is not None:
            ask_to_change_a_line(self._app, document, index)
        elif symbol in OWN_SYMBOLS:
            self._define(line_to_define(symbol, document.draft.sketch))
        else:
            document.say(
                _("Put the cursor on a monster, an item, a relic or a shop first. Tab shows all the settings.")
            )

    def _ask_for_the_row(self) -> None:
        document = self._document
        row = document.cell[0]
        question = _("Type the whole row, or paste one or more. The map grows to hold them.")
        title = _("Row {number}").format(number=row)
        text = document.rows[row].replace(EMPTY, ".")
        self._app.go(Prompt(self._app, title, question, self.draw_rows, text=text, takes_lines=True))

    def looks_drawn(self, text: str) -> bool:
        """Whether pasted text is rows of a map, and not words that were pasted by mistake."""
        symbols = [_SPELLINGS.get(each, each) for each in as_ascii("".join(text.split()))]
        known = {START, *self._document.draft.sketch.legend.tiles}
        return bool(symbols) and (symbols[0] == symbols[-1] == WALL or known.issuperset(symbols))

    def draw_rows(self, text: str) -> None:
        """From the cursor's row down. The cursor goes to the row after them."""
        document = self._document
        row, col = document.cell
        lines = [line.rstrip() for line in dedent("".join(map(as_ascii, text))).split("\n") if line.strip()] or [""]
        typed = tuple("".join(_SPELLINGS.get(each, each) for each in line) for line in lines)
        rows, row = drawing.with_typed_rows(document.rows, row, typed)
        rows = drawing.with_way_in(rows, document.draft.way_in(document.level))
        document.change(document.draft.with_rows(document.level, rows), document.place._replace(cell=(row, col)))
        told = _("{count} whole row{s} replaced, and the cursor is on the next. Ctrl-U undoes that.")
        if drawing.is_a_whole_map(typed):
            told = _("The whole floor is replaced. Ctrl-U undoes that.")
        document.say(told.format(count=len(typed), s=plural(len(typed))))

    def _add_floor(self, rows: Rows) -> None:
        document = self._document
        above = document.place._replace(level=document.level + 1, cell=BESIDE_THE_START)
        document.change(document.draft.with_floor(document.level, rows), above)
        document.say(_("Floor {level} is new. < and > go down and up.").format(level=above.level))

    def _remove_floor(self) -> None:
        document = self._document
        level = document.level
        document.change(document.draft.without_floor(level))
        document.say(_("Floor {level} is removed. Ctrl-U brings it back.").format(level=level))

    def _reshape(self, change: Callable[[Rows, int], Rows], axis: int) -> None:
        document = self._document
        document.change(document.draft.with_rows(document.level, change(document.rows, document.cell[axis])))

    def _position(self) -> Position:
        """The costs are for the hero as best play usually brings them here."""
        sketch = self._document.draft.sketch
        level = self._document.level
        if floor := self._analyst.floor(level):
            self._arrivals[level] = floor.hero
        hero = self._arrivals.get(level, sketch.hero) if level > 1 else sketch.hero
        known = sketch.legend.tiles
        rows = tuple("".join(symbol if symbol in known else EMPTY for symbol in row) for row in self._document.rows)
        # Whether a fight is survived depends on the way to it, so none is marked as deadly for lack of health.
        return Position(rows, NOWHERE, NO_KEYS, hero._replace(health=ANY_HEALTH, bought=0), sketch.legend)

    def about_the_cursor(self, room: int) -> str:
        """Where room is short, the tile's own numbers give way."""
        cell = self._document.cell
        symbol = self._document.symbol
        position = self._position()
        tile = position.at(cell)
        name = _("start") if symbol == START else name_of(tile)
        if symbol not in (START, tile.symbol):
            name = _("{symbol}, which no line defines").format(symbol=printable(symbol))
        facts = []
        if isinstance(tile, Monster):
            toll = position.toll(tile)
            cost = _("cannot be hurt") if toll is None else _("costs {cost:,}").format(cost=toll)
            facts.append(_("{cost} at first").format(cost=cost) if position.legend.goes_down else cost)
        floor = self._analyst.floor(self._document.level)
        shares = [use.share for use in floor.uses if cell in use.cells] if floor else []
        view = self._viewport
        if view and (len(view.rows) < len(position.rows) - 2 or len(view.cols) < len(position.rows[0]) - 2):
            facts.append(_("the map scrolls"))
        if route := self._analyst.route:
            facts += _on_the_route(route, self._document.level, cell, tile, shares)
        else:
            facts += [_("taken in {share} of the games that get here").format(share=percent(share)) for share in shares]
        forms = ["  ∙  ".join(filter(None, (f"{place(cell)} {name}", each, *facts))) for each in (numbers_of(tile), "")]
        return forms[0] if width(forms[0]) <= room else forms[1]

    def draw(self, frame: Frame, room: Box) -> None:
        document = self._document
        sketch, level = document.draft.sketch, document.level
        size = Extent(len(document.rows), len(document.rows[0]))
        tile, board, palette = self._lay_out(frame, room, size)
        self._look = floor_look(self._app, tile, sketch, level)
        if palette.height == room.height:
            draw_palette(Column(frame, palette), sketch, level, self._look)
        elif palette.height > 0:
            draw_palette_in_lines(Column(frame, palette), sketch, level)
        counts = min(size.rows, board.height // tile.height), min(size.columns, board.width // tile.width)
        row, col = cell = document.cell
        is_inside = 0 < row < size.rows - 1 and 0 < col < size.columns - 1
        if counts != size[:2] and tile >= SMALLEST_IN_PIXELS and is_inside and not document.error:
            self._viewport = draw_floor(frame, board, self._look, self._position(), self._decors(), cell)
            return
        firsts = [window_start(*each) for each in zip(cell, (size.rows, size.columns), counts, strict=True)]
        rows, cols = (range(first, first + count) for first, count in zip(firsts, counts, strict=True))
        self._viewport = draw_tiles(frame, board, self._look, self._position(), self._decors(), rows, cols)

    def _lay_out(self, frame: Frame, room: Box, size: Extent) -> tuple[TileSize, Box, Box]:
        """The tile, the map's room and the palette's. That goes beside the map if the map loses nothing by it.

        Where play has pixel art and the whole map would not, the outer wall becomes a rim and the palette gives way.
        """
        setting = self._app.settings.tile_size
        beside = room._replace(x=room.x + PALETTE_WIDTH, width=room.width - PALETTE_WIDTH)
        above = room._replace(height=room.height - PALETTE_ROWS)
        tile, tile_above = (largest_tile(*size[:2], box.height, box.width, setting) for box in (beside, above))
        is_beside = tile >= tile_above and tile.width * size.columns <= beside.width
        tile = tile if is_beside else tile_above
        height = min(above.height, size.rows * tile.height + 2)
        in_play = layout_in(frame, self._app, extent(self._document.draft.sketch)).tile
        if self._app.abilities.pixels and tile < SMALLEST_IN_PIXELS <= in_play:
            tile = SMALLEST_IN_PIXELS
            tall, wide = floor_size(size, tile)
            is_beside, height = wide <= beside.width, min(room.height, tall)
        if is_beside:
            return tile, beside, room._replace(width=PALETTE_WIDTH - 1)
        return tile, room._replace(height=height), room._replace(y=room.y + height, height=room.height - height)

    def _decors(self) -> Decors:
        document = self._document
        decors: Decors = {}
        for index, finding in enumerate(self._analyst.findings):
            if finding.cells and document.draft.first_level_like(finding.level) == document.level:
                decors.setdefault(finding.cells[0], Decor(label=label_of(index)))
        known = document.draft.sketch.legend.tiles
        for row, line in enumerate(document.rows):
            for col, symbol in enumerate(line):
                if symbol not in known:
                    letter = printable(symbol) if width(symbol) else "?"
                    decors[row, col] = Decor(figure=HERO if symbol == START else Figure(Shape.UNKNOWN, letter=letter))
        fault = document.draft.place_of(document.error) if document.error else None
        is_about_the_whole_map = fault and fault[1] == (0, 0) and document.rows[0][0] == WALL
        if fault and fault[0] == document.level and not is_about_the_whole_map:
            decors[fault[1]] = decors.get(fault[1], PLAIN)._replace(mark=Mark.WRONG)
        under = decors.get(document.cell, PLAIN)
        if self._look.size == SMALLEST and not self._app.abilities.colour:
            under = Decor(figure=GROUND)  # otherwise only its colour would tell the cursor from a monster
        return decors | {document.cell: under._replace(mark=Mark.CURSOR, label="")}


def _on_the_route(route: Playthrough, level: int, cell: Cell, tile: Tile, shares: Sequence[float]) -> list[str]:
    """What the best route does there. `shares` says whether it enters that room."""
    if isinstance(tile, Shop):
        return [_("purchases on the route: {count}").format(count=sum(each.tile == tile for each in route.taken))]
    for number, each in enumerate(route.taken, 1):
        if (each.way.level, each.way.cell) == (level, cell):
            text = _("step {number} of the route, for {price}")
            return [text.format(number=number, price=cost_text(each.effect) or _("nothing"))]
    return [_("the route takes it") if share else _("the route leaves it") for share in shares]
