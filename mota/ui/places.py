"""Where a scene can send the player. Only the router knows which scene each place is."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from mota.engine.position import Cell
from mota.play.hindsight import Hindsight
from mota.play.session import Session


class Title(NamedTuple):
    pass


class More(NamedTuple):
    pass


class MiniGames(NamedTuple):
    pass


class Lessons(NamedTuple):
    pass


class Quests(NamedTuple):
    is_first_quest: bool


class NewClassic(NamedTuple):
    pass


class ClassicDemo(NamedTuple):
    pass


class Play(NamedTuple):
    """Or the ending, if the run is over."""

    session: Session


class Demo(NamedTuple):
    session: Session
    goal: str = "moves"


class Ending(NamedTuple):
    session: Session


class Replay(NamedTuple):
    """Given a moment, it opens paused there, with the better choice marked."""

    hindsight: Hindsight
    moment: int | None = None
    better: Cell | None = None


class Review(NamedTuple):
    hindsight: Hindsight


class MiniGame(NamedTuple):
    name: str
    seed: int | None = None


class Watch(NamedTuple):
    name: str
    cases: Sequence[Any]


class NewQuest(NamedTuple):
    seed: int
    difficulty: str
    key_seed: int


class Daily(NamedTuple):
    day: str | None = None  # an ISO date; today's if None
