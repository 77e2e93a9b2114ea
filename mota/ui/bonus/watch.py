"""`--watch`: a batch of cases, animated."""

from collections.abc import Iterable
from typing import Generic, TypeVar

from mota.bonus.batch import Batch
from mota.bonus.eggs.rounds import Egg, Moment, moments
from mota.bonus.eggs.rules import Battle
from mota.bonus.gravity.rules import Board
from mota.engine.position import DIRECTIONS
from mota.language import _
from mota.ui.board.layout import largest_tile
from mota.ui.board.looks import Look, look_for
from mota.ui.bonus import egg_view, gravity_view
from mota.ui.bonus.film import EGG_RULES, GRAVITY_RULES, Film, new_playback
from mota.ui.kit.column import Column
from mota.ui.kit.dialogs import Notice
from mota.ui.kit.frame import Box, Frame
from mota.ui.kit.keys import HEADINGS
from mota.ui.kit.scene import Action, Host, Scene
from mota.ui.kit.widgets import KeyHelp, window_start

Case = TypeVar("Case")
Still = TypeVar("Still")

SCROLL_STEP = 4
TOP = 2
LOG_WIDTH = 27

_CASE_KEYS = {"pageup": -1, "pagedown": 1}


class Watch(Scene, Generic[Case, Still]):
    fills = True

    def __init__(self, app: Host, cases: Batch[Case]) -> None:
        super().__init__(app)
        self._cases = cases
        self._number = 0
        self.film = Film(self.frames(self.case), new_playback())
        self._centre = 0, 0
        self._follows = True
        self._scrolls = False

    @property
    def case(self) -> Case:
        return self._cases[self._number]

    def frames(self, case: Case) -> Iterable[Still]:
        raise NotImplementedError

    def keys(self) -> KeyHelp:
        browsing = ("WASD", _("scroll")) if self._scrolls else ("PageUp/Down", _("case"))
        return [*self.film.playback.keys(), browsing, ("Enter", _("menu"))]

    def following_keys(self) -> KeyHelp:
        return []

    def actions(self) -> list[Action]:
        keys = [("PageDown", _("next case")), ("PageUp", _("previous case")), *self.film.playback.menu_keys()]
        return self.pressing([*keys, *self.following_keys()] if self._scrolls else keys)

    def press(self, key: str) -> None:
        if key in HEADINGS and key not in ("left", "right"):
            down, right = DIRECTIONS[HEADINGS[key]]
            self._follows = False
            self._centre = (self._centre[0] + SCROLL_STEP * down, self._centre[1] + SCROLL_STEP * right)
        elif key in _CASE_KEYS:
            self._number = (self._number + _CASE_KEYS[key]) % len(self._cases)
            self.film = Film(self.frames(self.case), self.film.playback)
            self._follows = True
        elif not self.film.press(key):
            super().press(key)

    def tick(self, now: float) -> float | None:
        return self.film.tick(now)

    def look_for(self, rows: int, columns: int, room: Box) -> Look:
        return look_for(self.app, largest_tile(rows, columns, room.height, room.width, self.app.settings.tile_size))

    def view(self, size: tuple[int, int], room: tuple[int, int], action: tuple[int, int]) -> tuple[range, range]:
        """The rows and columns on show: round the action, until the player scrolls."""
        centre = action if self._follows else self._centre
        rows, cols = (
            range(first := window_start(at, total, fits), min(total, first + fits))
            for at, total, fits in zip(centre, size, room, strict=True)
        )
        self._centre = rows.start + room[0] // 2, cols.start + room[1] // 2
        self._scrolls = (len(rows), len(cols)) != size
        return rows, cols

    def draw_status(self, frame: Frame, rows: range, cols: range, first: int) -> None:
        """`first` is the number that the simulation gives its first row."""
        y = frame.height - 3
        frame.put(y, 2, _("Case {number} of {count}").format(number=self._number + 1, count=len(self._cases)), "bold")
        frame.right(y, frame.width - 2, _("The end") if self.film.ended else self.film.playback.status(), "accent")
        if self._scrolls:
            spans = {name: f"{span[0] + first}-{span[-1] + first}" for name, span in (("rows", rows), ("cols", cols))}
            frame.centre(y, _("rows {rows}, columns {cols}").format(**spans), "dim")


class GravityWatch(Watch[Board, int]):
    def title(self) -> str:
        return _("Gravity")

    def help(self) -> Scene:
        return Notice(self.app, self.title(), _(GRAVITY_RULES))

    def frames(self, case: Board) -> Iterable[int]:
        return range(case.duration + 1)

    def draw(self, frame: Frame) -> None:
        board = self.case
        room = Box(TOP, 2, frame.height - 7, frame.width - 4)
        height, width = board.cells.shape
        digits = len(str(len(board.falls) - 1))
        look = self.look_for(height, width, room)
        if not gravity_view.has_room_for(digits, look):
            look = Look()
        step = gravity_view.cell_width(look, digits)
        rows, cols = self.view((height, width), (room.height // look.size.height, room.width // step), (height, 0))
        # Columns fall independently, so only those on show are worked out.
        cells = Board(board.cells[:, cols.start : cols.stop], board.falls).after(self.film.frame)
        top = room.y + (room.height - len(rows) * look.size.height) // 2
        well = gravity_view.Well(top, (frame.width - len(cols) * step - gravity_view.GAP) // 2, look, digits)
        well.draw(frame, cells[rows.start : rows.stop], board.falls)
        story = _("Settled") if self.film.ended else _("Tick {tick}").format(tick=self.film.frame)
        legend = _("Round blocks fall, framed ones are fixed") if look.pixels else _("(1) falls   [1] is fixed")
        frame.centre(frame.height - 4, f"{story}    {legend}", "dim")
        self.draw_status(frame, rows, cols, first=1)


class EggWatch(Watch[Battle, Moment]):
    _followed = 0  # its place among the eggs that are left, with ours first

    def title(self) -> str:
        return _("Egg battle")

    def help(self) -> Scene:
        legend = _(
            "An egg shows o or x for its team, and its health. Gold means hit, and *3 means three eggs in one cell."
        )
        return Notice(self.app, self.title(), _(EGG_RULES), legend)

    def frames(self, case: Battle) -> Iterable[Moment]:
        return moments(case)

    def following_keys(self) -> KeyHelp:
        return [("Tab", _("next egg"))]

    def press(self, key: str) -> None:
        if key != "tab":
            super().press(key)
        elif self._follows:
            self._followed += 1
        else:
            self._follows = True

    def _action(self, eggs: list[Egg]) -> tuple[int, int]:
        """Keeping to one egg holds the picture steady."""
        if not eggs:
            return 0, 0
        egg = eggs[self._followed % len(eggs)]
        return egg.y, egg.x

    def draw(self, frame: Frame) -> None:
        battle = self.case
        moment = self.film.frame
        room = Box(TOP, 1, frame.height - 6, frame.width - LOG_WIDTH - 4)
        look = self.look_for(battle.height, battle.width, room)
        cell = egg_view.cell_size(look)
        fits = room.height // cell.height, room.width // cell.width
        rows, cols = self.view((battle.height, battle.width), fits, self._action(moment.eggs))
        height = len(rows) * cell.height
        width = len(cols) * cell.width
        top = room.y + (room.height - height) // 2
        left = room.x + (room.width - width) // 2
        window = egg_view.Window(cols, rows, top, left, look)
        egg_view.draw_ground(frame, window)
        egg_view.draw_eggs(frame, window, moment)
        log = Box(top, left + width + 2, room.y + room.height - top, LOG_WIDTH)
        egg_view.draw_log(Column(frame, log), window, moment)
        self.draw_status(frame, rows, cols, first=0)
