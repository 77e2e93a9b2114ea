"""A run's accuracy, as a note in its save, so that the record need not solve the run again."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from mota.formats.runs import Notes, value_of

# Release 2.0.0 wrote a note named grade, on another scale. It is not read.
ACCURACY = "accuracy"

_NOTE = re.compile(r"([0-9]{1,9}\.[0-9]{1,9}) of ([0-9]{1,9}) to level ([0-9]{1,4})")


class Grade(NamedTuple):
    total: float = 0.0  # of the attempts' accuracies
    attempts: int = 0
    level: int = 0  # the last one that is counted

    @property
    def accuracy(self) -> float | None:
        return self.total / self.attempts if self.attempts else None

    def plus(self, scored: Sequence[float], level: int) -> "Grade":
        return Grade(self.total + sum(scored), self.attempts + len(scored), level)

    def __str__(self) -> str:
        return f"{self.total:.6f} of {self.attempts} to level {self.level}"


def grade_of(notes: Notes, levels_ended: int) -> Grade:
    """Empty if there is none, or if it cannot be this run's, as in a file that was cut short."""
    if found := _NOTE.fullmatch(value_of(notes, ACCURACY) or ""):
        grade = Grade(float(found[1]), int(found[2]), int(found[3]))
        if grade.total <= grade.attempts and grade.level <= levels_ended:
            return grade
    return Grade()
