"""What each floor of a castle will hold. All of it is settled before any floor is drawn.

Each monster is made for the hero who is likely to arrive on some floor. A hoard is guarded by the monsters of its own
floor, or by those of a floor above. The second kind is dear at first sight and cheap later, so the player must choose
when it is worth going back.
"""

from collections.abc import Sequence
from typing import NamedTuple

from mota.dice import Dice
from mota.engine.numbers import Stats
from mota.engine.tiles import Item, Monster, OwnTile, Shop
from mota.generator.quests.bestiary import Species, monster_of
from mota.generator.quests.themes import Theme
from mota.problems import N_

_ITEMS = (
    Item("!", N_("Red potion"), Stats(health=100)),
    Item("+", N_("Blue potion"), Stats(health=250)),
    Item(")", N_("Ruby"), Stats(attack=1)),
    Item("[", N_("Sapphire"), Stats(defence=1)),
    Item("$", N_("Purse"), Stats(gold=10)),
    Item("i", N_("Iron sword"), Stats(attack=4)),
    Item("j", N_("Iron shield"), Stats(defence=4)),
    Item("s", N_("Silver sword"), Stats(attack=7)),
    Item("t", N_("Silver shield"), Stats(defence=6)),
)
SHOPS = "adh"
_SHOP_NAMES = N_("Smith"), N_("Armourer"), N_("Healer")
GUARDIAN = "K"


class Storey(NamedTuple):
    """A hoard is written as its loot, a space, and its gates. Where a | parts several choices, one is picked.

    Loot is items, shops, or ? for a key. A gate is a door, or M for a monster of this floor, N for one of the next
    floor, and O for one of the floor after that.
    """

    kinds: Sequence[str]  # of floor design, of which one is picked
    attack: int  # of the hero for whom its monsters are made
    defence: int
    usual_cost: int  # of a fight, for that hero
    hoards: Sequence[str]  # for its side rooms. These come first
    further_hoards: Sequence[str] = ()  # these come in any order, as far as it has rooms


class Size(NamedTuple):
    storeys: Sequence[Storey]
    hero: Stats
    last_attack: int  # of the hero for whom the guardian is made
    least_gates: int
    wares: Sequence[Stats]
    price: int
    rise: int
    must_be_proved: bool  # then all gold lies in purses, so that most fights gain nothing and the proof is quick


_ROOMY = "chambers", "ring"  # these are likely to have a room for the shops
_ANY = *_ROOMY, "corridors", "vault"
_TOP = ("guardian",)

_SMALL = (
    Storey(
        _ANY, 11, 10, 50, ["))|[[|)[ N|NR", "))!|)$ M|MR", "+[|+)|+$ O|OM"], ["[$|$$ G|RM", "??! N|MM", "+$ B", "!! RM"]
    ),
    Storey(
        _ROOMY, 14, 11, 75, ["adh M", "i MM|RM|N", "[[$|[)$|j N|NR"], ["$$!|$) G|GM", "??$ M|MM", "+)|+[ B|BM", "+ N"]
    ),
    Storey(_TOP, 18, 13, 100, [")))|))? M|MM", "$$[|$$) G|RM"]),
)
_LARGE = (
    Storey(
        _ANY, 11, 10, 50, ["))|[[|)[ N|NR", ")!|)? M|MR", "+[|+) O|OM"], ["[!|[? G|RM", "??! N|MM", "+)) B", "!! RM|N"]
    ),
    Storey(
        _ROOMY, 13, 11, 62, ["adh M", "i MM|RM|N", "[[!|[)! O|NR"], [")!|[! G|GM", "??! M|MM", "+)|+[ O|BM", "+ N|RM"]
    ),
    Storey(_ANY, 17, 13, 80, ["j N|NR|GM", "))|)[ MM|RM", "+))|+[[ O|ON"], ["??[ M|N", "+) G|GM", "+[[ B", "+ N|RM"]),
    Storey(_ANY, 22, 18, 105, ["s N|NM|NR", "[[|)[ MM|RM", "!))|![[ O|OR"], ["??! M|N", "+[ G|GM", "+)) B", "+ N|RM"]),
    Storey(
        _ROOMY, 31, 22, 135, ["adh M", "t N|NM|BM", "+))|+[[ N|NR"], ["??) M|N", "!)) G|GM", "))|)[ MM|RM", "++ N|RM"]
    ),
    Storey(_TOP, 38, 29, 160, [")))?|))[? M|MM", "+[[|+)) G|RM"]),
)
SIZES = {
    "small": Size(
        _SMALL,
        hero=Stats(health=500, attack=10, defence=10),
        last_attack=22,
        least_gates=32,
        wares=(Stats(attack=2), Stats(defence=3), Stats(health=130)),
        price=10,
        rise=2,
        must_be_proved=True,
    ),
    "large": Size(
        _LARGE,
        hero=Stats(health=600, attack=10, defence=10),
        last_attack=44,
        least_gates=85,
        wares=(Stats(attack=2), Stats(defence=3), Stats(health=230)),
        price=20,
        rise=4,
        must_be_proved=False,
    ),
}

_MORE_STRIKES = 2  # than in a quest, so that most gems make some fight cheaper
_STRIKES_OF_A_GUARDIAN = 9
_COST_FOR_A_COIN = 16


class CastlePlan:
    def __init__(self, size: Size, theme: Theme, dice: Dice) -> None:
        """The first floor and the last have two kinds of monster of their own, and each other floor has one."""
        self.size = size
        self._theme = theme
        self._dice = dice
        first, *middle, top = size.storeys
        homes = first, first, *middle, top, top
        species = sorted(dice.shuffled(theme.monsters)[: len(homes)], key=lambda each: each.heft + dice.between(0, 50))
        symbols = "123456789"[: len(homes)]
        self.natives = [symbols[:2], *symbols[2:-2], symbols[-2:]]  # of each floor
        last_fight = top._replace(attack=size.last_attack, usual_cost=2 * top.usual_cost)
        self.tiles: list[OwnTile] = [
            *map(self._monster, species, symbols, homes),
            self._monster(theme.brute, "E", size.storeys[len(size.storeys) // 2]),
            self._monster(theme.herald, "F", top),
            self._monster(theme.guardian._replace(strikes=_STRIKES_OF_A_GUARDIAN, heft=100), GUARDIAN, last_fight),
            *_ITEMS,
            *(Shop(*each, size.price, size.rise) for each in zip(SHOPS, _SHOP_NAMES, size.wares, strict=True)),
        ]

    def _monster(self, species: Species, symbol: str, home: Storey) -> Monster:
        hero = Stats(attack=home.attack, defence=home.defence)
        blow = home.attack * (self._theme.blow + self._dice.between(7, 9)) // 20
        tougher = species._replace(strikes=species.strikes + _MORE_STRIKES)
        monster = monster_of(tougher, symbol, home.usual_cost, hero, blow, self._dice)
        has_gold = not self.size.must_be_proved and symbol != GUARDIAN
        gold = home.usual_cost * species.heft // 100 // _COST_FOR_A_COIN if has_gold else 0
        return Monster(symbol, monster.name, monster.stats, monster.traits, gold)
