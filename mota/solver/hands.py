"""Arithmetic on tables with a column for each hand: each way to split a number of keys among the three colours.

A hand's column depends on its green and blue keys alone, so hands of different sizes share one numbering.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from mota.engine.position import KEYS, RANDOM_KEY, Colours

Values = NDArray[np.float64]
Indices = NDArray[np.intp]


def hand_count(held: int) -> int:
    return (held + 1) * (held + 2) // 2


def column(keys: Colours) -> int:
    return hand_count(keys[1] + keys[2] - 1) + keys[2]


def columns_with_more(held: int, green: int, blue: int) -> Indices:
    """For each hand of `held` keys, its column once it has these keys more, and any red ones."""
    # Rounding up lets sizes share one array, which bounds the cache.
    return _columns_with_more(1 << held.bit_length(), green, blue)[: hand_count(held)]


@lru_cache(maxsize=128)
def _columns_with_more(held: int, green: int, blue: int) -> Indices:
    not_red = np.repeat(np.arange(held + 1), np.arange(1, held + 2))
    blues = np.arange(len(not_red)) - not_red * (not_red + 1) // 2
    not_red += green + blue
    columns: Indices = not_red * (not_red + 1) // 2 + blues + blue
    return columns


def before_key(values: Values, held: int, tile: str, weights: Colours) -> Values:
    """What hands of `held` keys are worth just before picking up `tile`, given their worth just after."""

    def after(colour: int) -> Values:
        return values.take(columns_with_more(held, colour == 1, colour == 2), axis=-1)

    if tile != RANDOM_KEY:
        return after(KEYS.index(tile))
    # Dividing last keeps a certainty at exactly 1.
    red, green, blue = map(float, weights)
    return (red * after(0) + green * after(1) + blue * after(2)) / (red + green + blue)
