"""The egg battle. Each array operation serves many battles: a batch of cases, or the trials of a puzzle."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mota.bonus.numbers import Numbers, Reader

FIELDS = ("HP", "ATK", "DIST", "x", "y")
HP, ATTACK, REACH, X, Y = range(5)
LIMIT = 100
PAIRS_AT_ONCE = 400_000

Small = NDArray[np.int16]
Flags = NDArray[np.bool_]

# A sighting is a distance times 128 plus an egg's place in its list, so the least one is the nearest, first-listed egg.
_SHIFT, _PLACE, _UNSEEN = 7, 127, np.int16(0x7F80)


class Battle(NamedTuple):
    height: int
    width: int
    ours: Numbers  # a row of FIELDS for each egg
    theirs: Numbers


class Team:
    """One side of many battles. Every array is [battle, egg]; smaller teams are padded with dead eggs."""

    def __init__(self, line_ups: Sequence[Numbers]) -> None:
        self.eggs = np.zeros((len(FIELDS), len(line_ups), max(map(len, line_ups))), np.int16)
        for battle, line_up in enumerate(line_ups):
            self.eggs[:, battle, : len(line_up)] = line_up.T
        self.sightings = np.zeros_like(self.eggs[HP])  # of each egg's target

    @property
    def alive(self) -> Flags:
        alive: Flags = self.eggs[HP] > 0
        return alive

    @property
    def targets(self) -> Small:
        targets: Small = self.sightings & _PLACE
        return targets

    @property
    def attacking(self) -> Flags:
        attacking: Flags = self.alive & (self.sightings >> _SHIFT <= self.eggs[REACH])
        return attacking

    def look(self, foes: "Team", who: Flags) -> None:
        """Choose anew the targets of some eggs."""
        battle, egg = who.nonzero()
        sightings = abs(foes.eggs[X][battle] - self.eggs[X][battle, egg, None])
        sightings += abs(foes.eggs[Y][battle] - self.eggs[Y][battle, egg, None])
        sightings <<= _SHIFT
        sightings |= (~foes.alive * _UNSEEN | np.arange(foes.eggs.shape[2], dtype=np.int16))[battle]
        self.sightings[battle, egg] = sightings.min(axis=1, initial=0x7FFF)

    def of_targets(self, values: NDArray[Any]) -> NDArray[Any]:
        """For each egg, its target's entry in an array about the foes."""
        entries: NDArray[Any] = values.take(self._flat_targets(values.shape[1]))
        return entries

    def damage(self, foes: "Team", attacking: Flags) -> Small:
        shape = foes.sightings.shape
        hits = self._flat_targets(shape[1])[attacking]
        return np.bincount(hits, self.eggs[ATTACK][attacking], shape[0] * shape[1]).astype(np.int16).reshape(shape)

    def _flat_targets(self, foe_count: int) -> NDArray[np.intp]:
        return self.targets + np.arange(len(self.sightings))[:, None] * foe_count

    def keep(self, battles: Flags) -> None:
        self.eggs, self.sightings = self.eggs[:, battles], self.sightings[battles]


class Field:
    """Many battles under way. An egg looks for a new target only when a death or a step may have changed it."""

    def __init__(self, battles: Sequence[Battle]) -> None:
        self.ours, self.theirs = Team([each.ours for each in battles]), Team([each.theirs for each in battles])
        self.ours.look(self.theirs, self.ours.alive)
        self.theirs.look(self.ours, self.theirs.alive)

    def play_round(self, hurry: bool = False) -> None:
        """With `hurry`, a battle in which nobody steps repeats its attacks up to the next death."""
        ours, theirs = self.ours, self.theirs
        fired = ours.attacking
        wounds = theirs.damage(ours, theirs.attacking), ours.damage(theirs, fired)
        rounds = self._rounds_alike(fired, wounds) if hurry else 1
        ours.eggs[HP] -= wounds[0] * rounds
        theirs.eggs[HP] -= wounds[1] * rounds
        self._step(ours.alive & ~fired & theirs.alive.any(axis=1, keepdims=True))

    def _rounds_alike(self, fired: Flags, wounds: tuple[Small, Small]) -> Small:
        rounds = np.where((self.ours.alive & ~fired).any(axis=1), np.int16(1), np.int16(LIMIT))
        for team, wound in zip((self.ours, self.theirs), wounds, strict=True):
            survived = np.where(wound, -(-team.eggs[HP] // np.maximum(wound, 1)), LIMIT)
            rounds = np.minimum(rounds, survived.min(axis=1))
        return rounds[:, None]

    def _step(self, walkers: Flags) -> None:
        ours, theirs = self.ours, self.theirs
        ours.look(theirs, ours.alive & ~ours.of_targets(theirs.alive))
        down = np.sign(ours.of_targets(theirs.eggs[Y]) - ours.eggs[Y]) * walkers
        ours.eggs[X] += np.sign(ours.of_targets(theirs.eggs[X]) - ours.eggs[X]) * (walkers & (down == 0))
        ours.eggs[Y] += down
        # A step toward the nearest foe brings no other foe nearer by more, so the target stays the same.
        ours.sightings -= walkers * np.int16(1 << _SHIFT)
        theirs.look(ours, theirs.alive & (walkers.any(axis=1, keepdims=True) | ~theirs.of_targets(ours.alive)))

    @property
    def undecided(self) -> Flags:
        return np.logical_and(self.ours.alive.any(axis=1), self.theirs.alive.any(axis=1))


def victories(battles: Sequence[Battle]) -> list[bool]:
    """Whether any of our eggs is left, for each battle."""
    won = np.zeros(len(battles), bool)
    # Battles of like size go together, so that little is padding.
    order = sorted(
        range(len(battles)), key=lambda at: max(len(battles[at].ours), len(battles[at].theirs)), reverse=True
    )
    while order:
        count = PAIRS_AT_ONCE // max(len(battles[order[0]].ours), len(battles[order[0]].theirs), 8) ** 2
        fighting, order = np.array(order[:count]), order[count:]
        field = Field([battles[at] for at in fighting.tolist()])
        while len(fighting):
            field.play_round(hurry=True)
            if not (undecided := field.undecided).all():
                won[fighting] = field.ours.alive.any(axis=1)
                fighting = fighting[undecided]
                field.ours.keep(undecided)
                field.theirs.keep(undecided)
    return list(map(bool, won))


def read_battles(text: str) -> list[Battle]:
    return list(Reader(text).cases(_read_battle))


def _read_battle(reader: Reader) -> Battle:
    height, width, ours, theirs = reader.table(1, 4, 1, LIMIT, lambda _, col: "NMpq"[col])[0].tolist()

    def field(egg: int, col: int) -> str:
        return f"{FIELDS[col]} of " + (f"our egg {egg + 1}" if egg < ours else f"enemy egg {egg - ours + 1}")

    eggs = reader.table(ours + theirs, len(FIELDS), [1, 1, 1, 0, 0], [LIMIT] * 3 + [width - 1, height - 1], field)
    return Battle(height, width, eggs[:ours], eggs[ours:])
