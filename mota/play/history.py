"""The choices of a run without luck, to go back and forth among. Nothing is hidden there, so that is no help.

What was undone is a note in the save until the next choice, so it can be redone after a break too.
"""

import re
from typing import NamedTuple

from mota.engine.routes import Choice
from mota.engine.rules import State, Status
from mota.engine.tiles import Outcome
from mota.formats.runs import PAR_ROUTE, value_of, with_value, without
from mota.language import _
from mota.play.grades import ACCURACY
from mota.play.medals import PAR
from mota.play.origins import as_copy
from mota.play.session import UNDONE, Change, Session
from mota.play.words import option_name, price_text
from mota.storage.saves import Save


class Stop(NamedTuple):
    """A moment that the player can go to: the start, or after a choice and all the picking up that followed it."""

    choice: Change | None
    state: State


def choices_made(session: Session) -> list[Change]:
    return [change for change in session.changes if change.milestone.follows_a_choice]


def choice_text(change: Change) -> str:
    """Its name, and what it cost."""
    choice = Choice(change.cell, by_bomb=change.milestone.outcome is Outcome.BOMBED)
    name = option_name(change.before, choice)
    if choice.by_bomb or change.milestone.outcome is Outcome.CLIMBED:
        return name
    return _("{name} ({price})").format(name=name, price=price_text(change.before.position, choice, _("free")))


def _all_moves(session: Session) -> str:
    """With those that were undone. Without any that ended the run, since a redo must not end it."""
    letters = session.run.letters
    if session.state.finished:
        return letters[:-1]
    found = re.fullmatch(rf"(\d{{1,6}}) ([{''.join(session.tower.moves)}]+)", value_of(session.notes, UNDONE) or "")
    return letters[: int(found[1])] + found[2] if found else letters


def stops(session: Session) -> list[Stop]:
    """One for each number of choices made, from none up. Those that were undone are among them."""
    if (letters := _all_moves(session)) != session.run.letters:
        session = Session(session.run._replace(letters=letters), solver=session.solver)
        if session.state.finished:  # only if the note was changed by hand
            return stops(session)
    choices = choices_made(session)
    return list(map(Stop, [None, *choices], [*(choice.before for choice in choices), session.state]))


def go_to(session: Session, moment: State) -> None:
    letters = _all_moves(session)
    moves = moment.moves
    notes = without(session.notes, UNDONE, ACCURACY)
    if undone := letters[moves:]:
        notes = with_value(notes, UNDONE, f"{moves} {undone}")
    session.jump_to(letters[:moves], notes)


def take_back(session: Session, count_kept: int) -> Change:
    """Goes back until only that many choices are made. Returns the one that came next."""
    choice = choices_made(session)[count_kept]
    go_to(session, choice.before)
    return choice


def undo(session: Session) -> Change | None:
    """Returns the choice that it took back."""
    return take_back(session, count - 1) if (count := len(choices_made(session))) else None


def redo(session: Session) -> Change | None:
    """Returns the choice that it made again."""
    if not (later := stops(session)[len(choices_made(session)) + 1 :]):
        return None
    go_to(session, later[0].state)
    return later[0].choice


def reopened(session: Session, stop: Stop) -> Session:
    """For a run that is over. A win stays as it is, and the player goes on in a copy."""
    if session.state.status is not Status.WON:
        go_to(session, stop.state)
        return session
    copy = Session(session.run, solver=session.solver)
    go_to(copy, stop.state)
    copy.trial_wins = session.trial_wins
    copy.notes = without(as_copy(copy.run).notes, PAR, PAR_ROUTE)  # the win may have raised par
    copy.save = None if session.is_throwaway else Save()
    return copy
