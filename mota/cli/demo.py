"""`mota demo`."""

import json
from argparse import Namespace
from pathlib import Path

from mota.cli.common import chosen_tower, progress_line
from mota.cli.recording import chosen_recording, recorded_session
from mota.cli.verify import verdict
from mota.engine.rules import State, Status
from mota.engine.tiles import Outcome
from mota.formats.runs import Run
from mota.play.origins import file_notes
from mota.play.session import Session, seed_or_random
from mota.problems import Problem, printable
from mota.progress import report_progress, standing_at
from mota.storage.answers import has_arrived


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
                raise problem.within(f"{options.tower}: level {state.level}") from None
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
        print(f"Seed {state.seed}: {_ending(state)} level {state.level} after {effort}.")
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
