"""The chance of winning from one position, for every health that the hero might have there."""

from bisect import bisect_left, bisect_right
from typing import NamedTuple

from mota.figures import ROUNDING


class ByHealth(NamedTuple):
    healths: tuple[int, ...]  # at which the chance steps up, rising
    chances: tuple[float, ...]  # from each of those on
    known_to: int  # the most health that it tells of. That is always more than the hero has

    def chance_with(self, health: int) -> float:
        steps = bisect_right(self.healths, health)
        return self.chances[steps - 1] if steps else 0.0

    def least_for(self, chance: float) -> int | None:
        """The health that gives at least that chance, and some chance at all. None if no known health does."""
        step = max(bisect_left(self.chances, chance * (1 - ROUNDING)), bisect_right(self.chances, 0.0))
        return self.healths[step] if step < len(self.healths) else None

    def rising_up_to(self, most_health: int) -> "ByHealth":
        """With only those steps at which the chance really rises."""
        steps = zip(self.healths, self.chances, (0.0, *self.chances), strict=False)
        rises = {health: new for health, new, old in steps if health <= most_health and new * (1 - ROUNDING) > old}
        return ByHealth(tuple(rises), tuple(rises.values()), min(most_health, self.known_to))
