"""Lines from a player or a bot."""

import sys

from mota.engine.rules import MOVE_LIMIT, State, Status, parse_seed
from mota.formats.bot_input import Lines, is_note, lines_of
from mota.play.session import Session
from mota.problems import Problem, complain

SEED_PROMPT = "Please enter your seed:"


def input_lines() -> Lines:
    """Output is flushed before each wait."""
    with open(0, "rb", closefd=False) as source:
        try:
            yield from lines_of(source, before_waiting=sys.stdout.flush)
        except Problem as problem:
            raise problem.within("standard input") from None


def ask_seed(lines: Lines) -> int | None:
    """None if the input ends first."""
    print(SEED_PROMPT)
    for number, line in lines:
        if not is_note(line):
            try:
                return parse_seed(line, number)
            except Problem as problem:
                raise problem.within("standard input") from None
    return None


def last_words(state: State) -> str:
    """The line that follows the last frame, if the run is won or lost."""
    if state.status is Status.WON:
        return f"You cleared the top floor in {state.moves} moves.\n"
    if state.status is Status.LOST:
        return f"You lost on level {state.level}, after {state.moves} moves.\n"
    return ""


def exit_status(session: Session) -> int | None:
    """Says how the run ended, if it has."""
    status = session.state.status
    if status is Status.PLAYING:
        return None
    sys.stdout.write(last_words(session.state))
    if status is Status.OUT_OF_MOVES:
        complain(f"out of moves: a run has at most {MOVE_LIMIT:,}")
    return 0 if status is Status.WON else 1
