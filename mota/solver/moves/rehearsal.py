"""Counts the moves that a strategy really takes, by following its plans for every way that the keys can turn out."""

from collections import defaultdict
from collections.abc import Iterator

from mota.engine.position import Position
from mota.engine.routes import cells_along
from mota.engine.tiles import Colour, Colours, Gate, Key
from mota.solver.budget import spend
from mota.solver.moves.plans import Aim, Plan


def expected_moves(fresh: Position, first_plan: Plan, weights: Colours) -> float:
    """Returns the average moves to clear the floor: the average moves of one attempt, divided by its chance to win."""
    moves = 0.0
    chance = 0.0
    plans = {fresh: first_plan}
    shares = {fresh: 1.0}  # the chance of coming to each position
    while plans:
        next_plans = {}
        next_shares: defaultdict[Position, float] = defaultdict(float)
        for position, plan in plans.items():
            spend(steps=len(position.rows) * len(position.rows[0]))
            moves += shares[position] * len(plan.letters)
            if plan.aim is Aim.LEAVE:
                chance += shares[position]
            if plan.then:
                for after, luck in _outcomes(position, plan, weights):
                    next_shares[after] += shares[position] * luck
                    if after not in next_plans:
                        next_plans[after] = plan.then(after)
        plans = next_plans
        shares = next_shares
    return moves / chance


def _outcomes(position: Position, plan: Plan, weights: Colours) -> Iterator[tuple[Position, float]]:
    """Yields each position that the plan can lead to, with its chance."""
    for cell in cells_along(position.player, plan.letters):
        position = position.opened(cell) if position.holds(cell, Gate) else position._replace(player=cell)
    if not plan.pickup:
        yield position, 1.0
        return
    key = position.at(plan.pickup)
    assert isinstance(key, Key)
    shares = key.shares(weights)
    for colour, share in zip(Colour, shares, strict=True):
        if share:
            yield position.picked_up(plan.pickup, colour), share / sum(shares)
