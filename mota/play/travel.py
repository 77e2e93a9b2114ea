"""Walking for the player. A route opens no door but the one that it ends on, and climbs only if it ends on stairs."""

from mota.engine.position import DOORS, EXIT, LOOT, Cell, Position
from mota.engine.routes import routes, shortest, within_reach


def destinations(position: Position) -> dict[Cell, str]:
    """The routes to the keys, doors and stairs within reach, nearest first."""
    worthwhile = LOOT + DOORS + EXIT
    return {cell: route for cell, route in within_reach(position).items() if position.tile(cell) in worthwhile}


def route_to(position: Position, cell: Cell) -> str | None:
    return within_reach(position).get(cell)


def route_to_every_key(position: Position) -> str:
    passable, left = position.walkable(), set(position.cells(LOOT))
    here, letters = position.player, ""
    while way := shortest(here, left, passable):
        here, letters = way[0], letters + way[1]
        left.remove(here)
    return letters


def beyond(position: Position, door: Cell) -> list[str]:
    """The tiles that a door would bring within reach, then those that the new doors would, and so on."""
    seen, passable = set(within_reach(position)), position.walkable()
    passable -= seen
    layers = []
    doors = [door]
    while doors:
        new = {cell for start in doors for cell, _ in routes(start, passable)} - seen
        seen |= new
        passable -= new
        doors = [cell for cell in new if position.tile(cell) in DOORS]
        layers.append("".join(sorted(tile for tile in map(position.tile, new) if tile in LOOT + DOORS + EXIT)))
    return [layer for layer in layers if layer]
