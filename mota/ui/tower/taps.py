"""Tells a second tap of an arrow from a key that is held down. A terminal sends both as presses, and no release.

A held key goes on repeating, so a tap counts only once a quiet has followed it that is longer than any repeat.
"""

# In seconds.
QUIET = 0.6  # Windows repeats a held key twice a second at its slowest
QUICKEST_TAP = 0.15


class Taps:
    def __init__(self) -> None:
        self.waiting: str | None = None  # the move of a tap whose quiet has not passed yet
        self.seems_held = False
        self._last_press = -QUIET

    def press(self, letter: str, now: float, confirms: bool) -> None:
        """Any arrow key. It `confirms` if it is aimed at the step that is on offer."""
        pause = now - self._last_press
        is_tap = pause >= (QUIET if self.seems_held or self.waiting else QUICKEST_TAP)
        self.waiting = letter if confirms and is_tap else None
        self.seems_held = pause < QUIET and not self.waiting
        self._last_press = now

    def wait(self, now: float) -> float | None:
        return max(0.0, self._last_press + QUIET - now) if self.waiting else None
