"""A Gymnasium environment, for `gymnasium.make("mota.gym:Mota-v1")`. docs/gym.md describes it."""

try:
    import gymnasium
except ModuleNotFoundError as error:
    if error.name != "gymnasium":
        raise
    raise ModuleNotFoundError("mota.gym needs Gymnasium: pip install 'mota-tower[gym]'", name=error.name) from None

from mota.gym.environment import MotaEnv
from mota.gym.wrapper import MotaWrapper

__all__ = ["MotaEnv", "MotaWrapper"]

gymnasium.register("Mota-v1", entry_point="mota.gym:MotaEnv", additional_wrappers=(MotaWrapper.wrapper_spec(),))
