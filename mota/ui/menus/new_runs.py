"""The ways to begin a run."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from mota.coach.quest_solver import QuestSolver
from mota.engine.rules import parse_seed
from mota.engine.tower import Tower
from mota.formats.notes import Notes
from mota.formats.towers import classic_tower, load_tower
from mota.generator.difficulty import BANDS, DEFAULT_FLOORS, DIFFICULTIES, QUEST_FLOORS
from mota.language import _
from mota.play import daily
from mota.play.origins import Origin, as_practice, daily_seed
from mota.play.session import continued_session, new_session, random_seed, seed_or_random
from mota.play.summaries import readable_saves
from mota.problems import N_
from mota.progress import Progress
from mota.ui.game import Game
from mota.ui.kit.menu import Item, Menu
from mota.ui.kit.notices import Waiting
from mota.ui.kit.paths import typed_path
from mota.ui.kit.prompt import Prompt
from mota.ui.kit.scene import Scene

if TYPE_CHECKING:
    from mota.generator.quests.towers import Certified

_ABOUT_QUESTS = {
    "easy": N_("Best play wins 99% or more, with health to spare. Swords and shields still matter."),
    "normal": N_("Best play wins 88% to 98%. Taking whatever looks good seldom does."),
    "hard": N_("Best play wins only 55% to 80%. Every point of health counts."),
}


def ask_seed(app: Game) -> Scene:
    question = _("Type a seed, or leave it empty for a fresh one. The contest's practice seed is 99565380.")

    def begin(text: str) -> Scene:
        return app.play(new_session(classic_tower(), parse_seed(text) if text else None, app.out))

    return Prompt(app, _("Seed"), question, begin, False)


def ask_file(app: Game) -> Scene:
    def open_file(text: str) -> Scene:
        return app.play(new_session(load_tower(typed_path(text)), None, app.out))

    return Prompt(app, _("Open a tower file"), _("Type the path of a tower file."), open_file, True)


# The generators load within their jobs, off the screen's thread, because NumPy is slow to.


def _random_quest(seed: int, difficulty: str, progress: Progress) -> "Certified":
    from mota.generator.quests.towers import random_quest

    return random_quest(seed, difficulty, QUEST_FLOORS, progress)


def _random_tower(seed: int, difficulty: str, progress: Progress) -> Tower:
    from mota.generator.keys.towers import random_tower

    return random_tower(seed, DEFAULT_FLOORS, difficulty, progress)


def _daily(day: str, progress: Progress) -> "Path | tuple[Certified, bool]":
    """The save of the run that counts, or else the quest and whether a run of it would count."""
    from mota.generator.quests.towers import daily_quest

    saves = readable_saves()
    if (save := daily.counted_run(saves, day)) and (daily.may_count(day) or not save.finished):
        return save.path
    return daily_quest(day, progress), daily.may_count(day) and not daily.has_tried(saves, day)


def _begin(app: Game, key_seed: int, notes: Notes, quest: "Certified") -> Scene:
    return app.play(new_session(quest.tower, key_seed, app.out, notes, QuestSolver(quest.tower, quest.odds)))


def open_quest(app: Game, difficulty: str, seed: int | None, key_seed: int | None) -> Scene:
    """The keys follow the tower's seed unless they have their own."""
    seed = seed_or_random(seed)
    begin = partial(_begin, app, seed if key_seed is None else key_seed, Origin("quest", str(seed), difficulty).notes())
    return Waiting(app, _("Building the tower"), partial(_random_quest, seed, difficulty), begin)


def open_daily(app: Game, day: str | None = None) -> Scene:
    chosen = day or daily.today()

    def begin(found: "Path | tuple[Certified, bool]") -> Scene:
        if isinstance(found, Path):
            return app.play(continued_session(found, app.out))
        quest, counts = found
        notes = Origin("daily", chosen).notes()
        return _begin(app, daily_seed(chosen), notes if counts else as_practice(notes), quest)

    return Waiting(app, _("Building the tower"), partial(_daily, chosen), begin)


class QuestDifficulty(Menu):
    app: Game

    def __init__(self, app: Game, is_first_quest: bool) -> None:
        super().__init__(app)
        self._is_first = is_first_quest
        self.index = 0 if is_first_quest else 1

    def title(self) -> str:
        return _("Quest")

    def items(self) -> list[Item]:
        suggestion = {"easy": _("for a first quest")} if self._is_first else {}
        return [
            Item(_(DIFFICULTIES[name]), _(about), partial(self._start, name), suggestion.get(name, ""))
            for name, about in _ABOUT_QUESTS.items()
        ]

    def _start(self, difficulty: str) -> None:
        self.app.switch(self.app.new_quest(difficulty))


class KeyDifficulty(Menu):
    app: Game

    def title(self) -> str:
        return _("Random key tower")

    def items(self) -> list[Item]:
        about = _("Best play clears {low:.0%} to {high:.0%} of its attempts")
        return [
            Item(_(DIFFICULTIES[name]), about.format(low=low, high=high), partial(self._build, name))
            for name, (low, high) in BANDS.items()
        ]

    def _build(self, difficulty: str) -> None:
        app = self.app
        seed = random_seed()
        notes = Origin("keys", str(seed), difficulty).notes()

        def begin(tower: Tower) -> Scene:
            return app.play(new_session(tower, seed, app.out, notes))

        app.switch(Waiting(app, _("Building the tower"), partial(_random_tower, seed, difficulty), begin))
