"""A simulation's frames, and a place among them."""

from collections.abc import Iterator
from itertools import islice
from typing import Generic, TypeVar

from mota.ui.playback import SIMULATION_SPEEDS, Playback

T = TypeVar("T")

FRAMES_PER_TICK = 100


class Film(Generic[T]):
    """Frames are made when first needed, a few at a time, because a battle can last many thousands of rounds."""

    def __init__(self, frames: Iterator[T], playback: Playback | None = None) -> None:
        self._source, self._frames = frames, list(islice(frames, 2))
        self.playback = playback or Playback(SIMULATION_SPEEDS, gear=2)
        self._index = self._wanted = 0

    @property
    def frame(self) -> T:
        return self._frames[self._index]

    @property
    def ended(self) -> bool:
        return self._index == len(self._frames) - 1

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
        self._frames += islice(self._source, max(0, min(FRAMES_PER_TICK, index + 2 - len(self._frames))))
        self._wanted, self._index = max(0, index), max(0, min(index, len(self._frames) - 2))
        if index > self._index and not self._peek():
            self._wanted = self._index = len(self._frames) - 1

    def _peek(self) -> bool:
        count = len(self._frames)
        self._frames += islice(self._source, 1)
        return len(self._frames) > count
