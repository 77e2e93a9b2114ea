import pytest
from hypothesis import given
from hypothesis import strategies as st

from mota.engine.legend import Legend
from mota.engine.numbers import Stats
from mota.engine.position import fresh_position
from mota.engine.tiles import Colour, Door, Ground, Item
from mota.formats.runs import Run
from mota.formats.towers import classic_tower
from mota.problems import Problem
from mota.progress import watched_by
from mota.solver.budget import TooBig
from mota.solver.odds import Odds
from tests.support.fixtures import hostile_hall, small_towers, vectors, walled
from tests.support.reference import exact_chance

CLASSIC = classic_tower().maps[0]


def fresh_chance(rows, weights=(1, 1, 1)):
    odds = Odds(rows, weights)
    return odds.chance(odds.floor.origin)


@pytest.mark.parametrize(("weights", "chance"), [((1, 1, 1), 0.596469458719), ((1, 2, 3), 0.315735573206)])
def test_the_classic_floor(weights, chance):
    assert fresh_chance(CLASSIC, weights) == pytest.approx(chance, abs=1e-12)


@pytest.mark.parametrize("case", vectors("tower-odds.jsonl"))
def test_known_maps(case):
    assert fresh_chance(tuple(case["map"]), tuple(case["weights"])) == pytest.approx(case["win_chance"], abs=1e-12)


def test_known_positions_asked_of_one_solver():
    odds = Odds(CLASSIC, (1, 1, 1))
    for case in vectors("position-odds.jsonl"):
        position = Run(classic_tower(), case["seed"], case["moves"]).last_state().position
        assert odds.chance(position) == pytest.approx(case["win_chance"], abs=1e-12)


@given(small_towers(), st.lists(st.text("WASDSD", min_size=3, max_size=30), max_size=6))
def test_any_position_that_a_person_can_reach(tower, walks):
    odds = Odds(tower.maps[0], tower.weights)
    for letters in ["", *walks]:
        position = Run(tower._replace(floors=99), 5, letters).last_state().position
        assert odds.chance(position) == pytest.approx(exact_chance(position, tower.weights), abs=1e-12)


class Ice(Ground):
    symbol = "~"


class Trapdoor(Door):
    pass


@pytest.mark.parametrize("tile", [Ice(), Trapdoor("~", Colour.RED), Item("~", "Potion", Stats(5))])
def test_a_kind_of_tile_that_it_does_not_model_is_an_error(tile):
    legend = Legend()
    legend.tiles["~"] = tile
    with pytest.raises(Problem, match="does not model the tile '~'"):
        Odds(walled("P @"), (1, 1, 1)).chance(fresh_position(walled("P~@"), legend=legend))
    with pytest.raises(Problem, match="does not model"):
        Odds(walled("P~@"), (1, 1, 1))


def test_the_stairs_are_no_passage():
    assert fresh_chance(walled("PR@r")) == 0


def test_more_doors_than_fit_a_machine_word():
    assert fresh_chance(
        walled("P" + "rR" * 28 + " ", "#" * 57 + " ", " " + "Gg" * 28 + " ", "?" + "#" * 57, "B@" + "#" * 56)
    ) == pytest.approx(1 / 3)


def test_a_hostile_map_is_refused_and_names_the_limit():
    with pytest.raises(TooBig, match="limit of 130,000,000 states"):
        fresh_chance(hostile_hall())


def test_cancelled_work_leaves_no_wrong_answers_behind():
    def impatient(share):
        if share > 0.3:
            raise KeyboardInterrupt

    odds = Odds(CLASSIC, (1, 1, 1))
    with pytest.raises(KeyboardInterrupt), watched_by(impatient):
        odds.chance(odds.floor.origin)
    assert odds.chance(odds.floor.origin) == pytest.approx(0.596469458719, abs=1e-12)


def test_the_bets_that_a_hand_can_pay_for():
    odds = Odds(walled("??RP G@", "###B###", "###?###"), (1, 1, 1))
    position = odds.floor.origin._replace(keys=(1, 0, 0))
    chances = odds.bets(position)
    assert [(bet.price, chance) for bet, chance in chances.items()] == [
        ((1, 0, 0), pytest.approx(exact_chance(position, (1, 1, 1))))
    ]


def test_what_it_remembers_stays_within_its_limit():
    odds = Odds(walled("?RP?G@"), (1, 1, 1), limit=40_000)
    for reds in range(40):
        odds.chance(odds.floor.origin._replace(keys=(reds % 20, 0, 0)))
        assert odds.states <= odds.limit
