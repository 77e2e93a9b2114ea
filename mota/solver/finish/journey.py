"""The mazes between a situation and the last stairs: one for a castle, and one for each floor of a quest."""

import numpy as np

from mota.engine.numbers import Stats
from mota.engine.position import Rows
from mota.engine.situation import Situation
from mota.engine.tiles import NO_KEYS
from mota.solver.finish.maze import HEALTH, KEYRING, REST, Ints, Maze
from mota.solver.finish.moves import Moves
from mota.solver.finish.trees import hopeful_tree
from mota.solver.quest.builds import limits_of


class Leg:
    """One maze, with all that sweeps need to know of it."""

    def __init__(self, situation: Situation) -> None:
        self.maze = Maze(situation)
        self.moves = Moves(self.maze, situation.tower.has_bombs)
        self.tree, self.own_healing = hopeful_tree(self.maze)
        self.size = len(self.maze.loot) + len(self.maze.gates) + 4 * self.maze.columns  # the cells of one hero


class Journey:
    def __init__(self, situation: Situation) -> None:
        self.situation = situation
        tower = self._tower = situation.tower
        above = range(situation.level + 1, tower.floors + 1)
        self.levels = [situation.level, *(level for level in above if tower.is_left_for_good(level - 1))]
        self._legs: dict[Rows | None, Leg] = {}
        self.gates = sum(len(self.leg(level).maze.gates) for level in self.levels)
        self._limits = limits_of(tower.legend.monsters, breakable=self.gates)

    def leg(self, level: int) -> Leg:
        """Untouched floors with the same map share one."""
        is_here = level == self.situation.level
        floor_map = None if is_here else self._tower.map_at(level)
        if floor_map not in self._legs:
            untouched = Situation(self._tower, level, self._tower.entrance(level))
            self._legs[floor_map] = Leg(self.situation if is_here else untouched)
        return self._legs[floor_map]

    @property
    def is_walled_off(self) -> bool:
        return not all(self.leg(level).tree for level in self.levels)

    def first_hero(self) -> Ints:
        """Returns the one row with which every sweep begins."""
        _tower, level, position, _floors_left, keys_to_draw = self.situation
        hero = np.array([position.hero], np.int64)
        return self.leg(level).maze.arriving(hero, position.keys, np.array([keys_to_draw]))

    def climbing(self, heroes: Ints) -> Ints:
        """Takes rows of `Stats` up the stairs. Strength beyond any use is cut off, so that more heroes are alike."""
        heroes[:, HEALTH] += heroes[:, REST]
        for word, limit in self._limits.items():
            column = heroes[:, Stats._fields.index(word)]
            np.minimum(column, limit, out=column)
        return heroes

    def arriving(self, level: int, heroes: Ints) -> Ints:
        return self.leg(level).maze.arriving(heroes, NO_KEYS, heroes[:, KEYRING])

    def monsters_after(self, level: int) -> Ints:
        """Counts those in the later mazes, by their kind in this one."""
        counts = np.zeros(len(self.leg(level).maze.kinds), np.int64)
        for each, times in self._tower.times_each_map(range(level + 1, self.levels[-1] + 1)).items():
            symbols = "".join(self._tower.map_at(each))
            for kind, monster in enumerate(self._tower.legend.monsters):
                counts[kind] += times * symbols.count(monster.symbol)
        return counts
