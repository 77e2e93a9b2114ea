"""Best play on a tower of keys, where each floor is solved on its own."""

from typing import TYPE_CHECKING

from mota.coach.solver import Solver
from mota.engine.position import Position, Rows
from mota.engine.routes import Choice, in_reach
from mota.engine.tiles import Loot, Stairs
from mota.engine.tower import Tower
from mota.figures import ROUNDING
from mota.formats.towers import is_classic
from mota.progress import as_part
from mota.solver.budget import STATE_LIMIT, TooBig
from mota.solver.moves.plans import Plan

if TYPE_CHECKING:
    from mota.solver.moves.strategy import Strategy
    from mota.solver.odds import Odds

_SHARE_FOR_ODDS = 0.25  # of the time that a strategy takes


class KeySolver(Solver):
    def __init__(self, tower: Tower) -> None:
        super().__init__(tower)
        self._odds: dict[Rows, Odds] = {}
        self._strategies: dict[tuple[Rows, str], Strategy] = {}
        self._too_big: set[Rows | tuple[Rows, str]] = set()

    def _work_out(self, level: int, position: Position) -> float:
        return self.odds(level).chance(position)

    def best_targets(self, level: int, position: Position) -> list[Choice]:
        if stairs := in_reach(position, Stairs):
            return list(map(Choice, stairs))
        if not self.chance(level, position):
            return []
        if loot := in_reach(position, Loot):
            return list(map(Choice, loot))
        odds = self.odds(level)
        chances = odds.bets(position)
        good_enough = max(chances.values()) * (1 - ROUNDING)
        best = [bet for bet, chance in chances.items() if chance >= good_enough]
        winning = [bet for bet in best if bet.wins]
        return [Choice(odds.floor.entry[bet.gates[0]]) for bet in winning or best]

    def plan(self, level: int, position: Position, goal: str) -> Plan:
        return self.strategy(level, goal).first_plan(position)

    def par(self, level: int) -> float | None:
        return self.strategy(level, "moves").expected_moves

    def best_score(self) -> float | None:
        tower = self.tower
        last_to_clear = tower.floors - 1 if is_classic(tower) else tower.floors
        total = 0.0
        for level, times in tower.times_each_map(range(1, last_to_clear + 1)).items():
            if (moves := self.par(level)) is None:
                return None
            total += times * moves
        return total

    def odds(self, level: int) -> "Odds":
        from mota.solver.odds import Odds

        floor_map = self.tower.map_at(level)
        if floor_map in self._too_big:
            raise TooBig(STATE_LIMIT)
        if floor_map not in self._odds:
            self._make_room()
            odds = Odds(floor_map, self.tower.weights)
            try:
                odds.chance(odds.floor.origin)
            except TooBig:
                self._too_big.add(floor_map)
                raise
            self._odds[floor_map] = odds
        return self._odds[floor_map]

    def strategy(self, level: int, goal: str = "moves") -> "Strategy":
        from mota.solver.moves.strategy import Strategy

        wanted = self.tower.map_at(level), goal
        if wanted in self._too_big:
            raise TooBig(STATE_LIMIT)
        if wanted not in self._strategies:
            with as_part(0, _SHARE_FOR_ODDS):
                odds = self.odds(level)
            try:
                with as_part(_SHARE_FOR_ODDS, 1):
                    self._strategies[wanted] = Strategy(odds, goal)
            except TooBig:
                self._too_big.add(wanted)
                raise
        return self._strategies[wanted]

    def has_strategy(self, level: int, goal: str) -> bool:
        return (self.tower.map_at(level), goal) in self._strategies

    def _make_room(self) -> None:
        held = sum(odds.states for odds in self._odds.values())
        held += sum(strategy.states for strategy in self._strategies.values())
        if held > STATE_LIMIT // 2:
            self._odds.clear()
            self._strategies.clear()
