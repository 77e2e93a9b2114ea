"""The settings screen."""

from functools import partial
from typing import Any

from mota.engine.position import fresh_position
from mota.language import _
from mota.ui.board.layout import SMALLEST, TILE_SIZES, largest_tile
from mota.ui.board.looks import look_for
from mota.ui.board.view import draw_picture
from mota.ui.kit.dialogs import Item, Menu, trouble
from mota.ui.kit.frame import Box, Frame
from mota.ui.kit.keys import rightward
from mota.ui.kit.scene import Scene

SAMPLE = ("#Pr?RgGB@#",)
SIZES = ["", *map(str, TILE_SIZES)]


class Options(Menu):
    top = 3

    def title(self) -> str:
        return _("Settings")

    def press(self, key: str) -> None:
        if turn := rightward(key):
            self.choose(self.items(turn)[self.list.index])
        else:
            super().press(key)

    def items(self, turn: int = 1) -> list[Item]:
        """Each changes its setting to the next value, or with a `turn` of -1 to the one before."""
        settings = self.app.settings

        def item(label: str, value: str, about: str, **change: Any) -> Item:
            return Item(label, about, partial(self._change, change), value)

        def switch(label: str, about: str, name: str) -> Item:
            is_on = getattr(settings, name)
            return item(label, _("on") if is_on else _("off"), about, **{name: not is_on})

        if not self.app.abilities.chinese:
            language = item(_("Language"), "English", _("This terminal cannot show Chinese"))
        elif self.app.language == "zh":
            language = item(_("Language"), "中文", "English / 中文", language="en")
        else:
            language = item(_("Language"), "English", "English / 中文", language="zh")
        size = settings.tile_size if settings.tile_size in SIZES else ""
        next_size = SIZES[(SIZES.index(size) + turn) % len(SIZES)]
        about_size = _("Width and height of one tile, in characters")
        return [
            language,
            item(_("Tile size"), size or _("largest that fits"), about_size, tile_size=next_size),
            switch(_("Chinese tiles"), _("Small tiles show doors, keys and items in Chinese"), "chinese_tiles"),
            switch(_("Colour-blind palette"), _("Easier to tell red from green"), "colour_blind"),
            switch(_("ASCII only"), _("For fonts that lack the symbols"), "ascii_only"),
            switch(_("Motion"), _("Animates walks, doors and other brief effects"), "motion"),
            switch(_("Live odds"), _("Shows the chance to win beside the map"), "show_odds"),
            switch(_("Collect on arrival"), _("In a quest, picks up a new floor's free keys and items"), "collects"),
        ]

    def draw(self, frame: Frame) -> None:
        super().draw(frame)
        tile = largest_tile(1, len(SAMPLE[0]), 3, frame.width, self.app.settings.tile_size)
        draw_picture(frame, Box(14, 0, 4, frame.width), look_for(self.app, tile), fresh_position(SAMPLE))
        if tile != SMALLEST:
            draw_picture(frame, Box(19, 0, 1, frame.width), look_for(self.app), fresh_position(SAMPLE))

    def _change(self, change: dict[str, Any]) -> Scene | None:
        if "language" in change:
            self.app.language = change["language"]
        problem = self.app.change_settings(**change)
        return trouble(self.app, problem) if problem else None
