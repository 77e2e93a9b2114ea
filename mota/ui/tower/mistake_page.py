"""One mistake on its map: what it cost, why it was one, and the first steps of the better line."""

from mota.coach.mistakes import Mistake
from mota.coach.review import Review
from mota.engine.position import Position
from mota.engine.routes import cells_along, shortest
from mota.language import _
from mota.play.comparisons import what_differs
from mota.play.mistakes import costs_of, line_heading, step_text, steps_told, times_text, when_text, why_a_mistake
from mota.play.words import amounts, keys_counted
from mota.ui.board.layout import floor_size, tile_for_floor
from mota.ui.board.marks import PLAIN, Decor, Mark
from mota.ui.board.view import Decors, draw_floor
from mota.ui.kit.column import Column
from mota.ui.kit.frame import Box, Frame
from mota.ui.kit.scene import Host
from mota.ui.kit.text import packed
from mota.ui.tower.view import extent, floor_look

TOP = 2
NARROWEST_TEXT = 40
WIDEST_TEXT = 64
TALLEST_TEXT = 34
GAP = 2
NARROWEST_LIST = 30
FEWEST_ROWS_BELOW = 4  # for the list of mistakes to go under the map


def _decors(mistake: Mistake) -> Decors:
    """The better line's steps are numbered, and joined by dots. What was chosen is marked as wrong."""
    position = mistake.state.position
    decors: Decors = {mistake.better.cell: Decor(Mark.TARGET)} if mistake.better else {}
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
        told = _("shows why, floor by floor: {what}").format(what=what_differs(mistake.comparison))
        column.tagged(("C", "label"), told, "accent")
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
