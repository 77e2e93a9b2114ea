"""The mini-games, and watching the simulations."""

import re
from itertools import permutations

import pytest

from mota.bonus.eggs import puzzle as egg_puzzle
from mota.bonus.gravity.changes import SLIDES, Tool
from mota.ui.bonus.campaign import bests_of, campaign_for
from mota.ui.kit.theme import HALF_BLOCKS
from tests.support.fixtures import write
from tests.support.paper import EVERYTHING
from tests.support.player import DOWN, END, ENTER, HOME, LEFT, RIGHT, UP

PAGE_DOWN, DELETE = "\x1b[6~", "\x1b[3~"
TOOL_KEYS = {Tool.FLIP: " ", Tool.REMOVE: DELETE, Tool.LEFT: "[", Tool.RIGHT: "]"}


@pytest.fixture(autouse=True)
def new_seeds_are_1(monkeypatch):
    monkeypatch.setattr("mota.play.session.random_seed", lambda: 1)


def steer(down, right):
    return (DOWN if down > 0 else UP) * abs(down) + (RIGHT if right > 0 else LEFT) * abs(right)


def puzzle_of(game):
    return game.app.scenes[-1].puzzle


def solve_gravity(game):
    puzzle = puzzle_of(game.press("r"))
    row, col = 2, puzzle.target.shape[1] // 2
    for change in puzzle.solution:
        game.press(steer(change.row - row, change.col - col)).press(TOOL_KEYS[change.tool])
        row, col = change.row, change.col + SLIDES.get(change.tool, 0)
    return game.press(ENTER).sees("Solved!")


def fail_gravity(game):
    """The first puzzle has a block of each kind in the cursor's row."""
    puzzle = puzzle_of(game)
    (change,) = puzzle.solution
    right_kind = puzzle.board.cells[change.row, change.col]
    col = next(col for col, kind in enumerate(puzzle.board.cells[2]) if kind not in (0, right_kind))
    return game.press(steer(0, col - 2) + " ").press(ENTER)


def test_gravity_by_hand(launch):
    game = fail_gravity(launch("bonus", "gravity", "--seed", 1)).sees("columns marked ^ differ", "worth 50 points")
    wrong = int(game.text.partition(" columns marked")[0][-1])
    assert game.text.count(" ^ ") == 2 * wrong + 1
    game.press(ENTER + " ").sees("Changes: 0 of 1").press(" ").sees("Changes: 1 of 1")
    game.press(DOWN * 9 + "u").sees("Changes: 0 of 1")
    solve_gravity(game).sees("Solved! 50 points").press(ENTER).sees("Puzzle 2   Score 50", "Backspace remove")
    for _ in range(4):
        solve_gravity(game).press(ENTER)
    game.sees("Puzzle 6   Score 1,450")


def test_arrows_and_enter_are_enough_for_gravity(launch):
    game = fail_gravity(launch("bonus", "gravity", "--seed", 1)).sees("Another try")
    (change,) = puzzle_of(game).solution
    game.press(ENTER * 2).choose("reset").press(steer(change.row - 2, change.col - 2))
    game.press(ENTER).choose("flip kind").sees("flipped").press(ENTER).sees("Solved! 50")


def test_arrows_and_enter_are_enough_for_eggs(launch):
    game = launch("bonus", "eggs", "--seed", 1)
    puzzle = puzzle_of(game)
    (x, y), (_, other_y) = puzzle.start
    # Placements that the eggs reach without meeting, for then they would swap.
    apart = [spots for spots in permutations(egg_puzzle.HOME, 2) if spots[0][1] < other_y == spots[1][1]]
    first, second = apart[puzzle.outcomes(apart).won.tolist().index(True)]
    game.press(steer(first[1] - y, first[0] - x) + ENTER).choose("next egg").sees(">o2<")
    game.press(steer(0, second[0] - x) + ENTER).sees("Solved! 100 points. A tank in front", "Our eggs win")


@pytest.mark.parametrize(
    ("name", "keys", "lets_go"),
    [
        ("gravity", "", False),
        ("gravity", " ", True),
        ("gravity", " u", False),
        ("gravity", " " + ENTER * 3, False),  # the arrangement that has just lost
        ("gravity", "i" + ENTER * 4 + " ", False),  # one of the second puzzle's two changes
        ("eggs", "", False),
        ("eggs", RIGHT, False),
        ("eggs", "\t", False),
        ("eggs", "\t" + RIGHT, True),
        ("eggs", RIGHT + ENTER * 2, True),
    ],
)
def test_enter_does_what_the_screen_says(launch, name, keys, lets_go):
    game = launch("bonus", name, "--seed", 1)
    for key in re.findall(r"\x1b\[.|.", keys):
        game.press(key)
    assert re.findall(r"Enter (?:try it|menu)", game.text) == ["Enter try it" if lets_go else "Enter menu"]
    game.press(ENTER).sees("Enter skip" if lets_go else "Enter select")
    assert game.text.count("Enter") == 1


@pytest.mark.parametrize("name", ["gravity", "eggs"])
def test_g_tries_it_even_while_enter_opens_the_menu(launch, name):
    launch("bonus", name, "--seed", 1).sees("Press G to try it.", "Enter menu").press("g").sees("cost nothing")


def test_under_a_dialog_only_the_dialog_speaks_of_enter(launch):
    game = launch("bonus", "gravity").press("i").sees("Use assistance?", "settles into the target.", "Enter select")
    assert game.text.count("Enter") == 1


def test_eggs_show_their_openings_and_explain_a_loss(launch):
    game = launch("bonus", "eggs", "--seed", 1).sees("o1, the tank", "*1", ">>")
    assert "Try a tank" not in game.text
    game.press("\t" + RIGHT * 2).sees("o2, the lancer", "*2").press(ENTER)
    game.sees("o2 fell to", "before it had struck", "worth 50 points").press(ENTER).sees("Try a tank in front")


@pytest.mark.parametrize("name", ["gravity", "eggs"])
def test_idleness_costs_nothing_and_a_shown_solution_wins_nothing(launch, name):
    game = launch("bonus", name).press(ENTER).choose("try it").sees("cost nothing")
    assert game.app.scenes[-1].score.at_stake == 100
    game.press("i").sees("you get none").press(ENTER).sees("one solution").press(ENTER).sees("Solved! 0 points").press(
        "q"
    )
    assert (campaign_for(name, None).score.round, bests_of(name)) == (2, (0, 0))


def test_progress_is_kept_until_the_player_starts_over(launch, mota):
    game = solve_gravity(launch("bonus", "gravity")).press(ENTER)
    solve_gravity(game).press("q")
    solve_gravity(launch("bonus", "gravity", "--seed", 1).sees("Puzzle 1   Score 0")).press("q")
    game = launch().choose("Mini-games", "Gravity").sees("Puzzle 3   Score 300")
    game.press("n").choose("Keep playing").sees("Puzzle 3").press("n" + DOWN + ENTER).sees("Puzzle 1   Score 0")
    launch("bonus", "gravity").sees("Puzzle 1   Score 0")
    record = launch().choose("More", "Your record").sees("Gravity").text
    assert record.partition("Gravity")[2].split()[:2] == ["2", "300"]
    assert "Gravity: best puzzle 2, best score 300\nEgg battle: best puzzle -" in mota("stats").stdout


def test_a_window_that_was_left_behind_loses_no_progress(launch):
    behind, ahead = launch("bonus", "gravity"), launch("bonus", "gravity")
    solve_gravity(solve_gravity(ahead).press(ENTER))
    ahead.press(ENTER).press("i" + ENTER)
    solve_gravity(behind)
    assert campaign_for("gravity", None).score == (3, 300, 0)
    solve_gravity(behind.press(ENTER))
    assert campaign_for("gravity", None).score == (3, 300, 0)


def test_leaving_during_a_failing_try_does_not_save_its_points(launch):
    fail_gravity(launch("bonus", "gravity")).press("q")
    solve_gravity(launch("bonus", "gravity")).sees("Solved! 50 points")


def test_a_failed_write_is_told_and_the_game_goes_on(launch, home):
    write(home / "locks", "a file where a folder belongs")
    game = solve_gravity(launch("bonus", "gravity")).sees("Progress is not being kept")
    game.press(ENTER).sees("Puzzle 2   Score 100")


def test_without_motion_the_result_shows_at_once(launch, home):
    write(home / "settings.json", '{"motion": false}')
    game = launch("bonus", "eggs").press("i" + ENTER + ENTER)
    assert "Solved!" in game.text
    assert game.wait is None


@pytest.mark.parametrize(
    ("setting", "size", "pixels", "sign"),
    [
        ("", (80, 24), True, HALF_BLOCKS[0]),
        ("", (80, 24), False, "`--'"),
        ("", (160, 45), False, "`-__-'"),
        ("8x4", (80, 24), False, "`--'"),
        ("2x1", (160, 45), True, "/o2\\"),
    ],
)
def test_the_tiles_follow_the_window_and_the_setting(launch, home, setting, size, pixels, sign):
    write(home / "settings.json", f'{{"tile_size": "{setting}"}}')
    assert sign in launch("bonus", "eggs", size=size, abilities=EVERYTHING._replace(pixels=pixels)).text


def test_watching_gravity(launch, home):
    write(home / "settings.json", '{"tile_size": "2x1"}')
    game = launch("gravity", write("in", "2\n3 2 2\n1 2\n0 0\n0 0\n1 0\n1 1 1 1 0"), "--watch").sees("Settled")
    fixed_row = game.find("[2]")[1]
    for keys, sign, drop in (("", "Settled", 2), (LEFT, "Tick 1", 1), (HOME, "Tick 0", 0)):
        assert game.press(keys).sees(sign).find("(1)")[1] == fixed_row + drop
    game.press(PAGE_DOWN).sees("Case 2 of 2")


def test_watching_eggs_on_a_large_board(launch):
    batch = "1\n100 100 2 1\n50 9 1 0 0\n50 9 1 0 0\n20 7 1 99 99\n"
    game = launch("eggs", write("in", batch), "--watch").sees("Round").press(HOME).sees("Line-up", "o*2", "rows 0-17")
    game.press("sd").sees("rows 4-21, columns 4-15").press("\t").sees("rows 0-17").press("\t\t").sees("rows 82-99")
    game.press(END).sees("Our eggs win")
    game.press(LEFT).sees("o1 hits x1 for 9", "x1 hits o1 for 7", "x1 falls", "x:KO")


def test_a_mutual_wipe_out_is_explained(launch):
    launch("eggs", write("in", "1\n1 2 1 1\n1 1 1 0 0\n1 1 1 1 0\n"), "--watch").sees("Both teams are gone")
