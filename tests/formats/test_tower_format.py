import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mota.engine.position import fresh_position
from mota.engine.tower import Tower
from mota.formats.runs import Run
from mota.formats.towers import classic_tower, format_tower, is_classic, load_tower, parse_tower
from mota.plain.protocol import frame
from mota.play.session import Session
from mota.problems import Problem, printable
from mota.solver.odds import Odds
from tests.support.fixtures import SAMPLES, small_towers, vectors, walled, write

TWIN = Tower((walled("P?R?G?@"), walled("Pb B@")), 20, (1, 2, 3), "Twin vaults")
CLEAN = format_tower(TWIN)


def test_format_1_still_opens():
    assert load_tower(SAMPLES / "format-1.tower") == TWIN


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", " \t\n"),
        CLEAN.replace("b B", "b\xa0B").replace(" = ", "\xa0=\xa0").replace("\n", "\xa0\n"),
        CLEAN.replace("b B", "b\u3000B").replace("?", "？").replace("1 2 3", "1，2，3"),
        CLEAN.replace("\n", "\n    "),
        CLEAN.replace("\n#P", "\n\t#P"),
        CLEAN.replace("\n", "\n\n"),
        "My tower\n========\n" + CLEAN + "Have fun!",
        "# My tower\n```\n" + CLEAN + "```",
        "My tower\n--------\n" + CLEAN + "---\n",
        CLEAN.replace("name", "NAME").replace("floors", "Floors").replace("#P", "#p"),
        CLEAN.replace("1 2 3", "1, 2,3"),
        CLEAN.replace(" = ", ": "),
        CLEAN.replace("floors = ", "floors "),
        CLEAN.replace("---", "—"),
        CLEAN.replace("b B", "b.B"),
        CLEAN.replace("= 20", "= 20 # tall").replace("1 2 3", "1 2 3  // 4 5 6"),
        CLEAN.replace("floors = 20\n", "") + "floors=20",
    ],
)
def test_a_file_as_people_save_it(text):
    assert load_tower(write("tower.txt", text)) == TWIN


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be"])
def test_utf_16(tmp_path, encoding):
    (tmp_path / "t").write_bytes(CLEAN.encode(encoding))
    assert load_tower("t") == TWIN


@pytest.mark.parametrize("case", vectors("tower-files.jsonl"), ids=lambda case: case["name"])
def test_a_known_file_is_read_rightly_or_refused_with_its_line(tmp_path, case):
    (tmp_path / "t").write_bytes(case["text"].encode(case["encoding"]))
    if case["may_refuse"]:
        with pytest.raises(Problem, match=r"t: line \d"):
            load_tower("t")
    else:
        tower = load_tower("t")
        chances = [Odds(rows, tower.weights).chance(fresh_position(rows)) for rows in tower.maps]
        assert chances == pytest.approx(case["chances"])


ONE = "#####\n#P?@#\n#####\n"
TITLES = """Floor 2|## Floor 2|### Plan B ###|=== My Tower ===|Version: 1.2.3|Date: 2026-12-31|Time: 12:30:45|Level: 1
by anna@grab.example|Meet @ noon|P: you, @: stairs|`P` is you|* My Plan *|**Name**: Mine|# weights = 1 2 3|; floors 3
The 50 floors of doom|heights 3|Tower 1 2 3|第 3 层|# ... #|**P** and **@**|名称：我的塔"""


@pytest.mark.parametrize("title", [*re.split("[|\n]", TITLES), "| P | you |", "Floor: 1\nFloor: 2"])
def test_a_title_does_no_harm(title):
    assert parse_tower(f"{title}\n{ONE}") == parse_tower(f"{ONE}{title}") == parse_tower(ONE)


SLIPS = """weight: 1 2 3|wieghts 1,2,3|* floors: 5|1. weights = 1 2 3|> floors = 5|"floors": 5,|`floors = 5`|floor: 5
flors 5|Levels: 5|层数：5|权重 1:2:3|odds: 1, 2, 3|Key weights are 1 2 3|(weights 1/2/3)|- floors = 5 # tall
__weights__: [1, 2, 3]|## floors: 5|#P @# easy|> #P @#|XP @X|█P @█|│ P  │|P?R@|1P @1|WWP@W side"""


@pytest.mark.parametrize("slip", re.split("[|\n]", SLIPS))
def test_what_may_be_a_setting_or_a_map_is_refused_with_its_line(slip):
    with pytest.raises(Problem, match=r"line 5: .* looks like"):
        parse_tower(f"{ONE}---\n{slip}")


def test_a_title_may_repeat_a_setting():
    assert parse_tower("Blue tower (weights 1 2 3)\n" + CLEAN) == TWIN


@pytest.mark.parametrize(
    ("text", "inside"),
    [
        ("    ####\n  ###?@#\n  #P?R##\n  #####", ("##?@", "P?R#")),
        ("  #\n #P#\n#r @#\n ###", ("#P#", "r @")),
        ("### ###\n#P# #@#\n# ### #\n#     #\n######", ("P###@", " ### ", "     ")),
    ],
)
def test_a_ragged_outline_is_filled_with_wall(text, inside):
    assert parse_tower(text).maps == (walled(*inside),)


def test_a_frame_pasted_from_plain_mode_is_the_classic_tower():
    session = Session(Run(classic_tower(), 1))
    assert is_classic(parse_tower(frame(session.state, session.answers)))


@pytest.mark.parametrize("change", [{"floors": 99}, {"weights": (2, 2, 2)}, {"maps": TWIN.maps}])
def test_any_other_rules_make_another_tower(change):
    assert not is_classic(classic_tower()._replace(**change))


def test_floors_default_to_100_for_one_map_and_else_to_the_number_of_maps():
    one = "####\n#P@#\n####\n"
    assert (parse_tower(one).floors, parse_tower("---\n".join([one] * 3)).floors) == (100, 3)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("#####\n#P @#\n# #\n#####", "line 3, column 4: this row is 3 wide, but the map is 5 wide"),
        ("###\n#P @#\n#   #\n#####", "line 1, column 4: this row is 3 wide"),
        ("  ###\n###?  #\n#P  @###\n#####", "line 1, column 6: a gap"),
        ("  ###\n###x#\n#P  @#\n######", "line 2, column 4: unknown tile 'x'"),
        ("## ##\n#P @#\n#####", "line 1, column 3: a gap in the outer wall"),
        ("#####\n#P @#\n#####\n# r #\n### #", "line 5, column 4: a gap"),
        ("#####\n P @#\n#####", "line 2, column 1: a gap"),
        ("#####\n#P @\n#####", "line 2, column 5: a gap"),
        ("#####\n#P  @\n#####", "line 2, column 5: a gap"),
        ("  #####\n  #Px@#\n  #####", "line 2, column 5: unknown tile 'x'"),
        ("#####\n#P\x1b@#\n#####", "line 2, column 3: unknown tile '\\x1b'"),
        ("#####\n#  @#\n#####", "line 1, column 1: this map has no P"),
        ("\n#####\n#P  #\n#####", "line 2, column 1: this map has no @"),
        ("####\n#P@#\n####\n####\n#P@#\n####", "line 5, column 2: a second P"),
        ("floor = 3\n" + CLEAN, "line 1, column 1: unknown setting 'floor'"),
        (" max floors = 3\n" + CLEAN, "line 1, column 2: unknown setting 'max floors'"),
        ("floors = 3\n" + CLEAN, "line 3, column 1: floors was already set on line 1"),
        (CLEAN.replace("20", "1001"), "line 2: floors must be a whole number from 1 to 1,000"),
        (CLEAN.replace("1 2 3", "0 0 0"), "line 3: weights must be"),
        (CLEAN.replace("1 2 3", "1 -2 3"), "line 3: weights must be"),
        (CLEAN.replace("1 2 3", "0.5 0.2 0.3"), "line 3: weights must be"),
        ("Nothing here", "no map found"),
        ("\n".join(walled("P@" + " " * 57)), "at most 60 columns"),
        ("\n".join(walled("P@", *["  "] * 38)), "at most 40 rows"),
        ("####\n#P@#\n####\n---\n" * 1001, "at most 1,000 maps"),
        (" " * (4 * 2**20 + 1), "larger than the limit of 4 MB"),
    ],
    ids=lambda value: re.sub(r"\W+", "-", value[:30], flags=re.ASCII),
)
def test_a_fault_is_named_with_its_place(text, message):
    with pytest.raises(Problem) as caught:
        load_tower(write("tower.txt", text))
    assert str(caught.value).startswith("tower.txt: ")
    assert message in str(caught.value)


def test_another_encoding_is_named(tmp_path):
    (tmp_path / "gbk.txt").write_bytes(("\nname = 魔塔\n" + CLEAN).encode("gbk"))
    with pytest.raises(Problem, match="line 2: not UTF-8"):
        load_tower("gbk.txt")


@given(small_towers())
def test_a_tower_round_trips(tower):
    assert parse_tower(format_tower(tower)) == tower


@given(st.integers(0, len(CLEAN)), st.integers(0, 3), st.text("#P@ =-\n1x\0", max_size=4))
def test_damage_gives_a_valid_tower_or_a_problem(at, cut, junk):
    try:
        tower = parse_tower(CLEAN[:at] + junk + CLEAN[at + cut :])
    except Problem:
        return
    assert parse_tower(format_tower(tower)) == tower._replace(name=printable(tower.name))
