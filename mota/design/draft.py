"""A tower file as the editor holds it: its lines, valid or not. An edit rewrites only the lines that it is about."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice, zip_longest
from typing import NamedTuple

from mota.coach.playthrough import winning_steps
from mota.design.drawing import with_way_in
from mota.engine.fights import Trait
from mota.engine.legend import EMPTY, START, Legend
from mota.engine.numbers import NUMBERS, Stats
from mota.engine.position import Cell, Rows
from mota.engine.quest import MAX_NUMBER
from mota.engine.tiles import OwnTile, StairsDown
from mota.engine.tower import MAX_COLUMNS, MAX_FLOORS, MAX_ROWS, MapRow, Quest, Tower
from mota.files import split_lines
from mota.formats.definitions import KINDS, read_definition, with_traits_joined
from mota.formats.drawn_maps import as_drawn
from mota.formats.runs import Run
from mota.formats.tower_lines import Line, is_separator, plain, whole_number
from mota.formats.towers import mapped_sections, numbers_set_on, parse_tower, route_lines, setting_on
from mota.problems import N_, Problem

SEPARATOR = "---"
_OVERSIZE = 2  # a map that is under this many times the limits is opened, so that it can be cut down to size
_MOST_NUMBERS = 40  # that are tried on one line
_DIGITS = re.compile(r"\d+")
_WITH_THOUSANDS = re.compile(r"\d+[,，]\d{3}")
_LINE_END = re.compile(r"\r\n|\r|\n")


@dataclass(frozen=True)
class Sheet:
    """One map, and where it stands in the file."""

    drawn: list[MapRow]

    @cached_property
    def rows(self) -> Rows:
        """They all have one width. A short row ends in floor, which shows as a gap in the wall."""
        width = max(len(row.tiles) for row in self.drawn)
        return tuple(row.tiles.ljust(width) for row in self.drawn)

    @property
    def lines(self) -> range:
        """The indices of its lines in the file, which count from 0."""
        return range(self.drawn[0].line - 1, self.drawn[-1].line)


class Setting(NamedTuple):
    key: str
    value: str


@dataclass(frozen=True)
class Draft:
    text: str  # with its line ends as they are in the file

    @cached_property
    def lines(self) -> list[str]:
        return split_lines(self.text)

    @cached_property
    def tower(self) -> Tower | Problem:
        try:
            return parse_tower(self.text)
        except Problem as problem:
            return problem

    @cached_property
    def _sections(self) -> list[tuple[list[Line], range]]:
        return mapped_sections(self.text)

    @property
    def _maps(self) -> list[tuple[list[Line], range]]:
        return [(section, span) for section, span in self._sections if span]

    @cached_property
    def sheets(self) -> list[Sheet]:
        return [Sheet(as_drawn(section, span)) for section, span in self._maps]

    def check_size(self) -> None:
        for count, (section, span) in enumerate(self._maps, 1):
            widest = max(len(line.plain.strip()) for line in section[span.start : span.stop])
            if len(span) >= _OVERSIZE * MAX_ROWS or widest >= _OVERSIZE * MAX_COLUMNS or count > MAX_FLOORS:
                template = N_("too large to edit; the limits are {maps:,} maps of {rows} rows and {columns} columns")
                raise Problem(template, section[span.start].number, maps=MAX_FLOORS, rows=MAX_ROWS, columns=MAX_COLUMNS)

    @cached_property
    def text_lines(self) -> list[int]:
        """The indices of all but the rows of the maps, and blank lines."""
        in_maps = {index for sheet in self.sheets for index in sheet.lines}
        return [index for index, line in enumerate(self.lines) if line.strip() and index not in in_maps]

    @cached_property
    def statements(self) -> dict[int, Line]:
        """The text lines by their index. One that only holds the traits of the monster above is part of that one."""
        parts = (part for section, span in self._sections for part in (section[: span.start], section[span.stop :]))
        return {line.number - 1: line for part in parts for line in with_traits_joined(part)}

    @cached_property
    def settings(self) -> dict[int, Setting]:
        """The settings that can be read, by the index of their line."""
        found = {}
        for index, line in self.statements.items():
            with suppress(Problem):
                if setting := setting_on(line):
                    found[index] = Setting(*setting)
        return found

    @cached_property
    def sketch(self) -> Tower:
        """As much of the tower as can be read. It is for drawing: its maps may have any fault."""
        numbers = {key: whole_number(value) for key, value in self.settings.values()}
        goes_down = "stairs" in numbers
        rise = (numbers.get("rise") or 0) if goes_down else None
        own: dict[str, OwnTile] = {}
        for index, (key, value) in self.settings.items():
            if key.startswith(KINDS):
                with suppress(Problem):
                    own[key[-1]] = read_definition(key, Line(index + 1, value), rise).tile
        hero = Stats(**{number.word: min(MAX_NUMBER, numbers.get(number.word) or 0) for number in NUMBERS})
        maps = tuple(sheet.rows for sheet in self.sheets)
        kind = Quest if "health" in numbers else Tower
        return kind(maps, len(maps), hero=hero, legend=Legend(own.values(), numbers.get("force"), goes_down))

    def line_of(self, symbol: str) -> int | None:
        """The index of the line that defines that tile, or of the first that has that setting."""
        return min(self._lines_setting(symbol, *(f"{kind} {symbol}" for kind in KINDS)), default=None)

    def _lines_setting(self, *keys: str) -> list[int]:
        return [index for index, setting in self.settings.items() if setting.key in keys]

    def first_level_like(self, level: int) -> int:
        """The first level that has the same map, since a tower goes through its maps in turn."""
        return (level - 1) % len(self.sheets) + 1

    def place_of(self, problem: Problem) -> tuple[int, Cell] | None:
        """The level and the cell, if the problem is on a map."""
        for level, sheet in enumerate(self.sheets, 1):
            for row, drawn in enumerate(sheet.drawn):
                if drawn.line == problem.line:
                    return level, (row, max(0, min(problem.column - 1 - drawn.indent, len(sheet.rows[0]) - 1)))
        return None

    def numbers_on(self, index: int) -> list[re.Match[str]]:
        """The numbers in the value of the setting on that line, if it has one."""
        return _numbers_in(self.lines[index]) if index in self.settings else []

    def first_difference(self, other: "Draft") -> int:
        """The index of the first line in which the two differ. It is 0 if they differ only in how their lines end."""
        pairs = enumerate(zip_longest(self.lines, other.lines))
        return next((index for index, (own, its) in pairs if own != its), 0)

    def _with_lines(self, changes: Mapping[int, Sequence[str]]) -> "Draft":
        """Each line of those indices gives way to its new lines, which end as it did. The others keep their ends."""
        ends = _LINE_END.findall(self.text)
        ends.append(ends[-1] if ends else "\n")
        ended = [(text, end) for index, end in enumerate(ends) for text in changes.get(index, [self.lines[index]])]
        return Draft("".join([part for line in ended for part in line][:-1]))

    def _inserted(self, index: int, new: Sequence[str]) -> "Draft":
        """The new lines come before that one, or at the end."""
        if index:
            return self._with_lines({index - 1: [self.lines[index - 1], *new]})
        return self._with_lines({0: [*new, self.lines[0]]})

    def with_line(self, index: int, text: str) -> "Draft":
        """An empty text removes the line."""
        return self._with_lines({index: [text] if text else []})

    def with_number(self, number: re.Match[str], index: int, value: int) -> "Draft":
        text = self.lines[index]
        return self.with_line(index, f"{text[: number.start()]}{value}{text[number.end() :]}")

    def with_setting(self, key: str, value: int) -> "Draft":
        """The rest of its line stays as it is. The file must have that setting."""
        draft = self
        for index in self._lines_setting(key):
            if numbers := draft.numbers_on(index):
                draft = draft.with_number(numbers[0], index, value)
            else:
                draft = draft.with_line(index, f"{key} = {value}")
        return draft

    def with_new_line(self, text: str) -> "Draft":
        """It goes after the last setting of its kind, or else the last of all, or else just above the first map."""
        alike = [index for index, (key, _) in self.settings.items() if text.lower().startswith(key.partition(" ")[0])]
        first_map = self.sheets[0].lines.start if self.sheets else 0
        index = max(alike or self.settings) + 1 if self.settings else first_map
        drafts = (self._inserted(at, [text]) for at in range(index, min(index + len(Trait), len(self.lines)) + 1))
        # Straight after a monster's line, it would cut off any traits that were wrapped onto the next.
        keeping = (each for each in drafts if {*self.settings.values()} <= {*each.settings.values()})
        return next(keeping, self._inserted(index, [text]))

    def with_route(self, route: str) -> "Draft":
        """It takes the place of any that the file has."""
        draft = self._with_lines(dict.fromkeys(self._lines_setting("route"), ()))
        first, *others = route_lines(route)
        draft = draft.with_new_line(first)
        return draft._inserted(draft._lines_setting("route")[0] + 1, others)

    @property
    def route_health(self) -> int:
        """The finish of the file's route, or 0 if it has none that wins."""
        tower = self.tower
        if isinstance(tower, Problem) or not winning_steps(tower, tower.route):
            return 0
        return Run(tower, 0, tower.route).last_state().final_health

    def way_in(self, level: int) -> str:
        """The character at which the hero arrives there."""
        return StairsDown.symbol if level > 1 and self.sketch.legend.goes_down else START

    def with_ways_in(self) -> "Draft":
        """Each floor gets the right one of P and <, after a change to the floors or to the kind of tower."""
        draft = self
        for level, sheet in enumerate(self.sheets, 1):
            if (rows := with_way_in(sheet.rows, self.way_in(level))) != sheet.rows:
                draft = draft.with_rows(level, rows)
        return draft

    def with_rows(self, level: int, rows: Rows) -> "Draft":
        """Only the tiles that differ are rewritten, unless an uneven outline could not hold the change."""
        sheet = self.sheets[level - 1]
        floor = "." if any("." in self.lines[row.line - 1] for row in sheet.drawn) else EMPTY
        indent = " " * min(row.indent for row in sheet.drawn)
        changes = {}
        rectangle = {}
        for drawn, old, new in zip(sheet.drawn, sheet.rows, _successors(sheet.rows, rows), strict=True):
            index = drawn.line - 1
            rectangle[index] = [indent + row.replace(EMPTY, floor) for row in new]
            changes[index] = [_redrawn(self.lines[index], drawn.indent, old, row, floor) for row in new]
        draft = self._with_lines(changes)
        is_as_drawn = [each.rows for each in draft.sheets[level - 1 : level]] == [rows]
        return draft if is_as_drawn else self._with_lines(rectangle)

    def with_floor(self, above: int, rows: Rows) -> "Draft":
        """A new map, which follows that level's and any text under it."""
        end = self.sheets[above - 1].lines.stop if self.sheets else 0
        while end < len(self.lines) and not is_separator(self.lines[end]):
            end += 1
        while end and not self.lines[end - 1].strip():
            end -= 1
        return self._inserted(end, [SEPARATOR, *rows] if self.sheets else rows)._counting_floors_as(self).with_ways_in()

    def without_floor(self, level: int) -> "Draft":
        """Its map goes, with one separator. Any text around it stays."""
        if len(self.sheets) == 1:
            raise Problem(N_("a tower needs at least one floor"))
        lines = self.sheets[level - 1].lines
        after_it = range(lines.stop, len(self.lines))
        nearest = after_it if level == 1 else reversed(range(lines.start))
        separator = next(index for index in nearest if is_separator(self.lines[index]))
        return self._with_lines(dict.fromkeys([*lines, separator], ()))._counting_floors_as(self).with_ways_in()

    def _counting_floors_as(self, before: "Draft") -> "Draft":
        """A setting 'floors' that was the number of maps stays so."""
        was_in_step = Setting("floors", str(len(before.sheets))) in before.settings.values()
        return self.with_setting("floors", len(self.sheets)) if was_in_step else self


@lru_cache(maxsize=8)
def _numbers_in(text: str) -> list[re.Match[str]]:
    """Digits are one of the line's numbers if changing them changes that number as it is read, and no other."""
    read = numbers_set_on(Line(0, text))
    found: list[re.Match[str]] = []

    def is_read(number: re.Match[str]) -> bool:
        if (value := whole_number(plain(number[0]))) is None:
            return False
        other = value ^ 1  # with as many digits
        changed = numbers_set_on(Line(0, f"{text[: number.start()]}{other}{text[number.end() :]}"))
        return [pair for pair in zip_longest(read, changed) if pair[0] != pair[1]] == [(value, other)]

    for digits in islice(_DIGITS.finditer(text), _MOST_NUMBERS):
        if not found or digits.start() >= found[-1].end():
            forms = filter(None, (_WITH_THOUSANDS.match(text, digits.start()), digits))
            found += islice(filter(is_read, forms), 1)
    return found


def _successors(old: Rows, new: Rows) -> list[Rows]:
    """For each old row, the rows that take its place: itself, a changed one, none, or several."""
    shorter = min(len(old), len(new))
    same_start = next((at for at in range(shorter) if old[at] != new[at]), shorter)
    same_end = next((at for at in range(shorter - same_start) if old[~at] != new[~at]), shorter - same_start)
    cut = shorter - same_end  # where rows come or go
    if len(new) <= len(old):
        return [*zip(new[:cut]), *[()] * (len(old) - len(new)), *zip(new[cut:])]
    first = max(0, cut - 1)
    last = first + len(new) - len(old) + 1
    return [*zip(new[:first]), new[first:last], *zip(new[last:])]


def _redrawn(text: str, indent: int, old: str, new: str, floor: str) -> str:
    """The line of the row `old`, made to show the row `new`. Its other characters stay as they were typed."""
    if len(new) != len(old):
        return text[:indent] + new.replace(EMPTY, floor) + text[len(text.rstrip()) :]
    for col, (was, tile) in enumerate(zip(old, new, strict=True), indent):
        if tile != was:
            text = text[:col].ljust(col) + tile.replace(EMPTY, floor) + text[col + 1 :]
    return text
