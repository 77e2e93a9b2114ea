"""The egg battle. Each array operation serves many battles: a batch of cases, or the trials of a puzzle."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mota.bonus.batch import Batch, Flags, Format, Group, Numbers, Reader, read_batch

HEADER = "NMpq"
FIELDS = ("HP", "ATK", "DIST", "x", "y")
HP, ATTACK, REACH, X, Y = range(5)
OURS, THEIRS = range(2)
LIMIT = 100
PAIRS_AT_ONCE = 400_000
SMALL_TEAM = 8  # below this, the arrays about eggs outweigh those about pairs

Small = NDArray[np.int16]

# A sighting is a distance times 128 plus an egg's place in its list, so the least one is the nearest, first-listed egg.
_SHIFT = 7
_PLACE = 127
_UNSEEN = np.int16(0x7F80)


class Battle(NamedTuple):
    height: int
    width: int
    ours: Numbers  # a row of FIELDS for each egg
    theirs: Numbers


class Roster(NamedTuple):
    """The eggs of many battles."""

    eggs: Small  # [field, egg]
    firsts: Numbers  # [side, battle]: where a team starts in `eggs`, with our side first
    sizes: Numbers  # [side, battle]

    @classmethod
    def of(cls, battles: Sequence[Battle]) -> "Roster":
        teams = [team for battle in battles for team in (battle.ours, battle.theirs)]
        return cls.of_teams(np.concatenate(teams), np.array([len(team) for team in teams]))

    @classmethod
    def of_teams(cls, eggs: Numbers, sizes: Numbers) -> "Roster":
        """`eggs` has a row for each egg and `sizes` an entry for each team, both in the order of the input."""
        firsts = sizes.cumsum() - sizes
        return cls(np.ascontiguousarray(eggs.T, np.int16), firsts.reshape(-1, 2).T, sizes.reshape(-1, 2).T)

    def only(self, battles: NDArray[np.intp]) -> "Roster":
        return Roster(self.eggs, self.firsts[:, battles], self.sizes[:, battles])


class Team:
    """One side of many battles. Every array is [battle, egg]; smaller teams are padded with dead eggs."""

    def __init__(self, roster: Roster, side: int) -> None:
        sizes = roster.sizes[side, :, None]
        places = np.arange(sizes.max())
        self.eggs: Small = roster.eggs.take(roster.firsts[side, :, None] + places, axis=1, mode="clip")
        self.eggs *= places < sizes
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
        self.eggs = self.eggs.compress(battles, axis=1)
        self.sightings = self.sightings.compress(battles, axis=0)


class Field:
    """Many battles under way. An egg looks for a new target only when a death or a step may have changed it."""

    def __init__(self, roster: Roster) -> None:
        self.ours = Team(roster, OURS)
        self.theirs = Team(roster, THEIRS)
        self.ours.look(self.theirs, self.ours.alive)
        self.theirs.look(self.ours, self.theirs.alive)

    def play_round(self, hurry: bool = False) -> None:
        """With `hurry`, a battle in which nobody steps repeats its attacks up to the next death."""
        ours = self.ours
        theirs = self.theirs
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
        ours = self.ours
        theirs = self.theirs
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


def answers(batch: Batch[Battle]) -> Iterator[bytes]:
    """The judge's answers, as text in pieces of bounded size."""
    for group in batch.groups():
        won = victories(Roster.of_teams(*_teams(group)))
        yield b"".join([b"YES\n" if each else b"NO\n" for each in won.tolist()])


def victories(roster: Roster) -> Flags:
    """Whether any of our eggs is left, for each battle."""
    larger_teams = roster.sizes.max(axis=0)
    won = np.zeros(len(larger_teams), bool)
    # Battles of like size go together, so that little is padding.
    waiting = np.argsort(-larger_teams)
    while len(waiting):
        count = PAIRS_AT_ONCE // max(larger_teams[waiting[0]], SMALL_TEAM) ** 2
        fighting = waiting[:count]
        waiting = waiting[count:]
        field = Field(roster.only(fighting))
        while len(fighting):
            field.play_round(hurry=True)
            if not (undecided := field.undecided).all():
                won[fighting] = field.ours.alive.any(axis=1)
                fighting = fighting[undecided]
                field.ours.keep(undecided)
                field.theirs.keep(undecided)
    return won


def read_battles(text: str) -> Batch[Battle]:
    return read_batch(text, Format(len(HEADER), _case_length, _faulty, _explain, _battle_from))


def _battle_from(case: Numbers) -> Battle:
    height, width, ours, _ = case[: len(HEADER)].tolist()
    eggs = case[len(HEADER) :].reshape(-1, len(FIELDS))
    return Battle(height, width, eggs[:ours], eggs[ours:])


def _teams(group: Group) -> tuple[Numbers, Numbers]:
    """A row for each egg, and the size of each team."""
    header_places = group.starts[:, None] + np.arange(len(HEADER))
    eggs = np.delete(group.numbers, header_places.ravel()).reshape(-1, len(FIELDS))
    _, _, ours, theirs = group.headers(len(HEADER))
    return eggs, np.column_stack((ours, theirs)).ravel()


def _case_length(numbers: Sequence[int], start: int) -> int | None:
    height, width, ours, theirs = numbers[start : start + len(HEADER)]
    if 1 <= height <= LIMIT and 1 <= width <= LIMIT and 1 <= ours <= LIMIT and 1 <= theirs <= LIMIT:
        return len(HEADER) + (ours + theirs) * len(FIELDS)
    return None


def _faulty(group: Group) -> Flags:
    heights, widths, ours, theirs = group.headers(len(HEADER))
    counts = ours + theirs
    eggs = _teams(group)[0].T
    outside = np.zeros(counts.sum(), bool)
    for field in (HP, ATTACK, REACH):
        outside |= (eggs[field] < 1) | (eggs[field] > LIMIT)
    for field, sides in ((X, widths), (Y, heights)):
        outside |= (eggs[field] < 0) | (eggs[field] >= sides.repeat(counts))
    faulty: Flags = np.logical_or.reduceat(outside, counts.cumsum() - counts)
    return faulty


def _explain(reader: Reader) -> None:
    height, width, ours, theirs = reader.table(1, len(HEADER), 1, LIMIT, lambda _, col: HEADER[col])[0].tolist()

    def field(egg: int, col: int) -> str:
        return f"{FIELDS[col]} of " + (f"our egg {egg + 1}" if egg < ours else f"enemy egg {egg - ours + 1}")

    reader.table(ours + theirs, len(FIELDS), [1, 1, 1, 0, 0], [LIMIT] * 3 + [width - 1, height - 1], field)
