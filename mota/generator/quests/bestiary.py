"""The kinds of monster. A tower gives each its numbers, to suit the floor on which it first appears."""

from typing import NamedTuple

from mota.dice import Dice
from mota.engine.fights import Trait
from mota.engine.numbers import Stats
from mota.engine.tiles import Monster
from mota.problems import N_


class Species(NamedTuple):
    name: str
    heft: int  # what it costs, in hundredths of the usual cost on its floor
    strikes: int  # among which that is shared. Defence helps against many, and attack against few
    traits: tuple[Trait, ...] = ()


SLIME = Species(N_("Slime"), 70, 2)
RAT = Species(N_("Rat"), 70, 1)
BAT = Species(N_("Bat"), 80, 3)
KOBOLD = Species(N_("Kobold"), 80, 2)
MUSHROOM = Species(N_("Mushroom"), 85, 3)
BEETLE = Species(N_("Beetle"), 80, 2, (Trait.STURDY,))
FIREFLY = Species(N_("Firefly"), 75, 1, (Trait.MAGIC,))
SPIDER = Species(N_("Spider"), 95, 2)
SKELETON = Species(N_("Skeleton"), 100, 1)
WOLF = Species(N_("Wolf"), 100, 2, (Trait.SWIFT,))
VIPER = Species(N_("Viper"), 95, 2, (Trait.SWIFT,))
IMP = Species(N_("Imp"), 90, 2, (Trait.MAGIC,))
CRAB = Species(N_("Crab"), 95, 2, (Trait.STURDY,))
ARCHER = Species(N_("Archer"), 105, 2, (Trait.SWIFT,))
ZOMBIE = Species(N_("Zombie"), 110, 2)
GHOST = Species(N_("Ghost"), 100, 3, (Trait.MAGIC,))
ORC = Species(N_("Orc"), 115, 2)
GOLEM = Species(N_("Golem"), 115, 3, (Trait.STURDY,))
GARGOYLE = Species(N_("Gargoyle"), 110, 2, (Trait.STURDY,))
WIZARD = Species(N_("Wizard"), 115, 2, (Trait.MAGIC,))
GUARD = Species(N_("Guard"), 110, 3)
SWORDSMAN = Species(N_("Swordsman"), 120, 2, (Trait.DOUBLE,))
MIMIC = Species(N_("Mimic"), 110, 1, (Trait.DOUBLE,))

# Brutes, who guard treasure and tempt a bomb.
VAMPIRE = Species(N_("Vampire"), 190, 3, (Trait.SWIFT,))
TROLL = Species(N_("Troll"), 190, 3)
WATCHER = Species(N_("Watcher"), 180, 3, (Trait.MAGIC,))

CAPTAIN = Species(N_("Captain"), 40, 2, (Trait.BANNER,))
TOTEM = Species(N_("Totem"), 40, 2, (Trait.BANNER,))
CULTIST = Species(N_("Cultist"), 40, 2, (Trait.BANNER,))

LICH = Species(N_("Lich"), 220, 3, (Trait.BOSS, Trait.SWIFT))
DEMON = Species(N_("Demon"), 220, 3, (Trait.BOSS, Trait.MAGIC))
COLOSSUS = Species(N_("Colossus"), 220, 3, (Trait.BOSS, Trait.STURDY))
WARLORD = Species(N_("Warlord"), 220, 3, (Trait.BOSS, Trait.DOUBLE))
DRAGON = Species(N_("Dragon"), 220, 2, (Trait.BOSS,))
HYDRA = Species(N_("Hydra"), 220, 3, (Trait.BOSS,))


def monster_of(species: Species, symbol: str, usual_cost: int, hero: Stats, blow: int, dice: Dice) -> Monster:
    """It costs that hero about its share of `usual_cost`, and each of the hero's blows takes `blow` from it."""
    traits = frozenset(species.traits)
    blows = species.strikes + (Trait.SWIFT not in traits)
    health = blows if Trait.STURDY in traits else blow * (blows - 1) + dice.between(1, blow)
    hits = species.strikes * (2 if Trait.DOUBLE in traits else 1)
    harm = max(2, round(usual_cost * species.heft / 100 / hits))
    attack = harm if Trait.MAGIC in traits else hero.defence + harm
    return Monster(symbol, species.name, Stats(health, attack, hero.attack - blow), traits)
