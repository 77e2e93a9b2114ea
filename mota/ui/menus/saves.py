"""The list of saved runs."""

import time
from pathlib import Path

from mota.formats.runs import load_run
from mota.language import _
from mota.play.past_runs import looking_back_on_file
from mota.play.session import continued_session
from mota.play.summaries import Summary, read_saves
from mota.play.words import tower_title
from mota.problems import Problem
from mota.ui.game import Game
from mota.ui.kit.column import Table
from mota.ui.kit.dialogs import Notice, Waiting, trouble
from mota.ui.kit.frame import Box, Frame
from mota.ui.kit.scene import Action, Scene
from mota.ui.kit.text import shortened
from mota.ui.kit.widgets import KeyHelp, ListView

TOP = 3
ROWS_AROUND = 8
WIDEST = 110

Saves = list[Summary | Problem]


def open_saves(app: Game) -> Scene:
    def show(saves: Saves) -> Scene:
        if saves:
            return SaveList(app, saves)
        return Notice(app, _("Saved runs"), _("No runs yet. Each run is saved from its first move."))

    return Waiting(app, _("Reading your runs"), read_saves, show)


class SaveList(Scene):
    app: Game
    fills = True

    def __init__(self, app: Game, saves: Saves) -> None:
        super().__init__(app, _("Saved runs"))
        self._saves = saves
        self._list = ListView()

    def keys(self) -> KeyHelp:
        save = self._saves[self._list.index]
        enter = _("result") if isinstance(save, Summary) and save.finished else _("continue")
        keys = [(_("Up/Down"), _("choose")), ("Enter", enter), (_("Right"), _("menu"))]
        return [*keys, ("E", _("replay")), ("V", _("review"))]

    def actions(self) -> list[Action]:
        return self.pressing([("E", _("replay")), ("V", _("review"))])

    def draw(self, frame: Frame) -> None:
        rows = frame.height - ROWS_AROUND
        room = min(WIDEST, frame.width - 5)
        box = Box(TOP, (frame.width - room) // 2 - 1, rows, room + 3)
        shown = {y: self._saves[index] for index, y in self._list.draw_cursor(frame, box, len(self._saves))}
        headings = [_("Tower"), _("Floor"), _("Moves"), _("State"), _("Played")]
        readable = [_columns(save) for save in shown.values() if isinstance(save, Summary)]
        table = Table(box.x + 2, room, [headings, *readable])
        table.draw_row(frame, TOP - 1, headings, "dim")
        for y, save in shown.items():
            chosen = save is self._saves[self._list.index]
            if isinstance(save, Problem):
                text = _("cannot be opened: {file}").format(file=Path(save.source).name)
                frame.put(y, box.x + 2, shortened(text, room), "bar" if chosen else "bad")
            else:
                table.draw_row(frame, y, _columns(save), "bar" if chosen else "plain")
        save = self._saves[self._list.index]
        if isinstance(save, Summary):
            about = _("In {file}") if save.rules_id else _("Seed {seed}, in {file}")
            about = about.format(seed=save.seed, file=save.path.name)
            frame.centre(TOP + rows + 1, shortened(about, frame.width - 2), "dim")

    def press(self, key: str) -> None:
        save = self._saves[self._list.index]
        self._list.press(key, len(self._saves))
        if key == "right":
            self.menu.open()
        elif key not in ("enter", "e", "v"):
            super().press(key)
        elif isinstance(save, Problem):
            self.app.go(trouble(self.app, save))
        else:
            try:
                self._open(save.path, key)
            except Problem as problem:
                self.app.go(trouble(self.app, problem))

    def _open(self, path: Path, key: str) -> None:
        if key == "enter":
            self.app.switch(self.app.play(continued_session(path, self.app.out)))
        else:
            scene = self.app.replay if key == "e" else self.app.review
            self.app.go(scene(looking_back_on_file(load_run(path), path)))


def _columns(save: Summary) -> tuple[str, ...]:
    state = _("won") if save.won else _("over") if save.finished else _("open")
    return (
        tower_title(save.origin._replace(hero=""), save.tower_name),
        f"{save.level}/{save.floors}",
        f"{save.moves:,}",
        state + (_(", practice") if save.practice else _(", assisted") if save.assisted else ""),
        time.strftime("%Y-%m-%d %H:%M", time.localtime(save.played)),
    )
