"""A run in progress: its moves, undo, its save, its answers and its solver."""

import os
from pathlib import Path
from typing import NamedTuple

from mota.coach.advice import CHANGES, CHOSEN, Milestone, Trail
from mota.coach.solver import Solver
from mota.coach.solvers import solver_for
from mota.engine.position import Cell
from mota.engine.routes import ahead
from mota.engine.rules import Event, State, Status, start, step
from mota.engine.tiles import Outcome
from mota.engine.tower import Tower
from mota.formats.runs import Notes, Run, assisted_from, par_route_in, value_of, with_help, with_value, without
from mota.play.grades import ACCURACY, Grade
from mota.play.kept_odds import keeping_solver
from mota.play.origins import as_copy, as_practice, is_practice
from mota.problems import Problem
from mota.storage.answers import AnswerSheet
from mota.storage.saves import Save, open_to_continue

UNDONE = "undone"  # the note that keeps what can be redone. A new choice ends that


def random_seed() -> int:
    """Eight digits, like the contest's seeds: few enough to pass on to a friend."""
    return 10**7 + int.from_bytes(os.urandom(8), "big") % (9 * 10**7)


def seed_or_random(seed: int | None) -> int:
    return random_seed() if seed is None else seed


class Change(NamedTuple):
    """A move that did more than walk."""

    before: State  # if the move threw a bomb, this is from before it was lit
    cell: Cell  # that the move was aimed at
    milestone: Milestone


class Session:
    def __init__(
        self, run: Run, out: Path | None = None, save: Save | None = None, solver: Solver | None = None
    ) -> None:
        """Continue `run`. Without `out` no answer is written, and without `save` no save."""
        self.tower = run.tower
        self.save = save
        self.solver = solver or (keeping_solver if save else solver_for)(run.tower)
        self.answers = AnswerSheet(run.tower, out)
        self.state = start(run.tower, run.seed)
        self.notes = run.notes
        self.changes: list[Change] = []  # as far back as undo goes
        # Only for an author's tries of their own tower, which are never saved. They all share this list.
        self.trial_wins: list[Run] | None = None
        self._unlit = self.state
        self._letters: list[str] = []
        self._earliest = self.state  # that undo can go back to
        self._trail: Trail = ()  # made when it is asked for, so that a bot's long run need not pay for it
        self.solver.learn(par_route_in(run.notes))
        for letter in run.letters:
            if self._advance(letter).outcome is Outcome.REFUSED:
                break
        self._opened_with = self.run.letters
        self.answers.write_missing(self._run_up_to, may_exist=True)

    @property
    def run(self) -> Run:
        return self._run_up_to(self.state.moves)

    @property
    def is_throwaway(self) -> bool:
        return self.trial_wins is not None

    @property
    def trail(self) -> Trail:
        if not self._trail:
            milestones = [Milestone(self._earliest.situation), *(change.milestone for change in self.changes)]
            first = max(at for at, each in enumerate(milestones) if each.outcome in (None, Outcome.RESTARTED))
            self._trail = Milestone(milestones[first].situation), *milestones[first + 1 :]
        return self._trail

    @property
    def assisted(self) -> bool:
        return assisted_from(self.notes) is not None

    @property
    def counts_as_own(self) -> bool:
        """Whether the record counts the run as played without assistance."""
        return self.save is not None and not (self.assisted or is_practice(self.notes))

    @property
    def save_name(self) -> str:
        """Empty until it has been saved."""
        return self.save.path.name if self.save and self.save.path else ""

    @property
    def save_problem(self) -> Problem | None:
        return self.save.problem if self.save else None

    @property
    def first_level_in_play(self) -> int:
        """Help counts from here. In a castle every floor is still in play."""
        return self.tower.joined_levels(self.state.level)[0]

    @property
    def can_undo(self) -> bool:
        return self.state.status is not Status.WON and self.moves_before_undo < self.state.moves

    @property
    def can_redo(self) -> bool:
        return value_of(self.notes, UNDONE) is not None

    @property
    def moves_before_undo(self) -> int:
        return (self.changes[-1].before if self.changes else self._earliest).moves

    def move(self, letter: str) -> Event:
        event = self._advance(letter)
        if event.outcome is Outcome.REFUSED:
            return event
        if self.save and not self.save.append(letter, self.state.moves):
            self.save.write(self.run)
        if event.outcome is Outcome.WON and self.trial_wins is not None:
            self.trial_wins.append(self.run)
        if event.outcome in CHOSEN and self.changes and self.changes[-1].milestone.follows_a_choice:
            self.set_notes(without(self.notes, UNDONE))
        self.answers.write_missing(self._run_up_to)
        return event

    def undo(self) -> bool:
        """Go back to just before the last move that did more than walk, or else as far as undo goes."""
        if not self.can_undo:
            return False
        self._rewind(self.moves_before_undo)
        self.notes = with_help(self.notes, "undo", self.first_level_in_play)
        self._rewrite_save()
        return True

    def jump_to(self, letters: str, notes: Notes) -> None:
        """Makes those the run's moves, and those its notes. It is for a tower that is one attempt, and is no help."""
        pairs = zip(self._letters, letters, strict=False)
        self._rewind(next((at for at, (old, new) in enumerate(pairs) if old != new), len(letters)))
        for letter in letters[self.state.moves :]:
            self._advance(letter)
        self.notes = notes
        self._rewrite_save()

    def _rewind(self, moves: int) -> None:
        """To the latest state that was kept, among those after at most that many moves."""
        while self.state.moves > moves:
            self.state = self.changes.pop().before if self.changes else self._earliest
        del self._letters[self.state.moves :]
        self._unlit = self.state
        self._trail = ()

    def mark_assisted(self, kind: str) -> None:
        """The run counts as assisted from this floor on."""
        self.set_notes(with_help(self.notes, kind, self.first_level_in_play))

    def set_grade(self, grade: Grade) -> None:
        self.set_notes(with_value(self.notes, ACCURACY, grade))

    def set_notes(self, notes: Notes) -> None:
        if notes != self.notes:
            self.notes = notes
            self._rewrite_save()

    def keep(self, out: Path) -> None:
        """Save the run and write its answers from the next move on, if that is not done already."""
        if not self.is_throwaway:
            self.answers.folder = self.answers.folder or out
            self.save = self.save or Save()

    def catch_up(self) -> None:
        """Write whatever is still missing from the disk."""
        if self.save_problem:
            self._rewrite_save()
        self.answers.write_missing(self._run_up_to)

    def stop_saving(self) -> None:
        if self.save:
            self.save.close()
        self.save = None

    def close(self) -> None:
        self.catch_up()
        if self.save:
            self.save.close()

    def _run_up_to(self, moves: int) -> Run:
        return Run(self.tower, self.state.seed, "".join(self._letters[:moves]), self.notes)

    def _rewrite_save(self) -> None:
        """A run that has only been looked at gets no save."""
        if self.save and (self.save.path or self.run.letters != self._opened_with):
            self.save.write(self.run)

    def _advance(self, letter: str) -> Event:
        before = self.state
        # Undo goes back to before the lighting, so that the next step cannot spend a bomb by accident.
        self._unlit = self._unlit if before.position.bomb_is_lit else before
        self.state, event = step(before, letter)
        if event.outcome is not Outcome.REFUSED:
            self._letters.append(letter)
        if event.outcome in CHANGES:
            milestone = Milestone(self.state.situation, event.outcome)
            self.changes.append(Change(self._unlit, ahead(before.position.player, letter), milestone))
            self._trail = ()
        # Undo stays within the attempt. In a quest, which can be lost by climbing, it so goes down the stairs too.
        if event.outcome is Outcome.CLIMBED and self.tower.ends_attempt(before.level):
            self._earliest = self.state
            self.changes = []
            self.answers.note_arrival(self.state)
        return event


def new_session(tower: Tower, seed: int | None, out: Path, notes: Notes = (), solver: Solver | None = None) -> Session:
    """A player's new run, which is saved."""
    return Session(Run(tower, seed_or_random(seed), notes=notes), out, Save(), solver)


def throwaway_session(run: Run, wins: list[Run], solver: Solver | None = None) -> Session:
    session = Session(run, solver=solver)
    session.trial_wins = wins
    return session


def continued_session(path: Path, out: Path) -> Session:
    """A save continues in its own file, and any other run in a new save."""
    run, save = open_to_continue(path)
    return Session(run if save.path else as_copy(run), out, save)


def practice_session(run: Run, moves: int, solver: Solver) -> Session:
    """Goes on from the middle of a run, in a new save, and leaves that run as it is."""
    notes = as_practice(with_help(without(run.notes, ACCURACY, UNDONE), "undo", level=1))
    return Session(as_copy(run._replace(letters=run.letters[:moves], notes=notes)), None, Save(), solver)
