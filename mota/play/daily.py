"""The daily quest: which run counts, and the streak."""

from collections.abc import Sequence
from contextlib import ExitStack, suppress
from datetime import date, timedelta

from mota.play.origins import as_practice, copied_moves, origin_of
from mota.play.session import Session
from mota.play.summaries import Summary, readable_saves
from mota.problems import N_, Problem
from mota.storage.folders import data_folder, locked

LOCK_PATIENCE = 2.0  # seconds


def today() -> str:
    """By the player's own clock."""
    return date.today().isoformat()


def day_after(day: str) -> str:
    return (date.fromisoformat(day) + timedelta(days=1)).isoformat()


def may_count(day: str) -> bool:
    """Tomorrow's quest may count too, because for a friend further east it is today's."""
    return day in (today(), day_after(today()))


def with_one_run_a_day(saves: Sequence[Summary]) -> list[Summary]:
    """Any but a day's first run is practice, whatever its notes say. A save's name starts with when it began."""
    dailies = sorted((save for save in saves if save.mode == "daily" and not save.practice), reverse=True)
    first = {save.source: save for save in dailies}
    later = {save.name for save in dailies if save is not first[save.source]}
    return [save._replace(practice=True) if save.name in later else save for save in saves]


def counted_run(saves: Sequence[Summary], day: str) -> Summary | None:
    return next((save for save in _runs_of(with_one_run_a_day(saves), day) if not save.practice), None)


def has_tried(saves: Sequence[Summary], day: str) -> bool:
    return bool(_runs_of(saves, day))


def _runs_of(saves: Sequence[Summary], day: str) -> list[Summary]:
    return [save for save in saves if (save.mode, save.source) == ("daily", day)]


def claim(session: Session) -> None:
    """Settles whether a daily run counts, and saves it at once so that other windows know.

    Call it before any move or help. It raises a Problem if they would show the keys of the run that counts.
    """
    if not session.save or session.save.path:
        return
    mode, day, *_ = origin_of(session.run)
    if mode != "daily":
        return
    with ExitStack() as turn:
        with suppress(OSError):  # a folder that cannot be written holds no rival either
            turn.enter_context(locked(data_folder() / "locks" / "daily.lock", LOCK_PATIENCE))
        saves = readable_saves()
        counted = counted_run(saves, day)
        if counted and not (counted.finished or counted.assisted or copied_moves(session.notes)):
            raise Problem(N_("The run that counts was begun in another window. Finish that one first."))
        if has_tried(saves, day):
            session.notes = as_practice(session.notes)
        session.save.write(session.run)


def streak(saves: Sequence[Summary], day: str) -> int:
    """The days in a row, up to this one, whose quest was played to its end. This one may be still to play."""
    dailies = (save for save in with_one_run_a_day(saves) if save.mode == "daily")
    played = {save.source for save in dailies if save.finished and not save.practice}
    last = date.fromisoformat(day) - timedelta(days=0 if day in played else 1)
    days = 0
    while (last - timedelta(days=days)).isoformat() in played:
        days += 1
    return days
