"""Best play in a quest, where every choice is weighed for the whole tower."""

from bisect import bisect_left
from typing import TYPE_CHECKING, NoReturn

from mota.coach.solver import Solver
from mota.engine.numbers import LEAST_HEALTH
from mota.engine.position import Cell, Position
from mota.engine.routes import in_reach, nearest, within_reach
from mota.engine.tiles import Loot, Stairs, paid
from mota.engine.tower import Tower
from mota.figures import ROUNDING
from mota.problems import Problem
from mota.progress import Progress, quietly
from mota.solver.budget import STATE_LIMIT, TooBig
from mota.solver.moves.plans import Aim, Plan, restart_plan

if TYPE_CHECKING:
    from mota.solver.quest.bets import Bet
    from mota.solver.quest.floor_odds import Option
    from mota.solver.quest.odds import QuestOdds

SAFE = 0.99  # above this, the chance hardly shows what a choice has cost


class QuestSolver(Solver):
    def __init__(self, tower: Tower, solved: "QuestOdds | None" = None) -> None:
        super().__init__(tower)
        self._solved = solved
        self._too_big_up_to = 0  # a level. From higher up there is less to solve

    @property
    def _odds(self) -> "QuestOdds":
        from mota.solver.quest.odds import QuestOdds

        self._solved = self._solved or QuestOdds(self.tower)
        return self._solved

    def _work_out(self, level: int, position: Position, progress: Progress) -> float:
        if level <= self._too_big_up_to:
            raise TooBig(STATE_LIMIT)
        try:
            return self._odds.chance(level, position, progress)
        except TooBig:
            self._too_big_up_to = level
            raise

    def best_score(self, progress: Progress) -> float:
        return self.chance(1, self.tower.entrance(1), progress)

    def strategy(self, level: int, goal: str = "moves", progress: Progress = quietly) -> NoReturn:
        raise Problem("moves do not count in a quest; it is judged by its odds")

    def spare_health(self, level: int, position: Position, progress: Progress) -> int | None:
        def is_safe(health: int) -> bool:
            return self.chance(level, position._replace(hero=position.hero._replace(health=health)), progress) >= SAFE

        healths = range(LEAST_HEALTH, position.hero.health + 1)
        return healths[-1] - healths[bisect_left(healths, True, key=is_safe)] if is_safe(healths[-1]) else None

    def best_targets(self, level: int, position: Position, progress: Progress = quietly) -> list[Cell]:
        if free := self._free_targets(level, position):
            return free
        bet = self._best_bet(level, position, progress)
        return (self._gates_of(level, bet)[:1] or list(in_reach(position, Stairs))) if bet else []

    def plan(self, level: int, position: Position, goal: str, progress: Progress) -> Plan:
        """It gives up only when not even this floor can be left."""
        if way := nearest(position, self._free_targets(level, position)):
            return Plan(Aim.COLLECT if position.holds(way[0], Loot) else Aim.LEAVE, way[1])
        if not (bet := self._best_bet(level, position, progress)):
            return restart_plan()
        letters = ""
        after = position
        for gate in self._gates_of(level, bet):
            letters += _route(after, [gate])
            after = after.opened(gate)
        if bet.climbs:
            letters += _route(after, after.cells(Stairs))
        floor = self._odds.stages(level).floor
        return Plan(
            Aim.LEAVE if bet.climbs else Aim.BET,
            letters,
            price=paid(position.keys, after.keys),
            loot=floor.loot_in(floor.reached(after) & ~floor.reached(position)),
            health=position.hero.health - after.hero.health,
        )

    def _free_targets(self, level: int, position: Position) -> list[Cell]:
        """Those that need no weighing: the last stairs, or else any loot."""
        stairs = in_reach(position, Stairs) if level == self.tower.floors else {}
        return list(stairs or in_reach(position, Loot))

    def _gates_of(self, level: int, bet: "Bet") -> list[Cell]:
        return [self._odds.stages(level).floor.entry[gate] for gate in bet.gates]

    def _best_bet(self, level: int, position: Position, progress: Progress) -> "Bet | None":
        """Once the top is out of reach, the aim is to leave this floor.

        Of the bets with the best chance, the one that would still have it with the least health wastes least, over the
        whole tower. After that it is better to climb, to pay less, and to walk less.
        """
        for_the_top = self.chance(level, position, progress) > 0
        options = [option for option in self._odds.options(level, position, for_the_top, progress) if option.chance]
        if not options:
            return None
        good_enough = max(option.chance for option in options) * (1 - ROUNDING)
        reach = within_reach(position)

        def rank(option: "Option") -> tuple[int, ...]:
            walk = len(reach[self._gates_of(level, option.bet)[0]]) if option.bet.gates else 0
            return option.health_needed, not option.bet.climbs, option.cost, walk

        return min((option for option in options if option.chance >= good_enough), key=rank).bet


def _route(position: Position, targets: list[Cell]) -> str:
    way = nearest(position, targets)
    assert way, "each gate of a bet brings the next within reach"
    return way[1]
