"""The hero, the items and the monsters of a generated quest."""

from collections.abc import Sequence
from typing import NamedTuple

from mota.dice import Dice
from mota.engine.fights import Trait
from mota.engine.numbers import Stats
from mota.engine.tiles import Item, Monster
from mota.problems import N_

HERO = Stats(attack=10, defence=4)  # the health is chosen last
FORCE = 12

HERB = Item("*", N_("Herb"), Stats(health=8))
POTION = Item("!", N_("Potion"), Stats(health=15))
ELIXIR = Item("+", N_("Elixir"), Stats(health=25))
SWORD = Item(")", N_("Sword"), Stats(attack=1))
SHIELD = Item("[", N_("Shield"), Stats(defence=1))
HEALING = HERB, POTION, ELIXIR
ITEMS = *HEALING, SWORD, SHIELD


class _Rank(NamedTuple):
    names: tuple[str, ...]
    cost: int  # about, on the floor where it first appears, to a hero with every sword and shield from below
    traits: tuple[Trait, ...] = ()


_RANKS = (
    _Rank((N_("Slime"), N_("Red slime")), 5),
    _Rank((N_("Bat"), N_("Spider")), 9),
    _Rank((N_("Skeleton"),), 10),
    _Rank((N_("Wolf"), N_("Viper")), 11, (Trait.SWIFT,)),
    _Rank((N_("Orc"), N_("Golem")), 12),
    _Rank((N_("Wizard"), N_("Ghost")), 12, (Trait.MAGIC,)),
    _Rank((N_("Knight"),), 14),
    _Rank((N_("Swordsman"),), 16, (Trait.DOUBLE,)),
    _Rank((N_("Vampire"),), 16, (Trait.SWIFT,)),
)
_GUARDIAN = _Rank((N_("Dragon"), N_("Demon")), 30)


def newest_rank(level: int, floors: int) -> int:
    """A tower of eight floors brings one new monster to each. A shorter one ends sooner, and a longer one lingers."""
    ranks = len(_RANKS) - 1
    return level if floors <= ranks else 1 + (level - 1) * ranks // floors


def monsters(heroes: Sequence[Stats], dice: Dice) -> list[Monster]:
    """`heroes` is the well-equipped hero on arriving at each floor. The guardian comes last."""
    ranks = [newest_rank(level, len(heroes)) for level in range(1, len(heroes) + 1)]
    made = []
    for number, rank in enumerate(_RANKS[: ranks[-1] + 1]):
        first_floor = next(floor for floor, newest in enumerate(ranks) if newest >= number)
        made.append(_monster(str(number), rank, heroes[first_floor], dice.between(2, 3), dice))
    return [*made, _monster("9", _GUARDIAN, heroes[-1], dice.between(5, 6), dice)]


def _monster(symbol: str, rank: _Rank, hero: Stats, strikes: int, dice: Dice) -> Monster:
    """It survives a last blow by so little that a sword or two saves a strike."""
    if Trait.MAGIC in rank.traits:
        strikes = 2  # with more, its attack would be a toy's
    blows = strikes if Trait.SWIFT in rank.traits else strikes + 1
    blow = dice.between(4, 5) + int(symbol) // 3
    health = blow * (blows - 1) + dice.between(1, min(blow, 2 * (blows - 1)))
    strike = round(rank.cost / strikes / (2 if Trait.DOUBLE in rank.traits else 1))
    attack = strike if Trait.MAGIC in rank.traits else hero.defence + strike
    return Monster(symbol, dice.pick(rank.names), Stats(health, attack, hero.attack - blow), frozenset(rank.traits))
