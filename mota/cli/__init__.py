"""The `mota` command: exit codes, and errors as a line of text."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from mota.cli.arguments import parser
from mota.problems import Problem, complain


def main(argv: Sequence[str] | None = None) -> int:
    environment = dict(os.environ)  # the user's own, which a bot gets
    # As NumPy loads, OpenBLAS reserves address space for a thread on every core. mota never calls it.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Python would look for garbage dozens of times while the modules load, and find none.
    gc.set_threshold(50_000)
    if not sys.stdout:
        complain("standard output is closed")
        return 2
    if isinstance(sys.stdout, io.TextIOWrapper):
        # The same bytes on every platform, and no crash on a name that the terminal's encoding lacks.
        sys.stdout.reconfigure(errors="replace", newline="\n")
    try:
        return _run(argv, environment)
    except KeyboardInterrupt:
        return 130
    except Problem as problem:
        complain(problem)
        return 2
    except OSError as error:
        # Python flushes once more as it exits, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        if isinstance(error, BrokenPipeError):
            return 0
        complain(error)
        return 2


def plain_main() -> int:
    """`mota-plain`, for a harness that starts the contest's program by one name."""
    return main(["plain", *sys.argv[1:]])


def _run(argv: Sequence[str] | None, environment: dict[str, str]) -> int:
    try:
        argv = sys.argv[1:] if argv is None else argv
        options = parser((argv[0] or None) if argv else "").parse_args(argv)
        options.environment = environment
        # Only the chosen command's module is loaded, so that no command waits for what another needs.
        module, function = options.run.split(".")
        return getattr(import_module(f"mota.cli.{module}"), function)(options) or 0
    finally:
        sys.stdout.flush()
