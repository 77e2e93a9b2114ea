"""What is asked of a generated quest, and how its hero and its theme are told from the tower alone."""

from datetime import date
from typing import NamedTuple

from mota.dice import Dice
from mota.engine.position import symbols_in
from mota.engine.tower import Tower
from mota.generator.quests.heroes import FIRST_HERO, HEROES
from mota.generator.quests.themes import THEMES

_HEROES_BY_BUILD = {hero.build: name for name, hero in HEROES.items()}
_THEMES_BY_BOSS = {theme.guardian.name: name for name, theme in THEMES.items()}


class Recipe(NamedTuple):
    """The same recipe always gives the same tower."""

    mode: str  # quest or daily
    source: str  # a seed, or a date
    difficulty: str
    hero: str
    theme: str


def recipe_for(seed: int, difficulty: str = "normal", hero: str | None = None, theme: str | None = None) -> Recipe:
    return Recipe("quest", str(seed), difficulty, hero or FIRST_HERO, theme or Dice("theme", seed).pick([*THEMES]))


def daily_recipe(day: str) -> Recipe:
    """`day` is an ISO date. Hero and theme change daily. Every pair comes if their counts share no factor."""
    number = date.fromisoformat(day).toordinal()
    return Recipe("daily", day, "normal", [*HEROES][number % len(HEROES)], [*THEMES][number % len(THEMES)])


def hero_of(tower: Tower) -> str:
    """The hero with these starting numbers, or an empty name."""
    return _HEROES_BY_BUILD.get(tower.hero.build, "")


def theme_of(tower: Tower, level: int = 1) -> str:
    """The theme of the next guardian from that level up, so a tower with several has wings. It may be an empty name."""
    themes = {boss.symbol: _THEMES_BY_BOSS[boss.name] for boss in tower.legend.bosses if boss.name in _THEMES_BY_BOSS}
    if len(themes) > 1:
        symbols = symbols_in(tower.maps[(level - 1) % len(tower.maps) :])
        return next((themes[symbol] for symbol in symbols if symbol in themes), "")
    return next(iter(themes.values()), "")
