"""Best play on a tower of keys, where each floor is solved on its own, and where moves count."""

from math import inf
from typing import TYPE_CHECKING

from mota.coach.solver import Solver
from mota.engine.position import Cell, Rows
from mota.engine.routes import Choice, choices, in_reach, within_reach
from mota.engine.situation import Situation
from mota.engine.tiles import Colour, Key, Loot, Stairs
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
ROUNDING_OF_MOVES = 1e-4


class KeySolver(Solver):
    def __init__(self, tower: Tower) -> None:
        super().__init__(tower)
        self._odds: dict[Rows, Odds] = {}
        self._strategies: dict[tuple[Rows, str], Strategy] = {}
        self._too_big: set[Rows | tuple[Rows, str]] = set()

    def _work_out(self, situation: Situation) -> float:
        return self.odds(situation.level).chance(situation.position)

    def best_targets(self, situation: Situation) -> list[Choice]:
        position = situation.position
        if stairs := in_reach(position, Stairs):
            return list(map(Choice, stairs))
        if not self.chance(situation):
            return []
        if loot := in_reach(position, Loot):
            return list(map(Choice, loot))
        odds = self.odds(situation.level)
        chances = odds.bets(position)
        good_enough = max(chances.values()) * (1 - ROUNDING)
        best = [bet for bet, chance in chances.items() if chance >= good_enough]
        winning = [bet for bet in best if bet.wins]
        return [Choice(odds.floor.entry[bet.gates[0]]) for bet in winning or best]

    def plan(self, situation: Situation, goal: str) -> Plan:
        return self.strategy(situation.level, goal).first_plan(situation.position)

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


class MovesJudge:
    """Weighs the options at one position by the moves that clearing the floor then takes, on average."""

    def __init__(self, solver: Solver, situation: Situation) -> None:
        position = situation.position
        self._strategy = solver.strategy(situation.level)
        self._weights = solver.tower.weights
        self._position = position
        self.reach = within_reach(position)
        self.best = self._strategy.moves_from(position)
        self.should_restart = self.taking(None) <= self.best + ROUNDING_OF_MOVES

    def taking(self, cell: Cell | None) -> float:
        """The expected moves if that key, door or stairs comes next, with the walk there. None is the restart."""
        position = self._position
        if cell is None:
            return 1 + (self._strategy.expected_moves or inf)
        tile = position.at(cell)
        walk = len(self.reach[cell])
        if isinstance(tile, Stairs):
            return walk
        if not isinstance(tile, Key):
            return walk + self._strategy.moves_from(position.opened(cell))
        shares = tile.shares(self._weights)
        draws = [(shares[colour], position.picked_up(cell, colour)) for colour in Colour if shares[colour]]
        weighted = sum(share * self._strategy.moves_from(after) for share, after in draws)
        return walk + weighted / sum(shares)

    def loss(self, cell: Cell | None) -> float:
        lost = self.taking(cell) - self.best
        return lost if lost > ROUNDING_OF_MOVES else 0.0

    def better(self) -> Cell | None:
        position = self._position
        keys = [cell for cell in self.reach if position.holds(cell, Loot)]
        return min([None, *keys, *choices(position)], key=self.taking)
