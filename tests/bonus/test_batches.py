"""Batches are read, settled and printed in pieces. The size of a piece must never show."""

import random
import sys

import pytest

from mota.bonus import batch
from mota.bonus.eggs import rules as eggs
from mota.bonus.gravity import rules as gravity
from mota.problems import Problem
from tests.support.fixtures import winners
from tests.support.reference import survivors

SPACES = [" ", " ", "\n", "\r\n", "\r", "\t\n\n", "\xa0", "\u3000", " " * 9]


@pytest.fixture(params=[(1, 1, 1), (7, 40, 3), (50, 150, 11), (10**6, 10**6, 10**6)], ids=str)
def dice(request, monkeypatch):
    """Sets the sizes of the pieces, and gives each setting its own random cases."""
    characters, count, cells = request.param
    monkeypatch.setattr(batch, "CHARACTERS_AT_ONCE", characters)
    monkeypatch.setattr(batch, "NUMBERS_AT_ONCE", count)
    monkeypatch.setattr(gravity, "CELLS_AT_ONCE", cells)
    monkeypatch.setattr(eggs, "PAIRS_AT_ONCE", cells * eggs.SMALL_TEAM**2)
    return random.Random(characters)


def random_board(dice):
    height, width, kinds = dice.randint(1, 7), dice.randint(1, 7), dice.choice([0, 1, 3, 12, 120])
    rows = [[dice.choice([0, dice.randint(0, kinds)]) for _ in range(width)] for _ in range(height)]
    return rows, dice.choices([0, 1, -5, 10**30], k=kinds)


def board_fields(rows, flags):
    """Each number of a case with its name, and with the nearest values that are out of range."""
    yield "n", len(rows), [0]
    yield "m", len(rows[0]), [0]
    yield "k", len(flags), [-1]
    for row, cells in enumerate(rows, 1):
        for col, cell in enumerate(cells, 1):
            yield f"row {row}, column {col}", cell, [-1, len(flags) + 1]
    for kind, flag in enumerate(flags, 1):
        yield f"flag {kind}", flag, []


def random_battle(dice):
    height, width = dice.randint(1, 6), dice.randint(1, 6)

    def egg():
        return dice.randint(1, 6), dice.randint(1, 3), dice.randint(1, 3), dice.randrange(width), dice.randrange(height)

    ours, theirs = ([egg() for _ in range(dice.randint(1, 4))] for _ in range(2))
    return height, width, ours, theirs


def battle_fields(height, width, ours, theirs):
    for name, value in zip("NMpq", (height, width, len(ours), len(theirs)), strict=True):
        yield name, value, [0, 101]
    wrong = [[0, 101]] * 3 + [[-1, width], [-1, height]]
    for side, team in (("our", ours), ("enemy", theirs)):
        for number, egg in enumerate(team, 1):
            names = [f"{name} of {side} egg {number}" for name in ("HP", "ATK", "DIST", "x", "y")]
            yield from zip(names, egg, wrong, strict=True)


def written(dice, words):
    return "".join(f"{dice.choice(SPACES)}{word}" for word in words)


def batch_text(dice, cases, fields):
    return written(dice, [len(cases), *(value for case in cases for _, value, _ in fields(*case))])


def fall_a_tick(rows, flags):
    """Returns whether anything moved."""
    moved = False
    for lower, upper in zip(rows[:0:-1], rows[-2::-1], strict=True):
        for col, kind in enumerate(upper):
            if kind and flags[kind - 1] and not lower[col]:
                lower[col], upper[col] = kind, 0
                moved = True
    return moved


def test_boards_fall_and_print_as_the_plain_rules_say(dice):
    cases = [random_board(dice) for _ in range(40)]
    boards = gravity.read_boards(batch_text(dice, cases, board_fields))
    for board, (rows, flags) in zip(boards, cases, strict=True):
        ticks = 0
        while fall_a_tick(rows, flags):
            ticks += 1
            assert board.after(ticks).tolist() == rows
        assert board.duration == ticks
    expected = "".join(" ".join(map(str, row)) + "\n" for rows, _ in cases for row in rows)
    assert b"".join(gravity.answers(boards)).decode() == expected


def test_battles_end_as_the_plain_rules_say(dice):
    cases = [random_battle(dice) for _ in range(40)]
    battles = eggs.read_battles(batch_text(dice, cases, battle_fields))
    wins = [bool(survivors(ours, theirs)[0]) for _, _, ours, theirs in cases]
    assert b"".join(eggs.answers(battles)).decode() == "".join("YES\n" if won else "NO\n" for won in wins)
    assert winners(battles) == wins


@pytest.mark.parametrize(
    ("read", "random_case", "fields"),
    [(gravity.read_boards, random_board, board_fields), (eggs.read_battles, random_battle, battle_fields)],
)
def test_the_first_mistake_is_named_wherever_it_lies(dice, read, random_case, fields):
    cases = 5
    places = [(case, *field) for case in range(1, cases + 1) for field in fields(*random_case(dice))]
    words = [cases, *(value for _, _, value, _ in places)]
    for at in dice.sample(range(len(places)), 25):
        case, name, _, wrong = places[at]
        mistakes = {
            "\N{EGG}": "'\N{EGG}' is not a whole number",
            **{word: f"{word} is out of range (" for word in wrong},
        }
        for word, complaint in mistakes.items():
            head = written(dice, [*words[: at + 1], word])
            rest = written(dice, [*words[at + 2 :], "a later mistake"])
            assert refusal(read, head + rest).startswith(f"line {lines(head)}: case {case}, {name}: {complaint}")
        head = written(dice, words[: at + 1])
        assert refusal(read, head + "\n" * 20) == f"line {lines(head)}: case {case}, {name}: the input ends"


def refusal(read, text):
    with pytest.raises(Problem) as caught:
        read(text)
    return str(caught.value)


def lines(text):
    return len(text.splitlines())


def test_a_batch_is_a_sequence():
    boards = gravity.read_boards("3  1 1 0 0  1 2 0 0 0  1 3 0 0 0 0")
    assert boards[-1].cells.shape == (1, 3)
    assert not gravity.read_boards("0")


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on address space that is enforced")
def test_a_board_of_64_mb_settles_in_a_gigabyte_of_address_space(mota, monkeypatch):
    import resource

    monkeypatch.delenv("OPENBLAS_NUM_THREADS", raising=False)
    side = 5700
    limit = 1_000_000 * 1024
    full, empty = ((" ".join(kind * side) + "\n") * (side // 2) for kind in "10")
    result = mota(
        "gravity",
        stdin=f"1\n{side} {side} 1\n{full}{empty}1\n",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (limit, limit)),
    )
    # Compared apart from the assertion, so that a failure does not set pytest to compare 64 MB line by line.
    correct = result.stdout == empty + full
    assert correct, result.stderr
