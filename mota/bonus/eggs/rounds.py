"""One egg battle told moment by moment: how each egg begins it, each round, and what decided a defeat."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from mota.bonus.eggs.rules import Battle, Field, Roster


class Egg(NamedTuple):
    ours: bool
    number: int  # from 1, as listed
    hp: int
    attack: int
    reach: int
    x: int
    y: int

    @property
    def identity(self) -> tuple[bool, int]:
        """What stays the same from moment to moment."""
        return self.ours, self.number

    def distance(self, other: "Egg") -> int:
        return abs(self.x - other.x) + abs(self.y - other.y)


class Moment(NamedTuple):
    """The line-up, a round's attacks, or what follows them. An egg is shown once with no HP left, and then is gone."""

    round: int
    eggs: list[Egg]
    hits: tuple[tuple[Egg, Egg], ...] = ()
    steps: tuple[Egg, ...] = ()
    won: bool | None = None  # in the last moment only

    @property
    def fallen(self) -> set[tuple[bool, int]]:
        return {egg.identity for egg in self.eggs if egg.hp <= 0}


def moments(battle: Battle) -> Iterator[Moment]:
    field = Field(Roster.of([battle]))
    number = 0
    before = _eggs(field)
    yield Moment(0, before)
    while field.undecided[0]:
        number += 1
        pairs = [
            (first + egg, first_foe + int(team.targets[0, egg]))
            for team, first, first_foe in ((field.ours, 0, len(battle.ours)), (field.theirs, len(battle.ours), 0))
            for egg in team.attacking[0].nonzero()[0].tolist()
        ]
        field.play_round()
        after = _eggs(field)
        struck = [old._replace(hp=new.hp) for old, new in zip(before, after, strict=True)]
        if pairs:
            present = [egg for egg, old in zip(struck, before, strict=True) if old.hp > 0]
            yield Moment(number, present, hits=tuple((struck[egg], struck[target]) for egg, target in pairs))
        if steps := tuple(new for new, old in zip(after, struck, strict=True) if new != old):
            yield Moment(number, [egg for egg in after if egg.hp > 0], steps=steps)
        before = after
    yield Moment(number, [egg for egg in before if egg.hp > 0], won=bool(field.ours.alive.any()))


def _eggs(field: Field) -> list[Egg]:
    teams = (True, field.ours), (False, field.theirs)
    return [Egg(ours, at, *stats) for ours, team in teams for at, stats in enumerate(team.eggs[:, 0].T.tolist(), 1)]


class Blow(NamedTuple):
    round: int
    attacker: Egg
    target: Egg


class Opening(NamedTuple):
    """It ends when the egg or its first target falls, so that it does not give the result away."""

    egg: Egg
    target: Egg
    path: list[tuple[int, int]]  # x and y, from where it starts
    attack: Blow | None  # its first
    hit: Blow | None  # the first that it takes
    falls: bool  # before its first target, or with it


def blows(fight: Sequence[Moment]) -> list[Blow]:
    return [Blow(moment.round, attacker, target) for moment in fight for attacker, target in moment.hits]


def openings(fight: Sequence[Moment]) -> list[Opening]:
    return [_opening(egg, fight) for egg in fight[0].eggs if egg.ours]


def _opening(egg: Egg, fight: Sequence[Moment]) -> Opening:
    target = min((foe for foe in fight[0].eggs if not foe.ours), key=egg.distance)
    pair = {egg.identity, target.identity}
    last = next(index for index, moment in enumerate(fight) if moment.fallen & pair)
    start = fight[: last + 1]
    steps = [(step.x, step.y) for moment in start for step in moment.steps if step.identity == egg.identity]
    attack = next((blow for blow in blows(start) if blow.attacker.identity == egg.identity), None)
    hit = next((blow for blow in blows(start) if blow.target.identity == egg.identity), None)
    return Opening(egg, target, [(egg.x, egg.y), *steps], attack, hit, falls=egg.identity in start[-1].fallen)


class Cause(Enum):
    """The first that applies is told."""

    WIPE_OUT = auto()  # the last eggs of both teams fell together
    TOO_CLOSE = auto()  # an egg fell to the enemy's hardest hitter, which one of ours outranges
    NEVER_STRUCK = auto()  # a frail egg, which is any but the sturdiest, fell before its first blow
    EXPOSED = auto()  # a frail egg was the first to fall
    CROSSFIRE = auto()  # the first to fall was hit by several foes at once
    ALONE = auto()  # the first to fall did so before any friend had struck
    WORN_DOWN = auto()


class Defeat(NamedTuple):
    cause: Cause
    egg: Egg  # whose fall decided it
    round: int
    foes: tuple[Egg, ...]  # that felled it


def defeat(fight: Sequence[Moment]) -> Defeat:
    struck = blows(fight)
    falls = [_fall(egg, moment) for moment in fight for egg in moment.eggs if egg.ours and egg.hp <= 0]
    if not fight[-1].eggs:
        return falls[-1]._replace(cause=Cause.WIPE_OUT)
    ours = [egg for egg in fight[0].eggs if egg.ours]
    hardest = max((egg for egg in fight[0].eggs if not egg.ours), key=lambda egg: egg.attack)
    if any(egg.reach > hardest.reach for egg in ours):
        for fall in falls:
            if any(foe.identity == hardest.identity for foe in fall.foes):
                return fall._replace(cause=Cause.TOO_CLOSE, foes=(hardest,))
    most_health = max(egg.hp for egg in ours)
    frail = [fall for fall in falls if ours[fall.egg.number - 1].hp < most_health]
    for fall in frail:
        if all(blow.attacker.identity != fall.egg.identity for blow in struck):
            return fall._replace(cause=Cause.NEVER_STRUCK)
    first = falls[0]
    if first in frail:
        return first._replace(cause=Cause.EXPOSED)
    if len(first.foes) > 1:
        return first._replace(cause=Cause.CROSSFIRE)
    strikers = {blow.attacker.number for blow in struck if blow.attacker.ours and blow.round <= first.round}
    if strikers <= {first.egg.number}:
        return first._replace(cause=Cause.ALONE)
    return falls[-1]


def _fall(egg: Egg, moment: Moment) -> Defeat:
    return Defeat(Cause.WORN_DOWN, egg, moment.round, tuple(foe for foe, target in moment.hits if target == egg))
