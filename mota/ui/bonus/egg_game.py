"""The egg battle puzzle on screen."""

from mota.bonus.eggs.puzzle import HEIGHT, HOME, WIDTH, EggPuzzle, Placement, make_puzzle
from mota.bonus.eggs.rounds import Moment, defeat, moments, openings
from mota.language import _
from mota.ui.bonus import egg_panels, egg_view
from mota.ui.bonus.egg_plans import draw_plans
from mota.ui.bonus.film import EGG_RULES, SCORING_RULES, look_to_play
from mota.ui.bonus.game import Game, Try
from mota.ui.kit.column import Column
from mota.ui.kit.dialogs import Notice
from mota.ui.kit.frame import Box, Frame, Piece
from mota.ui.kit.scene import Action, Scene
from mota.ui.kit.widgets import KeyHelp

_NARROWEST_PANEL = 24  # with the gap before it
_WIDEST_PANEL = 34
_SHORTEST_PANEL = 18

_TURNS = {"tab": 1, "backtab": -1}


class EggGame(Game[EggPuzzle, Moment]):
    make_puzzle = staticmethod(make_puzzle)
    _spots: Placement
    _fight: list[Moment]  # the one that those spots would lead to
    _held: int
    _had_a_turn: set[int]
    _uses_tab = False

    def name(self) -> str:
        return _("Egg battle")

    def prompts(self) -> list[Piece]:
        opening = egg_view.told_opening(openings(self._fight)[self._held], self.puzzle.squad[self._held].name)
        if self.has_failed:
            return [(opening, "route"), (egg_view.nudge(self.puzzle.idea), "accent")]
        goal = self.with_how_to_try(_("Place each egg on the left, so that your team wins."))
        return [(opening, "route"), (goal, "plain")]

    def help(self) -> Scene:
        plans = _(
            "The marks >> show each egg's way to its first foe, and * where it is first hit. They go only as far "
            "as the fall of one of the two. Each puzzle needs one idea: a tank in front, outranging, or a decoy."
        )
        return Notice(self.app, self.name(), _(EGG_RULES), plans, _(SCORING_RULES))

    def _place(self, spots: Placement) -> None:
        self._spots = spots
        self._fight = list(moments(self.puzzle.battle(spots)))

    def reset(self) -> None:
        self._place(self.puzzle.start)
        self._held = 0
        self.retry()

    def retry(self) -> None:
        self._had_a_turn = {self._held}

    def show_solution(self) -> None:
        self._place(self.puzzle.solution)
        self._had_a_turn = set(range(len(self._spots)))

    def steer(self, down: int, right: int) -> None:
        here = self._spots[self._held]
        if (there := (here[0] + right, here[1] + down)) in HOME:
            swaps = {here: there, there: here}
            self._place(tuple(swaps.get(spot, spot) for spot in self._spots))

    def arranging_keys(self) -> KeyHelp:
        return [(_("Arrows"), _("move")), ("Tab", _("next egg"))]

    def tool_actions(self) -> list[Action]:
        return [Action("Tab", _("next egg"), lambda: self._turn(1))]

    def arrange(self, key: str) -> None:
        if key in _TURNS:
            self._uses_tab = True
            self._turn(_TURNS[key])

    def _turn(self, by: int) -> None:
        self._held = (self._held + by) % len(self._spots)
        self._had_a_turn.add(self._held)

    @property
    def arrangement(self) -> Placement:
        return self._spots

    @property
    def is_complete(self) -> bool:
        """Without Tab, the menu is the only way to the next egg."""
        return self._uses_tab or len(self._had_a_turn) == len(self._spots)

    def let_go(self) -> Try[Moment]:
        if not self._fight[-1].won:
            return Try(self._fight, False, egg_view.told_defeat(defeat(self._fight)))
        used_idea = bool(self.puzzle.outcomes([self._spots]).used_idea[0])
        return Try(self._fight, True, egg_view.told_win(self.puzzle.idea, used_idea))

    def draw_puzzle(self, frame: Frame, room: Box) -> int:
        look = look_to_play(self.app, HEIGHT, WIDTH, room.height, room.width - _NARROWEST_PANEL)
        height = HEIGHT * look.size.height
        width = WIDTH * look.size.width
        panel_width = min(_WIDEST_PANEL, room.width - width)
        gap = 1 if panel_width == _NARROWEST_PANEL else 2
        tall = max(height, _SHORTEST_PANEL)
        top = room.y + (room.height - tall + 1) // 2
        left = room.x + (room.width - width - panel_width) // 2
        window = egg_view.Window(range(WIDTH), range(HEIGHT), top, left, look, () if self.film else HOME)
        column = Column(frame, Box(top, left + width + gap, tall, panel_width - gap))

        egg_view.draw_ground(frame, window)
        if self.film:
            egg_view.draw_eggs(frame, window, self.film.frame)
            egg_panels.draw_log(column, window, self.film.frame)
        else:
            self._draw_placing(frame, window, column)
        return top + tall

    def _draw_placing(self, frame: Frame, window: egg_view.Window, column: Column) -> None:
        line_up = self._fight[0]
        plans = openings(self._fight)
        held = plans[self._held]
        draw_plans(frame, window, line_up, plans, held)
        egg_panels.draw_roster(column, line_up.eggs, held.egg)
        egg_panels.draw_openings(column, plans, held.egg)
        egg_panels.draw_legend(column, held.egg)
