"""The recovery benchmark runs, and times the databases that it says it does."""

import json
import os
import subprocess
import sys


def test_it_times_a_short_and_a_long_history_from_an_installed_package(unbuilt_clone):
    clone, environment = unbuilt_clone
    sizes = ("--tables", "3", "--rounds", "100", "--trials", "1")
    done = subprocess.run(
        [sys.executable, "-m", "loadtest.recovery", *sizes],
        cwd=clone,
        env=os.environ | environment,
        capture_output=True,
        text=True,
        timeout=150,
    )
    assert done.returncode == 0, done.stderr
    short, long = map(json.loads, done.stdout.splitlines())
    assert (short["tables"], long["tables"]) == (3, 3)
    assert 3 <= short["finished_rounds"] < 100 <= long["finished_rounds"]
