"""The relics of a floor side by side, with what each would save. It is the only way to take one."""

from collections.abc import Callable

from mota.engine.rules import State
from mota.engine.tiles import Relic
from mota.generator.quests.recipes import hero_of, theme_of
from mota.language import _
from mota.play.book import relics_on, savings_of
from mota.play.words import tile_name, what_it_does, worth_lines
from mota.problems import N_
from mota.ui.board.figures import figure_on
from mota.ui.board.layout import TILE_SIZES, TileSize
from mota.ui.board.looks import look_for
from mota.ui.board.tiles import portrait
from mota.ui.board.view import draw_tile
from mota.ui.kit.column import Column
from mota.ui.kit.frame import Box, Frame
from mota.ui.kit.keys import HEADINGS, Click, rightward
from mota.ui.kit.scene import Host, Scene
from mota.ui.kit.text import shortened
from mota.ui.kit.widgets import KeyHelp, window_start
from mota.ui.tower.help import POWER_PAGE, TowerHelp

QUIET = 0.6  # seconds without a key, after which none is still held down. Windows can repeat only twice a second
NARROWEST_CARD = 26  # with its margins
WIDEST_CARD = 40
TALLEST_CARD = 18
ROWS_AROUND = 8
ROWS_BEFORE_THE_SAVINGS = 3  # at least, so that the cards' figures stand in one row
SMALL_PICTURE = TileSize(6, 3)

# The first is for generated quests, where the benchmark of balance has measured it.
_WHAT_IS_USUAL = N_("On each floor, good play fights 3 or 4 monsters and forces about 1 door.")
_WHAT_IS_LIKELY = N_("You will fight only some of the monsters that are left, and force few doors.")

Taking = Callable[[], None] | str  # how to take a relic now, or why that cannot be done


class RelicChoice(Scene):
    fills = True

    def __init__(self, app: Host, state: State, taking: Callable[[Relic], Taking], first: Relic | None = None) -> None:
        super().__init__(app)
        self._state = state
        self._relics = relics_on(state.position)
        self._worths = [worth_lines(relic.gain, savings_of(relic.gain, state.situation)) for relic in self._relics]
        self._takings = [taking(relic) for relic in self._relics]
        # The key that walked into a relic may be held down, or pressed once too often.
        self._deaf_until = app.now + QUIET if first else 0.0
        to_be_had = (index for index, taking in enumerate(self._takings) if callable(taking))
        self._index = self._relics.index(first) if first else next(to_be_had, 0)
        self._cards: dict[int, Box] = {}

    def title(self) -> str:
        return _("Relics") + "  »  " + _("Level {level}").format(level=self._state.level)

    def keys(self) -> KeyHelp:
        choosing = [(_("Left/Right"), _("choose"))] if len(self._relics) > 1 else []
        return [*choosing, ("Enter", _("take it"))] if callable(self._takings[self._index]) else choosing

    def back_keys(self) -> KeyHelp:
        return [("?", _("help")), ("Esc", _("not now"))]

    def help(self) -> Scene:
        return TowerHelp(self.app, POWER_PAGE)

    def press(self, key: str) -> None:
        if self.app.now < self._deaf_until and (key == "enter" or key in HEADINGS):
            self._deaf_until = self.app.now + QUIET
        elif way := {"tab": 1, "backtab": -1}.get(key, rightward(key)):
            self._index = (self._index + way) % len(self._relics)
        elif key == "enter" and callable(take := self._takings[self._index]):
            self.app.pop()
            take()
        else:
            super().press("q" if key == "e" else key)

    def click(self, click: Click) -> None:
        self._index = next((index for index, box in self._cards.items() if box.holds(*click)), self._index)

    def draw(self, frame: Frame) -> None:
        count = min(len(self._relics), frame.width // NARROWEST_CARD)
        width = min(WIDEST_CARD, frame.width // count)
        height = min(TALLEST_CARD, frame.height - ROWS_AROUND)
        top = (frame.height - height - ROWS_AROUND) // 2 + 4
        first = window_start(self._index, len(self._relics), count)
        left = (frame.width - count * width) // 2
        self._cards = {first + at: Box(top, left + at * width + 1, height, width - 2) for at in range(count)}
        has_others = len(self._state.position.cells(Relic)) > 1
        rule = _("You can take one. Every other relic on this floor then turns to wall.")
        frame.centre(top - 2, rule if has_others else _("This is the only relic on this floor."), "bold")
        for index, box in self._cards.items():
            self._draw_card(frame, box, index)
        is_a_generated_quest = theme_of(self._state.tower) and hero_of(self._state.tower)
        notes = [
            _(_WHAT_IS_USUAL if is_a_generated_quest else _WHAT_IS_LIKELY),
            _("You have {amount:,} health.").format(amount=self._state.position.hero.health),
        ]
        if count < len(self._relics):
            notes[-1] += " " + _("Relic {number} of {count}.").format(number=self._index + 1, count=len(self._relics))
        for y, note in enumerate(notes, top + height):
            frame.centre(y, note, "dim")

    def _draw_card(self, frame: Frame, box: Box, index: int) -> None:
        relic = self._relics[index]
        taking = self._takings[index]
        is_chosen = index == self._index
        style = "cursor" if is_chosen else "bar"
        frame.put(box.y, box.x, " " * box.width, style)
        name = ("► " if is_chosen else "  ") + tile_name(relic)
        frame.put(box.y, box.x, shortened(name, box.width), style)
        look = look_for(self.app, TILE_SIZES[-1] if box.height == TALLEST_CARD else SMALL_PICTURE)
        picture = portrait(figure_on(self._state.position, relic), look)
        draw_tile(frame, box.y + 2, box.x + (box.width - look.size.width) // 2, picture)
        used = look.size.height + 3
        column = Column(frame, Box(box.y + used, box.x + 1, box.height - used, box.width - 1))
        column.paragraph(what_it_does(relic.gain), "bold")
        if relic.price:
            column.paragraph(_("Price: {amount:,} health").format(amount=relic.price), "bad")
        if isinstance(taking, str) and taking:
            column.paragraph(taking, "dim")
        column.y = max(column.y, box.y + used + ROWS_BEFORE_THE_SAVINGS)
        column.section()
        for line in self._worths[index]:
            column.paragraph(line, "good")
