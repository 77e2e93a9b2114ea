"""`mota verify`."""

import json
from argparse import Namespace

from mota.cli.common import chosen_run
from mota.engine.numbers import NUMBERS
from mota.engine.rules import MOVE_LIMIT, State, Status
from mota.formats.runs import Run
from mota.play.words import numbers_text
from mota.storage.answers import score

_ENDINGS = {Status.WON: ", top floor cleared", Status.LOST: ", lost"}


def verify(options: Namespace) -> int:
    run = chosen_run(options)
    last = run.last_state()
    moves = len(run.letters)
    points = score(run, last)
    if options.json:
        print(json.dumps(verdict(run, last)))
    else:
        print(f"Level: {last.level} of {run.tower.floors}" + _ENDINGS.get(last.status, ""))
        if run.tower.numbers:
            print(f"Hero: {numbers_text(last.position.hero, last.position.hero.worth_telling)}")
        print(f"Moves: {moves:,}" + (f", past the limit of {MOVE_LIMIT:,}" if moves > MOVE_LIMIT else ""))
        print(f"Assisted: {'yes' if run.assisted else 'no'}")
        print(f"Score: {'none, because only the classic tower is scored' if points is None else points}")
    return 1 if points == 0 else 0


def verdict(run: Run, last: State) -> dict[str, object]:
    """The fields of the JSON."""
    return {
        "level": last.level,
        "moves": len(run.letters),
        "score": score(run, last),
        "won": last.status is Status.WON,
        "assisted": run.assisted,
        "lost": last.status is Status.LOST,
        **last.position.hero.by_word(NUMBERS if run.tower.numbers else ()),
    }
