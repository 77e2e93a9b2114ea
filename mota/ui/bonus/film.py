"""What both mini-games show, in a game and in a replay: their rules, their tiles and their frames."""

from collections.abc import Iterable
from itertools import islice
from typing import Generic, TypeVar

from mota.problems import N_
from mota.ui.board.layout import SMALLEST, TILE_SIZES, largest_tile
from mota.ui.board.looks import Look, look_for
from mota.ui.board.pictures import Grid, Tint, grid_of, pictures, pixels_of
from mota.ui.kit.frame import Span, spans_of
from mota.ui.kit.playback import SIMULATION_SPEEDS, Playback
from mota.ui.kit.scene import Host

GRAVITY_RULES = N_(
    "Round blocks, or those in round brackets, fall until they rest on the bottom or on another block. "
    "Framed blocks, or those in square brackets, are fixed, even in mid-air."
)
EGG_RULES = N_(
    "Each round, every egg hits its nearest foe if that is within reach, counted in steps. Ties go to the lower "
    "number. Our eggs that did not attack then step toward their nearest foe, up or down first. The enemy "
    "never moves. Blows land together, so a dying egg still strikes, and you win only with an egg left."
)
SCORING_RULES = N_(
    "A puzzle is worth 100 points times its number. Each failed try halves that, and you get nothing if "
    "you look at the solution. A try with no change made is free."
)
Tile = list[list[Span]]  # the spans of each row, from column 0

_SMALLEST_TO_PLAY = TILE_SIZES[1]
T = TypeVar("T")

FRAMES_PER_TICK = 100


def look_to_play(app: Host, rows: int, columns: int, height: int, width: int) -> Look:
    """A puzzle never scrolls and its marks need two rows, so the setting holds only between those limits."""
    wanted = largest_tile(rows, columns, height, width, app.settings.tile_size)
    fitting = largest_tile(rows, columns, height, width)
    return look_for(app, max(_SMALLEST_TO_PLAY, min(wanted, fitting)))


def is_one_row(look: Look) -> bool:
    """Such a tile is only text, and as wide as that needs."""
    return look.size == SMALLEST


def in_pixels(name: str, look: Look, tint: Tint, ground: int) -> Grid:
    return grid_of(pixels_of(pictures(f"bonus-{look.size}")[name], tint, ground, 2 * look.size.height))


def in_characters(name: str, look: Look, style: str) -> Grid:
    rows = pictures("bonus-characters")[f"{name}-{look.size.width}"]
    return [[(char, style) for char in row.replace("~", " ")] for row in rows]


def tile_of(grid: Grid) -> Tile:
    return list(map(spans_of, grid))


def new_playback() -> Playback:
    return Playback(SIMULATION_SPEEDS, gear=2)


class Film(Generic[T]):
    """Frames are made when first needed, a few at a time, because a battle can last many thousands of rounds."""

    def __init__(self, frames: Iterable[T], playback: Playback) -> None:
        """It plays at once, at the speed that the film before it had."""
        self.playback = playback
        playback.paused = False
        self._source = iter(frames)
        self._complete = False
        self._frames: list[T] = []
        self._seek(0)

    @property
    def frame(self) -> T:
        return self._frames[self._index]

    @property
    def ended(self) -> bool:
        return self._complete and self._index == len(self._frames) - 1

    def press(self, key: str) -> bool:
        steps = self.playback.press(key)
        if steps is not None:
            self._seek(0 if key == " " and self.ended else self._index + steps)
        return steps is not None

    def tick(self, now: float) -> float | None:
        self._seek(self._wanted + self.playback.due(now))
        if self.ended:
            return None
        return 0 if self._wanted > self._index else self.playback.wait()

    def _seek(self, index: int) -> None:
        # One frame ahead, so that the last one is known to be the last.
        count = max(0, min(FRAMES_PER_TICK, index + 2 - len(self._frames)))
        new = list(islice(self._source, count))
        self._frames += new
        self._complete |= len(new) < count
        self._index: int = max(0, min(index, len(self._frames) - 1))
        self._wanted: int = self._index if self._complete else max(0, index)
