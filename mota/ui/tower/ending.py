"""How a run ended, its grade, and what to do next."""

from contextlib import suppress
from functools import partial

from mota.coach.autopilot import demo_ending
from mota.coach.judge import review
from mota.coach.review import Review
from mota.engine.rules import MOVE_LIMIT, State, Status
from mota.engine.walks import is_stuck
from mota.formats.runs import Notes, Run, with_value
from mota.generator.quests.recipes import Recipe
from mota.language import _
from mota.play.collection import likely_recipe
from mota.play.grades import Grade
from mota.play.medals import DEMO_FINISH, Medal
from mota.play.mistakes import verdict_on_the_choices, where_it_was_lost
from mota.play.origins import as_practice, origin_of
from mota.play.past_runs import looking_back_on
from mota.play.scorecard import medal_of, scorecard_of, share_text
from mota.play.session import Session, new_session, practice_session, random_seed, throwaway_session
from mota.play.summaries import Summary, readable_saves
from mota.play.words import help_label, tile_name
from mota.problems import Problem
from mota.progress import OutOfTime, for_at_most
from mota.storage.answers import score
from mota.ui.board.effects import Confetti
from mota.ui.board.layout import SMALLEST_IN_PIXELS, TILE_SIZES, TileSize, tile_for_floor
from mota.ui.board.view import draw_floor
from mota.ui.game import Game
from mota.ui.kit.column import Column
from mota.ui.kit.frame import Box, Frame, Piece
from mota.ui.kit.jobs import ignore, solver_turn
from mota.ui.kit.scene import Action, Scene, soonest
from mota.ui.kit.widgets import KeyHelp
from mota.ui.tower.results import (
    NAME_ROWS,
    Trophy,
    draw_against_the_demo,
    draw_climb,
    draw_last_words,
    draw_trophies,
    guardian_of,
    medal_trophy,
    next_medal_text,
    rewards_of,
    trophies_of,
    verdict_on,
)
from mota.ui.tower.run_scene import RunScene
from mota.ui.tower.view import extent, floor_look

WIDEST_PAGE = 116
TALLEST_PAGE = 36
NARROWEST_FACTS = 29
WIDEST_FACTS = 40
GAP = 3
FACTS_HEIGHT = 11
ROWS_BELOW = 11  # for the story and the lines to share, if the window has them
LOWEST_CLIMB = 5  # with its heading and its floors
MOST_KEYS = 5
PARTING_TIME = 0.5  # seconds that a player who leaves at once waits for the grade

_PORTRAITS = (TILE_SIZES[-1], 2), (SMALLEST_IN_PIXELS, 2), (TILE_SIZES[-1], 1), (SMALLEST_IN_PIXELS, 1)


class Ending(RunScene):
    """Of a tower of keys."""

    def __init__(self, app: Game, session: Session) -> None:
        super().__init__(app, session)
        self._run = session.run
        self._review: Review | None = None
        is_a_triumph = session.state.status is Status.WON or not session.state.finished
        self._confetti = Confetti(app.now) if is_a_triumph and app.settings.motion else None
        self._begin_work()

    def _begin_work(self) -> None:
        self.work(partial(review, self._run, self.session.solver, "either"), self._graded, ignore)

    def _graded(self, result: Review) -> None:
        self._review = result
        if self.session.state.finished:
            self.session.set_grade(Grade().plus(result.accuracies, result.last.highest_level))

    def keys(self) -> KeyHelp:
        return [("Enter", _("menu")), *self._letter_keys()][:MOST_KEYS]

    def actions(self) -> list[Action]:
        return self.pressing(self._letter_keys())

    def _letter_keys(self) -> KeyHelp:
        top_floor = [] if self.session.state.finished else [("P", _("play the top floor"))]
        return [*top_floor, ("V", _("review")), *self._ways_to_go_on(), ("E", _("replay"))]

    def _ways_to_go_on(self) -> KeyHelp:
        return []

    def press(self, key: str) -> None:
        if key.upper() not in dict(self._letter_keys()):
            super().press(key)
        elif key == "v":
            self.app.go(self.app.review(looking_back_on(self.session)))
        elif key == "e":
            self.app.go(self.app.replay(looking_back_on(self.session)))
        else:
            self.hand_to_player()

    def tick(self, now: float) -> float | None:
        return self._confetti.wait(now) if self._confetti else None

    def draw(self, frame: Frame) -> None:
        """A headline, then the picture beside the facts, and then the story and the lines to share."""
        wide, tall = min(WIDEST_PAGE, frame.width - 2), min(TALLEST_PAGE, frame.height - 3)
        page = Column(frame, Box(2, 0, frame.height - 3, frame.width).centred(tall, wide))
        (word, style), story = self._headline()
        help_taken = help_label(self.session.notes) or _("Unassisted")
        page.row([(f"  {word}  ", style), (f"  {story}", "bold")], (help_taken, "dim"))
        facts_width = max(NARROWEST_FACTS, min(WIDEST_FACTS, wide // 3))
        height = max(FACTS_HEIGHT, tall - 2 - ROWS_BELOW)
        picture, facts = Box(page.y + 1, page.x, height, wide).split(wide - facts_width - GAP, facts_width, GAP)
        stage = self._draw_picture(frame, picture)
        if self._confetti:
            self._confetti.draw(frame, stage, self.app.now)
        self._draw_facts(Column(frame, facts))
        page.y = picture.y + height
        if (told := self._story()) is not None:
            self._tell(page, told)

    def _tell(self, page: Column, story: list[Piece]) -> None:
        """An author's trial has nothing to share."""
        if not self.session.is_throwaway:
            draw_last_words(page, story, self._run, self.session.state, self._review)
            return
        page.section()
        for text, style in *story, (_("Q goes back to the editor."), "dim"):
            page.paragraph(text, style)

    def _draw_picture(self, frame: Frame, room: Box) -> Box:
        """Returns the part that has no words in it."""
        state = self.session.state
        room = room._replace(y=room.y - 1, height=room.height + 2)
        tile = tile_for_floor(extent(state.tower), room.height, room.width)
        return draw_floor(frame, room, floor_look(self.app, tile, state.tower, state.level), state.position, {}).box

    def _headline(self) -> tuple[Piece, str]:
        state = self.session.state
        if state.status is Status.WON:
            story = _("You cleared the top floor!")
            if guardian := guardian_of(self.session):
                story = _("You beat the {guardian}!") if guardian.is_beaten else _("You slipped past the {guardian}!")
                story = story.format(guardian=tile_name(guardian.monster))
            return (_("VICTORY"), "gold block"), story
        if state.status is Status.LOST:
            text = _("You gave up on floor {level} of {floors}.")
            if is_stuck(state.situation):
                text = _("You were stuck on floor {level} of {floors}.")
            return (_("DEFEAT"), "red block"), text.format(level=state.level, floors=state.tower.floors)
        if state.finished:
            return (_("OUT OF MOVES"), "red block"), _("All {limit:,} moves are spent.").format(limit=MOVE_LIMIT)
        return (_("THE TOP"), "gold block"), _("The demo has reached floor {level}.").format(level=state.level)

    def _draw_facts(self, column: Column) -> None:
        state = self.session.state
        if not self._review:
            column.fact(_("Accuracy"), "...", "dim")
            column.meter(self.job.share if self.job else 0, "gold meter")
        elif not self._review.is_judged:
            column.paragraph(verdict_on_the_choices(self._review), "dim")
        else:
            for number, (label, figure) in enumerate(scorecard_of(self._review).totals().items()):
                column.fact(label, figure, "bold" if number else "accent")
            if against_par := self._review.moves_against_par:
                column.fact(_("Moves against par"), "{:,} / {:,.0f}".format(*against_par), "bold")
        self._draw_result(column)
        if (earned := score(self._run, state)) is not None:
            column.fact(_("Score"), f"{earned} / 100")
        for file in [*self.session.answers.files.values(), self.session.save_problem]:
            if isinstance(file, Problem):
                column.paragraph(file.text(_), "bad")
            elif file:
                column.line(_("Wrote {file}").format(file=file.name), "good")

    def _draw_result(self, column: Column, health: int | None = None) -> None:
        state = self.session.state
        column.section()
        label = _("Floor") if state.level == state.highest_level else _("Highest floor")
        column.fact(label, f"{state.highest_level} / {state.tower.floors}")
        if health is not None:
            column.fact(_("Health"), f"{health:,}")
        column.fact(_("Moves"), f"{state.moves:,}")

    def _story(self) -> list[Piece] | None:
        """The most important first. None until the run has been judged."""
        return [] if self._review else None

    def close(self) -> None:
        super().close()
        if not self.session.is_throwaway:
            shared = partial(_shared, self._run, self.session, self._review, self.app.abilities.symbols)
            self.app.parting_words.append(shared)


class QuestEnding(Ending):
    def __init__(self, app: Game, session: Session) -> None:
        super().__init__(app, session)
        self._origin = origin_of(self._run)
        self._trophies: list[Trophy] = []
        self._medal: Medal | None = None
        self._award()
        self._demo: State | None = None  # the result is set beside the demo's on the same keys
        self._likely_quest: Recipe | None = None
        self._rewards: list[str] = []

    def _graded(self, result: Review) -> None:
        super()._graded(result)
        if result.is_judged:
            play_the_demo = partial(demo_ending, self._run.tower, self._run.seed, self.session.solver)
            self.work(play_the_demo, self._take_demo, lambda problem: self._read_saves())

    def _take_demo(self, ending: State) -> None:
        self._demo = ending
        if self.session.state.status is Status.WON:
            self._note(with_value(self.session.notes, DEMO_FINISH, ending.final_health))
        self._read_saves()

    def _note(self, notes: Notes) -> None:
        """They say what the medal is measured against."""
        self.session.set_notes(notes)
        self._run = self.session.run
        self._award()

    def _award(self) -> None:
        self._medal = medal_of(self.session.state, self.session.notes)
        hero, *others = trophies_of(self.session)
        self._trophies = [hero, medal_trophy(self._medal), *others] if self._medal else [hero, *others]

    def _read_saves(self) -> None:
        if self._origin.mode in ("quest", "daily"):
            self.work(readable_saves, self._take_saves, ignore)

    def _take_saves(self, saves: list[Summary]) -> None:
        self._likely_quest = likely_recipe(saves, self.app.builder.seed)
        self._rewards = rewards_of(name, saves) if (name := self.session.save_name) else []

    def _ways_to_go_on(self) -> KeyHelp:
        keys = [("R", _("same tower"))]
        if not self.session.is_throwaway:
            keys.append(("N", _("new tower")))
        if self.session.state.status is Status.LOST and self.session.can_undo:
            keys.append(("U", _("undo, as practice")))
        return keys

    def press(self, key: str) -> None:
        if key.upper() in dict(self._ways_to_go_on()):
            self.go_on_to(self._next_run(key))
        else:
            super().press(key)

    def _next_run(self, key: str) -> Scene:
        """An undo goes on in a copy, so that this result stands."""
        session = self.session
        if key == "n":
            return self.app.new_quest()
        if session.trial_wins is not None:
            undone = self._run._replace(letters=self._run.letters[: session.moves_before_undo])
            run = undone if key == "u" else Run(session.tower, random_seed(), notes=self._origin.notes())
            return self.app.play(throwaway_session(run, session.trial_wins, session.solver))
        if key == "u":
            return self.app.play(practice_session(self._run, session.moves_before_undo, session.solver))
        notes = self._origin.notes() if self._origin.source else ()
        notes = as_practice(notes) if self._origin.mode == "daily" else notes
        return self.app.play(new_session(session.tower, None, self.app.out, notes, session.solver))

    def tick(self, now: float) -> float | None:
        building = self.app.builder.foresee(self._likely_quest, now) if self._likely_quest else None
        return soonest(super().tick(now), building)

    def _draw_picture(self, frame: Frame, room: Box) -> Box:
        def fits(tile: TileSize, scale: int) -> bool:
            is_low_enough = tile.height * scale + NAME_ROWS + 1 + LOWEST_CLIMB <= room.height
            is_narrow_enough = (tile.width * scale + 2) * len(self._trophies) <= room.width
            return is_low_enough and is_narrow_enough and (scale == 1 or self.app.abilities.pixels)

        tile, scale = next((each for each in _PORTRAITS if fits(*each)), _PORTRAITS[-1])
        column = Column(frame, room)
        draw_trophies(column, self._trophies, floor_look(self.app, tile, self.session.tower, 1), scale)
        if self._review:
            column.section()
            draw_climb(column, scorecard_of(self._review), self.app.abilities)
        return room._replace(height=tile.height * scale)

    def _draw_result(self, column: Column, health: int | None = None) -> None:
        if self._demo:
            draw_against_the_demo(column, self.session.state, self._demo)
        else:
            super()._draw_result(column, self.session.state.position.hero.health)

    def _story(self) -> list[Piece] | None:
        if not self._review:
            return None
        state = self.session.state
        told: list[Piece] = [(reward, "good") for reward in self._rewards]
        if state.status is Status.LOST:
            told.append((where_it_was_lost(self._review), "bold"))
        if self._demo and self._medal and (goal := next_medal_text(state.final_health, self._demo.final_health)):
            percentage = 100 * state.final_health // self._demo.final_health
            share = _("You kept {share}% of the demo's health.").format(share=percentage)
            told.insert(0, (f"{share} {goal}", "plain"))
        elif self._demo:
            told.append((verdict_on(state, self._demo), "plain"))
        return told


def _shared(run: Run, session: Session, result: Review | None, in_emoji: bool) -> str:
    with solver_turn, suppress(OutOfTime), for_at_most(PARTING_TIME):
        result = result or review(run, session.solver, "either")
    return share_text(run, session.state, result, in_emoji)
