import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mota.bonus.eggs.rounds import moments
from mota.bonus.eggs.rules import Battle, read_battles
from mota.bonus.gravity.rules import Board, answers, read_boards
from mota.problems import Problem
from tests.support.fixtures import winners
from tests.support.reference import survivors

teams = st.lists(
    st.tuples(*(st.integers(low, high) for low, high in ((1, 9), (1, 3), (1, 3), (0, 6), (0, 6)))),
    min_size=1,
    max_size=5,
)


def battle(ours, theirs):
    return Battle(100, 100, np.array(ours), np.array(theirs))


def story(ours, theirs):
    return list(moments(battle(ours, theirs)))


def test_an_egg_that_attacked_does_not_move():
    _, first, second, *_ = story([(9, 5, 1, 0, 0)], [(1, 1, 1, 1, 0), (9, 1, 1, 5, 0)])
    assert (first.round, len(first.hits), second.round, second.steps[0].x) == (1, 2, 2, 1)


def test_ties_go_to_the_first_listed():
    hits = story([(9, 1, 2, 2, 0)], [(9, 1, 1, 4, 0), (9, 1, 1, 0, 0)])[1].hits
    assert [(egg.ours, target.number) for egg, target in hits] == [(True, 1)]


def test_y_before_x():
    walk = [moment.steps[0] for moment in story([(9, 9, 1, 0, 0)], [(1, 1, 1, 2, 2)]) if moment.steps]
    assert [(egg.x, egg.y) for egg in walk] == [(0, 1), (0, 2), (1, 2)]


def test_a_dying_egg_still_attacks():
    assert [egg.hp for egg in story([(9, 5, 1, 0, 0)], [(1, 4, 1, 1, 0)])[-1].eggs] == [5]


def test_a_mutual_wipe_out_is_no():
    assert winners([battle([(1, 1, 1, 0, 0)], [(1, 1, 1, 0, 0)])]) == [False]


def test_a_walker_chooses_anew_among_the_survivors():
    steps = story([(9, 9, 9, 0, 0), (9, 1, 1, 5, 0)], [(1, 1, 1, 2, 0), (9, 1, 1, 20, 0)])[2].steps
    assert [(egg.number, egg.x) for egg in steps] == [(2, 6)]


def test_the_largest_numbers_do_not_overflow():
    crowd, far = [(100, 100, 100, 0, 0)] * 100, [(100, 100, 100, 99, 99)] * 100
    assert winners([battle(crowd, far), battle(crowd, far[:99]), battle(crowd[:99], far)]) == [False, True, False]


@given(st.lists(st.tuples(teams, teams), min_size=1, max_size=6))
def test_the_last_frame_of_a_battle_is_the_judges_answer(cases):
    for (ours, theirs), won in zip(cases, winners([battle(*case) for case in cases]), strict=True):
        last, (our_rest, their_rest) = story(ours, theirs)[-1], survivors(ours, theirs)
        assert [list(egg[2:]) for egg in last.eggs] == our_rest + their_rest
        assert last.won == won == bool(our_rest)


@given(
    st.lists(st.lists(st.sampled_from([0, 0, 1, 2, 3]), min_size=3, max_size=3), min_size=1, max_size=9),
    st.permutations([True, True, False]),
)
def test_objects_fall_a_row_a_tick_and_end_on_the_judges_answer(rows, flags):
    board = Board(np.array(rows), np.array([False, *flags]))
    for tick in range(1, board.duration + 2):
        for row in reversed(range(1, len(rows))):
            for col in range(3):
                if not rows[row][col] and board.falls[rows[row - 1][col]]:
                    rows[row][col], rows[row - 1][col] = rows[row - 1][col], 0
        assert board.after(tick).tolist() == rows
    assert board.after(board.duration).tolist() == rows
    assert board.settled().tolist() == rows


@pytest.mark.parametrize(
    "text", ["1 2 1 1 1 0 1", "\n1\r\n2\t1\xa01\n\n 01\x0c0\u3000-7\n", "+1 2 1 1 1 0 " + "9" * 30]
)
def test_any_white_space_separates_numbers_and_any_flag_but_0_falls(text):
    assert b"".join(answers(read_boards(text))) == b"0\n1\n"


@pytest.mark.parametrize(
    ("read", "text", "message"),
    [
        (read_boards, " \n", "line 1: the number of cases: the input ends"),
        (read_boards, "Cases\n1", "line 1: the number of cases: 'Cases' is not a whole number"),
        (read_boards, "1\n2 2 1\n0 1\n1\n", "line 4: case 1, row 2, column 2: the input ends"),
        (read_boards, "1\n1 2 1\n0 2\n1", "line 3: case 1, row 1, column 2: 2 is out of range (0 to 1)"),
        (read_boards, "1\n1 1 1\n1.0\n1", "line 3: case 1, row 1, column 1: '1.0' is not a whole number"),
        (read_boards, "1\n1 1 1\n1\n1-1", "line 4: case 1, flag 1: '1-1' is not a whole number"),
        (read_boards, "1\n1 1 1\n1\n1\n\n5", "line 6: case 1, after the last case: '5' is left over"),
        (read_boards, "1\n1 1 1\n1\n1\nend", "line 5: case 1, after the last case: 'end' is left over"),
        (
            read_boards,
            "999999999999\n999999999999 999999999999 1\n1",
            "line 3: case 1, row 1, column 2: the input ends",
        ),
        (read_boards, "1\n" + "9" * 20 + " 1 1", "line 2: case 1, n: 99999999999999999999 is out of range"),
        (read_boards, "0\n7", "line 2: after the last case: '7' is left over"),
        (read_boards, "1\n" + "x" * 200, f"line 2: case 1, n: '{'x' * 24}...' is not a whole number"),
        (read_boards, "3\n1 1 0 0\n1 1 0 5\n0 1 0", "line 3: case 2, row 1, column 1: 5 is out of range"),
        (read_battles, "1\n5 5 1 101", "line 2: case 1, q: 101 is out of range (1 to 100)"),
        (
            read_battles,
            "1\n5 3 1 1\n1 1 1 0 4\n1 1 1 3 0",
            "line 4: case 1, x of enemy egg 1: 3 is out of range (0 to 2)",
        ),
        (
            read_battles,
            "2\n1 1 1 1\n1 1 1 0 0\n1 1 1 0 0\n1 1 1 1\n1 x",
            "line 6: case 2, ATK of our egg 1: 'x' is not",
        ),
    ],
)
def test_bad_input_names_the_case_the_line_and_the_field(read, text, message):
    with pytest.raises(Problem) as caught:
        read(text)
    assert str(caught.value).startswith(message)
