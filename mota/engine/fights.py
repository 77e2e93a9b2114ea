"""What a fight costs. A new trait is a member of `Trait`: files, the book, spoken mode and errors follow from there."""

from collections.abc import Callable, Collection
from enum import Enum
from typing import Any, NamedTuple

from mota.engine.numbers import Stats, Strength
from mota.problems import N_

_BEYOND_ANY_HERO = 10**12  # more than all the items of the largest tower add up to


class Fight(NamedTuple):
    """The terms of a fight, which traits change. A stronger hero must never come out of that with worse ones."""

    blow: int  # the health that each of the hero's blows takes from the monster
    armour: int  # what is taken off the monster's attack
    extra_strikes: int = 0
    hits_in_a_strike: int = 1


def _strikes_first(fight: Fight) -> Fight:
    return fight._replace(extra_strikes=fight.extra_strikes + 1)


def _hits_twice(fight: Fight) -> Fight:
    return fight._replace(hits_in_a_strike=2 * fight.hits_in_a_strike)


class Trait(Enum):
    """Its word, what the monster book says of it, its Chinese names, and what it does to its own fight.

    A monster's traits change its fight in the order in which they stand here.
    """

    SWIFT = N_("swift"), N_("strikes first"), "先攻", _strikes_first
    MAGIC = N_("magic"), N_("ignores defence"), "魔攻", lambda fight: fight._replace(armour=0)
    DOUBLE = N_("double"), N_("hits twice as hard"), "2连击 二连击", _hits_twice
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
_CHANGES = [(trait, trait.change) for trait in Trait if trait.change]


def fight_cost(hero: Strength, monster: Stats, traits: Collection[Trait], other_banners: int) -> int | None:
    """The health that the hero would lose. None if their blows do not hurt the monster."""
    course = _course(hero, monster, traits)
    return None if course is None else _health_lost(hero, *course, other_banners)


def fight_costs(heroes: Strength, monsters: Stats, traits: Collection[Trait], other_banners: Any) -> Any:
    """`fight_cost` for whole arrays, which the solver asks. A blow that would not hurt counts as taking 1 health."""
    fight = _terms(heroes, monsters, traits)
    fight = fight._replace(blow=1 + _at_least_0(fight.blow - 1))
    return _health_lost(heroes, *_strikes(fight, monsters), other_banners)


def _course(hero: Strength, monster: Stats, traits: Collection[Trait]) -> tuple[int, int] | None:
    fight = _terms(hero, monster, traits)
    return _strikes(fight, monster) if hero.attack > monster.defence and fight.blow > 0 else None


def _terms(hero: Strength, monster: Stats, traits: Collection[Trait]) -> Fight:
    fight = Fight(blow=hero.attack - monster.defence, armour=hero.defence)
    for trait, change in _CHANGES if traits else ():
        fight = change(fight) if trait in traits else fight
    return fight


def _strikes(fight: Fight, monster: Stats) -> tuple[int, int]:
    """How often the monster strikes, and the harm of each strike, before any banner or power."""
    blows_survived = (monster.health - 1) // fight.blow
    return blows_survived + fight.extra_strikes, fight.hits_in_a_strike * _at_least_0(monster.attack - fight.armour)


def _health_lost(hero: Strength, strikes: int, harm: int, other_banners: int) -> int:
    return _at_least_0(_at_least_0(strikes + other_banners - hero.haste) * harm - hero.ward)


def _at_least_0(amount: int) -> int:
    """Unlike `max`, it works on arrays too."""
    return amount * (amount > 0)


def most_that_helps(monster: Stats, traits: Collection[Trait]) -> dict[str, int]:
    """Beyond these, more of a number makes this monster no cheaper. A number that is left out has no such limit."""
    mightiest = Strength(_BEYOND_ANY_HERO, _BEYOND_ANY_HERO)
    at_best = _course(mightiest, monster, traits)
    limits = {"attack": monster.defence + monster.health, "defence": monster.attack}
    # Those are enough for a plain monster, but a trait may blunt the hero's blows or pierce their armour.
    for word, limit in limits.items():
        while limit < _BEYOND_ANY_HERO and _course(mightiest._replace(**{word: limit}), monster, traits) != at_best:
            limit = 2 * limit + 1
        limits[word] = limit
    return limits
