"""The contest's game: a frame after every move."""

import sys
from collections.abc import Iterator

from mota.engine.position import TAKE_STAIRS
from mota.engine.rules import MOVE_LIMIT, State, Status, parse_seed
from mota.engine.tiles import Outcome
from mota.engine.tower import Tower
from mota.formats.bot_input import Lines, Remark, is_note, lines_of
from mota.formats.definitions import format_of
from mota.formats.frames import map_and_holdings
from mota.formats.runs import letters_to_play
from mota.formats.towers import format_tower
from mota.play.session import Session
from mota.problems import Problem, complain, printable
from mota.storage.answers import AnswerSheet, Task

SEED_PROMPT = "Please enter your seed:"
BEGIN = "Begin"
PROMPT = "Please enter your choice (move: WASD, restart: R):"
PROMPT_WITH_STAIRS = "Please enter your choice (move: WASD, stairs: T, restart: R):"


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


def play(session: Session, lines: Lines) -> int:
    sys.stdout.write(preamble(session.tower))
    for state in turns(session, lines, complain):
        sys.stdout.write(frame(state or session.state, session.answers))
    return exit_status(session) or 0


def turns(session: Session, lines: Lines, remark: Remark) -> Iterator[State | None]:
    """Plays the lines until they or the run end. Yields the first state, each new one, and None for an idle line."""
    yield session.state
    if session.state.status is not Status.PLAYING:
        return
    for number, line in lines:
        if not (letters := letters_to_play(line, number, session.tower, remark)):
            yield None
        for letter in letters:
            outcome = session.move(letter).outcome
            if outcome is not Outcome.REFUSED:
                yield session.state
            answer = session.answers.earned_at(session.state.level) if outcome is Outcome.CLIMBED else None
            if isinstance(answer, Problem):
                remark(answer)
            if session.state.status is not Status.PLAYING:
                return


def preamble(tower: Tower) -> str:
    return f"{format_tower(tower)}{BEGIN}\n" if format_of(tower) > 1 else ""


def frame(state: State, answers: AnswerSheet) -> str:
    tasks = [f"Answer to the {task.name} task: {_task_state(state, answers, task)}" for task in answers.tasks]
    prompt = PROMPT_WITH_STAIRS if TAKE_STAIRS in state.tower.moves else PROMPT
    return "\n".join([f"Level: {state.level}", *tasks, *map_and_holdings(state.tower, state.position), prompt, ""])


def _task_state(state: State, answers: AnswerSheet, task: Task) -> str:
    if state.highest_level < task.level:
        return f"Unlock after reaching level {task.level}."
    return printable(str(answers.files.get(task, "Earned.")))
