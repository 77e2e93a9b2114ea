import pytest
from hypothesis import given
from hypothesis import strategies as st

from mota.coach.advice import Question, advise
from mota.coach.judge import review
from mota.coach.mistakes import worst_mistakes
from mota.coach.solver import Worth
from mota.coach.solvers import solver_for
from mota.engine.fights import Trait
from mota.engine.numbers import Stats
from mota.engine.routes import Choice
from mota.engine.rules import Status, start
from mota.engine.tiles import Monster
from mota.formats.runs import Run
from mota.formats.towers import parse_tower
from mota.play.book import entry_for, monster_book
from mota.play.session import Session
from tests.support.fixtures import demo, quest, small_quests


@given(small_quests(), st.integers(0, 9))
def test_the_demo_loses_odds_to_luck_alone(text, seed):
    tower = parse_tower(text)
    result = review(demo(tower, seed), solver_for(tower))
    assert (result.choice, worst_mistakes(result), result.accuracy in (1, None)) == (0, [], True)
    assert result.floors[0].stays[0].curve[0] + result.luck == pytest.approx(float(result.last.status is Status.WON))


@pytest.mark.parametrize(
    ("maps", "health"),
    [
        (["?2P@"], 99),  # nothing is worth a fight on the top floor
        (["?2P@", "P1@"], 96),  # nor a key that stays behind
        (["!1P@", "P2@"], 103),  # a potion that pays is
        ([("PR@", "1#1", "   ")], 93),  # of two ways, the cheaper
    ],
)
def test_a_safe_hero_squanders_nothing(maps, health):
    last = demo(quest(*maps, health=99)).last_state()
    assert (last.status, last.position.hero.health) == (Status.WON, health)


def test_with_the_top_out_of_reach_the_demo_climbs_for_height():
    run = demo(quest("P1@", "P2@", "1P3@"))
    assert (run.last_state().level, run.letters[-1]) == (3, "R")


def test_climbing_too_soon_is_a_mistake():
    tower = quest("!1P@", "P2@", health=5)
    fight, stairs = Choice((1, 2)), Choice((1, 4))
    assert solver_for(tower).hint(start(tower, 1).situation) == (
        [fight],
        {fight: Worth(1, 9), stairs: Worth(0, 0)},
    )
    result = review(Run(tower, 1, "D"), solver_for(tower))
    (mistake,) = worst_mistakes(result)
    told = mistake.taken.cell, mistake.before, mistake.after, mistake.better.cell
    assert (result.accuracy, result.choice, result.win_chance, told) == (
        0,
        -1,
        0,
        ((1, 4), 1, 0, (1, 2)),
    )


def test_advice_keeps_the_last_choice_apart_from_the_luck_since():
    session = Session(Run(quest("?RrPRgG@", health=5), 1, "AA"))
    advice = advise(session.solver, Question(session.trail))
    assert (advice.choice, advice.luck) == (pytest.approx(advice.curve[2] - advice.curve[1]), None)
    assert advice.choice < 0
    session.move("A")
    after = advise(session.solver, Question(session.trail))
    assert (after.choice, after.luck) == (advice.choice, pytest.approx(after.chance - advice.chance))


def test_the_book_lists_the_floors_monsters():
    entries = monster_book(start(quest("P1123@"), 1).position)
    assert [(each.monster.name, *each[1:5]) for each in entries] == [
        ("Slime", 2, 3, (17, 0), 1),
        ("Cave bat", 1, 8, (16, 4), 2),
        ("Golem", 1, None, (11, 40), 0),
    ]


@given(
    st.tuples(st.integers(1, 40), st.integers(0, 9), st.integers(0, 9)),
    st.frozensets(st.sampled_from(Trait)),
    st.integers(0, 20),
)
def test_the_book_gives_the_very_next_attack_that_helps(stats, traits, attack):
    monster = Monster("1", "Any", Stats(*stats), traits)
    costs = ((higher, monster.cost(higher, 4)) for higher in range(attack + 1, 60))
    assert entry_for(monster, Stats(9, attack, 4)).cheaper == next(
        (pair for pair in costs if pair[1] != monster.cost(attack, 4)), None
    )
