"""The table of mini-games. Their parts load when called for, so that neither a menu nor a judge waits for the rest."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

from mota.problems import N_

if TYPE_CHECKING:
    from mota.bonus.batch import Batch
    from mota.ui.bonus.campaign import Campaign
    from mota.ui.kit.scene import Host, Scene


class Judge(NamedTuple):
    read: Callable[[str], Any]  # a batch
    answer: Callable[[Any], Iterable[bytes]]


class Screens(NamedTuple):
    game: "Callable[[Host, Campaign], Scene]"
    watch: "Callable[[Host, Batch[Any]], Scene]"


class MiniGame(NamedTuple):
    label: str
    about: str
    cases: str  # what a batch holds
    judge: Callable[[], Judge]
    screens: Callable[[], Screens]


def _gravity_judge() -> Judge:
    from mota.bonus.gravity.rules import answers, read_boards

    return Judge(read_boards, answers)


def _gravity_screens() -> Screens:
    from mota.ui.bonus.gravity_game import GravityGame
    from mota.ui.bonus.watch import GravityWatch

    return Screens(GravityGame, GravityWatch)


def _egg_judge() -> Judge:
    from mota.bonus.eggs.rules import answers, read_battles

    return Judge(read_battles, answers)


def _egg_screens() -> Screens:
    from mota.ui.bonus.egg_game import EggGame
    from mota.ui.bonus.watch import EggWatch

    return Screens(EggGame, EggWatch)


GAMES = {
    "gravity": MiniGame(
        N_("Gravity"), N_("Make the blocks settle into a picture"), "gravity cases", _gravity_judge, _gravity_screens
    ),
    "eggs": MiniGame(
        N_("Egg battle"), N_("Place a squad, then watch it fight"), "egg battles", _egg_judge, _egg_screens
    ),
}
