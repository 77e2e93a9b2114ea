"""Where the files go, and that they stay there."""

import os
import stat
from pathlib import Path
from types import SimpleNamespace

import pytest

from mota.files import write_atomically
from mota.formats.runs import Run
from mota.play.summaries import readable_saves
from mota.storage.achievements import load_achievements, update_achievements
from mota.storage.folders import data_folder
from mota.storage.saves import open_to_continue
from tests.support.fixtures import tower, write

LIBRARY, XDG = Path("Library/Application Support/mota"), Path("xdg/mota")


@pytest.fixture
def macos(monkeypatch):
    monkeypatch.setattr("mota.storage.folders.sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(Path, "home", Path.cwd)
    monkeypatch.delenv("MOTA_HOME")
    monkeypatch.setenv("XDG_DATA_HOME", str(XDG.parent.resolve()))


@pytest.mark.parametrize(
    ("used", "chosen"), [([], LIBRARY), ([LIBRARY], LIBRARY), ([XDG], XDG), ([XDG, LIBRARY], LIBRARY)]
)
def test_on_macos_saves_are_found_wherever_a_release_of_platformdirs_put_them(macos, used, chosen):
    for number, folder in enumerate(used):
        write(folder / "runs" / f"{number}.run", Run(tower("P @"), number, "D"))
        write(folder / "achievements.json", f'{{"lesson {number}": 1, "best": {10 - number}}}')
    assert data_folder() == chosen.resolve()
    assert sorted(save.seed for save in readable_saves()) == list(range(len(used)))
    for summary in readable_saves():
        run, save = open_to_continue(Path(summary.name))
        save.close()
        assert (run.seed, save.path) == (summary.seed, summary.path)
    update_achievements(lambda known: {"best": known.get("best", 10) + 1})
    assert load_achievements() == {"best": 11} | {f"lesson {number}": 1 for number in range(len(used))}


@pytest.mark.skipif(os.name == "nt", reason="a folder cannot be synced there")
def test_the_folder_is_synced_once_the_file_has_its_name(monkeypatch):
    synced = []
    monkeypatch.setattr(
        os, "fsync", lambda file: synced.append((stat.S_ISDIR(os.stat(file).st_mode), os.path.exists("a")))
    )
    write_atomically(Path("a"), "text")
    assert synced == [(False, False), (True, True)]
