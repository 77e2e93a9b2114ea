"""The solver climbs, and says why."""

from collections import deque
from functools import partial

from mota.coach.advice import Question
from mota.coach.autopilot import Beat, Script, demo_script
from mota.engine.position import RESTART
from mota.engine.rules import State
from mota.engine.tower import Tower
from mota.language import _
from mota.play.session import Session
from mota.play.words import listed, spending_text, terms_of
from mota.problems import Problem
from mota.solver.moves.plans import Aim, Plan
from mota.storage.answers import has_arrived
from mota.ui.board.view import route_decors
from mota.ui.game import Game
from mota.ui.kit.column import Column
from mota.ui.kit.dialogs import Notice
from mota.ui.kit.frame import Frame, Piece
from mota.ui.kit.playback import TOWER_SPEEDS, Playback
from mota.ui.kit.scene import Action, Scene, title_path
from mota.ui.kit.widgets import KeyHelp
from mota.ui.tower.adviser import Adviser
from mota.ui.tower.messages import SILENCE, answer_trouble, save_trouble
from mota.ui.tower.run_scene import RunScene
from mota.ui.tower.view import TowerView, draw_messages

STEPS_TO_READ = 15  # a restart is one move, too short a time to read its reason
FEWEST_MOVES_IN_HAND = 500  # with fewer worked out, the next script is begun
# A difference this large, or any under the goal of odds, comes from the reward for clearing and is not in moves.
_BEYOND_MOVES = 1e5
_SMALLEST_SAVING = 0.05


def reason_for(plan: Plan, chance: float, goal: str, tower: Tower) -> str:
    if plan.aim is Aim.RESTART:
        if not chance or plan.saving > _BEYOND_MOVES:
            return _(terms_of(tower).why_hopeless)
        text = _("Restart: this attempt is going badly, and a new one saves {moves:,.1f} moves")
        return text.format(moves=plan.saving)
    price = spending_text(plan.price, plan.health, plan.bombs, plan.gold)
    if plan.aim is Aim.LEAVE:
        return _("Pay {price} to reach the stairs").format(price=price) if price else _("The way to the stairs is open")
    if not chance:
        why = _("to get higher")
    elif goal == "odds" or plan.saving > _BEYOND_MOVES:
        why = _(terms_of(tower).why_best)
    elif plan.saving < _SMALLEST_SAVING:
        why = _("as quick as any")
    else:
        why = _("{moves:,.1f} moves quicker than the next best").format(moves=plan.saving)
    text = _("Pay {price} for {loot}: {why}") if price else _("Fetch {loot}: {why}")
    return text.format(price=price, loot=listed(plan.loot), why=why)


class Demo(RunScene):
    def __init__(self, app: Game, session: Session, goal: str, adviser: Adviser) -> None:
        super().__init__(app, session)
        self._title = title_path(_("Demo"), self._title)
        self._view = TowerView(app, session.tower, adviser)
        self._goal = goal
        self._playback = Playback(TOWER_SPEEDS, gear=1, can_rewind=False)
        self._beats: deque[Beat] = deque()
        self._script_end = session.state
        self._route = ""  # what is left of the beat on show
        self._problem: Problem | None = None  # with what comes after the script
        self._reason: Piece = SILENCE
        self._steps_owed = 0
        # Begun at the top of the classic tower, the demo has only its last floor left to show.
        self._aims_to_win = has_arrived(session.state)

    def keys(self) -> KeyHelp:
        return [*([] if self._is_stuck else self._playback.keys()), ("P", _("take over")), ("Enter", _("menu"))]

    def actions(self) -> list[Action]:
        return self.pressing([("P", _("take over")), *([] if self._is_stuck else self._playback.menu_keys())])

    def help(self) -> Scene:
        return Notice(
            self.app,
            _("Demo"),
            _("The solver sees only what you would see. To save moves, it restarts poor attempts early."),
            _("Dots mark its route. The line under the map gives its reason for each door and each restart."),
            _("P hands the controls to you, and back again. A run that the demo has played in counts as assisted."),
        )

    def press(self, key: str) -> None:
        if key == "p":
            self.hand_to_player()
        elif (steps := self._playback.press(key)) is not None:
            self._steps_owed = max(0, self._steps_owed) + steps if steps else 0
        else:
            super().press(key)

    def tick(self, now: float) -> float | None:
        due = self._playback.due(now)
        if self._route:
            self._steps_owed += due
        while not self._ends_at(self.session.state) and self._take_up_a_beat() and self._steps_owed > 0:
            self._steps_owed -= 1
            before = self.session.state
            event = self.session.move(self._route[0])
            self._view.happened(before, self._route[0], self.session.state, event, self._playback.is_brisk)
            self._route = self._route[1:]
        if self._ends_at(self.session.state):
            self.app.switch(self.app.ending(self.session))
            return None
        self._think_ahead()
        if self.app.settings.show_odds and (self._route or self._is_stuck):
            self._view.adviser.ask(Question(self.session.trail))
        return self._view.sooner(None if self._is_stuck else self._playback.wait())

    def draw(self, frame: Frame) -> None:
        session, state = self.session, self.session.state
        decors = route_decors(state.position, self._route.strip(RESTART))
        layout = self._view.draw(frame, state, session.notes, session.answers.files, decors, status=self._draw_status)
        if self._problem and self._is_stuck:
            draw_messages(frame, layout, SILENCE, (self._problem.text(_), "bad"))
        else:
            draw_messages(frame, layout, save_trouble(session) or answer_trouble(session) or SILENCE, self._reason)

    def _draw_status(self, column: Column) -> None:
        column.section()
        if self.job and not self._route:
            column.line(_("Thinking... {share:.0%}").format(share=self.job.share), "accent")
        elif not self._is_stuck:
            column.line(self._playback.status(), "accent")

    def stop(self) -> None:
        super().stop()
        self._view.adviser.stop()

    @property
    def _is_stuck(self) -> bool:
        return self._problem is not None and not self._route

    def _ends_at(self, state: State) -> bool:
        return state.finished or (has_arrived(state) and not self._aims_to_win)

    def _take_up_a_beat(self) -> bool:
        """Whether there is a move to make."""
        if not self._route and self._beats:
            plan, chance = self._beats.popleft()
            self._route = plan.letters
            # Its route is on screen from now on, and that is assistance even if no move follows.
            self.session.mark_assisted("demo")
            # While it picks up what a door showed, that door's reason stays.
            if chance is not None:
                self._reason = reason_for(plan, chance, self._goal, self.session.tower), "bold"
            if plan.letters == RESTART and not self._playback.paused:
                self._steps_owed -= STEPS_TO_READ
        return bool(self._route)

    def _think_ahead(self) -> None:
        has_enough = self._script_end.moves - self.session.state.moves >= FEWEST_MOVES_IN_HAND
        if not (has_enough or self.job or self._problem or self._ends_at(self._script_end)):
            write = partial(demo_script, self._script_end, self.session.solver, self._goal)
            self.work(write, self._extend_script, self._give_up)

    def _extend_script(self, script: Script) -> None:
        self._beats += script.beats
        self._script_end = script.end

    def _give_up(self, problem: Problem) -> None:
        self._problem = problem.within(_("This floor"))
