"""Chances as people read them."""

from itertools import pairwise

CERTAIN = 1 - 1e-12  # but for rounding
ROUNDING = 1e-10  # chances that differ by less than this share differ by rounding alone
FAINTEST = 1e-300  # a smaller chance is taken for this, so that it cannot underflow and pass for none


def exactly(chance: float) -> str:
    """A chance near FAINTEST has lost its digits."""
    return "<1e-280" if 0 < chance < 1e-280 else f"{chance:.12g}"


def percent(chance: float) -> str:
    """Only a lost attempt reads 0%, and only a sure one 100%."""
    if chance <= 0 or chance >= CERTAIN:
        return f"{chance:.0%}"
    return "<0.1%" if chance < 0.001 else ">99.9%" if chance > 0.999 else f"{chance:.1%}"


def grade(accuracy: float | None) -> str:
    """Only play without a mistake reads 100%."""
    if accuracy is None:
        return "-"
    return ">99%" if 0.995 <= accuracy < 1 else f"{accuracy:.0%}"


def points(change: float) -> str:
    """A change of chance, in percentage points."""
    return f"{round(100 * change, 1) + 0.0:+,.1f}"


def column_heights(curve: list[float], columns: int, rows: int) -> list[tuple[int, float]]:
    """A chart of chances: each column's height, and the change that led to it. Only a lost attempt has height 0."""
    indices = [round(column * (len(curve) - 1) / max(1, columns - 1)) for column in range(columns)]
    shown = sorted(set(indices))
    changes = {at: curve[at] - curve[before] for before, at in pairwise([0, *shown])}
    return [(max(curve[at] > 0, round(curve[at] * rows)), changes[at]) for at in indices]
