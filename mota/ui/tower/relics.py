"""The relics of a floor side by side, with what the way to the top would cost. It is the only way to take one."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from mota.engine.rules import State
from mota.engine.tiles import Door, Relic
from mota.language import _
from mota.play.outlays import (
    Cost,
    Gates,
    Need,
    gates_on,
    levels_ahead,
    outlay_for,
    relics_on,
    ways_up,
    without_relics,
    yield_of,
)
from mota.play.passages import Passage
from mota.play.words import capitalised, counted, gain_text, reach_text, tile_name, use_text, what_it_does, yield_text
from mota.ui.board.figures import figure_on
from mota.ui.board.layout import TILE_SIZES, TileSize
from mota.ui.board.looks import look_for
from mota.ui.board.tiles import portrait
from mota.ui.board.view import draw_tile
from mota.ui.kit.column import Column
from mota.ui.kit.dialogs import Notice
from mota.ui.kit.frame import Box, Frame, Piece
from mota.ui.kit.keys import HEADINGS, Click, downward, rightward
from mota.ui.kit.scene import FullScene, Host, Scene, title_path
from mota.ui.kit.text import fitted, shortened, width, wrapped
from mota.ui.kit.widgets import KeyHelp, pointed_at, window_start

QUIET = 0.6  # seconds without a key, after which none is still held down. Windows can repeat only twice a second
LABELS_WIDTH = 30  # with the column for the hero as they are now
NARROWEST_CARD = 16  # with its margin
WIDEST_CARD = 22
SMALL_PICTURE = TileSize(6, 3)
ROWS_FOR_LARGE_PICTURES = 32
ROWS_BELOW = 3  # for what is said of the chosen relic
ROWS_FOR_GAPS = 28  # in the window

_MARKS = {Need.UNAVOIDABLE: "*", Need.ON_THE_WAY: "+", Need.ASIDE: " "}
_BLANK: Piece = ("", "plain")

Taking = Callable[[], None] | str  # how to take a relic now, or why that cannot be done


class Row(NamedTuple):
    label: Piece
    now: Piece
    figures: list[Piece]  # one for each relic


class RelicTable:
    """Costs are shown below 0, as on the map, and gains above."""

    def __init__(self, state: State) -> None:
        self._situation = situation = state.situation
        self.outlays = [outlay_for(relic, situation) for relic in relics_on(state.position)]
        self._ways_now = ways_up(situation.at(without_relics(state.position)))
        self.totals = self._totals()
        self.floors = [self._floor(at, level) for at, level in enumerate(levels_ahead(situation))]

    def _totals(self) -> list[Row]:
        outlays = self.outlays
        costs = {_("To reach it"): [_way_figure(each.reach) for each in outlays]}
        if any(each.relic.price for each in outlays):
            costs[_("Its price")] = [_figure(each.relic.price) for each in outlays]
        gains = {
            _("It gives, in all"): [yield_text(yield_of(each.relic.gain, self._situation)) for each in outlays],
            _("It saves on the ways up"): [f"+{each.saved:,}" if each.saved else "" for each in outlays],
        }
        health = self._situation.position.hero.health
        cost_styles = ["bold" if each.can_be_paid_from(health) else "bad" for each in outlays]
        return [
            Row((label, "bold"), _BLANK, list(zip(figures, styles, strict=True)))
            for rows, styles in ((costs, cost_styles), (gains, ["good"] * len(outlays)))
            for label, figures in rows.items()
            if any(figures)
        ]

    def _floor(self, at: int, level: int) -> list[Row]:
        """The cost of its way up, and then its gates."""
        label = _("Floor {level}, cheapest way") if at else _("Floor {level}, after it")
        ways = list(map(_way_figure, (self._ways_now[at], *(each.ways_up[at] for each in self.outlays))))
        heading = _compared((label.format(level=level), "accent"), ways, "plain")
        return [heading, *map(self._gates_row, gates_on(self._situation.floor(level), is_open_to_choice=not at))]

    def _gates_row(self, gates: Gates) -> Row:
        hero = self._situation.position.hero
        costs = [gates.cost_for(each) for each in (hero, *(hero.plus(each.relic.gain) for each in self.outlays))]
        takes_only_a_key = isinstance(gates.tile, Door) and costs[0] is None
        figures = [_("key") if takes_only_a_key else _figure(cost) for cost in costs]
        style = "dim" if gates.need is Need.ASIDE else "plain"
        name = capitalised(counted(gates.tile, gates.number))
        return _compared((f" {_MARKS[gates.need]} {name}", style), figures, style)


def _compared(label: Piece, figures: Sequence[str], style: str) -> Row:
    """The first figure is for the hero as they are now. Those that a relic changes stand out."""
    now, *others = figures
    return Row(label, (now, style), [(each, "good" if now and each != now else style) for each in others])


def _figure(cost: Cost) -> str:
    return "X" if cost is None else f"{-cost:,}"


def _way_figure(way: Passage | None) -> str:
    """Empty if there is no such way."""
    return _figure(way.cost) if way else ""


class RelicChoice(FullScene):
    closing_keys = ("e",)

    def __init__(self, app: Host, state: State, taking: Callable[[Relic], Taking], first: Relic | None = None) -> None:
        super().__init__(app, title_path(_("Relics"), _("Floor {level}").format(level=state.level)))
        self._state = state
        self._table = RelicTable(state)
        self._relics = relics_on(state.position)
        self._takings = [taking(relic) for relic in self._relics]
        # The key that walked into a relic may be held down, or pressed once too often.
        self._deaf_until = app.now + QUIET if first else 0.0
        to_be_had = (index for index, taking in enumerate(self._takings) if callable(taking))
        self._index = self._relics.index(first) if first else next(to_be_had, 0)
        # The first whose gates are listed, in a window that has no room for those of all.
        self._floor = next((at for at, rows in enumerate(self._table.floors) if len(rows) > 1), 0)
        self._shows_all = False
        self._cards: dict[int, Box] = {}

    def keys(self) -> KeyHelp:
        keys = [(_("Left/Right"), _("choose"))] if len(self._relics) > 1 else []
        if callable(self._takings[self._index]):
            keys.append(("Enter", _("take it")))
        return keys if self._shows_all else [*keys, (_("Up/Down"), _("floor"))]

    def back_keys(self) -> KeyHelp:
        return [("?", _("help")), ("Esc", _("not now"))]

    def help(self) -> Scene:
        return Notice(
            self.app,
            _("Relics"),
            _(
                "Each column shows what you would pay in health with that relic. A floor's figure is for the "
                "cheapest way to its stairs, if you force the doors and throw no bomb. X is a monster that you "
                "cannot hurt."
            ),
            _(
                "Under a floor is what each of its monsters would cost. You will fight some of the unmarked ones "
                "too, for the keys and potions behind them."
            ),
            _(
                "These are plain sums for your hero as you are now. They leave out what you will find on the way, "
                "so the choice is still yours to judge. Looking at them is not assistance."
            ),
        )

    def press(self, key: str) -> None:
        if self.app.now < self._deaf_until and (key == "enter" or key in HEADINGS):
            self._deaf_until = self.app.now + QUIET
        elif way := {"tab": 1, "backtab": -1}.get(key, rightward(key)):
            self._index = (self._index + way) % len(self._relics)
        elif way := downward(key):
            self._floor = (self._floor + way) % len(self._table.floors)
        elif key == "enter" and callable(take := self._takings[self._index]):
            self.app.pop()
            take()
        else:
            super().press(key)

    def click(self, click: Click) -> None:
        self._index = next((index for index, box in self._cards.items() if box.holds(*click)), self._index)

    def draw(self, frame: Frame) -> None:
        table = self._table
        picture = TILE_SIZES[-1] if frame.height >= ROWS_FOR_LARGE_PICTURES else SMALL_PICTURE
        head_rows = picture.height + 2
        gap = [Row(_BLANK, _BLANK, [_BLANK] * len(self._relics))] if frame.height >= ROWS_FOR_GAPS else []
        room = Box(2, 1, frame.height - 3, frame.width - 2)
        rows = [*gap, *table.totals, *gap]
        rows += [*self._floor_rows(room.height - head_rows - len(rows) - len(gap) - ROWS_BELOW), *gap]
        page = self._lay_out(room, head_rows + len(rows) + ROWS_BELOW if self._shows_all else room.height)
        self._draw_rule(Column(frame, page._replace(height=head_rows, width=LABELS_WIDTH)))
        for index, box in self._cards.items():
            self._draw_card(frame, box, index, picture)
        for y, row in enumerate(rows, page.y + head_rows):
            self._draw_row(frame, y, page.x, row)
        self._draw_chosen(Column(frame, page._replace(y=page.y + page.height - ROWS_BELOW, height=ROWS_BELOW)))

    def _lay_out(self, room: Box, height: int) -> Box:
        """Places the cards that fit, and returns the page."""
        count = min(len(self._relics), (room.width - LABELS_WIDTH) // NARROWEST_CARD)
        wide = min(WIDEST_CARD, (room.width - LABELS_WIDTH) // count)
        page = room.centred(height, min(room.width, LABELS_WIDTH + max(count, 3) * wide))
        first = window_start(self._index, len(self._relics), count)
        left = page.x + LABELS_WIDTH + 1
        self._cards = {first + at: Box(page.y, left + at * wide, height, wide - 1) for at in range(count)}
        return page

    def _draw_rule(self, column: Column) -> None:
        has_others = len(self._state.position.cells(Relic)) > 1
        rule = _("You can take one. The others then turn to wall.")
        for line in wrapped(rule if has_others else _("This is the only relic on this floor."), column.width - 2):
            column.line(line)
        column.line(_("You have {amount:,} health.").format(amount=self._state.position.hero.health))
        column.y += column.rows_left - 2
        column.line(f" {_MARKS[Need.UNAVOIDABLE]} " + _("cannot be avoided"), "dim")
        column.row([(f" {_MARKS[Need.ON_THE_WAY]} " + _("on the cheapest way"), "dim")], (_("Now"), "plain"))

    def _draw_card(self, frame: Frame, box: Box, index: int, picture: TileSize) -> None:
        relic = self._relics[index]
        is_chosen = index == self._index
        style = "cursor" if is_chosen else "bar"
        frame.put(box.y, box.x, " " * box.width, style)
        name = tile_name(relic)
        frame.put(box.y, box.x, fitted([pointed_at(name, is_chosen), name], box.width), style)
        look = look_for(self.app, picture)
        pixels = portrait(figure_on(self._state.position, relic), look)
        draw_tile(frame, box.y + 1, box.x + (box.width - picture.width) // 2, pixels)
        gain = shortened(gain_text(relic.gain), box.width)
        frame.put(box.y + picture.height + 1, box.x + (box.width - width(gain)) // 2, gain)

    def _floor_rows(self, room: int) -> list[Row]:
        """The chosen floor lists its gates, and so do as many of the others as there is room for."""
        floors = self._table.floors
        self._shows_all = sum(map(len, floors)) <= room
        if self._shows_all:
            return [row for floor in floors for row in floor]
        shown = [floor[:1] for floor in floors]
        heading, *gates = floors[self._floor]
        shown[self._floor] = [heading._replace(label=(heading.label[0], "cursor")), *gates]
        for at in *range(self._floor + 1, len(floors)), *reversed(range(self._floor)):
            if sum(map(len, shown)) + len(floors[at]) - 1 > room:
                break
            shown[at] = floors[at]
        first = window_start(self._floor, len(floors), max(1, room - len(gates)))
        return [row for rows in shown[first:] for row in rows][:room]

    def _draw_row(self, frame: Frame, y: int, left: int, row: Row) -> None:
        Column(frame, Box(y, left, 1, LABELS_WIDTH)).row([row.label], row.now if row.now[0] else None)
        for index, box in self._cards.items():
            text, style = row.figures[index]
            text = shortened(text, box.width)
            # Short figures end just past the middle, so that they stand under their relic.
            frame.right(y, box.x + max(box.width // 2 + 2, (box.width + width(text)) // 2), text, style)

    def _draw_chosen(self, column: Column) -> None:
        relic, reach, *_ways = self._table.outlays[self._index]
        taking = self._takings[self._index]
        meaning = _("{name}: {meaning}").format(name=tile_name(relic), meaning=what_it_does(relic.gain))
        place = _("{number} of {count}").format(number=self._index + 1, count=len(self._relics))
        column.row([(meaning, "bold")], (place, "dim") if len(self._cards) < len(self._relics) else None)
        why_not = taking if isinstance(taking, str) else ""
        column.line(reach_text(self._state.position, reach) or why_not, "route")
        caution = _("No figure counts a bomb, a fallen banner, or a key that you have yet to find.")
        column.line(use_text(relic.gain, self._state.situation) or caution, "dim")
