"""The recovery benchmark runs, and times the databases that it says it does."""

import json

from tests.support.process import run_module


def test_it_times_a_short_and_a_long_history_from_an_installed_package(unbuilt_clone):
    clone, environment = unbuilt_clone
    sizes = ("--tables", "3", "--rounds", "100", "--trials", "1")
    done = run_module("loadtest.recovery", *sizes, cwd=clone, environment=environment)
    assert done.returncode == 0, done.stderr
    short, long = map(json.loads, done.stdout.splitlines())
    assert (short["tables"], long["tables"]) == (3, 3)
    assert 3 <= short["finished_rounds"] < 100 <= long["finished_rounds"]
