"""The hero's numbers. A new one is a field of `Stats`: files, panels, spoken mode and errors follow from there."""

from operator import add, attrgetter, sub
from typing import Annotated, Any, NamedTuple, get_type_hints

from mota.problems import N_

LEAST_HEALTH = 1


class Number(NamedTuple):
    label: str  # on the screen
    meaning: str  # what so much more of it does, as part of a sentence. {s} makes a plural
    other_words: str = ""  # the other words that people write for it
    example: int = 1  # for an error that shows the right form
    is_column: bool = False  # one of the three numbers on a monster's line, which every quest has. The rest are powers
    counting: str = N_("{amount} {number}")  # how an amount of it is said
    word: str = ""  # in files and JSON. It is the name of the field


class Strength(NamedTuple):
    """The numbers on which the cost of a gate may depend. Health is not one: the solvers cost a gate without it."""

    attack: int
    defence: int
    ward: int = 0
    pry: int = 0
    haste: int = 0


class Stats(NamedTuple):
    """Of the hero or a monster, or what an item or a relic adds."""

    health: Annotated[int, Number(N_("Health"), N_("you gain {amount} health"), "hp 生命 生命值", 30, True)] = 0
    attack: Annotated[int, Number(N_("Attack"), N_("your attack rises by {amount}"), "atk 攻击 攻击力", 10, True)] = 0
    defence: Annotated[
        int,
        Number(
            N_("Defence"), N_("your defence rises by {amount}"), "defense def armour armor 防御 防御力 护甲", 4, True
        ),
    ] = 0
    ward: Annotated[int, Number(N_("Ward"), N_("each fight costs {amount} less"), "魔防")] = 0
    pry: Annotated[int, Number(N_("Pry"), N_("forcing a door costs {amount} less"), "撬门")] = 0
    haste: Annotated[int, Number(N_("Haste"), N_("each monster makes {amount} fewer strike{s}"), "迅捷")] = 0
    rest: Annotated[int, Number(N_("Rest"), N_("you gain {amount} health on each new floor"), "休整")] = 0
    keyring: Annotated[
        int,
        Number(
            N_("Keyring"),
            N_("you bring {amount} more random key{s} to each new floor"),
            "钥匙串",
            counting=N_("{amount} keyring"),
        ),
    ] = 0
    bombs: Annotated[
        int, Number(N_("Bombs"), N_("you carry {amount} more bomb{s}"), "bomb 炸弹", counting=N_("{amount} bomb{s}"))
    ] = 0
    gold: Annotated[int, Number(N_("Gold"), N_("you gain {amount} gold"), "coins 金币", 10)] = 0
    bought: int = 0  # the purchases made so far, on which prices depend. No file sets it

    def __repr__(self) -> str:
        return f"Stats({', '.join(f'{number.word}={self.of(number)}' for number in self.worth_telling)})"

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
        return tuple(number for number in ALL_NUMBERS if self.of(number))

    @property
    def worth_telling(self) -> tuple[Number, ...]:
        """All but the powers that are 0."""
        return tuple(number for number in ALL_NUMBERS if number.is_column or self.of(number))

    @property
    def has_powers(self) -> bool:
        return any(map(self.of, POWERS))

    @property
    def strength(self) -> Strength:
        return Strength(*_strength_in(self))

    @property
    def build(self) -> "Stats":
        """All but the health."""
        return self._replace(health=0)


_strength_in = attrgetter(*Strength._fields)
NO_STATS = Stats()  # the hero has these outside a quest
ALL_NUMBERS: tuple[Number, ...] = tuple(
    number._replace(word=word)
    for word, hint in get_type_hints(Stats, include_extras=True).items()
    for number in getattr(hint, "__metadata__", ())
)
GOLD = next(number for number in ALL_NUMBERS if number.word == "gold")  # only castles have it
NUMBERS = tuple(number for number in ALL_NUMBERS if number is not GOLD)  # those that any quest can have
COLUMNS = tuple(number for number in NUMBERS if number.is_column)
POWERS = tuple(number for number in NUMBERS if not number.is_column)


def survives(health: Any, cost: Any) -> Any:
    """Whether a hero can pay that. The solver asks it of whole arrays."""
    return health - cost >= LEAST_HEALTH


def after_climbing(hero: Stats) -> Stats:
    return hero.plus(Stats(health=hero.rest))


def main_numbers(numbers: tuple[Number, ...]) -> tuple[Number, ...]:
    """Those of a tower's numbers that are always on show."""
    return (*COLUMNS, GOLD) if GOLD in numbers else COLUMNS
