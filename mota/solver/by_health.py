"""The chance of winning from one position, for every health that the hero might have there."""

from bisect import bisect_left, bisect_right
from typing import NamedTuple

from mota.figures import ROUNDING


class ByHealth(NamedTuple):
    healths: tuple[int, ...]  # the healths at which the chance goes up, in rising order
    chances: tuple[float, ...]  # the chance from each of those healths until the next. Below the first it is 0
    known_to: int  # the chances are known up to this health, which is always more than the hero has

    def chance_with(self, health: int) -> float:
        steps = bisect_right(self.healths, health)
        return self.chances[steps - 1] if steps else 0.0

    def least_for(self, chance: float) -> int | None:
        """Returns the least health whose chance is above 0 and at least `chance`, or None if no known one is."""
        step = max(bisect_left(self.chances, chance * (1 - ROUNDING)), bisect_right(self.chances, 0.0))
        return self.healths[step] if step < len(self.healths) else None

    def most_for(self, chance: float) -> int:
        """Returns the most health, of those that are known, whose chance is no more than `chance`. It may be 0."""
        step = bisect_right(self.chances, chance * (1 + ROUNDING))
        return self.healths[step] - 1 if step < len(self.healths) else self.known_to

    def rising_up_to(self, most_health: int) -> "ByHealth":
        """Returns a copy that ends at `most_health`, and lists only healths where the chance rises beyond rounding."""
        steps = zip(self.healths, self.chances, (0.0, *self.chances), strict=False)
        rises = {health: new for health, new, old in steps if health <= most_health and new * (1 - ROUNDING) > old}
        return ByHealth(tuple(rises), tuple(rises.values()), min(most_health, self.known_to))
