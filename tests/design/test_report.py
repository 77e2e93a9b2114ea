"""The design report, and why a quest cannot be won."""

import json
import re
from collections import Counter

import pytest

from mota.cli import main
from mota.cli.report import report_text
from mota.design.obstacles import with_health
from mota.design.reach import reaches
from mota.design.report import Report, Verdict, report_of_the_maps, report_on, verdict_on
from mota.engine.legend import Legend
from mota.engine.quest import MAX_NUMBER
from mota.engine.rules import Status, start, step
from mota.engine.tiles import Outcome
from mota.formats.towers import parse_tower
from mota.solver.budget import TooBig
from mota.solver.by_health import ByHealth
from mota.solver.quest.odds import QuestOdds
from tests.support.brute_force import BruteForce, random_small_quest, telling_healths
from tests.support.fixtures import FORK, demo, quest, quest_text, rich_quest, rich_text, walled, write

OBSTACLES = [
    (quest("P@", "P#@", "P3@"), 2, "walls cut the stairs off"),
    (quest("P3@"), 1, "cannot hurt the Golem at (1,2): its defence is 10, and the hero's attack is at most 10."),
    (quest("P@", "P3)@"), 2, "attack is at most 10."),  # the sword lies behind it
    (quest("PgR@", force=None), 1, "the red door at (1,3) cannot be forced, and no red key can be reached."),
    (quest("rP@", "PR@", force=None), 2, "no red key"),
    (quest("P?RR@", force=None), 1, "too few keys"),
    (quest("P1@", "P12@", health=14), 2, "at least 15 health at the start, not 14. The costliest"),
    (quest("P1@", "P12@", health=14), 2, "the Cave bat at (1,3), which takes at least 8."),
    (quest("P1@", health=3)._replace(floors=50), 1, "whole tower needs at least 151 health"),
    (quest("P1@", health=30)._replace(floors=50), 10, "at least 151 health"),
    (rich_quest("Pxz@"), 1, "two relics"),
    (rich_quest("P33@", bombs=1), 1, "strong enough"),
    (rich_quest("yPx3@"), 1, "strong enough"),  # the blade would turn the way to wall
    (parse_tower("monster M = Ogre 99999 99 9\n" + quest_text("PM@")), 1, "costs at least 9,499,810 health"),
]


@pytest.mark.parametrize(("tower", "level", "words"), OBSTACLES)
def test_the_first_floor_that_cannot_be_passed_and_why(tower, level, words):
    obstacle = verdict_on(tower).obstacle
    assert (obstacle.level, words in obstacle.text) == (level, True), obstacle


def test_one_more_health_leaves_no_obstacle():
    assert verdict_on(quest("P1@", "P12@", health=15)) == Verdict(1, 1)


def sentences(report):
    return [finding.sentence for finding in report.findings if not finding.symbol]


@pytest.mark.parametrize(
    ("tower", "expected"),
    [
        (quest("!P1@"), []),
        (quest("P@#!"), ["Floor 1: walls shut in the Potion at (1,4)."]),
        (quest("P@!1"), ["Floor 1: walls shut in the Potion at (1,3) and the Slime at (1,4)."]),
        (quest("P@!!!1"), ["Floor 1: walls shut in the Potion at (1,3), the Potion at (1,4) and 2 more things."]),
        (quest("P@", " 1P@"), ["Floor 2: nothing lies behind the Slime at (1,2)."]),
        (quest("gPR@"), ["Floor 1: the green key at (1,1) opens no door on this floor."]),
        (quest("!222P@"), ["Floor 1: best play never takes the Potion at (1,1)."]),
        (quest(("P1@", "2  ")), ["Floor 1: best play never passes the Cave bat at (2,1)."]),
        (quest("!2P@", health=9), []),
        (
            quest("!2P@", health=8),
            [
                "Floor 1: the Cave bat at (1,2) costs at least 8 health, and the hero never has more than 8 there. "
                "So nobody can reach the Potion at (1,1)."
            ],
        ),
        (quest(")P@", "!3P@", health=41), ["Floor 2: best play never takes the Potion at (1,1)."]),
        (
            quest("P@", "P@")._replace(floors=1),
            ["Only the first 1 of the 2 maps are played, because of the setting 'floors'."],
        ),
        (rich_quest("P@", force=None), ["Pry does nothing, because the quest has no 'force'."]),
    ],
)
def test_findings(tower, expected):
    assert sentences(report_on(tower)) == expected


def test_a_keyring_and_a_later_visit_bring_things_within_reach():
    keyring = parse_tower("keyring = 1\n" + quest_text("!RP@", force=None))
    second_visit = quest("!3P@", ")P@", health=41)._replace(floors=3)
    for tower in keyring, second_visit:
        assert sentences(report_of_the_maps(tower)) == []
    assert "cannot hurt" in sentences(report_of_the_maps(second_visit._replace(floors=2)))[0]


def test_where_every_choice_wins_the_report_follows_the_one_that_needs_least_health():
    # Climbing at once is the cheaper step, but the shield saves 12 upstairs and costs 3.
    floor = report_on(quest("[1P@#?", "P222@", health=99)).floors[0]
    assert {use.cells[0]: use.share for use in floor.uses}[1, 1] == 1


@pytest.mark.parametrize(("force", "healths"), [(99_998, (99_999,)), (99_999, ())])
def test_the_healths_end_at_the_most_that_a_file_allows(force, healths):
    assert report_on(quest("PR@", force=force)).by_health.healths == healths


def test_a_definition_on_no_map_is_found():
    assert {finding.symbol for finding in report_on(quest("!)P12@")).findings} == {"3", "4", "["}


def test_a_tower_of_keys_gets_the_findings_that_need_no_solver():
    assert sentences(report_of_the_maps(parse_tower(FORK))) == ["Floor 1: nothing lies behind the green door at (2,2)."]


def test_a_worked_example():
    """Red opens the vault of two keys. Green wins at once, and blue loses at the entrance."""
    floor = report_on(quest("??RP?G@", force=None)).floors[0]
    assert floor.losses == [(None, pytest.approx(1 / 3)), ((1, 1), pytest.approx(1 / 3 * 4 / 9))]
    shares = {use.cells[0]: use.share for use in floor.uses}
    assert shares == pytest.approx({(1, 1): 1 / 3, (1, 3): 1 / 3, (1, 5): 1, (1, 6): 14 / 27})


@pytest.mark.parametrize("first", range(0, 90, 30))
def test_on_random_quests_the_figures_add_up_and_agree_with_a_search(first):
    for seed in range(first, first + 30):
        tower = random_small_quest(seed)
        for health in sorted(telling_healths(tower)):
            tower = with_health(tower, health)
            report, chance = report_on(tower), BruteForce().whole_chance(tower)
            assert report.by_health.chance_with(health) == pytest.approx(chance, abs=1e-9), seed
            assert list(report.by_health.chances) == sorted(set(report.by_health.chances))
            assert bool(verdict_on(tower).obstacle) == (not chance) == (not report.floors)
            if chance:
                assert sum(floor.lost for floor in report.floors) == pytest.approx(1 - chance, abs=1e-9), seed


def test_nothing_that_some_play_reaches_is_called_unreachable():
    for seed in range(40):
        tower = with_health(random_small_quest(seed), 9)
        possible = [reach.floor.cells_of(reach.nodes) for reach in reaches(tower)]
        waiting = [start(tower, seed)]
        seen = set()
        for state in waiting:
            if state.status is Status.PLAYING and (state.level, state.position) not in seen and len(seen) < 400:
                seen.add((state.level, state.position))
                assert state.position.player in possible[state.level - 1], seed
                waiting += [step(state, move)[0] for move in tower.moves]


def test_the_shares_are_those_of_the_demo():
    tower = rich_quest(("x?P?y", "##z#@", "##   "), "?1PRG2@", health=28)
    taken = Counter(
        after.position.player
        for seed in range(150)
        for _before, after, event in demo(tower, seed).replayed()
        if event.outcome is Outcome.TOOK_RELIC
    )
    shares = {use.cells[0]: use.share for use in report_on(tower).floors[0].uses if use.cells[0] in taken}
    assert shares == pytest.approx({cell: count / 150 for cell, count in taken.items()}, abs=0.08)
    assert sum(shares.values()) == pytest.approx(1)


def test_if_every_health_is_too_big_the_report_says_how_far_it_goes(monkeypatch):
    by_health = QuestOdds.by_health
    refused = []

    def only_for_little_health(odds, situation):
        if situation.position.hero.health > 1000:
            refused.append(situation)
            raise TooBig(1)
        return by_health(odds, situation)

    monkeypatch.setattr("mota.design.obstacles._too_big", [])
    monkeypatch.setattr(QuestOdds, "by_health", only_for_little_health)
    report = report_on(quest("?P1111111111222@"))
    assert report.by_health == ((), (), 50)
    assert "cannot pay for any way" in verdict_on(quest("?P1111111111222@")).obstacle.text
    assert len(refused) == 1, "a solve that has failed is not tried again"


@pytest.fixture
def solve(cli):
    """What `mota solve` prints."""
    return lambda *arguments: cli("solve", *arguments).stdout


def test_the_command(solve):
    write("luck.txt", quest_text("?1P?G@", "P1@", health=10))
    report = json.loads(solve("luck.txt", "--report", "--json"))
    assert [each for pair in report["by_health"] for each in pair] == pytest.approx([4, 1 / 3, 7, 5 / 9, 16, 1])
    assert report["win_chance"] == pytest.approx(5 / 9)
    assert not {"best_health", "why_unwinnable"} & report.keys()
    assert report["floors"][0]["lost"] == [{"cell": [1, 1], "share": pytest.approx(4 / 9)}]
    printed = solve("luck.txt", "--report")
    assert "44.4%  the keys in the room at (1,1)" in printed
    assert "66.7%  the room at (1,1): 1 random key" in printed


def test_the_command_on_quests_without_luck(solve):
    write("won.txt", quest_text("!1P@"))
    write("lost.txt", rich_text("P#@"))
    write("keys.txt", "\n".join(walled("P@#?")))
    assert json.loads(solve("won.txt", "--json")) == {
        "win_chance": 1,
        "best_health": 42,
        "proved": True,
        "route": "AADDD",
    }
    assert solve("won.txt") == "The best finish is 42.\nroute = AADDD\n"
    assert json.loads(solve("lost.txt", "--json")) == {
        "win_chance": 0,
        "proved": True,
        "why_unwinnable": "cannot be won: on floor 1, walls cut the stairs off from the start.",
    }
    assert "No starting health gives any chance." in solve("lost.txt", "--report")
    assert "walls shut in the random key at (1,4)" in solve("keys.txt", "--report")


def test_the_health_that_is_asked_for_is_enough():
    def obstacle(health, *more):
        text = f"health = {health}\nattack = 10\nmonster 1 = Slime 14 7 3\nmonster 3 = Golem 9 9 10\n"
        maps = ("\n".join(walled(row)) for row in ("P1@", "P1@", "P1@", *more))
        return verdict_on(parse_tower(text + "\n---\n".join(maps))).obstacle

    assert "The whole tower needs at least 22 health at the start, not 5." in obstacle(5).text
    assert ("at least 22 health" in obstacle(21).text, obstacle(22)) == (True, None)
    assert "Just to pass this floor takes at least 8 health" in obstacle(5, "P3@").text


@pytest.mark.parametrize(
    ("maps", "is_told"),
    [(["Pr@", "PR@"], True), (["P?@", "P@", "PR@"], True), (["Pr@", "PrRR@"], True), (["Pg@", "PR@"], False)],
)
def test_an_author_is_told_that_keys_stay_behind(maps, is_told):
    assert (
        bool(re.search("stay behind|carried upstairs", verdict_on(quest(*maps, force=None)).obstacle.text)) == is_told
    )


RARELY_RED = f"weights = 1 {10**18} 0\n"


@pytest.mark.parametrize(
    "text",
    [
        "floors = 700\n" + quest_text("P?R@", force=None),
        RARELY_RED + quest_text("P" + "?R" * 20 + "@", force=None),
        RARELY_RED + quest_text("P" + "?" * 20 + "R" * 20 + "@", force=None),
        RARELY_RED + "\n".join(walled("P" + "?R" * 20 + "@")),
    ],
    ids=["tall", "long", "one room", "keys"],
)
def test_a_chance_too_small_for_a_float_is_not_called_impossible(solve, text):
    solved = solve(write("q", text), "--report")
    assert ("best chance <1e-280 (<0.1%)" in solved, "cannot be won" in solved) == (True, False)


def test_a_small_chance_that_a_float_can_hold_stays_exact():
    tower = quest("P?R@", force=None)._replace(floors=500)
    assert verdict_on(tower).chance == pytest.approx(3.0**-500, rel=1e-9, abs=0)


@pytest.mark.parametrize(("boss", "status"), [("1", 2), ("3", 0)])
def test_a_quest_that_is_too_big_has_any_known_reason_or_else_its_floor_and_a_remedy(too_big, capsys, boss, status):
    write("q", quest_text("P@", too_big, f"P{boss}@"))
    assert main(["solve", "q", "--report"]) == status
    printed = capsys.readouterr()
    if status:
        assert ("on floor 2 it passes the limit" in printed.err, "fewer side rooms" in printed.err) == (True, True)
    else:
        assert "It cannot be won: on floor 3, the hero cannot hurt the Golem" in printed.out


def test_only_best_play_shows_that_everything_is_used():
    tower = quest("P1@")._replace(legend=Legend([quest("P@").legend.tiles["1"]]))
    assert report_on(tower).all_clear == "Nothing is unreachable or unused."
    assert report_of_the_maps(tower).all_clear == "No fault was found on the maps."


def test_losses_are_shares_of_all_games_on_every_floor():
    floors = report_on(quest("P?R@", "P?R@", force=None)).floors
    assert [(floor.arriving, floor.lost) for floor in floors] == [
        pytest.approx((1, 2 / 3)),
        pytest.approx((1 / 3, 2 / 9)),
    ]


def test_the_report_gives_a_few_milestones_of_health():
    by_health = ByHealth(tuple(range(1, 101)), tuple(health / 100 for health in range(1, 101)), MAX_NUMBER)
    row = report_text(Report([], by_health), quest("P@")).split("\n")[2]
    assert [int(health) for health in re.findall(r"(\d+):", row)] == [1, 25, 50, 75, 90, 99, 100]


def test_the_report_says_nothing_of_rules_that_the_tower_does_not_use():
    def told(tower):
        return report_text(report_on(tower), tower)

    assert not re.search("keyring|attack|defence", told(quest("P?R@", "P?R@", health=5)))
    assert "most often with 11 attack." in told(quest("P)?R@", "P?R1@"))
    assert re.search(r"Step +Does +Costs +Health\n", told(quest("P1@")))
