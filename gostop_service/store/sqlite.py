"""The store on SQLite: one connection that writes, one that checkpoints, and a few that read."""

import os
import queue
import sqlite3
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from gostop_service.clock import Clock
from gostop_service.metrics import Metrics
from gostop_service.store import sqlite_file
from gostop_service.store.base import T
from gostop_service.store.grouped import Batch, GroupedStore, Results
from gostop_service.store.sqlite_checkpoints import Checkpoints

_READERS = 2
# What SQLite raises for a fault of the disk or the file. Their subclasses are a job's own faults.
_OUTAGES = (sqlite3.OperationalError, sqlite3.DatabaseError)


class SqliteStore(GroupedStore):
    def __init__(
        self,
        path: Path,
        *,
        clock: Clock,
        metrics: Metrics,
        commit_interval_seconds: float,
        executor: Executor | None = None,
    ) -> None:
        """Open the file. A simulation passes an `executor` that runs jobs in a fixed order."""
        with ExitStack() as stack:

            def threads(count: int, name: str) -> Executor:
                return executor or stack.enter_context(ThreadPoolExecutor(count, name))

            stack.callback(sqlite_file.lock(path).release)
            # Closing any descriptor of the file drops the locks of all of its connections.
            after_connections = stack.enter_context(ExitStack())
            self._db = sqlite_file.open_for_writing(path)
            stack.callback(self._db.close)
            copier = sqlite_file.open_for_checkpoints(path)
            stack.callback(copier.close)
            descriptor = os.open(path, os.O_RDWR)
            after_connections.callback(os.close, descriptor)
            self._checkpoints = Checkpoints(copier, descriptor, threads(1, "store-checkpoint"))
            self._idle_readers: queue.SimpleQueue[sqlite3.Connection] = queue.SimpleQueue()
            for _ in range(_READERS):
                reader = sqlite_file.open_for_reading(path)
                stack.callback(reader.close)
                self._idle_readers.put(reader)
            super().__init__(
                writer=threads(1, "store-write"),
                readers=threads(_READERS, "store-read"),
                resources=stack.pop_all(),
                clock=clock,
                metrics=metrics,
                commit_interval_seconds=commit_interval_seconds,
            )

    def _read(self, job: Callable[..., T], args: tuple[Any, ...]) -> T:
        db = self._idle_readers.get()
        try:
            db.execute("BEGIN")
            return job(db, *args)
        finally:
            with suppress(sqlite3.Error):
                db.rollback()
            self._idle_readers.put(db)

    def _commit(self, batch: Batch) -> Results:
        with self._checkpoints.committing:
            try:
                self._db.execute("BEGIN IMMEDIATE")
                results = self._run_batch(self._db, batch)
                self._db.execute("COMMIT")
            except BaseException:
                with suppress(sqlite3.Error):
                    self._db.rollback()
                raise
        self._checkpoints.note_commit(self._db.total_changes)
        return results

    def _is_outage(self, error: Exception) -> bool:
        # SQLITE_ERROR is a mistake in one statement, which must not pause every table.
        code = getattr(error, "sqlite_errorcode", None)
        return type(error) in _OUTAGES and code != sqlite3.SQLITE_ERROR
