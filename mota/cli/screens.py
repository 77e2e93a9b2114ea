"""The commands that only open a screen. Files are read first, so that an error stays in view."""

from argparse import Namespace
from pathlib import Path

from mota.cli.common import chosen_run, chosen_tower
from mota.generator.quests.recipes import recipe_for
from mota.play.hindsight import looking_back_on_file
from mota.play.session import new_session, seed_or_random
from mota.ui.launch import launch


def title(options: Namespace) -> int:
    return launch(lambda app: app.title())


def play(options: Namespace) -> int:
    out = options.out or Path()
    session = new_session(chosen_tower(options.tower), options.seed, out)
    return launch(lambda app: app.play(session), out)


def replay(options: Namespace) -> int:
    hindsight = looking_back_on_file(chosen_run(options), Path(options.RUN))
    return launch(lambda app: app.replay(hindsight))


def bonus(options: Namespace) -> int:
    return launch(lambda app: app.mini_game(options.GAME, options.seed))


def quest(options: Namespace) -> int:
    recipe = recipe_for(seed_or_random(options.seed), options.difficulty, options.hero, options.theme)
    return launch(lambda app: app.quest(recipe, options.key_seed))


def daily(options: Namespace) -> int:
    return launch(lambda app: app.daily(options.date))
