"""The two action sets. An action is aimed at a cell, and does something if the player can get onto it."""

from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from mota.engine.position import DIRECTIONS, Cell, Position, Rows
from mota.engine.routes import beside, in_reach
from mota.engine.rules import State, step
from mota.engine.tiles import Gate, Stairs
from mota.engine.tower import Tower
from mota.play.travel import route_to_all_loot

Mask = NDArray[np.int8]  # the type that `Discrete.sample` takes

_STEPS = "".join(DIRECTIONS)


class Actions(Protocol):
    count: int

    def begun(self, state: State) -> State: ...

    def targets(self, state: State) -> list[Cell]: ...

    def mask(self, state: State) -> Mask: ...

    def taken(self, state: State, action: int) -> State: ...


class Steps:
    """W, A, S and D."""

    def __init__(self) -> None:
        self.count = len(_STEPS)
        self._rows: Rows = ()
        self._masks: dict[Cell, Mask] = {}  # keys and health change only when the rows do

    def begun(self, state: State) -> State:
        return state

    def targets(self, state: State) -> list[Cell]:
        return beside(state.position.player)

    def mask(self, state: State) -> Mask:
        position = state.position
        if position.rows is not self._rows:
            self._rows = position.rows
            self._masks = {}
        if position.player not in self._masks:
            enters = [position.effect(cell).enters for cell in self.targets(state)]
            self._masks[position.player] = np.array(enters, np.int8)
        return self._masks[position.player].copy()

    def taken(self, state: State, action: int) -> State:
        return step(state, _STEPS[action])[0]


class Doors:
    """The doors, monsters and stairs of the floor, in reading order. All loot within reach is picked up."""

    def __init__(self, tower: Tower) -> None:
        entrances = (tower.entrance(level) for level in range(1, len(tower.maps) + 1))
        self._targets = [entrance.cells((Gate, Stairs)) for entrance in entrances]
        self.count = max(map(len, self._targets))
        self._position: Position | None = None
        self._routes: dict[int, str] = {}

    def begun(self, state: State) -> State:
        return _walked(state, route_to_all_loot(state.position))

    def targets(self, state: State) -> list[Cell]:
        return self._targets[(state.level - 1) % len(self._targets)]

    def mask(self, state: State) -> Mask:
        mask = np.zeros(self.count, np.int8)
        mask[list(self._routes_from(state))] = 1
        return mask

    def taken(self, state: State, action: int) -> State:
        route = self._routes_from(state).get(action)
        return self.begun(_walked(state, route)) if route else state

    def _routes_from(self, state: State) -> dict[int, str]:
        position = state.position
        if position is not self._position:
            reach = in_reach(position, (Gate, Stairs))
            self._position = position
            self._routes = {
                action: reach[cell]
                for action, cell in enumerate(self.targets(state))
                if cell in reach and position.effect(cell).enters
            }
        return self._routes


def _walked(state: State, route: str) -> State:
    for move in route:
        state, _ = step(state, move)
    return state
