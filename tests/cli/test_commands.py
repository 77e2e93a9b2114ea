import json
import subprocess
import sys

import pytest

from mota import __version__
from mota.api import random_quest
from mota.cli import main
from mota.formats.runs import Run, load_run
from mota.formats.towers import load_tower, parse_tower
from mota.storage.folders import runs_folder
from tests.support.fixtures import CLIMB, FORK, HALLWAY, HOPELESS, VECTORS, hostile_hall, quest, tower, vectors, write

COMMANDS = ["play", "resume", "demo", "plain", "verify", "replay", "review"]
COMMANDS += ["solve", "generate", "gravity", "eggs", "bonus", "stats", "quest", "daily", "arena"]


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(cli, command):
    result = cli(command, "--help")
    assert (result.returncode, result.stdout.startswith(f"usage: mota {command}")) == (0, True)


def test_version(mota):
    assert mota("--version").stdout == f"mota {__version__}\n"


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("fly", "invalid choice"),
        ("play --seed -1", "a seed is a whole number"),
        ("play --tower nowhere", "nowhere: cannot be read"),
        ("verify .", ".: cannot be read"),
        ("resume", "no unfinished run"),
        ("generate --hero monk", "add --quest"),
        ("quest --hero wizard", "duellist"),
        ("generate --quest --theme moon", "barracks"),
        ("generate --floors 1001", "from 1 to 1,000"),
        ("daily --date 2027-02-30", "a date is written as"),
        ("eggs --watch", "needs a FILE"),
        ("gravity", "standard input: line 1"),
    ],
)
def test_errors_are_short_and_exit_with_2(cli, command, message):
    result = cli(*command.split())
    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr
    assert result.stderr.count("\n") <= 2


def test_without_a_terminal_the_screen_points_to_plain_mode(mota):
    result = mota("play")
    assert (result.returncode, result.stdout, "mota plain" in result.stderr) == (2, "", True)
    assert result.stderr.count("\n") <= 2


def test_the_headless_demo_earns_both_answers(mota):
    result = mota("demo", "--headless", "--seed", 99565380)
    small, large = (json.loads(mota("verify", name, "--json").stdout) for name in ("small.ans", "large.ans"))
    assert (result.returncode, small["score"], large["score"], large["level"], large["assisted"]) == (
        0,
        35,
        100,
        100,
        True,
    )
    assert f"level 100 after {large['moves']:,} moves" in result.stdout
    assert 18_000 < large["moves"] < 26_000
    assert load_run("large.ans").letters.startswith(load_run("small.ans").letters)


@pytest.mark.parametrize(
    ("text", "status", "message"),
    [
        (FORK, 0, "Cleared level 100 after 700 moves"),
        (HALLWAY + "---\n" + HOPELESS, 2, "t: floor 2: cannot be won"),
        ("weights = 1 99999999 0\n######\n#P?R@#\n######", 1, "Ran out of moves on level 1"),
    ],
)
def test_the_headless_demo_on_other_towers(cli, monkeypatch, tmp_path, text, status, message):
    monkeypatch.setattr("mota.engine.rules.MOVE_LIMIT", 1000)
    result = cli("demo", "--headless", "--seed", 1, "--tower", write("t", text))
    assert (result.returncode, list(tmp_path.glob("*.ans"))) == (status, [])
    assert message in result.stdout + result.stderr


@pytest.mark.parametrize(
    ("run", "status", "expected"),
    [
        (CLIMB._replace(letters="WD"), 1, (1, 2, 0)),
        (CLIMB, 0, (4, 734, 35)),
        (CLIMB._replace(letters=CLIMB.letters.ljust(100_000, "R")), 0, (4, 100_000, 35)),
        (CLIMB._replace(letters=CLIMB.letters.ljust(100_001, "R")), 1, (4, 100_001, 0)),
        (Run(tower("P@", floors=100), 1, "D" * 99), 0, (100, 99, None)),
    ],
)
def test_verify(cli, run, status, expected):
    result = cli("verify", write("a.run", run), "--json")
    report = json.loads(result.stdout)
    assert (result.returncode, (report["level"], report["moves"], report["score"])) == (status, expected)


def test_solve_rates_each_map(cli):
    path = write("t", FORK + "---\n" + HOPELESS)
    maps = json.loads(cli("solve", path, "--json").stdout)["maps"]
    assert [(each["win_chance"], each["expected_moves"]) for each in maps] == [(1, pytest.approx(7)), (0, None)]
    assert "Map 2: cannot be won: no luck" in cli("solve", path).stdout


def test_solve_claims_no_more_than_it_has_proved(cli):
    assert cli("solve").stdout.endswith("(59.6%), at most 219.85 expected moves\n")
    assert cli("solve", "-", stdin="########\n#gP?B@##\n########").stdout.endswith("(33.3%), 7.00 expected moves\n")


def test_solve_gives_the_chance_when_only_the_moves_are_too_big(monkeypatch, capsys):
    monkeypatch.setattr("mota.solver.moves.strategy.Strategy._searches", lambda *given, **named: [])
    assert main(["solve", str(write("t", FORK))]) == 0
    assert "best chance 1 (100%); the moves are too big to solve" in capsys.readouterr().out


def test_solve_goes_on_past_a_hostile_map_that_can_still_be_played(cli):
    path = write("t", "\n".join(hostile_hall()) + "\n---\n" + FORK)
    result = cli("solve", path, "--json")
    assert (result.returncode, "t: map 1: too big to solve" in result.stderr) == (2, True)
    ratings = json.loads(result.stdout)["maps"]
    assert [(each["win_chance"], each["optimal"]) for each in ratings] == [(None, False), (1, True)]
    assert cli("plain", "--seed", 1, "--tower", path, stdin="DD").stdout.count("Level: 1") == 3


def test_review_gives_the_chance_at_the_last_position(cli):
    case = vectors("position-odds.jsonl")[0]
    path = write("bot.in", f"{case['seed']}\n{case['moves']}")
    assert json.loads(cli("review", path, "--json").stdout)["win_chance"] == pytest.approx(
        case["win_chance"], abs=1e-12
    )


def test_review_lists_the_worst_decisions(cli):
    assert "Worst mistakes:\n  Floor 1, move" in cli("review", write("a.run", Run(parse_tower(FORK), 1, "DDAS"))).stdout


def test_generate_writes_a_tower(cli):
    made = parse_tower(cli("generate", "--seed", 3, "--floors", 2).stdout)
    assert (made.name, made.floors, len(made.maps)) == ("Random tower 3 (normal)", 2, 2)


def test_generate_takes_a_hero_and_a_theme_as_the_api_does(cli):
    options = "--seed", 3, "--floors", 1, "--difficulty", "easy", "--hero", "Monk", "--theme", "MARSH"
    made = cli("generate", "--quest", *options).stdout
    assert parse_tower(made) == random_quest(3, 1, "easy", hero="monk", theme="marsh")
    assert ("= Hydra" in made, "rest = 6" in made, "weights = 3 3 1" in made) == (True, True, True)


def test_generate_writes_a_file_but_replaces_no_other(cli):
    options = "--floors", 1, "--difficulty", "easy", "--out", "new/t"
    statuses = [cli("generate", "--seed", seed, *options).returncode for seed in (3, 3, 4)]
    assert (statuses, load_tower("new/t").name) == ([0, 0, 2], "Random tower 3 (easy)")


def test_utf_16_runs_batches_and_bot_input(mota):
    climb = (VECTORS / "climb.in").read_text().encode("utf-16")
    assert mota("verify", "-", stdin=climb).stdout.endswith("Score: 35\n")
    assert "Level: 4" in mota("plain", stdin=climb).stdout
    assert mota("gravity", stdin="1 2 1 1 1 0 1".encode("utf-16")).stdout == "0\n1\n"


def test_a_damaged_save_is_reported_and_the_rest_are_counted_and_listed(mota, home):
    write(home / "runs" / "good.run", CLIMB)
    write(home / "runs" / "bad.run", "{")
    result = mota("stats")
    assert (result.returncode, "bad.run: line 1" in result.stderr) == (0, True)
    assert ["Floors", "cleared", "3", "0"] in [line.split() for line in result.stdout.splitlines()]
    assert mota("resume", "--list").stdout == "good.run  floor 4 of 100, 734 moves\n"


@pytest.mark.parametrize("name", ["gravity-small", "eggs-small", "eggs-mixed"])
def test_the_judges_match_the_known_batches(cli, name):
    command, path, expected = name.split("-")[0], VECTORS / f"{name}.in", (VECTORS / f"{name}.out").read_text()
    assert cli(command, path).stdout == expected
    assert cli(command, stdin="\ufeff" + path.read_text().replace("\n", "\r\n")).stdout == expected


@pytest.mark.parametrize("command", [["plain"], ["gravity", VECTORS / "gravity-small.in"], ["stats"], ["--help"]])
def test_a_closed_pipe_ends_quietly(command):
    with (VECTORS / "climb.in").open() as moves:
        pipes = {"stdin": moves, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        with subprocess.Popen([sys.executable, "-m", "mota", *command], **pipes) as game:
            game.stdout.close()
            assert (game.stderr.read(), game.wait()) == (b"", 0)


def test_a_generated_quest_is_solved_played_and_reviewed(mota):
    mota("generate", "--quest", "--seed", 1, "--floors", 2, "--difficulty", "hard", "--out", "q")
    chance = json.loads(mota("solve", "q", "--json").stdout)["win_chance"]
    result = json.loads(mota("demo", "--headless", "--json", "--seed", 1, "--tower", "q", "--record", "r").stdout)
    review = json.loads(mota("review", "r", "--json").stdout)
    assert (0.6 < chance < 0.8, result["won"], review["win_chance"], review["accuracy"]) == (True, True, 1, 1)
    assert "moves do not count in a quest" in mota("review", "r", "--goal", "moves").stderr


def test_review_by_moves_prints_the_split(cli):
    result = cli("review", write("a.run", Run(parse_tower(FORK), 1, "AADDASSWSR" + "D" * 7)), "--goal", "moves")
    assert "Moves lost: 2 walking, 5 on doors, 3 by restarting late or early" in result.stdout


def test_a_save_is_found_by_its_name_unless_a_file_has_that_name(cli):
    write(runs_folder() / "a.run", Run(parse_tower(FORK), 1, "AA"))
    assert "Moves: 2" in cli("verify", "a.run").stdout
    write("a.run", Run(parse_tower(FORK), 1, "A"))
    assert "Moves: 1" in cli("verify", "a.run").stdout
    assert cli("verify", "b.run").stderr.startswith("mota: b.run")


def test_the_review_of_a_tower_without_luck_gives_the_final_health_in_place_of_the_odds(cli):
    text = cli("review", write("a.run", Run(quest("2P1@"), 1, "ADDD"))).stdout
    assert text.startswith(
        "Floor   Moves   Final health lost\n    1       4                   8\n\n"
        "Final health: 19\nPar: 27\n\nWorst mistakes:"
    )
