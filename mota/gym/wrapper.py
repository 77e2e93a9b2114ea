"""What has to be done outside Gymnasium's own wrappers."""

from typing import SupportsFloat, SupportsIndex, cast

import gymnasium
import numpy as np
from gymnasium.envs.registration import EnvSpec
from gymnasium.utils import RecordConstructorArgs
from numpy.typing import NDArray

from mota.gym.environment import Info, MotaEnv
from mota.gym.observations import Observation


class MotaWrapper(gymnasium.Wrapper[Observation, SupportsIndex, Observation, SupportsIndex], RecordConstructorArgs):
    """`gymnasium.make` puts it outermost, where it sees an episode being cut off by `max_episode_steps` too."""

    def __init__(self, env: gymnasium.Env[Observation, SupportsIndex]) -> None:
        RecordConstructorArgs.__init__(self)
        super().__init__(env)
        self._game = cast(MotaEnv, env.unwrapped)
        # `make` leaves the bare game a spec without wrappers, and a game that was remade from it would lack this one.
        if spec := self._game.spec:
            spec.additional_wrappers = (self.wrapper_spec(),)

    @property
    def spec(self) -> EnvSpec | None:  # type: ignore[override]
        """Gymnasium would list this wrapper a second time."""
        inner = self.env.spec
        return inner if inner and self.wrapper_spec() in inner.additional_wrappers else super().spec

    def action_masks(self) -> NDArray[np.bool_]:
        return self._game.action_masks()

    def step(self, action: SupportsIndex) -> tuple[Observation, SupportsFloat, bool, bool, Info]:
        observation, reward, terminated, truncated, info = self.env.step(action)
        if truncated:
            reward = float(reward) + self._game.cut_off()
        return observation, reward, terminated, truncated, info
