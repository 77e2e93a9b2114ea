import os
from subprocess import CompletedProcess
from tempfile import TemporaryFile

import pytest

from mota.cli import main
from mota.design import obstacles


@pytest.fixture
def cli(capsys):
    """Like `mota`, but in this process. That is far quicker, and lets a test change a limit or a search."""
    real_input = os.dup(0)

    def run(*arguments, stdin=""):
        obstacles._health_solver.cache_clear()
        with TemporaryFile() as typed:
            typed.write(stdin.encode() if isinstance(stdin, str) else stdin)
            typed.seek(0)
            os.dup2(typed.fileno(), 0)
        try:
            status = main(list(map(str, arguments)))
        except SystemExit as leaving:
            status = leaving.code
        return CompletedProcess(arguments, status, *capsys.readouterr())

    yield run
    os.dup2(real_input, 0)
    os.close(real_input)
