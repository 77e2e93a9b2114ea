"""What is left on each floor of a tower without luck, what it costs now, and what it cost when the hero passed it."""

from collections import defaultdict
from itertools import groupby
from typing import NamedTuple

from mota.coach.advice import Trail
from mota.engine.numbers import survives
from mota.engine.position import Position
from mota.engine.situation import Situation
from mota.engine.tiles import Gate, Loot, Monster, Tile
from mota.engine.walks import Way, ways
from mota.play.book import levels_in_play, tiles_on


class Thing(NamedTuple):
    """All of one kind on one floor."""

    tile: Tile
    count_left: int
    cost: int | None = None  # of a monster, unless it cannot be hurt
    can_be_beaten: bool = False
    was: int | None = None  # its cost when the hero passed it, if that was more
    has_become_cheap: bool = False  # it costs at most half as much, or it was too strong then


class FloorLeft(NamedTuple):
    level: int
    position: Position
    things: dict[Tile, Thing]
    loot: list[Way]  # these two are what is within reach
    choices: list[Way]


def overview(situation: Situation, trail: Trail) -> list[FloorLeft]:
    """From the top floor down."""
    within_reach: defaultdict[int, list[Way]] = defaultdict(list)
    for way in ways(situation):
        within_reach[way.level].append(way)
    passed = _as_passed(trail)
    floors = []
    for level in reversed(levels_in_play(situation)):
        floor = situation.floor(level)
        things = {tile: _thing(tile, count, floor, passed.get(level, floor)) for tile, count in tiles_on(floor).items()}
        loot = [way for way in within_reach[level] if isinstance(way.tile, Loot)]
        choices = [way for way in within_reach[level] if not isinstance(way.tile, Loot)]
        floors.append(FloorLeft(level, floor, things, loot, sorted(choices, key=_cheapest_first)))
    return floors


def _as_passed(trail: Trail) -> dict[int, Position]:
    """Each floor as the hero last left it. Only walking through does not count, or the way back would hide it all."""
    *earlier, present = (list(stay) for _level, stay in groupby(trail, key=lambda each: each.situation.level))
    passed: dict[int, Position] = {}
    for stay in earlier:
        if stay[-1].situation.level not in passed or any(each.follows_a_choice for each in stay):
            passed[stay[-1].situation.level] = stay[-1].position
    return {present[0].situation.level: present[0].position} | passed


def _thing(tile: Tile, count: int, now: Position, then: Position) -> Thing:
    if not isinstance(tile, Monster) or (cost := now.toll(tile)) is None:
        return Thing(tile, count)
    was = then.toll(tile)
    can_be_beaten = survives(now.hero.health, cost)
    if was == cost:
        return Thing(tile, count, cost, can_be_beaten)
    is_cheap = was is None or 2 * cost <= was or not survives(then.hero.health, was)
    return Thing(tile, count, cost, can_be_beaten, was, can_be_beaten and is_cheap)


def _cheapest_first(way: Way) -> tuple[bool, bool, int]:
    effect = way.floor.lit(False).effect(way.cell)
    return not effect.enters, not isinstance(way.tile, Gate) or any(effect.keys_spent), effect.health_lost
