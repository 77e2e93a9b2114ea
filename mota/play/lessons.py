"""Tiny floors that each teach one idea. They are ordinary tower files, whose first line is the idea."""

import re
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from mota.engine.tower import Tower
from mota.formats.towers import parse_tower
from mota.storage.achievements import load_achievements, update_achievements

if TYPE_CHECKING:
    from mota.coach.review import Goal

FOLDER = Path(__file__).parents[1] / "towers" / "lessons"


class Lesson(NamedTuple):
    id: str
    idea: str
    tower: Tower
    goal: "Goal"
    seed: int | None  # for an idea that only one fall of the keys brings up


@cache
def lessons() -> list[Lesson]:
    return [_read(path) for path in sorted(FOLDER.glob("*.txt"))]


def _read(path: Path) -> Lesson:
    text = path.read_text("utf-8")
    seed = re.search(r"^# seed: (\d+)", text, re.MULTILINE)
    goal: Goal = "moves" if "\n# goal: moves" in text else "odds"
    idea = text.splitlines()[0].removeprefix("# ")
    name = path.stem.partition("-")[2]
    return Lesson(f"lesson {name}", idea, parse_tower(text), goal, int(seed[1]) if seed else None)


def passed_lessons() -> set[str]:
    return {name for name in load_achievements() if name.startswith("lesson ")}


def mark_passed(lesson: Lesson) -> None:
    update_achievements(lambda _: {lesson.id: 1})
