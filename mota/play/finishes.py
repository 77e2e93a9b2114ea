"""The player's best finish in each tower without luck, and the par that it is measured against."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from mota.coach.searching import played_through
from mota.coach.solver import Solver
from mota.engine.situation import at_the_entrance
from mota.engine.tower import Tower
from mota.formats.runs import PAR_ROUTE, Notes, load_run, with_value, without
from mota.play.medals import PAR, Medal, Par, medal_for, par_in
from mota.play.summaries import Summary, readable_saves, rules_id
from mota.play.words import tower_title
from mota.problems import Problem


class Standing(NamedTuple):
    title: str
    health: int  # the player's best without assistance, or 0
    par: Par | None  # None if none of the saves knows it

    @property
    def medal(self) -> Medal | None:
        return medal_for(self.health, self.par.health) if self.par else None

    def figures(self) -> list[str]:
        """The best finish, par and the medal. A + marks a par that is only the best known."""
        par = f"{self.par.health:,}{'' if self.par.is_proved else '+'}" if self.par else "-"
        return [f"{self.health:,}" if self.health else "-", par, self.medal.label if self.medal else "-"]


def standings(saves: Sequence[Summary]) -> dict[str, Standing]:
    """By the tower's id, for each that was won. The one that was won last comes first."""
    wins: defaultdict[str, list[Summary]] = defaultdict(list)
    for save in sorted(saves, key=lambda save: -save.modified):
        if save.won and save.rules_id:
            wins[save.rules_id].append(save)
    return {tower: _standing(each) for tower, each in wins.items()}


def _standing(wins: list[Summary]) -> Standing:
    health = max((save.health for save in wins if not save.helped_from), default=0)
    pars = [Par(max(save.par, save.health), save.par_is_proved) for save in wins if save.par]
    return Standing(tower_title(wins[0].origin, wins[0].tower_name), health, max(pars, default=None))


def earlier_best(solver: Solver, own_save: str) -> int:
    """The player's best finish without assistance in the solver's tower, in any save but that one.

    The solver learns the player's best route there too, so that a finish which beat par is par from then on.
    """
    tower = rules_id(solver.tower)
    wins = [save for save in readable_saves() if save.rules_id == tower and save.won and save.name != own_save]
    if best := max((save for save in wins if not save.par_is_proved), key=lambda save: save.health, default=None):
        with suppress(Problem):  # the file has changed meanwhile
            solver.learn(load_run(best.path).letters)
    return _standing(wins).health if wins else 0


def unfinished_run(tower: Tower) -> Summary | None:
    """The latest in that tower."""
    wanted = rules_id(tower)
    return next((save for save in readable_saves() if save.rules_id == wanted and not save.finished), None)


class FoundPar(NamedTuple):
    par: Par
    route: str  # only if it is not proved, since another search might then find less

    def noted_in(self, notes: Notes) -> Notes:
        """A run's par never falls."""
        if (noted := par_in(notes)) and noted >= self.par:
            return notes
        notes = with_value(without(notes, PAR_ROUTE), PAR, self.par)
        return with_value(notes, PAR_ROUTE, self.route) if self.route else notes


def find_par(solver: Solver) -> FoundPar:
    best = solver.best
    assert best, "the tower has no luck"
    needs_a_route = best.health and not best.is_proved
    route = played_through(at_the_entrance(solver.tower), best.steps).letters if needs_a_route else ""
    return FoundPar(Par(best.health, best.is_proved), route)
