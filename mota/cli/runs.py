"""The commands that play or score a run without a menu: `mota verify`, `mota plain` and `mota demo`."""

import json
import os
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from mota.cli.common import chosen_run, chosen_tower, progress_line
from mota.engine.numbers import NUMBERS
from mota.engine.rules import MOVE_LIMIT, State, Status
from mota.engine.tiles import Outcome
from mota.formats.runs import Run
from mota.plain import protocol
from mota.plain.protocol import ask_seed, input_lines
from mota.play.origins import file_notes
from mota.play.session import Session, seed_or_random
from mota.play.words import numbers_text
from mota.problems import Problem, complain, printable
from mota.progress import report_progress, standing_at
from mota.storage.answers import LARGE, SMALL, has_arrived, score
from mota.storage.recordings import Recording

_STREAMS = {"standard input": 0, "standard output": 1, "standard error": 2}
_ENDINGS = {Status.WON: ", top floor cleared", Status.LOST: ", lost"}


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


def verify(options: Namespace) -> int:
    run = chosen_run(options)
    last = run.last_state()
    moves = len(run.letters)
    points = score(run, last)
    if options.json:
        print(json.dumps(verdict(run, last)))
    else:
        highest = f", after reaching {last.highest_level}" if last.highest_level > last.level else ""
        print(f"Level: {last.level} of {run.tower.floors}{highest}" + _ENDINGS.get(last.status, ""))
        if run.tower.numbers:
            print(f"Hero: {numbers_text(last.position.hero, last.position.hero.worth_telling)}")
        print(f"Moves: {moves:,}" + (f", past the limit of {MOVE_LIMIT:,}" if moves > MOVE_LIMIT else ""))
        print(f"Assisted: {'yes' if run.assisted else 'no'}")
        print(f"Score: {'none, because only the classic tower is scored' if points is None else points}")
    return 1 if points == 0 else 0


def verdict(run: Run, last: State) -> dict[str, object]:
    """The fields of the JSON."""
    hero = last.position.hero
    of_a_castle = {"gold": hero.gold, "bought": hero.bought, "highest_level": last.highest_level}
    return {
        "level": last.level,
        "moves": len(run.letters),
        "score": score(run, last),
        "won": last.status is Status.WON,
        "assisted": run.assisted,
        "lost": last.status is Status.LOST,
        **hero.by_word(NUMBERS if run.tower.numbers else ()),
        **(of_a_castle if run.tower.legend.goes_down else {}),
    }


def plain(options: Namespace) -> int:
    tower = chosen_tower(options.tower)
    recording = chosen_recording(options)
    lines = input_lines()
    if (seed := ask_seed(lines) if options.seed is None else options.seed) is None:
        return 0
    with recorded_session(Run(tower, seed), options.out or Path(), recording) as session:
        if options.describe:
            from mota.plain.castle import narrator_for

            return narrator_for(session).play(lines)
        return protocol.play(session, lines)


def demo(options: Namespace) -> int:
    if options.json and not options.headless:
        raise Problem("--json needs --headless, because the screen takes standard output")
    run = Run(chosen_tower(options.tower), seed_or_random(options.seed))
    recording = chosen_recording(options)
    if options.headless:
        with recorded_session(run, options.out or Path(), recording) as session:
            restarts = _climb(session, options)
        return _report(session, restarts, options.json)
    from mota.ui.launch import launch

    run = run._replace(notes=file_notes(run.tower, options.tower))
    with recorded_session(run, options.out, recording) as session:
        return launch(lambda app: app.demo(session, options.goal))


def _climb(session: Session, options: Namespace) -> int:
    """Returns the number of restarts."""
    from mota.coach.autopilot import Autopilot

    session.mark_assisted("demo")
    pilot = Autopilot(session.solver, options.goal)
    restarts = 0
    with progress_line("Climbing"):
        while not ((state := session.state).finished or has_arrived(state)):
            try:
                with standing_at(state.level, of=state.tower.floors):
                    move = pilot.next_move(state.situation)
            except Problem as problem:
                raise problem.within(f"{options.tower}: floor {state.level}") from None
            if session.move(move).outcome is Outcome.RESTARTED:
                restarts += 1
            report_progress(state.level / state.tower.floors)
    return restarts


def _report(session: Session, restarts: int, as_json: bool) -> int:
    state = session.state
    effort = f"{state.moves:,} moves" + (f" and {restarts:,} restarts" if state.tower.restarted(1) else "")
    if as_json:
        print(json.dumps(verdict(session.run, state)))
    else:
        is_scored_by_health = session.solver.best and state.status is Status.WON
        health = f", with {state.position.hero.health:,} health" if is_scored_by_health else ""
        print(f"Seed {state.seed}: {_ending(state)} level {state.level} after {effort}{health}.")
    for answer in session.answers.files.values():
        if isinstance(answer, Problem):
            raise answer
        if not as_json:
            print(f"Wrote {printable(str(answer))}")
    return 0 if has_arrived(state) else 1


def _ending(state: State) -> str:
    if state.status is Status.WON:
        return "Cleared"
    if state.status is Status.LOST:
        return "Lost on"
    return "Reached" if has_arrived(state) else "Ran out of moves on"
