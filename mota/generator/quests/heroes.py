"""The heroes of generated quests, in the order in which the menu unlocks them."""

from typing import NamedTuple

from mota.engine.numbers import Stats
from mota.problems import N_


class Hero(NamedTuple):
    title: str
    build: Stats  # the health is chosen for each tower
    about: str


HEROES = {
    "knight": Hero(
        N_("Knight"),
        Stats(attack=10, defence=5),
        N_("High defence makes most fights cheap, so fight when the keys let you down."),
    ),
    "thief": Hero(
        N_("Thief"),
        Stats(attack=10, defence=2, pry=5, keyring=1),
        N_("Brings a key to every floor and forces doors cheaply, but fights badly."),
    ),
    "sapper": Hero(
        N_("Sapper"),
        Stats(attack=9, defence=4, bombs=2),
        N_("Starts with two bombs and a weak arm. Choose well what to blow up."),
    ),
    "monk": Hero(
        N_("Monk"),
        Stats(attack=10, defence=2, ward=3, rest=6),
        N_("Shrugs off small fights and heals on the stairs, but suffers in long fights."),
    ),
    "duellist": Hero(
        N_("Duellist"),
        Stats(attack=10, defence=0, haste=1),
        N_("Dodges one strike in every fight, but has no defence against the others."),
    ),
}
FIRST_HERO = next(iter(HEROES))
