"""A database with something of everything in it, made by the simulation."""

import sqlite3
from contextlib import closing
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.simulation.world import simulate_until_crash
from tests.support.server import query

PAYMENT_IN_PLAY = """
    SELECT l.id, l.table_id FROM ledger l JOIN tables t ON t.id = l.table_id
    WHERE json_extract(state, '$.in_round')
      AND round_number = json_extract(state, '$.round_number')"""
# A change to the server changes the story, so it goes on until it has these.
_NEEDED = (
    PAYMENT_IN_PLAY,
    "SELECT 1 FROM rounds LIMIT 1 OFFSET 300",
    "SELECT 1 FROM rounds WHERE void",
    """SELECT 1 FROM rounds JOIN round_seats ON round_id = id
       WHERE chips > 0 AND chips < points * stake""",
)


def lived_in_database(path):
    """Write one that has some days of rounds, none pruned, and tables in the middle of play."""
    path.write_bytes(_image())
    return path


@cache
def _image():
    with TemporaryDirectory() as folder:
        path = Path(folder) / "gostop.db"
        simulate_until_crash(path, seed=3, enough=lambda: all(query(path, q) for q in _NEEDED))
        with closing(sqlite3.connect(path)) as db:
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        return path.read_bytes()
