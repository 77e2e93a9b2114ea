"""The commands, the API and the gym, given a castle."""

import json
import pickle
import sys

import pytest

from mota.api import Coach, Problem, Solution, start, step
from mota.coach.health_solver import HealthSolver
from mota.coach.judge import review
from mota.coach.mistakes import explained_review
from mota.coach.playthrough import Playthrough
from mota.coach.review import Cause
from mota.coach.searching import played_through, searched
from mota.coach.solver import NotSure
from mota.design.report import verdict_on
from mota.engine.routes import every_choice
from mota.engine.situation import at_the_entrance
from mota.engine.tiles import Gate
from mota.formats.runs import Run, load_run
from mota.formats.towers import parse_tower
from mota.gym.environment import MotaEnv
from mota.play.kept_odds import keeping_solver
from mota.play.mistakes import in_full, verdict_on_the_choices
from mota.play.scorecard import scorecard_of
from mota.solver.finish.search import Search
from tests.support.castles import SMITHY, castle, castle_text, whimsical_game
from tests.support.fixtures import final_health, quest_text, vectors, write

TOWER = parse_tower(SMITHY)
BEST = "DDAASDDAATSDDDDDD"
SIX_FLOORS = vectors("large-towers.jsonl")[-1]["tower"]


@pytest.fixture
def run(cli):
    def command(*arguments):
        result = cli(*arguments)
        return result.returncode, result.stdout, result.stderr

    return command


@pytest.fixture
def solve(run):
    return lambda text, *options: json.loads(run("solve", write("castle.txt", text), "--json", *options)[1])


@pytest.fixture
def little_work(monkeypatch):
    """Enough for one narrow beam through six floors."""
    monkeypatch.setattr("mota.solver.finish.search._USUAL_WORK", 1_500_000)


def test_a_proved_finish(solve):
    assert solve(SMITHY) == {"win_chance": 1, "best_health": 21, "route": BEST, "proved": True}


def test_a_best_known_finish(run, solve, little_work):
    answer = solve(SIX_FLOORS)
    assert (answer["win_chance"], answer["proved"]) == (1, False)
    assert final_health(Run(parse_tower(SIX_FLOORS), 1, answer["route"])) == answer["best_health"]
    status, told, _ = run("solve", "castle.txt", "--report")
    assert (status, told.split("\n")[0]) == (0, f"The best known finish is {answer['best_health']}.")
    assert ("best play never" in told, "least starting health" in told, "the best known route never" in told) == (
        False,
        False,
        True,
    )
    assert solve(SIX_FLOORS, "--effort", 3)["best_health"] > answer["best_health"]


def test_no_way_found_is_not_no_way(run, solve):
    assert solve(SIX_FLOORS, "--effort", 0.0001) == {"win_chance": None, "proved": False}
    status, told, _ = run("solve", "castle.txt", "--effort", 0.0001)
    assert (status, told.split("\n")[0]) == (0, "No way to win was found.")


@pytest.mark.parametrize(
    ("maps", "settings", "why"),
    [
        (("P@", "<#@"), {}, "on floor 2, walls cut the stairs off"),
        (("rP@", "<G@"), {}, "on floor 2, the green door at (1,2) cannot be forced, and no green key can be reached"),
        (("rP@", "<RR@"), {}, "on floor 2, there are too few keys"),
        (("P@", "<K@"), {"health": 35}, "needs at least 36 health at the start, not 35"),
        (("aP@", "<9@"), {"monster 9": "Golem 9 1 8", "gold": 9}, "the hero's attack is at most 8"),
    ],
)
def test_why_a_castle_cannot_be_won(solve, maps, settings, why):
    answer = solve(castle_text(*maps, **settings))
    assert why in answer.pop("why_unwinnable")
    assert answer == {"win_chance": 0, "proved": True}


@pytest.mark.parametrize(
    ("maps", "settings"),
    [
        (("rP@", "<R@"), {}),  # a key from below
        (("R@P", "r<@"), {}),
        (("P@K", "<K@"), {"health": 36}),
        (("aP@", "*<9@"), {"monster 9": "Golem 9 1 7", "gold": 1}),  # gold from above, spent below
    ],
)
def test_what_one_floor_gives_helps_on_another(maps, settings):
    assert verdict_on(castle(*maps, **settings)).chance == 1


def test_ctrl_c_prints_the_best_route_so_far(run, monkeypatch):
    layers = Search.layers

    def until_a_win(search, limit):
        for _ in layers(search, limit):
            if search.health:
                raise KeyboardInterrupt
            yield

    monkeypatch.setattr(Search, "layers", until_a_win)
    status, told, _ = run("solve", write("castle.txt", SIX_FLOORS))
    first, second, *route = told.splitlines()
    assert (status, second) == (130, "The search was stopped.")
    finish = final_health(Run(parse_tower(SIX_FLOORS), 1, parse_tower("\n".join([*route, SIX_FLOORS])).route))
    assert first == f"The best known finish is {finish}."


def test_a_long_search_shows_its_best_finish_so_far(run, monkeypatch, little_work):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr("mota.cli.common.time.monotonic", iter(range(10**6)).__next__)
    shown = run("solve", write("castle.txt", SIX_FLOORS))[2].split("\r")
    assert any(line.startswith("Searching [#") and "best finish so far" in line for line in shown)
    assert not shown[-2].strip()


def test_the_route_in_a_file_is_the_least_that_par_can_be(run, solve, monkeypatch):
    good = solve(SIX_FLOORS, "--effort", 0.03)
    routed = f"route = {good['route']}\n{SIX_FLOORS}"
    assert solve(routed, "--effort", 0.0001)["best_health"] == good["best_health"]
    monkeypatch.setattr("mota.solver.finish.search._USUAL_WORK", 10_000)
    write("a.run", Run(parse_tower(routed), 1, "D"))
    assert json.loads(run("solve", "a.run", "--json")[1])["best_health"] == good["best_health"]


@pytest.mark.parametrize(("route", "is_stale"), [(BEST, False), (BEST[:-1], True), ("B" + BEST, True), ("R", True)])
def test_a_route_that_does_not_win_is_told_and_ignored(run, route, is_stale):
    status, told, remarks = run("solve", write("castle.txt", f"route = {route}\n{SMITHY}"), "--report")
    assert (status, "The best finish is 21." in told) == (0, True)
    assert ("does not win" in remarks, "does not win" in told) == (is_stale, is_stale)


@pytest.mark.parametrize(("limit", "has_route"), [(len(BEST), True), (len(BEST) - 1, False)])
def test_par_ignores_the_limit_on_moves(solve, monkeypatch, limit, has_route):
    for module in "engine.rules", "cli.solve":
        monkeypatch.setattr(f"mota.{module}.MOVE_LIMIT", limit)
    answer = solve(SMITHY)
    assert (answer["best_health"], "route" in answer) == (21, has_route)


def test_the_steps_of_the_report(solve):
    steps = solve(SMITHY, "--report")["steps"]
    assert [(each["level"], each["tile"], each["health"], each["gold"]) for each in steps] == [
        *((1, "1", 47, 3), (2, "1", 44, 6), (2, "h", 56, 1), (2, "K", 21, 1), (2, "@", 21, 1))
    ]
    assert steps[2]["cost"] == {"health": 0, "keys": [0, 0, 0], "bombs": 0, "gold": 5}


def test_verify_tells_the_gold_and_both_levels(run):
    verdict = json.loads(run("verify", write("a.run", Run(TOWER, 1, BEST[:11] + "T")), "--json")[1])
    assert [verdict[field] for field in ("gold", "bought", "level", "highest_level")] == [1, 1, 1, 2]
    assert "gold" not in json.loads(run("verify", write("b.run", Run(parse_tower(quest_text("P@")), 1)), "--json")[1])


@pytest.mark.parametrize(
    ("letters", "fields"),
    [
        ("", {"best_health": 21, "proved": True}),
        ("SDDDDDD", {"best_health": 2, "proved": True}),
        ("SR", {"proved": True}),
    ],
)
def test_the_review_gives_the_best_finish_from_the_last_position(run, home, letters, fields):
    def finish_in(path):
        told = json.loads(run("review", write(path, Run(TOWER, 1, letters)), "--json")[1])
        return {field: told[field] for field in ("best_health", "proved") if field in told}

    assert finish_in("a.run") == fields
    assert finish_in(home / "runs" / "b.run") == (fields if letters else {})


def test_where_par_is_not_proved_a_review_claims_only_what_a_line_shows(little_work):
    solver = HealthSolver(parse_tower(SIX_FLOORS))
    par = solver.best
    run = Run(solver.tower, 1, whimsical_game(solver.tower, 2))
    result, mistakes = explained_review(run, solver, "either")
    assert [*scorecard_of(result).totals()] == ["Final health", "Par, best known"]
    unproved = [each for each in mistakes if not each.is_proved]
    assert unproved
    for mistake in unproved:
        told = " ".join(in_full(mistake, result))
        assert f"From here, the line below wins with {mistake.best_health:,} health." in told
        assert "est play" not in told
        assert mistake.health_cost is None
        steps = solver.finish(mistake.state.situation).steps
        assert Playthrough(mistake.state.situation, steps).health == mistake.best_health
        assert [each.choice.cell for each in mistake.line if isinstance(each.tile, Gate)] == [
            each.cell for each in steps if each.cell
        ]
    assert solver.best == par
    assert "not proved" in verdict_on_the_choices(review(Run(solver.tower, 1, "D"), solver, "either"))


def test_the_best_known_finish_never_rises_along_a_run_or_falls_below_the_players_own(little_work):
    tower = parse_tower(SIX_FLOORS)
    good = searched(at_the_entrance(tower), 3)
    letters = played_through(at_the_entrance(tower), good.steps).letters
    solver = HealthSolver(tower)
    assert solver.best.health < good.health
    judgements = review(Run(tower, 1, letters), solver, "either").judgements
    after_each = [each.best_health for each in judgements if each.cause is Cause.CHOICE]
    assert after_each[1:] == sorted(after_each[1:], reverse=True)
    assert after_each[-1] == good.health


def test_a_hint_points_at_the_best_finish_that_it_lists(little_work, monkeypatch):
    solver = HealthSolver(parse_tower(SIX_FLOORS))
    route = Playthrough(at_the_entrance(solver.tower), solver.best.steps)
    situation = next(each.after for each in route.taken if len(every_choice(each.after.position)) > 2)
    before = solver.finish(situation).health
    monkeypatch.setattr("mota.coach.health_solver.QUICK", 30)
    hint = solver.hint(situation)
    best = max(worth.health for worth in hint.worths.values())
    assert before < best == solver.finish(situation).health


def test_the_printed_review_of_a_save_in_play_gives_no_cost_away(cli, home):
    run = Run(parse_tower(SMITHY), 1, "DDSDD")
    told = cli("review", write(home / "runs" / "a.run", run))
    assert (told.stdout.startswith("The run is still in play"), "lost" in told.stdout) == (True, False)
    assert "Final health lost" in cli("review", write("a.run", run)).stdout


def heard(command, text, *lines):
    return command("plain", "--describe", "--seed", 1, "--tower", write("c.txt", text), stdin="\n".join(lines) + "\n")


def test_a_castle_is_won_by_ear(mota):
    told = heard(mota, SMITHY, "2", "c", "o", "3", "c", "2", "3", "3")
    assert "Level 2: 1 Slime at 3 health; 1 Ogre at 35 health; 1 red key; a shop for 12 health." in told.stdout
    assert told.stdout.endswith("Your final health is 21. Par is 21. Your medal: Perfect.\n"), told.stdout


def test_by_ear_the_player_hears_of_a_loss_and_goes_back(cli):
    told = heard(cli, castle_text("11PK@", health=38), "a", "z", "n", "y", "u", "n1", "n0", "n9", "f2", "u")
    said = [line for line in told.stdout.splitlines() if not line.startswith(("Level", "You hold", "You have", "Type"))]
    can_win, cannot = "You can still win.", "You can no longer win. Z goes back 1 choice, to where you could."
    assert [line for line in said if "away" not in line] == [
        *(can_win, "You beat the Slime, and lose 3 health. You gain 3 gold.", cannot),
        *("You are back before the Slime (3 health).", can_win),
        *("0. the start, leaving 38 health.", "1. the Slime (3 health), leaving 35 health, undone."),
        *("Redone: the Slime (3 health).", cannot, "Undone: the Slime (3 health).", can_win),
        *("You are just after choice 1.", cannot, "You are at the start.", can_win, "There is no choice to undo."),
    ]
    assert ("there is no choice 9" in told.stderr, "cannot walk to level 2" in told.stderr) == (True, True)


def test_by_ear_a_recording_follows_an_undo(cli):
    write("c.txt", castle_text("11P1@"))
    cli("plain", "--describe", "--seed", 1, "--tower", "c.txt", "--record", "a.run", stdin="a\na\nu\nu\nd\n")
    assert (load_run("a.run").letters, load_run("a.run").notes) == ("D", ())


def test_by_ear_q_stops_and_another_word_is_refused(cli):
    told = heard(cli, SMITHY, "help", "q", "r")
    assert (told.returncode, "'help' is not a command" in told.stderr, "give up" in told.stdout) == (0, True, False)


def test_by_ear_a_shop_says_which_fights_it_makes_cheaper(cli):
    told = heard(cli, castle_text("aP@", "<1K@", gold=5), "m", "l").stdout
    assert told.count("After it, Ogre would cost 28, not 35.") == 2
    assert "Ogre, 1 left, on level 2" in told


def test_par_is_kept_for_the_next_game_but_not_for_another_route(little_work, monkeypatch):
    tower = parse_tower(SIX_FLOORS)
    par = keeping_solver(tower).best
    monkeypatch.setattr("mota.solver.finish.search._USUAL_WORK", 10_000)
    assert keeping_solver(tower).best == par
    with pytest.raises(NotSure):
        keeping_solver(tower._replace(route="D")).best_score()


def test_plain_mode_tells_the_gold_and_keeps_the_route_to_itself(cli):
    write("castle.txt", f"route = {BEST}\n{SMITHY}")
    played = cli("plain", "--seed", 1, "--tower", "castle.txt", stdin=BEST)
    assert (played.returncode, "route" in played.stdout) == (0, False)
    assert parse_tower(played.stdout.partition("Begin")[0]) == TOWER
    assert played.stdout.splitlines()[-4:-1] == [
        "Powers: ward 0, pry 0, haste 0, rest 0, keyring 0, bombs 0; no bomb is lit",
        "You have 1 gold, after 1 purchases",
        "Please enter your choice (move: WASD, stairs: T, restart: R):",
    ]


def test_a_castle_can_be_played_by_ear(cli):
    write("castle.txt", castle_text("hP@", "<1@", gold=4))
    told = cli("plain", "--describe", "--seed", 1, "--tower", "castle.txt", stdin="2\n2\n1\n3\n").stdout
    for sentence in (
        "Healer, 1 step away, sells 12 health for 5 gold, which is more than you have.",
        "1. Stairs down, where you stand.",
        "You beat the Slime, and lose 3 health. You gain 3 gold.",
        "You go down the stairs.",
    ):
        assert sentence in told


def test_the_coach_solves_and_plays_a_castle():
    coach, state = Coach(TOWER), start(TOWER, 1)
    assert coach.solve() == Solution(21, BEST, True)
    while not state.finished:
        coach = pickle.loads(pickle.dumps(coach))
        assert coach.solve(state.situation).best_health == 21
        state, _ = step(state, coach.best_move(state.situation))
    assert state.position.hero.health == 21
    with pytest.raises(Problem, match=r"give state\.situation"):
        coach.chance(state.position, state.level)
    with pytest.raises(Problem, match="not in this tower"):
        coach.chance(start(castle("P@"), 1).situation)
    with pytest.raises(Problem, match="only a quest without luck or a castle"):
        Coach(parse_tower(quest_text("P?@"))).solve()


def test_the_gym_refuses_a_castle():
    with pytest.raises(Problem, match="only one floor"):
        MotaEnv(TOWER)
