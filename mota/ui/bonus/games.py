"""Opens a mini-game without making the screen wait for NumPy."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from mota.play.session import seed_or_random
from mota.solver.budget import Progress
from mota.ui.language import _
from mota.ui.scene import Scene, Waiting

if TYPE_CHECKING:
    from mota.ui.app import App

GAMES = ("gravity", "eggs")


def open_game(app: "App", name: str, seed: int | None = None) -> Scene:
    def load(progress: Progress) -> Callable[["App", int], Scene]:
        from mota.ui.bonus.egg_game import EggGame
        from mota.ui.bonus.gravity_game import GravityGame

        return GravityGame if name == "gravity" else EggGame

    return Waiting(app, _("Setting up"), load, lambda game: game(app, seed_or_random(seed)))
