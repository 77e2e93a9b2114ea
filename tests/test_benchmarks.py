import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.skipif(sys.platform != "linux", reason="the benchmarks need Linux")
def test_the_benchmarks_start_without_numpy_which_would_hide_small_peaks_of_memory():
    check = "import sys, tests.benchmarks.__main__; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", check], cwd=Path(__file__).parents[1], text=True) == "False\n"
