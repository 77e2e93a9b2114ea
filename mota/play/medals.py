"""Medals, and what they are measured against: par in a tower without luck, and in a quest the demo's finish."""

import re
from enum import Enum
from typing import NamedTuple

from mota.formats.runs import Notes, value_of
from mota.language import _
from mota.problems import N_

PAR = "par"  # its note in a save, so that the record need not search again
DEMO_FINISH = "demo finish"  # the note of a won quest. It is 0 if the demo loses on the same keys


class Par(NamedTuple):
    health: int  # 0 if no way to win is known
    is_proved: bool

    def __str__(self) -> str:
        return f"{self.health} proved" if self.is_proved else str(self.health)

    @property
    def label(self) -> str:
        return _("Par") if self.is_proved else _("Par, best known")


class Medal(Enum):
    """Each has its name, the percentage of par that earns it, and a shorter name."""

    BRONZE = N_("Bronze medal"), 0, N_("bronze")
    SILVER = N_("Silver medal"), 60, N_("silver")
    GOLD = N_("Gold medal"), 90, N_("gold")
    PERFECT = N_("Perfect"), 100, N_("perfect")

    @property
    def label(self) -> str:
        return _(self.value[0])

    @property
    def word(self) -> str:
        """For where it is plain that a medal is meant."""
        return _(self.value[2])

    def least_health(self, par: int) -> int:
        return max(1, -(-par * self.value[1] // 100))


def medal_for(health: int, par: int) -> Medal | None:
    """`health` is 0 for a run that was not won."""
    return next((medal for medal in reversed(Medal) if health >= medal.least_health(par)), None)


def next_medal(health: int, par: int) -> Medal | None:
    return next((medal for medal in Medal if health < medal.least_health(par)), None)


def par_in(notes: Notes) -> Par | None:
    found = re.fullmatch(r"([0-9]{1,18})( proved)?", value_of(notes, PAR) or "")
    return Par(int(found[1]), bool(found[2])) if found else None


def medal_in(notes: Notes, health: int) -> Medal | None:
    """None too if the notes do not say what there is to match."""
    if par := par_in(notes):
        return medal_for(health, par.health)
    found = re.fullmatch(r"[0-9]{1,18}", value_of(notes, DEMO_FINISH) or "")
    return medal_for(health, int(found[0])) if found else None
