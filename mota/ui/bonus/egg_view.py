"""An egg battle as it is shown: its field, and the log beside it."""

from collections import defaultdict
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from mota.bonus.eggs.rounds import Egg, Moment
from mota.language import _
from mota.ui.board.layout import TileSize
from mota.ui.board.looks import Look
from mota.ui.board.pictures import BLACK, WHITE, Tint, write
from mota.ui.board.view import draw_tile
from mota.ui.bonus.film import Tile, in_characters, in_pixels, is_one_row, tile_of
from mota.ui.kit.column import Column
from mota.ui.kit.frame import Frame, Ink, Piece
from mota.ui.kit.theme import FLOOR_COLOUR, STYLES

_ONE_ROW = TileSize(4, 1)
_GROUNDS = FLOOR_COLOUR, 234  # chequered, so that steps can be counted
_HOME_GROUNDS = 237, 238


class Shell(NamedTuple):
    tint: Tint
    ink: int  # that reads on the tint
    outline: str  # the style of a large egg in characters
    block: str  # and of one in a single row


# Light against dark, which needs no sense of hue.
OURS = Shell((180, 230, 231), BLACK, "floor steel", "label")
THEIRS = Shell((54, 97, 141), WHITE, "floor pink", "violet block")
_STRUCK = Shell((166, 214, 220), BLACK, "gold block", "gold block")
_MIXED = Shell((23, 37, 80), BLACK, "floor route", "teal block")


def shell_of(egg: Egg) -> Shell:
    return OURS if egg.ours else THEIRS


def cell_size(look: Look) -> TileSize:
    return _ONE_ROW if is_one_row(look) else look.size


class Window(NamedTuple):
    """The part of the field on show, and where."""

    xs: range
    ys: range
    top: int
    left: int
    look: Look
    home: Collection[tuple[int, int]] = ()

    def shows(self, x: int, y: int) -> bool:
        return x in self.xs and y in self.ys

    def corner(self, x: int, y: int) -> tuple[int, int]:
        """The row and column of the window at which a cell begins."""
        width, height = cell_size(self.look)
        return self.top + (y - self.ys.start) * height, self.left + (x - self.xs.start) * width

    def ground(self, x: int, y: int) -> int:
        return (_HOME_GROUNDS if (x, y) in self.home else _GROUNDS)[(x + y) % 2]

    def ink(self, x: int, y: int, style: str) -> Ink:
        """One of the floor's styles, on that cell's own ground."""
        return (STYLES[style].rich[0], self.ground(x, y)) if self.look.pixels else style

    def mark(self, frame: Frame, x: int, y: int, text: str, style: str, below: bool = False) -> None:
        """Writes in the middle of a cell, or on its last row."""
        if self.shows(x, y):
            width, height = cell_size(self.look)
            top, left = self.corner(x, y)
            row = height - 1 if below else (height - 1) // 2
            frame.put(top + row, left + (width - len(text)) // 2, text, self.ink(x, y, style))

    def bracket(self, frame: Frame, egg: Egg, brackets: str, style: str) -> None:
        """Beside the egg's narrow end."""
        top, left = self.corner(egg.x, egg.y)
        frame.put(top, left, brackets[0], style)
        frame.put(top, left + self.look.size.width - 1, brackets[1], style)


def draw_ground(frame: Frame, window: Window) -> None:
    width, height = cell_size(window.look)
    for y in window.ys:
        top, left = window.corner(window.xs.start, y)
        for row in range(top, top + height):
            if window.look.pixels:
                frame.pieces(row, left, [(" " * width, window.ink(x, y, "floor")) for x in window.xs])
            else:
                dot = "∙" if row - top == (height - 1) // 2 else ""
                frame.put(row, left, dot.rjust(width // 2).ljust(width) * len(window.xs), "floor")
    if not window.look.pixels:
        for x, y in window.home:
            window.mark(frame, x, y, "[]", "floor blue")


def draw_eggs(frame: Frame, window: Window, moment: Moment) -> None:
    for egg, target in moment.hits:
        _draw_shot(frame, window, egg, target)
    struck = {target for _, target in moment.hits}
    crowds = defaultdict(list)
    for egg in moment.eggs:
        if window.shows(egg.x, egg.y):
            crowds[egg.x, egg.y].append(egg)
    for (x, y), eggs in crowds.items():
        teams = "".join(sorted({name(egg)[0] for egg in eggs}))
        shell = _STRUCK if struck.intersection(eggs) else _MIXED if len(teams) > 1 else shell_of(eggs[0])
        if len(eggs) > 1:
            label = teams
            figure = f"*{len(eggs)}"
        else:
            label = teams if is_one_row(window.look) else name(eggs[0])
            figure = str(eggs[0].hp) if eggs[0].hp > 0 else "KO"
        picture = "egg" if any(egg.hp > 0 for egg in eggs) else "broken"
        draw_tile(frame, *window.corner(x, y), _tile(picture, label, figure, shell, window.look, window.ground(x, y)))


@lru_cache(maxsize=1024)
def _tile(picture: str, label: str, figure: str, shell: Shell, look: Look, ground: int) -> Tile:
    if is_one_row(look):
        is_roomy = len(label + figure) < _ONE_ROW.width and not figure.startswith("*")
        text = f"{label}:{figure}" if is_roomy else label + figure
        return [[(0, text[-_ONE_ROW.width :].center(_ONE_ROW.width), shell.block)]]
    ink: Ink
    if look.pixels:
        grid = in_pixels(picture, look, shell.tint, ground)
        ink = shell.ink, shell.tint[1]
        label_row = look.size.height - 2
    else:
        grid = in_characters(picture, look, shell.outline)
        ink = shell.outline
        label_row = look.size.height // 2 - 1
    write(grid[label_row], label, ink)
    write(grid[label_row + 1], figure, ink)
    return tile_of(grid)


def _draw_shot(frame: Frame, window: Window, egg: Egg, target: Egg) -> None:
    """Ours fly a row above theirs, where there is room, so that an exchange shows both."""
    style = shell_of(egg).outline
    down = 1 if target.y > egg.y else -1
    right = 1 if target.x > egg.x else -1
    for y in range(egg.y, target.y, down):
        window.mark(frame, egg.x, y, "vv" if down > 0 else "^^", style, below=not egg.ours)
    for x in range(egg.x, target.x, right):
        window.mark(frame, x, target.y, "»»" if right > 0 else "««", style, below=not egg.ours)


def name(egg: Egg) -> str:
    return f"{'o' if egg.ours else 'x'}{egg.number}"


def draw_log(column: Column, window: Window, moment: Moment) -> None:
    column.line(_("Round {number}").format(number=moment.round) if moment.round else _("Line-up"), "accent")
    ours = sum(egg.ours and egg.hp > 0 for egg in moment.eggs)
    theirs = sum(not egg.ours and egg.hp > 0 for egg in moment.eggs)
    column.line(_("o ours {ours}   x enemy {theirs}").format(ours=ours, theirs=theirs))
    column.section()
    if moment.won is not None:
        column.paragraph(*_result(moment))
        return
    lines = _events(moment, window)
    if len(lines) > column.rows_left:
        shown = column.rows_left - 1
        lines[shown:] = [(_("and {count} more").format(count=len(lines) - shown), "dim")]
    for line in lines:
        column.line(*line)


def _result(last: Moment) -> Piece:
    if last.won:
        return _("Our eggs win."), "good"
    if last.eggs:
        return _("The enemy wins, with {health} health left.").format(health=sum(egg.hp for egg in last.eggs)), "bold"
    return _("Both teams are gone, which counts as a loss."), "bold"


def _events(moment: Moment, window: Window) -> list[Piece]:
    """What happens in view comes first."""
    lines = []
    for egg, target in moment.hits:
        text = _("{egg} hits {target} for {damage}").format(egg=name(egg), target=name(target), damage=egg.attack)
        lines.append((target, text, "blue" if egg.ours else "accent"))
    lines += [(egg, _("{egg} falls").format(egg=name(egg)), "bold") for egg in moment.eggs if egg.hp <= 0]
    for egg in moment.steps:
        lines.append((egg, _("{egg} steps to {x},{y}").format(egg=name(egg), x=egg.x, y=egg.y), "plain"))
    lines.sort(key=lambda line: not window.shows(line[0].x, line[0].y))
    return [line[1:] for line in lines]
