"""Whether a tower without luck can still be won."""

import random
from collections import Counter
from itertools import count

import pytest

from mota.coach.outlook import THOROUGH, Outlook, Verdict
from mota.coach.solvers import solver_for
from mota.engine.situation import at_the_entrance
from mota.engine.walks import ways
from mota.formats.runs import Run
from mota.formats.towers import parse_tower
from mota.play import history
from mota.play.session import Session
from mota.progress import watched_by
from tests.support.brute_force import BruteForce
from tests.support.castles import castle, random_small_castle
from tests.support.fixtures import vectors

SIX_FLOORS = parse_tower(vectors("large-towers.jsonl")[-1]["tower"])


def test_the_verdict_agrees_with_a_search_of_every_move_through_choices_undos_and_redos():
    seen = Counter()
    for seed in range(300):
        dice, search = random.Random(seed), BruteForce(for_health=True)
        tower = random_small_castle(seed)
        # With no health to spare, a choice can lose the game.
        if least := solver_for(tower).least_health(at_the_entrance(tower)).health:
            tower = tower._replace(hero=tower.hero._replace(health=least))
        session, outlook = Session(Run(tower, 1)), Outlook()
        for _ in range(12):
            payable = [way for way in ways(session.state.situation) if way.floor.effect(way.cell).enters]
            if session.state.finished or not payable:
                break
            if dice.random() < 0.3:
                dice.choice([history.undo, history.redo])(session)
            else:
                list(map(session.move, dice.choice(payable).route))
            assert session.state == session.run.last_state()
            if session.state.finished or dice.random() < 0.3:
                continue
            verdict = outlook.settle(session.trail, session.solver)
            stops = history.stops(session)[: outlook.now + 1]
            winnable = [at for at, stop in enumerate(stops) if search.chance(stop.state)]
            assert outlook.last_winnable == max(winnable, default=None), seed
            assert verdict is (Verdict.YES if outlook.now in winnable else Verdict.NO), seed
            seen[verdict, bool(winnable)] += 1
    assert (len(seen), min(seen.values()) > 10) == (3, True), seen


def test_not_sure_is_asked_about_once_more_and_a_later_yes_settles_it():
    session, outlook = Session(Run(castle("111P@"), 1, "A")), Outlook()
    outlook.follow(session.trail)
    outlook.hear(outlook.quick_query(), None)
    outlook.hear(outlook.quick_query(), True)
    assert (outlook.verdict, outlook.last_winnable, outlook.quick_query()) == (Verdict.NOT_SURE, 0, None)
    assert outlook.thorough_query().effort == THOROUGH
    outlook.hear(outlook.thorough_query(), None)
    assert (outlook.verdict, outlook.thorough_query()) == (Verdict.NOT_SURE, None)
    session.move("A")
    outlook.follow(session.trail)
    outlook.hear(outlook.quick_query(), True)
    history.undo(session)
    outlook.follow(session.trail)
    assert (outlook.verdict, outlook.quick_query()) == (Verdict.YES, None)


def test_the_last_known_route_is_tried_first_and_par_is_not_waited_for(monkeypatch):
    session = Session(Run(SIX_FLOORS, 1))
    assert session.solver.can_win(session.state.situation, 0.05)
    way = next(way for way in ways(session.state.situation) if way.floor.effect(way.cell).health_lost)
    list(map(session.move, way.route))
    monkeypatch.setattr("mota.solver.finish.search.Search", None)
    assert session.solver.can_win(session.state.situation, 0.05)


def test_too_little_effort_gives_no_verdict():
    assert solver_for(SIX_FLOORS).can_win(at_the_entrance(SIX_FLOORS), 1e-6) is None


def test_a_search_for_par_that_is_often_cancelled_comes_to_the_same_finish(monkeypatch):
    monkeypatch.setattr("mota.solver.finish.search._USUAL_WORK", 3_000_000)
    solver = solver_for(SIX_FLOORS)
    reports = count(1)

    def cancel_at_times(share):
        if next(reports) % 150 == 0:
            raise InterruptedError

    for tries in count():
        try:
            with watched_by(cancel_at_times):
                best = solver.best
            break
        except InterruptedError:
            assert tries < 50
    assert (tries > 0, best) == (True, solver_for(SIX_FLOORS).best)


@pytest.mark.parametrize("answer", [False, None])
def test_what_was_heard_of_an_undone_choice_does_not_hold_for_the_one_in_its_place(answer):
    outlook = Outlook()
    outlook.follow(Session(Run(castle("1P1@"), 1, "A")).trail)
    outlook.hear(outlook.quick_query(), answer)
    outlook.follow(Session(Run(castle("1P1@"), 1, "D")).trail)
    assert (outlook.verdict, outlook.quick_query().moment) == (None, 1)
