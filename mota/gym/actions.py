"""The two action sets. An action is aimed at a cell, and does something if the player can get onto it."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from mota.engine.legend import Legend
from mota.engine.position import BOMB, DIRECTIONS, Cell, Position, Rows, fresh_position
from mota.engine.routes import Choice, ahead, every_choice, way_to
from mota.engine.rules import State, step
from mota.gym.observations import TARGETS, Sizes
from mota.play.travel import route_to_all_loot

Mask = NDArray[np.int8]  # the type that `Discrete.sample` takes

NOWHERE = 0, 0  # a corner, and so a wall


class Steps:
    """W, A, S and D, and for quests B."""

    def __init__(self, sizes: Sizes) -> None:
        self._moves = [*DIRECTIONS, BOMB] if sizes.has_quests else [*DIRECTIONS]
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
        move = self._moves[action]
        return state if move == BOMB and not state.tower.has_bombs else step(state, move)[0]


def _does_something(position: Position, move: str) -> bool:
    return position.lit() != position if move == BOMB else position.effect(ahead(position.player, move)).enters


class Doors:
    """The gates and stairs of the floor, in reading order, and for quests the same again, to bomb them.

    All loot within reach is picked up.
    """

    def __init__(self, sizes: Sizes) -> None:
        self._sizes = sizes
        self.count = sizes.targets * (2 if sizes.has_quests else 1)
        self._position: Position | None = None
        self._open: set[Choice] = set()

    def begun(self, state: State) -> State:
        return _walked(state, route_to_all_loot(state.position))

    def targets(self, state: State) -> list[Choice]:
        return _targets_on(state.tower.map_at(state.level), state.tower.legend, self._sizes)

    def mask(self, state: State) -> Mask:
        open_now = self._open_at(state)
        return np.array([choice in open_now for choice in self.targets(state)], np.int8)

    def taken(self, state: State, action: int) -> State:
        way = way_to(state.position, self._open_at(state) & {self.targets(state)[action]})
        return self.begun(_walked(state, way[1])) if way else state

    def _open_at(self, state: State) -> set[Choice]:
        position = state.position
        if position is not self._position:
            self._position = position
            self._open = set(every_choice(position))
        return self._open


@lru_cache(maxsize=1024)
def _targets_on(floor_map: Rows, legend: Legend, sizes: Sizes) -> list[Choice]:
    cells = fresh_position(floor_map, legend=legend).cells(TARGETS)
    cells += [NOWHERE] * (sizes.targets - len(cells))
    return [Choice(cell, by_bomb) for by_bomb in ((False, True) if sizes.has_quests else (False,)) for cell in cells]


def _walked(state: State, route: str) -> State:
    for move in route:
        state, _ = step(state, move)
    return state
