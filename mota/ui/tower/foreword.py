"""What the author of a tower has to say, on a card over the first screen."""

from mota.engine.tower import Tower
from mota.language import _
from mota.problems import printable
from mota.ui.kit.frame import Frame
from mota.ui.kit.text import wrapped
from mota.ui.kit.widgets import draw_card

WIDTHS = 60, 76  # the second is for a long text
MARGIN = 3
OTHER_ROWS = 6  # the rim, the gaps and the last line


def has_a_foreword(tower: Tower) -> bool:
    return bool(tower.author or tower.description)


def draw_foreword(frame: Frame, tower: Tower, title: str) -> None:
    room = frame.height - 2 - OTHER_ROWS
    wide = next((each for each in WIDTHS if len(_lines(tower, each)) <= room // 2), WIDTHS[-1])
    lines = _lines(tower, wide)[:room]
    height = len(lines) + OTHER_ROWS - 1
    box = draw_card(frame, height, wide, title)
    for y, (line, style) in enumerate([*lines, ("", "plain"), (_("Enter begins."), "accent")], box.y + 2):
        frame.put(y, box.x + MARGIN, line, style)


def _lines(tower: Tower, wide: int) -> list[tuple[str, str]]:
    author = _("By {author}").format(author=tower.author) if tower.author else ""
    texts = (author, "dim"), (tower.description and _(tower.description), "plain")
    return [(line, style) for text, style in texts if text for line in wrapped(printable(text), wide - 2 * MARGIN)]
