"""The worst mistakes of a review, each with why it was one: its cost in health, and what best play does instead.

The better line is played with the run's own keys. The solver is still shown only the situations that come of them.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from mota.coach.advice import CHOSEN
from mota.coach.judge import review
from mota.coach.ledgers import Bookkeeper, Ledger, is_a_prize, with_waste
from mota.coach.playthrough import Playthrough
from mota.coach.review import Goal, Judgement, Review
from mota.coach.solver import Solver
from mota.engine.legend import RANDOM_KEY
from mota.engine.numbers import LEAST_HEALTH
from mota.engine.position import Cell
from mota.engine.routes import Choice, ahead, in_reach, past, way_to, within_reach
from mota.engine.rules import State, step
from mota.engine.tiles import Door, Effect, Gate, Loot, Monster, Outcome, Stairs, Tile
from mota.engine.walks import Way
from mota.formats.runs import Run
from mota.progress import as_part, standing_at
from mota.solver.budget import TooBig

WORST_KEPT = 10
MOST_FLOORS_COMPARED = 20
_JUDGED_AT = 0.6  # of the time
_WEIGHED_AT = 0.85
_SLIGHT = 0.01  # a smaller fall in the chance matters less than any loss of final health
_MOST_OVERSHOOT = 0.25  # the odds fall with health in jumps, and may pass those of the mistake by this share of it


class Step(NamedTuple):
    """One choice of best play, and what it then picks up. Only a first step can be loot itself."""

    level: int
    choice: Choice
    tile: Tile
    effect: Effect
    found: tuple[Tile, ...] = ()
    found_at: tuple[Cell, ...] = ()  # where those on its own floor lay


class Reordering(NamedTuple):
    """Best play makes the same choice too, but later."""

    step: int  # where it comes in the line of best play, counted from 0
    health_saved: int | None  # by the end of that step. None if the steps cannot be paid for in the other order


class HealthCost(NamedTuple):
    amount: int
    was_paid: bool = True  # false if it is only the loss of health that would have lowered the odds as much


class Comparison(NamedTuple):
    own: Ledger  # the player's choice, and then best play, or the player's own later choices where those did better
    best: Ledger

    @property
    def apart(self) -> tuple[list[Tile], list[Tile]]:
        """What only the one line, and only the other, takes or bombs on the floor of the mistake."""
        own, best = (Counter(each.floors[0].prizes + each.floors[0].bombed) for each in self)
        return list((own - best).elements()), list((best - own).elements())


class Mistake(NamedTuple):
    """The worst of the times that one wrong choice was made."""

    state: State  # just before it
    choices: tuple[Choice, ...]  # several for the gates of a corridor, and none for the move R
    better: Choice | None  # None is the move R
    before: float
    after: float
    loss: float  # in chance, or in moves if they are the goal
    health_lost: int = 0  # from the best finish, or in a quest from the demo's on the same keys
    best_health: int = 0  # that finish, before it
    is_proved: bool = True  # if not, a better finish after it may only not have been found
    best_after: int = 0  # see Judgement
    times: int = 1
    total_loss: float = 0.0
    total_health_lost: int = 0
    # The rest is there once it has been explained.
    health_cost: HealthCost | None = None
    line: tuple[Step, ...] = ()  # best play from there to the next stairs with no way back, with the keys as they fell
    reordering: Reordering | None = None
    comparison: Comparison | None = None  # for a relic, a lasting gain, a bomb, or a way that wasted health

    @property
    def is_about_health(self) -> bool:
        """And not about the odds."""
        return self.health_lost > 0 and self.total_loss < _SLIGHT

    @property
    def taken(self) -> Choice | None:
        return self.choices[0] if self.choices else None

    @property
    def steps_here(self) -> dict[int, Step]:
        """Those of the line that are on the floor of the mistake, by their place in the line."""
        return {at: each for at, each in enumerate(self.line) if each.level == self.state.level}


def explained_review(
    run: Run, solver: Solver, goal: Goal, may_look_ahead: bool = True, most: int | None = WORST_KEPT
) -> tuple[Review, list[Mistake]]:
    """Mistakes that are judged by moves get no explanation. To look ahead shows the keys of the floors above."""
    is_for_a_hero = goal == "either" and run.tower.is_quest
    looks_ahead = is_for_a_hero and may_look_ahead
    books = Bookkeeper(solver)
    with as_part(0, _JUDGED_AT):
        judged = review(run, solver, goal)
    if looks_ahead and judged.last.finished and judged.best_health is None:
        with as_part(_JUDGED_AT, _WEIGHED_AT):
            judged = with_waste(judged, solver, books)
    mistakes = worst_mistakes(judged, joins_corridors=is_for_a_hero, most=most)
    for at, mistake in enumerate(mistakes if goal != "moves" else ()):
        with as_part(_WEIGHED_AT, 1), standing_at(at, of=len(mistakes)), suppress(TooBig):
            mistakes[at] = mistake = _explained(mistake, solver)
            if looks_ahead:
                mistakes[at] = mistake._replace(comparison=_comparison(mistake, run, books))
    return judged, mistakes


def worst_mistakes(judged: Review, joins_corridors: bool = False, most: int | None = WORST_KEPT) -> list[Mistake]:
    """The same one on the same map counts as one. So do the gates of a corridor, where they can be one action."""
    in_order: list[Mistake] = []
    for mistake in (_mistake_in(each, judged.goal) for each in judged.judgements if each.is_a_mistake):
        if joins_corridors and in_order and _goes_on_from(in_order[-1], mistake):
            mistake = _joined(in_order.pop(), mistake)
        in_order.append(mistake)
    alike: defaultdict[object, list[Mistake]] = defaultdict(list)
    for mistake in in_order:
        floor_map = mistake.state.tower.map_at(mistake.state.level)
        alike[floor_map, mistake.taken, mistake.better and mistake.better.cell].append(mistake)
    return sorted(map(_worst_of, alike.values()), key=_gravity, reverse=True)[:most]


def _gravity(mistake: Mistake) -> tuple[float, int, float]:
    return max(mistake.total_loss, _SLIGHT), mistake.health_lost, mistake.total_loss


def _mistake_in(judgement: Judgement, goal: Goal) -> Mistake:
    choices = (judgement.choice,) if judgement.choice else ()
    loss = judgement.extra_moves if goal == "moves" else judgement.loss
    before, after = judgement.before or 0.0, judgement.after or 0.0
    if judgement.health_lost and not after:  # the search was cut short, so the game is not known to be lost
        before = after = 1.0
    mistake = Mistake(judgement.state, choices, judgement.better, before, after, loss, judgement.health_lost)
    return mistake._replace(
        best_health=judgement.best_before, best_after=judgement.best_after, is_proved=judgement.is_proved
    )


def _worst_of(alike: list[Mistake]) -> Mistake:
    worst = max(alike, key=lambda each: (each.loss, each.health_lost))
    loss, health_lost = sum(each.loss for each in alike), sum(each.health_lost for each in alike)
    return worst._replace(times=len(alike), total_loss=loss, total_health_lost=health_lost)


def _goes_on_from(first: Mistake, second: Mistake) -> bool:
    """Whether the second pays for a gate that the first has laid open, with nothing done in between."""
    position = first.state.position
    if not second.taken or first.state.level != second.state.level or second.taken.cell in within_reach(position):
        return False
    choices = *first.choices, second.taken
    if not all(position.holds(cell, (Door, Monster)) and not by_bomb for cell, by_bomb in choices):
        return False
    return past(position, (choice.cell for choice in first.choices)).rows == second.state.position.rows


def _joined(first: Mistake, second: Mistake) -> Mistake:
    if first.best_after and not second.best_after:  # the demo loses after both, so only the odds can weigh them
        first = first._replace(health_lost=0, best_health=0)
    return first._replace(
        choices=first.choices + second.choices,
        after=second.after,
        is_proved=second.is_proved,
        loss=first.loss + second.loss,
        health_lost=first.health_lost + second.health_lost if second.after else 0,
        best_health=first.best_health or second.best_health,
        best_after=second.best_after,
    )


def _explained(mistake: Mistake, solver: Solver) -> Mistake:
    with suppress(TooBig):
        mistake = (_with_the_best_route if solver.best else _with_the_best_odds)(mistake, solver)
        if mistake.taken and mistake.is_proved:
            saved = mistake.health_lost or (mistake.reordering.health_saved if mistake.reordering else None)
            return mistake._replace(health_cost=HealthCost(saved) if saved else _health_cost(mistake, solver))
    return mistake


def _comparison(mistake: Mistake, run: Run, books: Bookkeeper) -> Comparison | None:
    """In a castle, where the hero comes and goes, an account for each floor would explain nothing."""
    state, tower = mistake.state, run.tower
    is_in_view = tower.floors - state.level < MOST_FLOORS_COMPARED and len(tower.joined_levels(state.level)) == 1
    if not (mistake.taken and is_in_view):
        return None
    own_moves = run.letters[state.moves : mistake.best_after] or _own_moves(mistake, run)
    both = Comparison(books.ledger(state, own_moves), books.ledger(state))
    is_a_wasteful_way = mistake.health_lost and mistake.best_after and not mistake.reordering
    return both if is_a_wasteful_way or any(both.apart) else None


def _own_moves(mistake: Mistake, run: Run) -> str:
    """Those of the mistake. If the player then pressed on that way to a relic or the like, they go as far as that."""
    first = state = mistake.state
    open_before = within_reach(first.position)
    choices_left = len(mistake.choices)
    own = ""
    for letter in run.letters[first.moves :]:
        cell = ahead(state.position.player, letter)
        before, (state, event) = state, step(state, letter)
        is_a_choice = event.outcome in CHOSEN
        if not choices_left and is_a_choice and (cell in open_before or state.level != first.level):
            break
        choices_left -= is_a_choice and choices_left > 0
        is_a_find = event.outcome in (Outcome.FOUND_ITEM, Outcome.TOOK_RELIC) and is_a_prize(before.position.at(cell))
        if not choices_left and (is_a_find or not own):
            own = run.letters[first.moves : state.moves]
            if is_a_find or state.level != first.level:
                break
    return own


def _with_the_best_odds(mistake: Mistake, solver: Solver) -> Mistake:
    line, states = _best_line(mistake.state, solver)
    mistake = mistake._replace(line=line)
    return mistake._replace(reordering=_reordering(mistake, states)) if mistake.taken else mistake


def _with_the_best_route(mistake: Mistake, solver: Solver) -> Mistake:
    """Without luck the line is the solver's own route, which may lead over several floors."""
    situation = mistake.state.situation
    steps = solver.finish(situation).steps
    stairs = next((count for count, each in enumerate(steps, 1) if each.symbol == Stairs.symbol), 0)
    route = Playthrough(situation, steps[:stairs])
    line = [step_along(each.way, each.step.by_bomb, each.found) for each in route.taken]
    first = [step_along(way, False, route.first_found) for way in route.first_found[:1]]
    mistake = mistake._replace(line=(*first, *line))
    chosen = [(mistake.state.level, choice) for choice in mistake.choices]
    places = [at for at, each in enumerate(line) if (each.level, each.choice) in chosen and isinstance(each.tile, Gate)]
    if not chosen or len(places) < len(chosen):
        return mistake
    # It tries the same steps with the player's choice moved to the front.
    later = places[-1]
    front = Playthrough(situation, [steps[at] for at in places], collects=False)
    other = Playthrough(front.last, [steps[at] for at in range(later) if at not in places])
    if len(front.taken) + len(other.taken) <= later:
        return mistake._replace(reordering=Reordering(len(first) + later, None))
    saved = route.taken[later].after.position.hero.health - other.last.position.hero.health
    return mistake._replace(reordering=Reordering(len(first) + later, saved) if saved > 0 else None)


def step_along(way: Way, by_bomb: bool, found: Sequence[Way]) -> Step:
    effect = way.floor.lit(by_bomb).effect(way.cell)
    cells = tuple(each.cell for each in found if each.level == way.level)
    return Step(way.level, Choice(way.cell, by_bomb), way.tile, effect, tuple(each.tile for each in found), cells)


def _after(state: State, choice: Choice) -> State | None:
    """The state after that choice. None if it is out of reach, or cannot be paid for."""
    way = way_to(state.position, [choice])
    if state.finished or not (way and state.position.lit(choice.by_bomb).effect(choice.cell).enters):
        return None
    for move in way[1]:
        state, _ = step(state, move)
    return state


def _collecting(state: State) -> tuple[State, tuple[Cell, ...]]:
    """The state once all the loot within reach is picked up, and where that lay."""
    loot = tuple(in_reach(state.position, Loot))
    for cell in loot:
        if state.position.holds(cell, Loot):
            state = _after(state, Choice(cell)) or state
    return state, loot


def _best_line(state: State, solver: Solver) -> tuple[tuple[Step, ...], list[State]]:
    """The steps of best play, and the state after each. They end at the stairs, or where the keys leave no chance."""
    steps = []
    states = []
    while not state.finished and solver.chance(state.situation):
        position = state.position
        if not (way := way_to(position, solver.best_targets(state.situation))):
            break
        choice = way[0]
        made = Step(state.level, choice, position.at(choice.cell), position.lit(choice.by_bomb).effect(choice.cell))
        if isinstance(made.tile, Stairs):
            steps.append(made)
            break
        if isinstance(made.tile, Gate):
            state = _after(state, choice) or state
        state, loot = _collecting(state)
        steps.append(made._replace(found=tuple(map(position.at, loot)), found_at=loot))
        states.append(state)
    return tuple(steps), states


def _health_cost(mistake: Mistake, solver: Solver) -> HealthCost | None:
    """The least loss of health that would have lowered the odds as far. None if no loss does about the same."""
    position = mistake.state.position
    if not (odds := solver.by_health(mistake.state.situation)):
        return None
    health = odds.most_for(mistake.after)
    overshoot = mistake.after - odds.chance_with(health)
    if not LEAST_HEALTH <= health < position.hero.health or overshoot > _MOST_OVERSHOOT * mistake.loss:
        return None
    return HealthCost(position.hero.health - health, was_paid=False)


def _reordering(mistake: Mistake, states: Sequence[State]) -> Reordering | None:
    """It tries the same steps with the player's choice moved to the front."""
    choices = [each.choice for each in mistake.line[: len(states)]]
    if not set(mistake.choices) <= set(choices):
        return None
    later = max(map(choices.index, mistake.choices))
    state = mistake.state
    for choice in dict.fromkeys([*mistake.choices, *choices[:later]]):
        if mistake.state.position.holds(choice.cell, Gate):
            if not (paid := _after(state, choice)):
                return Reordering(later, None)
            state, _found = _collecting(paid)
    saved = states[later].position.hero.health - state.position.hero.health
    return Reordering(later, saved) if saved > 0 or (not saved and keys_seen(mistake.line[:later])) else None


def keys_seen(steps: Sequence[Step]) -> int:
    """How many random keys those steps pick up."""
    return sum(tile == RANDOM_KEY for each in steps for tile in each.found)
