"""A tower file as the editor holds it: its lines, valid or not. An edit rewrites only the lines that it is about."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from mota.engine.legend import EMPTY, Legend
from mota.engine.numbers import NUMBERS, Stats
from mota.engine.position import Cell, Rows
from mota.engine.quest import MAX_NUMBER
from mota.engine.tiles import OwnTile
from mota.engine.tower import MAX_COLUMNS, MAX_FLOORS, MAX_ROWS, MapRow, Quest, Tower
from mota.formats.definitions import KINDS, read_definition
from mota.formats.drawn_maps import as_drawn, map_span
from mota.formats.tower_lines import Line, is_separator, sections, whole_number
from mota.formats.towers import LABELS, parse_tower, setting_on
from mota.problems import N_, Problem

SEPARATOR = "---"
_OVERSIZE = 2  # a map that is under this many times the limits is opened, so that it can be cut down to size
_NUMBER = re.compile(r"(?<![\w.#])\d{1,9}(,\d{3}(?![\d,]))?(?![\w.])")
_REMARK = re.compile(r"(\s[#＃]|\s[;；](?!\s*\d)|//).*")  # a ; before a digit may stand between weights
_SIGN = re.compile(r"[=＝]")


@dataclass(frozen=True)
class Sheet:
    """One map, and where it stands in the file."""

    drawn: list[MapRow]
    is_ragged: bool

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
    lines: tuple[str, ...]

    @cached_property
    def text(self) -> str:
        return "\n".join(self.lines)

    @cached_property
    def tower(self) -> Tower | Problem:
        try:
            return parse_tower(self.text)
        except Problem as problem:
            return problem

    @cached_property
    def _maps(self) -> list[tuple[list[Line], range]]:
        return [(section, span) for section in sections(self.text) if (span := map_span(section))]

    @cached_property
    def sheets(self) -> list[Sheet]:
        return [Sheet(*as_drawn(section, span)) for section, span in self._maps]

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
    def settings(self) -> dict[int, Setting]:
        """The settings that can be read, by the index of their line."""
        found = {}
        for index in self.text_lines:
            with suppress(Problem):
                if setting := setting_on(Line(index + 1, self.lines[index])):
                    found[index] = Setting(*setting)
        return found

    @cached_property
    def sketch(self) -> Tower:
        """As much of the tower as can be read. It is for drawing: its maps may have any fault."""
        own: dict[str, OwnTile] = {}
        for index, (key, value) in self.settings.items():
            if key.startswith(KINDS):
                with suppress(Problem):
                    own[key[-1]] = read_definition(key, Line(index + 1, value)).tile
        numbers = {key: whole_number(value) for key, value in self.settings.values()}
        hero = Stats(**{number.word: min(MAX_NUMBER, numbers.get(number.word) or 0) for number in NUMBERS})
        maps = tuple(sheet.rows for sheet in self.sheets)
        kind = Quest if "health" in numbers else Tower
        return kind(maps, len(maps), hero=hero, legend=Legend(own.values(), numbers.get("force")))

    def line_of(self, symbol: str) -> int | None:
        """The index of the line that defines that tile."""
        keys = [f"{kind} {symbol}" for kind in KINDS]
        return next((index for index, setting in self.settings.items() if setting.key in keys), None)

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
        if index not in self.settings or self.settings[index].key in LABELS:
            return []
        text = self.lines[index]
        sign = _SIGN.search(text)
        return list(_NUMBER.finditer(_REMARK.sub("", text), sign.end() if sign else 0))

    def first_difference(self, other: "Draft") -> int:
        """The index of the first line in which the two differ."""
        pairs = enumerate(zip(self.lines, other.lines, strict=False))
        return next((index for index, (own, its) in pairs if own != its), min(len(self.lines), len(other.lines)))

    def _spliced(self, lines: range, new: Sequence[str]) -> "Draft":
        return Draft((*self.lines[: lines.start], *new, *self.lines[lines.stop :]))

    def with_line(self, index: int, text: str) -> "Draft":
        """An empty text removes the line."""
        return self._spliced(range(index, index + 1), [text] if text else [])

    def with_number(self, number: re.Match[str], index: int, value: int) -> "Draft":
        text = self.lines[index]
        return self.with_line(index, f"{text[: number.start()]}{value}{text[number.end() :]}")

    def with_setting(self, key: str, value: int) -> "Draft":
        """The rest of its line stays as it is. The file must have that setting."""
        draft = self
        for index in [index for index, setting in self.settings.items() if setting.key == key]:
            numbers = draft.numbers_on(index)
            draft = (
                draft.with_number(numbers[0], index, value) if numbers else draft.with_line(index, f"{key} = {value}")
            )
        return draft

    def with_new_line(self, text: str) -> "Draft":
        """It goes after the last setting of its kind, or else the last of all, or else just above the first map."""
        alike = [index for index, (key, _) in self.settings.items() if text.lower().startswith(key.partition(" ")[0])]
        first_map = self.sheets[0].lines.start if self.sheets else 0
        index = max(alike or self.settings) + 1 if self.settings else first_map
        return self._spliced(range(index, index), [text])

    def with_rows(self, level: int, rows: Rows) -> "Draft":
        """A row that is the same keeps its line. The others take the map's indent, and its character for floor."""
        sheet = self.sheets[level - 1]
        texts = [self.lines[row.line - 1] for row in sheet.drawn]
        known = {} if sheet.is_ragged else dict(zip(sheet.rows, texts, strict=True))
        indent = " " * sheet.drawn[0].indent
        floor = "." if any("." in text for text in texts) else EMPTY
        return self._spliced(sheet.lines, [known.get(row) or indent + row.replace(EMPTY, floor) for row in rows])

    def with_floor(self, above: int, rows: Rows) -> "Draft":
        """A new map, which follows that level's and any text under it."""
        end = self.sheets[above - 1].lines.stop if self.sheets else 0
        while end < len(self.lines) and not is_separator(self.lines[end]):
            end += 1
        while end and not self.lines[end - 1].strip():
            end -= 1
        return self._spliced(range(end, end), [SEPARATOR, *rows] if self.sheets else rows)._counting_floors_as(self)

    def without_floor(self, level: int) -> "Draft":
        """Its map goes, with one separator. Any text around it stays."""
        if len(self.sheets) == 1:
            raise Problem(N_("a tower needs at least one floor"))
        lines = self.sheets[level - 1].lines
        after_it = range(lines.stop, len(self.lines))
        nearest = after_it if level == 1 else reversed(range(lines.start))
        separator = next(index for index in nearest if is_separator(self.lines[index]))
        kept = (line for index, line in enumerate(self.lines) if index not in lines and index != separator)
        return Draft(tuple(kept))._counting_floors_as(self)

    def _counting_floors_as(self, before: "Draft") -> "Draft":
        """A setting 'floors' that was the number of maps stays so."""
        was_in_step = Setting("floors", str(len(before.sheets))) in before.settings.values()
        return self.with_setting("floors", len(self.sheets)) if was_in_step else self
