"""The themes of generated quests: who lives in each tower, and what matters there."""

from typing import NamedTuple

from mota.engine.fights import Trait
from mota.engine.tiles import Colours
from mota.engine.tower import EVEN_WEIGHTS
from mota.generator.quests import bestiary as b
from mota.generator.quests.bestiary import Species
from mota.problems import N_


class Theme(NamedTuple):
    title: str
    about: str
    trait: Trait  # monsters with this trait are always chosen, and an easy tower has no other trait
    monsters: tuple[Species, ...]
    brute: Species
    herald: Species  # who carries the banners
    guardian: Species
    usual_floor: str  # the kind of floor that is sure to come
    blow: int = 5  # the health that a plain hero's blow takes. The smaller it is, the more a sword adds
    force: int = 15
    weights: Colours = EVEN_WEIGHTS
    banner_floors: int = 0  # below the top


THEMES = {
    "crypt": Theme(
        N_("Crypt"),
        N_("The dead take many blows to put down, so every point of attack counts."),
        Trait.SWIFT,
        (b.RAT, b.BAT, b.SPIDER, b.SKELETON, b.ZOMBIE, b.GHOST, b.WOLF, b.MIMIC),
        b.VAMPIRE,
        b.CULTIST,
        b.LICH,
        "chambers",
        blow=3,
    ),
    "spire": Theme(
        N_("Spire"),
        N_("Magic ignores your defence, so shields are worth little here."),
        Trait.MAGIC,
        (b.FIREFLY, b.IMP, b.GHOST, b.WIZARD, b.SLIME, b.BAT, b.MUSHROOM, b.GARGOYLE),
        b.WATCHER,
        b.CULTIST,
        b.DEMON,
        "ring",
    ),
    "forge": Theme(
        N_("Forge"),
        N_("Sturdy monsters lose only 1 health to a blow, so swords are worth little here."),
        Trait.STURDY,
        (b.BEETLE, b.CRAB, b.GOLEM, b.GARGOYLE, b.IMP, b.KOBOLD, b.ORC, b.SLIME),
        b.TROLL,
        b.TOTEM,
        b.COLOSSUS,
        "chambers",
    ),
    "barracks": Theme(
        N_("Barracks"),
        N_("Banners fly on many floors. While one stands, every fight there costs more."),
        Trait.DOUBLE,
        (b.KOBOLD, b.ORC, b.WOLF, b.ARCHER, b.GUARD, b.SWORDSMAN, b.RAT, b.SKELETON),
        b.TROLL,
        b.CAPTAIN,
        b.WARLORD,
        "ring",
        banner_floors=4,
    ),
    "treasury": Theme(
        N_("Treasury"),
        N_("Forcing a door costs a lot here, so every key counts."),
        Trait.DOUBLE,
        (b.RAT, b.SPIDER, b.VIPER, b.MIMIC, b.GUARD, b.GOLEM, b.KOBOLD, b.WIZARD, b.BAT),
        b.TROLL,
        b.CAPTAIN,
        b.DRAGON,
        "vault",
        force=24,
    ),
    "marsh": Theme(
        N_("Marsh"),
        N_("Only one random key in seven is blue, so do not count on a blue door."),
        Trait.SWIFT,
        (b.SLIME, b.MUSHROOM, b.FIREFLY, b.VIPER, b.CRAB, b.ZOMBIE, b.SPIDER, b.ARCHER, b.BEETLE),
        b.VAMPIRE,
        b.TOTEM,
        b.HYDRA,
        "corridors",
        weights=(3, 3, 1),
    ),
}
