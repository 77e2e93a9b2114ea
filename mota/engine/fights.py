"""What a fight costs. A new trait is a member of `Trait`: files, the book, spoken mode and errors follow from there."""

from collections.abc import Callable, Iterable
from enum import Enum
from typing import NamedTuple

from mota.engine.numbers import Stats
from mota.problems import N_


class Fight(NamedTuple):
    """The terms of a fight, which traits change."""

    blow: int  # the health that each of the hero's blows takes from the monster
    armour: int  # what is taken off the monster's attack
    extra_strikes: int = 0
    hits_in_a_strike: int = 1


class Trait(Enum):
    """Its word, what the monster book says of it, its Chinese names, and what it does to its own fight."""

    SWIFT = N_("swift"), N_("strikes first"), "先攻", lambda fight: fight._replace(extra_strikes=1)
    MAGIC = N_("magic"), N_("ignores defence"), "魔攻", lambda fight: fight._replace(armour=0)
    DOUBLE = N_("double"), N_("hits twice as hard"), "2连击 二连击", lambda fight: fight._replace(hits_in_a_strike=2)
    STURDY = N_("sturdy"), N_("loses only 1 to each blow"), "坚固", lambda fight: fight._replace(blow=1)
    BANNER = N_("banner"), N_("the others strike once more"), "战旗", None
    BOSS = N_("boss"), N_("cannot be bombed"), "首领", None

    _value_: str
    meaning: str
    spellings: list[str]
    change: Callable[[Fight], Fight] | None

    def __new__(cls, word: str, meaning: str, other_words: str, change: Callable[[Fight], Fight] | None) -> "Trait":
        trait = object.__new__(cls)
        trait._value_ = word
        trait.meaning = meaning
        trait.spellings = [word, *other_words.split()]
        trait.change = change
        return trait


TRAIT_WORDS = {word: trait for trait in Trait for word in trait.spellings}


def fight_cost(hero: Stats, monster: Stats, traits: Iterable[Trait], other_banners: int) -> int | None:
    """The health that the hero would lose. None if their blows do not hurt the monster."""
    if hero.attack <= monster.defence:
        return None
    fight = Fight(blow=hero.attack - monster.defence, armour=hero.defence)
    for trait in traits:
        fight = trait.change(fight) if trait.change else fight
    blows = -(-monster.health // fight.blow)
    strikes = max(0, blows - 1 + fight.extra_strikes + other_banners - hero.haste)
    strike = fight.hits_in_a_strike * max(0, monster.attack - fight.armour)
    return max(0, strikes * strike - hero.ward)


def most_that_helps(monster: Stats) -> dict[str, int]:
    """Beyond these, more of a number makes this monster no cheaper. A number that is left out has no such limit."""
    return {"attack": monster.defence + monster.health, "defence": monster.attack}
