import re
import subprocess
import sys

import pytest

from mota.coach.solvers import solver_for
from mota.engine.routes import Choice
from mota.formats.runs import load_run
from mota.play.session import Session
from tests.support.fixtures import (
    CLIMB,
    FORK,
    HALLWAY,
    ROOT,
    TO_LEVEL_2,
    VECTORS,
    destinations,
    quest_text,
    with_luck,
    write,
)

PROMPT = "Please enter your choice (move: WASD, restart: R):\n"
FIRST_FRAME = (
    "Level: 1\n"
    "Answer to the small task: Unlock after reaching level 2.\n"
    "Answer to the large task: Unlock after reaching level 100.\n"
    + (ROOT / "mota" / "towers" / "classic.txt").read_text()
    + "You keep 0 red keys, 0 blue keys, 0 green keys\n"
    + PROMPT
)


@pytest.fixture
def bot():
    """Starts plain mode on pipes. `hear` reads up to the next prompt."""
    started = []

    def start(*arguments):
        command = [sys.executable, "-m", "mota", "plain", *arguments]
        started.append(game := subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True))

        def hear(said=None):
            if said:
                print(said, file=game.stdin, flush=True)
            text = ""
            while not re.search(r"^(Please|Type) .*:\n", text, re.MULTILINE):
                line = game.stdout.readline()
                assert line, text
                text += line
            return text

        return hear

    yield start
    for game in started:
        game.communicate(timeout=30)


def test_a_bot_in_lockstep(bot):
    hear = bot()
    assert hear() == "Please enter your seed:\n"
    assert hear(str(CLIMB.seed)) == FIRST_FRAME
    frames = [hear(letter) for letter in TO_LEVEL_2]
    assert "You keep 0 red keys, 1 blue keys, 3 green keys\n" in frames[119]
    assert frames[-1].startswith("Level: 2\nAnswer to the small task: small.ans\n")
    assert load_run("small.ans").letters == TO_LEVEL_2


def test_a_whole_input_at_once(mota):
    result = mota("plain", "--out", "new/folder", stdin=b"\xef\xbb\xbf" + (VECTORS / "climb.in").read_bytes().lower())
    assert (result.returncode, result.stdout.count(PROMPT), result.stderr) == (0, 735, "")
    assert mota("verify", "new/folder/small.ans").stdout.endswith("Score: 35\n")


@pytest.mark.parametrize(("count", "status"), [(100, 0), (101, 1)])
def test_the_move_limit(cli, monkeypatch, count, status):
    monkeypatch.setattr("mota.engine.rules.MOVE_LIMIT", 100)
    result = cli("plain", "--seed", 1, stdin="A" * count)
    assert (result.returncode, result.stdout.count(PROMPT), "out of moves" in result.stderr) == (status, 101, status)


@pytest.mark.parametrize("line", [b"\x1b[A", b"dance", b"w\xff"])
def test_a_line_with_anything_else_plays_nothing(cli, line):
    result = cli("plain", "--seed", 1, stdin=b"\n  \r\n" + line + b"\n")
    assert (result.returncode, result.stdout) == (0, FIRST_FRAME * 2)
    assert "line 3" in result.stderr
    assert "\x1b" not in result.stderr


def test_a_bad_seed(cli):
    result = cli("plain", stdin="-5\n")
    assert (result.returncode, "a seed is a whole number" in result.stderr) == (2, True)


def test_another_tower_has_no_tasks_and_ends_with_its_top_floor(cli):
    result = cli("plain", "--seed", 1, "--tower", write("t", "floors = 1\n" + HALLWAY), stdin="d d d")
    assert result.stdout.startswith("Level: 1\n" + HALLWAY)
    assert (result.returncode, result.stdout.endswith(PROMPT + "You cleared the top floor in 2 moves.\n")) == (0, True)


def test_an_unwritable_answer_is_told_and_the_game_goes_on(cli):
    result = cli("plain", "--out", write("file", ""), stdin=(VECTORS / "climb.in").read_text())
    assert (result.returncode, "Level: 4" in result.stdout, "cannot write small.ans" in result.stderr) == (
        0,
        True,
        True,
    )


def test_describe_tells_what_happened_and_what_is_in_reach(bot):
    hear = bot("--describe", "--seed", "1", "--tower", write("t", FORK))
    assert "1. Red key, 1 step away.\n" in hear()
    assert hear("c").splitlines()[:-1] == [
        "You pick up a red key. You pick up a green key.",
        "Level 1 of 100, attempt 1, 2 moves used.",
        "You hold 1 red key and 1 green key.",
        "The chance to clear this floor is 100%.",
        "1. Red door, 1 step away. Behind it: 1 blue key and 1 blue door; then 1 green door; then the stairs.",
        "2. Green door, 2 steps away. Behind it: nothing new.",
    ]
    assert "2 moves used" in hear("9")
    assert "This attempt is lost" in hear("2")


def test_the_classic_floor_can_be_cleared_by_numbers_alone(cli):
    session, numbers = Session(CLIMB._replace(letters="")), []
    solver = solver_for(CLIMB.tower)
    while session.state.level == 1:
        assert len(numbers) < 2000
        listed, best = destinations(session.state.position), solver.best_targets(session.state.situation)
        number, letters = next(
            ((at, listed[cell]) for at, cell in enumerate(listed, 1) if Choice(cell) in best), ("r", "R")
        )
        numbers.append(f"{number}\n")
        for letter in letters:
            session.move(letter)
    text = cli("plain", "--describe", "--seed", CLIMB.seed, stdin="".join(numbers)).stdout
    assert "You climb the stairs. Your answer is in small.ans.\nLevel 2" in text
    assert "#" not in text


def test_describe_tells_a_quest(bot):
    hear = bot("--describe", "--seed", "1", "--tower", write("q", with_luck(quest_text(("!1PR@", "##3##")))))
    assert hear().splitlines()[2:-1] == [
        "You have 30 health, 10 attack, 4 defence.",
        "The chance to win the tower is 100%.",
        "1. Slime, 1 step away, costs 3 health. Behind it: 1 Potion.",
        "2. Golem, 1 step away, too strong. Behind it: nothing new.",
        "3. Red door, 1 step away, no key for it, 12 health to force. Behind it: the stairs.",
    ]
    assert "Slime, 1 left: 14 health, 7 attack, 3 defence. It costs 3 health. With 17 attack it costs 0." in hear("m")
    assert hear("aa").startswith("You beat the Slime, and lose 3 health. You pick up the Potion, and gain 15 health.")
