"""Copying SQLite's write-ahead log into its file, while commits go on.

Left to itself, SQLite does this inside a commit, and every table waits for megabytes to be synced.
"""

import logging
import os
import sqlite3
import threading
from concurrent.futures import Executor

log = logging.getLogger(__name__)

# About 90 MB of log. A page that many of these writes have changed is copied once.
WRITES_A_CHECKPOINT = 7_500


class Checkpoints:
    def __init__(self, db: sqlite3.Connection, descriptor: int, executor: Executor) -> None:
        """`db` is a connection for this alone, and `descriptor` is the same file, held open."""
        self.committing = threading.Lock()
        self._db = db
        self._descriptor = descriptor
        self._executor = executor
        self._writes = 0
        self._running = False

    def note_commit(self, writes: int) -> None:
        self._writes += writes
        if self._writes >= WRITES_A_CHECKPOINT and not self._running:
            self._writes, self._running = 0, True
            self._executor.submit(self._run)

    def _run(self) -> None:
        try:
            for _ in range(2):  # the second has only what was committed during the first
                self._copy()
                os.fsync(self._descriptor)  # SQLite syncs only when it has copied the whole log
            # The log starts afresh only after a copy that no commit has overtaken.
            with self.committing:
                self._copy()
        except (sqlite3.Error, OSError) as error:  # the log still has it all
            log.warning("the database can't be checkpointed", extra={"cause": str(error)})
        finally:
            self._running = False

    def _copy(self) -> None:
        self._db.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
