"""What a strategy really takes, over every way that the keys can fall."""

from collections.abc import Iterator

from mota.engine.position import DOORS, KEYS, LOOT, RANDOM_KEY, Colours, Position
from mota.engine.routes import cells_along
from mota.solver.budget import Budget
from mota.solver.plans import Aim, Bookmark, plan_from


def expected_moves(fresh: Position, first: Bookmark, weights: Colours, budget: Budget) -> float:
    moves = chance = 0.0
    layer = {fresh: (1.0, first)}
    while layer:
        following: dict[Position, tuple[float, Bookmark]] = {}
        for position, (share, bookmark) in layer.items():
            budget.spend(steps=len(position.rows) * len(position.rows[0]))
            plan = plan_from(position, bookmark)
            moves += share * len(plan.letters)
            chance += share * (plan.aim is Aim.LEAVE)
            if plan.then:
                for after, luck in _outcomes(position, plan.letters, weights):
                    following[after] = following.get(after, (0.0,))[0] + share * luck, plan.then
        layer = following
    return moves / chance


def _outcomes(position: Position, route: str, weights: Colours) -> Iterator[tuple[Position, float]]:
    """A plan's route meets a key only at its end."""
    cells = cells_along(position.player, route)
    for cell in cells:
        if position.tile(cell) in DOORS:
            position = position.opened(cell)
    tile = position.tile(cells[-1])
    if tile not in LOOT:
        yield position, 1.0
        return
    shares = weights if tile == RANDOM_KEY else [int(tile == key) for key in KEYS]
    yield from ((position.picked_up(cells[-1], at), share / sum(shares)) for at, share in enumerate(shares) if share)
