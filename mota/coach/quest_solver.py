"""Best play in a quest, where every choice is weighed for the whole tower."""

from contextlib import suppress
from typing import TYPE_CHECKING, Protocol

from mota.coach.solver import Solver, Worth, forced_choices
from mota.engine.routes import Choice, in_reach, shortest, way_to, within_reach
from mota.engine.situation import Situation, at_the_entrance
from mota.engine.tiles import Loot, Stairs, paid
from mota.engine.tower import Tower
from mota.figures import ROUNDING
from mota.solver.budget import STATE_LIMIT, TooBig
from mota.solver.by_health import ByHealth
from mota.solver.moves.plans import Aim, Plan, restart_plan

if TYPE_CHECKING:
    from mota.solver.quest.builds import Arrival
    from mota.solver.quest.floor_odds import Option
    from mota.solver.quest.odds import FinalHealth, QuestOdds


class OddsCache(Protocol):
    """Keeps the solved floors of one quest from one game to the next."""

    def load(self) -> "dict[int, Arrival]": ...
    def store(self, arrivals: "dict[int, Arrival]") -> None: ...


class QuestSolver(Solver):
    score_name = "win_chance"

    def __init__(self, tower: Tower) -> None:
        super().__init__(tower)
        self.solved: QuestOdds | None = None  # a generator may have them already
        self.cache: OddsCache | None = None
        self._too_big_up_to = 0  # a level. From higher up there is less to solve
        self._too_big_level = 0  # the one that was to blame

    @property
    def _odds(self) -> "QuestOdds":
        from mota.solver.quest.odds import QuestOdds

        self.solved = self.solved or QuestOdds(self.tower, solved=self.cache.load() if self.cache else None)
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
            self.cache.store(self._odds.arrivals)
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
        """Targets that need no weighing: the last stairs, unless more health can be had first, or else any loot."""
        position = situation.position
        stairs = in_reach(position, Stairs) if situation.level == self.tower.floors else {}
        if stairs and (self.worth(situation).health or 0) > position.hero.health:
            stairs = {}
        return list(map(Choice, stairs or in_reach(position, Loot)))

    def _best_run(self, situation: Situation) -> list[Choice]:
        """The gates of the best bet, and the stairs if it climbs."""
        position = situation.position
        if forced := forced_choices(position):
            worths = {choice: self.worth(situation.after(choice)) for choice in forced}
            return [max(forced, key=lambda choice: worths[choice].health or worths[choice].chance)]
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

    def _options(self, situation: Situation) -> "list[Option]":
        """Once the top is out of reach, the aim is to leave this floor."""
        return self._odds.options(situation, for_the_top=self.chance(situation) > 0)

    def _best_option(self, situation: Situation) -> "Option | None":
        """Of the bets that are worth most, the one that would still be so with the least health wastes least.

        After that it is better to keep bombs, to climb, to pay less, and to walk less.
        """
        options = [option for option in self._options(situation) if option.chance]
        if not options:
            return None
        good_enough = max(option.chance for option in options) * (1 - ROUNDING)
        reach = within_reach(situation.position)
        entry = self._odds.floor(situation.level).entry

        def rank(option: "Option") -> tuple[int, ...]:
            walk = len(reach[entry[option.bet.gates[0]]]) if option.bet.gates else 0
            return option.health_needed, len(option.bombed), not option.bet.climbs, option.cost, walk

        return min((option for option in options if option.chance >= good_enough), key=rank)


class HealthSolver(QuestSolver):
    """For a tower without luck. If the final health is too big to solve, it plays for the win alone."""

    def __init__(self, tower: Tower) -> None:
        super().__init__(tower)
        self._final_health: FinalHealth | None = None
        self._is_too_big = False
        self._best_finish: int | None = None

    def worth(self, situation: Situation) -> Worth:
        return Worth(self.chance(situation), self._best_health(situation))

    def best_finish(self) -> int | None:
        """It is kept, since the first floor's tables give way to those of the floor that is played."""
        if self._best_finish is None:
            self._best_finish = self._best_health(at_the_entrance(self.tower))
        return None if self._is_too_big else self._best_finish

    def _best_health(self, situation: Situation) -> int | None:
        from mota.solver.quest.odds import FinalHealth

        if self._is_too_big:
            return None
        if situation.is_won:
            return situation.position.hero.health
        if forced := forced_choices(situation.position):
            return max(self._best_health(situation.after(choice)) or 0 for choice in forced)
        self._final_health = self._final_health or FinalHealth(self.tower)
        with suppress(TooBig):
            return self._final_health.most(situation.at(situation.position.lit(False)))
        self._is_too_big = True
        self._final_health = None
        return None

    def _options(self, situation: Situation) -> "list[Option]":
        if self._best_health(situation) and self._final_health:
            return self._final_health.options(situation, for_the_top=True)
        return super()._options(situation)
