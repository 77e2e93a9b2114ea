"""Why a mistake was one: what it cost in health, what best play does instead, and whether only the order was wrong.

The better line is played with the run's own keys. The solver is still shown only the positions that come of them.
"""

from collections.abc import Sequence
from contextlib import suppress

from mota.coach.findings import Goal, HealthCost, Mistake, Reordering, Review, Step
from mota.coach.review import review
from mota.coach.solver import Solver
from mota.engine.legend import RANDOM_KEY
from mota.engine.numbers import LEAST_HEALTH
from mota.engine.position import Cell
from mota.engine.routes import Choice, in_reach, way_to
from mota.engine.rules import State, step
from mota.engine.tiles import Gate, Loot, Stairs
from mota.formats.runs import Run
from mota.progress import as_part
from mota.solver.budget import TooBig

_SHARE_FOR_JUDGING = 0.8
_MOST_OVERSHOOT = 0.25  # the odds fall with health in jumps, and may pass those of the mistake by this share of it


def explained_review(run: Run, solver: Solver, goal: Goal) -> Review:
    """Mistakes that are judged by moves get no explanation."""
    with as_part(0, _SHARE_FOR_JUDGING):
        judged = review(run, solver, goal)
    if goal == "moves":
        return judged
    with as_part(_SHARE_FOR_JUDGING, 1):
        return judged._replace(mistakes=[_explained(mistake, solver) for mistake in judged.mistakes])


def _explained(mistake: Mistake, solver: Solver) -> Mistake:
    with suppress(TooBig):
        line, states = _best_line(mistake.state, solver)
        mistake = mistake._replace(line=line)
        if mistake.taken:
            reordering = _reordering(mistake, states)
            saved = mistake.health_lost or (reordering.health_saved if reordering else None)
            health_cost = HealthCost(saved) if saved else _health_cost(mistake, solver)
            return mistake._replace(health_cost=health_cost, reordering=reordering)
    return mistake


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
    while not state.finished and solver.chance(state.level, state.position):
        position = state.position
        if not (way := way_to(position, solver.best_targets(state.level, position))):
            break
        choice = way[0]
        made = Step(choice, position.at(choice.cell), position.lit(choice.by_bomb).effect(choice.cell))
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
    if not (odds := solver.by_health(mistake.state.level, position)):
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
