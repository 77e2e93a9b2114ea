"""The game in half a minute: a page for the contest's towers, two for quests, and one for castles."""

from collections.abc import Sequence
from typing import NamedTuple

from mota.engine.fights import Trait
from mota.engine.legend import CONTEST, KEYS, RANDOM_KEY
from mota.engine.numbers import POWERS, Number, Stats
from mota.engine.tiles import Item, Monster, Relic, Shop, Stairs, StairsDown, Tile
from mota.engine.tower import Castle, Quest, Tower, TowerWithoutLuck
from mota.language import _
from mota.play.words import what_it_does
from mota.problems import N_
from mota.ui.board.figures import HERO, figure_of
from mota.ui.board.layout import WIDE_SIZES, TileSize, largest_tile
from mota.ui.board.looks import look_for
from mota.ui.board.tiles import drawn
from mota.ui.board.view import draw_tile
from mota.ui.kit.dialogs import Notice
from mota.ui.kit.frame import Frame
from mota.ui.kit.keys import rightward
from mota.ui.kit.scene import Host
from mota.ui.kit.widgets import KeyHelp

TEXT_WIDTH = 64
TEXT_ROWS = 18  # below the pictures, with the bars
MOST_PICTURES = 3  # in a row


class Page(NamedTuple):
    title: str
    subject: str
    legend: list[tuple[Sequence[Tile | None], str]]  # None is the hero
    advice: str
    keys: KeyHelp
    numbers: tuple[Number, ...] = ()  # that it explains


_MONSTERS = Monster("1", "Slime", Stats(11, 12, 0)), Monster("2", "Dragon", Stats(99, 99, 99))
_ITEMS = Item("!", "", Stats(health=15)), Item(")", "", Stats(attack=1)), Item("[", "", Stats(defence=1))
_RELICS = Relic("x", "", Stats(ward=2)), Relic("y", "", Stats(haste=1), price=5)
_BANNER = Monster("3", "Knight", Stats(11, 9, 0), frozenset([Trait.BANNER]))
_SHOP = Shop("a", "", Stats(attack=2), cost=5)
_SHARED_KEYS = [
    ("C", N_("Collect everything within reach.")),
    ("Tab Enter", N_("Choose a place and see its price, then go. A click does too.")),
    ("Enter", N_("With nothing chosen, a menu of all these actions.")),
    ("O  V", N_("Show or hide the odds. Review the run so far.")),
    ("U  I  P", N_("Undo, hints, and the demo. Each marks the run as assisted.")),
    (N_("Luck"), N_("How keys changed the odds. Choice is how your last choice did.")),
]
KEY_PAGE = Page(
    N_("How to play"),
    N_("towers of keys"),
    [
        ([None], N_("You. Reach the stairs on every floor.")),
        ([Stairs()], N_("The stairs. Your keys stay behind when you climb.")),
        (KEYS, N_("Keys. Walk over one to pick it up.")),
        (CONTEST.doors, N_("Doors. Each one uses up a key of its colour.")),
        ([RANDOM_KEY], N_("A random key. You learn its colour when you take it.")),
    ],
    N_(
        "Every door is a bet: open those that give back more keys than they cost. Even perfect play often loses, "
        "so restart when you are stuck. A run has 100,000 moves, and every step or restart is one."
    ),
    [
        (N_("Arrows"), N_("Move. So do WASD, HJKL and the keypad.")),
        ("R", N_("Restart the floor, with new random keys.")),
        ("F", N_("Finish a floor that is certainly won.")),
        ("G", N_("Then press a label from the list, to go there and pay its price.")),
        *_SHARED_KEYS,
    ],
)
QUEST_PAGE = Page(
    N_("How to play a quest"),
    N_("quests"),
    [
        ([None, Stairs()], N_("You, and the stairs. You keep your health, attack and defence.")),
        (_MONSTERS, N_("A monster shows the health that it costs. X: too strong.")),
        (_ITEMS, N_("Health, attack and defence. The last two make fights cheaper.")),
        ([KEYS[0], RANDOM_KEY], N_("A key, and one of random colour. You cannot take keys upstairs.")),
        (CONTEST.doors, N_("A door takes a key of its colour, or health if you force it.")),
    ],
    N_(
        "You have one life. Some rooms cost more than they give. The chart shows your chance with less health or "
        "more. A win earns bronze, or silver with 60% of the health that the demo keeps, gold with 90%, and "
        "perfect with all of it."
    ),
    [
        (N_("Arrows"), N_("Move. A step that costs health waits for Enter.")),
        ("X  >", N_("The monster book. The floors above.")),
        ("R", N_("Give up, and start again.")),
        ("G", N_("Then press a label to go there. Enter confirms a cost in health.")),
        *_SHARED_KEYS,
    ],
)
POWER_PAGE = Page(
    N_("Relics, bombs and banners"),
    N_("relics, bombs and banners"),
    [
        (_RELICS, N_("Relics. Take one, and the others on its floor turn to wall.")),
        ([Item("*", "", Stats(bombs=1))], N_("A bomb clears one door or monster, but not a boss.")),
        ([_BANNER], N_("While a banner stands, every other monster strikes once more.")),
    ],
    N_("Items and relics can give you powers. They add up, and you keep them as you climb."),
    [("B", N_("Aim a bomb. Choose its target, and Enter throws it.")), ("E", N_("Compare the relics of this floor."))],
    POWERS,
)
CASTLE_PAGE = Page(
    N_("How to play a castle or a trial"),
    N_("castles"),
    [
        ([None, Stairs(), StairsDown()], N_("You, and the stairs. In a castle they lead both ways.")),
        (_MONSTERS, N_("A monster shows the health that it costs. X: too strong.")),
        (_ITEMS, N_("Health, attack and defence. The last two make fights cheaper.")),
        ([KEYS[0], CONTEST.doors[0]], N_("A door takes its key. Only in a castle do keys go upstairs.")),
        ([Item("*", "", Stats(gold=4)), _SHOP], N_("Gold, and a shop with its price. Walk into a shop to buy once.")),
    ],
    N_(
        "There is no luck here. Reach the top with as much health as you can. A monster costs less once you are "
        "stronger, so it can pay to come back."
    ),
    [
        (N_("Arrows"), N_("Move, fight and buy. T takes the stairs on which you stand.")),
        ("C  G", N_("Collect all within reach. Go to a label from the list.")),
        ("M  X  $", N_("All floors, to look and to travel. The monsters. The shops.")),
        ("U  Y  N", N_("Undo, redo, and the list of your choices. All are free.")),
        ("Z", N_("Go back to where you could still win. That is free too.")),
        ("I  P  V", N_("Hints, demo, and a review before the end. They cost the medal.")),
        ("Tab Enter", N_("Choose a place and see its price, then go. A click does too.")),
        ("Enter", N_("With nothing chosen, a menu of all actions.")),
        (N_("Par"), N_("The best finish that the solver knows, from the start.")),
        (N_("Medals"), N_("Bronze for a win, silver for 60% of par, and gold for 90%.")),
    ],
)
PAGES = [KEY_PAGE, QUEST_PAGE, POWER_PAGE, CASTLE_PAGE]
_FIRST_PAGES = {Tower: KEY_PAGE, Quest: QUEST_PAGE, TowerWithoutLuck: CASTLE_PAGE, Castle: CASTLE_PAGE}


def page_for(tower: Tower) -> Page:
    return _FIRST_PAGES[type(tower)]


class TowerHelp(Notice):
    fills = True

    def __init__(self, app: Host, page: Page, tile: TileSize | None = None) -> None:
        """`tile` is that of the board in play, so that the pictures look like it."""
        super().__init__(app, "")
        self._page = page
        self._tile = tile

    def title(self) -> str:
        return _(self._page.title)

    def keys(self) -> KeyHelp:
        return [(_("Left"), _(self._turned(-1).subject)), (_("Right"), _(self._turned(1).subject))]

    def press(self, key: str) -> None:
        if pages := rightward(key):
            self._page = self._turned(pages)
        else:
            super().press(key)

    def _turned(self, pages: int) -> Page:
        return PAGES[(PAGES.index(self._page) + pages) % len(PAGES)]

    def _keys(self) -> KeyHelp:
        powers = [(f"{_(number.label)} 2", what_it_does(Stats(**{number.word: 2}))) for number in self._page.numbers]
        return powers + [(_(key), _(text)) for key, text in self._page.keys]

    def draw(self, frame: Frame) -> None:
        legend = self._page.legend
        room = frame.width - TEXT_WIDTH - 2 * MOST_PICTURES
        fitting = largest_tile(len(legend), MOST_PICTURES, frame.height - TEXT_ROWS, room)
        tile = WIDE_SIZES[0] if self._tile in WIDE_SIZES else min(fitting, self._tile or fitting)
        look = look_for(self.app, tile)
        indent = MOST_PICTURES * (tile.width + 1) + 2
        left = (frame.width - indent - TEXT_WIDTH + 1) // 2
        y = 2 + max(0, frame.height - TEXT_ROWS - len(legend) * tile.height - 2) // 2
        for tiles, text in legend:
            figures = (figure_of(each, Stats(30, 10, 4)) if each else HERO for each in tiles)
            for index, figure in enumerate(figures):
                draw_tile(frame, y, left + (tile.width + 1) * index, drawn(figure, look))
            frame.put(y + (tile.height - 1) // 2, left + indent, _(text))
            y += tile.height
        top = frame.paragraph(y + 1, left, indent + TEXT_WIDTH - 1, _(self._page.advice), "bold") + 1
        for y, (key, text) in enumerate(self._keys(), top):
            frame.put(y, left, key, "accent")
            frame.put(y, left + indent, text)
