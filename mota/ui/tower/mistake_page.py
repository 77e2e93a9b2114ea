"""One mistake: on its map, with its cost, its reason and the better line, and then beside that line floor by floor."""

from mota.coach.mistakes import Comparison, Mistake
from mota.coach.review import Review
from mota.engine.position import Position
from mota.engine.routes import cells_along, shortest
from mota.language import _
from mota.play.comparisons import HEADINGS, Side, line_titles, rows_of, summing_up
from mota.play.mistakes import costs_of, line_heading, step_text, steps_told, times_text, when_text, why_a_mistake
from mota.play.words import amounts, keys_counted
from mota.ui.board.layout import floor_size, tile_for_floor
from mota.ui.board.marks import PLAIN, Decor, Mark
from mota.ui.board.view import Decors, draw_floor
from mota.ui.kit.column import Column, Table
from mota.ui.kit.dialogs import Notice
from mota.ui.kit.frame import Box, Frame
from mota.ui.kit.keys import downward
from mota.ui.kit.scene import FullScene, Host, Scene, title_path
from mota.ui.kit.text import packed, shortened, wrapped
from mota.ui.kit.widgets import KeyHelp
from mota.ui.tower.view import extent, floor_look, target_at

TOP = 2
NARROWEST_TEXT = 40
WIDEST_TEXT = 64
TALLEST_TEXT = 34
GAP = 2
NARROWEST_LIST = 30
FEWEST_ROWS_BELOW = 4  # for the list of mistakes to go under the map

WIDEST_PAGE = 96
LEVEL_WIDTH = 7
GAP_BETWEEN_LINES = 3
HEAD_ROWS = 3  # the lines' titles, the columns' headings and the health at the start


def _decors(mistake: Mistake) -> Decors:
    """The better line's steps are numbered, and joined by dots. What was chosen is marked as wrong."""
    position = mistake.state.position
    decors = target_at(mistake.better.cell if mistake.better else None)
    here = position.player
    passable = position.walkable()
    for number, step in enumerate(steps_told(mistake), 1):
        if step.level != mistake.state.level:
            continue
        _cell, route = shortest(here, [step.choice.cell], passable) or (here, "")
        decors = dict.fromkeys(cells_along(here, route), Decor(Mark.ROUTE)) | decors
        here = step.choice.cell
        passable.add(here)
        decors[here] = Decor(Mark.STEP, str(number))
    for cell, _by_bomb in mistake.choices:
        decors[cell] = decors.get(cell, PLAIN)._replace(mark=Mark.WRONG)
    return decors


def draw_mistake(frame: Frame, app: Host, mistake: Mistake, review: Review) -> Column:
    """Returns the room that is left for the list of mistakes."""
    state = mistake.state
    height = frame.height - TOP - 1
    room = frame.width - NARROWEST_TEXT - GAP - 2
    tile = tile_for_floor(extent(state.tower), height, room)
    tall, wide = floor_size(extent(state.tower), tile)
    tall, wide = min(tall, height), min(wide, room)
    text_width = min(WIDEST_TEXT, frame.width - wide - GAP - 2)
    margin = max(0, height - max(tall, TALLEST_TEXT)) // 2
    board, text = Box(TOP + margin, 0, height - 2 * margin - 1, frame.width).split(wide, text_width, GAP)
    look = floor_look(app, tile, state.tower, state.level)
    focus = mistake.taken.cell if mistake.taken else None
    draw_floor(frame, board._replace(height=tall), look, state.position, _decors(mistake), focus)
    side = Column(frame, text)
    _draw_explanation(side, mistake, review)
    _draw_holdings(side, state.position)
    below = Column(frame, board._replace(y=board.y + tall + 1, height=board.height - tall - 1))
    has_more_rows = below.rows_left >= max(FEWEST_ROWS_BELOW, side.rows_left)
    is_wide_enough = wide >= NARROWEST_LIST or side.rows_left <= FEWEST_ROWS_BELOW
    return below if has_more_rows and is_wide_enough else side


def _draw_explanation(column: Column, mistake: Mistake, review: Review) -> None:
    column.line(when_text(mistake), "accent")
    for label, amount, detail in costs_of(mistake):
        column.row([(label, "dim"), (detail and f"  {detail}", "plain")], (amount, "bad"))
    column.section()
    column.tagged(("X", "alarm"), why_a_mistake(mistake, review), "bold")
    if mistake.comparison:
        column.tagged(("C", "label"), _("sets your line beside best play, floor by floor"), "accent")
    if times := times_text(mistake):
        column.line(times)
    if mistake.line and column.section(line_heading(mistake)):
        for number, step in enumerate(steps_told(mistake), 1):
            column.tagged((str(number), "cursor"), step_text(step, mistake.state.level))


def _draw_holdings(column: Column, position: Position) -> None:
    held = [*amounts(position.hero), *keys_counted(position.keys)] or [_("no key")]
    rows = packed([_("You had:"), *held], column.width)
    if column.section(rows=len(rows)):
        for row in rows:
            column.line(row, "dim")


class ComparisonPage(FullScene):
    """Two lines of play side by side, floor by floor, with what each pays and gains."""

    closing_keys = "c", "enter"

    def __init__(self, app: Host, mistake: Mistake, comparison: Comparison) -> None:
        super().__init__(app, title_path(_("Two lines"), when_text(mistake)))
        self._mistake = mistake
        self._floors = rows_of(comparison)
        self._summary = summing_up(comparison, mistake)
        self._first = 0  # of the rows on show
        self._scrolls = False

    def keys(self) -> KeyHelp:
        return [(_("Up/Down"), _("scroll"))] if self._scrolls else []

    def help(self) -> Scene:
        return Notice(
            self.app,
            _("Two lines"),
            _(
                "Both lines begin just before your choice, and find the same keys as your run. On the right is best "
                "play. On the left, it takes over once you have what you went for, unless you did better yourself."
            ),
            _(
                "Fights and Doors are the health paid on a floor. Gains are potions and rest, less the price of a "
                "relic. Health is what is left on leaving the floor."
            ),
        )

    def press(self, key: str) -> None:
        self._first = max(0, self._first + downward(key))
        super().press(key)

    def draw(self, frame: Frame) -> None:
        wide = min(WIDEST_PAGE, frame.width - 4)
        summary = wrapped(self._summary, wide)
        rows: list[tuple[int | None, tuple[Side, Side]]] = []  # None marks a row of remarks
        for level, sides in self._floors.items():
            rows.append((level, sides))
            if any(side.remark for side in sides):
                rows.append((None, sides))
        other_rows = HEAD_ROWS + 1 + len(summary)
        room = min(len(rows), frame.height - 3 - other_rows)
        page = Box(2, 0, frame.height - 3, frame.width).centred(room + other_rows, wide)
        self._scrolls = room < len(rows)
        self._first = min(self._first, len(rows) - room)
        shown = rows[self._first : self._first + room]
        frame.put(page.y + 1, page.x, _("Floor"), "dim")
        frame.put(page.y + 2, page.x, _("Start"), "dim")
        for y, (number, _sides) in enumerate(shown, page.y + HEAD_ROWS):
            frame.put(y, page.x, str(number or ""), "accent")
        half = (wide - LEVEL_WIDTH - GAP_BETWEEN_LINES) // 2
        halves = page._replace(x=page.x + LEVEL_WIDTH, width=wide - LEVEL_WIDTH).split(half, half, GAP_BETWEEN_LINES)
        for which, box in enumerate(halves):
            self._draw_line(frame, box, which, [(level, sides[which]) for level, sides in shown])
        foot = Column(frame, page._replace(y=page.y + page.height - len(summary), height=len(summary)))
        foot.paragraph(self._summary, "bold")

    def _draw_line(self, frame: Frame, box: Box, which: int, rows: list[tuple[int | None, Side]]) -> None:
        frame.put(box.y, box.x, " " * box.width, "bar")
        frame.put(box.y, box.x + 1, shortened(line_titles()[which], box.width - 2), "bar")
        headings = ["", *map(_, HEADINGS)]
        start = [*[""] * len(HEADINGS), f"{self._mistake.state.position.hero.health:,}"]
        figures = [["", *side.figures] for sides in self._floors.values() for side in sides]
        table = Table(box.x, box.width - 1, [headings, start, *figures])
        table.draw_row(frame, box.y + 1, headings, "dim")
        table.draw_row(frame, box.y + 2, start, "bold")
        for y, (level, side) in enumerate(rows, box.y + HEAD_ROWS):
            if level:
                table.draw_row(frame, y, ["", *side.figures], "plain", {len(HEADINGS): "bold"})
            else:
                frame.put(y, box.x + 1, shortened(side.remark and f"» {side.remark}", box.width - 1), "route")
