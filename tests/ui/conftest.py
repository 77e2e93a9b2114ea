import pytest

from mota.generator.castles.recipes import CastleRecipe
from mota.play.medals import Par
from mota.ui.builder import Built
from tests.support.castles import castle
from tests.support.editing import FILE, SMALL
from tests.support.fixtures import lucky_quest, quest_text, themed, with_luck, write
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
def way(request, monkeypatch):
    lay_out_files()
    # These two would take seconds for every test.
    monkeypatch.setattr("mota.play.trials._par_of", lambda tower: Par(1000, is_proved=True))
    if request.param == "out of moves":
        monkeypatch.setattr("mota.engine.rules.MOVE_LIMIT", 100)
    return SCREENS[request.param]


@pytest.fixture
def play(launch, small_tiles):
    def start(*maps, **hero):
        return launch("play", "--seed", 1, "--tower", write("q", with_luck(quest_text(*maps, **hero))))

    return start


@pytest.fixture(autouse=True)
def built(monkeypatch):
    """The recipes that have been built. It builds whenever a test lingers on the title, so these are tiny."""
    recipes = []

    def build(recipe):
        recipes.append(recipe)
        if isinstance(recipe, CastleRecipe):
            return Built(castle("!P1@", name=recipe.source, health=40 + len(recipe.source + recipe.size)))
        return Built(themed(lucky_quest("1P @")._replace(name=recipe.source), recipe.hero, recipe.theme))

    monkeypatch.setattr("mota.ui.builder._build", build)
    return recipes


@pytest.fixture
def edit(launch):
    def opened(text=SMALL, **options):
        if text is not None:
            write(FILE, text)
        return launch("edit", FILE, **options)

    return opened
