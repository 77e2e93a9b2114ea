"""Searches in a tower without luck, whose results are checked by the rules."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import count
from typing import TYPE_CHECKING, NamedTuple

from mota.coach.playthrough import Playthrough
from mota.engine.numbers import LEAST_HEALTH
from mota.engine.quest import MAX_NUMBER
from mota.engine.situation import Situation
from mota.progress import report_progress, standing_at
from mota.solver.steps import Finish, Step

if TYPE_CHECKING:
    from mota.solver.finish.search import Search

QUICK = 1 / 20  # of the usual effort


def searched(
    situation: Situation, effort: float, routes: Iterable[Iterable[Step]] = (), until_a_win: bool = False
) -> Finish:
    """The search starts from the best of `routes`, which need not work."""
    known = next(_wins(situation, routes), Finish()) if until_a_win else best_of(situation, routes)
    if until_a_win and known.health:
        return known
    search = new_search(situation, known)
    carry_on(search, effort, until_a_win)
    return checked(situation, search.finish())


def new_search(situation: Situation, known: Finish) -> "Search":
    from mota.solver.finish.search import Search  # NumPy is slow to load

    return Search(situation, known)


def carry_on(search: "Search", effort: float, until_a_win: bool = False) -> None:
    """If this is cancelled, it can be called again, and comes to the same result."""
    # A greater effort first does all that the usual one does, so it never finds less.
    for limit in min(effort, 1), effort:
        for _ in search.layers(int(limit * search.usual_work)):
            report_progress(search.effort / effort)
            if search.health and until_a_win:
                return


def best_of(situation: Situation, routes: Iterable[Iterable[Step]]) -> Finish:
    return max(_wins(situation, routes), default=Finish(), key=lambda each: each.health)


def _wins(situation: Situation, routes: Iterable[Iterable[Step]]) -> Iterator[Finish]:
    tries = (Playthrough(situation, steps) for steps in routes if steps)
    return (Finish(each.health, each.steps) for each in tries if each.health)


@lru_cache(maxsize=1)
def played_through(situation: Situation, steps: tuple[Step, ...]) -> Playthrough:
    """The last one is kept, since a route that was just checked is usually wanted again."""
    return Playthrough(situation, steps)


def checked(situation: Situation, finish: Finish) -> Finish:
    """The search leaves needless steps out of its route at the end, so that may finish even better than it knows."""
    health = played_through(situation, finish.steps).health
    assert health == finish.health if finish.is_proved else health >= finish.health, "the solver and the rules agree"
    return finish._replace(health=health)


class LeastHealth(NamedTuple):
    health: int  # 0 if no health is known to win
    is_proved: bool  # if not, less may win too
    route: str = ""  # that wins with it


def least_health(situation: Situation, best: Finish, effort: float) -> LeastHealth:
    """The least with which the hero is known to win from there. `best` is for the hero as is."""
    hero = situation.position.hero
    most = max(MAX_NUMBER, hero.health + 1)
    too_little = LEAST_HEALTH - 1 if best.health else hero.health
    enough = most + 1
    tried = hero.health if best.health else most
    route = best.steps
    letters = ""
    is_proved = best.is_proved or best.health > 0
    for tries in count():
        there = situation.at(situation.position._replace(hero=hero._replace(health=tried)))
        with standing_at(0):
            finish = searched(there, effort, [route], until_a_win=True)
        if finish.health:
            route = finish.steps
            played = played_through(there, route)
            letters = played.letters
            to_spare = min(each.health_left for each in played.taken) - LEAST_HEALTH
            enough = max(LEAST_HEALTH, tried - to_spare)
        else:
            too_little = tried
            is_proved = finish.is_proved  # of the most that was too little, which settles all below it
        if enough - too_little <= 1:
            break
        # What one route needs is often the least. Halving in between keeps the tries few if it is not.
        tried = (too_little + enough) // 2 if tries % 2 else enough - 1
    return LeastHealth(enough if enough <= most else 0, is_proved or enough == LEAST_HEALTH, letters)
