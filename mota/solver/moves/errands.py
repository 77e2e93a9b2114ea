"""Finds the keys that may not be worth the walk: those that open no door, and the errands, which lie far away."""

from collections.abc import Iterator
from typing import NamedTuple

from mota.engine.legend import EMPTY
from mota.engine.position import Cell, Position, with_tile
from mota.engine.routes import routes
from mota.engine.tiles import Door, Key
from mota.solver.floor import Floor, members
from mota.solver.moves.walks import nearest_stop

LONGEST_GAP = 5  # a key that is more moves than this from the key before it begins a new errand
LARGEST_GROUP = 6  # a new errand also begins when a group has this many keys


def without_useless_keys(position: Position) -> Position:
    """Returns the position with empty floor in place of each key whose colour no door has."""
    rows = position.rows
    needed = {position.at(door).colour for door in position.cells(Door)}
    for cell in position.cells(Key):
        colour = position.at(cell).colour
        if colour is not None and colour not in needed:
            rows = with_tile(rows, cell, EMPTY)
    return position._replace(rows=rows)


class _Group(NamedTuple):
    keys: list[Cell]
    walk: int  # the moves that it takes to collect the group, from the end of the group before


def find_errands(floor: Floor) -> list[list[Cell]]:
    """Returns the groups of keys that lie out of the way, those with the longest walk first.

    The first group in each room is near where the player comes in, so it is no errand.
    """
    entrances: dict[int, Cell] = {}
    for cell, _ in routes(floor.origin.player, floor.node_at):
        if cell in floor.node_at:
            entrances.setdefault(floor.node_at[cell], cell)
    errands = []
    for room in members(floor.stocked & floor.useful):
        _on_the_way, *others = _groups(entrances[room], set(floor.loot_cells[room]), set(floor.cells[room]))
        errands += others
    return [errand.keys for errand in sorted(errands, key=lambda errand: -errand.walk)]


def _groups(here: Cell, keys: set[Cell], room: set[Cell]) -> Iterator[_Group]:
    """Splits a room's keys into groups, by walking from `here` to the nearest key that is left, again and again.

    A long walk or a full group begins a new group. So the first group is empty if even the nearest key is far away.
    """
    group = _Group([], 0)
    while keys:
        here, route = nearest_stop(here, keys, room)
        keys.remove(here)
        if len(route) > LONGEST_GAP or len(group.keys) == LARGEST_GROUP:
            yield group
            group = _Group([], 0)
        group = _Group([*group.keys, here], group.walk + len(route))
    yield group
