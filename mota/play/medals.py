"""Par and medals in a tower without luck."""

import re
from enum import Enum
from typing import NamedTuple

from mota.formats.runs import Notes, value_of
from mota.language import _
from mota.problems import N_

PAR = "par"  # its note in a save, so that the record need not search again


class Par(NamedTuple):
    health: int  # 0 if no way to win is known
    is_proved: bool

    def __str__(self) -> str:
        return f"{self.health} proved" if self.is_proved else str(self.health)

    @property
    def label(self) -> str:
        return _("Par") if self.is_proved else _("Par, best known")


class Medal(Enum):
    """Each has its name, and the percentage of par that earns it."""

    BRONZE = N_("Bronze medal"), 0
    SILVER = N_("Silver medal"), 60
    GOLD = N_("Gold medal"), 90
    PERFECT = N_("Perfect"), 100

    @property
    def label(self) -> str:
        return _(self.value[0])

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
