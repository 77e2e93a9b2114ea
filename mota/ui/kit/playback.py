"""One set of playback controls, for the demo, replays and the simulations."""

from mota.language import _
from mota.ui.kit.keys import HEADINGS
from mota.ui.kit.widgets import KeyHelp

FRAME_TIME = 1 / 30
TOWER_SPEEDS = (4, 10, 30, 120, 500, 2500)
SIMULATION_SPEEDS = (1, 2, 4, 8, 30, 120)
TO_THE_END = 10**9

_STEPS = {"D": 1, ".": 1, "A": -1, ",": -1, "end": TO_THE_END, "home": -TO_THE_END}  # by key, or by heading


class Playback:
    def __init__(self, speeds: tuple[int, ...], gear: int, can_rewind: bool = True) -> None:
        """`speeds` are in steps a second."""
        self._speeds = speeds
        self._gear = gear
        self._can_rewind = can_rewind
        self.paused = False
        self._last_tick: float | None = None
        self._owed = 0.0

    def keys(self) -> KeyHelp:
        stepping = _("Left/Right") if self._can_rewind else _("Right")
        return [(_("Space"), _("play") if self.paused else _("pause")), (stepping, _("step")), ("+/-", _("speed"))]

    def menu_keys(self) -> KeyHelp:
        """The keys for the menu of actions. Stepping is left out, because the arrows do that."""
        keys = [(_("Space"), _("play") if self.paused else _("pause")), ("+", _("faster")), ("-", _("slower"))]
        return [*keys, ("Home", _("to the start")), ("End", _("to the end"))] if self._can_rewind else keys

    @property
    def is_brisk(self) -> bool:
        """Too fast for the eye to follow single steps."""
        return not self.paused and self._interval < FRAME_TIME

    def status(self) -> str:
        return _("Paused") if self.paused else _("Speed") + " " + ("►" * (self._gear + 1)).ljust(len(self._speeds), "∙")

    def press(self, key: str) -> int | None:
        """The steps to take for this key, negative for back. None if it is not a playback key."""
        if key == " ":
            self.paused = not self.paused
            self._last_tick = None
        elif key in ("+", "=", "-", "_"):
            self._gear = max(0, min(len(self._speeds) - 1, self._gear + (1 if key in "+=" else -1)))
        else:
            steps = _STEPS.get(HEADINGS.get(key, key))
            if steps is None or (steps != 1 and not self._can_rewind):
                return None
            self.paused = True
            return steps
        return 0

    def due(self, now: float) -> int:
        if self.paused:
            return 0
        if self._last_tick is not None:
            # Time spent on another screen is not made up for.
            self._owed += min(now - self._last_tick, self._interval + 0.1) * self._speeds[self._gear]
        self._last_tick = now
        steps, self._owed = divmod(self._owed, 1)
        return int(steps)

    def wait(self) -> float | None:
        return None if self.paused else max(FRAME_TIME, (1 - self._owed) * self._interval)

    @property
    def _interval(self) -> float:
        return 1 / self._speeds[self._gear]
