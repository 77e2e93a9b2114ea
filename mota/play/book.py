"""What monsters cost, and what more attack, a purchase or a fallen banner would save. It is all arithmetic."""

from bisect import bisect_left
from collections import Counter, defaultdict
from typing import NamedTuple

from mota.engine.fights import Trait, most_that_helps
from mota.engine.numbers import Stats
from mota.engine.position import Position
from mota.engine.situation import Situation
from mota.engine.tiles import Gate, Monster, Shop, Tile


class Cheaper(NamedTuple):
    attack: int
    cost: int


class Entry(NamedTuple):
    monster: Monster
    left: int
    cost: int | None  # None if the hero cannot hurt it
    cheaper: Cheaper | None  # at the next attack that makes it so
    saved_by_defence: int  # by one point more
    banners: int = 0  # that stand on its floor
    levels: tuple[int, ...] = ()  # where it is, in a book of several floors

    def cost_for(self, hero: Stats) -> int | None:
        return self.monster.toll(hero.strength, self.banners)


def monster_book(position: Position) -> list[Entry]:
    counts = tiles_on(position)
    monsters = (monster for monster in position.legend.monsters if counts[monster])
    return [entry_for(monster, position.hero, position.banners, counts[monster]) for monster in monsters]


def whole_book(situation: Situation) -> list[Entry]:
    """Of every floor that is still in play. The hero's floor comes first, and then the others from the lowest up.

    A monster has a second entry if banners make it dearer on some floors.
    """
    places: defaultdict[tuple[Monster, int], Counter[int]] = defaultdict(Counter)
    for level in sorted(levels_in_play(situation), key=lambda level: level != situation.level):
        floor = situation.floor(level)
        for tile, count in tiles_on(floor).items():
            if isinstance(tile, Monster):
                places[tile, floor.banners][level] = count
    hero = situation.position.hero
    return [
        entry_for(monster, hero, banners, counts.total())._replace(levels=tuple(sorted(counts)))
        for (monster, banners), counts in places.items()
    ]


def levels_in_play(situation: Situation) -> range:
    return range(situation.tower.joined_levels(situation.level)[0], situation.tower.floors + 1)


def tiles_on(position: Position) -> Counter[Tile]:
    """In the order of the legend."""
    symbols = "".join(position.rows)
    return +Counter({tile: symbols.count(symbol) for symbol, tile in position.legend.tiles.items()})


def entry_for(monster: Monster, hero: Stats, banners: int = 0, count: int = 1) -> Entry:
    cost = monster.toll(hero.strength, banners)
    saved = (cost or 0) - (monster.toll(hero.plus(Stats(defence=1)).strength, banners) or 0)

    def cost_with(attack: int) -> int | None:
        return monster.toll(hero.strength._replace(attack=attack), banners)

    attacks = range(hero.attack + 1, most_that_helps(monster.stats, monster.traits)["attack"] + 1)
    helping = attacks[bisect_left(attacks, True, key=lambda attack: cost_with(attack) != cost) :]
    cheaper = Cheaper(helping[0], cost_with(helping[0]) or 0) if helping else None
    return Entry(monster, count, cost, cheaper, saved, banners)


def fights_made_cheaper(gain: Stats, situation: Situation) -> list[tuple[Entry, int]]:
    """Each with what it would cost after that gain. Those on floors that the hero has seen come first."""
    stronger = situation.position.hero.plus(gain)
    highest = max(situation.level, len(situation.floors_left))
    costs = ((entry, entry.cost_for(stronger)) for entry in whole_book(situation))
    cheaper = [(entry, cost) for entry, cost in costs if cost is not None and cost != entry.cost]
    return sorted(cheaper, key=lambda each: (each[0].levels[0] > highest, each[1] - (each[0].cost or 2 * each[1])))


def shops_in(situation: Situation) -> dict[Shop, list[int]]:
    """Each with its levels."""
    levels = defaultdict(list)
    for level in levels_in_play(situation):
        for tile in tiles_on(situation.floor(level)):
            if isinstance(tile, Shop):
                levels[tile].append(level)
    return dict(levels)


def saved_by_felling(position: Position, banner: Monster) -> int:
    """The health saved on all the other monsters of the floor, if one such banner were down."""
    others = _gates_on(position) - Counter([banner])
    return sum(count * _saved_by_one_banner(position, gate) for gate, count in others.items())


def saved_on_the_boss(position: Position) -> tuple[Monster, int] | None:
    """The boss, and what one banner fewer saves on it. This matters most, as the others can often be avoided."""
    bosses = (gate for gate in _gates_on(position) if isinstance(gate, Monster) and Trait.BOSS in gate.traits)
    return next(((boss, saved) for boss in bosses if (saved := _saved_by_one_banner(position, boss))), None)


def _saved_by_one_banner(position: Position, gate: Gate) -> int:
    return (position.toll(gate) or 0) - (gate.toll(position.hero.strength, position.banners - 1) or 0)


def _gates_on(position: Position) -> Counter[Gate]:
    return Counter({tile: count for tile, count in tiles_on(position).items() if isinstance(tile, Gate)})
