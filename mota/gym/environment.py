"""An episode is one life: an attempt at one floor, or a whole quest."""

from collections.abc import Sequence
from numbers import Integral
from operator import index
from pathlib import Path
from typing import Any, SupportsIndex, cast

import gymnasium
import numpy as np
from numpy.typing import NDArray

from mota.coach.solver import Solver
from mota.coach.solvers import solver_for
from mota.engine.legend import WALL
from mota.engine.position import Cell, Position
from mota.engine.rules import SEED_LIMIT, State, Status, arrived, parse_seed
from mota.engine.situation import at_the_entrance
from mota.engine.tower import Tower
from mota.engine.walks import is_stuck
from mota.figures import ROUNDING
from mota.formats.frames import map_and_holdings
from mota.formats.towers import classic_tower, load_tower
from mota.gym.actions import Doors, Mask, Steps
from mota.gym.observations import (
    HEADINGS,
    NO_HEALTH_WILL_DO,
    TARGETS,
    Observation,
    Observer,
    choice_table,
    numbers_box,
    sizes_for,
)
from mota.gym.picture import picture_of
from mota.problems import Problem

Info = dict[str, Any]
TowerOrPath = Tower | Path | str

ACTIONS_PER_CELL = 20  # that an episode may take, unless `max_steps` is given
# Gymnasium could add the lists itself, but only with a wrapper that hides `action_masks`.
_RENDER_MODES = ["ansi", "rgb_array", "ansi_list", "rgb_array_list"]
_ENDED = Status.WON, Status.LOST


class MotaEnv(gymnasium.Env[Observation, SupportsIndex]):
    metadata = {"render_modes": _RENDER_MODES, "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        tower: TowerOrPath | Sequence[TowerOrPath] | None = None,
        actions: str = "steps",
        reward: str = "win",
        regret: bool = False,
        max_steps: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        _check_choice("actions", actions, "steps", "doors")
        _check_choice("reward", reward, "win", "odds")
        _check_choice("render_mode", render_mode, None, *_RENDER_MODES)
        if max_steps is not None and not (isinstance(max_steps, Integral) and max_steps > 0):
            raise Problem("max_steps is a whole number above 0, not {given!r}", given=max_steps)
        self.towers = _towers_from(tower)
        self.render_mode = render_mode
        self._lists_frames = str(render_mode).endswith("_list")
        self._frames: list[Any] = []  # since the last reset or render
        self._step_limits = [max_steps or _usual_max_steps(each) for each in self.towers]
        self._rewards_odds = reward == "odds"
        self._solvers = list(map(solver_for, self.towers)) if regret or self._rewards_odds else []

        self._sizes = sizes_for(self.towers)
        self._actions: Steps | Doors = Steps(self._sizes) if actions == "steps" else Doors(self._sizes)
        self._observer = Observer(self._sizes)
        self._lists_choices = actions == "doors"
        boxes: dict[str, gymnasium.Space[Any]] = dict(self._observer.boxes)
        if self._lists_choices:
            boxes["choices"] = numbers_box(self._sizes.targets, len(HEADINGS), least=NO_HEALTH_WILL_DO)
        self.action_space = gymnasium.spaces.Discrete(self._actions.count)
        self.observation_space = cast(gymnasium.Space[Observation], gymnasium.spaces.Dict(boxes))

        self._choose_tower(0)
        self._state = self._first_state(seed=0, level=1)
        self._is_under_way = False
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

    def action_masks(self) -> NDArray[np.bool_]:
        return self._mask().astype(bool)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        options = options or {}
        if unknown := options.keys() - {"tower", "level"}:
            raise Problem("the options of reset are 'tower' and 'level', not {given!r}", given=unknown.pop())
        key_seed = None if seed is None else parse_seed(str(seed))
        super().reset(seed=key_seed)
        if key_seed is None:
            key_seed = int(self.np_random.integers(SEED_LIMIT, dtype=np.uint64))
        self._is_under_way = False  # in case an option is refused
        towers = range(len(self.towers))
        self._choose_tower(self._chosen("tower", options, towers, usual=towers))
        levels = range(1, self.tower.attempt_levels(self.tower.floors)[0] + 1)
        level = self._chosen("level", options, levels, usual=levels[: len(self.tower.maps)])
        self._state = _lost_if_stuck(self._actions.begun(self._first_state(key_seed, level)))
        self._steps_left = self.max_steps
        self._is_under_way = True
        self._frames = [self._frame()] if self._lists_frames else []
        return self._observation(), self._info(regret=0.0)

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, Info]:
        if not self._is_under_way:
            raise Problem("no episode is under way; reset() starts one")
        action = self._checked(action)
        before = self._state
        state = self._actions.taken(before, action)
        if state.position.rows is not before.position.rows:
            state = _lost_if_stuck(state)
        self._state = state
        if self._lists_frames:
            self._frames.append(self._frame())
        terminated = state.status in _ENDED
        self._steps_left -= 1
        truncated = not terminated and (not self._steps_left or state.finished)
        self._is_under_way = not terminated

        chance_before = self._chance
        info = self._info(float(self._regrets[action]) if self._solver else 0.0)
        reward = self._chance - chance_before if self._rewards_odds else float(info["won"])
        if truncated:
            reward += self.cut_off()
        return self._observation(), reward, terminated, truncated, info

    def cut_off(self) -> float:
        """Ends the episode, if it is still under way, and returns the reward for that.

        It forfeits the chance that was left. Otherwise standing still would earn as much as best play does on average.
        """
        forfeit = self._chance if self._rewards_odds and self._is_under_way else 0.0
        self._is_under_way = False
        return -forfeit

    def render(self) -> Any:
        frames, self._frames = self._frames, []
        return frames if self._lists_frames else self._frame()

    def _frame(self) -> Any:
        if self.render_mode in ("rgb_array", "rgb_array_list"):
            return picture_of(self._state, self._sizes)
        if self.render_mode in ("ansi", "ansi_list"):
            return "\n".join([f"Level: {self.level}", *map_and_holdings(self.tower, self.position), ""])
        return None

    def _checked(self, action: SupportsIndex) -> int:
        try:
            if 0 <= (number := index(action)) < self._actions.count:
                return number
        except TypeError:
            pass
        template = "an action is a whole number from 0 to {last}, not {given!r}"
        raise Problem(template, last=self._actions.count - 1, given=action)

    def _chosen(self, name: str, options: Info, allowed: range, usual: range) -> int:
        """What that option of reset asks for, or else a random one of the usual values."""
        if name not in options:
            return usual[int(self.np_random.integers(len(usual))) if len(usual) > 1 else 0]
        given = options[name]
        if not (isinstance(given, Integral) and int(given) in allowed):
            template = "the option '{name}' is a whole number from {first} to {last} here, not {given!r}"
            raise Problem(template, name=name, first=allowed[0], last=allowed[-1], given=given)
        return int(given)

    def _choose_tower(self, place: int) -> None:
        self.tower = self.towers[place]
        self.max_steps = self._step_limits[place]
        self._solver = self._solvers[place] if self._solvers else None

    def _first_state(self, seed: int, level: int) -> State:
        # With the tower cut off above the attempt, the stairs that end it win.
        tower = self.tower._replace(floors=self.tower.attempt_levels(level)[-1])
        return arrived(at_the_entrance(tower, level), seed)

    def _observation(self) -> Observation:
        observation = self._observer.observe(self._state)
        if self._lists_choices:
            observation["choices"] = choice_table(self.position, self.targets[: self._sizes.targets])
        return observation

    def _mask(self) -> Mask:
        is_playing = self._state.status is Status.PLAYING
        return self._actions.mask(self._state) if is_playing else np.zeros(self._actions.count, np.int8)

    def _info(self, regret: float) -> Info:
        state = self._state
        mask = self._mask()
        info: Info = {"action_mask": mask, "won": state.status is Status.WON}
        if not self._solver:
            return info
        is_playing = state.status is Status.PLAYING
        self._chance = self._solver.chance(state.situation) if is_playing else float(info["won"])
        self._regrets = self._regrets_now(self._solver, mask)
        return info | {"chance": self._chance, "regret": regret, "regrets": self._regrets.copy()}

    def _regrets_now(self, solver: Solver, mask: Mask) -> NDArray[np.float64]:
        """Walking and picking up never lower the chance, on average."""
        regrets = np.zeros(self._actions.count)
        for action, choice in enumerate(self._actions.targets(self._state)):
            if self._chance and mask[action] and self.position.holds(choice.cell, TARGETS):
                loss = self._chance - solver.chance(self._state.situation.after(choice))
                regrets[action] = loss if loss > self._chance * ROUNDING else 0
        return regrets


def _lost_if_stuck(state: State) -> State:
    """There is no restart here, so any tower can be lost as a quest can."""
    if state.status is Status.PLAYING and is_stuck(state.situation):
        return state._replace(status=Status.LOST)
    return state


def _check_choice(name: str, given: object, *allowed: object) -> None:
    if given not in allowed:
        known = " or ".join(map(repr, allowed))
        raise Problem("{name} is {known}, not {given!r}", name=name, known=known, given=given)


def _towers_from(given: object) -> list[Tower]:
    if given is None:
        return [classic_tower()]
    if isinstance(given, Tower | str) or not isinstance(given, Sequence):
        return [_tower_from(given)]
    if not given:
        raise Problem("the list of towers is empty")
    return list(map(_tower_from, given))


def _tower_from(given: object) -> Tower:
    tower = load_tower(given) if isinstance(given, Path | str) else given
    if not isinstance(tower, Tower):
        raise Problem("tower is a Tower, the path of a tower file, or a list of those, not {given!r}", given=given)
    if tower.legend.goes_down:
        raise Problem("the gym cannot play a castle, because an observation shows only one floor; use mota.api")
    return tower


def _usual_max_steps(tower: Tower) -> int:
    largest = max(sum(len(row) - row.count(WALL) for row in rows) for rows in tower.maps)
    return ACTIONS_PER_CELL * largest * len(tower.attempt_levels(1))
