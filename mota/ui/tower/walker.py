"""A screen on which the player moves the hero: by steps, and by walks that play out over a moment.

Every way of moving goes through `set_off`, which is told what the player has agreed to pay. A trip that would spend
more, or leave something behind, is only put on offer, with its price. Enter then takes it, and no other key agrees
to a loss of health.
"""

from mota.coach.advice import Question
from mota.engine.position import RESTART, Cell, Position
from mota.engine.routes import nearest
from mota.engine.rules import Event
from mota.engine.tiles import Relic, Tile
from mota.language import _
from mota.play.daily import claim
from mota.play.session import Session
from mota.play.trips import Price, Trip, planned_trip
from mota.problems import Problem
from mota.storage import locks
from mota.ui.game import Game
from mota.ui.kit.jobs import Job, ignore
from mota.ui.tower.messages import SILENCE
from mota.ui.tower.relics import RelicChoice, Taking
from mota.ui.tower.run_scene import RunScene
from mota.ui.tower.view import TowerView

STEP_TIME = 0.02
LONGEST_WALK_TIME = 0.6
RETRY_TIME = 2.0  # seconds between tries at a file that could not be written


class Walker(RunScene):
    def __init__(self, app: Game, session: Session) -> None:
        super().__init__(app, session)
        self.view = TowerView(app, session.solver)
        self.offer: Trip | None = None
        self.wants_hint = False
        self._walk = ""
        self._stride = 1
        self._next_retry = 0.0
        app.jobs.append(Job(locks.warm_up, ignore, ignore))

    @property
    def position(self) -> Position:
        return self.session.state.position

    @property
    def chosen(self) -> Cell | None:
        return self.offer.target if self.offer else None

    @property
    def is_playing(self) -> bool:
        return not self.session.state.finished and self.app.scenes[-1] is self

    @property
    def needs_odds(self) -> bool:
        return self.wants_hint or self.app.settings.show_odds

    def trip(self, route: str, target: Cell | None = None) -> Trip:
        return planned_trip(self.session.state, route, target)

    def say(self, text: str, style: str = "plain") -> None:
        self.view.message = text, style

    def arrow(self, letter: str) -> None:
        """An arrow agrees to the key of the door that it points at, as in the contest."""
        trip = self.trip(letter)
        self.set_off(trip, agreed=Price(trip.price.keys))

    def set_off(self, trip: Trip, agreed: Price) -> None:
        self.view.message = SILENCE
        if not trip.price.is_within(agreed):
            self.offer = trip
            if trip.price.takes_relic:
                self.show_relics(self.position.at(trip.target))
            return
        self.withdraw_offer()
        self._walk = trip.route
        self._stride = 1 + int(len(self._walk) * STEP_TIME / LONGEST_WALK_TIME)
        if not self.app.settings.motion or len(self._walk) == 1:
            self._advance_walk(len(self._walk))

    def accept_offer(self) -> None:
        if self.offer:
            self.set_off(self.offer, self.offer.price._replace(takes_relic=False))

    def show_relics(self, first: Tile | None = None) -> None:
        """That screen is the only place where the player can agree to take a relic."""
        self.withdraw_offer()
        self.app.go(
            RelicChoice(self.app, self.session.state, self._taking, first if isinstance(first, Relic) else None)
        )

    def _taking(self, relic: Relic) -> Taking:
        position = self.position
        way = nearest(position, [cell for cell in position.cells(Relic) if position.at(cell) == relic])
        if not way:
            return _("Not within reach yet")
        if not position.can_open(way[0]):
            return _("You have too little health")
        trip = self.trip(way[1])
        return lambda: self.set_off(trip, trip.price)

    def withdraw_offer(self) -> None:
        self.offer = None

    def restart(self) -> None:
        self.withdraw_offer()
        self._move(RESTART)

    def may_begin(self) -> bool:
        """False, with the reason on show, if this window must leave the run alone."""
        try:
            claim(self.session)
        except Problem as problem:
            self.say(problem.text(_), "bad")
            return False
        return True

    def _move(self, letter: str) -> None:
        if not self.may_begin():
            self._walk = ""
            return
        before = self.session.state
        event = self.session.move(letter)
        self.view.happened(before, letter, self.session.state, event)
        self.moved(event)
        if not self.is_playing:
            self._walk = ""

    def moved(self, event: Event) -> None:
        if self.session.state.finished:
            self.app.switch(self.app.ending(self.session))

    def catch_up(self) -> bool:
        """A key never waits for a walk, and never cuts one short. False if that ended play."""
        self._advance_walk(len(self._walk))
        return self.is_playing

    def _advance_walk(self, steps: int) -> None:
        for _step in range(steps):
            if self._walk:
                letter = self._walk[0]
                self._walk = self._walk[1:]
                self._move(letter)

    def consult(self) -> None:
        if self.needs_odds:
            self.view.adviser.ask(Question(self.session.trail, self.wants_hint))
        else:
            self.view.adviser.is_current = False
        if self.view.adviser.hint:
            self.session.mark_assisted("hint")

    def tick(self, now: float) -> float | None:
        self._advance_walk(self._stride)
        if not self.is_playing:
            return None
        self.consult()
        if self._has_write_trouble and now >= self._next_retry:
            self._next_retry = now + RETRY_TIME
            self.session.catch_up()
        if self._walk:
            return STEP_TIME
        return self.view.sooner(RETRY_TIME if self._has_write_trouble else None)

    @property
    def _has_write_trouble(self) -> bool:
        return bool(self.session.save_problem or self.session.answers.problem)

    def stop(self) -> None:
        super().stop()
        self.view.adviser.stop()
