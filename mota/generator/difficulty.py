"""What each difficulty promises, and what a generated tower is called."""

from collections.abc import Callable
from typing import NamedTuple

from mota.problems import N_

DIFFICULTIES = {"easy": N_("Easy"), "normal": N_("Normal"), "hard": N_("Hard")}
CASTLE_SIZES = {"small": N_("Small"), "large": N_("Large")}
TITLES = {
    "quest": N_("Quest {source} ({difficulty})"),
    "keys": N_("Random tower {source} ({difficulty})"),
    "daily": N_("Daily quest {source}"),
    "castle": N_("Castle {source} ({difficulty})"),
    "week": N_("Castle of the week {source}"),
}

# The best chance per attempt of every floor of a key tower.
BANDS = {"easy": (0.75, 0.95), "normal": (0.45, 0.70), "hard": (0.15, 0.35)}
DEFAULT_FLOORS = 10


class QuestBand(NamedTuple):
    """For the best chance of winning the whole tower."""

    low: float
    high: float
    aim: float  # the hero starts with the least health that gives this
    spare_health: int = 0  # and then this much more, for the mistakes that people make


class QuestDifficulty(NamedTuple):
    band: QuestBand
    leniency: int  # floors suit the best choice of relics at 0, and the worst at 100
    most_rooms: int  # beside the way up, on one floor
    traps: int  # among those: rooms that cannot repay their price
    dear_gear: int  # swords and shields, in the whole tower, that cost more than they are likely to save
    banners: int  # around the guardian
    banner_floors: int = 0  # more than the theme has
    has_all_traits: bool = True  # or else only that of the theme


QUEST_DIFFICULTIES = {
    "easy": QuestDifficulty(
        QuestBand(0.99, 1.0, aim=0.995, spare_health=45),
        leniency=90,
        most_rooms=3,
        traps=0,
        dear_gear=0,
        banners=2,
        banner_floors=-2,
        has_all_traits=False,
    ),
    "normal": QuestDifficulty(
        QuestBand(0.88, 0.98, aim=0.975), leniency=75, most_rooms=6, traps=1, dear_gear=2, banners=3
    ),
    "hard": QuestDifficulty(
        QuestBand(0.55, 0.80, aim=0.70), leniency=0, most_rooms=7, traps=2, dear_gear=3, banners=4, banner_floors=2
    ),
}
QUEST_FLOORS = 8
MOST_QUEST_FLOORS = 30


def title_of(mode: str, source: object, difficulty: str, translate: Callable[[str], str] = str) -> str:
    """`source` is a seed, a date or a week. A castle has its size for a `difficulty`."""
    label = (DIFFICULTIES | CASTLE_SIZES)[difficulty]
    return translate(TITLES[mode]).format(source=source, difficulty=translate(label).lower())
