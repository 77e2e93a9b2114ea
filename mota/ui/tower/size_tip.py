"""Says once that a slightly larger window would give pixel art."""

from mota.language import _
from mota.ui.board.layout import SMALLEST_IN_PIXELS, Layout, window_for_pixels
from mota.ui.kit.frame import Frame, Piece
from mota.ui.kit.scene import Host
from mota.ui.tower.messages import SILENCE

MOST_MORE_COLUMNS = 24
MOST_MORE_ROWS = 8


class SizeTip:
    def __init__(self, app: Host, map_size: tuple[int, int]) -> None:
        self._app = app
        self._needed = window_for_pixels(*map_size)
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
