"""The whole castle on one screen, and one floor at a time. From either, Enter travels."""

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import NamedTuple

from mota.engine.numbers import ALL_NUMBERS, Stats, main_numbers
from mota.engine.position import Cell
from mota.engine.routes import Choice
from mota.engine.rules import State
from mota.engine.tiles import Door, Item, Key, Loot, Monster, Relic, Shop, Stairs, Tile
from mota.engine.walks import Way, route_across
from mota.language import _
from mota.play.overview import FloorLeft, Thing, overview
from mota.play.session import Session
from mota.play.words import briefly, capitalised, keys_counted, numbers_text, tile_name
from mota.ui.board.figures import figure_on
from mota.ui.board.layout import SMALLEST
from mota.ui.board.tiles import sign_of
from mota.ui.castle.book import CastleBook, short_label
from mota.ui.castle.lists import ListScene, floor_as_shown
from mota.ui.kit.column import Column
from mota.ui.kit.dialogs import Notice
from mota.ui.kit.frame import Box, Frame, Piece, length_of
from mota.ui.kit.keys import Click, rightward
from mota.ui.kit.scene import Host, Scene, title_path
from mota.ui.kit.text import fitted, padded, shortened, width
from mota.ui.kit.widgets import KeyHelp, window_start
from mota.ui.tower.book import FLOOR_KEYS, OtherFloors
from mota.ui.tower.choices import entry_of
from mota.ui.tower.view import floor_look, target_at

Travel = Callable[[int, Cell | None], None]  # to a level, or to a cell there

WIDEST_LIST = 110
FEWEST_THINGS = 2  # on show for the chosen floor
LABEL_WIDTH = 5
CHOICE_WIDTH = 24  # its name and its price


class _Row(NamedTuple):
    floor: FloorLeft
    way: Way | None = None  # None for the floor itself. One row stands for all the loot


class _Line(NamedTuple):
    left: Sequence[Piece]
    right: Sequence[Piece] = ()


def _draw_line(column: Column, line: _Line) -> None:
    """If the two sides do not both fit, the left one is cut short."""
    right = list(line.right)
    while length_of(right) > column.width - LABEL_WIDTH:
        right.pop()
    column.frame.pieces(column.y, column.x + column.width - length_of(right), right)
    Column(column.frame, Box(column.y, column.x, 1, column.width - length_of(right))).row(line.left)
    column.y += 1


def floor_note(state: State, level: int) -> str:
    if level == state.level:
        return _("You are on this floor.")
    if route_across(state.situation, level) is None:
        return _("You cannot walk to floor {level} from here.").format(level=level)
    return _("Enter walks to floor {level}, without a fight.").format(level=level)


class Overview(ListScene):
    closing_keys = ("m",)

    def __init__(self, app: Host, session: Session, travel: Travel) -> None:
        floors = overview(session.state.situation, session.trail)
        self._rows = [_Row(floor, way) for floor in floors for way in (None, *floor.loot[:1], *floor.choices)]
        super().__init__(app, _("All floors"), session.tower, len(self._rows))
        self._state = session.state
        self._travel = travel
        self._rows_at: dict[int, int] = {}  # by their row in the window
        self._go_to_floor(session.state.level)

    def keys(self) -> KeyHelp:
        return [(_("Up/Down"), _("choose")), (_("Left/Right"), _("floor")), ("Enter", _("go")), (_("Space"), _("map"))]

    def help(self) -> Scene:
        return Notice(
            self.app,
            _("All floors"),
            _(
                "Each numbered row is a floor. On its left are the monsters, each with the health that it would cost "
                "now, and then the doors. X means that you cannot hurt it. On its right are the shops, the relics, "
                "marked with &, the keys, and what all the items give together."
            ),
            _(
                "The rows under a floor are what you can walk up to there. Enter goes there, and stops before any "
                "fight or purchase."
            ),
            _(
                "A monster in green, marked with !, has become cheap since you passed it. It costs at most half as "
                "much, or it was too strong for you then."
            ),
        )

    @property
    def _row(self) -> _Row:
        return self._rows[self.list.index]

    def _go_to_floor(self, level: int) -> None:
        places = (index for index, row in enumerate(self._rows) if row.floor.level == level)
        self.list.index = next(places, self.list.index)

    def press(self, key: str) -> None:
        if floors_up := rightward(key) or FLOOR_KEYS.get(key):
            self._go_to_floor(self._row.floor.level + floors_up)
        elif key == " ":
            self.app.go(FloorPage(self.app, self._state, self._row.floor.level, self._travel, self._row.way))
        elif key == "x":
            self.app.go(CastleBook(self.app, self._state))
        else:
            super().press(key)

    def click(self, click: Click) -> None:
        if self._rows_at.get(click.y) == self.list.index:
            self.chosen()
        else:
            self.list.index = self._rows_at.get(click.y, self.list.index)

    def chosen(self) -> None:
        floor, way = self._row
        self._travel(floor.level, way.cell if way else None)

    def _plan(self, room: int, wide: int) -> list[tuple[int, _Line]]:
        """The lines on show, each with its row of the list. Every floor has a line, and the chosen one a few more.

        The room that is left goes to floors that are too full for one line, then to things, the cheap ones first.
        """
        chosen = self._row.floor.level
        floors = {index: row.floor for index, row in enumerate(self._rows) if not row.way}
        things = [index for index, row in enumerate(self._rows) if row.way]
        lines_each = (room - len(things)) // len(floors)
        own = [index for index in things if self._rows[index].floor.level == chosen]
        own.sort(key=lambda index: abs(index - self.list.index))
        shown = {*floors, *own[: max(FEWEST_THINGS, room - len(floors) - 1)]}
        spare = room - len(shown)
        lines: dict[int, list[_Line]] = {}
        for index in sorted(floors, key=lambda index: abs(floors[index].level - chosen))[:room]:
            floor = floors[index]
            lines[index] = self._floor_lines(floor, wide, spare > 0 or floor.level == chosen, lines_each)
            spare -= len(lines[index]) - 1
        shown.update(sorted(set(things) - shown, key=self._urgency)[: max(0, spare)])
        plan = [(index, line) for index in sorted(shown) for line in lines.get(index, [_Line([])])]
        first = window_start([index for index, _line in plan].index(self.list.index), len(plan), room)
        return plan[first : first + room]

    def _urgency(self, index: int) -> tuple[bool, bool, int]:
        floor, way = self._rows[index]
        assert way
        is_cheap = floor.things[way.tile].has_become_cheap or isinstance(way.tile, Loot)
        is_dull = isinstance(way.tile, Door) or not way.floor.effect(way.cell).enters
        return not is_cheap, is_dull, abs(index - self.list.index)

    def draw(self, frame: Frame) -> None:
        floor, way = self._row
        box = self.draw_map(frame, self._state, floor.level, way.cell if way else None, WIDEST_LIST)
        holdings = _("You have {things}.").format(things=self._holdings())
        frame.put(box.y - 1, box.x, shortened(holdings, frame.width - box.x - 1), "bold")
        column = Column(frame, box)
        headings = (
            _("Floor  Monsters at their cost now (! newly cheap), and doors"),
            _("Floor  Costs now (! newly cheap), and doors"),
        )
        column.row([(fitted(headings, column.width - width(_("To be had")) - 1), "dim")], (_("To be had"), "dim"))
        self._rows_at = {}
        for index, line in self._plan(column.rows_left, column.width):
            row = self._rows[index]
            self._rows_at[column.y] = index
            if row.way:
                self._draw_thing(column, row.floor, row.way, index == self.list.index)
            else:
                _draw_line(column, line)
        note = _("Enter walks there, and stops before it.")
        if way and isinstance(way.tile, Loot):
            note = _("Enter walks there, and picks it all up.")
        self.draw_note(frame, note if way else floor_note(self._state, floor.level))

    def _holdings(self) -> str:
        position = self._state.position
        numbers = main_numbers(self._state.tower.numbers)
        return _(", ").join([numbers_text(position.hero, numbers), *keys_counted(position.keys)])

    def _floor_lines(self, floor: FloorLeft, wide: int, may_wrap: bool, lines_each: int) -> list[_Line]:
        """If there is room for two `lines_each`, the second keeps the monsters' names. A third is a gap."""
        is_chosen = self._row.floor is floor and not self._row.way
        label = ("►" if is_chosen else " ") + f"{floor.level} ".rjust(LABEL_WIDTH - 1)
        head: list[Piece] = [(label, "cursor" if is_chosen else "bar")]
        head += [(" ", "plain"), (":)", "player")] if floor.level == self._state.level else []
        things = floor.things.values()
        monsters = [thing for thing in things if isinstance(thing.tile, Monster)]
        doors = self._signs(floor, {thing.tile: thing.count_left for thing in things if isinstance(thing.tile, Door)})
        gains = self._signs(floor, _to_be_had(floor))
        if not (monsters or doors or gains):
            doors = [(" " + _("nothing left"), "faint")]
        named, bare = (head + _costs(monsters, has_names) for has_names in (True, False))
        second = _Line([(" " * LABEL_WIDTH, "cursor" if is_chosen else "bar"), *doors], gains)
        forms = [[_Line(named + doors, gains)]]
        if lines_each >= 2:
            forms.append([_Line(named), second])
        forms.append([_Line(bare + doors, gains)])
        if may_wrap:
            forms += [[_Line(named), second], [_Line(bare), second]]
        fitting = (form for form in forms if all(length_of([*left, *right]) < wide for left, right in form))
        gap = [_Line([])] if lines_each >= 3 else []
        return gap + next(fitting, forms[-1])

    def _signs(self, floor: FloorLeft, amounts: dict[Tile, int]) -> list[Piece]:
        look = floor_look(self.app, SMALLEST, self._state.tower, floor.level)
        pieces: list[Piece] = []
        for tile, amount in amounts.items():
            pieces += [(" ", "plain"), sign_of(figure_on(floor.position, tile), look), (str(amount or ""), "plain")]
        return pieces

    def _draw_thing(self, column: Column, floor: FloorLeft, way: Way, is_chosen: bool) -> None:
        margin: Piece = ("► " if is_chosen else "").rjust(LABEL_WIDTH + 3), "accent"
        if isinstance(way.tile, Loot):
            text = _("To pick up: {loot}").format(loot=briefly([each.tile for each in floor.loot]))
            column.row([margin, (text, "bar" if is_chosen else "route")])
            return
        thing = floor.things[way.tile]
        entry = entry_of(way.beside, Choice(way.cell))
        can_pay = way.floor.lit(False).effect(way.cell).enters
        name = shortened(capitalised(tile_name(way.tile)), CHOICE_WIDTH - width(entry.price) - 1)
        choice = padded(name, CHOICE_WIDTH - width(entry.price)) + entry.price
        was = " " + _("(was {cost:,})").format(cost=thing.was) if thing.was else ""
        was = "!" * thing.has_become_cheap + was
        forms = entry.beyond if any(entry.beyond) or isinstance(way.tile, Stairs) else [_("nothing new")]
        beyond = fitted(forms, column.width - width(margin[0] + choice + was + "  » "))
        style = "good" if thing.has_become_cheap else "plain" if can_pay else "dim"
        pieces: list[Piece] = [(choice, "bar" if is_chosen else style), (was, "good" if style == "good" else "dim")]
        column.row([margin, *pieces, (f"  » {beyond}" if beyond else "", "dim")])


def _to_be_had(floor: FloorLeft) -> dict[Tile, int]:
    """Shops and relics, the keys counted, and what the items give in all."""
    amounts: dict[Tile, int] = {tile: 0 for tile in floor.things if isinstance(tile, Shop | Relic)}
    amounts |= {tile: thing.count_left for tile, thing in floor.things.items() if isinstance(tile, Key)}
    items = [thing for thing in floor.things.values() if isinstance(thing.tile, Item)]
    for number in ALL_NUMBERS:
        if total := sum(thing.tile.gain.of(number) * thing.count_left for thing in items):
            word = short_label(number).lower()
            amounts[Item(word, "", Stats(**{number.word: total}))] = total
    return amounts


def _costs(monsters: list[Thing], has_names: bool) -> list[Piece]:
    """Without their names, those that cannot be hurt are counted together."""
    immune = [thing for thing in monsters if thing.cost is None]
    if immune and not has_names:
        immune = [immune[0]._replace(count_left=sum(thing.count_left for thing in immune))]
    pieces: list[Piece] = []
    for thing in *sorted((each for each in monsters if each.cost is not None), key=attrgetter("cost")), *immune:
        cost = "X" if thing.cost is None else f"-{thing.cost}" if thing.cost else "0"
        style = "good" if thing.has_become_cheap else "bold" if thing.can_be_beaten else "bad"
        pieces += [
            (f" {tile_name(thing.tile)} " if has_names else " ", "plain"),
            (cost + "!" * thing.has_become_cheap, style),
            (f" x{thing.count_left} " if thing.count_left > 1 else " ", "dim"),
        ]
    return pieces


class FloorPage(OtherFloors):
    closing_keys = (" ",)

    def __init__(self, app: Host, state: State, level: int, travel: Travel, way: Way | None = None) -> None:
        """The end of `way` is marked, and Enter goes there."""
        super().__init__(app, state, level)
        self._way = way
        self._travel = travel

    def title(self) -> str:
        return title_path(_("All floors"), _("Floor {level}").format(level=self._shown.level))

    def keys(self) -> KeyHelp:
        floor, *others = super().keys()
        return [floor, ("Enter", _("go")), *others]

    @property
    def _marked(self) -> Cell | None:
        return self._way.cell if self._way and self._way.level == self._shown.level else None

    def press(self, key: str) -> None:
        if key == "enter":
            self._travel(self._shown.level, self._marked)
        elif key == "x":
            self.app.go(CastleBook(self.app, self._state))
        else:
            super().press(key)

    def draw(self, frame: Frame) -> None:
        level = self._shown.level
        note = _("Enter walks to the mark.") if self._marked else floor_note(self._state, level)
        self._draw_floor(frame, floor_as_shown(self._state, level), target_at(self._marked), note)
