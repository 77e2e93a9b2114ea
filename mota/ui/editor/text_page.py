"""The page with the file's other lines: its settings, monsters, items, relics and comments."""

from mota.design.draft import Draft
from mota.design.drawing import empty_floor
from mota.engine.quest import MAX_NUMBER
from mota.formats.tower_lines import is_separator, whole_number
from mota.language import _
from mota.problems import printable
from mota.ui.editor.document import Document
from mota.ui.editor.line_prompt import about_a_line, ask_for_a_line, ask_to_change_a_line
from mota.ui.kit.column import Column
from mota.ui.kit.frame import Box, Frame, Piece
from mota.ui.kit.keys import Click, plain_form
from mota.ui.kit.scene import Action, Host
from mota.ui.kit.widgets import KeyHelp, moved_in_list, window_start

WIDEST = 80
GUIDE_ROWS = 4
FIRST_FLOOR = ("#" * 11,) * 7

_NUDGES = {"+": 1, "=": 1, "-": -1, "]": 10, "[": -10}
_LIST_KEYS = "up", "down", "pageup", "pagedown", "home", "end"


class TextPage:
    def __init__(self, app: Host, document: Document) -> None:
        self._app = app
        self._document = document
        self._line_at: dict[int, int] = {}  # by the row of the window

    def keys(self) -> KeyHelp:
        nudging = [("+ -", _("adjust"))] if self._document.draft.numbers_on(self._document.place.line) else []
        return [("E", _("change")), *nudging, ("N", _("new line")), ("Tab", _("map"))]

    def actions(self) -> list[Action]:
        actions = [Action("N", _("new line"), self._add_line)]
        if self._document.draft.text_lines:
            actions.insert(0, Action("E", _("change this line"), self._change_line))
            actions.append(Action("X", _("remove this line"), self._remove_line))
        if not self._document.draft.sheets:
            actions.append(Action("M", _("add the first map"), self._add_the_first_map))
        return actions

    def press(self, key: str) -> None:
        document = self._document
        key = plain_form(key)
        lines = document.draft.text_lines
        if key in _LIST_KEYS and lines:
            document.go_to_line(lines[moved_in_list(lines.index(document.place.line), len(lines), key)])
        elif key in ("left", "right"):
            document.go(document.place._replace(number=document.place.number + (1 if key == "right" else -1)))
        elif key in _NUDGES:
            self._nudge(_NUDGES[key])
        elif key == " " and lines:
            self._change_line()
        elif key == "delete" and lines:
            self._remove_line()
        elif len(key) == 1:
            document.say(_("E lets you type in this line."))

    def click(self, click: Click) -> None:
        if click.y in self._line_at:
            self._document.go_to_line(self._line_at[click.y])

    def _nudge(self, amount: int) -> None:
        document = self._document
        if numbers := document.draft.numbers_on(document.place.line):
            number = numbers[document.place.number]
            value = max(0, min(MAX_NUMBER, (whole_number(number[0]) or 0) + amount))
            document.change(document.draft.with_number(number, document.place.line, value))

    def _change_line(self) -> None:
        ask_to_change_a_line(self._app, self._document, self._document.place.line)

    def _remove_line(self) -> None:
        document = self._document
        line = document.place.line
        document.change(document.draft.with_line(line, ""))
        document.say(_("Line {number} is removed. Ctrl-U brings it back.").format(number=line + 1))

    def _add_line(self) -> None:
        document = self._document

        def take(draft: Draft, symbol: str) -> None:
            """The cursor goes to the first line that is new."""
            if draft != document.draft:
                document.change(draft, document.place._replace(line=draft.first_difference(document.draft), number=0))

        ask_for_a_line(self._app, document, "", take)

    def _add_the_first_map(self) -> None:
        draft = self._document.draft.with_floor(0, empty_floor(FIRST_FLOOR))
        self._document.change(draft, self._document.place._replace(is_on_the_map=True))

    def about_the_cursor(self, room: int) -> str:
        if not self._document.draft.sheets:
            return _("This file has no map. M adds one.")
        if self._document.draft.numbers_on(self._document.place.line):
            return _("Left and Right choose a number. + and - change it by 1, and ] and [ by 10.")
        return ""

    def draw(self, frame: Frame, room: Box) -> None:
        draft = self._document.draft
        column = Column(frame, room.centred(room.height, min(WIDEST, room.width)))
        foot = column.cut_off(GUIDE_ROWS)
        column.line(_("Settings and comments"), "accent")
        maps = {sheet.lines.start: level for level, sheet in enumerate(draft.sheets, 1)}
        shown = sorted([*draft.text_lines, *maps])
        focus = shown.index(self._document.place.line) if draft.text_lines else 0
        first = window_start(focus, len(shown), column.rows_left)
        self._line_at = {}
        for index in shown[first : first + column.rows_left]:
            if index in maps:
                column.line(" " * 6 + _("(the map of floor {level})").format(level=maps[index]), "faint")
            else:
                self._line_at[column.y] = index
                column.row(self._pieces(index))
        if draft.text_lines:
            index = self._document.place.line
            guide = about_a_line(draft.statements[index].text if index in draft.statements else draft.lines[index])
            if index not in draft.statements and not is_separator(draft.lines[index]):
                guide = _("These are traits of the monster above.")
            Column(frame, foot._replace(y=column.y + 1)).paragraph(guide, "dim")

    def _pieces(self, index: int) -> list[Piece]:
        document = self._document
        text = printable(document.draft.lines[index]).rstrip()
        is_wrong = document.error is not None and document.error.line == index + 1
        is_chosen = index == document.place.line
        line_number = f"{index + 1:>4}", "alarm" if is_wrong else "faint"
        margin = [("►" if is_chosen else " ", "accent"), line_number, (" ", "plain")]
        if not is_chosen:
            return [*margin, (text, "bad" if is_wrong else "plain" if index in document.draft.settings else "dim")]
        if numbers := document.draft.numbers_on(index):
            start, end = numbers[document.place.number].span()
            return [*margin, (text[:start], "bar"), (text[start:end], "cursor"), (text[end:], "bar")]
        return [*margin, (text, "bar")]
