"""The two action sets. An action is aimed at a cell, and does something if the player can get onto it."""

from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from mota.engine.position import BOMB, RESTART, Cell, Position, Rows
from mota.engine.routes import Choice, ahead, every_choice, way_to
from mota.engine.rules import State, step
from mota.engine.tiles import Gate, Stairs
from mota.engine.tower import Tower
from mota.play.travel import route_to_all_loot

Mask = NDArray[np.int8]  # the type that `Discrete.sample` takes


class Actions(Protocol):
    count: int

    def begun(self, state: State) -> State: ...

    def targets(self, state: State) -> list[Choice]: ...

    def mask(self, state: State) -> Mask: ...

    def taken(self, state: State, action: int) -> State: ...


class Steps:
    """W, A, S and D, and B where there are bombs."""

    def __init__(self, tower: Tower) -> None:
        self._moves = [move for move in tower.moves if move != RESTART]
        self.count = len(self._moves)
        self._rows: Rows = ()
        self._masks: dict[tuple[Cell, bool], Mask] = {}  # keys and health change only when the rows do

    def begun(self, state: State) -> State:
        return state

    def targets(self, state: State) -> list[Choice]:
        position = state.position
        cells = [ahead(position.player, move) for move in self._moves]
        return [Choice(cell, position.would_bomb(cell)) for cell in cells]

    def mask(self, state: State) -> Mask:
        position = state.position
        if position.rows is not self._rows:
            self._rows = position.rows
            self._masks = {}
        place = position.player, position.bomb_is_lit
        if place not in self._masks:
            self._masks[place] = np.array([_does_something(position, move) for move in self._moves], np.int8)
        return self._masks[place].copy()

    def taken(self, state: State, action: int) -> State:
        return step(state, self._moves[action])[0]


def _does_something(position: Position, move: str) -> bool:
    return position.lit() != position if move == BOMB else position.effect(ahead(position.player, move)).enters


class Doors:
    """The gates and stairs of the floor, in reading order, and where there are bombs the same again, to bomb them.

    All loot within reach is picked up.
    """

    def __init__(self, tower: Tower) -> None:
        floors = [tower.entrance(level).cells((Gate, Stairs)) for level in range(1, len(tower.maps) + 1)]
        most = max(map(len, floors))
        self._targets = [list(map(Choice, cells)) for cells in floors]
        if tower.has_bombs:
            # A floor with fewer is filled up with its corner, which is wall, so that the bombs begin at one action.
            padded = [cells + [(0, 0)] * (most - len(cells)) for cells in floors]
            self._targets = [[Choice(cell, by_bomb) for by_bomb in (False, True) for cell in cells] for cells in padded]
        self.count = max(map(len, self._targets))
        self._position: Position | None = None
        self._open: set[Choice] = set()

    def begun(self, state: State) -> State:
        return _walked(state, route_to_all_loot(state.position))

    def targets(self, state: State) -> list[Choice]:
        return self._targets[(state.level - 1) % len(self._targets)]

    def mask(self, state: State) -> Mask:
        mask = np.zeros(self.count, np.int8)
        mask[[action for action, choice in enumerate(self.targets(state)) if choice in self._open_at(state)]] = 1
        return mask

    def taken(self, state: State, action: int) -> State:
        way = way_to(state.position, self._open_at(state).intersection(self.targets(state)[action : action + 1]))
        return self.begun(_walked(state, way[1])) if way else state

    def _open_at(self, state: State) -> set[Choice]:
        position = state.position
        if position is not self._position:
            self._position = position
            self._open = set(every_choice(position))
        return self._open


def _walked(state: State, route: str) -> State:
    for move in route:
        state, _ = step(state, move)
    return state
