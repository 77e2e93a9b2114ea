"""A finished quest is judged by the health that it wastes, and big choices are set beside best play."""

import pytest

from mota.coach import ledgers
from mota.coach.autopilot import demo_ending
from mota.coach.judge import review
from mota.coach.ledgers import Account, Bookkeeper, Ledger
from mota.coach.mistakes import MOST_FLOORS_COMPARED, Comparison, explained_review
from mota.coach.review import Cause
from mota.coach.solvers import solver_for
from mota.engine.rules import start
from mota.formats.runs import Run
from mota.formats.towers import load_tower, parse_tower
from mota.play.comparisons import rows_of, summing_up
from mota.play.mistakes import costs_of, why_a_mistake, worth_listing
from tests.benchmarks.rule_of_thumb import played
from tests.support.fixtures import KEEP, demo, lucky_quest, quest_text, rich_quest, rich_text, with_luck


def explained(tower, letters, goal="either", **options):
    result, mistakes = explained_review(Run(tower, 1, letters), solver_for(tower), goal, **options)
    return result, worth_listing(result, mistakes)


def lucky(*maps, **settings):
    return parse_tower(with_luck(rich_text(*maps, **settings)))


def test_a_needless_fight_wastes_health_and_leaves_the_accuracy_alone():
    result, (mistake,) = explained(lucky_quest("2P@", "P1@"), "ADDDD")
    assert (mistake.health_lost, mistake.best_health, mistake.is_about_health) == (8, 27, True)
    assert costs_of(mistake) == [("Cost to your final health", "8 health", "")]
    assert (result.accuracy, result.choice, [floor.health_lost for floor in result.floors]) == (1, 0, [8, 0])


def test_a_cost_that_the_player_makes_good_is_no_waste():
    """The demo goes straight to the last stairs, so it never passes two monsters for a potion."""
    assert explained(lucky_quest("!11P@"), "AAADDDD")[1] == []
    assert [each.health_lost for each in explained(lucky_quest("!11P@"), "AADDD")[1]] == [6]


@pytest.mark.parametrize(("letters", "goal"), [("ADD", "either"), ("ADDDD", "odds")])
def test_only_a_finished_run_is_judged_by_health_and_not_under_the_goal_of_odds(letters, goal):
    assert not any(each.health_lost for each in explained(lucky_quest("2P@", "P1@"), letters, goal)[0].judgements)


def test_a_lost_run_is_judged_by_health_until_the_win_is_thrown_away():
    """Each needless fight costs 8. After the first there is enough for the last floor, and after the second not."""
    result, (fatal, waste) = explained(lucky_quest("2P@", "2P@", "P1@", health=19), "ADD" + "ADD" + "R")
    assert (fatal.state.level, fatal.loss, fatal.health_lost, fatal.best_health) == (2, 1, 0, 0)
    assert (waste.state.level, waste.loss, waste.health_lost) == (1, 0, 8)
    assert [ledger.final_health for ledger in waste.comparison] == [8, 16]
    assert [floor.health_lost for floor in result.floors] == [8, 0, 0]


def test_a_corridor_that_ends_in_defeat_is_weighed_by_the_odds():
    (mistake,) = explained(lucky_quest("r22P@", "P1@", health=19), "AADDDR")[1]
    assert (len(mistake.choices), mistake.best_after, mistake.best_health) == (2, 0, 0)
    assert costs_of(mistake)[0] == ("Cost in odds", "100.0 points", "100% to 0%")


def test_the_gates_of_a_corridor_are_told_with_what_they_lead_to():
    result, (mistake,) = explained(lucky_quest("r22P@", "P1@"), "AADDDDD")
    assert "the Cave bat, and then the Cave bat, on the way to 1 red key." in why_a_mistake(mistake, result)


def test_a_real_fall_in_the_odds_comes_before_a_larger_waste():
    # The Slime leaves too little to force the door. On the floor above, nothing is at stake.
    tower = lucky_quest("1P?R!!@", "2P@", health=14)
    seed = next(seed for seed in range(9) if Run(tower, seed, "ADDD").last_state().position.player == (1, 4))
    mistakes = explained_review(Run(tower, seed, "ADDDDDDADD"), solver_for(tower), "either")[1]
    assert [(each.health_lost, each.is_about_health) for each in mistakes] == [(3, False), (8, True)]
    assert [cost.label for cost in costs_of(mistakes[0])] == ["Cost in odds", "Cost to your final health"]


def test_the_waste_accounts_for_the_gap_to_the_demo_and_the_demo_wastes_nothing():
    tower = load_tower(KEEP)
    tower = tower._replace(hero=tower.hero._replace(health=tower.hero.health + 60))
    solver = solver_for(tower)
    run = played(tower, 1)
    result, _mistakes = explained_review(run, solver, "either")
    gap = demo_ending(tower, 1, solver).final_health - result.last.final_health
    assert result.last.final_health > 0
    assert sum(floor.health_lost for floor in result.floors) >= gap > 0
    assert result.accuracy == review(run, solver, "either").accuracy
    assert explained_review(demo(tower, 1), solver, "either")[1] == []


def test_in_a_very_tall_quest_only_the_higher_floors_are_judged(monkeypatch):
    monkeypatch.setattr(ledgers, "MOST_FLOORS_PLAYED", 20)
    result, _mistakes = explained(lucky_quest("1P@", health=99)._replace(floors=12), "ADD" * 12)
    wasted = [floor.health_lost for floor in result.floors]
    assert (wasted[0], wasted[-1]) == (0, 3)


def test_a_ledger_adds_up_floor_by_floor():
    tower = rich_quest("Py1R!@", "P3)@", "P@", bombs=1, rest=2, health=40)
    ledger = Bookkeeper(solver_for(tower)).ledger(start(tower, 1), "DDDDD")
    blade, sword, golem = (tower.legend.tiles[symbol] for symbol in "y)3")
    first, second, third = ledger.floors
    assert first == Account(1, fights=0, doors=12, gained=15 - 10, health=33, prizes=(blade,))
    assert second == Account(2, gained=2, health=35, prizes=(sword,), bombed=(golem,))
    assert (third, ledger.final_health) == (Account(3, gained=2, health=37), 37)


def test_lines_that_come_to_a_floor_alike_are_played_on_once():
    tower = lucky_quest("P @", "P1@", "P3@")
    books = Bookkeeper(solver_for(tower))
    whole = books.ledger(start(tower, 1))
    assert ([each.level for each in whole.floors], whole.final_health, books.floors_played) == ([1, 2, 3], 0, 2)
    assert (books.ledger(Run(tower, 1, "D").last_state()), books.floors_played) == (whole, 3)


SHRINE = ("z#m", "1# ", " P ", "#@#"), "P2@", "P22@"


def test_the_players_line_goes_on_to_the_relic_that_they_went_for():
    tower = lucky(*SHRINE, health=17)
    _result, mistakes = explained(tower, "AWWR")
    mistake = next(each for each in mistakes if each.taken and each.taken.cell == (2, 1))
    remarks = [[side.remark for side in sides] for sides in rows_of(mistake.comparison).values()]
    assert remarks[0] == ["Amulet", "Bedroll"]
    assert [side.figures for side in rows_of(mistake.comparison)[2]] == [
        ["-6", "0", "0", "8"],
        ["-8", "0", "+5", "14"],
    ]
    assert summing_up(mistake.comparison, mistake).startswith("To the end of floor 2, best play pays 1 less for fights")


@pytest.mark.parametrize(
    ("maps", "letters", "own", "best"),
    [
        (["[1P@", "P222@"], "DDDDD", "", "Shield"),
        (["P1@", "P2@"], "BDDDD", "bomb on Slime", ""),
    ],
)
def test_a_shield_or_a_bomb_is_set_beside_best_play_too(maps, letters, own, best):
    tower = lucky(*maps, bombs=int("B" in letters))
    (mistake,) = explained(tower, letters)[1]
    assert [side.remark for side in rows_of(mistake.comparison)[1]] == [own, best]
    ends = [ledger.final_health for ledger in mistake.comparison]
    assert ends[1] - ends[0] == mistake.health_lost > 0


def test_a_wasteful_way_is_set_beside_best_play():
    (mistake,) = explained(lucky("2P@", "P1@"), "ADDDD")[1]
    assert "best play pays 8 less for fights." in summing_up(mistake.comparison, mistake)


def test_a_wrong_order_needs_no_comparison():
    (mistake,) = explained(lucky("rPR@"), "DDD")[1]
    assert (mistake.health_lost, bool(mistake.reordering), mistake.comparison) == (12, True, None)


def test_what_gets_no_comparison():
    assert explained(lucky("2P@", "P1@", health=9), "ADDD")[1][0].comparison is None  # it loses, and wastes nothing
    assert explained(lucky("[1P@", "P222@", health=24), "D")[1][0].comparison
    assert explained(lucky("[1P@", "P222@", health=24), "D", may_look_ahead=False)[1][0].comparison is None
    assert [
        each.comparison for each in explained(parse_tower("stairs = both\n" + quest_text("[1P@", "<222@")), "DDDDD")[1]
    ] == [None]


@pytest.mark.parametrize(("floors", "is_compared"), [(MOST_FLOORS_COMPARED, True), (MOST_FLOORS_COMPARED + 1, False)])
def test_a_comparison_covers_only_so_many_floors(floors, is_compared):
    tower = lucky("[P@", "P2@", *["P@"] * (floors - 2), health=8)
    assert bool(explained(tower, "D")[1][0].comparison) is is_compared


@pytest.mark.parametrize(("own", "best", "says_so"), [(9, 9, True), (8, 9, False), (0, 9, False), (0, 0, True)])
def test_a_line_that_the_keys_happen_to_suit_says_so(own, best, says_so):
    mistake = explained(lucky("[1P@", "P222@", health=24), "D")[1][0]
    both = Comparison(*(Ledger((Account(1),), health) for health in (own, best)))
    assert ("the odds are 100% against your 0%" in summing_up(both, mistake)) is says_so


def test_the_players_line_is_their_own_where_they_did_better_than_the_demo():
    """The demo leaves the potion on the top floor, and the player fetches it."""
    (mistake,) = explained(lucky("[1P@", "P22222@", "!1P@", health=99), "D" * 7 + "AADDD")[1]
    own, best = mistake.comparison
    assert (own.final_health, best.final_health, mistake.health_lost) == (99 - 40 + 12, 99 - 3 - 20, 5)


def test_the_players_line_leaves_out_their_later_mistakes():
    mistakes = explained(lucky("[1P@", "P222@", "2P@", health=99), "D" * 5 + "ADD")[1]
    first = next(each for each in mistakes if each.state.level == 1)
    assert [ledger.final_health for ledger in first.comparison] == [99 - 24, 99 - 3 - 12]


def test_a_line_that_begins_with_moves_on_two_floors_is_remembered_rightly():
    tower = lucky_quest("P@", "P@", "P1@", "P@")
    books = Bookkeeper(solver_for(tower))
    assert books.ledger(start(tower, 1), "DD") == books.ledger(start(tower, 1))


def test_among_slight_falls_in_the_odds_the_greater_waste_comes_first():
    # The Slime leaves too little to force the door, but the key hardly ever fails to fit.
    tower = parse_tower("weights = 999 1 0\n" + rich_text("1P?R!@", "2P@", health=14))
    mistakes = explained(tower, "ADDDDDADD")[1]
    assert [(each.health_lost, each.loss > 0) for each in mistakes] == [(8, False), (3, True)]


def test_the_players_line_does_not_follow_them_into_another_way():
    """The bat is the mistake. The sword behind the Slime is the next choice, and best play leaves it."""
    mistakes = explained(lucky(("2P1)", "#@##"), "P2@", health=12), "ADDDR")[1]
    assert [each.comparison for each in mistakes if each.taken and each.taken.cell == (1, 1)] == [None]


def test_a_choice_that_wastes_nothing_still_knows_how_long_the_player_did_better():
    """So that a line which begins there is never shown to end below the player's own finish."""
    result, _mistakes = explained(lucky_quest("!11P@"), "AAADDDD")
    first = next(each for each in result.judgements if each.cause is Cause.CHOICE)
    assert (first.health_lost, first.best_after) == (0, 7)
