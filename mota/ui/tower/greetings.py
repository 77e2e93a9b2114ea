"""What is said once, as a run opens: the author's foreword, and that a larger window would give pixel art."""

from mota.engine.tower import Tower
from mota.language import _
from mota.problems import printable
from mota.ui.board.layout import SMALLEST_IN_PIXELS, Extent, Layout, window_for_pixels
from mota.ui.kit.frame import Frame, Piece
from mota.ui.kit.scene import Host
from mota.ui.kit.text import wrapped
from mota.ui.kit.widgets import draw_card
from mota.ui.tower.messages import SILENCE

WIDTHS = 60, 76  # the second is for a long text
MARGIN = 3
OTHER_ROWS = 6  # the rim, the gaps and the last line
MOST_MORE_COLUMNS = 24
MOST_MORE_ROWS = 8


def has_a_foreword(tower: Tower) -> bool:
    return bool(tower.author or tower.description)


def draw_foreword(frame: Frame, tower: Tower, title: str) -> None:
    room = frame.height - 2 - OTHER_ROWS
    wide = next((each for each in WIDTHS if len(_lines(tower, each)) <= room // 2), WIDTHS[-1])
    lines = _lines(tower, wide)[:room]
    height = len(lines) + OTHER_ROWS - 1
    box = draw_card(frame, height, wide, title)
    for y, (line, style) in enumerate([*lines, ("", "plain"), (_("Enter begins."), "accent")], box.y + 2):
        frame.put(y, box.x + MARGIN, line, style)


def _lines(tower: Tower, wide: int) -> list[tuple[str, str]]:
    author = _("By {author}").format(author=tower.author) if tower.author else ""
    texts = (author, "dim"), (tower.description and _(tower.description), "plain")
    return [(line, style) for text, style in texts if text for line in wrapped(printable(text), wide - 2 * MARGIN)]


class SizeTip:
    def __init__(self, app: Host, extent: Extent) -> None:
        self._app = app
        self._needed = window_for_pixels(extent)
        self._was_shown = False

    def shown(self, frame: Frame, layout: Layout) -> Piece:
        settings = self._app.settings
        width, height = self._needed
        is_near = width - frame.width <= MOST_MORE_COLUMNS and height - frame.height <= MOST_MORE_ROWS
        would_help = self._app.abilities.pixels and layout.tile < SMALLEST_IN_PIXELS and not settings.tile_size
        if settings.knows_of_pixels or not (is_near and would_help):
            return SILENCE
        self._was_shown = True
        text = _("A window of {width}x{height} would show pixel art. This one is {now_width}x{now_height}.")
        wanted = {"width": max(width, frame.width), "height": max(height, frame.height)}
        return text.format(**wanted, now_width=frame.width, now_height=frame.height), "accent"

    def dismiss(self) -> None:
        """A tip that has been seen is not shown again, unless the settings cannot be stored."""
        if self._was_shown:
            self._was_shown = False
            self._app.change_settings(knows_of_pixels=True)
