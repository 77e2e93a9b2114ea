import pytest

from tests.support.fixtures import quest_text, write
from tests.support.paper import Paper
from tests.support.screens import SCREENS, lay_out_files


@pytest.fixture
def launch(monkeypatch):
    games = []

    def start(*arguments, **options):
        games.append(Paper(monkeypatch, *arguments, **options))
        return games[-1]

    yield start
    for game in games:
        game.app.quit()


@pytest.fixture(params=SCREENS)
def way(request):
    lay_out_files()
    return SCREENS[request.param]


@pytest.fixture
def play(launch, small_tiles):
    return lambda *maps, **hero: launch("play", "--seed", 1, "--tower", write("q", quest_text(*maps, **hero)))


@pytest.fixture
def short_quests(monkeypatch):
    monkeypatch.setattr("mota.ui.menus.new_runs.QUEST_FLOORS", 1)
    monkeypatch.setattr("mota.generator.quests.towers.QUEST_FLOORS", 1)
