"""The items and the relics of generated quests."""

from mota.engine.numbers import Stats
from mota.engine.tiles import Item, Relic
from mota.problems import N_

HERB = Item("*", N_("Herb"), Stats(health=8))
POTION = Item("!", N_("Potion"), Stats(health=15))
ELIXIR = Item("+", N_("Elixir"), Stats(health=25))
SWORD = Item(")", N_("Sword"), Stats(attack=1))
SHIELD = Item("[", N_("Shield"), Stats(defence=1))
BOMB = Item("$", N_("Bomb"), Stats(bombs=1))
HEALING = HERB, POTION, ELIXIR
ITEMS = *HEALING, SWORD, SHIELD, BOMB

# The benchmark of balance shows how often best play takes each.
FOR_EITHER_SHRINE = (
    Relic("w", N_("Whetstone"), Stats(attack=2)),
    Relic("x", N_("Blood axe"), Stats(attack=4), price=20),
    Relic("h", N_("Iron helm"), Stats(defence=3)),
    Relic("a", N_("Amulet"), Stats(ward=5)),
    Relic("m", N_("Cursed mask"), Stats(ward=8), price=25),
    Relic("c", N_("Crowbar"), Stats(pry=8)),
    Relic("t", N_("Campfire"), Stats(rest=15)),
    Relic("k", N_("Keyring"), Stats(keyring=4)),
)
FOR_THE_FIRST_SHRINE = (
    Relic("u", N_("Chalice"), Stats(rest=21), price=30),
    Relic("d", N_("Dragon mail"), Stats(defence=4), price=25),
)
FOR_THE_SECOND_SHRINE = (
    Relic("s", N_("Winged boots"), Stats(haste=1), price=25),
    Relic("q", N_("Powder keg"), Stats(bombs=2)),
    Relic("f", N_("Phoenix feather"), Stats(health=40)),
)
RELICS = *FOR_EITHER_SHRINE, *FOR_THE_FIRST_SHRINE, *FOR_THE_SECOND_SHRINE
