"""The ways to begin a run."""

from functools import partial

from mota.engine.rules import parse_seed
from mota.engine.tower import Tower
from mota.formats.runs import tower_in
from mota.formats.towers import classic_tower
from mota.generator.difficulty import BANDS, DEFAULT_FLOORS, DIFFICULTIES
from mota.generator.quests.recipes import daily_recipe
from mota.language import _
from mota.play import daily
from mota.play.origins import Origin, daily_seed, file_notes
from mota.play.session import continued_session, new_session, random_seed
from mota.play.summaries import Summary, readable_saves
from mota.ui.game import Game
from mota.ui.kit.dialogs import Item, Menu, Waiting
from mota.ui.kit.prompt import Prompt, typed_path
from mota.ui.kit.scene import Scene
from mota.ui.menus.quest_start import QuestChoice, QuestStart


def ask_seed(app: Game) -> Scene:
    question = _("Type a seed, or leave it empty for a fresh one. The contest's practice seed is 99565380.")

    def begin(text: str) -> Scene:
        return app.play(new_session(classic_tower(), parse_seed(text) if text else None, app.out))

    return Prompt(app, _("Seed"), question, begin)


def ask_file(app: Game) -> Scene:
    def open_file(text: str) -> Scene:
        path = typed_path(text)
        tower = tower_in(path)
        return app.play(new_session(tower, None, app.out, file_notes(tower, path)))

    return Prompt(app, _("Open a tower file"), _("Type the path of a tower file."), open_file, takes_path=True)


def ask_to_edit(app: Game) -> Scene:
    def edit(text: str) -> Scene:
        from mota.design.draft_file import DraftFile  # NumPy is slow to load
        from mota.ui.editor.editor import Editor

        return Editor(app, DraftFile(typed_path(text)))

    question = _("Type the path of a tower file. One that does not exist yet starts as a small quest.")
    return Prompt(app, _("Edit a tower file"), question, edit, takes_path=True)


def _random_tower(seed: int, difficulty: str) -> Tower:
    from mota.generator.keys.floors import random_tower  # off the screen's thread, because NumPy is slow to load

    return random_tower(seed, DEFAULT_FLOORS, difficulty)


def choose_quest(app: Game, difficulty: str | None) -> Scene:
    return Waiting(app, _("Reading your runs"), readable_saves, partial(QuestChoice, app, difficulty))


def open_daily(app: Game, day: str | None) -> Scene:
    """Goes back to the run that counts for that day, if there is one. Otherwise it starts the day's quest."""
    chosen = day or daily.today()

    def begin(saves: list[Summary]) -> Scene:
        if (save := daily.counted_run(saves, chosen)) and (daily.may_count(chosen) or not save.finished):
            return app.play(continued_session(save.path, app.out))
        counts = daily.may_count(chosen) and not daily.has_tried(saves, chosen)
        return QuestStart(app, daily_recipe(chosen), daily_seed(chosen), is_practice=not counts)

    return Waiting(app, _("Reading your runs"), readable_saves, begin)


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
