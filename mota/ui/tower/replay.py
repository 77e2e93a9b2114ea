"""Any run, played back on a timeline."""

from bisect import bisect_left, bisect_right
from functools import partial

from mota.coach.advice import Question
from mota.engine.position import Cell
from mota.engine.rules import State
from mota.language import _
from mota.play.past_runs import PastRun, Timeline
from mota.play.words import run_title
from mota.ui.game import Game
from mota.ui.kit.column import Column
from mota.ui.kit.dialogs import Notice, Waiting
from mota.ui.kit.frame import Frame
from mota.ui.kit.keys import HEADINGS, Click
from mota.ui.kit.playback import TOWER_SPEEDS, Playback
from mota.ui.kit.scene import Action, FullScene, Scene, title_path
from mota.ui.kit.widgets import KeyHelp, draw_meter
from mota.ui.tower.adviser import Adviser
from mota.ui.tower.view import TowerView, draw_messages, target_at

MARGIN = 2


def open_replay(app: Game, past_run: PastRun, moment: int | None, better: Cell | None, adviser: Adviser) -> Scene:
    """Given a moment, it opens paused there, with the better choice marked."""
    show = partial(Replay, app, past_run, moment, better, adviser)
    return Waiting(app, _("Reading the run"), partial(Timeline, past_run.run), show)


class Replay(FullScene):
    app: Game

    def __init__(
        self,
        app: Game,
        past_run: PastRun,
        moment: int | None,
        better: Cell | None,
        adviser: Adviser,
        timeline: Timeline,
    ) -> None:
        super().__init__(app, title_path(_("Replay"), run_title(past_run.run)))
        self._past_run = past_run
        self._timeline = timeline
        self._better = {moment: better}  # the cell to mark, by the moment at which to mark it
        self._playback = Playback(TOWER_SPEEDS, gear=1)
        self._playback.paused = moment is not None
        self._view = TowerView(app, past_run.run.tower, adviser)
        self._moment = timeline.at(0)
        self._bar = 0, 1  # its row and its length
        self._seek(moment or 0)

    def keys(self) -> KeyHelp:
        return [*self._playback.keys(), ("Enter", _("menu")), (_("Up/Down"), _("floor"))]

    def actions(self) -> list[Action]:
        attempts = [("]", _("next attempt")), ("[", _("previous attempt"))]
        return self.pressing([*self._playback.menu_keys(), *attempts, ("V", _("review"))])

    def help(self) -> Scene:
        return Notice(
            self.app,
            _("Replay"),
            _("The bar under the map is the whole run, with a tick where each floor begins. Click it to go there."),
            _("[ and ] jump between attempts, Up and Down between floors. V opens the review."),
        )

    def press(self, key: str) -> None:
        heading = HEADINGS.get(key, key)
        if (steps := self._playback.press(key)) is not None:
            again = key == " " and self._state.moves == self._timeline.length
            self._seek(0 if again else self._state.moves + steps)
        elif heading in ("W", "S", "pageup", "pagedown"):
            self._jump(self._timeline.floor_starts, forward=heading in ("W", "pageup"))
        elif key in ("[", "]"):
            self._jump(self._timeline.attempt_starts, forward=key == "]")
        elif key == "v":
            self.app.go(self.app.review(self._past_run))
        else:
            super().press(key)

    def click(self, click: Click) -> None:
        y, length = self._bar
        if click.y == y:
            self._seek(round((click.x - MARGIN) / (length - 1) * self._timeline.length))

    def tick(self, now: float) -> float | None:
        if steps := self._playback.due(now):
            self._seek(self._state.moves + steps)
        self._playback.paused |= self._state.moves == self._timeline.length
        if self.app.settings.show_odds:
            self._view.adviser.ask(Question(self._moment.trail))
        return self._view.sooner(self._playback.wait())

    def stop(self) -> None:
        self._view.adviser.stop()

    @property
    def _state(self) -> State:
        return self._moment.state

    def _draw_status(self, column: Column) -> None:
        column.section()
        column.line(self._playback.status(), "accent")
        column.line(f"{self._state.moves:,} / {self._timeline.length:,}")

    def draw(self, frame: Frame) -> None:
        state = self._state
        length = self._timeline.length
        better = self._better.get(state.moves)
        layout = self._view.draw(
            frame, state, self._timeline.run.notes, {}, target_at(better), status=self._draw_status
        )
        advice = _("The mark shows the better choice. Go forward to see what was played."), "route"
        *above, y = layout.messages
        if above:
            draw_messages(frame, layout, advice if better else self._view.message)
        room = frame.width - 2 * MARGIN
        self._bar = y, room
        here = state.moves * (room - 1) // max(1, length)
        draw_meter(frame, y, MARGIN, room, here / room)
        if len(self._timeline.floor_starts) <= room // 2:
            for start in self._timeline.floor_starts[1:]:
                frame.put(y, MARGIN + start * (room - 1) // length, "|", "accent")
        frame.put(y, MARGIN + here, "►", "player")

    def _seek(self, moment: int) -> None:
        earlier = self._state.moves
        self._moment = self._timeline.at(max(0, min(self._timeline.length, moment)))
        if self._state.moves == earlier:
            return
        if self._state.moves != earlier + 1:
            self._view.jumped()
        if self._moment.last_move:
            before, event = self._moment.last_move
            is_brisk = self._playback.is_brisk or self._state.moves != earlier + 1
            self._view.happened(before, self._timeline.run.letters[before.moves], self._state, event, is_brisk)

    def _jump(self, starts: list[int], forward: bool) -> None:
        moment = self._state.moves
        stops = [*starts, self._timeline.length]
        index = bisect_right(starts, moment) if forward else max(0, bisect_left(starts, moment) - 1)
        self._seek(stops[index])
