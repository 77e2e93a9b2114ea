"""A review is a flat list of judged moves. The figures for each floor, each attempt and the whole run add that up."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from math import fsum
from typing import Literal, NamedTuple

from mota.engine.position import Cell
from mota.engine.routes import Choice
from mota.engine.rules import State
from mota.figures import ROUNDING, percent, points

LEAST_FOR_A_SLIP = 0.9  # an accuracy. Anything worse is a blunder
WAYS_TO_LOSE_MOVES = ("walking", "doors", "restarts")

# "either" judges by the odds, but excuses a choice that is best for the moves. On a tower without luck, it also blames
# a choice that keeps the odds but lowers the best finish.
Goal = Literal["odds", "moves", "either"]


class Cause(Enum):
    ARRIVAL = auto()  # on a floor, or at the start of a new attempt at it
    LUCK = auto()
    CHOICE = auto()
    WALK = auto()  # to a key of known colour, which matters only where moves count


class Judgement(NamedTuple):
    """What one move did to the worth of the game."""

    cause: Cause
    state: State  # just before the move, or on arrival
    cell: Cell | None = None  # that the move was aimed at. None for the move R, and for the keys of a keyring
    before: float | None = None  # the chance. None if it was not weighed
    after: float | None = None  # None if it was not weighed, or was too big to solve
    loss: float = 0.0  # the fall in the chance that the choice is to blame for
    best_health: int | None = None  # the best finish that is left, where that is the aim
    best_before: int = 0  # the same, before a choice
    is_proved: bool = True  # if not, that is only the best known finish
    health_lost: int = 0  # from that finish, by a choice that may still leave a win
    best_after: int = 0  # in a quest, the number of the run's moves after which the demo finishes best from here on
    moves_lost: tuple[float, ...] = ()  # in each of WAYS_TO_LOSE_MOVES, where moves are the goal
    extra_moves: float = 0.0  # those of them that the choice itself is to blame for
    is_a_mistake: bool = False
    better: Choice | None = None  # for a mistake. None is the move R
    clears_the_floor: bool = False

    @property
    def choice(self) -> Choice | None:
        return Choice(self.cell, self.state.position.would_bomb(self.cell)) if self.cell else None

    @property
    def fall(self) -> float:
        """How far the chance fell, if that was by more than rounding."""
        if self.before is None or self.after is None or self.after >= self.before * (1 - ROUNDING):
            return 0.0
        return self.before - self.after


@dataclass
class Stay:
    """From an arrival to the next: one attempt at a floor of keys, or one visit to a floor of a quest or a castle."""

    judgements: list[Judgement]
    starting_chance: float | None  # of the attempt that it is part of
    moves: int
    is_graded: bool  # it has had a choice or has ended, and it was not played by F

    @property
    def arrival(self) -> State:
        return self.judgements[0].state

    @property
    def best_healths(self) -> list[int]:
        """The best finish on arrival and after each choice, where that is the aim."""
        return [each.best_health for each in self.judgements if each.best_health is not None]

    @cached_property
    def curve(self) -> list[float]:
        """The chance on arrival, and after every random key and choice. Empty if it is too big to solve."""
        first, *later = self.judgements
        chances = [first.after, *(each.after for each in later if each.before is not None)]
        return [] if None in chances else [chance or 0.0 for chance in chances]


def _accuracy_of(stays: Sequence[Stay]) -> float | None:
    """The share of the starting chance that the choices kept, in those stays of one attempt."""
    first = stays[0]
    has_a_chance = first.starting_chance and first.curve[:1] != [0] and all(stay.curve for stay in stays)
    if not (has_a_chance and any(stay.is_graded for stay in stays)):
        return None
    return _share_kept(sum(each.loss for stay in stays for each in stay.judgements), first.starting_chance)


def _share_kept(lost: float, whole: float | None) -> float | None:
    return max(0.0, 1 - lost / whole) if whole else None


@dataclass
class Tally:
    """What some stays add up to. `luck` and `choice` are sums of changes in the chance."""

    goal: Goal
    stays: list[Stay]
    pars: dict[int, float | None]  # by level

    @cached_property
    def judgements(self) -> list[Judgement]:
        return [each for stay in self.stays for each in stay.judgements]

    @property
    def moves(self) -> int:
        return sum(stay.moves for stay in self.stays)

    @property
    def is_judged(self) -> bool:
        """False if all of it was too big to solve."""
        return any(stay.curve for stay in self.stays)

    @property
    def is_proved(self) -> bool:
        """False if some best finish in it is only the best known."""
        return all(each.is_proved for each in self.judgements)

    @property
    def luck(self) -> float:
        draws = (each for each in self.judgements if each.cause is Cause.LUCK and each.after is not None)
        return sum(((each.after or 0.0) - (each.before or 0.0) for each in draws), 0.0)

    @property
    def choice(self) -> float:
        return sum((-each.loss for each in self.judgements), 0.0)

    @property
    def lost_moves(self) -> dict[str, float]:
        legs = [each.moves_lost for each in self.judgements if each.moves_lost]
        return {way: sum((leg[at] for leg in legs), 0.0) for at, way in enumerate(WAYS_TO_LOSE_MOVES)}

    @property
    def attempts(self) -> list[list[Stay]]:
        attempts: defaultdict[object, list[Stay]] = defaultdict(list)
        for stay in self.stays:
            attempts[stay.arrival.tower.attempt_levels(stay.arrival.level), stay.arrival.attempt].append(stay)
        return list(attempts.values())

    @property
    def accuracies(self) -> list[float]:
        """Of each attempt that has one."""
        return [accuracy for accuracy in map(_accuracy_of, self.attempts) if accuracy is not None]

    @property
    def accuracy(self) -> float | None:
        if self.goal == "moves":
            rated = sum(stay.moves for stay in self.stays if self.pars[stay.arrival.level])
            return _share_kept(sum(self.lost_moves.values()), rated)
        accuracies = self.accuracies
        return fsum(accuracies) / len(accuracies) if accuracies else None


class FloorReview(Tally):
    """All the stays on one floor."""

    @property
    def level(self) -> int:
        return self.stays[0].arrival.level

    @property
    def par(self) -> float | None:
        return self.pars[self.level]

    @property
    def cleared(self) -> bool:
        return any(each.clears_the_floor for each in self.judgements)

    @property
    def health_lost(self) -> int:
        return sum(each.health_lost for each in self.judgements)


@dataclass
class Review(Tally):
    last: State
    win_chance: float | None  # there

    @cached_property
    def floors(self) -> list[FloorReview]:
        by_level: defaultdict[int, list[Stay]] = defaultdict(list)
        for stay in self.stays:
            by_level[stay.arrival.level].append(stay)
        return [FloorReview(self.goal, stays, self.pars) for stays in by_level.values()]

    # These three add up floor by floor, so that they are exactly the sums of the floors' own figures.
    @property
    def luck(self) -> float:
        return sum(floor.luck for floor in self.floors)

    @property
    def choice(self) -> float:
        return sum(floor.choice for floor in self.floors)

    @property
    def lost_moves(self) -> dict[str, float]:
        return {way: sum(floor.lost_moves[way] for floor in self.floors) for way in WAYS_TO_LOSE_MOVES}

    @property
    def best_health(self) -> int | None:
        """The best finish that was possible at the start. None unless the run was judged by health."""
        return self.judgements[0].best_health if self.stays else None

    @property
    def moves_against_par(self) -> tuple[int, float] | None:
        """The moves made and the par, both summed over the floors that were cleared."""
        rated = [(floor.moves, floor.par) for floor in self.floors if floor.cleared and floor.par]
        return (sum(moves for moves, _ in rated), sum(par for _, par in rated)) if rated else None

    def can_show(self, state: State, before: float, after: float) -> bool:
        """Whether a percentage shows that fall. Where the odds were tiny from the start, a blunder counts as shown."""
        shows = percent(before) != percent(after) and points(before - after) != points(0)
        stay = next(stay for stay in reversed(self.stays) if stay.arrival.moves <= state.moves)
        return shows or not after or before - after > (stay.starting_chance or 1) * (1 - LEAST_FOR_A_SLIP)

    def gives_away(self, state: State) -> bool:
        """Whether the better choice there is a hint for the attempt that is still being played."""
        if self.best_health is not None:
            return not self.last.finished  # any choice can still be undone, and that is no help
        is_under_way = not self.last.finished and self.win_chance != 0
        return is_under_way and (state.level, state.attempt) == (self.last.level, self.last.attempt)
