"""The monster book, and a look at the other floors."""

from functools import cached_property

from mota.engine.fights import Trait
from mota.engine.numbers import COLUMNS, Stats
from mota.engine.position import Position
from mota.engine.rules import State
from mota.engine.tiles import Item, Relic, Shop, Tile
from mota.language import _
from mota.play.book import Entry, monster_book, saved_by_felling, saved_on_the_boss
from mota.play.outlays import relics_on, saved_by
from mota.play.words import gain_text, saving_text, tile_name, trait_names, what_it_does
from mota.ui.board.figures import figure_of
from mota.ui.board.layout import largest_tile
from mota.ui.board.tiles import drawn
from mota.ui.board.view import Decors, draw_floor, draw_tile
from mota.ui.kit.column import Column, Table
from mota.ui.kit.frame import Frame, Ink, Piece
from mota.ui.kit.keys import downward, rightward
from mota.ui.kit.scene import Action, FullScene, Host, Scene, title_path
from mota.ui.kit.text import packed, wrapped
from mota.ui.kit.widgets import PAGE, KeyHelp
from mota.ui.tower import panels
from mota.ui.tower.relics import RelicChoice
from mota.ui.tower.view import draw_messages, extent, floor_look, layout_in

WIDEST_BOOK = 110
TABLE_WIDTH = 66  # that the pictures must leave free
ROWS_AROUND = 6  # of the book: its bars and headings
ROWS_FOR_A_NAME = 2
MOST_BANNERS_TOLD = 4
MOST_UPGRADES_TOLD = 2
MOST_ROWS_OF_GAINS = 3
FLOOR_KEYS = {">": 1, ".": 1, "pageup": 1, "<": -1, ",": -1, "pagedown": -1}


class MonsterBook(Scene):
    """Of one floor. A subclass can give other entries, columns and notes."""

    fills = True
    closing_keys = "x", "enter"

    def __init__(self, app: Host, state: State, entries: list[Entry] | None = None) -> None:
        super().__init__(app, title_path(_("Monster book"), _("Floor {level}").format(level=state.level)))
        self._state = state
        self._entries = monster_book(state.position) if entries is None else entries
        self._first = 0  # of the entries on show
        self._scrolls = False

    def keys(self) -> KeyHelp:
        return [(_("Up/Down"), _("scroll"))] if self._scrolls else []

    def press(self, key: str) -> None:
        rows_down = {"pagedown": PAGE, "pageup": -PAGE}.get(key, downward(key))
        self._first = max(0, self._first + rows_down)
        super().press(key)

    def _heads(self) -> list[list[str]]:
        """The headings, and a row under them."""
        headings = ["", *(_(number.label) for number in COLUMNS), _("Cost"), _("Next cheaper"), _("+1 defence")]
        return [headings, [_("You"), *_columns(self._state.position.hero), "", "", ""]]

    def _figures(self, entry: Entry) -> list[str]:
        return [
            *_columns(entry.monster.stats),
            cost_figure(entry.cost),
            _("{cost} at attack {attack}").format(**entry.cheaper._asdict()) if entry.cheaper else "-",
            _("saves {amount}").format(amount=entry.saved_by_defence) if entry.saved_by_defence else "-",
        ]

    def _remarks(self, entry: Entry) -> str:
        """A book of several floors has a second entry for a monster where a banner makes it dearer."""
        is_under_a_banner = entry.levels and entry.banners > entry.monster.is_banner
        return _(", ").join(filter(None, (_("+banner") if is_under_a_banner else "", trait_names(entry.monster))))

    @cached_property
    def _advice(self) -> list[str]:
        position = self._state.position
        return _banner_savings(position, monster_book(position)) + self._upgrades()

    def _upgrades(self) -> list[str]:
        """What the floor's swords, shields and the like would save from here to the top."""
        position, situation = self._state.position, self._state.situation
        items = dict.fromkeys(map(position.at, position.cells(Item)))
        upgrades = [item for item in items if any(item.gain.strength)][:MOST_UPGRADES_TOLD]
        return [saving_text(tile_name(item), saved_by(item.gain, situation), situation) for item in upgrades]

    def _notes(self, room: int) -> list[Piece]:
        """What banners and upgrades would save, how a fight goes, the traits, and what this floor's things give."""
        position = self._state.position
        traits = [trait for trait in Trait if any(trait in entry.monster.traits for entry in self._entries)]
        meanings = [_("{trait}: {meaning}").format(trait=_(trait.value), meaning=_(trait.meaning)) for trait in traits]
        givers = dict.fromkeys(map(position.at, position.cells((Item, Relic, Shop))))
        gains = [_("{name}: {meaning}").format(name=tile_name(each), meaning=_what_it_gives(each)) for each in givers]
        rules = [
            _("You hit first, and then you take turns. A hit does attack minus defence."),
            *packed(meanings, room, "   "),
            *packed(gains, room, "   ")[:MOST_ROWS_OF_GAINS],
        ]
        return [
            *((line, "accent") for text in self._advice for line in wrapped(text, room)),
            *((line, "dim") for line in rules),
        ]

    def _texts(self, entry: Entry, has_remarks_below: bool) -> list[str]:
        name = tile_name(entry.monster) + (f" x{entry.left}" if entry.left > 1 else "")
        remarks = "" if has_remarks_below else self._remarks(entry)
        return [f"{name} ({remarks})" if remarks else name, *self._figures(entry)]

    def draw(self, frame: Frame) -> None:
        position = self._state.position
        room = min(WIDEST_BOOK, frame.width - 2)
        left = (frame.width - room) // 2
        notes = self._notes(room)
        height = frame.height - ROWS_AROUND - len(notes)
        self._scrolls = len(self._entries) > height
        self._first = min(self._first, max(0, len(self._entries) - height))
        entries = self._entries[self._first : self._first + height]
        rows = min(5, height // max(1, len(entries)))
        tile = largest_tile(1, 1, rows - 1, (room - TABLE_WIDTH) // 2)
        tile = max([tile, *extent(self._state.tower).wide_sizes])
        look = floor_look(self.app, tile, self._state.tower, self._state.level)
        top = max(2, (height - rows * len(entries)) // 3)
        indent = look.size.width + 2
        headings, subheadings = self._heads()
        texts = [self._texts(entry, rows >= ROWS_FOR_A_NAME) for entry in entries]
        table = Table(left + indent, room - indent, [headings, subheadings, *texts])
        table.draw_row(frame, top, headings, "dim")
        table.draw_row(frame, top + 1, subheadings, "accent")
        y = top + (3 if rows > 1 else 2)
        for entry, row in zip(entries, texts, strict=True):
            figure = figure_of(entry.monster, position.hero, entry.banners)
            draw_tile(frame, y, left, drawn(figure, look))
            middle = y + max(0, look.size.height - ROWS_FOR_A_NAME) // 2
            styles: dict[int, Ink] = {0: "bold", headings.index(_("Cost")): "bad" if figure.is_deadly else "bold"}
            table.draw_row(frame, middle, row, "plain", styles)
            if rows >= ROWS_FOR_A_NAME:
                frame.put(middle + 1, left + indent, self._remarks(entry), "route")
            y += rows
        if not self._entries:
            frame.centre(y, _("No monster is left here."), "dim")
        if below := len(self._entries) - self._first - len(entries):
            frame.put(y, left + indent, _("{count} more below").format(count=below), "dim")
        for y, note in enumerate(notes, frame.height - 1 - len(notes)):
            frame.centre(y, *note)


def cost_figure(cost: int | None) -> str:
    return _("immune") if cost is None else str(cost)


def _columns(stats: Stats) -> list[str]:
    return [str(stats.of(number)) for number in COLUMNS]


def _banner_savings(position: Position, entries: list[Entry]) -> list[str]:
    banners = [entry.monster for entry in entries if entry.monster.is_banner][:MOST_BANNERS_TOLD]
    if banners and (on_the_boss := saved_on_the_boss(position)):
        boss, saved = on_the_boss
        text = _("Each banner that falls saves {amount:,} on the {name}, and a strike in every other fight.")
        return [text.format(name=tile_name(boss), amount=saved)]
    text = _("Bringing down one {name} saves {amount:,}, if you fight every other monster here.")
    return [text.format(name=tile_name(each), amount=saved_by_felling(position, each)) for each in banners]


def _what_it_gives(tile: Tile) -> str:
    """A power's name says little, and only a relic has a screen that explains it."""
    is_plain = isinstance(tile, Relic) or not tile.gain.has_powers
    return gain_text(tile.gain) if is_plain else what_it_does(tile.gain)


class OtherFloors(FullScene):
    def __init__(self, app: Host, state: State, level: int) -> None:
        super().__init__(app, _("The floors above"))
        self._state = state
        self._extent = extent(state.tower)
        self._lowest = state.tower.joined_levels(state.level)[0]  # that still matters
        self._show(level)

    def _show(self, level: int) -> None:
        """Another floor is shown as the hero would find it on arriving now."""
        state = self._state
        level = max(self._lowest, min(state.tower.floors, level))
        position = state.situation.floor(level)
        self._shown = state._replace(level=level, position=position)
        self._focus = position.player

    def keys(self) -> KeyHelp:
        return [(_("Up/Down"), _("floor")), *self._letter_keys(), (_("Left/Right"), _("scroll"))]

    def actions(self) -> list[Action]:
        return self.pressing(self._letter_keys())

    def _letter_keys(self) -> KeyHelp:
        return [("X", _("monsters")), *([("E", _("relics"))] if relics_on(self._shown.position) else [])]

    def press(self, key: str) -> None:
        if floors_up := FLOOR_KEYS.get(key, -downward(key)):
            self._show(self._shown.level + floors_up)
        elif way := rightward(key):
            self._scroll(way)
        elif key == "x":
            self.app.go(MonsterBook(self.app, self._shown))
        elif key == "e" and relics_on(self._shown.position):
            self.app.go(RelicChoice(self.app, self._shown, taking=lambda relic: ""))
        else:
            super().press(key)

    def _scroll(self, way: int) -> None:
        """Moves the view across a large map, in reading order."""
        rows = self._shown.position.rows
        stops = [(row, col) for row in range(0, len(rows) + 4, 8) for col in range(0, len(rows[0]) + 4, 8)]
        self._focus = stops[(stops.index(self._focus) + way) % len(stops) if self._focus in stops else 0]

    def draw(self, frame: Frame) -> None:
        self._draw_floor(frame, self._shown.position, {})

    def _draw_floor(self, frame: Frame, floor: Position, decors: Decors, note: str = "") -> None:
        tower = self._state.tower
        position = self._shown.position
        layout = layout_in(frame, self.app, self._extent)
        look = floor_look(self.app, layout.tile, tower, self._shown.level)
        draw_floor(frame, layout.board, look, floor, decors, self._focus)
        columns = [Column(frame, box) for box in layout.panels]
        panels.draw_level(columns[0], self._shown, ())
        panels.draw_hero(columns[0], position.hero, tower)
        panels.draw_cast(columns[-1], position, look)
        here = _("You are on floor {level}. The costs are for your attack and defence now.")
        draw_messages(frame, layout, (here.format(level=self._state.level), "route"), (note, "accent"))
