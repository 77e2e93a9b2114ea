"""Finds the map among the lines of a section, and reads it as it was drawn."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from mota.engine.legend import CONTEST, EMPTY, START, WALL, Legend
from mota.engine.position import Cell, Rows
from mota.engine.routes import beside
from mota.engine.tiles import Stairs, StairsDown
from mota.engine.tower import GAP_IN_THE_WALL, MAX_COLUMNS, MAX_ROWS, MapRow, checked_map
from mota.formats.tower_lines import Line
from mota.problems import Problem

_OTHER_SPELLINGS = str.maketrans({START.lower(): START, ".": EMPTY})
_NARROWEST = 3
TILES = CONTEST.symbols() + START
_OTHER_THAN_TILES = re.compile(f"[^{re.escape(TILES)}.p]")


def map_span(section: Sequence[Line], goes_down: bool = False) -> range:
    """From the first to the last row of wall. Rows with a gap count too, so that the gap gets its error."""
    texts = [line.plain.strip() for line in section]
    for box in _boxed_comments(section, texts, START + StairsDown.symbol if goes_down else START):
        texts[box] = [""] * len(texts[box])
    solid = [index for index, text in enumerate(texts) if _is_solid(text)]
    widths = {len(texts[index]) for index in solid}
    rows = solid + [index for index, text in enumerate(texts) if _is_row(text, widths)]
    return range(min(rows), max(rows) + 1) if rows else range(0)


def _is_solid(text: str) -> bool:
    return len(text) >= _NARROWEST and not text.strip(WALL)


def _boxed_comments(section: Sequence[Line], texts: list[str], ways_in: str) -> list[slice]:
    """Of several boxes of #, the one most like a map is the map. Any other that has words in it is a comment."""

    def likeness_to_a_map(box: slice) -> tuple[bool, int]:
        text = "".join(texts[box])
        is_complete = Stairs.symbol in text and any(symbol in text for symbol in ways_in)
        return is_complete, -sum(map(str.isalpha, _OTHER_THAN_TILES.findall(text)))

    boxes = sorted(_boxes(section, texts), key=likeness_to_a_map)[:-1]
    return [box for box in boxes if not likeness_to_a_map(box)[0] and _OTHER_THAN_TILES.search("".join(texts[box]))]


def _boxes(section: Sequence[Line], texts: list[str]) -> Iterator[slice]:
    """Each goes from one solid wall to another, with no blank line between, and no line that lacks its #."""
    walls: list[list[int]] = [[]]  # for each unbroken stretch of such lines
    for index, text in enumerate(texts):
        if not text.startswith(WALL) or section[index].number != section[index - 1].number + 1:
            walls.append([])
        if _is_solid(text):
            walls[-1].append(index)
    return (slice(solid[0], solid[-1] + 1) for solid in walls if len(solid) > 1)


def _is_row(text: str, widths: set[int]) -> bool:
    is_walled = len(text) >= _NARROWEST and text[0] == text[-1] == WALL
    if text.strip(TILES):
        is_wall_with_one_slip = text.count(WALL) >= len(text) - 1
        return is_walled and len(text) in widths and is_wall_with_one_slip
    return is_walled or (WALL in text and len(text) in widths)


def read_map(section: Sequence[Line], span: range, legend: Legend, level: int) -> Rows:
    """Rows of one width are a rectangle, however they are indented. Any others keep their columns."""
    rows = _unindented(section[span.start : span.stop])
    try:
        return checked_map(rows, legend, level)
    except Problem as problem:
        if len(rows) > MAX_ROWS or any(len(row.tiles) > MAX_COLUMNS for row in rows):
            raise
        as_rectangle = problem
    outline, gaps = _as_outline(section, span)
    if gaps:
        _, alike = Counter(len(row.tiles) for row in rows).most_common(1)[0]
        meant_as_rectangle = alike >= len(rows) - 1
        row, col = gaps[0]
        raise as_rectangle if meant_as_rectangle else outline[row].problem(GAP_IN_THE_WALL, col)
    return checked_map(outline, legend, level)


def as_drawn(section: Sequence[Line], span: range) -> list[MapRow]:
    """Its rows, whatever is wrong with them. A ragged outline is filled with wall."""
    rows = _unindented(section[span.start : span.stop])
    if len({len(row.tiles) for row in rows}) > 1 or gaps_in_the_wall([row.tiles for row in rows]):
        outline, gaps = _as_outline(section, span)
        if not gaps:
            return outline
    return rows


def gaps_in_the_wall(rows: Sequence[str]) -> int:
    edges = rows[0] + rows[-1] + "".join(row[0] + row[-1] for row in rows[1:-1])
    return len(edges) - edges.count(WALL)


def _unindented(lines: Sequence[Line]) -> list[MapRow]:
    width = max(len(line.plain.strip()) for line in (lines[0], lines[-1]))
    rows = []
    for line in lines:
        tiles = line.plain.strip().translate(_OTHER_SPELLINGS)
        indent = len(line.plain) - len(line.plain.lstrip())
        # Stripping must not turn a gap in a side wall into a short row.
        if not tiles.startswith(WALL):
            gap = min(indent, max(0, width - len(tiles)))
            tiles = EMPTY * gap + tiles
            indent -= gap
        rows.append(MapRow(tiles if tiles.endswith(WALL) else tiles.ljust(width), line.number, indent))
    return rows


def _as_outline(section: Sequence[Line], span: range) -> tuple[list[MapRow], list[Cell]]:
    """The map read as a ragged outline, and the gaps in that. If it has none, all that lies outside becomes wall."""
    rows = _in_columns(_with_caps(section, span))
    inside = _inside(rows)
    gaps = sorted(cell for cell in inside if _is_on_the_outline(rows, cell))
    return (rows if gaps else _walled_in(rows, inside)), gaps


def _with_caps(section: Sequence[Line], span: range) -> Sequence[Line]:
    """A ragged outline may begin and end with a piece of wall too short to pass for a row."""

    def is_cap(index: int) -> bool:
        return 0 <= index < len(section) and not section[index].plain.strip().strip(WALL)

    first = span.start - 1 if is_cap(span.start - 1) else span.start
    end = span.stop + 1 if is_cap(span.stop) else span.stop
    return section[first:end]


def _in_columns(lines: Sequence[Line]) -> list[MapRow]:
    """Without the indentation that all of them share."""
    texts = [line.plain.rstrip().expandtabs() for line in lines]
    indent = min(len(text) - len(text.lstrip()) for text in texts)
    end = indent + 2 * MAX_COLUMNS  # a row that is cut there is still too wide, but quick to refuse
    return [
        MapRow(text[indent:end].translate(_OTHER_SPELLINGS), line.number, indent)
        for line, text in zip(lines, texts, strict=True)
    ]


def _is_on_the_outline(rows: Sequence[MapRow], cell: Cell) -> bool:
    row, col = cell
    return row in (0, len(rows) - 1) or not 0 < col < len(rows[row].tiles) - 1


def _inside(rows: Sequence[MapRow]) -> set[Cell]:
    """Whatever is neither wall nor blank, and the blanks that it touches, as far as the outline."""
    tiles = {(row, col): tile for row, line in enumerate(rows) for col, tile in enumerate(line.tiles)}
    found = [cell for cell, tile in tiles.items() if tile not in (WALL, EMPTY)]
    inside = set(found)
    for cell in found:
        if not _is_on_the_outline(rows, cell):
            new = [near for near in beside(cell) if near not in inside and tiles.get(near) != WALL]
            found += new
            inside.update(new)
    return inside


def _walled_in(rows: Sequence[MapRow], inside: set[Cell]) -> list[MapRow]:
    columns = range(max(len(line.tiles) for line in rows))
    return [
        line._replace(tiles="".join(line.tiles[col] if (row, col) in inside else WALL for col in columns))
        for row, line in enumerate(rows)
    ]
