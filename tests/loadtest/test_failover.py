"""The failover benchmark runs, and tells the tables that moved from those that stayed."""

import json

from tests.crash.node import audit
from tests.support.process import run_module


def test_it_times_the_tables_of_a_node_that_is_killed(postgres):
    database = postgres.new_database()
    done = run_module("loadtest.failover", database, "--tables", 20)
    assert done.returncode == 0, done.stderr
    figures = json.loads(done.stdout)
    assert 0 < figures["tables_moved"] < figures["tables"] == 20
    assert 0 < figures["median_seconds"] <= figures["max_seconds"]
    assert audit(database)["live_tables"] == 20
