"""A walk with its price, worked out before the first step is taken."""

from typing import NamedTuple

from mota.engine.position import Cell
from mota.engine.routes import cells_along, within_reach
from mota.engine.rules import State
from mota.engine.tiles import NO_KEYS, Colour, Colours, Gate, Loot, Stairs, Tile, can_pay, together


class Price(NamedTuple):
    keys: Colours = NO_KEYS
    health: int = 0
    left_behind: tuple[Tile, ...] = ()  # for good, by climbing

    def is_within(self, agreed: "Price") -> bool:
        leaves_no_more = self.left_behind in ((), agreed.left_behind)
        return can_pay(agreed.keys, self.keys) and self.health <= agreed.health and leaves_no_more


FREE = Price()


class Trip(NamedTuple):
    route: str
    target: Cell  # what the player asked for. The route may go on, to collect what that opens up
    price: Price


def planned_trip(state: State, route: str, target: Cell | None = None) -> Trip:
    """A random key on the way counts as no key, so that the price cannot give away its colour."""
    position = state.position
    cells = cells_along(position.player, route)
    price = FREE
    for cell in cells:
        effect = position.effect(cell)
        if not effect.enters:
            break
        price = Price(together(price.keys, effect.keys_spent), price.health + effect.health_lost)
        if position.holds(cell, Stairs):
            price = price._replace(left_behind=_left_behind(state._replace(position=position)))
            break
        if position.holds(cell, Gate):
            position = position.opened(cell)
        elif position.holds(cell, Loot):
            after = position.picked_up(cell, Colour.RED)
            position = after._replace(keys=position.keys) if position.at(cell).colour is None else after
    return Trip(route, target or cells[-1], price)


def _left_behind(state: State) -> tuple[Tile, ...]:
    """The loot within reach, and any on the floor that adds to more than health."""
    position = state.position
    if state.tower.ends_attempt(state.level):
        return ()
    near = within_reach(position)
    loot = {cell: position.at(cell) for cell in position.cells(Loot)}
    return tuple(tile for cell, tile in loot.items() if cell in near or any(tile.gain.build))
