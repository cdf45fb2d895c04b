"""SQLite's log is copied into its file beside the commits, and not inside them."""

import errno
import itertools
import os
import threading
from contextlib import closing
from pathlib import Path

import pytest

from gostop_service.store import players, sqlite_checkpoints, sqlite_file
from tests.support.server import PATIENCE_SECONDS, eventually

WRITES = 20
ROWS_A_NEW_PLAYER = 3
_ids = map(str, itertools.count())


@pytest.fixture(autouse=True)
def _frequent_checkpoints(monkeypatch):
    monkeypatch.setattr(sqlite_checkpoints, "ROWS_A_CHECKPOINT", WRITES * ROWS_A_NEW_PLAYER)


@pytest.fixture
async def server(serve):
    """With its first checkpoint just made, so that `WRITES` more bring the next."""
    server = await serve()
    checkpoints = server.parts.context.store._checkpoints
    first = checkpoints._due_at_rows
    while checkpoints._due_at_rows == first:
        await write(server, 1)
    await eventually(lambda: not checkpoints._running)
    return server


async def write(server, count=WRITES):
    for _ in range(count):
        await server.parts.context.store.write(players.create, next(_ids), "A", 5, 0)


async def write_and_checkpoint(server):
    await write(server)
    await eventually(lambda: not server.parts.context.store._checkpoints._running)


def count_players(server):
    return server.query("SELECT count(*) FROM players")[0][0]


def log_bytes(server):
    return Path(f"{server.database}-wal").stat().st_size


async def test_the_log_is_reused(server):
    first, before = log_bytes(server), count_players(server)
    for _ in range(10):
        await write_and_checkpoint(server)
    assert log_bytes(server) < 2 * first
    assert count_players(server) == before + 10 * WRITES


async def test_commits_go_on_while_the_file_is_synced(server, monkeypatch):
    syncing, synced = threading.Event(), threading.Event()

    def slow_sync(_):
        syncing.set()
        assert synced.wait(PATIENCE_SECONDS)

    monkeypatch.setattr(os, "fsync", slow_sync)
    await write(server)
    await eventually(syncing.is_set)
    await write(server, 5)
    assert server.parts.context.store._checkpoints._running
    synced.set()
    await eventually(lambda: not server.parts.context.store._checkpoints._running)
    size = log_bytes(server)
    await write(server, 5)
    assert log_bytes(server) == size  # the commits that overtook the copy were copied too


async def test_a_long_read_keeps_its_snapshot_and_stops_no_commit(server):
    with closing(sqlite_file.open_for_reading(server.database)) as reader:
        reader.execute("BEGIN")
        before = reader.execute("SELECT count(*) FROM players").fetchone()
        for _ in range(3):
            await write_and_checkpoint(server)
        assert reader.execute("SELECT count(*) FROM players").fetchone() == before
    await write_and_checkpoint(server)
    size = log_bytes(server)
    await write_and_checkpoint(server)
    assert log_bytes(server) == size


async def test_a_failed_checkpoint_is_logged_and_tried_again(server, monkeypatch, caplog):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fail)
        await write_and_checkpoint(server)
    [warning] = [record for record in caplog.records if record.levelname == "WARNING"]
    assert "No space left" in warning.cause
    await write_and_checkpoint(server)
    size = log_bytes(server)
    await write_and_checkpoint(server)
    assert log_bytes(server) == size
