"""What the lists and the record need of each save. Replaying thousands is slow, so summaries are cached."""

from collections.abc import Generator, Iterable
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from mota.engine.rules import Status, start
from mota.engine.tower import Tower, TowerWithoutLuck
from mota.formats.runs import assisted_from, load_run
from mota.play.grades import grade_of
from mota.play.medals import Par, medal_in, par_in
from mota.play.origins import Origin, copied_moves, is_practice, origin_of
from mota.problems import Problem
from mota.progress import report_progress
from mota.storage.caches import load_cache, store_cache, tower_digest
from mota.storage.folders import save_path
from mota.storage.saves import SaveFile, save_files

CACHE_NAME = "summaries.json"


class Summary(NamedTuple):
    name: str
    modified: int  # in nanoseconds since the epoch
    size: int
    seed: int
    tower_name: str
    tower_id: str
    mode: str  # these five are its origin
    source: str
    difficulty: str
    hero: str
    theme: str
    is_quest: bool
    rules_id: str  # empty if the tower has luck
    floors: int
    level: int
    moves: int
    health: int
    par: int  # for that health, or 0 if it is not known
    par_is_proved: bool
    medal_name: str  # of a won quest, assisted or not. Empty if that is not known
    finished: bool
    won: bool
    assisted_from: int  # a level, or 0
    practice: bool
    copied_moves: int
    copied_floors: int
    accuracy: float | None
    awaits_grade: bool  # it ended, but was left before its accuracy or its medal was known
    attempts: list[int]  # of each floor cleared
    floor_moves: list[int]

    @property
    def origin(self) -> Origin:
        return Origin(self.mode, self.source, self.difficulty, self.hero, self.theme)

    @property
    def assisted(self) -> bool:
        return self.assisted_from > 0

    @property
    def helped_from(self) -> int:
        """The first level that does not count as the player's own, or 0."""
        return 1 if self.practice else self.assisted_from

    @property
    def floors_alone(self) -> int:
        return self.helped_from - 1 if self.helped_from else len(self.attempts)

    @property
    def level_alone(self) -> int:
        return min(self.level, self.helped_from or self.level)

    @property
    def path(self) -> Path:
        return save_path(self.name)

    @property
    def played(self) -> float:
        return self.modified / 1e9


def read_saves() -> list[Summary | Problem]:
    """The latest first."""
    return list(each_save())


def readable_saves() -> list[Summary]:
    return [save for save in each_save() if isinstance(save, Summary)]


def known_saves() -> tuple[list[Summary], bool]:
    """The summaries that are in the cache, and whether they cover every save. Nothing is replayed."""
    files = save_files()
    cached = _load_cache() if files else {}
    return [cached[file] for file in files if file in cached], all(file in cached for file in files)


def each_save() -> Generator[Summary | Problem, None, None]:
    files = save_files()
    cached = _load_cache()
    known = {file: cached[file] for file in files if file in cached}
    try:
        for done, file in enumerate(files):
            if file not in known:
                report_progress(done / len(files))
                try:
                    known[file] = _summarise(file)
                except Problem as problem:
                    yield problem
                    continue
            yield known[file]
    finally:
        if known.keys() != cached.keys():
            _store_cache(known.values())


def rules_id(tower: Tower) -> str:
    """What the record of best finishes knows a tower by, whatever its name. Empty for a tower with luck."""
    return tower_digest(tower.unlabelled)[:16] if isinstance(tower, TowerWithoutLuck) else ""


def _summarise(file: SaveFile) -> Summary:
    run = load_run(save_path(file.name))
    last = start(run.tower, run.seed)
    attempts = []
    arrivals = [0]  # the moves made on reaching each floor
    for before, last, _event in run.replayed():
        if last.floors_cleared > before.floors_cleared:
            attempts.append(before.attempt)
            arrivals.append(last.moves)
    copied = copied_moves(run.notes)
    grade = grade_of(run.notes, last.highest_level if last.finished else last.floors_cleared)
    scored_tower = rules_id(run.tower)
    lacks_accuracy = last.finished and grade.level < last.highest_level and not scored_tower
    origin = origin_of(run)
    medal = medal_in(run.notes, last.final_health)
    lacks_medal = origin.hero != "" and last.status is Status.WON and not medal
    par = par_in(run.notes) or Par(0, is_proved=False)
    return Summary(
        *file,
        run.seed,
        run.tower.name,
        tower_digest(run.tower)[:16],
        *origin,
        is_quest=run.tower.is_quest,
        rules_id=scored_tower,
        floors=run.tower.floors,
        level=last.highest_level,
        moves=last.moves,
        health=last.position.hero.health,
        par=par.health,
        par_is_proved=par.is_proved,
        medal_name=medal.name if medal else "",
        finished=last.finished,
        won=last.status is Status.WON,
        assisted_from=assisted_from(run.notes) or 0,
        practice=is_practice(run.notes),
        copied_moves=min(copied, last.moves),
        copied_floors=sum(moves <= copied for moves in arrivals[1:]),
        accuracy=None if lacks_accuracy else grade.accuracy,
        awaits_grade=lacks_accuracy or lacks_medal,
        attempts=attempts,
        floor_moves=[end - start for start, end in pairwise(arrivals)],
    )


def _load_cache() -> dict[tuple[object, ...], Summary]:
    fields, *rows = load_cache(CACHE_NAME) or [None]
    return _by_file(map(Summary._make, rows)) if fields == list(Summary._fields) else {}


def _by_file(summaries: Iterable[Summary]) -> dict[tuple[object, ...], Summary]:
    """Each key equals the `SaveFile` that was summarised: its name, time and size."""
    return {summary[: len(SaveFile._fields)]: summary for summary in summaries}


def _store_cache(summaries: Iterable[Summary]) -> None:
    store_cache(CACHE_NAME, [Summary._fields, *summaries])


def remember(summaries: Iterable[Summary]) -> None:
    """Replaces what the cache holds for those saves."""
    _store_cache((_load_cache() | _by_file(summaries)).values())
