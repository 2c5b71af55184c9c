"""The marked tests run again in one process each, with the kernels compiled in another way."""

import os
import subprocess
import sys

import pytest
from support import ROOT

pytestmark = pytest.mark.slow


def run_marked(marker, **settings):
    """Pytest also fails if no test has the marker."""
    pytest_command = [sys.executable, "-P", "-m", "pytest", "-xq", "-p", "no:cacheprovider"]
    done = subprocess.run(
        [*pytest_command, "-m", marker, ROOT / "tests" / "solver"],
        env=os.environ | settings,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout


def test_the_kernels_stay_inside_their_arrays():
    run_marked("bounds_checked", NUMBA_BOUNDSCHECK="1", GOLFSOLVE_EXAMPLES="20")


def test_plain_numba_gives_the_same_node_counts():
    run_marked("signature", GOLFSOLVE_PLAIN_NUMBA="1")
