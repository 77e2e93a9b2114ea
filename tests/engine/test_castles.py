"""The rules of castles."""

import pickle

import pytest

from mota.engine.numbers import NUMBERS
from mota.engine.routes import Choice, in_reach, way_to
from mota.engine.rules import NotAMove, Status, start, step
from mota.engine.tiles import Outcome, Staircase
from mota.engine.tower import Castle
from mota.engine.walks import ways
from mota.formats.runs import Run
from mota.formats.towers import parse_tower
from tests.support.castles import SMITHY, castle
from tests.support.fixtures import quest, vectors


def after(tower, letters):
    return Run(tower, 1, letters).last_state()


def outcomes(tower, letters):
    return [event.outcome for _before, _after, event in Run(tower, 1, letters).replayed()]


@pytest.mark.parametrize("case", vectors("castles.jsonl"))
def test_the_known_runs(case):
    tower = parse_tower(case["tower"])
    words = [*(number.word for number in NUMBERS if number.word not in ("rest", "keyring")), "gold", "bought"]
    for run in case["runs"]:
        state = after(tower, run["moves"])
        position = state.position
        assert (state.status.name.lower(), state.level) == (run["status"], run["level"])
        assert (list(position.player), list(position.keys)) == (run["at"], run["keys"])
        assert [getattr(position.hero, word) for word in words] == [run[word] for word in words]


def test_it_is_a_kind_of_its_own():
    tower = parse_tower(SMITHY)
    assert type(tower) is type(pickle.loads(pickle.dumps(tower))) is type(tower._replace(name="x")) is Castle


def test_floors_remember_and_keys_go_both_ways():
    tower = castle("r1P@", "<g@", "<@")
    state = after(tower, "AADDDDA")
    assert (state.level, state.highest_level, state.position.player) == (1, 2, (1, 4))
    assert (state.position.keys, state.position.rows[1], state.position.hero.gold) == ((1, 1, 0), "#   @#", 3)
    assert not state.situation.is_won
    assert state.situation.floor(2).rows[1] == "#< @#"


def test_t_takes_the_stairs_under_the_hero_and_elsewhere_only_counts():
    tower = castle("P @!", "K<K@")
    assert outcomes(tower, "TDDTDAT") == [
        *(Outcome.NO_STAIRS, Outcome.WALKED, Outcome.CLIMBED, Outcome.DESCENDED),
        *(Outcome.FOUND_ITEM, Outcome.CLIMBED, Outcome.DESCENDED),
    ]
    with pytest.raises(NotAMove):
        step(start(quest("P@"), 1), "T")


def test_t_puts_out_a_bomb_even_where_nothing_else_would():
    tower = castle("P@", ("#1##", "1<1@", "#1##"), bombs=1)
    lit = after(tower, "DB")
    assert lit.position.bomb_is_lit
    assert way_to(lit.position, [Choice((2, 3))]) == (Choice((2, 3)), "TTD")
    assert after(tower, "DBTTD").position.hero.bombs == 1
    assert not after(castle("P @", bombs=1), "BT").position.bomb_is_lit


def test_the_route_to_the_stairs_under_the_hero_is_t():
    assert in_reach(after(castle("P@", "< @"), "D").position, Staircase) == {(1, 1): "T", (1, 3): "DD"}


@pytest.mark.parametrize(("gold", "bought"), [(4, 0), (5, 1), (11, 1), (12, 2), (20, 2), (21, 3)])
def test_each_purchase_makes_every_shop_dearer(gold, bought):
    state = after(castle(("aPh", "#@#"), gold=gold), "ADAD"[: 1 if gold < 5 else 4])
    assert (state.position.hero.bought, state.position.player) == (bought, (1, 2))
    assert state.position.hero.gold == gold - sum((5, 7, 9)[:bought])


def test_a_shop_cannot_be_bombed_so_a_lit_bomb_buys():
    hero = after(castle("aP@", gold=5, bombs=1), "BA").position.hero
    assert (hero.attack, hero.bombs) == (8, 1)


def test_a_bombed_monster_gives_no_gold():
    assert after(castle("1P@", bombs=1), "BA").position.hero.gold == 0


@pytest.mark.parametrize(
    ("below", "gold", "status"),
    [
        ("#P@", 0, Status.LOST),
        ("aP@", 4, Status.LOST),
        ("aP@", 5, Status.PLAYING),
        ("1P@", 0, Status.PLAYING),
        ("P@!", 0, Status.PLAYING),
        ("RP@", 0, Status.LOST),
    ],
)
def test_it_is_lost_only_when_nothing_can_be_done_on_any_floor(below, gold, status):
    assert start(castle(below, "<G@", gold=gold), 1).status is status


def test_a_last_purchase_can_lose_it():
    assert after(castle("aP@", "<G@", gold=5), "A").status is Status.LOST


def test_a_way_to_another_floor_leads_there():
    tower = castle("!@ P", "1<@", "@!<")
    found = {(way.level, way.cell): way.route for way in ways(start(tower, 1).situation)}
    assert found == {(1, (1, 1)): "AATA", (2, (1, 1)): "AAA", (3, (1, 2)): "AADA", (3, (1, 1)): "AADAA"}
