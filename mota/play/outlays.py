"""What the floors above would cost with a relic or a sword, and without. It is all arithmetic, and no advice."""

from collections import Counter
from collections.abc import Iterable
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from mota.engine.legend import EMPTY, WALL
from mota.engine.numbers import NO_STATS, Stats
from mota.engine.position import Cell, Position, with_tile
from mota.engine.situation import Situation
from mota.engine.tiles import Gate, Monster, Relic, paid
from mota.play.passages import Passage, cheapest, way_up
from mota.play.travel import is_the_only_way_up

MOST_FLOORS_AHEAD = 20  # so that the sums are there at once, in any tower

Cost = int | None  # None if no health would do


class Need(IntEnum):
    UNAVOIDABLE = 0  # every way to the stairs passes it
    ON_THE_WAY = 1  # the cheapest one does
    ASIDE = 2


class Gates(NamedTuple):
    """Some that are alike, on one floor."""

    need: Need
    tile: Gate
    number: int
    banners: int

    def cost_for(self, hero: Stats) -> Cost:
        return self.tile.toll(hero.strength, self.banners)


class Outlay(NamedTuple):
    """What a hero would pay who took that relic, and then the cheapest way to the top."""

    relic: Relic
    reach: Passage | None  # up to the relic, without its price. None if walls shut it off
    ways_up: list[Passage | None]  # on each floor ahead. On the relic's own floor the way begins at the relic
    saved: int  # on those ways

    def can_be_paid_from(self, health: int) -> bool:
        cost = self.reach.cost if self.reach else None
        return cost is not None and cost + self.relic.price < health


def relics_on(position: Position) -> list[Relic]:
    """Each kind once, in reading order."""
    return [tile for tile in dict.fromkeys(map(position.at, position.cells(Relic))) if isinstance(tile, Relic)]


def levels_ahead(situation: Situation) -> range:
    """The hero's own comes first."""
    return range(situation.level, min(situation.tower.floors, situation.level + MOST_FLOORS_AHEAD) + 1)


def outlay_for(relic: Relic, situation: Situation) -> Outlay:
    position = situation.position
    if not (way := cheapest(position, [cell for cell in position.cells(Relic) if position.at(cell) == relic])):
        return Outlay(relic, None, [None] * len(levels_ahead(situation)), 0)
    there = _with(position, way.gates, EMPTY)._replace(player=way.gates[-1], keys=paid(position.keys, way.keys))
    reach = way._replace(health=way.health - relic.price, gates=way.gates[:-1])
    after = situation.at(without_relics(there))
    return Outlay(relic, reach, ways_up(after, relic.gain), saved_by(relic.gain, after))


def without_relics(position: Position) -> Position:
    return _with(position, position.cells(Relic), WALL)


def _with(position: Position, cells: Iterable[Cell], symbol: str) -> Position:
    rows = position.rows
    for cell in cells:
        rows = with_tile(rows, cell, symbol)
    return position._replace(rows=rows)


def ways_up(situation: Situation, gain: Stats = NO_STATS) -> list[Passage | None]:
    """On each floor ahead, for the hero with that gain."""
    hero = Stats(**situation.position.hero.plus(gain).strength._asdict())
    return [_way_up(situation.floor(level)._replace(hero=hero)) for level in levels_ahead(situation)]


_way_up = lru_cache(maxsize=128)(way_up)


def saved_by(gain: Stats, situation: Situation) -> int:
    """On the cheapest ways up. A floor that the hero cannot yet cross without it adds nothing."""
    pairs = zip(ways_up(situation), ways_up(situation, gain), strict=True)
    return sum(now.health - then.health for now, then in pairs if now and then and not now.unhurt)


def gates_on(floor: Position, is_open_to_choice: bool = False) -> list[Gates]:
    """The monsters, and the doors of the cheapest way up. Those that matter most come first.

    On a floor that `is_open_to_choice`, that way depends on the relic, so only the unavoidable gates are set apart.
    """
    way = way_up(floor)
    needs = dict.fromkeys(floor.cells(Monster), Need.ASIDE)
    for cell in way.gates if way else ():
        if is_the_only_way_up(floor, cell):
            needs[cell] = Need.UNAVOIDABLE
        elif not is_open_to_choice:
            needs[cell] = Need.ON_THE_WAY
    counts = Counter((need, floor.at(cell)) for cell, need in needs.items())
    gates = (
        Gates(need, tile, count, floor.banners)
        for (need, tile), count in counts.items()
        if isinstance(tile, Gate) and not isinstance(tile, Relic)
    )
    return sorted(gates, key=lambda each: each.need)


def yield_of(gain: Stats, situation: Situation) -> Stats:
    """The health, random keys, bombs and gold that it gives in all, on the floors ahead."""
    climbs = len(levels_ahead(situation)) - 1
    return Stats(gain.health + gain.rest * climbs, keyring=gain.keyring * climbs, bombs=gain.bombs, gold=gain.gold)


def tolls_above(situation: Situation) -> list[tuple[Gate, int]]:
    """The gates on the cheapest ways up of the floors above, each with its cost now. The dearest comes first."""
    tolls = []
    for level, way in list(zip(levels_ahead(situation), ways_up(situation), strict=True))[1:]:
        floor = situation.floor(level)
        gates = [tile for tile in map(floor.at, way.gates if way else ()) if isinstance(tile, Gate)]
        tolls += [(gate, floor.toll(gate) or 0) for gate in gates]
    return sorted(tolls, key=lambda each: -each[1])
