"""Run files: a header, then letters. Saves, replays and answers are all runs, and so is a bot's input."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from mota.engine.rules import MOVE_LIMIT, Event, State, parse_seed, start, step
from mota.engine.tiles import Outcome
from mota.engine.tower import Tower
from mota.files import decoded, read_data, read_file, split_lines
from mota.formats.bot_input import Lines, Remark, Skips, is_note
from mota.formats.run_header import format_header, parse_header
from mota.formats.towers import classic_tower, parse_tower
from mota.problems import N_, Problem, excerpt

Notes = tuple[str, ...]

_ASSISTED = re.compile(r"assisted: (.*?)(?: from level ([1-9]\d{0,3}))?")
LINE_LENGTH = 100
PAR_ROUTE = "par route"

_PADDING = "\0\r\n"  # after a power cut, a file can end in zeros where its last bytes never reached the disk


def assisted_from(notes: Iterable[str], kind: str | None = None) -> int | None:
    """The first level with assistance, of that kind or of any. A note with no level covers the whole run."""
    found = filter(None, map(_ASSISTED.fullmatch, notes))
    return min((int(note[2] or 1) for note in found if kind in (None, note[1])), default=None)


def with_help(notes: Notes, kind: str, level: int) -> Notes:
    if (first := assisted_from(notes, kind)) is not None and first <= level:
        return notes
    others = (note for note in notes if assisted_from([note], kind) is None)
    return *others, f"assisted: {kind}" if level == 1 else f"assisted: {kind} from level {level}"


def value_of(notes: Iterable[str], label: str) -> str | None:
    prefix = f"{label}: "
    return next((note.removeprefix(prefix) for note in notes if note.startswith(prefix)), None)


def with_value(notes: Notes, label: str, value: object) -> Notes:
    """A value that is there already keeps its place, so that a save is not rewritten for nothing."""
    if value_of(notes, label) == str(value):
        return notes
    return *without(notes, label), f"{label}: {value}"


def without(notes: Notes, *labels: str) -> Notes:
    return tuple(note for note in notes if all(value_of([note], label) is None for label in labels))


def par_route_in(notes: Notes) -> str:
    """The moves that gave the run's par, if that was not proved. Like a tower's route, they are never trusted."""
    return value_of(notes, PAR_ROUTE) or ""


def unscored_levels(notes: Notes) -> set[int]:
    """Those whose last attempt F played from before its first choice."""
    return {int(level) for level in re.findall(r"\b[0-9]{1,4}\b", value_of(notes, "unscored") or "")}


def with_unscored(notes: Notes, level: int) -> Notes:
    return with_value(notes, "unscored", " ".join(map(str, sorted(unscored_levels(notes) | {level}))))


class Run(NamedTuple):
    tower: Tower
    seed: int
    letters: str = ""
    notes: tuple[str, ...] = ()

    @property
    def assisted(self) -> bool:
        return assisted_from(self.notes) is not None

    def last_state(self) -> State:
        state = start(self.tower, self.seed)
        for letter in self.letters:
            state, event = step(state, letter)
            if event.outcome is Outcome.REFUSED:
                break
        return state

    def replayed(self) -> Iterator[tuple[State, State, Event]]:
        """Each move that the rules accept, as the state before, the state after and the event."""
        state = start(self.tower, self.seed)
        for letter in self.letters:
            after, event = step(state, letter)
            if event.outcome is Outcome.REFUSED:
                return
            yield state, after, event
            state = after


def _unheard(problem: Problem) -> None:
    """A remark that nobody asked for."""


def load_run(path: Path | str, tower: Tower | None = None, remark: Remark = _unheard) -> Run:
    """`tower` is for a bot's input, which has a seed in place of the header."""

    def parse(data: bytes) -> Run:
        text = decoded(data, errors="replace")
        return parse_run(decoded(data) if _has_header(text) else text, tower, remark)

    return read_data(path, parse)


def tower_in(path: Path | str) -> Tower:
    """That of a tower file, or the one that a run was played on."""
    return read_file(path, lambda text: parse_run(text).tower if is_a_run(text) else parse_tower(text))


def is_a_run(text: str) -> bool:
    """Stricter than `_has_header`, because the title of a tower file may begin with a brace."""
    return next((line.lstrip().startswith("{") and '"format"' in line for _, line in _lines_in(text)), False)


def parse_run(text: str, tower: Tower | None = None, remark: Remark = _unheard) -> Run:
    has_header = _has_header(text)
    if has_header or not text.strip(_PADDING):
        text = text.rstrip(_PADDING)
    notes = tuple(line.strip()[1:].strip() for line in split_lines(text) if is_note(line))
    lines = _lines_in(text)
    if not (first := next(lines, None)):
        raise Problem(N_("the file is empty; a run starts with a header or a seed"), 1)
    run = _with_header(*first, lines, tower) if has_header else _as_plain_plays(*first, lines, tower, remark)
    return run._replace(notes=notes)


def letters_to_play(line: str, number: int, tower: Tower, remark: Remark) -> str:
    """Of a line from a bot. A note plays nothing, nor does a line with anything but moves in it."""
    try:
        return "" if is_note(line) else parse_letters(line, tower, number)
    except Problem as problem:
        remark(Problem("{reason}. Nothing on that line was played.", reason=problem))
        return ""


def parse_letters(text: str, tower: Tower, line: int = 0) -> str:
    text = unicodedata.normalize("NFKC", text)
    if stray := _anything_but(tower.moves).search(text):
        *others, last = tower.moves
        template = N_("{char} is not a move; the moves are {others} and {last}")
        raise Problem(template, line, stray.start() + 1, char=repr(stray[0]), others=", ".join(others), last=last)
    return "".join(text.split()).upper()


@cache
def _anything_but(moves: tuple[str, ...]) -> re.Pattern[str]:
    letters = "".join(moves)
    return re.compile(rf"[^{letters}{letters.lower()}\s]")


def format_run(run: Run) -> str:
    """The text up to the last letter, so that more can be appended."""
    header = format_header(run.tower, parse_seed(str(run.seed)))
    rows = [run.letters[at : at + LINE_LENGTH] for at in range(0, len(run.letters), LINE_LENGTH)]
    return "\n".join([header, *(f"# {note}" for note in run.notes), *(rows or [""])])


def _lines_in(text: str) -> Lines:
    return ((number, line) for number, line in enumerate(split_lines(text), 1) if line.strip() and not is_note(line))


def _has_header(text: str) -> bool:
    return next((line.lstrip().startswith("{") for _, line in _lines_in(text)), False)


def _with_header(number: int, header: str, lines: Lines, wanted: Tower | None) -> Run:
    tower, seed = parse_header(header.strip(), number)
    if wanted and wanted.unlabelled != tower.unlabelled:
        raise Problem("its header holds another tower than the one given; a run with a header needs none", number)
    return Run(tower, seed, "".join(parse_letters(line, tower, at) for at, line in lines))


def _as_plain_plays(number: int, first: str, lines: Lines, tower: Tower | None, remark: Remark) -> Run:
    if not (first := first.strip()).isdigit():
        raise Problem(N_("a run starts with a JSON header or a seed alone, not '{text}'"), number, text=excerpt(first))
    seed = parse_seed(first, number)
    if not tower:
        remark(Problem("it has no header, so the classic tower is assumed; name another with --tower"))
    tower = tower or classic_tower()
    skips = Skips(remark)
    letters = "".join(letters_to_play(line, at, tower, skips.add) for at, line in lines)
    skips.sum_up()
    return _up_to_its_end(Run(tower, seed, letters), remark)


def _up_to_its_end(run: Run, remark: Remark) -> Run:
    if len(run.letters) > MOVE_LIMIT:
        return run  # its length is what makes it score 0
    played = run.last_state().moves
    if played < len(run.letters):
        template = "the game ended at move {played:,}, so the rest of its {all:,} moves were dropped"
        remark(Problem(template, played=played, all=len(run.letters)))
    return run._replace(letters=run.letters[:played])
