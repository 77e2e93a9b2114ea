from functools import cache

import pytest
from hypothesis import given

from mota.engine.numbers import Stats
from mota.engine.routes import within_reach
from mota.engine.rules import start
from mota.engine.tiles import Gate, Stairs
from mota.formats.runs import Run
from mota.formats.towers import parse_tower
from mota.play.outlays import MOST_FLOORS_AHEAD, Need, gates_on, outlay_for, relics_on, saved_by, yield_of
from mota.play.passages import way_up
from mota.play.words import reach_text, saving_text, use_text, yield_text
from tests.support.fixtures import rich_quest, small_quests


def outlays(tower, letters=""):
    state = Run(tower, 1, letters).last_state()
    return {relic.name: outlay_for(relic, state.situation) for relic in relics_on(state.position)}


def test_a_saving_counts_only_the_monsters_on_the_cheapest_way():
    tower = rich_quest(("xyzP1R@", "####S##"), ("P2@", "S2S"))
    assert {name: each.saved for name, each in outlays(tower).items() if each.reach} == {"Amulet": 2 + 2}
    tower = rich_quest(("x#y#z##", "  P  1@"), ("PR2@", "SSS#"))
    assert {name: each.saved for name, each in outlays(tower).items()} == {"Crowbar": 7, "Blood blade": 7, "Amulet": 4}


@pytest.mark.parametrize(
    ("row", "letters", "health", "told"),
    [
        ("zP@", "", 0, ""),
        ("y1RP@", "", 15, "To take it, first get past: door, Slime."),
        ("zRRrP@", "A", 12, "To take it, first get past: door x2. That takes 1 key of yours."),
        ("zR?P@", "", 12, "To take it, first get past: door."),
    ],
)
def test_what_it_costs_to_reach_a_relic(row, letters, health, told):
    tower = rich_quest(row)
    (outlay,) = outlays(tower, letters).values()
    assert (outlay.reach.cost, reach_text(tower.entrance(1), outlay.reach)) == (health, told)


def test_a_relic_that_no_health_would_reach():
    assert outlays(rich_quest("z3P@"))["Amulet"].reach.cost is None
    assert outlays(rich_quest("z#P@"))["Amulet"].reach is None
    assert outlays(rich_quest("z@P"))["Amulet"].reach is None
    locked = rich_quest("zRP@", force=None)
    assert reach_text(locked.entrance(1), outlays(locked)["Amulet"].reach).endswith("You lack a key.")


def test_the_way_on_begins_at_the_relic_and_finds_the_others_walled_up():
    ways = {name: each.ways_up[0].health for name, each in outlays(rich_quest(("P1z2 ", "x###@", "     "))).items()}
    assert ways == {"Amulet": 8 - 2, "Crowbar": 0}


def test_a_key_is_kept_for_the_door_where_it_saves_a_detour():
    """Spending it on the first door reaches the middle more cheaply, and the stairs more dearly."""
    position = start(rich_quest(("PR R@", "1  ##")), 1).position._replace(keys=(1, 0, 0))
    assert way_up(position).health == 3


@given(small_quests())
def test_the_cheapest_way_is_the_cheapest_of_all_orders_of_gates(text):
    position = start(parse_tower(text), 1).position
    position = position._replace(keys=(1, 1, 0), hero=position.hero._replace(health=999))

    def least(position):
        near = within_reach(position)
        if any(position.holds(cell, Stairs) for cell in near):
            return 999 - position.hero.health
        gates = [cell for cell in near if position.holds(cell, Gate) and position.can_open(cell)]
        return min((remembered(position.opened(cell)._replace(player=start_cell)) for cell in gates), default=9999)

    start_cell, remembered = position.player, cache(least)
    way = way_up(position)
    if way and way.is_open:
        assert way.health == least(position)
    elif position.legend.force is not None:
        assert least(position) == 9999


def test_monsters_are_marked_by_whether_they_can_be_avoided():
    floor = rich_quest(("P2 1 @", "## S #", "##4###")).entrance(1)
    marks = [(each.tile.name, each.need) for each in gates_on(floor)]
    assert marks == [
        ("Cave bat", Need.UNAVOIDABLE),
        ("Slime", Need.ON_THE_WAY),
        ("Statue", Need.ASIDE),
        ("Imp", Need.ASIDE),
    ]
    assert [each.need for each in gates_on(floor, is_open_to_choice=True)].count(Need.ASIDE) == 3


def test_banners_count_and_floors_below_do_not():
    assert outlays(rich_quest("zP1@C", haste=1))["Amulet"].saved == 2
    assert outlays(rich_quest("zP1@", haste=1))["Amulet"].saved == 0
    assert outlays(rich_quest("P1@", "zP@"), "DD")["Amulet"].saved == 0


def test_a_floor_that_cannot_be_crossed_yet_adds_no_saving():
    outlay = outlays(rich_quest("yP1@", "P3@"))["Blood blade"]
    assert (outlay.saved, [way.cost for way in outlay.ways_up]) == (3, [0, 5])


@pytest.mark.parametrize(
    ("floors", "words"),
    [(MOST_FLOORS_AHEAD + 1, "the top."), (MOST_FLOORS_AHEAD + 2, f"floor {MOST_FLOORS_AHEAD + 2}.")],
)
def test_the_sums_say_how_far_they_go(floors, words):
    situation = start(rich_quest("P1@")._replace(floors=floors), 1).situation
    assert saved_by(Stats(ward=1), situation) == MOST_FLOORS_AHEAD + 1
    assert saving_text("Ring", 1, situation).endswith(words)
    assert yield_of(Stats(rest=1), situation).health == MOST_FLOORS_AHEAD


def test_what_a_relic_gives_in_all():
    situation = start(rich_quest("P@", "P@", "P@"), 1).situation
    given = yield_of(Stats(health=1, attack=5, rest=2, keyring=3, bombs=2), situation)
    assert yield_text(given) == "+5 health, +2 bombs, +6 keys"


def test_keys_and_bombs_are_set_beside_what_they_could_save():
    situation = start(rich_quest("PS@", "P1R2@", "PGK@", bombs=1), 1).situation
    assert use_text(Stats(bombs=2), situation) == "On the ways up, the dearest that bombs can clear cost 12, 12 and 8."
    assert use_text(Stats(keyring=1), situation).startswith(
        "The ways up have 2 doors. A key of the right colour saves 12"
    )
    assert (
        use_text(Stats(attack=1), situation) == use_text(Stats(keyring=1), start(rich_quest("PR@"), 1).situation) == ""
    )


def test_a_key_that_is_spent_on_the_way_to_a_relic_is_gone_afterwards():
    outlay = outlays(rich_quest("PrRzR@"), "D")["Amulet"]
    assert (outlay.reach.cost, outlay.ways_up[0].cost) == (0, 12)


def test_a_relic_can_be_paid_for_only_with_health_to_spare():
    (outlay,) = outlays(rich_quest("y1RP@")).values()
    in_all = outlay.reach.cost + outlay.relic.price
    assert (outlay.can_be_paid_from(in_all), outlay.can_be_paid_from(in_all + 1)) == (False, True)
    assert not outlays(rich_quest("z3P@"))["Amulet"].can_be_paid_from(999)
