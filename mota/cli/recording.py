"""`--record`, for `mota plain` and `mota demo`."""

import os
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from mota.formats.runs import Run
from mota.play.session import Session
from mota.problems import Problem, complain
from mota.storage.answers import LARGE, SMALL
from mota.storage.recordings import Recording

_STREAMS = {"standard input": 0, "standard output": 1, "standard error": 2}


def chosen_recording(options: Namespace) -> Recording | None:
    if not options.record:
        return None
    if use := _other_use(options.record, options):
        raise Problem("cannot hold the recording, because it is {use}", source=str(options.record), use=use)
    return Recording(options.record)


def _other_use(path: Path, options: Namespace) -> str | None:
    answers = [Path(options.out or "", task.file_name) for task in (SMALL, LARGE)]
    if os.path.realpath(path) in map(os.path.realpath, answers):
        return "the name of an answer"
    files = {**_STREAMS, "the tower": options.tower} if options.tower else _STREAMS
    for use, file in files.items():
        with suppress(OSError):
            if os.path.samestat(os.stat(path), os.stat(file)):
                return use
    return None


@contextmanager
def recorded_session(run: Run, out: Path | None, recording: Recording | None) -> Iterator[Session]:
    if recording and (earlier := recording.begin(run)):
        complain(f"the earlier {recording.path.name} is now {earlier.name}")
    with closing(Session(run, out, recording)) as session:
        yield session
    if session.save_problem:
        raise session.save_problem
