"""Best play in a tower without luck, where the aim is the most health at the top."""

from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from mota.coach.playthrough import Playthrough, steps_made, way_for, winning_steps
from mota.coach.searching import (
    QUICK,
    LeastHealth,
    best_of,
    carry_on,
    checked,
    least_health,
    new_search,
    played_through,
    searched,
)
from mota.coach.solver import Hint, NotSure, Solver, Worth, forced_choices
from mota.engine.quest import MAX_NUMBER
from mota.engine.routes import Choice, cells_on_the_floor, every_choice, in_reach
from mota.engine.situation import Situation, at_the_entrance
from mota.engine.tiles import Gate, Loot, Relic, Shop, Stairs, together
from mota.engine.tower import Tower
from mota.engine.walks import Way, ways
from mota.progress import standing_at
from mota.solver.by_health import ByHealth
from mota.solver.moves.plans import Aim, Plan, restart_plan
from mota.solver.steps import Finish, Step

if TYPE_CHECKING:
    from mota.solver.finish.search import Search

_FINISHES_KEPT = 100_000
_EFFORT_OF_A_REVIEW = 1 / 2  # for all its choices together, where par is not proved


class _Rest(NamedTuple):
    """A finish, from part of the way along its route."""

    finish: Finish
    steps_taken: int = 0

    @property
    def steps(self) -> tuple[Step, ...]:
        return self.finish.steps[self.steps_taken :]

    @property
    def as_finish(self) -> Finish:
        return self.finish._replace(steps=self.steps)


class HealthSolver(Solver):
    """It remembers every situation along each route that it finds, so following a route takes no further search."""

    def __init__(self, tower: Tower) -> None:
        super().__init__(tower)
        self.effort: float = 1  # of the usual
        self._rests: dict[object, _Rest] = {}
        self._latest: tuple[Step, ...] = ()
        self._lower: HealthSolver | None = None
        self._search: Search | None = None  # for par, while it goes on
        self._so_far = Finish()
        self._best: Finish | None = None
        self._routes_learnt: list[str] = []
        self._verdicts: dict[object, bool] = {}
        self._is_small = False  # par was proved by a quick search

    def learn(self, route: str) -> None:
        if route and route not in self._routes_learnt:
            self._routes_learnt.append(route)
            self._best = None

    @property
    def best(self) -> Finish:
        if not (best := self._best):
            entrance = at_the_entrance(self.tower)
            learnt = best_of(entrance, [winning_steps(self.tower, each) for each in self._routes_learnt])
            best = learnt if learnt.health > self._found.health else self._found
            self._remember(entrance, best)
            self._best = self._so_far = best
        return best

    @cached_property
    def _found(self) -> Finish:
        """The search for par may be cancelled for more urgent work, and then goes on where it stopped."""
        entrance = at_the_entrance(self.tower)
        if finish := self.cache and self.cache.load_finish():
            return checked(entrance, finish)
        self._search = self._search or new_search(entrance, best_of(entrance, [self._steps_in_the_file]))
        carry_on(self._search, self.effort)
        finish = checked(entrance, self._search.finish())
        self._is_small = finish.is_proved and self._search.effort <= QUICK
        if self.cache and not self._is_small:
            self.cache.store_finish(finish)
        self._so_far, self._search = finish, None
        return finish

    @cached_property
    def _steps_in_the_file(self) -> tuple[Step, ...]:
        return tuple(winning_steps(self.tower, self.tower.route))

    @cached_property
    def quick_finish(self) -> Finish:
        """From the start. Par is then no less than that."""
        entrance = at_the_entrance(self.tower)
        finish = searched(entrance, QUICK, [self._steps_in_the_file])
        if finish.health:
            self.learn(played_through(entrance, finish.steps).letters)
        return finish

    def so_far(self) -> Finish:
        """What the search for par has found, even if it was stopped."""
        return checked(at_the_entrance(self.tower), self._search.finish()) if self._search else self._so_far

    @property
    def health_so_far(self) -> int:
        return (self._search or self._so_far).health

    def finish(self, situation: Situation, share: float = 1) -> Finish:
        """The best from there. A search for it gets that `share` of the effort that such a search usually has."""
        best = self.best
        if situation.is_won:
            return Finish(situation.position.hero.health, is_proved=True)
        if forced := forced_choices(situation.position):
            finishes = [self._beginning_with(choice, situation) for choice in forced]
            is_proved = all(each.is_proved for each in finishes)
            return max(finishes, key=lambda each: each.health)._replace(is_proved=is_proved)
        if rest := self._known(situation):
            return rest.as_finish
        # If par was proved, so can this be, and with less work. If not, nobody wants to wait for a long search.
        effort = self.effort if best.is_proved else QUICK * share
        finish = searched(situation, effort, self._routes)
        if finish.is_proved or share == 1:
            self._remember(situation, finish)
        return finish

    @property
    def _routes(self) -> list[tuple[Step, ...]]:
        """The latest comes first, since it is the likeliest to work still."""
        return list(dict.fromkeys((self._latest, self._so_far.steps or self._steps_in_the_file)))

    def can_win(self, situation: Situation, effort: float) -> bool | None:
        if (asked := _what_matters(situation)) not in self._verdicts:
            rest = self._rests.get(asked)
            if rest and (rest.finish.health or rest.finish.is_proved):
                finish = rest.as_finish
            else:
                finish = searched(situation, effort, self._routes, until_a_win=True)
            if not (finish.health or finish.is_proved):
                return None
            if len(self._verdicts) > _FINISHES_KEPT:
                self._verdicts.clear()
            self._verdicts[asked] = finish.health > 0
            self._latest = finish.steps or self._latest
        return self._verdicts[asked]

    def look_back_on(self, letters: str) -> None:
        """The last choice comes first, so that each search starts from a route through the next one."""
        made = steps_made(self.tower, letters)
        best = self.best
        effort = self.effort if best.is_proved else min(QUICK, _EFFORT_OF_A_REVIEW / max(1, len(made)))
        later: tuple[Step, ...] = ()
        for done, (step, situation) in enumerate(reversed(made)):
            with standing_at(done, of=len(made)):
                later = step, *self._no_worse_than(later, situation, effort).steps

    def _no_worse_than(self, route: tuple[Step, ...], situation: Situation, effort: float) -> Finish:
        """The best from there. Playing routes through takes most of a review's time, so it does that seldom."""
        if situation.is_won:
            return self.finish(situation)
        first = Playthrough(situation, route[:1])
        if (rest := self._rests.get(_what_matters(first.last))) and rest.finish.health and first.taken:
            known = Finish(rest.finish.health, (*first.steps, *rest.steps))
        else:
            known = best_of(situation, [route])
        if (rest := self._known(first.start)) and rest.finish.health >= known.health:
            return rest.as_finish
        if self.best.is_proved and known.health == self.best.health:
            finish = known._replace(is_proved=True)
        else:
            by_the_route_of_par = best_of(situation, [self.best.steps])
            search = new_search(situation, max(known, by_the_route_of_par, key=lambda each: each.health))
            carry_on(search, effort)
            if search.health > known.health:
                finish = checked(situation, search.finish())
                self._remember(situation, finish)
                return finish
            finish = known._replace(is_proved=search.is_proved)
        self._rests[_what_matters(first.start)] = _Rest(finish)
        return finish

    def _beginning_with(self, choice: Choice, situation: Situation) -> Finish:
        finish = self.finish(situation.after(choice))
        return finish._replace(steps=(_step_for(choice, situation), *finish.steps))

    def _known(self, situation: Situation) -> _Rest | None:
        return self._rests.get(_what_matters(situation)) or self._rests.get(_what_matters(Playthrough(situation).start))

    def _remember(self, situation: Situation, finish: Finish) -> None:
        played = played_through(situation, finish.steps)
        if len(self._rests) > _FINISHES_KEPT:
            self._rests.clear()
        for steps_taken, there in enumerate((played.start, *(each.after for each in played.taken[:-1]))):
            earlier = self._rests.get(key := _what_matters(there))
            if not earlier or (earlier.finish.health, earlier.finish.is_proved) < (finish.health, finish.is_proved):
                self._rests[key] = _Rest(finish, steps_taken)
        self._latest = finish.steps or self._latest

    def chance(self, situation: Situation) -> float:
        return self.worth(situation).chance

    def worth(self, situation: Situation) -> Worth:
        finish = self.finish(situation)
        if not (finish.health or finish.is_proved):
            raise NotSure
        return _worth_of(finish)

    def hint(self, situation: Situation) -> Hint:
        """The choices share one search's effort."""
        choices = every_choice(situation.position)
        finishes = {each: self.finish(situation.after(each), share=1 / len(choices)) for each in choices}
        # Where nothing is proved, one of those searches may beat the one from here. The hint must then follow it.
        best = max(finishes, key=lambda each: finishes[each].health, default=None)
        if best and finishes[best].health > self.finish(situation).health:
            self._remember(situation, best_of(situation, [(_step_for(best, situation), *finishes[best].steps)]))
        return Hint.in_order(self.best_targets(situation), {each: _worth_of(finishes[each]) for each in choices})

    def best_score(self) -> float:
        return self.chance(at_the_entrance(self.tower))

    def can_be_won(self, is_quick: bool = False) -> bool:
        if (verdict := self.can_win(at_the_entrance(self.tower), QUICK if is_quick else self.effort)) is None:
            raise NotSure
        return verdict

    def by_health(self, situation: Situation) -> ByHealth | None:
        """It takes several searches, so only a small tower has it in play."""
        is_wanted = self.best and self._is_small and not forced_choices(situation.position)
        return self.proved_by_health(situation) if is_wanted else None

    def proved_by_health(self, situation: Situation) -> ByHealth | None:
        """None if the least health that wins could not be proved."""
        if not (self.finish(situation).is_proved and (least := self.least_health(situation)).is_proved):
            return None
        most = max(MAX_NUMBER, situation.position.hero.health + 1)
        return ByHealth((least.health,), (1.0,), most) if least.health else ByHealth((), (), most)

    def least_health(self, situation: Situation) -> LeastHealth:
        """It takes several searches, so they are quick ones unless there is hope of a proof."""
        finish = self.finish(situation)
        return least_health(situation, finish, self.effort if finish.is_proved else QUICK)

    def best_targets(self, situation: Situation) -> list[Choice]:
        """They are all on the hero's floor. For what lies on another, the target is the stairs toward it."""
        here = situation.position
        situation, steps = self._aim(situation)
        if not steps and (loot := in_reach(here, Loot)):
            return list(map(Choice, loot))
        if not (way := way_for(situation, steps[0]) if steps else _way_to_loot(situation)):
            return []
        target = cells_on_the_floor(here, way.route)[-1]
        return [Choice(target, here.holds(target, Gate) and steps[0].by_bomb)]

    def _aim(self, situation: Situation) -> tuple[Situation, tuple[Step, ...]]:
        """Returns the steps to take now, which are none if there is loot to pick up first, or if nothing helps.

        Once no way to the top is known, the aim is to get one floor higher. The situation is then in a tower that ends
        there.
        """
        finish = self.finish(situation)
        last = Step(self.tower.floors, Stairs.symbol)
        if finish.health == situation.position.hero.health and way_for(situation, last):
            return situation, (last,)
        if _way_to_loot(situation):
            return situation, ()
        highest = max(situation.level, len(situation.floors_left))
        if finish.health or highest == self.tower.floors:
            return situation, finish.steps if finish.health else ()
        if not self._lower or self._lower.tower.floors != highest:
            self._lower = _Climber(self.tower._replace(floors=highest, route=""))
        lower = self._lower.tower
        position = situation.position._replace(two_way_stairs=lower.two_way_stairs(situation.level))
        return self._lower._aim(situation._replace(tower=lower, position=position))

    def plan(self, situation: Situation, goal: str) -> Plan:
        """A plan goes on until it gains something, as a player who pays for a corridor does."""
        situation, steps = self._aim(situation)
        if not steps:
            letters = Playthrough(situation).letters
            return Plan(Aim.COLLECT, letters) if letters else restart_plan()
        plan = Plan(Aim.BET, "")
        for taken in map(Playthrough(situation, collects=False).take, steps):
            assert taken, "the route was played through before"
            tile, effect = taken.tile, taken.effect
            is_a_prize = isinstance(tile, Relic | Shop) or tile.is_banner or (tile.gain.gold and not effect.bombs_spent)
            plan = plan._replace(
                letters=plan.letters + taken.letters,
                price=together(plan.price, effect.keys_spent),
                health=plan.health + effect.health_lost,
                bombs=plan.bombs + effect.bombs_spent,
                gold=effect.gold_spent,
                loot=(tile, *taken.loot) if is_a_prize else taken.loot,
            )
            if isinstance(tile, Stairs):
                return plan._replace(aim=Aim.LEAVE, loot=())
            if plan.loot:
                break
        return plan


class _Climber(HealthSolver):
    """For a tower that is cut short. Nobody asks for its par."""

    best = Finish()


def _step_for(choice: Choice, situation: Situation) -> Step:
    tile = situation.position.at(choice.cell)
    return Step(situation.level, tile.symbol, choice.cell if isinstance(tile, Gate) else None, choice.by_bomb)


def _way_to_loot(situation: Situation) -> Way | None:
    return next((way for way in ways(situation) if way.floor.holds(way.cell, Loot)), None)


def _worth_of(finish: Finish) -> Worth:
    return Worth(float(finish.health > 0), finish.health, finish.is_proved)


def _what_matters(situation: Situation) -> object:
    """Two situations that agree in this have the same best finish, since walking is free."""
    tower, level, position, _floors_left, keys_to_draw = situation
    levels = tower.joined_levels(level)
    return levels[0], tuple(situation.floor(each).rows for each in levels), position.keys, position.hero, keys_to_draw
