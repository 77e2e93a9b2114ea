"""A question with a typed answer, which may be a path that was typed, completed or dragged in."""

import os
import shlex
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from pathlib import Path

from mota.language import _
from mota.problems import Problem, printable
from mota.ui.kit.frame import Box, Frame
from mota.ui.kit.scene import Host, Scene
from mota.ui.kit.text import clipped, padded, width
from mota.ui.kit.widgets import KeyHelp, ListView, moved_in_list, window_start

MOST_ENTRIES = 5000  # completion looks at no more of a folder than this
LEFT = 10
ROOM = 60
LONGEST = 4096

_CARET_MOVES = {"left": -1, "right": 1, "home": -LONGEST, "end": LONGEST}


def typed_path(text: str) -> Path:
    """The first reading that names a file. Failing that the plainest, so that the error names what was typed."""
    readings = [os.path.expanduser(reading) for reading in _readings(text)]
    return Path(next(filter(os.path.exists, readings), readings[0]))


def _readings(text: str) -> list[str]:
    """Terminals put a dragged file in quotes, escape it as a shell would, or give its URL."""
    readings = [text.strip("'\""), text]
    with suppress(ValueError):
        if len(words := shlex.split(text)) == 1:
            readings += words
    if text.startswith("file:///"):
        from urllib.request import url2pathname

        readings.append(url2pathname(text.removeprefix("file://")))
    return readings


def completions(text: str) -> list[str]:
    """The paths that begin with this text. A folder ends with its separator. Hidden files need a typed dot."""
    folder, start = os.path.split(text)
    names = []
    with suppress(OSError, ValueError), os.scandir(os.path.expanduser(folder) or ".") as entries:
        for entry in islice(entries, MOST_ENTRIES):
            if entry.name.startswith(start) and (start or not entry.name.startswith(".")):
                names.append(os.path.join(folder, entry.name) + (os.sep if os.path.isdir(entry) else ""))
    return sorted(filter(str.isprintable, names), key=str.lower)


class Prompt(Scene):
    def __init__(
        self,
        app: Host,
        title: str,
        question: str,
        then: Callable[[str], Scene | None],
        takes_path: bool = False,
        text: str | None = None,
        takes_lines: bool = False,
    ) -> None:
        """`text` is the answer to start from. A prompt with neither that nor a path leaves Q and ? their usual uses.

        `then` gives the next scene, or None to go back. It may refuse the answer with a Problem.
        With `takes_lines`, a paste of several lines is the whole answer. Otherwise it becomes one line.
        """
        super().__init__(app, title)
        self._question = question
        self._then = then
        self._takes_path = takes_path
        self._takes_lines = takes_lines
        self.takes_text = takes_path or text is not None
        self._complaint = ""
        self._tail = ""  # what follows the caret
        self._set_head(text or "")

    def back_keys(self) -> KeyHelp:
        completing = [("Tab", _("complete")), (_("Up/Down"), _("choose"))] if self._takes_path else []
        clearing = [("Ctrl-U", _("clear"))] if self.takes_text and not self._takes_path else []
        return [*completing, *clearing, ("Enter", _("OK")), ("Esc", _("back"))]

    def draw(self, frame: Frame) -> None:
        question, *notes = self._question.split("\n")
        y = frame.paragraph(3 if self.takes_text else 7, LEFT, ROOM, question)
        for note in notes:
            y = frame.paragraph(y, LEFT, ROOM, note, "dim")
        y += 1
        caret = printable(self._tail[:1]) or "_"
        head = " " + clipped(printable(self._head)[::-1], ROOM - 4)[::-1]
        left_over = ROOM - width(head + caret)
        rest = padded(clipped(printable(self._tail[1:]), left_over), left_over)
        frame.pieces(y, LEFT, [(head, "bar"), (caret, "cursor" if self._tail else "bar"), (rest, "bar")])
        frame.caret = y, LEFT + width(head)
        y = frame.paragraph(y + 1, LEFT, ROOM, self._complaint, "bad") + 1
        room = max(0, frame.height - 3 - y)
        names = [name[len(os.path.dirname(name.rstrip(os.sep))) :].lstrip(os.sep) for name in self._names]
        chosen = ListView(-1 if self._index is None else self._index)
        chosen.draw(frame, Box(y, LEFT, room, ROOM), [(name, "") for name in names])
        if (more := len(names) - window_start(chosen.index, len(names), room) - room) > 0:
            frame.put(y + room, LEFT + 2, _("and {count} more").format(count=more), "dim")

    def _set_head(self, head: str) -> None:
        """The head is the text before the caret."""
        self._head = head[:LONGEST]
        self._names = completions(self._head) if self._takes_path and not self._tail else []
        self._index: int | None = None  # of the completion that is chosen

    def paste(self, text: str) -> bool:
        self._complaint = ""
        if self._takes_lines and "\n" in text:
            self._give_answer(text)
        else:
            self._set_head(self._head + text.replace("\n", " "))
        return True

    def press(self, key: str) -> None:
        self._complaint = ""
        if key == "enter" and self._index is not None and self._head.endswith(os.sep):
            self._set_head(self._head)
        elif key == "enter":
            self._give_answer((self._head + self._tail).strip())
        elif key in _CARET_MOVES:
            self._move_caret(_CARET_MOVES[key])
        elif key == "delete":
            self._tail = self._tail[1:]
        elif key == "ctrl-u":
            self._tail = ""
            self._set_head("")
        elif key == "backspace":
            self._set_head(self._head[:-1])
        elif key == "tab" and self._names:
            shared = os.path.commonprefix(self._names)  # noqa: RUF071 - by letters, as completion goes
            self._set_head(shared if self._index is None else self._head)
        elif key in ("up", "down") and self._names:
            self._index = 0 if self._index is None else moved_in_list(self._index, len(self._names), key)
            self._head = self._names[self._index]
        elif len(key) == 1 and (self.takes_text or key not in "q?"):
            self._set_head(self._head + key)
        else:
            super().press(key)

    def _move_caret(self, steps: int) -> None:
        whole = self._head + self._tail
        caret = max(0, len(self._head) + steps)
        self._tail = whole[caret:]
        self._set_head(whole[:caret])

    def _give_answer(self, text: str) -> None:
        try:
            scene = self._then(text)
        except Problem as problem:
            self._complaint = problem.text(_)[-8 * ROOM :]
            return
        if scene:
            self.app.switch(scene)
        else:
            self.app.remove(self)
