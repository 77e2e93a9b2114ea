"""What a review has found: each floor's luck and choices, the falls in the odds, and the mistakes."""

from typing import Literal, NamedTuple

from mota.coach.accuracy import Stake, mean_accuracy, share_kept
from mota.engine.position import Cell
from mota.engine.routes import Choice
from mota.engine.rules import State
from mota.engine.tiles import Effect, Tile
from mota.figures import grade, percent, points
from mota.problems import N_

NOTHING_JUDGED = N_("Nothing was judged, because this is too big to solve.")
LEAST_FOR_A_SLIP = 0.9  # an accuracy. Anything worse is a blunder
WAYS_TO_LOSE_MOVES = ("walking", "doors", "restarts")

# "either" judges by the odds, but excuses a choice that is best for the moves. On a tower that is played for health,
# it also blames a choice that keeps the odds but lowers the best finish.
Goal = Literal["odds", "moves", "either"]


class FloorReview:
    """`luck` and `choice` are sums of changes in the chance. A floor too big to solve has no par and no curves."""

    def __init__(self, level: int, par: float | None) -> None:
        self.level = level
        self.par = par
        self.moves = 0
        self.cleared = False
        self.luck = 0.0
        self.choice = 0.0
        self.best_healths: list[int] = []  # the best finish on arrival and after each choice, where that is the aim
        self.choices_made = 0  # while there was a chance to lose
        self.stakes: list[Stake] = []  # of each attempt. In a quest, of what this floor did to the one attempt
        self.lost_moves = dict.fromkeys(WAYS_TO_LOSE_MOVES, 0.0)
        self.attempt_starts: list[int] = []
        self.curves: list[list[float]] = []  # each attempt's chance, after every random key and choice

    @property
    def health_lost(self) -> int:
        """How far the best finish fell through choices that still left a win."""
        winning = [health for health in self.best_healths if health]
        return winning[0] - winning[-1] if winning else 0

    @property
    def finish_lost(self) -> int:
        return self.best_healths[0] - self.best_healths[-1]

    @property
    def is_judged(self) -> bool:
        return any(self.curves)


class Fall(NamedTuple):
    """A move that lowered the chance."""

    state: State  # just before it
    cell: Cell | None  # None for giving up
    before: float
    after: float
    is_luck: bool


class Step(NamedTuple):
    """One choice of best play, and what it then picks up. Only a first step can be loot itself."""

    choice: Choice
    tile: Tile
    effect: Effect
    found: tuple[Tile, ...] = ()
    found_at: tuple[Cell, ...] = ()


class Reordering(NamedTuple):
    """Best play makes the same choice too, but later."""

    step: int  # where it comes in the line of best play, counted from 0
    health_saved: int | None  # by the end of that step. None if the steps cannot be paid for in the other order


class HealthCost(NamedTuple):
    amount: int
    was_paid: bool = True  # false if it is only the loss of health that would have lowered the odds as much


class Mistake(NamedTuple):
    """The worst of the times that one wrong choice was made. A cell of None is the move R."""

    state: State  # just before it
    taken: Cell | None
    before: float
    after: float
    better: Cell | None
    loss: float  # in chance, or in moves if they are the goal
    times: int = 1
    total_loss: float = 0.0
    better_by_bomb: bool = False
    health_lost: int = 0  # from the best finish. Such a mistake leaves the chance as it was
    went_on: tuple[Cell, ...] = ()  # through these gates of the same corridor, each of which made it worse
    # The rest is there once it has been explained.
    health_cost: HealthCost | None = None
    line: tuple[Step, ...] = ()  # best play from there to the end of the floor, with the keys as they fell
    reordering: Reordering | None = None

    @property
    def taken_by_bomb(self) -> bool:
        return is_bombing(self.state, self.taken)

    @property
    def choices(self) -> list[Choice]:
        """The choices that make up the mistake. The list is empty for the move R."""
        return [Choice(self.taken, self.taken_by_bomb), *map(Choice, self.went_on)] if self.taken else []


def is_bombing(state: State, cell: Cell | None) -> bool:
    return cell is not None and state.position.would_bomb(cell)


class Review(NamedTuple):
    goal: Goal
    floors: list[FloorReview]
    mistakes: list[Mistake]  # worst first
    last: State
    win_chance: float | None
    falls: list[Fall]
    stakes: list[Stake]  # of each attempt
    has_only_tiny_slips: bool = False

    @property
    def as_shown(self) -> "Review":
        """Without the slips that are too small for a percentage to show. Only JSON has the digits for those."""
        if self.goal == "moves":
            return self
        mistakes = [each for each in self.mistakes if each.health_lost or self._is_worth_showing(each)]
        falls = list(filter(self._is_worth_showing, self.falls))
        return self._replace(mistakes=mistakes, falls=falls, has_only_tiny_slips=bool(self.mistakes and not mistakes))

    def _is_worth_showing(self, fall: Fall | Mistake) -> bool:
        """Where the odds were tiny from the start, a blunder is tiny too, and is shown all the same."""
        loss = fall.before - fall.after
        shows = percent(fall.before) != percent(fall.after) and points(loss) != points(0)
        floor = self.floors[fall.state.level - self.floors[0].level]
        at_stake = floor.stakes[fall.state.attempt - 1].chance or 1
        return shows or not fall.after or loss > at_stake * (1 - LEAST_FOR_A_SLIP)

    @property
    def best_health(self) -> int | None:
        """The best finish that was possible at the start. None unless the run was judged by health."""
        counts_health = self.floors and all(floor.best_healths for floor in self.floors)
        return self.floors[0].best_healths[0] if counts_health else None

    @property
    def is_judged(self) -> bool:
        """False if all of it was too big to solve."""
        return any(floor.is_judged for floor in self.floors)

    @property
    def luck(self) -> float:
        return sum(floor.luck for floor in self.floors)

    @property
    def choice(self) -> float:
        return sum(floor.choice for floor in self.floors)

    @property
    def accuracy(self) -> float | None:
        return _share_of_moves(self.floors) if self.goal == "moves" else mean_accuracy(self.stakes)

    def accuracy_on(self, floor: FloorReview) -> float | None:
        return _share_of_moves([floor]) if self.goal == "moves" else mean_accuracy(floor.stakes)

    def row_for(self, floor: FloorReview) -> list[str]:
        """Its level, attempts, moves, par, luck, choice and accuracy, as they are shown."""
        effort = [str(floor.level), str(len(floor.curves)), str(floor.moves), f"{floor.par:.0f}" if floor.par else "-"]
        grades = [points(floor.luck), points(floor.choice), grade(self.accuracy_on(floor))]
        return effort + (grades if floor.is_judged else ["-"] * len(grades))

    @property
    def verdict(self) -> str:
        """What to say in place of a list of mistakes."""
        if not self.is_judged:
            return NOTHING_JUDGED
        if self.has_only_tiny_slips:
            return N_("No mistake was large enough to show.")
        if (self.choice and self.goal != "moves") or any(floor.health_lost for floor in self.floors):
            return ""
        if all(floor.is_judged for floor in self.floors):
            return N_("No choice was a mistake.")
        return N_("Some floors are too big to solve. On the others, no choice was a mistake.")

    def gives_away(self, mistake: Mistake) -> bool:
        """Whether its better choice is a hint for the attempt that is still being played."""
        is_under_way = not self.last.finished and self.win_chance != 0
        return is_under_way and (mistake.state.level, mistake.state.attempt) == (self.last.level, self.last.attempt)

    @property
    def lost_moves(self) -> dict[str, float]:
        return {way: sum(floor.lost_moves[way] for floor in self.floors) for way in WAYS_TO_LOSE_MOVES}

    @property
    def moves_against_par(self) -> tuple[int, float] | None:
        """The moves made and the par, both summed over the floors that were cleared."""
        rated = [(floor.moves, floor.par) for floor in self.floors if floor.cleared and floor.par]
        return (sum(moves for moves, _ in rated), sum(par for _, par in rated)) if rated else None


def _share_of_moves(floors: list[FloorReview]) -> float | None:
    rated = [floor for floor in floors if floor.par]
    return share_kept(sum(sum(floor.lost_moves.values()) for floor in rated), sum(floor.moves for floor in rated))
