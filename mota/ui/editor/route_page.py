"""The best route of a tower without luck, a step at a time on its map."""

from collections.abc import Callable

from mota.coach.mistakes import step_along
from mota.coach.playthrough import Playthrough
from mota.engine.position import Cell
from mota.engine.rules import State
from mota.engine.tiles import Effect
from mota.language import _
from mota.play.mistakes import step_text
from mota.play.words import tile_name
from mota.problems import N_
from mota.ui.board.marks import Decor, Mark
from mota.ui.board.view import draw_floor
from mota.ui.kit.column import Column
from mota.ui.kit.dialogs import Notice
from mota.ui.kit.frame import Box, Frame
from mota.ui.kit.keys import Click, rightward
from mota.ui.kit.scene import Host, Scene
from mota.ui.kit.text import shortened, width
from mota.ui.kit.widgets import KeyHelp, ListView
from mota.ui.tower import panels
from mota.ui.tower.view import draw_messages, extent, floor_look, layout_in

WHAT_A_ROUTE_IS = N_(
    "The solver starts from the route in the file, so par never falls below it. Players do not see it."
)
ROW_MARGINS = 4  # the cursor, and the gaps round a row's note


class RoutePage(Scene):
    fills = True
    key_rows = 1

    def __init__(
        self,
        app: Host,
        route: Playthrough,
        is_proved: bool,
        go_to: Callable[[int, Cell], None],
        keep: Callable[[], None],
    ) -> None:
        """`go_to` puts the editor's cursor on a cell, and `keep` writes the route into the file."""
        super().__init__(app)
        self._route = route
        self._is_proved = is_proved
        self._go_to = go_to
        self._keep = keep
        self._list = ListView()

    def title(self) -> str:
        return _("The best route") if self._is_proved else _("The best known route")

    def keys(self) -> KeyHelp:
        return [(_("Arrows"), _("step")), ("Enter", _("edit there")), ("K", _("keep it in the file"))]

    def help(self) -> Scene:
        return Notice(
            self.app,
            self.title(),
            _("Each step is a fight, a door, a relic or a purchase. The map and the numbers are from just before it."),
            _("+ marks what the hero picks up after it. What lies free at the start is already picked up."),
            _(WHAT_A_ROUTE_IS),
        )

    def press(self, key: str) -> None:
        count = len(self._route.taken)
        way = self._route.taken[self._list.index].way
        if key == "enter":
            self.app.pop()
            self._go_to(way.level, way.cell)
        elif key == "k":
            self.app.pop()
            self._keep()
        elif steps := rightward(key):
            self._list.index = (self._list.index + steps) % count
        else:
            self._list.press(key, count)
            super().press(key)

    def click(self, click: Click) -> None:
        self._list.click(click)

    def draw(self, frame: Frame) -> None:
        tower = self._route.start.tower
        taken = self._route.taken[self._list.index]
        way = taken.way
        layout = layout_in(frame, self.app, extent(tower))
        look = floor_look(self.app, layout.tile, tower, way.level)
        decors = {each.cell: Decor(label="+") for each in taken.found if each.level == way.level}
        draw_floor(frame, layout.board, look, way.beside, decors | {way.cell: Decor(Mark.TARGET)}, way.cell)
        columns = [Column(frame, box) for box in layout.panels]
        state = State(tower, 0, way.beside, way.level)
        is_tight = len(columns) == 1
        panels.draw_level(columns[0], state, (), is_tight)
        panels.draw_hero(columns[0], state.position.hero, tower, is_tight)
        panels.draw_keys_held(columns[0], state, look, is_tight)
        self._draw_steps(columns[-1])
        place = _("Step {number} of {count}. The route ends with {health:,} health.")
        place = place.format(number=self._list.index + 1, count=len(self._route.taken), health=self._route.health)
        told = step_text(step_along(way, taken.step.by_bomb, taken.found), way.level)
        draw_messages(frame, layout, (place, "dim"), (told, "route"))

    def _draw_steps(self, column: Column) -> None:
        column.section()
        floor = "  " + _("Floor")
        column.row([(_("Step"), "dim")], (f"{_('Pays')}{floor} ", "dim"))
        rows = []
        digits = len(str(len(self._route.taken)))
        for number, each in enumerate(self._route.taken, 1):
            note = _cost(each.effect) + str(each.way.level).rjust(width(floor))
            label = f"{number:>{digits}} {tile_name(each.tile)}"
            rows.append((shortened(label, column.width - width(note) - ROW_MARGINS), note))
        self._list.draw(column.frame, Box(column.y, column.x, column.rows_left, column.width), rows)


def _cost(effect: Effect) -> str:
    if effect.gold_spent:
        return f"${effect.gold_spent:,}"
    if any(effect.keys_spent) or effect.bombs_spent:
        return _("bomb") if effect.bombs_spent else _("key")
    return f"-{effect.health_lost:,}" if effect.health_lost else "0"
