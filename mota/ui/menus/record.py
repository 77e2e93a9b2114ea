"""The player's record."""

from functools import partial

from mota.figures import grade
from mota.generator.quests.heroes import HEROES
from mota.language import _
from mota.play import daily
from mota.play.collection import open_heroes
from mota.play.finishes import Standing
from mota.play.lessons import lessons, passed_lessons
from mota.play.record import bests, record, ungraded, with_late_grades
from mota.play.summaries import Summary, read_saves
from mota.play.trials import best_finishes
from mota.problems import Problem
from mota.ui.bonus.campaign import bests_of
from mota.ui.bonus.games import GAMES
from mota.ui.kit.column import draw_table, draw_table_to_choose_from
from mota.ui.kit.dialogs import Waiting
from mota.ui.kit.frame import Box, Frame
from mota.ui.kit.jobs import ignore
from mota.ui.kit.keys import downward
from mota.ui.kit.scene import Host, Scene, title_path
from mota.ui.kit.widgets import KeyHelp, ListView
from mota.ui.menus.collection import CollectionPage

WIDEST = 88
GAP = 3
ROWS_NEEDED = 22
BESTS_WIDTH = 52
FINISHES_WIDTH = 68
GRADING_TIME = 1.0  # seconds between two updates


def open_record(app: Host) -> Scene:
    return Waiting(app, _("Reading your runs"), _read, lambda found: Record(app, *found))


def _read() -> tuple[list[Summary | Problem], list[Standing]]:
    saves = read_saves()
    return saves, best_finishes([save for save in saves if isinstance(save, Summary)])


class Record(Scene):
    fills = True

    def __init__(self, app: Host, saves: list[Summary | Problem], won: list[Standing]) -> None:
        super().__init__(app, _("Your record"))
        readable = [save for save in saves if isinstance(save, Summary)]
        self._totals = [["", _("Unassisted"), _("Assisted")], *([_(label), *rest] for label, *rest in record(readable))]
        self._saves = readable
        self._unread = len(saves) - len(readable)
        self._others = [
            [_("Heroes unlocked"), f"{len(open_heroes(readable))} / {len(HEROES)}"],
            [_("Daily streak"), str(daily.streak(readable, daily.today()))],
            [_("Lessons passed"), f"{len(passed_lessons())} / {len(lessons())}"],
        ]
        self._finishes = [[_("Best finishes"), _("Your best"), _("Par"), _("Medal")]]
        self._finishes += [[each.title, *each.figures()] for each in won]
        self._has_finishes = bool(won)
        self._mini_games = [[_("Best"), _("Puzzle"), _("Score")]]
        for name, game in GAMES.items():
            best = bests_of(name)
            self._mini_games.append([_(game.label), str(best.puzzle or "-"), f"{best.score:,}"])
        self._show(readable)

    def _show(self, saves: list[Summary]) -> None:
        """Grades that are missing are worked out meanwhile, a few at a time."""
        self._bests = bests(saves)
        self._ungraded = len(ungraded(saves))
        if self._ungraded:
            self.work(partial(with_late_grades, saves, GRADING_TIME), self._show, ignore)

    def keys(self) -> KeyHelp:
        keys = [("Enter", _("heroes and themes"))]
        return [*keys, (_("Down"), _("best finishes"))] if self._has_finishes else keys

    def press(self, key: str) -> None:
        if key in ("enter", "tab"):
            self.app.go(CollectionPage(self.app, self._saves))
        elif downward(key) > 0 and self._has_finishes:
            self.app.go(Finishes(self.app, self._finishes))
        else:
            super().press(key)

    def draw(self, frame: Frame) -> None:
        top = max(2, (frame.height - ROWS_NEEDED) // 3)
        page = frame.box.centred(0, min(WIDEST, frame.width - 4))._replace(y=top)
        totals_room = page.width * 64 // 100
        totals, side = page.split(totals_room, page.width - totals_room - GAP, GAP)
        draw_table(frame, totals, self._totals)
        draw_table(frame, side, [["", ""], *self._others])
        draw_table(frame, side._replace(y=top + len(self._others) + 2), self._mini_games)
        y = top + max(len(self._totals), len(self._others) + len(self._mini_games) + 2) + 1
        if self._bests:
            self._draw_bests(frame, page._replace(y=y))
            y += len(self._bests) + 2
        if self._has_finishes and (rows := frame.height - 3 - y) > 1:
            draw_table(frame, page._replace(y=y, width=FINISHES_WIDTH), self._finishes[:rows])
        if self._unread:
            frame.centre(frame.height - 3, _("Saves that could not be read: {count}").format(count=self._unread), "bad")
        elif self._ungraded:
            frame.centre(frame.height - 3, _("Runs still to be graded: {count}").format(count=self._ungraded), "dim")

    def _draw_bests(self, frame: Frame, box: Box) -> None:
        headings = [_("Unassisted"), _("Begun"), _("Won"), _("Floor"), _("Moves"), _("Accuracy")]
        rows = [headings, *([_(mode.label), *mode.figures()] for mode in self._bests)]
        if all(save.is_quest for save in self._saves):
            rows = [[*others, accuracy] for *others, _moves, accuracy in rows]
        bests, trend = box.split(BESTS_WIDTH, box.width - BESTS_WIDTH - GAP, GAP)
        draw_table(frame, bests, rows)
        frame.put(trend.y, trend.x, _("Latest accuracies"), "accent")
        for y, mode in enumerate(self._bests, trend.y + 1):
            frame.put(y, trend.x, " ".join(map(grade, mode.accuracies[-(trend.width // len("100% ")) :])), "route")


class Finishes(Scene):
    """The best finish in every castle and trial that the player has won."""

    def __init__(self, app: Host, rows: list[list[str]]) -> None:
        super().__init__(app, title_path(_("Your record"), _("Best finishes")))
        self._rows = rows
        self._list = ListView()

    def keys(self) -> KeyHelp:
        return [(_("Up/Down"), _("scroll"))]

    def press(self, key: str) -> None:
        self._list.press(key, len(self._rows) - 1)
        super().press(key)

    def draw(self, frame: Frame) -> None:
        draw_table_to_choose_from(frame, Box(2, 6, frame.height - 6, frame.width - 12), self._rows, self._list)
        frame.centre(frame.height - 3, _("Only unassisted wins count. A par with + is the best known."), "dim")
