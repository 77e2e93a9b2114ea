"""What the author is working on: the draft, the place of the cursor in it, and the way back to every earlier draft."""

from collections.abc import Callable
from itertools import zip_longest
from typing import NamedTuple

from mota.design.draft import Draft
from mota.engine.position import Cell, Rows
from mota.language import _
from mota.play.words import capitalised
from mota.problems import Problem
from mota.ui.kit.frame import Piece
from mota.ui.tower.messages import SILENCE


class Place(NamedTuple):
    """Where the cursor is. Each page remembers its own part."""

    is_on_the_map: bool = True
    level: int = 1
    cell: Cell = (1, 1)
    line: int = 0  # an index into the draft's lines
    number: int = 0  # among those on that line


class _Moment(NamedTuple):
    draft: Draft
    place: Place


class Document:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.place = Place()
        self.message: Piece = SILENCE
        self._earlier: list[_Moment] = []
        self._later: list[_Moment] = []
        self.after_a_change: Callable[[], None] = lambda: None
        self.go(self.place)
        self.go_to_the_error()

    @property
    def level(self) -> int:
        return self.place.level

    @property
    def cell(self) -> Cell:
        return self.place.cell

    @property
    def rows(self) -> Rows:
        """The map that the cursor is on. The draft must have one."""
        return self.draft.sheets[self.level - 1].rows

    @property
    def symbol(self) -> str:
        row, col = self.cell
        return self.rows[row][col]

    @property
    def error(self) -> Problem | None:
        return self.draft.tower if isinstance(self.draft.tower, Problem) else None

    def say(self, text: str, style: str = "plain") -> None:
        self.message = text, style

    def go(self, place: Place) -> None:
        """Puts the cursor there, or as near as the draft allows."""
        draft = self.draft
        line = next((index for index in draft.text_lines if index >= place.line), max(draft.text_lines, default=0))
        number = _within(place.number, len(draft.numbers_on(line)))
        level = 1 + _within(place.level - 1, len(draft.sheets))
        rows = draft.sheets[level - 1].rows if draft.sheets else ("",)
        cell = _within(place.cell[0], len(rows)), _within(place.cell[1], len(rows[0]))
        self.place = Place(place.is_on_the_map and bool(draft.sheets), level, cell, line, number)

    def go_to_cell(self, level: int, cell: Cell) -> None:
        self.go(self.place._replace(is_on_the_map=True, level=level, cell=cell))

    def go_to_line(self, index: int) -> None:
        self.go(self.place._replace(is_on_the_map=False, line=index, number=0))

    def go_to_the_error(self) -> None:
        if self.error and (place := self.draft.place_of(self.error)):
            self.go_to_cell(*place)
        elif self.error:
            self.go_to_line(self.error.line - 1)

    def change(self, draft: Draft, place: Place | None = None) -> None:
        """It raises a Problem, and changes nothing, if the draft is too large."""
        draft.check_size()
        if draft != self.draft:
            self._earlier.append(_Moment(Draft(self.draft.text), self.place))  # a copy, which has nothing cached
            self._later = []
            self.draft = draft
            self.after_a_change()
        self.go(place or self.place)

    def begin_with(self, draft: Draft) -> None:
        """In place of the first draft, so there is nothing to undo."""
        self.draft = draft
        self.go(Place())

    def change_and_show(self, draft: Draft) -> None:
        """For a change that may be anywhere. The cursor goes to the first floor that differs, if any does."""
        pairs = zip_longest(draft.sketch.maps, self.draft.sketch.maps)
        level = next((level for level, (new, old) in enumerate(pairs, 1) if new != old), self.level)
        self.change(draft, self.place._replace(level=level))

    def attempt(self, act: Callable[..., object], *arguments: object) -> None:
        """If it is refused, the message says why."""
        try:
            act(*arguments)
        except Problem as problem:
            text = problem.text(_)
            self.say(text if problem.source else capitalised(text), "bad")

    def undo(self) -> bool:
        return self._step(self._earlier, self._later)

    def redo(self) -> bool:
        return self._step(self._later, self._earlier)

    def _step(self, source: list[_Moment], other: list[_Moment]) -> bool:
        if not source:
            return False
        draft, place = source.pop()
        other.append(_Moment(self.draft, place))
        self.draft = draft
        self.after_a_change()
        self.go(place)
        return True


def _within(index: int, count: int) -> int:
    return max(0, min(index, count - 1))
