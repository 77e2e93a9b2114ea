"""What a frame of plain mode says about the floor and the hero: written for a bot, and read back for one."""

import re
from functools import lru_cache

from mota.engine.legend import EMPTY, START
from mota.engine.numbers import COLUMNS, POWERS, Stats
from mota.engine.position import Position, with_tile
from mota.engine.tiles import Staircase
from mota.engine.tower import Tower
from mota.formats.definitions import format_of
from mota.problems import Problem

_LEVEL = re.compile(r"^Level: (\d{1,4})\s*$", re.MULTILINE)
_ROW = re.compile(r"^#.*#(?=\s*$)", re.MULTILINE)

# Each {} is a number.
_KEYS = "You keep {} red keys, {} blue keys, {} green keys"
_HERO = "You have " + ", ".join("{} " + number.word for number in COLUMNS)
_POWERS = "Powers: " + ", ".join(number.word + " {}" for number in POWERS)
_GOLD = "You have {} gold, after {} purchases"
_TOLD = {
    _HERO: [number.word for number in COLUMNS],
    _POWERS: [number.word for number in POWERS],
    _GOLD: ["gold", "bought"],
}
_LINES_IN_FORMAT = {1: [], 2: [_HERO], 3: [_HERO, _POWERS], 4: [_HERO, _POWERS, _GOLD]}
_LIT = "; a bomb is lit"
_UNLIT = "; no bomb is lit"


def map_and_holdings(tower: Tower, position: Position) -> list[str]:
    red, green, blue = position.keys
    lines = [*position.picture(), _KEYS.format(red, blue, green)]
    for line in _LINES_IN_FORMAT[format_of(tower)]:
        lines.append(line.format(*(getattr(position.hero, word) for word in _TOLD[line])))
        if line is _POWERS:
            lines[-1] += _LIT if position.bomb_is_lit else _UNLIT
    return lines


def read_frame(text: str, tower: Tower) -> tuple[int, Position]:
    """The level and the position that a frame shows. Whatever comes before the last frame in the text is skipped."""
    if not (isinstance(text, str) and isinstance(tower, Tower)):
        raise Problem("read_frame takes the text of a frame, and then the Tower that is being played")
    if not (headings := list(_LEVEL.finditer(text))):
        raise Problem("this is not a frame, because it has no line such as 'Level: 1'")
    level = int(headings[-1][1])
    frame = text[headings[-1].end() :]

    red, blue, green = _numbers_on(_KEYS, frame)
    amounts: dict[str, int] = {}
    for line in _LINES_IN_FORMAT[format_of(tower)]:
        amounts.update(zip(_TOLD[line], _numbers_on(line, frame), strict=True))
    hero = Stats(**amounts)

    rows = tuple(_ROW.findall(frame))
    player = next(((row, line.index(START)) for row, line in enumerate(rows) if START in line), None)
    if not player:
        raise Problem("this frame has no map with a P on it")
    position = Position(with_tile(rows, player, EMPTY), player, (red, green, blue), hero, tower.legend, _LIT in frame)
    if 1 <= level <= tower.floors:
        entrance = tower.entrance(level)
        # The P hides any stairs on which the hero stands.
        for under in EMPTY, *tower.legend.symbols(Staircase):
            seen = position._replace(rows=with_tile(rows, player, under), two_way_stairs=entrance.two_way_stairs)
            if seen.follows_from(entrance):
                return level, seen
    raise Problem("this frame does not show level {level} of that tower", level=level)


def _numbers_on(line: str, frame: str) -> list[int]:
    if not (found := _pattern_for(line).search(frame)):
        raise Problem("this frame lacks the line '{form}'", form=line.replace("{}", "N"))
    return list(map(int, found.groups()))


@lru_cache
def _pattern_for(line: str) -> re.Pattern[str]:
    return re.compile("^" + line.replace("{}", r"(\d{1,20})"), re.MULTILINE)
