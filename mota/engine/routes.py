"""Shortest walks."""

from collections.abc import Container, Iterable, Iterator
from functools import reduce
from typing import NamedTuple

from mota.engine.legend import Kind
from mota.engine.position import BOMB, DIRECTIONS, TAKE_STAIRS, Cell, Position
from mota.engine.tiles import Gate, Loot, Shop, Staircase, Wall

WORTH_A_WALK = Loot, Gate, Shop, Staircase


def beside(cell: Cell) -> list[Cell]:
    return [(cell[0] + down, cell[1] + right) for down, right in DIRECTIONS.values()]


def ahead(cell: Cell, move: str) -> Cell:
    """The cell that a move is aimed at. R, B and T stay where they are."""
    down, right = DIRECTIONS.get(move, (0, 0))
    return cell[0] + down, cell[1] + right


def routes(start: Cell, passable: Container[Cell]) -> Iterator[tuple[Cell, str]]:
    """Cells with their shortest routes, nearest first. A route may end on any cell, but crosses only passable ones."""
    yield start, ""
    seen = {start}
    queue = [(start, "")]
    for (row, col), route in queue:
        for move, (down, right) in DIRECTIONS.items():
            cell = row + down, col + right
            if cell not in seen:
                seen.add(cell)
                found = cell, route + move
                yield found
                if cell in passable:
                    queue.append(found)


def reached(start: Cell, cells: Container[Cell]) -> list[Cell]:
    """Those of the cells that a walk over them leads to, nearest first."""
    return [cell for cell, _ in routes(start, cells) if cell in cells]


def is_joined(cells: set[Cell]) -> bool:
    return bool(cells) and len(reached(min(cells), cells)) == len(cells)


def _routes_from(position: Position) -> Iterator[tuple[Cell, str]]:
    """The route to the stairs on which the hero stands is the move that takes them.

    What lies past stairs that lead both ways comes last. The route there takes them, and T brings the hero back.
    """
    passable = position.walkable()
    landings = position.landings()
    found = routes(position.player, passable)
    here, no_route = next(found)
    yield here, TAKE_STAIRS if here in landings else no_route
    if not landings:
        yield from found
        return
    known = {here: no_route}
    parts = [(no_route, found)]
    for first, part in parts:
        for cell, route in part:
            if cell not in known:
                known[cell] = first + route
                yield cell, first + route
                if cell in landings:
                    parts.append((first + route + TAKE_STAIRS, routes(cell, passable)))


def within_reach(position: Position) -> dict[Cell, str]:
    """Routes, nearest first, to every cell that the player can walk up to without opening a door on the way."""
    return {cell: route for cell, route in _routes_from(position) if not position.holds(cell, Wall)}


def shortest(start: Cell, targets: Container[Cell], passable: Container[Cell]) -> tuple[Cell, str] | None:
    """The nearest of the targets, and the route to it."""
    return next((way for way in routes(start, passable) if way[0] in targets), None)


def nearest(position: Position, targets: Container[Cell]) -> tuple[Cell, str] | None:
    return next((way for way in _routes_from(position) if way[0] in targets), None)


def cells_along(start: Cell, route: str) -> list[Cell]:
    cells = [start]
    for move in route:
        cells.append(ahead(cells[-1], move))
    return cells[1:]


def cells_on_the_floor(position: Position, route: str) -> list[Cell]:
    """Those along the route, as far as the first stairs that it takes and does not come straight back from."""
    route = route.lstrip(BOMB)
    cells = cells_along(position.player, route)
    for at, cell in enumerate(cells):
        is_coming_back = at > 0 if route[at] == TAKE_STAIRS else route[at + 1 :].startswith(TAKE_STAIRS)
        if position.holds(cell, Staircase) and not is_coming_back:
            return cells[: at + 1]
    return cells


def choices(position: Position) -> list[Cell]:
    """The gates and shops that can be paid for now without a bomb, and the stairs, nearest first."""
    unlit = position.lit(False)
    return [cell for cell in in_reach(position, (Gate, Shop, Staircase)) if unlit.effect(cell).enters]


def bomb_targets(position: Position) -> list[Cell]:
    """The gates within reach that can be bombed, nearest first."""
    return [cell for cell in in_reach(position, Gate) if position.can_bomb(cell)] if position.hero.bombs else []


class Choice(NamedTuple):
    """Something to step onto next."""

    cell: Cell
    by_bomb: bool = False


def every_choice(position: Position) -> list[Choice]:
    """The choices without a bomb, and then those with one."""
    return [*map(Choice, choices(position)), *(Choice(cell, by_bomb=True) for cell in bomb_targets(position))]


def way_to(position: Position, options: Iterable[Choice]) -> tuple[Choice, str] | None:
    """The nearest option, and the moves that take it. The moves light a bomb, or put one out, if need be."""
    by_cell = {choice.cell: choice for choice in options}
    if not (way := nearest(position, by_cell)):
        return None
    choice, route = by_cell[way[0]], way[1]
    would_bomb = len(route) == 1 and position.would_bomb(choice.cell)
    if choice.by_bomb == would_bomb:
        return choice, route
    return choice, route[:-1] + (BOMB if choice.by_bomb else putting_out(position)) + route[-1]


def putting_out(position: Position) -> str:
    """Moves that put out a lit bomb and cost nothing. Empty if the hero of a quest is hemmed in by gates and stairs."""
    for move, back in zip("WASD", "SDWA", strict=True):
        cell = ahead(position.player, move)
        if position.at(cell).is_passable:
            return move + back
        if not position.effect(cell).enters:
            return move
    return 2 * TAKE_STAIRS if position.two_way_stairs else ""


def past(position: Position, gates: Iterable[Cell]) -> Position:
    """The position after paying for those gates without a bomb."""
    return reduce(Position.opened, gates, position.lit(False))


def in_reach(position: Position, kind: Kind) -> dict[Cell, str]:
    """The routes to the tiles of that kind that are within reach, nearest first."""
    return {cell: route for cell, route in _routes_from(position) if position.holds(cell, kind)}
