"""The egg battle puzzle on screen."""

from mota.bonus.eggs.ideas import Idea
from mota.bonus.eggs.puzzle import HEIGHT, HOME, WIDTH, EggPuzzle, Placement, make_puzzle
from mota.bonus.eggs.rounds import Cause, Moment, Opening, defeat, moments, openings
from mota.language import _
from mota.problems import N_
from mota.ui.bonus.egg_plans import draw_plans
from mota.ui.bonus.egg_view import Window, draw_eggs, draw_ground, draw_log, name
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
_DEFEATS = {
    Cause.WIPE_OUT: N_(
        "The last eggs fell together in round {round}: a dying egg strikes too. One of yours must live."
    ),
    Cause.TOO_CLOSE: N_("{egg} came within the short reach of {foes}, and fell to it in round {round}."),
    Cause.NEVER_STRUCK: N_("{egg} fell to {foes} in round {round}, before it had struck a blow."),
    Cause.EXPOSED: N_("{egg} is frail but drew the fire of {foes}, and fell first, in round {round}."),
    Cause.CROSSFIRE: N_("{egg} was caught in the crossfire of {foes}, and fell in round {round}."),
    Cause.ALONE: N_("{egg} fell to {foes} in round {round}, before any friend had joined the fight."),
    Cause.WORN_DOWN: N_("{egg} fell last, to {foes} in round {round}: the others had struck too few blows."),
}
_NUDGES = {
    Idea.TANK: N_("Try a tank in front: keep it the nearest egg to every foe that fires."),
    Idea.OUTRANGE: N_("Try outranging: leave the hardest hitter to an egg that it cannot reach."),
    Idea.DECOY: N_("Try a decoy: it must be nearest when the foe fires. Its place sets the timing."),
}
_PRAISE = {
    Idea.TANK: N_("A tank in front: it took the blows while the others dealt theirs."),
    Idea.OUTRANGE: N_("Outranging: their hardest hitter never got to strike."),
    Idea.DECOY: N_("A decoy: it drew the shot that would have felled an archer."),
}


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
        opening = _told_opening(openings(self._fight)[self._held], self.puzzle.squad[self._held].name)
        if self.has_failed:
            return [(opening, "route"), (_(_NUDGES[self.puzzle.idea]), "accent")]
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
            cause, egg, number, foes = defeat(self._fight)
            remark = _(_DEFEATS[cause]).format(egg=name(egg), foes=_(" and ").join(map(name, foes)), round=number)
            return Try(self._fight, False, remark)
        used_idea = self.puzzle.outcomes([self._spots]).used_idea[0]
        return Try(self._fight, True, _(_PRAISE[self.puzzle.idea]) if used_idea else _("You found a way of your own."))

    def draw_puzzle(self, frame: Frame, room: Box) -> int:
        look = look_to_play(self.app, HEIGHT, WIDTH, room.height, room.width - _NARROWEST_PANEL)
        height = HEIGHT * look.size.height
        width = WIDTH * look.size.width
        panel_width = min(_WIDEST_PANEL, room.width - width)
        gap = 1 if panel_width == _NARROWEST_PANEL else 2
        tall = max(height, _SHORTEST_PANEL)
        top = room.y + (room.height - tall + 1) // 2
        left = room.x + (room.width - width - panel_width) // 2
        window = Window(range(WIDTH), range(HEIGHT), top, left, look, () if self.film else HOME)
        column = Column(frame, Box(top, left + width + gap, tall, panel_width - gap))

        draw_ground(frame, window)
        if self.film:
            draw_eggs(frame, window, self.film.frame)
            draw_log(column, window, self.film.frame)
        else:
            draw_plans(frame, window, column, self._fight, self._held)
        return top + tall


def _told_opening(opening: Opening, role: str) -> str:
    names = {"egg": name(opening.egg), "role": _(role), "foe": name(opening.target)}
    if not opening.attack and opening.falls:
        return _("{egg}, the {role}, heads for {foe}, but falls before it strikes.").format(**names)
    if not opening.attack:
        return _("{egg}, the {role}, heads for {foe}, which falls before it gets there.").format(**names)
    attack = _("{egg}, the {role}, attacks {foe} from round {round}.").format(**names, round=opening.attack.round)
    if not (hit := opening.hit):
        return _("{attack} It is not hit meanwhile.").format(attack=attack)
    both = _("{attack} {foe} first hits it in round {round}.")
    return both.format(attack=attack, foe=name(hit.attacker), round=hit.round)
