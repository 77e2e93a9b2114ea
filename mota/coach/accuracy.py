"""Accuracy: the share of the starting chance that a player's choices kept."""

from collections.abc import Iterable
from math import fsum


class Stake:
    """The chance with which an attempt began, and how much of it choices have thrown away."""

    def __init__(self, chance: float | None) -> None:
        self.chance = chance  # None if it is too big to solve
        self.thrown_away = 0.0
        self.counts = False  # until the attempt has had a choice, or has ended

    @property
    def accuracy(self) -> float | None:
        return share_kept(self.thrown_away, self.chance) if self.counts else None


def share_kept(lost: float, whole: float | None) -> float | None:
    return max(0.0, 1 - lost / whole) if whole else None


def accuracies(stakes: Iterable[Stake]) -> list[float]:
    return [stake.accuracy for stake in stakes if stake.accuracy is not None]


def mean_accuracy(stakes: Iterable[Stake]) -> float | None:
    scored = accuracies(stakes)
    return fsum(scored) / len(scored) if scored else None
