"""Does the arithmetic on tables that have one column for each hand.

A hand is the keys that the player holds: so many red, so many green and so many blue. All the hands in one table have
the same number of keys, which the code calls `held`. So the green and blue keys are enough to tell them apart, and the
rest of the keys are red. The columns are numbered like this:

    column        0     1     2     3     4     5
    green, blue   0,0   1,0   0,1   2,0   1,1   0,2

The numbering does not depend on `held`. A table for more keys only has more columns at the end.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from mota.engine.tiles import NO_KEYS, Colour, Colours, Tile, added

Values = NDArray[np.float64]
Indices = NDArray[np.intp]

_ONE_KEY = [added(NO_KEYS, colour) for colour in Colour]


def hand_count(held: int) -> int:
    return (held + 1) * (held + 2) // 2


def column(keys: Colours) -> int:
    _, green, blue = keys
    return hand_count(green + blue - 1) + blue


def columns_with_more(held: int, more: Colours) -> Indices:
    """For each hand of `held` keys, returns the column that the hand moves to when it gains the keys `more`."""
    _, green, blue = more
    # The answer for fewer keys is the start of the answer for more. Rounding up to a power of 2 keeps the cache small.
    return _columns_with_more(1 << held.bit_length(), green, blue)[: hand_count(held)]


@lru_cache(maxsize=128)
def _columns_with_more(held: int, green: int, blue: int) -> Indices:
    not_red = np.repeat(np.arange(held + 1), np.arange(1, held + 2))
    blues = np.arange(len(not_red)) - not_red * (not_red + 1) // 2
    not_red += green + blue
    columns: Indices = not_red * (not_red + 1) // 2 + blues + blue
    return columns


def able_to_pay(held: int, price: Colours) -> Indices:
    """Returns the columns of those hands of `held` keys that can pay `price`.

    Entry n of the result is the column, before paying, of the hand that ends up in column n after paying.
    """
    return columns_with_more(held - sum(price), price)


def before_key(values: Values, held: int, key: Tile, weights: Colours) -> Values:
    """Returns what each hand of `held` keys is worth just before the player picks up `key`.

    `values` says what each hand is worth just afterwards. For a random key, the result is the average over its colours.
    """

    def after(colour: Colour) -> Values:
        return values.take(columns_with_more(held, _ONE_KEY[colour]), axis=-1)

    if key.colour is not None:
        return after(key.colour)
    red, green, blue = map(float, weights)
    # The division comes last, so that rounding cannot turn a chance of exactly 1 into slightly less.
    return (red * after(Colour.RED) + green * after(Colour.GREEN) + blue * after(Colour.BLUE)) / (red + green + blue)
