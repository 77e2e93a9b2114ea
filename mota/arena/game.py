"""One bot on one seed. Each pipe has a thread, so that none can hold up another, on any platform."""

import signal
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from enum import Enum
from io import BufferedReader
from itertools import count, takewhile
from pathlib import Path
from queue import SimpleQueue
from subprocess import TimeoutExpired
from threading import Thread
from typing import IO, NamedTuple

from mota.arena.processes import Family
from mota.arena.referee import WHISTLE, Call
from mota.engine.rules import State, Status
from mota.engine.tower import Tower
from mota.files import holds, unwritable
from mota.formats.bot_input import Skips, lines_of
from mota.formats.runs import Run, format_run
from mota.plain.protocol import frame, last_words, preamble, turns
from mota.play.session import Session
from mota.problems import Problem, printable
from mota.storage.answers import AnswerSheet, has_arrived, spare_names

# In seconds.
TIME_TO_LEAVE = 0.5  # for a bot, once its game is over
TIME_TO_DRAIN = 10.0  # for the pipes, which a process that escaped the killing could hold open
LOOK_EVERY = 0.02

KEPT_AT_EACH_END = 128 * 2**10  # bytes
LONGEST_QUOTE = 100


@contextmanager
def games_folder(chosen: Path | None) -> Iterator[Path]:
    """Unless one is chosen it is a new folder, which is removed again if no game was played."""
    try:
        folder = chosen or _new_folder()
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise unwritable(Path(error.filename), error) from error
    try:
        yield folder
    finally:
        if not chosen:
            with suppress(OSError):
                folder.rmdir()


def _new_folder() -> Path:
    numbers = count(1)
    while True:
        folder = Path(f"arena-{next(numbers)}")
        with suppress(FileExistsError):
            folder.mkdir()
            return folder


def _keep_game(folder: Path, run: Run, log: str) -> tuple[Path, Path]:
    """A different game on that seed is kept too, with one number for its run and its log."""
    run_file = folder / f"seed-{run.seed}.run"
    log_file = run_file.with_suffix(".log")
    texts = {run_file: format_run(run) + "\n", log_file: log}
    try:
        earlier = [path for path in texts if path.exists()]
        if not all(holds(path, texts[path]) for path in earlier):
            for path, spare in zip(earlier, spare_names(*earlier), strict=True):
                path.rename(spare)
        for path, text in texts.items():
            path.write_bytes(text.encode())
    except OSError as error:
        raise unwritable(run_file, error) from error
    return run_file, log_file


class Ending(Enum):
    ARRIVED = "arrived"
    LOST = "lost"
    OUT_OF_MOVES = "out of moves"
    TIMED_OUT = "timed out"
    BOT_EXITED = "bot exited"


class Match(NamedTuple):
    """What all the games share."""

    command: list[str]
    environment: dict[str, str]
    timeout: float
    folder: Path
    hides_names: bool  # of the towers, because a generated quest's name holds its seed


class Game(NamedTuple):
    run: Run
    last: State
    ended: Ending
    cause: str | None  # if the bot, and not the rules, ended it
    skipped_lines: int
    run_file: Path
    log_file: Path


def play_game(match: Match, run: Run) -> Game:
    """`run` has no moves yet."""
    return _Table(match, run).play()


class _Table:
    def __init__(self, match: Match, run: Run) -> None:
        self._match = match
        self._session = Session(run)
        self._unread: SimpleQueue[State | None] = SimpleQueue()
        self._log = _Log()
        self._remarks: list[Problem] = []
        self._skips = Skips(self._remarks.append)
        self._skipped_lines = 0  # with the notes, which get no remark
        self._unreadable: Problem | None = None
        self._is_cut_short = False

    def play(self) -> Game:
        try:
            family = Family(self._match.command, self._match.environment)
        except OSError as error:
            raise Problem("cannot start '{bot}': {reason}", bot=self._match.command[0], reason=error.strerror) from None
        bot = family.head
        tower = self._session.tower.unlabelled if self._match.hides_names else self._session.tower
        try:
            _in_thread(_send_frames, tower, self._session.answers, self._unread, bot.stdin)
            logging = _in_thread(self._log.fill_from, bot.stderr)
            playing = _in_thread(self._play_lines, bot.stdout)
            exit_status = self._wait(family, playing)
        finally:
            family.kill()
        # A bot may write all its moves and leave before they are played.
        playing.join(TIME_TO_DRAIN)
        logging.join(TIME_TO_DRAIN)
        self._unread.put(None)
        return self._kept(exit_status)

    def _play_lines(self, output: BufferedReader) -> None:
        # Held until the bot is gone, since a closed pipe would crash a bot that answers its last frame.
        self._lines = lines_of(output)
        in_time = takewhile(lambda _: not self._is_cut_short, self._lines)
        try:
            for state in turns(self._session, in_time, self._skips.add):
                if not state:
                    # A repeated frame would leave a bot that answers each frame one move behind.
                    self._skipped_lines += 1
                    continue
                self._unread.put(state)
                if state.finished or has_arrived(state) or self._is_cut_short:
                    break
        except Problem as problem:
            self._unreadable = problem
        self._unread.put(None)

    def _wait(self, family: Family, playing: Thread) -> int | None:
        """Returns the bot's exit status, if it left by itself."""
        bot = family.head
        deadline = time.monotonic() + self._match.timeout
        while playing.is_alive() and bot.poll() is None:
            if WHISTLE.call is Call.PAUSE:
                deadline += self._sit_out_the_pause(family)
            if time.monotonic() >= deadline or WHISTLE.call is Call.STOP:
                self._is_cut_short = True
                return None
            playing.join(LOOK_EVERY)
        with suppress(TimeoutExpired):
            bot.wait(TIME_TO_LEAVE)
        return bot.returncode

    def _sit_out_the_pause(self, family: Family) -> float:
        """Returns its length in seconds."""
        began = time.monotonic()
        with family.paused():
            while WHISTLE.call is Call.PAUSE:
                time.sleep(LOOK_EVERY)
        return time.monotonic() - began

    def _kept(self, exit_status: int | None) -> Game:
        """The files name the seed, so they are written only now that the bot is gone."""
        run = self._session.run
        ended = self._ending()
        cause = self._cause(exit_status) if ended in (Ending.TIMED_OUT, Ending.BOT_EXITED) else None
        self._skips.sum_up()
        remarks = [*self._remarks, cause] if cause else self._remarks
        log = self._log.text() + "".join(f"mota: {remark}\n" for remark in remarks)
        run_file, log_file = _keep_game(self._match.folder, run, log)
        return Game(run, self._session.state, ended, cause, self._skipped_lines, run_file, log_file)

    def _ending(self) -> Ending:
        state = self._session.state
        if has_arrived(state):
            return Ending.ARRIVED
        if state.finished:
            return Ending.LOST if state.status is Status.LOST else Ending.OUT_OF_MOVES
        return Ending.TIMED_OUT if self._is_cut_short else Ending.BOT_EXITED

    def _cause(self, exit_status: int | None) -> str:
        facts = [self._what_stopped(exit_status)]
        if self._skipped_lines:
            facts.append(f"lines skipped: {self._skipped_lines:,}")
        if last_line := self._log.last_line():
            facts.append(f"its log ends: {last_line}")
        return "; ".join(facts)

    def _what_stopped(self, exit_status: int | None) -> str:
        if WHISTLE.call is Call.STOP:
            return "the arena was stopped"
        if self._is_cut_short and not (self._session.state.moves or self._skipped_lines):
            also = "" if preamble(self._session.tower) else ". This is no quest, so no line 'Begin' is sent"
            return f"no move in {self._match.timeout:g} s (a bot must end each line, and flush it{also})"
        if self._is_cut_short:
            return f"not done in {self._match.timeout:g} s"
        if self._unreadable:
            return f"stopped at {self._unreadable}"
        if exit_status is None:
            return "it closed its output"
        if exit_status < 0:
            return f"signal {-exit_status} ({signal.strsignal(-exit_status)})"
        return f"exit status {exit_status}"


def _in_thread(work: Callable[..., None], *arguments: object) -> Thread:
    thread = Thread(target=work, args=arguments, daemon=True)
    thread.start()
    return thread


def _send_frames(tower: Tower, answers: AnswerSheet, unread: SimpleQueue[State | None], stream: IO[bytes]) -> None:
    """Until None comes. States wait in place of their frames, which are larger and may never be read."""
    with suppress(OSError), stream:  # a bot that closes its input may still play on
        stream.write(preamble(tower).encode())
        while state := unread.get():
            stream.write((frame(state, answers) + last_words(state)).encode())
            if unread.empty():
                stream.flush()


class _Log:
    """A bot's standard error. Of a flood it keeps the start, and the end, where a crash is told."""

    def __init__(self) -> None:
        self._start = b""
        self._end = b""
        self._size = 0

    def fill_from(self, stream: BufferedReader) -> None:
        with stream:
            while data := stream.read1(KEPT_AT_EACH_END):
                room = KEPT_AT_EACH_END - len(self._start)
                self._start += data[:room]
                self._end = (self._end + data[room:])[-KEPT_AT_EACH_END:]
                self._size += len(data)

    def text(self) -> str:
        """Whole lines, which are safe to show on a terminal."""
        left_out = self._size - len(self._start) - len(self._end)
        gap = f"\nmota: {left_out:,} bytes are left out here\n" if left_out > 0 else ""
        lines = (self._start + gap.encode() + self._end).decode(errors="replace").splitlines()
        return "".join((line if line.isprintable() else printable(line)) + "\n" for line in lines)

    def last_line(self) -> str:
        return self.text().rstrip().rpartition("\n")[2].strip()[:LONGEST_QUOTE]
