import pytest
from hypothesis import given
from hypothesis import strategies as st

from mota.coach.advice import Question, advise
from mota.coach.autopilot import Autopilot
from mota.coach.judge import review as review_with
from mota.coach.mistakes import worst_mistakes
from mota.coach.review import Cause
from mota.coach.solvers import solver_for
from mota.engine.rules import start, step
from mota.engine.situation import at_the_entrance
from mota.engine.tower import Tower
from mota.formats.runs import Run
from mota.formats.towers import parse_tower
from mota.play.mistakes import verdict_on_the_choices
from mota.play.past_runs import Timeline
from mota.play.session import Session
from mota.solver.moves.strategy import Strategy
from tests.support.fixtures import CLIMB, FORK, hostile_hall, quest, rich_quest, scattered_towers, small_towers, tower

CLASSIC_SOLVER = solver_for(CLIMB.tower)


def review(run, goal="odds"):
    return review_with(run, solver_for(run.tower), goal)


def test_a_wrong_door_is_choice_and_the_better_one_is_named():
    result = review(Run(parse_tower(FORK), 1, "DDAS" + "R" + "D" * 7))
    floor, (mistake,) = result.floors[0], worst_mistakes(result)
    assert ([stay.arrival.moves for stay in floor.stays], floor.moves, floor.par, floor.cleared) == (
        [0, 5],
        12,
        pytest.approx(7),
        True,
    )
    assert (result.luck, result.choice) == (0, -1)
    assert (mistake.state.moves, mistake.taken.cell, mistake.before, mistake.after, mistake.better.cell) == (
        3,
        (2, 2),
        1,
        0,
        (1, 4),
    )


def test_a_random_key_is_luck():
    results = [review(Run(tower("P?R@"), seed, "D")) for seed in range(30)]
    assert {(round(3 * each.luck, 9), each.choice, each.win_chance) for each in results} == {(2, 0, 1), (-1, 0, 0)}


def test_luck_and_choice_account_for_every_change_in_the_odds():
    result = review_with(CLIMB, CLASSIC_SOLVER)
    assert [(len(floor.stays), floor.moves) for floor in result.floors] == [(1, 260), (3, 242), (4, 232), (1, 0)]
    for floor in result.floors:
        assert floor.luck + floor.choice == pytest.approx(sum(curve[-1] - curve[0] for curve in curves_of(floor)))
    drops = [mistake.total_loss for mistake in worst_mistakes(result)]
    assert drops == sorted(drops, reverse=True)


def test_a_floor_too_big_to_solve_is_reviewed_without_odds():
    result = review(Run(Tower((hostile_hall(),), 1), 1, "DDR"))
    assert (result.win_chance, result.floors[0].par, curves_of(result.floors[0])) == (None, None, [[], []])
    assert (result.accuracy, result.is_judged, verdict_on_the_choices(result)[:18]) == (
        None,
        False,
        "Nothing was judged",
    )


def test_the_timeline_agrees_with_plain_replay():
    timeline = Timeline(CLIMB)
    assert (timeline.floor_starts, len(timeline.attempt_starts)) == ([0, 260, 502, 734], 9)
    for moment in (0, 1, 63, 64, 65, 128, 260, 734):
        assert timeline.at(moment)[0] == CLIMB._replace(letters=CLIMB.letters[:moment]).last_state()


def test_accuracy_is_the_share_of_the_starting_chance_that_was_kept():
    # Three doors, with three, two and one random keys behind them, and the stairs need a green key.
    doors = tower("???R P R?", "#### r ##", "##??R  G@", weights=(0, 1, 1))
    walks = {"best": "SWAA", "middle": "SSA", "worst": "SWDD", "none": "S"}
    accuracy = {name: review(Run(doors, 1, letters)).accuracy for name, letters in walks.items()}
    assert accuracy == {"best": 1, "middle": pytest.approx(6 / 7), "worst": pytest.approx(4 / 7), "none": None}


def test_good_choices_do_not_water_down_a_mistake():
    result = review(Run(quest("PrRgG1@", "1P?R@", health=18), 1, "D" * 6 + "A"))
    assert (result.accuracy, result.choice) == pytest.approx((1 / 3, -2 / 3))
    assert [floor.accuracy for floor in result.floors] == pytest.approx([1, 1 / 3])


def test_a_floor_that_is_reached_without_a_chance_has_no_accuracy():
    result = review(Run(quest("!1P@", "P12@", health=5), 1, "DD"))
    assert [floor.accuracy for floor in result.floors] == [0, None]


def test_giving_up_throws_away_all_that_was_left_and_accuracy_stops_at_0():
    results = [review(Run(quest("P?R@", health=5), seed, "DR")) for seed in range(30)]
    lucky = {(each.accuracy, each.choice) for each in results if each.luck > 0}
    unlucky = {(each.accuracy, each.choice) for each in results if each.luck < 0}
    assert (lucky, unlucky) == ({(0, -1)}, {(1, 0)})


@pytest.mark.parametrize("goal", ["odds", "either"])
def test_each_restart_of_a_won_floor_is_a_mistake(goal):
    result = review(Run(parse_tower(FORK), 1, "DDR" * 10 + "D" * 7), goal)
    (mistake,) = worst_mistakes(result)
    assert (mistake.taken, mistake.times, mistake.total_loss) == (None, 10, 10)
    assert result.accuracy == pytest.approx(1 / 11)


def test_restarting_a_lost_attempt_is_no_mistake():
    results = [review(Run(tower("P?R@"), seed, "DR")) for seed in range(30)]
    assert {(each.accuracy, len(each.stays[0].curve)) for each in results if each.luck < 0} == {(1, 2)}


def test_a_tower_that_cannot_be_won_has_no_accuracy():
    assert review(Run(tower("PrRG@"), 1, "DDR")).accuracy is None


def test_a_fall_is_put_down_to_luck_or_to_choice():
    result = review(Run(quest("1P?G@", health=15), 1, "ADD"))
    assert [(each.cell, each.cause is Cause.LUCK) for each in result.judgements if each.fall] == [
        ((1, 1), False),
        ((1, 3), True),
    ]


def test_repeats_are_one_mistake():
    (mistake,) = worst_mistakes(review(Run(parse_tower(FORK), 1, "DDASR" * 12)))
    assert (mistake.times, mistake.total_loss) == (12, 12)


def demo_run(the_tower, solver, levels):
    state, pilot, letters = start(the_tower, 1), Autopilot(solver), ""
    while state.level <= levels and not state.finished:
        letters += pilot.next_move(state.situation)
        state, _ = step(state, letters[-1])
    return Run(the_tower, 1, letters)


def test_the_demo_makes_no_mistake_by_its_own_goal():
    run = demo_run(CLIMB.tower, CLASSIC_SOLVER, levels=6)
    by_odds, by_moves, by_either = (review_with(run, CLASSIC_SOLVER, goal) for goal in ("odds", "moves", "either"))
    assert by_odds.choice < 0 == by_either.choice == sum(by_moves.lost_moves.values())
    assert by_odds.accuracy < 1 == by_moves.accuracy == by_either.accuracy
    assert worst_mistakes(by_moves) == worst_mistakes(by_either) == []


@given(small_towers() | scattered_towers())
def test_nor_on_any_small_floor(the_tower):
    solver = solver_for(the_tower)
    if solver.strategy(1).chance > 0.01:
        assert sum(review_with(demo_run(the_tower, solver, 2), solver, "moves").lost_moves.values()) == 0


@pytest.mark.parametrize(
    ("letters", "lost"),
    [
        ("AA" + "D" * 7, (2, 0, 0)),
        ("DDAS" + "R" + "D" * 7, (0, 5, 0)),  # 2 to the door, the restart, and the 2 that are walked again
        ("DDAS" + "SWSR" + "D" * 7, (0, 5, 3)),
        ("DDR" + "D" * 7, (0, 0, 3)),
    ],
)
def test_lost_moves_are_split_and_add_up_to_the_moves_over_par(letters, lost):
    result = review(Run(parse_tower(FORK), 1, letters), "moves")
    assert tuple(result.lost_moves.values()) == pytest.approx(lost)
    assert result.moves_against_par == (7 + sum(lost), pytest.approx(7))
    assert result.accuracy == pytest.approx(7 / (7 + sum(lost)))


@given(small_towers() | scattered_towers(), st.lists(st.text("WASD", max_size=15), max_size=5))
def test_any_position_has_the_moves_that_a_fresh_search_finds(monkeypatch, the_tower, walks):
    monkeypatch.setattr(Strategy, "_by_keys", lambda *arguments: None)
    monkeypatch.setattr("mota.solver.moves.strategy._MOST_ERRANDS", 0)
    strategy = solver_for(the_tower).strategy(1)
    for letters in walks if strategy.chance else ():
        position = Run(the_tower._replace(floors=99), 1, letters).last_state().position
        assert strategy.moves_from(position) == pytest.approx(solver_for(the_tower).strategy(1).moves_from(position))
        assert 1 <= strategy.moves_from(position) <= strategy.expected_moves + 1 + 1e-6


def curves_of(floor):
    return [stay.curve for stay in floor.stays]


@pytest.mark.parametrize(("second", "times"), [("PrgRbBG@", [2]), ("PrgRrRG@", [1, 1])], ids=["one map", "two maps"])
def test_the_same_cells_on_another_map_are_another_mistake(second, times):
    maps = "---\n".join([FORK, FORK.replace("PrgRbBG@", second)])
    result = review(Run(parse_tower(maps), 1, ("DDASR" + "D" * 7) * 2))
    assert [mistake.times for mistake in worst_mistakes(result)] == times


def test_a_climb_is_judged_before_the_keyring_is_drawn():
    """Whichever key it gives, the choice to climb was worth the same."""
    tower = rich_quest("!1P@", "PR@", health=5, keyring=1)
    results = [review(Run(tower, seed, "D")) for seed in range(12)]
    assert {round(result.choice, 9) for result in results} == {round(1 / 3 - 1, 9)}
    assert {round(result.luck, 9) for result in results} == {round(2 / 3, 9), round(-1 / 3, 9)}


def test_the_advice_after_a_climb_tells_the_keyring_as_luck():
    tower = rich_quest("P@", "PR@", force=None, keyring=1)
    sessions = [Session(Run(tower, seed, "D")) for seed in range(12)]
    told = [advise(each.solver, Question(each.trail)) for each in sessions]
    assert {(round(each.choice, 9), round(each.luck, 3)) for each in told} == {(0, 0.667), (0, -0.333)}


def test_a_chance_is_not_taken_for_that_of_a_place_that_only_looks_the_same():
    tower = rich_quest("PR@", force=None, keyring=1)._replace(floors=2)
    solver = solver_for(tower)
    first, second = at_the_entrance(tower, 1), at_the_entrance(tower, 2)
    chances = [solver.chance(each) for each in (first, second, second._replace(keys_to_draw=0))]
    assert chances == pytest.approx([1 / 9, 1 / 3, 0])


def test_a_choice_that_loses_a_tower_without_luck_is_blamed_for_the_win_and_not_for_health():
    [mistake] = worst_mistakes(review(Run(quest("2P1@", health=9), 1, "A"), goal="either"))
    assert (mistake.before, mistake.after, mistake.health_lost) == (1, 0, 0)
