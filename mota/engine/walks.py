"""Walks that may lead over several floors, as they can in a castle. `routes` has those within one floor."""

from collections.abc import Iterator
from typing import NamedTuple

from mota.engine.legend import EMPTY
from mota.engine.position import DIRECTIONS, TAKE_STAIRS, Cell, Position, find
from mota.engine.routes import WORTH_A_WALK, Choice, nearest
from mota.engine.situation import Situation
from mota.engine.tiles import Stairs, StairsDown, Tile, Wall


class Way(NamedTuple):
    """To something within reach."""

    level: int
    cell: Cell
    floor: Position  # as it is now
    route: str  # its last move is the step onto that cell

    @property
    def tile(self) -> Tile:
        return self.floor.at(self.cell)

    @property
    def beside(self) -> Position:
        """That floor, with the hero one step short of the cell."""
        down, right = DIRECTIONS[self.route[-1]]
        return self.floor._replace(player=(self.cell[0] - down, self.cell[1] - right))


def ways(situation: Situation, seen: set[tuple[int, Cell]] | None = None) -> Iterator[Way]:
    """To all the loot, gates and shops within reach, and to any stairs with no way back. The nearest come first.

    It does not look at the cells in `seen`, each given with its level, and it adds those that it looks at.
    """
    tower = situation.tower
    worth_a_walk = tower.legend.symbols(WORTH_A_WALK)
    floors = {situation.level: situation.position}
    queue = [(situation.level, situation.position.player, "")]
    seen = set() if seen is None else seen
    seen.add((situation.level, situation.position.player))

    def other_end(level: int, symbol: str) -> tuple[int, Cell] | None:
        """Where those stairs lead, if they lead both ways."""
        if symbol == StairsDown.symbol:
            level, symbol = level - 1, Stairs.symbol
        elif symbol == Stairs.symbol and not tower.is_left_for_good(level):
            level, symbol = level + 1, StairsDown.symbol
        else:
            return None
        if level not in floors:
            floors[level] = situation.floor(level)
        cell = find(floors[level].rows, symbol)
        return cell and (level, cell)

    def take_stairs(end: tuple[int, Cell], route: str) -> None:
        if end not in seen:
            seen.add(end)
            queue.append((*end, route))

    for level, (row, col), route in queue:
        floor = floors[level]
        if floor.rows[row][col] != EMPTY and (end := other_end(level, floor.rows[row][col])):
            take_stairs(end, route + TAKE_STAIRS)
        for move, (down, right) in DIRECTIONS.items():
            cell = row + down, col + right
            symbol = floor.rows[row + down][col + right]
            if symbol == Wall.symbol or (level, cell) in seen:
                continue
            if symbol != EMPTY and (end := other_end(level, symbol)):
                take_stairs(end, route + move)
                continue
            seen.add((level, cell))
            if symbol in worth_a_walk:
                yield Way(level, cell, floor, route + move)
            if symbol in tower.legend.passable:
                queue.append((level, cell, route + move))


def route_across(situation: Situation, level: int, cell: Cell | None = None) -> str | None:
    """To that floor, or to that cell of it. It passes no gate, and takes only the stairs that it must."""
    route = ""
    if level not in situation.tower.joined_levels(situation.level):
        return None
    while situation.level != level:
        position = situation.position
        if not (way := nearest(position, position.cells(Stairs if level > situation.level else StairsDown))):
            return None
        route += way[1]
        situation = situation.after(Choice(way[0]))
    if cell is None:
        return route
    return route + way[1] if (way := nearest(situation.position, [cell])) else None


def is_stuck(situation: Situation) -> bool:
    """Whether nothing within reach can be picked up, paid for, bombed or bought, and no stairs lead on."""
    return not any(way.floor.can_bomb(way.cell) or way.floor.effect(way.cell).enters for way in ways(situation))
