"""An episode is one life: an attempt at one floor, or a whole quest."""

from numbers import Integral
from operator import index
from pathlib import Path
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from mota.coach.solver import Solver
from mota.coach.solvers import solver_for
from mota.engine.legend import WALL
from mota.engine.position import Cell, Position
from mota.engine.routes import is_stuck
from mota.engine.rules import SEED_LIMIT, State, Status, arrived, parse_seed
from mota.engine.tiles import Gate, Stairs
from mota.engine.tower import Tower
from mota.figures import ROUNDING
from mota.formats.frames import map_and_holdings
from mota.formats.towers import classic_tower, load_tower
from mota.gym.actions import Actions, Doors, Mask, Steps
from mota.gym.observations import Observation, Observer
from mota.problems import Problem

Info = dict[str, Any]

ACTIONS_PER_CELL = 20  # that an episode may take, unless `max_steps` is given
_ENDED = Status.WON, Status.LOST


class MotaEnv(gymnasium.Env[Observation, SupportsIndex]):
    metadata = {"render_modes": ["ansi"], "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        tower: Tower | Path | str | None = None,
        actions: str = "steps",
        reward: str = "win",
        regret: bool = False,
        max_steps: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        _check_choice("actions", actions, "steps", "doors")
        _check_choice("reward", reward, "win", "odds")
        _check_choice("render_mode", render_mode, None, "ansi")
        if max_steps is not None and not (isinstance(max_steps, Integral) and max_steps > 0):
            raise Problem("max_steps is a whole number above 0, not {given!r}", given=max_steps)
        self.tower = _tower_from(tower)
        self.max_steps = max_steps or _usual_max_steps(self.tower)
        self.render_mode = render_mode
        self._actions: Actions = Steps(self.tower) if actions == "steps" else Doors(self.tower)
        self._observer = Observer(self.tower)
        self._rewards_odds = reward == "odds"
        self._solver = solver_for(self.tower) if regret or self._rewards_odds else None
        self.action_space = gymnasium.spaces.Discrete(self._actions.count)
        self.observation_space = self._observer.space
        self._state = self._first_state(seed=0, level=1)
        self._steps_left = 0
        self._chance = 0.0
        self._regrets = np.zeros(self._actions.count)

    @property
    def position(self) -> Position:
        return self._state.position

    @property
    def level(self) -> int:
        return self._state.level

    @property
    def targets(self) -> list[Cell]:
        """The cell that each action is aimed at now."""
        return [choice.cell for choice in self._actions.targets(self._state)]

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        key_seed = None if seed is None else parse_seed(str(seed))
        super().reset(seed=key_seed)
        if key_seed is None:
            key_seed = int(self.np_random.integers(SEED_LIMIT, dtype=np.uint64))
        first = self._first_state(key_seed, self._first_level(options or {}))
        self._state = state = _lost_if_stuck(self._actions.begun(first))
        self._steps_left = self.max_steps
        return self._observer.observe(state.level, state.position), self._info(regret=0.0)

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, Info]:
        if not self._steps_left:
            raise Problem("no episode is under way; reset() starts one")
        action = self._checked(action)
        before = self._state
        state = self._actions.taken(before, action)
        if state.position.rows is not before.position.rows:
            state = _lost_if_stuck(state)
        self._state = state
        terminated = state.status in _ENDED
        truncated = not terminated and (self._steps_left == 1 or state.finished)
        self._steps_left = 0 if terminated or truncated else self._steps_left - 1

        chance_before = self._chance
        info = self._info(float(self._regrets[action]) if self._solver else 0.0)
        reward = float(info["won"])
        if self._rewards_odds:
            # Running out of steps forfeits the chance, or else standing still would be as good as best play.
            reward = (0.0 if truncated else self._chance) - chance_before
        return self._observer.observe(state.level, state.position), reward, terminated, truncated, info

    def render(self) -> Any:
        if not self.render_mode:
            return None
        return "\n".join([f"Level: {self.level}", *map_and_holdings(self.tower, self.position), ""])

    def _checked(self, action: SupportsIndex) -> int:
        try:
            if 0 <= (number := index(action)) < self._actions.count:
                return number
        except TypeError:
            pass
        template = "an action is a whole number from 0 to {last}, not {given!r}"
        raise Problem(template, last=self._actions.count - 1, given=action)

    def _first_level(self, options: Info) -> int:
        if unknown := options.keys() - {"level"}:
            raise Problem("the one option of reset is 'level', not {given!r}", given=unknown.pop())
        highest = self.tower.attempt_levels(self.tower.floors)[0]
        if "level" not in options:
            different = min(highest, len(self.tower.maps))
            return 1 + int(self.np_random.integers(different)) if different > 1 else 1
        level = options["level"]
        if not (isinstance(level, Integral) and 1 <= int(level) <= highest):
            raise Problem("an episode here starts on level 1 to {highest}, not {given!r}", highest=highest, given=level)
        return int(level)

    def _first_state(self, seed: int, level: int) -> State:
        # With the tower cut off above the attempt, the stairs that end it win.
        tower = self.tower._replace(floors=self.tower.attempt_levels(level)[-1])
        return arrived(State(tower, seed, tower.entrance(level), level))

    def _info(self, regret: float) -> Info:
        state = self._state
        is_playing = state.status is Status.PLAYING
        mask = self._actions.mask(state) if is_playing else np.zeros(self._actions.count, np.int8)
        info: Info = {"action_mask": mask, "won": state.status is Status.WON}
        if not self._solver:
            return info
        self._chance = self._solver.chance(state.level, state.position) if is_playing else float(info["won"])
        self._regrets = self._regrets_now(self._solver, mask)
        return info | {"chance": self._chance, "regret": regret, "regrets": self._regrets.copy()}

    def _regrets_now(self, solver: Solver, mask: Mask) -> NDArray[np.float64]:
        """Walking and picking up never lower the chance, on average."""
        regrets = np.zeros(self._actions.count)
        for action, choice in enumerate(self._actions.targets(self._state)):
            if self._chance and mask[action] and self.position.holds(choice.cell, (Gate, Stairs)):
                loss = self._chance - solver.chance_after(self.level, self.position, choice)
                regrets[action] = loss if loss > self._chance * ROUNDING else 0
        return regrets


def _lost_if_stuck(state: State) -> State:
    """There is no restart here, so any tower can be lost as a quest can."""
    if state.status is Status.PLAYING and is_stuck(state.position):
        return state._replace(status=Status.LOST)
    return state


def _check_choice(name: str, given: object, one: object, other: object) -> None:
    if given not in (one, other):
        raise Problem("{name} is {one!r} or {other!r}, not {given!r}", name=name, one=one, other=other, given=given)


def _tower_from(given: object) -> Tower:
    if given is None:
        return classic_tower()
    if isinstance(given, Path | str):
        return load_tower(given)
    if not isinstance(given, Tower):
        raise Problem("tower is a Tower or the path of a tower file, not {given!r}", given=given)
    return given


def _usual_max_steps(tower: Tower) -> int:
    largest = max(sum(len(row) - row.count(WALL) for row in rows) for rows in tower.maps)
    return ACTIONS_PER_CELL * largest * len(tower.attempt_levels(1))
