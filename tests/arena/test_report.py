"""The score of a tower without luck, the mistakes by kind, and one bot against another."""

from math import comb
from pathlib import Path

import pytest

from mota.arena.grading import grading_of
from mota.arena.rivals import MOST_TRIED_IN_FULL, chance_of_so_large_a_gap
from mota.cli import main
from mota.coach.mistakes import explained_review
from mota.coach.solvers import solver_for
from mota.formats.runs import Run
from mota.formats.towers import parse_tower
from mota.play.mistake_kinds import kind_of
from tests.support.castles import SMITHY
from tests.support.fixtures import FORK, quest_text, rich_text, write

DETOUR = quest_text("!1P@")  # par is 42, and the straight way ends with 30
GAMBLE = quest_text("1P?R@", health=14)  # after the Slime, only a red key wins


def text_of(capsys, *options):
    *options, script = options
    status = main(["arena", "--tower", "t", *options, "--", "sh", "-c", script])
    return status, *capsys.readouterr()


def test_a_tower_without_luck_is_scored_by_its_final_health(arena, capsys):
    report = arena("echo D", "--seeds", "1-2", text=DETOUR)
    assert (report["health"], report["share_of_par"], report["best_health"], report["proved"]) == (
        30,
        30 / 42,
        42,
        True,
    )
    assert [(game["health"], game["share_of_par"]) for game in report["games"]] == [(30, 30 / 42)] * 2
    told = text_of(capsys, "--seeds", "1", "echo D")[1]
    assert ("Share of par: 71.4%" in told, "Par: 42\n" in told, "Accuracy" in told, "100%" in told) == (1, 1, 0, 0)


@pytest.mark.parametrize(("script", "kind"), [("echo R", "gave_up"), ("echo A", "stopped")])
def test_a_game_that_is_not_won_counts_as_0(arena, mota, script, kind):
    report = arena(script, text=DETOUR)
    assert (report["health"], report["games"][0]["health"], report["share_of_par"]) == (0, 0, 0)
    assert [(each["kind"], each["loss"]) for each in report["mistakes"]] == [(kind, 1)]
    assert ("You chose giving up" in mota("review", report["worst"]).stdout) == (kind == "gave_up")


def test_without_a_par_there_is_no_share_and_with_luck_no_health(arena, capsys):
    assert arena("echo R", text=quest_text("P3@"))["share_of_par"] is None
    assert "it cannot be won" in text_of(capsys, "--seeds", "1", "echo R")[1]
    assert "share_of_par" not in arena("echo R", text=GAMBLE)


@pytest.mark.parametrize(
    ("text", "letters", "kind"),
    [
        (quest_text("[1P@", "P222@"), "D", "climbed_too_soon"),
        (quest_text("2P@"), "ADD", "not_worth_it"),
        (quest_text("[1P2@"), "DD", "wrong_order"),
        (quest_text("[P2@"), "DAADDD", "did_not_collect"),
        (rich_text(("z#x", " P ", "#@#"), "P2@"), "DWSASDD", "wrong_relic"),
        (rich_text("P1@", "P2@", bombs=1), "BDDDD", "wasted_bomb"),
        (rich_text("P2@", bombs=1), "DD", "unused_bomb"),
        (quest_text(("P1!@", "2  #")), "SDDWD", "wrong_way"),
        (
            "gold = 5\nshop d = Dud: pry 1, cost 5\nstairs = both\nshop h = Healer: health 9, cost 5\n"
            + quest_text(("dP@", "#h#")),
            "AD",
            "wrong_purchase",
        ),
        ("floors = 1\n" + FORK, "R", "gave_up"),
    ],
)
def test_the_kinds_of_mistake(text, letters, kind):
    tower = parse_tower(text)
    assert kind_of(explained_review(Run(tower, 1, letters), solver_for(tower), "either")[1][0]).word == kind


def test_mistakes_add_up_over_all_the_games_and_name_one_to_replay(arena, capsys):
    report = arena("echo ADDDD", "--seeds", "1-6", text=GAMBLE)
    (kind,) = report["mistakes"]
    assert kind | {"loss": 0} == {
        "kind": "not_worth_it",
        "times": 6,
        "games": 6,
        "usual_level": 1,
        "loss": 0,
        "run": kind["run"],
        "level": 1,
        "move": 1,
    }
    assert kind["loss"] == pytest.approx(1 - report["accuracy"]) == pytest.approx(2 / 3)
    assert (Path(kind["run"]).exists(), report["games"][0]["mistakes"]) == (True, {"not_worth_it": 1})
    assert "66.7    floor 1  arena-2/seed-1.run, move 1" in text_of(capsys, "--seeds", "1", "echo ADDDD")[1]
    ungraded = arena("echo ADDDD", "--no-accuracy", text=GAMBLE)
    assert (ungraded["mistakes"], ungraded["games"][0]["mistakes"]) == ([], None)


def test_every_mistake_counts_and_not_only_the_ten_worst():
    tower = parse_tower(quest_text(*[f"1P{' ' * gap}@" for gap in range(12)], health=99))
    (fault,) = grading_of(Run(tower, 1, "".join("AD" + "D" * (gap + 1) for gap in range(12)))).faults
    assert (fault.times, fault.loss) == (12, pytest.approx(36 / 99))


def test_in_a_tower_of_keys_a_loss_is_for_an_average_attempt():
    (fault,) = grading_of(Run(parse_tower("floors = 1\n" + FORK), 1, "DDASR" * 3 + "D" * 7)).faults
    assert (fault.times, fault.loss) == (3, 3 / 4)


def test_a_bot_against_another_on_the_same_seeds(ungraded, capsys):
    def against_old(*options):
        return text_of(capsys, "--no-accuracy", "--jobs", "1", "--against", "old", *options)[1]

    earlier = ungraded("echo ADDDD", "--seeds", "3-22", "--out", "old", text=GAMBLE)
    lost = [game["seed"] for game in earlier["games"] if not game["won"]]
    against = ungraded("echo DDD", "--seeds", "1-30", "--against", "old", text=GAMBLE)["against"]
    assert (against["seeds"], against["better"], against["worse"], against["mean"]) == (20, lost, [], 1)
    assert (against["other_mean"], against["more_than_chance"]) == (earlier["win_rate"], True)
    told = against_old("--out", "old", "echo DDD")
    assert ("Arrived in 20 of 20" in told, "This bot is better, by more than chance" in told) == (True, True)
    assert "no difference" in against_old("echo DDD")
    assert "could be chance" in against_old("--seeds", str(lost[0]), "echo R")
    assert "This bot is worse, by" in against_old("echo R")


def test_fewer_moves_are_better_and_without_luck_one_game_settles_it(ungraded):
    ungraded("echo WDD", "--seeds", "1-6", "--out", "slow")
    against = ungraded("echo DD", "--seeds", "1-6", "--against", "slow")["against"]
    assert (against["measure"], against["better"], against["more_than_chance"]) == ("moves", [1, 2, 3, 4, 5, 6], True)
    assert not ungraded("echo DD", "--seeds", "1-5", "--against", "slow")["against"]["more_than_chance"]
    ungraded("echo D", "--out", "straight", text=DETOUR)
    against = ungraded("echo AADDD", "--against", "straight", text=DETOUR)["against"]
    assert (against["mean"], against["other_mean"], against["p_value"], against["more_than_chance"]) == (
        42,
        30,
        None,
        1,
    )


def test_what_cannot_be_compared_is_refused_before_any_game(ungraded, capsys):
    ungraded("echo D", "--out", "old", text=DETOUR)
    Path("empty").mkdir()
    write("odd/seed-2.run", Path("old/seed-1.run").read_text())
    refusals = {
        "gone": "cannot read the folder",
        "empty": "no games of an arena",
        "odd": "a game of seed 1",
        "t": "cannot read",
    }
    for folder, why in refusals.items():
        status, told, complaint = text_of(capsys, "--against", folder, "echo D")
        assert (status, told, why in complaint) == (2, "", True)
    assert "none of those seeds" in text_of(capsys, "--against", "old", "--seeds", "2", "echo D")[2]
    write("t", SMITHY)
    assert "another tower, 'Unnamed tower'" in text_of(capsys, "--against", "old", "echo D")[2]
    write("t", "name = Renamed\n" + DETOUR)
    assert (list(Path().glob("arena-*")), text_of(capsys, "--against", "old", "echo D")[0]) == ([], 0)


@pytest.mark.parametrize(("better", "worse"), [(0, 0), (5, 0), (6, 0), (9, 5), (MOST_TRIED_IN_FULL, 1), (30, 18)])
def test_for_wins_the_test_is_the_sign_test(better, worse):
    count = better + worse
    exact = min(1, 2 * sum(comb(count, each) for each in range(worse + 1)) / 2**count)
    chance = chance_of_so_large_a_gap([1] * better + [-1] * worse + [0] * 7)
    assert chance == (exact if count <= MOST_TRIED_IN_FULL else pytest.approx(exact, abs=0.01))


def test_one_disaster_outweighs_many_small_gains():
    assert chance_of_so_large_a_gap([1] * 12) < 0.001 < 0.9 < chance_of_so_large_a_gap([1] * 12 + [-1000])


def test_one_mistake_that_is_made_again_and_again_counts_every_time():
    tower = parse_tower("floors = 3\n" + quest_text("1P@"))
    (fault,) = grading_of(Run(tower, 1, "ADD" * 3)).faults
    assert (fault.times, fault.loss, fault.worst_loss) == (3, 9 / 30, 3 / 30)


def test_a_loss_is_shared_among_all_the_games(arena):
    report = arena("mkdir once && echo ADDDD || echo DDD", "--seeds", "1-4", "--jobs", "1", text=GAMBLE)
    assert [(each["games"], each["loss"]) for each in report["mistakes"]] == [(1, pytest.approx(2 / 3 / 4))]


def test_generated_quests_are_not_compared_with_other_towers(ungraded, short_quests, capsys):
    ungraded("echo D", "--out", "old", text=DETOUR)
    assert main(["arena", "--quests", "easy", "--against", "old", "--", "true"]) == 2
    assert ("another tower" in capsys.readouterr().err, list(Path().glob("arena-*"))) == (True, [])
