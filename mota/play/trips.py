"""A walk with its price, worked out before the first step, and the labels that G walks to."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from mota.engine.numbers import NO_STATS, survives
from mota.engine.position import BOMB, TAKE_STAIRS, Cell, Position, Rows, fresh_position
from mota.engine.routes import ahead, bomb_targets, cells_along, choices, routes
from mota.engine.rules import State
from mota.engine.situation import Situation
from mota.engine.tiles import (
    NO_KEYS,
    Colour,
    Colours,
    Gate,
    Item,
    Key,
    Loot,
    Relic,
    Shop,
    Staircase,
    Stairs,
    StairsDown,
    Tile,
    can_pay,
    together,
)
from mota.engine.walks import Way, ways
from mota.play.passages import passages

STAIRS_LABELS = {Stairs.symbol: "0", StairsDown.symbol: "<"}
# No letter that moves, collects, restarts or bombs is a label, in case G was pressed by mistake.
# The letters of other commands come late.
GATE_LABELS = "123456789mntyzeovxifpu-=[];,/*+!$%^"


class Price(NamedTuple):
    keys: Colours = NO_KEYS
    health: int = 0
    bombs: int = 0
    takes_relic: bool = False  # and so gives up the others
    left_behind: tuple[Tile, ...] = ()  # for good, by climbing
    gold: int = 0

    @property
    def on_show(self) -> "Price":
        """The part that a list of choices shows."""
        return Price(self.keys, self.health, gold=self.gold)

    def is_within(self, agreed: "Price") -> bool:
        spends_no_more = self.health <= agreed.health and self.bombs <= agreed.bombs and self.gold <= agreed.gold
        gives_up_no_more = self.takes_relic <= agreed.takes_relic and self.left_behind in ((), agreed.left_behind)
        return spends_no_more and gives_up_no_more and can_pay(agreed.keys, self.keys)


FREE = Price()


class Trip(NamedTuple):
    route: str
    target: Cell  # what the player asked for. The route may go on, to collect what that opens up
    price: Price
    gates: tuple[Cell, ...] = ()  # that it passes
    ending: State | None = None  # if it is on offer because it would end the run


def planned_trip(state: State, route: str, target: Cell | None = None) -> Trip:
    """A random key on the way counts as no key, so that the price cannot give away its colour."""
    position = state.position
    price = FREE
    gates = []
    for move, next_move in zip_longest(route, route[1:]):
        cell = ahead(position.player, move)
        effect = position.effect(cell)
        if move == BOMB or not effect.enters:
            position = position.lit(move == BOMB)
            continue
        price = Price(
            together(price.keys, effect.keys_spent),
            price.health + effect.health_lost,
            price.bombs + effect.bombs_spent,
            price.takes_relic or position.holds(cell, Relic),
            gold=price.gold + effect.gold_spent,
        )
        if position.holds(cell, Stairs) and state.tower.is_left_for_good(state.level):
            price = price._replace(left_behind=_left_behind(state.situation.at(position)))
        if position.holds(cell, Staircase) and TAKE_STAIRS not in (move, next_move):
            break
        if position.holds(cell, Gate):
            gates.append(cell)
        position = _entered(position, cell)
    return Trip(route, target or cells_along(state.position.player, route)[-1], price, tuple(gates))


def _entered(position: Position, cell: Cell) -> Position:
    if position.holds(cell, Gate):
        return position.opened(cell)
    if position.holds(cell, Shop):
        return position.bought_at(cell)
    if not position.holds(cell, Loot):
        return position._replace(player=cell, bomb_is_lit=False)
    after = position.picked_up(cell, Colour.RED)
    return after._replace(keys=position.keys) if position.at(cell).colour is None else after


def _left_behind(situation: Situation) -> tuple[Tile, ...]:
    """What the player would surely regret: items that cost no health to get, or else the relics that can be had.

    Whether anything else is worth its price is the player's own judgement. At the top only health counts.
    """
    position = situation.position
    if not position.legend.own_tiles:
        return ()
    near = {(way.level, way.cell): way.tile for way in ways(situation) if _is_to_be_had(way)}
    with_all_keys = position._replace(keys=_keys_at_best(situation, near.values()))
    affordable = {
        cell: passage
        for cell, passage in passages(with_all_keys)
        if passage.is_open and survives(position.hero.health, passage.health)
    }
    free = (cell for cell in position.cells(Item) if cell in affordable and not affordable[cell].health)
    things = (near | {(situation.level, cell): position.at(cell) for cell in free}).values()
    if situation.tower.ends_attempt(situation.level):
        return tuple(tile for tile in things if tile.gain.health)
    relics = (position.at(cell) for cell in position.cells(Relic) if cell in affordable)
    return *(tile for tile in things if any(tile.gain)), *relics


def _keys_at_best(situation: Situation, near: Iterable[Tile]) -> Colours:
    """With the keys that lie within reach. A random one counts as each colour that it may have."""
    shares = [tile.shares(situation.tower.weights) for tile in near if isinstance(tile, Key)]
    red, green, blue = (sum(bool(each[colour]) for each in shares) for colour in Colour)
    return together(situation.position.keys, (red, green, blue))


def _is_to_be_had(way: Way) -> bool:
    """Whether it is loot, or a shop that the hero can pay."""
    return way.floor.holds(way.cell, (Loot, Shop)) and way.floor.effect(way.cell).enters


def labels(situation: Situation, for_a_bomb: bool = False) -> dict[Cell, str]:
    """The labels of what can be paid for now, or of what can be bombed. They are empty once the labels run out."""
    return _labels_on(situation.tower.map_at(situation.level), situation.position, for_a_bomb)


@lru_cache(maxsize=8)
def _labels_on(floor_map: Rows, position: Position, for_a_bomb: bool) -> dict[Cell, str]:
    of_gates = _gate_labels(fresh_position(floor_map, NO_STATS, position.legend, position.two_way_stairs))
    ranks = {cell: rank for rank, cell in enumerate(of_gates)}
    targets = bomb_targets(position) if for_a_bomb else choices(position)
    cells = sorted(targets, key=lambda cell: (ranks.get(cell, len(ranks)), cell))
    return {cell: STAIRS_LABELS.get(position.tile(cell)) or of_gates.get(cell, "") for cell in cells}


@lru_cache(maxsize=2)
def _gate_labels(entrance: Position) -> dict[Cell, str]:
    """First the gates of the first room, in reading order, then those behind them, and so on."""
    passable = entrance.walkable().union(entrance.landings())
    gates: list[Cell] = []
    while len(gates) < len(GATE_LABELS):
        reach = (cell for cell, _ in routes(entrance.player, passable))
        nearest = sorted(cell for cell in reach if entrance.holds(cell, (Gate, Shop)) and cell not in gates)
        if not nearest:
            break
        gates += nearest
        passable.update(cell for cell in nearest if entrance.holds(cell, Gate))
    return dict(zip(gates, GATE_LABELS, strict=False))
