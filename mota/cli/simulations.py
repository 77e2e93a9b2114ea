"""`mota gravity` and `mota eggs`."""

import sys
from argparse import Namespace

from mota.bonus.batch import INPUT_MEGABYTES
from mota.files import STANDARD_INPUT, read_file
from mota.problems import Problem
from mota.ui.bonus.games import GAMES


def batch(options: Namespace) -> int:
    if options.watch and options.FILE == STANDARD_INPUT:
        raise Problem("--watch needs a FILE, because the keyboard takes standard input")
    judge = GAMES[options.command].judge()
    cases = read_file(options.FILE, judge.read, INPUT_MEGABYTES)
    if not options.watch:
        sys.stdout.buffer.writelines(judge.answer(cases))
        return 0
    if not cases:
        raise Problem("there are no cases to watch", source=options.FILE)
    from mota.ui.launch import launch

    return launch(lambda app: GAMES[options.command].screens().watch(app, cases))
