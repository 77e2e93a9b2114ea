"""Why a mistake was one, and the chance for every health."""

import json
import random

import pytest

from mota.coach import mistakes as explaining
from mota.coach.mistakes import HealthCost, Mistake, explained_review
from mota.coach.solvers import solver_for
from mota.design.obstacles import with_health
from mota.engine.numbers import Stats
from mota.engine.routes import Choice
from mota.engine.rules import Status, start, step
from mota.formats.runs import Run
from mota.formats.towers import parse_tower
from mota.play.mistakes import order_text, step_text, steps_told, why_a_mistake
from tests.support.brute_force import BruteForce, random_small_quest, telling_healths
from tests.support.fixtures import FORK, quest, rich_quest, write


def first_mistake(tower, letters, seed=1):
    mistakes = explained_review(Run(tower, seed, letters), solver_for(tower), "odds")[1]
    return min(mistakes, key=lambda mistake: mistake.state.moves)


def test_the_same_fight_is_cheaper_after_the_shield():
    # The bat costs 8, or 4 after the shield. Upstairs the hero needs 17 health to be sure of the door and the next bat.
    mistake = first_mistake(quest("[1P2@", "P?R2@", health=24), "D")
    assert (mistake.before, mistake.after) == (1, pytest.approx(1 / 3))
    assert mistake.health_cost == HealthCost(4)
    assert [step_text(each, 1) for each in mistake.line] == [
        "Slime: 3 health » Shield",
        "Cave bat: 4 health",
        "Climb the stairs",
    ]
    assert order_text(mistake) == (
        "Only the order was wrong. Best play takes it too, but as step 2. After the Shield it costs 4 less health."
    )


@pytest.mark.parametrize(
    ("tower", "letters", "told"),
    [
        (quest("r1PR@", "P2@", health=16), "D", "By then it has the key, which saves 12 health."),
        (quest("!1P2 1 2@", health=9), "D", "for what was more urgent."),
        (rich_quest("CP2 2@", "P1@", health=24), "D", "After the Captain it costs 4 less health."),
        (
            quest("!1P@", "P2@", health=5),
            "D",
            "You climbed too soon. You left behind what would have helped later: +15 health.",
        ),
        (
            quest("![1P@", "P22@", health=16),
            "D",
            "You left behind what would have helped later: Shield, +15 health.",
        ),
        (
            quest(("!2P#", "!#1#", "1  2", "###@"), "P2222@", health=20),
            "A",
            "Best play gets the same things by another way, with step 2.",
        ),
        (quest("1P?G@", health=15), "A", "With these keys, best play does not go that way."),
        (rich_quest("!1P1@", "P3@", "P2@", health=4, bombs=1), "BD", "Best play passes it later, without a bomb."),
    ],
)
def test_what_best_play_gains_is_told(tower, letters, told):
    assert order_text(first_mistake(tower, letters)).endswith(told)


def test_a_key_spent_on_the_wrong_door_first_is_a_matter_of_order():
    mistake = first_mistake(quest("!rRrPR@", "P2 2 2@", health=15), "ADD")
    assert order_text(mistake).endswith("In that order the same steps cost 12 less health.")


def test_waiting_to_see_a_key_is_a_matter_of_order_only_if_best_play_then_makes_the_same_choice():
    # The key behind the Slime tells which of the two bats is worth the health.
    tower = quest(("@R2P2G@", "###1###", "###?###"), health=12)
    told = {order_text(first_mistake(tower, "D", seed)).rpartition(". ")[2] for seed in range(8)}
    assert told == {
        "By then it has seen 1 more random key, and can still change its mind.",
        "With these keys, best play does not go that way.",
        "",  # a blue key leaves best play no way either
    }


@pytest.mark.parametrize(
    ("tower", "letters", "health"),
    [
        (quest("RrPR1@", force=None), "AA", 27),  # the Slime costs 3
        (quest("RrPR@", force=None), "AA", None),  # any living hero would have won
        (rich_quest("!1P@", "PR@", health=5, keyring=1), "D", 2),  # too little for the Slime before the potion
        (quest("1P?G1@", health=16), "A", 1),
        (quest("RrPR1@", force=None, health=5)._replace(hero=Stats(5, 10, 6)), "AA", 4),  # down to the last health
        (quest("RrPR?G1@", force=None, health=9), "AA", 6),
        (quest("RrP?R1@", force=None), "AA", None),  # the mistake leaves 33%, and less health either 100% or 0%
    ],
)
def test_the_health_that_a_mistake_is_like_losing(tower, letters, health):
    assert first_mistake(tower, letters).health_cost == (health and HealthCost(health, was_paid=False))


def test_losing_that_health_does_to_the_odds_what_the_mistake_did():
    checked = 0
    for seed in range(120):
        tower, dice = random_small_quest(seed), random.Random(seed)
        tower = with_health(tower, max(telling_healths(tower)) + 1)
        run = Run(tower, 1, "".join(dice.choices("WASD", k=30)))
        for mistake in explained_review(run, solver_for(tower), "odds")[1]:
            if mistake.health_cost and not mistake.health_cost.was_paid:
                position = mistake.state.position
                poorer = [position.hero.minus(Stats(mistake.health_cost.amount - spare)) for spare in (0, 1)]
                states = [mistake.state._replace(position=position._replace(hero=hero)) for hero in poorer]
                as_bad, better = map(BruteForce().chance, states)
                assert mistake.after - mistake.loss / 4 - 1e-9 <= as_bad <= mistake.after + 1e-9 < better
                checked += 1
    assert checked >= 8


def test_giving_up_and_towers_of_keys_have_a_line_but_no_cost_in_health():
    for mistake in first_mistake(quest("P1@"), "R"), first_mistake(parse_tower(FORK), "DDAS"):
        assert (mistake.health_cost, step_text(mistake.line[-1], 1)) == (None, "Climb the stairs")


def test_the_line_is_told_as_far_as_the_choice_that_came_too_early():
    mistake = first_mistake(quest("[111111P2@", "P2 2 2 2 2 2@", health=47), "D")
    assert (len(steps_told(mistake)), len(steps_told(mistake._replace(reordering=None)))) == (7, 5)


def test_the_printed_review_explains_too(mota):
    write("a.run", Run(quest("r1PR@", "P2@", health=16), 1, "DR"))
    assert "Only the order was wrong" in mota("review", "a.run").stdout
    mistake = json.loads(mota("review", "a.run", "--json").stdout)["mistakes"][0]
    assert (mistake["health_cost"], mistake["only_the_order"]) == (12, True)
    assert [each["cell"] for each in mistake["better_line"]] == [[1, 2], [1, 4], [1, 5]]


@pytest.mark.parametrize("seed", range(12))
def test_the_chance_for_every_known_health_is_what_a_search_finds(seed):
    tower, dice = random_small_quest(seed), random.Random(seed)
    state = start(tower, 1)
    for _ in range(dice.randrange(8)):
        after, _event = step(state, dice.choice("WASD"))
        state = state if after.finished else after
    odds = solver_for(tower).by_health(state.situation)
    assert odds.known_to >= state.position.hero.health + 20
    for health in {1, odds.known_to, *odds.healths[:3], *(each - 1 for each in odds.healths[-2:])} - {0}:
        position = state.position._replace(hero=state.position.hero._replace(health=health))
        assert odds.chance_with(health) == pytest.approx(
            BruteForce().chance(state._replace(position=position, status=Status.PLAYING))
        )


@pytest.mark.parametrize("floor", ["@zP1x@", "@z1P1x@"])
def test_a_wrong_relic_and_the_way_to_it_name_the_better_one(floor):
    mistake = first_mistake(rich_quest(floor, "P?R?R@", health=16), "A")
    assert order_text(mistake).endswith(": the Crowbar, with +7 pry.")


@pytest.mark.parametrize(("letters", "joined"), [("AA", [((1, 2),)]), ("ADDSW", [(), ()]), ("ADDDAAAA", [(), ()])])
def test_wrong_gates_in_a_row_are_one_mistake_on_the_screen(letters, joined):
    run = Run(quest(("?11P !@", "####1##"), health=20)._replace(weights=(1, 0, 0)), 1, letters)
    mistakes = explained_review(run, solver_for(run.tower), "either")[1]
    assert [tuple(choice.cell for choice in mistake.choices[1:]) for mistake in mistakes] == joined
    assert sum(mistake.health_cost.amount for mistake in mistakes) == 6


def test_a_corridor_that_costs_odds_twice_has_the_whole_fall_but_json_keeps_each_gate():
    run = Run(quest("22P?G@", "P?G@", health=25), 1, "AA")
    solver = solver_for(run.tower)
    review, (whole,) = explained_review(run, solver, "either")
    assert why_a_mistake(whole, review) == (
        "You chose the Cave bat, and then the Cave bat. With these keys, best play does not go that way."
    )
    assert (whole.before, whole.after, whole.health_cost) == (1, pytest.approx(1 / 9), HealthCost(13, was_paid=False))
    assert len(explained_review(run, solver, "odds")[1]) == 2


def test_an_order_that_saves_nothing_is_not_given_as_the_reason():
    state = start(quest("!1P1@"), 1)
    line, states = explaining._best_line(state, solver_for(state.tower))
    harmless = Mistake(state, (Choice((1, 4)),), Choice((1, 2)), 1, 1, 0, line=line)
    assert explaining._reordering(harmless, states) is None


def test_a_way_to_a_banner_says_so():
    tower = rich_quest("C1P2222@", health=60)
    review, mistakes = explained_review(Run(tower, 1, "DR"), solver_for(tower), "either")
    mistake = next(each for each in mistakes if each.taken)
    assert [step_text(step, 1) for step in mistake.line[1:2]] == ["Captain: 4 health » its banner falls"]
    wrong = next(
        each
        for each in explained_review(Run(rich_quest("C1P@"), 1, "ADD"), solver_for(rich_quest("C1P@")), "either")[1]
    )
    assert "for Captain, to bring a banner down" in why_a_mistake(wrong, review)
