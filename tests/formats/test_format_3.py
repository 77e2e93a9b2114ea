import json

import pytest

from mota.design.draft import Draft
from mota.engine.fights import Trait
from mota.engine.numbers import Stats
from mota.engine.rules import Status
from mota.formats.definitions import format_of
from mota.formats.runs import Run, format_run, load_run, parse_run
from mota.formats.towers import format_tower, load_tower, parse_tower
from mota.problems import Problem
from tests.support.brute_force import random_small_quest
from tests.support.fixtures import FIRST_BLOOD, SAMPLES, walled

SAMPLE = (SAMPLES / "format-3.tower").read_text()
SAMPLE_RUN = (SAMPLES / "format-3.run").read_text()


def test_format_3_still_opens():
    run = load_run(SAMPLES / "format-3.run")
    state = run.last_state()
    assert run.tower == load_tower(SAMPLES / "format-3.tower")
    assert (state.status, state.position.hero) == (Status.WON, Stats(49, 10, 4, ward=2, haste=1, rest=5, keyring=1))
    assert format_run(run).split() == SAMPLE_RUN.split()


def test_the_lines_are_read():
    tower = parse_tower(SAMPLE)
    tiles = tower.legend.tiles
    assert tower.hero == Stats(40, 10, 4, keyring=1, bombs=1)
    assert (tiles["K"].name, tiles["K"].traits) == ("Golem Mk 2", {Trait.STURDY, Trait.BOSS})
    assert (tiles["*"].name, tiles["*"].gain) == ("Green gem", Stats(ward=2))
    assert (tiles["y"].name, tiles["y"].gain, tiles["y"].price) == ("Blood blade", Stats(attack=3), 10)
    assert (tiles["z"].gain, tiles["z"].price) == (Stats(rest=5, haste=1), 0)


@pytest.mark.parametrize("seed", range(40))
def test_any_quest_survives_its_file_and_its_run(seed):
    tower = random_small_quest(seed)
    assert parse_tower(format_tower(tower)) == tower == parse_run(format_run(Run(tower, 1, ""))).tower


@pytest.mark.parametrize(
    ("old", "new", "version"),
    [
        ("Slime 14", "Slime: 14", 2),
        ("swift", "先攻", 2),
        ("Potion 15 0 0", "Potion: health 15", 2),
        ("force = 12", "ward = 0", 2),
        ("force = 12", "ward = 1", 3),
        ("force = 12", "bombs = 0", 3),  # B is a move
        ("Potion 15 0 0", "Potion: health 15, bombs 0", 3),
        ("Potion 15 0 0", "Potion: rest 1", 3),
        ("swift", "sturdy", 3),
        ("swift", "banner", 3),
        ("swift", "boss", 3),
        ("force = 12", "relic x = Cup: health 1", 3),
        ("force = 12", "monster k = Bat 1 1 1", 3),
        ("force = 12", "monster * = Bat 1 1 1", 3),
        ("force = 12", "item k = Cup 1 1 1", 3),
        ("force = 12", "item 7 = Cup 1 1 1", 3),
    ],
)
def test_a_run_has_the_lowest_format_that_holds_it(old, new, version):
    tower = parse_tower(FIRST_BLOOD.replace(old, new))
    text = format_run(Run(tower, 1, ""))
    assert (format_of(tower), json.loads(text)["format"], parse_run(text).tower) == (version, version, tower)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("relic y = Blood blade: attack 3, price 10", "RELIC y=Blood blade:Attack 3,PRICE 10"),
        ("attack 3, price 10", "price 10 and attack +3"),
        ("attack 3, price 10", "attack = 3  price = 10  # dear"),
        ("Blood blade: attack 3, price 10", "Blood blade：攻击 3，price 10"),
        ("ward 2", "魔防 2"),
        ("sturdy boss", "坚固, Boss"),
        ("bombs = 1", "Bombs = 1 # for the golem"),
        ("\n---", "\nTime for a rest after 2 fights\n---"),
    ],
)
def test_spelling_does_not_matter(old, new):
    assert old in SAMPLE
    assert parse_tower(SAMPLE.replace(old, new)) == parse_tower(SAMPLE)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Crowbar: pry 6", "Crowbar pry 6", "line 13: a relic has .*'relic x = Blood blade: attack 3, price 10'"),
        ("Crowbar: pry 6", "Crowbar:", "line 13: a relic has a name, a colon"),
        ("Crowbar: pry 6", ": pry 6", "line 13: a relic has a name, a colon"),
        ("pry 6", "pry", "line 13: a relic has a name, a colon"),
        ("pry 6", "6 pry", "line 13: a relic has a name, a colon"),
        ("pry 6", "pray 6", "line 13: this relic cannot have 'pray'; it can have health, .* bombs, price, as in"),
        ("pry 6", "pry 6, pry 1", "line 13: pry is given twice"),
        ("pry 6", "pry -6", "line 13: pry must be a whole number from 0 to 99,999"),
        ("pry 6", "pry 1.5", "line 13: pry must be a whole number"),
        ("price 10", "price 100000", "line 14: price must be a whole number from 0 to 99,999"),
        ("ward 2", "ward 2, price 1", "line 12: this item cannot have 'price'.*'item . = Green gem: ward 2'"),
        ("relic x", "relic R", "line 13: after 'relic' comes one digit.*'relic x = "),
        ("relic x", "relic p", "line 13: after 'relic' comes one digit"),
        ("relic x", "relic", "line 13: after 'relic' comes one digit"),
        ("relic x", "relic K", "line 13: the tile 'K' was already defined on line 10"),
        ("relic x =", "relic x", "line 13: "),
        ("bombs = 1", "bombs: 1", "line 6: .*'bombs = 1'"),
        ("bombs = 1", "bomb = 1", "line 6.*unknown setting 'bomb'.* bombs"),
        ("!GK@", "!Gk@", "line 17, column 9: unknown tile 'k'.*'monster k = "),
        ("#z1P", "#Z1P", "line 17, column 2: unknown tile 'Z'"),
        ("#z1P", "#zlP", "line 17, column 3: unknown tile 'l'"),
        ("#xP1@#", "#xP1@x", "line 23, column 6: a gap in the outer wall"),
        ("#xP1@#", "xP1@#", "line 23"),
        ("#xP1@#", "#xP1@# easy", "line 23"),
        ("###y#######", "y", "line 1[89]"),
    ],
)
def test_a_slip_is_refused_with_its_place_and_the_right_form(old, new, message):
    assert old in SAMPLE
    with pytest.raises(Problem, match=message):
        parse_tower(SAMPLE.replace(old, new))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"price": 10', '"price": -1'),
        ('"pry": 6', '"pry": "6"'),
        ('"relics": {"x"', '"relics": {"K"'),
        ('"relics": {"x"', '"relics": {"xx"'),
        ('"bombs": 1', '"bombs": 0.5'),
    ],
)
def test_a_damaged_header_is_refused(old, new):
    assert old in SAMPLE_RUN
    with pytest.raises(Problem, match="line 1"):
        parse_run(SAMPLE_RUN.replace(old, new))


def test_b_in_a_run_without_bombs_is_refused():
    with pytest.raises(Problem, match="'b' is not a move; the moves are W, A, S, D and R"):
        parse_run((SAMPLES / "format-2.run").read_text() + "b")
    assert parse_run(SAMPLE_RUN.replace("BD", "bd")).letters == parse_run(SAMPLE_RUN).letters


@pytest.mark.parametrize(
    ("settings", "tile", "advice"),
    [
        ("", "7", "'monster 7 = Cave bat 12 8 4 swift' defines it"),
        ("", "*", "'item . = Potion 15 0 0' defines it"),
        ("", "k", "the tiles are # P @"),
        ("health = 1\nattack = 1\nmonster 1 = Bat 1 1 1\n", "k", "'monster k = Cave bat 12 8 4 swift' defines it"),
        ("health = 1\nattack = 1\nmonster 1 = Bat 1 1 1\n", "%", "the tiles are # P @"),
    ],
)
def test_an_unknown_tile_is_told_how_to_be_defined(settings, tile, advice):
    with pytest.raises(Problem, match=advice) as caught:
        parse_tower(f"{settings}#####\n#P{tile}@#\n#####\n")
    assert "item !" not in str(caught.value)


@pytest.mark.parametrize(("old", "longest"), [("Third format", 200), ("Crowbar", 60), ("Captain", 60)])
def test_names_have_a_limit(old, longest):
    assert parse_tower(SAMPLE.replace(old, "n" * longest)) == parse_run(SAMPLE_RUN.replace(old, "n" * longest)).tower
    for parse, text in ((parse_tower, SAMPLE), (parse_run, SAMPLE_RUN)):
        with pytest.raises(Problem, match=rf"line \d+: a name is text of at most {longest} characters$"):
            parse(text.replace(old, "n" * (longest + 1)))
    with pytest.raises(Problem, match="a name is text"):
        parse_run(SAMPLE_RUN.replace(f'"{old}"', "7"))


def test_one_weight_of_1_is_enough():
    assert parse_tower("weights = 0 1 0\n" + SAMPLE).weights == (0, 1, 0)


def with_lines(lines, row="P@"):
    return parse_tower("\n".join(["health = 9", "attack = 9", lines, *walled(row)]))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("relic x = Blade, price 10: attack 3", "relic x = Blade: attack 3, price 10"),
        ("relic x = Blade (Price 1,000): attack 3", "relic x = Blade: attack 3, price 1000"),
        ("relic x = Blade price 10: attack 3", "relic x = Blade: attack 3, price 10"),
        ("item * = Gem: health 5: ward 2", "item * = Gem: health 5, ward 2"),
        ("item * = Gem, hp 5, attack 1: ward 2 # rare", "item * = Gem: health 5, attack 1, ward 2"),
        ("item * = 宝石，生命 5：魔防 2", "item * = 宝石: health 5, ward 2"),
        ("item * = Gem: bombs 1: 5 0 0", "item * = Gem: health 5, bombs 1"),
        ("monster 1 = Bat 12 8 4\n  swift", "monster 1 = Bat 12 8 4 swift"),
        ("monster 1 = Bat 12 8 4 swift, # fast\nMagic,\n2连击 ; ouch", "monster 1 = Bat 12 8 4 swift magic double"),
        ("monster 1 = Bat #2: 12 8 4\n\nboss", "monster 1 = Bat #2: 12 8 4 boss"),
        ("monster 1 = Bat 12 8 4\n\nBoss", "monster 1 = Bat 12 8 4"),
        (
            "monster 1 = Bat 1 1 1\nBoss\nmonster K = Orc 9 9 1 boss",
            "monster 1 = Bat 1 1 1\nmonster K = Orc 9 9 1 boss",
        ),
        ("item ! = Potion 1 1 1\nmagic", "item ! = Potion 1 1 1"),
    ],
)
def test_a_definition_is_read_as_it_was_meant(typed, meant):
    assert with_lines(typed) == with_lines(meant) == Draft(f"health = 9\nattack = 9\n{typed}\n####\n#P@#\n####").tower
    assert Draft(f"{typed}\n####\n#P@#\n####").sketch.legend == with_lines(meant).legend


@pytest.mark.parametrize("name", ["Potion (health 5)", "Ring of ward 2", "Sword: level 2"])
def test_a_name_may_still_end_in_a_word_and_a_number(name):
    (item,) = with_lines(f"item * = {name}: health 5").legend.items
    assert (item.name, item.gain) == (name, Stats(5))


def test_a_number_on_both_sides_of_the_colon_must_agree():
    with pytest.raises(Problem, match="line 3: price is given twice"):
        with_lines("relic x = Blade, price 10: attack 3, price 5")


def test_a_saved_run_keeps_the_tower_that_it_holds():
    text = format_run(Run(with_lines("relic x = Blade: attack 3"), 1)).replace("Blade", "Blade, price 10")
    (relic,) = parse_run(text).tower.legend.relics
    assert (relic.name, relic.price) == ("Blade, price 10", 0)


@pytest.mark.parametrize("words", ["# a note #", "# HP 30! #", "# 第一层 #", "# Floor 1", "# by Ann #\n# me@x.org #"])
@pytest.mark.parametrize("form", ["{box}\n{settings}{map}", "{settings}{box}\n\n{map}", "{settings}{map}\n\n{box}"])
def test_a_comment_in_a_box_stays_a_comment(words, form):
    box = "\n".join(["#" * 10, words, "#" * 10])
    settings = "health = 9\nattack = 9\nmonster a = Bat 1 1 1\n"
    parts = {"settings": settings, "map": "\n".join(walled("P aaa  @"))}
    assert parse_tower(form.format(box=box, **parts)) == parse_tower(form.format(box="", **parts))


@pytest.mark.parametrize(
    ("second", "cause"), [("P1@", "a line of --- separates"), (" 1@", "looks like a row of a map")]
)
def test_a_second_map_is_not_taken_for_a_comment(second, cause):
    with pytest.raises(Problem, match=cause):
        with_lines("\n".join(["monster 1 = Bat 1 1 1", *walled(second), ""]), "P1@")
