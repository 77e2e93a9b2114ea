"""The round of a mini-game: arrange, let go, watch, and then retry or go on."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from mota.engine.position import DIRECTIONS
from mota.language import _
from mota.play.session import seed_or_random
from mota.problems import Problem
from mota.ui.bonus.campaign import Campaign, Score, keep
from mota.ui.bonus.film import Film, new_playback
from mota.ui.kit.dialogs import Answer, Dialog
from mota.ui.kit.frame import Box, Frame, Piece
from mota.ui.kit.keys import HEADINGS
from mota.ui.kit.scene import Action, Host, Scene, title_path
from mota.ui.kit.text import shortened, wrapped
from mota.ui.kit.widgets import KeyHelp

Puzzle = TypeVar("Puzzle")
Still = TypeVar("Still")

MESSAGE_ROWS = 2
WIDEST_MESSAGE = 110


@dataclass(frozen=True)
class Try(Generic[Still]):
    frames: Sequence[Still]
    won: bool
    remark: str  # on why it ends so


class Game(Scene, Generic[Puzzle, Still]):
    """A subclass gives the puzzle, how to arrange it and how it looks."""

    fills = True
    make_puzzle: Callable[[int, int], Puzzle]  # from a seed and its number
    puzzle: Puzzle

    def __init__(self, app: Host, campaign: Campaign) -> None:
        super().__init__(app)
        # The campaign takes the result of a try as its film begins, so that leaving cannot undo it.
        self._campaign = campaign
        self.score = campaign.score  # the one on show, which waits for the film to end
        self.film: Film[Still] | None = None
        self.message: Piece | None = None
        self._playback = new_playback()
        self._verdict: Piece | None = None  # held back until the film ends
        self._won = False
        self._known_to_lose: set[Hashable] = set()  # the arrangement that was dealt, and each that has failed
        self._trouble: Problem | None = None
        self._deal()

    def name(self) -> str:
        raise NotImplementedError

    def prompts(self) -> list[Piece]:
        """The lines that show while the player arranges."""
        raise NotImplementedError

    def reset(self) -> None:
        raise NotImplementedError

    def retry(self) -> None:
        """The arrangement that lost is the player's to change again."""

    def show_solution(self) -> None:
        raise NotImplementedError

    def steer(self, down: int, right: int) -> None:
        raise NotImplementedError

    def arrange(self, key: str) -> None:
        raise NotImplementedError

    def arranging_keys(self) -> KeyHelp:
        raise NotImplementedError

    def tool_actions(self) -> list[Action]:
        """What `arrange` does, for the menu."""
        raise NotImplementedError

    @property
    def arrangement(self) -> Hashable:
        raise NotImplementedError

    @property
    def is_complete(self) -> bool:
        """Whether the player has no more need of the menu to make their changes."""
        raise NotImplementedError

    def let_go(self) -> Try[Still]:
        raise NotImplementedError

    def draw_puzzle(self, frame: Frame, room: Box) -> int:
        """Returns the row after it."""
        raise NotImplementedError

    @property
    def has_failed(self) -> bool:
        """At this puzzle."""
        return len(self._known_to_lose) > 1

    @property
    def _is_ready(self) -> bool:
        """Whether Enter starts a try, as G does. Until then it opens the menu, for players who have no letter keys."""
        return self.is_complete and self.arrangement not in self._known_to_lose

    def with_how_to_try(self, goal: str) -> str:
        return _("{goal} Press G to try it.").format(goal=goal)

    def title(self) -> str:
        status = _("Puzzle {round}   Score {total:,}   Seed {seed}")
        figures = status.format(round=self.score.round, total=self.score.total, seed=self._campaign.seed)
        return title_path(self.name(), figures)

    def keys(self) -> KeyHelp:
        if self.job:
            return []
        if not self.film:
            reset, solution = self._puzzle_keys()
            if self._is_ready:
                return [*self.arranging_keys(), ("G/Enter", _("try it")), reset, solution]
            return [*self.arranging_keys(), ("G", _("try it")), ("Enter", _("menu")), solution]
        if self._verdict:
            return [*self._playback.keys(), ("Enter", _("skip"))]
        step = self._playback.keys()[1]
        return [("Enter", _("next puzzle")), step] if self._won else [("Enter", _("retry")), ("I", _("solution")), step]

    def _puzzle_keys(self) -> KeyHelp:
        return [("R", _("reset")), ("I", _("solution"))]

    def actions(self) -> list[Action]:
        let_go = Action("G", _("try it"), self._start_film)
        # With the changes made, one Enter too many must not make another.
        first = [let_go, *self.tool_actions()] if self.is_complete else [*self.tool_actions(), let_go]
        return [*first, *self.pressing([*self._puzzle_keys(), ("N", _("start over"))])]

    def press(self, key: str) -> None:
        if key in ("q", "esc", "?"):
            super().press(key)
        elif self.job:
            return
        elif key == "n":
            self._ask_to_start_over()
        elif self.film:
            self._press_watching(self.film, key)
        else:
            self.message = None
            self._press_arranging(key)

    def _press_arranging(self, key: str) -> None:
        if key == "g" or (key == "enter" and self._is_ready):
            self._start_film()
        elif key == "enter":
            self.menu.open()
        elif key == "r":
            self.reset()
        elif key == "i":
            self._ask_to_give_away()
        elif key in HEADINGS:
            self.steer(*DIRECTIONS[HEADINGS[key]])
        else:
            self.arrange(key)

    def _press_watching(self, film: Film[Still], key: str) -> None:
        if key not in ("enter", "r", "i"):
            film.press(key)
        elif self._verdict:
            film.press("end")
            self._tell_verdict()
        elif not self._won:
            self.film = None
            self.message = None
            self.retry()
            if key != "enter":
                self._press_arranging(key)
        elif key == "enter":
            self._deal()

    def _ask_to_give_away(self) -> None:
        if not self.score.at_stake:
            self._give_away()
            return
        text = _("This puzzle is worth {points:,} points. If you see a solution, you get none.")
        answers = [Answer(_("Show a solution"), self._give_away), Answer(_("Play on without it"))]
        self.app.go(Dialog(self.app, _("Use assistance?"), [text.format(points=self.score.at_stake)], answers))

    def _give_away(self) -> None:
        self.score = self.score.given_away()
        self._keep(self.score)
        self.reset()
        self.show_solution()
        self.message = _("This is one solution. Press Enter to watch it."), "route"

    def _start_film(self) -> None:
        outcome = self.let_go()
        self._won = outcome.won
        self._verdict = self._win(outcome.remark) if outcome.won else self._lose(outcome.remark)
        self.film = Film(outcome.frames, self._playback)
        self.message = None
        if not self.app.settings.motion:
            self.film.press("end")

    def _win(self, remark: str) -> Piece:
        points = self.score.at_stake
        self._keep(self.score.won(), solved=self.score.round if points else 0)
        return _("Solved! {points:,} points. {remark}").format(points=points, remark=remark), "good"

    def _lose(self, remark: str) -> Piece:
        if self.arrangement in self._known_to_lose:
            return _("{remark} Nothing new was tried, so it cost nothing.").format(remark=remark), "accent"
        self._known_to_lose.add(self.arrangement)
        self.score = self.score.failed()
        self._keep(self.score)
        retry = _("{remark} Another try is worth {points:,} points.") if self.score.at_stake else "{remark}"
        return retry.format(remark=remark, points=self.score.at_stake), "accent"

    def _keep(self, score: Score, solved: int = 0, starts_over: bool = False) -> None:
        self._campaign = self._campaign._replace(score=score)
        try:
            keep(self._campaign, solved, starts_over)
            self._trouble = None
        except Problem as problem:
            self._trouble = problem

    def tick(self, now: float) -> float | None:
        if not self.film:
            return None
        wait = self.film.tick(now)
        if self.film.ended and self._verdict:
            self._tell_verdict()
        return wait

    def _tell_verdict(self) -> None:
        self.message = self._verdict
        self._verdict = None
        self.score = self.score._replace(total=self._campaign.score.total)

    def _ask_to_start_over(self) -> None:
        text = _("You go back to puzzle 1 and 0 points, with new puzzles. Your bests stay in the record.")
        answers = [Answer(_("Keep playing")), Answer(_("Start over"), self._start_over)]
        self.app.go(Dialog(self.app, _("Start over?"), [text], answers))

    def _start_over(self) -> None:
        self._campaign = self._campaign._replace(seed=seed_or_random(None))
        self._keep(Score(), starts_over=True)
        self._deal()

    def _deal(self) -> None:
        def begin(puzzle: Puzzle) -> None:
            self.puzzle = puzzle
            self.reset()
            self._known_to_lose = {self.arrangement}

        self.film = None
        self.message = None
        self._verdict = None
        self.score = self._campaign.score
        seed = self._campaign.seed
        number = self.score.round
        make_puzzle = self.make_puzzle
        self.work(lambda: make_puzzle(seed, number), begin, lambda problem: self.app.pop())

    def draw(self, frame: Frame) -> None:
        if self.job:
            frame.centre(frame.height // 2, _("Setting up"), "dim")
            return
        room = Box(1, 1, frame.height - 1 - MESSAGE_ROWS - self.key_rows, frame.width - 2)
        bottom = self.draw_puzzle(frame, room)
        top = min(bottom + 1, room.y + room.height)
        for y, line in enumerate(self._lines(min(WIDEST_MESSAGE, room.width))[:MESSAGE_ROWS], top):
            frame.centre(y, *line)
        if self._trouble:
            trouble = _("Progress is not being kept: {reason}").format(reason=self._trouble.text(_))
            frame.erase(Box(room.y, 0, 1, frame.width))
            frame.centre(room.y, shortened(trouble, room.width), "bad")

    def _lines(self, room: int) -> list[Piece]:
        pieces = [self.message] if self.message else [] if self.film else self.prompts()
        return [(line, style) for text, style in pieces for line in wrapped(text, room)]
