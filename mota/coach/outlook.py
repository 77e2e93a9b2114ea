"""Whether a tower without luck can still be won, and if not, when it last could.

A game that can be won could be won at every earlier moment, and a game that is lost stays lost. So all that is known
of a run is two moments: the latest that can be won, and the earliest that is lost.
"""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from mota.coach.advice import Trail
from mota.coach.searching import QUICK
from mota.coach.solver import Solver
from mota.engine.situation import Situation
from mota.problems import N_

THOROUGH = 1.0  # of the usual effort


class Verdict(Enum):
    YES = N_("Yes")
    NO = N_("No")
    NOT_SURE = N_("Not sure")


class Query(NamedTuple):
    moment: int  # the number of choices made by then
    situation: Situation
    effort: float

    def put_to(self, solver: Solver) -> bool | None:
        return solver.can_win(self.situation, self.effort)


class Outlook:
    """It searches nothing itself. It says what to ask a solver next, and is told the answer."""

    def __init__(self) -> None:
        self._situations: Sequence[Situation] = ()  # at the start, and after each choice
        self.last_winnable: int | None = None
        self.first_lost: int | None = None
        self._efforts_in_vain: dict[int, float] = {}  # by moment

    def follow(self, trail: Trail) -> None:
        """What is known of the moments that this trail shares with the last one still holds."""
        situations = [trail[0].situation, *(each.situation for each in trail if each.follows_a_choice)]
        pairs = zip(situations, self._situations, strict=False)
        shared = next((at for at, (new, old) in enumerate(pairs) if new != old), len(situations))
        self._situations = situations
        if self.last_winnable is not None and self.last_winnable >= shared:
            self.last_winnable = shared - 1 if shared else None
        if self.first_lost is not None and self.first_lost >= shared:
            self.first_lost = None
        self._efforts_in_vain = {at: effort for at, effort in self._efforts_in_vain.items() if at < shared}

    @property
    def now(self) -> int:
        return len(self._situations) - 1

    @property
    def verdict(self) -> Verdict | None:
        """None until the present moment has been asked about."""
        if self.last_winnable == self.now:
            return Verdict.YES
        if self.first_lost is not None:
            return Verdict.NO
        return Verdict.NOT_SURE if self.now in self._efforts_in_vain else None

    def quick_query(self) -> Query | None:
        """First the present moment. If that is not a yes, it closes in on the last moment that is."""
        if not self.verdict:
            return self._query(self.now, QUICK)
        first = 0 if self.last_winnable is None else self.last_winnable + 1
        doubts = [at for at in (*self._efforts_in_vain, self.first_lost) if at is not None and at >= first]
        return self._query((first + min(doubts)) // 2, QUICK) if doubts and min(doubts) > first else None

    def thorough_query(self) -> Query | None:
        is_worth_it = self.verdict is Verdict.NOT_SURE and self._efforts_in_vain[self.now] < THOROUGH
        return self._query(self.now, THOROUGH) if is_worth_it else None

    def _query(self, moment: int, effort: float) -> Query:
        return Query(moment, self._situations[moment], effort)

    def hear(self, query: Query, can_win: bool | None) -> None:
        if can_win:
            self.last_winnable = query.moment
        elif can_win is None:
            self._efforts_in_vain[query.moment] = query.effort
        else:
            self.first_lost = query.moment

    def settle(self, trail: Trail, solver: Solver) -> Verdict:
        """For a caller that can wait for the quick searches."""
        self.follow(trail)
        while query := self.quick_query():
            self.hear(query, query.put_to(solver))
        return self.verdict or Verdict.NOT_SURE
