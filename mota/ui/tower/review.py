"""The review of a run. One page has each mistake on its map, and the other the floors and their odds."""

from collections.abc import Callable
from functools import partial

from mota.coach.mistakes import Mistake, explained_review
from mota.coach.review import Review
from mota.engine.rules import Status
from mota.figures import percent, points
from mota.language import _
from mota.play.mistakes import option_names, verdict_on_the_choices, worth_listing
from mota.play.past_runs import PastRun
from mota.play.scorecard import Scorecard
from mota.play.session import practice_session
from mota.play.words import option_name, run_title, terms_of
from mota.problems import N_, Problem
from mota.ui.game import Game
from mota.ui.kit.chart import draw_chart
from mota.ui.kit.column import Column, Table
from mota.ui.kit.dialogs import Notice, Waiting, trouble
from mota.ui.kit.frame import Box, Frame, Piece
from mota.ui.kit.keys import downward, rightward
from mota.ui.kit.scene import Action, FullScene, Scene, title_path
from mota.ui.kit.widgets import KeyHelp, ListView, moved_in_list, pointed_at, window_start
from mota.ui.tower.mistake_page import ComparisonPage, draw_mistake
from mota.ui.tower.run_scene import question_of_help

TABLE_TOP = 5
NARROWEST_TABLE = 50
AXIS_WIDTH = 5
ROOM_FOR_DETAILS = 50  # in the list of mistakes
_CHART_LEGEND = ("good meter", N_("rose")), ("bad meter", N_("fell")), ("meter", N_("flat"))


def open_review(app: Game, past_run: PastRun) -> Scene:
    work = partial(explained_review, past_run.run, past_run.solver, "either", not past_run.is_guarded)
    return Waiting(app, _("Reviewing the run"), work, lambda found: OddsReview(app, past_run, *found))


class ReviewScene(FullScene):
    """It has the page of mistakes. A subclass adds a page about the whole run."""

    app: Game

    def __init__(self, app: Game, past_run: PastRun, review: Review, mistakes: list[Mistake]) -> None:
        super().__init__(app, title_path(_("Review"), run_title(past_run.run)))
        self._past_run = past_run
        self._run = past_run.run
        self._review = review
        self._mistakes = worth_listing(review, mistakes)
        self._verdict = verdict_on_the_choices(review)
        self._mistake = 0
        self._on_mistakes = False

    def actions(self) -> list[Action]:
        return self.pressing([*self._comparing, ("R", _("try again from there")), ("Enter", _("replay from there"))])

    @property
    def _comparing(self) -> KeyHelp:
        return [("C", _("compare"))] if self._on_mistakes and self._mistakes[self._mistake].comparison else []

    def press(self, key: str) -> None:
        if key == "c" and self._on_mistakes and (comparison := self._mistakes[self._mistake].comparison):
            self.app.go(ComparisonPage(self.app, self._mistakes[self._mistake], comparison))
        else:
            super().press(key)

    def _act_on(self, mistake: Mistake, key: str) -> None:
        moves = mistake.state.moves
        if key == "enter":
            self.app.go(self.app.replay(self._past_run, moves, mistake.better.cell if mistake.better else None))
        elif key == "r":
            self._after_asking(
                _("Try again from there"),
                lambda: self.app.go(self.app.play(practice_session(self._run, moves, self._past_run.solver))),
                _("This run is not over, and another try would show you its keys."),
            )
        else:
            self.menu.open()

    def _after_asking(self, label: str, act: Callable[[], None], why: str) -> None:
        if self._past_run.is_guarded:
            self.app.go(asking_first(self.app, self._past_run, label, act, why))
        else:
            act()

    def draw(self, frame: Frame) -> None:
        if self._on_mistakes:
            room = draw_mistake(frame, self.app, self._mistakes[self._mistake], self._review)
            self._draw_list(room, has_a_cursor=True)
        else:
            self._draw_the_whole(frame)

    def _draw_the_whole(self, frame: Frame) -> None:
        raise NotImplementedError

    def _draw_list(self, column: Column, has_a_cursor: bool) -> None:
        mistakes = self._mistakes
        place = f"  {self._mistake + 1}/{len(mistakes)}" if has_a_cursor and mistakes else ""
        column.section(_("Worst mistakes") + place)
        if not mistakes and self._verdict:
            column.line(self._verdict, "good" if self._review.is_judged else "dim")
        first = window_start(self._mistake, len(mistakes), column.rows_left) if has_a_cursor else 0
        for index, mistake in enumerate(mistakes[first:], first):
            is_chosen = has_a_cursor and index == self._mistake
            label = pointed_at(self._mistake_text(mistake, column.width), is_chosen)
            column.row([(label, "bar" if is_chosen else "plain")], _loss(mistake, column.width))

    def _mistake_text(self, mistake: Mistake, room: int) -> str:
        """Beside its map a mistake tells when it was made, and on the other page what would have been better."""
        taken, better = option_names(mistake)
        text = _("Floor {level}: {taken}")
        if self._is_withheld(mistake):
            taken = option_name(mistake.state, mistake.taken)
        elif not self._on_mistakes:
            text = _("Floor {level}: {taken}, not {better}")
        elif self._run.tower.floors == 1:
            text = _("Move {move}: {taken}")
        elif room >= ROOM_FOR_DETAILS:
            text = _("Floor {level}, move {move}: {taken}")
        return text.format(level=mistake.state.level, move=mistake.state.moves + 1, taken=taken, better=better)

    def _is_withheld(self, mistake: Mistake) -> bool:
        return self._past_run.is_guarded and self._review.gives_away(mistake.state)


def asking_first(app: Game, past_run: PastRun, label: str, act: Callable[[], None], why: str) -> Scene:
    """For something that would help a run which is still in play."""

    def agree() -> None:
        try:
            past_run.take_help()
        except Problem as problem:
            app.go(trouble(app, problem))
        else:
            act()

    return question_of_help(app, past_run.run.tower, label, agree, why)


class OddsReview(ReviewScene):
    def __init__(self, app: Game, past_run: PastRun, review: Review, mistakes: list[Mistake]) -> None:
        super().__init__(app, past_run, review, mistakes)
        self._scorecard = Scorecard(review)
        self._table = self._scorecard.table()
        self._floor = 0
        self._attempt = 0
        self._on_mistakes = bool(self._mistakes) and not any(map(self._is_withheld, self._mistakes))
        if self._on_mistakes:
            self._select("home")

    def keys(self) -> KeyHelp:
        keys = [(_("Up/Down"), _("choose")), ("Enter", _("replay"))]
        if self._on_mistakes:
            return [*keys, ("R", _("try again")), ("Tab", _("floors")), *(self._comparing or [(_("Right"), _("menu"))])]
        keys += [("Tab", _("mistakes"))] if self._mistakes else []
        has_attempts = any(len(floor.stays) > 1 for floor in self._review.floors)
        return [*keys, (_("Left/Right"), _("attempt"))] if has_attempts else keys

    def help(self) -> Scene:
        return Notice(
            self.app,
            _("Review"),
            _(
                "Accuracy is how much of your starting chance you did not throw away by mistakes. Giving up or "
                "restarting throws away all that was left."
            ),
            _(
                "Luck is how much random keys changed the odds, in percentage points. Choice is the points lost by "
                "mistakes. Both are totals for the run, so they can exceed 100."
            ),
            _(
                "'Like losing 10 health' means that the mistake lowered your odds as much as that loss would have. "
                "The numbers on the map show the choices of best play, in order, with the same keys."
            ),
            _(
                "Once a quest is over, a choice is also judged by the health that it wasted: how much more the demo "
                "would have kept from there, with the same keys. If you were ahead of the demo at some point, the "
                "total is more than your gap to it at the end. It does not change your accuracy."
            ),
            _(
                "Par is how many moves the quickest way of playing needs on average. In a tower of keys, the choice "
                "that saves most moves is no mistake, even if it lowers the odds."
            ),
        )

    def press(self, key: str) -> None:
        if key in ("tab", "backtab") and self._mistakes:
            self._turn_page(key)
        elif self._mistakes and self._leaves_list(downward(key)):
            self._turn_page("home" if downward(key) > 0 else "end")
        elif self._on_mistakes and key in ("enter", "r", "right"):
            self._act_on(self._mistakes[self._mistake], key)
        elif key == "enter":
            start = self._review.floors[self._floor].stays[self._attempt].arrival.moves
            self.app.go(self.app.replay(self._past_run, start))
        elif way := rightward(key):
            self._on_mistakes = False
            attempts = len(self._review.floors[self._floor].stays)
            self._attempt = (self._attempt + way) % attempts
        else:
            self._select(key)
            super().press(key)

    def _turn_page(self, key: str) -> None:
        def turn() -> None:
            self._on_mistakes = not self._on_mistakes
            self._select(key)

        if any(map(self._is_withheld, self._mistakes)):
            why = _("Some of the better choices are on the floor that you are playing.")
            self._after_asking(_("Show them"), turn, why)
        else:
            turn()

    def _leaves_list(self, way: int) -> bool:
        index = self._mistake if self._on_mistakes else self._floor
        count = len(self._mistakes if self._on_mistakes else self._review.floors)
        return not 0 <= index + way < count

    def _select(self, key: str) -> None:
        if self._on_mistakes:
            self._mistake = moved_in_list(self._mistake, len(self._mistakes), key)
            state = self._mistakes[self._mistake].state
            self._floor = state.level - 1
            self._attempt = state.attempt - 1
        elif (floor := moved_in_list(self._floor, len(self._review.floors), key)) != self._floor:
            self._floor = floor
            self._attempt = 0

    def _draw_the_whole(self, frame: Frame) -> None:
        review = self._review
        is_won = review.last.status is Status.WON
        summary = _("Won after {moves:,} moves") if is_won else _("Floor {level} after {moves:,} moves")
        frame.put(3, 2, summary.format(level=review.last.highest_level, moves=review.last.moves), "dim")
        if review.is_judged:
            frame.put(2, 2, self._scorecard.headline(), "accent")
            frame.right(3, frame.width - 2, _("Luck and choice change the odds. See ?"), "dim")
        list_rows = max(1, min(len(self._mistakes), (frame.height - 8) // 4))
        rows = frame.height - TABLE_TOP - list_rows - 5
        table_width = max(NARROWEST_TABLE, frame.width * 45 // 100)
        self._draw_floors(frame, Box(TABLE_TOP, 1, rows, table_width))
        self._draw_chart(frame, Box(TABLE_TOP, table_width + 3, rows, frame.width - table_width - 5))
        self._draw_list(Column(frame, Box(TABLE_TOP + rows + 1, 2, list_rows + 1, frame.width - 4)), has_a_cursor=False)

    def _draw_floors(self, frame: Frame, box: Box) -> None:
        headings, *rows = self._table
        table = Table(box.x + 2, box.width - 2, self._table)
        table.draw_row(frame, box.y, headings, "dim")
        below = box._replace(y=box.y + 1, height=box.height - 1)
        for index, y in ListView(self._floor).draw_cursor(frame, below, len(rows)):
            table.draw_row(frame, y, rows[index], "bar" if index == self._floor else "plain")

    def _draw_chart(self, frame: Frame, box: Box) -> None:
        floor = self._review.floors[self._floor]
        curve = floor.stays[self._attempt].curve
        text = _(terms_of(self._run.tower).chart)
        heading = text.format(level=floor.level, number=self._attempt + 1, count=len(floor.stays))
        frame.put(box.y, box.x, heading, "dim")
        if not curve:
            frame.put(box.y + 1, box.x, _("too big to solve"), "dim")
            return
        chart = Box(box.y + 1, box.x + AXIS_WIDTH, box.height - 3, box.width - AXIS_WIDTH)
        for y, share in ((0, 1), (chart.height // 2, 0.5), (chart.height - 1, 0)):
            if len(mark := percent(share).replace(".0%", "%")) < AXIS_WIDTH:
                frame.right(chart.y + y, chart.x - 1, mark, "dim")
        draw_chart(frame, chart, curve, self.app.abilities)
        below = chart.y + chart.height
        frame.put(below, chart.x, percent(curve[0]))
        frame.right(below, chart.x + chart.width, percent(curve[-1]))
        x = box.x
        for style, word in _CHART_LEGEND:
            x = frame.pieces(below + 1, x, [("░", style), (f" {_(word)}  ", "dim")])


def _loss(mistake: Mistake, room: int) -> Piece:
    """Where the loss is not proved, it is the finishes of two known routes: one from before it, and one from after."""
    is_wide = room >= ROOM_FOR_DETAILS
    repeats = f"x{mistake.times:,}  " if mistake.times > 1 else ""
    if not mistake.is_proved:
        text = _("best known {before:,} » {after}") if is_wide else "{before:,} » {after}"
        after = mistake.best_health - mistake.health_lost
        return text.format(before=mistake.best_health, after=f"{after:,}" if after else "?"), "accent"
    if mistake.is_about_health:
        text = _("{amount:,} health") if is_wide else _("{amount:,} hp")
        return repeats + text.format(amount=-mistake.health_lost), "bad"
    if mistake.best_health and not mistake.health_lost:
        return _("lost the game") if is_wide else _("lost"), "bad"
    loss = points(-mistake.total_loss)
    return repeats + (_("tiny") if loss == points(0) else loss), "bad"
