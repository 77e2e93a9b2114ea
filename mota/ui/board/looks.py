"""All that decides how tiles are drawn: their size, the terminal, the settings and the tower."""

from typing import NamedTuple

from mota.ui.board.costumes import NO_COSTUMES, Costumes
from mota.ui.board.layout import SMALLEST, SMALLEST_IN_PIXELS, TileSize
from mota.ui.board.pictures import Tint
from mota.ui.kit.scene import Host

_STONES = 239, 95, 60, 23, 58, 53, 24, 52  # without a theme, a quest's walls change as it climbs
# Each theme's walls: their shades in pixels, and their style in characters.
_WALLS: dict[str, tuple[Tint, str]] = {
    "crypt": ((235, 238, 240), "ash wall"),
    "spire": ((237, 60, 103), "violet wall"),
    "forge": ((52, 238, 130), "rust wall"),
    "barracks": ((238, 95, 137), "timber wall"),
    "treasury": ((235, 58, 94), "brass wall"),
    "marsh": ((235, 23, 65), "moss wall"),
}


class Look(NamedTuple):
    size: TileSize = SMALLEST
    pixels: bool = False
    symbols: bool = False  # beyond ASCII, in tiles of characters
    chinese: bool = False
    colour_blind: bool = False  # or no colour at all
    stone: int = 0
    theme: str = ""
    hero: str = ""
    costumes: Costumes = NO_COSTUMES

    @property
    def wall_tint(self) -> Tint:
        return _WALLS[self.theme][0] if self.theme else (_STONES[self.stone],) * 3

    @property
    def wall_style(self) -> str:
        return _WALLS[self.theme][1] if self.theme else "wall"


def look_for(
    app: Host,
    size: TileSize = SMALLEST,
    stone: int = 0,
    theme: str = "",
    hero: str = "",
    costumes: Costumes = NO_COSTUMES,
) -> Look:
    abilities = app.abilities
    return Look(
        size,
        pixels=abilities.pixels and size >= SMALLEST_IN_PIXELS,
        symbols=abilities.symbols,
        chinese=app.settings.chinese_tiles and abilities.chinese and size.height == 1,
        colour_blind=app.settings.colour_blind or not abilities.colour,
        stone=0 if theme else stone % len(_STONES),
        theme=theme,
        hero=hero,
        costumes=costumes,
    )
