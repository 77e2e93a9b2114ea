"""The bots are shell scripts, which start many times faster than Python."""

import json
import signal

import pytest

from mota.arena import pool
from mota.cli import main
from tests.support.fixtures import ONE_FLOOR, write


@pytest.fixture
def arena(capsys):
    """Plays a script, and returns the JSON."""
    handler = signal.getsignal(signal.SIGTERM)

    def play(script, *options, text=ONE_FLOOR):
        tower = [] if "--quests" in options else ["--tower", str(write("t", text))]
        seeds = [] if "--seeds" in options else ["--seeds", "1"]
        assert main(["arena", *tower, *seeds, "--json", *options, "--", "sh", "-c", script]) == 0
        return json.loads(capsys.readouterr().out)

    yield play
    signal.signal(signal.SIGTERM, handler)


@pytest.fixture
def ungraded(arena):
    """Quicker, because no referee loads a solver."""
    return lambda script, *options, **tower: arena(script, "--no-accuracy", *options, **tower)


@pytest.fixture
def short_quests(monkeypatch):
    """The referees build quests of two floors."""
    shorten = "from mota.generator.quests.towers import build_quest; build_quest.__defaults__ = (2,); "
    monkeypatch.setattr(pool, "PROGRAM", shorten + pool.PROGRAM)
