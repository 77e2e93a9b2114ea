"""The ways across a floor that cost least health. It is arithmetic on the floor as it stands, and no advice.

Nothing that lies along a way is counted, and a banner counts as standing even once the way has passed it.
"""

from collections import defaultdict
from collections.abc import Container, Iterator
from heapq import heappop, heappush
from typing import NamedTuple

from mota.engine.position import Cell, Position
from mota.engine.routes import beside
from mota.engine.tiles import NO_KEYS, Colours, Door, Gate, Relic, Stairs, Wall, added, can_pay

MOST_WAYS_TO_A_CELL = 8  # that are followed further. They differ in the keys that they leave


class Passage(NamedTuple):
    """The lesser of two is the better."""

    unhurt: int = 0  # monsters that the hero's blows do not hurt
    health: int = 0
    locked: int = 0  # doors that cannot be forced, and for which the hero has no key yet
    length: int = 0
    gates: tuple[Cell, ...] = ()
    keys: Colours = NO_KEYS  # that it spends
    takes_a_relic: bool = False  # and so cannot pass another

    @property
    def cost(self) -> int | None:
        """None if no health would do."""
        return None if self.unhurt else self.health

    @property
    def is_open(self) -> bool:
        """Whether it takes only health, and keys that the hero holds."""
        return not (self.unhurt or self.locked)

    def spends_no_more_than(self, other: "Passage") -> bool:
        """Of all but health."""
        return can_pay(other.keys, self.keys) and self.takes_a_relic <= other.takes_a_relic


def passages(position: Position) -> Iterator[tuple[Cell, Passage]]:
    """Each cell with the cheapest way onto it, the cheapest first."""
    passable = position.walkable().union(position.landings(), position.cells(Gate), [position.player])
    waiting = [(Passage(), position.player)]
    followed: defaultdict[Cell, list[Passage]] = defaultdict(list)
    while waiting:
        passage, here = heappop(waiting)
        cheaper = followed[here]
        if len(cheaper) == MOST_WAYS_TO_A_CELL or any(each.spends_no_more_than(passage) for each in cheaper):
            continue
        if not cheaper:
            yield here, passage
        cheaper.append(passage)
        for cell in beside(here) if here in passable else ():
            tile = position.at(cell)
            if isinstance(tile, Wall) or (isinstance(tile, Relic) and passage.takes_a_relic):
                continue
            heappush(waiting, (_through(passage, position, cell, tile) if isinstance(tile, Gate) else passage, cell))


def _through(passage: Passage, position: Position, cell: Cell, gate: Gate) -> Passage:
    """A door takes a key while the hero has one."""
    longer = passage._replace(length=passage.length + 1, gates=(*passage.gates, cell))
    if isinstance(gate, Door) and passage.keys[gate.colour] < position.keys[gate.colour]:
        return longer._replace(keys=added(passage.keys, gate.colour))
    if (toll := position.toll(gate)) is not None:
        takes_a_relic = passage.takes_a_relic or isinstance(gate, Relic)
        return longer._replace(health=passage.health + toll, takes_a_relic=takes_a_relic)
    if isinstance(gate, Door):
        return longer._replace(locked=passage.locked + 1)
    return longer._replace(unhurt=passage.unhurt + 1)


def cheapest(position: Position, targets: Container[Cell]) -> Passage | None:
    """None if walls shut them all off."""
    return next((passage for cell, passage in passages(position) if cell in targets), None)


def way_up(position: Position) -> Passage | None:
    return cheapest(position, position.cells(Stairs))
