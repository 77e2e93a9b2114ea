"""The ideas that win egg puzzles, and how to tell that a battle uses one."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from mota.bonus.batch import Flags, Numbers
from mota.bonus.eggs.rules import ATTACK, HP, REACH, Field, Roster, X, Y

GUARD = 0  # the place of the tank or the decoy in a squad
_FRIENDS = slice(GUARD + 1, None)


class Idea(Enum):
    TANK = auto()  # the guard takes blows for a friend who attacks, and no friend is hit while the guard stands
    OUTRANGE = auto()  # the hardest hitters are attacked, and never get to strike
    DECOY = auto()  # the guard, without fighting, draws a blow that would have felled a friend who attacks


class Outcomes(NamedTuple):
    """An entry for each battle."""

    won: Flags
    used_idea: Flags
    health_left: Numbers  # ours


class _Signs(NamedTuple):
    """Whether the coming round of each battle shows the idea, and whether it goes against it."""

    shown: Flags
    broken: Flags


def outcomes(roster: Roster, idea: Idea) -> Outcomes:
    field = Field(roster)
    shown = np.zeros_like(field.undecided)
    broken = np.zeros_like(field.undecided)
    while field.undecided.any():
        signs = _SIGNS[idea](field)
        shown |= signs.shown
        broken |= signs.broken
        field.play_round()
    health_left = np.maximum(field.ours.eggs[HP], 0).sum(axis=1)
    return Outcomes(health_left > 0, shown & ~broken, health_left)


def _tank_signs(field: Field) -> _Signs:
    friend_is_hit = (field.theirs.attacking & (field.theirs.targets != GUARD)).any(axis=1)
    return _Signs(np.asarray(_spared(field).any(axis=(1, 2))), friend_is_hit & field.ours.alive[:, GUARD])


def _outrange_signs(field: Field) -> _Signs:
    attacks = field.theirs.eggs[ATTACK]
    hits_hardest = attacks == attacks.max()
    is_attacked = field.ours.damage(field.theirs, field.ours.attacking) > 0
    return _Signs((hits_hardest & is_attacked).any(axis=1), (hits_hardest & field.theirs.attacking).any(axis=1))


def _decoy_signs(field: Field) -> _Signs:
    is_deadly = field.theirs.eggs[ATTACK][:, None, :] >= field.ours.eggs[HP][:, _FRIENDS, None]
    shown = (_spared(field) & is_deadly).any(axis=(1, 2)) & ~field.ours.attacking[:, GUARD]
    return _Signs(shown, np.zeros_like(shown))


def _spared(field: Field) -> Flags:
    """[battle, friend, foe]: whether the friend attacks from within that foe's reach while the foe hits the guard."""
    friends = field.ours.eggs[:, :, _FRIENDS, None]
    foes = field.theirs.eggs[:, :, None, :]
    is_exposed = abs(friends[X] - foes[X]) + abs(friends[Y] - foes[Y]) <= foes[REACH]
    hits_guard = field.theirs.attacking & (field.theirs.targets == GUARD)
    spared: Flags = is_exposed & field.ours.attacking[:, _FRIENDS, None] & hits_guard[:, None, :]
    return spared


_SIGNS: dict[Idea, Callable[[Field], _Signs]] = {
    Idea.TANK: _tank_signs,
    Idea.OUTRANGE: _outrange_signs,
    Idea.DECOY: _decoy_signs,
}
