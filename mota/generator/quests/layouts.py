"""A floor's walls, with marks for what is to stand there. layouts.txt has the drawn ones, and explains the marks."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from mota.dice import Dice
from mota.engine.legend import EMPTY, START, WALL
from mota.engine.position import Cell, Rows
from mota.engine.routes import beside, reached
from mota.engine.tiles import Stairs
from mota.generator.quests.designs import DESIGNS
from mota.generator.quests.halls import ROOM_MARKS, random_halls
from mota.generator.quests.tunnels import random_tunnels
from mota.generator.sketch import centred, flipped_at_random

_FINISHED = WALL, START, Stairs.symbol  # marks that are tiles already


class Room(NamedTuple):
    """A room that the hero need not enter."""

    gate: list[Cell]
    shelf: list[Cell]  # all its floor, the most becoming cell first
    is_dead_end: bool


class Layout:
    def __init__(self, rows: Rows) -> None:
        self.marks = {(row, col): mark for row, marks in enumerate(rows) for col, mark in enumerate(marks)}
        self.rooms = [self._room(gate, inside) for gate, inside in ROOM_MARKS if self.cells(gate)]
        self.tiles = {cell: mark if mark in _FINISHED else EMPTY for cell, mark in self.marks.items()}

    def cells(self, mark: str) -> list[Cell]:
        return [cell for cell, each in self.marks.items() if each == mark]

    def wall_up(self, room: Room) -> None:
        self.tiles |= dict.fromkeys(room.gate + room.shelf, WALL)

    def _room(self, gate_mark: str, inside_mark: str) -> Room:
        gate = self.cells(gate_mark)
        (inside,) = self.cells(inside_mark)
        floor = {inside, *self.cells(EMPTY)}
        shelf = sorted(reached(inside, floor))
        ways_out = {near for cell in shelf for near in beside(cell) if near not in floor and self.marks[near] != WALL}
        return Room(gate, centred(shelf), is_dead_end=ways_out <= set(gate))


def random_layout(kind: str, dice: Dice) -> Layout:
    if kind == "chambers":
        rows = random_halls(dice)
    elif dice.chance(DESIGNS[kind].drawn_share):
        rows = dice.pick(drawn_layouts()[kind])
    else:
        rows = random_tunnels(DESIGNS[kind], dice)
    return Layout(flipped_at_random(rows, dice))


@cache
def drawn_layouts() -> dict[str, list[Rows]]:
    """The drawn floors by kind. In the file they stand side by side, under a line that names their kind."""
    _, *kinds = (Path(__file__).parent / "layouts.txt").read_text("utf-8").split("\n: ")
    found: dict[str, list[Rows]] = {}
    for text in kinds:
        kind, *lines = text.strip().splitlines()
        found.setdefault(kind, []).extend(zip(*(line.split(" | ") for line in lines), strict=True))
    return found
