"""The game in half a minute: a page for the contest's towers, and one for quests."""

from mota.engine.legend import CONTEST, KEYS, RANDOM_KEY
from mota.engine.tiles import Item, Monster, Stairs, Stats, Tile
from mota.ui.board.figures import HERO, Figure, figure_of
from mota.ui.board.layout import TileSize, largest_tile
from mota.ui.board.looks import drawn, look_for
from mota.ui.board.view import draw_tile
from mota.ui.kit.frame import Frame
from mota.ui.kit.keys import HEADINGS
from mota.ui.kit.language import _
from mota.ui.kit.notices import Notice
from mota.ui.kit.scene import Host
from mota.ui.kit.widgets import KeyHelp

TEXT_WIDTH = 64
TEXT_ROWS = 17  # below the pictures, with the bars
MOST_PICTURES = 3  # in a row
LEGEND_ROWS = 5


def _figures(*tiles: Tile) -> list[Figure]:
    return [figure_of(tile, Stats(30, 10, 4)) for tile in tiles]


class TowerHelp(Notice):
    fills = True

    def __init__(self, app: Host, is_quest: bool = False, tile: TileSize | None = None) -> None:
        """`tile` is that of the board in play, so that the pictures look like it."""
        super().__init__(app, "")
        self._is_quest = is_quest
        self._tile = tile

    def title(self) -> str:
        return _("How to play a quest") if self._is_quest else _("How to play")

    def keys(self) -> KeyHelp:
        return [(_("Left/Right"), _("towers of keys") if self._is_quest else _("quests"))]

    def press(self, key: str) -> None:
        if HEADINGS.get(key) in ("A", "D"):
            self._is_quest = not self._is_quest
        else:
            super().press(key)

    def draw(self, frame: Frame) -> None:
        room = frame.width - TEXT_WIDTH - 2 * MOST_PICTURES
        fitting = largest_tile(LEGEND_ROWS, MOST_PICTURES, frame.height - TEXT_ROWS, room)
        tile = min(fitting, self._tile or fitting)
        look = look_for(self.app, tile)
        indent = MOST_PICTURES * (tile.width + 1) + 2
        left = (frame.width - indent - TEXT_WIDTH + 1) // 2
        y = 2 + max(0, frame.height - TEXT_ROWS - LEGEND_ROWS * tile.height - 2) // 2
        for figures, text in self._quest_legend() if self._is_quest else self._key_legend():
            for index, figure in enumerate(figures):
                draw_tile(frame, y, left + (tile.width + 1) * index, drawn(figure, look))
            frame.put(y + (tile.height - 1) // 2, left + indent, text)
            y += tile.height
        top = frame.paragraph(y + 1, left, indent + TEXT_WIDTH - 1, self._advice(), "bold") + 1
        for y, (key, text) in enumerate(self._key_lines(), top):
            frame.put(y, left, key, "accent")
            frame.put(y, left + indent, text)

    def _key_legend(self) -> list[tuple[list[Figure], str]]:
        return [
            ([HERO], _("You. Reach the stairs on every floor.")),
            (_figures(Stairs()), _("The stairs. Your keys stay behind when you climb.")),
            (_figures(*KEYS), _("Keys. Walk over one to pick it up.")),
            (_figures(*CONTEST.doors), _("Doors. Each one uses up a key of its colour.")),
            (_figures(RANDOM_KEY), _("A random key. You learn its colour when you take it.")),
        ]

    def _quest_legend(self) -> list[tuple[list[Figure], str]]:
        monsters = Monster("1", "Slime", Stats(11, 12, 0)), Monster("2", "Dragon", Stats(99, 99, 99))
        items = Item("!", "", Stats(health=15)), Item(")", "", Stats(attack=1)), Item("[", "", Stats(defence=1))
        return [
            ([HERO, *_figures(Stairs())], _("You, and the stairs. Health, attack and defence climb with you.")),
            (_figures(*monsters), _("A monster shows the health that it costs. X: too strong.")),
            (_figures(*items), _("Health, attack and defence. The last two cheapen every fight.")),
            (_figures(KEYS[0], RANDOM_KEY), _("A key, and one of random colour. Keys stay on their floor.")),
            (_figures(*CONTEST.doors), _("A door takes a key of its colour, or health if you force it.")),
        ]

    def _advice(self) -> str:
        if self._is_quest:
            return _(
                "You have one life, and fights have no luck in them. Some rooms cost more than they give, so do not "
                "take everything. The panel shows the exact chance that best play wins from here."
            )
        return _(
            "Every door is a bet: open those that give back more keys than they cost. Even perfect play often loses, "
            "so restart freely. A run has 100,000 moves, and every step or restart is one."
        )

    def _key_lines(self) -> KeyHelp:
        if self._is_quest:
            own = [
                (_("Arrows"), _("Move. A step that costs health waits for Enter, or a second tap.")),
                ("X  >", _("The monster book. The floors above.")),
                ("R", _("Give up, and start again.")),
            ]
        else:
            own = [
                (_("Arrows"), _("Move. So do WASD, HJKL and the keypad.")),
                ("R", _("Restart the floor, with new random keys.")),
                ("F", _("Finish a floor that is certainly won.")),
            ]
        return [
            *own,
            ("C", _("Collect everything within reach.")),
            ("G", _("Label all that you can pay for. Then press a label to go there.")),
            ("Tab Enter", _("Choose a place and see its price, then go. A click does too.")),
            ("Enter", _("With nothing chosen, a menu of all these actions.")),
            ("O  V", _("Show or hide the odds. Review the run so far.")),
            ("U  I  P", _("Undo. Hints. Let the demo play. These mark the run as assisted.")),
        ]
