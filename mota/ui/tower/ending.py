"""How a run ended, its grade, and what to do next."""

from contextlib import suppress
from functools import partial

from mota import __version__
from mota.coach.findings import Review
from mota.coach.review import review
from mota.engine.rules import MOVE_LIMIT, State, Status
from mota.figures import grade, points
from mota.formats.runs import Run
from mota.generator.quests.recipes import Recipe, hero_of, theme_of
from mota.generator.quests.themes import THEMES
from mota.language import _
from mota.play.collection import likely_recipe
from mota.play.grades import Grade
from mota.play.hindsight import looking_back_on
from mota.play.origins import as_practice, command_for, origin_of
from mota.play.session import Session, new_session, practice_session
from mota.play.summaries import Summary, readable_saves
from mota.play.words import run_title
from mota.problems import Problem, printable
from mota.progress import OutOfTime, for_at_most
from mota.storage.answers import score
from mota.ui.board.emblem import conquered, emblem_for
from mota.ui.board.layout import TileSize, largest_tile
from mota.ui.board.looks import look_for
from mota.ui.board.view import draw_board
from mota.ui.game import Game
from mota.ui.kit.actions import Action
from mota.ui.kit.column import Column
from mota.ui.kit.frame import Box, Frame, Piece
from mota.ui.kit.jobs import ignore, solver_turn
from mota.ui.kit.scene import Scene, soonest
from mota.ui.kit.text import width, wrapped
from mota.ui.kit.widgets import KeyHelp
from mota.ui.tower.confetti import Confetti
from mota.ui.tower.panels import help_label
from mota.ui.tower.reasons import where_it_was_lost
from mota.ui.tower.rewards import rewards_of
from mota.ui.tower.run_scene import RunScene
from mota.ui.tower.view import extent, floor_look

FACTS_WIDTH = 38
WIDEST_FACTS = 44
FACTS_HEIGHT = 13
MOST_LAST_FACTS = 6  # they get a gap above them only if that leaves room for all
STORY_HEIGHT = 14  # in a column as narrow as the facts
WIDEST_SHARE_LINE = 78
PARTING_TIME = 0.5  # seconds that a player who leaves at once waits for the grade
ROWS_BELOW = 9  # for the story, the lines to share and the keys


class Ending(RunScene):
    fills = True
    key_rows = 1

    def __init__(self, app: Game, session: Session) -> None:
        super().__init__(app, session)
        self._run = session.run
        self._review: Review | None = None
        self._likely_quest: Recipe | None = None
        self._rewards: list[str] = []
        self._is_a_triumph = session.state.status is Status.WON or not session.state.finished
        self._confetti = Confetti(app.now) if self._is_a_triumph and app.settings.motion else None
        self.work(partial(review, self._run, session.solver, "either"), self._graded, ignore)

    def _graded(self, result: Review) -> None:
        self._review = result
        if self.session.state.finished:
            self.session.set_grade(Grade().plus(result.stakes, result.last.level))
        if origin_of(self._run).mode in ("quest", "daily"):
            self.work(readable_saves, self._take_saves, ignore)

    def _take_saves(self, saves: list[Summary]) -> None:
        self._likely_quest = likely_recipe(saves, self.app.workshop.seed)
        path = self.session.save.path if self.session.save else None
        self._rewards = rewards_of(path.name, saves) if path else []

    def keys(self) -> KeyHelp:
        return [("Enter", _("menu")), *self._letter_keys()]

    def actions(self) -> list[Action]:
        return self.pressing(self._letter_keys())

    def _letter_keys(self) -> KeyHelp:
        keys = [("V", _("review"))]
        if not self.session.state.finished:
            keys.insert(0, ("P", _("play the top floor")))
        if self.session.tower.is_quest:
            keys += [("R", _("same tower, new keys")), ("N", _("new tower"))]
        if self.session.state.status is Status.LOST and self.session.can_undo:
            keys.append(("U", _("undo, as practice")))
        return [*keys, ("E", _("replay"))]

    def press(self, key: str) -> None:
        session = self.session
        if key.upper() not in dict(self._letter_keys()):
            super().press(key)
        elif key in "ve":
            self.app.go((self.app.review if key == "v" else self.app.replay)(looking_back_on(session)))
        elif key == "p":
            session.keep(self.app.out)
            self.app.switch(self.app.play(session))
        else:
            self.go_on_to(self._next_run(key))

    def _next_run(self, key: str) -> Scene:
        """An undo goes on in a copy, so that this result stands."""
        session = self.session
        origin = origin_of(self._run)
        if key == "n":
            return self.app.new_quest()
        if key == "u":
            return self.app.play(practice_session(self._run, session.moves_before_undo, session.solver))
        notes = origin.notes() if origin.source else ()
        notes = as_practice(notes) if origin.mode == "daily" else notes
        return self.app.play(new_session(session.tower, None, self.app.out, notes, session.solver))

    def tick(self, now: float) -> float | None:
        return soonest(
            self._confetti.wait(now) if self._confetti else None,
            self.app.workshop.foresee(self._likely_quest, now) if self._likely_quest else None,
        )

    def draw(self, frame: Frame) -> None:
        """The story goes under the facts if that lets the picture be larger, and otherwise across the bottom."""
        room = frame.width - FACTS_WIDTH - 6
        full_height = frame.height - 4
        height = frame.height - ROWS_BELOW - 2
        is_beside = full_height >= FACTS_HEIGHT + STORY_HEIGHT and self._tile(full_height, room) > self._tile(
            height, room
        )
        if is_beside:
            height = full_height
        picture = self._draw_picture(frame, height, room)
        if self._confetti:
            self._confetti.draw(frame, picture, self.app.now)
        top = 2 + max(0, height - FACTS_HEIGHT - (STORY_HEIGHT if is_beside else 0)) // 2
        x = picture.x + picture.width + 4
        side = Column(frame, Box(top, x, height + 2 - top, min(WIDEST_FACTS, frame.width - x - 1)))
        self._draw_facts(side)
        margin = max(1, min(picture.x, (frame.width - WIDEST_SHARE_LINE) // 2))
        below = Column(frame, Box(height + 3, margin, ROWS_BELOW - 2, frame.width - 2 * margin))
        self._draw_story(side if is_beside else below)

    def _tile(self, height: int, room: int) -> TileSize:
        if self._is_a_triumph:
            return emblem_for(self.app, height, room)[1].size
        return largest_tile(*extent(self.session.tower), height, room)

    def _draw_picture(self, frame: Frame, height: int, room: int) -> Box:
        """The tower that was won, or the floor where the run ended."""
        state = self.session.state
        if self._is_a_triumph:
            rows, look = emblem_for(self.app, height, room)
            look = look_for(self.app, look.size, theme=theme_of(state.tower), hero=hero_of(state.tower))
            position = conquered(rows)
        else:
            look = floor_look(self.app, self._tile(height, room), state.tower, state.level)
            position = state.position
        wide = min(len(position.rows[0]) * look.size.width, room)
        board = Box(2, (frame.width - wide - FACTS_WIDTH - 4) // 2, height, wide)
        return draw_board(frame, board, look, position, {}).box

    def _headline(self) -> tuple[Piece, str]:
        state = self.session.state
        if state.status is Status.WON:
            story = _("You cleared the top floor!")
            if theme := THEMES.get(theme_of(state.tower)):
                story = _("You got past the {guardian}!").format(guardian=_(theme.guardian.name))
            return (_("VICTORY"), "gold block"), story
        if state.status is Status.LOST:
            text = _("You reached level {level} of {floors}.")
            return (_("DEFEAT"), "red block"), text.format(level=state.level, floors=state.tower.floors)
        if state.finished:
            return (_("OUT OF MOVES"), "red block"), _("All {limit:,} moves are spent.").format(limit=MOVE_LIMIT)
        return (_("THE TOP"), "gold block"), _("The demo has reached level {level}.").format(level=state.level)

    def _draw_facts(self, column: Column) -> None:
        state = self.session.state
        heading, story = self._headline()
        word, style = heading
        column.line(f"  {word}".ljust(column.width - width(word) + len(word)), style)
        column.line(story)
        column.section()
        if self._review and not self._review.is_judged:
            column.paragraph(_(self._review.verdict), "dim")
        elif self._review:
            column.fact(_("Accuracy"), grade(self._review.accuracy), "accent")
            column.fact(_("Choice"), points(self._review.choice), "bold")
            column.fact(_("Luck"), points(self._review.luck), "bold")
        else:
            column.fact(_("Accuracy"), "...", "dim")
            column.meter(self.job.share if self.job else 0, "gold meter")
        if self._review and (against_par := self._review.moves_against_par):
            column.fact(_("Moves against par"), "{:,} / {:,.0f}".format(*against_par), "bold")
        column.section(rows=MOST_LAST_FACTS)
        column.fact(_("Level"), f"{state.level} / {state.tower.floors}")
        if state.tower.is_quest:
            column.fact(_("Health"), str(state.position.hero.health))
        column.fact(_("Moves"), f"{state.moves:,}")
        if (earned := score(self._run, state)) is not None:
            column.fact(_("Score"), f"{earned} / 100")
        column.line(help_label(self.session.notes) or _("Without help"), "dim")
        for file in [*self.session.answers.files.values(), self.session.save_problem]:
            if isinstance(file, Problem):
                column.paragraph(file.text(_), "bad")
            elif file:
                column.line(_("Wrote {file}").format(file=file.name), "good")

    def _draw_story(self, column: Column) -> None:
        if not self._review:
            return
        lines = [
            row
            for line in share_lines(self._run, self.session.state, self._review)
            for row in wrapped(line, column.width)
        ]
        if self.session.state.status is Status.LOST and (story := where_it_was_lost(self._review)):
            column.section()
            column.paragraph(story, "bold")
        if self._rewards:
            column.section()
        for reward in self._rewards:
            column.paragraph(reward, "good")
        column.section(rows=1 + len(lines))
        if column.rows_left > len(lines):
            column.line(_("To share; also printed when you quit"), "dim")
        for line in lines:
            column.line(line, "route")

    def close(self) -> None:
        super().close()
        self.app.parting_words.append(partial(_shared, self._run, self.session, self._review))


def _shared(run: Run, session: Session, result: Review | None) -> str:
    with solver_turn, suppress(OutOfTime):
        result = result or review(run, session.solver, "either", for_at_most(PARTING_TIME))
    return "\n".join(share_lines(run, session.state, result))


def share_lines(run: Run, state: State, result: Review | None) -> list[str]:
    """They give away no key, no door and no place."""
    reached = _("Won") if state.status is Status.WON else _("Level {level} of {floors}")
    facts = [reached.format(level=state.level, floors=state.tower.floors)]
    if result and result.is_judged:
        facts.append(_("accuracy {grade}").format(grade=grade(result.accuracy)))
        facts.append(_("choice {points}").format(points=points(result.choice)))
        facts.append(_("luck {points}").format(points=points(result.luck)))
    else:
        facts.append(_("not judged"))
    if result and (against_par := result.moves_against_par):
        facts.append(_("{moves:,} moves, par {par:,.0f}").format(moves=against_par[0], par=against_par[1]))
    title = [f"mota {__version__}", printable(run_title(run)), help_label(run.notes)]
    return [" | ".join(filter(None, title)), " | ".join(facts), command_for(run)]
