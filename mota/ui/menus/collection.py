"""Which heroes have won which themes."""

from collections.abc import Sequence

from mota.generator.difficulty import DIFFICULTIES
from mota.generator.quests.heroes import HEROES
from mota.generator.quests.themes import THEMES
from mota.language import _
from mota.play.collection import PAIRS, collection, hardest, medals_text, open_heroes
from mota.play.medals import Medal
from mota.play.summaries import Summary
from mota.ui.board.emblem import species_portrait
from mota.ui.board.figures import HERO
from mota.ui.board.layout import TileSize
from mota.ui.board.looks import look_for
from mota.ui.board.tiles import drawn
from mota.ui.board.view import draw_tile
from mota.ui.kit.frame import Frame
from mota.ui.kit.scene import FullScene, Host, Scene
from mota.ui.kit.text import width
from mota.ui.tower.help import QUEST_PAGE, TowerHelp

NAME_WIDTH = 10
CELL_WIDTH = 10
SIZES = TileSize(8, 4), TileSize(6, 3), TileSize(4, 2)
OTHER_ROWS = 6  # the title, the themes' names, the count and the keys

_BLOCKS = {"easy": "teal block", "normal": "label", "hard": "gold block"}
_MEDAL_STYLES = {Medal.BRONZE: "dim", Medal.SILVER: "bold", Medal.GOLD: "accent", Medal.PERFECT: "route"}


class CollectionPage(FullScene):
    closing_keys = "tab", "enter"

    def __init__(self, app: Host, saves: Sequence[Summary]) -> None:
        super().__init__(app, _("Heroes and towers"))
        self._won = collection(saves)
        self._open_heroes = open_heroes(saves)

    def help(self) -> Scene:
        return TowerHelp(self.app, QUEST_PAGE)

    def draw(self, frame: Frame) -> None:
        size = next(size for size in SIZES if size.height * (1 + len(HEROES)) + OTHER_ROWS <= frame.height)
        gap = 1 if (size.height + 1) * (1 + len(HEROES)) + OTHER_ROWS <= frame.height else 0
        pitch = size.height + gap
        top = 1 + (frame.height - pitch * (1 + len(HEROES)) - OTHER_ROWS + 1) // 2
        left = (frame.width - size.width - NAME_WIDTH - CELL_WIDTH * len(THEMES)) // 2
        columns = {theme: left + size.width + NAME_WIDTH + CELL_WIDTH * at for at, theme in enumerate(THEMES)}
        for theme, x in columns.items():
            guardian = species_portrait(THEMES[theme].guardian, look_for(self.app, size))
            draw_tile(frame, top, x + (CELL_WIDTH - size.width) // 2, guardian)
            frame.put(top + size.height, x, _centred(_(THEMES[theme].title), CELL_WIDTH), "accent")
        for row, hero in enumerate(HEROES, 1):
            y = top + 1 + row * pitch
            picture = drawn(HERO, look_for(self.app, size, hero=hero))
            draw_tile(frame, y, left, picture[: pitch - 1])  # without the legs, if the heroes would touch
            self._draw_row(frame, y + (size.height - 1) // 2, left + size.width + 1, hero, columns)
        text = _("Won unassisted: {count} of {all}. Each shows the hardest difficulty, and its medal.")
        y = top + 2 + pitch * (1 + len(HEROES)) - gap
        frame.centre(y, text.format(count=len(self._won), all=PAIRS), "dim")
        if len(self._open_heroes) < len(HEROES):
            frame.centre(y + 1, _("Each generated quest that you win unlocks the next hero."), "dim")
        else:
            frame.centre(y + 1, medals_text(self._won), "dim")

    def _draw_row(self, frame: Frame, y: int, left: int, hero: str, columns: dict[str, int]) -> None:
        frame.put(y, left, _(HEROES[hero].title), "bold")
        if hero not in self._open_heroes:
            frame.put(y + 1, left, _("locked"), "dim")
        for theme, x in columns.items():
            if not (wins := self._won.get((hero, theme))):
                frame.put(y, x + 1, _centred("∙", CELL_WIDTH - 2), "dim")
                continue
            difficulty = hardest(wins)
            frame.put(y, x + 1, _centred(_(DIFFICULTIES[difficulty]), CELL_WIDTH - 2), _BLOCKS[difficulty])
            if medal := wins[difficulty]:
                frame.put(y + 1, x + 1, _centred(medal.word, CELL_WIDTH - 2), _MEDAL_STYLES[medal])


def _centred(text: str, room: int) -> str:
    return text.center(room - width(text) + len(text))
