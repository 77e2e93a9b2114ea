"""The editor. This scene has the commands that work on both its pages, and hands other keys to the page on show."""

from collections.abc import Callable
from functools import partial

from mota.design.draft import Draft
from mota.design.draft_file import DraftFile
from mota.engine.rules import MOVE_LIMIT
from mota.engine.tower import Tower
from mota.formats.runs import Run
from mota.language import _
from mota.play.origins import file_notes
from mota.play.session import random_seed, throwaway_session
from mota.problems import N_, Problem
from mota.ui.board.layout import SMALLEST_IN_PIXELS
from mota.ui.editor.analyst import Analyst
from mota.ui.editor.document import Document
from mota.ui.editor.filing import Filing
from mota.ui.editor.map_page import MapPage
from mota.ui.editor.panel import draw_panel
from mota.ui.editor.route_page import WHAT_A_ROUTE_IS, RoutePage
from mota.ui.editor.text_page import TextPage
from mota.ui.editor.tuning import question_of_health
from mota.ui.game import Game
from mota.ui.kit.column import Column
from mota.ui.kit.dialogs import Answer, Dialog, Notice
from mota.ui.kit.frame import Box, Frame
from mota.ui.kit.keys import Click, plain_form
from mota.ui.kit.scene import Action, ActionMenu, Host, Scene, title_path
from mota.ui.kit.text import shortened
from mota.ui.kit.widgets import KeyHelp
from mota.ui.tower.messages import SILENCE

LEFT = 3
INDENT = 17

_KEYS = (
    (N_("Arrows"), N_("Move the cursor. A click does too.")),
    ("# . P @", N_("Draw a wall, ground, the way in, or the stairs up.")),
    ("r g b ? R G B", N_("Draw a key, a random key or a door.")),
    ("1 ! x ...", N_("Draw a monster, item, relic or shop, or define a new one.")),
    ("/", N_("Pick a tile from a list.")),
    ("=", N_("Change the monster, item, relic or shop under the cursor.")),
    ("Ctrl-D", N_("Put the pen down: the arrows then draw the last tile.")),
    (":", N_("Type or paste a whole row.")),
    ("_ | - \\", N_("Insert a row or a column. Remove a row or a column.")),
    ("< >", N_("The floor below, and the floor above.")),
    ('^ " ~', N_("Add an empty floor. Copy this floor. Remove it.")),
    ("Tab", N_("Switch between the map and the settings.")),
    ("%  &", N_("Set the starting health. Step through the best route.")),
    ("Ctrl-N", N_("Go to the next finding, or to the error.")),
    ("Ctrl-P", N_("Play the tower. Q comes back.")),
    ("Ctrl-U Ctrl-R", N_("Undo, and redo.")),
    ("Ctrl-S", N_("Save.")),
    ("Enter", N_("A menu of all this.")),
    ("Esc", N_("Leave. It asks first if there are unsaved changes.")),
)
MOST_KEYS = 7
NARROWEST_PANEL = 28
NARROWEST_BESIDE_PIXELS = 24
WIDEST_PANEL = 44
OTHER_ROWS = 4  # the title, what the cursor is on, the message and the keys
_OTHER_KEYS = {"backtab": "tab", "ctrl-f": "ctrl-n"}  # the old Windows console keeps Ctrl-F for itself


class EditorHelp(Notice):
    def __init__(self, app: Host) -> None:
        super().__init__(app, _("How to edit"))

    def draw(self, frame: Frame) -> None:
        for y, (key, text) in enumerate(_KEYS, 2):
            frame.put(y, LEFT, _(key), "accent")
            frame.put(y, LEFT + INDENT, _(text))
        advice = _("A tile on the outer wall makes the map grow.")
        frame.paragraph(len(_KEYS) + 2, LEFT, frame.width - 2 * LEFT, advice, "bold")


class Editor(Scene):
    app: Game
    fills = True
    key_rows = 1
    takes_text = True  # because r and R are different tiles

    def __init__(self, app: Game, file: DraftFile) -> None:
        super().__init__(app)
        assert file.stored, "a file that has just been opened has been read"
        self.document = Document(file.stored)
        self._filing = Filing(app, self.document, file)
        self._analyst = Analyst(app)
        self._map_page = MapPage(app, self.document, self._analyst)
        self._text_page = TextPage(app, self.document)
        self._finding: int | None = None  # the one that the last key went to, if that key was Ctrl-N
        self._last_finding = -1  # the next Ctrl-N goes on from here
        self._trial_wins: list[Run] = []
        self.menu = ActionMenu(self.actions)
        self.document.say(_("Arrows move, and typing a tile draws it. Enter opens the menu, with help."))

    @property
    def _page(self) -> MapPage | TextPage:
        return self._map_page if self.document.place.is_on_the_map else self._text_page

    def title(self) -> str:
        filing = self._filing
        state = _("not saved") if filing.has_unsaved_changes else "" if filing.file.known else _("new")
        return title_path(_("Editor"), shortened(filing.name, 36)) + (f"  ({state})" if state else "")

    def keys(self) -> KeyHelp:
        others = ("Ctrl-S", _("save")), ("Ctrl-P", _("play it")), ("Ctrl-U", _("undo"))
        return [("Enter", _("menu")), *self._page.keys(), *others][:MOST_KEYS]

    def back_keys(self) -> KeyHelp:
        return [("Esc", _("leave"))]

    def actions(self) -> list[Action]:
        """Each is listed with the key that does it outside the menu too."""
        actions = [
            *self._page.actions(),
            Action("Tab", _("map or settings"), self._turn_page),
            Action("%", _("set the health"), self._ask_for_the_health),
            *([Action("&", _("the best route"), self._show_the_route)] if self._analyst.seeks_a_route else []),
            Action("Ctrl-N", _("next finding"), self._go_to_the_next_finding),
            Action("Ctrl-P", _("play it"), self._play),
            Action("Ctrl-U", _("undo"), self._undo),
            Action("Ctrl-R", _("redo"), self._redo),
            Action("Ctrl-S", _("save"), self._filing.save),
            Action("", _("save as"), self._filing.save_as),
            Action("", _("help"), lambda: self.app.go(self.help())),
        ]
        return [action._replace(act=partial(self.document.attempt, action.act)) for action in actions]

    def help(self) -> Scene:
        return EditorHelp(self.app)

    def press(self, key: str) -> None:
        self.document.message = SILENCE
        self._finding = None
        acts = {action.key.lower(): action.act for action in self.actions()}
        if key == "enter":
            self.menu.open()
        elif key == "esc":
            if not self._map_page.lift_pen():
                self.leave()
        elif act := acts.get(_OTHER_KEYS.get(key) or plain_form(key)):
            act()
        else:
            self.document.attempt(self._page.press, key)

    def paste(self, text: str) -> bool:
        takes_rows = self.document.place.is_on_the_map and not self.menu.is_open and self._map_page.looks_drawn(text)
        if takes_rows:
            self.document.attempt(self._map_page.draw_rows, text)
        return takes_rows

    def click(self, click: Click) -> None:
        self.document.attempt(self._page.click, click)

    def leave(self) -> None:
        self._filing.leave(partial(self.app.remove, self))

    def tick(self, now: float) -> float | None:
        wait = self._filing.watch(now)
        self._catch_up()
        return wait

    def _catch_up(self) -> None:
        """Several keys can come between two ticks, so a command that reads the figures calls this too."""
        self._analyst.consider(self.document.draft.tower, self.document.level)

    def stop(self) -> None:
        self._analyst.stop()

    def close(self) -> None:
        self._filing.close()

    def _turn_page(self) -> None:
        """From a monster, an item or a relic, the settings open at its line."""
        document = self.document
        line = document.draft.line_of(document.symbol) if document.place.is_on_the_map else None
        if line is None:
            document.go(document.place._replace(is_on_the_map=not document.place.is_on_the_map))
        else:
            document.go_to_line(line)

    def _undo(self) -> None:
        self._retrace(self.document.undo, _("Undone: {change}"), _("There is nothing to undo"))

    def _redo(self) -> None:
        self._retrace(self.document.redo, _("Redone: {change}"), _("There is nothing to redo"))

    def _retrace(self, step: Callable[[], bool], done: str, refused: str) -> None:
        before = self.document.draft
        has_changed = step()
        self.document.say(done.format(change=_change_text(before, self.document.draft)) if has_changed else refused)

    def _tower(self) -> Tower:
        if isinstance(tower := self.document.draft.tower, Problem):
            self.document.go_to_the_error()
            raise Problem(N_("mend the error first"))
        return tower

    def _play(self) -> None:
        tower = self._tower()
        notes = file_notes(tower, self._filing.file.path)
        play = self.app.play(throwaway_session(Run(tower, random_seed(), notes=notes), self._trial_wins))
        self._analyst.stop()
        self.app.go(play)

    def _go_to_the_next_finding(self) -> None:
        document = self.document
        self._catch_up()
        if document.error:
            document.go_to_the_error()
        elif findings := self._analyst.findings:
            self._finding = self._last_finding = (self._last_finding + 1) % len(findings)
            finding = findings[self._finding]
            if finding.level:
                level = document.draft.first_level_like(finding.level)
                document.go_to_cell(level, finding.cells[0] if finding.cells else document.cell)
            else:
                document.go_to_line(document.draft.line_of(finding.symbol) or 0)
        else:
            document.say(_("There are no findings"))

    def _ask_for_the_health(self) -> None:
        tower = self._tower()
        self._catch_up()
        question = question_of_health(tower, self.app, self.document, self._analyst)
        self._analyst.stop()  # or the question would wait for it
        self.app.go(question)

    def _show_the_route(self) -> None:
        self._tower()
        self._catch_up()
        route, verdict = self._analyst.route, self._analyst.verdict
        if route and verdict:
            keep = partial(self.document.attempt, self._keep_route, route.letters)
            self.app.go(RoutePage(self.app, route, verdict.is_proved, self.document.go_to_cell, keep))
        elif self._analyst.worker.job:
            self.document.say(_("The search for the best route is still going on"))
        else:
            self.document.say(_("No route is known that wins"))

    def uncovered(self) -> None:
        """After a trial, it offers to keep a win that is better than the file's route."""
        best = max(self._trial_wins, key=lambda run: run.last_state().final_health, default=None)
        self._trial_wins.clear()
        if not (best and self._analyst.seeks_a_route):
            return
        if (health := best.last_state().final_health) > self.document.draft.route_health:
            told = _("You won with {health:,} health. Keep your moves as the file's route?").format(health=health)
            keep = partial(self.document.attempt, self._keep_route, best.letters)
            answers = [Answer(_("Keep it"), keep), Answer(_("Leave the file as it is"))]
            self.app.go(Dialog(self.app, _("A winning route"), [told, _(WHAT_A_ROUTE_IS)], answers))

    def _keep_route(self, letters: str) -> None:
        if len(letters) > MOVE_LIMIT:
            raise Problem(N_("that route has more moves than a run may have"))
        self.document.change(self.document.draft.with_route(letters))
        self.document.say(_("The route is in the file. Ctrl-S saves it."), "good")

    def draw(self, frame: Frame) -> None:
        side = max(NARROWEST_PANEL, min(WIDEST_PANEL, frame.width // 4 - 2))
        if self.document.draft.sheets:  # it gives way a little, if that lets all of a map in pixels fit
            spare = frame.width - 3 - (len(self.document.rows[0]) - 2) * SMALLEST_IN_PIXELS.width
            side = min(side, spare) if spare >= NARROWEST_BESIDE_PIXELS else side
        height = frame.height - OTHER_ROWS
        self._page.draw(frame, Box(1, 1, height, frame.width - side - 3))
        panel = Column(frame, Box(1, frame.width - side - 1, height, side))
        if not self.menu.is_open:  # the menu would cover all but scraps of the panel
            draw_panel(panel, self.document, self._analyst, self.app.abilities, self._finding)
        about_the_cursor = self._page.about_the_cursor(frame.width - 2), "route"
        message = self.document.message if self.document.message[0] else self._filing.trouble or SILENCE
        for y, (text, style) in enumerate((about_the_cursor, message), 1 + height):
            frame.centre(y, shortened(text, frame.width - 2), style)


def _change_text(before: Draft, after: Draft) -> str:
    if after.sketch.maps != before.sketch.maps:
        has_a_new_tile = after.sketch.legend != before.sketch.legend
        return _("a new tile, with the line that defines it") if has_a_new_tile else _("a change to the map")
    index = after.first_difference(before)
    if len(after.lines) < len(before.lines):
        return _("line {number} is gone").format(number=index + 1)
    return _("line {number} is '{text}'").format(number=index + 1, text=after.lines[index])
