"""Best play in a quest, where every choice is weighed for the whole tower."""

from typing import TYPE_CHECKING

from mota.coach.solver import Solver, forced_choices
from mota.engine.routes import Choice, in_reach, shortest, way_to, within_reach
from mota.engine.situation import Situation, at_the_entrance
from mota.engine.tiles import Loot, Stairs, paid
from mota.engine.tower import Tower
from mota.figures import ROUNDING
from mota.solver.budget import STATE_LIMIT, TooBig
from mota.solver.by_health import ByHealth
from mota.solver.moves.plans import Aim, Plan, restart_plan

if TYPE_CHECKING:
    from mota.solver.quest.floor_odds import Option
    from mota.solver.quest.odds import QuestOdds


class QuestSolver(Solver):
    def __init__(self, tower: Tower) -> None:
        super().__init__(tower)
        self._too_big_up_to = 0  # a level. From higher up there is less to solve
        self._too_big_level = 0  # the one that was to blame

    @property
    def _odds(self) -> "QuestOdds":
        from mota.solver.quest.odds import QuestOdds

        self.solved = self.solved or QuestOdds(self.tower, solved=self.cache.load_floors() if self.cache else None)
        return self.solved

    def _work_out(self, situation: Situation) -> float:
        if situation.level <= self._too_big_up_to:
            raise TooBig(STATE_LIMIT, self._too_big_level)
        try:
            chance = self._odds.chance(situation)
        except TooBig as problem:
            self._too_big_up_to = situation.level
            self._too_big_level = problem.level
            raise
        if self.cache:
            self.cache.store_floors(self._odds.arrivals)
        return chance

    def best_score(self) -> float:
        return self.chance(at_the_entrance(self.tower))

    def by_health(self, situation: Situation) -> ByHealth | None:
        if forced_choices(situation.position):
            return None  # the tables know nothing of a bomb that cannot be put out
        return self._odds.by_health(situation.at(situation.position.lit(False)))

    def best_targets(self, situation: Situation) -> list[Choice]:
        return self._free_targets(situation) or self._best_run(situation)[:1]

    def plan(self, situation: Situation, goal: str) -> Plan:
        """It gives up only when not even this floor can be left."""
        from mota.solver.floor import members

        position = situation.position
        if way := way_to(position, self._free_targets(situation)):
            return Plan(Aim.COLLECT if position.holds(way[0].cell, Loot) else Aim.LEAVE, way[1])
        if not (run := self._best_run(situation)):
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
        floor = self._odds.floor(situation.level)
        gained = floor.reached(after) & ~floor.reached(position)
        loot = *map(floor.tile_of, members(gained & (floor.relics | floor.banners))), *floor.loot_in(gained)
        return plan._replace(price=paid(position.keys, after.keys), loot=loot)

    def _free_targets(self, situation: Situation) -> list[Choice]:
        """Targets that need no weighing: the last stairs, or else any loot."""
        position = situation.position
        stairs = in_reach(position, Stairs) if situation.level == self.tower.floors else {}
        return list(map(Choice, stairs or in_reach(position, Loot)))

    def _best_run(self, situation: Situation) -> list[Choice]:
        """The gates of the best bet, and the stairs if it climbs."""
        position = situation.position
        if forced := forced_choices(position):
            return [max(forced, key=lambda choice: self.chance(situation.after(choice)))]
        if not (option := self._best_option(situation)):
            return []
        entry = self._odds.floor(situation.level).entry
        run = [Choice(entry[gate], gate in option.bombed) for gate in option.bet.gates]
        if option.bet.climbs:
            passable = position.walkable() | {choice.cell for choice in run}
            stairs = shortest(run[-1].cell if run else position.player, position.cells(Stairs), passable)
            assert stairs, "a bet that climbs brings the stairs within reach"
            run.append(Choice(stairs[0]))
        return run

    def _best_option(self, situation: Situation) -> "Option | None":
        """Of the bets that are worth most, the one that would still be so with the least health wastes least.

        After that it is better to keep bombs, to climb, to pay less, and to walk less.
        """
        # Once the top is out of reach, the aim is to leave this floor.
        options = self._odds.options(situation, for_the_top=self.chance(situation) > 0)
        options = [option for option in options if option.chance]
        if not options:
            return None
        good_enough = max(option.chance for option in options) * (1 - ROUNDING)
        reach = within_reach(situation.position)
        entry = self._odds.floor(situation.level).entry

        def rank(option: "Option") -> tuple[int, ...]:
            walk = len(reach[entry[option.bet.gates[0]]]) if option.bet.gates else 0
            return option.health_needed, len(option.bombed), not option.bet.climbs, option.cost, walk

        return min((option for option in options if option.chance >= good_enough), key=rank)
