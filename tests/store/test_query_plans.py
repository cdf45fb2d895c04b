"""Queries that players can ask for must not scan or sort a table that grows."""

import sqlite3
from contextlib import closing

import pytest

from gostop_service.store import ledger, migrations, players, rounds, standings


class Explainer:
    def __init__(self, db):
        self.db, self.plan = db, []

    def execute(self, sql, parameters=()):
        self.plan += [row[3] for row in self.db.execute(f"EXPLAIN QUERY PLAN {sql}", parameters)]
        return self.db.execute(sql, parameters)


@pytest.mark.parametrize(
    ("job", "arguments"),
    [
        *((standings.page, (m, 0, standings.TOP, 20)) for m in ("xp", "chips_won")),
        *((standings.of_player, (m, 0, "a")) for m in ("xp", "chips_won")),
        (rounds.of_player, ("a", 100, 20)),
        (rounds.get, ("t", 1)),
        (ledger.statement, ("a", 100, 20)),
        (players.get_many, (["a", "b"],)),
    ],
)
def test_a_query_walks_indexes(job, arguments):
    with closing(sqlite3.connect(":memory:")) as db:
        migrations.migrate(db, 0)
        job(explainer := Explainer(db), *arguments)
    assert explainer.plan
    assert [step for step in explainer.plan if "SCAN" in step or "TEMP B-TREE" in step] == []
