"""Where a won quest lost the health that the demo would have kept. The odds alone say nothing once a win is sure.

Before each choice, the best known finish is the demo's from there on the same keys, or that of a later moment if it is
higher. So a choice is never blamed for a cost that the player's own later choices made good, and the losses add up to
all that lies between the best of those finishes and the player's own.
"""

from contextlib import suppress
from dataclasses import replace

from mota.coach.ledgers import Bookkeeper
from mota.coach.review import Cause, Judgement, Review
from mota.coach.solver import Solver
from mota.engine.routes import way_to
from mota.progress import standing_at
from mota.solver.budget import TooBig

MOST_FLOORS_PLAYED = 1_000  # a generated quest takes about 200. In a far taller one, the lower floors are not judged


def with_waste(judged: Review, solver: Solver, books: Bookkeeper) -> Review:
    stays = [replace(stay, judgements=list(stay.judgements)) for stay in judged.stays]
    choices = [
        (stay.judgements, at, each)
        for stay in stays
        for at, each in enumerate(stay.judgements)
        if each.cause is Cause.CHOICE and each.before
    ]
    best = judged.last.final_health
    best_after = judged.last.moves
    with suppress(TooBig):
        for done, (judgements, at, choice) in enumerate(reversed(choices)):
            if books.floors_played > MOST_FLOORS_PLAYED:
                break
            with standing_at(done, of=len(choices)):
                finish = books.ledger(choice.state).final_health
                judgements[at] = choice._replace(best_after=best_after)
                if finish > best:
                    judgements[at] = _blamed(judgements[at], solver, finish, best)
                    best, best_after = finish, choice.state.moves
    return replace(judged, stays=stays)


def _blamed(choice: Judgement, solver: Solver, before: int, after: int) -> Judgement:
    way = way_to(choice.state.position, solver.best_targets(choice.state.situation))
    assert way, "the demo won from there"
    return choice._replace(is_a_mistake=True, better=way[0], best_before=before, health_lost=before - after)
