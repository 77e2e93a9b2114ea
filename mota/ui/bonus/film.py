"""A simulation's frames, and a place among them."""

from collections.abc import Iterable
from itertools import islice
from typing import Generic, TypeVar

from mota.ui.kit.playback import SIMULATION_SPEEDS, Playback

T = TypeVar("T")

FRAMES_PER_TICK = 100


def new_playback() -> Playback:
    return Playback(SIMULATION_SPEEDS, gear=2)


class Film(Generic[T]):
    """Frames are made when first needed, a few at a time, because a battle can last many thousands of rounds."""

    def __init__(self, frames: Iterable[T], playback: Playback) -> None:
        """It plays at once, at the speed that the film before it had."""
        self.playback = playback
        playback.paused = False
        self._source = iter(frames)
        self._complete = False
        self._frames: list[T] = []
        self._seek(0)

    @property
    def frame(self) -> T:
        return self._frames[self._index]

    @property
    def ended(self) -> bool:
        return self._complete and self._index == len(self._frames) - 1

    def press(self, key: str) -> bool:
        steps = self.playback.press(key)
        if steps is not None:
            self._seek(0 if key == " " and self.ended else self._index + steps)
        return steps is not None

    def tick(self, now: float) -> float | None:
        self._seek(self._wanted + self.playback.due(now))
        if self.ended:
            return None
        return 0 if self._wanted > self._index else self.playback.wait()

    def _seek(self, index: int) -> None:
        # One frame ahead, so that the last one is known to be the last.
        count = max(0, min(FRAMES_PER_TICK, index + 2 - len(self._frames)))
        new = list(islice(self._source, count))
        self._frames += new
        self._complete |= len(new) < count
        self._index: int = max(0, min(index, len(self._frames) - 1))
        self._wanted: int = self._index if self._complete else max(0, index)
