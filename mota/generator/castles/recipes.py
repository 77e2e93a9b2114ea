"""What is asked of a generated castle."""

from datetime import date
from typing import NamedTuple

from mota.generator.quests.recipes import recipe_for
from mota.generator.quests.themes import THEMES


class CastleRecipe(NamedTuple):
    """The same recipe always gives the same castle."""

    mode: str  # castle or week
    source: str  # a seed, or an ISO week such as 2027-W03
    size: str
    theme: str


def castle_recipe(seed: int, size: str = "small") -> CastleRecipe:
    return CastleRecipe("castle", str(seed), size, recipe_for(seed).theme)


def weekly_recipe(week: str) -> CastleRecipe:
    """The themes take turns."""
    return CastleRecipe("week", week, "large", [*THEMES][monday_of(week).toordinal() // 7 % len(THEMES)])


def week_of(day: date) -> str:
    year, week, _weekday = day.isocalendar()
    return f"{year:04}-W{week:02}"


def monday_of(week: str) -> date:
    """Raises ValueError if there is no such week."""
    year, _, number = week.partition("-W")
    return date.fromisocalendar(int(year), int(number), 1)
