"""The contest's two tasks, their points and their answer files."""

from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from mota.engine.rules import MOVE_LIMIT, State, Status
from mota.engine.tower import Tower
from mota.files import holds, unwritable, write_atomically
from mota.formats.runs import Run, format_run, load_run
from mota.formats.towers import is_classic
from mota.problems import Problem
from mota.storage.folders import locked

LOCK_NAME = ".mota.lock"
LOCK_PATIENCE = 5.0  # seconds


class Task(NamedTuple):
    name: str
    level: int
    points: int

    @property
    def file_name(self) -> str:
        return f"{self.name}.ans"


SMALL = Task("small", 2, 35)
LARGE = Task("large", 100, 100)


def tasks_of(tower: Tower) -> tuple[Task, ...]:
    return (SMALL, LARGE) if is_classic(tower) else ()


def has_arrived(state: State) -> bool:
    """The classic tower asks for its top level, and any other for its top floor to be cleared."""
    return state.status is Status.WON or (state.highest_level == state.tower.floors and bool(tasks_of(state.tower)))


def score(run: Run, last: State) -> int | None:
    if not (tasks := tasks_of(run.tower)):
        return None
    if len(run.letters) > MOVE_LIMIT:
        return 0
    return max((task.points for task in tasks if last.highest_level >= task.level), default=0)


def write_answer(path: Path, run: Run, patience: float = LOCK_PATIENCE) -> Path:
    """Returns `path`. A different file of that name is kept, under the first free number."""
    text = format_run(run) + "\n"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        # Bots that run side by side in one folder must not overwrite each other.
        with locked(path.with_name(LOCK_NAME), patience):
            if not path.exists():
                write_atomically(path, text)
            elif not holds(path, text):
                write_atomically(path, text, move_old_to=spare_names(path)[0])
    except OSError as error:
        raise unwritable(path, error) from error
    return path


def spare_names(*paths: Path) -> list[Path]:
    """Under the first number that is free for them all."""
    numbered = ([path.with_suffix(f".{number}{path.suffix}") for path in paths] for number in count(1))
    return next(names for names in numbered if not any(name.exists() for name in names))


def find_answer(path: Path, run: Run) -> Path | None:
    """The file that already holds these moves: `path`, or one that it was renamed to."""
    with suppress(OSError):
        for candidate in (path, *path.parent.glob(f"{path.stem}.*{path.suffix}")):
            with suppress(Problem):
                if candidate.is_file() and load_run(candidate)._replace(notes=run.notes) == run:
                    return candidate
    return None


class AnswerSheet:
    def __init__(self, tower: Tower, folder: Path | None) -> None:
        """Without a folder, nothing is written."""
        self.tasks = tasks_of(tower)
        self.folder = folder
        self.files: dict[Task, Path | Problem] = {}
        self._earned: dict[Task, int] = {}  # with the moves that it took

    @property
    def problem(self) -> Problem | None:
        return next((file for file in self.files.values() if isinstance(file, Problem)), None)

    def earned_at(self, level: int) -> Path | Problem | None:
        return next((file for task, file in self.files.items() if task.level == level), None)

    def note_arrival(self, state: State) -> None:
        self._earned |= {task: state.moves for task in self.tasks if task.level == state.level}

    def write_missing(self, run_up_to: Callable[[int], Run], may_exist: bool = False) -> None:
        """`may_exist` is for a run that was played before, whose answers may have been renamed since."""
        for task, moves in self._earned.items():
            if self.folder and not isinstance(self.files.get(task), Path):
                path = self.folder / task.file_name
                answer = run_up_to(moves)
                patience = 0 if task in self.files else LOCK_PATIENCE  # a retry must not hold up the game
                try:
                    self.files[task] = (may_exist and find_answer(path, answer)) or write_answer(path, answer, patience)
                except Problem as problem:
                    self.files[task] = problem
