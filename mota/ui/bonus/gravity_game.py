"""The gravity puzzle on screen."""

from mota.bonus.gravity.changes import SLIDES, Change, Tool, after_changes, changed, fingerprint
from mota.bonus.gravity.puzzle import FIRST_TANGLED_ROUND, GravityPuzzle, make_puzzle
from mota.bonus.gravity.rules import Board
from mota.language import _
from mota.problems import N_
from mota.ui.bonus.film import GRAVITY_RULES, SCORING_RULES, look_to_play
from mota.ui.bonus.game import Game, Try
from mota.ui.bonus.gravity_view import GAP, Well, block
from mota.ui.kit.dialogs import Notice
from mota.ui.kit.frame import Box, Frame, Piece, length_of
from mota.ui.kit.scene import Action, Scene
from mota.ui.kit.text import width
from mota.ui.kit.widgets import KeyHelp

_OTHER_ROWS = 4  # the headings, the floor, and two of notes
_BETWEEN = 6  # columns from board to target
_FIRST_ROW = 2  # of the cursor

_TOOL_KEYS = {" ": Tool.FLIP, "backspace": Tool.REMOVE, "delete": Tool.REMOVE, "[": Tool.LEFT, "]": Tool.RIGHT}
_DEEDS = {Tool.FLIP: N_("flipped"), Tool.REMOVE: N_("removed"), Tool.LEFT: N_("to left"), Tool.RIGHT: N_("to right")}


class GravityGame(Game[GravityPuzzle, int]):
    make_puzzle = staticmethod(make_puzzle)
    _changes: list[Change]
    _cursor: tuple[int, int]

    def name(self) -> str:
        return _("Gravity")

    def prompts(self) -> list[Piece]:
        aim = _("Change the board so that it settles into the target.")
        if self.puzzle.hidden_rows:
            aim = _("Make the lowest {count} rows settle as in the target.").format(count=len(self.puzzle.target))
        goal = self.with_how_to_try(aim), "plain"
        if self.score.round < FIRST_TANGLED_ROUND:
            return [goal]
        return [goal, (_("One of the changes looks useless until you have made another."), "dim")]

    def help(self) -> Scene:
        tools = _(
            "You have a few changes to spend on the block under the cursor. Space flips its whole kind between falling "
            "and fixed. In later puzzles, Backspace removes a fixed block, and [ and ] slide any block into an empty "
            "cell."
        )
        tip = _(
            "The target does not tell which kinds fall, but a block in mid-air must be fixed. Later targets show only "
            "the lowest rows, and anything may lie above those."
        )
        return Notice(self.app, self.name(), _(GRAVITY_RULES), tools, tip, _(SCORING_RULES))

    def reset(self) -> None:
        self._changes = []
        self._cursor = _FIRST_ROW, self.puzzle.board.cells.shape[1] // 2

    def show_solution(self) -> None:
        self._changes = list(self.puzzle.solution)

    def steer(self, down: int, right: int) -> None:
        rows, columns = self.puzzle.board.cells.shape
        self._cursor = (self._cursor[0] + down) % rows, (self._cursor[1] + right) % columns

    def arranging_keys(self) -> KeyHelp:
        slides = [("[ ]", _("slide"))] if Tool.LEFT in self.puzzle.tools else []
        return [(_("Arrows"), _("move")), *self._keys_of(Tool.FLIP, Tool.REMOVE), *slides, ("U", _("undo"))]

    def tool_actions(self) -> list[Action]:
        return self.pressing([*self._keys_of(*Tool), ("U", _("undo"))])

    def _keys_of(self, *tools: Tool) -> KeyHelp:
        keys = {
            Tool.FLIP: (_("Space"), _("flip kind")),
            Tool.REMOVE: ("Backspace", _("remove")),
            Tool.LEFT: ("[", _("slide left")),
            Tool.RIGHT: ("]", _("slide right")),
        }
        return [keys[tool] for tool in tools if tool in self.puzzle.tools]

    def arrange(self, key: str) -> None:
        if key == "u":
            self._undo()
        elif (tool := _TOOL_KEYS.get(key)) in self.puzzle.tools:
            self._make(Change(tool, *self._cursor))

    def _undo(self) -> None:
        if self._changes:
            change = self._changes.pop()
            self._cursor = change.row, change.col

    def _make(self, change: Change) -> None:
        if self._takes_back(change):
            self._changes.pop()
            self.steer(0, SLIDES.get(change.tool, 0))
        elif self.is_complete:
            self.message = _("No changes left. U takes one back."), "accent"
        elif changed(self._board, change):
            self._changes.append(change)
            self.steer(0, SLIDES.get(change.tool, 0))
        elif not self._board.cells[self._cursor]:
            self.message = _("There is no block here."), "accent"
        elif change.tool is Tool.REMOVE:
            self.message = _("Only a fixed block can be removed."), "accent"
        else:
            self.message = _("A block slides only into an empty cell."), "accent"

    def _takes_back(self, change: Change) -> bool:
        """Whether it is the opposite of the last change, as a second flip is."""
        if not self._changes or not (after := changed(self._board, change)):
            return False
        before_the_last = after_changes(self.puzzle.board, self._changes[:-1])
        return fingerprint(after) == fingerprint(before_the_last)

    @property
    def arrangement(self) -> bytes:
        return fingerprint(self._board)

    @property
    def is_complete(self) -> bool:
        return len(self._changes) == len(self.puzzle.solution)

    def let_go(self) -> Try[int]:
        wrong = self.puzzle.wrong_columns(self._changes)
        told = _("The column marked ^ differs.") if len(wrong) == 1 else _("The {count} columns marked ^ differ.")
        remark = told.format(count=len(wrong)) if wrong else ""
        return Try(range(self._board.duration + 1), not wrong, remark)

    @property
    def _board(self) -> Board:
        return after_changes(self.puzzle.board, self._changes)

    def draw_puzzle(self, frame: Frame, room: Box) -> int:
        board = self._board
        rows, columns = self.puzzle.board.cells.shape
        look = look_to_play(self.app, rows, 2 * columns, room.height - _OTHER_ROWS, room.width - _BETWEEN - 2 * GAP)
        height: int = rows * look.size.height
        other_rows = min(_OTHER_ROWS + 1, room.height - height)  # with a gap above the notes, if it fits
        side = GAP + columns * look.size.width
        top = room.y + (room.height - height - other_rows) // 2
        yours = Well(top + 1, (frame.width - _BETWEEN) // 2 - side, look)
        target = yours._replace(x=yours.x + side + _BETWEEN)

        for well, heading in ((yours, _("Your board")), (target, _("Target"))):
            frame.put(top, well.x + (side - width(heading)) // 2, heading, "accent")
        marked = self.puzzle.wrong_columns(self._changes) if self.film and self.film.ended else []
        yours.draw(frame, board.after(self.film.frame if self.film else 0), board.falls, marked)
        target.draw_veil(frame, self.puzzle.hidden_rows, columns).draw(frame, self.puzzle.target, None, marked)
        frame.centre(yours.y + height // 2, "»»", "dim")
        if not self.film:
            yours.draw_cursor(frame, *self._cursor)
        notes = self._kinds(board), self._deeds()
        bottom = top + height + other_rows
        for y, pieces in enumerate(notes, bottom - len(notes)):
            frame.pieces(y, (frame.width - length_of(pieces)) // 2, pieces)
        return bottom

    def _kinds(self, board: Board) -> list[Piece]:
        pieces: list[Piece] = []
        for falls, label in ((True, _("Falling")), (False, _("Fixed"))):
            pieces.append((label, "dim"))
            blocks = [block(kind, falls) for kind in range(1, len(board.falls)) if board.falls[kind] == falls]
            for each in blocks or [("-", "dim")]:
                pieces += [(" ", "plain"), each]
            pieces.append(("    ", "plain"))
        count = _("Changes: {used} of {allowed}").format(used=len(self._changes), allowed=len(self.puzzle.solution))
        return [*pieces, (count, "bold")]

    def _deeds(self) -> list[Piece]:
        pieces: list[Piece] = []
        for index, (tool, row, col) in enumerate(self._changes):
            kind = int(after_changes(self.puzzle.board, self._changes[:index]).cells[row, col])
            pieces += [(" ", "plain"), block(kind, None), (f" {_(_DEEDS[tool])} ", "plain")]
        return pieces
