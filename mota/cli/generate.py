"""`mota generate`."""

import sys
from argparse import Namespace

from mota.cli.common import progress_line
from mota.coach.solvers import solver_for
from mota.engine.tower import Tower, checked_floors
from mota.files import write_new
from mota.formats.towers import format_tower, route_lines
from mota.generator.castles.plans import SIZES
from mota.generator.castles.recipes import castle_recipe
from mota.generator.castles.towers import build_castle
from mota.generator.difficulty import DEFAULT_FLOORS, QUEST_FLOORS
from mota.generator.keys.floors import random_tower
from mota.generator.quests.recipes import recipe_for
from mota.generator.quests.towers import build_quest
from mota.play.finishes import find_par
from mota.play.session import seed_or_random
from mota.problems import Problem
from mota.progress import as_part


def generate(options: Namespace) -> None:
    _check_options(options)
    with progress_line("Generating"):
        tower = _castle(options) if options.castle else _quest_or_keys(options)
    text = format_tower(tower) + "".join(f"{line}\n" for line in route_lines(tower.route))
    if options.out:
        write_new(options.out, text)
    else:
        sys.stdout.write(text)


def _check_options(options: Namespace) -> None:
    if options.castle and options.quest:
        raise Problem("a tower is a quest or a castle; leave out --quest or --castle")
    if (options.hero or options.theme) and not options.quest:
        raise Problem("--hero and --theme are for a quest; add --quest")
    if options.size and not options.castle:
        raise Problem("--size is for a castle; add --castle")
    if options.castle and (options.floors is not None or options.difficulty):
        raise Problem("a castle has no --floors or --difficulty; choose --size small or --size large")


def _castle(options: Namespace) -> Tower:
    """With the route that gives the same par as in play."""
    recipe = castle_recipe(seed_or_random(options.seed), options.size or "small")
    if SIZES[recipe.size].must_be_proved:
        return build_castle(recipe)
    with as_part(0, 1, of=4):
        tower = build_castle(recipe)
    with as_part(1, 4, of=4):
        return tower._replace(route=find_par(solver_for(tower)).route or tower.route)


def _quest_or_keys(options: Namespace) -> Tower:
    seed, difficulty = seed_or_random(options.seed), options.difficulty or "normal"
    usual_floors = QUEST_FLOORS if options.quest else DEFAULT_FLOORS
    floors = usual_floors if options.floors is None else options.floors
    if options.quest:
        return build_quest(recipe_for(seed, difficulty, options.hero, options.theme), floors).tower
    return random_tower(seed, checked_floors(floors, line=0), difficulty)
