"""Walking for the player. Only a route to the stairs climbs, and only two kinds open a gate short of their target:
a paid route, and a route through a corridor.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

from mota.engine.legend import Kind
from mota.engine.position import DIRECTIONS, Cell, Position
from mota.engine.routes import (
    WORTH_A_WALK,
    Choice,
    ahead,
    in_reach,
    nearest,
    past,
    routes,
    shortest,
    way_to,
    within_reach,
)
from mota.engine.tiles import (
    Colours,
    Door,
    Gate,
    Loot,
    Monster,
    Outcome,
    Relic,
    Shop,
    Staircase,
    Stairs,
    Tile,
    can_pay,
    paid,
)

LONGEST_SEARCH = 20_000  # steps, so that a click in a hall of doors does not hold up the screen


class Behind(NamedTuple):
    gates: list[Tile]  # on the way to the prizes, in order
    prizes: list[Tile]


def route_to(position: Position, cell: Cell) -> str | None:
    return within_reach(position).get(cell)


def route_to_all_loot(position: Position) -> str:
    left = set(position.cells(Loot))
    letters = ""
    while way := nearest(position, left):
        position = position._replace(player=way[0])
        letters += way[1]
        left.remove(way[0])
    return letters


def route_for(position: Position, choice: Choice, collects_beyond: bool) -> str | None:
    """The route to a cell within reach. If it opens a gate, it may go on to all the loot that is then in reach."""
    if not route_to(position, choice.cell) or not (way := way_to(position, [choice])):
        return None
    position = position.lit(choice.by_bomb)
    if collects_beyond and position.holds(choice.cell, Gate) and position.can_open(choice.cell):
        return way[1] + route_to_all_loot(position.opened(choice.cell))
    return way[1]


@lru_cache(maxsize=64)
def corridor(position: Position, gate: Cell) -> tuple[Cell, ...]:
    """That gate, and each door or monster that is the only new thing behind the last, as far as the hero can pay."""
    gates = [gate]
    position = position.lit(False)
    if not _can_pass(position, gate):
        return (gate,)
    while not position.at(gates[-1]).is_banner:
        seen = within_reach(position)
        position = position.opened(gates[-1])
        new = [cell for cell in in_reach(position, WORTH_A_WALK) if cell not in seen]
        if len(new) != 1 or not _can_pass(position, new[0]):
            break
        gates += new
    return tuple(gates)


def _can_pass(position: Position, cell: Cell) -> bool:
    return position.holds(cell, (Door, Monster)) and position.can_open(cell)


def route_through(position: Position, gates: Sequence[Cell], collects_beyond: bool) -> str:
    """The route through the gates of a corridor."""
    letters = ""
    for gate in gates:
        letters += route_for(position, Choice(gate), collects_beyond and gate == gates[-1]) or ""
        position = past(position, [gate])
    return letters


def beyond(position: Position, gate: Cell) -> list[list[Tile]]:
    """The tiles that a gate would bring within reach, then those that the new gates would, and so on."""
    layers = ([cell for _way, new in wave for cell in new] for wave in _waves(position, gate))
    return [tiles for layer in layers if (tiles := _tiles_among(position, layer, WORTH_A_WALK))]


@lru_cache(maxsize=128)
def behind(position: Position, gate: Cell) -> Behind:
    way, prizes = way_to_a_prize(position, gate)
    return Behind([position.at(cell) for cell in way[1:]], _tiles_among(position, prizes, Tile))


def way_to_a_prize(position: Position, gate: Cell) -> tuple[list[Cell], list[Cell]]:
    """The gates from this one to the prizes that are fewest gates away, and those prizes. The stairs win a tie."""
    for wave in _waves(position, gate) if position.holds(gate, Gate) else ():
        ways = [(way, [cell for cell in new if _is_a_prize(position.at(cell))]) for way, new in wave]
        if found := [(way, prizes) for way, prizes in ways if prizes]:
            return max(found, key=lambda each: any(position.holds(cell, Stairs) for cell in each[1]))
    return [], []


def is_the_only_way_up(position: Position, gate: Cell) -> bool:
    if not position.holds(gate, Gate):
        return False
    passable = position.walkable().union(position.cells(Gate), position.landings())
    stairs = position.cells(Stairs)
    has_a_way = shortest(position.player, stairs, passable) is not None
    return has_a_way and not shortest(position.player, stairs, passable - {gate})


def _is_a_prize(tile: Tile) -> bool:
    return isinstance(tile, (Loot, Relic, Shop, Staircase)) or tile.is_banner


def _waves(position: Position, gate: Cell) -> Iterator[list[tuple[list[Cell], list[Cell]]]]:
    """Ways of one gate, then of two, and so on. Each comes with the cells that it is the first to reach."""
    seen = set(within_reach(position))
    if position.holds(gate, Relic):
        seen.update(position.cells(Relic))  # the others turn to wall
    passable = position.walkable().union(position.landings()) - seen
    ways = [[gate]]
    while ways:
        wave = []
        for way in ways:
            new = sorted({cell for cell, _ in routes(way[-1], passable)} - seen)
            seen.update(new)
            passable.difference_update(new)
            wave.append((way, new))
        yield wave
        ways = [[*way, cell] for way, new in wave for cell in new if position.holds(cell, Gate)]


def _tiles_among(position: Position, cells: list[Cell], kind: Kind) -> list[Tile]:
    """In the order of the legend."""
    order = list(position.legend.tiles.values())
    return sorted((position.at(cell) for cell in cells if position.holds(cell, kind)), key=order.index)


def paid_route(position: Position, targets: Collection[Cell]) -> str | None:
    """The route through the fewest doors, using the keys in hand. It forces no door, and passes no other gate."""
    walks = [(0, 0, "", position.player, position.keys)]  # gates passed, length, route, end, keys left
    keys_left_at: defaultdict[Cell, list[Colours]] = defaultdict(list)
    for _ in range(LONGEST_SEARCH):
        if not walks:
            break
        gates, length, route, here, keys = heappop(walks)
        if here in targets:
            return route
        if any(can_pay(earlier, keys) for earlier in keys_left_at[here]):
            continue
        keys_left_at[here].append(keys)
        for move in DIRECTIONS:
            cell = ahead(here, move)
            tile = position.at(cell)
            effect = tile.effect(keys, position.hero)
            is_peaceful = effect.outcome is Outcome.OPENED_DOOR if isinstance(tile, Gate) else effect.enters
            if is_peaceful and (cell in targets or not isinstance(tile, Shop | Staircase)):
                passed = gates + 1 if isinstance(tile, Gate) else gates
                heappush(walks, (passed, length + 1, route + move, cell, paid(keys, effect.keys_spent)))
    return None
