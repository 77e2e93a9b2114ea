import errno
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest.mock import Mock

import pytest

from mota.formats.runs import load_run
from mota.problems import Problem
from mota.storage.answers import write_answer
from mota.storage.saves import Save, open_to_continue
from tests.support.fixtures import CLIMB


def seeds(folder):
    return {path.name: load_run(path).seed for path in folder.glob("*.ans")}


def test_earlier_answers_are_numbered_and_an_equal_one_is_left_alone(tmp_path):
    for seed in (1, 2, 3, 3):
        write_answer(tmp_path / "small.ans", CLIMB._replace(seed=seed))
    assert seeds(tmp_path) == {"small.1.ans": 1, "small.2.ans": 2, "small.ans": 3}


def test_writers_side_by_side_lose_nothing(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda seed: write_answer(tmp_path / "small.ans", CLIMB._replace(seed=seed)), range(60)))
    assert sorted(seeds(tmp_path).values()) == list(range(60))


def test_a_failed_write_leaves_the_old_answer_in_place(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    write_answer(tmp_path / "small.ans", CLIMB._replace(seed=1))
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(Problem, match=r"cannot write small\.ans: No space left"):
        write_answer(tmp_path / "small.ans", CLIMB)
    assert seeds(tmp_path) == {"small.ans": 1}


def test_the_lock_file_outlives_a_writer(tmp_path, monkeypatch):
    """Were it deleted, one writer could lock the old file and another a new one."""
    deleted, unlink = [], Path.unlink
    monkeypatch.setattr(Path, "unlink", lambda path, **options: deleted.append(path.name) or unlink(path, **options))
    monkeypatch.setattr("mota.storage.folders.take_lock", lambda *arguments: Mock())
    write_answer(tmp_path / "small.ans", CLIMB)
    assert not [name for name in deleted if "lock" in name]


@pytest.mark.parametrize("refusal", [errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP])
def test_a_file_system_without_flock(tmp_path, monkeypatch, refusal):
    def flock(*arguments):
        raise OSError(refusal, os.strerror(refusal))

    monkeypatch.setattr(pytest.importorskip("fcntl"), "flock", flock)
    write_answer(tmp_path / "small.ans", CLIMB)
    save = Save()
    save.write(CLIMB)
    with pytest.raises(Problem, match="open in another copy"):
        open_to_continue(save.path)
    save.close()
    assert load_run("small.ans") == open_to_continue(save.path)[0] == CLIMB
