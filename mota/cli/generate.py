"""`mota generate`."""

import sys
from argparse import Namespace

from mota.cli.common import progress_line
from mota.engine.tower import Tower, checked_floors
from mota.files import write_new
from mota.formats.towers import format_tower
from mota.generator.difficulty import DEFAULT_FLOORS, QUEST_FLOORS
from mota.generator.keys.floors import random_tower
from mota.generator.quests.recipes import recipe_for
from mota.generator.quests.towers import build_quest
from mota.play.session import seed_or_random
from mota.problems import Problem


def generate(options: Namespace) -> None:
    if (options.hero or options.theme) and not options.quest:
        raise Problem("--hero and --theme are for a quest; add --quest")
    seed = seed_or_random(options.seed)
    usual_floors = QUEST_FLOORS if options.quest else DEFAULT_FLOORS
    floors = usual_floors if options.floors is None else options.floors
    with progress_line("Generating"):
        if options.quest:
            recipe = recipe_for(seed, options.difficulty, options.hero, options.theme)
            tower: Tower = build_quest(recipe, floors).tower
        else:
            tower = random_tower(seed, checked_floors(floors, line=0), options.difficulty)
    if options.out:
        write_new(options.out, format_tower(tower))
    else:
        sys.stdout.write(format_tower(tower))
