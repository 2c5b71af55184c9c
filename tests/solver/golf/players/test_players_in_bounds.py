"""Numba checks no index unless it is asked to. The players' widest tests run again with checks."""

import os
import subprocess
import sys
from pathlib import Path

from support import ROOT

CHOSEN = [
    "test_players_games.py::test_extreme_layouts_pass_the_checker",
    "test_players_games.py::test_any_layout_passes_the_checker",
    "test_players_games.py::test_remembering_positions_changes_no_game",
    "test_players_chances.py::test_small_positions_match_a_naive_expectimax",
    "test_players_chances.py::test_the_deepest_tree",
    "test_players_chances.py::test_a_large_position_is_given_up",
]


def test_the_players_stay_inside_their_arrays():
    cache = ROOT / ".pytest_cache" / "bounds-checked"
    tests = [f"{Path(__file__).parent}/{test}" for test in CHOSEN]
    done = subprocess.run(
        [sys.executable, "-P", "-m", "pytest", "-xq", "-p", "no:cacheprovider", *tests],
        env=os.environ | {"NUMBA_BOUNDSCHECK": "1", "NUMBA_CACHE_DIR": str(cache)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout
