"""How good one move was, by the moves that it leaves to make."""

from math import inf

from mota.coach.solver import Solver
from mota.engine.position import Cell, Position
from mota.engine.routes import choices, within_reach
from mota.engine.tiles import Colour, Key, Loot, Stairs

ROUNDING_OF_MOVES = 1e-4


class MovesJudge:
    """Weighs the options at one position by the moves that clearing the floor then takes, on average."""

    def __init__(self, solver: Solver, level: int, position: Position) -> None:
        self._strategy = solver.strategy(level, "moves")
        self._weights = solver.tower.weights
        self._position = position
        self.reach = within_reach(position)
        self.best = self._strategy.moves_from(position)
        self.restarting = self.taking(None)

    @property
    def should_restart(self) -> bool:
        return self.restarting <= self.best + ROUNDING_OF_MOVES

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
