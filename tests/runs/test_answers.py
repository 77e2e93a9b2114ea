import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from mota.problems import Problem
from mota.runs.answers import write_answer
from mota.runs.run_format import load_run
from tests.support.fixtures import CLIMB


def seeds(folder):
    return {path.name: load_run(path).seed for path in folder.iterdir()}


def test_earlier_answers_are_numbered_and_an_equal_one_is_left_alone(tmp_path):
    for seed in (1, 2, 3, 3):
        write_answer(tmp_path / "small.ans", CLIMB._replace(seed=seed))
    assert seeds(tmp_path) == {"small.1.ans": 1, "small.2.ans": 2, "small.ans": 3}


def test_writers_side_by_side_lose_nothing(tmp_path):
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda seed: write_answer(tmp_path / "small.ans", CLIMB._replace(seed=seed)), range(12)))
    assert sorted(seeds(tmp_path).values()) == list(range(12))


def test_a_failed_write_leaves_the_old_answer_in_place(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    write_answer(tmp_path / "small.ans", CLIMB._replace(seed=1))
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(Problem, match=r"cannot write small\.ans: No space left"):
        write_answer(tmp_path / "small.ans", CLIMB)
    assert seeds(tmp_path) == {"small.ans": 1}
