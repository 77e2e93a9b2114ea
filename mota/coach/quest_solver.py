"""Best play in a quest, where every choice is weighed for the whole tower. Without luck it plays for health."""

from contextlib import suppress
from typing import TYPE_CHECKING, NoReturn

from mota.coach.solver import Solver, forced_choices
from mota.engine.position import Position
from mota.engine.routes import Choice, in_reach, shortest, way_to, within_reach
from mota.engine.tiles import NO_KEYS, Loot, Stairs, paid
from mota.engine.tower import Tower
from mota.figures import ROUNDING
from mota.problems import Problem
from mota.solver.budget import STATE_LIMIT, TooBig
from mota.solver.by_health import ByHealth
from mota.solver.floor import members
from mota.solver.moves.plans import Aim, Plan, restart_plan

if TYPE_CHECKING:
    from mota.solver.quest.builds import Arrival
    from mota.solver.quest.floor_odds import Option
    from mota.solver.quest.odds import FinalHealth, QuestOdds


class QuestSolver(Solver):
    def __init__(self, tower: Tower, solved: "QuestOdds | None" = None) -> None:
        super().__init__(tower)
        self._solved = solved
        self._too_big_up_to = 0  # a level. From higher up there is less to solve
        self._too_big_level = 0  # the one that was to blame
        self._final_health: FinalHealth | None = None
        self._counts_health = tower.is_played_for_health
        self._best_in_all: int | None = None

    @property
    def _odds(self) -> "QuestOdds":
        from mota.solver.quest.odds import QuestOdds

        self._solved = self._solved or QuestOdds(self.tower, solved=self._known_arrivals())
        return self._solved

    def _known_arrivals(self) -> "dict[int, Arrival]":
        """The floors that are solved already. A subclass may keep them on the disk."""
        return {}

    def chance_on_arrival(self, level: int, entrance: Position) -> float:
        if keyring := entrance.hero.keyring:
            return self._work_out(level, entrance._replace(keys=NO_KEYS), keyring)
        return self.chance(level, entrance)

    def _work_out(self, level: int, position: Position, keys_to_draw: int = 0) -> float:
        if level <= self._too_big_up_to:
            raise TooBig(STATE_LIMIT, self._too_big_level)
        try:
            return self._odds.chance(level, position, keys_to_draw)
        except TooBig as problem:
            self._too_big_up_to = level
            self._too_big_level = problem.level
            raise

    def best_score(self) -> float:
        return self.chance_on_arrival(1, self.tower.entrance(1))

    def strategy(self, level: int, goal: str = "moves") -> NoReturn:
        raise Problem("moves do not count in a quest; it is judged by its odds")

    def by_health(self, level: int, position: Position) -> ByHealth | None:
        if forced_choices(position):
            return None  # the tables know nothing of a bomb that cannot be put out
        return self._odds.by_health(level, position.lit(False))

    def best_health(self, level: int, position: Position, keys_to_draw: int = 0) -> int | None:
        """It is also None if that is too big to solve. Best play then goes for the win alone."""
        from mota.solver.quest.odds import FinalHealth

        if not self._counts_health:
            return None
        if forced := forced_choices(position):
            return max(self.best_health_after(level, position, choice) or 0 for choice in forced)
        self._final_health = self._final_health or FinalHealth(self.tower)
        with suppress(TooBig):
            return self._final_health.most(level, position.lit(False), keys_to_draw)
        self._counts_health = False
        self._final_health = None
        return None

    def best_health_in_all(self) -> int | None:
        """It is kept, since the first floor's tables give way to those of the floor that is played."""
        if self._best_in_all is None:
            self._best_in_all = self.best_health(1, self.tower.entrance(1), self.tower.hero.keyring)
        return self._best_in_all if self._counts_health else None

    def best_health_after(self, level: int, position: Position, choice: Choice) -> int | None:
        if not position.holds(choice.cell, Stairs):
            return self.best_health(level, position.lit(choice.by_bomb).opened(choice.cell))
        if level == self.tower.floors:
            return position.hero.health if self._counts_health else None
        entrance = self.tower.above(level, position)
        return self.best_health(level + 1, entrance, entrance.hero.keyring)

    def best_targets(self, level: int, position: Position) -> list[Choice]:
        return self._free_targets(level, position) or self._best_run(level, position)[:1]

    def plan(self, level: int, position: Position, goal: str) -> Plan:
        """It gives up only when not even this floor can be left."""
        if way := way_to(position, self._free_targets(level, position)):
            return Plan(Aim.COLLECT if position.holds(way[0].cell, Loot) else Aim.LEAVE, way[1])
        if not (run := self._best_run(level, position)):
            return restart_plan()
        plan = Plan(Aim.BET, "")
        after = position
        for choice in run:
            way = way_to(after, [choice])
            assert way, "each gate of a bet brings the next within reach"
            plan = plan._replace(letters=plan.letters + way[1])
            if after.holds(choice.cell, Stairs):
                return plan._replace(aim=Aim.LEAVE, price=paid(position.keys, after.keys))
            effect = after.lit(choice.by_bomb).effect(choice.cell)
            plan = plan._replace(health=plan.health + effect.health_lost, bombs=plan.bombs + effect.bombs_spent)
            after = after.lit(choice.by_bomb).opened(choice.cell)
        floor = self._odds.floor(level)
        gained = floor.reached(after) & ~floor.reached(position)
        loot = *map(floor.tile_of, members(gained & (floor.relics | floor.banners))), *floor.loot_in(gained)
        return plan._replace(price=paid(position.keys, after.keys), loot=loot)

    def _free_targets(self, level: int, position: Position) -> list[Choice]:
        """Targets that need no weighing: the last stairs, unless more health can be had first, or else any loot."""
        stairs = in_reach(position, Stairs) if level == self.tower.floors else {}
        if stairs and (self.best_health(level, position) or 0) > position.hero.health:
            stairs = {}
        return list(map(Choice, stairs or in_reach(position, Loot)))

    def _best_run(self, level: int, position: Position) -> list[Choice]:
        """The gates of the best bet, and the stairs if it climbs."""
        if forced := forced_choices(position):
            return [max(forced, key=lambda choice: self._worth_of(level, position, choice))]
        if not (option := self._best_option(level, position)):
            return []
        entry = self._odds.floor(level).entry
        run = [Choice(entry[gate], gate in option.bombed) for gate in option.bet.gates]
        if option.bet.climbs:
            passable = position.walkable() | {choice.cell for choice in run}
            stairs = shortest(run[-1].cell if run else position.player, position.cells(Stairs), passable)
            assert stairs, "a bet that climbs brings the stairs within reach"
            run.append(Choice(stairs[0]))
        return run

    def _worth_of(self, level: int, position: Position, choice: Choice) -> float:
        health = self.best_health_after(level, position, choice)
        return health or self.chance_after(level, position, choice)

    def _best_option(self, level: int, position: Position) -> "Option | None":
        """Once the top is out of reach, the aim is to leave this floor.

        Of the bets with the best chance, or the best final health, the one that would still have it with the least
        health wastes least. After that it is better to keep bombs, to climb, to pay less, and to walk less.
        """
        for_the_top = self.chance(level, position) > 0
        odds = (self.best_health(level, position) and self._final_health) or self._odds
        options = [option for option in odds.options(level, position, for_the_top) if option.chance]
        if not options:
            return None
        good_enough = max(option.chance for option in options) * (1 - ROUNDING)
        reach = within_reach(position)
        entry = self._odds.floor(level).entry

        def rank(option: "Option") -> tuple[int, ...]:
            walk = len(reach[entry[option.bet.gates[0]]]) if option.bet.gates else 0
            return option.health_needed, len(option.bombed), not option.bet.climbs, option.cost, walk

        return min((option for option in options if option.chance >= good_enough), key=rank)
