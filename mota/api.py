"""The names that bots may rely on. docs/api.md describes them."""

from numbers import Integral
from typing import SupportsIndex

from mota.coach.coach import Coach, Solution
from mota.engine.fights import Trait
from mota.engine.numbers import Stats
from mota.engine.position import Position
from mota.engine.routes import within_reach
from mota.engine.rules import MOVE_LIMIT, Event, State, Status, parse_seed, start, step
from mota.engine.situation import Situation
from mota.engine.tiles import Colour, Effect, Item, Monster, Outcome, Relic, Shop
from mota.engine.tower import Tower, checked_floors
from mota.formats.frames import read_frame
from mota.formats.runs import Run, format_run, load_run
from mota.formats.towers import classic_tower, load_tower, parse_tower
from mota.generator.castles.recipes import castle_recipe
from mota.generator.castles.towers import build_castle
from mota.generator.difficulty import CASTLE_SIZES, DEFAULT_FLOORS, DIFFICULTIES, QUEST_FLOORS
from mota.generator.keys import floors as key_towers
from mota.generator.quests.heroes import HEROES
from mota.generator.quests.recipes import recipe_for
from mota.generator.quests.themes import THEMES
from mota.generator.quests.towers import build_quest
from mota.play.session import random_seed
from mota.problems import Problem
from mota.solver.odds import Odds

__all__ = [
    "MOVE_LIMIT",
    "Coach",
    "Colour",
    "Effect",
    "Event",
    "Item",
    "Monster",
    "Odds",
    "Outcome",
    "Position",
    "Problem",
    "Relic",
    "Run",
    "Shop",
    "Situation",
    "Solution",
    "State",
    "Stats",
    "Status",
    "Tower",
    "Trait",
    "classic_tower",
    "format_run",
    "load_run",
    "load_tower",
    "parse_tower",
    "random_castle",
    "random_quest",
    "random_tower",
    "read_frame",
    "redrawn",
    "start",
    "step",
    "within_reach",
]


def random_tower(seed: SupportsIndex, floors: int = DEFAULT_FLOORS, difficulty: str = "normal") -> Tower:
    """The tower that `mota generate` writes."""
    return key_towers.random_tower(parse_seed(str(seed)), _checked_floors(floors), _checked_difficulty(difficulty))


def random_quest(
    seed: SupportsIndex,
    floors: int = QUEST_FLOORS,
    difficulty: str = "normal",
    hero: str | None = None,
    theme: str | None = None,
) -> Tower:
    """The tower that `mota generate --quest` writes."""
    for what, given, names in ("hero", hero, HEROES), ("theme", theme, THEMES):
        if given not in (None, *names):
            raise Problem("a {what} is one of {names}, not {given!r}", what=what, names=", ".join(names), given=given)
    recipe = recipe_for(parse_seed(str(seed)), _checked_difficulty(difficulty), hero, theme)
    return build_quest(recipe, _checked_floors(floors)).tower


def random_castle(seed: SupportsIndex, size: str = "small") -> Tower:
    """The castle that `mota castle --seed` plays."""
    if size not in list(CASTLE_SIZES):
        raise Problem("a size is 'small' or 'large', not {given!r}", given=size)
    return build_castle(castle_recipe(parse_seed(str(seed)), size))


def redrawn(state: State, seed: SupportsIndex | None = None) -> State:
    """A copy in which every random key not yet picked up is drawn anew, so that a search cannot see the real ones."""
    if not isinstance(state, State):
        raise Problem("redrawn takes a State, such as start() gives")
    return state._replace(seed=random_seed() if seed is None else parse_seed(str(seed)))


def _checked_floors(floors: object) -> int:
    return checked_floors(int(floors) if isinstance(floors, Integral) else floors, line=0)


def _checked_difficulty(difficulty: str) -> str:
    if difficulty not in list(DIFFICULTIES):
        raise Problem("a difficulty is 'easy', 'normal' or 'hard', not {given!r}", given=difficulty)
    return difficulty
