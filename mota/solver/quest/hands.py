"""Lists the hands that the hero can hold at some point on a floor, and works out what a bet does to each of them.

These hands are numbered differently from those in a tower of keys. A hero who forces or bombs a door keeps the key, so
hands of different sizes have to share one table. A hand's number in its list is called its column.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from mota.engine.tiles import NO_KEYS, Colour, Colours, Key, added
from mota.figures import FAINTEST
from mota.solver.budget import spend
from mota.solver.hands import Indices, Values

_STEPS_PER_LIST = 30  # the charge for the calls into NumPy that list the hands
_STEPS_PER_CHANGE = 40


class HandLimits(NamedTuple):
    doors: Colours  # the doors that are left, by colour. A hand never counts more keys of a colour than that
    most: Colours  # the most keys of each colour that the hero can have found
    fewest_in_all: int
    most_in_all: int


class Hands:
    """All the hands that keep within some limits."""

    def __init__(self, limits: HandLimits) -> None:
        self._doors = np.array(limits.doors)
        shape = [min(most, limits.most_in_all) + 1 for most in limits.most]
        spend(4 * shape[0] * shape[1] * shape[2], steps=_STEPS_PER_LIST)
        hands = np.indices(shape).reshape(3, -1).T
        totals = hands.sum(axis=1)
        hands = hands[(limits.fewest_in_all <= totals) & (totals <= limits.most_in_all)]
        is_listed = np.zeros(np.minimum(shape, self._doors + 1), bool)
        is_listed[tuple(np.minimum(hands, self._doors).T)] = True
        self.keys = np.argwhere(is_listed)  # [column, colour]
        self._columns = is_listed.cumsum().reshape(is_listed.shape) - 1

    def __len__(self) -> int:
        return len(self.keys)

    def columns(self, hands: Indices) -> Indices:
        """Returns the column of each hand. The last axis of `hands` holds its numbers of red, green and blue keys."""
        useful = np.minimum(hands, self._doors)
        columns: Indices = self._columns[useful[..., 0], useful[..., 1], useful[..., 2]]
        return columns


ONLY_THE_EMPTY_HAND = Hands(HandLimits(NO_KEYS, NO_KEYS, 0, 0))


class Draw(NamedTuple):
    """All the ways in which the colours of some keys can turn out, each with its chance."""

    keys: Indices  # [outcome, colour]: how many of the keys have that colour
    chances: Values


def draw_of(keys: Iterable[Key], weights: Colours) -> Draw:
    ways = {NO_KEYS: 1.0}
    for key in keys:
        spend(steps=4 * len(ways))
        shares = key.shares(weights)
        after: defaultdict[Colours, float] = defaultdict(float)
        for found, chance in ways.items():
            for colour in Colour:
                if shares[colour]:
                    after[added(found, colour)] += max(FAINTEST, chance * shares[colour] / sum(shares))
        ways = after
    return Draw(np.array(list(ways)), np.array(list(ways.values())))


class HandChanges(NamedTuple):
    """What a bet does to each hand, for each way to pay for it."""

    forced: Indices  # [way, hand]: the number of doors that the hand has no key for
    paid: Indices  # [way, hand]: the hand that is left after paying, as a row of `shares`
    # [hand that is left, hand after]: the chance that the bet's keys turn the one hand into the other. It is None if
    # those keys can only turn out in one way. `paid` then holds the columns of the hands after the bet.
    shares: Values | None


def hand_changes(before: Hands, doors: Sequence[Colours], draw: Draw, after: Hands, can_force: bool) -> HandChanges:
    """For each way to pay, `doors` counts the doors that are not bombed. `draw` is for the keys behind them."""
    spend(len(doors) * len(before) * (len(after) + len(draw.keys)), steps=_STEPS_PER_CHANGE)
    left = before.keys - np.array(doors)[:, None]
    forced = -np.minimum(left, 0).sum(axis=2)
    can_pay = can_force | (forced == 0)
    columns = np.zeros((*forced.shape, len(draw.keys)), np.intp)  # [way, hand, outcome of the draw]
    columns[can_pay] = after.columns(np.maximum(left[can_pay], 0)[:, None] + draw.keys)
    if len(draw.keys) == 1:
        return HandChanges(forced, columns[..., 0], None)
    # If two hands end up the same for every outcome of the draw, they share a row, so that it is averaged only once.
    alike: dict[tuple[int, ...], int] = {}
    paid = [alike.setdefault(tuple(each), len(alike)) for each in columns.reshape(-1, len(draw.keys)).tolist()]
    shares = np.zeros((len(alike), len(after)))
    np.add.at(shares, (np.arange(len(alike))[:, None], np.array([*alike])), np.tile(draw.chances, (len(alike), 1)))
    return HandChanges(forced, np.reshape(paid, forced.shape), shares)
