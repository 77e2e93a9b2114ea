import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mota.coach.solvers import solver_for
from mota.engine.fights import Trait
from mota.engine.numbers import Stats
from mota.engine.rules import Status, start
from mota.formats.runs import Run, format_run, load_run, parse_run
from mota.formats.towers import classic_tower, format_tower, is_classic, load_tower, parse_tower
from mota.plain.protocol import frame
from mota.play.session import Session
from mota.problems import Problem
from tests.support.fixtures import FIRST_BLOOD, HALLWAY, SAMPLES, small_quests, vectors

QUEST = parse_tower(FIRST_BLOOD)
HEADER = format_run(Run(QUEST, 1))


def test_the_settings_are_read():
    bat = QUEST.legend.tiles["2"]
    assert (QUEST.hero, QUEST.legend.force, QUEST.floors) == (Stats(30, 10, 4), 12, 1)
    assert (bat.name, bat.stats, bat.traits) == ("Cave bat", Stats(12, 8, 4), {Trait.SWIFT})


def test_format_2_still_opens():
    run = load_run(SAMPLES / "format-2.run")
    state = run.last_state()
    assert run.tower == load_tower(SAMPLES / "format-2.tower") == QUEST
    assert (state.status, state.moves, state.position.hero) == (Status.WON, 10, Stats(22, 11, 4))


def test_only_a_quest_needs_format_2():
    assert [json.loads(format_run(Run(tower, 1)))["format"] for tower in (classic_tower(), QUEST)] == [1, 2]


def test_the_classic_map_with_a_hero_has_no_tasks():
    assert not is_classic(parse_tower("health = 1\nattack = 1\n" + format_tower(classic_tower())))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("defence", "Defense"),
        ("monster 2 = ", "MONSTER2="),
        ("swift", "Swift  # costs 8 8 8"),
        ("12 8 4 swift", "12, 8, 4, swift"),
        ("12 8 4", "12,8,4"),
        ("15 0 0", "+15 0 0"),
        ("item ! = Potion 15", "item ！ ＝ Potion １５"),
        ("force = 12", "force = 12 # dear"),
        ("attack = 10", "attack = 10 ; remark"),
        ("attack = 10", "attack = 10 ;was 12"),
        ("attack = 10", "attack = 10; remark"),
        ("attack = 10", "attack = 10 ；备注"),
        ("swift", "swift ; costs 8 8 8"),
        ("15 0 0", "15 0 0 ; remark"),
        ("health = 30", "# Level 1 #\nhealth = 30"),
    ],
)
def test_a_file_as_people_type_it(old, new):
    assert parse_tower(FIRST_BLOOD.replace(old, new)) == QUEST


@pytest.mark.parametrize("weights", ["1;2;3", "1 ; 2 ; 3", "1 2 3 ; 50% blue", "1; 2; 3; remark", "1 ; 2 ; 3 ; remark"])
def test_a_semicolon_between_weights_begins_no_remark(weights):
    assert parse_tower(f"weights = {weights}\n{FIRST_BLOOD}").weights == (1, 2, 3)


@pytest.mark.parametrize(
    ("line", "name", "health"),
    [
        ("Slime ; the elder 14 7 3", "Slime ; the elder", 14),
        ("Slime #2 14 7 3", "Slime #2", 14),
        ("Mark 2: 14 7 3", "Mark 2", 14),
        ("Mark 2 : 14 7 3", "Mark 2", 14),
        ("史莱姆2：14 7 3", "史莱姆2", 14),
        ("Slime:14,7,3", "Slime", 14),
        ("Level 2 slime 14 7 3", "Level 2 slime", 14),
        ("Boss: Dragon 14 7 3", "Boss: Dragon", 14),
        ("Black magic: 14 7 3", "Black magic", 14),
        ("Tom Swift 14 7 3", "Tom Swift", 14),
        ("Swift ogre 1,200 7 3", "Swift ogre", 1200),
        ("\x1b[2J 1 7 3", "?[2J", 1),
    ],
)
def test_a_line_is_read_from_the_right(line, name, health):
    tower = parse_tower(FIRST_BLOOD.replace("Slime 14 7 3", line))
    monster = tower.legend.tiles["1"]
    assert parse_tower(format_tower(tower)) == tower
    assert (monster.name, monster.stats.health, monster.traits) == (name, health, set())


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "swift",
            "fast",
            "7: unknown trait 'fast'; the traits are swift, magic, double, sturdy, banner, boss, as in",
        ),
        ("health = 30\n", "", "line 2: 'attack' is for a quest, which needs a line such as 'health = 30'"),
        ("attack = 10\n", "", "needs a line such as 'attack = 10'"),
        ("health = 30", "health = 0", "line 2: health must be a whole number from 1 to 99,999"),
        ("attack = 10\ndefence = 4", "attack = 10; defence = 4", "line 3: attack must be"),
        ("force = 12", "force = 100000", "line 5: force must be"),
        ("force = 12", "force: 12", "line 5: 'force: 12' looks like a setting; write it as 'force = 12'"),
        ("14 7 3", "14 7 3 20", "line 6: this line has more than its three numbers; if the name is 'Slime 14', put a"),
        ("14 7 3", "14 7 3 20 5", "line 6: this line has more than its three numbers"),
        ("14 7 3", "14, 7, 3, 20", "line 6: this line has more than its three numbers"),
        ("Slime 14 7 3", "Slime: 14 7 3 20", "line 6: this line has more than its three numbers"),
        ("Slime 14 7 3", "史莱姆14 7 3 20", "line 6: this line has more than its three numbers"),
        ("14 7 3", "14 7 3 - old: 30 20 9", "line 6: this line has more than its three numbers; begin a remark"),
        ("15 0 0", "15 0 0 50", "line 8: this line has more than its three numbers"),
        ("bat 12 8 4 swift", "bat (swift) 12 8 4", "line 7: a trait goes after the numbers"),
        ("14 7 3", "14 7", "line 6: a monster has a name, health"),
        ("Slime 14", "14", "line 6: a monster has a name, health"),
        ("14 7 3", "0 7 3", "line 6: health must be"),
        ("14 7 3", "14 -7 3", "line 6: attack must be"),
        ("monster 1", "monster 11", "line 6: after 'monster' comes one digit"),
        ("item !", "item %", "line 8: after 'item' comes one digit"),
        ("15 0 0", "15 0 0 magic", "line 8: an item has a name, health"),
        ("monster 2", "monster 1", "monster 1 was already set on line 6"),
        (
            "2@",
            "7@",
            "line 11, column 9: unknown tile '7'; a line such as 'monster 7 =",
        ),
        ("G2@#\n###########", "G2@#\n###########\n---\n#P1@# two", "line 14: '#P1@# two' looks like a row"),
    ],
)
def test_a_fault_shows_the_right_form(old, new, message):
    with pytest.raises(Problem) as caught:
        parse_tower(FIRST_BLOOD.replace(old, new))
    assert message in str(caught.value)


@pytest.mark.parametrize("case", vectors("quest-files.jsonl"), ids=lambda case: case["name"])
def test_a_known_file_is_read_rightly_or_refused_with_its_line(case):
    if case["may_refuse"]:
        with pytest.raises(Problem, match=r"^line \d"):
            parse_tower(case["text"])
    else:
        tower = parse_tower(case["text"])
        assert solver_for(tower).chance(start(tower, 1).situation) == pytest.approx(case["win_chance"])


@pytest.mark.parametrize(
    ("word", "trait"), [("先攻", "swift"), ("魔攻", "magic"), ("2连击", "double"), ("二连击", "double")]
)
def test_a_trait_in_chinese(word, trait):
    assert parse_tower(FIRST_BLOOD.replace("swift", word)) == parse_tower(FIRST_BLOOD.replace("swift", trait))


NO_DEFENCE = FIRST_BLOOD.replace("defence = 4\n", "")
LIKE_DEFENCE = """def: 4|DEF 4|def4|4 defence|defence (start) = 4|"defence": 4,|- defence = 4|防御力：４|armour 4
The hero has 4 points of defence.|toughness: 4|## def: 4|def: 1"""


@pytest.mark.parametrize("slip", re.split("[|\n]", LIKE_DEFENCE))
@pytest.mark.parametrize("line", [1, 3, 9, 12])
def test_a_setting_in_another_form_is_refused_wherever_it_stands(slip, line):
    lines = NO_DEFENCE.split("\n")
    lines.insert(line - 1, slip)
    with pytest.raises(Problem, match=rf"^line {line}: .*'defence = 4'"):
        parse_tower("\n".join(lines))


@pytest.mark.parametrize("slip", ["toughness 4", "Doors cost 12", "storeys -> 3", "Floor 2", "defence: four"])
def test_among_the_settings_no_word_needs_to_be_known(slip):
    with pytest.raises(Problem, match=r"^line 9: "):
        parse_tower(NO_DEFENCE.replace("###", f"{slip}\n###", 1))


@pytest.mark.parametrize("text", [FIRST_BLOOD, NO_DEFENCE])
def test_titles_headings_comments_and_notes_may_have_numbers(text):
    settings, wall, rest = text.partition("###########\n")
    floor = wall + rest
    top = "Attack of the 50 slimes\nPart 2, 2026-12-31\n"
    comments = "# def: 3\n; 12\n// 1 2 3\nThe monsters:\n"
    written = f"{top}{settings}{comments}## Floor 1\n{floor}---\n第 2 层\n{floor}Made in 2026, in 3 hours."
    assert parse_tower(written) == parse_tower(f"{text}---\n{floor}")


def test_a_frame_pasted_from_plain_mode_is_the_map():
    session = Session(Run(QUEST, 1))
    assert parse_tower(FIRST_BLOOD.partition("###")[0] + frame(session.state, session.answers)) == QUEST


def test_outside_a_quest_such_a_line_may_be_a_title_but_two_are_not():
    assert parse_tower("Attack: 2\n" + HALLWAY) == parse_tower(HALLWAY)
    with pytest.raises(Problem, match="write it as 'health = 30'"):
        parse_tower("health: 30\nattack: 2\n" + HALLWAY)


@given(small_quests())
def test_a_quest_round_trips_as_a_tower_and_in_a_run(text):
    tower = parse_tower(text)
    assert parse_tower(format_tower(tower)) == parse_run(format_run(Run(tower, 1))).tower == tower


@given(
    st.sampled_from(['"health": 30', '"force": 12', '["swift"]', '"Slime"', '"1": {', '"health": 14']),
    st.sampled_from(["-1", '"x": []', "[[1]]", '"health": true', '"force": "a"', '"a": {']),
)
def test_a_damaged_header_gives_a_valid_run_or_a_problem(old, new):
    try:
        run = parse_run(HEADER.replace(old, new))
    except Problem:
        return
    assert parse_run(format_run(run)) == run
