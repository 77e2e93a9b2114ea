"""Castle files, the route in a file, and format 4."""

import json
import re

import pytest

from mota.engine.numbers import Stats
from mota.engine.rules import MOVE_LIMIT
from mota.formats.frames import map_and_holdings, read_frame
from mota.formats.runs import Run, format_run, load_run, parse_run
from mota.formats.towers import format_tower, load_tower, parse_tower
from mota.problems import Problem
from mota.storage.caches import tower_digest
from tests.support.castles import SMITHY, castle, castle_text, random_small_castle
from tests.support.fixtures import FIRST_BLOOD, HALLWAY, SAMPLES, final_health, quest_text, vectors

TOWER = parse_tower(SMITHY)


def test_what_the_file_says():
    legend = TOWER.legend
    assert [(shop.name, shop.gain, shop.cost, shop.rise) for shop in legend.shops] == [
        ("Smith", Stats(attack=2), 5, 2),
        ("Healer", Stats(12), 5, 2),
    ]
    assert [legend.tiles[symbol].gain.gold for symbol in "1K*"] == [3, 0, 4]
    assert (TOWER.floors, "".join(TOWER.moves), "".join(castle("P@", bombs=0).moves)) == (2, "WASDRT", "WASDRBT")


def test_the_samples_of_format_4_still_open():
    run = load_run(SAMPLES / "format-4.run")
    assert run.tower == load_tower(SAMPLES / "format-4.tower")
    assert set(run.letters) == set("WASDBT")
    last = run.last_state()
    assert (final_health(run), last.position.hero.bought, last.moves, len(run.tower.route)) == (46, 3, 56, 56)


def test_every_castle_survives_being_written_and_read():
    towers = [*(parse_tower(case["tower"]) for case in vectors("castles.jsonl")), *map(random_small_castle, range(60))]
    for tower in towers:
        assert parse_tower(format_tower(tower)) == tower
        text = format_run(Run(tower, 1, "T"))
        assert (json.loads(text.split("\n")[0])["format"], parse_run(text).tower) == (4, tower)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("stairs = both", "The Smithy, part 2\n\n  Stairs  =  BOTH  # a castle"),
        ("\n", "\r\n"),
        ("gold 3", "Gold: 3"),
        ("gold 3", ", gold +3 # three coins"),
        ("gold 3", "金币 3"),
        ("attack 2, cost 5", "cost 5, ATK 2"),
        ("Smith: attack 2, cost 5", "Smith, cost 5: attack 2"),
        ("---\n", "---\n# Floor 2\n; two\n// floors\n"),
        ("---\n", "---\n##########\n# Cellar #\n##########\n\n"),
        ("rise = 2", "rise = 2\nfloors = 2\ngold = 0\nrest = 0"),
    ],
)
def test_it_forgives(old, new):
    assert parse_tower(SMITHY.replace(old, new)) == TOWER


@pytest.mark.parametrize("line", ["20 9 2 gold 7 swift boss", "20 9 2 swift gold 7 boss", "20 9 2 swift boss gold 7"])
def test_gold_may_stand_anywhere_among_the_traits(line):
    ogre = parse_tower(SMITHY.replace("20 9 2 swift boss", line)).legend.tiles["K"]
    assert (ogre.gain.gold, ogre.traits, ogre.stats) == (7, TOWER.legend.tiles["K"].traits, Stats(20, 9, 2))


@pytest.mark.parametrize(
    ("old", "new", "line", "told"),
    [
        ("stairs = both", "stairs = down", 1, "write 'stairs = both'"),
        ("stairs = both\n", "", 4, "'rise' is for a castle, which needs the line 'stairs = both'"),
        ("stairs = both", "stairs: both", 5, "'stairs = both'"),
        ("health = 40\n", "", 1, "a castle needs a line such as 'health = 30'"),
        ("1r.", "1?.", 18, "no luck in it, so it cannot have '?'"),
        ("rise = 2", "weights = 1 0 0", 5, "no luck in it, so it cannot have 'weights'"),
        ("rise = 2", "keyring = 1", 5, "no luck in it, so it cannot have 'keyring'"),
        ("Purse: gold 4", "Purse: keyring 1", 9, "no luck in it"),
        ("rise = 2", "rest = 1", 5, "the same stairs for ever"),
        ("attack 2, cost", "rest 2, cost", 10, "the same stairs for ever"),
        ("rise = 2", "floors = 3", 5, "write 'floors = 2'"),
        ("rise = 2", "floors = 1", 5, "write 'floors = 2'"),
        ("rise = 2", "rise = -1", 5, "rise must be a whole number"),
        ("rise = 2", "rise 2", 5, "write it as 'rise = 2'"),
        ("stairs = both", "Gold: 5\nstairs = both", 1, "write it as 'gold = 10'"),
        ("stairs = both", "shop b: Baker, health 5, cost 2\nstairs = both", 1, "is not a setting"),
        ("---\n", "---\nThe cellar\n", 17, "begin the line with #"),
        ("stairs = both", "A title\nand another\nstairs = both", 2, "begin the line with #"),
        ("attack 2, cost 5", "attack 2", 10, "'shop a = Smith: attack 2, cost 5'"),
        ("attack 2, cost 5", "cost 5", 10, "'shop a = Smith: attack 2, cost 5'"),
        ("attack 2, cost 5", "gold 9, cost 5", 10, "cannot be gold"),
        ("attack 2, cost 5", "attack 2, cost 0", 10, "cost must be a whole number from 1"),
        ("attack 2, cost 5", "attack 2, price 5", 10, "cannot have 'price'"),
        (": attack 2, cost 5", " 0 2 0", 10, "'shop a = Smith: attack 2, cost 5'"),
        ("gold 3", "gold", 6, "gold 3"),
        ("gold 3", "gold -3", 6, "gold must be a whole number"),
        ("#<1", "#P1", 18, "each have one <, the stairs down, one @ and no P"),
        ("#<1", "#.1", 17, "each have one <"),
        ("r.K", "r<K", 18, "each have one <"),
        ("r.K", "r@K", 18, "one @"),
        ("*.a", "*<a", 13, "the first floor of a castle has one P, one @ and no <"),
        ("#P1", "#.1", 12, "the first floor of a castle has one P"),
        ("rise = 2", "route = DDX", 5, "'X' is not a move"),
    ],
)
def test_a_mistake_gets_its_line_and_the_right_form(old, new, line, told):
    assert old in SMITHY
    with pytest.raises(Problem, match=re.escape(told)) as refusal:
        parse_tower(SMITHY.replace(old, new))
    assert refusal.value.line == line


def test_a_castle_has_at_most_100_floors():
    assert castle("P@", *["<@"] * 99).floors == 100
    with pytest.raises(Problem, match="at most 100 floors"):
        castle("P@", *["<@"] * 100)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("force = 12", "gold = 0"),
        ("14 7 3", "14 7 3 gold 2"),
        ("Potion 15 0 0", "Purse: gold 4"),
        ("item ) = Sword 0 1 0", "shop ) = Smith: attack 1, cost 2"),
        ("#)1", "#<1"),
    ],
)
def test_what_is_for_castles_says_so_in_a_quest(old, new):
    with pytest.raises(Problem, match="'stairs = both'"):
        parse_tower(FIRST_BLOOD.replace(old, new))


def test_older_files_keep_their_meaning():
    remarks = "Route: go left first\nStairs: both are guarded\nGold rush\nShop: none\n"
    names = FIRST_BLOOD.replace("Potion 15", "Purse (gold 5): 15").replace("Slime", "Bag of gold")
    legend = parse_tower(remarks + names).legend
    assert [(legend.tiles[each].name, legend.tiles[each].gain.gold) for each in "!1"] == [
        ("Purse (gold 5)", 0),
        ("Bag of gold", 0),
    ]


def test_a_route_is_joined_saved_and_no_part_of_the_tower():
    for text in SMITHY, quest_text("P1@"):
        plain, routed = parse_tower(text), parse_tower(f"route = dd a\nroute = DDA # again\n{text}")
        assert (routed.route, routed.unlabelled, tower_digest(routed)) == ("DDADDA", plain, tower_digest(plain))
        assert parse_run(format_run(Run(routed, 1))).tower == routed


def test_a_route_may_be_as_long_as_a_run():
    assert len(parse_tower(f"route = {'D' * MOVE_LIMIT}\n{SMITHY}").route) == MOVE_LIMIT
    with pytest.raises(Problem, match="line 2: a route has at most"):
        parse_tower(f"route = {'D' * MOVE_LIMIT}\nroute = D\n{SMITHY}")


@pytest.mark.parametrize("text", [HALLWAY, FIRST_BLOOD])
def test_a_tower_with_luck_has_no_route(text):
    with pytest.raises(Problem, match="line 1: only a quest without luck or a castle"):
        parse_tower("route = DD\n" + text)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"floors": 2', '"floors": 1'),
        ('"cost": 5', '"cost": 0'),
        ('"format": 4', '"format": 3'),
        ('"gold": 0', '"rest": 1'),
    ],
)
def test_a_damaged_header_is_refused(old, new):
    text = format_run(Run(TOWER, 1))
    assert old in text
    with pytest.raises(Problem, match="line 1"):
        parse_run(text.replace(old, new))


@pytest.mark.parametrize("letters", ["D", "DD", "DDA", "DDAT"])
def test_a_frame_reads_back_with_its_gold_and_the_stairs_under_the_hero(letters):
    tower = parse_tower(castle_text("P1@", ("h< @",), gold=4))
    state = Run(tower, 1, letters).last_state()
    frame = "\n".join([f"Level: {state.level}", *map_and_holdings(tower, state.position)])
    assert read_frame(frame, tower) == (state.level, state.position)
