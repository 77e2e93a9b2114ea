import os
import subprocess
import sys
from tempfile import TemporaryFile

import pytest
from hypothesis import HealthCheck, settings

from mota.cli import main
from mota.design import obstacles
from mota.language import use_language
from mota.ui.kit.settings import load_settings, store_settings
from tests.support.fixtures import ROOT

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

collect_ignore = ["features"] if sys.platform == "win32" else []  # they need a Unix pseudo-terminal


def pytest_xdist_auto_num_workers():
    """More than the cores, because the tests on a terminal spend much of their time waiting."""
    return 2 * (os.cpu_count() or 1)


def pytest_collection_modifyitems(items):
    for item in items:
        if "mota" in item.fixturenames:
            item.add_marker("command")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has its own user directory, working directory and language."""
    for name in ("MOTA_LANG", "NO_COLOR", "LC_ALL", "LC_CTYPE", "LC_MESSAGES", "LANGUAGE", "PYTHONUNBUFFERED"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)  # or every command compiles the package anew
    monkeypatch.setenv("LANG", "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8")
    monkeypatch.setenv("MOTA_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("PYTHONPATH", str(ROOT), prepend=os.pathsep)
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")
    monkeypatch.chdir(tmp_path)
    use_language("en")
    return tmp_path / "home"


@pytest.fixture
def mota():
    """Runs the real command."""

    def run(*arguments, stdin="", **options):
        command = [sys.executable, "-m", "mota", *map(str, arguments)]
        data = stdin.encode() if isinstance(stdin, str) else stdin
        result = subprocess.run(command, input=data, capture_output=True, timeout=120, **options)
        result.stdout, result.stderr = result.stdout.decode(), result.stderr.decode()
        assert "Traceback" not in result.stderr, result.stderr
        return result

    return run


@pytest.fixture
def cli(capsys):
    """Like `mota`, but in this process. That is far quicker, and lets a test change a limit or a search."""
    real_input = os.dup(0)

    def run(*arguments, stdin=""):
        obstacles._health_solver.cache_clear()
        with TemporaryFile() as typed:
            typed.write(stdin.encode() if isinstance(stdin, str) else stdin)
            typed.seek(0)
            os.dup2(typed.fileno(), 0)
        try:
            status = main(list(map(str, arguments)))
        except SystemExit as leaving:
            status = leaving.code
        return subprocess.CompletedProcess(arguments, status, *capsys.readouterr())

    yield run
    os.dup2(real_input, 0)
    os.close(real_input)


@pytest.fixture
def small_tiles(home):
    """So that a little map is drawn as the classic one is at 80x24."""
    store_settings(load_settings()._replace(tile_size="2x1"))


@pytest.fixture
def by_hand(home):
    """Nothing is collected on arrival."""
    store_settings(load_settings()._replace(collects=False))


@pytest.fixture
def too_big(monkeypatch):
    """The rows of a floor that is too big to solve as a quest, under a limit that is soon reached."""
    monkeypatch.setattr("mota.solver.quest.odds.QuestOdds.__init__.__defaults__", (200_000, None))
    yield "P" + " " * 24 + "@", "1#" * 12 + "##", "?#" * 12 + "##", "R#" * 12 + "##", "!#" * 12 + "##"
    obstacles._odds_of.cache_clear()
    obstacles._too_big.clear()
