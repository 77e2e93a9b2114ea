"""A route through a tower without luck, as the solver gives it. Picking up loot is no step: all of it is taken."""

from typing import NamedTuple

from mota.engine.position import Cell


class Step(NamedTuple):
    """A gate to pass, a shop to buy from, or stairs with no way back."""

    level: int
    symbol: str
    cell: Cell | None = None  # of a gate. Any shop or stairs with that symbol will do
    by_bomb: bool = False


class Finish(NamedTuple):
    health: int = 0  # at the end of the best route that is known, or 0 if none is
    steps: tuple[Step, ...] = ()
    is_proved: bool = False  # no route is better
