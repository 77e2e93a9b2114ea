"""The monster book: what each monster of a floor costs, and what would make it cheaper."""

from bisect import bisect_left
from collections import Counter
from typing import NamedTuple

from mota.engine.fights import most_that_helps
from mota.engine.numbers import Stats
from mota.engine.position import Position
from mota.engine.tiles import Monster


class Cheaper(NamedTuple):
    attack: int
    cost: int


class Entry(NamedTuple):
    monster: Monster
    left: int
    cost: int | None  # None if the hero cannot hurt it
    cheaper: Cheaper | None  # at the next attack that makes it so
    saved_by_defence: int  # by one point more


def monster_book(position: Position) -> list[Entry]:
    counts = Counter(map(position.at, position.cells(Monster)))
    return [
        entry_for(monster, position.hero, counts[monster]) for monster in position.legend.monsters if counts[monster]
    ]


def entry_for(monster: Monster, hero: Stats, count: int = 1) -> Entry:
    cost = monster.toll(hero)
    saved = (cost or 0) - (monster.toll(hero.plus(Stats(defence=1))) or 0)

    def cost_with(attack: int) -> int | None:
        return monster.toll(hero._replace(attack=attack))

    attacks = range(hero.attack + 1, most_that_helps(monster.stats)["attack"] + 1)
    helping = attacks[bisect_left(attacks, True, key=lambda attack: cost_with(attack) != cost) :]
    return Entry(monster, count, cost, Cheaper(helping[0], cost_with(helping[0]) or 0) if helping else None, saved)
