import gymnasium
import pytest
from gymnasium.utils.env_checker import data_equivalence

from mota.api import parse_tower, random_quest
from mota.dice import Dice
from mota.engine.fights import Trait
from mota.generator.quests.designs import DESIGNS
from mota.generator.quests.layouts import drawn_layouts, random_layout
from mota.gym.observations import HEADINGS, KINDS, OF_GENERATED_QUESTS
from tests.support.fixtures import ROOT, quest, rich_quest, rich_text, tower


def make(played, actions="doors"):
    return gymnasium.make("mota.gym:Mota-v1", tower=played, actions=actions)


def first_sight(played, actions="steps"):
    env = make(played, actions)
    observation, _ = env.reset(seed=1)
    assert observation in env.observation_space
    return observation


def test_generated_quests_share_their_spaces():
    quests = [random_quest(1, 1, "easy"), random_quest(2, 2, "hard", "thief", "marsh"), quest("P@")]
    for actions in "steps", "doors":
        first, *others = (make(played, actions) for played in (quests, *quests))
        for env in others:
            assert (env.observation_space, env.action_space) == (first.observation_space, first.action_space)


def test_every_layout_fits_those_spaces():
    made_up = [random_layout(kind, Dice(seed)).marks for kind in (*DESIGNS, "chambers") for seed in range(25)]
    drawn = [rows for layouts in drawn_layouts().values() for rows in layouts]
    drawn = [{(y, x): mark for y, row in enumerate(rows) for x, mark in enumerate(row)} for rows in drawn]
    for marks in made_up + drawn:
        assert all(y < OF_GENERATED_QUESTS.height and x < OF_GENERATED_QUESTS.width for y, x in marks)
        assert sum(mark in "@DMXLEKHF&123456789" for mark in marks.values()) <= OF_GENERATED_QUESTS.targets


@pytest.mark.parametrize(("gates", "actions"), [(31, 64), (32, 66)])
def test_a_larger_quest_gets_larger_spaces(gates, actions):
    env = make(quest("P" + "R" * gates + "@"))
    assert (env.action_space.n, env.reset()[0]["map"].shape) == (actions, (13, gates + 4))


def test_what_stands_on_each_cell():
    seen = first_sight(rich_quest("P1C3Ry!+@", "P@", ward=1))
    row = slice(1, 10)
    assert [KINDS[code] for code in seen["map"][1, row]] == (
        ["player", "monster", "monster", "monster", "red door", "relic", "item", "item", "stairs"]
    )
    # The banner adds a strike of 3 to the slime's 3, and ward takes 1 off each fight.
    assert seen["costs"][1, row].tolist() == [0, 5, 3, -1, 12, 10, 0, 0, 0]
    assert seen["monsters"][1, 1:4].tolist() == [[0, 0, 0], [14, 7, 3], [12, 8, 4]]
    assert (seen["traits"].sum(), seen["traits"][1, 3, list(Trait).index(Trait.BANNER)]) == (1, 1)
    gains = {(col, at): int(seen["gains"][1, col, at]) for col, at in zip(*seen["gains"][1].nonzero(), strict=True)}
    assert gains == {(6, 1): 7, (7, 0): 15, (8, 8): 1}
    assert (seen["hero"].tolist(), seen["powers"].tolist()) == ([30, 10, 4], [1, 0, 0, 0, 0, 0])
    assert (seen["level"][0], seen["floors_above"][0]) == (1, 1)


def test_costs_follow_the_hero_and_the_banners():
    env = make(rich_quest("CP)1@"), "steps")
    assert env.reset()[0]["costs"][1, 4] == 6
    assert env.step(1)[0]["costs"][1, 4] == 3


def test_the_floors_above_are_counted_down():
    env = make(quest("P@", "P@", "P@"), "steps")
    sights = env.reset()[0], env.step(3)[0], env.step(3)[0]
    assert [(seen["level"][0], seen["floors_above"][0]) for seen in sights] == [(1, 2), (2, 1), (3, 0)]


def test_of_two_relics_behind_a_gate_the_larger_counts():
    gate = choices_in(rich_quest(("P1 x@", "##m##")))[0]
    assert gate == {"in_reach": 1, "cost": 3, "finds_relic": 1, "gives_pry": 7}
    gate = choices_in(rich_quest(("P1 z@", "##m##")))[0]
    assert gate == {"in_reach": 1, "cost": 3, "finds_relic": 1, "gives_rest": 5}


def test_the_odds_of_the_colours_are_shown():
    assert first_sight(tower("P?@", weights=(1, 0, 3)))["key_odds"].tolist() == [0.25, 0, 0.75]


@pytest.mark.parametrize("actions", ["steps", "doors"])
def test_characters_and_names_make_no_difference(actions):
    settings, _, drawn = rich_text(("1PC x", "!#2 y", ")#S @")).partition("#")
    swaps = str.maketrans("12!)xy", ")!21yx")
    for kind in "monster", "item", "relic":
        first, *definitions = settings.split(kind + " ")
        settings = (kind + " ").join([first, *(each[0].translate(swaps) + each[1:] for each in definitions)])
    renamed = parse_tower(settings.replace("Slime", "Dragon") + "#" + drawn.translate(swaps))
    original = rich_quest(("1PC x", "!#2 y", ")#S @"))
    assert renamed.maps != original.maps
    assert data_equivalence(first_sight(renamed, actions), first_sight(original, actions), exact=True)


def test_a_number_too_large_for_its_space_is_cut_down():
    seen = first_sight(parse_tower("health = 9\nattack = 1\nmonster 1 = Slime 99999 99999 0\n#####\n#P1@#\n#####"))
    assert seen["costs"].max() == 99_999


def choices_in(played):
    table = first_sight(played, "doors")["choices"]
    return [{name: int(value) for name, value in zip(HEADINGS, row, strict=True) if value} for row in table]


def test_the_choices_say_what_each_costs_and_leads_to():
    rows = choices_in(rich_quest(("??)1RGPr", "######y#", "@3C2Rx z"), force=12))
    in_reach = {place: row for place, row in enumerate(rows) if row}
    assert in_reach == {
        2: {"in_reach": 1, "cost": 12, "more_doors": 1, "more_cost": 6, "finds_keys": 2, "gives_attack": 1},
        3: {"in_reach": 1, "cost": 10, "gives_attack": 7},
    }
    assert choices_in(quest("@PrR3!"))[:2] == [
        {"in_reach": 1, "is_stairs": 1},
        {"in_reach": 1, "takes_a_key": 1, "more_cost": -1, "gives_health": 15},
    ]
    assert choices_in(rich_quest("C1PCx@"))[1:3] == [
        {"in_reach": 1, "cost": 9, "finds_banner": 1},
        {"in_reach": 1, "is_banner": 1, "cost": 8, "finds_relic": 1, "gives_pry": 7},
    ]
    assert choices_in(tower("PR@"))[0] == {"in_reach": 1, "cost": -1, "finds_stairs": 1}


def test_no_name_collides_with_a_method_of_a_dictionary():
    """PyTorch keeps a network for each name in a ModuleDict, which refuses such names."""
    assert not set(make(quest("P@")).observation_space.keys()) & set(dir(dict))


def test_the_manual_names_all_of_it():
    manual = (ROOT / "docs" / "gym.md").read_text("utf-8")
    names = [*make(quest("P@")).observation_space.keys(), *HEADINGS, *(trait.value for trait in Trait)]
    assert [name for name in names if f"`{name}`" not in manual] == []
    assert [kind for code, kind in enumerate(KINDS) if f"{code} {kind}" not in manual] == []
