"""What things are worth in health, as the solved floors above them tell."""

from collections.abc import Iterator, Sequence
from operator import sub
from typing import NamedTuple

import numpy as np

from mota.dice import Dice
from mota.engine.numbers import Stats
from mota.engine.tiles import Item
from mota.solver.quest.builds import NextFloor
from mota.solver.quest.chances import Table


class Price(NamedTuple):
    """What a prize may cost. `low` and `high` are in hundredths of the health that it saves on the floors above."""

    low: int
    high: int
    most_health: int


BARGAIN = Price(40, 90, most_health=45)
LUXURY = Price(130, 190, most_health=75)
BAD_LUCK = 0.05  # a prize is worth what it saves in so unlucky a game, because those are the games that are lost
LEAST_WORTH = 8  # in health. A sword or a shield that would save no build so much is left out


def needs_of(on_arrival: Table, unluckiest: float = 1) -> list[int]:
    """For each build, the health that is just enough to win, on average over that share of the luck of the keys."""
    needs = np.diff(np.maximum(on_arrival.chances[0], 1 - unluckiest)) @ on_arrival.healths / unluckiest
    return [int(need + 1e-6) for need in needs]  # so that a whole number is rounded alike on every machine


def priced(
    items: Sequence[Item], price: Price, builds: Sequence[Stats], above: NextFloor, dice: Dice
) -> Iterator[tuple[Item, int]]:
    """Each with the health that it should cost. `builds` are those that are likely to climb without it."""
    for item in items:
        without = needs_of(above.table_for(builds), BAD_LUCK)
        with_it = needs_of(above.table_for([build.plus(item.gain) for build in builds]), BAD_LUCK)
        if item.gain.bombs or max(map(sub, without, with_it)) >= LEAST_WORTH:
            worth = min(without) - min(with_it)
            yield item, min(price.most_health, worth * dice.between(price.low, price.high) // 100)
