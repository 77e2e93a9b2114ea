"""Plays the game without a terminal, a clock or threads, so that every run is the same."""

from contextlib import nullcontext
from types import SimpleNamespace

from mota.cli import main
from mota.ui.editor.editor import Editor
from mota.ui.kit.app import App
from mota.ui.kit.jobs import Job
from mota.ui.kit.text import width
from mota.ui.kit.theme import Abilities
from mota.ui.terminal.decoder import Decoder
from mota.ui.tower.relics import QUIET, RelicChoice
from tests.support.player import ENTER, Player

MOST_TURNS = 3000
EVERYTHING = Abilities(colour=True, pixels=True, chinese=True, symbols=True)


class Paper(Player):
    """The app's screen, and its player."""

    def __init__(self, monkeypatch, *arguments, size=(80, 24), abilities=EVERYTHING, holds_jobs=False):
        self._size, self._keys, self.now, self.wait, self.frame = size, [], 0.0, None, None
        self.abilities, self.holds_jobs = abilities, holds_jobs

        def begin(app, scene, before_closing):
            self.app = app
            app.go(scene)

        def run_at_once(job):
            if not (self.holds_jobs or job._report):
                job._run()

        monkeypatch.setattr("mota.ui.terminal.opening.open_terminal", lambda: nullcontext(self))
        # Windows that are open side by side each keep their own time.
        monkeypatch.setattr("mota.ui.kit.app.time", SimpleNamespace(monotonic=lambda: Paper.in_front.now))
        Paper.in_front = self
        monkeypatch.setattr("sys.setswitchinterval", lambda seconds: None)
        monkeypatch.setattr(App, "run", begin)
        monkeypatch.setattr(Job, "start", run_at_once)
        assert main([str(argument) for argument in arguments]) == 0
        self._think()

    def size(self):
        return self._size

    def restyle(self, styles, ascii_only):
        self.styles = styles

    def show(self, frame):
        self.frame, self._cells = frame, None

    def read(self, wait):
        keys, self._keys, self.wait = self._keys, [], wait
        return keys

    @property
    def cells(self):
        """Each character with its style. The second half of a wide one is empty."""
        if self._cells is None:
            self._cells = [[(" ", "plain")] * self.frame.width for _ in self.frame.rows]
            for cells, spans in zip(self._cells, self.frame.rows, strict=True):
                for x, text, style in spans:
                    assert style in self.styles or self.abilities.pixels
                    assert 0 <= x <= self.frame.width - width(text), text
                    beneath = "".join(char for char, _ in cells[x : x + width(text)])
                    assert not any(map(str.isdecimal, beneath)), f"{text!r} is drawn over {beneath!r}"
                    for char in text:
                        cells[x : x + width(char)] = [(char, style), ("", style)][: width(char)]
                        x += width(char)
        return self._cells

    @property
    def text(self):
        return "\n".join("".join(char for char, _ in row) for row in self.cells)

    @property
    def is_running(self):
        return bool(self.app.scenes)

    def press(self, keys):
        self.now += 0.001
        Paper.in_front = self
        decoder = Decoder("utf-8")
        self._keys = decoder.feed(keys.encode(), 0) + decoder.silence(9)
        self.app.turn()
        return self._think()

    def _think(self):
        """Lets jobs finish and draws, while no time passes."""
        Paper.in_front = self
        for _ in range(20):
            if not self.is_running:
                break
            was_idle = not self.app.jobs
            self.app.turn()
            if (was_idle and not self.app.jobs) or self.holds_jobs:
                break
        return self

    def after(self, seconds):
        end = self.now + seconds
        while self.now < end and self.is_running:
            self.now = min(end, self.now + max(self.wait or seconds, 1e-3))
            self._think()
        return self

    def until(self, condition, what="the condition"):
        for _ in range(MOST_TURNS):
            if condition():
                return self
            if self.wait is None or not self.is_running:
                break
            self.after(max(self.wait, 1e-3))
        raise AssertionError(f"waited in vain for {what}:\n{self.text}")

    def sees(self, *texts):
        return self.until(lambda: all(text in self.text for text in texts), texts)

    def at_rest(self):
        def is_at_rest():
            only_watches_its_file = self.is_running and isinstance(self.app.scenes[-1], Editor) and not self.app.jobs
            return self.wait is None or only_watches_its_file

        return self.until(is_at_rest, "the screen to rest")

    def cell(self, row, col):
        """The column and row of the window at the far corner of that cell of the map."""
        view = self.app.scenes[-1].view.viewport
        return view.x + (col - view.cols.start + 1) * view.tile.width - 1, view.y + (
            row - view.rows.start + 1
        ) * view.tile.height - 1

    @property
    def state(self):
        return self.app.scenes[-1].session.state

    @property
    def prose(self):
        """The spans run together column by column, so that a wrapped sentence can be found."""
        spans = sorted((x, y, text) for y, row in enumerate(self.frame.rows) for x, text, _ in row)
        return " ".join(text for *_, text in spans)

    def resize(self, *size):
        self._size = size
        return self._think()

    def play_by(self, coach, goal="odds"):
        """Until the screen is another. Each of the coach's moves is made with the keys that a player would press."""
        scene = self.app.scenes[-1]
        is_lit = False
        for _ in range(MOST_TURNS):
            move = coach.best_move(self.state.position.lit(is_lit), self.state.level, goal=goal)
            is_lit = move == "B"
            self.press(move)
            while not is_lit and scene in self.app.scenes[-2:] and (scene.walker.offer or self.is_choosing_a_relic):
                self.after(QUIET if self.is_choosing_a_relic else 0).press(ENTER)
            if self.app.scenes[-1] is not scene:
                return self
        raise AssertionError(f"the coach goes round in circles:\n{self.text}")

    @property
    def is_choosing_a_relic(self):
        return isinstance(self.app.scenes[-1], RelicChoice)
