"""Powers, bombs, relics, and the traits that came with them."""

import random
from hashlib import sha256

import pytest

from mota.engine.numbers import NUMBERS, Stats
from mota.engine.routes import Choice, way_to
from mota.engine.rules import NotAMove, Status, start, step
from mota.engine.tiles import Outcome
from mota.formats.runs import Run
from mota.formats.towers import format_tower, parse_tower
from tests.benchmarks.baselines import quest_odds as reference
from tests.support.brute_force import random_small_quest
from tests.support.fixtures import quest, rich_quest


def played(tower, letters):
    """The last state, and the outcome of the last move."""
    state, event = step(Run(tower, 1, letters[:-1]).last_state(), letters[-1])
    return state, event.outcome


def cost_of_first_step(row, **settings):
    return start(rich_quest(row, health=99, **settings), 1).position.effect((1, 2)).health_lost


@pytest.mark.parametrize("seed", range(60))
def test_any_run_ends_as_the_reference_says(seed):
    tower, dice = random_small_quest(seed), random.Random(seed)
    text = format_tower(tower._replace(hero=tower.hero._replace(health=dice.randint(1, 30))))
    state, climb = start(parse_tower(text), seed), reference.Climb(reference.Quest(text), seed)
    for letter in dice.choices([move for move in state.tower.moves if move != "R"], k=80):
        state, _ = step(state, letter)
        climb.move(letter)
        assert (state.status.name.lower(), *state.position.keys, *map(state.position.hero.of, NUMBERS)) == (
            climb.status,
            *climb.hero,
        )


@pytest.mark.parametrize(
    ("row", "powers", "cost"),
    [
        ("P1@", {"ward": 2}, 1),
        ("P1@", {"ward": 3}, 0),
        ("P1@", {"ward": 4}, 0),
        ("P2@", {"haste": 1}, 4),
        ("P2@", {"haste": 3}, 0),
        ("P2@", {"haste": 1, "ward": 1}, 3),
        ("PR@", {"pry": 11}, 1),
        ("PR@", {"pry": 13}, 0),
        ("PR@", {"ward": 5, "haste": 5}, 12),
        ("P1@", {"pry": 5}, 3),
        ("PS@", {}, 15),
        ("PC@", {}, 4),
        ("P1@C", {}, 6),
        ("P1@#CC", {}, 9),
        ("PC@C", {}, 8),
        ("P4@C", {"haste": 1}, 10),
        ("PR@C", {}, 12),
    ],
)
def test_what_a_gate_costs(row, powers, cost):
    assert cost_of_first_step(row, **powers) == cost


def test_a_sturdy_monster_cannot_be_hurt_without_the_attack_for_it():
    statue = rich_quest("PS@").legend.tiles["S"]
    assert (statue.cost(5, 4), statue.cost(6, 4), statue.cost(99, 4)) == (None, 15, 15)


def test_pry_opens_nothing_in_a_tower_without_force():
    assert played(rich_quest("1PR@", force=None, pry=99), "D")[1] is Outcome.LOCKED_OUT


def test_the_costs_drop_when_a_banner_falls():
    before, after = (Run(rich_quest("CP1@"), 1, letters).last_state().position for letters in ("", "A"))
    assert [position.effect((1, 3)).health_lost for position in (before, after)] == [6, 3]


def test_rest_heals_on_a_new_floor_but_not_on_the_first_or_on_winning():
    tower = rich_quest("P@", "P@", rest=5)
    assert [Run(tower, 1, letters).last_state().position.hero.health for letters in ("", "D", "DD")] == [30, 35, 35]


def test_the_keyring_is_drawn_from_its_text_on_every_floor():
    def colour(level, number):
        return int.from_bytes(sha256(f"7:{level}:1:ring:{number}".encode()).digest()[:8], "big") % 3

    for level, letters in enumerate(["", "D"], 1):
        colours = [colour(level, number) for number in range(1, 10)]
        keys = Run(rich_quest("P@", "P@", keyring=9), 7, letters).last_state().position.keys
        assert keys == tuple(map(colours.count, range(3)))


def test_a_key_ring_gives_nothing_until_the_next_floor():
    tower = rich_quest("Pk@", "P@")
    assert [sum(Run(tower, 1, letters).last_state().position.keys) for letters in ("D", "DD")] == [0, 2]


@pytest.mark.parametrize(
    ("row", "letters", "outcome", "health", "bombs"),
    [
        ("P1@", "BD", Outcome.BOMBED, 30, 0),
        ("P3@", "BD", Outcome.BOMBED, 30, 0),  # too strong to fight
        ("PR@", "BD", Outcome.BOMBED, 30, 0),
        ("P1@", "BBD", Outcome.BOMBED, 30, 0),
        ("PK@", "BD", Outcome.FOUGHT, 25, 1),
        ("Py@", "BD", Outcome.TOOK_RELIC, 20, 1),
        ("P1@", "BWD", Outcome.FOUGHT, 27, 1),  # a step into the wall put it out
        ("P 1@", "BDD", Outcome.FOUGHT, 27, 1),
        ("P!1@", "BDD", Outcome.FOUGHT, 42, 1),
        ("P11@", "BDBD", Outcome.FOUGHT, 27, 0),
        ("P11@", "BDB", Outcome.NO_BOMB, 30, 0),
        ("P+11@", "DBDD", Outcome.FOUGHT, 27, 1),
        ("P1@", "B", Outcome.LIT_BOMB, 30, 1),
    ],
)
def test_a_bomb(row, letters, outcome, health, bombs):
    state, last = played(rich_quest(row, bombs=1), letters)
    assert (last, state.position.hero.health, state.position.hero.bombs) == (outcome, health, bombs)
    assert (state.moves, state.position.bomb_is_lit) == (len(letters), outcome is Outcome.LIT_BOMB)


def test_a_bomb_spares_the_key():
    assert played(rich_quest("PrR@", bombs=1), "DBD")[0].position.keys == (1, 0, 0)


@pytest.mark.parametrize("letters", ["BD", "BR", "BDBD"])
def test_no_bomb_stays_lit_up_the_stairs_or_after_the_end(letters):
    assert not played(rich_quest("P@", "P@", bombs=1), letters)[0].position.bomb_is_lit


def test_b_is_a_move_only_where_the_file_mentions_bombs():
    with pytest.raises(NotAMove, match="W, A, S, D and R, not 'B'"):
        step(start(quest("P@"), 1), "B")
    assert played(rich_quest("P@"), "B")[1] is Outcome.NO_BOMB


@pytest.mark.parametrize(
    ("row", "bombs", "status"), [("P3@", 1, Status.PLAYING), ("P3@", 0, Status.LOST), ("PK@", 1, Status.LOST)]
)
def test_a_run_is_not_lost_while_a_bomb_can_help(row, bombs, status):
    assert start(rich_quest(row, health=5, bombs=bombs), 1).status is status


@pytest.mark.parametrize(("health", "outcome"), [(10, Outcome.RELIC_TOO_DEAR), (11, Outcome.TOOK_RELIC)])
def test_a_relics_price_must_be_survived(health, outcome):
    state, last = played(rich_quest("yP@", health=health), "A")
    assert (last, state.position.hero) == (outcome, Stats(10, 10, 4) if health == 10 else Stats(1, 17, 4))


def test_a_relic_is_paid_for_before_it_heals():
    text = "health = 5\nattack = 1\nrelic x = Cup: health 50, price 5\n#####\n#xP@#\n#####\n"
    assert played(parse_tower(text), "A")[1] is Outcome.RELIC_TOO_DEAR


def test_one_relic_turns_all_the_others_to_wall_and_a_sealed_banner_still_counts():
    state, _ = played(rich_quest("CzxPx1@", "zP@"), "D")
    assert state.position.rows[1] == "#C##  1@#"
    assert (state.position.hero.pry, state.position.effect((1, 6)).health_lost) == (7, 6)
    assert played(state.tower, "DDDA")[1] is Outcome.TOOK_RELIC


def test_taking_the_wrong_relic_can_lose_the_run():
    assert [played(rich_quest("xPz@"), letter)[0].status for letter in "AD"] == [Status.LOST, Status.PLAYING]


@pytest.mark.parametrize(
    ("rows", "is_lit", "by_bomb", "letters"),
    [
        (["P 1@"], False, True, "DBD"),
        (["P1@"], True, True, "D"),
        (["P 1@"], True, False, "DD"),
        (["P1@"], True, False, "WD"),
        ([" # ", " P1", " #@"], True, False, "WD"),
        (["# #", " P1", "# @"], True, False, "WSD"),
        (["#R#", "RP1", "#R@"], True, False, "D"),  # hemmed in: no free move puts it out
    ],
)
def test_a_way_lights_a_bomb_or_puts_it_out(rows, is_lit, by_bomb, letters):
    position = start(rich_quest(tuple(rows), bombs=1), 1).position.lit(is_lit)
    slime = next((y, row.index("1")) for y, row in enumerate(position.rows) if "1" in row)
    assert way_to(position, [Choice(slime, by_bomb)])[1] == letters
