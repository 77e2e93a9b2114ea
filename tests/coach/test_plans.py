"""What the demo says that it will do, and how far ahead it works."""

import numpy as np
import pytest

from mota.coach.advice import Question, advise, new_trail
from mota.coach.autopilot import MOVES_AHEAD, certain_way_up, demo_script
from mota.coach.judge import review
from mota.coach.key_solver import KeySolver
from mota.coach.mistakes import worst_mistakes
from mota.coach.review import Cause
from mota.coach.solvers import solver_for
from mota.engine.rules import start
from mota.engine.situation import at_the_entrance
from mota.formats.runs import Run
from mota.formats.towers import classic_tower, parse_tower
from mota.play.lessons import lessons
from mota.play.scorecard import floor_row
from mota.play.session import Session
from mota.progress import watched_by
from mota.solver.budget import Budget
from mota.solver.moves.plans import Aim
from mota.solver.quest.chances import Payments, Table, best_of
from mota.solver.quest.odds import QuestOdds
from tests.support.fixtures import FORK, HALLWAY, HOPELESS, quest, rich_quest, tower


@pytest.mark.parametrize(
    ("maps", "powers", "letters", "plan"),
    [
        (["!P @?"], {}, "", (Aim.LEAVE, "DD", (0, 0, 0), 0, 0, "")),
        (["!P @"], {}, "", (Aim.COLLECT, "A", (0, 0, 0), 0, 0, "")),  # without luck, the health is the score
        (["rP @"], {}, "", (Aim.LEAVE, "DD", (0, 0, 0), 0, 0, "")),
        (["!P1@"], {}, "", (Aim.COLLECT, "A", (0, 0, 0), 0, 0, "")),
        (["P12@"], {}, "", (Aim.LEAVE, "DDD", (0, 0, 0), 11, 0, "")),
        (["PrR3@"], {"bombs": 1}, "D", (Aim.LEAVE, "DBDD", (1, 0, 0), 0, 1, "")),
        (["!)1RrP3@", "P2@"], {"bombs": 1, "health": 4}, "A", (Aim.BET, "AA", (1, 0, 0), 3, 0, ")!")),
        (["z1P@", "P222@"], {"health": 22}, "", (Aim.BET, "AA", (0, 0, 0), 3, 0, "z")),
        (["CP11@"], {}, "", (Aim.BET, "A", (0, 0, 0), 4, 0, "C")),
        (["1P3@"], {}, "", (Aim.RESTART, "R", (0, 0, 0), 0, 0, "")),
    ],
)
def test_a_plan_has_its_price_and_its_prize(maps, powers, letters, plan):
    state = Run(rich_quest(*maps, **powers), 1, letters).last_state()
    made = solver_for(state.tower).plan(state.situation, "odds")
    prize = "".join(tile.symbol for tile in made.loot)
    assert (made.aim, made.letters, made.price, made.health, made.bombs, prize) == plan


def test_a_script_ends_at_a_floor_that_is_not_solved_or_after_enough_moves():
    two_maps = parse_tower(HALLWAY + "---\n" + FORK)
    assert demo_script(start(two_maps, 1), solver_for(two_maps), "moves").end.level == 2
    tall = tower("P @", floors=1000)
    assert demo_script(start(tall, 1), solver_for(tall), "moves").end.moves == MOVES_AHEAD


def test_the_certain_way_up_ends_on_the_stairs():
    fork = parse_tower(FORK)
    assert certain_way_up(start(fork, 1), solver_for(fork)) == "D" * 7


@pytest.mark.parametrize(
    ("text", "score"), [(f"floors = 3\n{HALLWAY}---\n{FORK}", 2 + 7 + 2), (f"{HALLWAY}---\n{HOPELESS}", None)]
)
def test_par_adds_up_the_floors(text, score):
    assert solver_for(parse_tower(text)).best_score() == score


def test_a_floors_row_and_its_mistake_by_moves():
    fork = parse_tower(FORK)
    solver = solver_for(fork)
    result = review(Run(fork, 1, "DDASR" + "D" * 7), solver, "moves")
    assert floor_row(result.floors[0])[:4] == ["1", "2", "12", "7"]
    assert (worst_mistakes(result)[0].taken.cell, worst_mistakes(result)[0].better.cell) == ((2, 2), (1, 4))
    made = [
        sum(
            each.cause is Cause.CHOICE and bool(each.before)
            for each in review(Run(fork, 1, letters), solver).judgements
        )
        for letters in ("DD", "DDD", "DDASR")
    ]
    assert made == [0, 1, 1]


def test_only_the_lesson_on_restarting_is_judged_by_its_moves():
    assert [lesson.id for lesson in lessons() if lesson.goal == "moves"] == ["lesson restart"]


@pytest.mark.parametrize("the_tower", [parse_tower(FORK), rich_quest("zP?R@", "P1@")], ids=["keys", "quest"])
def test_advice_can_be_cancelled_through_its_progress(the_tower):
    class Cancelled(Exception):
        pass

    def cancel(share):
        raise Cancelled

    with pytest.raises(Cancelled), watched_by(cancel):
        advise(solver_for(the_tower), Question(new_trail(start(the_tower, 1)), wants_hint=True))


def test_par_on_the_classic_tower_leaves_out_the_last_floor(monkeypatch):
    monkeypatch.setattr(KeySolver, "par", lambda solver, level: 1.0)
    assert solver_for(classic_tower()).best_score() == 99


def test_a_quests_progress_only_rises_through_its_floors():
    shares = []
    climb = rich_quest("P)1@", "P[1R@", "P?2G@")
    with watched_by(shares.append):
        QuestOdds(climb).chance(at_the_entrance(climb))
    on_the_floors_above = shares[: shares.index(max(shares))]
    assert on_the_floors_above == sorted(on_the_floors_above)
    assert 4 / 6 < max(shares) < 1  # four builds reach the top floor, and two the second


def test_a_table_is_charged_for_every_entry_that_it_keeps():
    after = Table(np.arange(1, 101), np.linspace(0, 1, 101).reshape(1, 1, -1))
    nothing = np.zeros((1, 40, 5), np.int64)
    with Budget() as budget:
        table = best_of([Payments(after, nothing, nothing)], 40, 5, 100)
    assert 3 * 5 * 100 * 40 < budget.spent + budget.held < 4 * table.chances.size


@pytest.mark.parametrize(("letters", "choice"), [("AA", 1 / 9 - 1), ("ADS", 1 / 9 - 5 / 9)], ids=["in a row", "apart"])
def test_only_the_gates_of_a_corridor_are_one_choice(letters, choice):
    session = Session(Run(quest(("22P?G@", "##2###"), "P?G@", health=28), 1, letters))
    assert advise(session.solver, Question(session.trail)).choice == pytest.approx(choice)
