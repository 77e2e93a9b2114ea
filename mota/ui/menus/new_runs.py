"""The ways to begin a run."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from mota.coach.solvers import Solver
from mota.engine.rules import parse_seed
from mota.engine.tower import Tower
from mota.formats.notes import Notes
from mota.formats.runs import Run
from mota.formats.towers import classic_tower, load_tower
from mota.generator.difficulty import BANDS, DEFAULT_FLOORS, QUEST_FLOORS
from mota.play import daily
from mota.play.origins import Origin, as_practice, daily_seed
from mota.play.session import Session, continued_session, new_session, random_seed
from mota.play.summaries import readable_saves
from mota.problems import N_
from mota.progress import Progress
from mota.ui import places
from mota.ui.kit.language import _
from mota.ui.kit.menu import Item, Menu
from mota.ui.kit.notices import Waiting
from mota.ui.kit.paths import typed_path
from mota.ui.kit.prompt import Prompt
from mota.ui.kit.scene import Host, Scene
from mota.ui.tower.words import DIFFICULTY_NAMES

if TYPE_CHECKING:
    from mota.generator.quests.towers import Quest

_ABOUT_QUESTS = {
    "easy": N_("Best play wins 99% or more, with health to spare. Swords and shields still matter."),
    "normal": N_("Best play wins 88% to 98%. Taking whatever looks good seldom does."),
    "hard": N_("Best play wins only 55% to 80%. Every point of health counts."),
}


def classic(app: Host, seed: int | None = None) -> places.Play:
    return places.Play(new_session(classic_tower(), seed, app.out))


def demo(app: Host) -> places.Demo:
    return places.Demo(Session(Run(classic_tower(), random_seed())))


def ask_seed(app: Host) -> Scene:
    question = _("Type a seed, or leave it empty for a fresh one. The contest's practice seed is 99565380.")
    return Prompt(app, _("Seed"), question, lambda text: classic(app, parse_seed(text) if text else None), False)


def ask_file(app: Host) -> Scene:
    def open_file(text: str) -> places.Play:
        return places.Play(new_session(load_tower(typed_path(text)), None, app.out))

    return Prompt(app, _("Open a tower file"), _("Type the path of a tower file."), open_file, True)


# The generators load within their jobs, off the screen's thread, because NumPy is slow to.


def _random_quest(seed: int, difficulty: str, progress: Progress) -> "Quest":
    from mota.generator.quests.towers import random_quest

    return random_quest(seed, difficulty, QUEST_FLOORS, progress)


def _random_tower(seed: int, difficulty: str, progress: Progress) -> Tower:
    from mota.generator.keys.towers import random_tower

    return random_tower(seed, DEFAULT_FLOORS, difficulty, progress)


def _daily(day: str, progress: Progress) -> "Path | tuple[Quest, bool]":
    """The save of the run that counts, or else the quest and whether a run of it would count."""
    from mota.generator.quests.towers import daily_quest

    saves = readable_saves()
    if (save := daily.counted_run(saves, day)) and (daily.may_count(day) or not save.finished):
        return save.path
    return daily_quest(day, progress), daily.may_count(day) and not daily.has_tried(saves, day)


def _begin(app: Host, key_seed: int, notes: Notes, quest: "Quest") -> places.Play:
    return places.Play(new_session(quest.tower, key_seed, app.out, notes, Solver(quest.tower, quest.odds)))


def open_quest(app: Host, place: places.NewQuest) -> Scene:
    notes = Origin("quest", str(place.seed), place.difficulty).notes()
    build = partial(_random_quest, place.seed, place.difficulty)
    return Waiting(app, _("Building the tower"), build, partial(_begin, app, place.key_seed, notes))


def open_daily(app: Host, day: str | None = None) -> Scene:
    chosen = day or daily.today()

    def begin(found: "Path | tuple[Quest, bool]") -> places.Play:
        if isinstance(found, Path):
            return places.Play(continued_session(found, app.out))
        quest, counts = found
        notes = Origin("daily", chosen).notes()
        return _begin(app, daily_seed(chosen), notes if counts else as_practice(notes), quest)

    return Waiting(app, _("Building the tower"), partial(_daily, chosen), begin)


class QuestDifficulty(Menu):
    def __init__(self, app: Host, is_first_quest: bool) -> None:
        super().__init__(app)
        self._is_first = is_first_quest
        self.index = 0 if is_first_quest else 1

    def title(self) -> str:
        return _("Quest")

    def items(self) -> list[Item]:
        suggestion = {"easy": _("for a first quest")} if self._is_first else {}
        return [
            Item(_(DIFFICULTY_NAMES[name]), _(about), partial(self._start, name), suggestion.get(name, ""))
            for name, about in _ABOUT_QUESTS.items()
        ]

    def _start(self, difficulty: str) -> None:
        seed = random_seed()
        self.app.switch(places.NewQuest(seed, difficulty, seed))


class KeyDifficulty(Menu):
    def title(self) -> str:
        return _("Random key tower")

    def items(self) -> list[Item]:
        about = _("Best play clears {low:.0%} to {high:.0%} of its attempts")
        return [
            Item(_(DIFFICULTY_NAMES[name]), about.format(low=low, high=high), partial(self._build, name))
            for name, (low, high) in BANDS.items()
        ]

    def _build(self, difficulty: str) -> None:
        app = self.app
        seed = random_seed()
        notes = Origin("keys", str(seed), difficulty).notes()

        def begin(tower: Tower) -> places.Play:
            return places.Play(new_session(tower, seed, app.out, notes))

        app.switch(Waiting(app, _("Building the tower"), partial(_random_tower, seed, difficulty), begin))
