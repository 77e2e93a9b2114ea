"""The mistakes of a run. The same one on the same map counts as one, with its number of times."""

from collections import defaultdict

from mota.coach.findings import Mistake
from mota.engine.routes import past, within_reach
from mota.engine.tiles import Door, Monster

WORST_KEPT = 10


class MistakeList:
    def __init__(self, joins_corridors: bool) -> None:
        """With `joins_corridors`, wrong gates in a row are one mistake, as they can be one action."""
        self._joins_corridors = joins_corridors
        self._alike: defaultdict[object, list[Mistake]] = defaultdict(list)
        self._latest: Mistake | None = None

    def add(self, mistake: Mistake) -> None:
        first = self._latest
        if self._joins_corridors and first and mistake.taken and _goes_on_from(first, mistake):
            self._alike[_kind_of(first)].pop()
            mistake = first._replace(
                after=mistake.after,
                loss=first.loss + mistake.loss,
                health_lost=mistake.health_lost and first.health_lost + mistake.health_lost,
                went_on=(*first.went_on, mistake.taken),
            )
        self._alike[_kind_of(mistake)].append(mistake)
        self._latest = mistake

    def worst(self) -> list[Mistake]:
        groups = [
            max(alike, key=lambda each: (each.loss, each.health_lost))._replace(
                times=len(alike), total_loss=sum(each.loss for each in alike)
            )
            for alike in self._alike.values()
        ]
        return sorted(groups, key=lambda mistake: (-mistake.total_loss, -mistake.health_lost))[:WORST_KEPT]


def _kind_of(mistake: Mistake) -> object:
    state = mistake.state
    return state.tower.map_at(state.level), mistake.taken, mistake.taken_by_bomb, mistake.better


def _goes_on_from(first: Mistake, second: Mistake) -> bool:
    """Whether the second pays for a gate that the first has laid open, with nothing done in between."""
    position = first.state.position
    choices = [*first.choices, *second.choices]
    if first.state.level != second.state.level or second.taken in within_reach(position):
        return False
    if not all(position.holds(cell, (Door, Monster)) and not by_bomb for cell, by_bomb in choices):
        return False
    return past(position, (choice.cell for choice in first.choices)).rows == second.state.position.rows
