"""Shortest walks."""

from collections.abc import Container, Iterable, Iterator
from functools import reduce
from typing import NamedTuple

from mota.engine.legend import Kind
from mota.engine.position import BOMB, DIRECTIONS, Cell, Position
from mota.engine.tiles import Gate, Loot, Stairs, Wall

WORTH_A_WALK = Loot, Gate, Stairs


def beside(cell: Cell) -> list[Cell]:
    return [(cell[0] + down, cell[1] + right) for down, right in DIRECTIONS.values()]


def ahead(cell: Cell, move: str) -> Cell:
    """The cell that a move is aimed at. R and B stay where they are."""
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


def within_reach(position: Position) -> dict[Cell, str]:
    """Routes, nearest first, to every cell that the player can walk up to without opening a door on the way."""
    found = routes(position.player, position.walkable())
    return {cell: route for cell, route in found if not position.holds(cell, Wall)}


def shortest(start: Cell, targets: Container[Cell], passable: Container[Cell]) -> tuple[Cell, str] | None:
    """The nearest of the targets, and the route to it."""
    return next((way for way in routes(start, passable) if way[0] in targets), None)


def nearest(position: Position, targets: Container[Cell]) -> tuple[Cell, str] | None:
    return shortest(position.player, targets, position.walkable())


def cells_along(start: Cell, route: str) -> list[Cell]:
    cells = [start]
    for move in route:
        cells.append(ahead(cells[-1], move))
    return cells[1:]


def choices(position: Position) -> list[Cell]:
    """The gates that can be paid for now without a bomb, and the stairs, nearest first."""
    unlit = position.lit(False)
    return [cell for cell in in_reach(position, (Gate, Stairs)) if unlit.effect(cell).enters]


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
    """Moves that put out a lit bomb and cost nothing. Empty if the hero is hemmed in by gates and stairs."""
    for move, back in zip("WASD", "SDWA", strict=True):
        cell = ahead(position.player, move)
        if position.at(cell).is_passable:
            return move + back
        if not position.effect(cell).enters:
            return move
    return ""


def past(position: Position, gates: Iterable[Cell]) -> Position:
    """The position after paying for those gates without a bomb."""
    return reduce(Position.opened, gates, position.lit(False))


def in_reach(position: Position, kind: Kind) -> dict[Cell, str]:
    """The routes to the tiles of that kind that are within reach, nearest first."""
    return {cell: route for cell, route in routes(position.player, position.walkable()) if position.holds(cell, kind)}


def is_stuck(position: Position) -> bool:
    """Whether nothing within reach can be picked up, paid for, bombed or climbed."""
    reach = (cell for cell, _ in routes(position.player, position.walkable()))
    at_best = position.lit()
    return not any(position.holds(cell, WORTH_A_WALK) and at_best.effect(cell).enters for cell in reach)
