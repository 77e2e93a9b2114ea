"""Two lines of play side by side, floor by floor, with what each pays and gains."""

from mota.coach.mistakes import Comparison, Mistake
from mota.language import _
from mota.play.comparisons import HEADINGS, Side, line_titles, rows_of, summing_up
from mota.play.mistakes import when_text
from mota.ui.kit.column import Column, Table
from mota.ui.kit.dialogs import Notice
from mota.ui.kit.frame import Box, Frame
from mota.ui.kit.keys import downward
from mota.ui.kit.scene import Host, Scene
from mota.ui.kit.text import shortened, wrapped
from mota.ui.kit.widgets import KeyHelp

WIDEST_PAGE = 96
LEVEL_WIDTH = 7
GAP = 3
HEAD_ROWS = 3  # the lines' titles, the columns' headings and the health at the start


class ComparisonPage(Scene):
    fills = True
    key_rows = 1
    closing_keys = "c", "enter"

    def __init__(self, app: Host, mistake: Mistake, comparison: Comparison) -> None:
        super().__init__(app)
        self._mistake = mistake
        self._floors = rows_of(comparison)
        self._summary = summing_up(comparison, mistake)
        self._first = 0  # of the rows on show
        self._scrolls = False

    def title(self) -> str:
        return _("Two lines") + "  »  " + when_text(self._mistake)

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
        half = (wide - LEVEL_WIDTH - GAP) // 2
        halves = page._replace(x=page.x + LEVEL_WIDTH, width=wide - LEVEL_WIDTH).split(half, half, GAP)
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
