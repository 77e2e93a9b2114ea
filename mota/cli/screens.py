"""The commands that only open a screen. Files are read first, so that an error stays in view."""

from argparse import Namespace
from pathlib import Path

from mota.cli.common import chosen_run, chosen_tower
from mota.play.hindsight import looking_back_on_file
from mota.play.session import new_session
from mota.ui import places
from mota.ui.launch import launch


def title(options: Namespace) -> int:
    return launch(places.Title())


def play(options: Namespace) -> int:
    out = options.out or Path()
    return launch(places.Play(new_session(chosen_tower(options.tower), options.seed, out)), out)


def replay(options: Namespace) -> int:
    return launch(places.Replay(looking_back_on_file(chosen_run(options), Path(options.RUN))))


def bonus(options: Namespace) -> int:
    return launch(places.MiniGame(options.GAME, options.seed))
