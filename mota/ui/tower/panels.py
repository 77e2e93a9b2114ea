"""The panels on either side of the map, and the messages under it."""

from collections.abc import Mapping
from pathlib import Path

from mota.engine.position import KEYS
from mota.engine.rules import MOVE_LIMIT, State
from mota.play.figures import percent
from mota.problems import N_, Problem
from mota.runs.answers import Task
from mota.ui.frame import Frame, Piece
from mota.ui.language import _
from mota.ui.text import shortened
from mota.ui.tower.board import BOTTOM_ROWS, LOOKS, PANEL_WIDTH, TOP
from mota.ui.tower.words import colour_name
from mota.ui.widgets import draw_meter

ROOM = PANEL_WIDTH - 3
ODDS_ROW, EXTRA_ROW = TOP + 5, TOP + 10

_TASK_LABELS = N_("Small task"), N_("Large task")


def right_panel(frame: Frame) -> int:
    return frame.width - PANEL_WIDTH + 2


def draw_run(
    frame: Frame, state: State, tasks: tuple[Task, ...], answers: Mapping[Task, Path | Problem], assisted: bool
) -> None:
    floors = state.tower.floors
    frame.put(TOP, 1, _("Level {level} of {floors}").format(level=state.level, floors=floors), "accent")
    draw_meter(frame, TOP + 1, 1, ROOM, state.floors_cleared / floors, "gold meter")
    frame.put(TOP + 2, 1, _("Attempt {attempt:,}").format(attempt=state.attempt))
    entries = [(_("Moves"), f"{state.moves:,} / {MOVE_LIMIT:,}", "plain"), (_("Seed"), str(state.seed), "plain")]
    for task, label in zip(tasks, _TASK_LABELS, strict=False):
        entries.append((_(label), *_task_state(task, state.level, answers.get(task))))
    for index, (label, value, style) in enumerate(entries):
        frame.put(TOP + 4 + 3 * index, 1, label, "dim")
        frame.put(TOP + 5 + 3 * index, 1, value, style)
    if assisted:
        frame.put(TOP + 16, 1, _("Assisted run"), "dim")

    x = right_panel(frame)
    frame.put(TOP, x, _("Keys"), "dim")
    for colour, count in enumerate(state.position.keys):
        y, (glyph, style) = TOP + 1 + colour, LOOKS[KEYS[colour]]
        frame.put(y, x, f"{glyph} {colour_name(colour)}", style)
        frame.put(y, x + 8, f"{count:>3} " + "▪" * min(count, 8), style if count else "dim")


def _task_state(task: Task, level: int, answer: Path | Problem | None) -> Piece:
    if level < task.level:
        return _("reach level {level}").format(level=task.level), "plain"
    if isinstance(answer, Problem):
        return _("done, not written"), "bad"
    return _("done: {file}").format(file=task.file_name) if answer else _("done"), "good"


def draw_chance(frame: Frame, label: str, chance: float | None, note: Piece = ("", "plain")) -> None:
    x = right_panel(frame)
    frame.put(ODDS_ROW, x, label, "dim")
    if chance is not None:
        frame.put(ODDS_ROW + 1, x, percent(chance), "bold" if chance else "bad")
        draw_meter(frame, ODDS_ROW + 2, x, ROOM, chance)
    frame.put(ODDS_ROW + (1 if chance is None else 3), x, *note)


def draw_messages(frame: Frame, *messages: Piece) -> None:
    for y, (text, style) in enumerate(messages, frame.height - BOTTOM_ROWS):
        if text:
            frame.centre(y, shortened(text, frame.width - 2), style)
