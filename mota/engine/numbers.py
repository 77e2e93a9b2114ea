"""The hero's numbers. A new one is a field of `Stats`: files, panels, spoken mode and errors follow from there."""

from operator import add, sub
from typing import Annotated, Any, NamedTuple, get_type_hints

from mota.problems import N_

LEAST_HEALTH = 1


class Number(NamedTuple):
    label: str  # on the screen
    example: int  # for an error that shows the right form
    other_words: str = ""  # that people write for it, so that such a line is not skipped in silence
    is_column: bool = False  # one of the three numbers on a monster's or an item's line, which every quest has
    word: str = ""  # in files and JSON. It is the name of the field


class Stats(NamedTuple):
    """Of the hero or a monster, or what an item adds."""

    health: Annotated[int, Number(N_("Health"), 30, "hp 生命 生命值", is_column=True)] = 0
    attack: Annotated[int, Number(N_("Attack"), 10, "atk 攻击 攻击力", is_column=True)] = 0
    defence: Annotated[int, Number(N_("Defence"), 4, "def armour armor 防御 防御力 护甲", is_column=True)] = 0

    def plus(self, gain: "Stats") -> "Stats":
        return Stats(*map(add, self, gain))

    def minus(self, loss: "Stats") -> "Stats":
        return Stats(*map(sub, self, loss))

    def of(self, number: Number) -> int:
        amount: int = getattr(self, number.word)
        return amount

    def by_word(self, numbers: "tuple[Number, ...]") -> dict[str, int]:
        return {number.word: self.of(number) for number in numbers}

    @property
    def given(self) -> tuple[Number, ...]:
        """The numbers that are not 0."""
        return tuple(number for number in NUMBERS if self.of(number))

    @property
    def build(self) -> "Stats":
        """All but the health."""
        return self._replace(health=0)


NO_STATS = Stats()  # the hero's, outside a quest
NUMBERS: tuple[Number, ...] = tuple(
    hint.__metadata__[0]._replace(word=word) for word, hint in get_type_hints(Stats, include_extras=True).items()
)
COLUMNS = tuple(number for number in NUMBERS if number.is_column)


def survives(health: Any, cost: Any) -> Any:
    """Whether a hero can pay that. The solver asks it of whole arrays."""
    return health - cost >= LEAST_HEALTH
