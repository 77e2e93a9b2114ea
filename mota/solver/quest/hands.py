"""A hand is the keys that the hero holds. This lists the hands that a stage can have, and what a bet does to them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from mota.engine.tiles import NO_KEYS, Colour, Colours, Key, added
from mota.solver.budget import spend
from mota.solver.hands import Indices, Values

_STEPS_PER_LIST = 30  # for the calls into NumPy
_STEPS_PER_CHANGE = 40


class HandLimits(NamedTuple):
    doors: Colours  # that remain. A key beyond these is worth nothing, and is left out of the hand
    most: Colours  # of each colour that can have been found
    fewest_in_all: int
    most_in_all: int


class Hands:
    """All those within some limits. Each has its own rows in the stage's table."""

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
        """The last axis of `hands` is the colour."""
        useful = np.minimum(hands, self._doors)
        columns: Indices = self._columns[useful[..., 0], useful[..., 1], useful[..., 2]]
        return columns


ONLY_THE_EMPTY_HAND = Hands(HandLimits(NO_KEYS, NO_KEYS, 0, 0))


class Draw(NamedTuple):
    """The ways in which some keys can turn out."""

    keys: Indices  # [way, colour]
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
                    after[added(found, colour)] += chance * shares[colour] / sum(shares)
        ways = after
    return Draw(np.array(list(ways)), np.array(list(ways.values())))


class HandChanges(NamedTuple):
    """What a bet does to each hand, for each way to pay for it."""

    forced: Indices  # [way, hand]: the doors that it has no key for
    paid: Indices  # [way, hand]: the hand that is left, before any random keys are drawn
    shares: Values | None  # [hand that is left, hand after]. None if nothing is drawn, and so the two are the same


def hand_changes(before: Hands, doors: Sequence[Colours], draw: Draw, after: Hands, can_force: bool) -> HandChanges:
    """`doors` are those that each way has to open."""
    spend(len(doors) * len(before) * (len(after) + len(draw.keys)), steps=_STEPS_PER_CHANGE)
    left = before.keys - np.array(doors)[:, None]
    forced = -np.minimum(left, 0).sum(axis=2)
    can_pay = can_force | (forced == 0)
    columns = np.zeros((*forced.shape, len(draw.keys)), np.intp)  # [way, hand, draw]
    columns[can_pay] = after.columns(np.maximum(left[can_pay], 0)[:, None] + draw.keys)
    if len(draw.keys) == 1:
        return HandChanges(forced, columns[..., 0], None)
    # Hands that come to the same, however the keys turn out, are averaged once.
    alike: dict[tuple[int, ...], int] = {}
    paid = [alike.setdefault(tuple(each), len(alike)) for each in columns.reshape(-1, len(draw.keys)).tolist()]
    shares = np.zeros((len(alike), len(after)))
    np.add.at(shares, (np.arange(len(alike))[:, None], np.array([*alike])), np.tile(draw.chances, (len(alike), 1)))
    return HandChanges(forced, np.reshape(paid, forced.shape), shares)
